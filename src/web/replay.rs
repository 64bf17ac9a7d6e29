//! A person at a browser cannot be waited for. The run is made again with a longer tape each
//! time, until nothing more is asked.

use std::cell::RefCell;
use std::collections::VecDeque;

use crate::script::{Line, Person, Question, Value};
use crate::{Error, Result};

/// What the run stopped to ask.
pub(super) struct Asking {
    pub so_far: Vec<Line>,
    pub question: String,
    pub choices: Vec<String>,
    /// What an empty answer means.
    pub otherwise: String,
    /// What was wrong with the last answer to it.
    pub mistake: Option<Error>,
}

#[derive(Default)]
pub(super) struct Replay {
    waiting: RefCell<VecDeque<String>>,
    pub accepted: RefCell<Vec<String>>,
    pub asking: RefCell<Option<Asking>>,
}

impl Replay {
    pub fn new<'a>(answers: impl Iterator<Item = &'a str>) -> Self {
        Self { waiting: RefCell::new(answers.map(str::to_owned).collect()), ..Self::default() }
    }

    fn next<T>(&self, read: impl Fn(&str) -> Result<T>, asking: impl FnOnce(Option<Error>) -> Asking) -> Result<T> {
        let typed = self.waiting.borrow_mut().pop_front();
        match typed.as_deref().map(read) {
            Some(Ok(answer)) => {
                self.accepted.borrow_mut().extend(typed);
                Ok(answer)
            }
            mistake => {
                self.asking.replace(Some(asking(mistake.and_then(Result::err))));
                Err(Error::abandoned())
            }
        }
    }
}

impl Person for Replay {
    fn faces(&self, so_far: &[Line], label: &str, dice: &str, check: &dyn Fn(&str) -> Result<()>) -> Result<String> {
        self.next(
            |typed| check(typed).map(|()| typed.to_owned()),
            |mistake| Asking {
                so_far: so_far.to_vec(),
                question: format!("{label}: roll {dice}, and type the faces"),
                choices: Vec::new(),
                otherwise: "empty rolls them for you".to_owned(),
                mistake,
            },
        )
    }

    fn answer(&self, so_far: &[Line], question: &Question) -> Result<Value> {
        self.next(question.read, |mistake| Asking {
            so_far: so_far.to_vec(),
            question: question.text.to_owned(),
            choices: question.choices.iter().map(Value::to_string).collect(),
            otherwise: question.default.to_cell(),
            mistake,
        })
    }
}
