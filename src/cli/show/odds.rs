//! Odds as bar charts.

use crate::cli::page::{ACCENT, BOLD, CAUTION, DIM, PLAIN, Page, left, right};
use crate::odds::{Chart, Method, Odds, percent};
use crate::text::grouped;

const BAR_WIDTH: f64 = 32.0;

pub fn method(method: Method) -> String {
    match method {
        Method::Exact => "exact".to_owned(),
        Method::Sampled { trials, seed, margin } => {
            format!(
                "sampled from {} trials with seed {seed}; each chance is good to ±{}, 95 times in 100",
                grouped(trials),
                percent(margin)
            )
        }
    }
}

pub fn odds(page: &mut Page, odds: &Odds, charts: &[Chart]) {
    for (reason, chance) in &odds.refused {
        page.put(CAUTION, format_args!("refused {}", percent(*chance))).line(PLAIN, format_args!("  {reason}"));
    }
    if let Some(chance) = odds.given {
        page.line(
            PLAIN,
            format_args!("The condition holds {} of the time. What follows is for those cases.", percent(chance)),
        );
    } else if !odds.refused.is_empty() {
        page.line(PLAIN, "What follows is for the cases that are not refused.");
    }
    let (certain, varied): (Vec<_>, Vec<_>) = charts.iter().partition(|chart| chart.bars.len() == 1);
    varied.into_iter().for_each(|chart| bars(page, chart));
    if !certain.is_empty() {
        page.end().table(
            0,
            certain.iter().map(|chart| {
                vec![left(BOLD, &chart.field), left(PLAIN, format_args!("always {}", chart.bars[0].label))]
            }),
        );
    }
}

fn bars(page: &mut Page, chart: &Chart) {
    page.end()
        .put(BOLD, &chart.field)
        .line(DIM, if chart.summary.is_empty() { String::new() } else { format!("  {}", chart.summary) });
    let tallest = chart.bars.iter().map(|bar| bar.chance).fold(0.0, f64::max);
    let rows = chart.bars.iter().map(|bar| {
        let label = if chart.numeric { right(PLAIN, &bar.label) } else { left(PLAIN, &bar.label) };
        vec![
            label,
            right(PLAIN, &bar.percent),
            right(DIM, &bar.one_in),
            left(ACCENT, blocks(bar.chance / tallest * BAR_WIDTH)),
        ]
    });
    page.table(2, rows);
}

/// A bar of this many cells, to the nearest eighth.
pub fn blocks(cells: f64) -> String {
    const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let eighths = (cells * 8.0).round() as usize;
    "█".repeat(eighths / 8) + EIGHTHS[eighths % 8]
}
