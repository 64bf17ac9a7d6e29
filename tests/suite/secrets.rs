//! Nothing that follows from a secret reaches the players until it is revealed.

use jumptape::campaign::PlayOptions;

use crate::served::Served;
use crate::support::{Desk, assert_has, assert_lacks, order};

const FOR_PLAYERS: [&str; 9] = [
    "log --players",
    "log --players --last 2",
    "log --players --full",
    "log --players --json",
    "ledger --players --all",
    "ledger --players --json",
    "export --players --format csv",
    "export --players --format hledger",
    "export --players --format markdown",
];

pub fn printed_for_players(desk: &Desk) -> String {
    FOR_PLAYERS.map(|line| desk.ok(line)).concat()
}

/// Every output: the commands, each store's ledger, their page, and the signal that it has changed.
pub fn all_that_players_get(desk: &Desk) -> String {
    let mut all = printed_for_players(desk);
    for unit in desk.game().rules().units.keys() {
        all += &desk.ok(&format!("ledger --players --unit {unit}"));
    }
    let served = Served::start(desk);
    all + &served.players_page("/players") + &served.players_page("/changes")
}

#[track_caller]
pub fn assert_same(one: &str, other: &str) {
    for (one, other) in one.lines().zip(other.lines()) {
        assert_eq!(one, other);
    }
    assert_eq!(one, other);
}

/// Plays each story in a campaign of its own, and returns what the players get of it, which must be the same.
#[track_caller]
fn players_cannot_tell_apart(system: &str, stories: [&str; 2]) -> String {
    let [one, other] = stories.map(|story| {
        let desk = Desk::campaign(&format!("--rules {system} --map sample"));
        for line in story.split("; ") {
            desk.ok(line);
        }
        all_that_players_get(&desk)
    });
    assert_same(&one, &other);
    one
}

#[test]
fn a_misjump_stays_hidden_while_the_ship_is_in_jump_even_after_catching_up() {
    let story = |row, ending| {
        format!(
            "run trip to=Ember stop_day=2 --row jump={row} --secret-roll jump --seed 1; \
             run resume stop_day=4 --seed 1{ending}"
        )
    };
    let held_back = players_cannot_tell_apart("cepheus", [&story("misjump", ""), &story("accurate", "")]);
    assert_lacks(&held_back, "trip");

    let stories = ["misjump", "accurate"].map(|row| story(row, "; catch-up"));
    let caught_up = players_cannot_tell_apart("cepheus", [&stories[0], &stories[1]]);
    assert_has(&caught_up, "resume stop_day=4: 2d");
    assert_lacks(&caught_up, "misjump");
}

#[test]
fn where_a_secret_misjump_ends_is_not_told() {
    let seen = players_cannot_tell_apart(
        "cepheus",
        ["run trip to=Ember --row jump=misjump --secret-roll jump --seed 1", "run note text=nothing"],
    );
    assert_lacks(&seen, "parsecs_off");
}

#[test]
fn a_hidden_roll_does_not_show_in_the_next_ones_modifiers() {
    let story = |faces| {
        format!("run jump to=Ember --dice 'power={faces}' --dice 'jump=6 6' --secret-roll power --seed 1; catch-up")
    };
    let seen = players_cannot_tell_apart("cepheus", [&story("4 4"), &story("6 5")]);
    assert_has(&seen, "jump: 6d 23h");
    assert_lacks(&seen, "Effect");
}

#[test]
fn a_hidden_margin_is_not_told_in_words() {
    let story = |faces| {
        format!(
            "run jump to=Ember stop_day=0.1 --mod misjump=-5 --dice 'misjump={faces}' --secret-roll misjump --seed 1; \
             catch-up"
        )
    };
    assert_lacks(&players_cannot_tell_apart("drive-wear", [&story("1 1"), &story("1 2")]), "margin");
}

#[test]
fn hidden_sets_do_not_show_when_they_are_dealt_or_spent() {
    let story = |faces| {
        format!(
            "run jump to=Luna --dice 'sets: Imre={faces}' --secret-roll sets --seed 1; \
             run act action=research --seed 1; catch-up"
        )
    };
    assert_lacks(&players_cannot_tell_apart("sweeps", [&story("2 2 6"), &story("4 4 4")]), "Imre has");
}

