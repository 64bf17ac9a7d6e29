//! Hex geometry. A sector is 32 by 40 hexes, and its even columns sit half a hex lower.

use std::fmt;
use std::ops::Add;

use serde::{Deserialize, Serialize};

const COLUMNS: i32 = 32;
const ROWS: i32 = 40;
/// Clockwise from straight up, as steps in column and slanted row.
const DIRECTIONS: [(i32, i32); 6] = [(0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0)];

/// A sector's place among sectors. X grows to the right and Y downwards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Position(pub i32, pub i32);

impl Position {
    const FURTHEST: i32 = 300;

    pub fn is_sensible(self) -> bool {
        [self.0, self.1].iter().all(|part| (-Self::FURTHEST..=Self::FURTHEST).contains(part))
    }
}

/// A column and row counted from 1 in some sector. They may lie beyond its edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Local(pub i32, pub i32);

impl Local {
    /// Reads `1910`, and the `101` or `101.0` that a spreadsheet makes of `0101`.
    pub fn parse(text: &str) -> Option<Self> {
        let digits = text.strip_suffix(".0").unwrap_or(text);
        let number: i32 = digits.parse().ok().filter(|_| matches!(digits.len(), 3 | 4))?;
        Some(Self(number / 100, number % 100)).filter(|local| local.is_within_sector())
    }

    /// Also reads `19/-3`, a hex beyond the sector's edge.
    pub fn parse_any(text: &str) -> Option<Self> {
        let beyond = |(column, row): (&str, &str)| {
            Some(Self(column.parse::<i16>().ok()?.into(), row.parse::<i16>().ok()?.into()))
        };
        text.split_once('/').map_or_else(|| Self::parse(text), beyond)
    }

    pub fn is_within_sector(self) -> bool {
        (1..=COLUMNS).contains(&self.0) && (1..=ROWS).contains(&self.1)
    }
}

impl fmt::Display for Local {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.is_within_sector() {
            write!(f, "{:02}{:02}", self.0, self.1)
        } else {
            write!(f, "{}/{}", self.0, self.1)
        }
    }
}

/// Any hex at all, charted or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Hex {
    pub x: i32,
    pub y: i32,
}

impl Hex {
    pub fn at(sector: Position, local: Local) -> Self {
        Self { x: COLUMNS * sector.0 + local.0 - 1, y: ROWS * sector.1 + local.1 - ROWS }
    }

    pub fn sector(self) -> Position {
        Position(self.x.div_euclid(COLUMNS), (self.y + ROWS - 1).div_euclid(ROWS))
    }

    pub fn seen_from(self, sector: Position) -> Local {
        Local(self.x - COLUMNS * sector.0 + 1, self.y - ROWS * sector.1 + ROWS)
    }

    pub fn local(self) -> Local {
        self.seen_from(self.sector())
    }

    /// The row along the grid's slant, in which every direction is a straight line.
    fn slanted_row(self) -> i32 {
        self.y - (self.x >> 1)
    }

    pub fn distance(self, other: Self) -> i32 {
        let (across, down) = (other.x - self.x, other.slanted_row() - self.slanted_row());
        (across.abs() + down.abs() + (across + down).abs()) / 2
    }

    /// `direction` counts hex sides clockwise, with 1 straight up.
    pub fn offset(self, direction: i64, parsecs: i32) -> Self {
        self + Step::towards(direction, parsecs)
    }

    /// Every other hex within `parsecs`.
    pub fn within(self, parsecs: i32) -> impl Iterator<Item = Self> {
        (1..=parsecs).flat_map(Step::ring).map(move |step| self + step)
    }

    /// The centre on a page, where neighbouring centres are 1 apart.
    pub fn centre(self) -> (f64, f64) {
        (f64::from(self.x) * 3f64.sqrt() / 2.0, f64::from(self.y) + f64::from(self.x.rem_euclid(2)) / 2.0)
    }
}

/// The way from one hex to another, in columns and slanted rows.
#[derive(Clone, Copy, Debug)]
pub struct Step(i32, i32);

impl Step {
    fn towards(direction: i64, parsecs: i32) -> Self {
        let (across, down) = DIRECTIONS[(direction - 1).rem_euclid(6) as usize];
        Self(across * parsecs, down * parsecs)
    }

    /// Every step of exactly `parsecs`, clockwise from straight up.
    pub fn ring(parsecs: i32) -> impl Iterator<Item = Self> {
        (1..=6).flat_map(move |side| {
            let corner = Self::towards(side, parsecs);
            (0..parsecs)
                .map(move |along| Self::towards(side + 2, along))
                .map(move |edge| Self(corner.0 + edge.0, corner.1 + edge.1))
        })
    }
}

impl Add<Step> for Hex {
    type Output = Self;

    fn add(self, Step(columns, slanted_rows): Step) -> Self {
        let x = self.x + columns;
        Self { x, y: self.slanted_row() + slanted_rows + (x >> 1) }
    }
}
