//! What the stack's manifests declare, merged: settings, state, units and bills.

use std::collections::BTreeMap;
use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use smol_str::{SmolStr, format_smolstr};

use super::library::Library;
use super::merge::{merge_properties, plain};
use super::scripts::ScriptId;
use super::stack::Layer;
use super::{Content, DeclaredBill, Fields, Node, Property};
use crate::error::Source;
use crate::ledger::Unit;
use crate::{Result, error, text};

/// Scripts look these up at every turn, so the hash is a quick one.
pub type ByName<T> = IndexMap<SmolStr, T, FxBuildHasher>;

/// Something that a pack remembers between runs.
#[derive(Debug)]
pub struct StateKey {
    /// The lowest that declares it.
    pub pack: SmolStr,
    /// `pack/name`, so that two systems can use one name and neither sees the other's.
    pub stored_as: SmolStr,
    pub initial: Node,
}

pub(super) fn empty_record() -> Node {
    Node { content: Content::Record(Fields::new()), span: Source::new("the rules", "").span(0..0) }
}

/// One section of every manifest, merged as tables are.
pub(super) fn section(layers: &[Arc<Layer>], name: &str) -> Result<Node> {
    let mut merged = empty_record();
    for node in layers.iter().filter_map(|layer| layer.manifest.node.get(name)) {
        // Only names from lower packs can be near misses; a pack's own may be as alike as it likes.
        let beneath = merged.clone();
        for (key, property) in node.expect_record()? {
            let is_new = beneath.get(key).is_none() && text::near_miss(key, beneath.keys()).is_none();
            if !is_new {
                merge_properties(&mut merged, Fields::from([(key.clone(), property.clone())]), name, &mut Vec::new())?;
            } else if let Some(fields) = merged.fields_mut() {
                fields.insert(key.clone(), Property { value: plain(property.value.clone())?, ..property.clone() });
            }
        }
    }
    Ok(merged)
}

pub(super) fn units(layers: &[Arc<Layer>]) -> Result<ByName<Unit>> {
    let mut units = ByName::default();
    for (name, Property { value, .. }) in section(layers, "units")?.properties() {
        let unit = value.decode().and_then(Unit::checked).map_err(|error| error.at(&value.span))?;
        units.insert(name.into(), unit);
    }
    Ok(units)
}

pub(super) fn state(layers: &[Arc<Layer>]) -> Result<ByName<StateKey>> {
    let mut state = ByName::default();
    for (name, Property { value, .. }) in section(layers, "state")?.properties() {
        let (pack, stored_as) = (owner(layers, "state", name).into(), with_owner(layers, "state", name));
        state.insert(name.into(), StateKey { pack, stored_as, initial: value.clone() });
    }
    Ok(state)
}

/// By `pack/name`.
pub(super) fn bills(
    layers: &[Arc<Layer>],
    settings: &Node,
    procedures: &BTreeMap<SmolStr, ScriptId>,
) -> Result<ByName<DeclaredBill>> {
    let mut bills = ByName::default();
    for (name, Property { value, .. }) in section(layers, "bills")?.properties() {
        let mut bill: DeclaredBill = value.decode()?;
        if let Some(setting) = settings.get(&bill.every) {
            bill.every = setting.text()?.to_owned();
        }
        if !procedures.contains_key(bill.run.as_str()) {
            let error = error!("there is no procedure `{}` to charge this bill", bill.run);
            return Err(error.suggest(&bill.run, procedures.keys()).at(&value.span));
        }
        bills.insert(with_owner(layers, "bills", name), bill);
    }
    Ok(bills)
}

/// `pack/name`, with the lowest pack that declares the name.
fn with_owner(layers: &[Arc<Layer>], section: &str, name: &str) -> SmolStr {
    format_smolstr!("{}/{name}", owner(layers, section, name))
}

fn owner<'a>(layers: &'a [Arc<Layer>], section: &str, name: &str) -> &'a str {
    layers.iter().find(|layer| declares(layer, section, name)).map_or("", |layer| &layer.pack.name)
}

fn declares(layer: &Layer, section: &str, name: &str) -> bool {
    layer.manifest.node.get(section).is_some_and(|declared| declared.get(name).is_some())
}

/// Settings of a system that is not in force stay in `campaign.ron` for when it is again.
pub(super) fn awake_settings(chosen: &Node, in_force: &Node, library: &Library) -> Node {
    let is_another_systems = |name: &str| {
        let packs = library.names();
        packs.iter().any(|pack| Layer::load(library, pack).is_ok_and(|layer| declares(&layer, "settings", name)))
    };
    let mut awake = chosen.clone();
    if let Some(fields) = awake.fields_mut() {
        fields.retain(|name, _| in_force.get(name).is_some() || !is_another_systems(name));
    }
    awake
}
