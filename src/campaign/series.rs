//! Several runs that are saved as one entry, such as the legs of a route.

use super::entry::Entry;
use super::game::Game;
use super::order::Order;
use crate::Result;
use crate::dice::Generator;
use crate::error::Kind;
use crate::script::{Line, LineKind, Played, Record, Value};

pub struct Turn {
    pub title: String,
    pub order: Order,
}

impl Game {
    /// Plays `turns` in order as one entry, with bills between them, for as long as each result
    /// says `go_on`. `whole` names the entry and holds its options. A refusal after the first
    /// turn ends the series there, and keeps what came before. `finish` has the last word on the entry.
    pub fn run_series(&self, whole: &Order, turns: &[Turn], finish: impl FnOnce(&mut Entry)) -> Result<Entry> {
        let play = |mut so_far: Played| {
            let (before, seed) = (so_far.situation.clone(), whole.seed.unwrap_or_else(Generator::fresh_seed));
            let (last, stops) = self.play_turns(&mut so_far, turns, seed)?;
            let fields = last.fields().filter(|(name, _)| *name != "go_on");
            let mut fields: Record = fields.map(|(name, value)| (name.clone(), value.clone())).collect();
            let counts = [("legs", turns.len()), ("legs_done", stops.len())];
            fields.extend(counts.map(|(name, count)| (name.into(), (count as f64).into())));
            let (entry, situation) = self.entry(whole.command(), &before, so_far)?;
            let mut entry = Entry { result: Value::record(fields), stops, seed, secret: whole.secret, ..entry };
            finish(&mut entry);
            Ok((entry, situation))
        };
        match self.saves(whole) {
            Some(folder) => self.save(folder, whole.expected_head, play),
            None => Ok(play(Played::nothing(self.situation()?))?.0),
        }
    }

    /// The last turn's result, and where each left the ship.
    fn play_turns(&self, so_far: &mut Played, turns: &[Turn], seed: u64) -> Result<(Value, Vec<crate::map::Place>)> {
        let (mut last, mut stops) = (Value::Nil, Vec::new());
        for (done, Turn { title, order }) in (0..).zip(turns) {
            so_far.lines.push(Line::new(LineKind::Heading, "", format!("{} of {}: {title}", done + 1, turns.len())));
            match self.play_on(so_far, order, Generator::stream(seed, done)) {
                Ok((_, result)) => last = result,
                Err(refusal) if refusal.kind == Kind::Refusal && done > 0 => {
                    so_far.lines.push(Line::new(LineKind::Warning, Line::AFTERWORD, refusal.to_string()));
                    break;
                }
                Err(error) => return Err(error),
            }
            stops.push(self.host.place_in(&so_far.situation));
            if !last.get("go_on").is_some_and(Value::is_true) {
                break;
            }
        }
        Ok((last, stops))
    }
}
