//! What happens to a campaign's dates when its calendar is no longer the one that they were counted in.

use std::sync::Arc;

use crate::error::Kind;
use crate::names::procedure::CORRECT;
use crate::pack::Rules;
use crate::script::{Event, Line, Situation};
use crate::time::DateChange;
use crate::{Error, Result, text};

/// `last_entry` is 0 for a campaign that is being made.
pub(super) fn follow_calendar(rules: &Rules, situation: &mut Situation, last_entry: i64) -> Result<Vec<Line>> {
    let new = &rules.calendar;
    let old = situation.saved_calendar(new);
    let is_another = !text::same_name(&situation.setup.calendar, &rules.calendar_name) || !old.has_the_lengths_of(new);
    let is_counted_alike = !is_another && old.has_the_leap_years_of(new);

    let mut lines = Vec::new();
    if last_entry > 0 && is_another {
        let was = situation.clocks.outside;
        situation.carry_over(&DateChange::Today { old: &old, was, new, is: new.start()? });
        Arc::make_mut(&mut situation.setup).is_undated = last_entry > 1;
        let change = format!("now {}; earlier entries keep their dates", rules.calendar_name);
        lines.push(Line::new("calendar", Event::FileChange(change)));
    } else if last_entry > 0 && !is_counted_alike {
        situation.carry_over(&DateChange::LeapRule { old: &old, new });
    }

    let setup = Arc::make_mut(&mut situation.setup);
    if !is_counted_alike {
        setup.calendar_since = last_entry + 1;
    }
    setup.calendar = rules.calendar_name.clone();
    setup.calendar_rules = Some(new.clone());
    Ok(lines)
}

/// Nothing says what day it is in a calendar that has been changed in mid-story, but the game master.
pub(super) fn expect_dated(rules: &Rules, situation: &Situation) -> Result<()> {
    if !situation.setup.is_undated {
        return Ok(());
    }
    let message = format!("the calendar is now `{}`, and nothing says what day it is in it", rules.calendar_name);
    let example = rules.calendar.date(situation.clocks.outside);
    let hint = format!("say which, as in `run {CORRECT} figure=date to=\"{example}\"`, or put the old calendar back");
    Err(Error::of_kind(Kind::Undated, message).hint(hint))
}
