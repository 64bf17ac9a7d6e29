//! Where the dice and answers of a run come from: a seed, faces typed in advance, and somebody at the table.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::ops::Range;
use std::rc::Rc;
use std::str::FromStr;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::interview::{Interview, Wanted};
use super::working::{Face, RecordedReading, Rolled};
use crate::dice::{Dice, Die, Faces, Generator};
use crate::pack::has_label;
use crate::{Result, error, text};

/// Real dice for the rolls with one label, or for any roll.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GivenDice {
    pub label: Option<String>,
    /// As they were typed, since only a die can say whether `00` or `+` is a face of it.
    pub faces: VecDeque<String>,
    /// Whether they are to be asked for when the roll comes.
    pub ask: bool,
}

impl GivenDice {
    pub fn asked_for(label: Option<String>) -> Self {
        Self { label, faces: VecDeque::new(), ask: true }
    }

    pub fn typed(label: Option<String>, faces: &str) -> Self {
        if text::same_name(faces, "ask") {
            return Self::asked_for(label);
        }
        Self { label, faces: split_faces(faces), ask: false }
    }

    fn serves(&self, label: &str) -> bool {
        self.label.as_ref().is_none_or(|wanted| has_label(label, wanted))
    }
}

/// `3 4`, `plot=3 4`, `ask` or `plot=ask`.
impl FromStr for GivenDice {
    type Err = Infallible;

    fn from_str(typed: &str) -> Result<Self, Infallible> {
        Ok(match typed.rsplit_once('=') {
            Some((label, faces)) => Self::typed(Some(label.trim().to_owned()), faces),
            None => Self::typed(None, typed),
        })
    }
}

fn split_faces(typed: &str) -> VecDeque<String> {
    typed.split([' ', ',', '\t', ';']).filter(|face| !face.is_empty()).map(str::to_owned).collect()
}

pub struct Tape {
    pub(super) generator: Generator,
    /// Those with a label come first.
    given: Vec<GivenDice>,
    /// Without one there is nobody to ask.
    pub(super) interview: Option<Rc<Interview>>,
    /// How many faces each label has taken, if any were given.
    taken: IndexMap<SmolStr, usize>,
}

impl Tape {
    pub fn new(generator: Generator, given: &[GivenDice], interview: Option<Rc<Interview>>) -> Self {
        let mut given = given.to_vec();
        given.sort_by_key(|given| given.label.is_none());
        Self { generator, given, interview, taken: IndexMap::new() }
    }

    /// With no real dice, and nobody to ask.
    pub fn seeded(generator: Generator) -> Self {
        Self::new(generator, &[], None)
    }

    /// A face that nothing took was meant for some roll, so the run is not the one that was asked for.
    pub(super) fn expect_used_up(&self) -> Result<()> {
        let Some(given) = self.given.iter().find(|given| !given.faces.is_empty()) else { return Ok(()) };
        let faces = Vec::from(given.faces.clone()).join(" ");
        let which = given.label.as_ref().map(|label| format!(" for `{label}`")).unwrap_or_default();
        let rolled = match self.taken.first() {
            None => "nothing was rolled".to_owned(),
            Some((label, count)) if self.taken.len() == 1 && given.serves(label) => format!("the roll took {count}"),
            Some(_) => format!("the rolls were {}", text::quoted(self.taken.keys())),
        };
        let error = error!("dice were left over{which}: {faces}");
        Err(error.hint(format!("give only the faces that are needed; {rolled}")).typed())
    }

    /// Rolls an expression outside any procedure.
    pub fn roll(self, dice: &Dice) -> Result<Rolled> {
        self.roll_labelled("roll", dice)
    }

    fn roll_labelled(mut self, label: &str, dice: &Dice) -> Result<Rolled> {
        let mut throw = self.throw(label, dice.text(), true);
        let total = dice.roll(&mut throw)?;
        let rolled = throw.finish(total)?;
        self.expect_used_up()?;
        Ok(rolled)
    }

    /// The source of faces for one roll.
    pub(super) fn throw<'a>(&'a mut self, label: &'a str, dice: &'a str, keeps_faces: bool) -> Throw<'a> {
        let (typed, faces) = (VecDeque::new(), Vec::new());
        Throw { tape: self, label, dice, keeps_faces, typed, declined: false, faces, count: 0 }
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
    pub count: usize,
}

impl Throw<'_> {
    fn next_real_face(&mut self, die: Die) -> Result<Option<String>> {
        let mut is_to_be_asked = false;
        for given in self.tape.given.iter_mut().filter(|given| given.serves(self.label)) {
            is_to_be_asked |= given.ask;
            if let Some(face) = given.faces.pop_front() {
                return Ok(Some(face));
            }
        }
        if is_to_be_asked
            && self.typed.is_empty()
            && !self.declined
            && let Some(interview) = &self.tape.interview
        {
            self.typed = interview.next(|typed| self.try_out(typed), || self.wanted(die))?;
            self.declined = self.typed.is_empty();
        }
        Ok(self.typed.pop_front())
    }

    fn wanted(&self, die: Die) -> Wanted {
        let in_hand = self.faces.iter().map(|face| face.face).collect();
        Wanted::Faces { label: self.label.to_owned(), dice: self.dice.to_owned(), in_hand, die }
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
            modifiers: Vec::new(),
            total,
            reading: RecordedReading::Total,
            among_real_dice: !self.tape.given.is_empty(),
            leads_to_a_row: false,
        })
    }
}

impl Faces for Throw<'_> {
    fn face(&mut self, die: Die) -> Result<i64> {
        self.count += 1;
        let mut typed = None;
        if !self.tape.given.is_empty() {
            *self.tape.taken.entry(self.label.into()).or_default() += 1;
            typed = self.next_real_face(die)?;
        }
        let face = match &typed {
            Some(typed) => {
                die.read_face(typed).map_err(|error| error.within(format_args!("for `{}`", self.label)).typed())?
            }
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
