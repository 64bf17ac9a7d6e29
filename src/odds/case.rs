//! One way that a run can turn out, as odds count it.

use ordered_float::OrderedFloat;
use rust_decimal::prelude::ToPrimitive;
use smol_str::SmolStr;

use crate::ledger::{self, CASH, Decimal};
use crate::names::procedure::APPRAISAL;
use crate::names::result::{DAILY_OVERHEADS, WORTH};
use crate::pack::Rules;
use crate::script::{Call, Host, Record, Value};
use crate::{Result, error};

/// The field for the seconds that pass on the outside clock.
pub const ELAPSED: &str = "elapsed";
/// The one field of a dice expression.
pub const TOTAL: &str = "total";
/// The field for a result that is not a table.
const RESULT: &str = "result";

/// What a run returned, and what it did to the ship's worth.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Ending {
    result: Value,
    worth_lost: OrderedFloat<f64>,
    overheads_per_second: OrderedFloat<f64>,
}

impl Ending {
    /// Makes a call by way of `run`, between two appraisals if its cost is wanted.
    pub fn of(host: &Host, call: &Call, with_cost: bool, run: impl Fn(&Call) -> Result<Value>) -> Result<Self> {
        let appraise = || if with_cost { run(&host.call(APPRAISAL, Record::new())?) } else { Ok(Value::Nil) };
        let before = appraise()?;
        let result = run(call)?;
        let after = appraise()?;
        Ok(Self {
            result,
            worth_lost: figure(&before, WORTH) - figure(&after, WORTH),
            overheads_per_second: figure(&before, DAILY_OVERHEADS) / host.rules.calendar.day() as f64,
        })
    }
}

fn figure(appraisal: &Value, name: &str) -> OrderedFloat<f64> {
    OrderedFloat(appraisal.get(name).and_then(Value::as_number).unwrap_or(0.0))
}

/// The value of every field but the time.
pub(super) struct Case {
    pub fields: Vec<(SmolStr, Value)>,
    pub fixed_cost: f64,
    pub cost_per_second: f64,
}

impl Case {
    pub fn of_total(total: i64) -> Self {
        let fields = vec![(SmolStr::new_static(TOTAL), Value::from(total as f64))];
        Self { fields, fixed_cost: 0.0, cost_per_second: 0.0 }
    }

    /// `change` gives the change in an account's balance of a unit.
    pub fn of_run(rules: &Rules, ending: &Ending, change: impl Fn(&str, &str) -> Decimal) -> Result<Self> {
        let mut fields = Vec::with_capacity(ending.result.fields().count() + rules.units.len() + 1);
        if ending.result.is_scalar() {
            fields.push((SmolStr::new_static(RESULT), ending.result.clone()));
        }
        for (name, value) in ending.result.fields().filter(|(_, value)| value.is_scalar()) {
            if name == ELAPSED || rules.units.contains_key(name) {
                let error = error!("the result has a field `{name}`, a name that odds keep for the change in `{name}`");
                return Err(error.hint("rename it in the script's `return`"));
            }
            fields.push((name.clone(), value.clone()));
        }
        let change_in = |unit: &str| change(&ledger::store(unit), unit).to_f64().unwrap_or_default();
        for unit in rules.units.keys() {
            fields.push((unit.clone(), Value::from(change_in(unit))));
        }
        let fixed_cost = ending.worth_lost.0 - change_in(CASH);
        Ok(Self { fields, fixed_cost, cost_per_second: ending.overheads_per_second.0 })
    }

    pub fn get(&self, field: &str) -> &Value {
        self.fields.iter().find(|(name, _)| name == field).map_or(&Value::Nil, |(_, value)| value)
    }
}
