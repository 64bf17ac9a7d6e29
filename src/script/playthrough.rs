//! The runner for play: one situation, one tape, every call made in full.

use std::cell::{Cell, Ref, RefCell, RefMut};
use std::fmt::Write;
use std::rc::Rc;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::host::Host;
use super::limits::COST_OF_A_CALL;
use super::line::{Line, LineKind, signed, whole};
use super::rulings::is_labelled;
use super::runner::{Call, Passage, Question, Reading, Roll, Runner, StateId, next_step};
use super::situation::{Charge, Situation};
use super::tape::{Tape, TapeItem, Throw};
use super::value::{Moment, Value};
use crate::dice::Generator;
use crate::dice::sets::{self, Pattern};
use crate::error::Kind;
use crate::ledger::{self, Decimal, Transfer};
use crate::time::{Clocks, Schedule};
use crate::{Error, Result, error};

/// A transfer, with when and where it was made.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Posting {
    /// On the outside clock.
    pub at: i64,
    pub date: SmolStr,
    pub place: crate::map::Place,
    #[serde(flatten)]
    pub transfer: Transfer,
}

/// What a playthrough leaves behind.
pub struct Played {
    pub situation: Situation,
    pub lines: Vec<Line>,
    pub postings: Vec<Posting>,
    pub tape: Vec<TapeItem>,
}

impl Played {
    pub fn nothing(situation: Situation) -> Self {
        Self { situation, lines: Vec::new(), postings: Vec::new(), tape: Vec::new() }
    }

    /// Adds what `more` plays, or nothing if it fails. Whoever is asked for dice is shown the earlier lines too.
    pub fn go_on<T>(&mut self, tape: Tape, more: impl FnOnce(&Rc<Playthrough>) -> Result<T>) -> Result<T> {
        let (play, earlier) = (Playthrough::new(self.situation.clone(), tape), self.lines.len());
        play.lines.replace(std::mem::take(&mut self.lines));
        let outcome = more(&play);
        self.lines = play.lines.take();
        let outcome = outcome.and_then(|value| Ok((value, play.finish()?)));
        let (value, played) = outcome.inspect_err(|_| self.lines.truncate(earlier))?;
        self.situation = played.situation;
        self.postings.extend(played.postings);
        self.tape.extend(played.tape);
        Ok(value)
    }
}

/// A way to have a call's result, and the time that it takes, without playing it.
pub trait Shortcut {
    fn draw(&self, call: &Call, generator: &mut Generator) -> Option<(Value, Clocks)>;
}

pub struct Playthrough {
    shortcut: Option<Rc<dyn Shortcut>>,
    situation: RefCell<Situation>,
    tape: RefCell<Tape>,
    narrating: bool,
    lines: RefCell<Vec<Line>>,
    postings: RefCell<Vec<Posting>>,
    /// While a bill is being charged: its date, which is the only time that it can see.
    bill_date: Cell<Option<i64>>,
    /// Where the ship was until each date, in order, so that a bill is booked where it fell due.
    stays: RefCell<Vec<(i64, crate::map::Place)>>,
    /// How many asides are running.
    asides: Cell<usize>,
    /// State that an aside wrote, and that the rest of this run must therefore not read.
    set_aside: RefCell<Vec<StateId>>,
}

impl Playthrough {
    pub fn new(situation: Situation, tape: Tape) -> Rc<Self> {
        Self::start(situation, tape, true, None)
    }

    /// Keeps no working and no record.
    pub fn silent(situation: Situation, generator: Generator) -> Rc<Self> {
        Self::sampling(situation, generator, None)
    }

    pub fn sampling(situation: Situation, generator: Generator, shortcut: Option<Rc<dyn Shortcut>>) -> Rc<Self> {
        Self::start(situation, Tape::new(generator), false, shortcut)
    }

