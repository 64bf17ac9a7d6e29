//! A loop that has been started: taking snapshots of it, and putting it back as one says.
//!
//! A round is a function, so the variables that it can change are its upvalues, and those of any function that it
//! can reach. No more need be known of the script.

use std::cell::RefCell;
use std::rc::Rc;

use mlua::{MultiValue, Table, Value as LuaValue};
use ordered_float::OrderedFloat;
use rustc_hash::FxHashMap;

use super::constants::Constants;
use super::snapshot::{Held, Object, Snapshot};
use super::{LoopBody, LoopResult};
use crate::Result;
use crate::script::chunk::{set_upvalues, upvalue_values};
use crate::script::convert::number_in;
use crate::script::open_state::Opened;
use crate::script::{Host, Moment};

const MOST_OBJECTS: usize = 10_000;

pub struct LiveLoop<'a> {
    host: &'a Host,
    body: &'a LoopBody,
    constants: &'a RefCell<Constants>,
    /// In the order of their numbers. Those that were there before the loop come first, and stay.
    objects: Vec<LuaValue>,
    numbers: FxHashMap<usize, usize>,
    /// How many those are, once that is known.
    outer: Option<usize>,
    /// How things stand, unless a round has failed part of the way through.
    current: Option<Rc<Snapshot>>,
    /// Whether something has been met that a snapshot cannot stand for.
    is_beyond_capture: bool,
}

impl<'a> LiveLoop<'a> {
    /// With the snapshot before its first round. Nothing, if that cannot be taken.
    pub fn start(
        host: &'a Host,
        body: &'a LoopBody,
        constants: &'a RefCell<Constants>,
    ) -> Result<Option<(Self, Rc<Snapshot>)>> {
        let (objects, numbers) = Default::default();
        let mut live =
            Self { host, body, constants, objects, numbers, outer: None, current: None, is_beyond_capture: false };
        // `base()` hands on the inputs without naming them.
        let input = host.frame(|frame| frame.input.clone())?;
        for root in
            [LuaValue::Function(body.step.clone()), LuaValue::Function(body.round.clone()), LuaValue::Table(input)]
        {
            live.add_object(root);
        }
        let Some(first) = live.capture(&LuaValue::Boolean(true))? else { return Ok(None) };
        live.outer = Some(first.outer);
        Ok(Some((live, first)))
    }

    /// Makes one round, and gives what it has added to the counts too. Nothing, if what it leaves cannot be captured.
    pub fn round(&mut self, from: &Snapshot) -> Result<Option<(Rc<Snapshot>, Vec<i64>)>> {
        self.restore(from)?;
        let ended = self.host.protected(&self.body.step, ())?;
        let counts = self.body.take_counts()?;
        Ok(self.capture(&ended)?.map(|snapshot| (snapshot, counts)))
    }

    /// Leaves the script as one of the ways through the loop has it.
    pub fn finish(mut self, last: &Snapshot) -> Result<LoopResult> {
        self.restore(last)?;
        Ok(LoopResult(if last.is_last() { self.value_of(last.ended) } else { LuaValue::Boolean(false) }))
    }

    fn forget_inner_objects(&mut self) {
        let outer = self.outer.unwrap_or(self.objects.len());
        for inner in self.objects.drain(outer..) {
            self.numbers.remove(&(inner.to_pointer() as usize));
        }
    }

    fn add_object(&mut self, object: LuaValue) -> usize {
        self.numbers.insert(object.to_pointer() as usize, self.objects.len());
        self.objects.push(object);
        self.objects.len() - 1
    }

    /// Objects are numbered in the order in which they are met, so states that are alike get equal snapshots.
    fn capture(&mut self, ended: &LuaValue) -> Result<Option<Rc<Snapshot>>> {
        self.forget_inner_objects();
        let (procedure, scope, mut opened) =
            self.host.frame(|frame| (frame.procedure.script, frame.scope.clone(), frame.state.0.clone()))?;
        opened.sort_by_key(|opened| opened.key);
        let mut open_state = Vec::new();
        for Opened { key, table, stored } in opened {
            open_state.push((key, self.hold(LuaValue::Table(table))?, stored));
        }
        let ended = self.hold(ended.clone())?;

        let mut objects = Vec::with_capacity(self.objects.len());
        while let Some(object) = self.objects.get(objects.len()).cloned() {
            let read = self.read(&object)?;
            // The length of a list with gaps depends on how it was made, which putting it back would lose.
            if read.has_gaps() {
                let is_made_by_a_round = self.outer.is_some_and(|outer| objects.len() >= outer);
                let script = &self.host.rules.scripts[self.body.id.script];
                self.is_beyond_capture |= is_made_by_a_round || script.code.basics()?.may_measure_gaps;
            }
            objects.push(read);
            if self.is_beyond_capture || self.objects.len() > MOST_OBJECTS {
                return Ok(None);
            }
        }
        let outer = self.outer.unwrap_or(objects.len());
        self.current = Some(Rc::new(Snapshot { objects, outer, procedure, scope, open_state, ended }));
        Ok(self.current.clone())
    }

    fn read(&mut self, object: &LuaValue) -> Result<Object> {
        match object {
            LuaValue::Table(table) => self.read_table(table),
            LuaValue::Function(function) => {
                let values = upvalue_values(&self.host.lua, function)?;
                Ok(Object::Function {
                    upvalues: values.into_iter().map(|value| self.hold(value)).collect::<Result<_>>()?,
                })
            }
            _ => Ok(Object::Moment(*object.as_userdata().expect("nothing else is an object").borrow::<Moment>()?)),
        }
    }

