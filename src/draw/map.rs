//! A star map.

use std::f64::consts::FRAC_PI_3;
use std::ops::RangeInclusive;

use maud::{Markup, html};
use rustc_hash::FxHashSet;

use super::svg::{FONT, INK, NAMESPACE, colour, px};
use crate::map::{Hex, Local, Map, Sector, World, Zone};
use crate::text::harmless;

/// Pixels between the centres of neighbouring hexes.
const SCALE: f64 = 64.0;
/// How many hexes either way from the centre are drawn.
const REACH: i32 = 44;
/// How many hexes beyond a route a close-up shows.
const SURROUNDINGS: i32 = 4;
const LONGEST_SHADED_RANGE: i32 = 12;
/// The blank edge of the page, in pixels.
const BORDER: f64 = 1.5 * SCALE;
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
        let close_up_of = if self.is_close_up { self.route } else { &[] };
        let columns = drawn_range(centre.x, close_up_of.iter().map(|hex| hex.x).collect());
        let rows = drawn_range(centre.y, close_up_of.iter().map(|hex| hex.y).collect());
        map.worlds().filter(move |(hex, _)| columns.contains(&hex.x) && rows.contains(&hex.y))
    }
}

/// The columns, or the rows, that are within reach of the centre and also near the `stops`, if there are any.
fn drawn_range(centre: i32, stops: Vec<i32>) -> RangeInclusive<i32> {
    let mut first = centre - REACH;
    let mut last = centre + REACH;
    if let Some(least) = stops.iter().min() {
        first = first.max(least - SURROUNDINGS);
    }
    if let Some(most) = stops.iter().max() {
        last = last.min(most + SURROUNDINGS);
    }
    first..=last
}

#[derive(Clone, Copy)]
struct Pixel {
    x: f64,
    y: f64,
}

/// Says where on the page a hex is.
struct Projection {
    /// The hex at 0,0. It is near what is drawn, since browsers lose precision far from zero.
    origin: Hex,
}

impl Projection {
    fn showing(hexes: &[Hex]) -> Self {
        let left = hexes.iter().map(|hex| hex.x).min().unwrap_or(0);
        let top = hexes.iter().map(|hex| hex.y).min().unwrap_or(0);
        // Counting from an odd column would change which columns sit half a hex lower.
        let even_column = left.div_euclid(2) * 2;
        Self { origin: Hex { x: even_column, y: top } }
    }

    fn centre_of(&self, hex: Hex) -> Pixel {
        let (x, y) = Hex { x: hex.x - self.origin.x, y: hex.y - self.origin.y }.centre();
        Pixel { x: px(x * SCALE), y: px(y * SCALE) }
    }

    /// As far right and as far down as the centre of any of these is.
    fn bottom_right_of(&self, hexes: &[Hex]) -> Pixel {
        let mut corner = Pixel { x: 0.0, y: 0.0 };
        for &hex in hexes {
            let centre = self.centre_of(hex);
            corner.x = corner.x.max(centre.x);
            corner.y = corner.y.max(centre.y);
        }
        corner
    }

    /// The `points` of a line through these hexes.
    fn line_through(&self, hexes: &[Hex]) -> String {
        hexes.iter().map(|&hex| self.centre_of(hex)).map(|Pixel { x, y }| format!("{x},{y} ")).collect()
    }
}

pub fn star_map(map: &Map, overlay: &Overlay) -> Markup {
    let worlds: Vec<&(Hex, World)> = overlay.worlds(map).collect();
    let is_drawn = |sector: &Sector| worlds.iter().any(|(hex, _)| hex.sector() == sector.position);
    let fuel: FxHashSet<&Hex> = overlay.fuel.iter().collect();

    let mut hexes: Vec<Hex> = worlds.iter().map(|(hex, _)| *hex).collect();
    hexes.extend(overlay.ship);
    hexes.extend(overlay.route);
    let projection = Projection::showing(&hexes);
    let bottom_right = projection.bottom_right_of(&hexes);
    let width = px(bottom_right.x + 2.0 * BORDER);
    let height = px(bottom_right.y + 2.0 * BORDER);
    html! {
        svg.starmap xmlns=(NAMESPACE) viewBox={ (-BORDER) " " (-BORDER) " " (width) " " (height) }
            width=(width) height=(height) aria-label="Star map"
            color=(INK) font-family=(FONT) font-size="10" text-anchor="middle"
        {
            defs { (grid_pattern()) }
            rect.paper x=(-BORDER) y=(-BORDER) width=(width) height=(height) fill="#fff" {}
            @for sector in &map.sectors {
                @if is_drawn(sector) { (sector_grid(&projection, sector)) }
            }
            @if let Some(ship) = overlay.ship { (shaded_range(&projection, ship, overlay.range)) }
            (track_line(&projection, overlay.track))
            (route_line(&projection, overlay.route))
            @if let Some(ship) = overlay.ship { (ship_marker(projection.centre_of(ship))) }
            @for (hex, world) in &worlds {
                @let Pixel { x, y } = projection.centre_of(*hex);
                g.world transform={ "translate(" (x) " " (y) ")" } data-place=(map.name_of(*hex)) fill="currentColor" {
                    (world_marks(*hex, world, fuel.contains(hex)))
                }
            }
            text.legend x=(-SCALE) y=(px(bottom_right.y + 1.3 * SCALE)) text-anchor="start" fill="currentColor" {
                (KEY)
            }
        }
    }
}

