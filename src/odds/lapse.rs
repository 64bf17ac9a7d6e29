//! Time that has passed, with its dice not yet rolled. Most scripts never read the clock, so
//! these dice need not make a run branch: they are added up once, at the end.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smol_str::SmolStr;

use super::chance::{Chance, running_totals};
use crate::Result;
use crate::dice::{Budget, Distribution};
use crate::time::Clocks;

type PartId = usize;
/// Independent parts, each with how many times it is added.
type Pending = BTreeMap<PartId, usize>;

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Lapse {
    pub fixed: Clocks,
    pending: Pending,
}

impl Lapse {
    pub fn of(fixed: Clocks) -> Self {
        Self { fixed, pending: Pending::new() }
    }

    pub fn add(&mut self, other: &Self) {
        self.fixed = self.fixed + other.fixed;
        for (&part, count) in &other.pending {
            *self.pending.entry(part).or_default() += count;
        }
    }

    /// The time, if no dice are pending.
    pub fn settled(&self) -> Option<Clocks> {
        self.pending.is_empty().then_some(self.fixed)
    }
}

/// The times of runs that are being merged. Most often all have the same, and then nothing is allocated.
#[derive(Default)]
pub(super) struct Mixing {
    first: (f64, Lapse),
    further: Vec<(f64, Lapse)>,
}

impl Mixing {
    /// Adds runs that have taken one lapse and then another.
    pub fn add(&mut self, chance: f64, before: &Lapse, then: &Lapse) {
        let is_settled = before.pending.is_empty() && then.pending.is_empty();
        if is_settled && self.first.1.settled() == Some(before.fixed + then.fixed) {
            self.first.0 += chance;
            return;
        }
        let mut lapse = before.clone();
        lapse.add(then);
        let last = self.further.last_mut().unwrap_or(&mut self.first);
        if last.0 == 0.0 || last.1 == lapse {
            *last = (last.0 + chance, lapse);
        } else {
            self.further.push((chance, lapse));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.first.0 == 0.0
    }

    pub fn chance(&self) -> f64 {
        self.first.0 + self.further.iter().map(|(chance, _)| chance).sum::<f64>()
    }

    /// How many times there are besides the first.
    pub fn further_options(&self) -> usize {
        self.further.len()
    }

    pub fn mixed(mut self, parts: &mut Parts) -> Lapse {
        if self.further.is_empty() {
            return self.first.1;
        }
        self.further.push(self.first);
        parts.mixture(self.further)
    }
}

#[derive(PartialEq, Eq, Hash)]
enum PartKey {
    Dice(SmolStr, i64, Clocks),
    Mixture(Vec<(u64, Lapse)>),
}

/// One of several lapses, by chance. Dice are the case where each is a fixed time.
struct Part {
    options: Vec<(f64, Lapse)>,
    running_totals: Vec<f64>,
    /// Whether both clocks always move together.
    even: bool,
    /// On the outside clock.
    mean: f64,
}

/// All the parts that lapses are made of. Equal parts are stored once, so that the many paths
/// that spend their time alike are added up together. A part refers only to earlier ones.
#[derive(Default)]
pub(super) struct Parts(IndexMap<PartKey, Part, FxBuildHasher>);

impl Parts {
    /// `each`, times a roll with a bonus.
    pub fn dice(&mut self, text: &str, bonus: i64, each: Clocks, totals: &Distribution) -> Lapse {
        let options = || totals.pairs().iter().map(|&(total, p)| (p, Lapse::of(each * (total + bonus)))).collect();
        self.intern(PartKey::Dice(text.into(), bonus, each), options)
    }

    /// One of `options`, in proportion to their weights.
    pub fn mixture(&mut self, options: Vec<(f64, Lapse)>) -> Lapse {
        let total: f64 = options.iter().map(|(weight, _)| weight).sum();
        let mut merged = BTreeMap::<Lapse, f64>::new();
        for (weight, lapse) in options {
            *merged.entry(lapse).or_default() += weight / total;
        }
        if merged.len() <= 1 {
            return merged.into_keys().next().unwrap_or_default();
        }
        // The last bits of a weight depend on the order of adding, and should not tell parts apart.
        let key = merged.iter().map(|(lapse, p)| ((p.to_bits() + 32) >> 6, lapse.clone())).collect();
        self.intern(PartKey::Mixture(key), || merged.into_iter().map(|(lapse, p)| (p, lapse)).collect())
    }

