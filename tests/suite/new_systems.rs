//! A system of the game master's own needs nothing of the built-in ones.

use serde_json::json;

use crate::support::{Desk, assert_has, assert_lacks};

const CALENDAR: &str = r#"{
    "tides": (months: [("Ebb", 20), ("Flow", 20)], days_in_year: 40, format: "DD Month YYYY", start: "01 Ebb 1400"),
}"#;

/// It has no distance, money or dates.
fn with_gates(desk: &Desk) {
    desk.write("data/gates/rules.ron", "(state: (dread: 0, marks: [], sealed: false))");
    desk.write("data/gates/ship.ron", r#"(name: "Moth", fame: 2, motto: "Onward", crew: [(name: "Ada", grit: 2)])"#);
    desk.write(
        "scripts/gates/jump.lua",
        "return { run = function() state.dread += ship.fame; table.insert(state.marks, 'ash')\n\
         return { arrived = dice.succeeds('1d6', 1) } end }",
    );
}

fn shared_gates() -> Desk {
    let desk = Desk::empty();
    with_gates(&desk);
    desk.ok("rules export gates --packs .");
    desk
}

#[test]
fn an_export_is_replaced_only_when_asked_and_nothing_else_is() {
    let desk = shared_gates();
    assert_has(&desk.fails("rules export gates --packs ."), "--replace");
    desk.ok("rules export gates --packs . --replace");
    assert_has(
        &desk.write("notes.txt", "Mine").fails("rules export gates --packs . -o notes.txt --replace"),
        "no shared",
    );
}

#[test]
fn a_campaign_starts_from_a_shared_file_or_a_folder_and_holds_the_pack() {
    let source = shared_gates();
    let (file, folder) = (source.path("gates.jumptape"), source.path(""));
    for options in [format!("--rules {file:?}"), format!("--rules gates --packs {folder:?}")] {
        let desk = Desk::campaign(&options);
        assert_eq!(desk.json("status")["rules"], json!(["gates"]));
        assert_eq!(desk.notices("rules check") + &desk.notices("run jump"), "");
    }
    assert_has(&source.fails("odds jump --rules gates.jumptape"), "new DIR --rules gates.jumptape");
}

#[test]
fn a_shared_system_is_not_stacked_on_another_but_a_change_to_one_is() {
    let (source, desk) = (shared_gates(), Desk::campaign(""));
    assert_has(&desk.ok(&format!("rules add {:?}", source.path("gates.jumptape"))), "rules use gates\n");

    source.write("scripts/lucky/jump.lua", "return { run = function(input, base) return base(input) end }");
    source.ok("rules export lucky --packs .");
    assert_has(&desk.ok(&format!("rules add {:?}", source.path("lucky.jumptape"))), "rules use cepheus,lucky\n");
    let started = Desk::campaign(&format!("--rules {:?}", source.path("lucky.jumptape")));
    assert_eq!(started.json("status")["rules"], json!(["cepheus", "lucky"]));
}

#[test]
fn its_state_is_shown_and_money_and_dates_only_once_they_are_used() {
    let desk = Desk::empty();
    with_gates(&desk);
    desk.ok("new . --rules gates");
    let shown = desk.ok("run jump") + &desk.ok("run jump") + &desk.ok("status") + &desk.ok("log");
    for part in ["Dread   4", "Marks   ash, ash", "Sealed  no"] {
        assert_has(&shown, part);
    }
    assert_lacks(&shown, "Cr0");
    assert_lacks(&shown, "1105");
    assert_has(&desk.ok("run earn 5"), "at Home, with Cr5");
    assert_has(&desk.ok("run wait days=1"), "002-1105");
}

#[test]
fn the_template_and_a_jump_with_no_destination_both_move_the_ship() {
    let desk = Desk::campaign("--map sample");
    with_gates(&desk);
    desk.ok("rules new skip --drive");
    desk.ok("rules use skip");
    desk.ok("run jump Ember --dice skip=12");
    assert_has(desk.json("status")["place"].as_str().unwrap(), "Ember");
    desk.ok("run jump distance=1 --dice skip=12");
    assert_has(desk.json("status")["place"].as_str().unwrap(), "unnamed");
    desk.ok("undo");
    desk.ok("rules use gates");
    desk.ok("route Lantern --fly");
    assert_has(desk.json("status")["place"].as_str().unwrap(), "Lantern");
}

#[test]
fn a_shared_pack_brings_its_calendar() {
    let in_the_pack = Desk::empty();
    with_gates(&in_the_pack);
    in_the_pack.write("data/gates/calendars.ron", CALENDAR).ok("rules export gates --packs .");

    let in_the_campaign = Desk::empty();
    with_gates(&in_the_campaign);
    in_the_campaign.ok("new . --rules gates");
    in_the_campaign.write("data/house/calendars.ron", CALENDAR);
    in_the_campaign.write("campaign.ron", in_the_campaign.read("campaign.ron").replace("\"imperial\"", "\"tides\""));
    assert_has(&in_the_campaign.ok("rules export gates"), "the calendar tides");

    for source in [in_the_pack, in_the_campaign] {
        let file = source.path("gates.jumptape");
        assert_eq!(Desk::campaign(&format!("--rules {file:?}")).json("status")["date"], "01 Ebb 1400");

        let (just_begun, under_way) = (Desk::campaign(""), Desk::campaign(""));
        under_way.ok("run wait days=1");
        for desk in [&just_begun, &under_way] {
            desk.ok(&format!("rules add {file:?}"));
        }
        just_begun.ok("rules use gates");
        assert_eq!(just_begun.json("status")["date"], "01 Ebb 1400");
        assert_has(&under_way.ok("rules use gates"), "calendar: \"tides\"");
        assert_eq!(under_way.json("status")["date"], "002-1105");
    }
}
