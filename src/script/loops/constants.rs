//! The values that snapshots name but need not copy, since they never change: text, the rules' tables and functions.

use mlua::Value as LuaValue;
use rustc_hash::FxHashMap;

use crate::{Error, Result};

/// They are kept alive in the scripts' own memory, which they must not fill.
const MOST_CONSTANTS: usize = 100_000;
const MOST_BYTES: usize = 8 << 20;

#[derive(Default)]
pub struct Constants {
    values: Vec<LuaValue>,
    /// Lua keeps equal texts at one address.
    by_address: FxHashMap<usize, usize>,
    bytes: usize,
}

impl Constants {
    pub(super) fn number_of(&self, value: &LuaValue) -> Option<usize> {
        self.by_address.get(&(value.to_pointer() as usize)).copied()
    }

    pub(super) fn add(&mut self, value: &LuaValue) -> Result<usize> {
        self.bytes += value.as_string().map_or(0, |text| text.as_bytes().len());
        if self.values.len() == MOST_CONSTANTS || self.bytes > MOST_BYTES {
            return Err(Error::over_budget());
        }
        self.by_address.insert(value.to_pointer() as usize, self.values.len());
        self.values.push(value.clone());
        Ok(self.values.len() - 1)
    }

    pub(super) fn get(&self, number: usize) -> &LuaValue {
        &self.values[number]
    }
}
