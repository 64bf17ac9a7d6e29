//! Tells the game master what secrets are doing to the players' view.

use crate::campaign::PlayersStanding;
use crate::cli::page::{CAUTION, Page};

pub fn standing(page: &mut Page, players: PlayersStanding) {
    if let Some(words) = in_words(players) {
        page.hanging(0, CAUTION, &words);
    }
}

pub fn in_words(players: PlayersStanding) -> Option<String> {
    if let Some(id) = players.held_back_by {
        return Some(format!(
            "The players are held back by entry {id}: `reveal {id}` shows it, and `catch-up` lets them past it."
        ));
    }
    let id = players.let_past?;
    Some(format!("The players see the true date, place and money, but no working until you `reveal {id}`."))
}
