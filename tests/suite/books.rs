//! Campaigns: the books, the game master's last word, undo and swapping rules.

use jumptape::campaign::{self, Attempt, Audience, Beginning, Folder, Format, Game, Journal, PlayOptions, Selection};
use jumptape::ledger::Decimal;
use proptest::prelude::*;
use serde_json::{Value as Json, json};

use crate::support::{Desk, SYSTEMS, assert_has, order, seeded, with_seed};

fn decimal(text: &Json) -> Decimal {
    text.as_str().unwrap().parse().unwrap()
}

#[test]
fn a_trading_year_balances_to_the_cent() {
    let desk = Desk::campaign("--cash 250000");
    let (mut fares, mut fuel_bought, mut berthing) = (0, 0, 0);
    for trip in 0..23 {
        let run = |line: &str| desk.json(&format!("run {line} --seed {trip}"));
        let days_in_port = if trip == 9 { 8 } else { 7 };
        run("wait days=7");
        fares += run("book")["result"]["fares"].as_i64().unwrap();
        fuel_bought += run("refuel")["result"]["tons"].as_i64().unwrap();
        berthing += 100 + 100 * (days_in_port - 6);
        match trip {
            8 => {
                assert_eq!(
                    run("trip --row jump=inaccurate --row 'critical hit=jump_drive'")["result"]["outcome"],
                    "inaccurate"
                );
                run("repair");
            }
            _ => drop(run("trip --row jump=accurate")),
        }
        if trip == 12 {
            run("skip_maintenance");
            run("wait weeks=5 --dice 'neglect=1 1'");
            berthing += 35 * 100;
            run("pay amount=999999 for='a slip of the finger'");
            desk.ok("undo");
        }
    }
    desk.ok("run wait until=010-1106");

    let cents = |whole: i64, cents: i64| Decimal::new(whole * 100 + cents, 2);
    let monthly = cents(145_537, 50) + cents(20_000, 0) + cents(22_000, 0);
    let spent = Decimal::from(fuel_bought * 500 + berthing + 10_000)
        + monthly * Decimal::from(12)
        + cents(2_910, 75) * Decimal::from(11);
    assert_eq!(desk.cash(), (cents(250_000 + fares, 0) - spent).to_string());
    let ledger = desk.json("ledger");
    assert_eq!(
        ledger["lines"].as_array().unwrap().iter().map(|line| decimal(&line["amount"])).sum::<Decimal>().to_string(),
        desk.cash()
    );
    assert_eq!(
        ledger["accounts"].as_array().unwrap().iter().map(|account| decimal(&account[1])).sum::<Decimal>(),
        Decimal::ZERO
    );
}

#[test]
fn forty_years_charge_exactly_480_payments() {
    let desk = Desk::campaign("");
    let payments = || desk.json("ledger --find mortgage")["lines"].as_array().unwrap().len();
    desk.ok("run wait years=39 days=364");
    assert_eq!(payments(), 479);
    desk.ok("run wait days=1");
    assert_eq!(payments(), 480);
    desk.ok("run wait years=5");
    assert_eq!(payments(), 480);
}

#[test]
fn a_clock_that_runs_backwards_charges_a_bill_once() {
    let desk = Desk::campaign("--rules common");
    desk.procedure("rewind", "time.pass(-20, 'days', 'back', 'outside')");
    for line in ["bill name=rent amount=100 every=10d", "wait days=25", "rewind", "wait days=20"] {
        desk.ok(&format!("run {line}"));
    }
    let dates: Vec<Json> =
        desk.json("ledger")["lines"].as_array().unwrap().iter().map(|line| line["date"].clone()).collect();
    assert_eq!(dates, ["011-1105", "021-1105"]);
}

#[test]
fn a_bill_is_booked_where_it_fell_due() {
    let desk = Desk::campaign("--rules common");
    desk.procedure(
        "tour",
        "time.pass(15, 'days')\nstate.place = 'Away'\ntime.pass(10, 'days')\nstate.place = 'Beyond'",
    );
    desk.ok("run bill name=rent amount=100 every=10d");
    desk.ok("run tour");
    let ledger = desk.json("ledger");
    assert_eq!([&ledger["lines"][0]["place"], &ledger["lines"][1]["place"]], ["Home", "Away"]);
}

