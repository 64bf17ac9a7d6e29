use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use jumptape::campaign::{Folder, Game, Order, PlayOptions, Selection};
use proptest::test_runner::{Config, RngSeed};
use serde_json::Value as Json;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_jumptape");
pub const SYSTEMS: [&str; 5] = ["cepheus", "drive-wear", "hyperspace", "planing", "sweeps"];

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

/// Seeded and quick. `PROPTEST_CASES` makes a longer search, and `PROPTEST_RNG_SEED` another one.
pub fn seeded(cases: u32) -> Config {
    let usual = Config::default();
    let cases = if std::env::var_os("PROPTEST_CASES").is_some() { usual.cases } else { cases };
    let rng_seed = if usual.rng_seed == RngSeed::Random { RngSeed::Fixed(1105) } else { usual.rng_seed };
    Config { cases, rng_seed, failure_persistence: None, ..usual }
}

/// Whether a test can go on. In CI it must.
pub fn available(is_there: bool, left_out: &str) -> bool {
    assert!(is_there || std::env::var_os("JUMPTAPE_ALL_TESTS").is_none(), "cannot run {left_out}");
    if !is_there {
        leave_out(left_out);
    }
    is_there
}

/// Writes past the test runner's capture, so that it is seen.
pub fn leave_out(what: &str) {
    std::io::stderr().write_all(format!("left out: {what}\n").as_bytes()).unwrap();
}

pub fn has_program(name: &str) -> bool {
    Command::new(name).arg("--version").output().is_ok_and(|output| output.status.success())
}

/// A folder in which to type commands.
pub struct Desk(TempDir);

impl Desk {
    pub fn empty() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn campaign(options: &str) -> Self {
        let desk = Self::empty();
        desk.ok(&format!("new . {options}"));
        desk
    }

    pub fn copy_of(folder: &Path) -> Self {
        let desk = Self::empty();
        for file in files_in(folder) {
            desk.write(file.strip_prefix(folder).unwrap().to_str().unwrap(), fs::read(&file).unwrap());
        }
        desk
    }

    pub fn path(&self, within: &str) -> PathBuf {
        self.0.path().join(within)
    }

    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), contents).unwrap();
        self
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    /// A house procedure whose `run` is `body`, which starts on line 2.
    pub fn procedure(&self, name: &str, body: &str) -> &Self {
        self.write(
            &format!("scripts/house/{name}.lua"),
            format!("return {{ run = function(input, base)\n{body}\nend }}\n"),
        )
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(BINARY);
        command
            .args(shlex::split(line).unwrap())
            .current_dir(self.0.path())
            .stdin(Stdio::null())
            .env_remove("CLICOLOR_FORCE");
        command
    }

    pub fn ok(&self, line: &str) -> String {
        let output = self.command(line).output().unwrap();
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    pub fn succeeds(&self, line: &str) -> bool {
        let output = self.command(line).output().unwrap();
        assert!(matches!(output.status.code(), Some(0 | 1)), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        output.status.success()
    }

    /// What a command that succeeds says beside its answer.
    pub fn notices(&self, line: &str) -> String {
        let output = self.command(line).output().unwrap();
        let notices = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success(), "{line}: {notices}");
        notices
    }

    pub fn json(&self, line: &str) -> Json {
        serde_json::from_str(&self.ok(&format!("{line} --json"))).unwrap()
    }

    /// The error of a command that must fail without a panic, and leave the journal as it was.
    pub fn fails(&self, line: &str) -> String {
        let before = fs::read(self.path("journal.db")).ok();
        let output = self.command(line).output().unwrap();
        let error = String::from_utf8(output.stderr).unwrap();
        assert!(matches!(output.status.code(), Some(1 | 2)), "{line}: {}\n{error}", output.status);
        assert!(before == fs::read(self.path("journal.db")).ok(), "{line} changed the journal");
        error
    }

    pub fn folder(&self) -> Folder {
        Folder(self.0.path().to_owned())
    }

    pub fn game(&self) -> Game {
        Game::open(Selection { folder: Some(self.folder()), ..Selection::default() }).unwrap()
    }

    pub fn cash(&self) -> String {
        self.json("status")["cash"].as_str().unwrap().to_owned()
    }

    pub fn start(&self, line: &str) -> Running {
        let mut child =
            self.command(line).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let (out, errors) = (lines_of(child.stdout.take().unwrap()), lines_of(child.stderr.take().unwrap()));
        Running { child, out, errors }
    }
}

/// `jump distance=1 @jump=misjump`: `name=value` is an input, and `@label=row` a chosen row.
pub fn order(line: &str) -> Order {
    let words = shlex::split(line).unwrap();
    let (rows, inputs): (Vec<_>, Vec<_>) = words[1..].iter().partition(|word| word.starts_with('@'));
    let rows: Vec<_> = rows.iter().map(|row| &row[1..]).collect();
    Order::new(&words[0], &inputs).unwrap().with_rulings(&[""], &rows).unwrap()
}

pub fn with_seed(seed: u64) -> PlayOptions {
    PlayOptions { seed: Some(seed), ..PlayOptions::default() }
}

fn lines_of(stream: impl Read + Send + 'static) -> Receiver<String> {
    let (sender, lines) = mpsc::channel();
    std::thread::spawn(move || {
        BufReader::new(stream).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
    });
    lines
}

/// A command that does not end by itself.
pub struct Running {
    child: Child,
    pub out: Receiver<String>,
    pub errors: Receiver<String>,
}

impl Running {
    pub fn type_line(&mut self, line: &str) {
        writeln!(self.child.stdin.as_mut().unwrap(), "{line}").unwrap();
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

/// The next line that holds `part`. The wait is only a guard against hanging.
#[track_caller]
pub fn line_with(lines: &Receiver<String>, part: &str) -> String {
    let found =
        std::iter::from_fn(|| lines.recv_timeout(Duration::from_secs(30)).ok()).find(|line| line.contains(part));
    found.unwrap_or_else(|| panic!("no line came with `{part}`"))
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "expected `{part}` in:\n{text}");
}

#[track_caller]
pub fn assert_lacks(text: &str, part: &str) {
    assert!(!text.contains(part), "expected no `{part}` in:\n{text}");
}

#[track_caller]
pub fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "expected {expected} ± {tolerance}, got {actual}");
}

/// A value's probability in the JSON of `odds`.
pub fn chance(odds: &Json, field: &str, value: impl Into<Json>) -> f64 {
    let value = value.into();
    let values = odds["fields"][field]["values"].as_array().unwrap();
    values.iter().find(|pair| pair[0] == value).map_or(0.0, |pair| pair[1].as_f64().unwrap())
}

pub fn mean(odds: &Json, field: &str) -> f64 {
    odds["fields"][field]["mean"].as_f64().unwrap()
}

/// The JSON of `odds`, which must be exact.
pub fn exact(desk: &Desk, question: &str) -> Json {
    let odds = desk.json(&format!("odds {question}"));
    assert_eq!(odds["method"], "exact", "{question}");
    odds
}

pub fn utf16(text: &str) -> Vec<u8> {
    "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect()
}

pub fn windows_1252(text: &str) -> Vec<u8> {
    encoding_rs::WINDOWS_1252.encode(text).0.into_owned()
}
