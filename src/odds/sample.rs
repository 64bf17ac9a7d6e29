//! Odds by trials.

use std::ops::Range;
use std::rc::Rc;

use super::effects::Refusal;
use super::explorer::Explored;
use super::parallel::in_parallel;
use super::report::Odds;
use super::shortcuts::Shortcuts;
use super::tally::{Case, Tally, ending};
use super::{DEFAULT_TRIALS, Options};
use crate::Result;
use crate::dice::{Dice, Generator};
use crate::error::Kind;
use crate::pack::Rules;
use crate::script::{Call, Host, Playthrough, Shortcut, Situation};

/// Without a number of trials, sampling makes about this much work, a second or two on one core.
const DEFAULT_WORK: usize = 60_000_000;
const FEWEST_DEFAULT_TRIALS: u64 = 100;

fn run<Worker>(
    rules: Option<&Rules>,
    trials: u64,
    options: &Options,
    start: impl Fn() -> Result<Worker> + Sync,
    trial: impl Fn(&Worker, &mut Generator, &mut Tally) -> Result<()> + Sync,
) -> Result<Odds> {
    let batch = |(worker, tally): &mut (Worker, Tally), mut trials: Range<u64>, mut generator| {
        trials.try_for_each(|_| trial(worker, &mut generator, tally))
    };
    let tallies = in_parallel(
        trials,
        options.seed,
        options.progress.as_ref(),
        || Ok((start()?, Tally::default())),
        batch,
        |(_, tally)| tally,
    )?;
    let mut all = Tally::default();
    tallies.into_iter().for_each(|tally| all.merge(tally));
    all.finish_sample(rules, trials, options)
}

pub(super) fn dice(dice: &Dice, options: &Options) -> Result<Odds> {
    let trial = |(): &(), generator: &mut Generator, tally: &mut Tally| {
        tally.add(&Case::of_total(dice.roll(generator)?), None, 1.0, &options.given);
        Ok(())
    };
    run(None, options.trials.unwrap_or(DEFAULT_TRIALS), options, || Ok(()), trial)
}

/// Draws each trial from the procedure's merged outcomes, and rolls only its time.
pub(super) fn from_outcomes(rules: &Rules, explored: &Explored, options: &Options) -> Result<Odds> {
    let mut so_far = 0.0;
    let mut cases = Vec::new();
    for outcome in &explored.outcomes {
        so_far += outcome.chance;
        let case = match &outcome.ending {
            Ok(ending) => Ok(Case::of_run(rules, ending, |account, unit| outcome.effects.changes.of(account, unit))?),
            Err(refusal) => Err(refusal),
        };
        cases.push((so_far, case, &outcome.lapse));
    }
    let trial = |(): &(), generator: &mut Generator, tally: &mut Tally| {
        let drawn = generator.fraction() * so_far;
        match &cases[cases.partition_point(|&(up_to, ..)| up_to <= drawn).min(cases.len() - 1)] {
            (_, Ok(case), lapse) => {
                tally.add(case, Some(explored.parts.draw(lapse, generator).outside), 1.0, &options.given)
            }
            (_, Err(refusal), _) => tally.refuse(refusal, 1.0),
        }
        Ok(())
    };
    run(Some(rules), options.trials.unwrap_or(DEFAULT_TRIALS), options, || Ok(()), trial)
}

/// Plays each trial in full, as at the table but with no working.
pub(super) fn by_playing(host: &Host, situation: &Situation, call: &Call, options: &Options) -> Result<Odds> {
    let (rules, rulings) = (&host.rules, host.rulings().clone());
    let trial = |host: &Host, shortcut: Option<Rc<dyn Shortcut>>, generator: &mut Generator, tally: &mut Tally| {
        let play = Playthrough::sampling(situation.clone(), generator.clone(), shortcut);
        let ended = ending(host, call, options.with_cost, |call| play.run(host, call));
        *generator = play.generator();
        let after = play.situation();
        match ended {
            Ok(ending) => {
                let case = Case::of_run(rules, &ending, |account, unit| {
                    after.balances.of(account, unit) - situation.balances.of(account, unit)
                })?;
                tally.add(&case, Some((after.clocks - situation.clocks).outside), 1.0, &options.given);
            }
            Err(error) if error.kind == Kind::Refusal => tally.refuse(&Refusal::of(&error), 1.0),
            Err(error) => return Err(error),
        }
        Ok(())
    };
    let mut pilot_dice = Generator::new(options.seed);
    let mut pilot = |shortcut| trial(host, shortcut, &mut pilot_dice, &mut Tally::default());
    // One trial here shows what a trial costs, and stops a runaway before every core is running it.
    let before = host.limits.work_done();
    pilot(None)?;
    let trials = options.trials.unwrap_or_else(|| affordable_trials(host.limits.work_done() - before, options));
    let shortcuts =
        Shortcuts::learn(host, if options.play_every_trial { 0 } else { trials }, |shortcut| pilot(Some(shortcut)))?;

    let start = || {
        Ok((Host::new(rules.clone()).inspect(|host| host.set_rulings(rulings.clone()))?, Rc::new(shortcuts.clone())))
    };
    run(Some(rules), trials, options, start, |(host, shortcuts), generator, tally| {
        trial(host, Some(shortcuts.clone()), generator, tally)
    })
}

/// A round number.
fn affordable_trials(work_of_one: usize, options: &Options) -> u64 {
    let affordable = (if options.hurried { DEFAULT_WORK / 20 } else { DEFAULT_WORK } / work_of_one.max(1)) as u64;
    let power_of_ten = 10u64.pow(affordable.max(1).ilog10());
    (affordable / power_of_ten * power_of_ten).clamp(FEWEST_DEFAULT_TRIALS, DEFAULT_TRIALS)
}
