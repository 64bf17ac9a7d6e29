//! Horizontal bars.

use maud::{Markup, html};

use super::legend::Legend;
use super::svg::{Anchor, Caption, MARGIN, WIDTH, colour, document, faint, label, px, strong};
use crate::lab::{Measure, Row, Table};
use crate::odds::Chart;

const ROW: f64 = 21.0;
const BARS_START: f64 = 190.0;
const LONGEST_BAR: f64 = WIDTH - BARS_START - 170.0;
const LONGEST_NAME: usize = 26;

/// Parts of a drawing, each below the last.
#[derive(Default)]
struct Pile {
    parts: Vec<Markup>,
    /// Where the next part starts.
    bottom: f64,
}

impl Pile {
    fn add(&mut self, part: Markup, height: f64) {
        self.parts.push(part);
        self.bottom += height;
    }

    fn leave_gap(&mut self, height: f64) {
        self.bottom += height;
    }
}

pub fn odds(caption: Caption, charts: &[Chart]) -> Markup {
    // A bar of 100% says little, so what cannot vary takes one line, at the end.
    let (certain, varied): (Vec<&Chart>, Vec<&Chart>) = charts.iter().partition(|chart| chart.bars.len() == 1);
    let mut pile = Pile::default();
    for chart in varied {
        add_bars(&mut pile, chart);
    }
    for chart in certain {
        pile.add(certain_line(pile.bottom, chart), 24.0);
    }
    document(caption, pile.bottom, html! { @for part in &pile.parts { (part) } })
}

fn add_bars(pile: &mut Pile, chart: &Chart) {
    pile.add(heading(pile.bottom, chart), 22.0);
    if !chart.summary.is_empty() {
        pile.add(faint(label(MARGIN, pile.bottom + 12.0, Anchor::Start, &chart.summary)), 19.0);
    }
    let likeliest = chart.bars.iter().map(|outcome| outcome.chance).fold(0.0, f64::max);
    for outcome in &chart.bars {
        let mut figure = outcome.percent.clone();
        if !outcome.one_in.is_empty() {
            figure += &format!("  ·  {}", outcome.one_in);
        }
        pile.add(bar(pile.bottom, &outcome.label, outcome.chance / likeliest, 0, &figure), ROW);
    }
    pile.leave_gap(10.0);
}

fn heading(top: f64, chart: &Chart) -> Markup {
    strong(14, label(MARGIN, top + 18.0, Anchor::Start, &chart.field))
}

fn certain_line(top: f64, chart: &Chart) -> Markup {
    let only = &chart.bars[0];
    html! {
        (heading(top, chart))
        (label(BARS_START, top + 18.0, Anchor::Start, &format!("{}  ·  {}", only.label, only.percent)))
    }
}

/// Each measure, with a bar for each stack.
pub(super) fn side_by_side(caption: Caption, table: &Table) -> Markup {
    let sides: Vec<&Row> = table.rows.iter().filter(|row| !row.is_difference).collect();
    let legend = Legend::new(sides.iter().map(|row| row.side.clone()).collect());
    let group_height = sides.len() as f64 * ROW + 9.0;
    let body = html! {
        (legend)
        @for column in 0..table.columns.len() {
            @let top = legend.height() + 6.0 + column as f64 * group_height;
            (bars_of_measure(top, table, &sides, column))
        }
    };
    document(caption, legend.height() + table.columns.len() as f64 * group_height, body)
}

fn bars_of_measure(top: f64, table: &Table, sides: &[&Row], column: usize) -> Markup {
    let size = |row: &Row| row.cells[column].unwrap_or(0.0).abs();
    let is_chance = table.columns[column].measure == Measure::Chance;
    let full_size = if is_chance { 1.0 } else { sides.iter().map(|row| size(row)).fold(0.0, f64::max) };
    html! {
        @for (side, row) in sides.iter().enumerate() {
            @let name = if side == 0 { table.columns[column].title.as_str() } else { "" };
            (bar(top + side as f64 * ROW, name, size(row) / full_size, side, &table.cell(row, column)))
        }
    }
}

/// `share` is of the longest bar that there is room for.
fn bar(top: f64, name: &str, share: f64, series: usize, figure: &str) -> Markup {
    // However small a chance is, its bar can be seen.
    let length = if share > 0.0 { (share * LONGEST_BAR).max(1.0) } else { 0.0 };
    html! {
        (label(BARS_START - 10.0, top + 14.0, Anchor::End, &shortened(name)))
        rect x=(BARS_START) y=(px(top + 2.0)) width=(px(length)) height=(ROW - 5.0) rx="2" fill=(colour(series)) {}
        (label(BARS_START + length + 8.0, top + 14.0, Anchor::Start, figure))
    }
}

fn shortened(name: &str) -> String {
    if name.chars().count() <= LONGEST_NAME {
        return name.to_owned();
    }
    let start: String = name.chars().take(LONGEST_NAME - 1).collect();
    format!("{start}…")
}
