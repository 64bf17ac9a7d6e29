//! An answer that is called exact is right, or else the script is refused. Each test is one kind of way to be wrong.

use serde_json::{Value as Json, json};

use crate::support::{Desk, assert_has, assert_lacks, assert_near, chance, exact, mean};

fn house_script(desk: &Desk, name: &str, text: &str) {
    desk.write(&format!("scripts/house/{name}.lua"), text);
}

#[test]
fn a_variable_that_outlives_its_run_is_refused_however_it_is_assigned() {
    let desk = Desk::campaign("");
    for assignment in [
        "-- It gets easier.\ndm = dm + 1",
        "--[[ a.]] dm = dm + 1",
        "local text = 'the end.'\ndm = dm + 1",
        "local other\nother, dm = 1, dm + 1",
        "dm\n=\ndm + 1",
        "dm += 1",
        "local function raise() dm = dm + 1 end\nraise()",
        "local t = {}\nt.\nx, dm = 1, dm + 1",
    ] {
        let script = format!(
            "local dm = 0\nreturn {{ run = function()\nif dice.succeeds('1d6', 4) then\n{assignment}\nend\n\
             return {{ hit = dice.roll('2d6') + dm >= 10 }}\nend }}"
        );
        house_script(&desk, "keep", &script);
        for line in ["odds keep", "run keep --dice 6"] {
            let error = desk.fails(line);
            assert_has(&error, "`dm` keeps state between runs");
            assert_has(&error, "keep.lua:1");
        }
    }
    desk.procedure(
        "keep",
        "local dm = 0\n-- It gets easier.\ndm = dm + 1\nreturn { hit = dice.roll('2d6') + dm >= 10 }",
    );
    assert_near(chance(&exact(&desk, "keep"), "hit", true), 10.0 / 36.0, 1e-12);
}

#[test]
fn an_iterator_that_outlives_its_run_is_refused() {
    let desk = Desk::campaign("");
    let script = "local word = string.gmatch('a b c d e f g', '%a')\n\
                  return { run = function() return { roll = dice.roll('1d2'), word = word() } end }";
    house_script(&desk, "words", script);
    assert_has(&desk.fails("odds words"), "keeps state between runs");
}

#[test]
fn a_table_with_people_for_keys_has_a_fixed_order() {
    let desk = Desk::campaign("");
    let set = "local set = { [{ name = 'Bo', skill = 0 }] = true, [{ name = 'Al', skill = 1 }] = true }\nlocal first";
    for take_first in [
        "for person in pairs(set) do first = first or person end",
        "for person in set do first = first or person end",
        "for person in next, set do first = first or person end",
        "first = next(set)",
        "first = table.foreach(set, function(person) return person end)",
    ] {
        desk.procedure(
            "watch",
            &format!("{set}\n{take_first}\nreturn {{ hit = dice.roll('2d6') + first.skill >= 8 }}"),
        );
        // Addresses differ from one process to the next.
        for _ in 0..6 {
            assert_near(chance(&exact(&desk, "watch"), "hit", true), 21.0 / 36.0, 1e-12);
        }
    }
    desk.procedure(
        "watch",
        "local set = {}\nfor _, person in ipairs(ship.crew) do set[person] = true end\n\
         for person in set do log.say('%s: %d', person.name, dice.roll('1d100')) end",
    );
    let played = || desk.ok("run watch --seed 1 --dry-run");
    assert!((0..6).all(|_| played() == played()));
}

#[test]
fn every_table_is_gone_through_in_the_order_of_its_keys() {
    let desk = Desk::campaign("");
    let once_had_people = "local set = {}\nfor _, person in ipairs(ship.crew) do set[person] = 0 end\n\
        set.pilot, set.gunner, set.cook, set.medic = 1, 2, 3, 4\n\
        for _, person in ipairs(ship.crew) do set[person] = nil end";
    for (table, expected) in [
        (once_had_people, "cook gunner medic pilot"),
        ("local set = { [10] = 0, [2] = 0, [-1] = 0 }", "-1 2 10"),
        ("local set = { 'a', 'b', z = 0, y = 0 }", "1 2 y z"),
    ] {
        for each_key in [
            "for key in pairs(set) do table.insert(keys, key) end",
            "for key in set do table.insert(keys, key); set[key] = nil end",
            "for key in next, set do table.insert(keys, key) end",
            "local key = next(set)\nwhile key do table.insert(keys, key); set[key] = nil; next(set); key = next(set, key) end",
        ] {
            desk.procedure("walk", &format!("{table}\nlocal keys = {{}}\n{each_key}\nreturn table.concat(keys, ' ')"));
            assert_eq!(desk.json("run walk --dry-run")["result"], expected, "{each_key}");
        }
    }
    desk.procedure("after", "local a, b, c = { 1 }, { 2 }, { 3 }\nreturn next({ [c] = 0, [a] = 0, [b] = 0 }, a)[1]");
    assert!((0..6).all(|_| desk.json("run after --dry-run")["result"] == 2));
}

