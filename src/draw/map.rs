//! A star map.

use maud::{Markup, html};

use super::{colour, px};
use crate::map::{Hex, Local, Map, Trait, World, Zone};
use crate::text::harmless;

/// Pixels between the centres of neighbouring hexes.
const SCALE: f64 = 64.0;
/// How many hexes either way from the centre are drawn.
const REACH: i32 = 44;
const SURROUNDINGS: i32 = 4;
const KEY: &str = "Filled: fuel · dot: gas giant · letter: port · ring: zone · shaded: in range";
const AMBER: &str = "#e0a100";
const RED: &str = "#d6403a";

/// What is drawn over the worlds.
#[derive(Default)]
pub struct Overlay<'a> {
    /// The middle of what is drawn, if not the ship.
    pub centre: Option<Hex>,
    pub ship: Option<Hex>,
    /// The parsecs round the ship to shade.
    pub range: i32,
    pub track: &'a [Hex],
    pub route: &'a [Hex],
    /// Whether to draw only the route's surroundings.
    pub is_close_up: bool,
    /// The worlds at which the rules say that there is fuel.
    pub fuel: &'a [Hex],
}

impl Overlay<'_> {
    /// The worlds that will be drawn.
    pub fn worlds<'m>(&self, map: &'m Map) -> impl Iterator<Item = &'m (Hex, World)> + use<'m> {
        let centre = self.centre.or(self.ship).or(map.start()).unwrap_or(Hex { x: 0, y: 0 });
        let span = |along: fn(Hex) -> i32| {
            let stops = self.route.iter().filter(|_| self.is_close_up).map(|&hex| along(hex));
            let (first, last) = (along(centre) - REACH, along(centre) + REACH);
            stops.clone().min().map_or(first, |least| first.max(least - SURROUNDINGS))
                ..=stops.max().map_or(last, |most| last.min(most + SURROUNDINGS))
        };
        let (columns, rows) = (span(|hex| hex.x), span(|hex| hex.y));
        map.worlds().filter(move |(hex, _)| columns.contains(&hex.x) && rows.contains(&hex.y))
    }
}