/// From the centre of a hex to a corner, in pixels.
fn hex_radius() -> f64 {
    SCALE / 3f64.sqrt()
}

/// A sector's hexes and border, with its name above.
fn sector_grid(projection: &Projection, sector: &Sector) -> Markup {
    let first = projection.centre_of(Hex::at(sector.position, Local(1, 1)));
    let last = projection.centre_of(Hex::at(sector.position, Local(32, 40)));
    let left = px(first.x - hex_radius());
    let width = px(last.x - first.x + 2.0 * hex_radius());
    html! {
        rect x=(left) y=(first.y - SCALE / 2.0) width=(width) height=(last.y - first.y + SCALE)
            fill="url(#grid)" stroke="currentColor" stroke-opacity="0.35" {}
        text x=(left) y=(first.y - SCALE * 0.65) text-anchor="start" font-size="18" fill="currentColor" opacity="0.6" {
            (harmless(&sector.name))
        }
    }
}

fn shaded_range(projection: &Projection, ship: Hex, range: i32) -> Markup {
    html! {
        @for hex in ship.within(range.min(LONGEST_SHADED_RANGE)) {
            polygon points=(hexagon(projection.centre_of(hex), hex_radius())) fill=(colour(0)) opacity="0.13" {}
        }
    }
}

/// Where the ship has been.
fn track_line(projection: &Projection, track: &[Hex]) -> Markup {
    html! {
        polyline.track points=(projection.line_through(track)) fill="none"
            stroke="currentColor" stroke-opacity="0.45" stroke-width="2.5"
            stroke-dasharray="2 6" stroke-linecap="round" {}
    }
}

fn route_line(projection: &Projection, route: &[Hex]) -> Markup {
    html! {
        polyline.route points=(projection.line_through(route)) fill="none"
            stroke=(colour(2)) stroke-width="5" stroke-opacity="0.75"
            stroke-linejoin="round" stroke-linecap="round" {}
        @for &stop in route {
            @let Pixel { x, y } = projection.centre_of(stop);
            circle.stop cx=(x) cy=(y) r="15" fill=(colour(2)) opacity="0.4" {}
        }
    }
}

fn ship_marker(centre: Pixel) -> Markup {
    html! {
        polygon.ship points=(hexagon(centre, hex_radius() - 2.0)) data-x=(centre.x) data-y=(centre.y)
            fill="none" stroke=(colour(0)) stroke-width="3.5" {}
    }
}

/// A filled disc has fuel, and a hollow one has none that is known. The ring is the zone.
fn world_marks(hex: Hex, world: &World, has_fuel: bool) -> Markup {
    let fill = if has_fuel { colour(0) } else { "none" };
    let stroke = if has_fuel { colour(0) } else { "currentColor" };
    html! {
        circle.target r="29" fill-opacity="0" {}
        @if let Some(ring) = zone_colour(world.zone) { circle r="11.5" fill="none" stroke=(ring) stroke-width="2.5" {} }
        circle r="6" fill=(fill) stroke=(stroke) stroke-width="1.5" {}
        @if world.has_gas_giant() { circle cx="18" cy="-7" r="2.5" {} }
        text x="-20" y="4" font-size="12" font-weight="600" { (world.port().unwrap_or('?')) }
        text y="-19" font-size="8" opacity="0.55" { (hex.local()) }
        text y="24" { (harmless(&world.name)) }
    }
}

fn zone_colour(zone: Zone) -> Option<&'static str> {
    match zone {
        Zone::Green => None,
        Zone::Amber => Some(AMBER),
        Zone::Red => Some(RED),
    }
}

/// The `points` of its six corners.
fn hexagon(centre: Pixel, radius: f64) -> String {
    let mut points = String::new();
    for corner in 0..6 {
        let (sin, cos) = (f64::from(corner) * FRAC_PI_3).sin_cos();
        points += &format!("{},{} ", px(centre.x + radius * cos), px(centre.y + radius * sin));
    }
    points
}

/// One tile of the grid holds a whole hex, and the edge that joins it to the next.
fn grid_pattern() -> Markup {
    let radius = hex_radius();
    let middle = SCALE / 2.0;
    html! {
        pattern #grid patternUnits="userSpaceOnUse" x=(-radius) y=(-middle) width=(3.0 * radius) height=(SCALE) {
            g fill="none" stroke="currentColor" opacity="0.2" {
                polygon points=(hexagon(Pixel { x: radius, y: middle }, radius)) {}
                line x1=(px(2.0 * radius)) x2=(px(3.0 * radius)) y1=(middle) y2=(middle) {}
            }
        }
    }
}
