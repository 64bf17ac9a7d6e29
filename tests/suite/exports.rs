//! The data is theirs.

use std::process::Command;

use crate::support::{Desk, assert_has, available, has_program, utf16, windows_1252};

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
    assert_eq!(rows.headers().unwrap(), vec!["date", "place", "description", "amount", "balance"]);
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

#[test]
fn spreadsheets_as_people_save_them_import_alike() {
    let clean = "date,place,description,amount\n010-1104,Côte,Freight,12500.50\n012-1104,Côte,\"Fuel, refined\",-2000\n012-1104,Côte,Fine,-1250\n";
    let variants: [Vec<u8>; 7] = [
        utf16(&clean.replace("\"Fuel, refined\"", "F").replace(',', "\t").replace("\tF\t", "\tFuel, refined\t")),
        windows_1252(&clean.replace('\n', "\r\n")),
        format!("\u{feff}The Wren's books\n\n{}\n,,,\nTotal,,,9250.50\n", clean.replace("date,place,description,amount", "DATE,World,Item,Amount (Cr)")).into(),
        "sep=;\nDate;Place;Description;Amount\n1104-010;Côte;Freight;12.500,50\n12-1104;Côte;Fuel, refined;-2.000\n;Côte;Fine;-1.250,00\n".into(),
        "Date,Location,Memo,Income,Expense,Balance\n010-1104,Côte,Freight,\"Cr12,500.50\",,12500.5\n012-1104,Côte,\"Fuel, refined\",,\"Cr2,000\",\n012-1104,Côte,Fine,-,1250,9250.50\n".into(),
        "amount,date,place,for\n+12500.5,010-1104,Côte,Freight\n\"(2,000.00)\",012-1104,Côte,\"Fuel, refined\"\n−1.25kCr,012-1104,Côte,Fine\n".into(),
        clean.replace(',', " , ").replace(" , \"Fuel ,  refined\" , ", ",\"Fuel, refined\",").into(),
    ];
    let desk = Desk::campaign("--cash 0");
    let postings =
        |bytes: &[u8]| desk.write("books.csv", bytes).json("import books.csv --dry-run")["import"]["postings"].clone();
    for (index, variant) in variants.iter().enumerate() {
        assert_eq!(postings(variant), postings(clean.as_bytes()), "variant {index}");
    }
    assert_eq!(desk.cash(), "0.00");
    assert_has(&desk.ok("import books.csv"), "takes cash from Cr0 to Cr9,250.50");
    desk.ok("undo");
    assert_eq!(desk.cash(), "0.00");
}

#[test]
fn what_a_spreadsheet_leaves_in_doubt_is_never_guessed() {
    let desk = Desk::campaign("");
    let cases = [
        ("date,amount\n001-1105,1.250\n", "--decimal"),
        ("date;amount\n001-1105;1,5\n002-1105;2.5\n", "mark their decimals differently"),
        ("date,amount\n001-1105,5\nsoon,6\n", "books.csv:3"),
        ("date,amount\n001-1105,lots\n", "not an amount"),
        ("one,two\n1,2\n", "no row of headings"),
    ];
    for (text, cause) in cases {
        assert_has(&desk.write("books.csv", text).fails("import books.csv"), cause);
    }
    assert_eq!(desk.write("books.csv", cases[0].0).json("import books.csv --decimal comma")["import"]["total"], "1250");
}
