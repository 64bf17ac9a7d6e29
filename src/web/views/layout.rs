//! What every page has round it. Parts marked `data-live` are swapped for fresh ones on a change.

use axum::http::StatusCode;
use maud::{DOCTYPE, Markup, html};

use super::{PAGES, View, parts, words};
use crate::campaign::Audience;
use crate::web::reply::Reply;
use crate::web::request::Request;
use crate::web::screen::Screen;

const CATCHING_UP: &str = "It stays secret. They see the date, place and money that came of it, and what follows.";

pub(super) fn page(screen: &Screen, request: &Request, title: &str, view: View) -> Reply {
    // Read before the page is made, so that the page is never older than what it claims to show.
    let version = screen.version_for(request.audience);
    let head = screen.journal().and_then(|journal| journal.head()).ok();
    let (body, is_whole) =
        view(screen, request).map_or_else(|error| (parts::error(&error), false), |body| (body, true));
    let header = html! {
        header {
            a.brand href=(request.link("/", &[])) { "jumptape" }
            @if screen.live().is_some() {
                nav aria-label="Views" {
                    @for (path, name, _) in PAGES { a href=(request.link(path, &[])) aria-current=[(path == request.path).then_some("page")] { (name) } }
                    @if let Some(address) = screen.players_addresses.first() { a href=(address) target="_blank" rel="noreferrer" { "Players’ view" } }
                }
            }
            (theme_button())
        }
        #notices data-live data-head=[head.as_ref().map(|head| head.entry)] {
            (notices(screen))
            @if let Some(entry) = head.and_then(|head| head.held_back_by) { (held_back(screen, request, entry)) }
        }
    };
    document(request, title, &version, html! { (header) main data-whole=(is_whole) { (body) } })
}

pub(super) fn theme_button() -> Markup {
    html! { button #theme.quiet type="button" { "Light or dark" } }
}

/// Tells the game master which secret the players' view has stopped at, with the two ways past it.
fn held_back(screen: &Screen, request: &Request, id: i64) -> Markup {
    let entry = screen.journal().and_then(|journal| journal.entry(id));
    html! {
        form #held-back.notice.bar method="post" action=(request.link("/reveal", &[])) {
            (parts::hidden("entry", &id.to_string()))
            span {
                "The players are held back by entry " (id)
                @if let Ok(entry) = entry { ", " (words::command(&entry.action.command())) }
                "."
            }
            button { "Reveal it" }
            button formaction=(request.link("/catch-up", &[])) title=(CATCHING_UP) { "Let them catch up" }
        }
    }
}

fn notices(screen: &Screen) -> Markup {
    let game = screen.game().ok();
    html! {
        @if let Some(broken) = screen.live().and_then(|live| live.broken()).filter(|_| game.is_some()) {
            (parts::error(&broken))
            p.notice { "The last good rules stay in force until this is mended." }
        }
        @for warning in game.iter().flat_map(|game| &game.rules().warnings) { p.notice { (warning) } }
        @for notice in game.iter().flat_map(|game| game.notices()) { p.notice { (notice) } }
    }
}

pub(super) fn document(request: &Request, title: &str, version: &str, body: Markup) -> Reply {
    let markup = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) " · jumptape" }
                link rel="icon" href=(request.link("/icon.svg", &[]));
                link rel="stylesheet" href=(request.link("/app.css", &[]));
                script type="module" src=(request.link("/app.js", &[])) {}
                script type="module" src=(request.link("/map.js", &[])) {}
            }
            body.players[request.audience == Audience::Players] data-version=(version) { (body) }
        }
    };
    Reply::html(StatusCode::OK, markup)
}
