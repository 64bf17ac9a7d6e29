//! What the pack says of the ship, of each stop and of each leg. Each different question is put once.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use smol_str::SmolStr;

use super::request::Request;
use super::tank::MOST_GRADES;
use crate::campaign::{Assignment, Game, Order};
use crate::dice::Generator;
use crate::error::Kind;
use crate::map::{self, Trait};
use crate::odds::{self, ELAPSED, Options};
use crate::script::{Playthrough, Record, Value, World};
use crate::{Error, Result, error};

const LONGEST_RANGE: i32 = 36;

/// What `route_ship` returns.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ship {
    /// The longest leg, in parsecs.
    pub range: i32,
    /// Without one, fuel is no concern.
    pub tank: Option<f64>,
    /// Grades of fuel, in the order in which they burn.
    #[serde(default)]
    pub grades: Vec<String>,
    /// How much of each is aboard.
    #[serde(default)]
    pub aboard: Vec<f64>,
    #[serde(default)]
    pub burn_per_parsec: f64,
    /// Fuel used on each leg besides the jump's, last grade first.
    #[serde(default)]
    pub upkeep: f64,
}

impl Ship {
    pub fn of(game: &Game, world: &World) -> Result<Self> {
        let ship: Self = ask(game, world, "route_ship", Record::new())?;
        if ship.range > LONGEST_RANGE || ship.grades.len() > MOST_GRADES {
            return Err(error!("`route_ship` gives more than routes can handle")
                .hint(format!("keep to a range of {LONGEST_RANGE} and {MOST_GRADES} grades")));
        }
        Ok(ship)
    }

    pub fn burn_for(&self, parsecs: i32) -> f64 {
        self.burn_per_parsec * f64::from(parsecs)
    }

    pub fn without_tanks(&self) -> Self {
        Self { tank: None, ..self.clone() }
    }
}

/// One way of filling the tanks at a world, as `route_stop` returns it.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Offer {
    pub name: String,
    /// Counted from 1 among the ship's grades.
    #[serde(default = "first")]
    pub grade: usize,
    /// For each unit of fuel.
    #[serde(default)]
    pub price: f64,
    #[serde(default)]
    pub days: f64,
}

/// An offer of fuel, and how much is taken.
pub(super) type Filling = (Rc<Offer>, f64);

fn first() -> usize {
    1
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Price {
    pub days: f64,
    pub cost: f64,
    pub risk: f64,
    daily_overheads: f64,
}

impl Price {
    /// With some fuel bought first.
    pub fn with(self, refuel: Option<&Filling>) -> Self {
        let Some((offer, amount)) = refuel else { return self };
        Self {
            days: self.days + offer.days,
            cost: self.cost + offer.price * amount + offer.days * self.daily_overheads,
            ..self
        }
    }
}

type Traits<'a> = [Option<Trait<'a>>; map::World::TRAITS.len()];
type Offers = Rc<[Rc<Offer>]>;

pub(super) struct Pricing<'a> {
    pub ship: Ship,
    game: &'a Game,
    world: World,
    request: &'a Request,
    daily_overheads: f64,
    /// The traits of a world that `route_stop` declares as inputs. Worlds alike in these are asked about once.
    traits: Vec<&'static str>,
    stops: RefCell<FxHashMap<Traits<'a>, Offers>>,
    legs: RefCell<FxHashMap<(i32, usize), Result<Price>>>,
}

impl<'a> Pricing<'a> {
    pub fn new(game: &'a Game, world: World, request: &'a Request) -> Result<Self> {
        let stop = game.host.procedure(game.rules().procedure("route_stop")?)?;
        if request.refuel.is_some() {
            stop.input_typed("refuel")?;
        }
        let traits = map::World::TRAITS.into_iter().filter(|name| stop.input(name).is_some()).collect();
        let appraisal: Value = ask(game, &world, "appraisal", Record::new())?;
        let daily_overheads = appraisal.get("daily_overheads").and_then(Value::as_number).unwrap_or(0.0);
        Ok(Self {
            ship: Ship::of(game, &world)?,
            game,
            world,
            request,
            daily_overheads,
            traits,
            stops: RefCell::default(),
            legs: RefCell::default(),
        })
    }

