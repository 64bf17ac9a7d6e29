//! A task, such as a call with its inputs, is enumerated once for the values that it reads.

use std::hash::Hash;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::effects::{Fact, Outcome, Reads, Seen};

/// `None` if the task reads the clocks, and so cannot start until its caller has settled them.
pub(super) type Answer<T> = Option<Rc<[Rc<Outcome<T>>]>>;

/// The answers of those enumerations that read the same facts.
struct Shape<T> {
    facts: Rc<[Fact]>,
    answers: FxHashMap<Vec<Seen>, Answer<T>>,
}

pub(super) struct Memo<Task, T>(FxHashMap<Task, Vec<Shape<T>>>);

impl<Task, T> Default for Memo<Task, T> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl<Task: Hash + Eq, T> Memo<Task, T> {
    /// An earlier answer that still holds, with the facts that it rests on.
    pub fn find(&self, task: &Task, look: impl Fn(&Fact) -> Option<Seen>) -> Option<(Rc<[Fact]>, Answer<T>)> {
        for shape in self.0.get(task)? {
            let seen: Vec<Seen> = shape.facts.iter().map(&look).collect::<Option<_>>()?;
            if let Some(answer) = shape.answers.get(&seen) {
                return Some((shape.facts.clone(), answer.clone()));
            }
        }
        None
    }

    pub fn keep(&mut self, task: Task, reads: Reads, answer: Answer<T>) -> (Rc<[Fact]>, Answer<T>) {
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
