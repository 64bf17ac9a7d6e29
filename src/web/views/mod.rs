//! The pages, and the pieces of them that are fetched on their own.

mod bridge;
mod chances;
mod crew;
pub(super) mod entries;
mod form;
mod lab;
mod lab_answer;
mod layout;
mod ledger;
mod map;
pub(super) mod parts;
mod players;
mod star_chart;
mod start;
mod tables;
mod words;

use axum::http::StatusCode;
use maud::Markup;

use super::reply::Reply;
use super::request::Request;
use super::screen::Screen;
use crate::Result;
use layout::Tab;
pub(super) use players::players;

/// Requests that may take seconds.
pub(super) const HEAVY: [&str; 2] = ["/odds", "/lab/answer"];

const TABS: [Tab; 5] = [
    Tab { path: "/", title: "Bridge", view: bridge::page },
    Tab { path: "/map", title: "Map", view: map::page },
    Tab { path: "/ledger", title: "Ledger", view: ledger::page },
    Tab { path: "/lab", title: "Lab", view: lab::page },
    Tab { path: "/tables", title: "Tables", view: tables::page },
];

pub(super) fn get(screen: &Screen, request: &Request) -> Reply {
    match request.path.as_str() {
        "/odds" => piece(chances::piece(screen, request)),
        "/lab/answer" => piece(lab_answer::piece(screen, request)),
        "/ledger.csv" => ledger::download(screen),
        _ => page(screen, request),
    }
}

/// An error is shown where the piece would have been.
fn piece(made: Result<Markup>) -> Reply {
    Reply::html(StatusCode::OK, made.unwrap_or_else(|error| parts::error(&error)))
}

fn page(screen: &Screen, request: &Request) -> Reply {
    let Some(tab) = TABS.iter().find(|tab| tab.path == request.path) else {
        return Reply::plain(StatusCode::NOT_FOUND, "There is no such page.");
    };
    if screen.live().is_none() {
        return layout::page(screen, request, &[], "A new campaign", start::page);
    }
    layout::page(screen, request, &TABS, tab.title, tab.view)
}
