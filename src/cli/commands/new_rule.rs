//! `rules new`.

use std::path::{Path, PathBuf};

use serde_json::json;

use crate::campaign::{Game, Selection};
use crate::cli::args::NewRuleArgs;
use crate::cli::context::Context;
use crate::cli::page::{ACCENT, DIM, PLAIN, left};
use crate::cli::{prompts, show};
use crate::names::procedure::JUMP;
use crate::workshop::{self, Overridable};
use crate::{Result, error, text};

#[derive(Clone, Copy)]
enum NewKind {
    Table,
    Procedure,
    Drive,
}

pub fn new_rule(args: &NewRuleArgs, context: &Context) -> Result<()> {
    let (game, name) = (context.game(&[])?, args.name.as_str());
    let named_kind = kind_named(args);
    if let Some(existing) = Overridable::named(game.rules(), name)? {
        if named_kind.is_some() {
            return Err(error!("the rules already have a `{name}`")
                .hint(format!("give the new one another name, or change that one with `rules new {name}` alone")));
        }
        return report(
            &existing.start_override(&game, args.copy)?,
            &["Edit and save; it is in force at once."],
            context,
        );
    }
    if named_kind.is_none() {
        workshop::expect_new_name(game.rules(), name)?;
    }
    if args.copy {
        return Err(error!("there is no procedure or helper `{name}` to copy").hint("`jumptape run --all` lists them"));
    }
    match (&args.table, &args.dice) {
        (Some(Some(file)), dice) => return import(&game, name, file, dice.as_deref(), context),
        (_, Some(_)) => return Err(error!("--dice is for a table that comes from a file").hint("give --table FILE")),
        _ => {}
    }

    // Outside a campaign there is nowhere for a table or a procedure to go.
    let can_choose = named_kind.is_none() && game.selection.folder.is_some();
    let kind = if can_choose && context.can_ask() { Some(ask_for_kind(name)?) } else { named_kind };
    let rule = text::fold(name);
    match kind {
        Some(NewKind::Table) => report(
            &workshop::start_table(&game, name)?,
            &[&format!("Edit and save, then: jumptape roll {rule}")],
            context,
        ),
        Some(NewKind::Procedure) => report(
            &workshop::start_procedure(&game, name)?,
            &[&format!("Edit and save, then: jumptape run {rule}")],
            context,
        ),
        Some(NewKind::Drive) => {
            report(&workshop::start_pack(&game, name)?, &[&how_to_try(name, &game.selection)], context)
        }
        None => {
            let others = "That is a whole drive. For a roll table, use --table FILE; for a procedure, --procedure.";
            report(&workshop::start_pack(&game, name)?, &[&how_to_try(name, &game.selection), others], context)
        }
    }
}

fn kind_named(args: &NewRuleArgs) -> Option<NewKind> {
    let flags =
        [(args.table.is_some(), NewKind::Table), (args.procedure, NewKind::Procedure), (args.drive, NewKind::Drive)];
    flags.into_iter().find(|(is_given, _)| *is_given).map(|(_, kind)| kind)
}

fn ask_for_kind(name: &str) -> Result<NewKind> {
    let choices = [
        ("table", "results to roll on, with no script", NewKind::Table),
        ("procedure", "a rule with steps, written in Lua", NewKind::Procedure),
        ("drive", "a whole way to travel, as a pack of its own", NewKind::Drive),
    ];
    prompts::choose(&format!("What is `{name}` to be?"), &choices)
}

fn import(game: &Game, name: &str, file: &Path, dice: Option<&str>, context: &Context) -> Result<()> {
    let (written, table) = workshop::import_table(game, name, file, dice)?;
    let json = json!({ "files": written, "dice": table.dice, "rows": table.rows.len(), "comments": table.remarks });
    context.answer(&json, |page| {
        show::rules::wrote(page, &written);
        page.line(PLAIN, format_args!("It is rolled with {}. Check its rows against the book:", table.dice));
        page.table(2, table.rows.iter().map(|(totals, text)| vec![left(ACCENT, totals), left(PLAIN, text)]));
        for remark in &table.remarks {
            page.line(DIM, format_args!("Kept as a comment: {remark}"));
        }
        page.line(DIM, format_args!("Try it: jumptape roll {0}, or jumptape odds {0}", text::fold(name)));
    })
}

fn report(written: &[PathBuf], advice: &[&str], context: &Context) -> Result<()> {
    context.answer(&json!({ "files": written }), |page| {
        show::rules::wrote(page, written);
        for line in advice {
            page.line(DIM, line);
        }
    })
}

/// Outside a campaign, the command must say where the new pack is.
fn how_to_try(pack: &str, selection: &Selection) -> String {
    let mut advice = format!("Try it: jumptape odds {JUMP} --rules {pack}");
    if selection.folder.is_none() {
        let folder = selection.packs.first().map_or(Path::new("."), PathBuf::as_path);
        advice += &format!(" --packs {}", folder.display());
    }
    advice
}
