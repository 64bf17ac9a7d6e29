//! Odds as a person reads them, whatever they are then drawn with: few bars, in the field's own units.

use serde::Serialize;

use super::case::ELAPSED;
use super::figures::{measure, percent, round_number};
use super::report::{Field, Odds};
use crate::pack::Rules;
use crate::script::Value;
use crate::text::grouped;

/// A field with more values than this is put into ranges.
const MOST_BARS: usize = 36;
/// With no more values than this, percentiles say nothing that the bars do not.
const FEW_VALUES: usize = 4;
const RANGES: f64 = 16.0;
/// The share of cases at either end that the first and last range may swallow.
const TAIL: f64 = 0.001;

#[derive(Clone, Debug, Serialize)]
pub struct Chart {
    pub field: String,
    pub numeric: bool,
    /// The mean and percentiles, in words.
    pub summary: String,
    pub bars: Vec<Bar>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Bar {
    pub label: String,
    pub chance: f64,
    pub percent: String,
    /// `1 in 86`, for small chances.
    pub one_in: String,
}

impl Bar {
    fn new(label: String, chance: f64) -> Self {
        let one_in = match 1.0 / chance {
            often if often < 10.0 || chance == 0.0 => String::new(),
            rarely if rarely < 1e9 => format!("1 in {}", grouped(rarely.round())),
            _ => "under 1 in a billion".to_owned(),
        };
        Self { label, chance, percent: percent(chance), one_in }
    }
}

impl Odds {
    pub fn charts(&self, rules: Option<&Rules>, fields: &[&str]) -> Vec<Chart> {
        let mut charts = Vec::new();
        for &name in fields {
            if let Some(field) = self.fields.get(name) {
                charts.push(FieldView { rules, name, field }.chart(self.unfollowed == 0.0));
            }
        }
        charts
    }
}

/// A field, with what it takes to put its numbers in words.
struct FieldView<'a> {
    rules: Option<&'a Rules>,
    name: &'a str,
    field: &'a Field,
}

impl FieldView<'_> {
    /// `has_every_value` is false if rarer values lie beyond those that are listed.
    fn chart(&self, has_every_value: bool) -> Chart {
        let numeric = self.field.is_numeric();
        let bars = if !numeric {
            self.likeliest_bars()
        } else if self.field.values.len() > MOST_BARS {
            self.ranges()
        } else {
            self.a_bar_for_each()
        };
        let summary = if numeric { self.summary(has_every_value) } else { String::new() };
        Chart { field: self.name.to_owned(), numeric, summary, bars }
    }

    fn show(&self, number: f64) -> String {
        measure(self.rules, self.name, number)
    }

    fn label(&self, value: &Value) -> String {
        match value {
            Value::Nil => "none".to_owned(),
            Value::Number(number) => self.show(number.0),
            _ => value.to_string(),
        }
    }

    /// For values that are so close that rounding would give them the same label.
    fn exact_label(&self, value: &Value) -> String {
        match (value, self.rules) {
            (Value::Number(seconds), Some(rules)) if self.name == ELAPSED => rules.calendar.describe(seconds.0 as i64),
            (Value::Number(_), _) => value.to_string(),
            _ => self.label(value),
        }
    }

    fn a_bar_for_each(&self) -> Vec<Bar> {
        let values = &self.field.values;
        let bars: Vec<Bar> = values.iter().map(|(value, p)| Bar::new(self.label(value), *p)).collect();
        if bars.windows(2).all(|pair| pair[0].label != pair[1].label) {
            return bars;
        }
        values.iter().map(|(value, p)| Bar::new(self.exact_label(value), *p)).collect()
    }

    fn likeliest_bars(&self) -> Vec<Bar> {
        let mut values: Vec<_> = self.field.values.iter().collect();
        values.sort_by(|a, b| b.1.total_cmp(&a.1));
        let others = values.split_off(values.len().min(MOST_BARS));
        let mut bars: Vec<Bar> = values.iter().map(|(value, p)| Bar::new(self.label(value), *p)).collect();
        if !others.is_empty() {
            bars.push(Bar::new(format!("{} others", others.len()), others.iter().map(|(_, p)| p).sum()));
        }
        bars
    }

    fn ranges(&self) -> Vec<Bar> {
        let field = self.field;
        let (low, high) = (field.percentile(TAIL).unwrap_or(0.0), field.percentile(1.0 - TAIL).unwrap_or(0.0));
        let rough = ((high - low) / RANGES).max(f64::EPSILON * high.abs().max(1.0) * 1e3);
        let counts_in_ones = self.name != ELAPSED && field.numbers().all(|(number, _)| number.fract() == 0.0);
        let width = match self.rules {
            Some(rules) if self.name == ELAPSED => rules.calendar.round_length(rough) as f64,
            _ => round_number(if counts_in_ones { rough.max(1.0) } else { rough }),
        };
        let slot_of = |number: f64| (number / width).floor();
        let (first, last) = (slot_of(low), slot_of(high));
        let mut chances = vec![0.0; (last - first) as usize + 1];
        for (number, p) in field.numbers() {
            chances[(slot_of(number).clamp(first, last) - first) as usize] += p;
        }

        let mut bars = Vec::new();
        if let Some((Value::Nil, absent)) = field.values.first() {
            bars.push(Bar::new(self.label(&Value::Nil), *absent));
        }
        let (least, greatest) = self.ends();
        for (index, chance) in chances.into_iter().enumerate() {
            let slot = first + index as f64;
            let from = self.show(slot * width);
            let to = self.show((slot + 1.0) * width - f64::from(counts_in_ones));
            let spills_below = slot == first && slot_of(least) != first;
            let spills_above = slot == last && slot_of(greatest) != last;
            let label = match (spills_below, spills_above) {
                (true, false) => format!("up to {to}"),
                (false, true) => format!("{from} or more"),
                (true, true) => format!("about {from}"),
                _ if from == to => from,
                _ => format!("{from} to {to}"),
            };
            bars.push(Bar::new(label, chance));
        }
        bars
    }

    /// The least and greatest numbers.
    fn ends(&self) -> (f64, f64) {
        let mut numbers = self.field.numbers().map(|(number, _)| number);
        let least = numbers.next().unwrap_or_default();
        (least, numbers.next_back().unwrap_or(least))
    }

    fn summary(&self, has_every_value: bool) -> String {
        let field = self.field;
        let mut summary = match field.mean {
            Some(mean) => format!("mean {}", self.show(mean)),
            None => "no mean, as ever rarer values keep moving it".to_owned(),
        };
        if let Some(margin) = field.mean_margin {
            summary += &format!(" ±{}", self.show(margin));
        }
        if field.values.len() > FEW_VALUES {
            let at = |share| self.show(field.percentile(share).unwrap_or_default());
            summary += &format!(", median {}, 90% within {} to {}", at(0.5), at(0.05), at(0.95));
            if has_every_value {
                let (least, greatest) = self.ends();
                summary += &format!(", all within {} to {}", self.show(least), self.show(greatest));
            }
        }
        summary
    }
}
