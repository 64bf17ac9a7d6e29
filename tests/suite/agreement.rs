//! For every shipped procedure, playing it many times agrees with its exact odds.

use std::collections::BTreeSet;
use std::sync::Arc;

use jumptape::campaign::{Game, Selection};
use jumptape::error::Kind;
use jumptape::odds::{self, Method, Odds, Options};
use jumptape::pack::{Role, Rules};
use jumptape::script::Situation;

use crate::support::{Desk, order, with_seed};

/// Every jump gets the larger number, which tells a misjump of 1.2% from one of 1.7%.
const TRIALS: u64 = 2_000;
const TRIALS_OF_A_JUMP: u64 = 20_000;
/// A right engine has a count that is this unlikely less than once in all the comparisons that are made here.
const LEAST_LIKELIHOOD: f64 = 1e-7;

/// Whether `share` of `trials` is a believable count for something of this `chance`, by Chernoff's bound.
/// Unlike a fixed margin, it is tight on rare events.
fn is_believable(share: f64, chance: f64, trials: f64) -> bool {
    let term = |seen: f64, expected: f64| if seen < 1e-9 { 0.0 } else { seen * (seen / expected.max(1e-12)).ln() };
    let divergence = term(share, chance) + term(1.0 - share, 1.0 - chance);
    (-trials * divergence).exp() >= LEAST_LIKELIHOOD
}

#[test]
fn a_rare_event_is_held_to_its_chance() {
    assert!(is_believable(0.013, 0.012, TRIALS_OF_A_JUMP as f64));
    assert!(!is_believable(0.017, 0.012, TRIALS_OF_A_JUMP as f64));
    assert!(!is_believable(0.03, 0.012, TRIALS as f64));
    assert!(!is_believable(0.0, 0.012, TRIALS as f64));
}

/// For every field, both each value and all values up to it.
fn assert_agree(name: &str, exact: &Odds, played: &Odds, trials: u64) {
    let refused = (played.chance_of_refusal(), exact.chance_of_refusal());
    assert!(is_believable(refused.0, refused.1, trials as f64), "{name}: refusals of {refused:?}");
    let counted = trials as f64 * (1.0 - refused.0);
    for (field, played) in &played.fields {
        let exact = &exact.fields[field];
        let mut possible = exact.values.iter().peekable();
        let (mut share_so_far, mut chance_so_far) = (0.0, 0.0);
        for (value, share) in &played.values {
            let mut chance = 0.0;
            while let Some((reached, its_chance)) = possible.next_if(|(other, _)| other <= value) {
                chance = if reached == value { *its_chance } else { 0.0 };
                chance_so_far += its_chance;
            }
            share_so_far += share;
            assert!(chance > 0.0, "{name}: {field}={value} was played, and is impossible");
            // Among thousands of values, such as a jump's seconds, one that came up once says nothing.
            let came_up_once = share * counted < 1.5;
            assert!(
                came_up_once || is_believable(*share, chance, counted),
                "{name}: {field}={value} has a chance of {chance}, but came up in {share}"
            );
            assert!(
                is_believable(share_so_far, chance_so_far, counted),
                "{name}: up to {field}={value} has a chance of {chance_so_far}, but came up in {share_so_far}"
            );
        }
    }
}

fn compare(game: &Game, situation: &Situation, line: &str) -> Result<(), String> {
    let call = order(line).prepare(&game.host).unwrap();
    let odds = |options| odds::of_procedure(&game.host, situation, &call, &options);
    match odds(Options::default()) {
        Ok(exact) if exact.method == Method::Exact => {
            let trials = if line.split(' ').next() == Some("jump") { TRIALS_OF_A_JUMP } else { TRIALS };
            let played = odds(Options { trials: Some(trials), seed: 1, ..Options::default() }).unwrap();
            assert_agree(line, &exact, &played, trials);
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
                match game.run_in(situation.clone(), &order(line), &with_seed(3)) {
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
    // These need a `jump` or a table, and are compared below.
    compare_every_procedure("common", &scenes, &["route_fly", "route_leg", "roll_table"]);
}

#[test]
fn commons_routes_over_a_house_drive() {
    let desk = Desk::campaign("--rules common");
    desk.write(
        "scripts/house/jump.lua",
        "return { inputs = { { name = 'to', type = 'place', optional = true }, { name = 'distance', default = 1 } },
            run = function() time.pass('1d6', 'days'); return { arrived = dice.succeeds('2d6', 6) } end }",
    );
    let game = desk.write("data/house/omens.ron", r#"{ "dice": "2d6", "2-5": "ill", "6+": "fair" }"#).game();
    for line in ["route_leg", "route_fly to=There", "roll_table table=omens"] {
        assert_eq!(compare(&game, &game.situation().unwrap(), line), Ok(()));
    }
}

#[test]
fn cepheus() {
    let scenes = [
        "traffic port=E; ?mail force=true; book; ?wait days=40; buy goods=ore tons=1 price=5; sell goods=ore price=9; \
         refit item=stateroom; working_passage name=Kit; move to=There",
        "jump @jump=accurate; turn; correct figure=hits.hull to=1",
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
        "aspect name=Luck free=1; ?jump spend=1; drop_aspect name=Luck; discharge intensity=3; \
         ?disperse; fly zone=orbit; move to=There",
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
