//! Counts weighted cases, exact or sampled, into the odds of each field.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use ordered_float::OrderedFloat;
use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;

use super::case::{Case, ELAPSED};
use super::condition::{Condition, time_meets, without_time_meets};
use super::effects::Refusal;
use super::options::Options;
use super::report::{Field, Method, Odds, UNDERFLOW};
use crate::dice::Distribution;
use crate::pack::Rules;
use crate::script::Value;
use crate::{Result, error};

#[derive(Default)]
struct FieldTally {
    weights: FxHashMap<Value, f64>,
    cases: usize,
    /// Its values in cases that did not meet the conditions. One number stands for all numbers.
    left_out: FxHashSet<Value>,
}

#[derive(Default)]
pub(super) struct Tally {
    /// The weight of the cases that met the conditions.
    pub counted: f64,
    /// The weight of the runs that were not followed to their end.
    pub unfollowed: f64,
    /// The weight of the cases that did not meet the conditions.
    left_out: f64,
    cases: usize,
    /// Every field that any case had, whether or not that case met the conditions.
    fields: BTreeMap<SmolStr, FieldTally>,
    elapsed: FxHashMap<i64, f64>,
    refused: IndexMap<Refusal, f64>,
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
        let is_met = without_time_meets(case, given) && seconds.is_none_or(|seconds| time_meets(seconds, given));
        self.add_share(case, weight, if is_met { 1.0 } else { 0.0 });
        if is_met && let Some(seconds) = seconds {
            *self.elapsed.entry(seconds).or_default() += weight;
        }
    }

    /// Counts a case of which `share` meets the conditions.
    pub fn add_share(&mut self, case: &Case, weight: f64, share: f64) {
        self.left_out += weight * (1.0 - share);
        for (name, value) in &case.fields {
            let field = self.fields.entry(name.clone()).or_default();
            if share > 0.0 {
                *field.weights.entry(value.clone()).or_default() += weight * share;
                field.cases += 1;
            } else {
                field.left_out.insert(if value.as_number().is_some() { Value::from(0.0) } else { value.clone() });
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
        for (name, theirs) in other.fields {
            let field = self.fields.entry(name).or_default();
            field.cases += theirs.cases;
            field.left_out.extend(theirs.left_out);
            for (value, weight) in theirs.weights {
                *field.weights.entry(value).or_default() += weight;
            }
        }
        for (seconds, weight) in other.elapsed {
            *self.elapsed.entry(seconds).or_default() += weight;
        }
        for (cost, weight) in other.fixed_costs {
            *self.fixed_costs.entry(cost).or_default() += weight;
        }
        for (refusal, weight) in &other.refused {
            self.refuse(refusal, *weight);
        }
        self.cases += other.cases;
        self.counted += other.counted;
        self.left_out += other.left_out;
        self.cost_per_second = self.cost_per_second.max(other.cost_per_second);
    }

    pub fn finish_sample(mut self, rules: Option<&Rules>, trials: u64, options: &Options) -> Result<Odds> {
        let mut elapsed = None;
        if !self.elapsed.is_empty() {
            elapsed = Some(Distribution::gather(self.elapsed.drain().collect()));
        }
        let method = Method::sampled(trials, self.counted, options.seed);
        self.finish(rules, elapsed, method, options)
    }

    pub fn finish(
        mut self,
        rules: Option<&Rules>,
        elapsed: Option<Distribution>,
        method: Method,
        options: &Options,
    ) -> Result<Odds> {
        self.refused.sort_by(|a, p, b, q| q.total_cmp(p).then_with(|| a.reason.cmp(&b.reason)));
        self.expect_cases(&options.given, rules)?;
        let mut fields = self.take_fields(elapsed, method);
        fields.sort_by_cached_key(|name, field| rank(rules, name, field));

        let mean_seconds = fields.get(ELAPSED).and_then(|field| field.mean).unwrap_or(0.0);
        let fixed_cost = self.fixed_costs.iter().map(|(cost, weight)| cost.0 * weight).sum::<f64>() / self.counted;
        let not_refused = self.counted + self.left_out;
        let all = not_refused + self.refused.values().sum::<f64>();
        Ok(Odds {
            method,
            sampled_because: None,
            fields,
            refused: self.refused.into_iter().map(|(refusal, weight)| (refusal.reason, weight / all)).collect(),
            given: (!options.given.is_empty()).then_some(self.counted / not_refused),
            cost: options.with_cost.then_some(fixed_cost + self.cost_per_second * mean_seconds),
            unfollowed: self.unfollowed / self.counted,
        })
    }

    fn take_fields(&mut self, elapsed: Option<Distribution>, method: Method) -> IndexMap<SmolStr, Field> {
        let samples = (method != Method::Exact).then_some(self.counted);
        let mut fields = IndexMap::new();
        for (name, field) in std::mem::take(&mut self.fields).into_iter().filter(|(_, field)| field.cases > 0) {
            let mut weights: Vec<_> = field.weights.into_iter().collect();
            weights.sort_unstable_by(|a, b| a.0.cmp(&b.0));
            if field.cases < self.cases {
                let present: f64 = weights.iter().map(|(_, weight)| weight).sum();
                weights.insert(0, (Value::Nil, (self.counted - present).max(0.0)));
            }
            fields.insert(name, Field::new(weights, self.counted, samples));
        }
        if let Some(elapsed) = elapsed {
            let weights = elapsed.pairs().iter().map(|&(seconds, weight)| (Value::from(seconds as f64), weight));
            fields.insert(ELAPSED.into(), Field::new(weights.collect(), self.counted, samples));
        }
        fields
    }

    fn expect_cases(&self, given: &[Condition], rules: Option<&Rules>) -> Result<()> {
        if self.fields.is_empty()
            && let Some((refusal, _)) = self.refused.first()
        {
            return Err(refusal.to_error());
        }
        let names: Vec<&str> = self.fields.keys().map(SmolStr::as_str).chain(rules.map(|_| ELAPSED)).collect();
        if let Some(Condition { field, .. }) = given.iter().find(|condition| !names.contains(&&*condition.field)) {
            return Err(error!("there is no field `{field}` to put a condition on").suggest(field, names));
        }
        for condition in given {
            if let Some(field) = self.fields.get(condition.field.as_str()) {
                condition.expect_to_fit(field.weights.keys().chain(&field.left_out), rules)?;
            }
        }
        if self.counted > UNDERFLOW {
            return Ok(());
        }
        if given.is_empty() {
            return Err(error!("the run never comes to an end").hint("look for a loop that nothing stops"));
        }
        let conditions: Vec<&str> = given.iter().map(|condition| condition.text.as_str()).collect();
        let conditions = conditions.join(" and ");
        if self.cases == 0 {
            return Err(
                error!("no case has {conditions}").hint("ask without the condition to see the values that occur")
            );
        }
        Err(error!("{conditions} is too rare for its cases to be weighed").hint("ask about something likelier"))
    }
}

/// What happened comes first, then how much, how long, and what it took.
fn rank(rules: Option<&Rules>, name: &str, field: &Field) -> impl Ord + use<> {
    let is_unit = rules.is_some_and(|rules| rules.units.contains_key(name));
    let has_text = field.values.iter().any(|(value, _)| value.as_text().is_some());
    (is_unit, name == ELAPSED, !has_text, field.is_numeric())
}
