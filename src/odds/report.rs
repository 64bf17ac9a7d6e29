//! The answer to a question of odds.

use indexmap::IndexMap;
use serde::Serialize;
use smol_str::SmolStr;

use super::case::ELAPSED;
use super::figures::percent;
use super::noise::{is_same_number, without_noise};
use crate::error::Span;
use crate::pack::Rules;
use crate::script::Value;
use crate::text::{self, grouped};
use crate::{Result, error};

/// Below this a chance is only a marker that its value is possible.
pub(super) const UNDERFLOW: f64 = 1e-120;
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
                let (trials, margin) = (grouped(trials), percent(margin));
                write!(f, "sampled: {trials} trials, seed {seed}, chances ±{margin} at 95% confidence")
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct FileLine {
    pub file: String,
    pub line: usize,
}

impl From<&Span> for FileLine {
    fn from(span: &Span) -> Self {
        Self { file: span.source.path.clone(), line: span.line_number() }
    }
}

/// Why odds that were wanted exactly had to be sampled.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "cause", rename_all = "snake_case")]
pub enum SamplingCause {
    TooManyWays {
        #[serde(flatten)]
        line: Option<FileLine>,
    },
    TooManyTimes {
        #[serde(flatten)]
        line: Option<FileLine>,
    },
}

impl std::fmt::Display for SamplingCause {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let (Self::TooManyWays { line } | Self::TooManyTimes { line }) = self;
        let place = line.as_ref().map_or("the run".to_owned(), |FileLine { file, line }| format!("{file}:{line}"));
        match self {
            Self::TooManyWays { .. } => write!(f, "sampled because {place} can go too many ways to count"),
            Self::TooManyTimes { .. } => write!(f, "sampled because {place} gives the time too many values to add up"),
        }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Odds {
    #[serde(flatten)]
    pub method: Method,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sampled_because: Option<SamplingCause>,
    /// Conditional on no refusal, and on any conditions.
    pub fields: IndexMap<SmolStr, Field>,
    pub refused: Vec<(String, f64)>,
    /// The chance that the conditions hold, if nothing is refused.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub given: Option<f64>,
    /// The mean of cash spent, worth lost and overheads run up.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<f64>,
    /// The chance of the runs that were not followed to their end, as a share of those that are counted.
    #[serde(skip)]
    pub(super) unfollowed: f64,
}

impl Odds {
    /// The field that a person means, whatever the letter case.
    pub fn field_called(&self, wanted: &str) -> Result<&str> {
        match self.fields.keys().find(|name| text::same_name(name, wanted)) {
            Some(name) => Ok(name),
            None => Err(error!("there is no field `{wanted}`").suggest(wanted, self.fields.keys())),
        }
    }

    /// The `chosen` fields, or else all but stores and time that never change.
    pub fn shown_fields(&self, rules: Option<&Rules>, chosen: &[String]) -> Result<Vec<&str>> {
        if !chosen.is_empty() {
            return chosen.iter().map(|wanted| self.field_called(wanted)).collect();
        }
        let mut shown = Vec::new();
        for (name, field) in &self.fields {
            let is_a_change = name == ELAPSED || rules.is_some_and(|rules| rules.units.contains_key(name));
            if !(is_a_change && field.is_certain() && field.mean == Some(0.0)) {
                shown.push(name.as_str());
            }
        }
        Ok(shown)
    }

    /// Drops all other fields, if any are chosen.
    pub fn keep_only(&mut self, chosen: &[String]) {
        self.fields.retain(|name, _| chosen.is_empty() || chosen.iter().any(|wanted| text::same_name(name, wanted)));
    }

    pub fn chance_of_refusal(&self) -> f64 {
        self.refused.iter().map(|(_, p)| p).sum()
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Field {
    /// In order, with `Nil` first where the field can be absent.
    pub values: Vec<(Value, f64)>,
    /// Over the cases in which the field is there, if it is always a number and its mean settles.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mean: Option<f64>,
    /// The 95% margin of error of a sampled mean.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mean_margin: Option<f64>,
}

impl Field {
    /// `weights` are in order, and add up to `total`. `samples` is how many trials they count, if any.
    pub(super) fn new(weights: Vec<(Value, f64)>, total: f64, samples: Option<f64>) -> Self {
        let mut field = Self { values: weights, mean: None, mean_margin: None };
        for (_, weight) in &mut field.values {
            *weight = (*weight / total).min(1.0);
        }
        if field.is_numeric() {
            field.work_out_mean(samples);
        }
        field.merge_noise();
        for (_, chance) in field.values.iter_mut().filter(|(_, chance)| *chance <= UNDERFLOW) {
            *chance = 0.0;
        }
        field
    }

    fn work_out_mean(&mut self, samples: Option<f64>) {
        let present: f64 = self.numbers().map(|(_, p)| p).sum();
        // Measuring from the likeliest value keeps a certain one exact.
        let (likeliest, _) = self.numbers().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default();
        let mean = likeliest + self.numbers().map(|(number, p)| (number - likeliest) * p).sum::<f64>() / present;
        self.mean = Some(mean);
        if let Some(samples) = samples {
            let variance = self.numbers().map(|(number, p)| (number - mean).powi(2) * p).sum::<f64>() / present;
            self.mean_margin = Some(Z_95 * (variance / (samples * present)).sqrt());
        }
    }

    fn merge_noise(&mut self) {
        for (value, _) in &mut self.values {
            if let Value::Number(number) = value {
                *value = Value::from(without_noise(number.0));
            }
        }
        self.values.dedup_by(|(later, later_chance), (earlier, chance)| {
            let is_same = matches!((later, earlier), (Value::Number(a), Value::Number(b)) if is_same_number(a.0, b.0));
            if is_same {
                *chance = (*chance + *later_chance).min(1.0);
            }
            is_same
        });
    }

    /// Whether it is a number whenever it is there.
    pub fn is_numeric(&self) -> bool {
        self.numbers().next().is_some()
            && self.values.iter().all(|(value, _)| matches!(value, Value::Number(_) | Value::Nil))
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
        for (number, p) in self.numbers() {
            left -= p;
            if left <= 0.0 {
                return Some(number);
            }
        }
        None
    }

    pub fn is_certain(&self) -> bool {
        self.values.len() == 1
    }
}
