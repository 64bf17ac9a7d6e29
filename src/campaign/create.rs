//! Starts a campaign, at its beginning or in mid-story.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::action::Action;
use super::assignment::Assignment;
use super::entry::Entry;
use super::folder::{CAMPAIGN_FILE, Folder, JOURNAL_FILE, MAPS, SHIP_FILE, list_as_ron};
use super::follow_files::follow_files;
use super::game::Game;
use super::install::{install, write_stubs};
use super::journal::Journal;
use super::patch::Patch;
use super::selection::Selection;
use crate::files::DraftFolder;
use crate::map::{Atlas, LARGEST_MAP, SAMPLE};
use crate::names::key::CREW;
use crate::names::pack::{DEFAULT_SYSTEM, HOUSE};
use crate::names::setting::CALENDAR;
use crate::names::table::STOCK_SHIPS;
use crate::pack::{Bundle, Content, Node, Property, Recipe, Role, Rules, merge, quote};
use crate::script::Situation;
use crate::{Error, Result, error, files};

#[derive(Clone, Debug, Default)]
pub struct Beginning {
    pub folder: PathBuf,
    pub stack: Option<Vec<String>>,
    pub packs: Vec<PathBuf>,
    /// They are copied into the campaign, so that its folder holds all of it.
    pub maps: Vec<PathBuf>,
    pub date: Option<String>,
    /// A ship from the rules' `stock_ships` table, in place of the sample ship.
    pub ship: Option<String>,
    /// Inputs for the packs' setups, and `ship.` and `settings.` figures.
    pub assignments: Vec<Assignment>,
}

/// It is made whole or not at all, and no file is ever overwritten.
pub fn create(beginning: &Beginning) -> Result<Entry> {
    let folder = Folder(beginning.folder.clone());
    if let Some(taken) =
        [CAMPAIGN_FILE, SHIP_FILE, JOURNAL_FILE].iter().map(|file| folder.0.join(file)).find(|path| path.exists())
    {
        return Err(error!("{} is there already", taken.display()).hint("give a new campaign a folder of its own"));
    }
    let (game, standard) = load_rules(beginning)?;
    let inputs: Vec<Assignment> =
        beginning.assignments.iter().filter(|given| given.as_override().is_none()).cloned().collect();
    let opened = follow_files(&game.host, game.empty_situation(beginning.date.as_deref())?, 0, &inputs)?;
    let action = Action::Start(beginning.assignments.clone());
    let (mut entry, mut situation) = game.write_up(action, &opened.situation.clone(), opened)?;
    let maps = map_names(&game.rules().atlas)?;
    Arc::make_mut(&mut situation.setup).maps = maps.iter().map(Into::into).collect();

    let draft = DraftFolder::of(&folder.0)?;
    let draft_folder = Folder(draft.path().to_owned());
    copy_packs(&draft_folder, game.rules())?;
    copy_maps(&draft_folder, &folder, &game.rules().atlas, &maps)?;
    write_files(&draft_folder, game.rules(), &standard, &maps)?;
    let patch = Patch::between(&Situation::default(), &situation)?;
    Journal::create(&draft_folder, |journal, head| journal.append(head, &mut entry, &patch))?;
    draft.put_in_place()?;
    Ok(entry)
}

/// The game with the ship and figures that were asked for, and the rules without them.
fn load_rules(beginning: &Beginning) -> Result<(Game, Rules)> {
    let mut overrides = beginning.assignments.iter().filter_map(Assignment::as_override);
    if let Some(figure) = overrides.find(|figure| figure.table().is_some()) {
        return Err(error!("`{}` would last for this command only", figure.path)
            .hint("change a table with a house rule: `jumptape rules new TABLE`"));
    }
    let selection = Selection {
        stack: beginning.stack.clone(),
        packs: beginning.packs.clone(),
        maps: beginning.maps.clone(),
        ..Selection::default()
    };
    let mut recipe = selection.recipe()?;
    recipe.library.campaign = Some(beginning.folder.clone());
    read_shared_files(&mut recipe)?;
    let standard = Rules::load(&recipe)?;
    let sheet = match &beginning.ship {
        Some(name) => Some(stock_ship(&standard, name)?),
        None => None,
    };
    let overrides = beginning.assignments.iter().filter_map(Assignment::as_override).collect();
    let rules = Rules::load(&Recipe { sheet, overrides, ..recipe })?;
    Ok((Game::with_rules(Arc::new(rules), selection)?, standard))
}

/// A shared file in the stack stands for its pack, and for the system that that needs.
fn read_shared_files(recipe: &mut Recipe) -> Result<()> {
    for listed in std::mem::take(&mut recipe.stack) {
        if !Bundle::is_named_by(&listed) {
            recipe.stack.push(listed);
            continue;
        }
        let bundle = Arc::new(Bundle::read(Path::new(&listed))?);
        recipe.library.preview(bundle.clone())?;
        // What was listed before it was asked for, and stays.
        let mut alone = Recipe { stack: vec![DEFAULT_SYSTEM.to_owned()], ..recipe.clone() };
        alone.put_on_top(&bundle.name)?;
        if recipe.stack.is_empty() {
            recipe.stack = alone.stack;
        } else {
            recipe.stack.push(bundle.name.clone());
        }
    }
    Ok(())
}

/// A campaign's folder holds all of it, so a pack from a shared file or from `--packs` is copied in.
fn copy_packs(draft: &Folder, rules: &Rules) -> Result<()> {
    let there_already = rules.recipe.library.own_names();
    for layer in rules.layers.iter().chain(&rules.asleep) {
        if !layer.pack.built_in && !there_already.contains(&layer.pack.name) {
            install(draft, &layer.pack)?;
        }
    }
    Ok(())
}

