//! A function's arguments, with errors in the words of its documentation.

use mlua::{MultiValue, Table, Value as LuaValue};
use smol_str::SmolStr;

use super::Binding;
use crate::script::convert::{describe, number_in, text_from_lua};
use crate::script::host::Host;
use crate::{Error, Result, error};

pub(super) struct Args<'a> {
    host: &'a Host,
    library: &'static str,
    binding: &'static Binding,
    values: MultiValue,
}

impl<'a> Args<'a> {
    pub(super) fn new(
        host: &'a Host,
        library: &'static str,
        binding: &'static Binding,
        values: MultiValue,
    ) -> Result<Self> {
        let args = Self { host, library, binding, values };
        if args.values.len() > binding.1.len() && binding.1.last() != Some(&"...") {
            return Err(args.misused(format!("was given {} values, which is too many", args.values.len())));
        }
        Ok(args)
    }

    fn misused(&self, how: String) -> Error {
        let (name, parameters, _) = self.binding;
        let numbers = self.values.iter().map(|value| number_in(value).is_some());
        let has_comma = numbers.clone().zip(numbers.skip(1)).any(|pair| pair == (true, true));
        let slip = match self.values.front() {
            Some(LuaValue::Table(first)) if first.contains_key(*name).unwrap_or(false) => {
                ", with a dot and not a colon"
            }
            _ if has_comma => ", and write numbers without commas: 1000",
            _ => "",
        };
        error!("{}.{name} {how}", self.library).hint(format!(
            "call it as {}.{name}({}){slip}",
            self.library,
            parameters.join(", ")
        ))
    }

    pub fn wrong(&self, at: usize, wanted: &str) -> Error {
        let parameter = self.binding.1[at].trim_end_matches('?');
        self.misused(format!("needs {wanted} as its {parameter}, but got {}", describe(self.value(at))))
    }

    pub fn value(&self, at: usize) -> &LuaValue {
        self.values.get(at).unwrap_or(&LuaValue::Nil)
    }

    pub fn all(&self) -> &MultiValue {
        &self.values
    }

    /// Reads an argument with `read`, unless it was left out.
    pub fn optional<T>(&self, at: usize, read: fn(&Self, usize) -> Result<T>) -> Result<Option<T>> {
        (!self.value(at).is_nil()).then(|| read(self, at)).transpose()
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
        self.optional(at, Self::text)?.map_or_else(|| Ok(self.host.running()?.name.clone()), Ok)
    }
}

pub(super) fn whole_number(value: &LuaValue) -> Option<i64> {
    number_in(value).filter(|number| number.fract() == 0.0 && number.abs() <= 1e15).map(|number| number as i64)
}
