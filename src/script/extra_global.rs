//! One more global for a host, which is how a pack's tests get `test`.

use std::collections::BTreeMap;
use std::rc::{Rc, Weak};

use mlua::{Function, MultiValue, Table, Value as LuaValue};

use super::convert::{describe, from_lua, to_lua};
use super::host::Host;
use super::value::Value;
use crate::pack::ScriptId;
use crate::{Result, error};

type Body = dyn Fn(&str, &[Value]) -> Result<Value>;

pub struct ExtraGlobal {
    pub name: &'static str,
    pub functions: Vec<&'static str>,
    /// Given the function's name and its arguments. Its time is not counted against the script.
    pub body: Rc<Body>,
}

impl ExtraGlobal {
    pub(super) fn install(self, host: &Host, weak: &Weak<Host>, globals: &Table) -> Result<()> {
        let table = host.lua.create_table()?;
        for name in self.functions {
            let body = self.body.clone();
            let function = Host::callback(&host.lua, weak, move |host, args: MultiValue| {
                // Each call may be a whole run, so an endless loop of them has to end sooner.
                host.limits.spend(1_000)?;
                let args = args.iter().map(|arg| from_lua(arg, &host.limits)).collect::<Result<Vec<_>>>()?;
                to_lua(&host.lua, &host.limits.paused(|| body(name, &args))?)
            })?;
            table.set(name, function)?;
        }
        Ok(globals.set(self.name, table)?)
    }
}

impl Host {
    /// Calls each function in the table that a file returns, in the order of their names.
    pub fn call_each(&self, script: ScriptId, mut around: impl FnMut(&str, &dyn Fn() -> Result<()>)) -> Result<()> {
        let returned = self.lib(script)?;
        let Some(functions) = named_functions(&returned) else {
            return Err(error!("the file returns {}, and not only functions with names", describe(&returned))
                .hint("write return { [\"what it shows\"] = function() … end }")
                .at(&self.rules.scripts[script].source.line(1)));
        };
        for (name, function) in functions {
            around(&name, &|| {
                self.limits.reset();
                self.protected(&function, LuaValue::Nil)?;
                Ok(())
            });
        }
        Ok(())
    }
}

fn named_functions(returned: &LuaValue) -> Option<BTreeMap<String, Function>> {
    returned.as_table()?.pairs().collect::<mlua::Result<_>>().ok()
}
