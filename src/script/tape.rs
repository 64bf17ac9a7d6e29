//! Where the dice and answers of a run come from: a seed, faces typed in advance, and somebody at the table.

use std::collections::VecDeque;
use std::ops::Range;
use std::rc::Rc;

use indexmap::IndexMap;
use smol_str::SmolStr;

use super::given_dice::{GivenDice, split_faces};
use super::interview::{Interview, Taken, Wanted};
use super::working::{Face, RecordedReading, Rolled};
use crate::dice::{Dice, Die, Faces, Generator};
use crate::pack::Rules;
use crate::{Error, Result, error, ledger, text};

/// What is left of some given dice.
struct Supply {
    given: GivenDice,
    /// Whether it is one number for a named roll, which is that roll's total.
    is_one_number: bool,
}

pub struct Tape {
    pub(super) generator: Generator,
    /// Those with a label come first.
    supplies: Vec<Supply>,
    /// Without one there is nobody to ask.
    pub(super) interview: Option<Rc<Interview>>,
    /// How many faces each label has taken, if any were given.
    taken: IndexMap<SmolStr, usize>,
}

impl Tape {
    pub fn new(generator: Generator, given: &[GivenDice], interview: Option<Rc<Interview>>) -> Self {
        let supply = |given: &GivenDice| Supply {
            given: given.clone(),
            is_one_number: given.label.is_some() && given.faces.len() == 1,
        };
        let mut supplies: Vec<Supply> = given.iter().map(supply).collect();
        supplies.sort_by_key(|supply| supply.given.label.is_none());
        Self { generator, supplies, interview, taken: IndexMap::new() }
    }

    /// With no real dice, and nobody to ask.
    pub fn seeded(generator: Generator) -> Self {
        Self::new(generator, &[], None)
    }

    fn given(&self) -> impl Iterator<Item = &GivenDice> {
        self.supplies.iter().map(|supply| &supply.given)
    }

    /// What the game master should know of dice that were to be asked for, and were not.
    pub(super) fn warnings_of_unasked(&self, rules: &Rules) -> Vec<String> {
        let mut warnings = Vec::new();
        for asked in self.given().filter(|given| given.ask) {
            let came_up = self.taken.keys().any(|label| asked.serves(label));
            match &asked.label {
                _ if came_up && self.interview.is_none() => {
                    return vec!["there was no terminal at which to ask for dice, so they were rolled".to_owned()];
                }
                Some(label) if !came_up && !rules.is_a_likely_label(label) => {
                    warnings.push(format!("no roll is labelled `{label}`, so no dice were asked for under that name"));
                }
                _ => {}
            }
        }
        warnings
    }

    /// A face that nothing took was meant for some roll, so the run is not the one that was asked for.
    pub(super) fn expect_used_up(&self) -> Result<()> {
        let Some(given) = self.given().find(|given| !given.faces.is_empty()) else { return Ok(()) };
        let faces = Vec::from(given.faces.clone()).join(" ");
        let which = given.label.as_ref().map(|label| format!(" for `{label}`")).unwrap_or_default();
        let rolled = match self.taken.first() {
            None => "nothing was rolled".to_owned(),
            Some((label, count)) if self.taken.len() == 1 && given.serves(label) => format!("the roll took {count}"),
            Some(_) => format!("the rolls were {}", text::quoted(self.taken.keys())),
        };
        let error = error!("dice were left over{which}: {faces}");
        if given.label.is_some() && !self.taken.keys().any(|label| given.serves(label)) {
            return Err(error.hint(format!("no roll had that label; {rolled}")).typed());
        }
        Err(error.hint(format!("give only the faces that are needed; {rolled}")).typed())
    }

    /// Rolls an expression outside any procedure.
    pub fn roll(mut self, dice: &Dice) -> Result<Rolled> {
        if let [only] = &mut self.supplies[..] {
            only.is_one_number = only.given.faces.len() == 1;
        }
        self.roll_labelled("roll", dice)
    }

    fn roll_labelled(mut self, label: &str, dice: &Dice) -> Result<Rolled> {
        let mut throw = self.throw(label, dice.text(), true);
        let total = throw.roll(dice)?;
        let rolled = throw.finish(total)?;
        self.expect_used_up()?;
        Ok(rolled)
    }

    /// The source of faces for one roll.
    pub(super) fn throw<'a>(&'a mut self, label: &'a str, dice: &'a str, keeps_faces: bool) -> Throw<'a> {
        let (typed, faces) = (VecDeque::new(), Vec::new());
        Throw { tape: self, label, dice, keeps_faces, typed, declined: false, faces, called: None, count: 0 }
    }
}

pub(super) struct Throw<'a> {
    tape: &'a mut Tape,
    label: &'a str,
    dice: &'a str,
    keeps_faces: bool,
    /// What was typed in answer for this roll. It never carries over to another.
    typed: VecDeque<String>,
    /// Whether whoever was asked has left the rest of this roll to the generator.
    declined: bool,
    faces: Vec<Face>,
    /// The total of the dice, if that was given in place of their faces.
    called: Option<i64>,
    pub count: usize,
}

