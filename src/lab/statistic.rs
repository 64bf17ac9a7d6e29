//! The figures that a comparison can have a column for.

use super::forecast::{Checkpoint, Forecast};
use crate::ledger::CASH;
use crate::names::result::ARRIVED;
use crate::odds::{ELAPSED, Odds, TOTAL, measure, percent};
use crate::pack::Rules;
use crate::script::Value;

#[derive(Clone, Debug, PartialEq)]
pub enum Statistic {
    Mean(String),
    /// What this share of the field's cases do not exceed.
    Percentile(String, f64),
    ChanceOfTrue(String),
    ChanceOf(String, Value),
    Cost,
    ConditionHolds,
    Refused,
    WorstCash,
    MedianCash,
    BestCash,
    Debt,
    Stranded,
    ShipLost,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Measure {
    Chance,
    /// A number in the units of this field.
    Amount(String),
}

impl Measure {
    pub fn show(&self, rules: Option<&Rules>, figure: f64) -> String {
        match self {
            Self::Chance => percent(figure),
            Self::Amount(field) if field == CASH && figure.abs() >= 1000.0 => measure(rules, field, figure.round()),
            Self::Amount(field) => measure(rules, field, figure),
        }
    }
}

impl Statistic {
    pub fn title(&self) -> String {
        match self {
            Self::Mean(field) => format!("mean {field}"),
            Self::Percentile(_, share) => format!("{} at most", percent(*share)),
            Self::ChanceOfTrue(field) => field.clone(),
            Self::ChanceOf(field, value) => format!("{field}={value}"),
            Self::Cost => "mean cost in all".to_owned(),
            Self::ConditionHolds => "the condition".to_owned(),
            Self::Refused => "refused".to_owned(),
            Self::WorstCash => "final cash, worst 5%".to_owned(),
            Self::MedianCash => "median".to_owned(),
            Self::BestCash => "best 5%".to_owned(),
            Self::Debt => "debt".to_owned(),
            Self::Stranded => "stranded".to_owned(),
            Self::ShipLost => "ship lost".to_owned(),
        }
    }

    /// For the head of a narrow column.
    pub fn short_title(&self) -> String {
        if let Self::ChanceOf(_, value) = self { value.to_string() } else { self.title() }
    }

    pub(super) fn measure(&self) -> Measure {
        match self {
            Self::Mean(field) | Self::Percentile(field, _) => Measure::Amount(field.clone()),
            Self::Cost | Self::WorstCash | Self::MedianCash | Self::BestCash => Measure::Amount(CASH.to_owned()),
            _ => Measure::Chance,
        }
    }

    /// Whether it is worth a column even if it is the same in every row.
    pub(super) fn is_always_shown(&self) -> bool {
        match self {
            Self::Mean(field) => field == ELAPSED || field == TOTAL,
            Self::ChanceOfTrue(field) => field == ARRIVED,
            other => *other == Self::Cost,
        }
    }

    pub(super) fn of_odds(&self, odds: &Odds) -> Option<f64> {
        let field = |name: &str| odds.fields.get(name);
        match self {
            Self::Mean(name) => field(name)?.mean,
            Self::Percentile(name, share) => field(name)?.percentile(*share),
            Self::ChanceOfTrue(name) => Some(field(name)?.chance_of(&Value::Bool(true))),
            Self::ChanceOf(name, value) => Some(field(name)?.chance_of(value)),
            Self::Cost => odds.cost,
            Self::ConditionHolds => odds.given,
            Self::Refused if !odds.refused.is_empty() => Some(odds.chance_of_refusal()),
            _ => None,
        }
    }

    pub(super) fn of_forecast(&self, forecast: &Forecast) -> Option<f64> {
        let Checkpoint { percentiles: [worst, _, median, _, best], .. } = *forecast.bands.last()?;
        match self {
            Self::WorstCash => Some(worst),
            Self::MedianCash => Some(median),
            Self::BestCash => Some(best),
            Self::Debt => Some(forecast.debt),
            Self::Stranded => Some(forecast.stranded),
            Self::ShipLost => Some(forecast.lost),
            _ => None,
        }
    }
}
