//! The search's shortcuts against a search with none: every place with every mix of fuel, cheapest first.

use std::collections::{BTreeSet, HashSet};

use jumptape::map::{Hex, Local, Position};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::support::{Desk, assert_has, seeded};

const SIDE: usize = 6;
const PORTS: [char; 4] = ['A', 'B', 'C', 'X'];
const JUMP: u32 = 1_000;

/// A place, the stops made, and the good and poor fuel aboard.
type State = (usize, usize, [u32; 2]);

#[derive(Debug)]
struct Puzzle {
    /// A hex with no port has no world.
    ports: Vec<Option<usize>>,
    /// For each class of port, the price of each grade that it sells.
    fuel: Vec<[Option<u32>; 2]>,
    /// For each distance, the toll with each grade, unless such a leg is refused.
    tolls: Vec<[Option<u32>; 2]>,
    tank: u32,
    upkeep: u32,
    aboard: [u32; 2],
    stops: Vec<usize>,
}

fn puzzles() -> impl Strategy<Value = Puzzle> {
    let price = |chance, most: u32| prop::option::weighted(chance, 0..most);
    // Most rules make poor fuel the dearer to burn, and the search leans on that where it holds.
    let usual = (0..30u32, 0..60u32).prop_map(|(good, more)| [Some(good), Some(good + more)]);
    let tolls = prop_oneof![3 => vec(usual, 1..=3), 1 => vec([price(0.8, 60), price(0.8, 60)], 1..=3)];
    let ports = vec(prop::option::weighted(0.7, 0..PORTS.len()), SIDE * SIDE);
    let fuel = vec([price(0.4, 6), price(0.6, 3)], PORTS.len());
    (ports, fuel, tolls, (4..=14u32, 0..=1u32, [0..=6u32, 0..=6u32]), vec(0..SIDE * SIDE, 2..=3)).prop_map(
        |(ports, fuel, tolls, (tank, upkeep, aboard), stops)| Puzzle {
            ports,
            fuel,
            tolls,
            tank,
            upkeep,
            aboard,
            stops,
        },
    )
}

fn local(place: usize) -> Local {
    Local((place / SIDE + 1) as i32, (place % SIDE + 1) as i32)
}

fn in_lua(pairs: &[[Option<u32>; 2]]) -> String {
    let pair = |pair: &[Option<u32>; 2]| pair.map(|price| price.map_or("false".into(), |price| price.to_string()));
    format!("{{ {} }}", pairs.iter().map(|each| format!("{{ {} }}, ", pair(each).join(", "))).collect::<String>())
}

impl Puzzle {
    const BURN: u32 = 2;

