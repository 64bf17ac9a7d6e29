//! The runner for play: one situation, one tape, every call made in full.

use std::cell::{Cell, Ref, RefCell, RefMut};
use std::rc::Rc;
use std::sync::Arc;

use smol_str::SmolStr;

use super::call::Call;
use super::host::Host;
use super::interview::Wanted;
use super::limits::COST_OF_A_CALL;
use super::loops::LoopRunner;
use super::rulings::Rulings;
use super::runner::{InputRequest, Passage, Reading, Roll, Runner, StateId};
use super::situation::{Charge, Situation};
use super::tape::{Tape, Throw};
use super::value::{Moment, Value};
use super::working::{Clock, Event, Line, Posting, RecordedReading, Rolled};
use crate::dice::sets::{self, Pattern};
use crate::dice::{Generator, Handful};
use crate::error::Kind;
use crate::ledger::{self, Decimal, Transfer};
use crate::map::Place;
use crate::time::{Clocks, DateChange, Schedule};
use crate::{Result, error};

/// What keeping a face costs, in the units of a script's allowance.
const COST_OF_A_KEPT_FACE: usize = 3;

/// A way to have a call's result, and the time that it takes, without playing it.
pub trait Shortcut {
    fn draw(&self, call: &Call, generator: &mut Generator) -> Option<(Value, Clocks)>;
}

pub struct Playthrough {
    host: Rc<Host>,
    rulings: Arc<Rulings>,
    situation: RefCell<Situation>,
    tape: RefCell<Tape>,
    shortcut: Option<Rc<dyn Shortcut>>,
    /// Kept only if somebody will read it.
    record: Option<RefCell<RunRecord>>,
    /// While a bill is being charged: its date, which is the only time that it can see.
    bill_date: Cell<Option<i64>>,
    /// State that an aside wrote, and that the rest of this run must therefore not read.
    set_aside: RefCell<Vec<StateId>>,
}

#[derive(Default)]
struct RunRecord {
    lines: Vec<Line>,
    postings: Vec<Posting>,
    /// Where the ship was until each date, in order, so that a bill is booked where it fell due.
    stays: Vec<(i64, Place)>,
    /// How many lines there were when a row was last looked up.
    lines_at_last_lookup: usize,
    /// The name of the bill that is being charged.
    bill: Option<SmolStr>,
    is_private: bool,
}

impl Playthrough {
    /// Keeps the working and the postings.
    pub(super) fn narrated(host: &Rc<Host>, situation: Situation, tape: Tape, rulings: Arc<Rulings>) -> Rc<Self> {
        Rc::new(Self { record: Some(RefCell::default()), ..Self::new(host, situation, tape, rulings) })
    }

    /// For putting a question to the rules, such as what `status` is to show.
    pub fn silent(host: &Rc<Host>, situation: Situation) -> Rc<Self> {
        Rc::new(Self::new(host, situation, Tape::seeded(Generator::new(0)), Arc::default()))
    }

    /// For one trial of many.
    pub fn trial(
        host: &Rc<Host>,
        situation: Situation,
        generator: Generator,
        rulings: Arc<Rulings>,
        shortcut: Option<Rc<dyn Shortcut>>,
    ) -> Rc<Self> {
        Rc::new(Self { shortcut, ..Self::new(host, situation, Tape::seeded(generator), rulings) })
    }

    fn new(host: &Rc<Host>, situation: Situation, tape: Tape, rulings: Arc<Rulings>) -> Self {
        Self {
            host: host.clone(),
            rulings,
            situation: situation.into(),
            tape: tape.into(),
            shortcut: None,
            record: None,
            bill_date: Cell::default(),
            set_aside: RefCell::default(),
        }
    }

    pub fn host(&self) -> &Rc<Host> {
        &self.host
    }

    /// Makes one whole run.
    pub fn run(self: &Rc<Self>, call: &Call) -> Result<Value> {
        self.set_aside.borrow_mut().clear();
        self.host.run_with(self.clone(), || self.host.invoke(call))
    }

