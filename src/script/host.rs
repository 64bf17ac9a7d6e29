//! One Lua state with one set of rules loaded into it. A reload, or another thread, makes a new one.
//! It holds nothing of any one run but while that run lasts.

mod helpers;
mod inputs;
mod invoke;

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::{Rc, Weak};
use std::sync::Arc;

use mlua::{FromLuaMulti, Function, IntoLuaMulti, Lua, MultiValue, Table, Value as LuaValue};
use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;

use super::call::Call;
use super::chunk::load_chunk;
use super::convert::to_lua;
use super::diagnose;
use super::limits::{Limits, with_memory_limit};
use super::loops::LoopDrivers;
use super::procedure::Procedure;
use super::purity::Purity;
use super::roll_table::KnownDice;
use super::rulings::{Modifier, standing_modifiers};
use super::runner::{Runner, StateId};
use super::situation::Situation;
use super::state_kinds::StateKinds;
use super::value::{Record, Value};
use crate::error::Span;
use crate::map::{Hex, Place};
use crate::pack::{Role, Rules, ScriptId};
use crate::{Error, Result, error, names};
use helpers::{Beneath, Helper};
pub use inputs::DescribedInput;
use invoke::CallFrame;

#[derive(Clone, Default)]
enum Loaded {
    #[default]
    NotYet,
    Loading,
    Lib(Rc<Helper>),
    Procedure(Rc<Procedure>),
}

#[derive(Clone, Copy)]
enum Version {
    AsWritten,
    /// With each loop that may roll made into rounds, for a runner that merges them.
    InRounds,
}

pub struct Host {
    pub rules: Arc<Rules>,
    pub limits: Rc<Limits>,
    pub(super) lua: Lua,
    pub(super) known_dice: KnownDice,
    /// From `modifiers.ron`.
    pub(super) standing: Vec<Modifier>,
    /// The labels of the modifiers that some roll has taken.
    pub(super) modified_labels: RefCell<FxHashSet<SmolStr>>,
    pub(super) worlds_by_name: RefCell<FxHashMap<Place, Option<Hex>>>,
    checked_labels: RefCell<FxHashSet<SmolStr>>,
    initial_state: Vec<Value>,
    /// Which version of the scripts is in use.
    version: Cell<Version>,
    /// By version, and then by script.
    loaded: RefCell<[Vec<Loaded>; 2]>,
    /// What `require` gives each helper that lies over another, by version and script.
    beneath: RefCell<FxHashMap<(usize, ScriptId), LuaValue>>,
    pub(super) purity: RefCell<Purity>,
    pub(super) loop_drivers: LoopDrivers,
    hidden: OnceCell<HiddenValues>,
    runner: RefCell<Option<Rc<dyn Runner>>>,
    frames: RefCell<Vec<CallFrame>>,
    /// The error on its way out of Lua.
    failure: RefCell<Option<Error>>,
}

/// The Lua values that every call uses, and that scripts cannot name.
struct HiddenValues {
    xpcall: Function,
    on_error: Function,
    base: Function,
    input_metatable: Table,
}

impl HiddenValues {
    fn new(lua: &Lua, host: &Weak<Host>) -> Result<Self> {
        let on_error = Host::callback(lua, host, |host, raised: LuaValue| {
            host.failure.replace(Some(diagnose::raised(&host.lua, &host.rules, raised)));
            Ok(())
        })?;
        let base = Host::callback(lua, host, |host, inputs: LuaValue| to_lua(&host.lua, &host.call_base(inputs)?))?;
        let unset_input =
            Host::callback(lua, host, |host, (input, name): (Table, LuaValue)| host.unset_input(&input, &name))?;
        let input_metatable = lua.create_table_from([("__index", unset_input)])?;
        Ok(Self { xpcall: lua.globals().get("xpcall")?, on_error, base, input_metatable })
    }
}

impl Host {
    /// Its Lua still has the usual globals. [`Host::new`] goes on to replace them.
    pub(super) fn around(lua: Lua, rules: Arc<Rules>) -> Result<Rc<Self>> {
        let (standing, purity) = (standing_modifiers(&rules)?, Purity::new(&lua)?);
        let host = Rc::new_cyclic(|weak| Self {
            limits: Rc::new(Limits::new()),
            known_dice: KnownDice::default(),
            standing,
            modified_labels: RefCell::default(),
            worlds_by_name: RefCell::default(),
            checked_labels: RefCell::default(),
            initial_state: rules.state.values().map(|key| Value::from(&key.initial)).collect(),
            version: Cell::new(Version::AsWritten),
            loaded: RefCell::new(std::array::from_fn(|_| vec![Loaded::NotYet; rules.scripts.len()])),
            loop_drivers: LoopDrivers::new(&lua, weak.clone()),
            beneath: RefCell::default(),
            purity: purity.into(),
            hidden: OnceCell::new(),
            runner: RefCell::default(),
            frames: RefCell::default(),
            failure: RefCell::default(),
            rules,
            lua,
        });
        let hidden = HiddenValues::new(&host.lua, &Rc::downgrade(&host))?;
        host.hidden.get_or_init(|| hidden);
        Ok(host)
    }

