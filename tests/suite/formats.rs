//! A campaign of any format opens whole, and plays on. Beside each fixture are its export, and what the
//! version that saved it printed. None is ever made again.

use std::fs;

use serde_json::json;

use crate::support::{Desk, SYSTEMS, assert_has, assert_lacks, project};

/// Each fixture, and commands that finish what it was in the middle of.
const FIXTURES: [(&str, &str); 7] = [
    ("format-1/cepheus", "redo; run resume"),
    ("format-1/drive-wear", "run resume"),
    ("format-1/hyperspace", "redo; run resume"),
    ("format-1/planing", "run resume"),
    ("format-1/sweeps", "run correct figure=unspent to=none; run arrive"),
    ("format-1/terran", "run resume"),
    ("format-2/cepheus", "redo; run resume"),
];

fn opened(fixture: &str) -> Desk {
    Desk::copy_of(&project(&format!("tests/fixtures/{fixture}")))
}

fn restored(fixture: &str) -> Desk {
    let outside = Desk::empty();
    outside.write("all.jsonl", fs::read(project(&format!("tests/fixtures/{fixture}.jsonl"))).unwrap());
    outside.ok("restore all.jsonl campaign");
    Desk::copy_of(&outside.path("campaign"))
}

fn history(desk: &Desk) -> String {
    ["log --all", "log --full", "ledger --all"].map(|line| desk.ok(line)).concat()
}

/// Later versions may add words, and punctuate differently, but may lose none.
#[track_caller]
fn assert_has_the_words(printed: &str, fixture: &str) {
    let words = |text: &str| -> Vec<String> {
        text.split_whitespace().map(|word| word.trim_end_matches([',', ':']).to_owned()).collect()
    };
    let mut printed_words = words(printed).into_iter();
    for word in words(&fs::read_to_string(project(&format!("tests/fixtures/{fixture}.txt"))).unwrap()) {
        assert!(printed_words.any(|printed| printed == word), "{fixture} has lost `{word}`:\n{printed}");
    }
}

#[test]
fn every_campaign_and_its_export_keep_their_words_and_play_on() {
    assert!(SYSTEMS.iter().all(|system| FIXTURES.iter().any(|(name, _)| *name == format!("format-1/{system}"))));
    for (fixture, rest_of_the_voyage) in FIXTURES {
        let desks = [opened(fixture), restored(fixture)];
        for desk in &desks {
            assert_has_the_words(&history(desk), fixture);
            let before = desk.json("status");
            for line in rest_of_the_voyage.split("; ") {
                desk.ok(&if line == "redo" { line.to_owned() } else { format!("{line} --seed 1") });
            }
            assert_ne!(desk.json("status")["details"], before["details"], "{fixture}");
            for _ in rest_of_the_voyage.split("; ") {
                desk.ok("undo");
            }
            assert_eq!(desk.json("status"), before, "{fixture}");
        }
        assert_eq!(history(&desks[0]), history(&desks[1]), "{fixture}");
    }
}

#[test]
fn old_entries_can_be_undone_back_to_the_beginning() {
    for (fixture, _) in FIXTURES {
        let desk = opened(fixture);
        while desk.succeeds("undo") {}
        assert_eq!(desk.json("log")["entries"].as_array().unwrap().len(), 1, "{fixture}");
        assert_eq!(desk.json("ledger")["lines"].as_array().unwrap().len(), 1, "{fixture}");
    }
}

#[test]
fn an_old_campaign_stands_as_it_did() {
    let desk = opened("format-1/cepheus");
    let status = desk.json("status");
    assert_eq!(
        [&status["date"], &status["place"], &status["cash"]],
        ["013-1105", "Ember (Lantern Reach 0204)", "346150.00"]
    );
    assert_eq!(desk.json("redo")["command"], "pay amount=5 for=mistake");
    assert_eq!(desk.json("reveal")["command"], "note text=ambush");
    assert_eq!(desk.json("run resume --seed 1")["place"], "Lantern (Lantern Reach 0203)");
}

#[test]
fn old_notes_and_secrets_are_kept_from_the_players() {
    let desk = opened("format-1/drive-wear");
    let seen = || desk.ok("log --players --full");
    assert_lacks(&seen(), "broker");
    assert_has(&seen(), "refuel");
    assert_lacks(&seen(), "stop_day");
    assert_eq!(desk.json("status")["players_held_back_by"], 6);
    desk.ok("reveal");
    assert_has(&seen(), "stop_day");
    assert_lacks(&seen(), "broker");

    let with_a_secret_note = opened("format-1/cepheus").ok("log --players --full");
    assert_lacks(&with_a_secret_note, "ambush");
    assert_has(&with_a_secret_note, "stop_day");
    assert_lacks(&opened("format-1/hyperspace").ok("log --players --full"), "chosen");
}

