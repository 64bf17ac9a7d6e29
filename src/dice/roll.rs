//! Rolls an expression, asking for faces in written order.

use std::borrow::Cow;
use std::ops::Range;

use super::faces::{Die, Faces};
use super::limits::{EXPLOSION_DEPTH, checked_count};
use super::term::{Keep, Pool, PoolModifier, Term};
use crate::{Result, error, text};

/// The most throws, rerolls and explosions included, that one pool may take.
const MOST_THROWS: usize = 1_000_000;

impl Term {
    /// Most terms are plain numbers. A function that calls itself cannot be inlined, so the rest are rolled apart.
    #[inline]
    pub(super) fn roll(&self, faces: &mut impl Faces) -> Result<i64> {
        match self {
            Self::Number(number) => Ok(*number),
            _ => self.roll_compound(faces),
        }
    }

    fn roll_compound(&self, faces: &mut impl Faces) -> Result<i64> {
        match self {
            Self::Number(number) => Ok(*number),
            Self::Pool(pool) => pool.roll(faces),
            Self::Binary(operator, left, right) => operator.apply(left.roll(faces)?, right.roll(faces)?),
        }
    }
}

impl Pool {
    fn roll(&self, faces: &mut impl Faces) -> Result<i64> {
        let (count, pool) = self.roll_count_and_sides(faces)?;
        if !pool.modifiers.is_empty() {
            return Ok(pool.total_of(&pool.throw(count, faces)?));
        }
        let mut total = 0;
        for _ in 0..count {
            total += pool.score(pool.die.throw(faces)?);
        }
        Ok(total)
    }

    #[inline]
    pub(super) fn roll_count_and_sides(&self, faces: &mut impl Faces) -> Result<(usize, Cow<'_, Self>)> {
        let count = checked_count(self.count.roll(faces)?)?;
        match &self.rolled_sides {
            Some(sides) => Ok((count, Cow::Owned(self.with_sides(sides.roll(faces)?)?))),
            None => Ok((count, Cow::Borrowed(self))),
        }
    }

    /// The dice that are kept.
    pub(super) fn throw(&self, count: usize, faces: &mut impl Faces) -> Result<Vec<i64>> {
        let mut hand = Hand { die: self.die, faces, throws: 0 };
        let mut dice = Vec::with_capacity(count);
        for _ in 0..count {
            dice.push(hand.throw()?);
        }
        for modifier in &self.modifiers {
            hand.modify(&mut dice, *modifier)?;
        }
        Ok(dice.iter().map(|die| die.result).collect())
    }
}

struct Thrown {
    result: i64,
    /// Which of the [recorded](Faces::recorded) faces it took. A d66 takes two.
    recorded_as: Range<usize>,
}

/// Throws the dice of one pool, and keeps count.
struct Hand<'a, F> {
    die: Die,
    faces: &'a mut F,
    throws: usize,
}

impl<F: Faces> Hand<'_, F> {
    fn throw(&mut self) -> Result<Thrown> {
        self.throws += 1;
        if self.throws > MOST_THROWS {
            return Err(error!("the dice were thrown over {} times", text::grouped(MOST_THROWS))
                .hint("reroll or explode fewer of them"));
        }
        let first = self.faces.recorded();
        let result = self.die.throw(self.faces)?;
        Ok(Thrown { result, recorded_as: first..self.faces.recorded() })
    }

    fn modify(&mut self, dice: &mut Vec<Thrown>, modifier: PoolModifier) -> Result<()> {
        match modifier {
            PoolModifier::Keep(keep) => self.keep(dice, keep),
            PoolModifier::Explode => self.explode(dice)?,
            PoolModifier::RerollOnce(test) => {
                for die in dice {
                    if test.passes(die.result) {
                        self.reroll(die)?;
                    }
                }
            }
            PoolModifier::RerollUntilClear(test) => {
                for die in dice {
                    while test.passes(die.result) {
                        self.reroll(die)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn keep(&mut self, dice: &mut Vec<Thrown>, keep: Keep) {
        dice.sort_by_key(|die| die.result);
        let kept: Vec<Thrown> = dice.drain(keep.ranks(dice.len())).collect();
        for dropped in dice.iter() {
            self.faces.discard(dropped.recorded_as.clone());
        }
        *dice = kept;
        // Back into the order in which they were thrown.
        dice.sort_by_key(|die| die.recorded_as.start);
    }

    fn explode(&mut self, dice: &mut Vec<Thrown>) -> Result<()> {
        let top = self.die.top();
        let exploding = dice.iter().filter(|die| die.result == top).count();
        for _ in 0..exploding {
            for _ in 0..EXPLOSION_DEPTH {
                let extra = self.throw()?;
                let again = extra.result == top;
                dice.push(extra);
                if !again {
                    break;
                }
            }
        }
        Ok(())
    }

    fn reroll(&mut self, die: &mut Thrown) -> Result<()> {
        let old = std::mem::replace(die, self.throw()?);
        self.faces.discard(old.recorded_as);
        Ok(())
    }
}
