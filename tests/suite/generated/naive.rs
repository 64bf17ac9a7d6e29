//! Runs a program down every face of every die, with the whole world in hand at each step.
//! It shares nothing with the engine: no Lua, no memo, no frames, and no skipped asides.

use std::collections::BTreeMap;

use super::program::{Clock, Dice, Flow, INPUTS, KEYS, Program, Repetition, Source, Statement, TABLES, Test};

const MOST_STEPS: usize = 400_000;
/// An endless loop is followed until only this share of the runs that began it are left.
const NEGLIGIBLE: f64 = 1e-13;

/// A procedure's variables, but for `x`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Locals {
    /// For each name, the first name that has the same table; and the number in that table.
    same_as: [usize; TABLES.len()],
    numbers: [i64; TABLES.len()],
    count: i64,
    tally: i64,
    /// What `recall` gives, once it is no longer `count`.
    kept: Option<i64>,
    flow: Flow,
}

impl Locals {
    const AT_FIRST: Self =
        Self { same_as: [0, 1, 0], numbers: [0, 1, 0], count: 0, tally: 0, kept: None, flow: Flow::On };

    /// `table` is as in `same_as`, or past those for a new one.
    fn point(&mut self, name: usize, table: usize, number: i64) {
        let mut tables = self.same_as;
        (tables[name], self.numbers[name]) = (table, number);
        self.same_as = tables.map(|table| tables.iter().position(|other| *other == table).unwrap());
    }

    fn store(&mut self, name: usize, number: i64) {
        for other in (0..TABLES.len()).filter(|&other| self.same_as[other] == self.same_as[name]) {
            self.numbers[other] = number;
        }
    }
}

/// Times are in hours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct World {
    pub x: i64,
    pub locals: Locals,
    pub state: [i64; KEYS.len()],
    pub written_by_an_aside: [bool; KEYS.len()],
    pub stamp: Option<i64>,
    pub cash: i64,
    pub fuel: i64,
    pub outside: i64,
    pub aboard: i64,
}

pub type Worlds = BTreeMap<World, f64>;

fn add(worlds: &mut Worlds, world: World, chance: f64) {
    *worlds.entry(world).or_default() += chance;
}

pub struct Naive<'a> {
    program: &'a Program,
    in_aside: bool,
    steps: usize,
    pub refusals: BTreeMap<String, f64>,
    /// Whether any run, however unlikely, breaks an aside's promise.
    pub breaks_a_promise: bool,
}

impl<'a> Naive<'a> {
    pub fn new(program: &'a Program) -> Self {
        Self { program, in_aside: false, steps: 0, refusals: BTreeMap::new(), breaks_a_promise: false }
    }

    /// The input is `start.x`. In each world that comes back, `x` is as the procedure left it.
    pub fn call(&mut self, procedure: usize, start: World, chance: f64) -> Worlds {
        let inside = World { locals: Locals::AT_FIRST, ..start };
        let mut returned = Worlds::new();
        for (world, chance) in self.block(&self.program.0[procedure], Worlds::from([(inside, chance)])) {
            add(&mut returned, World { locals: start.locals, ..world }, chance);
        }
        returned
    }

    /// If so, the program is too much for it, and its answer is not whole.
    pub fn gave_up(&self) -> bool {
        self.steps > MOST_STEPS
    }

    fn block(&mut self, block: &[Statement], mut worlds: Worlds) -> Worlds {
        for statement in block {
            let mut next = Worlds::new();
            for (world, chance) in worlds {
                if world.locals.flow != Flow::On {
                    add(&mut next, world, chance);
                    continue;
                }
                for (after, chance) in self.statement(statement, world, chance) {
                    add(&mut next, after, chance);
                }
            }
            worlds = next;
        }
        worlds
    }

    fn statement(&mut self, statement: &Statement, mut world: World, chance: f64) -> Vec<(World, f64)> {
        use Statement::*;
        self.steps += 1;
        if self.gave_up() {
            return Vec::new();
        }
        if self.in_aside && matches!(statement, Pay | Earn | BurnFuel | PassDice(..) | PassX(_) | Refuse(_)) {
            self.breaks_a_promise = true;
        }
        let x = world.x;
        let mut results = Vec::new();
        match statement {
            Add(source) => {
                for (value, share) in self.values(*source, world) {
                    results.push((World { x: (x + value).rem_euclid(12), ..world }, chance * share));
                }
            }
            Remember(key) => {
                world.state[*key] = x % 3;
                world.written_by_an_aside[*key] = self.in_aside;
                results.push((world, chance));
            }
            Pay => results.push((World { cash: world.cash - (x % 2 + 1), ..world }, chance)),
            Earn => results.push((World { cash: world.cash + 3, ..world }, chance)),
            BurnFuel => results.push((World { fuel: world.fuel - 1, ..world }, chance)),
            PassDice(dice, clock) => {
                for (hours, share) in every_throw(*dice) {
                    results.push((later(world, hours, *clock), chance * share));
                }
            }
            PassX(clock) => results.push((later(world, x % 2 + 1, *clock), chance)),
            Stamp => results.push((World { stamp: Some(world.outside), ..world }, chance)),
            Step(callee) => return self.times(1, *callee, world, chance),
            Times(count, callee) => return self.times(*count, *callee, world, chance),
            Aside(callee) => {
                self.in_aside = true;
                for (after, chance) in self.times(1, *callee, world, chance) {
                    results.push((World { x, ..after }, chance));
                }
                self.in_aside = false;
            }
            Refuse(reason) => *self.refusals.entry(format!("reason {reason}")).or_default() += chance,
            If(test, yes, no) => {
                for (is_true, share) in self.truths(*test, world) {
                    results.extend(self.block(if is_true { yes } else { no }, Worlds::from([(world, chance * share)])));
                }
            }
            Loop(repetition, body) => results.extend(self.repeat(*repetition, body, world, chance)),
            InHelper(block) => {
                for (after, chance) in self.block(block, Worlds::from([(world, chance)])) {
                    results.push((going(after, Flow::On), chance));
                }
            }
            Leave(flow) => results.push((going(world, *flow), chance)),
            Store(_) | Alias(..) | NewTable(_) | Bump | Tally | NewClosure => {
                let locals = &mut world.locals;
                match *statement {
                    Store(name) => locals.store(name, (locals.numbers[name] + x) % 3),
                    Alias(name, other) => locals.point(name, locals.same_as[other], locals.numbers[other]),
                    NewTable(name) => locals.point(name, TABLES.len(), x % 3),
                    Bump => locals.count = (locals.count + 1) % 3,
                    Tally => locals.tally = (locals.tally + 1) % 12,
                    _ => locals.kept = Some(x % 3),
                }
                results.push((world, chance));
            }
        }
        results
    }

