//! Plain loops give exact odds. `generated` holds them to a naive enumerator; these are the cases that it cannot make.

use serde_json::{Value as Json, json};

use crate::support::{Desk, assert_has, assert_near, chance, exact, mean};

fn odds_of(body: &str) -> Json {
    exact(Desk::campaign("--rules common").procedure("rule", body), "rule")
}

#[test]
fn rolling_until_a_six_and_ten_dice_one_at_a_time() {
    let until_six = odds_of("local tries = 1\nwhile dice.roll('1d6') < 6 do tries += 1 end\nreturn { tries = tries }");
    assert_near(chance(&until_six, "tries", 3), 25.0 / 216.0, 1e-12);
    assert_near(mean(&until_six, "tries"), 6.0, 1e-11);

    let ten = odds_of("local sum = 0\nfor _ = 1, 10 do sum += dice.roll('1d6') end\nreturn { sum = sum }");
    assert_near(chance(&ten, "sum", 60) * 6f64.powi(10), 1.0, 1e-12);
    assert_near(chance(&ten, "sum", 35), 4_395_456.0 / 6f64.powi(10), 1e-12);
}

#[test]
fn a_state_that_recurs_is_solved() {
    // This would take some 300,000 rounds to unroll.
    let ruin = "local at = 50\nrepeat at += dice.pick({ -1, 1 }) until at == 0 or at == 200\nreturn { won = at > 0 }";
    assert_near(chance(&odds_of(ruin), "won", true), 0.25, 1e-12);
    let rare = "repeat local won = dice.succeeds('1d100000', 100000) until won\nreturn { won = true }";
    assert_near(chance(&odds_of(rare), "won", true), 1.0, 1e-12);
}

#[test]
fn a_loop_that_may_never_end_is_an_error() {
    let desk = Desk::campaign("--rules common");
    assert_has(&desk.procedure("rule", "while true do dice.roll('1d6') end").fails("odds rule"), "never ends");
    desk.procedure("rule", "local at = 0\nwhile at ~= 1 do at = at == 2 and 2 or dice.roll('1d3') end");
    assert_has(&desk.fails("odds rule"), "rule.lua:3");
}

#[test]
fn a_loop_that_reads_the_clock_or_the_cash() {
    let by_the_clock = odds_of(
        "time.pass('1d2', 'hours')\nlocal start, watches = time.now(), 0\n\
         while time.now() - start < 3600 * 30 do time.pass('1d6', 'hours'); watches += 1 end\n\
         return { watches = watches }",
    );
    assert_near(chance(&by_the_clock, "watches", 5), 6f64.powi(-5), 1e-15);
    assert_near(mean(&by_the_clock, "elapsed"), (1.5 + 3.5 * mean(&by_the_clock, "watches")) * 3600.0, 1e-6);

    let by_the_cash = odds_of(
        "ledger.earn('stake', 3)\nwhile ledger.balance() > 0 and ledger.balance() < 12 do\n\
         ledger.earn('bet', dice.pick({ -1, 1 })) end",
    );
    assert_near(chance(&by_the_cash, "cash", 12), 0.25, 1e-12);
}

