//! The legs of a route, played one after another and saved as one entry.

use super::action::Action;
use super::entry::Entry;
use super::game::Game;
use super::order::Order;
use super::run::{Attempt, PlayOptions, TapeSource};
use crate::Result;
use crate::dice::Generator;
use crate::error::Kind;
use crate::map::Place;
use crate::names::result::GO_ON;
use crate::script::{Event, Line, Played, Record, Value};

pub struct FlightLeg {
    pub from: Place,
    pub to: Place,
    pub order: Order,
}

impl Game {
    /// Plays `legs` with bills between them, for as long as each result says `go_on`. A refusal after the
    /// first leg ends the flight there, and keeps what came before. `finish` has the last word on the entry.
    pub fn fly(
        &self,
        action: Action,
        legs: &[FlightLeg],
        options: &PlayOptions,
        finish: impl FnOnce(&mut Entry),
    ) -> Result<Attempt> {
        self.attempt(self.save_status(options), options, |mut played, source| {
            let before = played.situation.clone();
            let (last_result, stops) = self.play_legs(&mut played, legs, source)?;
            let (mut entry, after) = self.write_up(action, &before, played)?;
            entry.report.result = flight_result(&last_result, legs.len(), stops.len());
            entry.report.stops = stops;
            source.sign(&mut entry);
            finish(&mut entry);
            Ok((entry, after))
        })
    }

    /// The last leg's result, and where each left the ship.
    fn play_legs(&self, played: &mut Played, legs: &[FlightLeg], source: &TapeSource) -> Result<(Value, Vec<Place>)> {
        let (mut last_result, mut stops) = (Value::Nil, Vec::new());
        for (flown, FlightLeg { from, to, order }) in legs.iter().enumerate() {
            let heading = Event::Leg { number: flown + 1, of: legs.len(), from: from.clone(), to: to.clone() };
            played.lines.push(Line::unlabelled(heading));
            let tape = source.tape(Generator::stream(source.seed, flown as u64));
            match self.play_with_bills(played, &order.prepare(&self.host)?, tape) {
                Ok(result) => last_result = result,
                Err(refusal) if refusal.kind == Kind::Refusal && flown > 0 => {
                    played.lines.push(Line::unlabelled(Event::Advice(refusal.to_string())));
                    break;
                }
                Err(error) => return Err(error),
            }
            stops.push(self.host.place_in(&played.situation));
            if !last_result.get(GO_ON).is_some_and(Value::is_true) {
                break;
            }
        }
        Ok((last_result, stops))
    }
}

fn flight_result(last_leg: &Value, legs: usize, legs_done: usize) -> Value {
    let mut fields: Record = last_leg.fields().map(|(name, value)| (name.clone(), value.clone())).collect();
    fields.remove(GO_ON);
    fields.insert("legs".into(), Value::from(legs as f64));
    fields.insert("legs_done".into(), Value::from(legs_done as f64));
    Value::record(fields)
}