#[test]
fn a_campaign_starts_in_mid_story() {
    let desk =
        Desk::campaign("--ship courier --date 1107-200 --cash Cr1,000 --at Efate payments_made=479 next_due=203-1107");
    let status = desk.json("status");
    assert_eq!(
        [&status["ship"], &status["date"], &status["place"], &status["cash"]],
        ["Courier", "200-1107", "Efate", "1000.00"]
    );
    assert_has(&desk.ok("run wait days=3"), "mortgage: −Cr149,700");
    assert!(!desk.ok("run wait days=40").contains("mortgage"));
    assert_has(&desk.fails("new ."), "is there already");
}

#[test]
fn bad_input_names_its_cause_and_changes_nothing() {
    let desk = Desk::campaign("");
    desk.procedure("halfway", "ledger.pay('x', 5)\ntime.pass(40, 'days')\nerror('the rule is unfinished')");
    let cases = [
        ("run jmup", "did you mean `jump`"),
        ("run jump distnce=1", "did you mean `distance`"),
        ("run jump distance=far", "not a number"),
        ("run jump distance=2", "beyond the drive's rating"),
        ("run jump ship.tons=400", "too little fuel"),
        ("run jump --dice 'plot=7 1'", "no face `7`"),
        ("run jump --dice 'power=1 1 1'", "left over"),
        ("run jump --mod plto=1", "did you mean `plot`"),
        ("run jump --row jump=acurate", "did you mean `accurate`"),
        ("run jump ship.jmp=2", "did you mean `jump`"),
        ("run jump data.prices.fuel=1", "no key `fuel`"),
        ("run jump plot.rushd=true", "did you mean `rushed`"),
        ("run pay", "needs `amount`"),
        ("run pay amount=5 amount=6", "given twice"),
        ("run halfway", "scripts/house/halfway.lua:4"),
        ("undo", "nothing to undo"),
        ("redo", "nothing to redo"),
    ];
    for (line, cause) in cases {
        assert_has(&desk.fails(line), cause);
    }
}

#[test]
fn running_out_of_money_is_a_debt_and_a_warning() {
    let desk = Desk::campaign("--cash 10");
    assert_has(&desk.ok("run pay amount=25.5 for=drinks"), "in debt by Cr15.50");
    assert_eq!(desk.cash(), "-15.50");
}

#[test]
fn the_game_master_has_the_last_word() {
    let desk = Desk::campaign("");
    let working = desk.ok("run jump --dry-run --seed 1 --dice 'plot=6 5' --mod 'jump=-3 ion \
         storm' plot.rushed=true --row 'critical hit=hold'");
    for part in ["[6 5, yours]", ", rolled]", "−3 ion storm", "−1 rushed", "chosen: hold", "A dry run"] {
        assert_has(&working, part);
    }
    desk.ok("run jump --rules drive-wear");
    desk.ok("run costs");
    assert_eq!(desk.json("log")["entries"].as_array().unwrap().len(), 1);
}

#[test]
fn a_question_holds_up_nobody_and_its_answer_lands_on_no_other_story() {
    let desk = Desk::campaign("");
    let (game, jump) = (desk.game(), order("jump"));
    let asking =
        PlayOptions { dice: jumptape::script::GivenDice::parse_all("plot=ask"), answers: Some(vec![]), ..with_seed(1) };
    let Ok(Attempt::Paused(pause)) = game.run(&jump, &asking) else { panic!("nothing was asked") };
    let Ok(Attempt::Paused(again)) = game.run(&jump, &pause.answered(asking.clone(), "8 1")) else { panic!() };
    assert_has(&again.question.mistake.unwrap().message, "for `plot`");
    let answered = pause.answered(asking, "6 6");
    assert!(game.run(&jump, &PlayOptions { dry_run: true, ..answered.clone() }).unwrap().into_entry().is_ok());

    desk.ok("run pay amount=5");
    assert_has(&game.run(&jump, &answered).err().unwrap().message, "the campaign has changed");
}

#[test]
fn changing_a_rule_never_changes_the_past() {
    let desk = Desk::campaign("fuel=0");
    desk.ok("run refuel");
    let before = (desk.ok("log --full"), desk.ok("ledger"));
    desk.write("data/house/prices.ron", "(broken");
    assert_eq!((desk.ok("log --full"), desk.ok("ledger")), before);
    desk.ok("undo");
    assert_eq!(desk.json("log --all")["entries"].as_array().unwrap().len(), 3);
}

