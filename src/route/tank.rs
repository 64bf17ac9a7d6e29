//! The fuel aboard, by grade.

use super::pricing::Ship;

pub(super) const MOST_GRADES: usize = 3;
const WORST: usize = MOST_GRADES - 1;

/// How much there is of each grade or better, in [`Tanks`]' drops. Better grades burn first.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Tank([u32; MOST_GRADES]);

impl Tank {
    fn total(self) -> u32 {
        self.0[WORST]
    }
}

/// How the cost of a leg depends on the grade that it burns.
#[derive(Clone, Copy)]
pub(super) enum Preference {
    AnyGrade,
    /// A grade that burns earlier never costs more.
    BestGrade,
    Unknown,
}

/// A ship's figures in whole drops, so that fuel adds up exactly. All are 0 where fuel is no concern.
#[derive(Clone, Copy)]
pub(super) struct Tanks {
    pub at_start: Tank,
    drops_in_a_unit: f64,
    capacity: u32,
    burn_per_parsec: u32,
    upkeep: u32,
    may_run_dry: bool,
    preference: Preference,
}

impl Tanks {
    pub fn of(ship: &Ship, preference: Preference) -> Self {
        let most = |capacity: f64| capacity.max(ship.aboard.iter().sum()).max(1.0);
        let drops_in_a_unit = ship.tank.map_or(0.0, |capacity| 10f64.powf(9.0 - most(capacity).log10().ceil()));
        let drops = |amount: f64| (amount * drops_in_a_unit).round() as u32;
        // Rounding down lets three legs that each take a third of the tank be made.
        let drops_used = |amount: f64| (amount * drops_in_a_unit + 1e-3) as u32;
        Self {
            at_start: Tank(std::array::from_fn(|grade| drops(ship.aboard.iter().take(grade + 1).sum()))),
            drops_in_a_unit,
            capacity: drops(ship.tank.unwrap_or(0.0)),
            burn_per_parsec: drops_used(ship.burn_per_parsec),
            upkeep: drops_used(ship.upkeep),
            may_run_dry: ship.may_run_dry,
            preference,
        }
    }

    /// How much would fill it, in the pack's units; nothing if it is full.
    pub fn room_in(&self, tank: Tank) -> Option<f64> {
        (tank.total() < self.capacity).then(|| f64::from(self.capacity - tank.total()) / self.drops_in_a_unit)
    }

    /// The least that must be taken on to go this far, in the pack's units.
    pub fn short_of(&self, parsecs: i32, tank: Tank) -> f64 {
        let drops = f64::from(self.burn_per_parsec) * f64::from(parsecs) - f64::from(tank.total());
        if drops > 0.0 { drops / self.drops_in_a_unit } else { 0.0 }
    }

    pub fn filled(&self, mut tank: Tank, grade: usize) -> Tank {
        let room = self.capacity.saturating_sub(tank.total());
        tank.0[grade..].iter_mut().for_each(|held| *held += room);
        tank
    }

    fn burn_for(&self, parsecs: i32) -> u32 {
        self.burn_per_parsec.saturating_mul(parsecs.unsigned_abs())
    }

    pub fn runs_dry(&self, tank: Tank, parsecs: i32) -> bool {
        tank.total() < self.burn_for(parsecs).saturating_add(self.upkeep)
    }

    /// What is left after a leg, and the worst grade that it burned; nothing if there is too little.
    pub fn after(&self, tank: Tank, parsecs: i32) -> Option<(Tank, usize)> {
        let needed = self.burn_for(parsecs);
        let left = tank.total().checked_sub(needed)?.saturating_sub(self.upkeep);
        if !self.may_run_dry && self.runs_dry(tank, parsecs) {
            return None;
        }
        let worst = tank.0.iter().position(|&held| held >= needed)?;
        Some((Tank(tank.0.map(|held| held.saturating_sub(needed).min(left))), worst))
    }

    /// Whether every way on with `other` is open to `one` too, at no more cost.
    pub fn is_as_good(&self, one: Tank, other: Tank) -> bool {
        let has_as_much = |grade: usize| one.0[grade] >= other.0[grade];
        match self.preference {
            Preference::AnyGrade => has_as_much(WORST),
            // More fuel is no gain if some of it is poor, since that takes up the room for better.
            Preference::BestGrade => {
                (0..MOST_GRADES).all(has_as_much) && (one.total() == other.total() || one.0[0] == one.total())
            }
            Preference::Unknown => one == other,
        }
    }

    /// Whether it is as good as any that the ship could have.
    pub fn is_ideal(&self, tank: Tank) -> bool {
        let brimming = Tank([self.capacity.max(self.at_start.total()); MOST_GRADES]);
        !matches!(self.preference, Preference::Unknown) && self.is_as_good(tank, brimming)
    }
}