    fn start(situation: Situation, tape: Tape, narrating: bool, shortcut: Option<Rc<dyn Shortcut>>) -> Rc<Self> {
        Rc::new(Self {
            situation: situation.into(),
            tape: tape.into(),
            narrating,
            shortcut,
            lines: RefCell::default(),
            postings: RefCell::default(),
            bill_date: Cell::default(),
            stays: RefCell::default(),
            asides: Cell::default(),
            set_aside: RefCell::default(),
        })
    }

    /// Makes one whole run.
    pub fn run(self: &Rc<Self>, host: &Host, call: &Call) -> Result<Value> {
        self.set_aside.borrow_mut().clear();
        host.run_with(self.clone(), || host.invoke(call))
    }

    /// Runs a bill's procedure as of the date on which it fell due.
    pub fn charge(self: &Rc<Self>, host: &Host, call: &Call, date: i64) -> Result<()> {
        self.bill_date.set(Some(date));
        let outcome = self.run(host, call);
        self.bill_date.set(None);
        outcome.map(drop).map_err(|error| broken_promise(error, "a bill"))
    }

    pub fn situation(&self) -> Ref<'_, Situation> {
        self.situation.borrow()
    }

    pub fn situation_mut(&self) -> RefMut<'_, Situation> {
        self.situation.borrow_mut()
    }

    /// The state that asides have written in this run.
    pub fn set_aside(&self) -> Vec<StateId> {
        self.set_aside.borrow().clone()
    }

    pub fn generator(&self) -> Generator {
        self.tape.borrow().generator.clone()
    }

    pub fn finish(&self) -> Result<Played> {
        let mut tape = self.tape.borrow_mut();
        tape.expect_used_up()?;
        let tape = std::mem::take(&mut tape.items);
        Ok(Played { situation: self.situation.take(), lines: self.lines.take(), postings: self.postings.take(), tape })
    }

    fn clocks(&self) -> Clocks {
        let clocks = self.situation.borrow().clocks;
        Clocks { outside: self.bill_date.get().unwrap_or(clocks.outside), ..clocks }
    }

    /// Throws dice from the tape, and returns the result with the faces as they are to be shown.
    fn throw<T>(
        &self,
        host: &Host,
        label: &str,
        dice: &str,
        roll: impl FnOnce(&mut Throw) -> Result<T>,
    ) -> Result<(T, String)> {
        let (mut tape, lines) = (self.tape.borrow_mut(), self.lines.borrow());
        let may_wait = tape.person.is_some();
        let mut throw = tape.throw(label, dice, self.narrating.then_some(&lines));
        let result = if may_wait { host.limits.paused(|| roll(&mut throw)) } else { roll(&mut throw) }?;
        host.limits.spend(throw.count * if self.narrating { 3 } else { 1 })?;
        Ok((result, throw.finish()?))
    }

    /// The total, and the working up to it: `2D6 [4 3] +1 Engineer = 8`.
    fn work_out(&self, host: &Host, roll: &Roll) -> Result<(i64, String)> {
        let (rolled, faces) = self.throw(host, roll.label, roll.dice.text(), |throw| roll.dice.roll(throw))?;
        let total = rolled + roll.bonus;
        let mut working = String::new();
        if self.narrating {
            working = format!("{}{faces}", roll.dice);
            roll.modifiers.iter().for_each(|(reason, amount)| _ = write!(working, " {} {reason}", signed(*amount)));
            if !faces.is_empty() || working != total.to_string() {
                _ = write!(working, " = {}", whole(total));
            }
        }
        Ok((total, working))
    }

    fn narrate_roll(&self, host: &Host, kind: LineKind, label: &str, text: String) {
        let secret = host.rulings().hidden.iter().any(|hidden| is_labelled(label, hidden));
        self.narrate(Line { secret, ..Line::new(kind, label, text) });
    }

    fn play_or_draw(&self, host: &Host, call: &Call) -> Result<Value> {
        let drawn =
            self.shortcut.as_ref().and_then(|shortcut| shortcut.draw(call, &mut self.tape.borrow_mut().generator));
        let Some((result, passed)) = drawn else { return host.invoke(call) };
        host.limits.spend(COST_OF_A_CALL)?;
        if passed != Clocks::default() {
            self.pass(host, &Passage { label: "", roll: None, each: passed, unit: "" })?;
        }
        Ok(result)
    }

    fn forbid_in_aside(&self, what: &str) -> Result<()> {
        if self.asides.get() == 0 {
            return Ok(());
        }
        Err(error!("an aside cannot {what}, because odds skip it").hint("call this procedure with `run.step` instead"))
    }
}

