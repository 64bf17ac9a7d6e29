//! What one run may use. Packs come from strangers, and endless loops from everybody.

use std::cell::Cell;
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use mlua::Lua;

use crate::{Error, Result, error};

/// Loops and calls in one run: about a second's worth, counted the same on every machine.
const MOST_STEPS: usize = 40_000_000;
/// One step can be slow, as when it copies megabytes. This is the processor's time, which sleep does not use.
const MOST_PROCESSOR_TIME: Duration = Duration::from_secs(3);
/// Asking for the processor's time is slow, so that is done only in a long run, and seldom.
const BETWEEN_LOOKS: Duration = Duration::from_millis(50);
/// Checked between instructions, where the line is known.
const MOST_MEMORY: usize = 64 << 20;
/// Refuses the single request that would leap past [`MOST_MEMORY`].
const HARD_MEMORY_LIMIT: usize = 96 << 20;
/// What the host does and keeps for a run, in units of about 25 bytes.
const ALLOWANCE: usize = 2_000_000;
pub(super) const COST_OF_A_CALL: usize = 10;
pub(super) const BYTES_PER_UNIT: usize = 16;
/// Luau stops at 200 nested calls from the host, and each procedure takes two.
pub(super) const DEEPEST_CALLS: usize = 90;
const TICKS_PER_CHECK: usize = 8;

#[derive(Debug)]
pub struct Limits {
    next_look: Cell<Instant>,
    /// The processor's time at the first look in this run.
    busy_since: Cell<Option<Duration>>,
    ticks: Cell<usize>,
    ticks_before: Cell<usize>,
    spent: Cell<usize>,
    spent_before: Cell<usize>,
}

impl Limits {
    pub(super) fn new() -> Self {
        Self {
            next_look: Cell::new(Instant::now() + BETWEEN_LOOKS),
            busy_since: Cell::new(None),
            ticks_before: Cell::new(0),
            ticks: Cell::new(0),
            spent: Cell::new(0),
            spent_before: Cell::new(0),
        }
    }

    /// Starts counting afresh, for a new run or a new path through one.
    pub fn reset(&self) {
        self.busy_since.set(None);
        self.ticks_before.set(self.ticks.get());
        self.spent_before.set(self.spent.get());
    }

    /// All the work ever done, counted the same on every machine. A unit takes some 30 ns.
    pub fn work_done(&self) -> usize {
        self.ticks.get() + self.spent.get()
    }

    /// Does something that is no part of the script's time, such as a run that a test makes.
    pub(super) fn paused<T>(&self, wait: impl FnOnce() -> T) -> T {
        let start = self.busy_since.get().map(|since| (since, processor_time()));
        let outcome = wait();
        self.busy_since.set(start.map(|(since, start)| since + processor_time().saturating_sub(start)));
        outcome
    }

    pub(super) fn spend(&self, units: usize) -> Result<()> {
        self.spent.update(|spent| spent + units);
        if self.spent.get() - self.spent_before.get() <= ALLOWANCE {
            return Ok(());
        }
        Err(Error::bad_value("the script rolled, posted or wrote too much for one run")
            .hint("look for a loop that never ends"))
    }

    /// Luau calls this at every loop and call.
    pub(super) fn tick(&self, lua: &Lua) -> Result<()> {
        self.ticks.update(|ticks| ticks + 1);
        if !self.ticks.get().is_multiple_of(TICKS_PER_CHECK) {
            Ok(())
        } else if lua.used_memory() > MOST_MEMORY {
            Err(out_of_memory())
        } else if self.ticks.get() - self.ticks_before.get() > MOST_STEPS || self.has_been_busy_too_long() {
            Err(too_much_work())
        } else {
            Ok(())
        }
    }

    /// Counts steps that one of Lua's own functions is about to take.
    pub(super) fn charge(&self, steps: usize) -> Result<()> {
        if self.ticks.get() - self.ticks_before.get() + steps.min(MOST_STEPS + 1) > MOST_STEPS {
            return Err(too_much_work());
        }
        self.ticks.update(|ticks| ticks + steps);
        Ok(())
    }

    fn has_been_busy_too_long(&self) -> bool {
        let now = Instant::now();
        if now < self.next_look.get() {
            return false;
        }
        self.next_look.set(now + BETWEEN_LOOKS);
        let used = processor_time();
        let since = self.busy_since.get().unwrap_or(used);
        self.busy_since.set(Some(since));
        used.saturating_sub(since) > MOST_PROCESSOR_TIME
    }
}

fn processor_time() -> Duration {
    ThreadTime::try_now().map(|time| time.as_duration()).unwrap_or_default()
}

fn too_much_work() -> Error {
    Error::bad_value("the script did too much work for one run, so it was stopped")
        .hint("look for a loop that never ends, or for a search or sort of very long text")
}

/// Does `work` with the hard limit on memory in force, or lifted. It is lifted for the host's own
/// work, which the allowance bounds, because under a limit mlua guards every step at thrice the cost.
pub(super) fn with_memory_limit<T>(lua: &Lua, in_force: bool, work: impl FnOnce() -> T) -> T {
    let _outer = OuterLimit { lua, bytes: lua.set_memory_limit(if in_force { HARD_MEMORY_LIMIT } else { 0 }).ok() };
    work()
}

/// Puts a limit back as it is dropped, which saves keeping the result of every call to the host meanwhile.
struct OuterLimit<'a> {
    lua: &'a Lua,
    bytes: Option<usize>,
}

impl Drop for OuterLimit<'_> {
    fn drop(&mut self) {
        if let Some(bytes) = self.bytes {
            // It has just been set once, so it can be again.
            self.lua.set_memory_limit(bytes).ok();
        }
    }
}

pub(super) fn out_of_memory() -> Error {
    Error::bad_value(format!("the script used more than {} MiB of memory", MOST_MEMORY >> 20))
        .hint("look for a table or text that grows without end")
}

pub(super) fn endless_recursion() -> Error {
    error!("calls are nested too deeply")
        .hint("look for something that calls itself without end; `run.times` repeats a procedure")
}
