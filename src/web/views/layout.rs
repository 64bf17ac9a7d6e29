//! What every page has round it. Parts marked `data-live` are swapped for fresh ones on a change.

use axum::http::StatusCode;
use maud::{DOCTYPE, Markup, html};

use super::{parts, words};
use crate::Result;
use crate::campaign::{Audience, Head};
use crate::web::reply::Reply;
use crate::web::request::Request;
use crate::web::screen::Screen;

const CATCHING_UP: &str = "It stays secret. They see the date, place and money that came of it, and what follows.";

/// Makes the body of a page.
pub(super) type View = fn(&Screen, &Request) -> Result<Markup>;

/// A page that the header links to.
pub(super) struct Tab {
    pub path: &'static str,
    pub title: &'static str,
    pub view: View,
}

pub(super) fn page(screen: &Screen, request: &Request, tabs: &[Tab], title: &str, view: View) -> Reply {
    // Read before the page is made, so that the page is never older than what it claims to show.
    let version = screen.version_for(request.audience);
    let head = screen.journal().and_then(|journal| journal.head()).ok();
    let made = view(screen, request);
    let is_whole = made.is_ok();
    let main = made.unwrap_or_else(|error| parts::error(&error));
    let body = html! {
        header {
            a.brand href=(request.link("/", &[])) { "jumptape" }
            @if !tabs.is_empty() { (navigation(screen, request, tabs)) }
            (theme_button())
        }
        (notices(screen, request, head.as_ref()))
        main data-whole=(is_whole) { (main) }
    };
    document(request, title, &version, body)
}

fn navigation(screen: &Screen, request: &Request, tabs: &[Tab]) -> Markup {
    html! {
        nav aria-label="Views" {
            @for tab in tabs { (parts::tab_link(tab.title, &request.link(tab.path, &[]), tab.path == request.path)) }
            @if let Some(address) = screen.players_addresses.first() {
                a href=(address) target="_blank" rel="noreferrer" { "Players’ view" }
            }
        }
    }
}

pub(super) fn theme_button() -> Markup {
    html! { button #theme.quiet type="button" { "Light or dark" } }
}

fn notices(screen: &Screen, request: &Request, head: Option<&Head>) -> Markup {
    let last_entry = head.map(|head| head.entry);
    let players = head.map(|head| head.players).unwrap_or_default();
    html! {
        #notices data-live data-head=[last_entry] {
            (notices_of_the_rules(screen))
            @if let Some(entry) = players.held_back_by {
                (held_back(screen, request, entry))
            } @else if let Some(entry) = players.let_past {
                (let_past(entry))
            }
        }
    }
}

fn notices_of_the_rules(screen: &Screen) -> Markup {
    // If no rules have ever loaded, the page's body is the error.
    let Ok(game) = screen.game() else { return html! {} };
    let broken = screen.live().and_then(|live| live.broken());
    html! {
        @if let Some(error) = broken {
            (parts::error(&error))
            p.notice { "The last good rules stay in force until this is mended." }
        }
        @for warning in &game.rules().warnings { p.notice { (warning) } }
        @for notice in game.notices() { p.notice { (notice) } }
    }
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

fn let_past(id: i64) -> Markup {
    html! {
        p #let-past.notice {
            "The players see the true date, place and money, but no working until you reveal entry " (id) " in the log."
        }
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
