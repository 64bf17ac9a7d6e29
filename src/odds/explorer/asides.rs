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
    /// Skipped ones that have had a caller's table frozen, where play might have left it alone.
    suspects: BTreeSet<ScriptId>,
}

impl Asides {
    /// Stops skipping the asides that an error may be due to. Returns whether there are any.
    pub fn follow_suspects(&mut self) -> bool {
        let suspects = std::mem::take(&mut self.suspects);
        for &script in &suspects {
            self.reach.insert(script, None);
        }
        !suspects.is_empty()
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
            self.frame().effects.writes.insert(key, Seen::Skipped(call.script));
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
    pub(super) fn restart_following(&self, aside: ScriptId) -> Error {
        self.asides.borrow_mut().reach.insert(aside, None);
        self.break_off(Signal::Restart)
    }

    pub(super) fn suspect(&self, aside: ScriptId) {
        self.asides.borrow_mut().suspects.insert(aside);
    }
}
