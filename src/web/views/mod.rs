//! The pages, and the pieces of them that are fetched on their own.

mod bridge;
mod chances;
pub(super) mod entries;
mod form;
mod lab;
mod layout;
mod ledger;
mod map;
pub(super) mod parts;
mod players;
mod start;
mod tables;
mod words;

use axum::http::StatusCode;
use maud::Markup;

use super::reply::Reply;
use super::request::Request;
use super::screen::Screen;
use crate::Result;
pub(super) use players::players;

/// Requests that may take seconds.
pub(super) const HEAVY: [&str; 2] = ["/odds", "/lab/answer"];

type View = fn(&Screen, &Request) -> Result<Markup>;

const PAGES: [(&str, &str, View); 5] = [
    ("/", "Bridge", bridge::page),
    ("/map", "Map", map::page),
    ("/ledger", "Ledger", ledger::page),
    ("/lab", "Lab", lab::page),
    ("/tables", "Tables", tables::page),
];
const PIECES: [(&str, View); 2] = [("/odds", chances::piece), ("/lab/answer", lab::answer)];

pub(super) fn get(screen: &Screen, request: &Request) -> Reply {
    let path = request.path.as_str();
    if let Some((_, piece)) = PIECES.iter().find(|(own, _)| *own == path) {
        return Reply::html(StatusCode::OK, piece(screen, request).unwrap_or_else(|error| parts::error(&error)));
    }
    match PAGES.iter().find(|(own, ..)| *own == path) {
        None if path == "/ledger.csv" => ledger::download(screen),
        None => Reply::plain(StatusCode::NOT_FOUND, "There is no such page."),
        Some(_) if screen.live().is_none() => layout::page(screen, request, "A new campaign", start::page),
        Some(&(_, title, view)) => layout::page(screen, request, title, view),
    }
}
