//! Counts weighted cases, exact or sampled, into the odds of each field.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use ordered_float::OrderedFloat;
use rust_decimal::prelude::ToPrimitive;
use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use super::Options;
use super::condition::Condition;
use super::effects::Refusal;
use super::explorer::Explored;
use super::lapse::Lapse;
use super::report::{ELAPSED, Field, Method, Odds};
use crate::dice::{Budget, Distribution};
use crate::ledger::{self, CASH, Decimal};
use crate::pack::Rules;
use crate::script::{Call, Host, Record, Value};
use crate::time::Clocks;
use crate::{Result, error};

pub(super) const TOTAL: &str = "total";
/// The procedure by which a pack values the ship's stores and damage, and its running costs.
const APPRAISAL: &str = "appraisal";
/// Below this a probability is only a marker that its value is possible.
const UNDERFLOW: f64 = 1e-120;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Ending {
    result: Value,
    worth_lost: OrderedFloat<f64>,
    overheads_per_second: OrderedFloat<f64>,
}

/// Makes a call by way of `run`, between two appraisals if its cost is wanted.
pub(super) fn ending(
    host: &Host,
    call: &Call,
    with_cost: bool,
    run: impl Fn(&Call) -> Result<Value>,
) -> Result<Ending> {
    let appraise = || if with_cost { run(&host.call(APPRAISAL, Record::new())?) } else { Ok(Value::Nil) };
    let figure = |appraisal: &Value, name| OrderedFloat(appraisal.get(name).and_then(Value::as_number).unwrap_or(0.0));
    let (before, result, after) = (appraise()?, run(call)?, appraise()?);
    let overheads_per_second = figure(&before, "daily_overheads") / host.rules.calendar.day() as f64;
    Ok(Ending { result, worth_lost: figure(&before, "worth") - figure(&after, "worth"), overheads_per_second })
}

/// One way that things can turn out, but for the time that it takes.
pub(super) struct Case {
    fields: Vec<(SmolStr, Value)>,
    fixed_cost: f64,
    cost_per_second: f64,
}

impl Case {
    pub fn of_total(total: i64) -> Self {
        Self {
            fields: vec![(SmolStr::new_static(TOTAL), Value::from(total as f64))],
            fixed_cost: 0.0,
            cost_per_second: 0.0,
        }
    }

    /// `change` gives the change in an account's balance of a unit.
    pub fn of_run(rules: &Rules, ending: &Ending, change: impl Fn(&str, &str) -> Decimal) -> Result<Self> {
        let scalars = ending.result.fields().filter(|(_, value)| value.is_scalar());
        let mut fields: Vec<_> = scalars.map(|(name, value)| (name.clone(), value.clone())).collect();
        fields.extend(ending.result.is_scalar().then(|| ("result".into(), ending.result.clone())));
        if let Some((name, _)) = fields.iter().find(|(name, _)| name == ELAPSED || rules.units.contains_key(name)) {
            return Err(error!("the result has a field `{name}`, a name that odds keep for the change in `{name}`")
                .hint("rename it in the script's `return`"));
        }
        let change = |unit: &str| change(&ledger::store(unit), unit).to_f64().unwrap_or_default();
        fields.extend(rules.units.keys().map(|unit| (unit.clone(), Value::from(change(unit)))));
        Ok(Self {
            fields,
            fixed_cost: ending.worth_lost.0 - change(CASH),
            cost_per_second: ending.overheads_per_second.0,
        })
    }

    fn meets(&self, given: &[Condition]) -> bool {
        let value =
            |field: &str| self.fields.iter().find(|(name, _)| name == field).map_or(&Value::Nil, |(_, value)| value);
        given.iter().all(|condition| condition.field == ELAPSED || condition.holds(value(&condition.field)))
    }
}

fn time_meets(seconds: i64, given: &[Condition]) -> bool {
    given.iter().all(|condition| condition.field != ELAPSED || condition.holds(&Value::from(seconds as f64)))
}

#[derive(Default)]
struct Column {
    weights: FxHashMap<Value, f64>,
    cases: usize,
}