#[test]
fn a_secret_entrys_money_is_undisclosed_after_catching_up() {
    let story =
        |purpose| format!("run pay amount=70 for={purpose} kind={purpose} --secret; run earn amount=5; catch-up");
    let seen = players_cannot_tell_apart("cepheus", [&story("bribes"), &story("poison")]);
    assert_has(&seen, "undisclosed");
    assert_has(&seen, "199,935");
}

#[test]
fn a_secret_that_leaves_no_trace_is_not_counted() {
    let later = "run pay amount=5 --seed 1";
    let seen = players_cannot_tell_apart("cepheus", [&format!("run check --secret; {later}; catch-up"), later]);
    assert_has(&seen, "pay amount=5");
}

#[test]
fn a_note_is_the_game_masters_and_holds_nobody_back() {
    let later = "run pay amount=5 --seed 1";
    for note in ["run note text='The broker is lying.'", "run note text='The broker is lying.' --secret"] {
        assert_has(&players_cannot_tell_apart("cepheus", [&format!("{note}; {later}"), later]), "pay amount=5");
    }
    let desk = Desk::campaign("");
    desk.ok("run note text=mine");
    desk.ok("run note text='100% theirs' public=true");
    assert_has(&desk.ok("log --players --full"), "100% theirs");
    assert_lacks(&printed_for_players(&desk), "mine");
    assert_has(&desk.fails("reveal"), "nothing secret");
    desk.ok("reveal 2");
    assert_has(&printed_for_players(&desk), "mine");
}

#[test]
fn a_chosen_row_looks_like_a_rolled_one() {
    // The other dice are given, since a roll that is left out would change what the seed gives them.
    let trip = "run jump to=Ember --dice 'plot=4 4' --dice 'plotting time=1' --dice 'power=4 4' \
                --dice 'powering time=1' --dice 'jump space=1 2 3 4 5 6'";
    let stories = [format!("{trip} --row jump=accurate"), format!("{trip} --dice 'jump=6 6'")];
    let seen = players_cannot_tell_apart("cepheus", [&stories[0], &stories[1]]);
    assert_has(&seen, "accurate");
    assert_lacks(&seen, "chosen");

    let jump = "run jump to=Ember stop_day=1 --seed 1";
    let desk = Desk::campaign("--rules hyperspace --map sample");
    assert_has(&desk.ok(&format!("{jump} --dice die=1 --dry-run")), "A natural 1 is a fumble");
    let band = desk.json(&format!("{jump} --dice die=9 --dry-run"))["result"]["band"].as_str().unwrap().to_owned();
    let stories = [format!("{jump} --dice die=1 --row band={band}"), format!("{jump} --dice die=9")];
    assert_lacks(&players_cannot_tell_apart("hyperspace", [&stories[0], &stories[1]]), "fumble");
}

#[test]
fn a_roll_that_a_step_looks_up_does_not_show_that_its_row_was_chosen() {
    let desk = Desk::campaign("");
    desk.write(
        "scripts/house/read.lua",
        "return { inputs = { { name = 'total', type = 'integer' } }, run = function(input)
            return dice.lookup({ ['2-7'] = 'calm', ['8-12'] = 'storm' }, input.total, 'weather') end }",
    );
    desk.procedure("sky", "return { outcome = run.step('read', { total = dice.roll('2d6') }) }");
    let [chosen, rolled] = ["--dice '1 1' --row weather=storm", "--dice '5 5'"].map(|how| {
        let played = Desk::copy_of(&desk.path(""));
        played.ok(&format!("run sky {how}"));
        printed_for_players(&played)
    });
    assert_same(&chosen, &rolled);
}

#[test]
fn a_secret_bill_is_undisclosed_whenever_it_falls_due() {
    let story = |name| format!("run bill name={name} amount=500 every=week --secret; catch-up; run wait days=15");
    let seen = players_cannot_tell_apart("cepheus", [&story("blackmail"), &story("alimony")]);
    assert_has(&seen, "199,000");
    assert_has(&seen, "power plant");

    let desk = Desk::campaign("");
    for line in story("blackmail").split("; ").chain(["reveal"]) {
        desk.ok(line);
    }
    assert_has(&desk.ok("ledger --players"), "blackmail");
    assert_lacks(&desk.ok("ledger --players"), "undisclosed");
}

