//! The odds of a dice expression or a procedure: exact where the budget allows, else sampled.

mod chart;
mod condition;
mod effects;
mod explorer;
mod lapse;
mod memo;
mod parallel;
mod paths;
mod report;
mod sample;
mod shortcuts;
mod tally;

use crate::Result;
use crate::dice::{Budget, Dice};
use crate::error::Kind;
use crate::script::{Call, Host, Situation};

pub use chart::{Bar, Chart, measure, percent, round_number};
pub use condition::Condition;
pub use parallel::{Progress, in_parallel};
pub use report::{ELAPSED, Field, Method, Odds};
pub use shortcuts::Shortcuts;

/// How many trials are run when the exact budget runs out.
pub const DEFAULT_TRIALS: u64 = 100_000;
/// The work allowed for enumerating a procedure: about half a second.
const PROCEDURE_BUDGET: usize = 1_000_000_000;
/// When sampling was asked for, enumerating is worth it only if it is nearly free.
const SHORTCUT_BUDGET: usize = 200_000_000;

/// How odds are to be worked out.
#[derive(Clone, Default)]
pub struct Options {
    /// Forces sampling.
    pub trials: Option<u64>,
    pub seed: u64,
    /// Only cases that meet all of these are counted.
    pub given: Vec<Condition>,
    /// Plays every trial in full, never drawing it from merged outcomes.
    pub play_every_trial: bool,
    /// Also works out the mean cost, as the rules' `appraisal` values things.
    pub with_cost: bool,
    /// Gives `elapsed` only its mean, which is far quicker to work out than all its values.
    pub means_only: bool,
    /// Gives up on exact odds sooner, and then samples less, for answers that follow typing.
    pub hurried: bool,
    pub progress: Option<Progress>,
}

pub fn of_dice(dice: &Dice, options: &Options) -> Result<Odds> {
    match options.trials.is_none().then(|| unless_over_budget(dice.distribution(&Budget::default()))).transpose()? {
        Some(Some(totals)) => tally::of_totals(&totals, options),
        _ => sample::dice(dice, options),
    }
}

pub fn of_procedure(host: &Host, situation: &Situation, call: &Call, options: &Options) -> Result<Odds> {
    if options.trials.is_some() && options.play_every_trial {
        return sample::by_playing(host, situation, call, options);
    }
    let budget =
        Budget::new(if options.trials.is_some() || options.hurried { SHORTCUT_BUDGET } else { PROCEDURE_BUDGET });
    let Some(explored) = unless_over_budget(explorer::explore(host, situation, call, options.with_cost, budget))?
    else {
        return sample::by_playing(host, situation, call, options);
    };
    let exact = options
        .trials
        .is_none()
        .then(|| unless_over_budget(tally::of_outcomes(&host.rules, &explored, options)))
        .transpose()?;
    exact.flatten().map_or_else(|| sample::from_outcomes(&host.rules, &explored, options), Ok)
}

fn unless_over_budget<T>(attempt: Result<T>) -> Result<Option<T>> {
    match attempt {
        Err(error) if error.kind == Kind::OverBudget => Ok(None),
        other => other.map(Some),
    }
}
