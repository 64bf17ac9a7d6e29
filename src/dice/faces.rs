//! Dice, and where their faces come from.

use std::fmt;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::{Result, error};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Die {
    Sided(u32),
    /// With this many sides, numbered from 0.
    FromZero(u32),
    /// −1, 0 or 1.
    Fate,
    /// Two six-sided dice read as tens and units.
    TensAndUnits,
}

impl Die {
    /// Every result, lowest first. They are equally likely.
    pub(super) fn results(self) -> Vec<i64> {
        match self {
            Self::Sided(sides) => (1..=sides.into()).collect(),
            Self::FromZero(sides) => (0..sides.into()).collect(),
            Self::Fate => vec![-1, 0, 1],
            Self::TensAndUnits => (1..=6).flat_map(|tens| (1..=6).map(move |units| tens * 10 + units)).collect(),
        }
    }

    pub(super) fn lowest(self) -> i64 {
        match self {
            Self::Fate => -1,
            Self::FromZero(_) => 0,
            Self::Sided(_) => 1,
            Self::TensAndUnits => 11,
        }
    }

    pub(super) fn top(self) -> i64 {
        match self {
            Self::Sided(sides) => sides.into(),
            Self::FromZero(sides) => i64::from(sides) - 1,
            Self::Fate => 1,
            Self::TensAndUnits => 66,
        }
    }

    #[inline]
    pub(super) fn throw(self, faces: &mut impl Faces) -> Result<i64> {
        match self {
            Self::TensAndUnits => {
                let tens = faces.face(Self::Sided(6))?;
                let units = faces.face(Self::Sided(6))?;
                Ok(tens * 10 + units)
            }
            _ => faces.face(self),
        }
    }

    /// Reads a face as a person typed it.
    pub fn read_face(self, typed: &str) -> Result<i64> {
        let face = match typed.replace(['−', '–'], "-").as_str() {
            "-" if self == Self::Fate => Some(-1),
            "+" if self == Self::Fate => Some(1),
            "0" if self == Self::Sided(10) => Some(10),
            "00" if self == Self::Sided(100) => Some(100),
            number => number.parse().ok(),
        };
        let lowest = self.lowest();
        if let Some(face) = face
            && (lowest..=self.top()).contains(&face)
        {
            return Ok(face);
        }
        let hint = match self {
            Self::Fate => "give -1, 0 or 1 (or -, 0, +)".to_owned(),
            _ => format!("give each die's face, from {lowest} to {}, with spaces between", self.top()),
        };
        Err(error!("a {self} has no face `{typed}`").hint(hint))
    }
}

impl fmt::Display for Die {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Fate => f.write_str("dF"),
            Self::FromZero(sides) => write!(f, "d{sides}z"),
            _ => write!(f, "d{}", self.top()),
        }
    }
}

/// A source of faces: a generator, or a person with real dice.
pub trait Faces {
    fn face(&mut self, die: Die) -> Result<i64>;

    /// How many faces this source has recorded, so that some can later be [discarded](Self::discard).
    fn recorded(&self) -> usize {
        0
    }

    /// Learns that recorded faces were dropped or rerolled.
    fn discard(&mut self, _faces: std::ops::Range<usize>) {}
}

/// Dice from a seed. A seed must roll the same dice in every release, so the algorithm is
/// named here, and random bits become faces here rather than in `rand`.
#[derive(Clone, Debug)]
pub struct Generator(Pcg64Mcg);

impl Generator {
    pub fn new(seed: u64) -> Self {
        Self(Pcg64Mcg::seed_from_u64(seed))
    }

    /// One of many unrelated generators that follow from a seed.
    pub fn stream(seed: u64, index: u64) -> Self {
        let scrambled_seed = Pcg64Mcg::seed_from_u64(seed).next_u64();
        Self::new(scrambled_seed.wrapping_add(index))
    }

    /// A seed that is short enough to type again.
    pub fn fresh_seed() -> u64 {
        rand::random::<u32>().into()
    }

    /// A number from 0 up to 1.
    pub fn fraction(&mut self) -> f64 {
        // An `f64` holds 53 bits exactly.
        let top_53_bits = self.0.next_u64() >> 11;
        top_53_bits as f64 / (1u64 << 53) as f64
    }

    /// A whole number from 0 up to `bound`. Even for the largest die, the chances differ by under one part in 10¹³.
    #[inline]
    fn below(&mut self, bound: u32) -> i64 {
        ((u128::from(self.0.next_u64()) * u128::from(bound)) >> 64) as i64
    }
}

impl Faces for Generator {
    #[inline]
    fn face(&mut self, die: Die) -> Result<i64> {
        match die {
            Die::Sided(sides) => Ok(self.below(sides) + 1),
            Die::FromZero(sides) => Ok(self.below(sides)),
            Die::Fate => Ok(self.below(3) - 1),
            Die::TensAndUnits => die.throw(self),
        }
    }
}
