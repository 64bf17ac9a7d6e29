//! Findings for a spreadsheet. Chances run from 0 to 1, and times are in seconds.

use std::io::Write;

use super::findings::{Findings, FindingsBody};
use super::forecast::Forecast;
use super::table::Table;
use crate::odds::{Chart, Odds};
use crate::script::Value;
use crate::text::spreadsheet_cell;
use crate::{Error, Result, error};

type CsvRows = Vec<Vec<String>>;

impl Findings {
    pub fn write_csv(&self, out: &mut impl Write) -> Result<()> {
        let rows = match &self.body {
            FindingsBody::Odds { odds, charts, .. } => odds_rows(odds, charts),
            FindingsBody::OddsCompared { table, .. } => table_rows(table),
            FindingsBody::Forecasts { study, table } => match study.only() {
                Some((forecast, _)) => forecast_rows(forecast),
                None => table_rows(table),
            },
        };
        let mut writer = csv::Writer::from_writer(Vec::new());
        for row in rows {
            writer.write_record(row).map_err(|cause| error!("cannot write the CSV: {cause}"))?;
        }
        out.write_all(&writer.into_inner().unwrap_or_default()).map_err(Error::unwritten)
    }
}

fn headings(titles: &[&str]) -> Vec<String> {
    titles.iter().map(|title| spreadsheet_cell(title)).collect()
}

fn odds_rows(odds: &Odds, shown: &[Chart]) -> CsvRows {
    let mut rows = vec![headings(&["field", "value", "probability"])];
    for Chart { field, .. } in shown {
        for (value, chance) in &odds.fields[field.as_str()].values {
            let value = match value {
                Value::Nil => String::new(),
                Value::Text(text) => spreadsheet_cell(text),
                _ => value.to_string(),
            };
            rows.push(vec![spreadsheet_cell(field), value, chance.to_string()]);
        }
    }
    rows
}

fn forecast_rows(forecast: &Forecast) -> CsvRows {
    let mut rows = vec![headings(&["date", "5%", "25%", "median", "75%", "95%"])];
    for checkpoint in &forecast.bands {
        let mut row = vec![spreadsheet_cell(&checkpoint.date)];
        row.extend(checkpoint.percentiles.iter().map(f64::to_string));
        rows.push(row);
    }
    rows
}

fn table_rows(table: &Table) -> CsvRows {
    let mut titles = table.headings();
    titles.extend(table.columns.iter().map(|column| column.title.as_str()));
    titles.push("remark");
    let mut rows = vec![headings(&titles)];
    for row in &table.rows {
        let mut cells: Vec<String> = table.labels(row).into_iter().map(typed_value).collect();
        cells.extend(row.cells.iter().map(|cell| cell.map(|figure| figure.to_string()).unwrap_or_default()));
        cells.push(spreadsheet_cell(&row.remark.to_string()));
        rows.push(cells);
    }
    rows
}

/// A value that was typed for `--vary` stays a number if it is one.
fn typed_value(typed: &str) -> String {
    if typed.parse::<f64>().is_ok() { typed.to_owned() } else { spreadsheet_cell(typed) }
}
