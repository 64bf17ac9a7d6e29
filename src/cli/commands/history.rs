//! `status`, `log`, `ledger`, `undo`, `redo`, `reveal` and `catch-up`.

use serde::Serialize;

use crate::Result;
use crate::campaign::{Action, Amended, Audience, Entry, EntryView, Journal, Log, PublicEntry};
use crate::cli::args::{LedgerArgs, LogArgs};
use crate::cli::context::Context;
use crate::cli::page::{BOLD, DIM, PLAIN, Page};
use crate::cli::show;

/// How much of a long history a person is shown unless they ask for more.
const RECENT: usize = 20;

#[derive(Serialize)]
struct LogJson<T> {
    entries: Vec<T>,
}

pub fn status(context: &Context) -> Result<()> {
    let game = context.game(&[])?;
    let status = game.status(&game.head()?)?;
    context.answer(&status, |page| {
        show::status::status(page, &status);
        if game.selection.folder.is_none() {
            page.line(DIM, "This is the sample ship; `jumptape new DIR` starts a campaign.");
        }
        show::entry::held_back(page, status.players_held_back_by);
    })
}

/// Nothing means all of them.
fn how_many(last: Option<usize>, all: bool, context: &Context) -> Option<usize> {
    if all || context.global.json { last } else { last.or(Some(RECENT)) }
}

pub fn log(args: &LogArgs, context: &Context) -> Result<()> {
    let journal = context.journal()?;
    let last = how_many(args.last, args.all, context);
    if args.audience.get() == Audience::Players {
        tell_what_players_lack(&journal)?;
        let log = journal.as_known_to(Audience::Players, |known| known.public_log(last))?;
        let json = LogJson { entries: log.entries.iter().map(PublicEntry::to_json).collect() };
        return context.answer(&json, |page| show_log(page, &log, PublicEntry::view, args));
    }
    let log = match args.entry {
        Some(id) => Log { entries: vec![journal.entry(id)?], has_earlier: false },
        None => journal.log(last, args.all)?,
    };
    let held_back_by = journal.head()?.held_back_by;
    let json = LogJson { entries: log.entries.iter().map(Entry::to_json).collect() };
    context.answer(&json, |page| {
        show_log(page, &log, Entry::view, args);
        show::entry::held_back(page, held_back_by);
    })
}

fn show_log<T>(page: &mut Page, log: &Log<T>, view: fn(&T) -> EntryView, args: &LogArgs) {
    if log.has_earlier {
        page.line(DIM, format_args!("The last {} entries; --last N shows more.", log.entries.len()));
    }
    let entries: Vec<EntryView> = log.entries.iter().map(view).collect();
    if args.full || args.entry.is_some() {
        show::entry::in_full(page, &entries);
    } else {
        show::entry::list(page, &entries);
    }
}

/// For the game master who asks for the players' view. It is not part of the output that is handed on.
pub fn tell_what_players_lack(journal: &Journal) -> Result<()> {
    if let Some(entry) = journal.head()?.held_back_by {
        show::notice(&show::entry::held_back_in_words(entry));
    }
    Ok(())
}

pub fn ledger(args: &LedgerArgs, context: &Context) -> Result<()> {
    let journal = context.journal()?;
    let audience = args.audience.get();
    if audience == Audience::Players {
        tell_what_players_lack(&journal)?;
    }
    let last = how_many(args.last, args.all, context);
    let statement = journal.as_known_to(audience, |known| known.statement(&args.unit, last, args.find.as_deref()))?;
    context.answer(&statement, |page| show::ledger::statement(page, &statement, audience))
}

pub fn undo(context: &Context) -> Result<()> {
    let undone = context.journal()?.undo(None)?;
    if matches!(undone.entry.action, Action::SwapRules(_)) {
        show::notice(
            "campaign.ron still lists the new rules, and the next run will swap to them again; `rules use` changes it",
        );
    }
    amended("Undid", &undone, context)
}

pub fn redo(context: &Context) -> Result<()> {
    amended("Redid", &context.journal()?.redo(None)?, context)
}

pub fn reveal(entry: Option<i64>, context: &Context) -> Result<()> {
    amended("Revealed", &context.journal()?.reveal(entry, None)?, context)
}

fn amended(verb: &str, Amended { entry, held_back_by }: &Amended, context: &Context) -> Result<()> {
    context.answer(&entry.to_json(), |page| {
        page.put(BOLD, format_args!("{verb} "));
        show::entry::list(page, &[EntryView { is_undone: false, is_in_the_story: true, ..entry.view() }]);
        show::entry::held_back(page, *held_back_by);
    })
}

pub fn catch_up(up_to: Option<i64>, context: &Context) -> Result<()> {
    let journal = context.journal()?;
    let Amended { entry, held_back_by } = journal.catch_up(up_to, None)?;
    let in_brief_after = journal.as_known_to(Audience::Players, |known| Ok(known.in_brief_after()))?;
    context.answer(&entry.to_json(), |page| {
        let passed = format!("The players are past entry {}, which stays secret.", entry.id);
        page.hanging(0, PLAIN, &format!("{passed} They see the date, place and money that came of it."));
        if let Some(secret) = in_brief_after {
            let why = format!("Later rolls could give it away, so they see no working until you `reveal {secret}`.");
            page.hanging(0, DIM, &why);
        }
        show::entry::held_back(page, held_back_by);
    })
}
