//! The map, with a chosen world's details and the route to it.

use maud::{Markup, html};

use super::words::plain;
use super::{parts, star_chart};
use crate::Result;
use crate::campaign::{Audience, Game, RouteOrder};
use crate::ledger::CASH;
use crate::map::{Hex, Map, Trait, World};
use crate::odds::{measure, percent};
use crate::pack::Rules;
use crate::route::{self, Leg, Route};
use crate::web::request::Request;
use crate::web::screen::Screen;

/// The place that was clicked or typed, and the route to it.
struct Destination {
    hex: Hex,
    route: Result<Route>,
}

impl Destination {
    fn find(game: &Game, map: &Map, request: &Request, typed: &str) -> Result<Self> {
        let hex = map.find(typed)?;
        let route = request.route_order().and_then(|order| route::plan(game, &order));
        Ok(Self { hex, route })
    }

    /// Nothing, if there is no route or the ship is there already.
    fn route_to_fly(&self) -> Option<&Route> {
        self.route.as_ref().ok().filter(|route| route.jumps > 0)
    }
}

pub(super) fn page(screen: &Screen, request: &Request) -> Result<Markup> {
    let game = screen.game()?;
    let Some(map) = game.rules().atlas.map()? else { return Ok(no_map()) };
    let destination = request.given("to").map(|typed| Destination::find(&game, map, request, typed));
    let route = match &destination {
        Some(Ok(destination)) => destination.route_to_fly(),
        _ => None,
    };
    let hexes = route.map(|route| route.hexes.as_slice()).unwrap_or_default();
    let journal = screen.journal()?;
    let chart = journal.as_known_to(Audience::GameMaster, |known| star_chart::panel(&game, known, map, hexes))?;
    Ok(html! {
        .columns.wide-first {
            (chart)
            div {
                (parts::outcome_slot())
                section.panel {
                    (route_form(request, route))
                    #side data-live {
                        @match &destination {
                            None => p.minor { "Choose a world for its details and the route to it." },
                            Some(Err(error)) => (parts::error(error)),
                            Some(Ok(destination)) => (about_destination(game.rules(), map, destination)),
                        }
                    }
                }
            }
        }
    })
}

fn no_map() -> Markup {
    html! {
        section #side.panel data-live {
            h2 { "This campaign has no map" }
            p {
                "Put a sector file in its folder, and list it under " code { "maps" } " in " code { "campaign.ron" }
                ". Play works without one."
            }
        }
    }
}

fn route_form(request: &Request, route: Option<&Route>) -> Markup {
    let aims = RouteOrder::AIMS.map(|(name, _)| (name, name));
    html! {
        form #where action="/map" data-in-place data-submit-on-change {
            (parts::token(request))
            .fields {
                (parts::text_field(request, "World", "to", "click or type"))
                (parts::choice(request, "Route with least", "by", aims))
            }
            (route_options(request))
            button.unseen { "Find" }
            .bar {
                span #going data-live { @if let Some(route) = route { (go_button(request, route)) } }
                (parts::tick_box(request, "Secret", "secret"))
            }
        }
    }
}

fn route_options(request: &Request) -> Markup {
    let zones = [("", "green and amber"), ("green", "green only"), ("any", "any")];
    html! {
        details {
            summary { "More about the route" }
            .fields {
                (parts::text_field(request, "By way of", "via", ""))
                (parts::text_field(request, "Avoiding", "avoid", ""))
                (parts::choice(request, "Zones", "zones", zones))
                (parts::choice(request, "Empty hexes", "empty", [("", "no stops"), ("true", "may stop")]))
            }
        }
    }
}

/// It sends the form that it stands in, so that what was typed or ticked an instant ago counts.
fn go_button(request: &Request, route: &Route) -> Markup {
    let action = request.link("/fly", &[("to", route.to.as_str())]);
    html! { button #fly.primary formmethod="post" formaction=(action) { "Go to " (route.to.short_name()) } }
}

fn about_destination(rules: &Rules, map: &Map, destination: &Destination) -> Markup {
    html! {
        h2 { (map.name_of(destination.hex)) }
        @if let Some(route) = destination.route_to_fly() { (route_table(rules, route)) }
        @if let Err(error) = &destination.route { (parts::error(error)) }
        @if let Some(world) = map.world_at(destination.hex) { (traits(world)) }
    }
}

fn route_table(rules: &Rules, route: &Route) -> Markup {
    html! {
        .scrolls {
            table.figures {
                thead { tr { th { "To" } @for title in ["Days", "Fuel", "Cost", "Risk"] { th.number { (title) } } } }
                tbody { @for leg in &route.legs { (leg_rows(rules, leg)) } }
                tfoot { (total_row(rules, route)) }
            }
        }
        @for warning in &route.warnings { p.notice { "Warning: " (warning) "." } }
    }
}

fn leg_rows(rules: &Rules, leg: &Leg) -> Markup {
    html! {
        @if let Some(refuel) = &leg.refuel {
            tr.stop { td colspan="5" { small { "At " (leg.from.short_name()) ": " (refuel) } } }
        }
        tr {
            td { (leg.to.short_name()) }
            (figure_cells(rules, leg.days, leg.fuel, leg.cost, leg.risk))
        }
    }
}

fn total_row(rules: &Rules, route: &Route) -> Markup {
    html! {
        tr {
            th { (route.parsecs) " pc" }
            (figure_cells(rules, route.days, route.fuel, route.cost, route.risk))
        }
    }
}

fn figure_cells(rules: &Rules, days: f64, fuel: f64, cost: f64, risk: f64) -> Markup {
    html! {
        td.number { (format!("{days:.1}")) }
        td.number { (measure(None, "", fuel)) }
        td.number { (measure(Some(rules), CASH, cost.round())) }
        td.number { (percent(risk)) }
    }
}

fn traits(world: &World) -> Markup {
    html! {
        dl.facts.compact {
            @for (name, known) in world.traits() {
                @let is_in_the_heading = name == "name";
                @let is_blank = known == Trait::Text("");
                @if !is_in_the_heading && !is_blank { div { dt { (plain(name)) } dd { (trait_in_words(known)) } } }
            }
        }
    }
}

fn trait_in_words(known: Trait) -> String {
    match known {
        Trait::Text(text) => text.to_owned(),
        Trait::Digit(digit) => digit.to_string(),
    }
}
