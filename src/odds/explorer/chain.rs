//! Something that goes round and round: a loop, or `run.times`. A round is worked out once for each position that it
//! can start from, and the runs are merged after every round. If positions recur, the rest is solved and not unrolled.

use std::hash::Hash;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::{Explorer, Merged, add_stopped};
use crate::odds::effects::{Effects, Fact, Outcome, Reads, Stop};
use crate::odds::lapse::{Lapse, Mixing};
use crate::odds::markov::{self, Onward, Ways};
use crate::odds::memo::Answer;
use crate::odds::paths::LEAST_CHANCE;
use crate::time::Clocks;
use crate::{Error, Result};

/// With no more rounds than this, every run is followed to its end, however unlikely that is.
const FEW_ROUNDS: u64 = 1_000;
/// With more, a position that is this much less likely than the cutoff is not worth working out.
const VANISHING: f64 = 1e-6;
/// In a budget's terms: finding where a move leads, making it, and keeping a mixture of times.
const COST_OF_A_NEW_MOVE: usize = 1_000;
const COST_OF_A_MOVE: usize = 20;
const COST_OF_A_MIXED_TIME: usize = 2_000;

/// How far a run has got, between two rounds.
pub(super) trait Stage: Clone + Hash + Eq {
    fn is_last(&self) -> bool;
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct ChainPosition<S> {
    stage: S,
    /// Those of all rounds so far.
    effects: Effects,
    /// The time so far, if the rounds read the clock. Otherwise runs merge whatever their times.
    passed: Clocks,
}

struct Move {
    chance: f64,
    to: Onward,
    lapse: Lapse,
}

/// The runs that are at one position.
struct Runs {
    position: usize,
    chance: f64,
    lapse: Lapse,
}

pub(super) struct Chain<'a, S> {
    explorer: &'a Explorer,
    round: &'a mut dyn FnMut(&S) -> Result<Answer<S>>,
    reads_the_clock: bool,
    positions: IndexSet<ChainPosition<S>, FxBuildHasher>,
    /// From each position, once they have been worked out.
    moves: Vec<Option<Vec<Move>>>,
    worked_out: usize,
    budget_spent_on_those: usize,
    /// Whether any time passes between one position and another.
    is_timed: bool,
    ends: IndexSet<(Result<S, Stop>, Effects, Lapse), FxBuildHasher>,
    /// The runs that have come to each end, with their time before the last round.
    ended: Vec<Mixing>,
    cut_short: f64,
}

