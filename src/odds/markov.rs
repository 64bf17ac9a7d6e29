//! Where a walk among states ends, when a state can come round again. The states are taken out one at a time, and
//! each way into one is joined to each way out of it. Nothing is subtracted, so no digits are lost.

use std::collections::BTreeMap;

use crate::dice::Budget;
use crate::{Result, error};

/// In a budget's terms.
const COST_OF_A_JOIN: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Onward {
    State(usize),
    End(usize),
}

/// The chance of each way on.
pub(super) type Ways = BTreeMap<Onward, f64>;

/// The chance of each end, for a walk that begins as `start` says. It is an error if it can go round for ever.
pub(super) fn ends(mut states: Vec<Ways>, start: Ways, budget: &Budget) -> Result<Ways> {
    let count = states.len();
    // The start is one more state, which nothing leads to.
    states.push(start);
    let mut sources = vec![Vec::new(); count];
    for (source, ways) in states.iter().enumerate() {
        for onward in ways.keys() {
            if let Onward::State(state) = *onward {
                sources[state].push(source);
            }
        }
    }
    for removed in 0..count {
        let ways_out = ways_out(std::mem::take(&mut states[removed]), removed)?;
        for source in std::mem::take(&mut sources[removed]) {
            let Some(way_in) = states[source].remove(&Onward::State(removed)) else { continue };
            budget.spend(ways_out.len() * COST_OF_A_JOIN)?;
            for (&onward, chance) in &ways_out {
                let joined = states[source].entry(onward).or_insert_with(|| {
                    if let Onward::State(state) = onward {
                        sources[state].push(source);
                    }
                    0.0
                });
                *joined += way_in * chance;
            }
        }
    }
    Ok(states.swap_remove(count))
}

/// Staying in a state only puts off leaving it.
fn ways_out(mut ways: Ways, own: usize) -> Result<Ways> {
    ways.remove(&Onward::State(own));
    let leaving: f64 = ways.values().sum();
    if leaving == 0.0 {
        return Err(error!("on some rolls, this loop never ends").hint("give it a way out, whatever the dice show"));
    }
    for chance in ways.values_mut() {
        *chance /= leaving;
    }
    Ok(ways)
}
