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
    if !context.global.json {
        let (unit, cash) = (game.rules().unit(CASH)?, game.situation()?.cash());
        context.answer(&(), |page| show::import::preview(page, &import, unit, cash))?;
    }
    if !args.dry_run {
        context.confirm("Import these?")?;
    }
    let entry = (!args.dry_run).then(|| import.save(&game)).transpose()?.map(|saved| saved.entry.id);
    context.answer(&json!({ "entry": entry, "import": import }), |page| {
        page.line(
            DIM,
            entry.map_or("A dry run: nothing is saved.".to_owned(), |id| {
                format!("Saved as entry {id}; `jumptape undo` takes it all back.")
            }),
        );
    })
}

pub fn restore(args: &args::RestoreArgs, context: &Context) -> Result<()> {
    let entries = campaign::restore(&args.file, &args.dir)?;
    context.answer(&json!({ "entries": entries }), |page| {
        _ = page.line(PLAIN, format_args!("Rebuilt the campaign in {}; entries: {entries}.", args.dir.display()))
    })
}
