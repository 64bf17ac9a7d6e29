//! `rules …`

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::json;

use crate::campaign::{Folder, Game};
use crate::cli::args::RulesCommand;
use crate::cli::context::{Context, announce};
use crate::cli::page::{ACCENT, BOLD, DIM, GOOD, PLAIN, Page, left};
use crate::cli::show;
use crate::pack::{Bundle, Layer, split_stack};
use crate::workshop;
use crate::{Error, Result, error};

pub fn dispatch(command: RulesCommand, context: &Context) -> Result<()> {
    match command {
        RulesCommand::List => list(context),
        RulesCommand::Use { stack } => swap(&stack, context),
        RulesCommand::Show { name } => {
            let shown = workshop::show(context.game(&[])?.rules(), name.as_deref())?;
            context.answer(&shown, |page| show::rules::shown(page, &shown))
        }
        RulesCommand::New { name, copy } => new(&name, copy, context),
        RulesCommand::Check => check(context),
        RulesCommand::Test { packs, watch: false } => test(&packs, context),
        RulesCommand::Test { packs, watch: true } => context.watch(|context| test(&packs, context)),
        RulesCommand::Export { name, chosen, output } => export(&name, &chosen, output, context),
        RulesCommand::Add { file, dry_run } => add(&file, dry_run, context),
    }
}

fn list(context: &Context) -> Result<()> {
    let game = context.game(&[])?;
    let (rules, library) = (game.rules(), game.selection.library());
    let layers = library.names().iter().map(|name| Layer::load(&library, name)).collect::<Result<Vec<_>>>()?;
    let standing = |name: &str| match (rules.has_pack(name), rules.asleep.iter().any(|layer| layer.pack.name == name)) {
        (true, _) => "in force",
        (_, true) => "asleep",
        _ => "",
    };
    let described = layers.iter().map(|Layer { pack, manifest }| {
        json!({
            "name": pack.name, "title": manifest.title, "credit": manifest.credit, "extends": manifest.extends,
            "built_in": pack.built_in, "in_force": rules.has_pack(&pack.name),
        })
    });
    context.answer(&json!({ "rules": rules.stack, "packs": described.collect::<Vec<_>>() }), |page| {
        let rows = layers.iter().flat_map(|Layer { pack, manifest }| {
            let title = manifest.title.as_deref().unwrap_or("House rules");
            let credit = manifest.credit.as_ref().filter(|credit| !credit.is_empty());
            let credit = credit.map(|credit| vec![left(PLAIN, ""), left(PLAIN, ""), left(DIM, credit)]);
            [Some(vec![left(ACCENT, &pack.name), left(GOOD, standing(&pack.name)), left(PLAIN, title)]), credit]
        });
        page.table(0, rows.flatten());
    })
}

fn swap(stack: &str, context: &Context) -> Result<()> {
    let (game, swapped) = Game::swap(&context.selection(&[])?, split_stack(stack))?;
    let entry = &swapped.entry;
    announce(&game);
    let sheet = &game.rules().sheet;
    context.answer(
        &json!({ "entry": entry.to_json(), "rules": entry.rules, "borrowed": sheet.borrowed.to_json() }),
        |page| {
            show::entry::whole(page, &entry.view());
            show::entry::held_back(page, swapped.held_back_by);
            if !sheet.borrowed_names().is_empty() {
                page.end().line(
                    BOLD,
                    "These are borrowed from the sample ship. To make them your own, paste them into ship.ron:",
                );
                let ron = sheet.borrowed.to_ron();
                page.lines(PLAIN, ron.trim_start_matches("(\n").trim_end_matches(')'));
                if !sheet.has_sample_crew && sheet.borrowed.get(crate::names::key::CREW).is_some() {
                    page.line(DIM, "Put each person's fields beside those that they already have.");
                }
            }
        },
    )
}

