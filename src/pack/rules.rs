//! A stack of packs merged into the rules in force. Nothing here changes once it is loaded, so
//! a run never sees half of an edit.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use sha2::{Digest, Sha256};
use smol_str::SmolStr;

use super::declarations::{self, ByName, StateKey};
use super::labels::{Labels, has_label};
use super::library::Library;
use super::merge::merge;
use super::overrides::Override;
use super::scripts::{self, Script, ScriptId};
use super::sheet::Sheet;
use super::stack::{Layer, Stack};
use super::tables::Tables;
use super::{DeclaredBill, Node, PackFile, Property, Role, calendars, crew_names, unread};
use crate::ledger::Unit;
use crate::map::Atlas;
use crate::names::{setting, table};
use crate::time::Calendar;
use crate::{Error, Result, error, text};

/// All that rules are loaded from.
#[derive(Clone, Debug, Default)]
pub struct Recipe {
    pub library: Library,
    pub stack: Vec<String>,
    /// Whether the campaign's house rules lie on top of the stack.
    pub with_house: bool,
    pub settings: Option<Node>,
    /// The campaign's `ship.ron`; without it, the sample ship.
    pub sheet: Option<Node>,
    pub overrides: Vec<Override>,
    pub atlas: Arc<Atlas>,
}

#[derive(Debug)]
pub struct Rules {
    /// The stack as it was listed.
    pub stack: Vec<String>,
    /// Every pack in force, lowest first.
    pub layers: Vec<Arc<Layer>>,
    pub asleep: Vec<Arc<Layer>>,
    pub recipe: Recipe,
    pub data: Tables,
    pub settings: Node,
    pub sheet: Sheet,
    pub calendar: Calendar,
    pub calendar_name: SmolStr,
    pub atlas: Arc<Atlas>,
    pub units: ByName<Unit>,
    /// Declared bills, by `pack/name`.
    pub bills: ByName<DeclaredBill>,
    pub state: ByName<StateKey>,
    pub scripts: Arc<[Script]>,
    /// The top version of each procedure.
    pub procedures: BTreeMap<SmolStr, ScriptId>,
    /// Things that load but have no effect.
    pub warnings: Vec<Error>,
    labels: Arc<OnceLock<Labels>>,
}

impl Rules {
    pub fn load(recipe: &Recipe) -> Result<Self> {
        let stack = Stack::resolve(&recipe.library, &recipe.stack, recipe.with_house)?;
        let scripts = scripts::gather(&stack.layers)?;
        Self::merge(recipe.clone(), stack, scripts.into(), Arc::default())
    }

    /// The same files with more figures overridden. Nothing is read or compiled again.
    pub fn with_overrides(self: &Arc<Self>, more: &[Override]) -> Result<Arc<Self>> {
        if more.is_empty() {
            return Ok(self.clone());
        }
        let recipe = Recipe { overrides: [&self.recipe.overrides, more].concat(), ..self.recipe.clone() };
        let stack = Stack { layers: self.layers.clone(), asleep: self.asleep.clone() };
        Self::merge(recipe, stack, self.scripts.clone(), self.labels.clone()).map(Arc::new)
    }

    fn merge(recipe: Recipe, stack: Stack, scripts: Arc<[Script]>, labels: Arc<OnceLock<Labels>>) -> Result<Self> {
        let Stack { layers, asleep } = stack;
        let procedures = scripts::top_procedures(&scripts);
        let mut added = Vec::new();
        let mut data = Tables::merge(&layers, &mut added)?;
        let mut settings = declarations::section(&layers, "settings")?;
        if let Some(chosen) = &recipe.settings {
            let chosen = declarations::awake_settings(chosen, &settings, &recipe.library);
            merge(&mut settings, chosen, "the settings", &mut added)?;
        }
        let own_calendar = settings.get(setting::CALENDAR).map(Node::to_json);
        for change in &recipe.overrides {
            data.apply(change)?;
            change.apply("settings", &mut settings)?;
        }
        if recipe.settings.is_some() && settings.get(setting::CALENDAR).map(Node::to_json) != own_calendar {
            return Err(error!("a campaign's calendar cannot change for one command").hint("change it in campaign.ron"));
        }
        let mut warnings = unread::added_keys(&added, &scripts);
        warnings.extend(unread::stray_files(&recipe.library));

        let (calendar_name, calendar) = calendars::chosen(&recipe.library, &layers, &data, &settings)?;
        let rules = Self {
            stack: recipe.stack.iter().map(|listed| proper_name(&layers, listed)).collect(),
            sheet: complete_sheet(&recipe, &layers, &data)?,
            units: declarations::units(&layers)?,
            bills: declarations::bills(&layers, &settings, &procedures)?,
            state: declarations::state(&layers)?,
            calendar,
            calendar_name,
            atlas: recipe.atlas.clone(),
            layers,
            asleep,
            recipe,
            data,
            settings,
            scripts,
            procedures,
            warnings,
            labels,
        };
        rules.check_references()?;
        Ok(rules)
    }

    pub fn procedure(&self, name: &str) -> Result<ScriptId> {
        let found = self.procedures.get(name).or_else(|| self.procedures.get(text::fold(name).as_str()));
        found.copied().ok_or_else(|| {
            error!("there is no procedure `{name}` in {}", self.stack.join(", "))
                .hint("`jumptape run` lists the procedures")
                .suggest(name, self.procedures.keys())
        })
    }

    pub fn unit(&self, name: &str) -> Result<&Unit> {
        self.units.get(name).ok_or_else(|| error!("there is no unit `{name}`").suggest(name, self.units.keys()))
    }

