//! Sampling need not play a call that only rolls dice and passes time: it can draw from the
//! call's merged outcomes. Which calls those are is settled by a pilot run before any trial, so
//! the answer for a seed does not depend on how trials are shared among cores.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::chance::{Chance, running_totals};
use super::effects::{Outcome, Stop};
use super::exact::CUTOFFS;
use super::explorer::Explorer;
use super::lapse::{Lapse, Parts};
use crate::Result;
use crate::dice::{Budget, Generator};
use crate::script::{Call, Host, Rulings, Shortcut, Value};
use crate::time::Clocks;

/// The script work that the pilot may take, and the budget for enumerating what it meets.
const PILOT_WORK: usize = 1_500_000;
const BUDGET: usize = 300_000_000;

#[derive(Clone)]
struct KnownCall {
    outcomes: Vec<(Value, Lapse)>,
    running_totals: Vec<f64>,
}

impl KnownCall {
    /// Nothing, if any outcome is a refusal.
    fn of(all: Vec<Outcome<Value>>) -> Option<Self> {
        let (mut outcomes, mut chances) = (Vec::new(), Vec::new());
        for Outcome { chance, ending, lapse, .. } in all {
            match ending {
                Ok(result) => {
                    outcomes.push((result, lapse));
                    chances.push(chance);
                }
                Err(Stop::Refused(_)) => return None,
                Err(Stop::CutShort) => {}
            }
        }
        (!outcomes.is_empty()).then(|| Self { outcomes, running_totals: running_totals(chances.into_iter()) })
    }
}

pub struct Shortcuts {
    /// By script, so that most calls are passed over without being hashed.
    calls: Vec<FxHashMap<Call, KnownCall>>,
    parts: Parts,
}

impl Shortcuts {
    /// `trial` plays one trial with the shortcut that it is given; it is called for a tenth of `trials` at most.
    pub fn learn(
        host: &Rc<Host>,
        rulings: &Arc<Rulings>,
        trials: u64,
        mut trial: impl FnMut(Rc<dyn Shortcut>) -> Result<()>,
    ) -> Result<Arc<Self>> {
        let (pilot, work_before) = (Rc::new(Pilot::default()), host.limits.work_done());
        for _ in 0..trials / 10 {
            if host.limits.work_done() - work_before >= PILOT_WORK {
                break;
            }
            trial(pilot.clone())?;
        }
        let mut times_met = pilot.0.take();
        times_met.retain(|_, times| *times > 1);
        times_met.sort_by(|_, a, _, b| b.cmp(a));

        let explorer = Explorer::new(host, rulings, None, &Rc::new(Budget::new(BUDGET)), CUTOFFS[0]);
        let mut calls = vec![FxHashMap::default(); host.rules.scripts.len()];
        for call in times_met.into_keys() {
            // A call that needs more than dice and time fails here, and is simply played.
            if let Some(known) = explorer.outcomes_of(|run| run(&call)).ok().and_then(KnownCall::of) {
                calls[call.script].insert(call, known);
            }
        }
        Ok(Arc::new(Self { calls, parts: explorer.take_parts() }))
    }

    /// A call's result and the time that it takes. Nothing, if it must be played.
    pub fn draw(&self, call: &Call, chance: &mut impl Chance) -> Option<(Value, Clocks)> {
        let known = self.calls.get(call.script)?.get(call)?;
        let (result, lapse) = &known.outcomes[chance.pick(&known.running_totals)];
        Some((result.clone(), self.parts.draw(lapse, chance)))
    }

    pub fn for_a_thread(self: Arc<Self>) -> Rc<dyn Shortcut> {
        Rc::new(self)
    }
}

impl Shortcut for Arc<Shortcuts> {
    fn draw(&self, call: &Call, generator: &mut Generator) -> Option<(Value, Clocks)> {
        Shortcuts::draw(self, call, generator)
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
