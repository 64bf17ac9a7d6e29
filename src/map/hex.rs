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
        let Self(x, y) = self;
        let sensible = -Self::FURTHEST..=Self::FURTHEST;
        sensible.contains(&x) && sensible.contains(&y)
    }

    pub(super) fn if_sensible(self) -> Option<Self> {
        if self.is_sensible() { Some(self) } else { None }
    }
}

/// A column and row counted from 1 in some sector. They may lie beyond its edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Local(pub i32, pub i32);

impl Local {
    /// Reads `1910`, and the `101` or `101.0` that a spreadsheet makes of `0101`.
    pub fn parse(text: &str) -> Option<Self> {
        let digits = text.strip_suffix(".0").unwrap_or(text);
        if !matches!(digits.len(), 3 | 4) {
            return None;
        }
        let number: i32 = digits.parse().ok()?;
        let local = Self(number / 100, number % 100);
        if local.is_within_sector() { Some(local) } else { None }
    }

    /// Also reads `19/-3`, a hex beyond the sector's edge.
    pub fn parse_any(text: &str) -> Option<Self> {
        let Some((column, row)) = text.split_once('/') else { return Self::parse(text) };
        let column: i16 = column.parse().ok()?;
        let row: i16 = row.parse().ok()?;
        Some(Self(column.into(), row.into()))
    }

    pub fn is_within_sector(self) -> bool {
        let Self(column, row) = self;
        (1..=COLUMNS).contains(&column) && (1..=ROWS).contains(&row)
    }
}

impl fmt::Display for Local {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self(column, row) = self;
        if self.is_within_sector() { write!(f, "{column:02}{row:02}") } else { write!(f, "{column}/{row}") }
    }
}

/// Any hex at all, charted or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Hex {
    pub x: i32,
    pub y: i32,
}

impl Hex {
    pub fn at(Position(sector_x, sector_y): Position, Local(column, row): Local) -> Self {
        Self { x: COLUMNS * sector_x + column - 1, y: ROWS * sector_y + row - ROWS }
    }

    pub fn sector(self) -> Position {
        Position(self.x.div_euclid(COLUMNS), (self.y + ROWS - 1).div_euclid(ROWS))
    }

    /// Its column and row as some sector counts them, whether or not it lies in that sector.
    pub fn seen_from(self, Position(sector_x, sector_y): Position) -> Local {
        Local(self.x - COLUMNS * sector_x + 1, self.y - ROWS * sector_y + ROWS)
    }

    pub fn local(self) -> Local {
        self.seen_from(self.sector())
    }

    /// Ordinary rows zigzag, so a step to the side differs between odd and even columns. Slanted
    /// rows run straight down to the right, so each direction is the same step everywhere.
    fn slanted_row(self) -> i32 {
        self.y - (self.x >> 1)
    }

    pub fn distance(self, other: Self) -> i32 {
        let across = other.x - self.x;
        let down = other.slanted_row() - self.slanted_row();
        (across.abs() + down.abs() + (across + down).abs()) / 2
    }

    /// `direction` counts hex sides clockwise, with 1 straight up.
    pub fn offset(self, direction: i64, parsecs: i32) -> Self {
        self + HexStep::towards(direction, parsecs)
    }

    /// Every other hex within `parsecs`.
    pub fn within(self, parsecs: i32) -> impl Iterator<Item = Self> {
        (1..=parsecs).flat_map(HexStep::ring).map(move |step| self + step)
    }

    /// The centre on a page, where neighbouring centres are 1 apart.
    pub fn centre(self) -> (f64, f64) {
        let x = f64::from(self.x) * 3f64.sqrt() / 2.0;
        let y = f64::from(self.y) + f64::from(self.x.rem_euclid(2)) / 2.0;
        (x, y)
    }
}

/// The way from one hex to another.
#[derive(Clone, Copy, Debug)]
pub struct HexStep {
    columns: i32,
    slanted_rows: i32,
}

impl HexStep {
    fn towards(direction: i64, parsecs: i32) -> Self {
        let (columns, slanted_rows) = DIRECTIONS[(direction - 1).rem_euclid(6) as usize];
        Self { columns: columns * parsecs, slanted_rows: slanted_rows * parsecs }
    }

    /// Every step of exactly `parsecs`, clockwise from straight up.
    pub fn ring(parsecs: i32) -> impl Iterator<Item = Self> {
        (1..=6).flat_map(move |direction| Self::side_of_ring(direction, parsecs))
    }

    /// From the ring's corner in `direction`, up to the next corner.
    fn side_of_ring(direction: i64, parsecs: i32) -> impl Iterator<Item = Self> {
        let corner = Self::towards(direction, parsecs);
        (0..parsecs).map(move |hexes| {
            let along = Self::towards(direction + 2, hexes);
            Self { columns: corner.columns + along.columns, slanted_rows: corner.slanted_rows + along.slanted_rows }
        })
    }
}

impl Add<HexStep> for Hex {
    type Output = Self;

    fn add(self, step: HexStep) -> Self {
        let x = self.x + step.columns;
        let slanted_row = self.slanted_row() + step.slanted_rows;
        Self { x, y: slanted_row + (x >> 1) }
    }
}
