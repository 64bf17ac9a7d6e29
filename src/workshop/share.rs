//! House rules as one file, and such a file installed.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexMap;
use serde::Serialize;

use super::show::show;
use crate::campaign::{Folder, Game, Selection};
use crate::names::pack::is_house;
use crate::pack::{Bundle, Layer, PackFile, Recipe, Role, Rules, Script, is_required_by};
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
    pub tests: usize,
}

/// Writes a pack of the game master's own, or else house rules under a new name, as one file.
pub fn export(game: &Game, name: &str, chosen: &[String], to: &Path) -> Result<Preview> {
    let library = game.selection.library();
    let (bundle, selection) = if library.names().contains(name) {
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
    let ron = bundle.to_ron()?;
    let preview = preview(selection, bundle.into())?;
    files::create(to, &ron)?;
    Ok(preview)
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

/// `prices` or `prices.ron`.
fn is_called(file: &PackFile, wanted: &str) -> bool {
    text::same_name(&file.name, wanted) || Path::new(&file.source.path).ends_with(wanted)
}

/// Loads a shared pack over the system that it is for, without writing it anywhere.
pub fn preview(selection: &Selection, bundle: Arc<Bundle>) -> Result<Preview> {
    let name = bundle.name.clone();
    let mut recipe = Recipe { with_house: false, sheet: None, settings: None, ..selection.recipe()? };
    if recipe.library.names().iter().any(|taken| text::same_name(taken, &name)) {
        return Err(error!("there is already a pack called `{name}`")
            .hint("nothing is overwritten; remove or rename that one first"));
    }
    recipe.library.previewed = Some(bundle);
    let Layer { pack, manifest } = Layer::load(&recipe.library, &name)?;
    let needed: Vec<String> = manifest.amends.iter().chain(&manifest.extends).cloned().collect();
    let in_force = Rules::load(&recipe)?;
    if !needed.iter().all(|system| in_force.has_pack(system)) {
        recipe.stack = needed;
    }
    let before = Rules::load(&recipe)?;
    recipe.stack.push(name.clone());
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
        tests,
    })
}

fn changed_figures(before: &Rules, after: &Rules) -> Result<Vec<ChangedFigure>> {
    let values = |rules: &Rules| -> Result<IndexMap<_, _>> {
        Ok(show(rules, None)?.figures.into_iter().map(|figure| (figure.path, figure.value)).collect())
    };
    let (old, new) = (values(before)?, values(after)?);
    let removed = old.keys().filter(|path| !new.contains_key(*path));
    let changed = new.keys().chain(removed).filter(|path| old.get(*path) != new.get(*path));
    Ok(changed.map(|path| (path.clone(), old.get(path).cloned(), new.get(path).cloned())).collect())
}

/// Writes a pack into the campaign, in folders of its own and over nothing.
pub fn install(folder: &Folder, bundle: &Bundle) -> Result<Vec<PathBuf>> {
    let pack = bundle.to_pack()?;
    let homes = ["scripts", "data"].map(|side| folder.0.join(side).join(&pack.name));
    if let Some(taken) = homes.iter().find(|home| home.symlink_metadata().is_ok()) {
        return Err(
            error!("{} is there already", taken.display()).hint("nothing is overwritten; remove or rename it first")
        );
    }
    let mut written = Vec::new();
    for file in &pack.files {
        let path = folder.0.join(file.role.path(&pack.name, &file.name));
        if let Err(error) = files::create(&path, file.source.text.as_bytes()) {
            // Half a pack would be worse than none, and both folders are known to be new.
            for home in &homes {
                std::fs::remove_dir_all(home).ok();
            }
            return Err(error);
        }
        written.push(path);
    }
    Ok(written)
}
