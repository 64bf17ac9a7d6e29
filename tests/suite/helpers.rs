//! A helper lies over the one of its name, as a procedure does.

use serde_json::json;

use crate::support::{Desk, assert_has, assert_lacks, exact, mean};

const LOWER: &str = "local sums = { BASE = 1 }\nfunction sums.unit() return sums.BASE end\n\
    function sums.double() return 2 * sums.unit() end\n\
    sums.input = { name = 'size', type = 'integer', default = sums.unit }\nreturn sums";
const USER: &str = "local sums = require('lib.sums')\n\
    return { inputs = { sums.input }, run = function(input) return { sums.unit(), sums.double(), input.size } end }";

fn with_a_system() -> Desk {
    let desk = Desk::empty();
    desk.write("scripts/lower/lib/sums.lua", LOWER).write("scripts/lower/measure.lua", USER);
    desk.write("scripts/lower/jump.lua", "return { run = function() return { arrived = true } end }");
    desk.ok("new . --rules lower");
    desk
}

#[test]
fn every_caller_sees_the_changed_names_however_they_are_written() {
    let desk = with_a_system();
    for upper in [
        "return { BASE = 5 }",
        "return { unit = function() return 5 end }",
        "local beneath = require('lib.sums')\nreturn { unit = function() return beneath.unit() + 4 end }",
        "local sums = require('lib.sums')\nlocal old = sums.unit\nfunction sums.unit() return old() + 4 end\n\
         return sums",
        "local own = {}\nfunction own.unit() return own.BASE * 5 end\nreturn own",
    ] {
        desk.write("scripts/house/lib/sums.lua", upper);
        assert_eq!(desk.json("run measure --dry-run")["result"], json!([5, 10, 5]), "{upper}");
        desk.ok("rules check");
    }
}

#[test]
fn three_layers() {
    let desk = with_a_system();
    let times = |factor| {
        format!("local under = require('lib.sums')\nreturn {{ unit = function() return under.unit() * {factor} end }}")
    };
    desk.write("scripts/middle/lib/sums.lua", times(3)).write("scripts/house/lib/sums.lua", times(7));
    assert_eq!(desk.json("run measure --rules lower,middle")["result"], json!([21, 42, 21]));

    desk.write("data/middle/rules.ron", r#"(adds: ["lib.sums"])"#).write("scripts/middle/lib/sums.lua", "return {}");
    desk.write("scripts/house/lib/sums.lua", "return {}");
    assert_eq!(desk.json("run measure --rules lower,middle")["result"], json!([1, 2, 1]));
}

#[test]
fn a_built_in_helper_is_bent_for_play_and_odds_and_is_shared() {
    let desk = Desk::campaign("");
    let fuel = |desk: &Desk| mean(&exact(desk, "jump --row jump=accurate"), "refined_fuel");
    let usual = fuel(&desk);
    assert_has(&desk.ok("rules new tanks"), "scripts/house/lib/tanks.lua");
    assert_has(&desk.read("scripts/house/lib/tanks.lua"), "jump_number");
    assert_eq!(fuel(&desk), usual);

    let halved = "local tanks = require('lib.tanks')\n\
                  return { needed_for = function(...) return tanks.needed_for(...) / 2 end }";
    desk.write("scripts/house/lib/tanks.lua", halved);
    assert_eq!(fuel(&desk), usual / 2.0);
    let shown = desk.json("rules show lib.tanks");
    assert_eq!(
        [&shown["scripts"][0][0], &shown["scripts"][1][0]],
        ["scripts/house/lib/tanks.lua", "scripts/cepheus/lib/tanks.lua"]
    );

    assert_has(&desk.ok("rules export thrifty lib.tanks"), "overrides  the helper tanks");
    let other = Desk::campaign(&format!("--rules {:?}", desk.path("thrifty.jumptape")));
    assert_eq!(fuel(&other), usual / 2.0);
}

#[test]
fn a_helper_or_a_name_that_changes_nothing_is_a_fault() {
    let desk = with_a_system();
    desk.write("scripts/house/lib/sums.lua", "local own = {}\nfunction own.duoble() end\nreturn own");
    let error = desk.fails("run measure");
    assert_has(&error, "did you mean `double`");
    assert_has(&error, "sums.lua:2");
    assert_has(
        &desk.write("scripts/house/lib/sums.lua", "return { triple = 3 }").fails("rules check"),
        "no script uses it",
    );
    // Scripts beneath use this name, but of another helper.
    let misplaced = Desk::campaign("");
    assert_has(&misplaced.write("scripts/house/lib/tanks.lua", "return { thrust = 1 }").fails("rules check"), "thrust");
    assert_has(&desk.write("scripts/house/lib/sums.lua", "local unit = 5").fails("run measure"), "returns nothing");

    desk.write("scripts/house/lib/sums.lua", "return {}").write("scripts/house/lib/summs.lua", "return { BASE = 5 }");
    assert_has(&desk.notices("status"), "did you mean `sums`");
    assert_has(&desk.fails("rules check"), "overrides nothing");
    assert_lacks(&desk.procedure("own", "return require('lib.summs').BASE").notices("status"), "summs");
}

#[test]
fn show_finds_a_roll_by_its_label_and_a_procedures_steps() {
    let desk = Desk::campaign("");
    desk.procedure(
        "storm",
        "local gust = dice.roll('1d6')\nreturn dice.roll('1d6', 'wave ' .. gust) + run.step('hit')",
    );
    let site = |label: &str| {
        let site = desk.json(&format!("rules show {label:?}"))["rolled_at"][0].clone();
        format!("{}:{}", site["file"].as_str().unwrap(), site["line"])
    };
    assert_has(&site("plot"), "scripts/cepheus/plot_attempt.lua:");
    assert_has(&site("Critical Hit"), "scripts/cepheus/critical_hit.lua:");
    assert_eq!([site("storm"), site("wave 3")], ["scripts/house/storm.lua:2", "scripts/house/storm.lua:3"]);

    let steps = desk.json("rules show trip")["steps"].clone();
    let depth_of =
        |name: &str| steps.as_array().unwrap().iter().find(|step| step["name"] == name).unwrap()["depth"].clone();
    assert_eq!(["trip", "jump", "plot", "plot_attempt"].map(depth_of), [0, 1, 2, 3]);
    assert_has(&desk.fails("rules show 'critcal hit'"), "did you mean");
}
