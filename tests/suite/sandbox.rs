//! Packs come from strangers.

use crate::support::{Desk, assert_has};

fn stopped(cases: &[(&str, &str)]) {
    let desk = Desk::campaign("");
    for (body, cause) in cases {
        desk.procedure("stranger", &format!("ledger.pay('x', 1)\n{body}"));
        for command in ["run", "odds"] {
            let error = desk.fails(&format!("{command} stranger"));
            assert_has(&error, cause);
            assert_has(&error, "scripts/house/stranger.lua:3");
        }
    }
}

#[test]
fn a_script_reaches_nothing_outside() {
    stopped(&[
        ("io.open('ship.ron')", "not available"),
        ("os.execute('true')", "not available"),
        ("os.clock()", "not available"),
        ("require('../../ship')", "no helper"),
        ("loadstring('return 1')", "not available"),
        ("getfenv(0)", "not available"),
        ("debug.traceback()", "not available"),
        ("rawset(data, 'x', 1)", "not available"),
        ("getmetatable('').__index = nil", "not available"),
        ("math.random(6)", "no randomness"),
        ("data.prices.refined_fuel = 0", "read-only"),
        ("ship.crew[1].education = 15", "read-only"),
        ("dice.roll = nil", "read-only"),
    ]);
}

#[test]
fn bytecode_is_not_loaded_and_addresses_are_not_shown() {
    let desk = Desk::campaign("");
    assert_has(&desk.write("scripts/house/binary.lua", b"\x06\x03\x00\x00").fails("run binary"), "not valid Lua");
    let result = &desk
        .procedure("address", "return { a = tostring({}), b = `{ship}`, c = ('%*'):format(dice) }")
        .command("run address --json")
        .output()
        .unwrap();
    assert!(!String::from_utf8_lossy(&result.stdout).contains("0x"));
}

#[test]
fn endless_loops_are_stopped_at_their_line() {
    stopped(&[
        ("while true do end", "too much work"),
        ("while true do pcall(function() while true do end end) end", "not available"),
        ("while true do dice.roll('1d6') end", "never ends"),
        ("while true do ledger.pay('x', 1) end", "too much for one run"),
        ("string.rep('a', 100):find(string.rep('a*', 50) .. 'b')", "too much work"),
    ]);
}

#[test]
fn recursion_and_memory_hogs_are_stopped_at_their_line() {
    stopped(&[
        ("local function f() return 1 + f() end f()", "nested too deeply"),
        ("run.step('stranger')", "nested too deeply"),
        ("local t = {} while true do t[#t + 1] = { #t } end", "MiB of memory"),
        ("local s = 'x' while true do s = s .. s end", "MiB of memory"),
        ("local s = string.rep('x', 1e9)", "MiB of memory"),
        ("local t = {} for _ = 1, 30 do t = { t, t } end return t", "too much for one run"),
        ("local t = {} t.t = t return t", "holds itself"),
    ]);
}

#[test]
fn absurd_amounts_and_times_are_refused() {
    stopped(&[
        ("ledger.pay('x', 0/0)", "NaN"),
        ("ledger.earn('x', 1/0)", "too large"),
        ("ledger.earn('x', 1e30)", "too large"),
        ("time.pass(0/0, 'days')", "NaN"),
        ("time.pass(1e18, 'days')", "too long"),
        ("time.pass('1d6 * 999999999', 'years')", "too long"),
        ("time.pass(-1, 'days')", "cannot run backwards"),
        ("return { x = 0/0 }", "NaN"),
    ]);
    assert_has(&Desk::campaign("").fails("run wait years=9000"), "too many bills");
}

#[test]
fn state_kept_between_runs_is_an_error_and_never_a_wrong_number() {
    let desk = Desk::campaign("");
    let scripts = [
        "local n = 0\nreturn { run = function() n = n + 1 return { n = n + dice.roll('1d2') } end }",
        "local n, m\nreturn { run = function() n, m = true, 1 end }",
        "local n = 0\nreturn { run = function() n += 1 end }",
        "local function f() end\nreturn { run = function() function f() end end }",
        "local seen = {}\nreturn { run = function() seen[#seen + 1] = 1 end }",
        "local seen = {}\nreturn { run = function() table.insert(seen, 1) end }",
        "local function counter() local n = 0 return function() n = n + 1 end end\n\
             local count = counter()\nreturn { run = function() count() end }",
        "return { run = function()\ntotal = 1 end }",
    ];
    for script in scripts {
        desk.write("scripts/house/keeper.lua", script);
        for command in ["run keeper", "odds keeper", "odds keeper --trials 100"] {
            assert_has(&desk.fails(command), "state between runs");
        }
    }
}

#[test]
fn a_packs_text_sends_no_control_codes() {
    let desk = Desk::campaign("");
    let codes = r"\27[2J\7\u{9b}31m\r\u{202e}";
    desk.procedure(
        "noisy",
        &format!(
            "log.say('{codes}')\nledger.pay('x', 1, '{codes}')\n\
         state.place = '{codes}'\ndice.roll('1d6', '{codes}')\n\
         return {{ ['{codes}'] = '{codes}' }}"
        ),
    );
    desk.procedure("rude", &format!("error('{codes}') -- \x1b[2J"));
    let lines = [
        "run noisy",
        "run noisy --json",
        "odds noisy",
        "odds noisy --csv",
        "status",
        "log --full",
        "ledger",
        "rules show rude",
        "run rude",
        "rules check",
    ];
    let exports = ["csv", "hledger", "markdown", "jsonl"].map(|format| format!("export --format {format}"));
    for line in lines.into_iter().chain(exports.iter().map(String::as_str)) {
        let output = desk.command(line).output().unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_has(&printed, "[2J");
        assert!(!printed.contains(['\x1b', '\x07', '\u{9b}', '\r', '\u{202e}']), "{line}");
    }
}

#[test]
fn a_search_or_sort_of_megabytes_is_stopped() {
    const LONG: &str = "local long, part = string.rep('a', 8e6), string.rep('a', 4e6) .. 'b'";
    stopped(&[
        (&format!("{LONG} string.find(long, part, 1, true)"), "too much work"),
        (&format!("{LONG} long:find(part)"), "too much work"),
        (&format!("{LONG} long:split(part)"), "too much work"),
        (&format!("{LONG} local list = table.create(1e5, long) list[7] = part table.sort(list)"), "too much work"),
        ("table.move({}, 1, 2e9, 2)", "too much work"),
        ("string.find(nil, 'a')", "invalid argument #1 to 'find'"),
    ]);
    let desk = Desk::campaign("");
    desk.procedure("shouting", "local long = string.rep('a', 1e5)\nwhile true do local _ = long:upper() end");
    assert_has(&desk.fails("run shouting"), "too much work");
    desk.procedure("fine", "local words = ('b,a'):split(',')\ntable.sort(words)\nreturn words[1] .. ('xy'):find('y')");
    assert_eq!(desk.json("run fine")["result"], "a2");
}

#[cfg(unix)]
#[test]
fn time_spent_stopped_is_not_counted_against_a_script() {
    let desk = Desk::campaign("");
    desk.procedure("long", "local sum = 0\nfor count = 1, 1e7 do sum = sum + count end\nreturn sum");
    let child = desk.command("run long").stdout(std::process::Stdio::null()).spawn().unwrap();
    let script = format!("sleep 0.15; kill -STOP {0}; sleep 3.5; kill -CONT {0}", child.id());
    assert!(std::process::Command::new("sh").args(["-c", &script]).status().unwrap().success());
    assert!(child.wait_with_output().unwrap().status.success());
}