    /// The ways to get fuel at a world, the pack's first choice first.
    pub fn offers(&self, world: &'a map::World) -> Result<Offers> {
        let mut key: Traits = Default::default();
        key.iter_mut().zip(&self.traits).for_each(|(slot, name)| *slot = world.get(name));
        if let Some(known) = self.stops.borrow().get(&key) {
            return Ok(known.clone());
        }
        let value = |known: Trait| match known {
            Trait::Text(text) => Value::from(text),
            Trait::Digit(digit) => Value::from(f64::from(digit)),
        };
        let mut inputs: Record = self
            .traits
            .iter()
            .zip(key)
            .filter_map(|(&name, known)| Some((SmolStr::from(name), value(known?))))
            .collect();
        inputs.extend(self.request.refuel.as_deref().map(|refuel| ("refuel".into(), refuel.into())));
        let offers: Vec<Offer> = ask(self.game, &self.world, "route_stop", inputs)?;
        if let Some(odd) = offers.iter().find(|offer| {
            !(1..=self.ship.grades.len().max(1)).contains(&offer.grade) || offer.price < 0.0 || offer.days < 0.0
        }) {
            return Err(error!("`route_stop` offers `{}` with a grade, price or time that cannot be", odd.name)
                .hint("count grades from 1, and keep price and days at 0 or more"));
        }
        Ok(self.stops.borrow_mut().entry(key).or_insert(offers.into_iter().map(Rc::new).collect()).clone())
    }

    /// The means of the pack's `route_leg`, or inside, why it refuses such a leg.
    pub(super) fn leg(&self, parsecs: i32, grade: usize) -> Result<Result<Price>> {
        let known = self.legs.borrow().get(&(parsecs, grade)).cloned();
        let price = known.unwrap_or_else(|| self.work_out(parsecs, grade));
        self.legs.borrow_mut().insert((parsecs, grade), price.clone());
        match price {
            Err(error) if error.kind != Kind::Refusal => Err(error),
            price => Ok(price),
        }
    }

    fn work_out(&self, parsecs: i32, grade: usize) -> Result<Price> {
        let given = [("distance", Some(parsecs.to_string())), ("grade", self.ship.grades.get(grade).cloned())];
        let given = given.into_iter().filter_map(|(name, value)| Some(Assignment { name: name.into(), value: value? }));
        let order = Order {
            procedure: "route_leg".into(),
            assignments: given.chain(self.request.step_inputs.clone()).collect(),
            ..Order::default()
        };
        let host = &self.game.host;
        let odds = odds::of_procedure(
            host,
            &self.world,
            &order.prepare(host)?,
            &Options { with_cost: true, means_only: true, ..Options::default() },
        )?;
        let arrived = odds.fields.get("arrived").ok_or_else(|| {
            error!("`route_leg` does not say whether the ship `arrived`").hint("return { arrived = … }")
        })?;
        let refused: f64 = odds.refused.iter().map(|(_, p)| p).sum();
        Ok(Price {
            days: odds.fields.get(ELAPSED).and_then(|field| field.mean).unwrap_or(0.0)
                / host.rules.calendar.day() as f64,
            cost: odds.cost.unwrap_or(0.0),
            risk: (1.0 - arrived.chance_of(&Value::Bool(true)) * (1.0 - refused)).max(0.0),
            daily_overheads: self.daily_overheads,
        })
    }
}

fn ask<T: DeserializeOwned>(game: &Game, world: &World, procedure: &str, inputs: Record) -> Result<T> {
    let answer =
        Playthrough::silent(world.clone(), Generator::new(0)).run(&game.host, &game.host.call(procedure, inputs)?)?;
    serde_json::to_value(answer).and_then(serde_json::from_value).map_err(|cause| -> Error {
        error!("`{procedure}` returns something that routes cannot use: {cause}")
            .hint(format!("`jumptape rules show {procedure}` prints the versions beneath yours"))
    })
}
