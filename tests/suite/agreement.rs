//! For every shipped procedure, playing it many times agrees with its exact odds.

use std::collections::BTreeSet;
use std::sync::Arc;

use jumptape::campaign::{Folder, Game, Order, Selection};
use jumptape::error::Kind;
use jumptape::odds::{self, Method, Odds, Options};
use jumptape::pack::{Role, Rules};
use jumptape::script::Situation;

use crate::support::{Desk, assert_near};

const TRIALS: u64 = 600;

/// Every value of every field, up to that value, is within five standard errors.
fn assert_agree(name: &str, exact: &Odds, sampled: &Odds) {
    let refused = |odds: &Odds| odds.refused.iter().map(|(_, p)| p).sum::<f64>();
    let margin = 2.5 / (TRIALS as f64 * (1.0 - refused(exact))).sqrt();
    assert_near(refused(sampled), refused(exact), margin);
    for (field, sampled) in &sampled.fields {
        let exact = &exact.fields[field];
        let mut seen = 0.0;
        for (value, p) in &sampled.values {
            assert!(exact.chance_of(value) > 0.0, "{name}: {field}={value} was sampled, and is impossible");
            seen += p;
            let expected: f64 = exact.values.iter().take_while(|(other, _)| other <= value).map(|(_, p)| p).sum();
            assert!(
                (seen - expected).abs() < margin,
                "{name}: up to {field}={value}, {expected} exactly but {seen} sampled"
            );
        }
    }
}

/// `name=value` is an input, and `@label=row` a chosen row.
fn order(line: &str) -> Order {
    let words = shlex::split(line).unwrap();
    let (rows, inputs): (Vec<_>, Vec<_>) = words[1..].iter().partition(|word| word.starts_with('@'));
    let rows = rows.iter().map(|row| row[1..].parse().unwrap()).collect();
    Order { seed: Some(3), rows, ..Order::new(&words[0], &inputs).unwrap() }
}

fn compare(game: &Game, situation: &Situation, line: &str) -> Result<(), String> {
    let call = order(line).prepare(&game.host).unwrap();
    let odds = |options| odds::of_procedure(&game.host, situation, &call, &options);
    match odds(Options::default()) {
        Ok(exact) if exact.method == Method::Exact => {
            let sampled = Options { trials: Some(TRIALS), seed: 1, play_every_trial: true, ..Options::default() };
            assert_agree(line, &exact, &odds(sampled).unwrap());
            Ok(())
        }
        Ok(_) => Err(format!("{line}: not exact")),
        Err(error) if error.kind == Kind::Mistake && error.span.is_some() => panic!("{line}: {error}"),
        Err(error) => Err(format!("{line}: {error}")),
    }
}

/// A scene is a list of commands, each compared and then played. One that starts with `?` is
/// only compared. The procedures that no scene names are compared on the sample ship as it stands.
fn compare_every_procedure(pack: &str, scenes: &[&str], without_odds: &[&str]) {
    let selection = Selection { stack: Some(vec![pack.to_owned()]), ..Selection::default() };
    let game = Game::with_rules(Arc::new(Rules::load(&selection.recipe().unwrap()).unwrap()), selection).unwrap();
    let rules = game.rules();
    let own = rules
        .scripts
        .iter()
        .filter(|script| script.role == Role::Procedure && rules.layers[script.layer].pack.name == pack);
    let mut left: BTreeSet<&str> =
        own.map(|script| script.name.as_str()).filter(|name| !without_odds.contains(name)).collect();
    let mut faults = Vec::new();
    for scene in scenes {
        let mut situation = game.situation().unwrap();
        for typed in scene.split("; ") {
            let line = typed.trim_start_matches('?');
            left.remove(line.split(' ').next().unwrap());
            faults.extend(compare(&game, &situation, line).err());
            if line == typed {
                match game.run_in(situation.clone(), &order(line)) {
                    Ok((_, after)) => situation = after,
                    Err(error) => faults.push(format!("{line}: {error}")),
                }
            }
        }
    }
    faults.extend(left.iter().filter_map(|name| compare(&game, &game.situation().unwrap(), name).err()));
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn common() {
    let scenes =
        ["pay amount=5; earn amount=7; note text=x; move to=There; bill name=rent amount=5 every=3d; wait days=7; \
        stop_bill name=rent; correct figure=cash to=9"];
    // These two need a `jump`, and are compared below.
    compare_every_procedure("common", &scenes, &["route_fly", "route_leg"]);
}

#[test]
fn commons_routes_over_a_house_drive() {
    let desk = Desk::campaign("--rules common");
    desk.write(
        "scripts/house/jump.lua",
        "return { inputs = { { name = 'to', type = 'place', optional = true }, { name = 'distance', default = 1 } },
            run = function() time.pass('1d6', 'days'); return { arrived = dice.succeeds('2d6', 6) } end }",
    );
    let game = Game::open(Selection { folder: Some(Folder(desk.path(""))), ..Selection::default() }).unwrap();
    for line in ["route_leg", "route_fly to=There"] {
        assert_eq!(compare(&game, &game.situation().unwrap(), line), Ok(()));
    }
}

