//! `status`, `log`, `ledger`, `undo`, `redo` and `reveal`.

use serde::Serialize;

use super::Context;
use crate::Result;
use crate::campaign::Entry;
use crate::cli::args;
use crate::cli::page::{BOLD, DIM};
use crate::cli::show;

/// How much of a long history a person is shown unless they ask for more.
const RECENT: usize = 20;

pub fn status(context: &Context) -> Result<()> {
    let game = context.game(&[])?;
    let status = game.status(&game.situation()?)?;
    context.answer(&status, |page| {
        show::status::status(page, &status);
        if game.selection.folder.is_none() {
            page.line(DIM, "This is the sample ship; `jumptape new DIR` starts a campaign.");
        }
    })
}

pub fn log(args: &args::LogArgs, context: &Context) -> Result<()> {
    #[derive(Serialize)]
    struct Log<'a> {
        entries: &'a [Entry],
    }
    let journal = context.journal()?;
    let last = args.last.or((!args.all && !context.global.json).then_some(RECENT));
    let entries = match args.entry {
        Some(id) => vec![journal.entry(id)?],
        None if args.audience.players => journal.revealed_entries(last)?,
        None => journal.entries(last, args.all)?,
    };
    context.answer(&Log { entries: &entries }, |page| {
        if args.entry.is_none() && !args.all && entries.first().is_some_and(|first| first.id > 1) {
            page.line(DIM, format_args!("The last {} entries; --last N shows more.", entries.len()));
        }
        if !args.full && args.entry.is_none() {
            return show::entry::list(page, &entries);
        }
        for entry in &entries {
            page.put(DIM, format_args!("#{}{} ", entry.id, if entry.undone { " (undone)" } else { "" }));
            show::entry::whole(page, entry);
            page.end();
        }
    })
}

pub fn ledger(args: &args::LedgerArgs, context: &Context) -> Result<()> {
    let last = args.last.or((!args.all && !context.global.json).then_some(RECENT));
    let statement = context.journal()?.statement(args.audience.get(), &args.unit, last, args.find.as_deref())?;
    context.answer(&statement, |page| show::ledger::statement(page, &statement))
}

pub fn amended(verb: &str, entry: &Entry, context: &Context) -> Result<()> {
    if entry.undone && entry.command.starts_with("rules use") {
        show::notice(
            "campaign.ron still lists the new rules, and the next run will swap to them again; `rules use` changes it",
        );
    }
    context.answer(entry, |page| {
        page.put(BOLD, format_args!("{verb} "));
        show::entry::list(page, &[Entry { undone: false, ..entry.clone() }]);
    })
}
