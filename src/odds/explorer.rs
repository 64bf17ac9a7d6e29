//! Enumerates a procedure exactly. Each call is explored in a frame of its own; its paths are
//! merged by result and effects, and the caller branches only on the merged outcomes.

mod answers;
mod asides;
mod calls;
mod chain;
mod loops;

use std::any::Any;
use std::cell::{Cell, RefCell, RefMut};
use std::collections::BTreeSet;
use std::hash::Hash;
use std::rc::Rc;
use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smol_str::SmolStr;

use super::case::Ending;
use super::effects::{Effects, Fact, Outcome, Reads, Refusal, Seen, Stop};
use super::lapse::{Lapse, Parts};
use super::options::{Options, Subject};
use super::paths::Paths;
use crate::dice::sets::Pattern;
use crate::dice::{Budget, Distribution, Handful};
use crate::error::{Kind, Span};
use crate::pack::ScriptId;
use crate::script::{Call, Host, LoopId, Rulings, Runner, Situation, Value};
use crate::{Error, Result, error};
use asides::Asides;
use calls::Calls;
use loops::{Loops, Treatments};

/// What running and keeping one path costs, and each unit of a script's work, in a budget's terms.
const COST_OF_A_PATH: usize = 8_000;
const COST_OF_SCRIPT_WORK: usize = 60;
/// Keeping a new outcome, and each change of state in it. These also bound the memory that is used.
const COST_OF_AN_OUTCOME: usize = 2_000;
const COST_OF_A_KEPT_WRITE: usize = 12_000;

pub(super) struct Explored {
    pub outcomes: Vec<Outcome<Ending>>,
    pub parts: Parts,
    /// The line that rolls for time in the smallest unit, which is what gives a time many values.
    pub finest_time: Option<Span>,
}

impl Explored {
    pub fn is_cut_short(&self) -> bool {
        self.outcomes.iter().any(|outcome| outcome.ending == Err(Stop::CutShort))
    }
}

/// Paths that together are less likely than `cutoff` may be left unfollowed.
pub(super) fn explore(subject: Subject, options: &Options, budget: &Rc<Budget>, cutoff: f64) -> Result<Explored> {
    let Subject { host, situation, run } = subject;
    let explorer = Explorer::new(host, &run.rulings, Some(situation.clone()), budget, cutoff);
    explorer.checks_words.set(options.checks_words);
    let outcomes = explorer.outcomes_of(|make_call| Ending::of(host, &run.call, options.with_cost, make_call))?;
    let finest_time = explorer.finest_time.take().map(|(_, line)| line);
    Ok(Explored { outcomes, parts: explorer.take_parts(), finest_time })
}

#[derive(Clone)]
enum Choice {
    Number(i64),
    Pattern(Rc<Pattern>),
    Handful(Rc<Handful>),
    Lapse(Rc<Lapse>),
    /// An [`Outcome`] of a call, a repeat or a loop.
    Outcome(Rc<dyn Any>),
    /// The callee reads the clocks, so they are to be settled before it is called.
    ClocksFirst,
}

/// Why the explorer has broken off a run.
#[derive(Clone, Copy, PartialEq)]
enum Signal {
    EndlessPath,
    CalleeCutShort,
    NeedsClocks,
    /// A stamp or a skipped aside matters after all, so everything must be explored again.
    Restart,
    /// A loop is to be treated another way, so the frame that it is in must be explored again.
    NewsOfALoop,
    /// A round of a loop has left something that a snapshot cannot stand for.
    BeyondCapture,
}

struct Frame {
    paths: Paths<Choice>,
    /// Those of the current path.
    effects: Effects,
    lapse: Lapse,
    /// Those of all paths so far.
    reads: Reads,
    /// As they were when the frame began, since every path must meet the loops in the same way.
    treatments: Treatments,
    /// The loops that the current path is in, and that are not merged.
    plain_loops: Vec<LoopId>,
    /// Where its paths were lately branching, once there are many.
    busy_line: Option<Span>,
    next_look_at_line: usize,
}

