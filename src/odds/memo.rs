//! A call is enumerated once for its inputs and the values that it reads.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::effects::{Fact, Outcome, Reads, Seen};
use crate::script::{Call, Value};

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Task {
    Once(Call),
    Times(u64, Call),
}

/// `None` if the task reads the clocks, and so cannot start until its caller has settled them.
pub(super) type Answer = Option<Rc<[Rc<Outcome<Value>>]>>;

/// The answers of those enumerations that read the same facts.
struct Shape {
    facts: Rc<[Fact]>,
    answers: FxHashMap<Vec<Seen>, Answer>,
}

#[derive(Default)]
pub(super) struct Memo(FxHashMap<Task, Vec<Shape>>);

impl Memo {
    /// An earlier answer that still holds, with the facts that it rests on.
    pub fn find(&self, task: &Task, look: impl Fn(&Fact) -> Option<Seen>) -> Option<(Rc<[Fact]>, Answer)> {
        for shape in self.0.get(task)? {
            let seen: Vec<Seen> = shape.facts.iter().map(&look).collect::<Option<_>>()?;
            if let Some(answer) = shape.answers.get(&seen) {
                return Some((shape.facts.clone(), answer.clone()));
            }
        }
        None
    }

    pub fn keep(&mut self, task: Task, reads: Reads, answer: Answer) -> (Rc<[Fact]>, Answer) {
        let (facts, seen): (Vec<Fact>, Vec<Seen>) = reads.into_iter().unzip();
        let shapes = self.0.entry(task).or_default();
        let at = shapes.iter().position(|shape| *shape.facts == *facts).unwrap_or_else(|| {
            shapes.push(Shape { facts: facts.into(), answers: FxHashMap::default() });
            shapes.len() - 1
        });
        shapes[at].answers.insert(seen, answer.clone());
        (shapes[at].facts.clone(), answer)
    }
}
