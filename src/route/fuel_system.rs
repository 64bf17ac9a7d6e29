//! How a ship stores and burns fuel, and which of two tanks it is better off with.

use super::ship::Ship;
use super::tank::{MOST_GRADES, SLACK, Tank};

/// How the cost of a leg depends on the grade that it burns.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum GradePreference {
    /// Every grade costs the same.
    AnyGrade,
    /// A grade that burns earlier never costs more.
    BestGrade,
    /// A worse grade may cost less, so no tank can be called better than another.
    Unknown,
    /// More and better fuel is taken to be no worse. That is nearly so, and leaves far fewer routes to compare.
    Rough,
}

/// A ship's figures. All are 0 where fuel is no concern.
#[derive(Clone, Copy)]
pub(super) struct FuelSystem {
    pub at_start: Tank,
    capacity: f64,
    burn_per_parsec: f64,
    upkeep: f64,
    may_run_dry: bool,
    preference: GradePreference,
}

/// What a leg does to the fuel.
pub(super) struct Burn {
    pub left: Tank,
    pub worst_grade: usize,
}

impl FuelSystem {
    pub fn of(ship: &Ship, preference: GradePreference) -> Self {
        let counted = |amount: f64| if ship.tank.is_some() { amount.max(0.0) } else { 0.0 };
        let mut at_start = Tank::EMPTY;
        for (grade, &amount) in ship.aboard.iter().take(MOST_GRADES).enumerate() {
            at_start = at_start.with_more(counted(amount), grade);
        }
        Self {
            at_start,
            capacity: ship.tank.map_or(0.0, counted),
            burn_per_parsec: counted(ship.burn_per_parsec),
            upkeep: counted(ship.upkeep),
            may_run_dry: ship.may_run_dry,
            preference,
        }
    }

    /// How much would fill it; nothing if it is full.
    pub fn room_in(&self, tank: Tank) -> Option<f64> {
        let room = self.capacity - tank.total();
        if room > SLACK { Some(room) } else { None }
    }

    /// How much more it takes to go this far, or less than 0 if there is some to spare.
    pub fn shortfall(&self, tank: Tank, parsecs: i32) -> f64 {
        self.burn_per_parsec * f64::from(parsecs) - tank.total()
    }

    /// Whether a leg would leave too little for the ship's upkeep.
    pub fn runs_dry(&self, tank: Tank, parsecs: i32) -> bool {
        self.shortfall(tank, parsecs) + self.upkeep > SLACK
    }

    /// Nothing, if there is too little for the leg.
    pub fn burn(&self, tank: Tank, parsecs: i32) -> Option<Burn> {
        if !self.may_run_dry && self.runs_dry(tank, parsecs) {
            return None;
        }
        let burned = self.burn_per_parsec * f64::from(parsecs);
        let worst_grade = tank.worst_grade_in(burned)?;
        Some(Burn { left: tank.after_using(burned, self.upkeep), worst_grade })
    }

    /// Whether a ship with `one` can go wherever a ship with `other` can, at no more cost.
    pub fn is_as_good(&self, one: Tank, other: Tank) -> bool {
        match self.preference {
            GradePreference::AnyGrade => one.has_as_much_as(other),
            // Is more fuel always better? Not if some of it is poor. A ship that arrives empty can fill
            // up with the best, but one that arrives half full of poor fuel has to burn that too.
            GradePreference::BestGrade => one.covers(other) && (other.has_as_much_as(one) || one.is_all_best_grade()),
            GradePreference::Unknown => one.covers(other) && other.covers(one),
            GradePreference::Rough => one.covers(other),
        }
    }

    /// Whether it is as good as any that the ship could have.
    pub fn is_ideal(&self, tank: Tank) -> bool {
        let brimming = Tank::of_best_grade(self.capacity.max(self.at_start.total()));
        self.preference != GradePreference::Unknown && self.is_as_good(tank, brimming)
    }
}
