//! `rules …`

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::json;

use super::new_rule::new_rule;
use crate::campaign::{Folder, Game, install};
use crate::cli::args::RulesCommand;
use crate::cli::context::{Context, announce};
use crate::cli::page::{BOLD, DIM, GOOD};
use crate::cli::show;
use crate::pack::{Bundle, Layer, quote, split_stack};
use crate::workshop::{self, Checked, Tested};
use crate::{Error, Result, error};

pub fn dispatch(command: RulesCommand, context: &Context) -> Result<()> {
    match command {
        RulesCommand::List => list(context),
        RulesCommand::Use { stack } => swap(&stack, context),
        RulesCommand::Show { name } => {
            let shown = workshop::show(&context.game(&[])?.host, name.as_deref())?;
            context.answer(&shown, |page| show::rules::shown(page, &shown))
        }
        RulesCommand::New(args) => new_rule(&args, context),
        RulesCommand::Check => check(context),
        RulesCommand::Test { packs, watch: false } => test(&packs, context),
        RulesCommand::Test { packs, watch: true } => context.watch(|context| test(&packs, context)),
        RulesCommand::Export { name, chosen, output, replace } => export(&name, &chosen, output, replace, context),
        RulesCommand::Add { file, dry_run } => add(&file, dry_run, context),
    }
}

fn list(context: &Context) -> Result<()> {
    let game = context.game(&[])?;
    let rules = game.rules();
    let library = game.selection.library();
    let mut layers = Vec::new();
    for name in library.names() {
        layers.push(Layer::load(&library, &name)?);
    }
    let mut packs = Vec::new();
    for Layer { pack, manifest } in &layers {
        packs.push(json!({
            "name": pack.name,
            "title": manifest.title,
            "credit": manifest.credit,
            "extends": manifest.extends,
            "built_in": pack.built_in,
            "in_force": rules.has_pack(&pack.name),
        }));
    }
    let json = json!({ "rules": rules.stack, "packs": packs });
    context.answer(&json, |page| show::packs::list(page, &layers, rules))
}

fn swap(stack: &str, context: &Context) -> Result<()> {
    let (game, swapped) = Game::swap(&context.selection(&[])?, split_stack(stack))?;
    announce(&game);
    let entry = &swapped.entry;
    let sheet = &game.rules().sheet;
    let json = json!({ "entry": entry.to_json(), "rules": entry.rules, "borrowed": sheet.borrowed.to_json() });
    context.answer(&json, |page| {
        show::entry::whole(page, &entry.view());
        show::secrets::standing(page, swapped.players);
        show::packs::borrowed_fields(page, sheet);
        if let Some(calendar) = game.rules().calendar_left_unused() {
            let how = format!("to go by it, put calendar: {} in campaign.ron", quote(calendar));
            page.hanging(0, DIM, &format!("These rules bring the calendar {calendar}; {how}."));
        }
    })
}

fn check(context: &Context) -> Result<()> {
    let game = Game::open(context.selection(&[])?)?;
    let Checked { problems, tables, procedures } = workshop::check(&game)?;
    for problem in &problems {
        show::error(problem);
    }
    let messages: Vec<String> = problems.iter().map(Error::to_string).collect();
    let json = json!({ "problems": messages, "tables": tables, "procedures": procedures });
    context.answer(&json, |page| {
        if problems.is_empty() {
            page.line(GOOD, format_args!("No faults found in {tables} tables and {procedures} procedures."));
        }
    })?;
    if !problems.is_empty() {
        return Err(error!("faults found in the rules: {}", problems.len()));
    }
    Ok(())
}

fn test(packs: &[String], context: &Context) -> Result<()> {
    let tested = workshop::test(context.game(&[])?.rules(), packs)?;
    let mut listed = Vec::new();
    let mut failed = 0;
    for Tested { file, name, failure } in &tested {
        listed.push(json!({ "file": file, "name": name, "failure": failure.as_ref().map(Error::to_string) }));
        if let Some(failure) = failure {
            show::error(&failure.clone().within(format_args!("in \"{name}\"")));
            failed += 1;
        }
    }
    let passed = tested.len() - failed;
    context.answer(&json!({ "passed": passed, "failed": failed, "tests": listed }), |page| {
        let style = if failed == 0 { GOOD } else { BOLD };
        page.line(style, format_args!("{passed} passed, {failed} failed"));
    })?;
    if failed > 0 {
        return Err(error!("not every test passed"));
    }
    Ok(())
}

fn export(name: &str, chosen: &[String], output: Option<PathBuf>, replace: bool, context: &Context) -> Result<()> {
    let path = output.unwrap_or_else(|| format!("{name}.jumptape").into());
    if path.exists() && Bundle::read(&path).is_err() {
        return Err(error!("{} is there already, and is no shared pack", path.display()).hint("give another --output"));
    }
    if path.exists() && !replace {
        return Err(error!("{} is there already", path.display()).hint("give another --output, or add --replace"));
    }
    let preview = workshop::export(&context.game(&[])?, name, chosen, &path)?;
    context.answer(&json!({ "file": path, "pack": preview }), |page| {
        show::rules::preview(page, &preview);
        show::rules::wrote(page, std::slice::from_ref(&path));
    })
}

fn add(file: &Path, dry_run: bool, context: &Context) -> Result<()> {
    let selection = context.selection(&[])?;
    let folder = selection.folder.as_ref().ok_or_else(Folder::needed)?;
    let bundle = Arc::new(Bundle::read(file)?);
    let preview = workshop::preview(&selection, bundle.clone())?;
    context.preview(|page| show::rules::preview(page, &preview))?;
    let mut written = Vec::new();
    if !dry_run {
        context.confirm("Install it?")?;
        written = install(folder, &bundle.to_pack()?)?;
    }
    context.answer(&json!({ "files": written, "pack": preview }), |page| {
        show::rules::wrote(page, &written);
        if dry_run {
            page.line(DIM, "A dry run: nothing is installed.");
        } else {
            page.line(DIM, format_args!("To play it: jumptape rules use {}", preview.stack.join(",")));
        }
    })
}
