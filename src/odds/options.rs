//! What odds are wanted of, and how they are to be worked out.

use std::rc::Rc;

use super::condition::Condition;
use super::parallel::Progress;
use crate::script::{Host, Run, Situation};

#[derive(Clone, Copy)]
pub(super) struct Subject<'a> {
    pub host: &'a Rc<Host>,
    pub situation: &'a Situation,
    pub run: &'a Run,
}

#[derive(Clone, Default)]
pub struct Options {
    /// Plays this many trials in full, and counts nothing exactly.
    pub trials: Option<u64>,
    pub seed: u64,
    /// Only cases that meet all of these are counted.
    pub given: Vec<Condition>,
    /// Also works out the mean cost, as the rules' `appraisal` values things.
    pub with_cost: bool,
    /// Gives `elapsed` only its mean, which is far quicker to work out than all its values.
    pub means_only: bool,
    /// Gives up on exact odds sooner, and then samples less, for answers that follow typing.
    pub hurried: bool,
    /// Also puts the scripts' words together, so that a slip in them is found on any path.
    pub checks_words: bool,
    pub progress: Option<Progress>,
}
