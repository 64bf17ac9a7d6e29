//! Values crossing between Lua and the host.

use mlua::{Lua, Table, UserData, Value as LuaValue};
use smol_str::SmolStr;

use super::limits::{BYTES_PER_UNIT, Limits};
use super::value::{Moment, Record, Value};
use crate::pack::{Content, Node};
use crate::{Result, error};

const DEEPEST: usize = 32;
const LONGEST_TEXT: usize = 64 << 10;

impl UserData for Moment {}

pub(super) fn to_lua(lua: &Lua, value: &Value) -> Result<LuaValue> {
    Ok(match value {
        Value::Nil => LuaValue::Nil,
        Value::Bool(flag) => LuaValue::Boolean(*flag),
        Value::Number(number) => LuaValue::Number(number.0),
        Value::Text(text) => LuaValue::String(lua.create_string(text.as_bytes())?),
        Value::Moment(moment) => LuaValue::UserData(lua.create_userdata(*moment)?),
        Value::List(items) => {
            let table = lua.create_table_with_capacity(items.len(), 0)?;
            for (at, item) in (1..).zip(items.iter()) {
                table.raw_seti(at, to_lua(lua, item)?)?;
            }
            LuaValue::Table(table)
        }
        Value::Record(fields) => {
            let table = lua.create_table_with_capacity(0, fields.len())?;
            for (name, field) in fields.iter() {
                table.raw_set(name.as_str(), to_lua(lua, field)?)?;
            }
            LuaValue::Table(table)
        }
    })
}

/// A table from a RON file, read-only all the way down. `made` is shown each table in it.
pub(super) fn node_to_lua(lua: &Lua, node: &Node, made: &mut impl FnMut(&Table)) -> Result<LuaValue> {
    if !matches!(node.content, Content::List(_) | Content::Record(_) | Content::Map(_)) {
        return to_lua(lua, &Value::from(node));
    }
    let table = lua.create_table()?;
    for (at, item) in (1..).zip(node.items()) {
        table.raw_seti(at, node_to_lua(lua, item, made)?)?;
    }
    for (key, property) in node.properties() {
        let value = node_to_lua(lua, &property.value, made)?;
        match key.parse::<i64>() {
            Ok(number) if property.is_numbered() => table.raw_set(number, value)?,
            _ => table.raw_set(key, value)?,
        }
    }
    table.set_readonly(true);
    made(&table);
    Ok(LuaValue::Table(table))
}

pub(super) fn from_lua(value: &LuaValue, limits: &Limits) -> Result<Value> {
    ValueReader { limits }.value(value, 0)
}

pub(super) fn text_from_lua(text: &mlua::LuaString, limits: &Limits) -> Result<SmolStr> {
    let bytes = text.as_bytes();
    if bytes.len() > LONGEST_TEXT {
        return Err(error!("this text is too long").hint(format!("keep it under {} KiB", LONGEST_TEXT >> 10)));
    }
    limits.spend(bytes.len() / BYTES_PER_UNIT)?;
    // Nearly all text is valid, and checking that is far quicker than mending it.
    Ok(str::from_utf8(&bytes).map_or_else(|_| String::from_utf8_lossy(&bytes).into(), SmolStr::new))
}

pub(super) fn number_in(value: &LuaValue) -> Option<f64> {
    match *value {
        LuaValue::Integer(whole) => Some(whole as f64),
        LuaValue::Number(number) => Some(number),
        _ => None,
    }
}

pub(super) fn whole_number(value: &LuaValue) -> Option<i64> {
    let number = number_in(value)?;
    (number.fract() == 0.0 && number.abs() <= 1e15).then_some(number as i64)
}

/// The keys that are text, in order.
pub(super) fn keys_of(table: &Table) -> Vec<String> {
    let mut keys: Vec<String> = table.pairs::<String, LuaValue>().flatten().map(|(key, _)| key).collect();
    keys.sort();
    keys
}

/// A Lua value's kind in plain words.
pub(super) fn describe(value: &LuaValue) -> String {
    match value {
        LuaValue::Nil => "nothing".into(),
        LuaValue::Boolean(flag) => flag.to_string(),
        LuaValue::Integer(whole) => format!("the number {whole}"),
        LuaValue::Number(number) => format!("the number {number}"),
        LuaValue::String(text) => {
            format!("the text \"{}\"", text.to_string_lossy().chars().take(40).collect::<String>())
        }
        LuaValue::UserData(_) => "a moment".into(),
        other => format!("a {}", other.type_name()),
    }
}

struct ValueReader<'a> {
    limits: &'a Limits,
}

impl ValueReader<'_> {
    fn value(&self, value: &LuaValue, depth: usize) -> Result<Value> {
        self.limits.spend(2)?;
        Ok(match value {
            LuaValue::Nil => Value::Nil,
            LuaValue::Boolean(flag) => Value::Bool(*flag),
            LuaValue::Integer(whole) => Value::from(*whole as f64),
            LuaValue::Number(number) if number.is_finite() => Value::from(*number),
            LuaValue::Number(number) => {
                return Err(error!("a value came out as {number}").hint("look for a division by zero"));
            }
            LuaValue::String(text) => Value::Text(text_from_lua(text, self.limits)?),
            LuaValue::UserData(moment) => Value::Moment(*moment.borrow::<Moment>()?),
            LuaValue::Table(table) if depth < DEEPEST => self.table(table, depth + 1)?,
            LuaValue::Table(_) => {
                return Err(
                    error!("tables are nested more than {DEEPEST} deep").hint("look for a table that holds itself")
                );
            }
            other => {
                return Err(error!("{} cannot be returned, passed on or kept", describe(other))
                    .hint("use numbers, text, true or false, and tables of those; call a function with `()`"));
            }
        })
    }

    fn table(&self, table: &Table, depth: usize) -> Result<Value> {
        let (mut items, mut fields) = (Vec::new(), Record::new());
        table.for_each(|key: LuaValue, value: LuaValue| {
            let value = self.value(&value, depth)?;
            match key {
                LuaValue::String(name) => {
                    fields.insert(text_from_lua(&name, self.limits)?, value);
                }
                other => items.push((other.as_integer().unwrap_or(0), value)),
            }
            Ok(())
        })?;
        items.sort_by_key(|&(at, _)| at);
        if items.is_empty() {
            Ok(Value::record(fields))
        } else if fields.is_empty() && (1..).zip(&items).all(|(expected, &(at, _))| at == expected) {
            Ok(Value::List(items.into_iter().map(|(_, item)| item).collect()))
        } else {
            Err(error!("a table that is returned, passed on or kept must be a list or have names as keys")
                .hint("write { 1, 2 } or { name = 1 }, with no gaps and no mixture; `tostring` makes a number a name"))
        }
    }
}
