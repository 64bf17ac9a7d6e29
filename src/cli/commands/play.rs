//! `play`: the prompt for the table. Procedures are commands, and saved files are live.

use std::path::PathBuf;
use std::sync::Arc;

use clap::{CommandFactory, Parser};
use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Config, Editor, ExternalPrinter};

use crate::campaign::Unneeded;
use crate::campaign::{Live, Reload};
use crate::cli::args::{Cli, Command};
use crate::cli::complete::Completion;
use crate::cli::context::{Context, announce};
use crate::cli::page::{self, BOLD, DIM, Page};
use crate::cli::prompts::unanswered;
use crate::cli::show;
use crate::error::Kind;
use crate::pack::Watcher;
use crate::{Error, Result, error, text, typed_line};

const HISTORY_FILE: &str = ".play-history";
const HELP: &str = "Type a procedure with its inputs, such as `jump`, or a command such as `status`, \
    `odds jump`, `log`, `ledger`, `undo`, `reveal` or `catch-up`. `run` lists the procedures and Tab completes. \
    Ctrl-C abandons a procedure; `quit` leaves.";
const RELOADED: &str = "the rules were reloaded";
const LAST_GOOD_RULES_STAY: &str = "the last good rules stay in force until this is mended";

/// Obeys any command, this one included.
type Dispatch = fn(Command, &Context) -> Result<()>;
type LineEditor = Editor<Completion, DefaultHistory>;

pub fn play(context: &Context, dispatch: Dispatch) -> Result<()> {
    let live = Arc::new(Live::new(context.selection(&[])?));
    let watcher = live.watcher()?;
    let context = &context.following(live.clone());
    load_rules(&live);

    let mut editor = line_editor(&live)?;
    if let Ok(printer) = editor.create_external_printer() {
        let live = live.clone();
        std::thread::spawn(move || announce_saves(&live, watcher, printer));
    }
    if page::is_interactive() {
        if let Err(error) = obey("status", context, dispatch) {
            show::error(&error);
        }
        Page::default().hanging(0, DIM, HELP).print()?;
    }
    while let Some(line) = next_line(&mut editor, &live)? {
        // The watcher may not have got to a save that was made an instant ago.
        reload_rules(&live);
        match obey(&line, context, dispatch) {
            Ok(()) => {}
            Err(error) if error.kind == Kind::OutputClosed => return Err(error),
            Err(error) if error.kind == Kind::Abandoned => show::notice(&error.message),
            Err(error) => show::error(&error),
        }
    }
    Ok(())
}

fn line_editor(live: &Arc<Live>) -> Result<LineEditor> {
    let config = Config::builder().completion_type(CompletionType::List).auto_add_history(true).build();
    let mut editor = LineEditor::with_config(config).map_err(unanswered)?;
    editor.set_helper(Some(Completion(live.clone())));
    if let Some(file) = history_file(live) {
        // There is no such file the first time.
        _ = editor.load_history(&file);
    }
    Ok(editor)
}

/// Only what a person types in a campaign is remembered.
fn history_file(live: &Live) -> Option<PathBuf> {
    let folder = live.selection.folder.as_ref()?;
    if page::is_interactive() { Some(folder.0.join(HISTORY_FILE)) } else { None }
}

/// Nothing, when it is time to leave.
fn next_line(editor: &mut LineEditor, live: &Live) -> Result<Option<String>> {
    let line = loop {
        match editor.readline(&prompt(live)) {
            Ok(line) => break line,
            Err(ReadlineError::Interrupted) => continue,
            Err(ReadlineError::Eof) => return Ok(None),
            Err(cause) => return Err(unanswered(cause)),
        }
    };
    if let Some(file) = history_file(live) {
        // Play goes on even if the history cannot be saved.
        _ = editor.append_history(&file);
    }
    match line.trim() {
        "quit" | "exit" => Ok(None),
        _ => Ok(Some(line)),
    }
}

fn prompt(live: &Live) -> String {
    let whereabouts = text::harmless(&whereabouts(live).unwrap_or_default());
    let remark = if live.broken().is_some() { " (a file is broken)" } else { "" };
    format!("{whereabouts}{remark}> ")
}

fn whereabouts(live: &Live) -> Result<String> {
    let game = live.game(&[])?;
    let situation = game.situation()?;
    let place = game.host.place_in(&situation);
    if Unneeded::of(game.rules(), &situation).dates {
        return Ok(place.short_name().to_string());
    }
    let date = game.rules().calendar.date(situation.clocks.outside);
    Ok(format!("{date} {}", place.short_name()))
}

fn load_rules(live: &Live) {
    match live.refresh() {
        Reload::Unchanged => {}
        Reload::Loaded => {
            if let Ok(game) = live.game(&[]) {
                announce(&game);
            }
        }
        Reload::Broken(error) => {
            show::error(&error);
            show::notice("mend the file and save it");
        }
    }
}

fn reload_rules(live: &Live) {
    match live.refresh() {
        Reload::Unchanged => {}
        Reload::Loaded => show::notice(RELOADED),
        Reload::Broken(error) => {
            show::error(&error);
            show::notice(LAST_GOOD_RULES_STAY);
        }
    }
}

/// `printer` writes above the prompt, so that a half-typed line is left whole.
fn announce_saves(live: &Live, mut watcher: Watcher, mut printer: impl ExternalPrinter) {
    loop {
        watcher.wait();
        let message = match live.refresh() {
            Reload::Unchanged => continue,
            Reload::Broken(error) => format!("{}\nnote: {LAST_GOOD_RULES_STAY}\n", show::rendered(&error, false)),
            Reload::Loaded => format!("{}note: {RELOADED}\n", rendered_warnings(live)),
        };
        if printer.print(message).is_err() {
            return;
        }
    }
}

fn rendered_warnings(live: &Live) -> String {
    let Ok(rules) = live.rules() else { return String::new() };
    rules.warnings.iter().map(|warning| show::rendered(warning, true) + "\n").collect()
}

fn obey(line: &str, context: &Context, dispatch: Dispatch) -> Result<()> {
    let words = match &split_into_words(line)?[..] {
        [] => return Ok(()),
        [only] if only == "help" || only == "?" => return Page::default().hanging(0, BOLD, HELP).print(),
        [first, topic, ..] if first == "help" => vec![topic.clone(), "--help".to_owned()],
        words => words.to_vec(),
    };
    let Cli { command, global } = match Cli::try_parse_from(as_command_line(words)) {
        Ok(cli) => cli,
        Err(usage) => return usage.print().map_err(Error::unwritten),
    };
    if command.never_ends() {
        let error = error!("that does not end by itself, so it cannot run inside `play`");
        return Err(error.hint("run it in another terminal"));
    }
    dispatch(command, &context.with(global))
}

/// Hints give whole command lines, so the program's name may be typed before a command.
fn split_into_words(line: &str) -> Result<Vec<String>> {
    let words = typed_line::words(line)?;
    Ok(words.into_iter().skip_while(|word| word == "jumptape").collect())
}

/// A first word that is no command is taken for a procedure.
fn as_command_line(words: Vec<String>) -> Vec<String> {
    let mut command_line = vec!["jumptape".to_owned()];
    if Cli::command().find_subcommand(&words[0]).is_none() {
        command_line.push("run".to_owned());
    }
    command_line.extend(words);
    command_line
}