    fn repeat(&mut self, repetition: Repetition, body: &[Statement], start: World, chance: f64) -> Worlds {
        use Repetition::*;
        let (mut within, mut done) = (Worlds::from([(start, chance)]), Worlds::new());
        for round in 1.. {
            let (share_going_on, added) = match repetition {
                Count(count) => (f64::from(round <= count), 0),
                Counter(count) | List(count) | Map(count) => (f64::from(round <= count), round),
                Repeat(_) if round == 1 => (1.0, 0),
                While(sides) | Repeat(sides) => (1.0 / sides as f64, 0),
            };
            let mut entering = Worlds::new();
            for (world, chance) in std::mem::take(&mut within) {
                if share_going_on < 1.0 {
                    add(&mut done, world, chance * (1.0 - share_going_on));
                }
                if share_going_on > 0.0 {
                    let x = if added > 0 { (world.x + added) % 12 } else { world.x };
                    add(&mut entering, World { x, ..world }, chance * share_going_on);
                }
            }
            if entering.values().sum::<f64>() < chance * NEGLIGIBLE {
                break;
            }
            for (world, chance) in self.block(body, entering) {
                match world.locals.flow {
                    Flow::On | Flow::Continue => add(&mut within, going(world, Flow::On), chance),
                    Flow::Break => add(&mut done, going(world, Flow::On), chance),
                    Flow::Return => add(&mut done, world, chance),
                }
            }
        }
        done
    }

    /// Calls up to `count` times, and adds the last result to the caller's `x`.
    fn times(&mut self, count: u64, callee: usize, caller: World, chance: f64) -> Vec<(World, f64)> {
        let mut going = Worlds::from([(World { x: caller.x % INPUTS, ..caller }, chance)]);
        let mut done = Worlds::new();
        for _ in 0..count {
            for (world, chance) in std::mem::take(&mut going) {
                for (after, chance) in self.call(callee, world, chance) {
                    let worlds = if after.x % 4 == 3 { &mut done } else { &mut going };
                    add(worlds, World { x: after.x % INPUTS, ..after }, chance);
                }
            }
        }
        done.into_iter()
            .chain(going)
            .map(|(world, chance)| (World { x: caller.x + world.x, ..world }, chance))
            .collect()
    }

    fn truths(&mut self, test: Test, world: World) -> Vec<(bool, f64)> {
        match test {
            Test::Succeeds(dice, target) => every_throw(dice).iter().map(|&(total, p)| (total >= target, p)).collect(),
            Test::IsOdd(source) => self.values(source, world).iter().map(|&(value, p)| (value % 2 != 0, p)).collect(),
        }
    }

    fn values(&mut self, source: Source, world: World) -> Vec<(i64, f64)> {
        let value = match source {
            Source::Roll(dice) => return every_throw(dice),
            Source::X => world.x,
            Source::State(key) => {
                self.breaks_a_promise |= world.written_by_an_aside[key] && !self.in_aside;
                world.state[key]
            }
            Source::Cash => world.cash,
            Source::Fuel => world.fuel,
            Source::HoursAboard => world.aboard,
            Source::HoursOutside => world.outside,
            Source::HoursSinceStamp => world.stamp.map_or(0, |stamp| world.outside - stamp),
            Source::Table(name) => world.locals.numbers[name],
            Source::Tally => world.locals.tally,
            Source::Recall => world.locals.kept.unwrap_or(world.locals.count),
        };
        vec![(value, 1.0)]
    }
}

/// The total of each way that the dice can land, with its chance.
fn every_throw(dice: Dice) -> Vec<(i64, f64)> {
    let mut throws = vec![(0, 1.0)];
    for _ in 0..dice.count {
        let one_more =
            |(total, chance): (i64, f64)| (1..=dice.sides).map(move |face| (total + face, chance / dice.sides as f64));
        throws = throws.into_iter().flat_map(one_more).collect();
    }
    throws
}

fn going(world: World, flow: Flow) -> World {
    World { locals: Locals { flow, ..world.locals }, ..world }
}

fn later(mut world: World, hours: i64, clock: Clock) -> World {
    if !matches!(clock, Clock::Aboard) {
        world.outside += hours;
    }
    if !matches!(clock, Clock::Outside) {
        world.aboard += hours;
    }
    world
}
