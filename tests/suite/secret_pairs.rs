//! Random campaigns that differ only in a secret give the players the same bytes, in every system.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::TestRunner;

use crate::secrets::{all_that_players_get, assert_same, printed_for_players};
use crate::support::{Desk, seeded};

/// What a system's campaigns are made of.
struct Repertoire {
    system: &'static str,
    /// Commands that leave the ship ready for `journey`.
    in_port: &'static [&'static str],
    /// Ways to set out.
    journeys: &'static [&'static str],
    /// The labels of its rolls.
    labels: &'static [&'static str],
    /// Rows that can be chosen on the way.
    rows: &'static [&'static str],
    afterwards: &'static [&'static str],
}

const IN_ANY_SYSTEM: [&str; 7] = [
    "run pay amount=12 for=drinks",
    "run earn amount=300",
    "run wait days=9",
    "run note text=mine",
    "run note text=theirs public=true",
    "run bill name=rent amount=5 every=2d",
    "run pay amount=99 for=bribe --secret",
];

/// Two ways in which one moment of a story is kept secret.
fn pairs_of_secrets(repertoire: &Repertoire) -> impl Strategy<Value = [String; 2]> + use<> {
    let rows = repertoire.rows.iter().map(|row| format!("--row '{row}'"));
    let rows: Vec<String> = rows.chain([String::new()]).collect();
    let hiding = repertoire.labels.iter().map(|label| format!("--secret-roll '{label}'"));
    let hiding: Vec<String> = hiding.chain(["--secret".to_owned()]).collect();
    let journey = (select(repertoire.journeys), select(hiding), select(rows))
        .prop_map(|(journey, hiding, row)| format!("{journey} {hiding} {row}"));
    let other = select(&["route Ember --fly --secret", "run wait days=40 --secret", "run move to=Ashfall --secret"]);
    let secret = (prop_oneof![5 => journey, 1 => other.prop_map(str::to_owned)], any::<u32>())
        .prop_map(|(command, seed)| format!("{command} --seed {seed}"));
    [secret.clone(), secret]
}

/// Plays on after a secret. A command may be refused, since what can be done depends on the secret.
fn play_on(desk: &Desk, commands: &[&str], seed: u32) {
    let mut entries_since = 0;
    for &command in commands {
        if command == "undo" && entries_since > 0 {
            desk.ok("undo");
            entries_since -= 1;
        } else if command != "undo" && desk.succeeds(&format!("{command} --seed {seed}")) {
            entries_since += 1;
        }
    }
}

fn campaigns_that_differ_in_a_secret_look_the_same(repertoire: &Repertoire) {
    let new = Desk::campaign(&format!("--rules {} --map sample", repertoire.system));
    let earlier = [repertoire.in_port, &IN_ANY_SYSTEM[..6]].concat();
    let later = [repertoire.afterwards, repertoire.afterwards, repertoire.journeys, &IN_ANY_SYSTEM, &["undo"]].concat();
    let stories = (
        prop::collection::vec(select(earlier), 0..3),
        pairs_of_secrets(repertoire),
        prop::collection::vec(select(later), 1..7),
        any::<u32>(),
    );
    let outcome = TestRunner::new(seeded(6)).run(&stories, |(earlier, secrets, later, seed)| {
        let start = Desk::copy_of(&new.path(""));
        play_on(&start, &earlier, seed);
        let before_the_secret = all_that_players_get(&start);
        for secret in &secrets {
            let desk = Desk::copy_of(&start.path(""));
            prop_assume!(desk.succeeds(secret));
            play_on(&desk, &later, seed);
            // They cannot tell it from the other, nor from a campaign in which nothing happened.
            assert_same(&all_that_players_get(&desk), &before_the_secret);
            desk.ok("reveal");
            prop_assert_ne!(printed_for_players(&desk), printed_for_players(&start));
        }
        Ok(())
    });
    outcome.unwrap();
}

