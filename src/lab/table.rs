//! A study boiled down to one figure for each variant and measure.

use std::io::Write;
use std::sync::Arc;

use indexmap::IndexSet;
use serde::Serialize;

use super::forecast::Forecast;
use super::variants::Study;
use crate::ledger::CASH;
use crate::odds::{ELAPSED, Field, Method, Odds, measure, percent};
use crate::pack::Rules;
use crate::script::Value;
use crate::text::spreadsheet_cell;
use crate::{Error, Result};

/// A field of text with more values than this gets columns only when it is asked for.
const MOST_VALUES: usize = 12;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Measure {
    Chance,
    /// A number in the units of this field.
    Amount(String),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Column {
    pub title: String,
    pub measure: Measure,
}

#[derive(Debug, Serialize)]
pub struct Row {
    pub values: Vec<String>,
    pub side: String,
    /// Whether this is a side less the first one.
    pub is_difference: bool,
    pub cells: Vec<Option<f64>>,
    /// Why there are no figures, or how far to trust them.
    pub remark: String,
    #[serde(skip)]
    pub rules: Option<Arc<Rules>>,
}

#[derive(Debug, Serialize)]
pub struct Table {
    pub varied: Vec<String>,
    #[serde(skip)]
    pub sides: usize,
    pub columns: Vec<Column>,
    pub rows: Vec<Row>,
}

type Reader<T> = Box<dyn Fn(&T) -> Option<f64>>;

fn chance<T>(title: impl Into<String>, read: impl Fn(&T) -> Option<f64> + 'static) -> (Column, Reader<T>) {
    (Column { title: title.into(), measure: Measure::Chance }, Box::new(read))
}

fn amount<T>(title: impl Into<String>, field: &str, read: impl Fn(&T) -> Option<f64> + 'static) -> (Column, Reader<T>) {
    (Column { title: title.into(), measure: Measure::Amount(field.to_owned()) }, Box::new(read))
}

impl Table {
    /// With no `chosen` fields: those that all the stacks share, and that differ between rows.
    pub fn of_odds(study: &Study<Odds>, chosen: &[String]) -> Result<Self> {
        let answers = || study.rows.iter().filter_map(|row| Some((row, row.answer.as_ref().ok()?)));
        let is_cost = |name: &String| name == "cost" && !answers().any(|(_, odds)| odds.fields.contains_key("cost"));
        let mut fields = IndexSet::new();
        for wanted in chosen.iter().filter(|name| !is_cost(name)) {
            let found: Vec<_> =
                answers().map(|(_, odds)| odds.shown_fields(None, std::slice::from_ref(wanted))).collect();
            fields.extend(found.iter().flatten().flatten().copied());
            found.into_iter().reduce(Result::or).transpose()?;
        }
        if chosen.is_empty() {
            let all = answers().flat_map(|(_, odds)| odds.fields.keys().map(|name| name.as_str()));
            fields.extend(all.filter(|&name| {
                answers().all(|(row, _)| {
                    answers().any(|(other, odds)| other.side == row.side && odds.fields.contains_key(name))
                })
            }));
        }

        let mut columns = Vec::new();
        for name in fields {
            let values: IndexSet<&Value> = answers()
                .filter_map(|(_, odds)| odds.fields.get(name))
                .flat_map(|field| &field.values)
                .map(|(value, _)| value)
                .collect();
            let field = |name: &str, read: Reader<Field>| {
                let name = name.to_owned();
                move |odds: &Odds| read(odds.fields.get(name.as_str())?)
            };
            if values.iter().any(|value| value.as_number().is_some()) {
                columns.push(amount(format!("mean {name}"), name, field(name, Box::new(|field| field.mean))));
                // Dice have only a total, and its spread is what tells them apart.
                for share in [0.05, 0.95].into_iter().filter(|_| name == "total") {
                    let title = format!("{} at most", percent(share));
                    columns.push(amount(title, name, field(name, Box::new(move |field| field.percentile(share)))));
                }
            } else if values.iter().all(|value| value.as_text().is_none()) {
                columns.push(chance(name, field(name, Box::new(|field| Some(field.chance_of(&Value::Bool(true)))))));
            } else if values.len() <= MOST_VALUES || !chosen.is_empty() {
                let texts = values.into_iter().filter(|value| **value != Value::Nil).cloned();
                columns.extend(texts.map(|value| {
                    chance(format!("{name}={value}"), field(name, Box::new(move |field| Some(field.chance_of(&value)))))
                }));
            }
        }
        if chosen.is_empty() || chosen.iter().any(is_cost) {
            columns.push(amount("mean cost in all", CASH, |odds: &Odds| odds.cost));
        }
        columns.push(chance("the condition", |odds: &Odds| odds.given));
        columns.push(chance("refused", |odds: &Odds| {
            (!odds.refused.is_empty()).then(|| odds.refused.iter().map(|(_, p)| p).sum())
        }));

        let mut table = Self::new(study, columns, |odds| odds.method);
        let always_shown = ["arrived", &format!("mean {ELAPSED}"), "mean total", "mean cost in all"].map(str::to_owned);
        table.keep_columns(|column, differs| {
            differs || !chosen.is_empty() || study.rows.len() == 1 || always_shown.contains(&column.title)
        });
        Ok(table)
    }

    pub fn of_forecasts(study: &Study<Forecast>) -> Self {
        let at_end = |index: usize| move |forecast: &Forecast| Some(forecast.bands.last()?.percentiles[index]);
        let columns = vec![
            amount("final cash, worst 5%", CASH, at_end(0)),
            amount("median", CASH, at_end(2)),
            amount("best 5%", CASH, at_end(4)),
            chance("debt", |forecast: &Forecast| Some(forecast.debt)),
            chance("stranded", |forecast: &Forecast| Some(forecast.stranded)),
            chance("ship lost", |forecast: &Forecast| Some(forecast.lost)),
        ];
        Self::new(study, columns, |forecast| forecast.method)
    }

    fn new<T>(study: &Study<T>, columns: Vec<(Column, Reader<T>)>, method: impl Fn(&T) -> Method) -> Self {
        let mut rows = Vec::new();
        for together in study.rows.chunks(study.sides) {
            let first = rows.len();
            rows.extend(together.iter().map(|row| Row {
                values: row.values.clone(),
                side: row.side.clone(),
                is_difference: false,
                cells: columns.iter().map(|(_, read)| read(row.answer.as_ref().ok()?)).collect(),
                remark: match row.answer.as_ref().map(&method) {
                    Ok(Method::Exact) => String::new(),
                    Ok(Method::Sampled { margin, .. }) => format!("sampled, ±{}", percent(margin)),
                    Err(reason) => format!("refused: {reason}"),
                },
                rules: row.rules.clone(),
            }));
            for other in first + 1..rows.len() {
                let (base, other): (&Row, &Row) = (&rows[first], &rows[other]);
                let cells =
                    base.cells.iter().zip(&other.cells).map(|(base, other)| Some((*other)? - (*base)?)).collect();
                let side = format!("{} − {}", other.side, base.side);
                rows.push(Row {
                    values: base.values.clone(),
                    side,
                    is_difference: true,
                    cells,
                    remark: String::new(),
                    rules: base.rules.clone(),
                });
            }
        }
        Self {
            varied: study.varied.clone(),
            sides: study.sides,
            columns: columns.into_iter().map(|(column, _)| column).collect(),
            rows,
        }
    }

    /// `keep` is told whether the column differs between rows. An empty column always goes.
    fn keep_columns(&mut self, keep: impl Fn(&Column, bool) -> bool) {
        for index in (0..self.columns.len()).rev() {
            let cells: Vec<Option<f64>> = self
                .rows
                .iter()
                .filter(|row| !row.is_difference && !row.remark.starts_with("refused"))
                .map(|row| row.cells[index])
                .collect();
            let tolerance = if self.columns[index].measure == Measure::Chance { 1e-9 } else { 1e-4 };
            let is_apart = |(a, b): (f64, f64)| (a - b).abs() > tolerance * a.abs().max(1.0);
            let differs = cells.windows(2).any(|pair| pair[0].zip(pair[1]).map_or(pair[0] != pair[1], is_apart));
            if cells.iter().all(Option::is_none) || !keep(&self.columns[index], differs) {
                self.columns.remove(index);
                self.rows.iter_mut().for_each(|row| _ = row.cells.remove(index));
            }
        }
    }

    pub fn method(&self) -> &'static str {
        if self.rows.iter().any(|row| row.remark.starts_with("sampled")) { "sampled where marked" } else { "exact" }
    }

    /// A cell in words.
    pub fn cell(&self, row: &Row, column: usize) -> String {
        let Some(figure) = row.cells[column] else { return "–".to_owned() };
        let show = |figure| self.columns[column].measure.show(row.rules.as_deref(), figure);
        match figure {
            _ if !row.is_difference => show(figure),
            _ if figure.abs() < 1e-9 => "0".to_owned(),
            _ if [show(0.0), show(1e-9)].contains(&show(figure.abs())) => "≈0".to_owned(),
            _ => format!("{}{}", if figure > 0.0 { '+' } else { '−' }, show(figure.abs())),
        }
    }

    /// The names of the leading columns: what was varied, then the rules if several are compared.
    pub fn headings(&self) -> Vec<&str> {
        self.varied.iter().map(String::as_str).chain((self.sides > 1).then_some("rules")).collect()
    }

    pub fn labels<'a>(&self, row: &'a Row) -> Vec<&'a str> {
        row.values.iter().chain((self.sides > 1).then_some(&row.side)).map(String::as_str).collect()
    }

    /// Chances from 0 to 1, and times in seconds.
    pub fn write_csv(&self, out: impl Write) -> Result<()> {
        let titles = self
            .headings()
            .into_iter()
            .chain(self.columns.iter().map(|column| column.title.as_str()))
            .chain(["remark"]);
        let rows = self.rows.iter().map(|row| {
            let figures = row.cells.iter().map(|cell| cell.map(|figure| figure.to_string()).unwrap_or_default());
            self.labels(row).into_iter().map(str::to_owned).chain(figures).chain([row.remark.clone()]).collect()
        });
        write_csv(out, [titles.map(str::to_owned).collect()].into_iter().chain(rows))
    }
}

impl Measure {
    pub fn show(&self, rules: Option<&Rules>, figure: f64) -> String {
        match self {
            Self::Chance => percent(figure),
            Self::Amount(field) => {
                measure(rules, field, if field == CASH && figure.abs() >= 1000.0 { figure.round() } else { figure })
            }
        }
    }
}

/// Numbers stay numbers, and text stays text.
pub fn write_csv(out: impl Write, rows: impl IntoIterator<Item = Vec<String>>) -> Result<()> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in rows {
        _ = writer.write_record(
            row.iter().map(|cell| if cell.parse::<f64>().is_ok() { cell.clone() } else { spreadsheet_cell(cell) }),
        );
    }
    { out }.write_all(&writer.into_inner().unwrap_or_default()).map_err(Error::unwritten)
}
