//! Finds the calendar. It is the campaign's and not its system's, so it stays when the pack that holds it sleeps,
//! or is left out of a comparison.

use std::sync::Arc;

use smol_str::SmolStr;

use super::library::Library;
use super::merge::merge;
use super::read::read_ron;
use super::stack::Layer;
use super::tables::Tables;
use super::{Node, Role};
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

fn lay_over(calendars: &mut Node, library: &Library, pack: &str) -> Result<()> {
    match library.load(pack)?.file(Role::Table, table::CALENDARS) {
        Some(source) => merge(calendars, read_ron(source)?, table::CALENDARS, &mut Vec::new()),
        None => Ok(()),
    }
}
