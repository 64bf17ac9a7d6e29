//! The globals that scripts see, one file each. `stubs/jumptape.lua` describes them to editors.

mod args;
mod bills;
mod data;
mod dice;
mod ledger;
mod log;
mod map;
mod require;
mod run;
mod state;
mod time;

use std::rc::Weak;

use mlua::{MultiValue, Table, Value as LuaValue};

use super::host::Host;
use super::limits::COST_OF_A_CALL;
use crate::Result;
use args::{Args, Binding};
pub(super) use dice::tables::roll_on_named_table;

const LIBRARIES: [(&str, &[Binding]); 7] = [
    ("bills", bills::FUNCTIONS),
    ("dice", dice::FUNCTIONS),
    ("ledger", ledger::FUNCTIONS),
    ("log", log::FUNCTIONS),
    ("map", map::FUNCTIONS),
    ("run", run::FUNCTIONS),
    ("time", time::FUNCTIONS),
];

/// Every function, as `dice.roll`, with its parameters.
pub fn bindings() -> impl Iterator<Item = (String, &'static [&'static str])> {
    LIBRARIES.iter().flat_map(|(library, functions)| {
        functions.iter().map(move |(name, parameters, _)| (format!("{library}.{name}"), *parameters))
    })
}

pub(super) fn install(host: &Host, weak: &Weak<Host>, globals: &Table) -> Result<()> {
    for (name, functions) in LIBRARIES {
        globals.set(name, library(host, weak, name, functions)?)?;
    }
    globals.set("print", globals.get::<Table>("log")?.get::<LuaValue>("show")?)?;
    globals.set("require", Host::callback(&host.lua, weak, require::require)?)?;
    globals.set("state", state::proxy(host, weak)?)?;
    data::install(host, weak, globals)
}

fn library(host: &Host, weak: &Weak<Host>, library: &'static str, functions: &'static [Binding]) -> Result<Table> {
    let table = host.lua.create_table()?;
    for binding @ (name, _, body) in functions {
        let function = Host::callback(&host.lua, weak, move |host, values: MultiValue| {
            host.limits.spend(COST_OF_A_CALL)?;
            let args = Args::new(host, library, binding, &values);
            args.expect_not_too_many()?;
            body(host, &args)
        })?;
        table.set(*name, function)?;
    }
    Ok(table)
}
