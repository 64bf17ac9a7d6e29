//! Dice notation. One syntax tree both rolls and gives exact odds.

mod called;
mod distribution;
mod exact;
mod expression;
mod faces;
mod handful;
mod kept_odds;
mod limits;
mod parse;
mod pool_odds;
mod roll;
mod row_keys;
mod rows;
pub mod sets;
mod term;

pub use distribution::{Budget, Distribution, FLOOR};
pub use expression::{Dice, looks_like_dice};
pub use faces::{Die, Faces, Generator};
pub use handful::Handful;
pub use row_keys::{RowKeys, counted_from_zero, sort_and_find_overlap, unreadable_row};
pub use rows::{Band, Rows};
