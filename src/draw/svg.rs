//! What every drawing is made of: the page, colours and text.

use maud::{Markup, Render, html};

use crate::text::harmless;

pub(super) const WIDTH: f64 = 760.0;
pub(super) const MARGIN: f64 = 20.0;
pub(super) const NAMESPACE: &str = "http://www.w3.org/2000/svg";
pub(super) const INK: &str = "#1c2430";
pub(super) const FONT: &str = "system-ui, 'Segoe UI', Helvetica, Arial, sans-serif";
/// Okabe and Ito's colours, which stay apart for colour-blind readers, and on white or black.
const COLOURS: [&str; 6] = ["#2b87c4", "#e08a00", "#009e73", "#cc79a7", "#d55e00", "#8a8a8a"];

pub(super) fn colour(index: usize) -> &'static str {
    COLOURS[index % COLOURS.len()]
}

/// A tenth of a pixel is fine enough, and keeps files small.
pub(super) fn px(length: f64) -> f64 {
    (length * 10.0).round() / 10.0
}

/// About how wide text is. Only the browser could say exactly.
pub(super) fn text_width(text: &str) -> f64 {
    7.0 * text.chars().count() as f64
}

/// Which part of a label stands at its `x`.
#[derive(Clone, Copy)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

impl Render for Anchor {
    fn render_to(&self, markup: &mut String) {
        markup.push_str(match self {
            Self::Start => "start",
            Self::Middle => "middle",
            Self::End => "end",
        });
    }
}

pub(super) fn label(x: f64, y: f64, anchor: Anchor, text: &str) -> Markup {
    html! { text x=(px(x)) y=(px(y)) text-anchor=(anchor) fill="currentColor" { (harmless(text)) } }
}

pub(super) fn faint(content: Markup) -> Markup {
    html! { g opacity="0.68" font-size="12" { (content) } }
}

pub(super) fn strong(size: u8, content: Markup) -> Markup {
    html! { g font-weight="600" font-size=(size) { (content) } }
}

/// A chart's heading. With no title nothing is drawn, and the subtitle is only for screen readers.
#[derive(Clone, Copy, Default)]
pub struct Caption<'a> {
    pub title: &'a str,
    pub subtitle: &'a str,
}

/// A whole chart: the caption, and `body` below it.
pub(super) fn document(caption: Caption, body_height: f64, body: Markup) -> Markup {
    let has_title = !caption.title.is_empty();
    let top = if has_title { 56.0 } else { 0.0 };
    let height = px(top + body_height + MARGIN / 2.0);
    let description = if has_title { caption.title } else { caption.subtitle };
    html! {
        svg.chart xmlns=(NAMESPACE) viewBox={ "0 0 " (WIDTH) " " (height) } width=(WIDTH) height=(height)
            role="img" aria-label=(harmless(description)) color=(INK) font-family=(FONT) font-size="13"
        {
            rect.paper width="100%" height="100%" fill="#fff" {}
            @if has_title {
                (strong(18, label(MARGIN, 28.0, Anchor::Start, caption.title)))
                (faint(label(MARGIN, 47.0, Anchor::Start, caption.subtitle)))
            }
            g transform={ "translate(0 " (top) ")" } { (body) }
        }
    }
}
