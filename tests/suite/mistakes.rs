//! What a beginner gets wrong, and what they are told.

use crate::support::{Desk, assert_has};

const PRICES: &str = "data/house/prices.ron";
const JUMP: &str = "data/house/jump.ron";
const SCRIPT: &str = "scripts/house/toll.lua";

fn script(body: &str) -> String {
    format!("return {{\n  run = function(input)\n    {body}\n  end,\n}}\n")
}

#[test]
fn each_error_says_where_what_and_what_to_do() {
    let cases: Vec<(&str, &str, String)> = vec![
        ("a misspelt key", PRICES, "(\n  refined_fule: 650,\n)".into()),
        ("a comma in a number", PRICES, "(\n  plot: 1,000,\n)".into()),
        ("a missing comma", PRICES, "(\n  refined_fuel: 650 // dearer\n  plot: 900,\n)".into()),
        ("no brackets", PRICES, "refined_fuel: 650\n".into()),
        ("an equals sign", PRICES, "(\n  refined_fuel = 650,\n)".into()),
        ("a number in quotes", PRICES, "(\n  refined_fuel: \"650\",\n)".into()),
        ("a currency sign", PRICES, "(\n  refined_fuel: Cr650,\n)".into()),
        ("a key twice", PRICES, "(\n  plot: 900,\n  plot: 800,\n)".into()),
        ("an open bracket", PRICES, "(\n  plot: 900,\n".into()),
        ("a comment from another language", PRICES, "(\n  # dearer\n  plot: 900,\n)".into()),
        ("a figure where a table is", PRICES, "(\n  berthing: 200,\n)".into()),
        ("dice without quotes", JUMP, "(\n  inaccurate_days: 2d6,\n)".into()),
        ("curly quotes", JUMP, "(\n  inaccurate_days: “2d6”,\n)".into()),
        ("bad dice", JUMP, "(\n  hours: \"148 + 6D6 hours\",\n)".into()),
        ("a row without quotes", JUMP, "(\n  outcome: { 6+: \"accurate\" },\n)".into()),
        ("rows that overlap", JUMP, "(\n  outcome: { \"1-6\": \"inaccurate\", \"6+\": \"accurate\" },\n)".into()),
        ("a misspelt table", "data/house/price.ron", "(plot: 900)".into()),
        ("Notepad's .txt", "data/house/prices.ron.txt", "(plot: 900)".into()),
        ("a table among the scripts", "scripts/house/prices.ron", "(plot: 900)".into()),
        ("a misspelt label", "data/house/modifiers.ron", "{ \"plott\": 1 }".into()),
        ("a misspelt procedure", "scripts/house/jmup.lua", script("return {}")),
        ("a misspelt field of the sheet", "ship.ron", "(\n  name: \"Wren\",\n  tonns: 200,\n)".into()),
        (
            "a misspelt setting",
            "campaign.ron",
            "(\n  rules: [\"cepheus\"],\n  settings: (biling_period: \"28 days\"),\n)".into(),
        ),
        ("a missing pack", "data/house/rules.ron", "(\n  extends: [\"cephus\"],\n)".into()),
        ("a newer API", "data/house/rules.ron", "(\n  api: 2,\n)".into()),
        ("a misspelt global", SCRIPT, script("ledgr.pay(\"toll\", 100)")),
        ("a misspelt function", SCRIPT, script("dice.rol(\"2d6\")")),
        ("a misspelt local", SCRIPT, script("local amount = 5\n    ledger.pay(\"toll\", amuont)")),
        ("a misspelt figure", SCRIPT, script("ledger.pay(\"toll\", data.prices.berthing.fe * 2)")),
        ("an input that is not declared", SCRIPT, script("ledger.pay(\"toll\", input.tons)")),
        ("state that is not declared", SCRIPT, script("state.tolls = 1")),
        ("a comma in a number in Lua", SCRIPT, script("ledger.pay(\"toll\", 1,000)")),
        ("dice without quotes in Lua", SCRIPT, script("dice.roll(2d6)")),
        ("curly quotes in Lua", SCRIPT, script("dice.roll(“2d6”)")),
        ("sums with dice text", SCRIPT, script("ledger.pay(\"toll\", \"1d6\" * 100)")),
        ("a missing end", SCRIPT, script("if true then ledger.pay(\"toll\", 100)")),
        ("a single equals sign", SCRIPT, script("if ship.tons = 200 then end")),
        ("a missing local", SCRIPT, script("roll = dice.roll(\"2d6\")")),
        ("a colon for a dot", SCRIPT, script("dice:roll(\"2d6\")")),
        ("a missing unit", SCRIPT, script("time.pass(3)")),
        ("a missing comma in Lua", SCRIPT, "return {\n  about = \"A toll.\"\n  run = function() end,\n}\n".into()),
        ("no return", SCRIPT, "local toll = 100\n".into()),
        (
            "a roll outside run",
            SCRIPT,
            format!("local roll = dice.roll(\"2d6\")\n{}", script("return { roll = roll }")),
        ),
    ];
    let told = |(mistake, path, text): &(&str, &str, String)| {
        let error = Desk::campaign("").write(path, text).fails(match *path {
            SCRIPT => "run toll",
            JUMP => "run jump",
            _ => "status",
        });
        assert_has(&error, path);
        assert_has(&error, "help: ");
        format!("# {mistake}\n{error}\n")
    };
    insta::assert_snapshot!(cases.iter().map(told).collect::<String>());
}
