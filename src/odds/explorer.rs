//! Enumerates a procedure exactly. Each call is explored in a frame of its own; its paths are
//! merged by result and effects, and the caller branches only on the merged outcomes.

mod answers;
mod calls;

use std::cell::{Cell, RefCell, RefMut};
use std::collections::BTreeSet;
use std::hash::Hash;
use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smol_str::SmolStr;

use super::effects::{Effects, Fact, Outcome, Reads, Refusal, Seen};
use super::lapse::{Lapse, Parts};
use super::memo::Memo;
use super::paths::Paths;
use super::tally::{Ending, ending};
use crate::dice::sets::Pattern;
use crate::dice::{Budget, Distribution};
use crate::error::Kind;
use crate::pack::ScriptId;
use crate::script::{Call, Host, Runner, Situation, StateId, Value};
use crate::{Error, Result, error};

/// What running and keeping one path costs, and each unit of a script's work, in a budget's terms.
const COST_OF_A_PATH: usize = 8_000;
const COST_OF_SCRIPT_WORK: usize = 60;

pub(super) struct Explored {
    pub outcomes: Vec<Outcome<Ending>>,
    pub parts: Parts,
}

pub(super) fn explore(
    host: &Host,
    situation: &Situation,
    call: &Call,
    with_cost: bool,
    budget: Budget,
) -> Result<Explored> {
    let explorer = Rc::new(Explorer { situation: situation.clone(), budget, ..Explorer::default() });
    let outcomes = explorer.outcomes_of(host, |run| ending(host, call, with_cost, run))?;
    Ok(Explored { outcomes, parts: explorer.take_parts() })
}

#[derive(Clone)]
enum Choice {
    Number(i64),
    Pattern(Rc<Pattern>),
    Lapse(Rc<Lapse>),
    Outcome(Rc<Outcome<Value>>),
    /// The callee reads the clocks, so they are to be settled before it is called.
    ClocksFirst,
}

/// Why the explorer has broken off a run.
#[derive(Clone, Copy, PartialEq)]
enum Signal {
    EndlessPath,
    NeedsClocks,
    /// A stamp was read after all, so everything must be explored again with its time settled.
    Restart,
}

struct Frame {
    paths: Paths<Choice>,
    /// Those of the current path.
    effects: Effects,
    lapse: Lapse,
    /// Those of all paths so far.
    reads: Reads,
}

#[derive(Default)]
pub(super) struct Explorer {
    /// Whether to give up at anything but dice and the passing of time.
    has_no_situation: bool,
    situation: Situation,
    budget: Budget,
    frames: RefCell<Vec<Frame>>,
    signal: Cell<Option<Signal>>,
    work_paid_for: Cell<Option<usize>>,
    memo: RefCell<Memo>,
    parts: RefCell<Parts>,
    distributions: RefCell<FxHashMap<SmolStr, Rc<Distribution>>>,
    /// The calls being enumerated.
    active: RefCell<Vec<Call>>,
    /// Scripts whose stamps have turned out to be read.
    exact_stamps: RefCell<BTreeSet<ScriptId>>,
    /// The state that each aside was seen to write.
    asides: RefCell<FxHashMap<ScriptId, Vec<StateId>>>,
}

type Merged<T> = IndexMap<(Result<T, Refusal>, Effects), Vec<(f64, Lapse)>, FxBuildHasher>;

impl Explorer {
    pub fn without_a_situation(budget: Budget) -> Rc<Self> {
        Rc::new(Self { has_no_situation: true, budget, ..Self::default() })
    }

    /// Every way that `body` can end. It makes its calls through the function that it is given.
    pub fn outcomes_of<T: Hash + Eq>(
        self: &Rc<Self>,
        host: &Host,
        body: impl Fn(&dyn Fn(&Call) -> Result<Value>) -> Result<T>,
    ) -> Result<Vec<Outcome<T>>> {
        host.run_with(self.clone(), || {
            loop {
                match self.enumerate(host, &mut Reads::new(), || body(&|call| self.call(host, call.clone()))) {
                    Err(_) if self.signal.take() == Some(Signal::Restart) => drop(self.memo.take()),
                    outcomes => return Ok(outcomes?.unwrap_or_default()),
                }
            }
        })
    }

    /// What the outcomes' lapses are made of.
    pub fn take_parts(&self) -> Parts {
        self.parts.take()
    }

    fn need_situation(&self) -> Result<()> {
        if self.has_no_situation { Err(Error::over_budget()) } else { Ok(()) }
    }