fn new(name: &str, copy: bool, context: &Context) -> Result<()> {
    let game = context.game(&[])?;
    let written = workshop::scaffold(&game, name, copy)?;
    context.answer(&json!({ "files": written }), |page| {
        wrote(page, &written);
        let is_pack = written.iter().any(|path| path.ends_with("rules.ron"));
        let packs = game
            .selection
            .folder
            .is_none()
            .then(|| game.selection.packs.first().map_or(Path::new("."), PathBuf::as_path));
        let packs = packs.map(|folder| format!(" --packs {}", folder.display())).unwrap_or_default();
        page.line(
            DIM,
            if is_pack {
                format!("Try it: jumptape odds jump --rules {name}{packs}")
            } else {
                "Edit and save; it is in force at once.".to_owned()
            },
        );
    })
}

fn wrote(page: &mut Page, paths: &[PathBuf]) {
    let here = std::env::current_dir().unwrap_or_default();
    paths
        .iter()
        .for_each(|path| _ = page.put(PLAIN, "Wrote ").line(BOLD, path.strip_prefix(&here).unwrap_or(path).display()));
}

fn check(context: &Context) -> Result<()> {
    let checked = workshop::check(&Game::open(context.selection(&[])?)?)?;
    checked.problems.iter().for_each(show::error);
    let problems: Vec<String> = checked.problems.iter().map(Error::to_string).collect();
    context.answer(
        &json!({ "problems": problems, "tables": checked.tables, "procedures": checked.procedures }),
        |page| {
            if problems.is_empty() {
                page.line(
                    GOOD,
                    format_args!("No faults found in {} tables and {} procedures.", checked.tables, checked.procedures),
                );
            }
        },
    )?;
    if problems.is_empty() { Ok(()) } else { Err(error!("faults found in the rules: {}", problems.len())) }
}

fn test(packs: &[String], context: &Context) -> Result<()> {
    let tested = workshop::test(context.game(&[])?.rules(), packs)?;
    let failures: Vec<Error> = tested
        .iter()
        .filter_map(|test| Some(test.failure.clone()?.within(format_args!("in \"{}\"", test.name))))
        .collect();
    failures.iter().for_each(show::error);
    let (passed, failed) = (tested.len() - failures.len(), failures.len());
    let listed = tested.iter().map(
        |test| json!({ "file": test.file, "name": test.name, "failure": test.failure.as_ref().map(Error::to_string) }),
    );
    context.answer(&json!({ "passed": passed, "failed": failed, "tests": listed.collect::<Vec<_>>() }), |page| {
        page.line(if failed == 0 { GOOD } else { BOLD }, format_args!("{passed} passed, {failed} failed"));
    })?;
    if failed == 0 { Ok(()) } else { Err(error!("not every test passed")) }
}

fn export(name: &str, chosen: &[String], output: Option<PathBuf>, context: &Context) -> Result<()> {
    let path = output.unwrap_or_else(|| format!("{name}.jumptape").into());
    let preview = workshop::export(&context.game(&[])?, name, chosen, &path)?;
    context.answer(&json!({ "file": path, "pack": preview }), |page| {
        show::rules::preview(page, &preview);
        wrote(page, std::slice::from_ref(&path));
    })
}

fn add(file: &Path, dry_run: bool, context: &Context) -> Result<()> {
    let selection = context.selection(&[])?;
    let folder = selection.folder.as_ref().ok_or_else(Folder::needed)?;
    let bundle = Arc::new(Bundle::read(file)?);
    let preview = workshop::preview(&selection, bundle.clone())?;
    if !context.global.json {
        context.answer(&(), |page| show::rules::preview(page, &preview))?;
    }
    if !dry_run {
        context.confirm("Install it?")?;
    }
    let written = if dry_run { Vec::new() } else { workshop::install(folder, &bundle)? };
    context.answer(&json!({ "files": written, "pack": preview }), |page| {
        wrote(page, &written);
        page.line(
            DIM,
            if dry_run {
                "A dry run: nothing is installed.".to_owned()
            } else {
                format!("To play it: jumptape rules use {}", preview.stack.join(","))
            },
        );
    })
}