#[test]
fn whether_a_run_is_private_follows_the_inputs_that_it_really_had() {
    let desk = Desk::campaign("");
    desk.ok("run note text=oops public=true note.public=false");
    desk.ok("run note note.text=aside");
    desk.write(
        "scripts/house/whisper.lua",
        "return { inputs = { { name = 'hush', type = 'boolean', default = false, ask = 'Hide it?' } },
            private = function(input) return input.hush end, run = function() log.say('The broker lies.') end }",
    );
    let answered = PlayOptions { answers: Some(vec!["yes".into()]), ..PlayOptions::default() };
    desk.game().run(&order("whisper"), &answered).unwrap().into_entry().unwrap();
    assert_same(&printed_for_players(&desk), &printed_for_players(&Desk::campaign("")));

    desk.write("scripts/house/bribe.lua", "return { private = true, run = function() ledger.pay('bribes', 5) end }");
    assert_has(&desk.ok("run bribe"), "held back by entry 5");
}

#[test]
fn a_bare_reveal_takes_the_secret_that_holds_the_players_back() {
    let desk = Desk::campaign("--map sample");
    for line in ["run note text=spy --secret", "run jump to=Ember --secret-roll jump", "catch-up"] {
        desk.ok(line);
    }
    assert_has(&desk.ok("status"), "no working until you `reveal 3`");
    assert_has(&Served::start(&desk).get("/", "").1, "until you reveal entry 3");
    desk.ok("run pay amount=5 --secret");
    assert_eq!(desk.json("reveal")["id"], 5);
}

#[test]
fn a_scripts_secret_note_waits_to_be_revealed() {
    let desk = Desk::campaign("");
    desk.procedure("omen", "log.say('The lights dim.')\nlog.secret('A stowaway.')\nreturn { cause = 'stowaway' }");
    desk.ok("run omen");
    desk.ok("run pay amount=5");
    assert_has(&printed_for_players(&desk), "The lights dim.");
    assert_has(&printed_for_players(&desk), "pay amount=5");
    assert_lacks(&printed_for_players(&desk), "stowaway");
    desk.ok("reveal");
    assert_has(&printed_for_players(&desk), "A stowaway.");
}

#[test]
fn the_game_master_is_told_which_entry_holds_the_players_back() {
    let desk = Desk::campaign("");
    let served = Served::start(&desk);
    assert_has(&desk.ok("run check --secret-roll check"), "held back by entry 2");
    desk.ok("run pay amount=5 --secret");
    for line in ["status", "log", "run wait days=1"] {
        assert_has(&desk.ok(line), "held back by entry 2");
    }
    for line in ["log --players", "ledger --players", "export --players --format csv"] {
        assert_has(&desk.notices(line), "held back by entry 2");
    }
    assert_has(&served.get("/", "").1, "held back by entry 2");

    let held_back_by = || desk.json("status")["players_held_back_by"].as_i64();
    desk.ok("catch-up 2");
    assert_eq!(held_back_by(), Some(3));
    assert_has(&desk.fails("catch-up 2"), "it is entry 3 that holds them back");
    desk.ok("undo");
    desk.ok("undo");
    assert_eq!(held_back_by(), None);
    desk.ok("redo");
    assert_eq!(held_back_by(), Some(3));
    assert_eq!(served.post("/catch-up", "head=8").0, 200);
    assert_eq!(held_back_by(), None);
    assert_has(&desk.fails("catch-up"), "nothing holds the players back");
}

#[test]
fn no_command_for_players_reaches_past_a_secret() {
    let desk = Desk::campaign("");
    desk.ok("run pay amount=5 for=poison --secret");
    for line in ["log 2 --players", "log --players --all", "export --players --format jsonl"] {
        let output = desk.command(line).output().unwrap();
        assert_lacks(&String::from_utf8_lossy(&[output.stdout, output.stderr].concat()), "poison");
    }
    assert_lacks(&desk.ok("ledger --players --find poison --json"), "\"5.00\"");
}
