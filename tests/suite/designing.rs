//! What designers reach for: faces, questions, decks, rolled sides, supposed state and worlds by name.

use serde_json::json;

use crate::support::{Desk, assert_has, assert_near, chance, exact, mean, project};

#[test]
fn a_natural_two_and_doubles_come_from_one_roll_whatever_is_added() {
    let desk = Desk::campaign("--rules common");
    desk.procedure(
        "try",
        "local roll = dice.faces('2d6 + 1', 'try', { skill = 2 })\n\
         return { fumble = roll.natural == 2, doubles = roll.faces[1] == roll.faces[2], total = roll.total }",
    );
    let odds = exact(&desk, "try --mod try=+3");
    assert_near(chance(&odds, "fumble", true), 1.0 / 36.0, 1e-12);
    assert_near(chance(&odds, "doubles", true), 1.0 / 6.0, 1e-12);
    assert_near(mean(&odds, "total"), 13.0, 1e-12);
    let played = desk.json("run try --dice 'try=1 1' --mod try=+3 --dry-run");
    assert_eq!(played["result"], json!({ "fumble": true, "doubles": true, "total": 8 }));
    assert_has(&desk.fails("run try --dice try=7"), "a total will not do");
}

#[test]
fn a_modifier_for_a_pool_whose_total_is_never_read_is_refused() {
    let desk = Desk::campaign("");
    desk.procedure("try", "return dice.faces('4d6', 'pool').faces[1]");
    assert_has(&desk.fails("odds try --mod pool=+1"), "no modifier can be added");
    assert_has(&desk.fails("run try --mod pool=+1"), "no modifier can be added");
}

#[test]
fn no_modifier_undoes_a_natural_one_in_hyperspace() {
    assert_has(&Desk::empty().ok("run jump --rules hyperspace --dice die=1 --mod die=+5"), "A natural 1 is a fumble");
}

#[test]
fn the_faces_are_those_that_are_kept_and_their_totals_have_the_dices_own_odds() {
    let desk = Desk::campaign("--rules common");
    for (dice, given, faces) in [
        ("4d6kh3", "5 1 6 2", json!([2, 5, 6])),
        ("1d8 + 1d4", "7 2", json!([2, 7])),
        ("(1d2)d(1d3 + 1)", "2 3 4 1", json!([1, 4])),
        ("5d6cs=6", "6 1 6 3 1", json!([1, 1, 3, 6, 6])),
        ("1d6ro1", "1 4", json!([4])),
    ] {
        desk.procedure("try", &format!("return dice.faces('{dice}')"));
        assert_eq!(desk.json(&format!("run try --dice '{given}' --dry-run"))["result"]["faces"], faces, "{dice}");
        let (by_faces, plain) = (exact(&desk, "try"), exact(&desk, &format!("'{dice}'")));
        for pair in plain["fields"]["total"]["values"].as_array().unwrap() {
            assert_near(chance(&by_faces, "total", pair[0].clone()), pair[1].as_f64().unwrap(), 1e-12);
        }
    }
}

#[test]
fn the_sides_may_be_rolled() {
    let desk = Desk::empty();
    let odds = exact(&desk, "'3d(1d4)'");
    assert_near(mean(&odds, "total"), 5.25, 1e-12);
    assert_near(chance(&odds, "total", 12), 1.0 / 256.0, 1e-12);
    assert_eq!(desk.json("roll '3d(1d4)' --dice '3 1 2 3'")["total"], 6);
    assert_has(&desk.fails("roll '3d(1d4)' --dice '2 1 2 3'"), "a d2 has no face `3`");
    assert_has(&desk.fails("odds '3d(1d4-1)'"), "cannot have 0 sides");
    assert_has(&desk.fails("odds '1d(1d4)rr<3'"), "for ever");
}

#[test]
fn a_question_is_put_again_with_its_text_worked_out() {
    let desk = Desk::campaign("--rules common");
    desk.procedure(
        "push",
        "local burnt = 0\nfor cost = 8, 10 do\n\
         if not run.ask('Burn ' .. cost .. '?', cost < 9) then break end\nburnt += cost end\n\
         return { burnt = burnt, way = run.ask('Which way?', nil, { 'port', 'starboard' }) }",
    );
    assert_has(&desk.ok("run push"), "Burn 9?");
    let answers = "--answer yes --answer y --answer no --answer starb";
    assert_eq!(desk.json(&format!("run push {answers}"))["result"], json!({ "burnt": 17, "way": "starboard" }));
    assert_has(&desk.fails("run push --answer yes"), "no answer is left for: Burn 9?");
    assert_has(&desk.fails("run push --answer maybe"), "neither yes nor no");
    assert_has(&desk.fails(&format!("run push {answers} --answer no")), "no question came up");
    assert_eq!(desk.json("log")["entries"].as_array().unwrap().len(), 3);
    assert_eq!(exact(&desk, "push")["fields"]["burnt"]["values"], json!([[8, 1.0]]));
    desk.write(
        "scripts/house/tests/push.lua",
        "return { answered = function()\n\
         test.equal(test.run('push', {}, { answers = { true, 'y', 'no', 'Starb' } }).result,\n\
         { burnt = 17, way = 'starboard' })\n\
         end, unanswered = function() test.run('push', {}, { answers = { true } }) end }",
    );
    let failures = desk.fails("rules test");
    assert_has(&failures, "in \"unanswered\": no answer is left for: Burn 9?");
    assert_eq!(failures.matches("in \"").count(), 1);
}

