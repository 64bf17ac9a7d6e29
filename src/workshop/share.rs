//! House rules as one file, and such a file installed.

use std::path::Path;
use std::sync::Arc;

use indexmap::IndexMap;
use serde::Serialize;

use super::edit::{with_figure, with_ron};
use super::show::figures;
use crate::campaign::{Game, Selection};
use crate::error::Source;
use crate::names::pack::is_house;
use crate::names::{setting, table};
use crate::pack::{
    Bundle, Layer, MANIFEST_NAME, Node, PackFile, Recipe, Role, Rules, Script, helper_name, is_required_by, quote,
    read_ron,
};
use crate::script::Host;
use crate::{Result, error, files, text};

/// A figure's path, its value before, and its value after.
pub type ChangedFigure = (String, Option<String>, Option<String>);

/// What a shared pack would do to the rules that it is for.
#[derive(Debug, Serialize)]
pub struct Preview {
    pub name: String,
    pub title: Option<String>,
    pub credit: Option<String>,
    /// The stack to play it in.
    pub stack: Vec<String>,
    pub figures: Vec<ChangedFigure>,
    pub replaces: Vec<String>,
    pub adds: Vec<String>,
    /// Each with whether it is new.
    pub helpers: Vec<(String, bool)>,
    pub calendar: Option<String>,
    pub tests: usize,
}

/// Writes a pack of the game master's own, or else house rules under a new name, as one file.
pub fn export(game: &Game, name: &str, chosen: &[String], to: &Path) -> Result<Preview> {
    let library = game.selection.library();
    let (mut bundle, selection) = if library.names().contains(name) {
        let Layer { pack, .. } = Layer::load(&library, name)?;
        if pack.built_in || is_house(name) || !chosen.is_empty() {
            return Err(
                error!("there is already a pack called `{name}`").hint("export these under a name of their own")
            );
        }
        // It is shown as someone who does not have it yet would see it.
        (bundle_of(name, pack.files.iter())?, &Selection::default())
    } else {
        (bundle_of(name, house_rules(game.rules(), chosen)?.into_iter())?, &game.selection)
    };
    let has_calendars = bundle.to_pack()?.file(Role::Table, table::CALENDARS).is_some();
    if game.rules().has_pack(name) || has_calendars {
        add_calendar(&mut bundle, game.rules())?;
    }
    let ron = bundle.to_ron()?;
    let preview = preview(selection, bundle.into())?;
    files::create_or_replace(to, &ron)?;
    Ok(preview)
}

/// A calendar of the game master's own goes with the rules that are played by it, and is named in their manifest.
fn add_calendar(bundle: &mut Bundle, rules: &Rules) -> Result<()> {
    let (name, calendars) = (rules.calendar_name.as_str(), rules.data.require(table::CALENDARS)?);
    let is_built_in = |calendar: &Node| {
        let files = rules.layers.iter().filter(|layer| layer.pack.built_in).flat_map(|layer| &layer.pack.files);
        files.into_iter().any(|file| Arc::ptr_eq(&file.source, &calendar.span.source))
    };
    if calendars.get(name).is_none_or(is_built_in) {
        return Ok(());
    }
    let pack = bundle.to_pack()?;
    let text_of = |role, file| pack.file(role, file).cloned().unwrap_or_else(|| Source::new(file, ""));
    let own_calendars = text_of(Role::Table, table::CALENDARS);
    if read_ron(&own_calendars)?.get(name).is_none() {
        bundle.set_file(Role::Table, table::CALENDARS, with_figure(&own_calendars, calendars, &[name])?);
    }
    let wanted = format!("(settings: ({}: {}))", setting::CALENDAR, quote(name));
    let manifest = with_ron(&text_of(Role::Manifest, MANIFEST_NAME), &wanted, &["settings", setting::CALENDAR])?;
    bundle.set_file(Role::Manifest, MANIFEST_NAME, manifest);
    Ok(())
}

fn bundle_of<'a>(name: &str, files: impl Iterator<Item = &'a PackFile>) -> Result<Bundle> {
    Bundle::new(name, files.map(|file| (file.role, file.name.as_str(), &*file.source.text)))
}

