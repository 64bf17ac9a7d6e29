//! Makes the rolls that `extra_rolls.ron` hangs on a procedure.

use super::api::roll_on_named_table;
use super::host::Host;
use super::value::{Record, Value};
use crate::dice::Band;
use crate::pack::{ExtraRoll, Node, ResultTest, ScriptId};
use crate::{Result, error, text};

impl Host {
    /// The result, with a field for each table that is rolled on. `script` has just returned it.
    pub(super) fn with_extra_rolls(&self, script: ScriptId, mut result: Value) -> Result<Value> {
        let rules = &self.rules;
        let name = &rules.scripts[script].name;
        // A version beneath is only a part of the procedure.
        if rules.extra_rolls.is_empty() || rules.procedures.get(name) != Some(&script) {
            return Ok(result);
        }
        for extra in rules.extra_rolls.iter().filter(|extra| extra.procedure == *name) {
            if extra.when.iter().all(|test| passes(test, &result)) {
                let row = roll_on_named_table(self, &extra.table, None).map_err(|error| error.at(&extra.span))?;
                result = with_row(result, extra, &row)?;
            }
        }
        Ok(result)
    }
}

fn passes(test: &ResultTest, result: &Value) -> bool {
    let field = result.fields().find(|(name, _)| text::same_name(name, &test.field));
    let value = field.map_or(&Value::Nil, |(_, value)| value);
    test.any_of.iter().any(|wanted| is_wanted(value, wanted))
}

pub fn is_wanted(value: &Value, wanted: &Node) -> bool {
    match (value, Value::from(wanted)) {
        (Value::Text(value), Value::Text(wanted)) => text::same_name(value, &wanted),
        (Value::Number(number), Value::Text(range)) => {
            let covers = |band: &Band| (band.low as f64..=band.high as f64).contains(&number.0);
            Band::parse_all(&range).is_some_and(|bands| bands.iter().any(covers))
        }
        (Value::Nil, Value::Bool(false)) => true,
        (value, wanted) => *value == wanted,
    }
}

/// A result that is a list or a single value has no room for it.
fn with_row(result: Value, extra: &ExtraRoll, row: &str) -> Result<Value> {
    if result.is_scalar() || !result.items().is_empty() {
        return Ok(result);
    }
    let mut fields: Record = result.fields().map(|(name, value)| (name.clone(), value.clone())).collect();
    if fields.insert(extra.field().into(), row.into()).is_some() {
        let error = error!("the result of `{}` already has a field `{}`", extra.procedure, extra.field());
        return Err(error.hint("give the table another name").at(&extra.span));
    }
    Ok(Value::record(fields))
}