    /// A Lua function that calls back into the host.
    pub(super) fn callback<A: FromLuaMulti, R: IntoLuaMulti>(
        lua: &Lua,
        host: &Weak<Self>,
        body: impl Fn(&Self, A) -> Result<R> + 'static,
    ) -> Result<Function> {
        let host = host.clone();
        let call = move |lua: &Lua, args| {
            let host = host.upgrade().ok_or_else(Error::abandoned)?;
            with_memory_limit(lua, false, || body(&host, args).map_err(mlua::Error::from))
        };
        Ok(lua.create_function(call)?)
    }

    /// Compiles and loads every script, where otherwise each waits for its first use.
    pub fn load_all(&self) -> Result<()> {
        StateKinds::of(&self.rules)?;
        for (script, file) in self.rules.scripts.iter().enumerate() {
            if file.role != Role::Test {
                self.load(script)?;
            }
        }
        Ok(())
    }

    pub fn procedure(&self, script: ScriptId) -> Result<Rc<Procedure>> {
        match self.load(script)? {
            Loaded::Procedure(procedure) => Ok(procedure),
            _ => Err(error!("`{}` is not a procedure", self.rules.scripts[script].name)),
        }
    }

    pub fn procedure_named(&self, name: &str) -> Result<Rc<Procedure>> {
        self.procedure(self.rules.procedure(name)?)
    }

    pub(super) fn lib(&self, script: ScriptId) -> Result<LuaValue> {
        Ok(self.helper(script)?.value.clone())
    }

    fn helper(&self, script: ScriptId) -> Result<Rc<Helper>> {
        match self.load(script)? {
            Loaded::Lib(helper) => Ok(helper),
            _ => Err(error!("`{}` is not a helper", self.rules.scripts[script].name)),
        }
    }

    pub(super) fn helper_beneath(&self, script: ScriptId) -> Option<LuaValue> {
        self.beneath.borrow().get(&(self.version.get() as usize, script)).cloned()
    }

    /// A call from outside any script.
    pub fn call(&self, name: &str, inputs: Record) -> Result<Call> {
        Ok(Call { script: self.rules.procedure(name)?, inputs, scope: Arc::default() })
    }

    /// Lets `runner` answer scripts for as long as `work` lasts.
    pub fn run_with<T>(&self, runner: Rc<dyn Runner>, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.limits.reset();
        let version = if runner.loops().is_some() { Version::InRounds } else { Version::AsWritten };
        let (outer_runner, outer_version) = (self.runner.replace(Some(runner)), self.version.replace(version));
        let outcome = work();
        self.runner.replace(outer_runner);
        self.version.set(outer_version);
        // This also puts back what was changed, so it is done even after an error.
        let purity = self.check_purity();
        let value = outcome?;
        purity?;
        Ok(value)
    }

    /// Does `work` with the version of the scripts that exact odds will need, so that they are loaded only once.
    pub fn before_odds<T>(&self, work: impl FnOnce() -> T) -> T {
        let outer_version = self.version.replace(Version::InRounds);
        let outcome = work();
        self.version.set(outer_version);
        outcome
    }

    /// Fails if a script has changed a variable that outlives its run.
    pub fn check_purity(&self) -> Result<()> {
        self.purity.borrow().check(&self.lua, &self.rules)
    }

    /// The line of a script that is running now.
    pub fn running_line(&self) -> Option<Span> {
        diagnose::running_lines(&self.lua, &self.rules).into_iter().next()
    }

    pub(super) fn check_label(&self, label: &SmolStr) -> Result<()> {
        if !self.checked_labels.borrow().contains(label) {
            self.rules.check_standing_label(label)?;
            self.checked_labels.borrow_mut().insert(label.clone());
        }
        Ok(())
    }

    pub(super) fn runner(&self) -> Result<Rc<dyn Runner>> {
        self.runner.borrow().clone().ok_or_else(outside_any_run)
    }

    pub fn initial_state(&self, key: StateId) -> &Value {
        &self.initial_state[key]
    }

    pub fn state_in(&self, situation: &Situation, key: StateId) -> Value {
        situation.state.get(&self.rules.state[key].stored_as).unwrap_or(&self.initial_state[key]).clone()
    }

