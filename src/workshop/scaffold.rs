//! Starts a house rule or a pack, as files that already work.

use std::path::{Path, PathBuf};

use super::edit::with_ron;
use super::house::house_for;
use super::printed_table::{self, ReadTable};
use crate::campaign::{Folder, Game, list_as_ron, write_stubs};
use crate::dice::{Dice, looks_like_dice};
use crate::error::Source;
use crate::names::procedure::JUMP;
use crate::pack::{LARGEST_FILE, MANIFEST_NAME, Node, Role, Rules, ScriptId, helper_name, is_plain_name, read_ron};
use crate::{Error, Result, error, files, text};

/// One file of a new pack. In its text, `$NAME` stands for the pack's name.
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
const HELPER: &str = include_str!("../../templates/helper.lua");
const PROCEDURE: &str = include_str!("../../templates/procedure.lua");
const TABLE: &str = include_str!("../../templates/table.ron");

struct NewFile {
    role: Role,
    name: String,
    text: String,
}

/// What the rules already have by some name.
#[derive(Default)]
pub struct Overridable<'a> {
    stem: String,
    table: Option<&'a Node>,
    script: Option<ScriptId>,
}

impl<'a> Overridable<'a> {
    /// Nothing, if the name is new. If both a table and a script have it, `.ron` or `.lua` picks one.
    pub fn named(rules: &'a Rules, name: &str) -> Result<Option<Self>> {
        let name = name.to_lowercase();
        let (for_table, for_script) = (name.trim_end_matches(".ron"), name.trim_end_matches(".lua"));
        let table = rules.data.get(for_table)?;
        let helper = || rules.helper(for_script).filter(|_| table.is_none());
        let script = rules.procedure(for_script).ok().or_else(helper);
        let stem = match script {
            Some(script) => rules.scripts[script].name.to_string(),
            None if table.is_some() => text::fold(for_table),
            None => return Ok(None),
        };
        Ok(Some(Self { stem, table, script }))
    }

    /// With `copy`, a script's whole text is the start. Returns the files that it wrote.
    pub fn start_override(&self, game: &Game, copy: bool) -> Result<Vec<PathBuf>> {
        let mut new_files = Vec::new();
        let mut add = |role, text| new_files.push(NewFile { role, name: self.stem.clone(), text });
        if let Some(table) = self.table {
            add(Role::Table, table_override(&self.stem, table));
        }
        if let Some(id) = self.script {
            let script = &game.rules().scripts[id];
            let text = match script.role {
                _ if copy => script.source.text.to_string(),
                Role::Lib => helper_override(&self.stem, &game.host.names_in_helper(id)?),
                _ => WRAPPER.replace("$NAME", &self.stem),
            };
            add(script.role, text);
        } else if copy {
            return Err(error!("`{}` is a table, and --copy is for scripts", self.stem).hint("leave it out"));
        }
        write_house_rules(game, &new_files)
    }
}

/// A slip for a name that the rules have would otherwise start something new.
pub fn expect_new_name(rules: &Rules, name: &str) -> Result<()> {
    let stem = name.trim_end_matches(".ron").trim_end_matches(".lua");
    if let Some(helper) = helper_name(stem) {
        let helpers = rules.scripts.iter().filter(|script| script.role == Role::Lib).map(|script| &script.name);
        return Err(error!("there is no helper `{helper}`").suggest(helper, helpers));
    }
    let known: Vec<&str> = rules.data.names().chain(rules.procedures.keys().map(|name| name.as_str())).collect();
    let error = error!("there is no table or procedure `{stem}`");
    if name.contains('.') {
        return Err(error.suggest(stem, known));
    }
    if let Some(meant) = text::near_miss(name, known) {
        return Err(error.hint(format!("did you mean `{meant}`? If it is new, add --table, --procedure or --drive")));
    }
    Ok(())
}

fn table_override(name: &str, table: &Node) -> String {
    let heading =
        format!("// Changes to the table `{name}`. Take the // away from a line, change its figure, and save.");
    format!("{heading}\n{}\n", table.to_dormant_ron())
}

fn helper_override(name: &str, names_in_it: &[String]) -> String {
    let listed = format!("It has: {}.", names_in_it.join(", "));
    let listed = textwrap::fill(&listed, textwrap::Options::new(110).subsequent_indent("-- "));
    HELPER.replace("$NAME", name).replace("$LISTED", &listed)
}

