//! Looks for faults in the rules before the table finds them.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::campaign::{Assignment, FormInput, Game, Order, Selection};
use crate::dice::{self, Band, Budget, Dice};
use crate::error::{Kind, Span};
use crate::odds::{self, Options};
use crate::pack::{Node, Recipe, Rules};
use crate::script::{InputKind, Situation};
use crate::{Error, Result, error};

/// Plays build the working's text, which odds do not; trials reach the rarer branches.
const PLAYS: u64 = 8;
const TRIALS: u64 = 200;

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
            problems.extend([check_dice(path, node), check_rows(path, node)].into_iter().filter_map(Result::err))
        });
    }
    problems.extend(rules.atlas.map().err());
    // Rules that are only being tried need not have the campaign's rolls.
    let unknown = game.real_dice_labels().filter(|label| game.saves_in().is_some() && !rules.knows_label(label));
    problems.extend(unknown.map(|label| rules.unknown_label(&label).within("in `real_dice`")));
    match game.host.load_all() {
        Err(broken) => problems.push(broken),
        Ok(()) => {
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

/// Text that starts like dice is taken to be dice, unless it goes on in words.
fn check_dice(path: &str, node: &Node) -> Result<()> {
    let has_words = |text: &str| text.split(|c: char| !c.is_alphabetic()).any(|word| word.len() > 3);
    match node.as_text().filter(|text| path.ends_with(".dice") || (dice::looks_like_dice(text) && !has_words(text))) {
        Some(text) => text.parse::<Dice>().map(drop).map_err(|error| error.at(&node.span)),
        None => Ok(()),
    }
}

/// Every total between a table's rows, and every total that its own dice can roll, needs a row.
fn check_rows(path: &str, table: &Node) -> Result<()> {
    let mut rows: Vec<(Band, &Span)> = table.rows().map(|(band, row)| (band, &row.key)).collect();
    rows.sort_by_key(|(band, _)| *band);
    let dice = table.get("dice").and_then(|dice| dice.as_text()?.parse::<Dice>().ok());
    let totals = dice.and_then(|dice| dice.distribution(&Budget::default()).ok());
    let missing = |low, high, span| {
        Err(error!("{path} has no row for {}", Band { low, high }).hint("add the row, or widen one beside it").at(span))
    };
    let can_roll = |low, high| {
        totals.as_ref().is_some_and(|totals| totals.pairs().iter().any(|(total, _)| (low..=high).contains(total)))
    };
    // A map from single numbers, such as sizes, is a list of figures and may have gaps.
    let has_ranges = rows.iter().any(|(band, _)| band.low < band.high);
    for pair in rows.windows(2) {
        let (low, high) = (pair[0].0.high + 1, pair[1].0.low - 1);
        if low <= high
            && (can_roll(low, high)
                || (has_ranges
                    && totals.as_ref().is_none_or(|totals| !(totals.least()..=totals.greatest()).contains(&low))))
        {
            return missing(low, high, pair[1].1);
        }
    }
    match (rows.first(), rows.last(), &totals) {
        (Some(&(first, span)), _, Some(totals)) if totals.least() < first.low => {
            missing(totals.least(), first.low - 1, span)
        }
        (_, Some(&(last, span)), Some(totals)) if totals.greatest() > last.high => {
            missing(last.high + 1, totals.greatest(), span)
        }
        _ => Ok(()),
    }
}

/// Runs a procedure on the sample ship. A refusal is no fault, nor is a made-up input that is turned down.
fn try_out(game: &Game, situation: &Situation, name: &str) -> Result<()> {
    let required = game.form(situation, name)?.inputs.into_iter().filter(|input| input.required);
    let Some(assignments) = required.map(|input| made_up(game, &input)).collect() else { return Ok(()) };
    let order = Order { procedure: name.to_owned(), assignments, ..Order::default() };
    let play = |seed| game.run_in(situation.clone(), &Order { seed: Some(seed), ..order.clone() }).err();
    let options = Options { trials: Some(TRIALS), ..Options::default() };
    let odds = || odds::of_procedure(&game.host, situation, &order.prepare(&game.host)?, &options);
    match (0..PLAYS).filter_map(play).chain(odds().err()).find(|error| error.kind == Kind::Mistake) {
        Some(error) if error.span.is_none() => Err(error.within(format_args!("in `{name}`"))),
        fault => fault.map_or(Ok(()), Err),
    }
}

fn made_up(game: &Game, input: &FormInput) -> Option<Assignment> {
    let value = match input.kind {
        InputKind::Integer | InputKind::Number | InputKind::Money => "1".to_owned(),
        InputKind::Text | InputKind::Place => "something".to_owned(),
        InputKind::Boolean => "true".to_owned(),
        InputKind::Duration => "1 day".to_owned(),
        InputKind::Date => game.rules().calendar.date(game.rules().calendar.start().ok()?),
        InputKind::Choice => input.choices.first()?.clone(),
        InputKind::Any => return None,
    };
    Some(Assignment { name: input.name.clone(), value })
}