#[derive(Default)]
pub(super) struct Tally {
    /// Every field that any case had, whether or not that case met the conditions.
    columns: BTreeMap<SmolStr, Column>,
    elapsed: FxHashMap<i64, f64>,
    refused: IndexMap<Refusal, f64>,
    cases: usize,
    counted: f64,
    left_out: f64,
    /// Kept apart by amount, so that the mean does not depend on the order of adding.
    fixed_costs: BTreeMap<OrderedFloat<f64>, f64>,
    cost_per_second: f64,
}

impl Tally {
    pub fn refuse(&mut self, refusal: &Refusal, weight: f64) {
        *self.refused.entry(refusal.clone()).or_default() += weight;
    }

    /// Counts one trial, or for a dice expression one total.
    pub fn add(&mut self, case: &Case, seconds: Option<i64>, weight: f64, given: &[Condition]) {
        let met = case.meets(given) && seconds.is_none_or(|seconds| time_meets(seconds, given));
        self.add_share(case, weight, if met { 1.0 } else { 0.0 });
        if let Some(seconds) = seconds.filter(|_| met) {
            *self.elapsed.entry(seconds).or_default() += weight;
        }
    }

    /// Counts a case of which `share` meets the conditions.
    fn add_share(&mut self, case: &Case, weight: f64, share: f64) {
        self.left_out += weight * (1.0 - share);
        for (name, value) in &case.fields {
            let column = self.columns.entry(name.clone()).or_default();
            if share > 0.0 {
                *column.weights.entry(value.clone()).or_default() += weight * share;
                column.cases += 1;
            }
        }
        if share > 0.0 {
            self.cases += 1;
            self.counted += weight * share;
            *self.fixed_costs.entry(OrderedFloat(case.fixed_cost)).or_default() += weight * share;
            self.cost_per_second = self.cost_per_second.max(case.cost_per_second);
        }
    }

    pub fn merge(&mut self, other: Self) {
        for (name, theirs) in other.columns {
            let column = self.columns.entry(name).or_default();
            column.cases += theirs.cases;
            theirs.weights.into_iter().for_each(|(value, weight)| *column.weights.entry(value).or_default() += weight);
        }
        other.elapsed.into_iter().for_each(|(seconds, weight)| *self.elapsed.entry(seconds).or_default() += weight);
        other.fixed_costs.into_iter().for_each(|(cost, weight)| *self.fixed_costs.entry(cost).or_default() += weight);
        other.refused.iter().for_each(|(refusal, weight)| self.refuse(refusal, *weight));
        self.cases += other.cases;
        self.counted += other.counted;
        self.left_out += other.left_out;
        self.cost_per_second = self.cost_per_second.max(other.cost_per_second);
    }

    pub fn finish_sample(mut self, rules: Option<&Rules>, trials: u64, options: &Options) -> Result<Odds> {
        let elapsed = (!self.elapsed.is_empty()).then(|| Distribution::gather(self.elapsed.drain().collect()));
        let method = Method::sampled(trials, self.counted, options.seed);
        self.finish(rules, elapsed, method, options)
    }

    fn finish(
        mut self,
        rules: Option<&Rules>,
        elapsed: Option<Distribution>,
        method: Method,
        options: &Options,
    ) -> Result<Odds> {
        self.refused.sort_by(|a, p, b, q| q.total_cmp(p).then_with(|| a.reason.cmp(&b.reason)));
        self.expect_cases(options, rules.is_some())?;
        let samples = (method != Method::Exact).then_some(self.counted);
        let counted = self.counted;
        let field = |weights: Vec<(Value, f64)>| {
            let chance = |weight: f64| Some(weight / counted).filter(|p| *p > UNDERFLOW).unwrap_or(0.0).min(1.0);
            Field::new(weights.into_iter().map(|(value, weight)| (value, chance(weight))).collect(), samples)
        };
        let mut fields = IndexMap::new();
        for (name, column) in self.columns.into_iter().filter(|(_, column)| column.cases > 0) {
            let mut weights: Vec<_> = column.weights.into_iter().collect();
            weights.sort_unstable_by(|a, b| a.0.cmp(&b.0));
            if column.cases < self.cases {
                weights.insert(0, (Value::Nil, counted - weights.iter().map(|(_, weight)| weight).sum::<f64>()));
            }
            fields.insert(name, field(weights));
        }
        if let Some(elapsed) = elapsed {
            fields.insert(
                ELAPSED.into(),
                field(elapsed.pairs().iter().map(|&(seconds, weight)| (Value::from(seconds as f64), weight)).collect()),
            );
        }
        // What happened comes first, then how much, how long, and what it took.
        fields.sort_by_cached_key(|name, field| {
            let is_unit = rules.is_some_and(|rules| rules.units.contains_key(name));
            (
                is_unit,
                name == ELAPSED,
                !field.values.iter().any(|(value, _)| value.as_text().is_some()),
                field.mean.is_some(),
            )
        });

        let all = counted + self.left_out + self.refused.values().sum::<f64>();
        let mean_seconds = fields.get(ELAPSED).and_then(|field| field.mean).unwrap_or(0.0);
        let fixed_cost = self.fixed_costs.iter().map(|(cost, weight)| cost.0 * weight).sum::<f64>() / counted;
        Ok(Odds {
            method,
            fields,
            refused: self.refused.into_iter().map(|(refusal, weight)| (refusal.reason, weight / all)).collect(),
            given: (!options.given.is_empty()).then(|| counted / (counted + self.left_out)),
            cost: options.with_cost.then_some(fixed_cost + self.cost_per_second * mean_seconds),
        })
    }

