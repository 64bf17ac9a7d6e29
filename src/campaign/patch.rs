//! The difference between two situations, which can be applied in either direction.

use indexmap::IndexSet;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::script::Situation;
use crate::{Result, error};

/// A part of the situation, a key within it, and the value before and after; null where absent.
/// It is a tuple because journals store it as an array.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Change(String, String, Json, Json);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Patch(Vec<Change>);

impl Patch {
    pub fn between(before: &Situation, after: &Situation) -> Result<Self> {
        let before = to_json(before)?;
        let after = to_json(after)?;
        let mut changes = Vec::new();
        for part in keys_of(&after) {
            let old = &before[part];
            let new = &after[part];
            let keys: IndexSet<&String> = keys_of(old).chain(keys_of(new)).collect();
            for key in keys {
                if old.get(key) != new.get(key) {
                    changes.push(Change(part.clone(), key.clone(), old[key].clone(), new[key].clone()));
                }
            }
        }
        Ok(Self(changes))
    }

    /// One after another.
    pub fn joined(patches: Vec<Self>) -> Self {
        Self(patches.into_iter().flat_map(|patch| patch.0).collect())
    }

    pub fn reversed(self) -> Self {
        Self(self.0.into_iter().map(|Change(part, key, old, new)| Change(part, key, new, old)).collect())
    }

    pub fn apply(&self, situation: &Situation) -> Result<Situation> {
        let mut json = to_json(situation)?;
        for Change(part, key, _, new) in &self.0 {
            let part = json
                .get_mut(part)
                .and_then(Json::as_object_mut)
                .ok_or_else(|| error!("an entry changes `{part}`, which a campaign does not have"))?;
            if new.is_null() {
                part.shift_remove(key);
            } else {
                part.insert(key.clone(), new.clone());
            }
        }
        serde_json::from_value(json).map_err(|cause| error!("an entry does not fit the campaign: {cause}"))
    }
}

fn to_json(situation: &Situation) -> Result<Json> {
    serde_json::to_value(situation).map_err(|cause| error!("the campaign cannot be stored: {cause}"))
}

/// None, for anything but an object.
fn keys_of(json: &Json) -> impl Iterator<Item = &String> {
    json.as_object().into_iter().flat_map(|object| object.keys())
}