pub fn star_map(map: &Map, overlay: &Overlay) -> Markup {
    let worlds: Vec<_> = overlay.worlds(map).collect();
    let hexes = || worlds.iter().map(|(hex, _)| *hex).chain(overlay.ship).chain(overlay.route.iter().copied());
    // Pixels are counted from a nearby hex of an even column, since browsers lose precision far from zero.
    let corner = Hex {
        x: hexes().map(|hex| hex.x).min().unwrap_or(0).div_euclid(2) * 2,
        y: hexes().map(|hex| hex.y).min().unwrap_or(0),
    };
    let at = |hex: Hex| {
        let (x, y) = Hex { x: hex.x - corner.x, y: hex.y - corner.y }.centre();
        (px(x * SCALE), px(y * SCALE))
    };
    let (right, bottom) =
        hexes().map(at).fold((0.0f64, 0.0f64), |(right, bottom), (x, y)| (right.max(x), bottom.max(y)));
    let (width, height) = (px(right + 3.0 * SCALE), px(bottom + 3.0 * SCALE));
    let points = |hexes: &[Hex]| hexes.iter().map(|&hex| format!("{},{} ", at(hex).0, at(hex).1)).collect::<String>();
    let is_drawn = |sector: &&crate::map::Sector| worlds.iter().any(|(hex, _)| hex.sector() == sector.position);
    let fuel: rustc_hash::FxHashSet<&Hex> = overlay.fuel.iter().collect();
    let radius = SCALE / 3f64.sqrt();
    html! {
        svg.starmap xmlns="http://www.w3.org/2000/svg" viewBox={ (-1.5 * SCALE) " " (-1.5 * SCALE) " " (width) " " (height) } width=(width) height=(height)
            aria-label="Star map" color="#1c2430" font-family="system-ui, 'Segoe UI', Helvetica, Arial, sans-serif" font-size="10" text-anchor="middle" {
            defs { (grid(radius)) }
            rect.paper x=(-1.5 * SCALE) y=(-1.5 * SCALE) width=(width) height=(height) fill="#fff" {}
            @for sector in map.sectors.iter().filter(is_drawn) {
                @let ((left, top), (right, bottom)) = (at(Hex::at(sector.position, Local(1, 1))), at(Hex::at(sector.position, Local(32, 40))));
                rect x=(px(left - radius)) y=(top - SCALE / 2.0) width=(px(right - left + 2.0 * radius)) height=(bottom - top + SCALE) fill="url(#grid)" stroke="currentColor" stroke-opacity="0.35" {}
                text x=(px(left - radius)) y=(top - SCALE * 0.65) text-anchor="start" font-size="18" fill="currentColor" opacity="0.6" { (harmless(&sector.name)) }
            }
            @for hex in overlay.ship.iter().flat_map(|ship| ship.within(overlay.range.min(12))) { polygon points=(outline(at(hex), radius)) fill=(colour(0)) opacity="0.13" {} }
            polyline.track points=(points(overlay.track)) fill="none" stroke="currentColor" stroke-opacity="0.45" stroke-width="2.5" stroke-dasharray="2 6" stroke-linecap="round" {}
            polyline.route points=(points(overlay.route)) fill="none" stroke=(colour(2)) stroke-width="5" stroke-opacity="0.75" stroke-linejoin="round" stroke-linecap="round" {}
            @for &stop in overlay.route { circle.stop cx=(at(stop).0) cy=(at(stop).1) r="15" fill=(colour(2)) opacity="0.4" {} }
            @if let Some(ship) = overlay.ship { polygon.ship points=(outline(at(ship), radius - 2.0)) data-x=(at(ship).0) data-y=(at(ship).1) fill="none" stroke=(colour(0)) stroke-width="3.5" {} }
            @for (hex, world) in &worlds {
                g.world transform={ "translate(" (at(*hex).0) " " (at(*hex).1) ")" } data-place=(map.name_of(*hex)) fill="currentColor" { (marks(*hex, world, fuel.contains(hex))) }
            }
            text.legend x=(-SCALE) y=(px(bottom + 1.3 * SCALE)) text-anchor="start" fill="currentColor" { (KEY) }
        }
    }
}

/// A filled disc has fuel, and a hollow one has none that is known. The ring is the zone.
fn marks(hex: Hex, world: &World, has_fuel: bool) -> Markup {
    html! {
        circle.target r="29" fill-opacity="0" {}
        @if world.zone != Zone::Green { circle r="11.5" fill="none" stroke=(if world.zone == Zone::Red { RED } else { AMBER }) stroke-width="2.5" {} }
        circle r="6" fill=(if has_fuel { colour(0) } else { "none" }) stroke=(if has_fuel { colour(0) } else { "currentColor" }) stroke-width="1.5" {}
        @if matches!(world.get("gas_giants"), Some(Trait::Digit(1..))) { circle cx="18" cy="-7" r="2.5" {} }
        text x="-20" y="4" font-size="12" font-weight="600" { (world.port().unwrap_or('?')) }
        text y="-19" font-size="8" opacity="0.55" { (hex.local()) }
        text y="24" { (harmless(&world.name)) }
    }
}

fn outline((x, y): (f64, f64), radius: f64) -> String {
    let corner = |side: i32| (f64::from(side) * std::f64::consts::FRAC_PI_3).sin_cos();
    (0..6).map(corner).map(|(sin, cos)| format!("{},{} ", px(x + radius * cos), px(y + radius * sin))).collect()
}

/// One tile of the grid holds a whole hex, and the edge that joins it to the next.
fn grid(radius: f64) -> Markup {
    html! {
        pattern #grid patternUnits="userSpaceOnUse" x=(-radius) y=(-SCALE / 2.0) width=(3.0 * radius) height=(SCALE) {
            g fill="none" stroke="currentColor" opacity="0.2" {
                polygon points=(outline((radius, SCALE / 2.0), radius)) {}
                line x1=(px(2.0 * radius)) x2=(px(3.0 * radius)) y1=(SCALE / 2.0) y2=(SCALE / 2.0) {}
            }
        }
    }
}
