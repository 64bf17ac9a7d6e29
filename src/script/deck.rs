//! A deck of cards, of which a script keeps only how many of each are gone. So the deck itself can be edited.

use indexmap::IndexMap;
use mlua::{Table, Value as LuaValue};

use super::convert::{describe, whole_number};
use super::limits::Limits;
use super::roll_table::name_of_row;
use crate::{Result, error};

const MOST_CARDS: i64 = 10_000;

pub(super) struct Cards {
    pub card: LuaValue,
    pub count: i64,
}

/// By name.
pub(super) struct Deck(IndexMap<String, Cards>);

impl Deck {
    /// From a list of cards, or from how many there are of each name.
    pub fn of(written: &Table, limits: &Limits) -> Result<Self> {
        let mut deck = IndexMap::<String, Cards>::new();
        for pair in written.pairs::<LuaValue, LuaValue>() {
            limits.spend(4)?;
            let (card, count) = match pair? {
                (LuaValue::Integer(_), card) => (card, Some(1)),
                (name, count) => (name, whole_number(&count).filter(|count| (0..=MOST_CARDS).contains(count))),
            };
            let (Some(name), Some(count)) = (name_of_row(&card), count) else {
                return Err(error!("{} cannot be counted as cards", describe(&card))
                    .hint("write a deck as { calm = 9, storm = 4 }, or list its cards, each with a `name`"));
            };
            let cards = deck.entry(name.clone()).or_insert(Cards { card: card.clone(), count: 0 });
            if card.is_table() && cards.card != card {
                return Err(error!("two cards are called `{name}`").hint("give each card with parts its own name"));
            }
            cards.count += count;
        }
        deck.retain(|_, cards| cards.count > 0);
        deck.sort_keys();
        if deck.is_empty() {
            return Err(error!("the deck has no cards").hint("write it as { calm = 9, storm = 4 }, or list them"));
        }
        Ok(Self(deck))
    }

    /// What is left when those that `drawn` counts are gone.
    pub fn without(&self, drawn: &Table) -> Result<Vec<Cards>> {
        let mut left = Vec::new();
        for (name, Cards { card, count }) in &self.0 {
            let count = count - times_drawn(drawn, name)?;
            if count > 0 {
                left.push(Cards { card: card.clone(), count });
            }
        }
        Ok(left)
    }
}

pub(super) fn times_drawn(drawn: &Table, name: &str) -> Result<i64> {
    match drawn.raw_get(name)? {
        LuaValue::Nil => Ok(0),
        count => whole_number(&count).filter(|count| *count >= 0).ok_or_else(|| {
            error!("the count of `{name}` drawn is {}", describe(&count)).hint("start the drawn cards as {}")
        }),
    }
}
