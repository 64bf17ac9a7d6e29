//! A study boiled down to one figure for each variant and statistic.

use std::fmt;
use std::sync::Arc;

use indexmap::IndexSet;

use super::forecast::Forecast;
use super::statistic::{Measure, Statistic};
use super::study::Study;
use crate::Result;
use crate::odds::{Method, Odds, TOTAL, percent};
use crate::pack::Rules;
use crate::script::Value;

/// A field of text with more values than this gets columns only when it is asked for.
const MOST_VALUES: usize = 12;
/// What `--fields` calls the mean cost.
const COST: &str = "cost";

#[derive(Clone, Debug)]
pub struct Column {
    pub statistic: Statistic,
    pub title: String,
    pub measure: Measure,
}

#[derive(Debug)]
pub struct Row {
    pub values: Vec<String>,
    pub side: String,
    /// Whether this is a side less the first one.
    pub is_difference: bool,
    pub cells: Vec<Option<f64>>,
    pub remark: Remark,
    pub rules: Option<Arc<Rules>>,
}

/// Why a row has no figures, or how far to trust them.
#[derive(Debug, PartialEq)]
pub enum Remark {
    None,
    Sampled { margin: f64 },
    Refused(String),
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::None => Ok(()),
            Self::Sampled { margin } => write!(f, "sampled, ±{}", percent(*margin)),
            Self::Refused(reason) => write!(f, "refused: {reason}"),
        }
    }
}

#[derive(Debug)]
pub struct Table {
    pub varied: Vec<String>,
    pub sides: usize,
    pub columns: Vec<Column>,
    pub rows: Vec<Row>,
}

impl Table {
    /// With no `chosen` fields: those that all the stacks share, and that differ between rows.
    pub(super) fn of_odds(study: &Study<Odds>, chosen: &[String]) -> Result<Self> {
        let has_own_cost = study.answers().any(|odds| odds.fields.contains_key(COST));
        let (costs, named): (Vec<&String>, Vec<&String>) =
            chosen.iter().partition(|name| *name == COST && !has_own_cost);
        let fields = if chosen.is_empty() { shared_fields(study) } else { named_fields(study, &named)? };

        let mut statistics = Vec::new();
        for field in fields {
            statistics.extend(statistics_for(study, field, !chosen.is_empty()));
        }
        if chosen.is_empty() || !costs.is_empty() {
            statistics.push(Statistic::Cost);
        }
        statistics.extend([Statistic::ConditionHolds, Statistic::Refused]);

        let mut table = Self::new(study, statistics, Statistic::of_odds, |odds| odds.method);
        table.drop_dull_columns(!chosen.is_empty() || study.rows.len() == 1);
        Ok(table)
    }

    pub(super) fn of_forecasts(study: &Study<Forecast>) -> Self {
        use Statistic::{BestCash, Debt, MedianCash, ShipLost, Stranded, WorstCash};
        let statistics = vec![WorstCash, MedianCash, BestCash, Debt, Stranded, ShipLost];
        Self::new(study, statistics, Statistic::of_forecast, |forecast| forecast.method)
    }

    fn new<T>(
        study: &Study<T>,
        statistics: Vec<Statistic>,
        read: fn(&Statistic, &T) -> Option<f64>,
        method: fn(&T) -> Method,
    ) -> Self {
        let mut rows = Vec::new();
        for sides in study.rows.chunks(study.sides) {
            let first = rows.len();
            for side in sides {
                let remark = match side.answer.as_ref().map(method) {
                    Ok(Method::Exact) => Remark::None,
                    Ok(Method::Sampled { margin, .. }) => Remark::Sampled { margin },
                    Err(reason) => Remark::Refused(reason.clone()),
                };
                rows.push(Row {
                    values: side.values.clone(),
                    side: side.side.clone(),
                    is_difference: false,
                    cells: statistics.iter().map(|statistic| read(statistic, side.answer.as_ref().ok()?)).collect(),
                    remark,
                    rules: side.rules.clone(),
                });
            }
            for other in first + 1..first + sides.len() {
                rows.push(difference(&rows[other], &rows[first]));
            }
        }
        let column =
            |statistic: Statistic| Column { title: statistic.title(), measure: statistic.measure(), statistic };
        let columns = statistics.into_iter().map(column).collect();
        Self { varied: study.varied.clone(), sides: study.sides, columns, rows }
    }

    /// A column with no figures always goes. So does one that is the same in every row, unless such are wanted.
    fn drop_dull_columns(&mut self, wants_level_ones: bool) {
        for index in (0..self.columns.len()).rev() {
            let answered =
                self.rows.iter().filter(|row| !row.is_difference && !matches!(row.remark, Remark::Refused(_)));
            let cells: Vec<Option<f64>> = answered.map(|row| row.cells[index]).collect();
            let column = &self.columns[index];
            let differs = cells.windows(2).any(|pair| are_apart(pair[0], pair[1], &column.measure));
            let is_all_zero = cells.iter().all(|cell| *cell == Some(0.0));
            let is_wanted = differs || wants_level_ones || (column.statistic.is_always_shown() && !is_all_zero);
            if !is_wanted || cells.iter().all(Option::is_none) {
                self.columns.remove(index);
                for row in &mut self.rows {
                    row.cells.remove(index);
                }
            }
        }
    }