#[test]
fn a_loop_changes_what_its_script_goes_on_to_use() {
    for (body, expected) in [
        // A table that the loop lets go of, and that another name still holds.
        (
            "local first = { n = 0 }\nlocal t = first\nfor _ = 1, 9 do t.n += dice.roll('1d2'); t = { n = 0 } end\n\
             return first.n",
            1.5,
        ),
        ("local t = {}\nt.own, t.n = t, 0\nfor _ = 1, 30 do t.own.n += dice.roll('1d2') end\nreturn t.n", 45.0),
        (
            "local n = 0\n\
             for word in string.gmatch(string.rep('ab ', 30), '%a+') do n += #word * dice.roll('1d2') end\nreturn n",
            90.0,
        ),
        ("local n = 0\nfor f = 0, 3, 0.1 do n += dice.roll('1d2') end\nreturn n", 45.0),
        (
            "local n = 0\nfor _ = 1, 9 do dice.modify('rule', 1); n += dice.roll('1d2') end\nreturn n + dice.roll('0')",
            67.5,
        ),
        (
            "local function two() for _ = 1, 40 do if dice.roll('1d2') == 1 then return nil, 5 end end end\n\
             return select(2, two()) or 5",
            5.0,
        ),
        (
            "local function sum(...) local n = 0\nfor i = 1, 2 do n += dice.roll('1d2') * select(i, ...) end\n\
             return n end\nreturn sum(1, 3)",
            6.0,
        ),
        (
            "local t = { 1, 2, 3, 4 }\nfor k in pairs(t) do if dice.roll('1d2') == 1 then t[k] = nil end end\n\
             local n = 0\nfor _, v in t do n += v end\nreturn n",
            5.0,
        ),
        (
            "local a, b = { n = 0 }, { n = 0 }\nlocal hit = {}\n\
             for _ = 1, 3 do hit[dice.pick({ a, b })] = true end\nreturn hit[a] and 1 or 0",
            0.875,
        ),
        (
            "local function grow(depth) local n = 1\n\
             for _ = 1, depth > 0 and 2 or 0 do if dice.roll('1d2') == 1 then n += grow(depth - 1) end end\n\
             return n end\nreturn grow(4)",
            5.0,
        ),
    ] {
        assert_near(mean(&odds_of(body), "result"), expected, 1e-9);
    }
}

#[test]
fn operands_are_read_in_the_order_in_which_play_reads_them() {
    let desk = Desk::campaign("--rules common");
    for (name, sum) in [("hit", "hull - hit()"), ("next", "hull - next()"), ("hit", "math.max(hull, hit(), -9)")] {
        let body = format!(
            "local hull = 0\nlocal function {name}() hull = 100 * dice.roll('1d2'); return 1 end\n\
             for _ = 1, 1 do dice.roll('1'); hull = {sum} end\nreturn hull"
        );
        let played = desk.procedure("rule", &body).json("run rule --dice 1 --dry-run")["result"].clone();
        assert_near(chance(&exact(&desk, "rule"), "result", played), 0.5, 1e-12);
    }
}

#[test]
fn a_list_with_gaps_has_the_length_that_it_has_in_play() {
    let desk = Desk::campaign("--rules common");
    for header in ["i = 1, 3", "i = 3, 1, -1", "_, i in { 1, 3, 2 }"] {
        let body = format!("local t = {{}}\nfor {header} do if dice.roll('1d2') == 1 then t[i] = i end end\nreturn #t");
        desk.procedure("rule", &body);
        let mut sum = 0.0;
        for faces in ["1 1 1", "1 1 2", "1 2 1", "1 2 2", "2 1 1", "2 1 2", "2 2 1", "2 2 2"] {
            sum += desk.json(&format!("run rule --dry-run --dice '{faces}'"))["result"].as_f64().unwrap();
        }
        assert_near(mean(&exact(&desk, "rule"), "result"), sum / 8.0, 1e-12);
    }
    let counted = "local seen = {}\nfor _ = 1, 40 do seen[dice.roll('1d4')] = true end\nreturn seen[4] and 1 or 0";
    assert_near(mean(&odds_of(counted), "result"), 1.0 - 0.75f64.powi(40), 1e-12);
}

#[test]
fn counts_make_a_loop_no_harder() {
    let rare =
        "local tries = 0\nrepeat tries += 1; log.say('Try ' .. tries) until dice.roll('3d6') == 18\nreturn tries";
    assert_near(mean(&odds_of(rare), "result"), 216.0, 1e-8);
    let doubles = "local n = 0\nrepeat n += 1; local r = dice.faces('2d6') until r.faces[1] == r.faces[2]\nreturn n";
    assert_near(mean(&odds_of(doubles), "result"), 6.0, 1e-10);
    let track = odds_of(
        "local progress, legs, strain = 0, 0, 0\nwhile progress < 3 do\nlegs = legs + 1\nlocal sixes, ones = 0, 0\n\
         for _, face in ipairs(dice.faces('3d6').faces) do\n\
         if face == 6 then sixes += 1 elseif face == 1 then ones += 1 end end\n\
         progress += sixes\nif ones > sixes then strain += 1 end end\n\
         return { legs = legs, strain = strain, progress = progress }",
    );
    assert_near(chance(&track, "legs", 1), 1.0 / 216.0, 1e-12);
    assert_near(mean(&track, "progress"), mean(&track, "legs") / 2.0, 1e-10);
    assert_near(mean(&track, "strain"), mean(&track, "legs") * 64.0 / 216.0, 1e-10);
}

