//! Outside a campaign: the form that starts one.

use maud::{Markup, html};

use super::parts;
use crate::Result;
use crate::campaign::{Game, Selection};
use crate::map::SAMPLE;
use crate::names::pack::{COMMON, DEFAULT_SYSTEM};
use crate::names::{input, key, table};
use crate::pack::{Node, Rules};
use crate::route::Ship;
use crate::web::request::Request;
use crate::web::screen::Screen;

pub(super) fn page(screen: &Screen, request: &Request) -> Result<Markup> {
    let systems = systems(screen);
    let usual = screen.selection.stack.as_ref().and_then(|stack| stack.last()).map_or(DEFAULT_SYSTEM, String::as_str);
    Ok(html! {
        section.panel.start {
            h1 { "Start a campaign" }
            form #start method="post" action=(request.link("/start", &[])) {
                fieldset {
                    legend { "Rule system" }
                    @for game in &systems { (system_choice(game, usual)) }
                }
                (fields(request, &systems)?)
                button #begin.primary { "Begin" }
            }
            (parts::outcome_slot())
        }
    })
}

/// A game under each pack that loads by itself.
fn systems(screen: &Screen) -> Vec<Game> {
    let mut systems = Vec::new();
    for name in screen.selection.library().names() {
        if name == COMMON {
            continue;
        }
        if let Ok(game) = Game::open(Selection { stack: Some(vec![name]), ..screen.selection.clone() }) {
            systems.push(game);
        }
    }
    systems
}

fn system_choice(game: &Game, usual: &str) -> Markup {
    let rules = game.rules();
    let name = &rules.stack[0];
    let manifest = rules.layers.last().map(|layer| &layer.manifest);
    let title = manifest.and_then(|manifest| manifest.title.as_deref()).unwrap_or_default();
    let credit = manifest.and_then(|manifest| manifest.credit.as_deref()).unwrap_or_default();
    let suggested_map = if uses_hexes(game) { SAMPLE.0 } else { "" };
    html! {
        label.system {
            input type="radio" name="system" value=(name) checked[name == usual] data-map=(suggested_map);
            span { strong { (name) } " " (title) small { (credit) } }
        }
    }
}

/// A system has a use for a map if it can plan routes.
fn uses_hexes(game: &Game) -> bool {
    game.situation().is_ok_and(|situation| Ship::of(game, &situation).is_ok())
}

fn fields(request: &Request, systems: &[Game]) -> Result<Markup> {
    Ok(html! {
        .fields {
            label { span { "Folder to keep it in" } input name="folder" value="my-campaign" required; }
            (ship_choice(systems)?)
            (parts::text_field(request, "Its name", input::SHIP_NAME, "optional"))
            (map_choice())
            (parts::text_field(request, "Or your own sector file", "map_file", "its path"))
            (parts::text_field(request, "Where the ship is", input::AT, "optional"))
            (parts::text_field(request, "Date", "date", "optional"))
            (parts::text_field(request, "Cash", input::CASH, "optional"))
        }
    })
}

fn ship_choice(systems: &[Game]) -> Result<Markup> {
    Ok(html! {
        label {
            span { "Ship" }
            select name="ship" {
                option value="" { "The sample ship" }
                @for game in systems { (stock_ship_options(game.rules())?) }
            }
        }
    })
}

fn stock_ship_options(rules: &Rules) -> Result<Markup> {
    let Some(ships) = rules.data.get(table::STOCK_SHIPS)? else { return Ok(html! {}) };
    let system = &rules.stack[0];
    Ok(html! {
        @for (id, ship) in ships.properties() {
            @let name = ship.value.get(key::NAME).and_then(Node::as_text).unwrap_or(id);
            option value={ (system) "/" (id) } data-system=(system) { (name) }
        }
    })
}

fn map_choice() -> Markup {
    html! {
        label {
            span { "Map" }
            select name="map" {
                option value=(SAMPLE.0) { "The sample sector" }
                option value="" { "No map" }
            }
        }
    }
}
