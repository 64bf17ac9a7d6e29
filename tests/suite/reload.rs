//! A save is live.

use std::fs;

use crate::support::{Desk, line_with};

const PRICES: &str = "data/house/prices.ron";

fn fee(amount: u32) -> String {
    format!("(berthing: (fee: {amount}))")
}

#[test]
fn odds_follow_every_way_of_saving() {
    let desk = Desk::campaign("");
    let watching = desk.start("odds berthing --watch --json");
    let costs = |amount: u32| drop(line_with(&watching.out, &format!("\"cost\":{{\"values\":[[{amount},")));
    costs(100);
    desk.write(PRICES, fee(101));
    costs(101);
    // By truncation, and then by renaming a new file over the old.
    desk.write(PRICES, fee(102));
    costs(102);
    fs::rename(desk.write("data/house/.draft", fee(103)).path("data/house/.draft"), desk.path(PRICES)).unwrap();
    costs(103);

    desk.write(PRICES, "(berthing: (fee: 1,000))");
    line_with(&watching.errors, "a comma cannot stand inside a number");
    desk.write(PRICES, fee(104));
    costs(104);

    fs::rename(desk.path("data"), desk.path("put-away")).unwrap();
    costs(100);
    desk.write(PRICES, fee(105));
    costs(105);
    desk.procedure("berthing", "return { cost = ship.tons }");
    costs(200);
    desk.write("ship.ron", desk.read("ship.ron").replace("tons: 200", "tons: 300"));
    costs(300);
    fs::remove_dir_all(desk.path("scripts/house")).unwrap();
    costs(105);
    desk.write("campaign.ron", "(rules: [\"planing\"])");
    line_with(&watching.errors, "no procedure `berthing`");
}

#[test]
fn play_keeps_the_last_good_rules_until_the_fix() {
    let desk = Desk::campaign("");
    let mut play = desk.start("play");
    desk.write(PRICES, fee(150));
    play.type_line("berthing");
    line_with(&play.out, "cost=150");

    desk.write(PRICES, fee(175)).procedure("unrelated", "if then");
    play.type_line("berthing data.prices.berthing.daily_fee=1 days=7");
    line_with(&play.errors, "unrelated.lua:2");
    line_with(&play.out, "cost=151");

    desk.procedure("unrelated", "");
    play.type_line("berthing");
    line_with(&play.out, "cost=175");
    play.type_line("pay amount=5 for=\"Ada's tip\"");
    play.type_line("ledger");
    line_with(&play.out, "199,995.00  Ada's tip");
}

#[test]
fn tests_run_again_on_a_save() {
    let desk = Desk::campaign("");
    desk.write(
        "scripts/house/tests/fees.lua",
        "return { cheap = function() test.equal(test.run('berthing').result.cost, 50) end }",
    );
    let watching = desk.start("rules test --watch");
    line_with(&watching.out, "0 passed, 1 failed");
    desk.write(PRICES, fee(50));
    line_with(&watching.out, "1 passed, 0 failed");
}

#[cfg(unix)]
#[test]
fn a_save_that_sends_no_event_is_noticed_all_the_same() {
    let (desk, elsewhere) = (Desk::campaign(""), Desk::empty());
    elsewhere.write("pack/prices.ron", fee(101)).write("far.tab", "Hex\tName\tUWP\n0101\tFar\tA788899-C\n");
    std::os::unix::fs::symlink(elsewhere.path("pack"), desk.path("data/house-far")).unwrap();
    let maps = format!("maps: [{:?}]", elsewhere.path("far.tab"));
    desk.write("campaign.ron", desk.read("campaign.ron").replace("maps: []", &maps));
    desk.procedure("here", "return map.start() .. data.prices.berthing.fee");
    let watching = desk.start("odds here --watch --json");
    line_with(&watching.out, "Far (far 0101)101");
    elsewhere.write("pack/prices.ron", fee(102));
    line_with(&watching.out, "Far (far 0101)102");
    elsewhere.write("far.tab", "Hex\tName\tUWP\n0101\tFurther\tA788899-C\n");
    line_with(&watching.out, "Further (far 0101)102");
}
