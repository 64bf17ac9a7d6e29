//! `export`, `import` and `restore`.

use std::io::{self, BufWriter, Seek, Write};
use std::path::Path;

use serde_json::json;

use super::history::tell_what_players_lack;
use crate::campaign::{self, Audience, Folder, Import, Restored};
use crate::cli::args;
use crate::cli::context::Context;
use crate::cli::page::{self, BOLD, DIM, PLAIN};
use crate::cli::{prompts, show};
use crate::files::DraftFile;
use crate::ledger::CASH;
use crate::{Error, Result, error};

const MOST_KEPT_IN_MEMORY: usize = 4 << 20;

pub fn export(args: &args::ExportArgs, context: &Context) -> Result<()> {
    let folder = Folder::require(context.global.campaign.as_deref())?;
    let journal = context.journal()?;
    if args.audience.get() == Audience::Players {
        tell_what_players_lack(&journal)?;
    }
    let write = |file: &mut dyn Write| {
        let mut out = BufWriter::new(file);
        for note in campaign::export(&folder, args.format, args.audience.get(), &mut out)? {
            show::notice(&note);
        }
        out.flush().map_err(Error::unwritten)
    };
    if let Some(path) = &args.out {
        expect_safe_to_write(path, args, &folder)?;
        let mut draft = DraftFile::of(path)?;
        write(&mut draft.file)?;
        draft.put_in_place()?;
        return context.answer(&json!({ "file": path }), |page| {
            page.put(PLAIN, "Wrote ").line(BOLD, path.display());
        });
    }
    // A reader such as `less` may take its time, and must not keep others from saving meanwhile.
    let mut whole = tempfile::spooled_tempfile(MOST_KEPT_IN_MEMORY);
    write(&mut whole)?;
    whole.rewind().map_err(Error::unwritten)?;
    page::print_with(|out| io::copy(&mut whole, out).map(drop).map_err(Error::unwritten))
}

/// Even `--replace` is not taken to mean the journal, the ship or a map.
fn expect_safe_to_write(path: &Path, args: &args::ExportArgs, folder: &Folder) -> Result<()> {
    let Ok(real_path) = path.canonicalize() else { return Ok(()) };
    let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let maps = folder.config().map(|config| config.maps).unwrap_or_default();
    let is_a_map = maps.iter().any(|map| map.path.canonicalize().is_ok_and(|map| map == real_path));
    if is_a_map || !args.format.endings().contains(&ending.as_str()) {
        return Err(error!("{} is there already, and may be no export", path.display())
            .hint(format!("give a new name that ends in .{}", args.format.endings()[0])));
    }
    if !args.replace {
        return Err(error!("{} is there already", path.display()).hint("give a new name, or add --replace"));
    }
    Ok(())
}

pub fn import(args: &args::ImportArgs, context: &Context) -> Result<()> {
    let game = context.game(&[])?;
    let mut import = Import::read(&game, &args.file, args.decimal)?;
    if args.history || (import.looks_like_history && !args.add && is_history(&mut import, args, context)?) {
        import.make_history();
    }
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

/// Asks about a sheet that ends on the present cash. With nobody to ask, neither answer is safe.
fn is_history(import: &mut Import, args: &args::ImportArgs, context: &Context) -> Result<bool> {
    const FINDING: &str = "the sheet ends on the cash that the campaign has now, so adding it would count it twice";
    const CHOICES: &str = "--history keeps its rows and leaves the cash as it is; --add adds them all the same";
    if args.dry_run {
        import.notes.push(format!("{FINDING}. {CHOICES}"));
        return Ok(false);
    }
    if !context.can_ask() {
        return Err(Error::new(FINDING).hint(CHOICES));
    }
    show::notice(FINDING);
    prompts::agrees("Keep its rows as history, and leave the cash as it is?")
}

pub fn restore(args: &args::RestoreArgs, context: &Context) -> Result<()> {
    let Restored { entries, renamed } = campaign::restore(&args.file, &args.dir)?;
    for (old, new) in renamed {
        show::notice(&format!(
            "{old} is now {new}, a name that Windows allows; change it in campaign.ron if it is there"
        ));
    }
    context.answer(&json!({ "entries": entries }), |page| {
        page.line(PLAIN, format_args!("Rebuilt the campaign in {}; entries: {entries}.", args.dir.display()));
    })
}
