//! Names, rulings and typed lines are used as they were meant, or refused.

use serde_json::json;

use crate::served::Served;
use crate::support::{Desk, assert_has, assert_lacks, assert_near, chance, exact, line_with, mean};

fn with_sheet(changes: &[(&str, &str)]) -> Desk {
    let desk = Desk::campaign("");
    let mut sheet = desk.read("ship.ron");
    for (old, new) in changes {
        assert_has(&sheet, old);
        sheet = sheet.replace(old, new);
    }
    desk.write("ship.ron", sheet);
    desk
}

fn misjumps(desk: &Desk, more: &str) -> f64 {
    chance(&exact(desk, &format!("jump {more}")), "outcome", "misjump")
}

#[test]
fn a_skill_counts_under_its_other_names_and_in_any_case() {
    let plain = Desk::campaign("");
    let desk = with_sheet(&[(r#""engineering": 1"#, r#""Engineer": 2"#), (r#""navigation": 1"#, r#""Navigation": 2"#)]);
    assert_near(misjumps(&desk, ""), misjumps(&plain, "engineering=3 navigation=2"), 1e-15);
    assert_near(misjumps(&plain, "ship.crew.Engineer.skills.Engineer=4"), misjumps(&plain, "engineering=5"), 1e-15);
    assert!(misjumps(&desk, "") < 0.005);
}

#[test]
fn a_near_miss_is_refused_and_a_skill_of_the_tables_own_is_not() {
    for slip in ["Enginering", "Engineer (life support)", "engineering-2", "Starship Engineering"] {
        let error = with_sheet(&[(r#""engineering""#, &format!("\"{slip}\""))]).fails("rules check");
        assert_has(&error, "did you mean `engineering`?");
        assert_has(&error, "ship.ron:");
    }
    assert_has(&with_sheet(&[("education: 9", "EDU: 9")]).fails("status"), "did you mean `education`?");
    with_sheet(&[(r#""pilot": 1"#, r#""pilot": 1, "Social Engineering": 2"#)]).ok("status");
    let twice = with_sheet(&[(r#""engineering": 1"#, r#""engineering": 1, "Engineer": 2"#)]);
    assert_has(&twice.fails("status"), "given twice");
    assert_has(&with_sheet(&[(r#""engineering": 1"#, r#""engineering": "1""#)]).fails("status"), "a number");

    let desk = with_sheet(&[(r#""pilot": 1"#, r#""pilot": 1, "Gun Combat": 2, "Pilots": 3"#)]);
    desk.write("data/house/rules.ron", r#"(crew_names: (skills: (names: { "Pilots": Add([]) })))"#);
    desk.procedure("shoot", "return ship.crew[1].skills['gun combat'] + ship.crew[1].skills.pilots");
    assert_eq!(desk.json("run shoot")["result"], 5);
}

#[test]
fn a_post_is_paid_or_is_refused_before_payday() {
    let salaries = |desk: &Desk| desk.json("run costs")["result"]["salaries"].clone();
    let captain = with_sheet(&[(r#"["medic"]"#, r#"["Captain", "doctor"]"#)]);
    assert_eq!(salaries(&captain), 24_000);
    assert_lacks(&captain.ok("run wait months=1"), "medic");
    assert_eq!(salaries(captain.write("data/house/wages.ron", r#"{ "captain": 9000 }"#)), 27_000);

    let cook = with_sheet(&[(r#"["medic"]"#, r#"["cook"]"#)]);
    for line in ["rules check", "status", "run pay 5"] {
        assert_has(&cook.fails(line), "`cook`, which has no wage");
    }
    assert_eq!(salaries(&with_sheet(&[(r#"["medic"]"#, r#"["cook"], pay: 500"#)])), 18_500);
}

#[test]
fn a_ruling_that_could_change_nothing_is_refused() {
    let desk = Desk::campaign("");
    for (line, cause) in [
        ("jump --mod navigation=+4", "no roll is labelled `navigation`"),
        ("jump --row 'jump space=150'", "not a roll on a table"),
        ("sets --rules sweeps --mod sets=+3", "no modifier can be added"),
        ("sets --rules sweeps --row sets=3", "not a roll on a table"),
        ("jump --rules sweeps --mod sets=+3", "`sets"),
        ("astrogation --rules hyperspace --mod band=+3", "no modifier can be added"),
        ("jump --mod 'plot=+2 -1'", "two modifiers"),
        ("pay 5 --mod jump=+1", "would change nothing"),
        ("pay 5 plot.rushed=true", "would change nothing"),
    ] {
        for command in ["run", "odds"] {
            assert_has(&desk.fails(&format!("{command} {line}")), cause);
        }
    }
    assert_has(&desk.ok("run jump --dice ask --dry-run"), "no terminal");
    desk.write("data/house/modifiers.ron", r#"{ "navigation": 3 }"#);
    assert_has(&desk.fails("status"), "no roll is labelled `navigation`");
    assert_has(&desk.fails("status"), "modifiers.ron:1");

    desk.write("scripts/house/lib/empty.lua", "return {}");
    assert_has(&desk.write("data/house/modifiers.ron", r#"{ "mortgage": 3 }"#).fails("status"), "no roll is labelled");

    let sweeps = Desk::campaign("--rules sweeps");
    assert_has(&sweeps.write("data/house/modifiers.ron", r#"{ "sets": 3 }"#).fails("rules check"), "no modifier");
}

#[test]
fn the_later_preset_counts_and_so_does_a_higher_packs() {
    let desk = Desk::campaign("--rules drive-wear");
    desk.procedure(
        "stay",
        "run.preset('berthing', { days = 1 })\nrun.preset('berthing', { days = 7 })\nreturn run.step('berthing')",
    );
    assert_eq!(desk.json("run stay")["result"]["cost"], 200);
    let with_referee = chance(&exact(&desk, "jump referee=9"), "outcome", "accurate");
    for outer_or_inner in ["jump", "transition"] {
        let desk = Desk::campaign("--rules drive-wear");
        desk.procedure(outer_or_inner, "run.preset('misjump_check', { referee = 9 })\nreturn base(input)");
        assert_near(chance(&exact(&desk, "jump"), "outcome", "accurate"), with_referee, 1e-12);
    }
}

#[test]
fn a_correction_is_read_as_its_declared_kind() {
    let desk = Desk::campaign("");
    for (figure, to, cause) in [
        ("hits.sensors", "two", "not a number"),
        ("hits.sensors", "1.5", "a whole number"),
        ("hits.sensor", "1", "did you mean `sensors`?"),
        ("stage", "parked", "choose from"),
        ("stage", "'in jump'", "no voyage"),
        ("voyage", "3", "made of parts"),
        ("system.port", "Q", "choose from"),
        ("system.moons", "2", "no part called `moons`"),
        ("docked", "soon", "not a date"),
        ("cash", "+500", "does not add"),
        ("hits.hull", "+1", "does not add"),
    ] {
        assert_has(&desk.fails(&format!("run correct figure={figure} to={to}")), cause);
    }
    let state = |key: &str| desk.json("status")["state"][format!("cepheus/{key}")].clone();
    desk.ok("run correct 'Hits.Jump Drive' 2");
    desk.ok("run correct system.port c");
    desk.ok("run correct docked none");
    assert_eq!(
        [state("hits"), state("system"), state("docked")],
        [json!({ "jump_drive": 2 }), json!({ "port": "C" }), json!(null)]
    );
    desk.ok("run correct docked 300-1104");
    assert_has(&desk.ok("run depart"), "berthing, 66 d");

    assert_has(&desk.fails("run trip plotted=Ysolde --rules hyperspace"), "only a script can give");
    assert_lacks(&desk.ok("run trip --help --rules hyperspace"), "plotted");
}

#[test]
fn state_with_no_declared_kind_keeps_the_kind_that_it_has() {
    let desk = Desk::campaign("");
    desk.write("data/house/rules.ron", r#"(state: (favours: { "Ada": 1 }, grudge: None))"#);
    assert_has(&desk.fails("run correct favours.Bo lots"), "not a number");
    assert_has(&desk.fails("run correct favours.Adda 2"), "did you mean `Ada`?");
    desk.ok("run correct favours.Bo 2");
    desk.ok("run correct grudge 1,500");
    let state = &desk.json("status")["state"];
    assert_eq!([&state["house/favours"], &state["house/grudge"]], [&json!({ "Ada": 1, "Bo": 2 }), &json!(1500)]);
    assert_has(&desk.write("data/house/rules.ron", r#"(kinds: { "hit.*": () })"#).fails("rules check"), "`hits`");
}

#[test]
fn on_a_map_a_jump_is_to_somewhere() {
    for system in ["cepheus", "drive-wear", "hyperspace", "planing"] {
        let desk = Desk::campaign(&format!("--map sample --at Ember --rules {system}"));
        for procedure in ["trip", "jump"] {
            assert_has(&desk.fails(&format!("run {procedure}")), "needs `to`");
            exact(&desk, procedure);
            assert_has(&desk.ok(&format!("run {procedure} Lantern --dry-run")), "to=Lantern");
            desk.ok(&format!("run {procedure} distance=1 --dry-run"));
        }
        desk.ok("rules check");
        let (_, asked) = Served::start(&desk).post("/run", "procedure=trip&head=1");
        assert_has(&asked, "Where to?");
    }
    for first in ["book Lantern", "buy_plot Lantern", "trip Lantern stop=outbound"] {
        let desk = Desk::campaign("--map sample --at Ember");
        desk.ok(&format!("run {first} --seed 1"));
        let place =
            |line: &str| desk.json(&format!("run {line} --row jump=accurate --seed 2 --dry-run"))["place"].clone();
        assert_eq!(place("trip"), "Lantern (Lantern Reach 0203)");
        assert_eq!(place("trip distance=1"), "an unnamed system");
    }
    let torn = Desk::campaign("--map sample --at Ember ship.jump=2");
    torn.ok("run buy_plot Lantern");
    torn.ok("run buy_plot Ashfall");
    assert_has(&torn.fails("run trip"), "needs `to`");
}

#[test]
fn a_trip_that_stops_before_its_jump_keeps_its_inputs() {
    let desk = Desk::campaign("--map sample");
    desk.ok("run trip Ember stop=outbound engineering=5 stop_day=3 --seed 1");
    assert_has(&desk.ok("run resume --seed 2"), "+5 Engineer");
    assert_eq!(desk.json("status")["state"]["cepheus/stage"], "in jump");
}

#[test]
fn a_condition_or_a_range_means_what_it_says() {
    let desk = Desk::empty();
    let holds = |condition: &str| exact(&desk, &format!("jump --given '{condition}'"))["given"].as_f64().unwrap();
    assert_near(holds("arrived!=yes"), holds("arrived=false"), 1e-15);
    assert!(holds("arrived!=yes") < 0.05);
    for (condition, cause) in [
        ("elapsed>8", "give its unit"),
        ("arrived!=maybe", "never `maybe`"),
        ("outcome!=misjmup", "did you mean `misjump`?"),
        ("outcome>3", "not a number"),
        ("fuel_used!=lots", "it is a number"),
        ("fuel_used>lots", "not a number"),
    ] {
        assert_has(&desk.fails(&format!("odds jump --given '{condition}'")), cause);
    }
    desk.ok("odds jump --vary engineering=0,20 --given outcome!=misjump");
    for range in ["0..4", "0...4", "0…4"] {
        assert_eq!(desk.json(&format!("odds power --vary engineering={range}"))["rows"].as_array().unwrap().len(), 5);
    }
    assert_has(&desk.fails("odds jump --vary engineering=0-4"), "two dots");
    assert_has(&desk.fails("odds jump --vary diameters=0..0.5"), "goes past the end");
}

#[test]
fn the_prompt_takes_lines_as_people_type_them() {
    let desk = Desk::campaign("");
    desk.write(r"books\2.csv", "item,amount\nTea,-1\n");
    let mut play = desk.start("play");
    play.type_line("pay amount=5 for=Berth #4 --secret");
    line_with(&play.errors, "`#4` is not name=value");
    for line in ["pay amount=5 for=\"Berth #4\" --secret", "pay 6 for=O'Brien", r"import books\2.csv", "note #4"] {
        play.type_line(line);
        line_with(&play.out, "Saved as entry");
    }
    let log = desk.json("log");
    let entries = log["entries"].as_array().unwrap();
    assert_eq!(
        [&entries[1]["command"], &entries[2]["command"]],
        ["pay amount=5 for=\"Berth #4\"", "pay amount=6 for=O'Brien"]
    );
    assert_eq!((&entries[1]["secret"], entries.len()), (&json!(true), 5));
}

#[test]
fn the_first_inputs_need_no_names() {
    let desk = Desk::campaign("--map sample --at Lantern");
    for (typed, meant) in [
        ("trip Ember", "trip to=Ember"),
        ("pay 500 'dock bribe' kind=fees", "pay amount=500 for=\"dock bribe\" kind=fees"),
        ("pay 2 MCr drive", "pay amount=\"2 MCr\" for=drive"),
        ("pay 2 million", "pay amount=\"2 million\""),
        ("wait 2 weeks", "wait for=\"2 weeks\""),
        ("bill dues 900 monthly", "bill name=dues amount=900 every=monthly"),
        ("buy steel 2 50", "buy goods=steel tons=2 price=50"),
    ] {
        assert_eq!(desk.json(&format!("run {typed} --dry-run"))["command"], meant);
    }
    assert_eq!(exact(&desk, "trip Ember"), exact(&desk, "trip to=Ember"));
    for (typed, advice) in [
        ("pay 500 dock bribe", "\"dock bribe\""),
        ("note he says no", "\"he says no\""),
        ("trip to Ember", "write to=Ember"),
        ("correct cash 100 lost at cards", "why=\"lost at cards\""),
        ("correct cash -500", "write to=-500"),
        ("pay 1 500", "what the number `500` is for"),
        ("wait 2 days 12", "nothing says which input `12`"),
        ("pay 5 amount=6", "given twice"),
        ("costs 5", "nothing says which input"),
        ("jump Ember --dice engineering=7", "no roll had that label"),
    ] {
        assert_has(&desk.fails(&format!("run {typed}")), advice);
    }
    assert_eq!(desk.ok("map Pale Anchor"), desk.ok("map --near 'Pale Anchor'"));
    assert_eq!(Desk::empty().ok("map sample Ember"), Desk::empty().ok("map sample --near Ember"));
    assert_has(&desk.fails("map nowhere.tab"), "cannot read");
}

#[test]
fn one_number_is_a_total_and_several_are_faces() {
    let desk = Desk::campaign("");
    for (dice, typed, total) in [
        ("2d6+1", "7", 8),
        ("2d6+1", "3,4", 8),
        ("1d6*10", "3", 30),
        ("1d6*10", "30", 30),
        ("148+6d6", "21", 169),
        ("148+6d6", "169", 169),
        ("2+1d20+1d4", "20", 22),
        ("4dF", "-2", -2),
        ("d66", "25", 25),
        ("d%", "00", 100),
        ("2d6>=8", "9", 1),
    ] {
        assert_eq!(desk.json(&format!("roll '{dice}' --dice={typed}"))["total"], total, "{dice} with {typed}");
    }
    for (dice, typed) in [("2d6+1", "13"), ("2d6", "1"), ("d66", "17")] {
        assert_has(&desk.fails(&format!("roll {dice} --dice {typed}")), "cannot come to");
    }
    assert_has(&desk.ok("run power 2 --dice power=7 --dry-run"), "2D6 [7, called] +2 Engineer = 9");
    assert_has(&desk.fails("run sets --rules sweeps --dice sets=4"), "a total will not do");
    assert_near(mean(&exact(&desk, "power --mod 'power=+1 new, tuned coils, powering time=+1'"), "effect"), 0.0, 1e-12);

    let served = Served::start(&desk);
    let roll = |more: &str| served.post("/run", &format!("procedure=jump&head=1&seed=1&{more}")).1;
    assert_has(&roll("dice=power%3Dask"), "the faces or their total");
    assert_has(&roll("dice=power%3Dask&answer=13"), "cannot come to 13");
    roll("dice=jump%3D3,4,+power%3Dask&answer=11");
    let working = desk.ok("log 2");
    assert_has(&working, "[3 4, yours]");
    assert_has(&working, "[11, called]");
}
