//! A condition on one field, such as `outcome=lost` or `elapsed>8d`.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use super::case::{Case, ELAPSED};
use super::noise::is_same_number;
use crate::script::Value;
use crate::time::Calendar;
use crate::{Result, error, ledger, text};

/// Longer signs come first, since they start with the shorter ones.
const SIGNS: [(&str, &[Ordering]); 7] = [
    (">=", &[Greater, Equal]),
    ("<=", &[Less, Equal]),
    ("!=", &[Less, Greater]),
    ("==", &[Equal]),
    (">", &[Greater]),
    ("<", &[Less]),
    ("=", &[Equal]),
];

#[derive(Clone, Debug)]
pub struct Condition {
    pub field: String,
    pub text: String,
    passing: &'static [Ordering],
    wanted: String,
    number: Option<f64>,
}

impl Condition {
    /// With a calendar, `elapsed` is compared with a length of time.
    pub fn parse(typed: &str, calendar: Option<&Calendar>) -> Result<Self> {
        let split = SIGNS.iter().find_map(|&(sign, passing)| Some((typed.split_once(sign)?, passing)));
        let ((field, wanted), passing) = split.ok_or_else(|| {
            error!("`{typed}` is not a condition").hint("write it like arrived=false or \"elapsed>8d\"")
        })?;
        let (field, wanted) = (text::fold(field), wanted.trim().to_owned());
        let number = match (ledger::parse_number(&wanted).ok(), calendar) {
            (None, Some(calendar)) if field == ELAPSED => Some(calendar.parse_length(&wanted)? as f64),
            (number, _) => number,
        };
        Ok(Self { field, text: typed.to_owned(), passing, wanted, number })
    }

    pub fn holds(&self, value: &Value) -> bool {
        match (value.as_number(), self.number) {
            (Some(number), Some(wanted)) if is_same_number(number, wanted) => self.passing.contains(&Equal),
            (Some(number), Some(wanted)) => self.passing.contains(&number.total_cmp(&wanted)),
            _ if text::same_name(&value.to_string(), &self.wanted) => self.passing.contains(&Equal),
            _ => self.passing == [Less, Greater],
        }
    }
}

/// Whether a case meets all the conditions but those on time.
pub(super) fn without_time_meets(case: &Case, given: &[Condition]) -> bool {
    given.iter().all(|condition| condition.field == ELAPSED || condition.holds(case.get(&condition.field)))
}

pub(super) fn time_meets(seconds: i64, given: &[Condition]) -> bool {
    given.iter().all(|condition| condition.field != ELAPSED || condition.holds(&Value::from(seconds as f64)))
}
