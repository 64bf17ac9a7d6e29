//! An export holds the whole campaign, and a backup or a full disk ruins nothing.

use std::fs;

use crate::served::Served;
use crate::support::{Desk, assert_has, utf16, windows_1252};

const SECTOR: &str = "Hex\tName\tUWP\n0101\tCôte\tA788899-C\n";

#[test]
fn an_export_brings_back_every_file_byte_for_byte() {
    let outside = Desk::empty();
    outside.write("far.tab", SECTOR.replace("Côte", "Far")).ok("new old");
    let picture: Vec<u8> = (0..=255).collect();
    let mut files =
        vec![("maps/chart.png", picture), ("near.tab", windows_1252(SECTOR)), ("near.xml", b"<Sector/>".to_vec())];
    if cfg!(unix) {
        files.push(("maps/Reach: notes.txt", b"one\r\ntwo".to_vec()));
    }
    for (name, bytes) in &files {
        outside.write(&format!("old/{name}"), bytes);
    }
    let config = outside.read("old/campaign.ron").replace("maps: []", r#"maps: ["near.tab", "../far.tab"]"#);
    outside.write("old/campaign.ron", config).ok("-C old run note 'Côte 🚀'");

    assert_has(&outside.notices("-C old export --format jsonl --out all.jsonl"), "restored as maps/far.tab");
    let export = outside.read("all.jsonl");
    assert!(export.is_ascii());
    // As `>` saves it in Windows PowerShell.
    let elsewhere = Desk::empty();
    elsewhere.write("all.jsonl", utf16(&export.replace('\n', "\r\n"))).ok("restore all.jsonl new");
    for (name, bytes) in &files {
        assert_eq!(&fs::read(elsewhere.path(&format!("new/{name}"))).unwrap(), bytes, "{name}");
    }
    assert_eq!(elsewhere.ok("-C new log --json"), outside.ok("-C old log --json"));
    assert_eq!(elsewhere.json("-C new map")["worlds"], outside.json("-C old map")["worlds"]);
    assert_has(
        &elsewhere.write("odd.jsonl", export.replace("near.xml", "jumptape.bat")).fails("restore odd.jsonl odd"),
        "no file of",
    );
}

#[test]
fn out_replaces_a_file_only_if_told_to() {
    let desk = Desk::campaign("");
    assert_has(&desk.write("log.md", "my notes").fails("export --format markdown --out log.md"), "--replace");
    assert_eq!(desk.read("log.md"), "my notes");
    desk.ok("export --format markdown --out log.md --replace");
    assert_has(&desk.read("log.md"), "Ship's log");
    for file in ["journal.db", "ship.ron"] {
        assert_has(&desk.fails(&format!("export --format jsonl --out {file} --replace")), "is there already");
    }
    desk.ok("status");
}

/// Leaves the journal as a crash in the middle of a save would.
fn crash(desk: &Desk) {
    let database = rusqlite::Connection::open(desk.path("journal.db")).unwrap();
    database
        .execute_batch(
            "PRAGMA cache_size = 1; BEGIN; PRAGMA user_version = 2; DELETE FROM postings; DELETE FROM entries",
        )
        .unwrap();
    database.cache_flush().unwrap();
    let left = ["journal.db", "journal.db-journal"].map(|file| (file, fs::read(desk.path(file)).unwrap()));
    drop(database);
    for (file, bytes) in left {
        desk.write(file, bytes);
    }
}

#[test]
fn a_backup_that_is_put_back_after_a_crash_is_not_ruined() {
    let desk = Desk::campaign("");
    let (backup, log) = (fs::read(desk.path("journal.db")).unwrap(), desk.ok("log"));
    desk.ok("run wait years=3 --seed 1");
    let later_log = desk.ok("log");

    crash(&desk);
    assert_eq!((desk.notices("status").as_str(), desk.ok("log")), ("", later_log));
    crash(&desk);
    assert_has(&desk.write("journal.db", &backup).notices("export --format csv"), "belongs to another copy");
    assert_eq!(desk.ok("log"), log);
    assert!(fs::read(desk.path("journal.db")).unwrap() == backup);
}

/// Past this many blocks of 512 bytes, a write fails as it does on a full disk.
#[cfg(unix)]
fn with_room_for(desk: &Desk, blocks: u32, line: &str) -> String {
    let script = format!("trap '' XFSZ; ulimit -f {blocks}; exec '{}' {line}", crate::support::BINARY);
    let output = std::process::Command::new("sh").args(["-c", &script]).current_dir(desk.path("")).output().unwrap();
    assert_eq!(output.status.code(), Some(1), "{line}");
    String::from_utf8(output.stderr).unwrap()
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_nothing_half_done() {
    let desk = Desk::campaign("");
    let config = desk.read("campaign.ron");
    assert_has(&with_room_for(&desk, 8, "rules use planing"), "nothing was changed");
    assert_eq!(desk.read("campaign.ron"), config);

    for blocks in [1, 8, 64] {
        let empty = Desk::empty();
        for folder in ["voyage", "."] {
            with_room_for(&empty, blocks, &format!("new {folder}"));
            assert_eq!(fs::read_dir(empty.path("")).unwrap().count(), 0);
        }
        empty.ok("new voyage");
    }
}

#[test]
fn edits_that_are_made_at_once_are_all_kept() {
    let desk = Desk::campaign("");
    let served = Served::start(&desk);
    let (host, token) = (served.host.as_str(), served.token.as_str());
    let keys = ["refined_fuel", "unrefined_fuel", "ferrying", "plot", "stateroom_upkeep", "low_berth_upkeep"];
    std::thread::scope(|scope| {
        for key in keys {
            let body = format!("path=prices.{key}&value=777");
            scope.spawn(move || crate::served::send(host, &format!("POST /figure?token={token}"), "", &body));
        }
    });
    assert_eq!(desk.read("data/house/prices.ron").matches("777").count(), keys.len());
}
