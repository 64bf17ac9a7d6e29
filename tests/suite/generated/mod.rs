//! On programs made at random, the engine's exact odds, and the shortcuts that forecasts take, agree with a
//! naive enumerator.

mod naive;
mod program;

use std::cell::Cell;
use std::collections::BTreeMap;
use std::fmt::Debug;

use jumptape::campaign::{Game, Order};
use jumptape::dice::Generator;
use jumptape::error::Kind;
use jumptape::odds::{self, Chance, Condition, Method, Odds, Options, Shortcuts};
use jumptape::script::{Playthrough, Record, Value};
use proptest::test_runner::TestRunner;

use crate::support::{Desk, assert_has, assert_near, seeded};
use naive::{Naive, World, Worlds};
use program::{INPUTS, MOOD, PROCEDURES, Program, name, programs};

const TOLERANCE: f64 = 1e-9;
/// What the naive enumerator leaves of an endless loop would show in anything rarer.
const RAREST_CONDITION: f64 = 1e-3;
const HOUR: i64 = 3600;
const MANIFEST: &str =
    r#"(api: 1, state: (a: 0, b: (n: 1), mood: 0, stamp: None), units: (fuel: (decimals: 0, shown: "{} t")))"#;
/// It reads what asides write, which no generated procedure may.
const APPRAISAL: &str = "return { worth = 10 * state.mood + state.a, daily_overheads = 48 }";

/// What the engine calls a thing, and how to read it from a world.
type Named<'a, T> = (&'a str, &'a dyn Fn(&World) -> T);

fn campaign() -> Desk {
    let desk = Desk::campaign("--rules common --cash 7");
    desk.write("data/house/rules.ron", MANIFEST).procedure("appraisal", APPRAISAL);
    desk
}

fn load(desk: &Desk, program: &Program) -> (Game, World) {
    for procedure in 0..=PROCEDURES {
        desk.write(&format!("scripts/house/{}.lua", name(procedure)), program.lua(procedure));
    }
    let game = desk.game();
    let outside = game.situation().unwrap().clocks.outside / HOUR;
    (game, World { state: [0, 1, 0], cash: 7, outside, ..World::default() })
}

#[track_caller]
fn assert_same_chances<T: Ord + Debug>(actual: &BTreeMap<T, f64>, expected: &BTreeMap<T, f64>) {
    // The two need not follow an endless loop equally far.
    for value in actual.keys().chain(expected.keys()) {
        let [got, wanted] = [actual, expected].map(|chances| chances.get(value).copied().unwrap_or_default());
        assert!((got - wanted).abs() <= TOLERANCE, "at {value:?}, {actual:?} should be {expected:?}");
    }
}

fn chances_by<T: Ord>(worlds: &Worlds, key: impl Fn(&World) -> T) -> BTreeMap<T, f64> {
    let total: f64 = worlds.values().sum();
    let mut chances = BTreeMap::new();
    for (world, chance) in worlds {
        *chances.entry(key(world)).or_default() += chance / total;
    }
    chances
}

fn assert_fields(odds: &Odds, start: World, worlds: &Worlds) {
    let number = |number: i64| Value::from(number as f64);
    let fields: [Named<Value>; 5] = [
        ("n", &|world| number(world.x % INPUTS)),
        ("done", &|world| Value::Bool(world.x % 4 == 3)),
        ("cash", &|world| number(world.cash - start.cash)),
        ("fuel", &|world| number(world.fuel - start.fuel)),
        ("elapsed", &|world| number((world.outside - start.outside) * HOUR)),
    ];
    for (field, value_in) in fields {
        assert_same_chances(&odds.fields[field].values.iter().cloned().collect(), &chances_by(worlds, value_in));
    }
}

fn mean_cost(start: World, worlds: &Worlds) -> f64 {
    let worth = |world: &World| 10 * world.state[MOOD] + world.state[0] + world.cash;
    let costs = chances_by(worlds, |world| worth(&start) - worth(world) + 2 * (world.outside - start.outside));
    costs.iter().map(|(&cost, chance)| cost as f64 * chance).sum()
}

