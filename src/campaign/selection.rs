//! Which campaign, and which rules.

use std::path::PathBuf;
use std::sync::Arc;

use super::folder::{Folder, SHIP_FILE};
use crate::Result;
use crate::map::{Atlas, MapFile};
use crate::names::key::CREW;
use crate::names::pack::DEFAULT_SYSTEM;
use crate::pack::{Library, Override, Recipe, Rules, Sheet};

#[derive(Clone, Debug, Default)]
pub struct Selection {
    pub folder: Option<Folder>,
    /// A stack to try in place of the campaign's own. Nothing is saved under it.
    pub stack: Option<Vec<String>>,
    pub without_house: bool,
    pub packs: Vec<PathBuf>,
    pub overrides: Vec<Override>,
    /// Maps to use in place of the campaign's own. Nothing is saved under them.
    pub maps: Vec<PathBuf>,
    /// Where the sample ship is.
    pub at: Option<String>,
}

impl Selection {
    pub fn library(&self) -> Library {
        let campaign = self.folder.as_ref().map(|folder| folder.0.clone());
        Library { campaign, folders: self.packs.clone(), previewed: Vec::new() }
    }

    pub fn recipe(&self) -> Result<Recipe> {
        let mut recipe = self.own_recipe()?;
        if let Some(stack) = &self.stack {
            if is_for_a_system_without_crew(&recipe) {
                leave_out_crew(&mut recipe);
            }
            recipe.stack.clone_from(stack);
        }
        Ok(recipe)
    }

    /// With the campaign's own stack, whatever is being tried.
    pub(super) fn own_recipe(&self) -> Result<Recipe> {
        let mut maps: Vec<MapFile> =
            self.maps.iter().map(|path| MapFile { path: path.clone(), position: None }).collect();
        let mut recipe = Recipe {
            library: self.library(),
            stack: vec![DEFAULT_SYSTEM.to_owned()],
            with_house: !self.without_house,
            overrides: self.overrides.clone(),
            ..Recipe::default()
        };
        if let Some(folder) = &self.folder {
            let config = folder.config()?;
            recipe.stack = config.stack;
            recipe.settings = Some(config.settings);
            recipe.sheet = Some(folder.read(SHIP_FILE)?);
            if maps.is_empty() {
                maps = config.maps;
            }
        }
        Ok(Recipe { atlas: Arc::new(Atlas::new(maps)), ..recipe })
    }
}

/// Whether the sheet lists nobody only because its own system has no use for a crew.
fn is_for_a_system_without_crew(own: &Recipe) -> bool {
    if !own.sheet.as_ref().is_some_and(|sheet| sheet.get(CREW).is_some() && Sheet::crew_of(sheet).is_empty()) {
        return false;
    }
    let sample = Rules::load(&Recipe { sheet: None, overrides: Vec::new(), ..own.clone() });
    sample.is_ok_and(|rules| rules.sheet.crew().is_empty())
}

/// What a sheet lacks is borrowed from the sample ship.
fn leave_out_crew(recipe: &mut Recipe) {
    if let Some(sheet) = &mut recipe.sheet
        && let Some(position) = sheet.position(CREW)
        && let Some(fields) = sheet.fields_mut()
    {
        fields.shift_remove_index(position);
    }
}
