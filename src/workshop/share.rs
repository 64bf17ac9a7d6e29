//! House rules as one file, and such a file installed.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexMap;
use serde::Serialize;

use super::show::show;
use crate::campaign::{Folder, Game, Selection};
use crate::pack::{Bundle, HOUSE, Layer, PackFile, Recipe, Role, Rules};
use crate::script::Host;
use crate::{Result, error, files, text};

/// What a shared pack would do to the rules that it is for.
#[derive(Debug, Serialize)]
pub struct Preview {
    pub name: String,
    pub title: Option<String>,
    pub credit: Option<String>,
    /// The stack to play it in.
    pub stack: Vec<String>,
    /// Each figure's path, its value before, and its value after.
    pub figures: Vec<(String, Option<String>, Option<String>)>,
    pub replaces: Vec<String>,
    pub adds: Vec<String>,
    pub tests: usize,
}

/// Writes a pack of the game master's own, or else house rules under a new name, as one file.
pub fn export(game: &Game, name: &str, chosen: &[String], to: &Path) -> Result<Preview> {
    let library = game.selection.library();
    let (bundle, selection) = if library.names().contains(name) {
        let Layer { pack, .. } = Layer::load(&library, name)?;
        if pack.built_in || name.starts_with(HOUSE) || !chosen.is_empty() {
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
    files::create(to, &ron).map(|()| preview)
}

fn bundle_of<'a>(name: &str, files: impl Iterator<Item = &'a PackFile>) -> Result<Bundle> {
    Bundle::new(name, files.map(|file| (file.role, file.name.as_str(), &*file.source.text)))
}

/// The `chosen` house rules, or all of them, with the helpers that they need and their tests.
fn house_rules<'a>(rules: &'a Rules, chosen: &[String]) -> Result<Vec<&'a PackFile>> {
    let house = rules.layers.iter().rfind(|layer| layer.pack.name.starts_with(HOUSE));
    let house = house.filter(|house| house.pack.files.iter().any(|file| file.role != Role::Manifest));
    let own = &house
        .ok_or_else(|| error!("there are no house rules to export").hint("`jumptape rules new prices` starts one"))?
        .pack
        .files;
    let is_named = |file: &PackFile, wanted: &String| {
        text::same_name(&file.name, wanted) || file.source.path.ends_with(&format!("/{wanted}"))
    };
    if let Some(unknown) = chosen.iter().find(|wanted| !own.iter().any(|file| is_named(file, wanted))) {
        return Err(error!("there is no house rule `{unknown}`").suggest(unknown, own.iter().map(|file| &file.name)));
    }
    let mut picked: Vec<&PackFile> = own
        .iter()
        .filter(|file| {
            file.role == Role::Manifest || chosen.is_empty() || chosen.iter().any(|wanted| is_named(file, wanted))
        })
        .collect();
    let is_needed = |helper: &PackFile, picked: &[&PackFile]| {
        picked.iter().any(|file| file.source.text.contains(&format!("lib.{}", helper.name)))
    };
    while let Some(helper) =
        own.iter().find(|file| file.role == Role::Lib && !picked.contains(file) && is_needed(file, &picked))
    {
        picked.push(helper);
    }
    Ok(picked)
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

    let values = |rules: &Rules| -> Result<IndexMap<_, _>> {
        Ok(show(rules, None)?.figures.into_iter().map(|figure| (figure.path, figure.value)).collect())
    };
    let (old, new) = (values(&before)?, values(&after)?);
    let paths = new.keys().chain(old.keys().filter(|path| !new.contains_key(*path)));
    let figures = paths
        .filter(|path| old.get(*path) != new.get(*path))
        .map(|path| (path.clone(), old.get(path).cloned(), new.get(path).cloned()));
    let (replaces, adds) =
        pack.all(Role::Procedure).map(|file| file.name.clone()).partition(|name| before.procedure(name).is_ok());
    let tests = pack.all(Role::Test).count();
    Ok(Preview {
        name,
        title: manifest.title,
        credit: manifest.credit,
        stack: recipe.stack,
        figures: figures.collect(),
        replaces,
        adds,
        tests,
    })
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
    let write = |file: &PackFile| {
        let path = folder.0.join(file.role.path(&pack.name, &file.name));
        files::create(&path, &file.source.text).map(|()| path)
    };
    // Half a pack would be worse than none, and both folders are known to be new.
    pack.files
        .iter()
        .map(write)
        .collect::<Result<_>>()
        .inspect_err(|_| homes.iter().for_each(|home| _ = std::fs::remove_dir_all(home)))
}