#[test]
fn keys_that_have_no_order_are_refused() {
    let desk = Desk::campaign("");
    for keys in ["[{}] = 1, [{}] = 2", "[function() return 1 end] = 1, [function() return 2 end] = 2"] {
        desk.procedure("pick", &format!("for _, value in {{ {keys} }} do\nreturn value end"));
        for line in ["odds pick", "run pick"] {
            let error = desk.fails(line);
            assert_has(&error, "no fixed order");
            assert_has(&error, "pick.lua:2");
        }
    }
}

#[test]
fn no_address_reaches_a_script() {
    let desk = Desk::campaign("");
    for text in ["tostring({})", "tostring(print)", "string.format('%*', {})", "`{ship}`", "tostring(time.stamp())"] {
        desk.procedure("peek", &format!("return {{ text = {text} }}"));
        let played = || desk.ok("run peek --seed 1 --dry-run");
        assert!((0..3).all(|_| played() == played()), "{text}");
    }
}

#[test]
fn an_aside_that_seldom_breaks_its_promise_is_found_out() {
    let desk = Desk::campaign("--rules common");
    desk.write("data/house/rules.ron", "(state: (jumps: 0))").procedure("jump", "return { arrived = true }");
    desk.procedure("voyage", "run.aside('colour')\nreturn { jumps = state.jumps }");
    desk.procedure("fine", "ledger.pay('fines', 50)");
    house_script(&desk, "lib/fines", "return { levy = function() ledger.pay('fines', 50) end }");
    for (on_a_twelve, cause) in [
        ("ledger.pay('fines', 50)", "change the ledger"),
        ("local pay = ledger.pay\npay('fines', 50)", "change the ledger"),
        ("ledger['p' .. 'ay']('fines', 50)", "change the ledger"),
        ("ledger['p\\97y']('fines', 50)", "change the ledger"),
        ("run.step('fine')", "change the ledger"),
        ("run.step('fi' .. 'ne')", "change the ledger"),
        ("require('lib.fines').levy()", "change the ledger"),
        ("time.pass(1, 'days')", "pass time"),
        ("run.refuse('no')", "cannot refuse"),
        ("state.jumps = 9", "cannot read it"),
        ("local remembered = state\nremembered.jumps = 9", "cannot read it"),
    ] {
        desk.procedure("colour", &format!("if dice.roll('2d6') == 12 then\n{on_a_twelve}\nend"));
        for line in ["odds voyage", "rules check", "run voyage --dice '6 6'"] {
            let output = desk.command(line).output().unwrap();
            assert!(!output.status.success(), "{line}: {on_a_twelve}");
            assert_has(&String::from_utf8_lossy(&[output.stdout, output.stderr].concat()), cause);
        }
    }
}

#[test]
fn an_aside_that_seldom_changes_a_files_variable_is_found_out() {
    let desk = Desk::campaign("");
    let script = "local dm = 0\nreturn { run = function() if dice.roll('2d6') == 12 then dm += 1 end end }";
    house_script(&desk, "colour", script);
    assert_has(&desk.procedure("voyage", "run.aside('colour')").fails("odds voyage"), "`dm` keeps state");
}

#[test]
fn a_slip_in_words_that_are_seldom_said_is_found_by_check() {
    let desk = Desk::campaign("--rules common");
    desk.procedure("jump", "if dice.roll('3d6') == 18 then log.say('%d tons', nil) end\nreturn { arrived = true }");
    let checked = desk.command("rules check").output().unwrap();
    assert_has(&String::from_utf8_lossy(&[checked.stdout, checked.stderr].concat()), "jump.lua:2");
}

#[test]
fn tiny_numbers_are_not_taken_for_noise() {
    let desk = Desk::campaign("");
    desk.procedure("dust", "return { grams = dice.roll('1d3') * 1e-10, left = dice.roll('1d2') * 0.1 + 0.2 - 0.3 }");
    let odds = exact(&desk, "dust");
    assert_near(chance(&odds, "grams", 2e-10), 1.0 / 3.0, 1e-12);
    assert_near(chance(&odds, "left", 0), 0.5, 1e-12);
}

