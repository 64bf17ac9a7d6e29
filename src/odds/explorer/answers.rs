//! How the explorer answers a script's requests.

use std::rc::Rc;

use indexmap::IndexMap;
use smol_str::SmolStr;

use super::{Choice, Explorer, Signal, diverged};
use crate::dice::sets::{self, Pattern};
use crate::dice::{Dice, Distribution, Handful};
use crate::ledger::{self, Decimal, Transfer};
use crate::odds::effects::{Fact, Seen};
use crate::odds::lapse::Lapse;
use crate::script::{
    Call, Charge, InputRequest, Line, LoopRunner, Moment, Passage, Roll, Rulings, Runner, StateId, Value,
};
use crate::time::{Clocks, Schedule};
use crate::{Error, Result};

impl Explorer {
    fn distribution(&self, dice: &Dice) -> Result<Rc<Distribution>> {
        if let Some(known) = self.distributions.borrow().get(dice.text()) {
            return Ok(known.clone());
        }
        let totals = Rc::new(dice.distribution(&self.budget)?);
        self.distributions.borrow_mut().insert(dice.text().into(), totals.clone());
        Ok(totals)
    }

    fn notice_unit_of_time(&self, seconds: i64) {
        let mut finest = self.finest_time.borrow_mut();
        if seconds > 0 && finest.as_ref().is_none_or(|(least, _)| seconds < *least) {
            *finest = self.host.running_line().map(|line| (seconds, line));
        }
    }

    pub(super) fn add_time(&self, lapse: &Lapse) -> Result<()> {
        let mut frame = self.frame();
        frame.lapse.add(lapse);
        self.host.rules.calendar.within_reach(frame.lapse.fixed.outside)?;
        Ok(())
    }
}

impl Runner for Explorer {
    fn rulings(&self) -> &Rulings {
        &self.rulings
    }

    fn roll(&self, roll: &Roll) -> Result<i64> {
        let choice = self.choose(|| {
            let mut classes = IndexMap::new();
            for &(rolled, p) in self.distribution(roll.dice)?.pairs() {
                let total = rolled + roll.bonus;
                classes.entry(roll.reading.class(total)).or_insert((0.0, Choice::Number(total))).0 += p;
            }
            Ok(classes.into_values().collect())
        })?;
        if let Choice::Number(total) = choice { Ok(total) } else { Err(diverged()) }
    }

    fn handful(&self, roll: &Roll) -> Result<Handful> {
        let choice = self.choose(|| {
            if let Some(known) = self.handfuls.borrow().get(roll.dice.text()) {
                return Ok(known.clone());
            }
            let all = roll.dice.handfuls(&self.budget)?.into_iter();
            let options: Vec<_> = all.map(|(handful, p)| (p, Choice::Handful(handful.into()))).collect();
            self.handfuls.borrow_mut().insert(roll.dice.text().into(), options.clone());
            Ok(options)
        })?;
        let Choice::Handful(handful) = choice else { return Err(diverged()) };
        Ok(Handful { faces: handful.faces.clone(), total: handful.total + roll.bonus })
    }

    fn sets(&self, count: i64, sides: u32, _: &str) -> Result<Pattern> {
        let patterns = || sets::patterns(count, sides, &self.budget);
        let choice = self.choose(|| {
            Ok(patterns()?.into_iter().map(|(pattern, p)| (p, Choice::Pattern(pattern.into()))).collect())
        })?;
        if let Choice::Pattern(pattern) = choice { Ok(pattern.to_vec()) } else { Err(diverged()) }
    }

    fn answer(&self, _: &InputRequest) -> Result<Option<Value>> {
        Ok(None)
    }

    fn pass(&self, passage: &Passage) -> Result<()> {
        let calendar = &self.host.rules.calendar;
        let lapse = match &passage.roll {
            None => Lapse::of(passage.lasting(calendar, 1)?),
            Some(roll) => {
                let totals = self.distribution(roll.dice)?;
                passage.lasting(calendar, totals.least() + roll.bonus)?;
                passage.lasting(calendar, totals.greatest() + roll.bonus)?;
                self.notice_unit_of_time(passage.each.outside.abs());
                self.parts.borrow_mut().dice(roll.dice.text(), roll.bonus, passage.each, &totals)
            }
        };
        self.add_time(&lapse)
    }

