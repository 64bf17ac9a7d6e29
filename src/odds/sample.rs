//! Odds by trials.

use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use super::case::{Case, Ending};
use super::chance::{Chance, running_totals};
use super::effects::{Refusal, Stop};
use super::explorer::Explored;
use super::options::{Options, Subject};
use super::parallel::in_parallel;
use super::report::Odds;
use super::shortcuts::Shortcuts;
use super::tally::Tally;
use crate::Result;
use crate::dice::{Dice, Generator};
use crate::error::Kind;
use crate::pack::Rules;
use crate::script::{Call, Host, Playthrough, Run, Scope, Setup, Shortcut, Situation};

/// How many trials are run when the exact budget runs out, if they are quick enough.
const DEFAULT_TRIALS: u64 = 100_000;
const FEWEST_DEFAULT_TRIALS: u64 = 100;
/// Without a number of trials, sampling makes about this much work, half a second on one core.
const DEFAULT_WORK: usize = 9_000_000;
const HURRIED_WORK: usize = 3_000_000;
/// These give chances to ±2%, which is worth up to this many times the usual work.
const ENOUGH_TRIALS: u64 = 2_500;
const STRETCH: u64 = 5;
/// What a trial costs is found from this many, or from fewer if they take this much work.
const PILOT_TRIALS: usize = 20;
const PILOT_WORK: usize = 300_000;

/// Each thread makes its own worker with `start`, and then makes trials with it.
fn tally_trials<Worker>(
    rules: Option<&Rules>,
    trials: u64,
    options: &Options,
    start: impl Fn() -> Result<Worker> + Sync,
    trial: impl Fn(&Worker, &mut Generator, &mut Tally) -> Result<()> + Sync,
) -> Result<Odds> {
    let start = || Ok((start()?, Tally::default()));
    let batch = |(worker, tally): &mut (Worker, Tally), trials: Range<u64>, mut generator| {
        for _ in trials {
            trial(worker, &mut generator, tally)?;
        }
        Ok(())
    };
    let mut all = Tally::default();
    for tally in in_parallel(trials, options.seed, options.progress.as_ref(), start, batch, |(_, tally)| tally)? {
        all.merge(tally);
    }
    all.finish_sample(rules, trials, options)
}

pub(super) fn dice(dice: &Dice, options: &Options) -> Result<Odds> {
    let trial = |(): &(), generator: &mut Generator, tally: &mut Tally| {
        tally.add(&Case::of_total(dice.roll(generator)?), None, 1.0, &options.given);
        Ok(())
    };
    tally_trials(None, options.trials.unwrap_or(DEFAULT_TRIALS), options, || Ok(()), trial)
}

/// Draws each trial from the procedure's merged outcomes, and rolls only its time.
pub(super) fn from_outcomes(rules: &Rules, explored: &Explored, options: &Options) -> Result<Odds> {
    let totals = running_totals(explored.outcomes.iter().map(|outcome| outcome.chance));
    let mut cases = Vec::new();
    for outcome in &explored.outcomes {
        cases.push(match &outcome.ending {
            Ok(ending) => Ok(Case::of_run(rules, ending, |account, unit| outcome.effects.changes.of(account, unit))?),
            Err(stop) => Err(stop),
        });
    }
    let trial = |(): &(), generator: &mut Generator, tally: &mut Tally| {
        let drawn = generator.pick(&totals);
        match &cases[drawn] {
            Ok(case) => {
                let passed = explored.parts.draw(&explored.outcomes[drawn].lapse, generator);
                tally.add(case, Some(passed.outside), 1.0, &options.given);
            }
            Err(Stop::Refused(refusal)) => tally.refuse(refusal, 1.0),
            Err(Stop::CutShort) => {}
        }
        Ok(())
    };
    tally_trials(Some(rules), DEFAULT_TRIALS, options, || Ok(()), trial)
}

/// Plays each trial as at the table, but with no working. Trials that were asked for are a check on
/// the exact odds, so they take none of the shortcuts that rest on those.
pub(super) fn by_playing(subject: Subject, options: &Options) -> Result<Odds> {
    let Subject { host, situation, run } = subject;
    let rules = &host.rules;
    let mut pilot_dice = Generator::new(options.seed);
    let mut pilot = |shortcut| play_once(subject, shortcut, options, &mut pilot_dice, &mut Tally::default());
    // These also stop a runaway before every core is running it.
    let (work_before, mut pilots) = (host.limits.work_done(), 0);
    while pilots < PILOT_TRIALS && host.limits.work_done() - work_before < PILOT_WORK {
        pilot(None)?;
        pilots += 1;
    }
    let (trials, shortcuts) = match options.trials {
        Some(trials) => (trials, None),
        None => {
            let trials = affordable_trials((host.limits.work_done() - work_before) / pilots, options);
            (trials, Some(Shortcuts::learn(host, &run.rulings, trials, |shortcut| pilot(Some(shortcut)))?))
        }
    };

    let start = || {
        // Cores would otherwise fight over the counts of what they share.
        let call = Call { scope: Arc::new(Scope::clone(&run.call.scope)), ..run.call.clone() };
        let situation = Situation { setup: Arc::new(Setup::clone(&situation.setup)), ..situation.clone() };
        let shortcut = shortcuts.as_ref().map(Arc::clone).map(Shortcuts::for_a_thread);
        Ok((Host::new(rules.clone())?, situation, Run { call, ..run.clone() }, shortcut))
    };
    tally_trials(Some(rules), trials, options, start, |(host, situation, run, shortcut), generator, tally| {
        play_once(Subject { host, situation, run }, shortcut.clone(), options, generator, tally)
    })
}

fn play_once(
    Subject { host, situation, run }: Subject,
    shortcut: Option<Rc<dyn Shortcut>>,
    options: &Options,
    generator: &mut Generator,
    tally: &mut Tally,
) -> Result<()> {
    let play = Playthrough::trial(host, situation.clone(), generator.clone(), run.rulings.clone(), shortcut);
    let ended = Ending::of(host, &run.call, options.with_cost, |call| play.run(call));
    *generator = play.generator();
    let after = play.situation();
    match ended {
        Ok(ending) => {
            let change =
                |account: &str, unit: &str| after.balances.of(account, unit) - situation.balances.of(account, unit);
            let case = Case::of_run(&host.rules, &ending, change)?;
            tally.add(&case, Some((after.clocks - situation.clocks).outside), 1.0, &options.given);
        }
        Err(error) if error.kind == Kind::Refusal => tally.refuse(&Refusal::of(&error), 1.0),
        Err(error) => return Err(error),
    }
    Ok(())
}

/// A round number.
fn affordable_trials(work_of_one: usize, options: &Options) -> u64 {
    let work = if options.hurried { HURRIED_WORK } else { DEFAULT_WORK };
    let affordable = (work / work_of_one.max(1)) as u64;
    if !options.hurried && (ENOUGH_TRIALS / STRETCH..3_000).contains(&affordable) {
        return ENOUGH_TRIALS;
    }
    let power_of_ten = 10u64.pow(affordable.max(1).ilog10());
    (affordable / power_of_ten * power_of_ten).clamp(FEWEST_DEFAULT_TRIALS, DEFAULT_TRIALS)
}