pub(super) struct Explorer {
    host: Rc<Host>,
    rulings: Arc<Rulings>,
    /// Without one, it gives up at anything but dice and the passing of time.
    situation: Option<Situation>,
    budget: Rc<Budget>,
    cutoff: f64,
    checks_words: Cell<bool>,
    frames: RefCell<Vec<Frame>>,
    signal: Cell<Option<Signal>>,
    work_paid_for: Cell<usize>,
    calls: Calls,
    loops: Loops,
    parts: RefCell<Parts>,
    /// The seconds in the smallest unit of time that has been rolled for, and where.
    finest_time: RefCell<Option<(i64, Span)>>,
    distributions: RefCell<FxHashMap<SmolStr, Rc<Distribution>>>,
    handfuls: RefCell<FxHashMap<SmolStr, Vec<(f64, Choice)>>>,
    /// Scripts whose stamps have turned out to be read.
    exact_stamps: RefCell<BTreeSet<ScriptId>>,
    asides: RefCell<Asides>,
    /// If the budget has run out: the line with the most ways to go, and how many it had got to.
    culprit: RefCell<Option<(usize, Span)>>,
}

/// The chance and the time of each path, by how it ends and what it changes.
type Merged<T> = IndexMap<(Result<T, Stop>, Effects), Vec<(f64, Lapse)>, FxBuildHasher>;

fn add_stopped<T: Hash + Eq>(merged: &mut Merged<T>, stop: Stop, chance: f64) {
    merged.entry((Err(stop), Effects::default())).or_default().push((chance, Lapse::default()));
}

impl Explorer {
    pub fn new(
        host: &Rc<Host>,
        rulings: &Arc<Rulings>,
        situation: Option<Situation>,
        budget: &Rc<Budget>,
        cutoff: f64,
    ) -> Rc<Self> {
        Rc::new(Self {
            host: host.clone(),
            rulings: rulings.clone(),
            situation,
            budget: budget.clone(),
            cutoff,
            checks_words: Cell::default(),
            frames: RefCell::default(),
            signal: Cell::default(),
            work_paid_for: host.limits.work_done().into(),
            calls: Calls::default(),
            loops: Loops::default(),
            parts: RefCell::default(),
            finest_time: RefCell::default(),
            distributions: RefCell::default(),
            handfuls: RefCell::default(),
            exact_stamps: RefCell::default(),
            asides: RefCell::default(),
            culprit: RefCell::default(),
        })
    }

    /// Every way that `body` can end. It makes its calls through the function that it is given.
    pub fn outcomes_of<T: Hash + Eq>(
        self: &Rc<Self>,
        body: impl Fn(&dyn Fn(&Call) -> Result<Value>) -> Result<T>,
    ) -> Result<Vec<Outcome<T>>> {
        self.host.run_with(self.clone(), || {
            loop {
                let error = match self.enumerate(&mut Reads::new(), || body(&|call| self.whole_run(call))) {
                    Ok(outcomes) => return Ok(outcomes.unwrap_or_default()),
                    Err(error) => error,
                };
                if let Some((_, line)) = self.culprit.take() {
                    return Err(Error::over_budget().at(&line));
                }
                let may_be_from_a_skip = error.kind == Kind::Mistake && self.asides.borrow_mut().follow_suspects();
                if self.signal.take() != Some(Signal::Restart) && !may_be_from_a_skip {
                    return Err(error);
                }
                self.calls.forget_answers();
                self.loops.forget_answers();
            }
        })
    }

    /// What one run's asides have written, the next may read.
    fn whole_run(&self, call: &Call) -> Result<Value> {
        let result = self.call(call.clone())?;
        for written in self.frame().effects.writes.values_mut() {
            if let Seen::SetAside(value) = written {
                *written = Seen::Value(value.clone());
            }
        }
        Ok(result)
    }

