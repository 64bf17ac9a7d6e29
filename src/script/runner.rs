//! What a script asks of whoever is running it: a table in play, or the odds engine.

use std::rc::Rc;
use std::sync::Arc;

use smol_str::SmolStr;

use super::host::Host;
use super::line::Line;
use super::rulings::Modifier;
use super::situation::Charge;
use super::value::{Moment, Record, Value};
use crate::Result;
use crate::dice::sets::Pattern;
use crate::dice::{Dice, Rows};
use crate::ledger::{Decimal, Transfer};
use crate::pack::ScriptId;
use crate::time::{Clocks, Schedule};

/// An index into [`Rules::state`](crate::pack::Rules::state).
pub type StateId = usize;

/// Methods take `&self` because a call runs a script, which calls back in.
pub trait Runner {
    /// The total with its modifiers, or any total that [reads](Reading::class) the same.
    fn roll(&self, host: &Host, roll: &Roll) -> Result<i64>;
    fn sets(&self, host: &Host, count: i64, sides: u32, label: &str) -> Result<Pattern>;
    /// The answer to a question in mid-run, if there is anybody to ask.
    fn answer(&self, host: &Host, question: &Question) -> Result<Option<Value>>;

    fn pass(&self, host: &Host, passage: &Passage) -> Result<()>;
    fn now(&self, host: &Host) -> Result<Clocks>;
    fn stamp(&self, host: &Host) -> Result<Moment>;
    fn recall(&self, moment: Moment) -> Result<Clocks>;
    fn reschedule(&self, change: &mut dyn FnMut(&mut Schedule<Charge>, i64) -> Result<()>) -> Result<()>;

    fn read(&self, host: &Host, key: StateId) -> Result<Value>;
    fn write(&self, host: &Host, key: StateId, value: Value) -> Result<()>;
    fn balance(&self, host: &Host, account: &SmolStr, unit: &SmolStr) -> Result<Decimal>;
    fn post(&self, host: &Host, transfer: Transfer) -> Result<()>;

    fn call(&self, host: &Host, call: Call) -> Result<Value>;
    /// Calls up to `count` times, going on as [`next_step`] says.
    fn times(&self, host: &Host, count: u64, call: Call) -> Result<Value>;
    fn aside(&self, host: &Host, call: Call) -> Result<()>;

    /// Whether anybody will read the working. If not, no text need be built.
    fn narrating(&self) -> bool;
    fn narrate(&self, line: Line);
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Call {
    pub script: ScriptId,
    pub inputs: Record,
    pub scope: Arc<Scope>,
}

/// What callers have laid down for everything that they call.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Scope {
    pub modifiers: Vec<Modifier>,
    /// Inputs for procedures, by name.
    pub presets: Vec<(SmolStr, Record)>,
}

/// The call that follows one that returned `result`: those of its fields that name inputs are
/// carried forward. There is none once a result says `done`.
pub fn next_step(host: &Host, call: &Call, result: &Value) -> Result<Option<Call>> {
    if result.get("done").is_some_and(Value::is_true) {
        return Ok(None);
    }
    let procedure = host.procedure(call.script)?;
    let carried = result.fields().filter(|(name, _)| procedure.input(name).is_some());
    let mut next = call.clone();
    next.inputs.extend(carried.map(|(name, value)| (name.clone(), value.clone())));
    Ok(Some(next))
}

pub struct Roll<'a> {
    pub dice: &'a Rc<Dice>,
    pub label: &'a str,
    /// The sum of all modifiers.
    pub bonus: i64,
    /// The modifiers one by one, if the runner is narrating.
    pub modifiers: &'a [(SmolStr, i64)],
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
}

impl Passage<'_> {
    /// The time that passes for a rolled total.
    pub fn lasting(&self, host: &Host, total: i64) -> Result<Clocks> {
        let longest = self.each.outside.abs().max(self.each.aboard.abs());
        host.rules.calendar.length(longest as f64 * total as f64)?;
        let passed = self.each * total;
        if passed.aboard < 0 {
            return Err(crate::error!("time aboard cannot run backwards")
                .hint("only the outside clock can: time.pass(-1, \"days\", label, \"outside\")"));
        }
        Ok(passed)
    }
}

pub struct Question<'a> {
    pub input: &'a str,
    pub text: &'a str,
    pub choices: &'a [Value],
    pub default: &'a Value,
    /// Turns what was typed into a valid answer. Nothing means the default.
    pub read: &'a dyn Fn(&str) -> Result<Value>,
}