    fn frame(&self) -> RefMut<'_, Frame> {
        RefMut::map(self.frames.borrow_mut(), |frames| frames.last_mut().expect("scripts run only inside `enumerate`"))
    }

    fn break_off(&self, signal: Signal) -> Error {
        self.signal.set(Some(signal));
        Error::abandoned()
    }

    /// Runs `body` down every path, adding what it reads to `reads`. There are no outcomes if it
    /// needs clocks that a caller has yet to settle.
    fn enumerate<T: Hash + Eq>(
        &self,
        host: &Host,
        reads: &mut Reads,
        body: impl Fn() -> Result<T>,
    ) -> Result<Option<Vec<Outcome<T>>>> {
        let frame = Frame {
            paths: Paths::new(),
            effects: Effects::default(),
            lapse: Lapse::default(),
            reads: std::mem::take(reads),
        };
        self.frames.borrow_mut().push(frame);
        let merged = self.follow_paths(host, body);
        *reads = self.frames.borrow_mut().pop().map(|frame| frame.reads).unwrap_or_default();
        match merged {
            Err(_) if self.signal.get() == Some(Signal::NeedsClocks) => Ok(self.signal.take().and(None)),
            merged => Ok(Some(self.outcomes(merged?))),
        }
    }

    fn follow_paths<T: Hash + Eq>(&self, host: &Host, body: impl Fn() -> Result<T>) -> Result<Merged<T>> {
        let mut merged = Merged::default();
        while self.frame().paths.advance()? {
            self.pay_for_work(host)?;
            host.limits.reset();
            let ended = body();
            let mut frame = self.frame();
            let (effects, lapse) = (std::mem::take(&mut frame.effects), std::mem::take(&mut frame.lapse));
            let (key, lapse) = match ended {
                Ok(result) => ((Ok(result), effects), lapse),
                Err(error) if error.kind == Kind::Refusal => {
                    ((Err(Refusal::of(&error)), Effects::default()), Lapse::default())
                }
                Err(_) if self.signal.get() == Some(Signal::EndlessPath) => {
                    self.signal.take();
                    frame.paths.abandon()?;
                    continue;
                }
                Err(error) => return Err(error),
            };
            // A changed variable is the likely cause of a run that goes another way, and the clearer message.
            host.check_purity()?;
            if !frame.paths.is_replayed() {
                return Err(diverged());
            }
            merged.entry(key).or_default().push((frame.paths.chance, lapse));
        }
        Ok(merged)
    }

    fn pay_for_work(&self, host: &Host) -> Result<()> {
        let done = host.limits.work_done();
        let unpaid = done - self.work_paid_for.replace(Some(done)).unwrap_or(done);
        self.budget.spend(COST_OF_A_PATH + unpaid * COST_OF_SCRIPT_WORK)
    }

    fn outcomes<T>(&self, merged: Merged<T>) -> Vec<Outcome<T>> {
        let outcome = |((ending, effects), paths): (_, Vec<(f64, Lapse)>)| {
            let chance = paths.iter().map(|(chance, _)| chance).sum();
            Outcome { chance, ending, effects, lapse: self.parts.borrow_mut().mixture(paths) }
        };
        merged.into_iter().map(outcome).collect()
    }

    /// The current path's choice among `options`, which are worked out only where it is new.
    fn choose(&self, options: impl FnOnce() -> Result<Vec<(f64, Choice)>>) -> Result<Choice> {
        if let Some(choice) = self.frame().paths.replayed() {
            return Ok(choice);
        }
        if self.frame().paths.looks_endless() {
            return Err(self.break_off(Signal::EndlessPath));
        }
        let options = options()?;
        self.budget.spend_on_values(options.len() * 8)?;
        self.frame().paths.fork(options).ok_or_else(Error::over_budget)
    }

    /// A fact as it stands after the effects of `frames`.
    fn look(&self, host: &Host, fact: &Fact, frames: &[Frame]) -> Seen {
        match fact {
            Fact::State(key) => {
                let written = frames.iter().rev().find_map(|frame| frame.effects.writes.get(key));
                written.cloned().unwrap_or_else(|| Seen::Value(host.state_in(&self.situation, *key)))
            }
            Fact::Balance { account, unit } => {
                let changes = frames.iter().map(|frame| frame.effects.changes.of(account, unit));
                Seen::Amount(changes.fold(self.situation.balances.of(account, unit), |sum, change| sum + change))
            }
            Fact::Clocks => {
                let now =
                    frames.iter().try_fold(self.situation.clocks, |now, frame| Some(now + frame.lapse.settled()?));
                now.map_or(Seen::Unknown, Seen::Clocks)
            }
        }
    }

    /// Reads a fact, and notes that the current frame's outcomes depend on it.
    fn observe(&self, host: &Host, fact: &Fact) -> Seen {
        let mut frames = self.frames.borrow_mut();
        if let Some((frame, callers)) = frames.split_last_mut() {
            let is_own = matches!(fact, Fact::State(key) if frame.effects.writes.contains_key(key));
            if !is_own && !frame.reads.contains_key(fact) {
                frame.reads.insert(fact.clone(), self.look(host, fact, callers));
            }
        }
        self.look(host, fact, &frames)
    }
}

fn diverged() -> Error {
    error!("a script went another way on the same dice, so its odds cannot be counted")
        .hint("look for a loop over a table whose keys are tables or functions; their order is left to chance")
}