/// Once they have caught up, the players know the date, place and money. Secrets that agree in those must look the same.
fn secrets_that_differ_only_in_words_look_the_same_after_catching_up(repertoire: &Repertoire) {
    let new = Desk::campaign(&format!("--rules {} --map sample", repertoire.system));
    let secrets = select(&[
        "run pay amount=70 for=WORD kind=WORD --secret",
        "run earn amount=70 for=WORD kind=WORD --secret",
        "run bill name=WORD amount=70 every=3d --secret",
        "run correct figure=cash to=5000 why=WORD --secret",
    ]);
    let later = [repertoire.journeys, repertoire.afterwards, &IN_ANY_SYSTEM, &["run wait days=9", "undo"]].concat();
    let stories = (prop::collection::vec(secrets, 1..3), prop::collection::vec(select(later), 2..7), any::<u32>());
    let outcome = TestRunner::new(seeded(4)).run(&stories, |(secrets, later, seed)| {
        let [one, other] = ["xenon", "yttrium"].map(|word| {
            let desk = Desk::copy_of(&new.path(""));
            for secret in &secrets {
                desk.ok(&secret.replace("WORD", word));
            }
            play_on(&desk, &later, seed);
            desk.ok("catch-up");
            all_that_players_get(&desk)
        });
        assert_same(&one, &other);
        prop_assert!(one.contains("undisclosed") || secrets.iter().all(|secret| secret.contains("bill")));
        Ok(())
    });
    outcome.unwrap();
}

fn keeps_its_secrets(repertoire: &Repertoire) {
    campaigns_that_differ_in_a_secret_look_the_same(repertoire);
    secrets_that_differ_only_in_words_look_the_same_after_catching_up(repertoire);
}

#[test]
fn cepheus_keeps_its_secrets() {
    keeps_its_secrets(&Repertoire {
        system: "cepheus",
        in_port: &["run book to=Ember", "run buy goods=ore tons=1 price=5"],
        journeys: &["run trip to=Ember", "run trip to=Ember stop_day=2", "run jump to=Ember"],
        labels: &["jump", "power", "plot", "encounter", "critical hit"],
        rows: &["jump=misjump", "jump=inaccurate", "jump=accurate"],
        afterwards: &["run resume", "run resume stop_day=4", "run refuel", "run repair", "run deliver"],
    });
}

#[test]
fn drive_wear_keeps_its_secrets() {
    keeps_its_secrets(&Repertoire {
        system: "drive-wear",
        in_port: &["run drive_record service_years=30"],
        journeys: &["run trip to=Ember", "run trip to=Ember stop_day=2", "run jump to=Ember --mod misjump=-9"],
        labels: &["misjump", "severity", "power"],
        rows: &[],
        afterwards: &["run resume", "run inspect", "run refuel", "run field_repair"],
    });
}

#[test]
fn hyperspace_keeps_its_secrets() {
    keeps_its_secrets(&Repertoire {
        system: "hyperspace",
        in_port: &["run book who=Quill", "run load kilos=100"],
        journeys: &["run trip to=Ember", "run jump to=Ember stop_day=1"],
        labels: &["die", "astrogation", "band"],
        rows: &["band=18-19", "band=1"],
        afterwards: &["run resume", "run drop_out", "run arrive", "run deliver", "run recover"],
    });
}

#[test]
fn planing_keeps_its_secrets() {
    keeps_its_secrets(&Repertoire {
        system: "planing",
        in_port: &["run aspect name=Luck free=1"],
        journeys: &["run jump to=Ember", "run jump to=Ember stop_day=1", "run jump to=Ember hazard=9"],
        labels: &["jump", "systems"],
        rows: &[],
        afterwards: &["run resume", "run repair", "run scan", "run tune"],
    });
}

#[test]
fn sweeps_keeps_its_secrets() {
    keeps_its_secrets(&Repertoire {
        system: "sweeps",
        in_port: &[],
        journeys: &["run jump to=Mars", "run jump to=Pluto pace=haste"],
        labels: &["sets", "sets: Imre"],
        rows: &[],
        afterwards: &["run act action=research", "run take_scrap", "run pass_scrap", "run deal", "run arrive"],
    });
}
