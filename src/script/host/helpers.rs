//! Helpers, and how one lies over another. The upper one holds only the names that it changes. Those are put into the
//! lower one's own tables, so that every caller sees them, the lower one too.

use std::rc::Rc;

use mlua::{Table, Value as LuaValue};

use super::Host;
use crate::lua::locate::Landmarks;
use crate::pack::ScriptId;
use crate::script::convert::{describe, keys_of};
use crate::{Error, Result, error, text};

pub(super) struct Helper {
    pub value: LuaValue,
    /// The table of names of each version so far, and all the tables that those versions have made.
    faces: Vec<Table>,
    own_tables: Vec<Table>,
    /// Names that it adds to the helper beneath, and that no script uses.
    idle_names: Vec<Error>,
}

impl Helper {
    pub fn alone(value: LuaValue, own_tables: Vec<Table>) -> Self {
        Self { faces: Vec::from_iter(value.as_table().cloned()), value, own_tables, idle_names: Vec::new() }
    }

    fn change(&self, name: &LuaValue, new: &LuaValue) -> Result<()> {
        let old: LuaValue = self.faces[0].raw_get(name)?;
        for face in &self.faces {
            set_in_frozen(face, name, new)?;
        }
        // As in `default = tanks.room`, which took the old function when the file was read.
        if old.is_function() || old.is_table() {
            for table in self.own_tables.iter().filter(|table| !self.faces.contains(table)) {
                for (key, _) in entries(table)?.iter().filter(|(_, held)| *held == old) {
                    set_in_frozen(table, key, new)?;
                }
            }
        }
        Ok(())
    }
}

/// What `require` gives a helper of its own name.
pub(super) struct Beneath {
    helper: Rc<Helper>,
    /// A copy, so that it keeps the old names for the new ones to call.
    pub view: LuaValue,
}

impl Beneath {
    pub fn of(host: &Host, helper: Rc<Helper>) -> Result<Self> {
        let view = match &helper.value {
            LuaValue::Table(names) => LuaValue::Table(host.lua.create_table_from(entries(names)?)?),
            other => other.clone(),
        };
        Ok(Self { helper, view })
    }
}

fn entries(table: &Table) -> Result<Vec<(LuaValue, LuaValue)>> {
    Ok(table.pairs().collect::<mlua::Result<_>>()?)
}

fn set_in_frozen(table: &Table, key: &LuaValue, value: &LuaValue) -> Result<()> {
    let was_frozen = table.is_readonly();
    table.set_readonly(false);
    let outcome = table.raw_set(key, value);
    table.set_readonly(was_frozen);
    Ok(outcome?)
}

impl Host {
    /// The names that a helper has, with those of any beneath it.
    pub fn names_in_helper(&self, script: ScriptId) -> Result<Vec<String>> {
        Ok(self.helper(script)?.value.as_table().map(keys_of).unwrap_or_default())
    }

    /// A warning for each name that a helper adds in vain.
    pub fn idle_names_in_helper(&self, script: ScriptId) -> Result<Vec<Error>> {
        Ok(self.helper(script)?.idle_names.clone())
    }

    pub(super) fn lay_over(&self, script: ScriptId, returned: LuaValue, beneath: &Beneath) -> Result<Helper> {
        let (LuaValue::Table(old), LuaValue::Table(view)) = (&beneath.helper.value, &beneath.view) else {
            // What is not a table of names can only be replaced whole.
            return Ok(Helper::alone(returned.clone(), self.freeze(script, returned)?));
        };
        let Some(own) = returned.as_table().filter(|own| !self.purity.borrow().is_fixed(&returned) && *own != old)
        else {
            let source = &self.rules.scripts[script].source;
            return Err(error!("this helper returns {}, and not a table of its own", describe(&returned))
                .hint(
                    "end the file with `return` and a table of the names that it changes; \
                       or if it is a helper of your own, give it a name that no other has",
                )
                .at(&Landmarks::of(source).last_return()));
        };

        // The names may as well have been set in the table that `require` gave.
        let mut changes = entries(view)?;
        changes.retain(|(name, value)| old.raw_get::<LuaValue>(name).is_ok_and(|was| was != *value));
        changes.extend(entries(own)?);
        let idle_names = self.find_idle_names(script, &changes, old)?;
        for (name, value) in &changes {
            beneath.helper.change(name, value)?;
        }
        for (name, value) in entries(old)? {
            set_in_frozen(own, &name, &value)?;
        }

        let mut helper = Helper { idle_names, ..Helper::alone(returned.clone(), self.freeze(script, returned)?) };
        helper.own_tables.extend(self.freeze(script, beneath.view.clone())?);
        helper.own_tables.extend_from_slice(&beneath.helper.own_tables);
        helper.faces.extend_from_slice(&beneath.helper.faces);
        Ok(helper)
    }

    /// One that is nearly a name beneath was meant to replace it, and is an error.
    fn find_idle_names(&self, script: ScriptId, changes: &[(LuaValue, LuaValue)], old: &Table) -> Result<Vec<Error>> {
        let (file, known) = (&self.rules.scripts[script], keys_of(old));
        let mut idle = Vec::new();
        for name in changes.iter().filter_map(|(name, _)| name.as_string()).map(|name| name.to_string_lossy()) {
            if known.contains(&name) || self.rules.uses_field(&name, file.layer) {
                continue;
            }
            let span = Landmarks::of(&file.source).first(&name);
            let error = error!("`{name}` overrides nothing in the helper `{}`, and no script uses it", file.name);
            let error = error.suggest(&name, &known).at(&span);
            if text::near_miss(&name, known.iter().map(String::as_str)).is_some() {
                return Err(error);
            }
            idle.push(error);
        }
        Ok(idle)
    }
}