    fn read_table(&mut self, table: &Table) -> Result<Object> {
        let mut unsorted = Vec::new();
        table.for_each(|key: LuaValue, value: LuaValue| {
            match self.already_held(&key)? {
                Some(key) => unsorted.push((key, value)),
                // Keys come in no fixed order, so an object that is first met as one cannot be numbered.
                None => self.is_beyond_capture = true,
            }
            Ok(())
        })?;
        unsorted.sort_unstable_by_key(|(key, _)| *key);
        let mut entries = Vec::with_capacity(unsorted.len());
        for (key, value) in unsorted {
            entries.push((key, self.hold(value)?));
        }
        let metatable = match table.metatable() {
            Some(metatable) => self.constant(&LuaValue::Table(metatable))?,
            None => Held::Nil,
        };
        Ok(Object::Table { entries, metatable, is_read_only: table.is_readonly() })
    }

    fn hold(&mut self, value: LuaValue) -> Result<Held> {
        if let Some(held) = self.already_held(&value)? {
            return Ok(held);
        }
        // A function that a round has made cannot be made again.
        self.is_beyond_capture |= value.is_function() && self.outer.is_some();
        Ok(Held::Object(self.add_object(value)))
    }

    /// Nothing, for an object that has no number yet.
    fn already_held(&self, value: &LuaValue) -> Result<Option<Held>> {
        if let Some(number) = number_in(value) {
            let is_minus_zero = number == 0.0 && number.is_sign_negative();
            return Ok(Some(if is_minus_zero { Held::MinusZero } else { Held::Number(OrderedFloat(number)) }));
        }
        match value {
            LuaValue::Nil => return Ok(Some(Held::Nil)),
            LuaValue::Boolean(flag) => return Ok(Some(Held::Bool(*flag))),
            LuaValue::String(_) => return self.constant(value).map(Some),
            _ => {}
        }
        if let Some(&number) = self.numbers.get(&(value.to_pointer() as usize)) {
            return Ok(Some(Held::Object(number)));
        }
        let is_known = self.constants.borrow().number_of(value).is_some();
        if is_known || self.never_changes(value)? { self.constant(value).map(Some) } else { Ok(None) }
    }

    fn never_changes(&self, value: &LuaValue) -> Result<bool> {
        Ok(match value {
            _ if self.host.purity.borrow().is_fixed(value) => true,
            LuaValue::Table(_) => false,
            // Of Lua's own functions, only iterators such as `gmatch` gives keep a count.
            LuaValue::Function(function) => {
                let keeps_a_count =
                    upvalue_values(&self.host.lua, function)?.iter().any(|kept| number_in(kept).is_some());
                function.info().what == "C" && !keeps_a_count
            }
            other => !other.as_userdata().is_some_and(|data| data.is::<Moment>()),
        })
    }

    fn constant(&self, value: &LuaValue) -> Result<Held> {
        let mut constants = self.constants.borrow_mut();
        match constants.number_of(value) {
            Some(number) => Ok(Held::Constant(number)),
            None => constants.add(value).map(Held::Constant),
        }
    }

    fn restore(&mut self, snapshot: &Snapshot) -> Result<()> {
        let lua = &self.host.lua;
        self.forget_inner_objects();
        for inner in &snapshot.objects[snapshot.outer..] {
            self.objects.push(match inner {
                Object::Moment(moment) => LuaValue::UserData(lua.create_userdata(*moment)?),
                _ => LuaValue::Table(lua.create_table()?),
            });
        }
        let current = self.current.take();
        let is_made_anew = |held| matches!(held, Held::Object(number) if number >= snapshot.outer);
        for (number, object) in snapshot.objects.iter().enumerate() {
            let is_unchanged =
                number < snapshot.outer && current.as_ref().is_some_and(|now| now.objects[number] == *object);
            if !is_unchanged || object.holds_any(is_made_anew) {
                self.write(&self.objects[number], object)?;
            }
        }

        let mut opened = Vec::new();
        for (key, table, stored) in &snapshot.open_state {
            opened.push(Opened { key: *key, table: lua.unpack(self.value_of(*table))?, stored: stored.clone() });
        }
        self.host.frame(|frame| {
            frame.scope = snapshot.scope.clone();
            frame.state.0 = opened;
        })
    }

    fn write(&self, target: &LuaValue, object: &Object) -> Result<()> {
        match (target, object) {
            (LuaValue::Table(table), Object::Table { entries, metatable, is_read_only }) => {
                table.set_readonly(false);
                table.clear()?;
                for &(key, value) in entries {
                    table.raw_set(self.value_of(key), self.value_of(value))?;
                }
                if let LuaValue::Table(metatable) = self.value_of(*metatable) {
                    table.set_metatable(Some(metatable))?;
                }
                table.set_readonly(*is_read_only);
            }
            (LuaValue::Function(function), Object::Function { upvalues }) => {
                let values: MultiValue = upvalues.iter().map(|&held| self.value_of(held)).collect();
                set_upvalues(&self.host.lua, function, values)?;
            }
            _ => {}
        }
        Ok(())
    }

    fn value_of(&self, held: Held) -> LuaValue {
        match held {
            Held::Nil => LuaValue::Nil,
            Held::Bool(flag) => LuaValue::Boolean(flag),
            Held::Number(number) => LuaValue::Number(number.0),
            Held::MinusZero => LuaValue::Number(-0.0),
            Held::Constant(number) => self.constants.borrow().get(number).clone(),
            Held::Object(number) => self.objects[number].clone(),
        }
    }
}
