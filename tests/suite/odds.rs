use serde_json::json;

use crate::support::{BINARY, Desk, SYSTEMS, assert_has, assert_near, available, chance, exact, has_program, mean};

#[test]
fn rolling_until_success() {
    let desk = Desk::campaign("");
    desk.procedure(
        "persist",
        "local tries = 0\n\
         repeat tries = tries + 1; time.pass('1d6', 'hours') until dice.succeeds('2d6', 10)\n\
         return { tries = tries }",
    );
    let odds = exact(&desk, "persist");
    assert_near(chance(&odds, "tries", 3), 25.0 / 216.0, 1e-12);
    assert_near(mean(&odds, "tries"), 6.0, 1e-9);
    assert_near(mean(&odds, "elapsed"), 21.0 * 3600.0, 1e-4);
}

#[test]
fn a_procedure_that_calls_itself_or_repeats_without_end() {
    let desk = Desk::campaign("");
    desk.procedure(
        "again",
        "if dice.roll('1d2') == 1 then return { depth = 0 } end\nreturn { depth = run.step('again').depth + 1 }",
    );
    assert_near(mean(&exact(&desk, "again"), "depth"), 1.0, 1e-9);
    desk.procedure("attempt", "ledger.pay('x', 10)\nreturn { done = dice.roll('2d6') == 12 }");
    desk.procedure("attempts", "return run.times(math.huge, 'attempt')");
    assert_near(mean(&exact(&desk, "attempts"), "cash"), -360.0, 1e-7);
}

#[test]
fn reading_the_clock_in_mid_run_even_in_a_callee() {
    let desk = Desk::campaign("");
    desk.procedure("hour_of_day", "return { hour = time.now('aboard') / 3600 }");
    desk.procedure(
        "race",
        "time.pass('2d6', 'hours')\n\
         local late = run.step('hour_of_day').hour > 9\n\
         if late then time.pass('1d6', 'days') end\nreturn { late = late }",
    );
    let odds = exact(&desk, "race");
    assert_near(chance(&odds, "late", true), 6.0 / 36.0, 1e-12);
    assert_near(chance(&odds, "elapsed", 10 * 3600), 0.0, 0.0);
    assert_near(chance(&odds, "elapsed", 86_400 + 12 * 3600), 1.0 / 216.0, 1e-12);
}

#[test]
fn a_stamp_that_is_read_back_and_clocks_that_part() {
    let desk = Desk::campaign("");
    desk.procedure(
        "drift",
        "time.pass('1d6', 'days')\nlocal left = time.stamp()\n\
             time.pass('-1d4', 'hours', 'x', 'outside')\ntime.pass('1d2', 'hours')\n\
         return { outside = time.since(left, 'hours'), aboard = time.since(left, 'hours', 'aboard') }",
    );
    let odds = exact(&desk, "drift");
    assert_eq!(
        [chance(&odds, "outside", -3), chance(&odds, "aboard", 2)].map(|p| (p * 1e9).round() / 1e9),
        [0.125, 0.5]
    );
}

#[test]
fn a_long_loop_of_dice() {
    let desk = Desk::campaign("");
    desk.procedure("vigil", "for _ = 1, 1100 do time.pass('1d6', 'hours') end");
    assert_near(mean(&exact(&desk, "vigil"), "elapsed"), 1100.0 * 3.5 * 3600.0, 1e-3);

    desk.procedure("tally", "local sum = 0\nfor _ = 1, 1100 do sum = sum + dice.roll('1d6') end\nreturn { sum = sum }");
    assert!(desk.json("run tally")["result"]["sum"].as_i64().unwrap() > 1100);
    assert_near(mean(&exact(&desk, "tally"), "sum"), 3850.0, 1e-6);
}

#[test]
fn a_callee_is_worked_out_again_when_what_it_reads_has_changed() {
    let desk = Desk::campaign("--cash 0");
    desk.procedure(
        "count",
        "state.jumps = state.jumps + dice.roll('1d2')\n\
         ledger.earn('x', ledger.balance() + 1)\nreturn { seen = state.jumps }",
    );
    desk.procedure("thrice", "run.step('count')\nrun.step('count')\nreturn run.step('count')");
    let odds = exact(&desk, "thrice");
    assert_eq!(odds["fields"]["seen"]["values"], json!([[3, 0.125], [4, 0.375], [5, 0.375], [6, 0.125]]));
    assert_eq!(odds["fields"]["cash"]["values"], json!([[7, 1.0]]));
}

