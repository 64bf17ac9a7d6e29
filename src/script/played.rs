//! What one command has played so far, which may be several runs.

use std::rc::Rc;
use std::sync::Arc;

use super::host::Host;
use super::playthrough::Playthrough;
use super::rulings::Rulings;
use super::situation::Situation;
use super::tape::Tape;
use super::working::{Event, Line, Posting};
use crate::Result;

pub struct Played {
    pub situation: Situation,
    pub lines: Vec<Line>,
    pub postings: Vec<Posting>,
    /// Whether a procedure that was ordered is `private`.
    pub is_private: bool,
}

impl Played {
    pub fn nothing(situation: Situation) -> Self {
        Self { situation, lines: Vec::new(), postings: Vec::new(), is_private: false }
    }

    /// Adds all that `more` plays, or nothing if it fails.
    pub fn add<T>(
        &mut self,
        host: &Rc<Host>,
        tape: Tape,
        rulings: &Arc<Rulings>,
        more: impl FnOnce(&Rc<Playthrough>) -> Result<T>,
    ) -> Result<T> {
        let interview = tape.interview.clone();
        let play = Playthrough::narrated(host, self.situation.clone(), tape, rulings.clone());
        let outcome = more(&play);
        let (lines, postings) = play.take_record();
        if let Some(interview) = interview {
            interview.show(self.lines.iter().chain(&lines).cloned());
        }
        let value = outcome?;
        play.tape().expect_used_up()?;
        let mut warnings = play.tape().warnings_of_unasked(&host.rules);
        let was_certain = !lines.iter().any(Line::could_have_gone_otherwise);
        for unused in rulings.unused() {
            unused.expect_possible(&host.rules, was_certain)?;
            warnings.push(unused.message);
        }

        self.situation = std::mem::take(&mut play.situation_mut());
        self.postings.extend(postings);
        self.lines.extend(lines);
        for warning in warnings {
            self.lines.push(Line::unlabelled(Event::Advice(warning)));
        }
        Ok(value)
    }
}
