//! A stack of packs merged into the rules in force. Nothing here changes once it is loaded, so
//! a run never sees half of an edit.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use indexmap::IndexMap;
use sha2::{Digest, Sha256};
use smol_str::{SmolStr, format_smolstr};

use super::layer::{Added, merge, merge_property, plain};
use super::library::{Library, PackFile, Role};
use super::manifest::DeclaredBill;
use super::node::{Content, Fields, Node, Property};
use super::overrides::Override;
use super::sheet::Sheet;
use super::stack::{Layer, Stack};
use super::tables::Tables;
use crate::error::Source;
use crate::ledger::Unit;
use crate::map::Atlas;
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

pub type ScriptId = usize;

/// One pack's version of a procedure, or one of its helpers.
#[derive(Debug)]
pub struct Script {
    pub name: SmolStr,
    pub role: Role,
    /// Which of the [layers](Rules::layers) holds it.
    pub layer: usize,
    pub source: Arc<Source>,
    /// The procedure of the same name beneath it.
    pub base: Option<ScriptId>,
    /// Compiled on first use, and shared by every thread.
    pub bytecode: OnceLock<Result<Vec<u8>>>,
}

/// Something that a pack remembers between runs.
#[derive(Debug)]
pub struct StateKey {
    /// `pack/name`, so that two systems can use one name and neither sees the other's.
    pub stored_as: SmolStr,
    pub initial: Node,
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
    pub atlas: Arc<Atlas>,
    pub units: IndexMap<SmolStr, Unit>,
    /// Declared bills, by `pack/name`.
    pub bills: IndexMap<SmolStr, DeclaredBill>,
    pub state: IndexMap<SmolStr, StateKey>,
    pub scripts: Vec<Script>,
    /// The top version of each procedure.
    pub procedures: BTreeMap<SmolStr, ScriptId>,
    /// Things that load but have no effect.
    pub warnings: Vec<Error>,
}

impl Rules {
    pub fn load(recipe: &Recipe) -> Result<Self> {
        Self::merge(recipe, Stack::resolve(&recipe.library, &recipe.stack, recipe.with_house)?)
    }

    /// The same files with more figures overridden. Nothing is read again.
    pub fn with_overrides(self: &Arc<Self>, more: &[Override]) -> Result<Arc<Self>> {
        if more.is_empty() {
            return Ok(self.clone());
        }
        let recipe = Recipe { overrides: [&self.recipe.overrides, more].concat(), ..self.recipe.clone() };
        let mut rules = Self::merge(&recipe, Stack { layers: self.layers.clone(), asleep: self.asleep.clone() })?;
        rules.scripts.iter_mut().zip(&self.scripts).for_each(|(new, old)| new.bytecode = old.bytecode.clone());
        Ok(Arc::new(rules))
    }