    pub fn set_state_in(&self, situation: &mut Situation, key: StateId, value: Value) {
        let name = &self.rules.state[key].stored_as;
        if value == Value::Nil {
            situation.state.remove(name);
        } else {
            situation.state.insert(name.clone(), value);
        }
    }

    pub fn place_in(&self, situation: &Situation) -> Place {
        match self.rules.state.get_index_of(names::state::PLACE) {
            Some(key) => Place::from(self.state_in(situation, key).to_string().as_str()),
            None => Place::default(),
        }
    }

    pub fn read_after_aside(&self, key: StateId) -> Error {
        let name = &self.rules.state.keys()[key];
        error!("an aside changed `state.{name}`, so the rest of the run cannot read it")
            .hint("odds skip asides; read it before the aside or in another aside, or use `run.step`")
            .about(name)
    }

    /// Calls a Lua function so that an error in it is traced to its line.
    pub(super) fn protected(&self, function: &Function, args: impl IntoLuaMulti) -> Result<LuaValue> {
        let hidden = self.hidden();
        let mut all: MultiValue = args.into_lua_multi(&self.lua)?;
        all.push_front(LuaValue::Function(hidden.on_error.clone()));
        all.push_front(LuaValue::Function(function.clone()));
        let (has_succeeded, value) =
            with_memory_limit(&self.lua, true, || hidden.xpcall.call::<(bool, LuaValue)>(all))?;
        if has_succeeded {
            return Ok(value);
        }
        Err(self.failure.take().unwrap_or_else(|| diagnose::raised(&self.lua, &self.rules, value)))
    }

    fn hidden(&self) -> &HiddenValues {
        self.hidden.get().expect("set when the host is made")
    }

    fn load(&self, script: ScriptId) -> Result<Loaded> {
        let version = self.version.get() as usize;
        let known = self.loaded.borrow()[version][script].clone();
        match known {
            Loaded::NotYet => {}
            Loaded::Loading => {
                let hint = "break the circle of `require` or `inputs_from`; \
                            a `require` can go inside the function that needs it";
                let path = &self.rules.scripts[script].source.path;
                return Err(error!("{path} needs itself in order to load").hint(hint));
            }
            ready => return Ok(ready),
        }
        self.loaded.borrow_mut()[version][script] = Loaded::Loading;
        // A file is read outside any run, even when it is first needed in the middle of one.
        let runner = self.runner.take();
        if runner.is_none() {
            self.limits.reset();
        }
        let loaded = self.read_file(script);
        self.runner.replace(runner);
        self.loaded.borrow_mut()[version][script] = loaded.clone().unwrap_or_default();
        loaded
    }

    fn read_file(&self, script: ScriptId) -> Result<Loaded> {
        let file = &self.rules.scripts[script];
        if let (Role::Lib, Some(base)) = (file.role, file.base) {
            let beneath = Beneath::of(self, self.helper(base)?)?;
            self.beneath.borrow_mut().insert((self.version.get() as usize, script), beneath.view.clone());
            return Ok(Loaded::Lib(self.lay_over(script, self.run_file(script)?, &beneath)?.into()));
        }
        let returned = self.run_file(script)?;
        let own_tables = self.freeze(script, returned.clone())?;
        if file.role != Role::Procedure {
            return Ok(Loaded::Lib(Helper::alone(returned, own_tables).into()));
        }
        let procedure =
            Procedure::declared(&self.rules, &self.limits, script, &returned, &|other| self.procedure(other));
        Ok(Loaded::Procedure(procedure?.into()))
    }

    fn run_file(&self, script: ScriptId) -> Result<LuaValue> {
        let file = &self.rules.scripts[script];
        // Compiling is no part of the script's own time.
        let in_rounds = match self.version.get() {
            Version::InRounds => self.limits.paused(|| file.code.bytecode_in_rounds())?,
            Version::AsWritten => None,
        };
        if let Some(in_rounds) = in_rounds {
            let drivers = self.loop_drivers.table(self, script)?;
            return self.protected(&load_chunk(&self.lua, file, in_rounds)?, (drivers, script));
        }
        let as_written = self.limits.paused(|| file.code.bytecode())?;
        self.protected(&load_chunk(&self.lua, file, as_written)?, ())
    }

    /// Makes all that a file has returned fixed for good. Returns the tables that were not so already.
    pub(super) fn freeze(&self, script: ScriptId, returned: LuaValue) -> Result<Vec<Table>> {
        self.purity.borrow_mut().add(&self.lua, &self.rules, script, returned)
    }
}

fn outside_any_run() -> Error {
    error!("dice, time, money and state can be used only while a procedure runs")
        .hint("the top of a file is read just once; move this inside `run = function(input) … end`")
}
