//! One forecast: its cash as bands over time, and its risks.

use crate::cli::page::{ACCENT, BOLD, Cell, DIM, PLAIN, Page, left, right};
use crate::lab::{Checkpoint, Forecast, Measure};
use crate::ledger::CASH;
use crate::odds::percent;
use crate::pack::Rules;

/// In columns of the terminal.
const PICTURE_WIDTH: f64 = 32.0;
const MOST_REASONS: usize = 3;

pub fn forecast(page: &mut Page, forecast: &Forecast, rules: Option<&Rules>) {
    let scale = CashScale::to_fit(&forecast.bands);
    let mut rows = vec![heading_row()];
    for band in &forecast.bands {
        rows.push(band_row(band, &scale, rules));
    }
    page.table(0, rows).end();

    let risks = [
        risk_row("In debt at some time", forecast.debt),
        risk_row("Stranded", forecast.stranded),
        risk_row("Ship lost", forecast.lost),
    ];
    page.table(0, risks);
    for (reason, chance) in forecast.refused.iter().take(MOST_REASONS) {
        page.line(DIM, format_args!("Stranded {} of the time because {reason}", percent(*chance)));
    }
}

/// The cash at each side of the picture.
struct CashScale {
    low: f64,
    high: f64,
}

impl CashScale {
    /// It always takes in zero, and is never of no width.
    fn to_fit(bands: &[Checkpoint]) -> Self {
        let mut scale = Self { low: 0.0, high: 1.0 };
        for cash in bands.iter().flat_map(|band| band.percentiles) {
            scale.low = scale.low.min(cash);
            scale.high = scale.high.max(cash);
        }
        scale
    }

    fn column_of(&self, cash: f64) -> usize {
        ((cash - self.low) / (self.high - self.low) * PICTURE_WIDTH).round() as usize
    }
}

fn heading_row() -> Vec<Cell> {
    let key = "░ 5–95%  ▒ 25–75%  │ zero";
    vec![left(DIM, "Date"), right(DIM, "5%"), right(DIM, "median"), right(DIM, "95%"), left(DIM, key)]
}

fn band_row(band: &Checkpoint, scale: &CashScale, rules: Option<&Rules>) -> Vec<Cell> {
    let money = Measure::Amount(CASH.to_owned());
    let [worst, _, median, _, best] = band.percentiles;
    vec![
        left(PLAIN, &band.date),
        right(PLAIN, money.show(rules, worst)),
        right(PLAIN, money.show(rules, median)),
        right(PLAIN, money.show(rules, best)),
        left(ACCENT, band_picture(band, scale)),
    ]
}

fn band_picture(band: &Checkpoint, scale: &CashScale) -> String {
    let [worst, lower, median, upper, best] = band.percentiles.map(|cash| scale.column_of(cash));
    let zero = scale.column_of(0.0);
    let mut picture = String::new();
    for column in 0..=best.max(zero) {
        let shade = if column == median {
            '█'
        } else if (lower..=upper).contains(&column) {
            '▒'
        } else if (worst..=best).contains(&column) {
            '░'
        } else if column == zero {
            '│'
        } else {
            ' '
        };
        picture.push(shade);
    }
    picture
}

fn risk_row(risk: &str, chance: f64) -> Vec<Cell> {
    vec![left(BOLD, risk), right(PLAIN, percent(chance))]
}