/// Why a chain cannot go on as it is.
enum Halt {
    Failed(Error),
    ReadsTheClock,
    /// A caller has yet to settle its time.
    NeedsClocks,
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl<'a, S: Stage> Chain<'a, S> {
    pub fn new(explorer: &'a Explorer, round: &'a mut dyn FnMut(&S) -> Result<Answer<S>>) -> Self {
        Self {
            explorer,
            round,
            reads_the_clock: false,
            positions: IndexSet::default(),
            moves: Vec::new(),
            worked_out: 0,
            budget_spent_on_those: 0,
            is_timed: false,
            ends: IndexSet::default(),
            ended: Vec::new(),
            cut_short: 0.0,
        }
    }

    /// As [`Explorer::enumerate`], for up to `most_rounds` rounds.
    pub fn outcomes(mut self, reads: &mut Reads, start: &S, most_rounds: u64) -> Result<Option<Vec<Outcome<S>>>> {
        let explorer = self.explorer;
        match explorer.in_new_frame(reads, || self.follow(start, most_rounds)) {
            Ok(merged) => Ok(Some(explorer.outcomes(merged))),
            Err(Halt::NeedsClocks) => Ok(None),
            Err(Halt::ReadsTheClock) => {
                Self { reads_the_clock: true, ..Self::new(explorer, self.round) }.outcomes(reads, start, most_rounds)
            }
            Err(Halt::Failed(error)) => {
                explorer.blame(&error, self.positions.len(), || explorer.host.running_line());
                Err(error)
            }
        }
    }

    fn follow(&mut self, start: &S, most_rounds: u64) -> Result<Merged<S>, Halt> {
        self.position(ChainPosition { stage: start.clone(), effects: Effects::default(), passed: Clocks::default() });
        let cutoff = if most_rounds > FEW_ROUNDS { self.explorer.cutoff } else { 0.0 };
        let mut going = vec![Runs { position: 0, chance: 1.0, lapse: Lapse::default() }];
        let mut arriving = Vec::new();
        let mut rounds = 0;
        while rounds < most_rounds && !going.is_empty() {
            let still_going: f64 = going.iter().map(|runs| runs.chance).sum();
            if still_going < cutoff {
                self.cut_short += still_going;
                going.clear();
            } else if most_rounds == u64::MAX && !self.is_timed && self.worked_out == self.positions.len() {
                self.solve(std::mem::take(&mut going))?;
            } else {
                self.work_out_new_positions(&mut going, cutoff * VANISHING)?;
                going = self.move_on(going, &mut arriving)?;
            }
            rounds += 1;
        }
        Ok(self.merged(going))
    }

    fn position(&mut self, position: ChainPosition<S>) -> Onward {
        let (number, is_new) = self.positions.insert_full(position);
        if is_new {
            self.moves.push(None);
        }
        Onward::State(number)
    }

    fn end(&mut self, ending: Result<S, Stop>, effects: Effects, lapse: Lapse) -> Onward {
        let (number, is_new) = self.ends.insert_full((ending, effects, lapse));
        if is_new {
            self.ended.push(Mixing::default());
        }
        Onward::End(number)
    }

    fn work_out_new_positions(&mut self, going: &mut Vec<Runs>, least_chance: f64) -> Result<(), Halt> {
        let mut new = Vec::new();
        for runs in std::mem::take(going) {
            if self.moves[runs.position].is_some() {
                going.push(runs);
            } else if runs.chance < least_chance {
                self.cut_short += runs.chance;
            } else {
                new.push(runs.position);
                going.push(runs);
            }
        }

        let budget = &self.explorer.budget;
        for (done, &position) in new.iter().enumerate() {
            // The first few may have paid for steps that the rest get for nothing.
            let usual_cost = if self.worked_out < 64 { 0 } else { self.budget_spent_on_those / self.worked_out };
            if usual_cost * (new.len() - done) > 2 * budget.left() {
                return Err(Error::over_budget().into());
            }
            let before = budget.left();
            self.moves[position] = Some(self.moves_from(position)?);
            self.budget_spent_on_those += before - budget.left();
            self.worked_out += 1;
        }
        Ok(())
    }

    fn moves_from(&mut self, position: usize) -> Result<Vec<Move>, Halt> {
        let explorer = self.explorer;
        let from = self.positions[position].clone();
        explorer.frame().effects = from.effects.clone();
        explorer.frame().lapse = Lapse::of(from.passed);
        let answer = (self.round)(&from.stage)?;
        if !self.reads_the_clock && explorer.frame().reads.contains_key(&Fact::Clocks) {
            return Err(Halt::ReadsTheClock);
        }

        let mut moves = Vec::new();
        for outcome in answer.ok_or(Halt::NeedsClocks)?.iter() {
            let (chance, mut effects, mut lapse) = (outcome.chance, from.effects.clone(), Lapse::of(from.passed));
            effects.add(&outcome.effects);
            lapse.add(&outcome.lapse);
            match &outcome.ending {
                Ok(stage) if stage.is_last() => {
                    moves.push(Move {
                        chance,
                        to: self.end(Ok(stage.clone()), effects, lapse),
                        lapse: Lapse::default(),
                    });
                }
                Ok(stage) if self.reads_the_clock => {
                    let times = explorer.parts.borrow().settle(lapse, &explorer.budget)?;
                    for (share, passed) in times {
                        let to =
                            self.position(ChainPosition { stage: stage.clone(), effects: effects.clone(), passed });
                        moves.push(Move { chance: chance * share, to, lapse: Lapse::default() });
                    }
                }
                Ok(stage) => {
                    self.is_timed |= lapse != Lapse::default();
                    let to = self.position(ChainPosition { stage: stage.clone(), effects, passed: Clocks::default() });
                    moves.push(Move { chance, to, lapse });
                }
                Err(stop) => {
                    let to = self.end(Err(stop.clone()), Effects::default(), Lapse::default());
                    moves.push(Move { chance, to, lapse: Lapse::default() });
                }
            }
        }
        explorer.budget.spend(moves.len() * COST_OF_A_NEW_MOVE)?;
        Ok(moves)
    }

    /// Makes one round. `arriving` is empty for every position, and is kept only to save making it each time.
    fn move_on(&mut self, going: Vec<Runs>, arriving: &mut Vec<Mixing>) -> Result<Vec<Runs>> {
        let budget = &self.explorer.budget;
        arriving.resize_with(self.positions.len(), Mixing::default);
        let mut reached = Vec::new();
        for Runs { position, chance, lapse } in going {
            let moves = self.moves[position].as_deref().unwrap_or_default();
            budget.spend(moves.len() * if self.is_timed { 10 * COST_OF_A_MOVE } else { COST_OF_A_MOVE })?;
            for next in moves {
                let chance = (chance * next.chance).max(LEAST_CHANCE);
                match next.to {
                    Onward::State(to) => {
                        if arriving[to].is_empty() {
                            reached.push(to);
                        }
                        arriving[to].add(chance, &lapse, &next.lapse);
                    }
                    Onward::End(end) => self.ended[end].add(chance, &lapse, &next.lapse),
                }
            }
        }
        let (mut going, mut parts) = (Vec::with_capacity(reached.len()), self.explorer.parts.borrow_mut());
        for position in reached {
            let runs = std::mem::take(&mut arriving[position]);
            budget.spend(runs.further_options() * COST_OF_A_MIXED_TIME)?;
            going.push(Runs { position, chance: runs.chance(), lapse: runs.mixed(&mut parts) });
        }
        Ok(going)
    }

    fn solve(&mut self, going: Vec<Runs>) -> Result<()> {
        let mut states = Vec::new();
        for moves in self.moves.iter().flatten() {
            let mut ways = Ways::new();
            for next in moves {
                *ways.entry(next.to).or_default() += next.chance;
            }
            states.push(ways);
        }
        let start = going.into_iter().map(|runs| (Onward::State(runs.position), runs.chance)).collect();
        for (onward, chance) in markov::ends(states, start, &self.explorer.budget)? {
            if let Onward::End(end) = onward {
                self.ended[end].add(chance.max(LEAST_CHANCE), &Lapse::default(), &Lapse::default());
            }
        }
        Ok(())
    }

    /// `going` are the runs that have had all their rounds.
    fn merged(&mut self, going: Vec<Runs>) -> Merged<S> {
        let mut merged = Merged::default();
        let mut parts = self.explorer.parts.borrow_mut();
        for ((ending, effects, last_round), runs) in self.ends.drain(..).zip(self.ended.drain(..)) {
            let chance = runs.chance();
            let mut lapse = runs.mixed(&mut parts);
            lapse.add(&last_round);
            merged.entry((ending, effects)).or_default().push((chance, lapse));
        }
        for Runs { position, chance, mut lapse } in going {
            let ChainPosition { stage, effects, passed } = self.positions[position].clone();
            lapse.add(&Lapse::of(passed));
            merged.entry((Ok(stage), effects)).or_default().push((chance, lapse));
        }
        if self.cut_short > 0.0 {
            add_stopped(&mut merged, Stop::CutShort, self.cut_short);
        }
        merged
    }
}
