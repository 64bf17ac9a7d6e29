//! The key that says which colour is which series.

use maud::{Markup, Render, html};

use super::svg::{Anchor, MARGIN, WIDTH, colour, label, text_width};

pub(super) struct Legend(Vec<LegendItem>);

struct LegendItem {
    name: String,
    x: f64,
    y: f64,
}

impl Legend {
    /// Sets the names along a line, and along more if need be. A single series needs no legend.
    pub fn new(names: Vec<String>) -> Self {
        if names.len() <= 1 {
            return Self(Vec::new());
        }
        let mut items = Vec::new();
        let mut x = MARGIN;
        let mut y = 12.0;
        for name in names {
            let width = 34.0 + text_width(&name);
            if x + width > WIDTH {
                x = MARGIN;
                y += 20.0;
            }
            items.push(LegendItem { name, x, y });
            x += width;
        }
        Self(items)
    }

    pub fn height(&self) -> f64 {
        self.0.last().map_or(0.0, |item| item.y + 12.0)
    }
}

impl Render for Legend {
    fn render(&self) -> Markup {
        html! {
            @for (series, item) in self.0.iter().enumerate() {
                rect x=(item.x) y=(item.y - 10.0) width="12" height="12" rx="2" fill=(colour(series)) {}
                (label(item.x + 17.0, item.y, Anchor::Start, &item.name))
            }
        }
    }
}
