//! Flying a route that has been planned.

use super::plan::{Leg, Route};
use crate::campaign::{
    Action, Assignment, Attempt, Entry, FlightLeg, Game, Order, PlayOptions, RouteOrder, SaveStatus,
};
use crate::names::input::{REFUEL, TO};
use crate::names::procedure::ROUTE_FLY;
use crate::script::{Event, Line};
use crate::{Result, error};

impl Route {
    /// What a flight of it is, for its entry. `order` is the one that it was planned for.
    pub fn flight(&self, order: &RouteOrder) -> Action {
        Action::Flight { order: order.clone().into(), to: self.to.clone() }
    }

    /// The waypoints that a flight of it has yet to call at.
    pub fn waypoints_ahead<'a>(&self, order: &'a RouteOrder, flight: &Entry) -> &'a [String] {
        let arrivals = self.arrivals(flight);
        &order.via[self.legs_to_waypoints.partition_point(|&legs| legs <= arrivals)..]
    }

    /// How many legs reached their ends. Only the last that was flown can have gone astray.
    fn arrivals(&self, flight: &Entry) -> usize {
        let flown = flight.report.stops.len();
        let went_astray = self.legs[..flown].last().is_some_and(|leg| leg.to != flight.report.place);
        flown - usize::from(went_astray)
    }
}

/// Flies the route as one entry, and stops when something goes wrong.
pub fn fly(game: &Game, order: &RouteOrder, route: &Route, options: &PlayOptions) -> Result<Attempt> {
    let here = game.host.place_in(&game.situation()?);
    if route.from != here {
        return Err(error!("the route starts at {}, but the ship is at {here}", route.from)
            .hint("leave out where it starts: route TO --fly"));
    }
    if route.legs.is_empty() {
        return Err(error!("the ship is already at {here}").hint("name somewhere else"));
    }
    let legs: Vec<FlightLeg> = route.legs.iter().map(|leg| leg_to_fly(leg, order)).collect();
    game.fly(route.flight(order), &legs, options, |flight| {
        if route.arrivals(flight) == route.legs.len() {
            return;
        }
        let mut advice = format!("stopped after {} of {}", flight.report.stops.len(), route.legs.len());
        if game.save_status(options) == SaveStatus::Saved {
            let rest = RouteOrder { via: route.waypoints_ahead(order, flight).to_vec(), ..order.clone() };
            advice += &format!("; when ready, go on with: {}", command_for(&rest, options.secret));
        }
        flight.lines.push(Line::unlabelled(Event::Advice(advice)));
        flight.report.summary.push(format!("stopped at {}", flight.report.place.short_name()));
    })
}

fn leg_to_fly(leg: &Leg, order: &RouteOrder) -> FlightLeg {
    let mut assignments = vec![Assignment::new(TO, leg.to.as_str())];
    if let Some(refuel) = &leg.refuel {
        assignments.push(Assignment::new(REFUEL, refuel));
    }
    assignments.extend_from_slice(&order.step_inputs);
    FlightLeg { from: leg.from.clone(), to: leg.to.clone(), order: Order { assignments, ..Order::bare(ROUTE_FLY) } }
}

/// What to type in order to fly it from wherever the ship is.
fn command_for(order: &RouteOrder, is_secret: bool) -> String {
    let quoted = |text: &str| shlex::try_quote(text).unwrap_or_default().into_owned();
    let mut command = format!("route {}", quoted(&order.to));
    for option in order.options() {
        command += &format!(" {}={}", quoted(&option.name), quoted(&option.value));
    }
    command + if is_secret { " --fly --secret" } else { " --fly" }
}
