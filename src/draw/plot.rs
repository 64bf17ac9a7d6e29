//! A pair of axes to draw lines and bands on.

use maud::{Markup, html};

use super::svg::{Anchor, faint, label, px, text_width};
use crate::odds::round_number;

const TICKS: f64 = 6.0;
const MOST_DOTS: usize = 25;

/// Where the axes are on the page, in pixels.
#[derive(Clone, Copy)]
pub(super) struct PlotArea {
    pub left: f64,
    pub top: f64,
    pub width: f64,
    pub height: f64,
}

#[derive(Clone, Copy)]
pub(super) struct PlotPoint {
    /// From 0 at the left to 1 at the right.
    pub along: f64,
    pub value: f64,
}

/// A name below the plot.
pub(super) struct AxisLabel {
    pub along: f64,
    pub text: String,
}

pub(super) struct Plot {
    area: PlotArea,
    /// The values at the bottom and at the top.
    low: f64,
    high: f64,
    /// From one tick to the next.
    step: f64,
}

impl Plot {
    /// The scale takes in all `values`, with ticks at round numbers of `unit`.
    pub fn new(area: PlotArea, values: impl Iterator<Item = f64>, unit: f64) -> Self {
        let mut low = f64::MAX;
        let mut high = f64::MIN;
        for value in values {
            low = low.min(value);
            high = high.max(value);
        }
        // The scale takes in zero too, unless that would flatten the lines, as it would from 90 to 100.
        let relative_spread = (high - low) / high.abs().max(low.abs());
        let zero_would_flatten = (0.002..0.25).contains(&relative_spread);
        if !zero_would_flatten {
            low = low.min(0.0);
            high = high.max(0.0);
        }
        let units_between_ticks = if high - low > 1e-9 { (high - low) / TICKS / unit } else { 0.25 };
        let step = unit * round_number(units_between_ticks);
        let lowest_tick = (low / step).floor() * step;
        // A value that is over a tick only by a rounding error does not call for one more.
        let highest_tick = (high / step - 1e-9).ceil() * step;
        Self { area, low: lowest_tick, high: highest_tick.max(lowest_tick + step), step }
    }

    fn x(&self, along: f64) -> f64 {
        px(self.area.left + along * self.area.width)
    }

    fn y(&self, value: f64) -> f64 {
        px(self.area.top + self.area.height * (self.high - value) / (self.high - self.low))
    }

    fn coordinates<'a>(&self, points: impl Iterator<Item = &'a PlotPoint>) -> String {
        points.map(|point| format!("{},{} ", self.x(point.along), self.y(point.value))).collect()
    }

    /// `show` writes the value at a tick.
    pub fn axes(&self, labels: &[AxisLabel], show: impl Fn(f64) -> String) -> Markup {
        let steps = ((self.high - self.low) / self.step).round() as usize;
        html! {
            @for tick in 0..=steps {
                (self.grid_line(self.low + tick as f64 * self.step, &show))
            }
            (self.labels_below(labels))
        }
    }

    fn grid_line(&self, value: f64, show: impl Fn(f64) -> String) -> Markup {
        let is_zero = value.abs() < self.step / 2.0;
        let opacity = if is_zero { 0.55 } else { 0.14 };
        let shown = show(if is_zero { 0.0 } else { value });
        let y = self.y(value);
        html! {
            line x1=(self.area.left) x2=(self.x(1.0)) y1=(y) y2=(y) stroke="currentColor" opacity=(opacity) {}
            (faint(label(self.area.left - 8.0, y + 4.0, Anchor::End, &shown)))
        }
    }

    /// If they would not all fit, only every second or third is drawn.
    fn labels_below(&self, labels: &[AxisLabel]) -> Markup {
        let widest = labels.iter().map(|one| text_width(&one.text)).fold(0.0, f64::max);
        let width_needed = labels.len() as f64 * (widest + 14.0);
        let every = (width_needed / self.area.width).ceil().max(1.0) as usize;
        let y = self.area.top + self.area.height + 18.0;
        html! {
            @for one in labels.iter().step_by(every) {
                (faint(label(self.x(one.along), y, Anchor::Middle, &one.text)))
            }
        }
    }

    pub fn line(&self, points: &[PlotPoint], colour: &str) -> Markup {
        let coordinates = self.coordinates(points.iter());
        html! {
            polyline points=(coordinates) fill="none" stroke=(colour) stroke-width="2.2" stroke-linejoin="round" {}
            @if points.len() <= MOST_DOTS {
                @for point in points {
                    circle cx=(self.x(point.along)) cy=(self.y(point.value)) r="2.8" fill=(colour) {}
                }
            }
        }
    }

    pub fn band(&self, lower: &[PlotPoint], upper: &[PlotPoint], colour: &str) -> Markup {
        let outline = self.coordinates(lower.iter().chain(upper.iter().rev()));
        html! { polygon points=(outline) fill=(colour) opacity="0.18" {} }
    }
}
