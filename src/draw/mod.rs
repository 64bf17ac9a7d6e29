//! Charts and maps as SVG, for files and for the browser alike. They are styled by attributes
//! alone, in `currentColor`, so that a page can recolour them and a file needs nothing else.

mod bars;
mod lines;
mod map;
mod plot;

use maud::{Markup, html};

pub use bars::odds;
pub use lines::{cash, forecast, study};
pub use map::{Overlay, star_map};

use crate::text::harmless;

const WIDTH: f64 = 760.0;
const MARGIN: f64 = 20.0;
/// Okabe and Ito's colours, which stay apart for colour-blind readers, and on white or black.
const COLOURS: [&str; 6] = ["#2b87c4", "#e08a00", "#009e73", "#cc79a7", "#d55e00", "#8a8a8a"];

fn colour(index: usize) -> &'static str {
    COLOURS[index % COLOURS.len()]
}

/// A tenth of a pixel is fine enough, and keeps files small.
fn px(length: f64) -> f64 {
    (length * 10.0).round() / 10.0
}

fn label(x: f64, y: f64, anchor: &str, text: &str) -> Markup {
    html! { text x=(px(x)) y=(px(y)) text-anchor=(anchor) fill="currentColor" { (harmless(text)) } }
}

fn faint(content: Markup) -> Markup {
    html! { g opacity="0.68" font-size="12" { (content) } }
}

fn strong(size: u8, content: Markup) -> Markup {
    html! { g font-weight="600" font-size=(size) { (content) } }
}

/// A chart's heading, and the height of what is drawn below it.
#[derive(Clone, Copy, Default)]
pub struct Caption<'a> {
    pub title: &'a str,
    pub subtitle: &'a str,
}

fn document(caption: Caption, height: f64, body: Markup) -> Markup {
    let top = if caption.title.is_empty() { 0.0 } else { 56.0 };
    let height = px(top + height + MARGIN / 2.0);
    html! {
        svg.chart xmlns="http://www.w3.org/2000/svg" viewBox={ "0 0 " (WIDTH) " " (height) } width=(WIDTH) height=(height)
            role="img" aria-label=(harmless(if caption.title.is_empty() { caption.subtitle } else { caption.title }))
            color="#1c2430" font-family="system-ui, 'Segoe UI', Helvetica, Arial, sans-serif" font-size="13" {
            rect.paper width="100%" height="100%" fill="#fff" {}
            @if top > 0.0 {
                (strong(18, label(MARGIN, 28.0, "start", caption.title)))
                (faint(label(MARGIN, 47.0, "start", caption.subtitle)))
            }
            g transform={ "translate(0 " (top) ")" } { (body) }
        }
    }
}

/// Names the series along one line. Nothing, and no height, if there is only one.
fn legend(names: &[String]) -> (Markup, f64) {
    let (mut x, mut y) = (MARGIN, 12.0);
    let mut next = |name: &String| {
        let width = 34.0 + 7.0 * name.chars().count() as f64;
        if x + width > WIDTH {
            (x, y) = (MARGIN, y + 20.0);
        }
        x += width;
        (x - width, y)
    };
    let placed: Vec<_> = names.iter().filter(|_| names.len() > 1).map(|name| (name, next(name))).collect();
    let markup = html! {
        @for (index, &(name, (x, y))) in placed.iter().enumerate() {
            rect x=(x) y=(y - 10.0) width="12" height="12" rx="2" fill=(colour(index)) {}
            (label(x + 17.0, y, "start", name))
        }
    };
    (markup, placed.last().map_or(0.0, |(_, (_, y))| y + 12.0))
}
