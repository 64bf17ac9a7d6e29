//! Calls and repeats, as the explorer makes them.

use std::cell::RefCell;
use std::hash::Hash;
use std::rc::Rc;

use super::chain::{Chain, Stage};
use super::{Choice, Explorer, Signal, diverged};
use crate::Result;
use crate::odds::effects::{Outcome, Reads, Stop};
use crate::odds::memo::{Answer, Memo};
use crate::script::{Call, Runner, Value};

/// How far a `run.times` has got.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Repeat {
    result: Value,
    /// Nothing, once it is done.
    next: Option<Call>,
}

impl Stage for Repeat {
    fn is_last(&self) -> bool {
        self.next.is_none()
    }
}

#[derive(Default)]
pub(super) struct Calls {
    once: RefCell<Memo<Call, Value>>,
    /// By how many times the call is made.
    repeated: RefCell<Memo<(u64, Call), Value>>,
    rounds: RefCell<Memo<Call, Repeat>>,
    /// The calls being enumerated.
    active: RefCell<Vec<Call>>,
}

impl Calls {
    pub fn forget_answers(&self) {
        self.once.take();
        self.repeated.take();
        self.rounds.take();
    }
}

impl Explorer {
    pub(super) fn call_once(&self, call: &Call) -> Result<Value> {
        if self.calls.active.borrow().contains(call) {
            return self.host.invoke(call);
        }
        self.branch_on(|| self.remembered(&self.calls.once, call, |reads| self.enumerate_call(reads, call)))
    }

    fn enumerate_call(&self, reads: &mut Reads, call: &Call) -> Result<Option<Vec<Outcome<Value>>>> {
        self.calls.active.borrow_mut().push(call.clone());
        let outcomes = self.enumerate(reads, || self.host.invoke(call));
        self.calls.active.borrow_mut().pop();
        outcomes
    }

    pub(super) fn call_repeatedly(&self, count: u64, call: Call) -> Result<Value> {
        let task = (count, call);
        self.branch_on(|| self.remembered(&self.calls.repeated, &task, |reads| self.all_repeats(reads, count, &task.1)))
    }

    fn all_repeats(&self, reads: &mut Reads, count: u64, first: &Call) -> Result<Option<Vec<Outcome<Value>>>> {
        let mut round = |repeat: &Repeat| {
            let call = repeat.next.as_ref().ok_or_else(diverged)?;
            self.remembered(&self.calls.rounds, call, |reads| self.enumerate(reads, || self.repeat_once(call)))
        };
        let start = Repeat { result: Value::record(first.inputs.clone()), next: Some(first.clone()) };
        let outcomes = Chain::new(self, &mut round).outcomes(reads, &start, count)?;
        Ok(outcomes.map(|all| all.into_iter().map(|outcome| outcome.map(|repeat| repeat.result)).collect()))
    }

    fn repeat_once(&self, call: &Call) -> Result<Repeat> {
        let result = self.call(call.clone())?;
        Ok(Repeat { next: self.host.next_step(call, &result)?, result })
    }

    /// Goes on with one of the merged outcomes that `answer` gives.
    pub(super) fn branch_on<T: Clone + 'static>(&self, mut answer: impl FnMut() -> Result<Answer<T>>) -> Result<T> {
        loop {
            let options = || {
                let Some(outcomes) = answer()? else { return Ok(vec![(1.0, Choice::ClocksFirst)]) };
                Ok(outcomes.iter().map(|outcome| (outcome.chance, Choice::Outcome(outcome.clone()))).collect())
            };
            match self.choose(options)? {
                Choice::Outcome(outcome) => return self.take_on(outcome.downcast_ref().ok_or_else(diverged)?),
                Choice::ClocksFirst => {
                    self.now()?;
                }
                _ => return Err(diverged()),
            }
        }
    }

    fn take_on<T: Clone>(&self, outcome: &Outcome<T>) -> Result<T> {
        self.frame().effects.add(&outcome.effects);
        self.add_time(&outcome.lapse)?;
        match &outcome.ending {
            Ok(result) => Ok(result.clone()),
            Err(Stop::Refused(refusal)) => Err(refusal.to_error()),
            Err(Stop::CutShort) => Err(self.break_off(Signal::CalleeCutShort)),
        }
    }

    /// A task's outcomes. They are worked out only if none that are known still hold.
    pub(super) fn remembered<Task: Clone + Hash + Eq, T>(
        &self,
        memo: &RefCell<Memo<Task, T>>,
        task: &Task,
        work_out: impl FnOnce(&mut Reads) -> Result<Option<Vec<Outcome<T>>>>,
    ) -> Result<Answer<T>> {
        let look = |fact: &_| Some(self.look(self.situation.as_ref()?, fact, &self.frames.borrow()));
        let known = memo.borrow().find(task, look);
        let (facts, answer) = match known {
            Some(known) => known,
            None => {
                let mut reads = Reads::new();
                let answer = work_out(&mut reads)?.map(|outcomes| outcomes.into_iter().map(Rc::new).collect());
                memo.borrow_mut().keep(task.clone(), reads, answer)
            }
        };
        // What the task's outcomes depend on, the caller's do too.
        for fact in facts.iter() {
            self.observe(fact)?;
        }
        Ok(answer)
    }
}
