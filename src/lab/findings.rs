//! The lab's answer, ready to be shown.

use serde::{Serialize, Serializer};

use super::forecast::Forecast;
use super::study::Study;
use super::table::Table;
use crate::odds::{Chart, Odds};

pub struct Findings {
    pub title: String,
    /// The rules, and how the answer was worked out.
    pub subtitle: String,
    pub body: FindingsBody,
}

pub enum FindingsBody {
    Odds {
        odds: Odds,
        charts: Vec<Chart>,
        notes: Vec<String>,
    },
    OddsCompared {
        study: Study<Odds>,
        table: Table,
    },
    /// One, or several side by side.
    Forecasts {
        study: Study<Forecast>,
        table: Table,
    },
}

impl Findings {
    /// What was not used, or was borrowed for a side.
    pub fn notes(&self) -> &[String] {
        match &self.body {
            FindingsBody::Odds { notes, .. } => notes,
            FindingsBody::OddsCompared { study, .. } => &study.notes,
            FindingsBody::Forecasts { study, .. } => &study.notes,
        }
    }
}

impl Serialize for Findings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.body {
            FindingsBody::Odds { odds, .. } => odds.serialize(serializer),
            FindingsBody::OddsCompared { study, .. } => study.serialize(serializer),
            FindingsBody::Forecasts { study, .. } => match study.only() {
                Some((forecast, _)) => forecast.serialize(serializer),
                None => study.serialize(serializer),
            },
        }
    }
}
