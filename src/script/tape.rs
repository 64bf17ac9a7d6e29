//! Where the dice and answers of a run come from, and the record of them.

use std::collections::VecDeque;
use std::ops::Range;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::line::{Line, whole};
use super::rulings::is_labelled;
use super::runner::Question;
use super::value::Value;
use crate::dice::{Dice, Die, Faces, Generator};
use crate::{Result, error, text};

/// Somebody at the table. Each request comes with the working so far.
pub trait Person {
    /// The faces that they rolled, or nothing to have them rolled for them. `check` tells whether
    /// typed faces fit the dice, so that a slip can be asked about again.
    fn faces(&self, so_far: &[Line], label: &str, dice: &str, check: &dyn Fn(&str) -> Result<()>) -> Result<String>;
    fn answer(&self, so_far: &[Line], question: &Question) -> Result<Value>;
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum TapeItem {
    Face { label: SmolStr, die: SmolStr, face: i64, given: bool },
    Answer { input: SmolStr, answer: Value },
}

/// Faces that were typed for the rolls with one label, or for any roll.
struct Given {
    label: Option<String>,
    faces: VecDeque<String>,
    ask: bool,
}

impl Given {
    fn serves(&self, label: &str) -> bool {
        self.label.as_ref().is_none_or(|wanted| is_labelled(label, wanted))
    }
}

pub struct Tape {
    pub(super) generator: Generator,
    /// Those with a label come first.
    given: Vec<Given>,
    pub(super) person: Option<Rc<dyn Person>>,
    pub(super) items: Vec<TapeItem>,
}

impl Tape {
    pub fn new(generator: Generator) -> Self {
        Self { generator, given: Vec::new(), person: None, items: Vec::new() }
    }

    pub fn with_person(self, person: Option<Rc<dyn Person>>) -> Self {
        Self { person, ..self }
    }

    /// Takes `3 4`, `plot=3 4`, `ask` or `plot=ask`.
    pub fn give(&mut self, typed: &str) {
        let (label, faces) =
            typed.rsplit_once('=').map_or((None, typed), |(label, faces)| (Some(label.trim().to_owned()), faces));
        let ask = text::same_name(faces, "ask");
        self.given.push(Given { label, faces: if ask { VecDeque::new() } else { split_faces(faces) }, ask });
        self.given.sort_by_key(|given| given.label.is_none());
    }

    pub fn labels(&self) -> impl Iterator<Item = &str> {
        self.given.iter().filter_map(|given| given.label.as_deref())
    }

    /// A face that nothing took was meant for some roll, so the run is not the one that was asked for.
    pub(super) fn expect_used_up(&self) -> Result<()> {
        let Some(given) = self.given.iter().find(|given| !given.faces.is_empty()) else { return Ok(()) };
        let faces = Vec::from_iter(given.faces.iter().map(String::as_str)).join(" ");
        let which = given.label.as_ref().map(|label| format!(" for `{label}`")).unwrap_or_default();
        let labels = self
            .items
            .iter()
            .filter_map(|item| if let TapeItem::Face { label, .. } = item { Some(label) } else { None });
        let labels: indexmap::IndexSet<_> = labels.collect();
        let rolled = match labels.len() {
            0 => "nothing was rolled".to_owned(),
            1 if given.serves(labels[0]) => format!("the roll took {}", self.items.len()),
            _ => format!("the rolls were {}", text::quoted(labels)),
        };
        Err(error!("dice were left over{which}: {faces}")
            .hint(format!("give only the faces that are needed; {rolled}"))
            .typed())
    }

    /// Rolls an expression outside any procedure. Returns its total, its working and its faces.
    pub fn roll(mut self, dice: &Dice) -> Result<(i64, String, Vec<TapeItem>)> {
        let mut throw = self.throw("roll", dice.text(), Some(&[]));
        let total = dice.roll(&mut throw)?;
        let working = format!("{dice}{} = {}", throw.finish()?, whole(total));
        self.expect_used_up()?;
        Ok((total, working, self.items))
    }

