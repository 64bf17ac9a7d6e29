//! Layering, the workshop's commands, and the packs' own tests.

use std::fs;

use serde_json::json;

use crate::support::{Desk, SYSTEMS, assert_has, assert_near, chance, project, utf16, windows_1252};

#[test]
fn every_built_in_pack_passes_its_own_tests_and_checks() {
    for pack in SYSTEMS.iter().chain(&["common"]) {
        let tested = Desk::empty().json(&format!("rules test {pack} --rules {pack}"));
        assert!(tested["passed"].as_u64().unwrap() >= 5, "{pack}");
    }
    SYSTEMS.iter().for_each(|system| drop(Desk::empty().ok(&format!("rules check --rules {system}"))));
}

#[test]
fn the_examples_work() {
    let (desk, examples) =
        (Desk::empty(), shlex::try_quote(project("examples").to_str().unwrap()).unwrap().into_owned());
    for pack in ["gentle-jump", "tide-sail"] {
        assert!(desk.json(&format!("rules test --rules {pack} --packs {examples}"))["passed"].as_u64().unwrap() >= 2);
        desk.ok(&format!("rules check --rules {pack} --packs {examples}"));
    }
    let lines = |file: &str| fs::read_to_string(project(file)).unwrap().lines().count();
    assert!(
        ["scripts/tide-sail/jump.lua", "data/tide-sail/sail.ron", "data/tide-sail/rules.ron"]
            .map(|file| lines(&format!("examples/{file}")))
            .iter()
            .sum::<usize>()
            < 60
    );
}

