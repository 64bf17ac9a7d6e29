//! Calls, repeats and asides, as the explorer makes them.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::{Choice, Explorer, Merged, diverged};
use crate::Result;
use crate::dice::Generator;
use crate::odds::effects::{Effects, Outcome, Reads, Seen};
use crate::odds::lapse::Lapse;
use crate::odds::memo::{Answer, Task};
use crate::odds::paths::NEGLIGIBLE;
use crate::script::{Call, Host, Playthrough, Runner, Situation, StateId, Value, next_step};

/// How many times an aside is played to see that it keeps its promise.
const AUDITS: u64 = 8;
/// A repeat that is no longer than this is followed to its end, however unlikely that is.
const SHORT_REPEAT: u64 = 1_000;

impl Explorer {
    /// Goes on with one of a task's merged outcomes.
    pub(super) fn branch_on(&self, host: &Host, task: &Task) -> Result<Value> {
        loop {
            let choice = self.choose(|| {
                Ok(match self.answer_to(host, task)? {
                    Some(outcomes) => {
                        outcomes.iter().map(|outcome| (outcome.chance, Choice::Outcome(outcome.clone()))).collect()
                    }
                    None => vec![(1.0, Choice::ClocksFirst)],
                })
            })?;
            match choice {
                Choice::Outcome(outcome) => return self.take_on(host, &outcome).cloned(),
                Choice::ClocksFirst => drop(self.now(host)?),
                _ => return Err(diverged()),
            }
        }
    }

    fn take_on<'a, T>(&self, host: &Host, outcome: &'a Outcome<T>) -> Result<&'a T> {
        self.frame().effects.add(&outcome.effects);
        self.add_time(host, &outcome.lapse)?;
        outcome.ending.as_ref().map_err(|refusal| refusal.to_error())
    }

    fn answer_to(&self, host: &Host, task: &Task) -> Result<Answer> {
        let known = self.memo.borrow().find(task, |fact| self.look(host, fact, &self.frames.borrow()));
        let (facts, answer) = match known {
            Some(known) => known,
            None => {
                let mut reads = Reads::new();
                let outcomes = match task {
                    Task::Once(call) => self.enumerate_call(host, &mut reads, call)?,
                    Task::Times(count, call) => self.enumerate_repeat(host, &mut reads, *count, call)?,
                };
                let answer = outcomes.map(|outcomes| outcomes.into_iter().map(Rc::new).collect());
                self.memo.borrow_mut().keep(task.clone(), reads, answer)
            }
        };
        facts.iter().for_each(|fact| drop(self.observe(host, fact)));
        Ok(answer)
    }

    fn enumerate_call(&self, host: &Host, reads: &mut Reads, call: &Call) -> Result<Option<Vec<Outcome<Value>>>> {
        self.active.borrow_mut().push(call.clone());
        let outcomes = self.enumerate(host, reads, || host.invoke(call));
        self.active.borrow_mut().pop();
        outcomes
    }

    /// Takes every run one step further at a time, merging them after each step.
    fn enumerate_repeat(
        &self,
        host: &Host,
        reads: &mut Reads,
        count: u64,
        call: &Call,
    ) -> Result<Option<Vec<Outcome<Value>>>> {
        let start = Ok((Value::record(call.inputs.clone()), Some(call.clone())));
        let mut reached =
            vec![Outcome { chance: 1.0, ending: start, effects: Effects::default(), lapse: Lapse::default() }];
        let mut finished = Merged::default();
        for step in 0.. {
            let (going, ended): (Vec<_>, Vec<_>) =
                reached.into_iter().partition(|run| step < count && matches!(run.ending, Ok((_, Some(_)))));
            for Outcome { chance, ending, effects, lapse } in ended {
                finished.entry((ending.map(|(result, _)| result), effects)).or_default().push((chance, lapse));
            }
            if going.is_empty()
                || (count > SHORT_REPEAT && going.iter().map(|run| run.chance).sum::<f64>() < NEGLIGIBLE)
            {
                break;
            }
            let further = self.enumerate(host, reads, || {
                let run = self.choose(|| {
                    Ok((0..).zip(&going).map(|(index, run)| (run.chance, Choice::Number(index))).collect())
                })?;
                let Choice::Number(index) = run else { return Err(diverged()) };
                let call = self.take_on(host, &going[index as usize])?.1.as_ref().ok_or_else(diverged)?;
                let result = self.call(host, call.clone())?;
                let next = next_step(host, call, &result)?;
                Ok((result, next))
            })?;
            let Some(further) = further else { return Ok(None) };
            reached = further;
        }
        Ok(Some(self.outcomes(finished)))
    }

    /// Odds skip an aside on its promise to change nothing that they count. The first time that
    /// each is met, it is played a few times to hold it to that, and to learn what it writes.
    pub(super) fn audit_aside(&self, host: &Host, call: Call) -> Result<Vec<StateId>> {
        if let Some(written) = self.asides.borrow().get(&call.script) {
            return Ok(written.clone());
        }
        let situation = self.situation_so_far(host);
        let mut written = BTreeSet::new();
        for seed in 0..AUDITS {
            let play = Playthrough::silent(situation.clone(), Generator::new(seed));
            host.run_with(play.clone(), || play.aside(host, call.clone()))?;
            written.extend(play.set_aside());
        }
        Ok(self.asides.borrow_mut().entry(call.script).or_insert(written.into_iter().collect()).clone())
    }

    fn situation_so_far(&self, host: &Host) -> Situation {
        let mut situation = self.situation.clone();
        for frame in self.frames.borrow().iter() {
            situation.clocks = situation.clocks + self.parts.borrow().draw(&frame.lapse, &mut Generator::new(0));
            frame
                .effects
                .changes
                .iter()
                .for_each(|(account, unit, change)| situation.balances.add(account, unit, change));
            for (&key, seen) in &frame.effects.writes {
                if let Seen::Value(value) = seen {
                    host.set_state_in(&mut situation, key, value.clone());
                }
            }
        }
        situation
    }
}
