//! `play`: the prompt for the table. Procedures are commands, and saved files are live.

use std::sync::Arc;

use clap::{CommandFactory, Parser};
use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Config, Editor, ExternalPrinter};

use crate::campaign::{Live, Reload};
use crate::cli::args::{Cli, Command};
use crate::cli::complete::Completion;
use crate::cli::context::{Context, announce};
use crate::cli::page::{self, BOLD, DIM, Page};
use crate::cli::prompts::unanswered;
use crate::cli::show;
use crate::error::Kind;
use crate::pack::Watcher;
use crate::{Result, error, text};

const HISTORY_FILE: &str = ".play-history";
const HELP: &str = "Type a procedure with its inputs, such as `jump distance=1`, or a command such as `status`, `odds jump`, \
                    `log`, `ledger` or `undo`. `run` lists the procedures and Tab completes. Ctrl-C abandons a procedure; `quit` leaves.";

/// Obeys any command, this one included.
type Dispatch = fn(Command, &Context) -> Result<()>;

pub fn play(context: &Context, dispatch: Dispatch) -> Result<()> {
    let live = Arc::new(Live::new(context.selection(&[])?));
    let watcher = live.watcher()?;
    let context = &context.following(live.clone());
    report(&live, false);
    let history =
        live.selection.folder.as_ref().filter(|_| page::is_interactive()).map(|folder| folder.0.join(HISTORY_FILE));

    let config = Config::builder().completion_type(CompletionType::List).auto_add_history(true).build();
    let mut editor: Editor<Completion, DefaultHistory> = Editor::with_config(config).map_err(unanswered)?;
    editor.set_helper(Some(Completion(live.clone())));
    history.iter().for_each(|file| _ = editor.load_history(file));
    if let Ok(printer) = editor.create_external_printer() {
        let live = live.clone();
        std::thread::spawn(move || announce_saves(&live, watcher, printer));
    }
    if page::is_interactive() {
        obey("status", context, dispatch).unwrap_or_else(|error| show::error(&error));
        Page::default().hanging(0, DIM, HELP).print()?;
    }
    loop {
        let line = match editor.readline(&prompt(&live)) {
            Err(ReadlineError::Interrupted) => continue,
            Err(ReadlineError::Eof) => return Ok(()),
            line => line.map_err(unanswered)?,
        };
        history.iter().for_each(|file| _ = editor.append_history(file));
        if ["quit", "exit"].contains(&line.trim()) {
            return Ok(());
        }
        // The watcher may not have got to a save that was made an instant ago.
        report(&live, true);
        match obey(&line, context, dispatch) {
            Err(error) if error.kind == Kind::OutputClosed => return Err(error),
            Err(error) if error.kind == Kind::Abandoned => show::notice(&error.message),
            outcome => outcome.unwrap_or_else(|error| show::error(&error)),
        }
    }
}

fn report(live: &Live, is_a_change: bool) {
    match live.refresh() {
        Reload::Unchanged => {}
        Reload::Loaded if is_a_change => show::notice("the rules were reloaded"),
        Reload::Loaded => live.game(&[]).iter().for_each(announce),
        Reload::Broken(error) => {
            show::error(&error);
            show::notice(if is_a_change { KEPT } else { "mend the file and save it" });
        }
    }
}

const KEPT: &str = "the last good rules stay in force until this is mended";

fn announce_saves(live: &Live, mut watcher: Watcher, mut printer: impl ExternalPrinter) {
    loop {
        watcher.wait();
        let message = match live.refresh() {
            Reload::Unchanged => continue,
            Reload::Broken(error) => format!("{}\nnote: {KEPT}\n", show::rendered(&error, false)),
            Reload::Loaded => {
                let warnings = live.rules().map(|rules| {
                    rules.warnings.iter().map(|warning| show::rendered(warning, true) + "\n").collect::<String>()
                });
                format!("{}note: the rules were reloaded\n", warnings.unwrap_or_default())
            }
        };
        if printer.print(message).is_err() {
            return;
        }
    }
}

fn prompt(live: &Live) -> String {
    let whereabouts = || -> Result<String> {
        let game = live.game(&[])?;
        let situation = game.situation()?;
        Ok(format!(
            "{} {}",
            game.rules().calendar.date(situation.clocks.outside),
            game.host.place_in(&situation).short_name()
        ))
    };
    let broken = if live.broken().is_some() { " (a file is broken)" } else { "" };
    format!("{}{broken}> ", text::harmless(&whereabouts().unwrap_or_default()))
}

fn obey(line: &str, context: &Context, dispatch: Dispatch) -> Result<()> {
    let words = shlex::split(line).ok_or_else(|| {
        error!("a quote is not closed").hint("put double quotes round a value with spaces or an apostrophe")
    })?;
    let mut words: Vec<String> = words.into_iter().skip_while(|word| word == "jumptape").collect();
    match words.first().map(String::as_str) {
        None => return Ok(()),
        Some("help" | "?") if words.len() == 1 => return Page::default().hanging(0, BOLD, HELP).print(),
        Some("help") => words = vec![words[1].clone(), "--help".to_owned()],
        Some(_) => {}
    }
    if Cli::command().find_subcommand(&words[0]).is_none() {
        words.insert(0, "run".to_owned());
    }
    match Cli::try_parse_from(["jumptape".to_owned()].into_iter().chain(words)) {
        Err(usage) => usage.print().map_err(crate::Error::unwritten),
        Ok(Cli { command, .. }) if command.never_ends() => {
            Err(error!("that does not end by itself, so it cannot run inside `play`")
                .hint("run it in another terminal"))
        }
        Ok(Cli { command, global }) => dispatch(command, &context.with(global)),
    }
}