    /// It touches every moment that is remembered, which a step's merged effects cannot stand for.
    fn set_date(&self, _: i64) -> Result<()> {
        Err(Error::over_budget())
    }

    fn now(&self) -> Result<Clocks> {
        loop {
            if let Seen::Clocks(now) = self.observe(&Fact::Clocks)? {
                return Ok(now);
            }
            if self.frame().reads[&Fact::Clocks] == Seen::DicePending {
                return Err(self.break_off(Signal::NeedsClocks));
            }
            let nearer = self.choose(|| {
                let options = self.parts.borrow().resolve(&self.frame().lapse, &self.budget)?;
                Ok(options.into_iter().map(|(p, lapse)| (p, Choice::Lapse(lapse.into()))).collect())
            })?;
            let Choice::Lapse(lapse) = nearer else { return Err(diverged()) };
            self.frame().lapse = Lapse::clone(&lapse);
        }
    }

    fn stamp(&self) -> Result<Moment> {
        self.situation()?;
        let script = self.host.running()?.script;
        let is_read = self.exact_stamps.borrow().contains(&script);
        if is_read { self.now().map(Moment::At) } else { Ok(Moment::Pending(script)) }
    }

    fn recall(&self, moment: Moment) -> Result<Clocks> {
        self.situation()?;
        match moment {
            Moment::At(clocks) => Ok(clocks),
            Moment::Pending(script) => {
                self.exact_stamps.borrow_mut().insert(script);
                Err(self.break_off(Signal::Restart))
            }
        }
    }

    /// Bills are settled after a run, and scripts cannot read them, so they are no part of its odds.
    fn reschedule(&self, _: &mut dyn FnMut(&mut Schedule<Charge>, i64) -> Result<()>) -> Result<()> {
        self.situation()?;
        Ok(())
    }

    fn read(&self, key: StateId, in_aside: bool) -> Result<Value> {
        match self.observe(&Fact::State(key))? {
            Seen::Value(value) => Ok(value),
            Seen::SetAside(value) if in_aside => Ok(value),
            Seen::Skipped => Err(self.restart_following_writers_of(key)),
            _ => Err(self.host.read_after_aside(key)),
        }
    }

    fn peek(&self, key: StateId, in_aside: bool) -> Result<Option<Value>> {
        match self.observe(&Fact::State(key))? {
            Seen::Value(value) => Ok(Some(value)),
            _ if in_aside => self.read(key, in_aside).map(Some),
            Seen::Skipped => {
                self.suspect_writers_of(key);
                Ok(None)
            }
            _ => Ok(None),
        }
    }

    fn write(&self, key: StateId, value: Value, in_aside: bool) -> Result<()> {
        self.situation()?;
        let written = if in_aside { Seen::SetAside(value) } else { Seen::Value(value) };
        self.frame().effects.writes.insert(key, written);
        Ok(())
    }

    fn balance(&self, account: &SmolStr, unit: &SmolStr) -> Result<Decimal> {
        let fact = Fact::Balance { account: account.clone(), unit: unit.clone() };
        if let Seen::Amount(amount) = self.observe(&fact)? { Ok(amount) } else { Err(diverged()) }
    }

    fn post(&self, Transfer { from, to, unit, amount, .. }: Transfer) -> Result<()> {
        self.situation()?;
        for (account, change) in [(from, -amount), (to, amount)] {
            if ledger::is_holding(&account) {
                self.frame().effects.changes.add(&account, &unit, change);
            }
        }
        Ok(())
    }

    fn call(&self, call: Call) -> Result<Value> {
        if self.host.is_at_depth_limit(self.loops.depth.get()) {
            return Err(Error::over_budget());
        }
        self.call_once(&call)
    }

    fn times(&self, count: u64, call: Call) -> Result<Value> {
        self.call_repeatedly(count, call)
    }

    fn aside(&self, call: Call) -> Result<()> {
        self.skip_or_follow(call)
    }

    fn loops(&self) -> Option<&dyn LoopRunner> {
        Some(self)
    }

    fn narrating(&self) -> bool {
        false
    }

    fn narrate(&self, _: Line) {}

    fn checks_words(&self) -> bool {
        self.checks_words.get()
    }

    fn looked_up_a_row(&self) {}

    fn keep_private(&self) {}
}