/// The `chosen` house rules, or all of them, with the helpers that they need and their tests.
fn house_rules<'a>(rules: &'a Rules, chosen: &[String]) -> Result<Vec<&'a PackFile>> {
    let has_rules = |&layer: &usize| rules.layers[layer].pack.files.iter().any(|file| file.role != Role::Manifest);
    let Some(house) = rules.layers.iter().rposition(|layer| is_house(&layer.pack.name)).filter(has_rules) else {
        return Err(error!("there are no house rules to export").hint("`jumptape rules new prices` starts one"));
    };
    let own = &rules.layers[house].pack.files;
    if let Some(unknown) = chosen.iter().find(|wanted| !own.iter().any(|file| is_called(file, wanted))) {
        return Err(error!("there is no house rule `{unknown}`").suggest(unknown, own.iter().map(|file| &file.name)));
    }
    let is_chosen = |file: &PackFile| chosen.is_empty() || chosen.iter().any(|wanted| is_called(file, wanted));
    let mut picked: Vec<&PackFile> = own.iter().filter(|file| file.role == Role::Manifest || is_chosen(file)).collect();

    let script_of = |file: &PackFile| -> Option<&Script> {
        rules.scripts.iter().find(|script| Arc::ptr_eq(&script.source, &file.source))
    };
    let mut waiting: Vec<&Script> = picked.iter().filter_map(|file| script_of(file)).collect();
    while let Some(script) = waiting.pop() {
        for file in own {
            if let Some(helper) = script_of(file)
                && !picked.contains(&file)
                && is_required_by(helper, script)?
            {
                picked.push(file);
                waiting.push(helper);
            }
        }
    }
    Ok(picked)
}

/// `prices`, `prices.ron` or `lib.tanks`.
fn is_called(file: &PackFile, wanted: &str) -> bool {
    let is_that_helper =
        file.role == Role::Lib && helper_name(wanted).is_some_and(|name| text::same_name(name, &file.name));
    is_that_helper || text::same_name(&file.name, wanted) || Path::new(&file.source.path).ends_with(wanted)
}

/// Loads a shared pack over the system that it is for, without writing it anywhere.
pub fn preview(selection: &Selection, bundle: Arc<Bundle>) -> Result<Preview> {
    let name = bundle.name.clone();
    let mut recipe = Recipe { with_house: false, sheet: None, settings: None, ..selection.recipe()? };
    recipe.library.preview(bundle)?;
    recipe.put_on_top(&name)?;
    let Layer { pack, manifest } = Layer::load(&recipe.library, &name)?;
    let before = Rules::load(&Recipe { stack: recipe.stack[..recipe.stack.len() - 1].to_vec(), ..recipe.clone() })?;
    let after = Arc::new(Rules::load(&recipe)?);
    Host::new(after.clone())?.load_all()?;

    let (replaces, adds) =
        pack.all(Role::Procedure).map(|file| file.name.clone()).partition(|name| before.procedure(name).is_ok());
    let tests = pack.all(Role::Test).count();
    Ok(Preview {
        name,
        title: manifest.title,
        credit: manifest.credit,
        stack: recipe.stack,
        figures: changed_figures(&before, &after)?,
        replaces,
        adds,
        helpers: pack.all(Role::Lib).map(|file| (file.name.clone(), before.helper(&file.name).is_none())).collect(),
        calendar: after.brought_calendar.clone().filter(|_| after.brought_calendar != before.brought_calendar),
        tests,
    })
}

fn changed_figures(before: &Rules, after: &Rules) -> Result<Vec<ChangedFigure>> {
    let values = |rules: &Rules| -> Result<IndexMap<_, _>> {
        Ok(figures(rules)?.into_iter().map(|figure| (figure.path, figure.value)).collect())
    };
    let (old, new) = (values(before)?, values(after)?);
    let removed = old.keys().filter(|path| !new.contains_key(*path));
    let changed = new.keys().chain(removed).filter(|path| old.get(*path) != new.get(*path));
    Ok(changed.map(|path| (path.clone(), old.get(path).cloned(), new.get(path).cloned())).collect())
}