#[test]
fn a_deck_lasts_between_runs() {
    let desk = Desk::campaign("--rules common");
    desk.write("data/house/rules.ron", "(state: (drawn: {}))")
        .write("data/house/cards.ron", r#"{ "calm": 3, "rift": 1 }"#);
    desk.procedure("omen", "return { card = dice.draw(data.cards, state.drawn) }");
    assert_near(chance(&exact(&desk, "omen"), "card", "rift"), 0.25, 1e-12);
    desk.ok("run omen --row omen=calm");
    assert_near(chance(&exact(&desk, "omen"), "card", "rift"), 1.0 / 3.0, 1e-12);
    assert_has(&desk.ok("status"), "calm: 1");

    let mut rest: Vec<String> = (0..3).map(|_| desk.json("run omen")["result"]["card"].to_string()).collect();
    rest.sort();
    assert_eq!(rest, ["\"calm\"", "\"calm\"", "\"rift\""]);
    assert_has(&desk.ok("run omen --row omen=rift"), "shuffled");
    assert_has(&desk.fails("run omen --row omen=rift"), "every `rift` has been drawn already");

    desk.procedure(
        "hand",
        "local drawn = {}\nfor _ = 1, 6 do dice.draw({ calm = 14, storm = 4, rift = 2 }, drawn) end\n\
         return drawn.storm or 0",
    );
    assert_near(chance(&exact(&desk, "hand"), "result", 0), 8008.0 / 38760.0, 1e-12);
}

#[test]
fn state_can_be_supposed_wherever_nothing_is_saved() {
    let desk = Desk::campaign("--rules common --map sample");
    desk.write("data/house/rules.ron", "(state: (heat: 0, crew_luck: (ada: 1)))");
    desk.procedure(
        "risk",
        "time.pass(1, 'weeks')\nreturn { total = dice.roll('1d2') + state.heat + state.crew_luck.ada }",
    );
    assert_near(mean(&exact(&desk, "risk state.heat=3 State.Crew_luck.Ada=10"), "total"), 14.5, 1e-12);
    assert_near(mean(&desk.json("odds risk --vary state.heat=0..2")["rows"][2], "total"), 4.5, 1e-12);
    assert_eq!(desk.json("run risk state.heat=3 --dice 1 --dry-run")["result"]["total"], 5);
    desk.ok("forecast --turn risk state.heat=3 --trials 10");
    desk.write(
        "scripts/house/tests/risk.lua",
        "return { supposed = function() test.start({ ['state.heat'] = 3 })\n\
         test.equal(test.mean('risk', {}, 'total'), 5.5)\n\
         test.equal(test.mean('risk', { ['state.heat'] = 9 }, 'total'), 11.5)\n\
         test.equal(test.run('risk', { ['state.heat'] = 5 }).state.heat, 5) end }",
    );
    assert_has(&desk.ok("rules test"), "1 passed");

    assert_has(&desk.fails("run risk state.heat=3"), "run correct figure=heat");
    assert_has(&desk.fails("odds risk state.haet=3"), "did you mean `heat`");
    assert_has(&desk.fails("odds risk state.heat=lots"), "state.heat=lots");
    assert_has(&desk.fails("odds risk state.heat=1 state.heat=2"), "given twice");
    assert_near(mean(&exact(&desk, "risk"), "total"), 2.5, 1e-12);
}

#[test]
fn a_world_is_found_by_its_plain_name() {
    let desk = Desk::campaign("--map sample");
    desk.procedure(
        "survey",
        "return { map.world('ember').hex, map.distance('Ember', state.place), map.world('Nowhere') == nil }",
    );
    assert_eq!(desk.json("run survey")["result"], json!(["0204", 1, true]));
}

#[test]
fn an_old_campaigns_stubs_are_brought_up_to_date() {
    let desk = Desk::campaign("");
    desk.write("stubs/jumptape.lua", "---@meta").ok("status");
    assert!(desk.read("stubs/jumptape.lua") == std::fs::read_to_string(project("stubs/jumptape.lua")).unwrap());
}