    /// Runs a bill's procedure as of the date on which it fell due.
    pub fn charge(self: &Rc<Self>, bill: &SmolStr, call: &Call, date: i64) -> Result<()> {
        if let Some(mut record) = self.record() {
            let shown = self.host.rules.calendar.date(date);
            record.lines.push(Line::new(bill, Event::Bill { at: date, shown }));
            record.bill = Some(bill.clone());
        }
        self.bill_date.set(Some(date));
        let outcome = self.run(call);
        self.bill_date.set(None);
        if let Some(mut record) = self.record() {
            record.bill = None;
        }
        match outcome {
            Ok(_) => Ok(()),
            // There is nobody to take a refusal.
            Err(refusal) if refusal.kind == Kind::Refusal => {
                Err(error!("a bill cannot refuse, but this one did: {}", refusal.message)
                    .hint("use `log.warn` and return instead"))
            }
            Err(error) => Err(error),
        }
    }

    pub fn is_private(&self) -> bool {
        self.record().is_some_and(|record| record.is_private)
    }

    pub fn situation(&self) -> Ref<'_, Situation> {
        self.situation.borrow()
    }

    pub fn situation_mut(&self) -> RefMut<'_, Situation> {
        self.situation.borrow_mut()
    }

    pub fn generator(&self) -> Generator {
        self.tape.borrow().generator.clone()
    }

    pub(super) fn tape(&self) -> Ref<'_, Tape> {
        self.tape.borrow()
    }

    pub(super) fn take_record(&self) -> (Vec<Line>, Vec<Posting>) {
        let record = self.record.as_ref().map(RefCell::take).unwrap_or_default();
        (record.lines, record.postings)
    }

    fn record(&self) -> Option<RefMut<'_, RunRecord>> {
        self.record.as_ref().map(RefCell::borrow_mut)
    }

    fn clocks(&self) -> Clocks {
        let clocks = self.situation.borrow().clocks;
        Clocks { outside: self.bill_date.get().unwrap_or(clocks.outside), ..clocks }
    }

    /// Throws dice from the tape. `roll` gives their total. There is a record of them if anybody will read it.
    fn throw(
        &self,
        label: &str,
        dice: &str,
        roll: impl FnOnce(&mut Throw) -> Result<i64>,
    ) -> Result<(i64, Option<Rolled>)> {
        let mut tape = self.tape.borrow_mut();
        let mut throw = tape.throw(label, dice, self.narrating());
        let total = roll(&mut throw)?;
        if !self.narrating() {
            self.host.limits.spend(throw.count)?;
            return Ok((total, None));
        }
        self.host.limits.spend(throw.count * COST_OF_A_KEPT_FACE)?;
        Ok((total, Some(throw.finish(total)?)))
    }

    fn throw_with_modifiers(&self, roll: &Roll) -> Result<(i64, Option<Rolled>)> {
        let (total, rolled) =
            self.throw(roll.label, roll.dice.text(), |throw| Ok(throw.roll(roll.dice)? + roll.bonus))?;
        let Some(rolled) = rolled else { return Ok((total, None)) };
        let reading = match roll.reading {
            Reading::Total => RecordedReading::Total,
            Reading::Margin(target) | Reading::Success(target) => RecordedReading::Target(target),
            Reading::Row(rows) => {
                rows.find(total).map_or(RecordedReading::Total, |row| RecordedReading::Row(rows.0[row].1.clone()))
            }
        };
        Ok((total, Some(Rolled { modifiers: roll.modifiers.clone(), reading, ..rolled })))
    }

    fn narrate_roll(&self, label: &str, event: Event) {
        self.narrate(Line { secret: self.rulings.is_secret(label), ..Line::new(label, event) });
    }

    /// Notes that the ship has been where it is until now.
    fn note_stay(&self) {
        let situation = self.situation.borrow();
        if let Some(mut record) = self.record()
            && record.stays.last().is_none_or(|(until, _)| *until < situation.clocks.outside)
        {
            record.stays.push((situation.clocks.outside, self.host.place_in(&situation)));
        }
    }

    /// Where the ship is, or where it was when the bill that is being charged fell due.
    fn place_of_posting(&self, record: &RunRecord) -> Place {
        if let Some(date) = self.bill_date.get()
            && let Some((_, place)) = record.stays.get(record.stays.partition_point(|(until, _)| *until < date))
        {
            return place.clone();
        }
        self.host.place_in(&self.situation.borrow())
    }
}

