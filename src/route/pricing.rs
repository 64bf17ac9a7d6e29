//! What the pack says of each stop and of each leg. Each different question is put once.

use std::cell::{Cell, RefCell};
use std::collections::hash_map;
use std::rc::Rc;
use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::ask::ask;
use super::ship::Ship;
use crate::campaign::{Game, Order, RouteOrder};
use crate::error::Kind;
use crate::map::{Map, Sort, Sorter, Trait, World};
use crate::names::input::{DISTANCE, GRADE, REFUEL};
use crate::names::procedure::{APPRAISAL, ROUTE_LEG, ROUTE_STOP};
use crate::names::result::{ARRIVED, DAILY_OVERHEADS};
use crate::odds::{self, ELAPSED, Options};
use crate::script::{Procedure, Record, Situation, Value};
use crate::{Result, error};

/// Past this, asking the price of fuel everywhere would take longer than it could save.
const MOST_SORTS_SURVEYED: usize = 1_000;

/// One way of filling the tanks at a world, as `route_stop` returns it.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FuelOffer {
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
pub(super) type Filling = (FuelOffer, f64);

/// All that a leg's price depends on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct LegKind {
    pub parsecs: i32,
    /// The worst grade of fuel that it burns, counted from 0.
    pub grade: usize,
}

fn first() -> usize {
    1
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Price {
    pub days: f64,
    pub cost: f64,
    pub risk: f64,
}

type Offers = Rc<[FuelOffer]>;

pub(super) struct Pricing<'a> {
    pub ship: Ship,
    game: &'a Game,
    situation: Situation,
    order: &'a RouteOrder,
    refuel: Option<&'a str>,
    daily_overheads: f64,
    stop: Rc<Procedure>,
    /// Worlds are asked about once if they are alike in the traits that `route_stop` declares as inputs.
    sorter: Sorter,
    stops: RefCell<FxHashMap<Sort<'a>, Offers>>,
    legs: RefCell<FxHashMap<LegKind, Result<Price>>>,
    time_taken: Cell<Duration>,
}

impl<'a> Pricing<'a> {
    pub fn new(game: &'a Game, situation: Situation, order: &'a RouteOrder) -> Result<Self> {
        let began = Instant::now();
        let stop = game.host.procedure_named(ROUTE_STOP)?;
        if order.refuel.is_some() {
            stop.input_typed(REFUEL)?;
        }
        let appraisal: Value = ask(game, &situation, APPRAISAL, Record::new())?;
        let daily_overheads = appraisal.get(DAILY_OVERHEADS).and_then(Value::as_number).unwrap_or(0.0);
        Ok(Self {
            ship: Ship::of(game, &situation)?,
            game,
            situation,
            order,
            refuel: order.refuel.as_deref(),
            daily_overheads,
            sorter: Sorter::by(|name| stop.input(name).is_some()),
            stop,
            stops: RefCell::default(),
            legs: RefCell::default(),
            time_taken: began.elapsed().into(),
        })
    }

    /// The choice of fuel that was asked for, if any, and the prices without it.
    pub fn with_any_fuel<'b>(&self) -> Option<(&'b str, Pricing<'b>)>
    where
        'a: 'b,
    {
        let (choice, pricing) = (self.refuel?, Pricing::new(self.game, self.situation.clone(), self.order).ok()?);
        Some((choice, Pricing { refuel: None, ..pricing }))
    }

    /// How long the pack has taken over its answers.
    pub fn time_taken(&self) -> Duration {
        self.time_taken.get()
    }

    fn timed<T>(&self, asking: impl FnOnce() -> T) -> T {
        let began = Instant::now();
        let answer = asking();
        self.time_taken.update(|taken| taken + began.elapsed());
        answer
    }

    /// The ways to get fuel at a world, the pack's first choice first.
    pub fn offers(&self, world: &'a World) -> Result<Offers> {
        match self.stops.borrow_mut().entry(self.sorter.sort(world)) {
            hash_map::Entry::Occupied(known) => Ok(known.get().clone()),
            hash_map::Entry::Vacant(new) => Ok(new.insert(self.timed(|| self.ask_for_offers(world))?).clone()),
        }
    }

