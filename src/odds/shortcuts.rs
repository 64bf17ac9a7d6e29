//! Sampling need not play a call that only rolls dice and passes time: it can draw from the
//! call's merged outcomes. Which calls those are is settled by a pilot run before any trial, so
//! the answer for a seed does not depend on how trials are shared among cores.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::effects::Outcome;
use super::explorer::Explorer;
use super::lapse::{Lapse, Parts};
use crate::Result;
use crate::dice::{Budget, Generator};
use crate::script::{Call, Host, Shortcut, Value};
use crate::time::Clocks;

/// The script work that the pilot may take, and the budget for enumerating what it meets.
const PILOT_WORK: usize = 1_500_000;
const BUDGET: usize = 300_000_000;

/// Outcomes with their chances added up so far.
type Outcomes = Vec<(f64, Value, Lapse)>;

#[derive(Default)]
pub struct Shortcuts {
    /// By script, so that most calls are passed over without being hashed.
    calls: Vec<FxHashMap<Call, Outcomes>>,
    parts: Parts,
}

impl Shortcuts {
    /// `trial` plays one trial with the shortcut that it is given; it is called for a tenth of `trials` at most.
    pub fn learn(host: &Host, trials: u64, mut trial: impl FnMut(Rc<dyn Shortcut>) -> Result<()>) -> Result<Arc<Self>> {
        let (pilot, start) = (Rc::new(Pilot::default()), host.limits.work_done());
        for _ in (0..trials / 10).take_while(|_| host.limits.work_done() - start < PILOT_WORK) {
            trial(pilot.clone())?;
        }
        let mut met = pilot.0.take();
        met.retain(|_, times| *times > 1);
        met.sort_by(|_, a, _, b| b.cmp(a));

        let explorer = Explorer::without_a_situation(Budget::new(BUDGET));
        let mut calls = vec![FxHashMap::default(); host.rules.scripts.len()];
        for call in met.into_keys() {
            if let Some(outcomes) = explorer.outcomes_of(host, |run| run(&call)).ok().and_then(added_up) {
                calls[call.script].insert(call, outcomes);
            }
        }
        Ok(Arc::new(Self { calls, parts: explorer.take_parts() }))
    }
}

/// Nothing, if any outcome is a refusal.
fn added_up(outcomes: Vec<Outcome<Value>>) -> Option<Outcomes> {
    let mut so_far = 0.0;
    let add = |outcome: Outcome<Value>| {
        so_far += outcome.chance;
        Some((so_far, outcome.ending.ok()?, outcome.lapse))
    };
    outcomes.into_iter().map(add).collect()
}

impl Shortcut for Arc<Shortcuts> {
    fn draw(&self, call: &Call, generator: &mut Generator) -> Option<(Value, Clocks)> {
        let outcomes = self.calls.get(call.script)?.get(call)?;
        let drawn = generator.fraction();
        let (_, result, lapse) =
            outcomes.get(outcomes.partition_point(|&(up_to, ..)| up_to <= drawn)).or(outcomes.last())?;
        Some((result.clone(), self.parts.draw(lapse, generator)))
    }
}

/// Counts calls, and lets them all be played.
#[derive(Default)]
struct Pilot(RefCell<IndexMap<Call, usize>>);

impl Shortcut for Pilot {
    fn draw(&self, call: &Call, _: &mut Generator) -> Option<(Value, Clocks)> {
        *self.0.borrow_mut().entry(call.clone()).or_default() += 1;
        None
    }
}
