//! The styles, scripts and icon, which are built into the program.

use super::reply::Reply;

const JAVASCRIPT: &str = "text/javascript; charset=utf-8";

const STYLES: &str = concat!(
    include_str!("assets/styles/theme.css"),
    include_str!("assets/styles/navigation.css"),
    include_str!("assets/styles/layout.css"),
    include_str!("assets/styles/figures.css"),
    include_str!("assets/styles/entries.css"),
    include_str!("assets/styles/forms.css"),
    include_str!("assets/styles/charts.css"),
);

pub(super) fn get(path: &str) -> Option<Reply> {
    match path {
        "/app.css" => Some(Reply::file("text/css; charset=utf-8", STYLES)),
        "/app.js" => Some(Reply::file(JAVASCRIPT, include_str!("assets/app.js"))),
        "/map.js" => Some(Reply::file(JAVASCRIPT, include_str!("assets/map.js"))),
        "/icon.svg" => Some(Reply::file("image/svg+xml", include_str!("assets/icon.svg"))),
        _ => None,
    }
}
