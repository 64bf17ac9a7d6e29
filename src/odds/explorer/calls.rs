//! Calls and repeats, as the explorer makes them.

use std::rc::Rc;

use super::{Choice, Explorer, Merged, Signal, add_stopped, diverged};
use crate::Result;
use crate::odds::effects::{Effects, Outcome, Reads, Stop};
use crate::odds::lapse::Lapse;
use crate::odds::memo::{Answer, Task};
use crate::script::{Call, Runner, Value};

/// A repeat that is no longer than this is followed to its end, however unlikely that is.
const SHORT_REPEAT: u64 = 1_000;

/// How far a repeat has got.
#[derive(PartialEq, Eq, Hash)]
struct Repeat {
    result: Value,
    /// Nothing, once it is done.
    next: Option<Call>,
}

impl Explorer {
    /// Goes on with one of a task's merged outcomes.
    pub(super) fn branch_on(&self, task: &Task) -> Result<Value> {
        let options = || {
            let Some(outcomes) = self.answer_to(task)? else { return Ok(vec![(1.0, Choice::ClocksFirst)]) };
            Ok(outcomes.iter().map(|outcome| (outcome.chance, Choice::Outcome(outcome.clone()))).collect())
        };
        loop {
            match self.choose(options)? {
                Choice::Outcome(outcome) => return self.take_on(&outcome).cloned(),
                Choice::ClocksFirst => {
                    self.now()?;
                }
                _ => return Err(diverged()),
            }
        }
    }

    fn take_on<'a, T>(&self, outcome: &'a Outcome<T>) -> Result<&'a T> {
        self.frame().effects.add(&outcome.effects);
        self.add_time(&outcome.lapse)?;
        match &outcome.ending {
            Ok(result) => Ok(result),
            Err(Stop::Refused(refusal)) => Err(refusal.to_error()),
            Err(Stop::CutShort) => Err(self.break_off(Signal::CalleeCutShort)),
        }
    }

    fn answer_to(&self, task: &Task) -> Result<Answer> {
        let look = |fact: &_| Some(self.look(self.situation.as_ref()?, fact, &self.frames.borrow()));
        let known = self.memo.borrow().find(task, look);
        let (facts, answer) = match known {
            Some(known) => known,
            None => {
                let mut reads = Reads::new();
                let outcomes = match task {
                    Task::Once(call) => self.enumerate_call(&mut reads, call)?,
                    Task::Times(count, call) => self.enumerate_repeat(&mut reads, *count, call)?,
                };
                let answer = outcomes.map(|outcomes| outcomes.into_iter().map(Rc::new).collect());
                self.memo.borrow_mut().keep(task.clone(), reads, answer)
            }
        };
        // What the callee's outcomes depend on, the caller's do too.
        for fact in facts.iter() {
            self.observe(fact)?;
        }
        Ok(answer)
    }

    fn enumerate_call(&self, reads: &mut Reads, call: &Call) -> Result<Option<Vec<Outcome<Value>>>> {
        self.active.borrow_mut().push(call.clone());
        let outcomes = self.enumerate(reads, || self.host.invoke(call));
        self.active.borrow_mut().pop();
        outcomes
    }

    /// Takes every run one step further at a time, merging them after each step.
    fn enumerate_repeat(&self, reads: &mut Reads, count: u64, call: &Call) -> Result<Option<Vec<Outcome<Value>>>> {
        let start = Ok(Repeat { result: Value::record(call.inputs.clone()), next: Some(call.clone()) });
        let mut reached =
            vec![Outcome { chance: 1.0, ending: start, effects: Effects::default(), lapse: Lapse::default() }];
        let mut finished = Merged::default();
        for step in 0.. {
            let mut going = Vec::new();
            for run in reached {
                if step < count && run.ending.as_ref().is_ok_and(|repeat| repeat.next.is_some()) {
                    going.push(run);
                } else {
                    let result = run.ending.map(|repeat| repeat.result);
                    finished.entry((result, run.effects)).or_default().push((run.chance, run.lapse));
                }
            }
            if going.is_empty() {
                break;
            }
            let still_going: f64 = going.iter().map(|run| run.chance).sum();
            if count > SHORT_REPEAT && still_going < self.cutoff {
                add_stopped(&mut finished, Stop::CutShort, still_going);
                break;
            }
            let Some(further) = self.enumerate(reads, || self.step_one_of(&going))? else { return Ok(None) };
            reached = further;
        }
        Ok(Some(self.outcomes(finished)))
    }

    fn step_one_of(&self, going: &[Outcome<Repeat>]) -> Result<Repeat> {
        let options = || Ok((0..).zip(going).map(|(index, run)| (run.chance, Choice::Number(index))).collect());
        let Choice::Number(index) = self.choose(options)? else { return Err(diverged()) };
        let call = self.take_on(&going[index as usize])?.next.as_ref().ok_or_else(diverged)?;
        let result = self.call(call.clone())?;
        Ok(Repeat { next: self.host.next_step(call, &result)?, result })
    }
}