    /// What the outcomes' lapses are made of.
    pub fn take_parts(&self) -> Parts {
        self.parts.take()
    }

    fn situation(&self) -> Result<&Situation> {
        self.situation.as_ref().ok_or_else(Error::over_budget)
    }

    fn frame(&self) -> RefMut<'_, Frame> {
        RefMut::map(self.frames.borrow_mut(), |frames| frames.last_mut().expect("scripts run only inside `enumerate`"))
    }

    fn break_off(&self, signal: Signal) -> Error {
        self.signal.set(Some(signal));
        Error::abandoned()
    }

    /// Whether the run was broken off for this reason. If so, that has now been dealt with.
    fn take_signal(&self, signal: Signal) -> bool {
        let is_it = self.signal.get() == Some(signal);
        if is_it {
            self.signal.set(None);
        }
        is_it
    }

    /// Runs `body` down every path, adding what it reads to `reads`. There are no outcomes if it
    /// needs clocks that a caller has yet to settle.
    fn enumerate<T: Hash + Eq>(
        &self,
        reads: &mut Reads,
        mut body: impl FnMut() -> Result<T>,
    ) -> Result<Option<Vec<Outcome<T>>>> {
        loop {
            let merged = self.in_new_frame(reads, || {
                self.follow_paths(&mut body).inspect_err(|error| {
                    let frame = self.frame();
                    self.blame(error, frame.paths.count, || frame.busy_line.clone());
                })
            });
            match merged {
                Err(_) if self.take_signal(Signal::NewsOfALoop) => {}
                Err(_) if self.take_signal(Signal::NeedsClocks) => return Ok(None),
                merged => return Ok(Some(self.outcomes(merged?))),
            }
        }
    }

    fn in_new_frame<T>(&self, reads: &mut Reads, work: impl FnOnce() -> T) -> T {
        self.frames.borrow_mut().push(Frame {
            paths: Paths::new(self.cutoff),
            effects: Effects::default(),
            lapse: Lapse::default(),
            reads: std::mem::take(reads),
            treatments: self.loops.treatments.borrow().clone(),
            plain_loops: Vec::new(),
            busy_line: None,
            next_look_at_line: 64,
        });
        let outcome = work();
        *reads = self.frames.borrow_mut().pop().map(|frame| frame.reads).unwrap_or_default();
        outcome
    }

    fn follow_paths<T: Hash + Eq>(&self, mut body: impl FnMut() -> Result<T>) -> Result<Merged<T>> {
        let mut merged = Merged::default();
        // Without what its callees cost, which most later paths get for nothing.
        let mut own_cost = 0;
        while self.frame().paths.advance()? {
            self.host.limits.reset();
            let ended = body();
            let mut frame = self.frame();
            frame.plain_loops.clear();
            let (effects, lapse) = (std::mem::take(&mut frame.effects), std::mem::take(&mut frame.lapse));
            let chance = frame.paths.chance;
            match ended {
                Ok(result) => {
                    let cost_of_keeping = COST_OF_AN_OUTCOME + effects.writes.len() * COST_OF_A_KEPT_WRITE;
                    let paths = merged.entry((Ok(result), effects)).or_default();
                    if paths.is_empty() {
                        self.budget.spend(cost_of_keeping)?;
                        own_cost += cost_of_keeping;
                    }
                    paths.push((chance, lapse));
                }
                Err(error) if error.kind == Kind::Refusal => {
                    add_stopped(&mut merged, Stop::Refused(Refusal::of(&error)), chance);
                }
                Err(_) if self.take_signal(Signal::CalleeCutShort) => add_stopped(&mut merged, Stop::CutShort, chance),
                Err(_) if self.take_signal(Signal::EndlessPath) => frame.paths.abandon()?,
                Err(error) => return Err(error),
            }
            own_cost += self.pay_for_work()?;
            // A changed variable is the likely cause of a run that goes another way, and the clearer message.
            self.host.check_purity()?;
            if !frame.paths.is_replayed() {
                return Err(diverged());
            }
            if let Some(paths_left) = frame.paths.finish()
                && paths_left * (own_cost / frame.paths.count) as f64 > self.budget.left() as f64
            {
                return Err(Error::over_budget());
            }
        }
        let abandoned = self.frame().paths.abandoned;
        if abandoned > 0.0 {
            add_stopped(&mut merged, Stop::CutShort, abandoned);
        }
        Ok(merged)
    }

    /// Returns the cost.
    fn pay_for_work(&self) -> Result<usize> {
        let done = self.host.limits.work_done();
        let unpaid = done - self.work_paid_for.replace(done);
        let cost = COST_OF_A_PATH + unpaid * COST_OF_SCRIPT_WORK;
        self.budget.spend(cost)?;
        Ok(cost)
    }

    fn outcomes<T>(&self, merged: Merged<T>) -> Vec<Outcome<T>> {
        let mut outcomes = Vec::with_capacity(merged.len());
        for ((ending, effects), paths) in merged {
            let chance = paths.iter().map(|(chance, _)| chance).sum();
            outcomes.push(Outcome { chance, ending, effects, lapse: self.parts.borrow_mut().mixture(paths) });
        }
        outcomes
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
        if options.len() > 1 {
            self.notice_loops_that_branch()?;
            self.notice_busy_line();
        }
        self.frame().paths.fork(options).ok_or_else(Error::over_budget)
    }

    /// Finding a line is slow, so it is done each time that the paths have doubled.
    fn notice_busy_line(&self) {
        let mut frame = self.frame();
        if frame.paths.count >= frame.next_look_at_line {
            frame.next_look_at_line *= 2;
            let outermost_loop = frame.plain_loops.first().map(|id| id.line(&self.host.rules));
            frame.busy_line = outermost_loop.or_else(|| self.host.running_line());
        }
    }

    /// Offers a line with so many ways to go as the cause of an error, if that is for want of budget.
    fn blame(&self, error: &Error, ways: usize, line: impl FnOnce() -> Option<Span>) {
        let mut culprit = self.culprit.borrow_mut();
        if error.kind == Kind::OverBudget
            && culprit.as_ref().is_none_or(|(most, _)| ways > *most)
            && let Some(line) = line()
        {
            *culprit = Some((ways, line));
        }
    }

    /// A fact as it stands after the effects of `frames`.
    fn look(&self, start: &Situation, fact: &Fact, frames: &[Frame]) -> Seen {
        match fact {
            Fact::State(key) => {
                let written = frames.iter().rev().find_map(|frame| frame.effects.writes.get(key));
                written.cloned().unwrap_or_else(|| Seen::Value(self.host.state_in(start, *key)))
            }
            Fact::Balance { account, unit } => {
                let mut amount = start.balances.of(account, unit);
                for frame in frames {
                    amount += frame.effects.changes.of(account, unit);
                }
                Seen::Amount(amount)
            }
            Fact::Clocks => {
                let mut now = start.clocks;
                for frame in frames {
                    let Some(passed) = frame.lapse.settled() else { return Seen::DicePending };
                    now = now + passed;
                }
                Seen::Clocks(now)
            }
        }
    }

    /// Reads a fact, and notes that the current frame's outcomes depend on it.
    fn observe(&self, fact: &Fact) -> Result<Seen> {
        let start = self.situation()?;
        let mut frames = self.frames.borrow_mut();
        if let Some((frame, callers)) = frames.split_last_mut() {
            let is_own = matches!(fact, Fact::State(key) if frame.effects.writes.contains_key(key));
            if !is_own && !frame.reads.contains_key(fact) {
                frame.reads.insert(fact.clone(), self.look(start, fact, callers));
            }
        }
        Ok(self.look(start, fact, &frames))
    }
}

fn diverged() -> Error {
    error!("a script went another way on the same dice, so its odds cannot be counted")
        .hint("look for something that it keeps from one run to the next")
}
