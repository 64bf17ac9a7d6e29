//! Starts a house rule or a pack, as files that already work.

use std::path::{Path, PathBuf};

use crate::campaign::{Folder, Game, house_manifest, write_stubs};
use crate::names::pack::{COMMON, HOUSE, is_house};
use crate::names::procedure::JUMP;
use crate::pack::{MANIFEST_NAME, Node, Role, Rules, is_plain_name};
use crate::{Result, error, files, text};

/// One file of a new pack. In its text, `NAME` stands for the pack's name.
struct Template {
    role: Role,
    name: &'static str,
    text: &'static str,
}

const NEW_PACK: [Template; 4] = [
    Template { role: Role::Manifest, name: MANIFEST_NAME, text: include_str!("../../templates/rules.ron") },
    Template { role: Role::Table, name: "drive", text: include_str!("../../templates/drive.ron") },
    Template { role: Role::Procedure, name: JUMP, text: include_str!("../../templates/jump.lua") },
    Template { role: Role::Test, name: JUMP, text: include_str!("../../templates/jump_test.lua") },
];
const WRAPPER: &str = include_str!("../../templates/wrapper.lua");

struct NewFile {
    /// Below the folder that holds packs.
    path: String,
    text: String,
}

/// Starts an override of the table or procedure called `name`, or else a pack of that name. With
/// `copy`, a procedure's whole script is the start. Returns the files that it wrote.
pub fn scaffold(game: &Game, name: &str, copy: bool) -> Result<Vec<PathBuf>> {
    let mut new_files = override_files(game, name, copy)?;
    if new_files.is_empty() {
        expect_new_pack(game, name)?;
        new_files = pack_files(name);
    }
    let root = game.selection.library().roots().next().cloned().unwrap_or_default();
    write_missing(&root, &new_files)
}

/// None, if nothing has that name. If both a table and a procedure do, `.ron` or `.lua` picks one.
fn override_files(game: &Game, name: &str, copy: bool) -> Result<Vec<NewFile>> {
    let rules = game.rules();
    let (stem, ending) = name.rsplit_once('.').unwrap_or((name, ""));
    let stem = text::fold(stem);
    let mut table = rules.data.get(&stem)?;
    let mut procedure = rules.procedure(&stem).ok();
    match ending {
        "lua" => table = None,
        "ron" => procedure = None,
        _ => {}
    }
    if table.is_none() && procedure.is_none() {
        return Ok(Vec::new());
    }

    let folder = game.selection.folder.as_ref().ok_or_else(Folder::needed)?;
    let house = house_for(rules, &folder.0)?;
    let mut new_files = Vec::new();
    if let Some(table) = table {
        new_files.push(NewFile { path: Role::Table.path(&house, &stem), text: table_override(&stem, table) });
    }
    if let Some(script) = procedure {
        let text = if copy { rules.scripts[script].source.text.to_string() } else { WRAPPER.replace("NAME", &stem) };
        new_files.push(NewFile { path: Role::Procedure.path(&house, &stem), text });
    }
    Ok(new_files)
}

fn table_override(name: &str, table: &Node) -> String {
    let heading =
        format!("// Changes to the table `{name}`. Take the // away from a line, change its figure, and save.");
    format!("{heading}\n{}\n", table.to_dormant_ron())
}

fn pack_files(pack: &str) -> Vec<NewFile> {
    let mut new_files = Vec::new();
    for Template { role, name, text } in NEW_PACK {
        new_files.push(NewFile { path: role.path(pack, name), text: text.replace("NAME", pack) });
    }
    new_files
}

/// Writes those files that are not there yet, and returns their paths. It is an error if all are there.
fn write_missing(root: &Path, new_files: &[NewFile]) -> Result<Vec<PathBuf>> {
    let missing: Vec<&NewFile> = new_files.iter().filter(|file| !root.join(&file.path).exists()).collect();
    if missing.is_empty() {
        let first = root.join(&new_files[0].path);
        return Err(error!("{} is there already", first.display()).hint("open it and make your change there"));
    }
    write_stubs(root)?;
    let mut written = Vec::new();
    for file in missing {
        let path = root.join(&file.path);
        files::create(&path, &file.text)?;
        written.push(path);
    }
    Ok(written)
}

fn expect_new_pack(game: &Game, name: &str) -> Result<()> {
    let rules = game.rules();
    if game.selection.library().names().contains(name) {
        return Err(error!("there is already a pack called `{name}`").hint("give the new one another name"));
    }
    let procedures = rules.procedures.keys().map(|name| name.as_str());
    let overridable: Vec<&str> = rules.data.names().chain(procedures).collect();
    let was_meant_as_override = name.contains('.') || text::near_miss(name, overridable.iter().copied()).is_some();
    if was_meant_as_override {
        let stem = name.split('.').next().unwrap_or(name);
        return Err(error!("there is no table or procedure `{stem}`").suggest(stem, overridable));
    }
    if !is_plain_name(name) {
        return Err(error!("`{name}` cannot name a pack").hint("use small letters, digits and hyphens"));
    }
    Ok(())
}

/// The campaign's pack for the system in force. If `house` sleeps, one is started beside it.
pub(super) fn house_for(rules: &Rules, campaign: &Path) -> Result<String> {
    if let Some(awake) = rules.layers.iter().rfind(|layer| is_house(&layer.pack.name)) {
        return Ok(awake.pack.name.clone());
    }
    let system = rules.stack.last().map_or(COMMON, String::as_str);
    let house_sleeps = rules.asleep.iter().any(|layer| layer.pack.name == HOUSE);
    let name = if house_sleeps { format!("{HOUSE}-{system}") } else { HOUSE.to_owned() };
    files::create(&campaign.join(Role::Manifest.path(&name, MANIFEST_NAME)), house_manifest(system))?;
    Ok(name)
}
