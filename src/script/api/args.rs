//! A function's arguments, with errors in the words of its documentation.

use mlua::{MultiValue, Table, Value as LuaValue};
use smol_str::SmolStr;

use crate::script::convert::{describe, number_in, text_from_lua, whole_number};
use crate::script::host::Host;
use crate::{Error, Result, error};

/// A function's name, the names of its parameters, and its body. Optional parameters end in `?`.
pub(super) type Binding = (&'static str, &'static [&'static str], fn(&Host, &Args) -> Result<LuaValue>);

pub(super) struct Args<'a> {
    host: &'a Host,
    library: &'static str,
    binding: &'static Binding,
    values: &'a MultiValue,
}

impl<'a> Args<'a> {
    pub(super) fn new(
        host: &'a Host,
        library: &'static str,
        binding: &'static Binding,
        values: &'a MultiValue,
    ) -> Self {
        Self { host, library, binding, values }
    }

    pub(super) fn expect_not_too_many(&self) -> Result<()> {
        let (_, parameters, _) = self.binding;
        if self.values.len() > parameters.len() && parameters.last() != Some(&"...") {
            return Err(self.misused(format!("was given {} values, which is too many", self.values.len())));
        }
        Ok(())
    }

    fn misused(&self, how: String) -> Error {
        let (name, parameters, _) = self.binding;
        let numbers: Vec<bool> = self.values.iter().map(|value| number_in(value).is_some()).collect();
        let slip = match self.values.front() {
            Some(LuaValue::Table(first)) if first.contains_key(*name).unwrap_or(false) => {
                ", with a dot and not a colon"
            }
            _ if numbers.windows(2).any(|pair| pair == [true, true]) => ", and write numbers without commas: 1000",
            _ => "",
        };
        let function = format!("{}.{name}", self.library);
        error!("{function} {how}").hint(format!("call it as {function}({}){slip}", parameters.join(", ")))
    }

    pub fn wrong(&self, at: usize, wanted: &str) -> Error {
        let (_, parameters, _) = self.binding;
        let parameter = parameters[at].trim_end_matches('?');
        self.misused(format!("needs {wanted} as its {parameter}, but got {}", describe(self.value(at))))
    }

    pub fn value(&self, at: usize) -> &LuaValue {
        self.values.get(at).unwrap_or(&LuaValue::Nil)
    }

    pub fn all(&self) -> &MultiValue {
        self.values
    }

    /// Reads an argument with `read`, unless it was left out.
    pub fn optional<T>(&self, at: usize, read: fn(&Self, usize) -> Result<T>) -> Result<Option<T>> {
        if self.value(at).is_nil() { Ok(None) } else { read(self, at).map(Some) }
    }

    pub fn number(&self, at: usize) -> Result<f64> {
        number_in(self.value(at)).ok_or_else(|| self.wrong(at, "a number"))
    }

    pub fn integer(&self, at: usize) -> Result<i64> {
        whole_number(self.value(at)).ok_or_else(|| self.wrong(at, "a whole number"))
    }

    pub fn text(&self, at: usize) -> Result<SmolStr> {
        text_from_lua(self.value(at).as_string().ok_or_else(|| self.wrong(at, "text in quotes"))?, &self.host.limits)
    }

    pub fn table(&self, at: usize) -> Result<Table> {
        self.value(at).as_table().cloned().ok_or_else(|| self.wrong(at, "a table"))
    }

    /// A roll's label. Without one, it goes by the name of the procedure that makes it.
    pub fn label(&self, at: usize) -> Result<SmolStr> {
        if self.value(at).is_nil() { self.host.frame(|frame| frame.procedure.name.clone()) } else { self.text(at) }
    }
}
