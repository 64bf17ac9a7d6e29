//! Starts a house rule or a pack, as files that already work.

use std::path::{Path, PathBuf};

use crate::campaign::{Game, house_manifest, write_stubs};
use crate::pack::{HOUSE, Role, Rules, is_plain_name};
use crate::{Result, error, files, text};

const NEW_PACK: [(Role, &str, &str); 4] = [
    (Role::Manifest, "rules", include_str!("../../templates/rules.ron")),
    (Role::Table, "drive", include_str!("../../templates/drive.ron")),
    (Role::Procedure, "jump", include_str!("../../templates/jump.lua")),
    (Role::Test, "jump", include_str!("../../templates/jump_test.lua")),
];
const WRAPPER: &str = include_str!("../../templates/wrapper.lua");

/// Starts an override of the table or procedure called `name`, or else a pack of that name. With
/// `copy`, a procedure's whole script is the start. Returns the files that it wrote.
pub fn scaffold(game: &Game, name: &str, copy: bool) -> Result<Vec<PathBuf>> {
    let (rules, library) = (game.rules(), game.selection.library());
    let root = library.roots().next().cloned().unwrap_or_default();
    let (stem, ending) = name.rsplit_once('.').unwrap_or((name, ""));
    let stem = text::fold(stem);
    let table = rules.data.get(&stem)?.filter(|_| ending != "lua");
    let procedure = rules.procedure(&stem).ok().filter(|_| ending != "ron");

    let mut new_files = Vec::new();
    if table.is_some() || procedure.is_some() {
        let folder = game.selection.folder.as_ref().ok_or_else(crate::campaign::Folder::needed)?;
        let house = house_for(rules, &folder.0)?;
        let heading =
            format!("// Changes to the table `{stem}`. Take the // away from a line, change its figure, and save.");
        new_files.extend(
            table.map(|table| (Role::Table.path(&house, &stem), format!("{heading}\n{}\n", table.to_dormant_ron()))),
        );
        let script = |script: usize| {
            if copy { rules.scripts[script].source.text.to_string() } else { WRAPPER.replace("NAME", &stem) }
        };
        new_files.extend(procedure.map(|procedure| (Role::Procedure.path(&house, &stem), script(procedure))));
    } else {
        expect_new_pack(game, name)?;
        new_files.extend(NEW_PACK.map(|(role, file, text)| (role.path(name, file), text.replace("NAME", name))));
    }
    let (taken, free): (Vec<_>, Vec<_>) =
        new_files.into_iter().map(|(path, text)| (root.join(path), text)).partition(|(path, _)| path.exists());
    if let Some((path, _)) = taken.first().filter(|_| free.is_empty()) {
        return Err(error!("{} is there already", path.display()).hint("open it and make your change there"));
    }
    write_stubs(&root)?;
    free.into_iter().map(|(path, text)| files::create(&path, &text).map(|()| path)).collect()
}

fn expect_new_pack(game: &Game, name: &str) -> Result<()> {
    let rules = game.rules();
    let overridable = || rules.data.names().chain(rules.procedures.keys().map(|name| name.as_str()));
    if game.selection.library().names().contains(name) {
        Err(error!("there is already a pack called `{name}`").hint("give the new one another name"))
    } else if name.contains('.') || text::near_miss(name, overridable()).is_some() {
        let stem = name.split('.').next().unwrap_or(name);
        Err(error!("there is no table or procedure `{stem}`").suggest(stem, overridable()))
    } else if !is_plain_name(name) {
        Err(error!("`{name}` cannot name a pack").hint("use small letters, digits and hyphens"))
    } else {
        Ok(())
    }
}

/// The campaign's pack for the system in force. If `house` sleeps, one is started beside it.
pub(super) fn house_for(rules: &Rules, campaign: &Path) -> Result<String> {
    let mut names = rules.layers.iter().map(|layer| &layer.pack.name);
    if let Some(awake) = names.rfind(|name| *name == HOUSE || name.starts_with("house-")) {
        return Ok(awake.clone());
    }
    let system = rules.stack.last().map_or("common", String::as_str);
    let name = if rules.asleep.iter().any(|layer| layer.pack.name == HOUSE) {
        format!("{HOUSE}-{system}")
    } else {
        HOUSE.to_owned()
    };
    files::create(&campaign.join(Role::Manifest.path(&name, "rules")), &house_manifest(system))?;
    Ok(name)
}