#[test]
fn sums_of_tenths_are_one_value() {
    let desk = Desk::campaign("");
    desk.procedure(
        "scoop",
        "local tons = 0\nfor _ = 1, 3 do tons = tons + dice.roll('1d3') * 0.1 end\nreturn { tons = tons }",
    );
    let odds = exact(&desk, "scoop");
    let values: Vec<&Json> = odds["fields"]["tons"]["values"].as_array().unwrap().iter().map(|pair| &pair[0]).collect();
    assert_eq!(json!(values), json!([0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9]));
    for (condition, ways) in [("tons=0.6", 7.0), ("tons>0.6", 10.0), ("tons<=0.6", 17.0), ("tons!=0.6", 20.0)] {
        assert_near(
            exact(&desk, &format!("scoop --given '{condition}'"))["given"].as_f64().unwrap(),
            ways / 27.0,
            1e-12,
        );
    }
    let played = desk.json("odds scoop --trials 2000 --seed 1");
    assert_eq!(played["fields"]["tons"]["values"].as_array().unwrap().len(), 7);
}

#[test]
fn a_mean_that_is_slow_to_settle_is_followed_until_it_does() {
    let desk = Desk::campaign("");
    let growing =
        |factor| format!("local n = 1\nwhile dice.succeeds('1d6', 4) do n = n * {factor} end\nreturn {{ n = n }}");
    assert_near(mean(&exact(desk.procedure("grow", &growing("1.9")), "grow"), "n"), 10.0, 1e-9);
    assert_near(mean(&exact(desk.procedure("grow", &growing("1.5")), "grow"), "n"), 2.0, 1e-9);

    for factor in ["2", "3"] {
        let endless = exact(desk.procedure("grow", &growing(factor)), "grow");
        assert!(endless["fields"]["n"]["mean"].is_null(), "{factor}");
        assert_near(chance(&endless, "n", 1), 0.5, 1e-12);
        assert_has(&desk.ok("odds grow"), "no mean");
    }
}

#[test]
fn a_rare_condition_is_followed_far_enough() {
    let desk = Desk::campaign("");
    desk.procedure("streak", "local n = 0\nwhile dice.succeeds('1d6', 4) do n = n + 1 end\nreturn { n = n }");
    for from in [45, 70] {
        let odds = exact(&desk, &format!("streak --given 'n>={from}'"));
        assert_near(chance(&odds, "n", from), 0.5, 1e-9);
        assert_near(mean(&odds, "n"), f64::from(from) + 1.0, 1e-9);
    }
}

#[test]
fn a_ship_with_no_crew_borrows_the_sample_one_under_other_rules() {
    let with_the_sample_crew = chance(&exact(&Desk::empty(), "jump"), "outcome", "misjump");
    let desk = Desk::campaign("--rules common");
    desk.write("scripts/gates/jump.lua", "return { run = function() return { arrived = true } end }");
    desk.ok("rules use gates");
    let written_by_format_1 = desk.read("ship.ron").replacen("(\n", "(\n  crew: [],\n", 1);
    for sheet in [desk.read("ship.ron"), written_by_format_1] {
        desk.write("ship.ron", sheet);
        let study = desk.json("odds jump --vs cepheus");
        assert_near(chance(&study["rows"][1], "outcome", "misjump"), with_the_sample_crew, 1e-12);
        let said = desk.ok("odds jump --vs cepheus") + &desk.notices("odds jump --vs cepheus");
        assert!(said.lines().any(|line| line.contains("borrowed") && line.contains("crew")), "{said}");

        assert_near(chance(&exact(&desk, "jump --rules cepheus"), "outcome", "misjump"), with_the_sample_crew, 1e-12);
        assert_has(&desk.notices("odds jump --rules cepheus"), "crew");
    }
    assert_near(with_the_sample_crew, 0.012, 0.001);
}

#[test]
fn a_crew_that_was_emptied_on_purpose_stays_empty_and_is_remarked_on_or_if_it_never_could_is_refused() {
    let desk = Desk::campaign("ship.crew=[]");
    assert!(chance(&exact(&desk, "jump"), "outcome", "misjump") > 0.2);
    assert_has(&desk.notices("odds jump"), "the ship has no crew");
}

