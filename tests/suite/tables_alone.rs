//! A roll table is rolled, analysed and hung on a procedure with no script.

use serde_json::json;

use crate::support::{Desk, assert_has, assert_lacks, assert_near, chance, exact};

fn with_omens() -> Desk {
    let desk = Desk::campaign("--map sample");
    desk.write(
        "data/house/omens.ron",
        r#"{ "dice": "2d6", "2-5": "ill", "6-9": "none", "10+": (name: "fair", luck: 1) }"#,
    );
    desk
}

#[test]
fn it_is_rolled_with_modifiers_and_real_dice() {
    let desk = with_omens();
    assert_eq!(desk.notices("rules check"), "");
    for (typed, total, row) in [
        ("omens --dice '3 4'", 7, "none"),
        ("Omens --dice 7 --mod +3", 10, "fair"),
        ("omens --dice omens=7 --mod -2", 5, "ill"),
        ("omens --dice 7 --mod 'omens=+1 a comet' --mod 2", 10, "fair"),
        ("omens -2 --dice 7", 5, "ill"),
        ("omens +1 2 --dice 7", 10, "fair"),
        ("omens+1 - 3 --dice 7", 5, "ill"),
        ("data.omens+3 --dice 7", 10, "fair"),
        ("jump.outcome --dice '1 1' --mod -2", 0, "misjump"),
    ] {
        let rolled = desk.json(&format!("roll {typed}"));
        assert_eq!((&rolled["total"], &rolled["row"]), (&json!(total), &json!(row)), "{typed}");
    }
    assert_eq!(desk.json("log")["entries"].as_array().unwrap().len(), 1);
    assert_has(&desk.fails("roll omns"), "did you mean `omens`");
    assert_has(&desk.fails("roll prices"), "no roll table");
    assert_has(&desk.fails("roll omens --mod plot=+1"), "plot");
    assert_has(&desk.fails("roll 2d6 --mod +1"), "2d6+1");
}

#[test]
fn a_roll_is_saved_in_the_log_openly_or_in_secret() {
    let desk = with_omens();
    assert_has(&desk.ok("roll omens -1 --dice 12 --save"), "Saved as entry 2");
    desk.ok("roll omens --dice 2 --secret");
    assert_has(&desk.ok("log"), ": ill (secret)");
    assert_has(&desk.ok("log --players"), ": fair");
    assert_lacks(&desk.ok("log --players"), "ill");
    assert_lacks(&desk.ok("log --players --full"), "=-1");
    assert_has(&Desk::empty().fails("roll jump.outcome --save"), "needs a campaign");
}

#[test]
fn it_has_odds() {
    let desk = with_omens();
    assert_near(chance(&exact(&desk, "omens"), "row", "ill"), 10.0 / 36.0, 1e-12);
    assert_near(chance(&exact(&desk, "omens --mod omens=+1"), "row", "fair"), 10.0 / 36.0, 1e-12);
    assert_near(chance(&exact(&desk, "jump.outcome"), "row", "accurate"), 15.0 / 36.0, 1e-12);
    assert_near(chance(&desk.json("odds omens --vary modifier=0..3")["rows"][3], "row", "ill"), 1.0 / 36.0, 1e-12);
    desk.write("data/house/modifiers.ron", r#"{ "omens": -1 }"#);
    assert_near(chance(&exact(&desk, "omens"), "row", "ill"), 15.0 / 36.0, 1e-12);
    assert_has(&desk.fails("odds omns"), "did you mean `omens`");
}

#[test]
fn one_line_hangs_it_on_a_procedure() {
    let desk = with_omens();
    let misjump = chance(&exact(&desk, "jump"), "outcome", "misjump");
    for when in ["(outcome: \"Misjump\")", "(arrived: false, parsecs_off: \"1+\")", "(outcome: [\"misjump\"])"] {
        desk.write("data/house/extra_rolls.ron", format!(r#"{{ "omens": (after: "jump", when: {when}) }}"#));
        assert_near(chance(&exact(&desk, "jump"), "omens", "ill"), misjump * 10.0 / 36.0, 1e-12);
    }
    assert_has(&desk.ok("run trip Ember --row jump=misjump --dice omens=12 --dry-run"), "= 12: fair");
    assert_lacks(&desk.ok("run jump Ember --row jump=accurate --dry-run"), "omens");
    desk.ok("rules check");

    // A wrapper is the same procedure, so the table is still rolled once.
    desk.procedure("wait", "return base(input)").write("data/house/extra_rolls.ron", r#"{ "omens": (after: "wait") }"#);
    assert_eq!(desk.ok("run wait days=1").matches("2d6 [").count(), 1);
}

#[test]
fn a_line_that_could_never_roll_it_is_refused() {
    let desk = with_omens();
    for (line, command, cause) in [
        (r#""omns": (after: "jump")"#, "odds jump", "did you mean `omens`"),
        (r#""omens": (after: "jmup")"#, "status", "did you mean `jump`"),
        (r#""omens": (when: (arrived: false))"#, "status", "nothing says what"),
        (r#""omens": (after: "jump", when: (outcome: "misjmup"))"#, "status", "did you mean `misjump`"),
        (r#""omens": (after: "jump", when: (outcom: "misjump"))"#, "status", "did you mean `outcome`"),
        (r#""omens": (after: "jump", when: "misjump")"#, "status", "when: (outcome:"),
        (r#""omens": (after: "jump", when: (deaths: 1))"#, "rules check", "no field `deaths`"),
        (r#""omens": (after: "jump", when: (outcome: 3))"#, "rules check", "never 3"),
    ] {
        let error = desk.write("data/house/extra_rolls.ron", format!("{{\n{line}\n}}")).fails(command);
        assert_has(&error, cause);
        assert_has(&error, "extra_rolls.ron:2");
    }
}

#[test]
fn what_rules_new_starts_works_as_it_is() {
    let desk = Desk::campaign("");
    desk.ok("rules new 'Jump sickness' --table");
    desk.ok("rules new salvage --procedure");
    assert_near(chance(&exact(&desk, "jump_sickness"), "row", "Nothing"), 24.0 / 36.0, 1e-12);
    assert_near(chance(&exact(&desk, "salvage"), "outcome", "failure"), (21.0f64 / 36.0).powi(7), 1e-12);
    assert_has(&desk.ok("rules new sickness"), "--table");
    assert!(desk.path("scripts/sickness/jump.lua").exists());
    assert_has(&desk.fails("rules new prices --table"), "already have");

    assert_has(&desk.fails("rules new look"), "did you mean `book`");
    desk.ok("rules new look --procedure");
    desk.ok("rules new prizes --table");
    assert_eq!(desk.notices("rules check"), "");
}

#[test]
fn a_table_can_be_made_after_the_line_that_hangs_it_on_a_procedure() {
    let desk = Desk::campaign("");
    desk.write("data/house/extra_rolls.ron", r#"{ "sickness": (after: "jump") }"#);
    assert_has(&desk.notices("status"), "no roll table `sickness`");
    assert_has(&desk.fails("run jump"), "no roll table `sickness`");
    desk.ok("rules new sickness --table");
    assert_has(&desk.ok("run jump"), "sickness=");
}
