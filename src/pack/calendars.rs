//! Finds the calendar. It is the campaign's and not its system's, so it stays when the pack that holds it sleeps,
//! or is left out of a comparison.

use std::sync::Arc;

use smol_str::SmolStr;

use super::library::Library;
use super::merge::merge;
use super::read::read_ron;
use super::stack::Layer;
use super::tables::Tables;
use super::{Content, Node, Role};
use crate::names::pack::is_house;
use crate::names::{setting, table};
use crate::time::Calendar;
use crate::{Result, error};

/// With its name as its table spells it.
pub(super) fn chosen(
    library: &Library,
    layers: &[Arc<Layer>],
    data: &Tables,
    settings: &Node,
) -> Result<(SmolStr, Calendar)> {
    let missing = || {
        error!("the rules have no calendar").hint("the `common` pack needs calendars.ron and the setting `calendar`")
    };
    let (in_force, choice) = data.get(table::CALENDARS)?.zip(settings.get(setting::CALENDAR)).ok_or_else(missing)?;
    let name = choice.text()?;

    let mut calendars = in_force.clone();
    let mut left_out = library.own_names();
    left_out.retain(|pack| !layers.iter().any(|layer| layer.pack.name == *pack));
    for pack in left_out.iter().filter(|pack| is_house(pack)) {
        lay_over(&mut calendars, library, pack)?;
    }
    for pack in left_out.iter().filter(|pack| !is_house(pack)) {
        if calendars.get(name).is_none() {
            lay_over(&mut calendars, library, pack)?;
        }
    }

    let Some((name, property)) = calendars.position(name).and_then(|at| calendars.properties().nth(at)) else {
        return Err(error!("there is no calendar `{name}`").suggest(name, calendars.keys()).at(&choice.span));
    };
    let calendar = property.value.decode().and_then(Calendar::checked);
    Ok((name.into(), calendar.map_err(|error| error.at(&property.value.span))?))
}

/// The calendar that the stack has for its own, if that is not the usual one: the one that its highest pack names, or
/// else the first that it adds. House rules are left out, since their campaign has already chosen.
pub(super) fn brought(layers: &[Arc<Layer>]) -> Result<Option<Node>> {
    let Some((common, systems)) = layers.split_first() else { return Ok(None) };
    for layer in systems.iter().rev().filter(|layer| !is_house(&layer.pack.name)) {
        if let Some(named) = layer.manifest.node.get("settings").and_then(|settings| settings.get(setting::CALENDAR)) {
            return Ok(Some(named.clone()));
        }
        let calendars_of = |layer: &Layer| layer.pack.file(Role::Table, table::CALENDARS).map(read_ron).transpose();
        let Some(own) = calendars_of(layer)? else { continue };
        let usual = calendars_of(common)?;
        let is_new = |name: &&str| usual.as_ref().is_none_or(|usual| usual.get(name).is_none());
        if let Some(name) = own.keys().find(is_new) {
            return Ok(Some(own.with(Content::Text(name.to_owned()))));
        }
    }
    Ok(None)
}

fn lay_over(calendars: &mut Node, library: &Library, pack: &str) -> Result<()> {
    match library.load(pack)?.file(Role::Table, table::CALENDARS) {
        Some(source) => merge(calendars, read_ron(source)?, table::CALENDARS, &mut Vec::new()),
        None => Ok(()),
    }
}
