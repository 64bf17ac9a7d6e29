//! The working in words, for the terminal, the page and the exports alike.

use std::cmp::Ordering;
use std::fmt;

use super::working::{Clock, Event, Face, Line, LineKind, RecordedReading, Rolled};
use crate::ledger::{self, Decimal, Transfer};

const MOST_FACES_SHOWN: usize = 100;

/// A line's words. The dice are apart from the rest, so that a page can draw them.
pub struct LineWords {
    pub dice: Option<DiceWords>,
    pub rest: String,
}

/// `2D6 [4 3, yours]`
pub struct DiceWords {
    pub dice: String,
    pub faces: Vec<String>,
    /// Whose they are, if any of the run's dice were real.
    pub origin: Option<String>,
}

impl fmt::Display for LineWords {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(DiceWords { dice, faces, origin }) = &self.dice {
            write!(f, "{dice} [{}", faces.join(" "))?;
            if let Some(origin) = origin {
                write!(f, ", {origin}")?;
            }
            f.write_str("]")?;
        }
        f.write_str(&self.rest)
    }
}

impl LineKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Inputs => "inputs",
            Self::Heading => "heading",
            Self::Roll => "roll",
            Self::Choice => "choice",
            Self::Time => "time",
            Self::Posting => "posting",
            Self::Story => "story",
            Self::Note => "note",
            Self::Warning => "warning",
            Self::Bill => "bill",
        }
    }
}

impl Line {
    /// What stands to its left.
    pub fn heading(&self) -> &str {
        match self.kind() {
            kind @ (LineKind::Note | LineKind::Warning) if self.label.is_empty() => kind.name(),
            _ => &self.label,
        }
    }

    pub fn words(&self) -> LineWords {
        let rest = match &self.event {
            Event::Roll(rolled) => return rolled.words(),
            Event::Time { clock, shown, roll, unit, .. } => return time_words(*clock, shown, roll.as_ref(), unit),
            Event::Inputs(inputs) => {
                let inputs: Vec<String> = inputs.iter().map(|(name, value)| format!("{name}={value}")).collect();
                inputs.join("  ")
            }
            Event::Leg { number, of, from, to } => {
                format!("{number} of {of}: {} to {}", from.short_name(), to.short_name())
            }
            Event::ChosenRow { row, .. } => format!("chosen: {row}"),
            Event::Answer { question, shown, by_default: true, .. } => format!("{question} {shown} (the default)"),
            Event::Answer { question, shown, .. } => format!("{question} {shown}"),
            Event::Transfer { transfer, shown, borrowed: true } => {
                format!("{} (borrowed from the sample ship)", transfer_words(transfer, shown))
            }
            Event::Transfer { transfer, shown, .. } => transfer_words(transfer, shown),
            Event::Debt { shown } => format!("the ship is in debt by {shown}"),
            Event::Row(text)
            | Event::Story(text)
            | Event::Note(text)
            | Event::Warning(text)
            | Event::FileChange(text)
            | Event::Advice(text)
            | Event::Bill { shown: text, .. }
            | Event::Format1 { text, .. } => text.clone(),
        };
        LineWords { dice: None, rest }
    }
}

impl Rolled {
    /// `2D6 [4 3] +1 Engineer = 8, needs 8: success (+0)`
    pub fn words(&self) -> LineWords {
        let dice = self.dice_words();
        let mut rest = if dice.is_some() { String::new() } else { self.dice.to_string() };
        for bonus in &self.modifiers {
            rest += &format!(" {} {}", signed(bonus.amount), bonus.reason);
        }
        let is_only_a_number = self.modifiers.is_empty() && self.dice.parse() == Ok(self.total);
        if !is_only_a_number && !matches!(self.reading, RecordedReading::Sets(_)) {
            rest += &format!(" = {}", whole(self.total));
        }
        match &self.reading {
            RecordedReading::Total => {}
            RecordedReading::Target(target) => {
                let outcome = if self.total >= *target { "success" } else { "failure" };
                rest += &format!(", needs {}: {outcome} ({})", whole(*target), signed(self.total - target));
            }
            RecordedReading::Row(row) => rest += &format!(": {row}"),
            RecordedReading::Sets(sizes) => rest += &format!(": {}", sets_words(sizes)),
        }
        LineWords { dice, rest }
    }

    fn dice_words(&self) -> Option<DiceWords> {
        if let Some(called) = self.called {
            let faces = vec![whole(called)];
            return Some(DiceWords { dice: self.dice.to_string(), faces, origin: Some("called".to_owned()) });
        }
        if self.faces.is_empty() {
            return None;
        }
        let mut faces: Vec<String> = self.faces.iter().take(MOST_FACES_SHOWN).map(face_words).collect();
        if self.faces.len() > MOST_FACES_SHOWN {
            faces.push("…".to_owned());
        }
        let origin = match self.faces.iter().filter(|face| face.real).count() {
            _ if !self.among_real_dice => None,
            0 => Some("rolled".to_owned()),
            real if real == self.faces.len() => Some("yours".to_owned()),
            real => Some(format!("{real} yours and the rest rolled")),
        };
        Some(DiceWords { dice: self.dice.to_string(), faces, origin })
    }
}

fn face_words(face: &Face) -> String {
    if face.dropped { format!("({})", whole(face.face)) } else { whole(face.face) }
}

fn sets_words(sizes: &[usize]) -> String {
    let matched: Vec<String> = sizes.iter().filter(|&&size| size > 1).map(usize::to_string).collect();
    let unmatched = sizes.len() - matched.len();
    if matched.is_empty() {
        format!("no sets; {unmatched} unmatched")
    } else {
        format!("matching {}; {unmatched} unmatched", matched.join(" and "))
    }
}

fn time_words(clock: Clock, shown: &str, roll: Option<&Rolled>, unit: &str) -> LineWords {
    let length = match clock {
        Clock::Both => shown.to_owned(),
        Clock::Outside => format!("{shown} outside"),
        Clock::Aboard => format!("{shown} aboard"),
    };
    let Some(roll) = roll else { return LineWords { dice: None, rest: length } };
    let unit = if roll.total == 1 { unit.strip_suffix('s').unwrap_or(unit) } else { unit };
    let LineWords { dice, rest } = roll.words();
    LineWords { dice, rest: format!("{rest} {unit}: {length}") }
}

fn transfer_words(transfer: &Transfer, shown: &str) -> String {
    match transfer.change_to(&ledger::store(&transfer.unit)).cmp(&Decimal::ZERO) {
        Ordering::Less => format!("−{shown}"),
        Ordering::Equal => format!("{shown} from {} to {}", transfer.from, transfer.to),
        Ordering::Greater => format!("+{shown}"),
    }
}

/// `+2`, `−1`
fn signed(number: i64) -> String {
    format!("{}{}", if number < 0 { '−' } else { '+' }, number.unsigned_abs())
}

/// `7`, `−1`
fn whole(number: i64) -> String {
    if number < 0 { signed(number) } else { number.to_string() }
}
