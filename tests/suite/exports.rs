//! The data is theirs.

use std::process::Command;

use crate::support::{Desk, assert_has, available, has_program};

const AWKWARD: &str = "=SUM(A1); \"x\"\n2105-01-01 injected\n    assets:cash  5 | *bold* <b>";

fn played() -> Desk {
    let desk = Desk::campaign("--map sample");
    for line in ["book to=Ember", "trip to=Ember", "wait days=40", "pay amount=1 for=undone"] {
        desk.ok(&format!("run {line} --seed 4"));
    }
    desk.ok("undo");
    desk.ok(&format!("run pay amount=12.34 {}", shlex::try_quote(&format!("for={AWKWARD}")).unwrap()));
    desk
}

#[test]
fn csv_has_the_columns_of_a_spreadsheet_and_text_stays_text() {
    let desk = played();
    let export = desk.ok("export --format csv");
    let mut rows = csv::Reader::from_reader(export.as_bytes());
    assert_eq!(rows.headers().unwrap(), vec!["date", "place", "description", "amount", "balance", "kind"]);
    let last = rows.records().last().unwrap().unwrap();
    assert_eq!([&last[1], &last[2], &last[3], &last[4]], ["Ember", &format!("'{AWKWARD}"), "-12.34", &desk.cash()]);

    let copy = Desk::campaign("--cash 0");
    copy.write("ledger.csv", &export).ok("import ledger.csv");
    assert_eq!(copy.ok("export --format csv"), export);
}

#[test]
fn hledger_and_ledger_read_the_same_balances() {
    if !available(
        has_program("hledger") && has_program("ledger"),
        "the exported journal in hledger and ledger, which are not installed",
    ) {
        return;
    }
    let desk = played();
    desk.write("ship.journal", desk.ok("export --format hledger"));
    for unit in ["cash", "refined_fuel"] {
        for pair in desk.json(&format!("ledger --unit {unit}"))["accounts"].as_array().unwrap() {
            for (program, only) in [
                ("hledger", vec![format!("cur:{unit}")]),
                ("ledger", vec!["--limit".into(), format!("commodity =~ /{unit}/")]),
            ] {
                let account = format!("^{}$", pair[0].as_str().unwrap());
                let output = Command::new(program)
                    .args(["-f", "ship.journal", "balance", &account])
                    .args(only)
                    .env("LANG", "C.UTF-8")
                    .current_dir(desk.path(""))
                    .output()
                    .unwrap();
                let printed = String::from_utf8_lossy(&output.stdout);
                let figure = printed.split_whitespace().next().and_then(|figure| figure.parse::<f64>().ok());
                assert_eq!(
                    figure,
                    pair[1].as_str().unwrap().parse().ok(),
                    "{program} {account}: {}",
                    String::from_utf8_lossy(&output.stderr)
                );
            }
        }
    }
}

#[test]
fn markdown_keeps_text_as_text() {
    let log = played().ok("export --format markdown");
    assert_has(&log, "## 001-1105 00:00: trip to=Ember");
    assert_has(&log, "injected     assets:cash  5 \\| \\*bold\\* \\<b\\>");
    assert!(!log.contains("undone"));
}

#[test]
fn json_lines_rebuild_the_campaign_exactly() {
    let desk = played();
    desk.write("data/house/prices.ron", "// Dearer here.\n(refined_fuel: 650)");
    let export = desk.ok("export --format jsonl");
    let other = Desk::empty();
    other.write("all.jsonl", &export).ok("restore all.jsonl copy");
    for line in ["export --format jsonl", "status --json", "log --all --json", "run refuel --seed 1"] {
        assert_eq!(other.ok(&format!("-C copy {line}")), desk.ok(line));
    }
    assert_has(&other.fails("restore all.jsonl copy"), "is there already");
    let cut_short: Vec<&str> = export.lines().take(3).collect();
    assert_has(
        &other.write("short.jsonl", cut_short.join("\n")).fails("restore short.jsonl half"),
        "ends after 2 of 7",
    );
    assert_has(
        &other.write("odd.jsonl", export.replace("\"ship.ron\"", "\"../ship.ron\"")).fails("restore odd.jsonl half"),
        "no file of a campaign",
    );
    assert!(!other.path("half").exists());
}
