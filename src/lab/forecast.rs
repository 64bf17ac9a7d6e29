//! Repeats one turn for a span of time, many times over, with bills between turns. Nothing is saved.

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use rust_decimal::prelude::ToPrimitive;
use serde::Serialize;

use super::quantiles::Quantiles;
use crate::campaign::{Game, settle_bills};
use crate::dice::Generator;
use crate::error::Kind;
use crate::names::result::{LOST, STRANDED};
use crate::odds::{Method, Progress, Shortcuts, in_parallel};
use crate::script::{Call, Host, Playthrough, Run, Shortcut, Situation, Value};
use crate::{Result, error};

const CHECKPOINTS: i64 = 12;
/// A turn may take no time now and then, but not this often in a row.
const MOST_IDLE_TURNS: usize = 100;
const MOST_TURNS: usize = 100_000;

pub(super) struct Outlook<'a> {
    /// Such as `2 years`.
    pub span: &'a str,
    pub trials: u64,
    pub seed: u64,
    pub progress: Option<&'a Progress>,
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
    fn merge(&mut self, other: Self) {
        for (own, theirs) in self.cash.iter_mut().zip(other.cash) {
            own.merge(theirs);
        }
        for (reason, count) in other.refused {
            *self.refused.entry(reason).or_default() += count;
        }
        self.debt += other.debt;
        self.stranded += other.stranded;
        self.lost += other.lost;
        self.turns += other.turns;
    }
}

pub(super) fn forecast(game: &Game, situation: &Situation, turn: &Run, outlook: &Outlook) -> Result<Forecast> {
    let rules = game.rules();
    let now = situation.clocks.outside;
    let span = rules.calendar.parse_end(now, outlook.span)? - now;
    let dates: Vec<i64> = (0..=CHECKPOINTS).map(|index| now + span * index / CHECKPOINTS).collect();

    let trial = |host: &Rc<Host>, shortcut: Rc<dyn Shortcut>, generator: &mut Generator, counts: &mut Counts| {
        let play = Playthrough::trial(host, situation.clone(), generator.clone(), turn.rulings.clone(), Some(shortcut));
        Trial { play: &play, dates: &dates, dates_passed: 0, counts }.follow(&turn.call)?;
        *generator = play.generator();
        Ok(())
    };
    let mut pilot_dice = Generator::new(outlook.seed);
    let shortcuts = Shortcuts::learn(&game.host, &turn.rulings, outlook.trials, |pilot| {
        trial(&game.host, pilot, &mut pilot_dice, &mut Counts::default())
    })?;
    let start = || Ok((Host::new(rules.clone())?, Counts::default()));
    let batch = |(host, counts): &mut (Rc<Host>, Counts), trials: Range<u64>, mut generator| {
        for _ in trials {
            trial(host, shortcuts.clone().for_a_thread(), &mut generator, counts)?;
        }
        Ok(())
    };
    let mut counts = Counts::default();
    for part in in_parallel(outlook.trials, outlook.seed, outlook.progress, start, batch, |(_, counts)| counts)? {
        counts.merge(part);
    }

    let share = |count: u64| count as f64 / outlook.trials as f64;
    let checkpoint = |(&moment, cash): (&i64, &Quantiles)| Checkpoint {
        date: rules.calendar.date(moment),
        elapsed: moment - now,
        percentiles: Checkpoint::SHARES.map(|share| cash.at(share)),
    };
    let mut refused: Vec<_> = counts.refused.iter().map(|(reason, &count)| (reason.clone(), share(count))).collect();
    refused.sort_by(|a, b| b.1.total_cmp(&a.1));
    Ok(Forecast {
        method: Method::sampled(outlook.trials, outlook.trials as f64, outlook.seed),
        bands: dates.iter().zip(&counts.cash).map(checkpoint).collect(),
        debt: share(counts.debt),
        stranded: share(counts.stranded),
        lost: share(counts.lost),
        refused,
        mean_turns: share(counts.turns),
    })
}

struct Trial<'a> {
    play: &'a Rc<Playthrough>,
    /// Those of the checkpoints.
    dates: &'a [i64],
    dates_passed: usize,
    counts: &'a mut Counts,
}

impl Trial<'_> {
    /// Plays it to the last checkpoint, or until it ends.
    fn follow(&mut self, turn: &Call) -> Result<()> {
        let mut cash = self.cash();
        let mut was_in_debt = cash < 0.0;
        let mut idle_turns = 0;
        for turns in 1.. {
            let before = self.now();
            let result = match self.play.run(turn) {
                Err(refusal) if refusal.kind == Kind::Refusal => {
                    *self.counts.refused.entry(refusal.message.clone()).or_default() += 1;
                    self.counts.stranded += 1;
                    break;
                }
                result => result?,
            };
            settle_bills(self.play)?;
            self.record_until(self.now(), cash);
            // A turn that ends after the span is no part of it.
            if self.dates_passed == self.dates.len() {
                break;
            }
            cash = self.cash();
            was_in_debt |= cash < 0.0;
            self.counts.turns += 1;
            idle_turns = if self.now() > before { 0 } else { idle_turns + 1 };
            if idle_turns > MOST_IDLE_TURNS || turns > MOST_TURNS {
                let name = &self.play.host().rules.scripts[turn.script].name;
                return Err(error!("`{name}` passes too little time for the forecast ever to end")
                    .hint("have it call `time.pass`, or shorten the span"));
            }
            if result.get(LOST).is_some_and(Value::is_true) {
                self.counts.lost += 1;
                break;
            }
            if result.get(STRANDED).is_some_and(Value::is_true) {
                self.counts.stranded += 1;
                break;
            }
        }
        self.record_until(i64::MAX, cash);
        self.counts.debt += u64::from(was_in_debt);
        Ok(())
    }

    /// Counts `cash` as the balance at each checkpoint before `moment`.
    fn record_until(&mut self, moment: i64, cash: f64) {
        while self.dates.get(self.dates_passed).is_some_and(|&date| date < moment) {
            self.counts.cash[self.dates_passed].add(cash);
            self.dates_passed += 1;
        }
    }

    fn now(&self) -> i64 {
        self.play.situation().clocks.outside
    }

    fn cash(&self) -> f64 {
        self.play.situation().cash().to_f64().unwrap_or_default()
    }
}
