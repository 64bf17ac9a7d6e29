//! The lab's form, which asks for odds, comparisons, sweeps and forecasts.

use maud::{Markup, html};

use super::{form, parts};
use crate::Result;
use crate::campaign::Game;
use crate::names::pack::{COMMON, is_house};
use crate::names::procedure::JUMP;
use crate::web::request::Request;
use crate::web::screen::Screen;

pub(super) fn page(screen: &Screen, request: &Request) -> Result<Markup> {
    let game = screen.game()?;
    Ok(html! {
        .columns.narrow-first {
            section.panel {
                (tabs(request))
                (question_form(&game, request)?)
                p.minor { "Save a script or a table in any editor, and the chart is drawn again." }
            }
            section #answer.panel data-src=(request.link_with_fields("/lab/answer")) aria-live="polite" {}
        }
    })
}

pub(super) fn asks_for_forecast(request: &Request) -> bool {
    request.field("show") == "forecast"
}

pub(super) fn chosen_procedure(request: &Request) -> &str {
    request.given("procedure").unwrap_or(JUMP)
}

fn tabs(request: &Request) -> Markup {
    let is_forecast = asks_for_forecast(request);
    html! {
        nav.tabs aria-label="Kind of question" {
            (parts::tab_link("Odds", &request.link("/lab", &[("show", "odds")]), !is_forecast))
            (parts::tab_link("Forecast", &request.link("/lab", &[("show", "forecast")]), is_forecast))
        }
    }
}

fn question_form(game: &Game, request: &Request) -> Result<Markup> {
    Ok(html! {
        form #question action="/lab" data-in-place data-submit-on-change {
            (parts::token(request))
            (parts::hidden("show", request.field("show")))
            .fields {
                @if asks_for_forecast(request) {
                    (forecast_fields(game, request))
                } @else {
                    (odds_fields(game, request)?)
                }
                button.primary { "Show" }
            }
        }
    })
}

fn forecast_fields(game: &Game, request: &Request) -> Markup {
    html! {
        (parts::text_field(request, "For", "span", "1 year"))
        (parts::text_field(request, "Trials", "trials", "1000"))
        (setup_fields(game, request))
    }
}

fn odds_fields(game: &Game, request: &Request) -> Result<Markup> {
    Ok(html! {
        label #procedures data-live {
            span { "Procedure" }
            (form::procedure_select(&game.procedures()?, chosen_procedure(request)))
        }
        (parts::text_field(request, "Or dice", "expression", "4d6kh3"))
        (setup_fields(game, request))
        (parts::text_field(request, "Only cases where", "given", "field=value"))
        (parts::text_field(request, "Only these fields", "fields", "field, field"))
    })
}

/// What both kinds of question have.
fn setup_fields(game: &Game, request: &Request) -> Markup {
    html! {
        (parts::choice(request, "The ship", "ship", [("", "as it is now"), ("fresh", "as new, tanks full")]))
        (parts::text_field(request, "Inputs and figures", "more", "input=1 ship.field=2"))
        (other_rules_choice(game, request))
        (parts::text_field(request, "Sweep", "vary", "input=0..4"))
    }
}

fn other_rules_choice(game: &Game, request: &Request) -> Markup {
    let packs = game.selection.library().names();
    let mut options = vec![("", "nothing")];
    for pack in &packs {
        if pack != COMMON && !is_house(pack) {
            options.push((pack, pack));
        }
    }
    parts::choice(request, "Side by side with", "vs", options)
}
