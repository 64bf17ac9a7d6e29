//! Horizontal bars.

use maud::{Markup, html};

use super::{Caption, MARGIN, WIDTH, colour, document, faint, label, legend, px, strong};
use crate::lab::{Measure, Table};
use crate::odds::Chart;

const ROW: f64 = 21.0;
const BARS_START: f64 = 190.0;
const LONGEST_BAR: f64 = WIDTH - BARS_START - 170.0;
const LONGEST_NAME: usize = 26;

/// `share` is of the longest bar that there is room for.
fn bar(y: f64, name: &str, share: f64, series: usize, figure: &str) -> Markup {
    let name = if name.chars().count() > LONGEST_NAME {
        name.chars().take(LONGEST_NAME - 1).chain(['…']).collect()
    } else {
        name.to_owned()
    };
    let length = if share > 0.0 { (share * LONGEST_BAR).max(1.0) } else { 0.0 };
    html! {
        (label(BARS_START - 10.0, y + 14.0, "end", &name))
        rect x=(BARS_START) y=(px(y + 2.0)) width=(px(length)) height=(ROW - 5.0) rx="2" fill=(colour(series)) {}
        (label(BARS_START + length + 8.0, y + 14.0, "start", figure))
    }
}

pub fn odds(caption: Caption, charts: &[Chart]) -> Markup {
    let mut y = 0.0;
    let mut advance = |by: f64| {
        y += by;
        y - by
    };
    // A bar of 100% says little, so what cannot vary takes one line, at the end.
    let (certain, varied): (Vec<_>, Vec<_>) = charts.iter().partition(|chart| chart.bars.len() == 1);
    let body = html! {
        @for chart in varied {
            (strong(14, label(MARGIN, advance(22.0) + 18.0, "start", &chart.field)))
            @if !chart.summary.is_empty() { (faint(label(MARGIN, advance(19.0) + 12.0, "start", &chart.summary))) }
            @let tallest = chart.bars.iter().map(|bar| bar.chance).fold(0.0, f64::max);
            @for one in &chart.bars {
                @let figure = if one.one_in.is_empty() { one.percent.clone() } else { format!("{}  ·  {}", one.percent, one.one_in) };
                (bar(advance(ROW), &one.label, one.chance / tallest, 0, &figure))
            }
            @let _ = advance(10.0);
        }
        @for chart in certain {
            @let y = advance(24.0) + 18.0;
            (strong(14, label(MARGIN, y, "start", &chart.field)))
            (label(BARS_START, y, "start", &format!("{}  ·  {}", chart.bars[0].label, chart.bars[0].percent)))
        }
    };
    document(caption, y, body)
}

/// Each measure, with a bar for each stack.
pub(super) fn side_by_side(caption: Caption, table: &Table) -> Markup {
    let sides: Vec<_> = table.rows.iter().filter(|row| !row.is_difference).collect();
    let (key, top) = legend(&sides.iter().map(|row| row.side.clone()).collect::<Vec<_>>());
    let group = sides.len() as f64 * ROW + 9.0;
    let body = html! {
        (key)
        @for (index, column) in table.columns.iter().enumerate() {
            @let size = |row: &&crate::lab::Row| row.cells[index].unwrap_or(0.0).abs();
            @let longest = if column.measure == Measure::Chance { 1.0 } else { sides.iter().map(size).fold(0.0, f64::max) };
            @for (side, row) in sides.iter().enumerate() {
                @let y = top + 6.0 + index as f64 * group + side as f64 * ROW;
                (bar(y, if side == 0 { &column.title } else { "" }, size(row) / longest, side, &table.cell(row, index)))
            }
        }
    };
    document(caption, top + table.columns.len() as f64 * group, body)
}
