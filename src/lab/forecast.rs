//! Repeats one turn for a span of time, many times over, with bills between turns. Nothing is saved.

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use rust_decimal::prelude::ToPrimitive;
use serde::Serialize;

use super::quantiles::Quantiles;
use crate::campaign::{Game, Order, settle_bills};
use crate::dice::Generator;
use crate::error::Kind;
use crate::odds::{Method, Progress, Shortcuts, in_parallel};
use crate::script::{Call, Host, Playthrough, Shortcut, Value};
use crate::{Error, Result, error};

/// The procedure that is repeated unless another is named.
pub const TURN: &str = "turn";
const CHECKPOINTS: i64 = 12;
/// A turn may take no time now and then, but not this often in a row.
const MOST_IDLE_TURNS: usize = 100;
const MOST_TURNS: usize = 100_000;

#[derive(Clone)]
pub struct Outlook {
    /// Such as `2 years`.
    pub span: String,
    pub trials: u64,
    pub seed: u64,
    pub progress: Option<Progress>,
}

#[derive(Debug, Serialize)]
pub struct Forecast {
    #[serde(flatten)]
    pub method: Method,
    /// Cash now, and after each twelfth of the span. A trial that ends early keeps its last balance.
    pub bands: Vec<Checkpoint>,
    /// The chance of being in debt at some time.
    pub debt: f64,
    /// The chance that a turn says `stranded`, or is refused.
    pub stranded: f64,
    /// The chance that a turn says `lost`.
    pub lost: f64,
    pub refused: Vec<(String, f64)>,
    pub mean_turns: f64,
}

#[derive(Debug, Serialize)]
pub struct Checkpoint {
    pub date: String,
    pub elapsed: i64,
    /// At each of [`Checkpoint::SHARES`].
    pub percentiles: [f64; 5],
}

impl Checkpoint {
    pub const SHARES: [f64; 5] = [0.05, 0.25, 0.5, 0.75, 0.95];
}

#[derive(Clone, Default)]
struct Counts {
    cash: [Quantiles; CHECKPOINTS as usize + 1],
    debt: u64,
    stranded: u64,
    lost: u64,
    turns: u64,
    refused: BTreeMap<String, u64>,
}

impl Counts {
    fn merged(mut self, other: Self) -> Self {
        self.cash.iter_mut().zip(other.cash).for_each(|(own, theirs)| own.merge(theirs));
        other.refused.into_iter().for_each(|(reason, count)| *self.refused.entry(reason).or_default() += count);
        Self {
            debt: self.debt + other.debt,
            stranded: self.stranded + other.stranded,
            lost: self.lost + other.lost,
            turns: self.turns + other.turns,
            ..self
        }
    }
}

pub fn forecast(game: &Game, order: &Order, outlook: &Outlook) -> Result<Forecast> {
    let (rules, situation) = (game.rules(), game.situation()?);
    rules.procedure(&order.procedure).map_err(|error| {
        error.hint("a forecast repeats a procedure that passes time; write turn.lua, or name one with --turn")
    })?;
    let turn = order.prepare(&game.host)?;
    let (rulings, span) = (game.host.rulings().clone(), rules.calendar.parse_length(&outlook.span)?);
    let checkpoints: Vec<i64> =
        (0..=CHECKPOINTS).map(|index| situation.clocks.outside + span * index / CHECKPOINTS).collect();

    let trial = |host: &Host, shortcut: Rc<dyn Shortcut>, generator: &mut Generator, counts: &mut Counts| {
        let play = Playthrough::sampling(situation.clone(), generator.clone(), Some(shortcut));
        follow(host, &play, &turn, &checkpoints, counts).map(|()| *generator = play.generator())
    };
    let mut pilot_dice = Generator::new(outlook.seed);
    let shortcuts = Shortcuts::learn(&game.host, outlook.trials, |pilot| {
        trial(&game.host, pilot, &mut pilot_dice, &mut Counts::default())
    })?;
    let start = || Ok((Host::new(rules.clone()).inspect(|host| host.set_rulings(rulings.clone()))?, Counts::default()));
    let batch = |(host, counts): &mut (Rc<Host>, Counts), mut trials: Range<u64>, mut generator| {
        trials.try_for_each(|_| trial(host, Rc::new(shortcuts.clone()), &mut generator, counts))
    };
    let counts =
        in_parallel(outlook.trials, outlook.seed, outlook.progress.as_ref(), start, batch, |(_, counts)| counts)?;
    let counts = counts.into_iter().fold(Counts::default(), Counts::merged);

    let share = |count: u64| count as f64 / outlook.trials as f64;
    let band = |(&moment, cash): (&i64, &Quantiles)| Checkpoint {
        date: rules.calendar.date(moment),
        elapsed: moment - situation.clocks.outside,
        percentiles: Checkpoint::SHARES.map(|share| cash.at(share)),
    };
    let mut refused: Vec<_> = counts.refused.iter().map(|(reason, &count)| (reason.clone(), share(count))).collect();
    refused.sort_by(|a, b| b.1.total_cmp(&a.1));
    Ok(Forecast {
        method: Method::sampled(outlook.trials, outlook.trials as f64, outlook.seed),
        bands: checkpoints.iter().zip(&counts.cash).map(band).collect(),
        debt: share(counts.debt),
        stranded: share(counts.stranded),
        lost: share(counts.lost),
        refused,
        mean_turns: share(counts.turns),
    })
}

/// Plays one trial to the last checkpoint, or until it ends.
fn follow(host: &Host, play: &Rc<Playthrough>, turn: &Call, checkpoints: &[i64], counts: &mut Counts) -> Result<()> {
    let balance = || play.situation().cash().to_f64().unwrap_or_default();
    let (mut cash, mut passed, mut idle, mut in_debt) = (balance(), 0, 0, false);
    let mut record_until = |moment: i64, cash: f64| {
        while checkpoints.get(passed).is_some_and(|&checkpoint| checkpoint < moment) {
            counts.cash[passed].add(cash);
            passed += 1;
        }
        passed == checkpoints.len()
    };
    for turns in 1.. {
        in_debt |= cash < 0.0;
        let before = play.situation().clocks.outside;
        let result = match play.run(host, turn) {
            Err(refusal) if refusal.kind == Kind::Refusal => {
                *counts.refused.entry(refusal.message.clone()).or_default() += 1;
                counts.stranded += 1;
                break;
            }
            result => result?,
        };
        settle_bills(host, play)?;
        let now = play.situation().clocks.outside;
        // A turn that ends after the span is no part of it.
        if record_until(now, cash) {
            break;
        }
        cash = balance();
        counts.turns += 1;
        idle = if now > before { 0 } else { idle + 1 };
        if idle > MOST_IDLE_TURNS || turns > MOST_TURNS {
            return Err(too_short(host, turn));
        }
        let says = |flag| result.get(flag).is_some_and(Value::is_true);
        if says("lost") || says("stranded") {
            *(if says("lost") { &mut counts.lost } else { &mut counts.stranded }) += 1;
            break;
        }
    }
    record_until(i64::MAX, cash);
    counts.debt += u64::from(in_debt || cash < 0.0);
    Ok(())
}

fn too_short(host: &Host, turn: &Call) -> Error {
    error!("`{}` passes too little time for the forecast ever to end", host.rules.scripts[turn.script].name)
        .hint("have it call `time.pass`, or shorten the span")
}
