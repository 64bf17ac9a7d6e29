//! The answer to a question of odds.

use indexmap::IndexMap;
use serde::Serialize;
use smol_str::SmolStr;

use super::chart::percent;
use crate::script::Value;
use crate::text::grouped;

/// The field for the seconds that pass on the outside clock.
pub const ELAPSED: &str = "elapsed";
/// Standard errors either side of an estimate that hold the truth 95 times in 100.
const Z_95: f64 = 1.96;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(tag = "method", rename_all = "snake_case")]
pub enum Method {
    Exact,
    Sampled {
        trials: u64,
        seed: u64,
        /// The 95% margin of error of any one probability, at its widest.
        margin: f64,
    },
}

impl Method {
    /// `counted` of the trials met the conditions and were not refused.
    pub fn sampled(trials: u64, counted: f64, seed: u64) -> Self {
        Self::Sampled { trials, seed, margin: Z_95 * 0.5 / counted.max(1.0).sqrt() }
    }
}

impl std::fmt::Display for Method {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match *self {
            Self::Exact => f.write_str("exact"),
            Self::Sampled { trials, seed, margin } => {
                write!(
                    f,
                    "sampled: {} trials, seed {seed}, chances ±{} at 95% confidence",
                    grouped(trials),
                    percent(margin)
                )
            }
        }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Odds {
    #[serde(flatten)]
    pub method: Method,
    /// Conditional on no refusal, and on any conditions.
    pub fields: IndexMap<SmolStr, Field>,
    pub refused: Vec<(String, f64)>,
    /// The chance that the conditions hold, if nothing is refused.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub given: Option<f64>,
    /// The mean of cash spent, worth lost and overheads run up.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<f64>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Field {
    /// In order, with `Nil` first where the field can be absent.
    pub values: Vec<(Value, f64)>,
    /// Over the cases in which the field is there, if it is always a number.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mean: Option<f64>,
    /// The 95% margin of error of a sampled mean.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mean_margin: Option<f64>,
}

impl Field {
    /// `samples` is how many trials the values were counted from, if they were.
    pub fn new(values: Vec<(Value, f64)>, samples: Option<f64>) -> Self {
        let mut field = Self { values, mean: None, mean_margin: None };
        let present: f64 = field.numbers().map(|(_, p)| p).sum();
        if present > 0.0 && field.values.iter().all(|(value, _)| matches!(value, Value::Number(_) | Value::Nil)) {
            let first = field.numbers().next().map_or(0.0, |(number, _)| number);
            // Measuring from the first value keeps a certain one exact.
            let mean = first + field.numbers().map(|(number, p)| (number - first) * p).sum::<f64>() / present;
            let variance = || field.numbers().map(|(number, p)| (number - mean).powi(2) * p).sum::<f64>() / present;
            field.mean_margin = samples.map(|samples| Z_95 * (variance() / (samples * present)).sqrt());
            field.mean = Some(mean);
        }
        field
    }

    pub fn numbers(&self) -> impl DoubleEndedIterator<Item = (f64, f64)> {
        self.values.iter().filter_map(|(value, p)| Some((value.as_number()?, *p)))
    }

    pub fn chance_of(&self, wanted: &Value) -> f64 {
        self.values.iter().find(|(value, _)| value == wanted).map_or(0.0, |(_, p)| *p)
    }

    /// The least number that at least `share` of the cases do not exceed.
    pub fn percentile(&self, share: f64) -> Option<f64> {
        let mut left = share * self.numbers().map(|(_, p)| p).sum::<f64>() - 1e-12;
        let reached = self.numbers().find(|(_, p)| {
            left -= p;
            left <= 0.0
        });
        reached.map(|(number, _)| number)
    }

    pub fn is_certain(&self) -> bool {
        self.values.len() == 1
    }
}
