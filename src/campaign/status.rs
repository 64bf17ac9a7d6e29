//! How things stand.

use serde::Serialize;
use smol_str::SmolStr;

use super::game::Game;
use super::journal::{Head, PlayersStanding};
use super::unneeded::Unneeded;
use crate::ledger::{CASH, Decimal};
use crate::map::Place;
use crate::names::state::PLACE;
use crate::pack::Layer;
use crate::script::{Moment, Playthrough, Record, Situation, Value};
use crate::time::Calendar;
use crate::{Result, error};

#[derive(Debug, Serialize)]
pub struct Status {
    pub ship: String,
    pub date: String,
    pub time: String,
    pub weekday: Option<String>,
    /// The time that those aboard have lived since the campaign began.
    pub time_aboard: String,
    pub place: Place,
    pub cash: Decimal,
    pub rules: Vec<String>,
    /// Cash first.
    pub stores: Vec<Store>,
    /// What the packs have to say, as labels and text.
    pub details: Vec<(String, String)>,
    pub due: Vec<Upcoming>,
    /// Fields of the sheet that come from the sample ship.
    pub borrowed: Vec<String>,
    /// By `pack/name`; what a sleeping system keeps is here too.
    pub state: Record,
    #[serde(skip)]
    pub unneeded: Unneeded,
    #[serde(flatten)]
    pub players: PlayersStanding,
}

#[derive(Debug, Serialize)]
pub struct Store {
    pub unit: SmolStr,
    pub amount: Decimal,
    pub shown: String,
    pub borrowed: bool,
}

#[derive(Debug, Serialize)]
pub struct Upcoming {
    pub name: SmolStr,
    pub date: String,
    /// How long until then.
    pub within: String,
}

impl Game {
    pub fn status(&self, head: &Head) -> Result<Status> {
        let situation = &head.situation;
        let (rules, calendar, now) = (self.rules(), &self.rules().calendar, situation.clocks.outside);
        let stores = rules.units.iter().map(|(name, unit)| {
            let amount = situation.stock(name);
            Store {
                unit: name.clone(),
                amount: unit.exact(amount),
                shown: unit.show(amount),
                borrowed: situation.setup.borrowed.contains(name),
            }
        });
        let due = situation.bills.upcoming().into_iter().map(|(at, bill)| Upcoming {
            name: bill.name.clone(),
            date: calendar.date(at),
            within: calendar.describe(at - now),
        });
        Ok(Status {
            ship: rules.sheet.name().unwrap_or("The ship").to_owned(),
            date: calendar.date(now),
            time: calendar.time_of_day(now),
            weekday: calendar.weekday(now).map(str::to_owned),
            time_aboard: calendar.describe(situation.clocks.aboard),
            place: self.host.place_in(situation),
            cash: rules.unit(CASH)?.exact(situation.cash()),
            rules: rules.stack.clone(),
            stores: stores.collect(),
            details: self.details(situation)?,
            due: due.collect(),
            borrowed: rules.sheet.borrowed_names(),
            state: situation.state.clone(),
            unneeded: Unneeded::of(rules, situation),
            players: head.players,
        })
    }

    fn details(&self, situation: &Situation) -> Result<Vec<(String, String)>> {
        let mut details = Vec::new();
        for layer in &self.rules().layers {
            let Some(name) = &layer.manifest.status else {
                details.extend(self.state_of(layer, situation));
                continue;
            };
            let rows = Playthrough::silent(&self.host, situation.clone()).run(&self.host.call(name, Record::new())?)?;
            let misshapen =
                || error!("`{name}` must return rows for `status`").hint("return { { \"Label\", \"text\" } }");
            let Value::List(rows) = rows else { return Err(misshapen()) };
            for row in rows.iter() {
                let [label, text] = row.items() else { return Err(misshapen()) };
                details.push((label.to_string(), text.to_string()));
            }
        }
        details.retain(|(_, text)| !text.is_empty());
        Ok(details)
    }

    /// For a pack that does not say what to show: all that it remembers.
    fn state_of(&self, layer: &Layer, situation: &Situation) -> Vec<(String, String)> {
        let rules = self.rules();
        let mut rows = Vec::new();
        for (key, (name, declared)) in rules.state.iter().enumerate() {
            if declared.pack == layer.pack.name && name != PLACE {
                let mut label = name.replace('_', " ");
                if let Some(first) = label.get_mut(..1) {
                    first.make_ascii_uppercase();
                }
                rows.push((label, in_words(&self.host.state_in(situation, key), &rules.calendar)));
            }
        }
        rows
    }
}

/// Nothing and an empty table have no words.
fn in_words(value: &Value, calendar: &Calendar) -> String {
    let part = |part: &Value| match part {
        Value::List(_) | Value::Record(_) => format!("({})", in_words(part, calendar)),
        _ => in_words(part, calendar),
    };
    match value {
        Value::Nil => String::new(),
        Value::Moment(Moment::At(then)) => calendar.date(then.outside),
        Value::List(items) => items.iter().map(part).collect::<Vec<_>>().join(", "),
        Value::Record(fields) => {
            fields.iter().map(|(name, field)| format!("{name}: {}", part(field))).collect::<Vec<_>>().join(", ")
        }
        other => other.in_words(),
    }
}
