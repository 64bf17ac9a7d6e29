//! Nothing is lost.

use std::fs;
use std::io::Read;
use std::process::Stdio;
use std::time::Duration;

use crate::served::Served;
use crate::support::{Desk, assert_has, line_with};

fn entries(desk: &Desk) -> usize {
    desk.json("log")["entries"].as_array().unwrap().len()
}

#[test]
fn a_kill_at_any_moment_leaves_the_last_whole_entry() {
    let desk = Desk::campaign("--rules common");
    desk.procedure("spree", "for _ = 1, 500 do ledger.pay('x', 1) end");
    let start = std::time::Instant::now();
    desk.ok("run spree");
    let (whole_run, mut acknowledged) = (start.elapsed(), 1);
    for moment in 0..60 {
        let mut child = desk.command("run spree").stdout(Stdio::piped()).spawn().unwrap();
        std::thread::sleep(whole_run * moment / 50);
        child.kill().unwrap();
        acknowledged += usize::from(!child.wait_with_output().unwrap().stdout.is_empty());
        let saved = entries(&desk) - 1;
        assert!(saved >= acknowledged);
        assert_eq!(desk.cash(), format!("-{}.00", 500 * saved));
        acknowledged = saved;
    }
}

#[test]
fn play_serve_and_24_commands_take_their_turn() {
    let desk = Desk::campaign("--cash 0");
    let (served, mut play) = (Served::start(&desk), desk.start("play"));
    std::thread::scope(|scope| {
        for _ in 0..24 {
            scope.spawn(|| desk.ok("run earn amount=1"));
        }
        play.type_line("earn amount=100");
        while served.post("/run", &format!("procedure=earn&in.amount=1000&head={}", entries(&desk))).0 != 200 {
            std::thread::sleep(Duration::from_millis(20));
        }
    });
    line_with(&play.out, "Saved as entry");
    assert_eq!((desk.cash().as_str(), entries(&desk)), ("1124.00", 27));
    assert!(!desk.path("journal.db-journal").exists() && !desk.path("journal.db-wal").exists());
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_the_last_whole_entry() {
    let desk = Desk::campaign("");
    let blocks = fs::metadata(desk.path("journal.db")).unwrap().len() / 512 + 8;
    // Past this limit a write fails as it does on a full disk.
    let script = format!("trap '' XFSZ; ulimit -f {blocks}; exec '{}' run wait years=5", crate::support::BINARY);
    let output = std::process::Command::new("sh").args(["-c", &script]).current_dir(desk.path("")).output().unwrap();
    assert_has(&String::from_utf8_lossy(&output.stderr), "the disk is full");
    assert_eq!((entries(&desk), desk.cash().as_str()), (1, "200000.00"));
    desk.ok("run wait years=5");
}

#[cfg(unix)]
#[test]
fn a_read_only_folder_can_be_read_and_says_why_it_cannot_be_saved_in() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::CommandExt;
    let desk = Desk::campaign("");
    // Permissions do not bind root, who therefore runs a copy of the program as nobody.
    let is_root = fs::metadata(desk.path("")).unwrap().uid() == 0;
    assert!(
        std::process::Command::new("cp")
            .args([crate::support::BINARY, desk.path("program").to_str().unwrap()])
            .status()
            .unwrap()
            .success()
    );
    fs::set_permissions(desk.path("journal.db"), fs::Permissions::from_mode(0o444)).unwrap();
    fs::set_permissions(desk.path(""), fs::Permissions::from_mode(0o555)).unwrap();
    let run = |line: &str| {
        let mut command = std::process::Command::new(desk.path("program"));
        if is_root { command.uid(65534) } else { &mut command }
            .args(line.split(' '))
            .current_dir(desk.path(""))
            .output()
            .unwrap()
    };
    let (status, pay) = (run("status"), run("run pay amount=1"));
    fs::set_permissions(desk.path(""), fs::Permissions::from_mode(0o755)).unwrap();
    assert_has(&String::from_utf8_lossy(&status.stdout), "Cr200,000");
    assert_has(&String::from_utf8_lossy(&pay.stderr), "read-only");
    assert_eq!(entries(&desk), 1);
}

#[test]
fn a_damaged_or_newer_journal_is_reported_and_never_overwritten() {
    let desk = Desk::campaign("");
    let whole = fs::read(desk.path("journal.db")).unwrap();
    let mut newer = whole.clone();
    newer[63] = 99;
    let scribbled = [&whole[..4096], &vec![0xAA; whole.len() - 4096]].concat();
    for (bytes, cause) in [
        (b"not a database".to_vec(), "damaged"),
        (Vec::new(), "damaged"),
        (whole[..5000].to_vec(), "damaged"),
        (scribbled, "damaged"),
        (newer, "newer jumptape"),
    ] {
        desk.write("journal.db", bytes);
        for line in ["status", "run pay amount=1", "undo", "log"] {
            assert_has(&desk.fails(line), cause);
        }
        assert_has(&desk.fails("new ."), "is there already");
    }
    fs::remove_file(desk.path("journal.db")).unwrap();
    assert_has(&desk.fails("run pay amount=1"), "is missing");
}

#[test]
fn output_is_plain_without_colour_and_stops_quietly_on_a_closed_pipe() {
    let desk = Desk::empty();
    let printed = |variables: &[(&str, &str)]| {
        desk.command("status").env_remove("NO_COLOR").envs(variables.iter().copied()).output().unwrap().stdout
    };
    assert!(printed(&[("CLICOLOR_FORCE", "1")]).contains(&0x1b));
    assert!(!printed(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]).contains(&0x1b));
    for line in ["odds jump --json", "odds jump --csv", "rules show", "completions bash"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = desk.command(line).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert_eq!((output.status.code(), String::from_utf8_lossy(&output.stderr).as_ref()), (Some(0), ""), "{line}");
    }
    assert_has(&desk.ok("completions powershell"), "forecast");
}

#[test]
fn a_slow_reader_of_an_export_holds_up_no_save() {
    let desk = Desk::campaign("");
    desk.ok("run wait years=20 --seed 1");
    let mut export = desk.command("export --format jsonl").stdout(Stdio::piped()).spawn().unwrap();
    let mut unread = export.stdout.take().unwrap();
    unread.read_exact(&mut [0]).unwrap();
    desk.ok("run pay 5");
    assert!(export.try_wait().unwrap().is_none(), "the export was too short to fill the pipe");
    drop(unread);
    export.wait().unwrap();
}

#[test]
fn a_question_that_waits_for_dice_holds_up_no_save() {
    let desk = Desk::campaign("");
    let served = Served::start(&desk);
    assert_has(&served.post("/run", "procedure=jump&head=1&ask=yes").1, "type the faces");
    desk.ok("run pay 5");
}

#[test]
fn the_players_log_does_not_read_what_is_kept_from_them() {
    let desk = Desk::campaign("");
    for line in ["note hidden", "pay 5 --secret", "pay 6 behind"] {
        desk.ok(&format!("run {line}"));
    }
    let seen = desk.ok("log --players");
    let journal = rusqlite::Connection::open(desk.path("journal.db")).unwrap();
    journal.execute("UPDATE entries SET entry = 'unreadable' WHERE id > 1", []).unwrap();
    assert_eq!(desk.ok("log --players"), seen);
}
