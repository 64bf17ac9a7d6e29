//! Several runs that are saved as one entry, such as the legs of a route.

use super::entry::Entry;
use super::game::Game;
use super::order::Order;
use crate::Result;
use crate::dice::Generator;
use crate::error::Kind;
use crate::script::{Line, LineKind, Played, Record, Value, World};

pub struct Turn {
    pub title: String,
    pub order: Order,
}

impl Game {
    /// Plays `turns` in order as one entry, with bills between them, for as long as each result
    /// says `go_on`. `whole` names the entry and holds its options. A refusal after the first
    /// turn ends the series there, and keeps what came before. `way_on` is told how many turns
    /// were played, and gives the command for what is left, if anything is.
    pub fn run_series(
        &self,
        whole: &Order,
        turns: &[Turn],
        way_on: impl Fn(usize, &World) -> Option<String>,
    ) -> Result<Entry> {
        let play = |mut so_far: Played| {
            let (before, seed) = (so_far.world.clone(), whole.seed.unwrap_or_else(Generator::fresh_seed));
            let (last, done) = self.play_turns(&mut so_far, turns, seed)?;
            if let Some(command) = way_on(done, &so_far.world) {
                let is_saved = self.saves_in().is_some() && !whole.dry_run;
                let advice = if is_saved { format!("; when ready, go on with: {command}") } else { String::new() };
                warn(&mut so_far, format!("stopped after {done} of {}{advice}", turns.len()));
            }
            let fields = last.fields().filter(|(name, _)| *name != "go_on");
            let mut fields: Record = fields.map(|(name, value)| (name.clone(), value.clone())).collect();
            fields
                .extend([("legs", turns.len()), ("legs_done", done)].map(|(name, n)| (name.into(), (n as f64).into())));
            let (entry, world) = self.entry(whole.command(), &before, so_far)?;
            Ok((Entry { result: Value::record(fields), seed, secret: whole.secret, ..entry }, world))
        };
        match self.saves_in().filter(|_| !whole.dry_run) {
            Some(folder) => self.save(folder, whole.expected_head, play),
            None => Ok(play(Played::nothing(self.world()?))?.0),
        }
    }

    /// The last turn's result, and how many were played.
    fn play_turns(&self, so_far: &mut Played, turns: &[Turn], seed: u64) -> Result<(Value, usize)> {
        let mut last = Value::Nil;
        for (done, Turn { title, order }) in turns.iter().enumerate() {
            so_far.lines.push(Line::new(LineKind::Heading, "", format!("{} of {}: {title}", done + 1, turns.len())));
            match self.play_on(so_far, order, Generator::stream(seed, done as u64)) {
                Ok((_, result)) if result.get("go_on").is_some_and(Value::is_true) => last = result,
                Ok((_, result)) => return Ok((result, done + 1)),
                Err(refusal) if refusal.kind == Kind::Refusal && done > 0 => {
                    warn(so_far, refusal.to_string());
                    return Ok((last, done));
                }
                Err(error) => return Err(error),
            }
        }
        Ok((last, turns.len()))
    }
}

fn warn(so_far: &mut Played, text: String) {
    so_far.lines.push(Line::new(LineKind::Warning, Line::AFTERWORD, text));
}