pub fn start_procedure(game: &Game, name: &str) -> Result<Vec<PathBuf>> {
    let name = file_name(name)?;
    write_house_rules(game, &[NewFile { role: Role::Procedure, text: PROCEDURE.replace("$NAME", &name), name }])
}

pub fn start_table(game: &Game, name: &str) -> Result<Vec<PathBuf>> {
    let name = file_name(name)?;
    write_house_rules(game, &[NewFile { role: Role::Table, text: TABLE.replace("$NAME", &name), name }])
}

/// From a spreadsheet, or from text that was pasted out of a book.
pub fn import_table(game: &Game, name: &str, file: &Path, dice: Option<&str>) -> Result<(Vec<PathBuf>, ReadTable)> {
    let name = file_name(name)?;
    let source = Source::new(file.display().to_string(), files::read_text(file, LARGEST_FILE / 2)?);
    let table = printed_table::read(&source, dice)?;
    let written = write_house_rules(game, &[NewFile { role: Role::Table, name, text: table.ron.clone() }])?;
    Ok((written, table))
}

pub fn start_pack(game: &Game, name: &str) -> Result<Vec<PathBuf>> {
    if game.selection.library().names().contains(name) {
        return Err(error!("there is already a pack called `{name}`").hint("give the new one another name"));
    }
    if !is_plain_name(name) {
        return Err(unfit_name(name, "a pack"));
    }
    let mut new_files = Vec::new();
    for Template { role, name: file, text } in NEW_PACK {
        new_files.push(NewFile { role, name: file.to_owned(), text: text.replace("$NAME", name) });
    }
    let root = game.selection.library().roots().next().cloned().unwrap_or_default();
    write_missing(&root, name, &new_files)
}

/// `Jump sickness` is kept as `jump_sickness`.
fn file_name(typed: &str) -> Result<String> {
    let name = text::fold(typed);
    let is_dice = looks_like_dice(&name) || name.parse::<Dice>().is_ok();
    if !is_plain_name(&name) || !name.starts_with(char::is_alphabetic) || is_dice || name == MANIFEST_NAME {
        return Err(unfit_name(typed, "a rule"));
    }
    Ok(name)
}

fn unfit_name(name: &str, what: &str) -> Error {
    error!("`{name}` cannot name {what}").hint("use a word or two, in plain letters, digits and hyphens")
}

fn write_house_rules(game: &Game, new_files: &[NewFile]) -> Result<Vec<PathBuf>> {
    let folder = game.selection.folder.as_ref().ok_or_else(Folder::needed)?;
    let house = house_for(game.rules(), &folder.0)?;
    for file in new_files.iter().filter(|file| looks_like_a_slip(game.rules(), file)) {
        vouch_for(&folder.0.join(Role::Manifest.path(&house, MANIFEST_NAME)), &file.name)?;
    }
    write_missing(&folder.0, &house, new_files)
}

fn looks_like_a_slip(rules: &Rules, new: &NewFile) -> bool {
    let alike = rules.files().filter(|file| file.role == new.role).map(|file| file.name.as_str());
    text::near_miss(&new.name, alike).is_some_and(|meant| meant != new.name)
}

/// Lists a name under the manifest's `adds`.
fn vouch_for(manifest: &Path, name: &str) -> Result<()> {
    let old = if manifest.exists() { files::read_text(manifest, LARGEST_FILE)? } else { String::new() };
    let source = Source::new(manifest.display().to_string(), old);
    let mut added = read_ron(&source)?.get("adds").map_or(Ok(Vec::new()), Node::names)?;
    added.push(name.to_owned());
    let new = with_ron(&source, &format!("(adds: {})", list_as_ron(&added)), &["adds"])?;
    files::create_or_replace(manifest, &new)
}

/// Writes those files that are not there yet, and returns their paths. It is an error if all are there.
fn write_missing(root: &Path, pack: &str, new_files: &[NewFile]) -> Result<Vec<PathBuf>> {
    let path_of = |file: &NewFile| root.join(file.role.path(pack, &file.name));
    let missing: Vec<&NewFile> = new_files.iter().filter(|file| !path_of(file).exists()).collect();
    if missing.is_empty() {
        let first = path_of(&new_files[0]);
        return Err(error!("{} is there already", first.display()).hint("open it and make your change there"));
    }
    write_stubs(root)?;
    let mut written = Vec::new();
    for file in missing {
        files::create(&path_of(file), &file.text)?;
        written.push(path_of(file));
    }
    Ok(written)
}
