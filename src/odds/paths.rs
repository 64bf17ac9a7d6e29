//! Every way through one procedure, likeliest first. A script cannot be forked, so each path is
//! a new run that replays the choices of an earlier one up to a point, and then takes another.

use std::collections::BinaryHeap;

use ordered_float::OrderedFloat;

use crate::{Error, Result};

/// Every way through a long run of rolls is unlikely. Once this much has been given up, the procedure
/// is of that kind, and cannot be counted path by path.
const MOST_ABANDONED: f64 = 5e-13;
/// Below this, a chance would lose its digits.
pub(super) const LEAST_CHANCE: f64 = 1e-300;
/// Paths that are shorter than this are followed however unlikely, as are a few longer ones,
/// so that a finite procedure keeps its least and greatest values.
const SHORT_PATH: usize = 8;
const SPARE_PATHS: usize = 1_000;
/// A run that is this long, and this much less likely than the cutoff, is taken to be endless.
const LONG_PATH: usize = 64;
const VANISHING: f64 = 1e-3;

/// After each so many paths, it is guessed how many are left.
const BETWEEN_GUESSES: usize = 2_048;

struct Fork<Choice> {
    parent: Option<usize>,
    depth: usize,
    choice: Choice,
}

/// What the paths that have been run did after so many choices.
#[derive(Default)]
struct Level {
    ends: usize,
    forks: usize,
    /// Of all those forks.
    options: usize,
}

pub(super) struct Paths<Choice> {
    forks: Vec<Fork<Choice>>,
    /// The ends of the paths that are still to be run; `None` is the very first.
    waiting: BinaryHeap<(OrderedFloat<f64>, Option<usize>)>,
    waiting_chance: f64,
    /// What `waiting_chance` was when it was last added up afresh.
    last_sum: f64,
    /// Paths that together are less likely than this need not be followed.
    cutoff: f64,
    /// The chance of those that were not.
    pub abandoned: f64,
    spare: usize,
    /// The forks that the current run has still to replay, last first.
    replay: Vec<usize>,
    end: Option<usize>,
    pub chance: f64,
    /// How many have been run.
    pub count: usize,
    /// By depth.
    levels: Vec<Level>,
}

impl<Choice: Clone> Paths<Choice> {
    pub fn new(cutoff: f64) -> Self {
        let waiting = BinaryHeap::from([(OrderedFloat(1.0), None)]);
        Self {
            forks: Vec::new(),
            waiting,
            waiting_chance: 1.0,
            last_sum: 1.0,
            cutoff,
            abandoned: 0.0,
            spare: SPARE_PATHS,
            replay: Vec::new(),
            end: None,
            chance: 1.0,
            count: 0,
            levels: Vec::new(),
        }
    }

    /// Moves on to the next path, if one is left.
    pub fn advance(&mut self) -> Result<bool> {
        while let Some((OrderedFloat(chance), end)) = self.waiting.pop() {
            let negligible = self.waiting_chance < self.cutoff;
            self.take_from_waiting(chance);
            (self.chance, self.end) = (chance, end);
            if negligible && self.depth() > SHORT_PATH {
                if self.spare == 0 {
                    self.abandon()?;
                    continue;
                }
                self.spare -= 1;
            }
            self.replay.clear();
            self.replay.extend(std::iter::successors(end, |&fork| self.forks[fork].parent));
            return Ok(true);
        }
        Ok(false)
    }

    /// Counts the current path as run. Now and then, it gives a guess at how many are left.
    pub fn finish(&mut self) -> Option<f64> {
        self.count += 1;
        self.level(self.depth()).ends += 1;
        if self.count.is_multiple_of(BETWEEN_GUESSES) { Some(self.guess_at_paths_left()) } else { None }
    }

    /// Each waiting path is taken to branch as those that have been run did, at the same depth.
    fn guess_at_paths_left(&self) -> f64 {
        let mut paths_below = vec![1.0; self.levels.len() + 1];
        for (depth, Level { ends, forks, options }) in self.levels.iter().enumerate().rev() {
            paths_below[depth] = (*ends as f64 + *options as f64 * paths_below[depth + 1]) / (ends + forks) as f64;
        }
        let worth_following = self.waiting.iter().filter(|(chance, _)| chance.0 >= self.cutoff);
        worth_following.filter_map(|(_, end)| *end).map(|fork| paths_below[self.forks[fork].depth]).sum()
    }

    fn level(&mut self, depth: usize) -> &mut Level {
        if self.levels.len() <= depth {
            self.levels.resize_with(depth + 1, Level::default);
        }
        &mut self.levels[depth]
    }

    /// Each subtraction leaves a rounding error, which would soon be more than what is left.
    fn take_from_waiting(&mut self, chance: f64) {
        self.waiting_chance -= chance;
        if self.waiting_chance < self.last_sum * 1e-6 {
            self.waiting_chance = self.waiting.iter().map(|(chance, _)| chance.0).sum();
            self.last_sum = self.waiting_chance;
        }
    }

    fn depth(&self) -> usize {
        self.end.map_or(0, |fork| self.forks[fork].depth)
    }

    /// The choice that this path has already made here, if it has been here before.
    pub fn replayed(&mut self) -> Option<Choice> {
        self.replay.pop().map(|fork| self.forks[fork].choice.clone())
    }

    pub fn is_replayed(&self) -> bool {
        self.replay.is_empty()
    }

    pub fn looks_endless(&self) -> bool {
        self.chance < self.cutoff * VANISHING && self.depth() > LONG_PATH
    }

    /// Gives up the current path.
    pub fn abandon(&mut self) -> Result<()> {
        self.abandoned += self.chance;
        if self.abandoned > MOST_ABANDONED { Err(Error::over_budget()) } else { Ok(()) }
    }

    /// Takes the likeliest option, and leaves the others for later paths.
    pub fn fork(&mut self, options: Vec<(f64, Choice)>) -> Option<Choice> {
        let likeliest = (0..options.len()).max_by_key(|&option| OrderedFloat(options[option].0))?;
        let (parent, depth, before) = (self.end, self.depth() + 1, self.chance);
        let level = self.level(depth - 1);
        level.forks += 1;
        level.options += options.len();
        for (option, (p, choice)) in options.into_iter().enumerate() {
            let (chance, fork) = ((before * p).max(LEAST_CHANCE), Some(self.forks.len()));
            self.forks.push(Fork { parent, depth, choice });
            if option == likeliest {
                (self.chance, self.end) = (chance, fork);
            } else {
                self.waiting.push((OrderedFloat(chance), fork));
                self.waiting_chance += chance;
                self.last_sum = self.last_sum.max(self.waiting_chance);
            }
        }
        self.end.map(|fork| self.forks[fork].choice.clone())
    }
}
