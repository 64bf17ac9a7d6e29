//! An aside is skipped if it can be shown to change nothing that odds count. Otherwise, or if what it
//! may have written is read after all, it is followed like any call, and so held to its promise.

use std::collections::BTreeSet;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Explorer, Signal};
use crate::odds::effects::{Fact, Seen};
use crate::pack::ScriptId;
use crate::script::{AsideReach, Call, Runner, StateId, Value};
use crate::{Error, Result};

#[derive(Default)]
pub(super) struct Asides {
    /// Nothing, for those that are to be followed.
    reach: FxHashMap<ScriptId, Option<Rc<AsideReach>>>,
    /// The skipped ones that may have written each key.
    writers: FxHashMap<StateId, BTreeSet<ScriptId>>,
    /// Keys whose tables were frozen for a skipped aside's sake, where play might have left them alone.
    suspects: BTreeSet<StateId>,
}

impl Asides {
    /// Stops skipping the asides that an error may be due to. Returns whether there are any.
    pub fn follow_suspects(&mut self) -> bool {
        let suspects = std::mem::take(&mut self.suspects);
        for &key in &suspects {
            self.follow_writers_of(key);
        }
        !suspects.is_empty()
    }

    fn follow_writers_of(&mut self, key: StateId) {
        for script in self.writers.remove(&key).unwrap_or_default() {
            self.reach.insert(script, None);
        }
    }
}

impl Explorer {
    pub(super) fn skip_or_follow(&self, call: Call) -> Result<()> {
        self.situation()?;
        let Some(reach) = self.reach_of(call.script)? else {
            self.call(call)?;
            return Ok(());
        };
        let mut changeable: Vec<StateId> = reach.sets.iter().copied().collect();
        for &key in reach.reads.difference(&reach.sets) {
            if self.may_hold_a_table(key)? {
                changeable.push(key);
            }
        }
        for key in changeable {
            self.frame().effects.writes.insert(key, Seen::Skipped);
            self.asides.borrow_mut().writers.entry(key).or_default().insert(call.script);
        }
        Ok(())
    }

    fn reach_of(&self, script: ScriptId) -> Result<Option<Rc<AsideReach>>> {
        if let Some(known) = self.asides.borrow().reach.get(&script) {
            return Ok(known.clone());
        }
        let reach = AsideReach::of(&self.host, script)?.map(Rc::new);
        self.asides.borrow_mut().reach.insert(script, reach.clone());
        Ok(reach)
    }

    fn may_hold_a_table(&self, key: StateId) -> Result<bool> {
        let is_table = |value: &Value| matches!(value, Value::List(_) | Value::Record(_));
        if is_table(self.host.initial_state(key)) {
            return Ok(true);
        }
        Ok(match self.observe(&Fact::State(key))? {
            Seen::Value(value) | Seen::SetAside(value) => is_table(&value),
            // It is in doubt already.
            _ => false,
        })
    }

    /// A script needs to know what a skipped aside has done.
    pub(super) fn restart_following_writers_of(&self, key: StateId) -> Error {
        self.asides.borrow_mut().follow_writers_of(key);
        self.break_off(Signal::Restart)
    }

    pub(super) fn suspect_writers_of(&self, key: StateId) {
        self.asides.borrow_mut().suspects.insert(key);
    }
}