    /// A price that no fuel on the map is under.
    pub fn lowest_price(&self, map: &'a Map) -> f64 {
        let mut lowest = f64::INFINITY;
        for (_, world) in map.worlds() {
            // A world that the pack cannot answer for is a fault only if the search comes to it.
            let Ok(offers) = self.offers(world) else { return 0.0 };
            lowest = offers.iter().map(|offer| offer.price).fold(lowest, f64::min);
            if lowest == 0.0 || self.stops.borrow().len() > MOST_SORTS_SURVEYED {
                return 0.0;
            }
        }
        if lowest.is_finite() { lowest } else { 0.0 }
    }

    fn ask_for_offers(&self, world: &World) -> Result<Offers> {
        let value = |known: Trait| match known {
            Trait::Text(text) => Value::from(text),
            Trait::Digit(digit) => Value::from(f64::from(digit)),
        };
        let declared = world.traits().filter(|(name, _)| self.stop.input(name).is_some());
        let mut inputs: Record = declared.map(|(name, known)| (name.into(), value(known))).collect();
        if let Some(refuel) = self.refuel {
            inputs.insert(REFUEL.into(), refuel.into());
        }
        // No fuel is promised where the map does not say what the pack must know.
        let mut required = self.stop.inputs.iter().filter(|input| input.is_required()).map(|input| &input.name);
        if required.any(|name| World::has_trait(name) && !inputs.contains_key(name)) {
            return Ok(Offers::default());
        }
        let offers: Vec<FuelOffer> = ask(self.game, &self.situation, ROUTE_STOP, inputs)?;
        let grades = 1..=self.ship.grades.len().max(1);
        let is_sound = |offer: &FuelOffer| grades.contains(&offer.grade) && offer.price >= 0.0 && offer.days >= 0.0;
        if let Some(odd) = offers.iter().find(|offer| !is_sound(offer)) {
            return Err(error!("`route_stop` offers `{}` with a grade, price or time that cannot be", odd.name)
                .hint("count grades from 1, and keep price and days at 0 or more"));
        }
        Ok(offers.into())
    }

    /// What taking on an amount of fuel adds to a leg.
    pub fn filling(&self, offer: &FuelOffer, amount: f64) -> Price {
        Price { days: offer.days, cost: offer.price * amount + offer.days * self.daily_overheads, risk: 0.0 }
    }

    /// The means of the pack's `route_leg`, or inside, why it refuses such a leg.
    pub fn leg(&self, kind: LegKind) -> Result<Result<Price>> {
        let known = self.legs.borrow().get(&kind).cloned();
        let price = known.unwrap_or_else(|| self.timed(|| self.work_out(kind)));
        self.legs.borrow_mut().insert(kind, price.clone());
        match price {
            Err(error) if error.kind != Kind::Refusal => Err(error),
            price => Ok(price),
        }
    }

    fn work_out(&self, kind: LegKind) -> Result<Price> {
        let host = &self.game.host;
        let mut leg = Order { assignments: self.order.step_inputs.clone(), ..Order::bare(ROUTE_LEG) }.prepare(host)?;
        leg.call.inputs.insert(DISTANCE.into(), Value::from(f64::from(kind.parsecs)));
        if let Some(grade) = self.ship.grades.get(kind.grade) {
            leg.call.inputs.insert(GRADE.into(), Value::from(grade.as_str()));
        }
        let options = Options { with_cost: true, means_only: true, ..Options::default() };
        let odds = odds::of_procedure(host, &self.situation, &leg, &options)?;

        let Some(arrived) = odds.fields.get(ARRIVED) else {
            return Err(error!("`route_leg` does not say whether the ship `arrived`").hint("return { arrived = … }"));
        };
        let (Some(seconds), Some(cost)) = (odds.fields.get(ELAPSED).and_then(|field| field.mean), odds.cost) else {
            return Err(error!("a leg has no mean time or cost, as ever rarer outcomes keep moving them")
                .hint("put a limit on the loop that they come from"));
        };
        let gets_there = arrived.chance_of(&Value::Bool(true)) * (1.0 - odds.chance_of_refusal());
        Ok(Price { days: seconds / host.rules.calendar.day() as f64, cost, risk: (1.0 - gets_there).max(0.0) })
    }
}