impl Throw<'_> {
    pub fn roll(&mut self, dice: &Dice) -> Result<i64> {
        if self.tape.supplies.is_empty() || !dice.has_dice() {
            return dice.roll(self);
        }
        let read = |typed: &str| match dice.only_die().map(|die| die.read_face(typed)) {
            Some(Ok(_)) => Ok(None),
            Some(Err(no_face)) => read_total(dice, typed).map(Some).map_err(|_| no_face),
            None => read_total(dice, typed).map(Some),
        };
        match self.take_total(Taken::FacesOrTotal, read)? {
            Some((called, total)) => {
                self.called = Some(called);
                *self.tape.taken.entry(self.label.into()).or_default() += 1;
                Ok(total)
            }
            None => dice.roll(self),
        }
    }

    /// For a rule that looks at each face. One number is a face if there is only one die, and is otherwise refused.
    pub fn expect_faces(&mut self, is_one_die: bool) -> Result<()> {
        let dice = self.dice;
        let refuse = |_: &str| -> Result<Option<()>> {
            if is_one_die {
                return Ok(None);
            }
            Err(error!("a total will not do, since the rule looks at the faces")
                .hint(format!("give each face of {dice}")))
        };
        self.take_total(Taken::Faces, refuse)?;
        Ok(())
    }

    /// If one number is given or answered for this roll, `read` may take it. Otherwise it is left for a face.
    fn take_total<T>(&mut self, taken: Taken, read: impl Fn(&str) -> Result<Option<T>>) -> Result<Option<T>> {
        let label = self.label;
        let read = |typed: &str| read(typed).map_err(|error| about_roll(error, label));
        let has_faces = |supply: &&mut Supply| supply.given.serves(label) && !supply.given.faces.is_empty();
        if let Some(supply) = self.tape.supplies.iter_mut().find(has_faces) {
            let total = if supply.is_one_number { read(&supply.given.faces[0])? } else { None };
            if total.is_some() {
                supply.given.faces.clear();
            }
            return Ok(total);
        }
        let Some(interview) = self.interview_if_asked() else { return Ok(None) };
        let read_answer = |typed: &str| {
            let faces = split_faces(typed);
            let total = if faces.len() == 1 { read(&faces[0])? } else { None };
            if total.is_some() { Ok((total, VecDeque::new())) } else { Ok((None, self.try_out(typed)?)) }
        };
        let (total, faces) = interview.next(read_answer, || self.wanted(taken))?;
        self.declined = faces.is_empty();
        self.typed = faces;
        Ok(total)
    }

    fn interview_if_asked(&self) -> Option<Rc<Interview>> {
        let is_to_be_asked = self.tape.given().any(|given| given.ask && given.serves(self.label));
        self.tape.interview.clone().filter(|_| is_to_be_asked)
    }

    fn next_real_face(&mut self, die: Die) -> Result<Option<String>> {
        for supply in self.tape.supplies.iter_mut().filter(|supply| supply.given.serves(self.label)) {
            if let Some(face) = supply.given.faces.pop_front() {
                return Ok(Some(face));
            }
        }
        if self.typed.is_empty()
            && !self.declined
            && let Some(interview) = self.interview_if_asked()
        {
            self.typed = interview.next(|typed| self.try_out(typed), || self.wanted(Taken::Another(die)))?;
            self.declined = self.typed.is_empty();
        }
        Ok(self.typed.pop_front())
    }

    fn wanted(&self, taken: Taken) -> Wanted {
        let in_hand = self.faces.iter().map(|face| face.face).collect();
        Wanted::Faces { label: self.label.to_owned(), dice: self.dice.to_owned(), in_hand, taken }
    }

    /// Makes sure that typed faces fit the dice. Too few are fine, since more can be asked for.
    fn try_out(&self, typed: &str) -> Result<VecDeque<String>> {
        let typed = split_faces(typed);
        if let Ok(dice) = self.dice.parse() {
            let in_hand = self.faces.iter().map(|face| face.face.to_string());
            let all = GivenDice { label: None, faces: in_hand.chain(typed.clone()).collect(), ask: false };
            Tape::new(Generator::new(0), &[all], None).roll_labelled(self.label, &dice)?;
        }
        Ok(typed)
    }

    /// The record of the roll, read as a plain total.
    pub fn finish(self, total: i64) -> Result<Rolled> {
        if !self.typed.is_empty() {
            let error = error!("`{}` was given more faces than {} takes", self.label, self.dice);
            return Err(error.hint("run it again").typed());
        }
        Ok(Rolled {
            dice: self.dice.into(),
            faces: self.faces,
            called: self.called,
            modifiers: Vec::new(),
            total,
            reading: RecordedReading::Total,
            among_real_dice: !self.tape.supplies.is_empty(),
            leads_to_a_row: false,
        })
    }
}

/// The number that was called, and the roll's total with it.
fn read_total(dice: &Dice, typed: &str) -> Result<(i64, i64)> {
    let number = ledger::parse_number(typed).ok().filter(|number| number.fract() == 0.0);
    let called = number.ok_or_else(|| error!("`{typed}` is not a total").hint("give a whole number, or each face"))?;
    Ok((called as i64, dice.called_total(called as i64)?))
}

fn about_roll(error: Error, label: &str) -> Error {
    error.within(format_args!("for `{label}`")).typed()
}

impl Faces for Throw<'_> {
    fn face(&mut self, die: Die) -> Result<i64> {
        self.count += 1;
        let mut typed = None;
        if !self.tape.supplies.is_empty() {
            *self.tape.taken.entry(self.label.into()).or_default() += 1;
            typed = self.next_real_face(die)?;
        }
        let face = match &typed {
            Some(typed) => die.read_face(typed).map_err(|error| about_roll(error, self.label))?,
            None => self.tape.generator.face(die)?,
        };
        if self.keeps_faces {
            self.faces.push(Face { face, real: typed.is_some(), dropped: false });
        }
        Ok(face)
    }

    fn recorded(&self) -> usize {
        self.count
    }

    fn discard(&mut self, faces: Range<usize>) {
        for face in self.faces.get_mut(faces).into_iter().flatten() {
            face.dropped = true;
        }
    }
}