/// Bills and asides may not refuse: there is nobody to take the refusal.
fn broken_promise(error: Error, who: &str) -> Error {
    match error.kind {
        Kind::Refusal => {
            error!("{who} cannot refuse, but this one did: {}", error.message).hint("use `log.warn` and return instead")
        }
        _ => error,
    }
}

fn verdict(reading: Reading, total: i64) -> String {
    match reading {
        Reading::Total => String::new(),
        Reading::Margin(target) | Reading::Success(target) => {
            let outcome = if total >= target { "success" } else { "failure" };
            format!(", needs {}: {outcome} ({})", whole(target), signed(total - target))
        }
        Reading::Row(rows) => rows.find(total).map(|row| format!(": {}", rows.0[row].1)).unwrap_or_default(),
    }
}

impl Runner for Playthrough {
    fn roll(&self, host: &Host, roll: &Roll) -> Result<i64> {
        let (total, working) = self.work_out(host, roll)?;
        if self.narrating {
            self.narrate_roll(host, LineKind::Roll, roll.label, working + &verdict(roll.reading, total));
        }
        Ok(total)
    }

    fn sets(&self, host: &Host, count: i64, sides: u32, label: &str) -> Result<Pattern> {
        let dice = format!("{count}D{sides}");
        let (pattern, faces) = self.throw(host, label, &dice, |throw| sets::roll(count, sides, throw))?;
        if self.narrating {
            let matched: Vec<String> = pattern.iter().filter(|&&size| size > 1).map(usize::to_string).collect();
            let sets =
                if matched.is_empty() { "no sets".to_owned() } else { format!("matching {}", matched.join(" and ")) };
            self.narrate_roll(
                host,
                LineKind::Roll,
                label,
                format!("{dice}{faces}: {sets}; {} unmatched", pattern.len() - matched.len()),
            );
        }
        Ok(pattern)
    }

    fn answer(&self, host: &Host, question: &Question) -> Result<Option<Value>> {
        let Some(person) = self.tape.borrow().person.clone() else { return Ok(None) };
        let answer = host.limits.paused(|| person.answer(&self.lines.borrow(), question))?;
        self.tape.borrow_mut().items.push(TapeItem::Answer { input: question.input.into(), answer: answer.clone() });
        Ok(Some(answer))
    }

    fn pass(&self, host: &Host, passage: &Passage) -> Result<()> {
        self.forbid_in_aside("pass time")?;
        if self.bill_date.get().is_some() {
            return Err(error!("a bill cannot pass time")
                .hint("bills are settled after the time has passed; remove this `time.pass`"));
        }
        let (total, working) =
            passage.roll.as_ref().map_or(Ok((1, String::new())), |roll| self.work_out(host, roll))?;
        let passed = passage.lasting(host, total)?;
        let calendar = &host.rules.calendar;
        let clocks = self.clocks() + passed;
        calendar.within_reach(clocks.outside)?;
        self.situation.borrow_mut().clocks = clocks;
        if self.narrating && (passage.roll.is_some() || passed != Clocks::default()) {
            let length = match (passage.each.outside, passage.each.aboard) {
                (0, _) => format!("{} aboard", calendar.describe(passed.aboard)),
                (_, 0) => format!("{} outside", calendar.describe(passed.outside)),
                _ => calendar.describe(passed.outside),
            };
            let unit = passage.unit.strip_suffix('s').filter(|_| total == 1).unwrap_or(passage.unit);
            let text = if working.is_empty() { length } else { format!("{working} {unit}: {length}") };
            self.narrate_roll(host, LineKind::Time, passage.label, text);
            let mut stays = self.stays.borrow_mut();
            if stays.last().is_none_or(|(until, _)| *until < clocks.outside) {
                stays.push((clocks.outside, host.place_in(&self.situation.borrow())));
            }
        }
        Ok(())
    }