    pub(super) fn is_all_exact(&self) -> bool {
        !self.rows.iter().any(|row| matches!(row.remark, Remark::Sampled { .. }))
    }

    /// A cell in words.
    pub fn cell(&self, row: &Row, column: usize) -> String {
        let Some(figure) = row.cells[column] else { return "–".to_owned() };
        let show = |figure| self.columns[column].measure.show(row.rules.as_deref(), figure);
        if !row.is_difference {
            return show(figure);
        }
        let size = show(figure.abs());
        if figure.abs() < 1e-9 {
            "0".to_owned()
        } else if size == show(0.0) || size == show(1e-9) {
            // It is too small to show.
            "≈0".to_owned()
        } else {
            format!("{}{size}", if figure > 0.0 { '+' } else { '−' })
        }
    }

    /// The names of the leading columns: what was varied, then the rules if several are compared.
    pub fn headings(&self) -> Vec<&str> {
        let mut headings: Vec<&str> = self.varied.iter().map(String::as_str).collect();
        if self.sides > 1 {
            headings.push("rules");
        }
        headings
    }

    pub fn labels<'a>(&self, row: &'a Row) -> Vec<&'a str> {
        let mut labels: Vec<&str> = row.values.iter().map(String::as_str).collect();
        if self.sides > 1 {
            labels.push(&row.side);
        }
        labels
    }
}

/// The fields that every side has in at least one of its variants.
fn shared_fields(study: &Study<Odds>) -> IndexSet<&str> {
    let mut by_side = vec![IndexSet::new(); study.sides];
    for (index, row) in study.rows.iter().enumerate() {
        if let Ok(odds) = &row.answer {
            by_side[index % study.sides].extend(odds.fields.keys().map(|name| name.as_str()));
        }
    }
    // A side that is always refused has none, and no say.
    let answered = by_side.into_iter().filter(|fields| !fields.is_empty());
    answered.reduce(|shared, fields| &shared & &fields).unwrap_or_default()
}

/// A name that no answer has is an error.
fn named_fields<'a>(study: &'a Study<Odds>, names: &[&String]) -> Result<IndexSet<&'a str>> {
    let mut fields = IndexSet::new();
    for wanted in names {
        let (found, mut missing): (Vec<_>, Vec<_>) =
            study.answers().map(|odds| odds.field_called(wanted)).partition(Result::is_ok);
        if found.is_empty()
            && let Some(Err(error)) = missing.pop()
        {
            return Err(error);
        }
        fields.extend(found.into_iter().flatten());
    }
    Ok(fields)
}

fn statistics_for(study: &Study<Odds>, field: &str, is_asked_for: bool) -> Vec<Statistic> {
    let mut values: IndexSet<&Value> = IndexSet::new();
    for found in study.answers().filter_map(|odds| odds.fields.get(field)) {
        values.extend(found.values.iter().map(|(value, _)| value));
    }
    let name = || field.to_owned();
    let has_numbers = values.iter().any(|value| value.as_number().is_some());
    if has_numbers && field == TOTAL {
        // Dice have only a total, and its spread is what tells them apart.
        vec![Statistic::Mean(name()), Statistic::Percentile(name(), 0.05), Statistic::Percentile(name(), 0.95)]
    } else if has_numbers {
        vec![Statistic::Mean(name())]
    } else if values.iter().all(|value| value.as_text().is_none()) {
        vec![Statistic::ChanceOfTrue(name())]
    } else if values.len() <= MOST_VALUES || is_asked_for {
        let present = values.into_iter().filter(|value| **value != Value::Nil);
        present.map(|value| Statistic::ChanceOf(name(), value.clone())).collect()
    } else {
        Vec::new()
    }
}

fn difference(other: &Row, base: &Row) -> Row {
    Row {
        values: base.values.clone(),
        side: format!("{} − {}", other.side, base.side),
        is_difference: true,
        cells: other.cells.iter().zip(&base.cells).map(|(&other, &base)| Some(other? - base?)).collect(),
        remark: Remark::None,
        rules: base.rules.clone(),
    }
}

fn are_apart(one: Option<f64>, other: Option<f64>, measure: &Measure) -> bool {
    let tolerance = if *measure == Measure::Chance { 1e-9 } else { 1e-4 };
    match (one, other) {
        (Some(one), Some(other)) => (one - other).abs() > tolerance * one.abs().max(1.0),
        _ => one != other,
    }
}
