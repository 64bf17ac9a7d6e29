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
    /// turn ends the series there, and keeps what came before.
    pub fn run_series(&self, whole: &Order, turns: &[Turn]) -> Result<Entry> {
        let play = |mut so_far: Played| {
            let (before, seed) = (so_far.world.clone(), whole.seed.unwrap_or_else(Generator::fresh_seed));
            let result = self.play_turns(&mut so_far, turns, seed)?;
            let (entry, world) = self.entry(whole.command(), &before, so_far)?;
            Ok((Entry { result, seed, secret: whole.secret, ..entry }, world))
        };
        match self.saves_in().filter(|_| !whole.dry_run) {
            Some(folder) => self.save(folder, whole.expected_head, play),
            None => Ok(play(Played::nothing(self.world()?))?.0),
        }
    }

    /// The last turn's result, with a count of the turns.
    fn play_turns(&self, so_far: &mut Played, turns: &[Turn], seed: u64) -> Result<Value> {
        let (mut result, mut done, planned) = (Value::Nil, 0, turns.len() as u64);
        let mut stopped = None;
        for Turn { title, order } in turns {
            so_far.lines.push(Line::new(LineKind::Heading, "", format!("{} of {planned}: {title}", done + 1)));
            match self.play_on(so_far, order, Generator::stream(seed, done)) {
                Ok((_, returned)) => (result, done) = (returned, done + 1),
                Err(refusal) if refusal.kind == Kind::Refusal && done > 0 => {
                    stopped = Some(format!("stopped: {refusal}"));
                    break;
                }
                Err(error) => return Err(error),
            }
            if done < planned && !result.get("go_on").is_some_and(Value::is_true) {
                stopped =
                    Some(format!("stopped after {done} of {planned}; see to the ship, then give the command again"));
                break;
            }
        }
        so_far.lines.extend(stopped.map(|why| Line::new(LineKind::Warning, Line::AFTERWORD, why)));
        let fields = result.fields().filter(|(name, _)| *name != "go_on");
        let mut fields: Record = fields.map(|(name, value)| (name.clone(), value.clone())).collect();
        fields.extend([("legs".into(), (planned as f64).into()), ("legs_done".into(), (done as f64).into())]);
        Ok(Value::record(fields))
    }
}
