//! A pair of axes to draw lines and bands on.

use maud::{Markup, html};

use super::{faint, label, px};
use crate::odds::round_number;

const TICKS: f64 = 6.0;

/// X runs from 0 to 1.
pub(super) struct Plot {
    left: f64,
    top: f64,
    width: f64,
    height: f64,
    low: f64,
    high: f64,
    step: f64,
}

impl Plot {
    /// `area` is left, top, width and height. The scale takes in all `values`, with ticks at round
    /// numbers of `unit`. It takes in zero too, unless that would flatten the lines.
    pub fn new([left, top, width, height]: [f64; 4], values: impl Iterator<Item = f64>, unit: f64) -> Self {
        let (low, high) = values.fold((f64::MAX, f64::MIN), |(low, high), value| (low.min(value), high.max(value)));
        let is_narrow = (0.002..0.25).contains(&((high - low) / high.abs().max(low.abs())));
        let (low, high) = if is_narrow { (low, high) } else { (low.min(0.0), high.max(0.0)) };
        let step = unit * round_number(if high - low > 1e-9 { (high - low) / TICKS / unit } else { 0.25 });
        let (low, high) = ((low / step).floor() * step, (high / step - 1e-9).ceil() * step);
        Self { left, top, width, height, low, high: high.max(low + step), step }
    }

    fn x(&self, share: f64) -> f64 {
        px(self.left + share * self.width)
    }

    fn y(&self, value: f64) -> f64 {
        px(self.top + self.height * (self.high - value) / (self.high - self.low))
    }

    fn points(&self, points: impl Iterator<Item = (f64, f64)>) -> String {
        points.map(|(x, y)| format!("{},{} ", self.x(x), self.y(y))).collect()
    }

    pub fn axes(&self, along: &[(f64, String)], show: impl Fn(f64) -> String) -> Markup {
        let ticks =
            (0..=((self.high - self.low) / self.step).round() as usize).map(|tick| self.low + tick as f64 * self.step);
        let widest = along.iter().map(|(_, name)| name.chars().count()).max().unwrap_or(1) as f64 * 7.0 + 14.0;
        let every = (along.len() as f64 * widest / self.width).ceil().max(1.0) as usize;
        html! {
            @for tick in ticks {
                @let is_zero = tick.abs() < self.step / 2.0;
                line x1=(self.left) x2=(self.x(1.0)) y1=(self.y(tick)) y2=(self.y(tick)) stroke="currentColor" opacity=(if is_zero { 0.55 } else { 0.14 }) {}
                (faint(label(self.left - 8.0, self.y(tick) + 4.0, "end", &show(if is_zero { 0.0 } else { tick }))))
            }
            @for (share, name) in along.iter().step_by(every) { (faint(label(self.x(*share), self.top + self.height + 18.0, "middle", name))) }
        }
    }

    pub fn line(&self, points: &[(f64, f64)], colour: &str) -> Markup {
        const MOST_DOTS: usize = 25;
        html! {
            polyline points=(self.points(points.iter().copied())) fill="none" stroke=(colour) stroke-width="2.2" stroke-linejoin="round" {}
            @for &(x, y) in points.iter().filter(|_| points.len() <= MOST_DOTS) { circle cx=(self.x(x)) cy=(self.y(y)) r="2.8" fill=(colour) {} }
        }
    }

    pub fn band(&self, lower: &[(f64, f64)], upper: &[(f64, f64)], colour: &str) -> Markup {
        html! { polygon points=(self.points(lower.iter().chain(upper.iter().rev()).copied())) fill=(colour) opacity="0.18" {} }
    }
}
