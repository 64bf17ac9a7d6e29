//! Markdown that is run. A `console` block holds commands and what they print; `$!` marks one
//! that must fail, and a line of `…` stands for any number of lines. A block with `file=PATH`
//! is saved there. With `BLESS=1`, output that has no `…` in it is written back.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::{Desk, project};

fn play(path: &Path) {
    let (desk, written) = (Desk::empty(), fs::read_to_string(path).unwrap());
    let (mut folder, mut played, mut commands) = (PathBuf::new(), String::new(), 0);
    for (index, piece) in written.split("```").enumerate() {
        let (kind, body) = piece.split_once('\n').filter(|_| index % 2 == 1).unwrap_or(("", piece));
        played += if index == 0 { "" } else { "```" };
        if let Some((_, file)) = kind.split_once("file=") {
            desk.write(folder.join(file).to_str().unwrap(), body);
        }
        if kind != "console" {
            played += piece;
            continue;
        }
        played += "console\n";
        for exchange in format!("\n{}", body.trim_end()).split("\n$").skip(1) {
            let (typed, expected) = exchange.split_once('\n').unwrap_or((exchange, ""));
            let actual = obey(&desk, &mut folder, typed);
            let expected: Vec<&str> = expected.lines().collect();
            let kept =
                if fits(&expected, &actual.lines().collect::<Vec<_>>()) { expected } else { actual.lines().collect() };
            played += &format!("${typed}\n{}", kept.iter().map(|line| format!("{line}\n")).collect::<String>());
            commands += 1;
        }
    }
    assert!(commands > 0, "{} has no commands", path.display());
    if std::env::var_os("BLESS").is_some() {
        fs::write(path, &played).unwrap();
    } else if let Some((number, (old, new))) =
        (1..).zip(written.lines().chain([""]).zip(played.lines().chain([""]))).find(|(_, (old, new))| old != new)
    {
        panic!(
            "{}:{number}\nwritten: {old}\nprinted: {new}\nIf the change is meant, run the tests with BLESS=1.",
            path.display()
        );
    }
}

/// Errors and notices come first, as they do in a terminal.
fn obey(desk: &Desk, folder: &mut PathBuf, typed: &str) -> String {
    let (must_fail, line) = (typed.starts_with('!'), typed.trim_start_matches('!').trim());
    if let Some(name) = line.strip_prefix("cd ") {
        folder.push(name);
        return String::new();
    }
    let output = desk
        .command(line.strip_prefix("jumptape ").unwrap())
        .current_dir(desk.path(folder.to_str().unwrap()))
        .output()
        .unwrap();
    let printed = String::from_utf8([output.stderr, output.stdout].concat()).unwrap();
    assert_eq!(output.status.code(), Some(must_fail.into()), "{line}\n{printed}");
    printed.trim_end().lines().map(|line| format!("{}\n", line.trim_end())).collect()
}

fn fits(expected: &[&str], actual: &[&str]) -> bool {
    match expected.split_first() {
        None => actual.is_empty(),
        Some((&"…", rest)) => (0..=actual.len()).any(|skipped| fits(rest, &actual[skipped..])),
        Some((first, rest)) => actual.first() == Some(first) && fits(rest, &actual[1..]),
    }
}

macro_rules! transcripts {
    ($($name:ident: $path:literal,)*) => { $(#[test] fn $name() { play(&project($path)) })* };
}

transcripts! {
    readme: "README.md",
    tutorial: "docs/tutorial.md",
    playing: "docs/playing.md",
    lab: "docs/lab.md",
    maps: "docs/maps.md",
    calendars: "docs/calendars.md",
    cepheus: "tests/transcripts/cepheus.md",
    drive_wear: "tests/transcripts/drive-wear.md",
    hyperspace: "tests/transcripts/hyperspace.md",
    planing: "tests/transcripts/planing.md",
    sweeps: "tests/transcripts/sweeps.md",
}