#[test]
fn trials_are_played_with_the_dice_that_the_table_would_roll() {
    let desk = Desk::campaign("");
    // Odds skip this aside, so only play can find the slip in it.
    desk.procedure("colour", "if dice.roll('2d6') == 12 then error('a slip') end");
    desk.procedure("voyage", "run.aside('colour')\nreturn { roll = dice.roll('1d6') }");
    assert_lacks(&desk.ok("odds voyage"), "a slip");
    assert_has(&desk.fails("odds voyage --trials 2000 --seed 1"), "a slip");

    // The slip is too rare to be played, but exact odds would come upon it.
    desk.procedure("risk", "if dice.roll('9d6') == 54 then error('a slip') end\nreturn { safe = true }");
    assert_has(&desk.fails("odds risk"), "a slip");
    assert_eq!(chance(&desk.json("odds risk --trials 500 --seed 1"), "safe", true), 1.0);
}

#[test]
fn a_label_is_known_by_where_it_is_used_and_not_by_being_in_a_file() {
    let desk = Desk::campaign("");
    desk.procedure(
        "storm",
        "-- The 'squall' is not a roll.\nlocal name = 'gust'\nlog.say('hurricane')\n\
         return dice.roll('1d6', name) + dice.roll('1d6', 'wave ' .. 2)",
    );
    assert_near(mean(&exact(&desk, "storm --mod gust=+1 --mod 'wave 2=+2'"), "result"), 10.0, 1e-12);
    assert_has(&desk.fails("odds storm --mod squall=+1"), "no roll is labelled `squall`");
    desk.write("data/house/modifiers.ron", r#"{ "hurricane": 1, "gust": 1 }"#);
    let notices = desk.notices("status");
    assert_has(&notices, "`hurricane`, but no roll seems to have that label");
    assert_lacks(&notices, "gust");
}

#[test]
fn a_label_is_never_refused_for_how_it_reaches_its_roll() {
    let desk = Desk::campaign("");
    for body in [
        "local d = dice\nreturn d.roll('1d6', 'gust')",
        "local function each(label, visit) return visit(label) end\n\
         local function save(label) return dice.roll('1d6', label) end\nreturn each('gust', save)",
        "local rolls = { function(label) return dice.roll('1d6', label) end }\nreturn rolls[1]('gust')",
        "local M = {}\nfunction M.test(self, label) return dice.roll('1d6', label) end\nreturn M:test('gust')",
        "local function both() return '1d6', 'gust' end\nreturn (dice.roll)(both())",
    ] {
        desk.procedure("storm", body).write("data/house/modifiers.ron", r#"{ "gust": 1 }"#);
        assert_near(mean(&exact(&desk, "storm --mod gust=+2"), "result"), 6.5, 1e-12);
    }
}

#[test]
fn a_ruling_that_never_comes_up_is_remarked_on_or_if_it_never_could_is_refused() {
    let desk = Desk::campaign("");
    for (rulings, remark) in [
        ("--mod encounter=+1", "no total was rolled for `encounter`"),
        ("--row jump=accurate --mod jump=+1", "no total was rolled for `jump`"),
        ("--row jump=accurate --row 'critical hit=hold'", "the row `hold` was not used"),
        ("refuel.grade=unrefined", "`refuel.grade` was not used"),
    ] {
        for command in ["run jump --dry-run", "odds jump --trials 50"] {
            assert_has(&desk.ok(&format!("{command} {rulings}")), remark);
        }
        for command in ["odds jump", "odds jump --vary navigation=0..1"] {
            assert_has(&desk.fails(&format!("{command} {rulings}")), remark);
        }
        assert_has(&desk.notices(&format!("odds jump {rulings} --trials 50 --json")), remark);
    }
    assert_has(&desk.ok("forecast --trials 20 --mod check=+1"), "`check`");
    assert_lacks(&desk.ok("odds jump --mod plot=+1 --row 'critical hit=hold' plot.rushed=true"), "not used");
    assert_has(&desk.fails("odds jump --row jump=accurate --row Jump=misjump"), "two rows are chosen");
}

#[test]
fn a_key_that_is_named_only_in_a_comment_is_not_taken_to_be_read() {
    let desk = Desk::campaign("");
    desk.write("data/house/prices.ron", "(ice_water: 5)");
    let said = || String::from_utf8(desk.command("run toll --dry-run").output().unwrap().stderr).unwrap();
    desk.procedure("toll", "-- One day this will use ice_water.");
    assert_has(&said(), "ice_water");
    desk.procedure("toll", "return data.prices.ice_water");
    assert_lacks(&said(), "ice_water");
}
