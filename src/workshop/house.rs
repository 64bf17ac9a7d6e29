//! Where a new house rule goes.

use std::path::Path;

use crate::campaign::house_manifest;
use crate::names::pack::{COMMON, HOUSE, is_house};
use crate::pack::{MANIFEST_NAME, Role, Rules};
use crate::{Result, files};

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