    /// What the manifests declare of the state's parts, by path. A higher pack's declaration replaces a lower one's.
    pub fn state_kinds(&self) -> Result<Vec<(&str, &Property)>> {
        let mut kinds = Vec::new();
        for declared in self.layers.iter().filter_map(|layer| layer.manifest.node.get("kinds")) {
            declared.expect_record()?;
            kinds.extend(declared.properties());
        }
        Ok(kinds)
    }

    /// Nobody can have edited such a script, so a bad value in it comes from elsewhere.
    pub fn is_built_in(&self, script: &Script) -> bool {
        self.layers[script.layer].pack.built_in && script.role != Role::Test
    }

    pub fn has_pack(&self, name: &str) -> bool {
        self.layers.iter().any(|layer| layer.pack.name == name)
    }

    pub fn files(&self) -> impl Iterator<Item = &PackFile> {
        self.layers.iter().flat_map(|layer| &layer.pack.files)
    }

    /// The sample ship's crew, whatever the campaign's own is.
    pub fn sample_crew(&self) -> Result<&[Node]> {
        Ok(self.data.get(table::SHIP)?.map_or(&[], Sheet::crew_of))
    }

    /// Tells one state of the rule files from another.
    pub fn hash(&self) -> String {
        let mut hash = Sha256::new();
        for file in self.files().filter(|file| file.role != Role::Test) {
            for part in [&file.name, "\0", &file.source.text, "\0"] {
                hash.update(part);
            }
        }
        hash.finalize()[..8].iter().map(|byte| format!("{byte:02x}")).collect()
    }

    /// Fails unless some roll could bear this label.
    pub fn check_label(&self, label: &str) -> Result<()> {
        if Labels::is_written_out(&self.scripts, label) || self.labels().possible.allows(label) {
            return Ok(());
        }
        Err(self.no_such_label(label))
    }

    /// For a modifier that the rules lay down, of which no run will say that it was not used.
    pub fn check_standing_label(&self, label: &str) -> Result<()> {
        if self.is_a_likely_label(label) || self.may_be_rolled_unseen(label) {
            return Ok(());
        }
        Err(self.no_such_label(label))
    }

    /// Whether some script or table has just this text.
    pub fn has_text(&self, wanted: &str) -> bool {
        self.labels().possible.whole().any(|known| text::same_name(known, wanted))
    }

    pub fn no_such_label(&self, label: &str) -> Error {
        error!("no roll is labelled `{label}`")
            .hint("a roll's label stands to the left of it in the working")
            .suggest(label, text::closest(label, self.labels().likely.whole()))
    }

    /// Whether the parser can follow this label to a roll, or a manifest vouches for it.
    pub fn is_a_likely_label(&self, label: &str) -> bool {
        let mut added = self.layers.iter().flat_map(|layer| &layer.manifest.adds);
        Labels::is_written_out(&self.scripts, label)
            || added.any(|added| text::same_name(added, label))
            || self.labels().likely.allows(label)
    }

    /// The parser loses the trail in none of the built-in scripts, as a test shows, but it may in any other.
    fn may_be_rolled_unseen(&self, label: &str) -> bool {
        let mut own = self.scripts.iter().filter(|script| !self.layers[script.layer].pack.built_in);
        own.any(|script| script.code.flows().is_ok_and(|flows| flows.words.iter().any(|word| has_label(word, label))))
    }

    /// The labels in `modifiers.ron` that are words of the rules, but do not seem to reach any roll.
    pub fn doubtful_labels(&self) -> Vec<&str> {
        let standing = self.data.get(table::MODIFIERS).ok().flatten().into_iter().flat_map(Node::keys);
        standing.filter(|label| !self.is_a_likely_label(label)).collect()
    }

    fn labels(&self) -> &Labels {
        self.labels.get_or_init(|| Labels::find(&self.scripts, &self.layers, &self.data, &self.sheet))
    }

    fn check_references(&self) -> Result<()> {
        for Layer { manifest, .. } in self.layers.iter().map(Arc::as_ref) {
            for (key, name) in [("setup", &manifest.setup), ("check", &manifest.check), ("status", &manifest.status)] {
                if let Some(name) = name {
                    self.procedure(name).map_err(|error| error.at(&manifest.part(key).span))?;
                }
            }
        }
        for (label, modifier) in self.data.get(table::MODIFIERS)?.into_iter().flat_map(Node::properties) {
            self.check_standing_label(label).map_err(|error| error.at(&modifier.key))?;
        }
        Ok(())
    }
}

/// The packs in `cepheus,drive-wear`.
pub fn split_stack(typed: &str) -> Vec<String> {
    typed.split(',').map(str::trim).filter(|name| !name.is_empty()).map(str::to_owned).collect()
}

/// A pack's name as its folder spells it.
fn proper_name(layers: &[Arc<Layer>], listed: &str) -> String {
    let layer = layers.iter().find(|layer| text::same_name(&layer.pack.name, listed));
    layer.map_or(listed, |layer| &layer.pack.name).to_owned()
}

fn complete_sheet(recipe: &Recipe, layers: &[Arc<Layer>], data: &Tables) -> Result<Sheet> {
    let no_ship = declarations::empty_record();
    let sample = data.get(table::SHIP)?.unwrap_or(&no_ship);
    let person = declarations::section(layers, "crew")?;
    let names = declarations::section(layers, "crew_names")?;
    let mut sheet = Sheet::new(recipe.sheet.as_ref(), sample, &person)?;
    crew_names::respell(sheet.crew_mut(), &names, &person, data)?;
    if !recipe.overrides.is_empty() {
        for change in &recipe.overrides {
            change.apply("ship", &mut sheet.node)?;
        }
        // An override may have brought in crew who lack some fields.
        sheet.node = Sheet::new(Some(&sheet.node), sample, &person)?.node;
        crew_names::respell(sheet.crew_mut(), &names, &person, data)?;
    }
    Ok(sheet)
}