#[test]
fn tables_merge_paint_remove_and_replace() {
    let desk = Desk::campaign("");
    desk.write(
        "data/house/jump.ron",
        "(\n  outcome: { \"3-4\": \"misjump\", \"7+\": \"accurate\" },\n  Plot: (attempts: 2),\n)",
    );
    let flight = r#"(bodies: { "planetoid": Remove, "sun": 1_400_000 },
        distances: Replace({ "moon": 1 }), table_km: Append([5]))"#;
    desk.write("data/house/flight.ron", flight);
    let figures = |name: &str| {
        let shown = desk.json(&format!("rules show {name}"));
        let describe = |figure: &serde_json::Value| {
            format!("{} {} {}:{}", figure["path"], figure["typed"], figure["pack"], figure["line"]).replace('"', "")
        };
        shown["figures"]
            .as_array()
            .unwrap()
            .iter()
            .map(describe)
            .map(|line| line.split(" cepheus:").next().unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    let rows =
        ["dice 2D6", "0- misjump", "1-2 inaccurate", "3-4 misjump house:2", "5-6 inaccurate", "7+ accurate house:2"];
    assert_eq!(figures("jump.outcome"), rows.map(|row| format!("jump.outcome.{row}")));
    assert_eq!(figures("jump.plot.attempts"), ["jump.plot.attempts 2 house:3"]);
    assert_eq!((figures("flight.bodies").len(), figures("flight.distances").len()), (3, 1));
    assert_has(&figures("flight.table_km")[0], "1000000000, 5]");
}

#[test]
fn a_wrapper_inherits_inputs_and_modifies_a_roll_without_copying_it() {
    let desk = Desk::campaign("");
    desk.write(
        "scripts/house/jump.lua",
        "return { inputs = { { name = 'prayers', type = 'integer', default = 0 } },\n\
         run = function(input, base) dice.modify('jump', input.prayers, 'prayers') return base(input) end }",
    );
    desk.write("data/house/modifiers.ron", r#"{ "power": { "new coils": 1 } }"#);
    let odds = desk.json("odds jump prayers=1 engineering=2 navigation=9");
    assert_near(chance(&odds, "outcome", "accurate"), 986.0 / 1296.0, 1e-12);
    assert_has(&desk.ok("run trip prayers=2 navigation=9"), "+2 prayers");
}

#[test]
fn state_tables_stay_in_step_across_calls() {
    let desk = Desk::campaign("");
    desk.procedure(
        "twice",
        "local hits = state.hits\nhits.sensors = 1\n\
         run.step('hit', { system = 'sensors' })\nhits.hull = hits.sensors\nreturn state.hits",
    );
    assert_eq!(desk.json("run twice")["result"], json!({ "hull": 2, "sensors": 2 }));
}

#[test]
fn files_saved_by_notepad_simply_work() {
    let desk = Desk::campaign("fuel=0");
    let (table, script) = (
        "// Dearer at Côte d’Aube\r\n(\r\n  refined_fuel: 650,\r\n)\r\n",
        "-- café\r\nreturn { run = function() return { word = \"café\" } end }\r\n",
    );
    let with_mark = |text: &str| format!("\u{feff}{text}").into_bytes();
    for encode in [utf16, windows_1252, with_mark] {
        desk.write("data/house/Prices.RON", encode(table)).write("scripts/house/greet.lua", encode(script));
        assert_eq!(desk.json("run refuel tons=1")["result"]["cost"], 650);
        assert_eq!(desk.json("run greet")["result"]["word"], "café");
    }
}

#[test]
fn check_finds_what_would_fail_at_the_table() {
    let cases = [
        ("data/house/jump.ron", r#"(outcome: { "4-5": Remove })"#, "no row for 4-5"),
        ("data/house/damage.ron", r#"(internal: { "dice": "3D6" })"#, "no row for 13-18"),
        ("data/house/tolls.ron", r#"(dice: "2d6+")"#, "in the dice"),
        ("data/house/prices.ron", "(petrol: 5)", "overrides nothing"),
        ("data/prices.ron", "(plot: 5)", "in no pack"),
        ("data/house/rules.ron", r#"(extends: ["house"])"#, "in a circle"),
        (
            "scripts/house/toll.lua",
            "return { run = function() if dice.roll('3d6') == 3 then ledgr.pay('x', 1) end end }",
            "did you mean `ledger`",
        ),
        ("scripts/house/toll.lua", "return { run = function() log.say('%d', 'many') end }", "toll.lua:1"),
    ];
    for (path, text, fault) in cases {
        assert_has(&Desk::campaign("").write(path, text).fails("rules check"), fault);
    }
}

#[test]
fn what_rules_new_writes_works_and_changes_nothing_yet() {
    let desk = Desk::campaign("");
    let before = (desk.ok("odds trip --json"), desk.json("rules show"));
    for name in ["prices", "jump", "damage", "trade", "wages", "calendars", "turn --copy"] {
        desk.ok(&format!("rules new {name}"));
    }
    assert!((desk.ok("odds trip --json"), desk.json("rules show")) == before);
    assert_has(&desk.fails("rules new prices"), "is there already");
    assert_has(&desk.fails("rules new prises"), "did you mean `prices`");

    desk.ok("rules new skipper");
    assert_eq!(desk.json("rules test --rules skipper")["passed"], 2);
    desk.ok("rules check --rules skipper");
    assert_has(&desk.read("stubs/jumptape.lua"), "function dice.roll");
}

#[test]
fn a_failing_test_points_at_its_line() {
    let desk = Desk::campaign("");
    desk.write(
        "scripts/house/tests/fees.lua",
        "return {\n  cheap = function()\n    test.equal(test.run('berthing').result.cost, 50)\n  end,\n}",
    );
    let error = desk.fails("rules test");
    assert_has(&error, "expected 50, but got 100");
    assert_has(&error, "tests/fees.lua:3");
}

#[test]
fn a_drive_of_ones_own_is_shared_whole() {
    let (author, reader) = (Desk::campaign(""), Desk::campaign(""));
    author.ok("rules new ripple");
    author.ok("rules export ripple");
    reader.write("shared", author.read("ripple.jumptape")).ok("rules add shared");
    assert_eq!(reader.ok("odds jump --rules ripple"), author.ok("odds jump --rules ripple"));
    assert_has(&author.fails("rules export cepheus"), "a name of their own");
}

#[test]
fn house_rules_are_shared_as_one_file() {
    let author = Desk::campaign("");
    author.write("data/house/prices.ron", "(refined_fuel: 650)").write("data/house/wages.ron", r#"{ "pilot": 1 }"#);
    author
        .write("scripts/house/lib/fees.lua", "return { toll = 5 }")
        .procedure("toll", "ledger.pay('x', require('lib.fees').toll)");
    author.write(
        "scripts/house/tests/toll.lua",
        "return { paid = function() test.equal(test.run('toll').stores.cash, 199995) end }",
    );
    author.ok("rules export frontier prices toll");

    let reader = Desk::campaign("fuel=0");
    let file = author.read("frontier.jumptape");
    let shown = reader.write("shared", &file).ok("rules add shared");
    assert_has(&shown, "prices.refined_fuel: 500 → 650");
    assert!(!shown.contains("wages"));
    reader.ok("rules use cepheus,frontier");
    assert_eq!(
        (&reader.json("rules test")["passed"], &reader.json("run refuel tons=1")["result"]["cost"]),
        (&json!(1), &json!(650))
    );
    assert_has(&reader.fails("rules add shared"), "already a pack");

    let other = Desk::campaign("");
    for (old, new, cause) in [
        ("data/prices", "data/../../prices", "not a script or table"),
        ("data/prices", "/etc/prices", "not a script or table"),
        ("\"frontier\"", "\"../x\"", "cannot name"),
        ("\"frontier\"", "\"cepheus\"", "already a pack"),
        ("refined_fuel", "refined_fule", "did you mean"),
    ] {
        assert_has(&other.write("shared", file.replace(old, new)).fails("rules add shared"), cause);
        assert!(!other.path("data/frontier").exists());
    }
}

#[test]
fn check_reports_a_real_dice_label_that_no_roll_has() {
    let desk = Desk::campaign("");
    desk.write("campaign.ron", desk.read("campaign.ron").replace("real_dice: []", "real_dice: [\"jmup\"]"));
    assert_has(&desk.fails("rules check"), "in `real_dice`");
    desk.ok("rules check --rules planing");
}
