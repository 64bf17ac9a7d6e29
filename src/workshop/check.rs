//! Looks for faults in the rules before the table finds them.

use std::collections::BTreeSet;
use std::mem::discriminant;
use std::sync::Arc;

use super::rows::expect_every_row;
use crate::campaign::{Assignment, FormInput, Game, Order, PlayOptions, Selection};
use crate::dice::{self, Band, Dice};
use crate::error::{Kind, Span};
use crate::names::key::DICE;
use crate::odds::{self, Odds, Options};
use crate::pack::{Node, Recipe, Role, Rules};
use crate::script::{InputKind, Situation, Value, is_wanted};
use crate::{Error, Result, error};

/// Plays go through asides and bills, which odds do not; odds reach the rarer branches.
const PLAYS: u64 = 8;
const PARSECS_SEARCHED: i32 = 40;

#[derive(Debug)]
pub struct Checked {
    pub problems: Vec<Error>,
    pub tables: usize,
    pub procedures: usize,
}

pub fn check(game: &Game) -> Result<Checked> {
    let rules = game.rules();
    let mut problems = rules.warnings.clone();
    for (name, table) in rules.data.all()? {
        table.walk(name, &mut |path, node| {
            problems.extend(check_dice(node).err());
            problems.extend(check_rows(path, node).err());
        });
    }
    problems.extend(rules.atlas.map().err());
    // Rules that are only being tried need not have the campaign's rolls.
    if game.saves_in().is_some() {
        for label in game.real_dice_labels() {
            if !rules.is_a_likely_label(&label) {
                problems.push(rules.no_such_label(&label).within("in `real_dice`"));
            }
        }
    }
    match game.host.load_all() {
        Err(broken) => problems.push(broken),
        Ok(()) => {
            for (script, _) in rules.scripts.iter().enumerate().filter(|(_, script)| script.role == Role::Lib) {
                problems.extend(game.host.idle_names_in_helper(script)?);
            }
            problems.extend(game.head().and_then(|head| game.status(&head)).err());
            let sample = Rules::load(&Recipe { sheet: None, ..rules.recipe.clone() })?;
            let sample = Game::with_rules(Arc::new(sample), Selection::default())?;
            let situation = sample.situation()?;
            problems.extend(rules.procedures.keys().filter_map(|name| try_out(&sample, &situation, name).err()));
        }
    }
    let mut seen = BTreeSet::new();
    problems.retain(|problem| seen.insert(problem.to_string()));
    Ok(Checked { problems, tables: rules.data.names().count(), procedures: rules.procedures.len() })
}

/// A table's `dice` are dice. So is any other text that starts like dice, unless it goes on in words.
fn check_dice(node: &Node) -> Result<()> {
    let has_words = |text: &str| text.split(|c: char| !c.is_alphabetic()).any(|word| word.len() > 3);
    let seems_to_be_dice = node.as_text().is_some_and(|text| dice::looks_like_dice(text) && !has_words(text));
    let suspect = if seems_to_be_dice { Some(node) } else { node.get(DICE) };
    if let Some(suspect) = suspect
        && let Some(text) = suspect.as_text()
    {
        text.parse::<Dice>().map_err(|error| error.at(&suspect.span))?;
    }
    Ok(())
}

fn check_rows(path: &str, table: &Node) -> Result<()> {
    let mut rows: Vec<(Band, &Span)> = table.rows().map(|(band, row)| (band, &row.key)).collect();
    rows.sort_by_key(|(band, _)| *band);
    expect_every_row(path, &rows, table.dice().as_ref(), |&span| span.clone())
}

/// A roll that hangs on a result which never comes would never be made, and nothing would say why.
fn check_extra_rolls(rules: &Rules, procedure: &str, odds: &Odds) -> Result<()> {
    for test in rules.extra_rolls.iter().filter(|extra| extra.procedure == procedure).flat_map(|extra| &extra.when) {
        let no_field = |error: Error| error.within(format_args!("in the result of `{procedure}`")).at(&test.span);
        let field = odds.field_called(&test.field).map_err(no_field)?;
        let values = || odds.fields[field].values.iter().map(|(value, _)| value).filter(|value| value.is_scalar());
        let is_alike = |value: &Value, wanted: &Node| discriminant(value) == discriminant(&Value::from(wanted));
        let can_be = |wanted: &&Node| values().any(|value| is_wanted(value, wanted) || is_alike(value, wanted));
        if let Some(wanted) = test.any_of.iter().find(|wanted| !can_be(wanted)) {
            let error = error!("`{field}` is never {} after `{procedure}`", wanted.span.text());
            return Err(error.suggest("", values().map(Value::to_string)).at(&wanted.span));
        }
    }
    Ok(())
}

/// Runs a procedure on the sample ship. A refusal is no fault, nor is a made-up input that is turned down.
fn try_out(game: &Game, situation: &Situation, name: &str) -> Result<()> {
    let form = game.form(situation, name)?;
    let mut assignments = Vec::new();
    for input in &game.host.procedure_named(name)?.inputs {
        if input.is_required() || input.may_be_needed() {
            // One that only a script can give is not on the form.
            let on_form = form.inputs.iter().find(|on_form| on_form.name == input.name);
            let Some(assignment) = on_form.and_then(|input| made_up(game, situation, input)) else { return Ok(()) };
            assignments.push(assignment);
        }
    }
    let order = Order { assignments, ..Order::bare(name) };
    let mut errors = Vec::new();
    for seed in 0..PLAYS {
        let options = PlayOptions { seed: Some(seed), ..PlayOptions::default() };
        errors.extend(game.run_in(situation.clone(), &order, &options).err());
    }
    let options = Options { hurried: true, means_only: true, checks_words: true, ..Options::default() };
    let odds = order.prepare(&game.host).and_then(|run| odds::of_procedure(&game.host, situation, &run, &options));
    errors.extend(odds.and_then(|odds| check_extra_rolls(game.rules(), name, &odds)).err());
    match errors.into_iter().find(|error| matches!(error.kind, Kind::Mistake | Kind::BadValue)) {
        Some(error) if error.span.is_none() => Err(error.within(format_args!("in `{name}`"))),
        fault => fault.map_or(Ok(()), Err),
    }
}

fn made_up(game: &Game, situation: &Situation, input: &FormInput) -> Option<Assignment> {
    let value = match input.kind {
        InputKind::Integer | InputKind::Number | InputKind::Money => "1".to_owned(),
        InputKind::Text => "something".to_owned(),
        InputKind::Place => nearest_world(game, situation).unwrap_or_else(|| "somewhere".to_owned()),
        InputKind::Boolean => "true".to_owned(),
        InputKind::Dice => "1d6".to_owned(),
        InputKind::Duration => "1 day".to_owned(),
        InputKind::Date => game.rules().calendar.date(game.rules().calendar.start().ok()?),
        InputKind::Choice => input.choices.first()?.clone(),
        InputKind::Table | InputKind::Any => return None,
    };
    Some(Assignment { name: input.name.clone(), value })
}

fn nearest_world(game: &Game, situation: &Situation) -> Option<String> {
    let map = game.rules().atlas.map().ok()??;
    let &(hex, _) = map.near(map.locate(&game.host.place_in(situation))?, PARSECS_SEARCHED).first()?;
    Some(map.name_of(hex).as_str().to_owned())
}
