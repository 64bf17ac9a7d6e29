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
mod markov;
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
pub use report::{Field, FileLine, Method, Odds, SamplingCause};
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
    let (sampled, cause) = match exact::of_procedure(subject, options)? {
        Counted::Exactly(odds) => return Ok(odds),
        Counted::AllButTheTime(explored) => {
            let line = explored.finest_time.as_ref().map(FileLine::from);
            (sample::from_outcomes(&host.rules, &explored, options)?, SamplingCause::TooManyTimes { line })
        }
        Counted::OverBudget(line) => {
            let line = line.as_ref().map(FileLine::from);
            (sample::by_playing(subject, options)?, SamplingCause::TooManyWays { line })
        }
    };
    Ok(Odds { sampled_because: Some(cause), ..sampled })
}
