//! Flying a route that has been planned.

use super::request::Request;
use super::{Leg, Route};
use crate::campaign::{Assignment, Entry, Game, Order, Turn};
use crate::map::short_name;
use crate::script::World;
use crate::{Result, error};

impl Route {
    /// What a flight of it is called in the log.
    pub fn order(&self) -> Order {
        let to = Assignment { name: "to".into(), value: short_name(&self.to).to_owned() };
        Order { procedure: "route".into(), assignments: vec![to], ..Order::default() }
    }

    /// How many legs have reached their ends, if `flown` were begun and the ship is now at `place`.
    fn arrivals(&self, flown: usize, place: &str) -> usize {
        flown - usize::from(self.legs[..flown].last().is_some_and(|leg| leg.to != place))
    }
}

/// Flies the route as one entry, and stops when something goes wrong. `whole` is [`Route::order`] with any options.
pub fn fly(game: &Game, request: &Request, route: &Route, whole: &Order) -> Result<Entry> {
    let here = game.host.place_in(&game.world()?);
    if route.from != here {
        return Err(error!("the route starts at {}, but the ship is at {here}", route.from)
            .hint("leave out where it starts: route TO --fly"));
    }
    if route.legs.is_empty() {
        return Err(error!("the ship is already at {here}").hint("name somewhere else"));
    }
    let turn = |leg: &Leg| {
        let given = [("to", Some(&leg.to)), ("refuel", leg.refuel.as_ref())];
        let given =
            given.into_iter().filter_map(|(name, value)| Some(Assignment { name: name.into(), value: value?.clone() }));
        let order = Order {
            procedure: "route_fly".into(),
            assignments: given.chain(request.step_inputs.clone()).collect(),
            person: whole.person.clone(),
            dice: whole.dice.clone(),
            ..Order::default()
        };
        Turn { title: format!("{} to {}", short_name(&leg.from), short_name(&leg.to)), order }
    };
    let way_on = |flown: usize, world: &World| {
        let arrivals = route.arrivals(flown, &game.host.place_in(world));
        let rest = request.onward_from(route.legs_to_waypoints.partition_point(|&legs| legs <= arrivals));
        (arrivals < route.legs.len())
            .then(|| format!("route {rest} --fly{}", if whole.secret { " --secret" } else { "" }))
    };
    game.run_series(whole, &route.legs.iter().map(turn).collect::<Vec<_>>(), way_on)
}
