//! A value for each hex, kept in square tiles so that neighbours are near each other in memory.

use rustc_hash::FxHashMap;

use super::hex::Hex;

/// A tile's side is a power of two, so that a shift finds a hex's tile. That rounds down as
/// `div_euclid` does, at a fraction of the cost.
const SIDE_BITS: u32 = 4;
const SIDE: usize = 1 << SIDE_BITS;

#[derive(Clone, Debug)]
pub struct Grid<T> {
    /// Where each tile starts in `cells`.
    tiles: FxHashMap<u64, usize>,
    cells: Vec<T>,
}

impl<T> Default for Grid<T> {
    fn default() -> Self {
        Self { tiles: FxHashMap::default(), cells: Vec::new() }
    }
}

impl<T> Grid<T> {
    /// Nothing, if no hex of its tile has had an entry.
    pub fn get(&self, hex: Hex) -> Option<&T> {
        let start = self.tiles.get(&tile_of(hex))?;
        Some(&self.cells[start + cell_of(hex)])
    }

    /// The first entry to a tile gives all of its hexes their `initial` values.
    #[inline]
    pub fn entry(&mut self, hex: Hex, initial: impl Fn(Hex) -> T) -> &mut T {
        let start = match self.tiles.get(&tile_of(hex)) {
            Some(&start) => start,
            None => self.add_tile(hex, initial),
        };
        &mut self.cells[start + cell_of(hex)]
    }

    /// Returns where the new tile starts in `cells`.
    #[cold]
    fn add_tile(&mut self, hex: Hex, initial: impl Fn(Hex) -> T) -> usize {
        let start = self.cells.len();
        let left = (hex.x >> SIDE_BITS) << SIDE_BITS;
        let top = (hex.y >> SIDE_BITS) << SIDE_BITS;
        let hex_of = |cell: usize| Hex { x: left + (cell / SIDE) as i32, y: top + (cell % SIDE) as i32 };
        self.cells.extend((0..SIDE * SIDE).map(|cell| initial(hex_of(cell))));
        self.tiles.insert(tile_of(hex), start);
        start
    }
}

/// The column and row of a hex's tile, as one number that is quick to hash.
#[inline]
fn tile_of(hex: Hex) -> u64 {
    let column = (hex.x >> SIDE_BITS).cast_unsigned();
    let row = (hex.y >> SIDE_BITS).cast_unsigned();
    (u64::from(column) << 32) | u64::from(row)
}

/// Where a hex is within its tile.
#[inline]
fn cell_of(hex: Hex) -> usize {
    let column = hex.x.cast_unsigned() as usize % SIDE;
    let row = hex.y.cast_unsigned() as usize % SIDE;
    column * SIDE + row
}