#[test]
fn an_old_entrys_rulings_are_kept_from_the_players() {
    let export = fs::read_to_string(project("tests/fixtures/format-1/drive-wear.jsonl")).unwrap();
    let ruled = r#""command":"refuel data.prices.refined_fuel=650 why=\"a=b c\" plot.rushed=true""#;
    let desk = Desk::empty();
    desk.write("all.jsonl", export.replace(r#""command":"refuel""#, ruled)).ok("restore all.jsonl old");
    assert_has(&desk.ok("-C old log"), "refuel data.prices.refined_fuel=650 why=\"a=b c\" plot.rushed=true:");
    assert_has(&desk.ok("-C old log --players"), "refuel why=\"a=b c\":");
}

#[test]
fn an_old_posting_knows_its_bill() {
    let log = opened("format-1/sweeps").json("log");
    let postings = log["entries"][1]["postings"].as_array().unwrap();
    assert!(postings.iter().any(|posting| posting["bill"] == "mortgage" && posting["amount"] == "145537.5"));
}

#[test]
fn the_game_master_is_told_once_that_the_journal_has_been_brought_up_to_date() {
    for line in ["status", "log"] {
        let desk = opened("format-1/cepheus");
        assert_has(&desk.notices(line), "journal-format-1.db");
        assert_eq!(desk.notices(line), "");
    }
}

#[test]
fn an_old_journal_is_copied_once_and_over_nothing() {
    let desk = opened("format-1/cepheus");
    let original = fs::read(desk.path("journal.db")).unwrap();
    desk.write("journal-format-1.db", "an earlier copy");
    let at_once = [(); 4].map(|()| desk.command("log").stdout(std::process::Stdio::null()).spawn().unwrap());
    for mut command in at_once {
        assert!(command.wait().unwrap().success());
    }
    assert_eq!(desk.read("journal-format-1.db"), "an earlier copy");
    assert!(fs::read(desk.path("journal-format-1-2.db")).unwrap() == original);
    assert!(!desk.path("journal-format-1-3.db").exists());
    assert!(fs::read(desk.path("journal.db")).unwrap() != original);
}

#[test]
fn an_old_journal_that_cannot_be_brought_up_to_date_is_left_as_it_was() {
    let desk = opened("format-1/cepheus");
    let mut damaged = fs::read(desk.path("journal.db")).unwrap();
    let at = damaged.windows(9).rposition(|bytes| bytes == b"\"lines\":[").unwrap();
    damaged[at] = b'?';
    desk.write("journal.db", damaged);
    assert_has(&desk.fails("log"), "damaged");
    assert!(!desk.path("journal-format-1.db").exists());
}

#[cfg(unix)]
#[test]
fn an_old_campaign_in_a_read_only_folder_can_be_read() {
    use std::os::unix::fs::PermissionsExt;
    let desk = opened("format-1/cepheus");
    fs::set_permissions(desk.path(""), fs::Permissions::from_mode(0o555)).unwrap();
    if fs::write(desk.path("probe"), "").is_ok() {
        return crate::support::leave_out("a read-only folder, which does not stop this user");
    }
    assert_has_the_words(&history(&desk), "format-1/cepheus");
    assert_has(&desk.fails("run pay amount=1"), "read-only");
    fs::set_permissions(desk.path(""), fs::Permissions::from_mode(0o755)).unwrap();
}

#[test]
fn an_entry_keeps_its_order_and_its_rolls_as_data() {
    let desk = opened("format-2/cepheus");
    let log = desk.json("log");
    let entries = log["entries"].as_array().unwrap();
    let flight = &entries[2]["action"]["flight"]["order"];
    assert_eq!([&flight["to"], &flight["aim"]], ["Lantern", "time"]);

    let trip = entries.last().unwrap();
    let order = &trip["action"]["run"];
    assert_eq!(order["modifiers"], json!([{ "label": "plot", "reason": "good charts", "amount": 2 }]));
    assert_eq!(order["rows"], json!([{ "label": "jump", "row": "inaccurate" }]));
    assert_eq!(order["secret_rolls"], json!(["jump"]));
    assert_eq!(order["assignments"][2], json!({ "name": "plot.rushed", "value": "true" }));

    let power = trip["lines"].as_array().unwrap().iter().find(|line| line["label"] == "power").unwrap();
    let roll = &power["event"]["roll"];
    assert_eq!(roll["dice"], "2D6");
    assert_eq!(roll["faces"], json!([{ "face": 6, "real": true }, { "face": 5, "real": true }]));
    assert_eq!(roll["modifiers"], json!([{ "reason": "Engineer", "amount": 2 }]));
    assert_eq!((&roll["total"], &roll["reading"]), (&json!(13), &json!({ "target": 8 })));
}
