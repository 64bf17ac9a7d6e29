//! Outside a campaign: the form that starts one.

use maud::{Markup, html};

use super::parts;
use crate::Result;
use crate::campaign::{Game, Selection};
use crate::map::SAMPLE;
use crate::pack::{COMMON, DEFAULT_SYSTEM};
use crate::route::Ship;
use crate::web::request::Request;
use crate::web::screen::Screen;

pub(super) fn page(screen: &Screen, request: &Request) -> Result<Markup> {
    let open = |name: String| Game::open(Selection { stack: Some(vec![name]), ..screen.selection.clone() }).ok();
    let systems: Vec<Game> =
        screen.selection.library().names().into_iter().filter(|name| name != COMMON).filter_map(open).collect();
    let uses_hexes = |game: &Game| game.situation().and_then(|situation| Ship::of(game, &situation)).is_ok();
    let usual = screen.selection.stack.as_ref().and_then(|stack| stack.last()).map_or(DEFAULT_SYSTEM, String::as_str);
    Ok(html! {
        section.panel.start {
            h1 { "Start a campaign" }
            form #start method="post" action=(request.link("/start", &[])) {
                fieldset {
                    legend { "Rule system" }
                    @for game in &systems {
                        @let rules = game.rules();
                        @let (name, manifest) = (&rules.stack[0], rules.layers.last().map(|layer| &layer.manifest));
                        label.system {
                            input type="radio" name="system" value=(name) checked[name == usual] data-map=(if uses_hexes(game) { SAMPLE.0 } else { "" });
                            span { strong { (name) } " " (manifest.and_then(|manifest| manifest.title.as_deref()).unwrap_or_default()) small { (manifest.and_then(|manifest| manifest.credit.as_deref()).unwrap_or_default()) } }
                        }
                    }
                }
                .fields {
                    label { span { "Folder to keep it in" } input name="folder" value="my-campaign" required; }
                    label { span { "Ship" } select name="ship" {
                        option value="" { "The sample ship" }
                        @for rules in systems.iter().map(Game::rules) { @for (key, ship) in rules.data.get("stock_ships")?.into_iter().flat_map(|ships| ships.properties()) {
                            option value={ (rules.stack[0]) "/" (key) } data-system=(rules.stack[0]) { (ship.value.get("name").and_then(|name| name.as_text()).unwrap_or(key)) }
                        } }
                    } }
                    (parts::text_field(request, "Its name", "ship.name", "optional"))
                    label { span { "Map" } select name="map" { option value=(SAMPLE.0) { "The sample sector" } option value="" { "No map" } } }
                    (parts::text_field(request, "Or your own sector file", "map_file", "its path"))
                    (parts::text_field(request, "Where the ship is", "at", "optional"))
                    (parts::text_field(request, "Date", "date", "optional"))
                    (parts::text_field(request, "Cash", "cash", "optional"))
                }
                button #begin.primary { "Begin" }
            }
            (parts::outcome_slot())
        }
    })
}
