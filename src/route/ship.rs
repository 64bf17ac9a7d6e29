//! The ship, as routes see it.

use serde::Deserialize;

use super::ask::ask;
use super::tank::MOST_GRADES;
use crate::campaign::Game;
use crate::names::procedure::ROUTE_SHIP;
use crate::script::{Record, Situation};
use crate::{Result, error};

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
    /// Whether it may set out on a leg without the fuel for that.
    #[serde(skip)]
    pub(super) may_run_dry: bool,
}

impl Ship {
    pub fn of(game: &Game, situation: &Situation) -> Result<Self> {
        let ship: Self = ask(game, situation, ROUTE_SHIP, Record::new())?;
        if ship.range > LONGEST_RANGE || ship.grades.len() > MOST_GRADES {
            return Err(error!("`route_ship` gives more than routes can handle")
                .hint(format!("keep to a range of {LONGEST_RANGE} and {MOST_GRADES} grades")));
        }
        Ok(ship)
    }

    pub fn burn_for(&self, parsecs: i32) -> f64 {
        self.burn_per_parsec * f64::from(parsecs)
    }

    /// Whether the longest jump that full tanks allow leaves enough for the upkeep.
    pub(super) fn has_room_for_upkeep(&self) -> bool {
        let Some(tank) = self.tank else { return true };
        let longest = (1..=self.range).rev().find(|&parsecs| self.burn_for(parsecs) <= tank);
        longest.is_none_or(|parsecs| tank - self.burn_for(parsecs) >= self.upkeep)
    }

    pub fn without_tanks(&self) -> Self {
        Self { tank: None, ..self.clone() }
    }
}
