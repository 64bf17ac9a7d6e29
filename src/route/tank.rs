//! The fuel aboard, by grade. Grade 0 is the best, and better grades burn first.

pub(super) const MOST_GRADES: usize = 3;
const BEST: usize = 0;
const WORST: usize = MOST_GRADES - 1;
/// Amounts this close are the same.
pub(super) const SLACK: f64 = 1e-6;

#[derive(Clone, Copy)]
pub(super) struct Tank {
    /// How much there is of each grade or better. 10 of the best and 5 of the next is `[10, 15, 15]`.
    up_to_grade: [f64; MOST_GRADES],
}

impl Tank {
    pub const EMPTY: Self = Self::of_best_grade(0.0);

    pub const fn of_best_grade(amount: f64) -> Self {
        Self { up_to_grade: [amount; MOST_GRADES] }
    }

    pub fn total(self) -> f64 {
        self.up_to_grade[WORST]
    }

    pub fn with_more(mut self, amount: f64, grade: usize) -> Self {
        for held in &mut self.up_to_grade[grade..] {
            *held += amount;
        }
        self
    }

    /// The worst grade that burning this much would reach. Nothing, if there is too little.
    pub fn worst_grade_in(self, burned: f64) -> Option<usize> {
        self.up_to_grade.iter().position(|&held| is_at_least(held, burned))
    }

    /// What is left when the jump has burned the best of the fuel, and the upkeep the worst.
    pub fn after_using(mut self, burned: f64, upkeep: f64) -> Self {
        let total_left = self.total() - burned - upkeep;
        for held in &mut self.up_to_grade {
            *held = (*held - burned).min(total_left).max(0.0);
        }
        self
    }

    pub fn has_as_much_as(self, other: Self) -> bool {
        is_at_least(self.total(), other.total())
    }

    /// Whether it has as much as `other` of each grade or better.
    pub fn covers(self, other: Self) -> bool {
        (0..MOST_GRADES).all(|grade| is_at_least(self.up_to_grade[grade], other.up_to_grade[grade]))
    }

    pub fn is_all_best_grade(self) -> bool {
        is_at_least(self.up_to_grade[BEST], self.total())
    }
}

fn is_at_least(amount: f64, other: f64) -> bool {
    amount + SLACK >= other
}
