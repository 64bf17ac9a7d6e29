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
use super::{DeclaredBill, ExtraRoll, Manifest, Node, PackFile, Property, Role, calendars, crew_names, unread};
use crate::error::Span;
use crate::ledger::Unit;
use crate::lua::Mentions;
use crate::map::Atlas;
use crate::names::pack::COMMON;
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
    /// The one that a new campaign under this stack would have, unless that is the usual one.
    pub brought_calendar: Option<String>,
    pub atlas: Arc<Atlas>,
    pub units: ByName<Unit>,
    /// Declared bills, by `pack/name`.
    pub bills: ByName<DeclaredBill>,
    pub state: ByName<StateKey>,
    pub scripts: Arc<[Script]>,
    /// The top version of each procedure.
    pub procedures: BTreeMap<SmolStr, ScriptId>,
    pub extra_rolls: Vec<ExtraRoll>,
    /// Things that load but have no effect.
    pub warnings: Vec<Error>,
    labels: Arc<OnceLock<Labels>>,
}

impl Recipe {
    /// Puts a pack on the stack. If it is a system by itself, or needs one that is not there, the rest is taken off.
    pub fn put_on_top(&mut self, name: &str) -> Result<()> {
        let layer = Layer::load(&self.library, name)?;
        let Manifest { amends, extends, .. } = &layer.manifest;
        let needed: Vec<String> = amends.iter().chain(extends).filter(|pack| *pack != COMMON).cloned().collect();
        let in_force = Stack::resolve(&self.library, &self.stack, false)?;
        if !needed.iter().all(|system| in_force.has(system)) || (needed.is_empty() && layer.has_a_jump_of_its_own()?) {
            self.stack = needed;
        }
        self.stack.push(name.to_owned());
        Ok(())
    }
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
        let brought_calendar = calendars::brought(&layers)?;
        if let Some(chosen) = &recipe.settings {
            let chosen = declarations::awake_settings(chosen, &settings, &recipe.library);
            merge(&mut settings, chosen, "the settings", &mut added)?;
        } else if let (Some(brought), Some(calendar)) = (&brought_calendar, settings.get_mut(setting::CALENDAR)) {
            calendar.clone_from(brought);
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
        warnings.extend(unread::idle_helpers(&layers, &scripts));
        warnings.extend(unread::stray_files(&recipe.library));

        let (calendar_name, calendar) = calendars::chosen(&recipe.library, &layers, &data, &settings)?;
        let mut rules = Self {
            stack: recipe.stack.iter().map(|listed| proper_name(&layers, listed)).collect(),
            sheet: complete_sheet(&recipe, &layers, &data)?,
            units: declarations::units(&layers)?,
            bills: declarations::bills(&layers, &settings, &procedures)?,
            state: declarations::state(&layers)?,
            calendar,
            calendar_name,
            brought_calendar: brought_calendar.as_ref().and_then(Node::as_text).map(str::to_owned),
            atlas: recipe.atlas.clone(),
            layers,
            asleep,
            recipe,
            data,
            settings,
            scripts,
            procedures,
            extra_rolls: Vec::new(),
            warnings,
            labels,
        };
        rules.check_references()?;
        let (extra_rolls, missing_tables) = rules.read_extra_rolls()?;
        rules.extra_rolls = extra_rolls;
        rules.warnings.extend(missing_tables);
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

    /// The version of a procedure or helper that lies over all the others.
    pub fn top_version(&self, mut script: ScriptId) -> ScriptId {
        while let Some(above) = self.scripts.iter().position(|other| other.base == Some(script)) {
            script = above;
        }
        script
    }

    /// A script, and each version beneath it.
    pub fn versions_from(&self, script: ScriptId) -> impl Iterator<Item = ScriptId> {
        std::iter::successors(Some(script), |&version| self.scripts[version].base)
    }

    /// The top version of the helper called `tanks`, `lib.tanks` or `lib/tanks`.
    pub fn helper(&self, name: &str) -> Option<ScriptId> {
        self.scripts.iter().rposition(|script| script.answers_to(&text::fold(name)))
    }

    /// Whether a script of that layer, or of one above it, reads a field of this name from a variable.
    pub fn uses_field(&self, name: &str, layer: usize) -> bool {
        let reads_it = |mentions: &Mentions| mentions.reads_field(name);
        self.scripts.iter().any(|script| script.layer >= layer && script.code.mentions().is_ok_and(reads_it))
    }

    /// The calendar that the stack brings, if the campaign goes by another.
    pub fn calendar_left_unused(&self) -> Option<&str> {
        self.brought_calendar.as_deref().filter(|brought| !text::same_name(brought, &self.calendar_name))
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
        if Labels::is_written_out(&self.scripts, label)
            || self.is_a_tables_label(label)
            || self.labels().possible.allows(label)
        {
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
            || self.is_a_tables_label(label)
            || self.labels().likely.allows(label)
    }

    /// A table that is rolled with no script goes by its own name.
    fn is_a_tables_label(&self, label: &str) -> bool {
        self.data.at_path(label).is_ok_and(|table| table.is_some_and(Node::can_be_rolled))
    }

    /// Each line that gives a roll this label.
    pub fn lines_with_label(&self, label: &str) -> Vec<Span> {
        let mut lines = self.labels().lines_with(label);
        lines.extend(
            self.extra_rolls.iter().filter(|extra| has_label(&extra.table, label)).map(|extra| extra.span.clone()),
        );
        lines
    }

    /// The labels that are written in a script, in the order of their lines.
    pub fn labels_in(&self, script: ScriptId) -> Vec<&str> {
        self.labels().written_in(&self.scripts[script].source)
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

    /// With a warning for each table that is missing. That is no error yet, so that `rules new` can still make it.
    fn read_extra_rolls(&self) -> Result<(Vec<ExtraRoll>, Vec<Error>)> {
        let (mut rolls, mut warnings) = (Vec::new(), Vec::new());
        for (table, entry) in self.data.get(table::EXTRA_ROLLS)?.into_iter().flat_map(Node::properties) {
            warnings.extend(self.data.to_roll(table).err().map(|error| error.at(&entry.key)));
            for mut roll in ExtraRoll::read(table, &entry.value)? {
                let procedure = self.procedure(&roll.procedure).map_err(|error| error.at(&roll.span))?;
                roll.procedure = self.scripts[procedure].name.clone();
                for test in &roll.when {
                    for (word, span) in test.words().chain([(test.field.as_str(), &test.span)]) {
                        self.expect_text(word).map_err(|error| error.at(span))?;
                    }
                }
                rolls.push(roll);
            }
        }
        Ok((rolls, warnings))
    }

    fn expect_text(&self, word: &str) -> Result<()> {
        if self.labels().possible.allows(word) {
            return Ok(());
        }
        Err(error!("no result can have `{word}`, which is nowhere in the rules")
            .hint("`jumptape odds PROCEDURE` shows the fields of a result, and their values")
            .suggest(word, text::closest(word, self.labels().possible.whole())))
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