impl Runner for Playthrough {
    fn rulings(&self) -> &Rulings {
        &self.rulings
    }

    fn roll(&self, roll: &Roll) -> Result<i64> {
        let (total, rolled) = self.throw_with_modifiers(roll)?;
        if let Some(rolled) = rolled {
            self.narrate_roll(roll.label, Event::Roll(rolled));
        }
        Ok(total)
    }

    fn handful(&self, roll: &Roll) -> Result<Handful> {
        let mut faces = Vec::new();
        let (total, rolled) = self.throw(roll.label, roll.dice.text(), |throw| {
            if roll.dice.has_dice() {
                throw.expect_faces(roll.dice.only_die().is_some())?;
            }
            let handful = roll.dice.roll_handful(throw)?;
            faces = handful.faces;
            Ok(handful.total + roll.bonus)
        })?;
        if let Some(rolled) = rolled {
            self.narrate_roll(roll.label, Event::Roll(Rolled { modifiers: roll.modifiers.clone(), ..rolled }));
        }
        Ok(Handful { faces, total })
    }

    fn sets(&self, count: i64, sides: u32, label: &str) -> Result<Pattern> {
        let mut pattern = Pattern::new();
        let (_, rolled) = self.throw(label, &format!("{count}D{sides}"), |throw| {
            if count > 0 {
                throw.expect_faces(count == 1)?;
            }
            pattern = sets::roll(count, sides, throw)?;
            Ok(count)
        })?;
        if let Some(rolled) = rolled {
            self.narrate_roll(label, Event::Roll(Rolled { reading: RecordedReading::Sets(pattern.clone()), ..rolled }));
        }
        Ok(pattern)
    }

    fn answer(&self, request: &InputRequest) -> Result<Option<Value>> {
        let Some(interview) = self.tape.borrow().interview.clone() else { return Ok(None) };
        let wanted = || Wanted::Input {
            question: request.question.to_owned(),
            choices: request.choices.iter().map(Value::to_string).collect(),
            default: (*request.default != Value::Nil).then(|| request.default.to_string()),
        };
        interview.next(request.read, wanted).map(Some)
    }

    fn pass(&self, passage: &Passage) -> Result<()> {
        if self.bill_date.get().is_some() {
            return Err(error!("a bill cannot pass time")
                .hint("bills are settled after the time has passed; remove this `time.pass`"));
        }
        let (total, roll) = match &passage.roll {
            Some(roll) => self.throw_with_modifiers(roll)?,
            None => (1, None),
        };
        let calendar = &self.host.rules.calendar;
        let passed = passage.lasting(calendar, total)?;
        let clocks = self.clocks() + passed;
        calendar.within_reach(clocks.outside)?;
        self.situation.borrow_mut().clocks = clocks;
        if self.narrating() && (roll.is_some() || passed != Clocks::default()) {
            let Passage { label, clock, unit, .. } = *passage;
            let shown = calendar.describe(clock.reading(passed));
            self.narrate_roll(label, Event::Time { passed, clock, shown, roll, unit: unit.into() });
            self.note_stay();
        }
        Ok(())
    }

    fn set_date(&self, date: i64) -> Result<()> {
        if self.bill_date.get().is_some() {
            return Err(error!("a bill cannot set the date").hint("remove this `time.set_date`"));
        }
        let calendar = &self.host.rules.calendar;
        let mut situation = self.situation.borrow_mut();
        let was = situation.clocks.outside;
        situation.carry_over(&DateChange::Today { old: calendar, was, new: calendar, is: date });
        Arc::make_mut(&mut situation.setup).is_undated = false;
        Ok(())
    }

    fn now(&self) -> Result<Clocks> {
        Ok(self.clocks())
    }

    fn stamp(&self) -> Result<Moment> {
        Ok(Moment::At(self.clocks()))
    }

