//! A script's own loops. Most never roll, so each is run plainly until it is seen to branch. From then on it is
//! merged, as a [`Chain`] of snapshots; or, if its snapshots cannot be taken, enumerated like any other code.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::chain::{Chain, Stage};
use super::{Explorer, Signal};
use crate::odds::effects::{Outcome, Reads, Stop};
use crate::odds::memo::Memo;
use crate::script::{Constants, LiveLoop, LoopBody, LoopId, LoopResult, LoopRunner, Snapshot};
use crate::{Error, Result};

/// Deeper than this, a loop is in a function that calls itself.
const DEEPEST_LOOPS: usize = 16;
/// For each value in a snapshot, in a budget's terms.
const COST_OF_A_VALUE: usize = 120;
/// In values. Taking a larger one at every call would cost more than merging is likely to save.
const LARGEST_SNAPSHOT_OF_A_FUNCTION: usize = 80;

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
    has_counts: bool,
    /// Nothing, for a single round.
    most_rounds: Option<u64>,
}

#[derive(Default)]
pub(super) struct Loops {
    pub treatments: RefCell<Treatments>,
    memo: RefCell<Memo<LoopTask, LoopStage>>,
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

#[derive(Clone, PartialEq, Eq, Hash)]
struct LoopStage {
    snapshot: Rc<Snapshot>,
    /// What has been added to the variables that the loop only counts with. A round is the same whatever they are.
    counts: Vec<i64>,
}

impl LoopStage {
    fn counts_added_to(&self, earlier: &[i64]) -> Vec<i64> {
        self.counts.iter().zip(earlier).map(|(added, before)| added + before).collect()
    }
}

impl Stage for LoopStage {
    fn is_last(&self) -> bool {
        self.snapshot.is_last()
    }
}

/// A round's outcome, for runs that had counted so far already.
fn counted_on(outcome: &Outcome<LoopStage>, so_far: &[i64]) -> Rc<Outcome<LoopStage>> {
    let count_on =
        |stage: &LoopStage| LoopStage { snapshot: stage.snapshot.clone(), counts: stage.counts_added_to(so_far) };
    Rc::new(Outcome {
        chance: outcome.chance,
        ending: outcome.ending.as_ref().map(count_on).map_err(Stop::clone),
        effects: outcome.effects.clone(),
        lapse: outcome.lapse.clone(),
    })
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
        let counts_before = body.take_counts()?;
        let started = LiveLoop::start(&self.host, body, &self.loops.constants)?;
        let Some((mut live, first)) = started.filter(|_| self.loops.depth.get() < DEEPEST_LOOPS) else {
            return Err(self.enumerate_from_now_on(body.id));
        };
        if body.is_a_function && first.size() > LARGEST_SNAPSHOT_OF_A_FUNCTION {
            return Err(self.enumerate_from_now_on(body.id));
        }
        self.budget.spend(first.size() * COST_OF_A_VALUE)?;
        let last = self.branch_on(|| {
            self.loops.starts.update(|starts| starts + 1);
            let start = if first.stands_alone() { None } else { Some(self.loops.starts.get()) };
            let (has_counts, most_rounds) = (!counts_before.is_empty(), Some(body.most_rounds));
            let task = LoopTask { id: body.id, start, from: first.clone(), has_counts, most_rounds };
            let stage = LoopStage { snapshot: first.clone(), counts: vec![0; counts_before.len()] };
            self.remembered(&self.loops.memo, &task, |reads| self.all_rounds(reads, &task, &stage, body, &mut live))
        });
        let last = match last {
            Err(_) if self.take_signal(Signal::BeyondCapture) => return Err(self.enumerate_from_now_on(body.id)),
            last => last?,
        };
        let result = live.finish(&last.snapshot)?;
        body.set_counts(&last.counts_added_to(&counts_before))?;
        Ok(result)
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
        first: &LoopStage,
        body: &LoopBody,
        live: &mut LiveLoop,
    ) -> Result<Option<Vec<Outcome<LoopStage>>>> {
        let mut round = |LoopStage { snapshot: from, counts }: &LoopStage| {
            let task = LoopTask { from: from.clone(), most_rounds: None, ..*whole };
            let answer =
                self.remembered(&self.loops.memo, &task, |reads| self.enumerate(reads, || self.one_round(live, from)))?;
            if counts.iter().all(|&count| count == 0) {
                return Ok(answer);
            }
            Ok(answer.map(|outcomes| outcomes.iter().map(|outcome| counted_on(outcome, counts)).collect()))
        };
        self.loops.depth.update(|depth| depth + 1);
        let outcomes = Chain::new(self, &mut round).outcomes(reads, first, body.most_rounds);
        self.loops.depth.update(|depth| depth - 1);
        outcomes
    }

    fn one_round(&self, live: &mut LiveLoop, from: &Snapshot) -> Result<LoopStage> {
        let (snapshot, counts) = live.round(from)?.ok_or_else(|| self.break_off(Signal::BeyondCapture))?;
        self.budget.spend(snapshot.size() * COST_OF_A_VALUE)?;
        Ok(LoopStage { snapshot, counts })
    }
}
