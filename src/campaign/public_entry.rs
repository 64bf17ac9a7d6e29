//! An entry as the players may know it. It is built up from what they may see, so a part of an entry
//! that is not named here cannot reach them.

use super::action::{Action, CommandWords};
use super::entry::{Entry, EntryView, Report, Secrecy};
use super::format_1;
use crate::script::{Event, Face, Line, LineKind, RecordedReading, Rolled, Value};

#[derive(Debug)]
pub struct PublicEntry {
    pub command: CommandWords,
    pub lines: Vec<Line>,
    pub report: Report,
}

impl PublicEntry {
    /// Nothing, if they are not to know of it at all. `follows_a_secret` is whether its script
    /// may have read a secret that an earlier entry left behind.
    pub(super) fn of(entry: Entry, follows_a_secret: bool) -> Option<Self> {
        let is_revealed = entry.standing.revealed;
        let hidden = if is_revealed { Secrecy::Nothing } else { entry.secrecy };
        if hidden == Secrecy::Everything || (entry.private && !is_revealed) {
            return None;
        }
        let mut public = Self { command: public_command(&entry.action), lines: Vec::new(), report: entry.report };
        // Any line after a secret roll may give it away, so only what the clock and the ledger show is left.
        let is_in_brief = hidden == Secrecy::Rolls || follows_a_secret;
        if hidden == Secrecy::Rolls {
            // An input such as `on_failure` would say what the roll was about.
            public.command.assignments.clear();
        }
        if is_in_brief {
            // Their ledger has these, with any secret's words taken out.
            public.report.postings.clear();
        }
        if is_in_brief || hidden == Secrecy::Notes {
            public.report.result = Value::Nil;
        }
        if !is_in_brief {
            for line in entry.lines {
                // A secret note is there to be revealed, and the others are the game master's for good.
                if !line.is_a_note() || (is_revealed && (line.secret || entry.private)) {
                    public.lines.extend(public_event(line.event).map(|event| Line::new(&line.label, event)));
                }
            }
        }
        Some(public)
    }

    pub fn view(&self) -> EntryView<'_> {
        EntryView {
            id: None,
            command: self.command.clone(),
            lines: &self.lines,
            report: &self.report,
            is_in_the_story: true,
            is_undone: false,
            is_secret: false,
            is_private: false,
        }
    }
}

/// Steps' inputs and changed figures are the game master's rulings.
fn public_command(action: &Action) -> CommandWords {
    let mut command = action.command();
    if let Action::Format1 { command: words, .. } = action {
        command = format_1::read_command(words);
    }
    command.assignments.retain(|given| given.is_input());
    command
}

/// A chosen row has no dice. So that nobody can tell, a rolled row shows none either.
fn public_event(event: Event) -> Option<Event> {
    match event {
        Event::Roll(Rolled { reading: RecordedReading::Row(row), .. })
        | Event::ChosenRow { row, in_place_of_a_roll: true } => Some(Event::Row(row)),
        Event::Roll(Rolled { leads_to_a_row: true, .. }) | Event::ChosenRow { .. } => None,
        // Format 1 did not keep which of its rolls were on tables.
        Event::Format1 { kind: LineKind::Roll | LineKind::Choice, .. } => None,
        Event::Roll(rolled) => Some(Event::Roll(whoever_rolled(rolled))),
        Event::Time { passed, clock, shown, roll, unit } => {
            Some(Event::Time { passed, clock, shown, roll: roll.map(whoever_rolled), unit })
        }
        Event::FileChange(_) | Event::Advice(_) => None,
        Event::Inputs(_)
        | Event::Leg { .. }
        | Event::Row(_)
        | Event::Answer { .. }
        | Event::Transfer { .. }
        | Event::Story(_)
        | Event::Note(_)
        | Event::Warning(_)
        | Event::Bill { .. }
        | Event::Debt { .. }
        | Event::Format1 { .. } => Some(event),
    }
}

/// Marks of real dice would show that some other roll was given by hand.
fn whoever_rolled(rolled: Rolled) -> Rolled {
    let faces = rolled.faces.iter().map(|face| Face { real: false, ..*face }).collect();
    Rolled { faces, among_real_dice: false, ..rolled }
}
