//! What a script asks of whoever is running it: a table in play, or the odds engine.

use std::rc::Rc;

use smol_str::SmolStr;

use super::call::Call;
use super::loops::LoopRunner;
use super::rulings::Rulings;
use super::situation::Charge;
use super::value::{Moment, Value};
use super::working::{AppliedModifier, Clock, Line};
use crate::dice::sets::Pattern;
use crate::dice::{Dice, Handful, Rows};
use crate::ledger::{Decimal, Transfer};
use crate::time::{Calendar, Clocks, Schedule};
use crate::{Error, Result};

/// An index into [`Rules::state`](crate::pack::Rules::state).
pub type StateId = usize;

/// Methods take `&self` because a call runs a script, which calls back in.
pub trait Runner {
    fn rulings(&self) -> &Rulings;

    /// The total with its modifiers, or any total that [reads](Reading::class) the same.
    fn roll(&self, roll: &Roll) -> Result<i64>;
    /// The faces, and the total with its modifiers.
    fn handful(&self, roll: &Roll) -> Result<Handful>;
    fn sets(&self, count: i64, sides: u32, label: &str) -> Result<Pattern>;
    /// The answer to a question in mid-run, if there is anybody to ask.
    fn answer(&self, request: &InputRequest) -> Result<Option<Value>>;

    fn pass(&self, passage: &Passage) -> Result<()>;
    /// Moves the outside clock, and every bill and remembered moment with it.
    fn set_date(&self, date: i64) -> Result<()>;
    fn now(&self) -> Result<Clocks>;
    fn stamp(&self) -> Result<Moment>;
    fn recall(&self, moment: Moment) -> Result<Clocks>;
    fn reschedule(&self, change: &mut dyn FnMut(&mut Schedule<Charge>, i64) -> Result<()>) -> Result<()>;

    /// What an aside has written can be read only in an aside.
    fn read(&self, key: StateId, in_aside: bool) -> Result<Value>;
    /// As [`Self::read`], for a script that has not asked: nothing, if an aside may have written it.
    fn peek(&self, key: StateId, in_aside: bool) -> Result<Option<Value>>;
    fn write(&self, key: StateId, value: Value, in_aside: bool) -> Result<()>;
    fn balance(&self, account: &SmolStr, unit: &SmolStr) -> Result<Decimal>;
    fn post(&self, transfer: Transfer) -> Result<()>;

    fn call(&self, call: Call) -> Result<Value>;
    /// Calls up to `count` times, carrying each result into the next call.
    fn times(&self, count: u64, call: Call) -> Result<Value>;
    /// Makes a call whose result nobody wants.
    fn aside(&self, call: Call) -> Result<()>;

    /// Nothing, if it runs every loop as it is written.
    fn loops(&self) -> Option<&dyn LoopRunner>;

    /// Whether anybody will read the working. If not, no line need be built.
    fn narrating(&self) -> bool;
    /// Whether to put a script's words together though nobody will read them, so as to find any slip in them.
    fn checks_words(&self) -> bool;
    fn narrate(&self, line: Line);
    /// Learns that the running procedure has looked up a row that the game master could have chosen.
    fn looked_up_a_row(&self);
    /// Learns that the procedure that was ordered is `private`.
    fn keep_private(&self);
}

pub struct Roll<'a> {
    pub dice: &'a Rc<Dice>,
    pub label: &'a str,
    /// The sum of all modifiers.
    pub bonus: i64,
    /// The modifiers one by one, if the runner is narrating.
    pub modifiers: Vec<AppliedModifier>,
    pub reading: Reading<'a>,
}

/// How much of a total the script gets to see. The less it sees, the fewer ways the odds branch.
#[derive(Clone, Copy)]
pub enum Reading<'a> {
    Total,
    /// The total, shown against a target.
    Margin(i64),
    /// Only whether it reaches a target.
    Success(i64),
    Row(&'a Rows),
}

impl Reading<'_> {
    /// Equal for totals that the script cannot tell apart.
    pub fn class(self, total: i64) -> i64 {
        match self {
            Self::Total | Self::Margin(_) => total,
            Self::Success(target) => (total >= target).into(),
            Self::Row(rows) => rows.find(total).map_or(-1, |row| row as i64),
        }
    }
}

/// Time passing: `each`, times a roll if there is one.
pub struct Passage<'a> {
    pub label: &'a str,
    pub roll: Option<Roll<'a>>,
    pub each: Clocks,
    pub unit: &'a str,
    pub clock: Clock,
}

impl Passage<'_> {
    /// The time that passes for a rolled total.
    pub fn lasting(&self, calendar: &Calendar, total: i64) -> Result<Clocks> {
        let longest = self.each.outside.abs().max(self.each.aboard.abs());
        calendar.length(longest as f64 * total as f64)?;
        let passed = self.each * total;
        if passed.aboard < 0 {
            return Err(Error::bad_value("time aboard cannot run backwards")
                .hint("only the outside clock can: time.pass(-1, \"days\", label, \"outside\")"));
        }
        Ok(passed)
    }
}

/// A question in mid-run.
pub struct InputRequest<'a> {
    pub question: &'a str,
    pub choices: &'a [Value],
    pub default: &'a Value,
    /// Turns what was typed into a valid answer. Nothing means the default.
    pub read: &'a dyn Fn(&str) -> Result<Value>,
}
