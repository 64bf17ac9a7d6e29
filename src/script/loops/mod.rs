//! Loops as exact odds run them: a round at a time, from any state that the loop has been in.

mod constants;
mod live;
mod snapshot;

use std::cell::OnceCell;
use std::rc::Weak;

use mlua::chunk::ChunkMode;
use mlua::{Function, Lua, Table, Value as LuaValue, Variadic};

use super::host::Host;
use crate::error::Span;
use crate::pack::{Rules, ScriptId};
use crate::{Error, Result};
pub use constants::Constants;
pub use live::LiveLoop;
pub use snapshot::Snapshot;

static DRIVERS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/drivers.bytecode"));

/// A runner that can merge the ways through a loop.
pub trait LoopRunner {
    /// A loop is starting. If it is not merged, the script runs it and then calls [`Self::leave`].
    fn is_merged(&self, id: LoopId) -> bool;
    fn leave(&self);
    fn merge(&self, body: &LoopBody) -> Result<LoopResult>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LoopId {
    script: ScriptId,
    /// The byte at which it starts.
    at: usize,
}

impl LoopId {
    pub fn line(self, rules: &Rules) -> Span {
        let source = &rules.scripts[self.script].source;
        source.line(source.span(self.at..self.at).line_number())
    }
}

pub struct LoopBody {
    pub id: LoopId,
    pub most_rounds: u64,
    /// Whether it is no loop, but the body of a function.
    pub is_a_function: bool,
    /// The driver's function that makes one round, and the script's that it calls.
    step: Function,
    round: Function,
    /// For the variables that it only counts with, if it has any.
    swap_counts: Option<Function>,
}

impl LoopBody {
    /// Sets its counts to 0, so that they make no difference to a snapshot, and returns what they were.
    pub fn take_counts(&self) -> Result<Vec<i64>> {
        let Some(swap) = &self.swap_counts else { return Ok(Vec::new()) };
        Ok(swap.call::<Variadic<i64>>(())?.into())
    }

    pub fn set_counts(&self, counts: &[i64]) -> Result<()> {
        let Some(swap) = &self.swap_counts else { return Ok(()) };
        Ok(swap.call(counts.iter().map(|&count| count as f64).collect::<Variadic<_>>())?)
    }
}

/// What the driver is to return to the script.
pub struct LoopResult(LuaValue);

/// `drivers.lua`, loaded when a script first needs it.
pub(super) struct LoopDrivers {
    host: Weak<Host>,
    raw_next: LuaValue,
    table: OnceCell<Table>,
}

impl LoopDrivers {
    /// `lua` still has its usual globals.
    pub fn new(lua: &Lua, host: Weak<Host>) -> Self {
        Self { host, raw_next: lua.globals().raw_get("next").unwrap_or_default(), table: OnceCell::new() }
    }

    pub fn table(&self, host: &Host, needed_by: ScriptId) -> Result<&Table> {
        if let Some(table) = self.table.get() {
            return Ok(table);
        }
        let lua = &host.lua;
        // At the top of a file there is no runner, and nothing can be rolled.
        let is_merged = Host::callback(lua, &self.host, |host, (script, at)| {
            let Ok(runner) = host.runner() else { return Ok(false) };
            Ok(runner.loops().is_some_and(|loops| loops.is_merged(LoopId { script, at })))
        })?;
        let leave = Host::callback(lua, &self.host, |host, ()| {
            if let Ok(runner) = host.runner()
                && let Some(loops) = runner.loops()
            {
                loops.leave();
            }
            Ok(())
        })?;
        let merge = Host::callback(lua, &self.host, |host, arguments| {
            let (script, at, swap_counts, step, round, most): (_, _, _, _, _, Option<f64>) = arguments;
            let (most_rounds, is_a_function) = (most.unwrap_or(1.0) as u64, most.is_none());
            let body = LoopBody { id: LoopId { script, at }, most_rounds, is_a_function, step, round, swap_counts };
            Ok(host.runner()?.loops().ok_or_else(Error::abandoned)?.merge(&body)?.0)
        })?;
        let chunk = lua.load(DRIVERS).set_mode(ChunkMode::Binary).set_name("=drivers.lua");
        let table: Table = chunk.call((is_merged, merge, leave, &self.raw_next))?;
        host.freeze(needed_by, LuaValue::Table(table.clone()))?;
        Ok(self.table.get_or_init(|| table))
    }
}