    /// The source of faces for one roll. Without `so_far`, nothing is recorded.
    pub(super) fn throw<'a>(&'a mut self, label: &'a str, dice: &'a str, so_far: Option<&'a [Line]>) -> Throw<'a> {
        Throw { tape: self, label, dice, so_far, typed: VecDeque::new(), declined: false, shown: Vec::new(), count: 0 }
    }
}

fn split_faces(typed: &str) -> VecDeque<String> {
    typed.split([' ', ',', '\t', ';']).filter(|face| !face.is_empty()).map(str::to_owned).collect()
}

/// Tries faces on the dice that they were typed for. Too few are fine, since more can be asked for.
fn rehearse(dice: &str, faces: VecDeque<String>) -> Result<()> {
    let mut tape = Tape::new(Generator::new(0));
    tape.given.push(Given { label: None, faces, ask: false });
    dice.parse().map_or(Ok(()), |dice| tape.roll(&dice).map(drop))
}

struct Shown {
    face: i64,
    given: bool,
    discarded: bool,
}

pub(super) struct Throw<'a> {
    tape: &'a mut Tape,
    label: &'a str,
    dice: &'a str,
    so_far: Option<&'a [Line]>,
    /// What the person typed for this roll. It never carries over to another.
    typed: VecDeque<String>,
    declined: bool,
    shown: Vec<Shown>,
    pub count: usize,
}

impl Throw<'_> {
    fn next_given(&mut self, die: Die) -> Result<Option<String>> {
        let serving = self.tape.given.iter_mut().filter(|given| given.serves(self.label));
        let mut wants_asking = false;
        for given in serving {
            wants_asking |= given.ask;
            if let Some(face) = given.faces.pop_front() {
                return Ok(Some(face));
            }
        }
        if let Some(person) =
            self.tape.person.as_ref().filter(|_| wants_asking && self.typed.is_empty() && !self.declined)
        {
            let so_far: Vec<String> = self.shown.iter().map(|shown| shown.face.to_string()).collect();
            let request = if so_far.is_empty() {
                self.dice.to_owned()
            } else {
                format!("another {die} for {} [{}]", self.dice, so_far.join(" "))
            };
            let check = |typed: &str| rehearse(self.dice, so_far.iter().cloned().chain(split_faces(typed)).collect());
            self.typed = split_faces(&person.faces(self.so_far.unwrap_or_default(), self.label, &request, &check)?);
            self.declined = self.typed.is_empty();
        }
        Ok(self.typed.pop_front())
    }

    /// `[4 3]`, with dropped dice in brackets. Once any dice are real, says which these are.
    pub fn finish(self) -> Result<String> {
        const MOST_SHOWN: usize = 100;
        if !self.typed.is_empty() {
            return Err(error!("`{}` was given more faces than {} takes", self.label, self.dice)
                .hint("run it again")
                .typed());
        }
        if self.shown.is_empty() {
            return Ok(String::new());
        }
        let face = |shown: &Shown| if shown.discarded { format!("({})", whole(shown.face)) } else { whole(shown.face) };
        let faces: Vec<String> = self.shown.iter().take(MOST_SHOWN).map(face).collect();
        let more = if self.shown.len() > MOST_SHOWN { " …" } else { "" };
        let origin = match self.shown.iter().filter(|shown| shown.given).count() {
            _ if self.tape.given.is_empty() => String::new(),
            0 => ", rolled".to_owned(),
            given if given == self.shown.len() => ", yours".to_owned(),
            given => format!(", {given} yours and the rest rolled"),
        };
        Ok(format!(" [{}{more}{origin}]", faces.join(" ")))
    }
}

impl Faces for Throw<'_> {
    fn face(&mut self, die: Die) -> Result<i64> {
        self.count += 1;
        let typed = if self.tape.given.is_empty() { None } else { self.next_given(die)? };
        let face = match &typed {
            Some(typed) => {
                die.read_face(typed).map_err(|error| error.within(format_args!("for `{}`", self.label)).typed())?
            }
            None => self.tape.generator.face(die)?,
        };
        if self.so_far.is_some() {
            let given = typed.is_some();
            self.shown.push(Shown { face, given, discarded: false });
            self.tape.items.push(TapeItem::Face {
                label: self.label.into(),
                die: smol_str::format_smolstr!("{die}"),
                face,
                given,
            });
        }
        Ok(face)
    }

    fn recorded(&self) -> usize {
        self.count
    }

    fn discard(&mut self, faces: Range<usize>) {
        self.shown.get_mut(faces).into_iter().flatten().for_each(|shown| shown.discarded = true);
    }
}
