//! The fuel aboard, by grade.

use super::pricing::Ship;

pub(super) const MOST_GRADES: usize = 3;
/// Amounts this close are the same.
const SLACK: f64 = 1e-6;

/// In the order in which the grades burn, which is best first.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tank([f64; MOST_GRADES]);

impl Tank {
    pub fn of(ship: &Ship) -> Self {
        Self(std::array::from_fn(|grade| {
            ship.aboard.get(grade).copied().filter(|_| ship.tank.is_some()).unwrap_or(0.0)
        }))
    }

    fn total(self) -> f64 {
        self.0.iter().sum()
    }

    /// Filled up with one grade, and how much that took; nothing if it is full.
    pub fn filled(mut self, ship: &Ship, grade: usize) -> Option<(Self, f64)> {
        let room = Some(ship.tank? - self.total()).filter(|room| *room > SLACK)?;
        self.0[grade] += room;
        Some((self, room))
    }

    /// What is left after a leg, and the worst grade that it burned; nothing if there is too little.
    pub fn after(mut self, ship: &Ship, parsecs: i32) -> Option<(Self, usize)> {
        if ship.tank.is_none() {
            return Some((self, 0));
        }
        let (mut needed, mut worst) = (ship.burn_for(parsecs), 0);
        for (grade, held) in self.0.iter_mut().enumerate() {
            if needed > SLACK && *held > SLACK {
                worst = grade;
                (*held, needed) = ((*held - needed).max(0.0), needed - *held);
            }
        }
        let mut upkeep = ship.upkeep;
        self.0
            .iter_mut()
            .rev()
            .for_each(|held| (*held, upkeep) = ((*held - upkeep).max(0.0), (upkeep - *held).max(0.0)));
        (needed <= SLACK).then_some((self, worst))
    }

    /// Whether it holds as much as `other`, and with `grades_matter` as much of each grade or better.
    pub fn is_as_good_as(self, other: Self, grades_matter: bool) -> bool {
        let mut lead = 0.0;
        let leads = self.0.iter().zip(other.0).map(|(own, theirs)| {
            lead += own - theirs;
            lead
        });
        leads.enumerate().all(|(grade, lead)| lead > -SLACK || (!grades_matter && grade + 1 < MOST_GRADES))
    }
}
