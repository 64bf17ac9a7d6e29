//! The map, with a chosen world's details and the route to it.

use maud::{Markup, html};

use super::parts;
use super::words::plain;
use crate::Result;
use crate::campaign::{Audience, Game, Known, RouteOrder};
use crate::draw::{self, Overlay};
use crate::error::Kind;
use crate::ledger::CASH;
use crate::map::{Hex, Map, Trait, World};
use crate::odds::{measure, percent};
use crate::route::{self, Route, Ship};
use crate::web::request::Request;
use crate::web::screen::Screen;

pub(super) fn page(screen: &Screen, request: &Request) -> Result<Markup> {
    let game = screen.game()?;
    let Some(map) = game.rules().atlas.map()? else {
        return Ok(html! { section #side.panel data-live {
            h2 { "This campaign has no map" }
            p { "Put a sector file in its folder, and list it under " code { "maps" } " in " code { "campaign.ron" } ". Play works without one." }
        } });
    };
    let chosen = request.given("to").map(|place| map.find(place));
    let route = chosen
        .as_ref()
        .filter(|chosen| chosen.is_ok())
        .map(|_| request.route_order().and_then(|wanted| route::plan(&game, &wanted)));
    let found = route.as_ref().and_then(|route| route.as_ref().ok()).filter(|route| route.jumps > 0);
    let hexes = found.map_or(&[][..], |route| &route.hexes);
    Ok(html! {
        .columns.wide-first {
            (screen.journal()?.as_known_to(Audience::GameMaster, |known| chart(&game, known, map, hexes))?)
            div {
                (parts::outcome_slot())
                section.panel {
                    form #where action="/map" data-in-place data-submit-on-change {
                        (parts::token(request))
                        .fields {
                            (parts::text_field(request, "World", "to", "click or type"))
                            (parts::choice(request, "Route with least", "by", RouteOrder::AIMS.map(|(name, _)| (name, name))))
                        }
                        details { summary { "More about the route" } .fields {
                            (parts::text_field(request, "By way of", "via", ""))
                            (parts::text_field(request, "Avoiding", "avoid", ""))
                            (parts::choice(request, "Zones", "zones", [("", "green and amber"), ("green", "green only"), ("any", "any")]))
                            (parts::choice(request, "Empty hexes", "empty", [("", "no stops"), ("true", "may stop")]))
                        } }
                        button.unseen { "Find" }
                        .bar {
                            span #going data-live { @if let Some(route) = found { (go_button(request, route)) } }
                            (parts::tick_box(request, "Secret", "secret"))
                        }
                    }
                    #side data-live {
                        @match &chosen {
                            None => p.minor { "Choose a world for its details and the route to it." },
                            Some(Err(error)) => (parts::error(error)),
                            Some(Ok(hex)) => h2 { (map.name_of(*hex)) },
                        }
                        @if let Some(route) = found { (legs(&game, route)) }
                        @if let Some(Err(error)) = &route { (parts::error(error)) }
                        @if let Some(world) = chosen.as_ref().and_then(|hex| map.world_at(*hex.as_ref().ok()?)) { (details(world)) }
                    }
                }
            }
        }
    })
}

/// The ship is drawn where this audience knows it to be.
pub(super) fn chart(game: &Game, known: &Known, map: &Map, route: &[Hex]) -> Result<Markup> {
    let situation = game.following_files(known.situation.clone())?;
    let track: Vec<Hex> = known.track()?.iter().filter_map(|place| map.locate(place)).collect();
    let ship = map.locate(&game.host.place_in(&situation));
    let overlay = Overlay { ship, track: &track, route, ..Overlay::default() };
    // Rules that refuse to route by hexes still get their map, without range or fuel.
    let (range, fuel) = match Ship::of(game, &situation) {
        Err(error) if error.kind == Kind::Refusal => (0, Vec::new()),
        ship => (ship?.range, route::with_fuel(game, overlay.worlds(map))?),
    };
    Ok(html! {
        section.panel.chartroom {
            #starmap data-live tabindex="0" aria-label="Star map. Arrow keys pan; plus and minus zoom." { (draw::star_map(map, &Overlay { range, fuel: &fuel, ..overlay })) }
            .zoom {
                button type="button" data-zoom="0.75" aria-label="Zoom in" { "+" }
                button type="button" data-zoom="1.33" aria-label="Zoom out" { "−" }
                button type="button" data-zoom="ship" { "Ship" }
            }
            (key())
        }
    })
}

fn key() -> Markup {
    let marks = [
        ("fuel", "●", "fuel"),
        ("", "○", "none known"),
        ("", "•", "gas giant"),
        ("", "A", "port"),
        ("amber", "◯", "amber zone"),
        ("red", "◯", "red zone"),
        ("range", "⬢", "in range"),
        ("", "┄", "track"),
    ];
    html! { p.key { @for (class, mark, meaning) in marks { span { b class=(class) { (mark) } " " (meaning) } } } }
}

fn details(world: &World) -> Markup {
    let shown = |known| match known {
        Trait::Text(text) => text.to_owned(),
        Trait::Digit(digit) => digit.to_string(),
    };
    html! {
        dl.facts.compact { @for (name, known) in world.traits() {
            @if name != "name" && known != Trait::Text("") { div { dt { (plain(name)) } dd { (shown(known)) } } }
        } }
    }
}

fn legs(game: &Game, route: &Route) -> Markup {
    let figures = |days: f64, fuel: f64, cost: f64, risk: f64| {
        html! {
            @for figure in [format!("{days:.1}"), measure(None, "", fuel), measure(Some(game.rules()), CASH, cost.round()), percent(risk)] { td.number { (figure) } }
        }
    };
    html! {
        .scrolls { table.figures {
            thead { tr { th { "To" } @for title in ["Days", "Fuel", "Cost", "Risk"] { th.number { (title) } } } }
            tbody { @for leg in &route.legs {
                @if let Some(refuel) = &leg.refuel { tr.stop { td colspan="5" { small { "At " (leg.from.short_name()) ": " (refuel) } } } }
                tr { td { (leg.to.short_name()) } (figures(leg.days, leg.fuel, leg.cost, leg.risk)) }
            } }
            tfoot { tr { th { (route.parsecs) " pc" } (figures(route.days, route.fuel, route.cost, route.risk)) } }
        } }
        @for warning in &route.warnings { p.notice { "Warning: " (warning) "." } }
    }
}

/// It sends the form that it stands in, so that what was typed or ticked an instant ago counts.
fn go_button(request: &Request, route: &Route) -> Markup {
    html! {
        button #fly.primary formmethod="post" formaction=(request.link("/fly", &[("to", route.to.as_str())])) { "Go to " (route.to.short_name()) }
    }
}
