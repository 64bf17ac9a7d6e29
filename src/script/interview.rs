//! Questions in mid-run. Nobody is waited for: a run stops at the first question that has no answer, and is
//! made again from its start with one more. So no lock is held while a person thinks.

use std::cell::{Cell, RefCell};

use super::working::Line;
use crate::dice::Die;
use crate::error::Kind;
use crate::{Error, Result, error};

#[derive(Debug)]
pub struct Question {
    pub wanted: Wanted,
    /// What was wrong with the last answer to it.
    pub mistake: Option<Error>,
    /// The working up to here.
    pub so_far: Vec<Line>,
    /// The answers to the questions before it.
    pub earlier_answers: Vec<String>,
}

impl Question {
    /// The answers with which to make the run again.
    pub fn answers_with(&self, answer: &str) -> Vec<String> {
        let mut answers = self.earlier_answers.clone();
        answers.push(answer.to_owned());
        answers
    }

    /// For when there is nobody to ask.
    pub fn unanswered(self, advice: &str) -> Error {
        self.mistake.unwrap_or_else(|| error!("no answer is left for: {}", self.wanted.in_words()).hint(advice))
    }
}

#[derive(Debug)]
pub enum Wanted {
    /// An empty answer has them rolled.
    Faces { label: String, dice: String, in_hand: Vec<i64>, taken: Taken },
    /// An empty answer takes the default.
    Input { question: String, choices: Vec<String>, default: Option<String> },
}

/// What an answer about dice may be.
#[derive(Clone, Copy, Debug)]
pub enum Taken {
    FacesOrTotal,
    Faces,
    /// The faces so far are too few.
    Another(Die),
}

impl Wanted {
    pub fn in_words(&self) -> String {
        match self {
            Self::Faces { label, dice, taken: Taken::FacesOrTotal, .. } => {
                format!("{label}: roll {dice} and type the faces or their total")
            }
            Self::Faces { label, dice, taken: Taken::Faces, .. } => format!("{label}: roll {dice} and type the faces"),
            Self::Faces { label, dice, in_hand, taken: Taken::Another(die) } => {
                let in_hand: Vec<String> = in_hand.iter().map(i64::to_string).collect();
                format!("{label}: roll another {die} for {dice} [{}] and type the faces", in_hand.join(" "))
            }
            Self::Input { question, .. } => question.clone(),
        }
    }
}

/// The answers that have been given, and the question that they ran out at.
pub struct Interview {
    answers: Vec<String>,
    used: Cell<usize>,
    question: RefCell<Option<Question>>,
}

impl Interview {
    pub fn new(answers: Vec<String>) -> Self {
        Self { answers, used: Cell::new(0), question: RefCell::default() }
    }

    /// The next answer as `read` takes it. If there is none, or it will not do, the run stops.
    pub(super) fn next<T>(&self, read: impl Fn(&str) -> Result<T>, wanted: impl FnOnce() -> Wanted) -> Result<T> {
        let used = self.used.get();
        let mistake = match self.answers.get(used).map(|typed| read(typed)) {
            Some(Ok(answer)) => {
                self.used.set(used + 1);
                return Ok(answer);
            }
            Some(Err(mistake)) => Some(mistake),
            None => None,
        };
        let earlier_answers = self.answers[..used].to_vec();
        self.question.replace(Some(Question { wanted: wanted(), mistake, so_far: Vec::new(), earlier_answers }));
        Err(Error::of_kind(Kind::Asking, "the run has stopped at a question"))
    }

    /// Gives the question, if there is one, the working that led to it.
    pub(super) fn show(&self, so_far: impl Iterator<Item = Line>) {
        if let Some(question) = self.question.borrow_mut().as_mut() {
            question.so_far.extend(so_far);
        }
    }

    /// An answer that nothing asked for was meant for some question, so the run is not the one that was expected.
    pub fn expect_all_used(&self) -> Result<()> {
        match self.answers.get(self.used.get()) {
            Some(left) => Err(error!("no question came up for the answer `{left}`").hint("leave it out").typed()),
            None => Ok(()),
        }
    }

    pub fn take_question(&self) -> Option<Question> {
        self.question.take()
    }
}