#[derive(Debug, Default)]
struct Coverage {
    compared: Cell<u32>,
    with_refusals: Cell<u32>,
    broken_promises: Cell<u32>,
    too_large: Cell<u32>,
    sampled: Cell<u32>,
}

fn count(counter: &Cell<u32>) {
    counter.set(counter.get() + 1);
}

fn compare_odds(desk: &Desk, program: &Program, coverage: &Coverage) {
    let (game, start) = load(desk, program);
    let (situation, run) = (game.situation().unwrap(), Order::bare(&name(0)).prepare(&game.host).unwrap());
    let engine = |options| odds::of_procedure(&game.host, &situation, &run, &options);
    let mut naive = Naive::new(program);
    let worlds = naive.call(0, start, 1.0);

    if naive.gave_up() {
        return count(&coverage.too_large);
    }
    if naive.breaks_a_promise {
        assert_has(&engine(Options::default()).unwrap_err().message, "aside");
        return count(&coverage.broken_promises);
    }
    if worlds.is_empty() {
        return assert_eq!(engine(Options::default()).unwrap_err().kind, Kind::Refusal);
    }
    let plain = engine(Options::default()).unwrap();
    let costed = engine(Options { with_cost: true, ..Options::default() }).unwrap();
    if plain.method != Method::Exact || costed.method != Method::Exact {
        return count(&coverage.sampled);
    }
    for odds in [&plain, &costed] {
        assert_fields(odds, start, &worlds);
        assert_same_chances(&odds.refused.iter().cloned().collect(), &naive.refusals);
    }
    assert_near(costed.cost.unwrap(), mean_cost(start, &worlds), TOLERANCE);

    // Conditions show whether the fields go together as they should.
    let conditions: [Named<bool>; 3] = [
        ("n=1", &|world| world.x % INPUTS == 1),
        ("cash<0", &|world| world.cash < start.cash),
        ("elapsed>3h", &|world| world.outside - start.outside > 3),
    ];
    for (typed, holds) in conditions {
        let meeting: Worlds = worlds.clone().into_iter().filter(|(world, _)| holds(world)).collect();
        if !meeting.is_empty() && meeting.values().sum::<f64>() < RAREST_CONDITION {
            continue;
        }
        let given = vec![Condition::parse(typed, Some(&game.rules().calendar)).unwrap()];
        match engine(Options { given, ..Options::default() }) {
            // A condition has the loops followed further, which may pass the budget.
            Ok(odds) if odds.method != Method::Exact => return count(&coverage.sampled),
            Ok(odds) => {
                assert_near(odds.given.unwrap(), chances_by(&worlds, holds)[&true], TOLERANCE);
                assert_fields(&odds, start, &meeting);
            }
            Err(error) => assert!(meeting.is_empty(), "{typed}: {error}"),
        }
    }
    count(&coverage.compared);
    if !naive.refusals.is_empty() {
        count(&coverage.with_refusals);
    }
}

#[test]
fn exact_odds_agree_with_a_naive_enumerator() {
    let (desk, coverage, config) = (campaign(), Coverage::default(), seeded(250));
    let cases = config.cases;
    let outcome = TestRunner::new(config).run(&programs(), |program| {
        compare_odds(&desk, &program, &coverage);
        Ok(())
    });
    outcome.unwrap();
    println!("{coverage:?}");
    assert!(coverage.compared.get() > cases * 2 / 3 && coverage.sampled.get() <= cases / 20);
    assert!(coverage.with_refusals.get() > cases / 20 && coverage.broken_promises.get() > cases / 100);
}

/// Takes each sequence of picks in turn, like an odometer.
#[derive(Default)]
struct EveryPick {
    /// Each pick of the current sequence, and how many there were to pick from.
    picks: Vec<(usize, usize)>,
    made: usize,
    chance: f64,
}

