//! Exact odds. A loop that need never end cannot be followed to its end, so it is followed until what is
//! left can change neither a chance nor a mean.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::case::{Case, ELAPSED};
use super::condition::{time_meets, without_time_meets};
use super::effects::Stop;
use super::explorer::{Explored, explore};
use super::lapse::Lapse;
use super::options::{Options, Subject};
use super::report::{Field, Method, Odds};
use super::tally::Tally;
use crate::Result;
use crate::dice::{Budget, Dice, Distribution};
use crate::error::{Kind, Span};
use crate::pack::Rules;
use crate::time::Clocks;

/// The work allowed for enumerating a procedure: about half a second.
const BUDGET: usize = 1_000_000_000;
const HURRIED_BUDGET: usize = 300_000_000;
/// How much chance may be left unfollowed, at each try. The first is nearly always enough.
pub(super) const CUTOFFS: [f64; 5] = [1e-15, 1e-30, 1e-60, 1e-120, 1e-240];
const MOST_ERROR_IN_A_CHANCE: f64 = 1e-12;
/// As a share of the field's size. The error is only estimated, so this leaves it room to be ten times more.
const MOST_ERROR_IN_A_MEAN: f64 = 1e-13;

pub(super) enum Counted {
    Exactly(Odds),
    /// The outcomes are known, but their times have too many values to add up.
    AllButTheTime(Explored),
    /// With the line that has too many ways to go, if one can be named.
    OverBudget(Option<Span>),
}

/// Nothing, if they are over budget.
pub(super) fn of_dice(dice: &Dice, options: &Options) -> Result<Option<Odds>> {
    let totals = match dice.distribution(&Budget::default()) {
        Err(error) if error.kind == Kind::OverBudget => return Ok(None),
        totals => totals?,
    };
    let mut tally = Tally::default();
    for &(total, chance) in totals.pairs() {
        tally.add(&Case::of_total(total), None, chance, &options.given);
    }
    tally.finish(None, None, Method::Exact, options).map(Some)
}

pub(super) fn of_procedure(subject: Subject, options: &Options) -> Result<Counted> {
    let budget = Rc::new(Budget::new(if options.hurried { HURRIED_BUDGET } else { BUDGET }));
    for (attempt, &cutoff) in CUTOFFS.iter().enumerate() {
        let explored = match explore(subject, options, &budget, cutoff) {
            Err(error) if error.kind == Kind::OverBudget => return Ok(Counted::OverBudget(error.span.clone())),
            explored => explored?,
        };
        let further = &CUTOFFS[attempt + 1..];
        match of_outcomes(&subject.host.rules, &explored, options) {
            Ok(odds) if odds.unfollowed <= MOST_ERROR_IN_A_CHANCE => {
                return settle_means(odds, subject, options, &budget, further);
            }
            // A rare condition makes a large share of what was left unfollowed, or is met only there.
            Ok(_) => {}
            Err(error) if error.kind == Kind::OverBudget => return Ok(Counted::AllButTheTime(explored)),
            Err(_) if explored.is_cut_short() && !options.given.is_empty() && !further.is_empty() => {}
            Err(error) => return Err(error),
        }
    }
    Ok(Counted::OverBudget(None))
}

/// A value that grows as fast as its chance shrinks keeps adding to the mean long after the chances are known.
/// Such a mean is followed further, and left out if it never settles.
fn settle_means(
    mut odds: Odds,
    subject: Subject,
    options: &Options,
    budget: &Rc<Budget>,
    cutoffs: &[f64],
) -> Result<Counted> {
    let unsettled = odds.fields.iter().filter(|(_, field)| !is_settled(field, odds.unfollowed));
    let mut unsettled: Vec<_> = unsettled.map(|(name, _)| name.clone()).collect();
    for &cutoff in cutoffs {
        if unsettled.is_empty() {
            break;
        }
        let needs_time = options.with_cost || unsettled.iter().any(|name| name == ELAPSED);
        let options = Options { means_only: options.means_only || !needs_time, ..options.clone() };
        let further = explore(subject, &options, budget, cutoff)
            .and_then(|explored| of_outcomes(&subject.host.rules, &explored, &options));
        let further = match further {
            Ok(further) => further,
            Err(error) if error.kind == Kind::OverBudget => return Ok(Counted::OverBudget(error.span.clone())),
            // So far out, the values have grown past what a script can handle.
            Err(_) => break,
        };
        odds.cost = further.cost;
        for name in std::mem::take(&mut unsettled) {
            match further.fields.get(&name) {
                Some(field) if is_settled(field, further.unfollowed) => odds.fields[&name].mean = field.mean,
                _ => unsettled.push(name),
            }
        }
    }
    for name in unsettled {
        odds.fields[&name].mean = None;
        odds.cost = None;
    }
    Ok(Counted::Exactly(odds))
}

/// What was left unfollowed is taken to be as far from the mean as the furthest value that was reached.
fn is_settled(field: &Field, unfollowed: f64) -> bool {
    let Some(mean) = field.mean else { return true };
    if unfollowed == 0.0 {
        return true;
    }
    let furthest = field.numbers().map(|(number, _)| (number - mean).abs()).fold(0.0, f64::max);
    let (present, size): (f64, f64) =
        field.numbers().fold((0.0, 0.0), |(present, size), (number, p)| (present + p, size + number.abs() * p));
    unfollowed * furthest <= MOST_ERROR_IN_A_MEAN * size.max(present)
}

fn of_outcomes(rules: &Rules, explored: &Explored, options: &Options) -> Result<Odds> {
    let (given, budget) = (&options.given, Budget::default());
    let has_condition_on_time = given.iter().any(|condition| condition.field == ELAPSED);
    let meeting_conditions = |seconds: Distribution| -> Vec<(i64, f64)> {
        seconds.pairs().iter().copied().filter(|&(seconds, _)| time_meets(seconds, given)).collect()
    };
    let (mut tally, mut lapses) = (Tally::default(), Vec::new());
    // How much of each lapse meets the conditions on time.
    let mut shares = FxHashMap::default();
    for outcome in &explored.outcomes {
        let ending = match &outcome.ending {
            Ok(ending) => ending,
            Err(Stop::Refused(refusal)) => {
                tally.refuse(refusal, outcome.chance);
                continue;
            }
            Err(Stop::CutShort) => {
                tally.unfollowed += outcome.chance;
                continue;
            }
        };
        let case = Case::of_run(rules, ending, |account, unit| outcome.effects.changes.of(account, unit))?;
        if !without_time_meets(&case, given) {
            tally.add_share(&case, outcome.chance, 0.0);
            continue;
        }
        if has_condition_on_time && !shares.contains_key(&outcome.lapse) {
            let seconds = explored.parts.outside(&[(1.0, outcome.lapse.clone())], &budget)?;
            shares.insert(&outcome.lapse, meeting_conditions(seconds).iter().map(|(_, p)| p).sum::<f64>());
        }
        tally.add_share(&case, outcome.chance, shares.get(&outcome.lapse).copied().unwrap_or(1.0));
        lapses.push((outcome.chance, outcome.lapse.clone()));
    }
    if tally.counted == 0.0 {
        return tally.finish(Some(rules), None, Method::Exact, options);
    }
    if options.means_only && !has_condition_on_time {
        let mean = explored.parts.mean(&lapses) / tally.counted;
        lapses = vec![(tally.counted, Lapse::of(Clocks::both(mean.round() as i64)))];
    }
    let elapsed = Distribution::gather(meeting_conditions(explored.parts.outside(&lapses, &budget)?));
    tally.finish(Some(rules), Some(elapsed), Method::Exact, options)
}
