//! A condition on one field, such as `outcome=lost` or `elapsed>8d`.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use super::case::{Case, ELAPSED};
use super::noise::is_same_number;
use crate::pack::Rules;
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
    flag: Option<bool>,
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
            (Some(number), Some(_)) if field == ELAPSED && number != 0.0 => {
                let hint = format!("give its unit, as in {wanted}d, {wanted}h or {wanted}s");
                return Err(error!("in `{typed}`, `{wanted}` is not a length of time").hint(hint));
            }
            (None, Some(calendar)) if field == ELAPSED => Some(calendar.parse_length(&wanted)? as f64),
            (number, _) => number,
        };
        if is_for_order(passing) && number.is_none() {
            return Err(error!("in `{typed}`, `{wanted}` is not a number").hint("write it in digits, or use = or !="));
        }
        Ok(Self { field, text: typed.to_owned(), passing, flag: text::yes_or_no(&wanted), wanted, number })
    }

    pub fn holds(&self, value: &Value) -> bool {
        match (value.as_number(), self.number) {
            _ if self.names(value) => self.passing.contains(&Equal),
            (Some(number), Some(wanted)) => self.passing.contains(&number.total_cmp(&wanted)),
            _ => self.passing == [Less, Greater],
        }
    }

    fn names(&self, value: &Value) -> bool {
        match value {
            Value::Number(number) => self.number.is_some_and(|wanted| is_same_number(number.0, wanted)),
            Value::Bool(flag) => self.flag == Some(*flag),
            _ => text::same_name(&value.to_string(), &self.wanted),
        }
    }

    /// Refuses a value of the wrong kind, or a slip in a word. Either would hold always or never.
    pub fn expect_to_fit<'a>(
        &self,
        values: impl Iterator<Item = &'a Value> + Clone,
        rules: Option<&Rules>,
    ) -> Result<()> {
        let is_for_order = is_for_order(self.passing);
        let fits = |value: &Value| match value {
            Value::Number(_) => self.number.is_some(),
            Value::Bool(_) => self.flag.is_some(),
            _ => !is_for_order && self.names(value),
        };
        // A word of the rules may be a value that only this ship never meets.
        let may_occur = || {
            let has_text = values.clone().any(|value| value.as_text().is_some());
            has_text && !is_for_order && rules.is_some_and(|rules| rules.has_text(&self.wanted))
        };
        if self.names(&Value::Nil) || values.clone().any(fits) || may_occur() {
            return Ok(());
        }
        let Self { field, text, wanted, .. } = self;
        let error = if is_for_order {
            error!("in `{text}`, `{field}` is not a number, so it is neither more nor less than one")
        } else {
            error!("in `{text}`, `{field}` is never `{wanted}`")
        };
        if values.clone().any(|value| value.as_number().is_some()) {
            return Err(error.hint("it is a number; write one in digits"));
        }
        let mut written: Vec<String> = values.filter(|value| value.is_scalar()).map(Value::to_string).collect();
        written.sort();
        written.dedup();
        Err(error.suggest(wanted, written))
    }
}

fn is_for_order(passing: &[Ordering]) -> bool {
    passing.contains(&Less) != passing.contains(&Greater)
}

/// Whether a case meets all the conditions but those on time.
pub(super) fn without_time_meets(case: &Case, given: &[Condition]) -> bool {
    given.iter().all(|condition| condition.field == ELAPSED || condition.holds(case.get(&condition.field)))
}

pub(super) fn time_meets(seconds: i64, given: &[Condition]) -> bool {
    given.iter().all(|condition| condition.field != ELAPSED || condition.holds(&Value::from(seconds as f64)))
}
