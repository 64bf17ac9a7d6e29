//! Odds as a person reads them, whatever they are then drawn with: few bars, in the field's own units.

use serde::Serialize;

use super::report::{ELAPSED, Field, Odds};
use crate::pack::Rules;
use crate::script::Value;
use crate::text::{self, grouped};
use crate::{Result, error};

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

/// Never `0%` or `100%` for what is only nearly so.
pub fn percent(chance: f64) -> String {
    match chance * 100.0 {
        0.0 => "0%".to_owned(),
        ..0.01 => "<0.01%".to_owned(),
        small @ ..1.0 => format!("{small:.2}%"),
        most @ ..99.95 => format!("{most:.1}%"),
        ..99.999_999_999 => ">99.9%".to_owned(),
        _ => "100%".to_owned(),
    }
}

/// A number as its field is measured: a length of time, an amount of a unit, or a plain figure.
pub fn measure(rules: Option<&Rules>, field: &str, number: f64) -> String {
    let plain = || {
        let places = if number.abs() < 10.0 { 1e3 } else { 1e2 };
        grouped((number * places).round() / places + 0.0).replace('-', "−")
    };
    match rules {
        Some(rules) if field == ELAPSED => rules.calendar.describe_roughly(number),
        Some(rules) => {
            rules.units.get(field).and_then(|unit| Some(unit.show(unit.amount(number).ok()?))).unwrap_or_else(plain)
        }
        None => plain(),
    }
}

impl Odds {
    /// The `chosen` fields, or else all but stores and time that never change.
    pub fn shown_fields(&self, rules: Option<&Rules>, chosen: &[String]) -> Result<Vec<&str>> {
        let is_idle = |name: &str, field: &Field| {
            (name == ELAPSED || rules.is_some_and(|rules| rules.units.contains_key(name)))
                && field.is_certain()
                && field.mean == Some(0.0)
        };
        if chosen.is_empty() {
            return Ok(self
                .fields
                .iter()
                .filter(|(name, field)| !is_idle(name, field))
                .map(|(name, _)| name.as_str())
                .collect());
        }
        let find = |wanted: &String| {
            let found = self.fields.keys().find(|name| text::same_name(name, wanted));
            found
                .map(|name| name.as_str())
                .ok_or_else(|| error!("there is no field `{wanted}`").suggest(wanted, self.fields.keys()))
        };
        chosen.iter().map(find).collect()
    }

    pub fn only(&self, fields: &[&str]) -> Self {
        let mut only = self.clone();
        only.fields.retain(|name, _| fields.contains(&name.as_str()));
        only
    }

    pub fn charts(&self, rules: Option<&Rules>, fields: &[&str]) -> Vec<Chart> {
        fields.iter().filter_map(|&name| Some(chart(rules, name, self.fields.get(name)?))).collect()
    }
}

fn chart(rules: Option<&Rules>, name: &str, field: &Field) -> Chart {
    let show = |number| measure(rules, name, number);
    let label = |value: &Value| match value {
        Value::Nil => "none".to_owned(),
        _ => value.as_number().map_or_else(|| value.to_string(), show),
    };
    let mut bars: Vec<Bar> = Vec::new();
    match field.mean {
        Some(_) if field.values.len() > MOST_BARS => {
            bars.extend(
                field
                    .values
                    .first()
                    .filter(|(value, _)| *value == Value::Nil)
                    .map(|(value, p)| Bar::new(label(value), *p)),
            );
            bars.extend(ranges(rules, name, field));
        }
        Some(_) => bars.extend(field.values.iter().map(|(value, p)| Bar::new(label(value), *p))),
        None => {
            let mut values: Vec<_> = field.values.iter().collect();
            values.sort_by(|a, b| b.1.total_cmp(&a.1));
            let others = values.split_off(values.len().min(MOST_BARS));
            bars.extend(values.iter().map(|(value, p)| Bar::new(label(value), *p)));
            bars.extend(
                (!others.is_empty())
                    .then(|| Bar::new(format!("{} others", others.len()), others.iter().map(|(_, p)| p).sum())),
            );
        }
    }
    let summary = field.mean.map(|mean| {
        let at = |share| field.percentile(share).map(show).unwrap_or_default();
        let end = |number: Option<(f64, f64)>| number.map(|(number, _)| show(number)).unwrap_or_default();
        let margin = field.mean_margin.map(|margin| format!(" ±{}", show(margin))).unwrap_or_default();
        let (least, greatest) = (end(field.numbers().next()), end(field.numbers().next_back()));
        let spread =
            format!(", median {}, 90% within {} to {}, all within {least} to {greatest}", at(0.5), at(0.05), at(0.95));
        format!("mean {}{margin}{}", show(mean), if field.values.len() > FEW_VALUES { &spread } else { "" })
    });
    Chart { field: name.to_owned(), numeric: field.mean.is_some(), summary: summary.unwrap_or_default(), bars }
}

fn ranges(rules: Option<&Rules>, name: &str, field: &Field) -> Vec<Bar> {
    let show = |number| measure(rules, name, number);
    let (low, high) = (field.percentile(TAIL).unwrap_or(0.0), field.percentile(1.0 - TAIL).unwrap_or(0.0));
    let rough = ((high - low) / RANGES).max(f64::EPSILON * high.abs().max(1.0) * 1e3);
    let counts_in_ones = name != ELAPSED && field.numbers().all(|(number, _)| number.fract() == 0.0);
    let width = match rules.filter(|_| name == ELAPSED) {
        Some(rules) => rules.calendar.round_length(rough) as f64,
        None => round_number(if counts_in_ones { rough.max(1.0) } else { rough }),
    };
    let (first, last) = ((low / width).floor(), (high / width).floor());
    let mut chances = vec![0.0; (last - first) as usize + 1];
    field
        .numbers()
        .for_each(|(number, p)| chances[((number / width).floor().clamp(first, last) - first) as usize] += p);
    let spills =
        |number: Option<(f64, f64)>, slot: f64| number.is_some_and(|(number, _)| (number / width).floor() != slot);
    let bar = |(index, chance): (usize, f64)| {
        let slot = first + index as f64;
        let (from, to) = (show(slot * width), show((slot + 1.0) * width - f64::from(counts_in_ones)));
        let label = match (
            slot == first && spills(field.numbers().next(), first),
            slot == last && spills(field.numbers().next_back(), last),
        ) {
            (true, false) => format!("up to {to}"),
            (false, true) => format!("{from} or more"),
            (true, true) => format!("about {from}"),
            _ if from == to => from,
            _ => format!("{from} to {to}"),
        };
        Bar::new(label, chance)
    };
    chances.into_iter().enumerate().map(bar).collect()
}

/// The least of 1, 2 or 5 times a power of ten that is at least `rough`.
pub fn round_number(rough: f64) -> f64 {
    let power = 10f64.powf(rough.log10().floor());
    [1.0, 2.0, 5.0].map(|digit| digit * power).into_iter().find(|&round| round >= rough).unwrap_or(10.0 * power)
}
