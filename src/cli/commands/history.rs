//! `status`, `log`, `ledger`, `undo`, `redo`, `reveal` and `catch-up`.

use serde::Serialize;

use crate::Result;
use crate::campaign::{ActedOn, Action, Audience, Entry, EntryView, Journal, Log, PublicEntry};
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
        show::secrets::standing(page, status.players);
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
    let players = journal.head()?.players;
    let json = LogJson { entries: log.entries.iter().map(Entry::to_json).collect() };
    context.answer(&json, |page| {
        show_log(page, &log, Entry::view, args);
        show::secrets::standing(page, players);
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
    if let Some(words) = show::secrets::in_words(journal.head()?.players) {
        show::notice(&words);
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
    acted_on("Undid", &undone, context)
}

pub fn redo(context: &Context) -> Result<()> {
    acted_on("Redid", &context.journal()?.redo(None)?, context)
}

pub fn reveal(entry: Option<i64>, context: &Context) -> Result<()> {
    acted_on("Revealed", &context.journal()?.reveal(entry, None)?, context)
}

fn acted_on(verb: &str, ActedOn { entry, players }: &ActedOn, context: &Context) -> Result<()> {
    context.answer(&entry.to_json(), |page| {
        page.put(BOLD, format_args!("{verb} "));
        show::entry::list(page, &[EntryView { is_undone: false, is_in_the_story: true, ..entry.view() }]);
        show::secrets::standing(page, *players);
    })
}

pub fn catch_up(up_to: Option<i64>, context: &Context) -> Result<()> {
    let ActedOn { entry, players } = context.journal()?.catch_up(up_to, None)?;
    context.answer(&entry.to_json(), |page| {
        page.hanging(
            0,
            PLAIN,
            &format!("The players are past every secret up to entry {}; none is revealed.", entry.id),
        );
        show::secrets::standing(page, players);
    })
}
