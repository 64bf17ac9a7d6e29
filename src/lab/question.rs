//! The questions that the lab answers.

use super::axis::Axis;
use super::findings::{Findings, FindingsBody};
use super::forecast::{self as forecasts, Outlook};
use super::study::{Answered, Study, Variations, study};
use super::table::Table;
use crate::campaign::{CommandWords, Game, Order};
use crate::dice::{Dice, looks_like_dice};
use crate::odds::{self, Condition, Method, Odds, Options, Progress};
use crate::pack::split_stack;
use crate::script::{Run, Situation};
use crate::time::Calendar;
use crate::{Result, error};

/// What both kinds of question have.
#[derive(Clone, Default)]
pub struct LabSetup {
    pub vary: Vec<Axis>,
    /// What to put side by side with it: stacks such as `cepheus,drive-wear`, or for dice, other dice.
    pub versus: Vec<String>,
    pub seed: u64,
    pub progress: Option<Progress>,
}

impl LabSetup {
    fn variations(&self) -> Variations {
        Variations { vary: self.vary.clone(), versus: self.versus.iter().map(|stack| split_stack(stack)).collect() }
    }
}

pub enum Topic<'a> {
    Dice(String),
    /// The game has none of the order's overrides yet.
    Procedure(&'a Game, Order),
}

pub struct OddsQuestion<'a> {
    pub topic: Topic<'a>,
    /// Conditions such as `elapsed>8d`.
    pub given: Vec<String>,
    /// With none, the lab picks those that are of interest.
    pub fields: Vec<String>,
    pub trials: Option<u64>,
    pub setup: LabSetup,
}

pub struct ForecastQuestion {
    /// What is repeated.
    pub turn: Order,
    /// Such as `2 years`.
    pub span: String,
    pub trials: u64,
    pub setup: LabSetup,
}

impl ForecastQuestion {
    pub const USUAL_SPAN: &str = "1 year";
    pub const USUAL_TRIALS: u64 = 1_000;
}

/// Whether a word names a procedure or a table, rather than starts some dice.
pub fn is_a_name(word: &str) -> bool {
    let is_name =
        word.starts_with(char::is_alphabetic) && word.chars().all(|c| c.is_alphanumeric() || "_-+. ".contains(c));
    is_name && word.parse::<Dice>().is_err() && !looks_like_dice(word)
}

pub fn odds(question: &OddsQuestion) -> Result<Findings> {
    let (title, mut study) = match &question.topic {
        Topic::Dice(dice) => (dice.clone(), of_dice(dice, question)?),
        Topic::Procedure(game, order) => {
            (CommandWords::of_order(order).to_string(), of_procedure(game, order, question)?)
        }
    };
    if let Some(Answered { side, rules, answer: Ok(mut odds), .. }) = study.take_only_row() {
        let shown = odds.shown_fields(rules.as_deref(), &question.fields)?;
        let charts = odds.charts(rules.as_deref(), &shown);
        odds.keep_only(&question.fields);
        study.notes.extend(odds.sampled_because.as_ref().map(ToString::to_string));
        let subtitle = if rules.is_some() { format!("{side}, {}", odds.method) } else { odds.method.to_string() };
        return Ok(Findings { title, subtitle, body: FindingsBody::Odds { odds, charts, notes: study.notes } });
    }
    let table = Table::of_odds(&study, &question.fields)?;
    for odds in study.rows.iter_mut().filter_map(|row| row.answer.as_mut().ok()) {
        odds.keep_only(&question.fields);
        if let Some(cause) = odds.sampled_because.as_ref().map(ToString::to_string)
            && !study.notes.contains(&cause)
        {
            study.notes.push(cause);
        }
    }
    let subtitle = if table.is_all_exact() { "exact" } else { "sampled where marked" };
    Ok(Findings { title, subtitle: subtitle.to_owned(), body: FindingsBody::OddsCompared { study, table } })
}

fn options(question: &OddsQuestion, calendar: Option<&Calendar>) -> Result<Options> {
    Ok(Options {
        trials: question.trials,
        seed: question.setup.seed,
        given: question.given.iter().map(|condition| Condition::parse(condition, calendar)).collect::<Result<_>>()?,
        progress: question.setup.progress.clone(),
        ..Options::default()
    })
}

fn of_procedure(game: &Game, order: &Order, question: &OddsQuestion) -> Result<Study<Odds>> {
    let variations = question.setup.variations();
    let options = Options { with_cost: !variations.is_empty(), ..options(question, Some(&game.rules().calendar))? };
    study(
        game,
        order,
        &variations,
        |game, situation, run| odds::of_procedure(&game.host, situation, run, &options),
        |odds| odds.method == Method::Exact,
    )
}

fn of_dice(dice: &String, question: &OddsQuestion) -> Result<Study<Odds>> {
    if !question.setup.vary.is_empty() {
        return Err(error!("dice have no inputs to vary")
            .hint("put expressions side by side with --vs, as in: odds 2d6 --vs 1d12"));
    }
    let options = options(question, None)?;
    let mut rows = Vec::new();
    for expression in [dice].into_iter().chain(&question.setup.versus) {
        let odds = odds::of_dice(&expression.parse()?, &options)?;
        rows.push(Answered { values: Vec::new(), side: expression.clone(), rules: None, answer: Ok(odds) });
    }
    Ok(Study { varied: Vec::new(), sides: rows.len(), rows, notes: Vec::new() })
}

pub fn forecast(game: &Game, question: &ForecastQuestion) -> Result<Findings> {
    let ForecastQuestion { turn, span, trials, setup } = question;
    game.rules().procedure(&turn.procedure).map_err(|error| {
        error.hint("a forecast repeats a procedure that passes time; write turn.lua, or name one with --turn")
    })?;
    let outlook = Outlook { span, trials: *trials, seed: setup.seed, progress: setup.progress.as_ref() };
    let ask = |game: &Game, situation: &Situation, turn: &Run| forecasts::forecast(game, situation, turn, &outlook);
    let study = study(game, turn, &setup.variations(), ask, |_| false)?;
    let first_answer = study.rows.iter().find_map(|row| row.answer.as_ref().ok());
    Ok(Findings {
        title: format!("Cash over {span}"),
        subtitle: first_answer.map(|forecast| forecast.method.to_string()).unwrap_or_default(),
        body: FindingsBody::Forecasts { table: Table::of_forecasts(&study), study },
    })
}
