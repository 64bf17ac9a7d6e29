//! How the explorer answers a script's requests.

use std::rc::Rc;

use indexmap::IndexMap;
use smol_str::SmolStr;

use super::{Choice, Explorer, Signal, diverged};
use crate::Result;
use crate::dice::sets::{self, Pattern};
use crate::dice::{Dice, Distribution};
use crate::ledger::{self, Decimal, Transfer};
use crate::odds::effects::{Fact, Seen};
use crate::odds::lapse::Lapse;
use crate::odds::memo::Task;
use crate::script::{Call, Charge, Host, Line, Moment, Passage, Question, Roll, Runner, StateId, Value};
use crate::time::{Clocks, Schedule};

impl Explorer {
    fn distribution(&self, dice: &Dice) -> Result<Rc<Distribution>> {
        if let Some(known) = self.distributions.borrow().get(dice.text()) {
            return Ok(known.clone());
        }
        let totals = Rc::new(dice.distribution(&self.budget)?);
        self.distributions.borrow_mut().insert(dice.text().into(), totals.clone());
        Ok(totals)
    }

    pub(super) fn add_time(&self, host: &Host, lapse: &Lapse) -> Result<()> {
        let mut frame = self.frame();
        frame.lapse.add(lapse);
        host.rules.calendar.within_reach(frame.lapse.fixed.outside).map(drop)
    }
}

impl Runner for Explorer {
    fn roll(&self, _: &Host, roll: &Roll) -> Result<i64> {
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

    fn sets(&self, _: &Host, count: i64, sides: u32, _: &str) -> Result<Pattern> {
        let patterns = || sets::patterns(count, sides, &self.budget);
        let choice = self.choose(|| {
            Ok(patterns()?.into_iter().map(|(pattern, p)| (p, Choice::Pattern(pattern.into()))).collect())
        })?;
        if let Choice::Pattern(pattern) = choice { Ok(pattern.to_vec()) } else { Err(diverged()) }
    }

    fn answer(&self, _: &Host, _: &Question) -> Result<Option<Value>> {
        Ok(None)
    }

    fn pass(&self, host: &Host, passage: &Passage) -> Result<()> {
        let lapse = match &passage.roll {
            None => Lapse::of(passage.lasting(host, 1)?),
            Some(roll) => {
                let totals = self.distribution(roll.dice)?;
                passage.lasting(host, totals.least() + roll.bonus)?;
                passage.lasting(host, totals.greatest() + roll.bonus)?;
                self.parts.borrow_mut().dice(roll.dice.text(), roll.bonus, passage.each, &totals)
            }
        };
        self.add_time(host, &lapse)
    }

    fn now(&self, host: &Host) -> Result<Clocks> {
        self.need_situation()?;
        loop {
            if let Seen::Clocks(now) = self.observe(host, &Fact::Clocks) {
                return Ok(now);
            }
            if self.frame().reads[&Fact::Clocks] == Seen::Unknown {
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

    fn stamp(&self, host: &Host) -> Result<Moment> {
        self.need_situation()?;
        let script = host.running()?.script;
        let is_read = self.exact_stamps.borrow().contains(&script);
        if is_read { self.now(host).map(Moment::At) } else { Ok(Moment::Pending(script)) }
    }

    fn recall(&self, moment: Moment) -> Result<Clocks> {
        self.need_situation()?;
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
        self.need_situation()
    }

    fn read(&self, host: &Host, key: StateId) -> Result<Value> {
        self.need_situation()?;
        if let Seen::Value(value) = self.observe(host, &Fact::State(key)) {
            Ok(value)
        } else {
            Err(host.read_after_aside(key))
        }
    }

    fn write(&self, _: &Host, key: StateId, value: Value) -> Result<()> {
        self.need_situation()?;
        self.frame().effects.writes.insert(key, Seen::Value(value));
        Ok(())
    }

    fn balance(&self, host: &Host, account: &SmolStr, unit: &SmolStr) -> Result<Decimal> {
        self.need_situation()?;
        let fact = Fact::Balance { account: account.clone(), unit: unit.clone() };
        if let Seen::Amount(amount) = self.observe(host, &fact) { Ok(amount) } else { Err(diverged()) }
    }

    fn post(&self, _: &Host, Transfer { from, to, unit, amount, .. }: Transfer) -> Result<()> {
        self.need_situation()?;
        let holdings = [(from, -amount), (to, amount)].into_iter().filter(|(account, _)| ledger::is_holding(account));
        holdings.for_each(|(account, change)| self.frame().effects.changes.add(&account, &unit, change));
        Ok(())
    }

    fn call(&self, host: &Host, call: Call) -> Result<Value> {
        if host.is_at_depth_limit() {
            return Err(crate::Error::over_budget());
        }
        let reenters = self.active.borrow().contains(&call);
        if reenters { host.invoke(&call) } else { self.branch_on(host, &Task::Once(call)) }
    }

    fn times(&self, host: &Host, count: u64, call: Call) -> Result<Value> {
        self.branch_on(host, &Task::Times(count, call))
    }

    fn aside(&self, host: &Host, call: Call) -> Result<()> {
        self.need_situation()?;
        let written = self.audit_aside(host, call)?;
        self.frame().effects.writes.extend(written.into_iter().map(|key| (key, Seen::Unknown)));
        Ok(())
    }

    fn narrating(&self) -> bool {
        false
    }

    fn narrate(&self, _: Line) {}
}
