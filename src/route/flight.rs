//! Flying a route that has been planned.

use super::request::RouteOrder;
use super::{Leg, Route};
use crate::campaign::{Assignment, Entry, Game, Order, Turn};
use crate::script::{Line, LineKind};
use crate::{Result, error};

impl Route {
    /// What a flight of it is called in the log.
    pub fn order(&self) -> Order {
        let to = Assignment { name: "to".into(), value: self.to.short_name().to_owned() };
        Order { procedure: "route".into(), assignments: vec![to], ..Order::default() }
    }

    /// The waypoints that a flight of it has yet to call at.
    pub fn waypoints_ahead<'r>(&self, request: &'r RouteOrder, flight: &Entry) -> &'r [String] {
        let arrivals = self.arrivals(flight);
        &request.via[self.legs_to_waypoints.partition_point(|&legs| legs <= arrivals)..]
    }

    /// How many legs reached their ends. Only the last that was flown can have gone astray.
    fn arrivals(&self, flight: &Entry) -> usize {
        let flown = flight.stops.len();
        flown - usize::from(self.legs[..flown].last().is_some_and(|leg| leg.to != flight.place))
    }
}

/// Flies the route as one entry, and stops when something goes wrong. `whole` is [`Route::order`] with any options.
pub fn fly(game: &Game, request: &RouteOrder, route: &Route, whole: &Order) -> Result<Entry> {
    let here = game.host.place_in(&game.situation()?);
    if route.from != here {
        return Err(error!("the route starts at {}, but the ship is at {here}", route.from)
            .hint("leave out where it starts: route TO --fly"));
    }
    if route.legs.is_empty() {
        return Err(error!("the ship is already at {here}").hint("name somewhere else"));
    }
    let turn = |leg: &Leg| {
        let given = [("to", Some(leg.to.as_str())), ("refuel", leg.refuel.as_deref())];
        let given = given
            .into_iter()
            .filter_map(|(name, value)| Some(Assignment { name: name.into(), value: value?.to_owned() }));
        let order = Order {
            procedure: "route_fly".into(),
            assignments: given.chain(request.step_inputs.clone()).collect(),
            person: whole.person.clone(),
            dice: whole.dice.clone(),
            ..Order::default()
        };
        Turn { title: format!("{} to {}", leg.from.short_name(), leg.to.short_name()), order }
    };
    game.run_series(whole, &route.legs.iter().map(turn).collect::<Vec<_>>(), |flight| {
        if route.arrivals(flight) == route.legs.len() {
            return;
        }
        let mut warning = format!("stopped after {} of {}", flight.stops.len(), route.legs.len());
        if game.saves(whole).is_some() {
            let rest = request.by_way_of(route.waypoints_ahead(request, flight));
            let secret = if whole.secret { " --secret" } else { "" };
            warning += &format!("; when ready, go on with: route {rest} --fly{secret}");
        }
        flight.lines.push(Line::new(LineKind::Warning, Line::AFTERWORD, warning));
        flight.summary.push(format!("stopped at {}", flight.place.short_name()));
    })
}
