//! A value for each hex, kept in square tiles so that neighbours are near each other in memory.

use rustc_hash::FxHashMap;

use super::hex::Hex;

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
        let (tile, cell) = address(hex);
        self.tiles.get(&tile).map(|start| &self.cells[start + cell])
    }

    /// The first entry to a tile gives all of its hexes their `initial` values.
    #[inline]
    pub fn entry(&mut self, hex: Hex, initial: impl Fn(Hex) -> T) -> &mut T {
        let (tile, cell) = address(hex);
        let start = self.tiles.get(&tile).copied().unwrap_or_else(|| self.add_tile(hex, initial));
        &mut self.cells[start + cell]
    }

    #[cold]
    fn add_tile(&mut self, hex: Hex, initial: impl Fn(Hex) -> T) -> usize {
        let (start, [left, top]) = (self.cells.len(), [hex.x, hex.y].map(|along| along >> SIDE_BITS << SIDE_BITS));
        let hex_of = |cell: usize| Hex { x: left + (cell / SIDE) as i32, y: top + (cell % SIDE) as i32 };
        self.cells.extend((0..SIDE * SIDE).map(hex_of).map(initial));
        self.tiles.insert(address(hex).0, start);
        start
    }
}

/// A hex's tile, and its cell there. Shifts round down as `div_euclid` does, at a fraction of the cost.
fn address(Hex { x, y }: Hex) -> (u64, usize) {
    let [across, down] = [x, y].map(|along| u64::from((along >> SIDE_BITS).cast_unsigned()));
    let [column, row] = [x, y].map(|along| along.cast_unsigned() as usize % SIDE);
    (across << 32 | down, column * SIDE + row)
}