    fn expect_cases(&self, options: &Options, timed: bool) -> Result<()> {
        if let Some((refusal, _)) = self.refused.first().filter(|_| self.columns.is_empty()) {
            return Err(refusal.to_error());
        }
        let names = || self.columns.keys().map(SmolStr::as_str).chain(timed.then_some(ELAPSED));
        if let Some(unknown) = options.given.iter().find(|condition| !names().any(|name| name == condition.field)) {
            return Err(
                error!("there is no field `{}` to put a condition on", unknown.field).suggest(&unknown.field, names())
            );
        }
        if self.cases == 0 {
            let conditions: Vec<&str> = options.given.iter().map(|condition| condition.text.as_str()).collect();
            return Err(error!("no case has {}", conditions.join(" and "))
                .hint("ask without the condition to see the values that occur"));
        }
        Ok(())
    }
}

pub(super) fn of_totals(totals: &Distribution, options: &Options) -> Result<Odds> {
    let mut tally = Tally::default();
    totals.pairs().iter().for_each(|&(total, p)| tally.add(&Case::of_total(total), None, p, &options.given));
    tally.finish(None, None, Method::Exact, options)
}

pub(super) fn of_outcomes(rules: &Rules, explored: &Explored, options: &Options) -> Result<Odds> {
    let (given, budget) = (&options.given, Budget::default());
    let on_time = given.iter().any(|condition| condition.field == ELAPSED);
    let within = |seconds: Distribution| {
        seconds.pairs().iter().copied().filter(|&(seconds, _)| time_meets(seconds, given)).collect::<Vec<_>>()
    };
    let (mut tally, mut lapses, mut shares) = (Tally::default(), Vec::new(), FxHashMap::default());
    for outcome in &explored.outcomes {
        let ending = match &outcome.ending {
            Ok(ending) => ending,
            Err(refusal) => {
                tally.refuse(refusal, outcome.chance);
                continue;
            }
        };
        let case = Case::of_run(rules, ending, |account, unit| outcome.effects.changes.of(account, unit))?;
        if on_time && !shares.contains_key(&outcome.lapse) {
            let seconds = explored.parts.outside(&[(1.0, outcome.lapse.clone())], &budget)?;
            shares.insert(&outcome.lapse, within(seconds).iter().map(|(_, p)| p).sum::<f64>());
        }
        let met = case.meets(given);
        tally.add_share(
            &case,
            outcome.chance,
            if met { shares.get(&outcome.lapse).copied().unwrap_or(1.0) } else { 0.0 },
        );
        lapses.extend(met.then(|| (outcome.chance, outcome.lapse.clone())));
    }
    if options.means_only && tally.cases > 0 {
        lapses = vec![(
            tally.counted,
            Lapse::of(Clocks::both((explored.parts.mean(&lapses) / tally.counted).round() as i64)),
        )];
    }
    let elapsed = (tally.cases > 0).then(|| explored.parts.outside(&lapses, &budget)).transpose()?;
    tally.finish(Some(rules), elapsed.map(|seconds| Distribution::gather(within(seconds))), Method::Exact, options)
}
