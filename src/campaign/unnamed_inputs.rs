//! The first inputs of an order, typed without their names: `pay 500 "dock bribe"`, `wait 2 weeks`.

use super::assignment::Assignment;
use crate::ledger::{self, CASH};
use crate::pack::Rules;
use crate::script::{Input, InputKind, Procedure};
use crate::{Error, Result, error, text};

/// Gives each value the name of the input in its position.
pub(super) fn name_inputs(rules: &Rules, procedure: &Procedure, words: &[impl AsRef<str>]) -> Result<Vec<Assignment>> {
    let words: Vec<&str> = words.iter().map(|word| word.as_ref().trim()).collect();
    let mut inputs = procedure.inputs.iter().filter(|input| input.kind != InputKind::Table);
    let mut named = Vec::new();
    let mut may_run_on = false;
    let mut rest = &words[..];
    while let Some(word) = rest.first() {
        let next = inputs.next();
        // Only an input that must be given can follow words. Else `bribe` in `pay 500 dock bribe` would be the next.
        let Some(input) = next.filter(|input| input.is_required() || !may_run_on) else {
            return Err(has_no_input(procedure, named.last().filter(|_| may_run_on), next, rest));
        };
        // `pay 1 500` may be one amount, and `correct cash -500` may be meant to take some away.
        let is_a_doubtful_number = ledger::parse_number(word).is_ok_and(|number| number < 0.0 || !input.is_required());
        if input.kind == InputKind::Text && is_a_doubtful_number && !named.is_empty() {
            let error = error!("nothing says what the number `{word}` is for");
            return Err(error.hint(format!("write {}={word}, if that is what you mean", input.name)));
        }
        let (value, after) = rest.split_at(words_in_value(rules, input, rest));
        named.push(Assignment::new(&input.name, &value.join(" ")));
        may_run_on = matches!(input.kind, InputKind::Text | InputKind::Place | InputKind::Any | InputKind::Duration);
        rest = after;
    }
    Ok(named)
}

/// A value takes in its unit, as in `2 MCr` or `2 weeks 3 days`.
fn words_in_value(rules: &Rules, input: &Input, words: &[&str]) -> usize {
    const MOST_WORDS: usize = 8;
    let is_one_value = |words: &[&str]| match (input.kind, words) {
        (InputKind::Duration, _) => rules.calendar.parse_length(&words.join(" ")).is_ok(),
        (InputKind::Date, _) => rules.calendar.parse(&words.join(" ")).is_ok(),
        (InputKind::Money, [amount, unit]) if !unit.contains(|c: char| c.is_ascii_digit()) => {
            rules.unit(CASH).is_ok_and(|money| money.parse(&format!("{amount} {unit}")).is_ok())
        }
        _ => false,
    };
    (2..=words.len().min(MOST_WORDS)).rev().find(|&count| is_one_value(&words[..count])).unwrap_or(1)
}

fn has_no_input(procedure: &Procedure, text_before: Option<&Assignment>, next: Option<&Input>, rest: &[&str]) -> Error {
    let (error, all) = (error!("nothing says which input `{}` is for", rest[0]), rest.join(" "));
    let Some(Assignment { name, value }) = text_before else {
        return error.hint(format!("`run {} --help` lists the inputs; write NAME={}", procedure.name, rest[0]));
    };
    // As in `trip to Ember`.
    if text::same_name(name, value) {
        return error.hint(format!("write {}", Assignment::new(name, &all)));
    }
    let mut hint = format!("if it is part of `{name}`, put quotes round it all: \"{value} {all}\"");
    if let Some(next) = next.filter(|next| next.kind == InputKind::Text) {
        hint += &format!("; or write {}", Assignment::new(&next.name, &all));
    }
    error.hint(hint)
}
