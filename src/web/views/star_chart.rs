//! The drawn map with its buttons and key, which both the game master and the players see.

use maud::{Markup, html};

use crate::Result;
use crate::campaign::{Game, Known};
use crate::draw::{self, Overlay};
use crate::error::Kind;
use crate::map::{Hex, Map};
use crate::route::{self, Ship};

/// The ship is drawn where this audience knows it to be.
pub(super) fn panel(game: &Game, known: &Known, map: &Map, route: &[Hex]) -> Result<Markup> {
    let picture = picture(game, known, map, route)?;
    Ok(html! {
        section.panel.chartroom {
            #starmap data-live tabindex="0" aria-label="Star map. Arrow keys pan; plus and minus zoom." { (picture) }
            (zoom_buttons())
            (key())
        }
    })
}

fn picture(game: &Game, known: &Known, map: &Map, route: &[Hex]) -> Result<Markup> {
    let situation = game.following_files(known.situation.clone(), known.until)?;
    let track: Vec<Hex> = known.track()?.iter().filter_map(|place| map.locate(place)).collect();
    let here = map.locate(&game.host.place_in(&situation));
    let overlay = Overlay { ship: here, track: &track, route, ..Overlay::default() };
    match Ship::of(game, &situation) {
        Ok(ship) => {
            let fuel = route::with_fuel(game, overlay.worlds(map))?;
            // The range may follow from what the rules remember of a secret.
            let range = if known.in_brief_after().is_some() { 0 } else { ship.range };
            Ok(draw::star_map(map, &Overlay { range, fuel: &fuel, ..overlay }))
        }
        // Rules that refuse to route by hexes still get their map, without range or fuel.
        Err(error) if error.kind == Kind::Refusal => Ok(draw::star_map(map, &overlay)),
        Err(error) => Err(error),
    }
}

fn zoom_buttons() -> Markup {
    html! {
        .zoom {
            button type="button" data-zoom="0.75" aria-label="Zoom in" { "+" }
            button type="button" data-zoom="1.33" aria-label="Zoom out" { "−" }
            button type="button" data-zoom="ship" { "Ship" }
        }
    }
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