    fn merge(recipe: &Recipe, Stack { layers, asleep }: Stack) -> Result<Self> {
        let (scripts, procedures) = gather_scripts(&layers)?;
        let mut added = Vec::new();
        let mut data = Tables::merge(&layers, &mut added)?;
        let mut settings = merge_section(&layers, "settings")?;
        if let Some(chosen) = &recipe.settings {
            let chosen = awake_settings(chosen, &settings, &recipe.library);
            merge(&mut settings, chosen, "the settings", &mut added)?;
        }
        for change in &recipe.overrides {
            data.apply(change)?;
            change.apply("settings", &mut settings)?;
        }
        let no_ship = empty_record();
        let (sample, person) = (data.get("ship")?.unwrap_or(&no_ship), merge_section(&layers, "crew")?);
        let mut sheet = Sheet::new(recipe.sheet.as_ref(), sample, &person)?;
        if !recipe.overrides.is_empty() {
            recipe.overrides.iter().try_for_each(|change| change.apply("ship", &mut sheet.node))?;
            sheet.node = Sheet::new(Some(&sheet.node), sample, &person)?.node;
        }

        let owned = |section: &str, name: &str| {
            let owner =
                layers.iter().find(|layer| layer.manifest.node.get(section).is_some_and(|own| own.get(name).is_some()));
            format_smolstr!("{}/{name}", owner.map_or("", |layer| &layer.pack.name))
        };
        let read_unit = |node: &Node| node.decode().and_then(Unit::checked).map_err(|error| error.at(&node.span));
        let units = each_in(&layers, "units", |name, node| Ok((name.into(), read_unit(node)?)))?;
        let bills = each_in(&layers, "bills", |name, node| {
            Ok((owned("bills", name), read_bill(node, &settings, &procedures)?))
        })?;
        let state = each_in(&layers, "state", |name, node| {
            Ok((name.into(), StateKey { stored_as: owned("state", name), initial: node.clone() }))
        })?;
        let calendar = pick_calendar(&data, &settings)?;
        let stack = recipe.stack.iter().map(|listed| {
            let layer = layers.iter().find(|layer| text::same_name(&layer.pack.name, listed));
            layer.map_or(listed, |layer| &layer.pack.name).clone()
        });
        let stack = stack.collect();

        let mut rules = Self {
            stack,
            layers,
            asleep,
            recipe: recipe.clone(),
            data,
            settings,
            sheet,
            calendar,
            atlas: recipe.atlas.clone(),
            units,
            bills,
            state,
            scripts,
            procedures,
            warnings: Vec::new(),
        };
        rules.check_references()?;
        rules.warnings = rules.unread(&added, &recipe.library);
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

    pub fn has_pack(&self, name: &str) -> bool {
        self.layers.iter().any(|layer| layer.pack.name == name)
    }

    pub fn files(&self) -> impl Iterator<Item = &PackFile> {
        self.layers.iter().flat_map(|layer| &layer.pack.files)
    }

    /// Tells one state of the rule files from another.
    pub fn hash(&self) -> String {
        let mut hash = Sha256::new();
        for file in self.files().filter(|file| file.role != Role::Test) {
            [&file.name, "\0", &file.source.text, "\0"].iter().for_each(|part| hash.update(part));
        }
        hash.finalize()[..8].iter().map(|byte| format!("{byte:02x}")).collect()
    }

    /// Whether a roll could bear this label: a script or table has it in quotes, or it names a
    /// procedure, as unlabelled rolls do.
    pub fn knows_label(&self, label: &str) -> bool {
        let stem = label.split(':').next().unwrap_or(label);
        // Text such as "leg " or "%s save" is part of a label that the script puts together.
        let is_part = |known: &str| {
            let part = known.replace("%s", "").replace("%d", "");
            part.trim().len() >= 3 && part.trim() != part && format!(" {label} ").contains(&part)
        };
        self.labels().any(|known| text::same_name(known, stem) || (known.len() < 40 && is_part(known)))
    }

    /// Every piece of quoted text that might label a roll.
    pub fn labels(&self) -> impl Iterator<Item = &str> {
        let files = self.files().filter(|file| file.role != Role::Test && file.name != "modifiers");
        let quoted = files.flat_map(|file| file.source.text.lines());
        let quoted = quoted.filter(|line| !line.contains("dice.modify")).flat_map(|line| {
            let quote = if line.contains('"') { '"' } else { '\'' };
            line.split(quote).skip(1).step_by(2)
        });
        quoted.map(|text| text.split(':').next().unwrap_or(text)).chain(self.procedures.keys().map(SmolStr::as_str))
    }

    pub fn unknown_label(&self, label: &str) -> Error {
        let error =
            error!("no roll is labelled `{label}`").hint("a roll's label stands to the left of it in the working");
        error.suggest(label, text::closest(label, self.labels()))
    }

    fn check_references(&self) -> Result<()> {
        for Layer { manifest, .. } in self.layers.iter().map(Arc::as_ref) {
            for (key, name) in [("setup", &manifest.setup), ("status", &manifest.status)] {
                name.iter()
                    .try_for_each(|name| self.procedure(name).map(drop))
                    .map_err(|error| error.at(&manifest.part(key).span))?;
            }
        }
        let modifiers = self.data.get("modifiers")?.into_iter().flat_map(Node::properties);
        match modifiers.into_iter().find(|(label, _)| !self.knows_label(label)) {
            Some((label, property)) => Err(self.unknown_label(label).at(&property.key)),
            None => Ok(()),
        }
    }

    fn unread(&self, added: &[Added], library: &Library) -> Vec<Error> {
        let scripts = || self.scripts.iter().filter(|script| script.role != Role::Test);
        let is_read = |key: &str| {
            ["ship", "stock_ships", "modifiers", "calendars"].contains(&key)
                || scripts().any(|script| {
                    script.source.text.contains(key) && text::find_word(&script.source.text, key).is_some()
                })
        };
        let unread = added.iter().filter(|added| !is_read(&added.key)).map(|Added { key, to, span, beside }| {
            error!("`{key}` overrides nothing in {to}, and no script reads it").suggest(key, beside).at(span)
        });
        let strays = library.strays().into_iter().map(|path| {
            error!("{} is in no pack, so it does nothing", path.display())
                .hint("move it into the `house` folder beside it")
        });
        unread.chain(strays).collect()
    }
}

fn empty_record() -> Node {
    Node { content: Content::Record(Fields::new()), span: Source::new("the rules", "").span(0..0) }
}

fn gather_scripts(layers: &[Arc<Layer>]) -> Result<(Vec<Script>, BTreeMap<SmolStr, ScriptId>)> {
    let mut scripts: Vec<Script> = Vec::new();
    let mut procedures = BTreeMap::new();
    for (index, layer) in layers.iter().enumerate() {
        let beneath: Vec<SmolStr> = procedures.keys().cloned().collect();
        for file in layer.pack.files.iter().filter(|file| file.role >= Role::Procedure) {
            let name = SmolStr::from(&file.name);
            let base = (file.role == Role::Procedure).then(|| procedures.insert(name.clone(), scripts.len()));
            if base == Some(None) {
                layer.refuse_near_miss(file, beneath.iter().map(SmolStr::as_str))?;
            }
            let source = file.source.clone();
            scripts.push(Script {
                name,
                role: file.role,
                layer: index,
                source,
                base: base.flatten(),
                bytecode: OnceLock::new(),
            });
        }
    }
    Ok((scripts, procedures))
}

/// One section of every manifest, merged as tables are.
fn merge_section(layers: &[Arc<Layer>], section: &str) -> Result<Node> {
    let mut merged = empty_record();
    for node in layers.iter().filter_map(|layer| layer.manifest.node.get(section)) {
        // Only names from lower packs can be near misses; a pack's own may be as alike as it likes.
        let beneath = merged.clone();
        for (key, property) in node.expect_record()? {
            let is_new = beneath.get(key).is_none() && text::near_miss(key, beneath.keys()).is_none();
            match merged.fields_mut().filter(|_| is_new) {
                Some(fields) => drop(
                    fields.insert(key.clone(), Property { value: plain(property.value.clone())?, ..property.clone() }),
                ),
                None => merge_property(&mut merged, key.clone(), property.clone(), section, &mut Vec::new())?,
            }
        }
    }
    Ok(merged)
}

fn each_in<T>(
    layers: &[Arc<Layer>],
    section: &str,
    read: impl Fn(&str, &Node) -> Result<(SmolStr, T)>,
) -> Result<IndexMap<SmolStr, T>> {
    merge_section(layers, section)?.properties().map(|(name, property)| read(name, &property.value)).collect()
}

/// Settings of a system that is not in force stay in `campaign.ron` for when it is again.
fn awake_settings(chosen: &Node, in_force: &Node, library: &Library) -> Node {
    let declares = |pack: &String, name: &str| {
        Layer::load(library, pack).is_ok_and(|layer| layer.manifest.part("settings").get(name).is_some())
    };
    let mut awake = chosen.clone();
    if let Some(fields) = awake.fields_mut() {
        fields
            .retain(|name, _| in_force.get(name).is_some() || !library.names().iter().any(|pack| declares(pack, name)));
    }
    awake
}

fn read_bill(node: &Node, settings: &Node, procedures: &BTreeMap<SmolStr, ScriptId>) -> Result<DeclaredBill> {
    let mut bill: DeclaredBill = node.decode()?;
    if let Some(setting) = settings.get(&bill.every) {
        bill.every = setting.text()?.to_owned();
    }
    if !procedures.contains_key(bill.run.as_str()) {
        return Err(error!("there is no procedure `{}` to charge this bill", bill.run)
            .suggest(&bill.run, procedures.keys())
            .at(&node.span));
    }
    Ok(bill)
}

fn pick_calendar(data: &Tables, settings: &Node) -> Result<Calendar> {
    let missing = || {
        error!("the rules have no calendar").hint("the `common` pack needs calendars.ron and the setting `calendar`")
    };
    let (calendars, choice) = data.get("calendars")?.zip(settings.get("calendar")).ok_or_else(missing)?;
    let name = choice.text()?;
    let node = calendars
        .get(name)
        .ok_or_else(|| error!("there is no calendar `{name}`").suggest(name, calendars.keys()).at(&choice.span))?;
    node.decode().and_then(Calendar::checked).map_err(|error| error.at(&node.span))
}
