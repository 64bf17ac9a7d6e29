//! Bills that have fallen due are settled after a run, by date and then name, each on its own date.

use std::rc::Rc;

use crate::script::Playthrough;
use crate::{Result, error};

/// The script work that one command's bills may take: enough for some centuries of them.
const MOST_WORK: usize = 8_000_000;

pub fn settle_bills(play: &Rc<Playthrough>) -> Result<()> {
    let host = play.host();
    let (now, work_before) = (play.situation().clocks.outside, host.limits.work_done());
    loop {
        let due =
            play.situation_mut().bills.take_due(now, &host.rules.calendar).map(|(date, bill)| (date, bill.clone()));
        let Some((date, bill)) = due else { return Ok(()) };
        if host.limits.work_done() - work_before > MOST_WORK {
            return Err(error!("too many bills fall due at once")
                .hint("let the time pass in shorter stretches, a century at most"));
        }
        let call = host.call(&bill.charge.procedure, bill.charge.inputs)?;
        play.charge(&bill.name, &call, date)
            .map_err(|error| error.within(format_args!("in the bill `{}`", bill.name)))?;
    }
}