fn stock_ship(rules: &Rules, name: &str) -> Result<Node> {
    let ships = rules.data.get(STOCK_SHIPS)?.ok_or_else(|| {
        error!("{} has no stock ships", rules.stack.join(", ")).hint("leave out --ship, and edit ship.ron")
    })?;
    let changes =
        ships.get(name).ok_or_else(|| error!("there is no stock ship `{name}`").suggest(name, ships.keys()))?;
    let mut sheet = rules.sheet.node.clone();
    merge(&mut sheet, changes.clone(), "the ship", &mut Vec::new())?;
    Ok(sheet)
}

/// What each map will be called in the campaign's `maps` folder.
fn map_names(atlas: &Atlas) -> Result<Vec<String>> {
    atlas.map()?;
    let mut names = Vec::new();
    for file in &atlas.files {
        let name = if file.is_sample() {
            SAMPLE.1.to_owned()
        } else {
            file.path.file_name().unwrap_or_default().display().to_string()
        };
        if names.contains(&name) {
            return Err(error!("two of the maps are called {name}").hint("rename one of them"));
        }
        names.push(name);
    }
    Ok(names)
}

fn copy_maps(draft: &Folder, folder: &Folder, atlas: &Atlas, names: &[String]) -> Result<()> {
    let copy = |name: &Path, text: &str| {
        // The map may have been put in the campaign's folder beforehand.
        let taken = folder.0.join(name);
        if taken.exists() && !files::read_text(&taken, LARGEST_MAP).is_ok_and(|there| there == text) {
            return Err(error!("{} is there already, and is another map", taken.display()).hint("rename one of them"));
        }
        files::create(&draft.0.join(name), text)
    };
    for (file, name) in atlas.files.iter().zip(names) {
        let name = Path::new(MAPS).join(name);
        if file.is_sample() {
            copy(&name, SAMPLE.2)?;
            continue;
        }
        copy(&name, &files::read_text(&file.path, LARGEST_MAP)?)?;
        if let Some(metadata) = file.metadata() {
            copy(&name.with_extension("xml"), &files::read_text(&metadata, LARGEST_MAP)?)?;
        }
    }
    Ok(())
}

fn write_files(folder: &Folder, rules: &Rules, standard: &Rules, maps: &[String]) -> Result<()> {
    let write = |path: &str, text: &str| files::create(&folder.0.join(path), text);
    write(CAMPAIGN_FILE, &campaign_file(rules, standard, maps))?;
    let heading = "// The ship and its crew. What changes in play, such as fuel and damage, is in the journal.";
    write(SHIP_FILE, &format!("{heading}\n{}\n", as_typed(rules).to_ron()))?;
    let manifest = Role::Manifest.path(HOUSE, "rules");
    if let Some(system) = rules.stack.last() {
        write(&manifest, &house_manifest(system))?;
    }
    write_stubs(&folder.0)?;
    let scripts = folder.0.join("scripts").join(HOUSE);
    fs::create_dir_all(&scripts).map_err(|cause| Error::io("create", &scripts, &cause))
}

/// The sheet without the crew fields that only have their default, which nobody would type.
fn as_typed(rules: &Rules) -> Node {
    let is_default = |property: &Property| {
        rules.layers.iter().any(|layer| layer.manifest.node.span.source == property.value.span.source)
    };
    let mut sheet = rules.sheet.node.clone();
    if let Some(Content::List(crew)) = sheet.get_mut(CREW).map(|crew| &mut crew.content) {
        for fields in crew.iter_mut().filter_map(Node::fields_mut) {
            fields.retain(|_, property| !is_default(property));
        }
    }
    // Under a system that has no crew, an empty list would keep a later one from lending its own.
    if rules.sheet.crew().is_empty()
        && rules.sample_crew().is_ok_and(<[Node]>::is_empty)
        && let Some(fields) = sheet.fields_mut()
    {
        fields.shift_remove(CREW);
    }
    sheet
}

pub fn house_manifest(system: &str) -> String {
    format!(
        "// Your house rules. They lie on top of this system, and sleep under any other.\n(\n  amends: {},\n)\n",
        quote(system)
    )
}

fn campaign_file(rules: &Rules, standard: &Rules, maps: &[String]) -> String {
    let mut settings = String::new();
    for (name, property) in rules.settings.properties().filter(|&(name, _)| name != CALENDAR) {
        let is_standard = standard.settings.get(name).map(Node::to_json) == Some(property.value.to_json());
        for line in &property.comment {
            settings += &format!("    // {line}\n");
        }
        let dormant = if is_standard { "// " } else { "" };
        settings += &format!("    {dormant}{name}: {},\n", property.value.to_short_ron());
    }
    format!(
        "(
  // The rule packs. Later ones lie on top of earlier ones, and your house rules on top of all.
  rules: {},
  // One of those that `jumptape rules show calendars` prints.
  calendar: {},
  // Sector files. To give one a position, write (file: \"maps/mine.tab\", at: (-4, -1)).
  maps: {},
  // Labels of the rolls that `jumptape play` asks you to make with real dice, such as [\"jump\"].
  real_dice: [],
  // To change a setting, take away the // in front of it.
  settings: (
{settings}  ),
)
",
        list_as_ron(&rules.stack),
        rules.settings.get(CALENDAR).map(Node::to_short_ron).unwrap_or_default(),
        list_as_ron(&maps.iter().map(|name| format!("{MAPS}/{name}")).collect::<Vec<_>>()),
    )
}
