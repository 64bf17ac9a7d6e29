//! The odds of a dice expression or a procedure: exact where the budget allows, else sampled.

mod case;
mod chance;
mod chart;
mod condition;
mod effects;
mod exact;
mod explorer;
mod figures;
mod lapse;
mod memo;
mod noise;
mod options;
mod parallel;
mod paths;
mod report;
mod sample;
mod shortcuts;
mod tally;

use std::rc::Rc;

use crate::Result;
use crate::dice::Dice;
use crate::script::{Host, Run, Situation};
use exact::Counted;
use options::Subject;

pub use case::{ELAPSED, TOTAL};
pub use chance::Chance;
pub use chart::{Bar, Chart};
pub use condition::Condition;
pub use figures::{measure, percent, round_number};
pub use options::Options;
pub use parallel::{Progress, in_parallel};
pub use report::{Field, Method, Odds};
pub use shortcuts::Shortcuts;

pub fn of_dice(dice: &Dice, options: &Options) -> Result<Odds> {
    if options.trials.is_none()
        && let Some(odds) = exact::of_dice(dice, options)?
    {
        return Ok(odds);
    }
    sample::dice(dice, options)
}

pub fn of_procedure(host: &Rc<Host>, situation: &Situation, run: &Run, options: &Options) -> Result<Odds> {
    let subject = Subject { host, situation, run };
    if options.trials.is_some() {
        return sample::by_playing(subject, options);
    }
    match exact::of_procedure(subject, options)? {
        Counted::Exactly(odds) => Ok(odds),
        Counted::AllButTheTime(explored) => sample::from_outcomes(&host.rules, &explored, options),
        Counted::OverBudget => sample::by_playing(subject, options),
    }
}