#[test]
fn one_campaign_goes_through_every_system_and_back() {
    let desk = Desk::campaign("--map sample");
    desk.write("data/house/prices.ron", "(refined_fuel: 650)");
    for line in ["book to=Ember", "hit system=sensors", "wait days=10"] {
        desk.ok(&format!("run {line} --seed 1"));
    }
    let (before, sheet) = (desk.json("status"), desk.read("ship.ron"));
    for system in &SYSTEMS[1..] {
        let swapped = desk.command(&format!("rules use {system}")).output().unwrap();
        assert_has(&String::from_utf8_lossy(&swapped.stdout), "paste them into ship.ron");
        assert_eq!(String::from_utf8_lossy(&swapped.stderr).contains("data/house/prices.ron"), *system != "drive-wear");
        assert_eq!(
            ["date", "place", "cash"].map(|key| desk.json("status")[key].clone()),
            ["date", "place", "cash"].map(|key| before[key].clone())
        );
        assert_eq!(desk.json("odds jump")["method"], "exact");
        assert!(desk.json("status")["borrowed"] != json!([]));
    }
    desk.ok("rules use planing");
    desk.ok("run wait years=2");
    desk.ok("rules use cepheus");

    let after = desk.json("status");
    // What the system remembers is no older, so its dates have moved on by the two years.
    let kept = |status: &Json| ["cash", "stores", "place", "details"].map(|key| status[key].to_string());
    assert_eq!(kept(&after), kept(&before).map(|shown| shown.replace("-1105", "-1107")));
    let waits =
        |status: &Json| status["due"].as_array().unwrap().iter().map(|bill| bill["within"].clone()).collect::<Vec<_>>();
    assert_eq!((waits(&after), desk.read("ship.ron")), (waits(&before), sheet));
    assert_has(&desk.read("campaign.ron"), "// The rule packs.");
    assert_eq!(desk.json("run refuel")["result"]["cost"], 650);
    // The two years were not charged for, and they do not count as neglect either.
    assert!(!desk.ok("run wait days=25").contains("overdue"));
}

#[test]
fn editing_a_file_comes_to_the_same_as_the_command() {
    let desk = Desk::campaign("--rules hyperspace");
    desk.ok("run correct figure=fatigue_levels.Tam to=2");
    desk.write("ship.ron", desk.read("ship.ron").replace("\"Tam\"", "\"Tamsin\""));
    assert_has(&desk.ok("run note text=x"), "Tam has left; hyperspace/fatigue_levels stays");
    desk.write("campaign.ron", desk.read("campaign.ron").replace("[\"hyperspace\"]", "[\"cepheus\"]"));
    let working = desk.ok("run note text=y");
    assert_has(&working, "now cepheus, after hyperspace");
    assert_has(&working, "+24 t refined fuel (borrowed");
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn any_runs_undos_and_redos_balance_and_equal_a_replay(
        steps in prop::collection::vec((0..10usize, any::<u64>()), 1..25)
    ) {
        const RUNS: [&str; 7] =
            ["trip", "book", "refuel", "repair", "wait days=20", "pay amount=33.33", "skip_maintenance"];
        let desk = Desk::empty();
        let folder = Folder(desk.path("played"));
        campaign::create(&Beginning { folder: folder.0.clone(), ..Beginning::default() }).unwrap();
        let game = Game::open(Selection { folder: Some(folder.clone()), ..Selection::default() }).unwrap();
        let journal = Journal::open(&folder).unwrap();
        let (mut past, mut future) = (vec![journal.head().unwrap().situation], Vec::new());
        for (step, seed) in steps {
            match RUNS.get(step) {
                Some(line) => if game.run(&order(line), &with_seed(seed)).is_ok() {
                    past.push(journal.head().unwrap().situation);
                    future.clear();
                },
                None if step < 9 => future.extend(journal.undo(None).ok().and_then(|_| past.pop())),
                None => past.extend(journal.redo(None).ok().and_then(|_| future.pop())),
            }
            prop_assert_eq!(&journal.head().unwrap().situation, past.last().unwrap());
        }
        let situation = journal.head().unwrap().situation;
        let mut replayed = jumptape::ledger::Balances::default();
        for posting in journal.log(None, false).unwrap().entries.iter().flat_map(|entry| &entry.report.postings) {
            replayed.post(&posting.transfer);
        }
        prop_assert_eq!(&replayed, &situation.balances);

        let mut export = Vec::new();
        campaign::export(&folder, Format::Jsonl, Audience::GameMaster, &mut export).unwrap();
        campaign::restore(&desk.write("all.jsonl", export).path("all.jsonl"), &desk.path("replayed")).unwrap();
        let replay = Journal::open(&Folder(desk.path("replayed"))).unwrap();
        prop_assert_eq!(replay.head().unwrap().situation, situation);
        prop_assert_eq!(replay.log(None, true).unwrap().entries, journal.log(None, true).unwrap().entries);
    }
}
