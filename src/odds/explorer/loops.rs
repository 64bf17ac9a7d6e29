//! A script's own loops. Most never roll, so each is run plainly until it is seen to branch. From then on it is
//! merged, as a [`Chain`] of snapshots; or, if its snapshots cannot be taken, enumerated like any other code.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::chain::{Chain, Stage};
use super::{Explorer, Signal};
use crate::odds::effects::{Outcome, Reads};
use crate::odds::memo::Memo;
use crate::script::{Constants, LiveLoop, LoopBody, LoopId, LoopResult, LoopRunner, Snapshot};
use crate::{Error, Result};

/// Deeper than this, a loop is in a function that calls itself.
const DEEPEST_LOOPS: usize = 16;
/// For each value in a snapshot, in a budget's terms.
const COST_OF_A_VALUE: usize = 120;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Treatment {
    Merged,
    Enumerated,
}

/// Those that are not in it have never branched.
pub(super) type Treatments = Rc<FxHashMap<LoopId, Treatment>>;

#[derive(Clone, PartialEq, Eq, Hash)]
struct LoopTask {
    id: LoopId,
    /// Which start of the loop it belongs to, unless its snapshot [stands alone](Snapshot::stands_alone).
    start: Option<usize>,
    from: Rc<Snapshot>,
    /// Nothing, for a single round.
    most_rounds: Option<u64>,
}

#[derive(Default)]
pub(super) struct Loops {
    pub treatments: RefCell<Treatments>,
    memo: RefCell<Memo<LoopTask, Rc<Snapshot>>>,
    constants: RefCell<Constants>,
    starts: Cell<usize>,
    pub depth: Cell<usize>,
}

impl Loops {
    pub fn forget_answers(&self) {
        self.memo.take();
    }

    fn treat(&self, id: LoopId, treatment: Treatment) {
        Rc::make_mut(&mut self.treatments.borrow_mut()).insert(id, treatment);
    }
}

impl Stage for Rc<Snapshot> {
    fn is_last(&self) -> bool {
        Snapshot::is_last(self)
    }
}

impl LoopRunner for Explorer {
    fn is_merged(&self, id: LoopId) -> bool {
        let mut frame = self.frame();
        let is_merged = frame.treatments.get(&id) == Some(&Treatment::Merged);
        if !is_merged {
            frame.plain_loops.push(id);
        }
        is_merged
    }

    fn leave(&self) {
        self.frame().plain_loops.pop();
    }

    fn merge(&self, body: &LoopBody) -> Result<LoopResult> {
        let started = LiveLoop::start(&self.host, body, &self.loops.constants)?;
        let Some((mut live, first)) = started.filter(|_| self.loops.depth.get() < DEEPEST_LOOPS) else {
            return Err(self.enumerate_from_now_on(body.id));
        };
        self.budget.spend(first.size() * COST_OF_A_VALUE)?;
        let last = self.branch_on(|| {
            self.loops.starts.update(|starts| starts + 1);
            let start = if first.stands_alone() { None } else { Some(self.loops.starts.get()) };
            let task = LoopTask { id: body.id, start, from: first.clone(), most_rounds: Some(body.most_rounds) };
            self.remembered(&self.loops.memo, &task, |reads| self.all_rounds(reads, &task, body, &mut live))
        });
        match last {
            Err(_) if self.take_signal(Signal::BeyondCapture) => Err(self.enumerate_from_now_on(body.id)),
            last => live.finish(last?.as_ref()),
        }
    }
}

impl Explorer {
    /// The current path is about to branch. If that is news of a loop that it is in, its frame must start again.
    pub(super) fn notice_loops_that_branch(&self) -> Result<()> {
        let frame = self.frame();
        let mut is_news = false;
        for id in frame.plain_loops.iter().filter(|id| !frame.treatments.contains_key(id)) {
            is_news = true;
            if !self.loops.treatments.borrow().contains_key(id) {
                self.loops.treat(*id, Treatment::Merged);
            }
        }
        if is_news { Err(self.break_off(Signal::NewsOfALoop)) } else { Ok(()) }
    }

    fn enumerate_from_now_on(&self, id: LoopId) -> Error {
        self.loops.treat(id, Treatment::Enumerated);
        self.break_off(Signal::NewsOfALoop)
    }

    fn all_rounds(
        &self,
        reads: &mut Reads,
        whole: &LoopTask,
        body: &LoopBody,
        live: &mut LiveLoop,
    ) -> Result<Option<Vec<Outcome<Rc<Snapshot>>>>> {
        let mut round = |from: &Rc<Snapshot>| {
            let task = LoopTask { from: from.clone(), most_rounds: None, ..*whole };
            self.remembered(&self.loops.memo, &task, |reads| self.enumerate(reads, || self.one_round(live, from)))
        };
        self.loops.depth.update(|depth| depth + 1);
        let outcomes = Chain::new(self, &mut round).outcomes(reads, &whole.from, body.most_rounds);
        self.loops.depth.update(|depth| depth - 1);
        outcomes
    }

    fn one_round(&self, live: &mut LiveLoop, from: &Snapshot) -> Result<Rc<Snapshot>> {
        let after = live.round(from)?.ok_or_else(|| self.break_off(Signal::BeyondCapture))?;
        self.budget.spend(after.size() * COST_OF_A_VALUE)?;
        Ok(after)
    }
}