    fn now(&self, _: &Host) -> Result<Clocks> {
        Ok(self.clocks())
    }

    fn stamp(&self, _: &Host) -> Result<Moment> {
        Ok(Moment::At(self.clocks()))
    }

    fn recall(&self, moment: Moment) -> Result<Clocks> {
        Ok(if let Moment::At(clocks) = moment { clocks } else { self.clocks() })
    }

    fn reschedule(&self, change: &mut dyn FnMut(&mut Schedule<Charge>, i64) -> Result<()>) -> Result<()> {
        let now = self.clocks().outside;
        change(&mut self.situation.borrow_mut().bills, now)
    }

    fn read(&self, host: &Host, key: StateId) -> Result<Value> {
        if self.asides.get() == 0 && self.set_aside.borrow().contains(&key) {
            return Err(host.read_after_aside(key));
        }
        Ok(host.state_in(&self.situation.borrow(), key))
    }

    fn write(&self, host: &Host, key: StateId, value: Value) -> Result<()> {
        let mut set_aside = self.set_aside.borrow_mut();
        set_aside.retain(|&other| other != key);
        set_aside.extend((self.asides.get() > 0).then_some(key));
        host.set_state_in(&mut self.situation.borrow_mut(), key, value);
        Ok(())
    }

    fn balance(&self, _: &Host, account: &SmolStr, unit: &SmolStr) -> Result<Decimal> {
        Ok(self.situation.borrow().balances.of(account, unit))
    }

    fn post(&self, host: &Host, transfer: Transfer) -> Result<()> {
        self.forbid_in_aside("change the ledger")?;
        let at = self.clocks().outside;
        let mut situation = self.situation.borrow_mut();
        situation.balances.post(&transfer);
        if self.narrating {
            let change = transfer.change_to(&ledger::store(&transfer.unit));
            let amount = host.rules.unit(&transfer.unit)?.show(if change.is_zero() { transfer.amount } else { change });
            let text = match change.cmp(&Decimal::ZERO) {
                std::cmp::Ordering::Less => amount,
                std::cmp::Ordering::Equal => format!("{amount} from {} to {}", transfer.from, transfer.to),
                std::cmp::Ordering::Greater => {
                    Arc::make_mut(&mut situation.setup).borrowed.remove(&transfer.unit);
                    format!("+{amount}")
                }
            };
            self.narrate(Line::new(LineKind::Posting, transfer.memo.as_str(), text));
            let stays = self.stays.borrow();
            let stay = self.bill_date.get().and_then(|_| stays.get(stays.partition_point(|(until, _)| *until < at)));
            let place = stay.map_or_else(|| host.place_in(&situation), |(_, place)| place.clone());
            let date = host.rules.calendar.date(at).into();
            self.postings.borrow_mut().push(Posting { at, date, place, transfer });
        }
        Ok(())
    }

    fn call(&self, host: &Host, call: Call) -> Result<Value> {
        self.play_or_draw(host, &call)
    }

    fn times(&self, host: &Host, count: u64, mut call: Call) -> Result<Value> {
        let mut result = Value::record(call.inputs.clone());
        for _ in 0..count {
            result = self.play_or_draw(host, &call)?;
            match next_step(host, &call, &result)? {
                Some(next) => call = next,
                None => break,
            }
        }
        Ok(result)
    }

    fn aside(&self, host: &Host, call: Call) -> Result<()> {
        self.asides.update(|depth| depth + 1);
        let outcome = self.play_or_draw(host, &call);
        self.asides.update(|depth| depth - 1);
        outcome.map(drop).map_err(|error| broken_promise(error, "an aside"))
    }

    fn narrating(&self) -> bool {
        self.narrating
    }

    fn narrate(&self, line: Line) {
        if self.narrating {
            self.lines.borrow_mut().push(line);
        }
    }
}