    /// The pack counts fuel in thirds, which do not add up exactly.
    fn desk(&self) -> Desk {
        let Self { tank, upkeep, aboard: [good, poor], .. } = self;
        let (desk, range, burn) = (Desk::empty(), self.tolls.len(), Self::BURN);
        let world =
            |(place, port): (usize, &Option<usize>)| Some(format!("{},{}000000-0\n", local(place), PORTS[(*port)?]));
        desk.write(
            "map.csv",
            format!("Hex,UWP\n{}", self.ports.iter().enumerate().filter_map(world).collect::<String>()),
        );
        let procedure = |name: &str, inputs: &str, body: String| {
            let script = format!("return {{ inputs = {{ {inputs} }}, run = function(input)\n{body}\nend }}");
            desk.write(&format!("scripts/puzzle/{name}.lua"), script);
        };
        procedure(
            "route_ship",
            "",
            format!(
                "return {{ range = {range}, tank = {tank} / 3, grades = {{ '1', '2' }}, aboard = {{ {good} / 3, {poor} / 3 }},
              burn_per_parsec = {burn} / 3, upkeep = {upkeep} / 3 }}"
            ),
        );
        procedure(
            "route_stop",
            "{ name = 'port', type = 'text' }",
            format!(
                "local offers = {{}}
            for grade, price in ipairs(({})[string.find('ABCX', input.port)]) do
              if price then table.insert(offers, {{ name = 'buy', grade = grade, price = price * 3 }}) end
            end
            return offers",
                in_lua(&self.fuel)
            ),
        );
        procedure(
            "route_leg",
            "",
            format!(
                "local toll = ({})[input.distance][tonumber(input.grade)]
            if not toll then run.refuse('not that leg') end
            ledger.pay('tolls', toll)
            return {{ arrived = true }}",
                in_lua(&self.tolls)
            ),
        );
        desk
    }

    /// Each way on from a state, with what it costs in money and in jumps and parsecs.
    fn moves(&self, (here, made, [good, poor]): State, reserve: u32) -> Vec<(State, [u32; 2])> {
        let mut moves = Vec::new();
        let room = self.tank.saturating_sub(good + poor);
        let sold = self.ports[here].map_or([None; 2], |port| self.fuel[port]);
        for (price, tanks) in sold.into_iter().zip([[good + room, poor], [good, poor + room]]) {
            moves.extend(price.map(|price| ((here, made, tanks), [price * room, 0])));
        }
        let hex = |place| Hex::at(Position(0, 0), local(place));
        for to in (0..SIDE * SIDE).filter(|to| *to != here && (self.ports[*to].is_some() || self.stops.contains(to))) {
            let parsecs = hex(here).distance(hex(to)) as u32;
            let needed = parsecs * Self::BURN;
            let toll = self.tolls.get(parsecs as usize - 1).and_then(|tolls| tolls[usize::from(needed > good)]);
            let Some(toll) = toll.filter(|_| needed + reserve <= good + poor) else { continue };
            let [good, poor] = [good.saturating_sub(needed), poor - needed.saturating_sub(good)];
            let left = [good.saturating_sub(self.upkeep.saturating_sub(poor)), poor.saturating_sub(self.upkeep)];
            moves.push(((to, made, left), [toll, JUMP + parsecs]));
        }
        moves
    }

    /// The tanks may run dry only if there is no other route, or if the longest jump empties them.
    fn least(&self, measure: usize) -> Option<u32> {
        let longest = (self.tolls.len() as u32).min(self.tank / Self::BURN);
        let reserve = if self.tank < longest * Self::BURN + self.upkeep { 0 } else { self.upkeep };
        self.least_keeping(reserve, measure).or_else(|| self.least_keeping(0, measure))
    }

    fn least_keeping(&self, reserve: u32, measure: usize) -> Option<u32> {
        let (mut waiting, mut done) = (BTreeSet::from([(0, (self.stops[0], 0, self.aboard))]), HashSet::new());
        while let Some((cost, (here, made, tanks))) = waiting.pop_first() {
            let made = made + self.stops[made..].iter().take_while(|&&stop| stop == here).count();
            if made == self.stops.len() {
                return Some(cost);
            } else if done.insert((here, made, tanks)) {
                waiting.extend(
                    self.moves((here, made, tanks), reserve)
                        .into_iter()
                        .map(|(next, costs)| (cost + costs[measure], next)),
                );
            }
        }
        None
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn no_route_is_better_than_the_one_that_is_found(puzzle in puzzles()) {
        let (desk, stops) = (puzzle.desk(), puzzle.stops.iter().map(|&stop| local(stop)).collect::<Vec<_>>());
        let via = if let [_, via, _] = stops[..] { format!("via={via}") } else { String::new() };
        let route = format!("route {} {} {via} --map map.csv --packs . --rules puzzle", stops[0], stops[stops.len() - 1]);
        match puzzle.least(0).zip(puzzle.least(1)) {
            None => assert_has(&desk.fails(&route), "refused: "),
            Some((money, jumps)) => {
                prop_assert_eq!(desk.json(&format!("{route} by=money"))["cost"].as_f64().map(f64::round), Some(money.into()));
                let fewest = desk.json(&route);
                prop_assert_eq!([&fewest["jumps"], &fewest["parsecs"]], [jumps / JUMP, jumps % JUMP]);
            }
        }
    }
}