impl Chance for EveryPick {
    fn pick(&mut self, running_totals: &[f64]) -> usize {
        if self.made == self.picks.len() {
            self.picks.push((0, running_totals.len()));
        }
        let (pick, _) = self.picks[self.made];
        let before = if pick == 0 { 0.0 } else { running_totals[pick - 1] };
        self.chance *= (running_totals[pick] - before) / running_totals.last().unwrap();
        self.made += 1;
        pick
    }
}

impl EveryPick {
    /// Nothing, if there are too many sequences to go through.
    fn chances_of<T: Ord>(draw: impl Fn(&mut Self) -> T) -> Option<BTreeMap<T, f64>> {
        let (mut every, mut chances) = (Self::default(), BTreeMap::new());
        for _ in 0..100_000 {
            (every.made, every.chance) = (0, 1.0);
            let drawn = draw(&mut every);
            *chances.entry(drawn).or_default() += every.chance;
            while every.picks.pop_if(|(pick, of)| *pick + 1 == *of).is_some() {}
            match every.picks.last_mut() {
                Some((pick, _)) => *pick += 1,
                None => return Some(chances),
            }
        }
        None
    }
}

fn compare_shortcuts(desk: &Desk, program: &Program, compared: &Cell<u32>) {
    let (game, start) = load(desk, program);
    let (host, situation) = (&game.host, game.situation().unwrap());
    let run = Order::bare(&name(0)).prepare(host).unwrap();
    let mut seeds = 0..;
    let learnt = Shortcuts::learn(host, &run.rulings, 200, |pilot| {
        let dice = Generator::new(seeds.next().unwrap());
        Playthrough::trial(host, situation.clone(), dice, run.rulings.clone(), Some(pilot)).run(&run.call).ok();
        Ok(())
    });
    let shortcuts = learnt.unwrap();

    // A shortcut is taken whatever has happened so far, so it must be right in any world.
    let elsewhere = World { state: [2, 2, 1], cash: -2, fuel: 5, outside: 5, aboard: 3, stamp: Some(4), ..start };
    for procedure in 1..PROCEDURES {
        for n in 0..INPUTS {
            let call = host.call(&name(procedure), Record::from([("n".into(), Value::from(n as f64))])).unwrap();
            if shortcuts.draw(&call, &mut Generator::new(0)).is_none() {
                continue;
            }
            let Some(drawn) = EveryPick::chances_of(|every| {
                let (result, passed) = shortcuts.draw(&call, every).unwrap();
                let n = result.get("n").unwrap().as_number().unwrap() as i64;
                (n, result.get("done").unwrap().is_true(), passed.outside, passed.aboard)
            }) else {
                continue;
            };
            for from in [start, elsewhere] {
                let mut naive = Naive::new(program);
                let worlds = naive.call(procedure, World { x: n, ..from }, 1.0);
                if naive.gave_up() {
                    return;
                }
                let is_unchanged =
                    |to: &World| World { x: from.x, outside: from.outside, aboard: from.aboard, ..*to } == from;
                assert!(naive.refusals.is_empty() && worlds.keys().all(is_unchanged));
                let expected = chances_by(&worlds, |to| {
                    (to.x % INPUTS, to.x % 4 == 3, (to.outside - from.outside) * HOUR, (to.aboard - from.aboard) * HOUR)
                });
                assert_same_chances(&drawn, &expected);
            }
            count(compared);
        }
    }
}

#[test]
fn the_shortcuts_of_forecasts_agree_with_a_naive_enumerator() {
    let (desk, compared, config) = (campaign(), Cell::new(0), seeded(200));
    let cases = config.cases;
    let outcome = TestRunner::new(config).run(&programs(), |program| {
        compare_shortcuts(&desk, &program, &compared);
        Ok(())
    });
    outcome.unwrap();
    assert!(compared.get() > cases, "only {} shortcuts were compared", compared.get());
}
