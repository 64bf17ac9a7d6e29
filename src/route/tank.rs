//! The fuel aboard, by grade.

use super::ship::Ship;

pub(super) const MOST_GRADES: usize = 3;
const WORST: usize = MOST_GRADES - 1;
/// Amounts this close are the same.
const SLACK: f64 = 1e-6;

/// How much there is of each grade or better. Better grades burn first.
#[derive(Clone, Copy)]
pub(super) struct Tank([f64; MOST_GRADES]);

impl Tank {
    fn total(self) -> f64 {
        self.0[WORST]
    }
}

/// How the cost of a leg depends on the grade that it burns.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Preference {
    AnyGrade,
    /// A grade that burns earlier never costs more.
    BestGrade,
    Unknown,
    /// More and better fuel is taken to be no worse. That is nearly so, and leaves far less to weigh.
    Rough,
}

/// A ship's figures. All are 0 where fuel is no concern.
#[derive(Clone, Copy)]
pub(super) struct Tanks {
    pub at_start: Tank,
    capacity: f64,
    burn_per_parsec: f64,
    upkeep: f64,
    may_run_dry: bool,
    preference: Preference,
}

impl Tanks {
    pub fn of(ship: &Ship, preference: Preference) -> Self {
        let counted = |amount: f64| if ship.tank.is_some() { amount.max(0.0) } else { 0.0 };
        Self {
            at_start: Tank(std::array::from_fn(|grade| ship.aboard.iter().take(grade + 1).copied().map(counted).sum())),
            capacity: ship.tank.map_or(0.0, counted),
            burn_per_parsec: counted(ship.burn_per_parsec),
            upkeep: counted(ship.upkeep),
            may_run_dry: ship.may_run_dry,
            preference,
        }
    }

    /// How much would fill it; nothing if it is full.
    pub fn room_in(&self, tank: Tank) -> Option<f64> {
        Some(self.capacity - tank.total()).filter(|room| *room > SLACK)
    }

    pub fn filled(&self, mut tank: Tank, grade: usize) -> Tank {
        let room = self.capacity - tank.total();
        tank.0[grade..].iter_mut().for_each(|held| *held += room);
        tank
    }

    /// How much more it takes to go this far, or less than 0 if there is some to spare.
    pub fn shortfall(&self, tank: Tank, parsecs: i32) -> f64 {
        self.burn_per_parsec * f64::from(parsecs) - tank.total()
    }

    pub fn runs_dry(&self, tank: Tank, parsecs: i32) -> bool {
        self.shortfall(tank, parsecs) + self.upkeep > SLACK
    }

    /// What is left after a leg, and the worst grade that it burned; nothing if there is too little.
    pub fn after(&self, tank: Tank, parsecs: i32) -> Option<(Tank, usize)> {
        if !self.may_run_dry && self.runs_dry(tank, parsecs) {
            return None;
        }
        let needed = self.burn_per_parsec * f64::from(parsecs);
        let worst = tank.0.iter().position(|held| held + SLACK >= needed)?;
        let left = tank.total() - needed - self.upkeep;
        Some((Tank(tank.0.map(|held| (held - needed).min(left).max(0.0))), worst))
    }

    /// Whether every way on with `other` is open to `one` too, at no more cost.
    pub fn is_as_good(&self, one: Tank, other: Tank) -> bool {
        let covers = |one: f64, other: f64| one + SLACK >= other;
        let covers_all = |one: Tank, other: Tank| (0..MOST_GRADES).all(|grade| covers(one.0[grade], other.0[grade]));
        match self.preference {
            Preference::AnyGrade => covers(one.total(), other.total()),
            // More fuel is no gain if some of it is poor, since that takes up the room for better.
            Preference::BestGrade => {
                covers_all(one, other) && (covers(other.total(), one.total()) || covers(one.0[0], one.total()))
            }
            Preference::Unknown => covers_all(one, other) && covers_all(other, one),
            Preference::Rough => covers_all(one, other),
        }
    }

    /// Whether it is as good as any that the ship could have.
    pub fn is_ideal(&self, tank: Tank) -> bool {
        let brimming = Tank([self.capacity.max(self.at_start.total()); MOST_GRADES]);
        self.preference != Preference::Unknown && self.is_as_good(tank, brimming)
    }
}