    fn intern(&mut self, key: PartKey, options: impl FnOnce() -> Vec<(f64, Lapse)>) -> Lapse {
        let part = self.0.get_index_of(&key).unwrap_or_else(|| {
            let options = options();
            let even = options
                .iter()
                .all(|(_, lapse)| lapse.fixed.outside == lapse.fixed.aboard && self.is_even(&lapse.pending));
            let mean = self.mean(&options);
            let running_totals = running_totals(options.iter().map(|(p, _)| *p));
            self.0.insert_full(key, Part { options, running_totals, even, mean }).0
        });
        Lapse { fixed: Clocks::default(), pending: Pending::from([(part, 1)]) }
    }

    /// The outside clock's seconds in each option, times its weight, added up.
    pub fn mean(&self, options: &[(f64, Lapse)]) -> f64 {
        let pending =
            |lapse: &Lapse| lapse.pending.iter().map(|(&part, &count)| self.0[part].mean * count as f64).sum::<f64>();
        options.iter().map(|(weight, lapse)| weight * (lapse.fixed.outside as f64 + pending(lapse))).sum()
    }

    fn is_even(&self, pending: &Pending) -> bool {
        pending.keys().all(|&part| self.0[part].even)
    }

    /// The ways to get nearer to a settled time: all at once if the clocks move together, and
    /// otherwise one part at a time.
    pub fn resolve(&self, lapse: &Lapse, budget: &Budget) -> Result<Vec<(f64, Lapse)>> {
        let mut rest = lapse.clone();
        let mut options = Vec::new();
        if self.is_even(&lapse.pending) {
            rest.fixed = Clocks::default();
            for &(seconds, p) in self.outside(&[(1.0, rest)], budget)?.pairs() {
                options.push((p, Lapse::of(lapse.fixed + Clocks::both(seconds))));
            }
        } else if let Some((part, count)) = rest.pending.pop_last() {
            if count > 1 {
                rest.pending.insert(part, count - 1);
            }
            for (p, option) in &self.0[part].options {
                let mut sum = rest.clone();
                sum.add(option);
                options.push((*p, sum));
            }
        }
        Ok(options)
    }

    /// Each time that a lapse can come to, with its chance.
    pub fn settle(&self, lapse: Lapse, budget: &Budget) -> Result<Vec<(f64, Clocks)>> {
        let (mut times, mut waiting) = (Vec::new(), vec![(1.0, lapse)]);
        while let Some((chance, lapse)) = waiting.pop() {
            if let Some(passed) = lapse.settled() {
                times.push((chance, passed));
                continue;
            }
            let nearer = self.resolve(&lapse, budget)?;
            budget.spend_on_values(8 * nearer.len())?;
            waiting.extend(nearer.into_iter().map(|(share, lapse)| (chance * share, lapse)));
        }
        Ok(times)
    }

    /// The seconds that pass on the outside clock, over weighted lapses.
    pub fn outside(&self, options: &[(f64, Lapse)], budget: &Budget) -> Result<Distribution> {
        let parts_of = |options: &[(f64, Lapse)]| {
            options.iter().flat_map(|(_, lapse)| lapse.pending.keys().copied()).collect::<Vec<_>>()
        };
        let (mut needed, mut waiting) = (BTreeSet::new(), parts_of(options));
        while let Some(part) = waiting.pop() {
            if needed.insert(part) {
                waiting.extend(parts_of(&self.0[part].options));
            }
        }
        let mut known = FxHashMap::default();
        for part in needed {
            known.insert(part, add_up(&self.0[part].options, &known, budget)?);
        }
        add_up(options, &known, budget)
    }

    /// Rolls the pending dice.
    pub fn draw(&self, lapse: &Lapse, chance: &mut impl Chance) -> Clocks {
        let (mut total, mut waiting) = (Clocks::default(), vec![lapse]);
        while let Some(lapse) = waiting.pop() {
            total = total + lapse.fixed;
            for (&part, &count) in &lapse.pending {
                let Part { options, running_totals, .. } = &self.0[part];
                for _ in 0..count {
                    waiting.push(&options[chance.pick(running_totals)].1);
                }
            }
        }
        total
    }
}

/// Options with the same pending parts share one sum.
fn add_up(options: &[(f64, Lapse)], known: &FxHashMap<PartId, Distribution>, budget: &Budget) -> Result<Distribution> {
    let mut alike = BTreeMap::<&Pending, Vec<(i64, f64)>>::new();
    for (p, lapse) in options {
        alike.entry(&lapse.pending).or_default().push((lapse.fixed.outside, *p));
    }
    let mut pairs = Vec::new();
    for (pending, fixed) in alike {
        let mut sum = Distribution::gather(fixed);
        for (part, &count) in pending {
            sum = sum.plus(&known[part].times(count, budget)?, budget)?;
        }
        pairs.extend_from_slice(sum.pairs());
        budget.spend_on_values(sum.pairs().len())?;
    }
    Ok(Distribution::gather(pairs))
}
