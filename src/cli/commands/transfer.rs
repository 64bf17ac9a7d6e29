//! `export`, `import` and `restore`.

use serde_json::json;

use super::history::tell_what_players_lack;
use crate::Result;
use crate::campaign::{self, Audience, Folder, Import};
use crate::cli::args;
use crate::cli::context::Context;
use crate::cli::page::{self, DIM, PLAIN};
use crate::cli::show;
use crate::ledger::CASH;

pub fn export(args: &args::ExportArgs, context: &Context) -> Result<()> {
    let folder = Folder::require(context.global.campaign.as_deref())?;
    if args.audience.get() == Audience::Players {
        tell_what_players_lack(&context.journal()?)?;
    }
    page::print_with(|out| campaign::export(&folder, args.format, args.audience.get(), out))
}

pub fn import(args: &args::ImportArgs, context: &Context) -> Result<()> {
    let game = context.game(&[])?;
    let import = Import::read(&game, &args.file, args.decimal)?;
    let unit = game.rules().unit(CASH)?;
    let cash = game.situation()?.cash();
    context.preview(|page| show::import::preview(page, &import, unit, cash))?;
    let mut saved_as = None;
    if !args.dry_run {
        context.confirm("Import these?")?;
        saved_as = Some(import.save(&game)?.entry.id);
    }
    context.answer(&json!({ "entry": saved_as, "import": import }), |page| {
        match saved_as {
            Some(id) => page.line(DIM, format_args!("Saved as entry {id}; `jumptape undo` takes it all back.")),
            None => page.line(DIM, "A dry run: nothing is saved."),
        };
    })
}

pub fn restore(args: &args::RestoreArgs, context: &Context) -> Result<()> {
    let entries = campaign::restore(&args.file, &args.dir)?;
    context.answer(&json!({ "entries": entries }), |page| {
        page.line(PLAIN, format_args!("Rebuilt the campaign in {}; entries: {entries}.", args.dir.display()));
    })
}