#[test]
fn cepheus() {
    let scenes = [
        "traffic port=E; ?mail force=true; book; ?wait days=40; buy goods=ore tons=1 price=5; sell goods=ore price=9; \
         refit item=stateroom; working_passage name=Kit; move to=There",
        "jump @jump=accurate; turn",
        "book high=0 middle=1 low=0 freight=0 port=E; bump",
        "hit system=hull; ?crew_hit '@crew hit=5'; depart; jump stop_day=2 @jump=accurate; resume",
        "jump @jump=accurate; arrive",
    ];
    compare_every_procedure("cepheus", &scenes, &[]);
}

#[test]
fn drive_wear() {
    let scenes = [
        "correct figure=uninspected to=true; inspect @fault=crystals; replace_crystals",
        "correct figure=uninspected to=true; inspect @fault=deposits; clean_deposits",
        "correct figure=uninspected to=true; inspect @fault=cracks; solder_cracks",
        "correct figure=uninspected to=true; inspect @fault=governor; ?reprogram_governor; ?replace_governor",
        "correct figure=uninspected to=true; inspect @fault=gravitics; tune_gravitics",
        "hit system=jump_drive; field_repair",
        "jump stop_day=2; resume",
        "correct figure=system.port to=E; ?turn",
    ];
    compare_every_procedure("drive-wear", &scenes, &[]);
}

#[test]
fn hyperspace() {
    let scenes = [
        "book who=Quill; load kilos=100; ?gaze who=Tam; familiarity with=There is=expert; lane to=There; ?wait days=3; \
         move to=There; deliver",
        "correct figure=fatigue_levels.Tam to=2; mask who=Tam",
        "jump stop_day=1 @band=18-19; ?drop_out; resume; arrive",
    ];
    compare_every_procedure("hyperspace", &scenes, &[]);
}

#[test]
fn planing() {
    let scenes = [
        "aspect name=Luck free=1; ?jump spend=1; drop_aspect name=Luck; discharge intensity=3; ?disperse; fly zone=orbit; move to=There",
        "jump stop_day=1; resume; ?tune; ?rest; wait days=1",
        "jump hazard=9 on_failure=damage; repair",
    ];
    // `invoke` takes a roll that only a script can make; `jump spend=1` goes through it.
    compare_every_procedure("planing", &scenes, &["invoke"]);
}

#[test]
fn sweeps() {
    let scenes = [
        "move to=Luna",
        "jump to=Pluto; split_set ghost=Tam memory=x",
        "jump to=Luna; correct figure=unspent to=none; arrive",
        "jump to=Mars; ?deal; ?act action=research; ?merge_sets ghost=Imre memory=x; \
         ?pass_scrap; ?take_scrap; pass_scrap; spend_scrap on=malfunction; resolve trouble=malfunction",
    ];
    // With no hexes, the routes' procedures only refuse.
    compare_every_procedure("sweeps", &scenes, &["route_leg", "route_ship"]);
}
