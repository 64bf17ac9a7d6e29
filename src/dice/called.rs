//! A roll of real dice whose total is called out. That is the total of the dice alone: the rest of the sum is
//! done here, as it is for faces.

use super::distribution::Budget;
use super::term::{Operator, Term};
use crate::{Result, error};

impl Term {
    pub(super) fn has_dice(&self) -> bool {
        match self {
            Self::Number(_) => false,
            Self::Pool(_) => true,
            Self::Binary(_, left, right) => left.has_dice() || right.has_dice(),
        }
    }

    /// The smallest part that holds all the dice.
    pub(super) fn dice_part(&self) -> &Self {
        match self {
            Self::Binary(_, left, right) if !right.has_dice() => left.dice_part(),
            Self::Binary(_, left, right) if !left.has_dice() => right.dice_part(),
            _ => self,
        }
    }

    /// The whole total, when the dice come to `called`.
    pub(super) fn called_total(&self, called: i64) -> Result<i64> {
        let dice = self.dice_part();
        let (added, of_dice) = (dice.added_numbers(), dice.distribution(&Budget::default())?);
        if of_dice.pairs().iter().any(|&(total, _)| total - added == called) {
            return self.with_dice_at(called + added);
        }
        // Nobody can mean the dice of `148 + 6d6` by 169, nor the whole by 21.
        let (least, greatest) = (of_dice.least() - added, of_dice.greatest() - added);
        let whole = self.distribution(&Budget::default())?;
        let is_apart = whole.least() > greatest || whole.greatest() < least;
        if is_apart && whole.pairs().iter().any(|&(total, _)| total == called) {
            return Ok(called);
        }
        Err(error!("the dice cannot come to {called}")
            .hint(format!("give their total, from {least} to {greatest}, with no modifiers; or give each face")))
    }

    fn with_dice_at(&self, total: i64) -> Result<i64> {
        match self {
            Self::Number(number) => Ok(*number),
            Self::Binary(operator, left, right) if !(left.has_dice() && right.has_dice()) => {
                operator.apply(left.with_dice_at(total)?, right.with_dice_at(total)?)
            }
            _ => Ok(total),
        }
    }

    /// The plain numbers that are added between dice, as in `1d6 + 2 + 1d4`.
    fn added_numbers(&self) -> i64 {
        match self {
            _ if !self.has_dice() => self.with_dice_at(0).unwrap_or_default(),
            Self::Binary(Operator::Add, left, right) => left.added_numbers() + right.added_numbers(),
            Self::Binary(Operator::Subtract, left, right) => left.added_numbers() - right.added_numbers(),
            _ => 0,
        }
    }
}
