//! One Lua state with one set of rules loaded into it. A reload, or another thread, makes a new one.

mod invoke;

use std::cell::{Ref, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use mlua::chunk::ChunkMode;
use mlua::{Function, IntoLuaMulti, Lua, MultiValue, Value as LuaValue};

use super::api::Caches;
use super::extension::Extension;
use super::limits::{DEEPEST_CALLS, Limits, with_memory_limit};
use super::procedure::Procedure;
use super::purity::Watch;
use super::rulings::{Modifier, Rulings, Uses, standing_modifiers};
use super::runner::{Call, Runner, StateId};
use super::situation::Situation;
use super::value::{Record, Value};
use super::{compile, diagnose, sandbox};
use crate::pack::{Role, Rules, ScriptId};
use crate::{Error, Result, error};
use invoke::{Frame, Plumbing};

#[derive(Clone, Default)]
enum Loaded {
    #[default]
    NotYet,
    Loading,
    Lib(LuaValue),
    Procedure(Rc<Procedure>),
}

pub struct Host {
    pub rules: Arc<Rules>,
    pub limits: Rc<Limits>,
    pub(super) lua: Lua,
    pub(super) caches: Caches,
    pub(super) standing: Vec<Modifier>,
    pub(super) uses: RefCell<Uses>,
    rulings: RefCell<Rulings>,
    initial_state: Vec<Value>,
    runner: RefCell<Option<Rc<dyn Runner>>>,
    frames: RefCell<Vec<Frame>>,
    loaded: RefCell<Vec<Loaded>>,
    watch: RefCell<Watch>,
    plumbing: std::cell::OnceCell<Plumbing>,
    /// The error on its way out of Lua.
    failure: RefCell<Option<Error>>,
}

impl Host {
    pub fn new(rules: Arc<Rules>) -> Result<Rc<Self>> {
        Self::with_extension(rules, None)
    }

    pub fn with_extension(rules: Arc<Rules>, extension: Option<Extension>) -> Result<Rc<Self>> {
        let lua = sandbox::new_lua()?;
        let host = Rc::new(Self {
            limits: Rc::new(Limits::new()),
            caches: Caches::default(),
            standing: standing_modifiers(&rules)?,
            uses: RefCell::default(),
            rulings: RefCell::default(),
            initial_state: rules.state.values().map(|key| Value::from(&key.initial)).collect(),
            runner: RefCell::default(),
            frames: RefCell::default(),
            loaded: RefCell::new(vec![Loaded::NotYet; rules.scripts.len()]),
            watch: Watch::new(&lua)?.into(),
            plumbing: std::cell::OnceCell::new(),
            failure: RefCell::default(),
            rules,
            lua,
        });
        let weak = Rc::downgrade(&host);
        let plumbing = Plumbing::new(&host.lua, &weak)?;
        host.plumbing.get_or_init(|| plumbing);
        sandbox::install(&host, &weak, extension)?;
        Ok(host)
    }

    /// Compiles and loads every script, where otherwise each waits for its first use.
    pub fn load_all(&self) -> Result<()> {
        self.rules.scripts.iter().enumerate().try_for_each(|(script, file)| match file.role {
            Role::Test => Ok(()),
            _ => self.load(script).map(drop),
        })
    }

    pub fn procedure(&self, script: ScriptId) -> Result<Rc<Procedure>> {
        match self.load(script)? {
            Loaded::Procedure(procedure) => Ok(procedure),
            _ => Err(error!("`{}` is not a procedure", self.rules.scripts[script].name)),
        }
    }

    pub(super) fn lib(&self, script: ScriptId) -> Result<LuaValue> {
        Ok(if let Loaded::Lib(value) = self.load(script)? { value } else { LuaValue::Nil })
    }

    /// A call from outside any script.
    pub fn call(&self, name: &str, inputs: Record) -> Result<Call> {
        Ok(Call { script: self.rules.procedure(name)?, inputs, scope: Arc::default() })
    }

    pub fn rulings(&self) -> Ref<'_, Rulings> {
        self.rulings.borrow()
    }

    pub fn set_rulings(&self, rulings: Rulings) {
        self.uses.replace(Uses::of(&rulings));
        self.rulings.replace(rulings);
    }

    /// The labels and steps that rulings were given for, but that have not come up.
    pub fn unused_rulings(&self) -> Vec<String> {
        self.uses.borrow().unused().map(ToString::to_string).collect()
    }

    /// Lets `runner` answer scripts for as long as `work` lasts.
    pub fn run_with<T>(&self, runner: Rc<dyn Runner>, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.limits.reset();
        let outer = self.runner.replace(Some(runner));
        let outcome = work();
        self.runner.replace(outer);
        let purity = self.check_purity();
        outcome.and_then(|value| purity.map(|()| value))
    }

    /// Fails if a script has changed a variable that outlives its run.
    pub fn check_purity(&self) -> Result<()> {
        self.watch.borrow().check(&self.lua)
    }

    pub(super) fn runner(&self) -> Result<Rc<dyn Runner>> {
        self.runner.borrow().clone().ok_or_else(|| {
            error!("dice, time, money and state can be used only while a procedure runs")
                .hint("the top of a file is read just once; move this inside `run = function(input) … end`")
        })
    }

    /// Whether one more nested call would be refused.
    pub fn is_at_depth_limit(&self) -> bool {
        self.frames.borrow().len() >= DEEPEST_CALLS
    }

    pub fn state_in(&self, situation: &Situation, key: StateId) -> Value {
        situation.state.get(&self.rules.state[key].stored_as).unwrap_or(&self.initial_state[key]).clone()
    }

    pub fn set_state_in(&self, situation: &mut Situation, key: StateId, value: Value) {
        let name = &self.rules.state[key].stored_as;
        _ = if value == Value::Nil {
            situation.state.remove(name)
        } else {
            situation.state.insert(name.clone(), value)
        };
    }

    /// Where the ship is, as `common` keeps it.
    pub fn place_in(&self, situation: &Situation) -> crate::map::Place {
        self.rules
            .state
            .get_index_of("place")
            .map(|key| self.state_in(situation, key).to_string().as_str().into())
            .unwrap_or_default()
    }

    pub fn read_after_aside(&self, key: StateId) -> Error {
        let name = &self.rules.state.keys()[key];
        error!("an aside changed `state.{name}`, so the rest of the run cannot read it")
            .hint("odds skip asides; read it before the aside or in another aside, or use `run.step`")
    }

    /// Calls a Lua function so that an error in it is traced to its line.
    pub(super) fn protected(&self, function: &Function, args: impl IntoLuaMulti) -> Result<LuaValue> {
        let plumbing = self.plumbing();
        let mut all: MultiValue = args.into_lua_multi(&self.lua)?;
        all.push_front(LuaValue::Function(plumbing.on_error.clone()));
        all.push_front(LuaValue::Function(function.clone()));
        match with_memory_limit(&self.lua, true, || plumbing.xpcall.call::<(bool, LuaValue)>(all))? {
            (true, value) => Ok(value),
            (false, raised) => {
                Err(self.failure.take().unwrap_or_else(|| diagnose::raised(&self.lua, &self.rules, raised)))
            }
        }
    }

    fn plumbing(&self) -> &Plumbing {
        self.plumbing.get().expect("set when the host is made")
    }

    /// A script's file as a function, ready to be run.
    pub(super) fn chunk(&self, script: ScriptId) -> Result<Function> {
        let file = &self.rules.scripts[script];
        Ok(self
            .lua
            .load(compile::bytecode(&self.rules, script)?)
            .set_mode(ChunkMode::Binary)
            .set_name(format!("@{}", file.source.path))
            .into_function()?)
    }

    fn load(&self, script: ScriptId) -> Result<Loaded> {
        let known = self.loaded.borrow()[script].clone();
        let file = &self.rules.scripts[script];
        match known {
            Loaded::NotYet => {}
            Loaded::Loading => {
                return Err(error!("{} needs itself in order to load", file.source.path)
                    .hint("break the circle of `require` or `inputs_from`"));
            }
            ready => return Ok(ready),
        }
        self.loaded.borrow_mut()[script] = Loaded::Loading;
        // A file is read outside any run, even when it is first needed in the middle of one.
        let runner = self.runner.take();
        if runner.is_none() {
            self.limits.reset();
        }
        let loaded = self.read_file(script);
        self.runner.replace(runner);
        self.loaded.borrow_mut()[script] = loaded.clone().unwrap_or_default();
        loaded
    }

    fn read_file(&self, script: ScriptId) -> Result<Loaded> {
        let file = &self.rules.scripts[script];
        let returned = self.protected(&self.chunk(script)?, ())?;
        self.watch.borrow_mut().add(&self.lua, &file.source, returned.clone())?;
        Ok(match file.role {
            Role::Procedure => Loaded::Procedure(Procedure::declared(self, script, &returned)?.into()),
            _ => Loaded::Lib(returned),
        })
    }
}
