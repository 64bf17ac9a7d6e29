//! Bills that recur. Each knows only when it next falls due, so a clock that runs backwards
//! and forwards again cannot charge one twice.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use crate::text;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bill<Charge> {
    pub name: SmolStr,
    pub every: i64,
    pub due: Due,
    pub charge: Charge,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Due {
    At(i64),
    /// Holds the time that was still to run when it went to sleep.
    Asleep(i64),
    Stopped,
}

impl<Charge> Bill<Charge> {
    /// When it next falls due, if it is running.
    pub fn next(&self) -> Option<i64> {
        if let Due::At(moment) = self.due { Some(moment) } else { None }
    }

    /// Time spent asleep is never charged for.
    pub fn set_awake(&mut self, awake: bool, now: i64) {
        self.due = match self.due {
            Due::At(moment) if !awake => Due::Asleep(moment - now),
            Due::Asleep(left) if awake => Due::At(now + left),
            unchanged => unchanged,
        };
    }
}

/// Bills by a key that is theirs alone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Schedule<Charge>(pub BTreeMap<SmolStr, Bill<Charge>>);

impl<Charge> Default for Schedule<Charge> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<Charge> Schedule<Charge> {
    /// Running bills with their next dates, by date and then name.
    pub fn upcoming(&self) -> Vec<(i64, &Bill<Charge>)> {
        let mut running: Vec<_> = self.0.values().filter_map(|bill| Some((bill.next()?, bill))).collect();
        running.sort_by_key(|&(moment, bill)| (moment, &bill.name));
        running
    }

    /// The first bill due by `now`, with its date. It moves on to its next date.
    pub fn take_due(&mut self, now: i64) -> Option<(i64, &Bill<Charge>)> {
        let mut first: Option<(i64, &mut Bill<Charge>)> = None;
        for bill in self.0.values_mut() {
            let Some(moment) = bill.next() else { continue };
            if moment > now {
                continue;
            }
            if first.as_ref().is_none_or(|(earliest, other)| (moment, &bill.name) < (*earliest, &other.name)) {
                first = Some((moment, bill));
            }
        }
        let (moment, bill) = first?;
        bill.due = Due::At(moment + bill.every);
        Some((moment, bill))
    }

    /// The bill of this name, unless it sleeps.
    pub fn named(&mut self, name: &str) -> Option<&mut Bill<Charge>> {
        self.0.values_mut().find(|bill| text::same_name(&bill.name, name) && !matches!(bill.due, Due::Asleep(_)))
    }
}
