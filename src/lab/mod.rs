//! The variant lab: one question put to several versions of the rules, and forecasts.

mod forecast;
mod quantiles;
mod table;
mod variants;

pub use forecast::{Checkpoint, Forecast, Outlook, TURN, forecast};
pub use table::{Column, Measure, Row, Table, write_csv};
pub use variants::{Answered, Axis, Study, Variations, study};

use crate::Result;
use crate::campaign::{Game, Order};
use crate::dice::Dice;
use crate::odds::{self, Odds, Options};

/// The odds of a procedure under each variation.
pub fn procedure_odds(game: &Game, order: &Order, variations: &Variations, options: &Options) -> Result<Study<Odds>> {
    let options = Options { with_cost: !variations.is_empty(), ..options.clone() };
    study(game, order, variations, |game, order| {
        odds::of_procedure(&game.host, &game.situation()?, &order.prepare(&game.host)?, &options)
    })
}

/// The odds of expressions, side by side.
pub fn dice_odds(expressions: &[String], options: &Options) -> Result<Study<Odds>> {
    let answer = |text: &String| {
        let odds = odds::of_dice(&text.parse::<Dice>()?, options)?;
        Ok(Answered { values: Vec::new(), side: text.clone(), rules: None, answer: Ok(odds) })
    };
    Ok(Study {
        varied: Vec::new(),
        sides: expressions.len(),
        rows: expressions.iter().map(answer).collect::<Result<_>>()?,
        notes: Vec::new(),
    })
}

/// Whether a word names a procedure rather than starts some dice.
pub fn is_procedure_name(word: &str) -> bool {
    let is_name =
        word.starts_with(char::is_alphabetic) && word.chars().all(|c| c.is_alphanumeric() || "_-".contains(c));
    is_name && word.parse::<Dice>().is_err() && !crate::dice::looks_like_dice(word)
}