#[test]
fn a_count_that_is_looked_at_or_is_not_whole_keeps_its_value() {
    for (start, round, expected) in [
        ("local n = 0.5", "", 10.5),
        ("local n = 0\nlocal function peek() return n end", "if peek() == 4 then break end", 4.0),
        ("local n, log = 0, { say = function(n) return n end }", "if log.say(n) == 4 then break end", 4.0),
        ("local n = 0", "log.say('%s', ({ 1, 2, 3, 4, 5, 6, 7, 8, 9, 10 })[11 - n] + 1)", 10.0),
        ("local n = 7", "for _ = 1, 2 do if dice.roll('1d2') == 1 then n -= 3 end end", -13.0),
    ] {
        let body = format!("{start}\nfor _ = 1, 10 do dice.roll('1d2'); n += 1\n{round}\nend\nreturn n");
        assert_near(mean(&odds_of(&body), "result"), expected, 1e-10);
    }
}

#[test]
fn a_function_that_rolls_is_merged_by_what_it_returns() {
    let odds = odds_of(
        "local function beats() return dice.roll('1d20') > dice.roll('1d20') and 1 or 0 end\n\
         return beats() + beats() + beats() + beats()",
    );
    assert_near(chance(&odds, "result", 4), 0.475f64.powi(4), 1e-12);

    for (body, expected) in [
        (
            "local function f() return { dice.roll('1d2') == 1 and 1 or nil, 5 } end\nreturn (select(2, unpack(f())))",
            5.0,
        ),
        ("local function f() return math.round((dice.roll('1d3') - 2) / 3) end\nreturn #tostring(f())", 4.0 / 3.0),
        (
            "local t = {}\nfor i = 1, 100 do t[i] = { i } end\nlocal function d() return t[dice.roll('1d20')][1] end\n\
             return d() + d() + d()",
            31.5,
        ),
    ] {
        assert_near(mean(&odds_of(body), "result"), expected, 1e-10);
    }
}

#[test]
fn an_error_in_a_loop_names_its_line() {
    let desk = Desk::campaign("--rules common");
    desk.procedure(
        "rule",
        "local n = 0\nfor _ = 1,\n30 do\nn += dice.roll('1d6')\nif n > 170 then n += input.none end\nend",
    );
    assert_has(&desk.fails("odds rule"), "rule.lua:6");
    desk.procedure("rule", "local far\nfor _ = 1, far do dice.roll('1d6') end");
    assert_eq!(desk.fails("odds rule"), desk.fails("run rule"));
}

#[test]
fn a_sampled_answer_names_the_line_that_made_it_so() {
    let desk = Desk::campaign("--rules common");
    let in_a_row = "local n = dice.roll('1d2')\nreturn n + dice.roll('1d99') * dice.roll('1d99') * dice.roll('1d99')";
    let kept_in_order = "local all = {}\n\nfor _ = 1, 30 do\ntable.insert(all, dice.roll('1d6'))\nend\nreturn all[1]";
    let times = "time.pass('1d1000', 'years')\ntime.pass('100d1000', 'seconds')\ntime.pass('1d1000', 'days')";
    for (body, line) in [(in_a_row, 3), (kept_in_order, 4), (times, 3)] {
        let odds = desk.procedure("rule", body).json("odds rule");
        let cause = &odds["sampled_because"];
        assert_eq!(
            (&odds["method"], &cause["file"], &cause["line"]),
            (&json!("sampled"), &json!("scripts/house/rule.lua"), &json!(line))
        );
    }
    assert_has(&desk.ok("odds rule"), "sampled because scripts/house/rule.lua:3");
}

#[test]
fn every_shipped_procedure_is_exact_or_within_two_points() {
    for question in ["book", "traffic", "turn", "turn --map sample", "turn --rules drive-wear --map sample"] {
        let odds = Desk::empty().json(&format!("odds {question} --seed 1"));
        assert!(odds["method"] == "exact" || odds["margin"].as_f64().unwrap() <= 0.02, "{question}");
    }
}