    fn recall(&self, moment: Moment) -> Result<Clocks> {
        Ok(if let Moment::At(clocks) = moment { clocks } else { self.clocks() })
    }

    fn reschedule(&self, change: &mut dyn FnMut(&mut Schedule<Charge>, i64) -> Result<()>) -> Result<()> {
        let now = self.clocks().outside;
        change(&mut self.situation.borrow_mut().bills, now)
    }

    fn read(&self, key: StateId, in_aside: bool) -> Result<Value> {
        self.peek(key, in_aside)?.ok_or_else(|| self.host.read_after_aside(key))
    }

    fn peek(&self, key: StateId, in_aside: bool) -> Result<Option<Value>> {
        if !in_aside && self.set_aside.borrow().contains(&key) {
            return Ok(None);
        }
        Ok(Some(self.host.state_in(&self.situation.borrow(), key)))
    }

    fn write(&self, key: StateId, value: Value, in_aside: bool) -> Result<()> {
        let mut set_aside = self.set_aside.borrow_mut();
        set_aside.retain(|&other| other != key);
        if in_aside {
            set_aside.push(key);
        }
        self.host.set_state_in(&mut self.situation.borrow_mut(), key, value);
        Ok(())
    }

    fn balance(&self, account: &SmolStr, unit: &SmolStr) -> Result<Decimal> {
        Ok(self.situation.borrow().balances.of(account, unit))
    }

    fn post(&self, transfer: Transfer) -> Result<()> {
        self.situation.borrow_mut().balances.post(&transfer);
        let Some(mut record) = self.record() else { return Ok(()) };
        if transfer.change_to(&ledger::store(&transfer.unit)) > Decimal::ZERO {
            Arc::make_mut(&mut self.situation.borrow_mut().setup).borrowed.remove(&transfer.unit);
        }
        let (rules, at) = (&self.host.rules, self.clocks().outside);
        let shown = rules.unit(&transfer.unit)?.show(transfer.amount);
        let event = Event::Transfer { transfer: transfer.clone(), shown, borrowed: false };
        record.lines.push(Line::new(&transfer.memo, event));
        let place = self.place_of_posting(&record);
        let bill = record.bill.clone();
        record.postings.push(Posting { at, date: rules.calendar.date(at).into(), place, bill, transfer });
        Ok(())
    }

    fn call(&self, call: Call) -> Result<Value> {
        let Some(shortcut) = &self.shortcut else { return self.host.invoke(&call) };
        let drawn = shortcut.draw(&call, &mut self.tape.borrow_mut().generator);
        let Some((result, passed)) = drawn else { return self.host.invoke(&call) };
        self.host.limits.spend(COST_OF_A_CALL)?;
        if passed != Clocks::default() {
            self.pass(&Passage { label: "", roll: None, each: passed, unit: "", clock: Clock::Both })?;
        }
        Ok(result)
    }

    fn times(&self, count: u64, mut call: Call) -> Result<Value> {
        let mut result = Value::record(call.inputs.clone());
        for _ in 0..count {
            result = self.call(call.clone())?;
            match self.host.next_step(&call, &result)? {
                Some(next) => call = next,
                None => break,
            }
        }
        Ok(result)
    }

    fn aside(&self, call: Call) -> Result<()> {
        self.call(call)?;
        Ok(())
    }

    fn loops(&self) -> Option<&dyn LoopRunner> {
        None
    }

    fn narrating(&self) -> bool {
        self.record.is_some()
    }

    fn narrate(&self, line: Line) {
        if let Some(mut record) = self.record() {
            record.lines.push(line);
        }
    }

    fn checks_words(&self) -> bool {
        false
    }

    fn looked_up_a_row(&self) {
        let Some(mut record) = self.record() else { return };
        let RunRecord { lines, lines_at_last_lookup, .. } = &mut *record;
        for line in &mut lines[*lines_at_last_lookup..] {
            if let Event::Roll(rolled) = &mut line.event {
                rolled.leads_to_a_row = true;
            }
        }
        *lines_at_last_lookup = lines.len();
    }

    fn keep_private(&self) {
        if let Some(mut record) = self.record() {
            record.is_private = true;
        }
    }
}