#[test]
fn refusals_and_absent_fields_are_counted() {
    let desk = Desk::campaign("");
    desk.procedure(
        "gate",
        "local roll = dice.roll('1d4')\n\
         if roll == 1 then run.refuse('closed') end\nreturn { toll = roll == 4 and 5 or nil }",
    );
    let odds = exact(&desk, "gate");
    assert_eq!(odds["refused"], json!([["closed", 0.25]]));
    assert_near(chance(&odds, "toll", json!(null)), 2.0 / 3.0, 1e-12);
    assert_near(desk.json("odds gate --trials 20000 --seed 1")["refused"][0][1].as_f64().unwrap(), 0.25, 0.015);
    assert_has(&desk.fails("odds jump distance=2"), "beyond the drive's rating");
}

#[test]
fn an_aside_is_held_to_its_promise() {
    let desk = Desk::campaign("");
    for (body, cause) in [
        ("ledger.pay('x', 1)", "change the ledger"),
        ("time.pass(1, 'days')", "pass time"),
        ("run.refuse('no')", "cannot refuse"),
        ("state.jumps = 9", "cannot read it"),
    ] {
        desk.procedure("colour", body).procedure("voyage", "run.aside('colour')\nreturn { jumps = state.jumps }");
        assert_has(&desk.fails("run voyage"), cause);
        assert_has(&desk.fails("odds voyage"), cause);
    }
}

#[test]
fn conditions_on_a_field_and_on_time() {
    let desk = Desk::empty();
    let odds = exact(&desk, "jump --given outcome=misjump --fields parsecs_off");
    assert_near(mean(&odds, "parsecs_off"), 12.25, 1e-9);
    assert_near(chance(&exact(&desk, "jump --given 'elapsed>8d'"), "outcome", "inaccurate"), 1.0, 1e-6);
    assert_has(&desk.fails("odds jump --given outcom=misjump"), "did you mean `outcome`");
}

#[test]
fn variants_and_unlike_systems_side_by_side() {
    let desk = Desk::empty();
    let study = desk.json("odds transition --vary power_effect=0..1 --vary data.jump.outcome.dice=2d6,3d6");
    let accurate: Vec<f64> = study["rows"]
        .as_array()
        .unwrap()
        .iter()
        .map(|row| (chance(row, "outcome", "accurate") * 216.0).round())
        .collect();
    assert_eq!(accurate, [90.0, 181.0, 126.0, 196.0]);
    let table = desk.ok("odds jump --vs hyperspace --vs planing --csv");
    assert_eq!(table.lines().count(), 6);
    assert_has(table.lines().next().unwrap(), "arrived,mean elapsed");
    assert_has(&desk.ok("odds jump --vary distance=1..2"), "refused: 2 parsecs");
    assert_has(&desk.fails("odds jump waer=3 --vs drive-wear"), "no input `waer`");
}

#[test]
fn vs_takes_exactly_the_stack_that_it_names() {
    let desk = Desk::campaign("");
    desk.write("data/house/jump.ron", r#"(outcome: { "1+": "accurate" })"#);
    let study = desk.json("odds jump --vs cepheus");
    assert_eq!([0, 1].map(|side| chance(&study["rows"][side], "outcome", "inaccurate") > 0.0), [false, true]);
}

#[test]
fn a_forecast_counts_bills_and_saves_nothing() {
    let desk = Desk::campaign("--cash 0");
    desk.procedure(
        "turn",
        "time.pass(1, 'months')\nledger.earn('x', 190000)\nreturn { lost = dice.roll('1d20') == 1 }",
    );
    let forecast = desk.json("forecast --trials 4000 --seed 1");
    assert_near(forecast["lost"].as_f64().unwrap(), 1.0 - 0.95f64.powi(12), 0.03);
    assert_eq!(
        (&forecast["bands"][1]["percentiles"][2], &forecast["debt"]),
        (&json!(190_000.0 - 190_448.25), &json!(1.0))
    );
    assert_eq!(desk.json("log")["entries"].as_array().unwrap().len(), 1);
    assert_has(&desk.procedure("turn", "").fails("forecast"), "too little time");
}

#[test]
fn every_system_with_a_calendar_can_be_forecast_with_and_without_a_map() {
    for system in &SYSTEMS[..4] {
        for map in ["", "--map sample"] {
            let forecast = Desk::empty().json(&format!("forecast --rules {system} {map} --trials 40 --seed 1"));
            assert!(forecast["mean_turns"].as_f64().unwrap() > 3.0, "{system} {map}: {forecast}");
        }
    }
}

#[test]
fn a_seed_gives_one_answer_on_any_number_of_cores() {
    if available(has_program("taskset"), "sampling on one core, which needs taskset") {
        for question in ["odds jump --trials 5000", "odds book --trials 3000", "forecast --trials 60"] {
            let line = format!("{question} --seed 7 --json");
            let on_one =
                std::process::Command::new("taskset").args(["-c", "0", BINARY]).args(line.split(' ')).output().unwrap();
            assert!(Desk::empty().ok(&line).as_bytes() == on_one.stdout, "{question}");
        }
    }
}
