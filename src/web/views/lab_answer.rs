//! The answer to the lab's form, which is fetched again on every save.

use maud::{Markup, html};

use super::lab::{asks_for_forecast, chosen_procedure};
use super::words;
use crate::campaign::{Game, Order, Selection};
use crate::lab::{self, Findings, FindingsBody, ForecastQuestion, LabSetup, OddsQuestion, Row, Table, Topic};
use crate::ledger::parse_number;
use crate::names::procedure::TURN;
use crate::odds::percent;
use crate::web::request::Request;
use crate::web::screen::Screen;
use crate::{Result, draw, error};

/// A fixed seed, so that a redrawn chart changes only where the rules did.
const SEED: u64 = 1;
/// A page cannot stop a forecast once it has asked for one, so it may not ask for hours of work.
const MOST_TRIAL_YEARS: f64 = 50_000.0;

pub(super) fn piece(screen: &Screen, request: &Request) -> Result<Markup> {
    let game = game_to_ask(screen, request)?;
    let setup = setup(request)?;
    let findings = if asks_for_forecast(request) {
        lab::forecast(&game, &forecast_question(&game, request, setup)?)?
    } else {
        lab::odds(&odds_question(&game, request, setup)?)?
    };
    Ok(show(&findings))
}

/// A rule can be tried on a fresh ship while the campaign's own is dry, broken or in jump.
fn game_to_ask(screen: &Screen, request: &Request) -> Result<Game> {
    let game = screen.game()?;
    let wants_fresh_ship = request.given("ship").is_some();
    if !wants_fresh_ship {
        return Ok(game);
    }
    if request.given("vs").is_some() {
        return Err(error!("rules are compared on the ship as it is now").hint("choose that, or nothing side by side"));
    }
    Game::with_rules(game.rules().clone(), Selection { folder: None, ..game.selection })
}

fn setup(request: &Request) -> Result<LabSetup> {
    let mut vary = Vec::new();
    for axis in request.words("vary")? {
        vary.push(axis.parse()?);
    }
    let mut versus = Vec::new();
    if let Some(stack) = request.given("vs") {
        versus.push(stack.to_owned());
    }
    Ok(LabSetup { vary, versus, seed: SEED, progress: None })
}

fn odds_question<'a>(game: &'a Game, request: &Request, setup: LabSetup) -> Result<OddsQuestion<'a>> {
    let topic = match request.given("expression") {
        Some(_) if !setup.versus.is_empty() => {
            let error = error!("plain dice are the same under any rules");
            return Err(error.hint("choose nothing side by side, or a procedure"));
        }
        Some(dice) => Topic::Dice(dice.to_owned()),
        None => Topic::Procedure(game, Order::typed(&game.host, chosen_procedure(request), &request.words("more")?)?),
    };
    Ok(OddsQuestion { topic, given: request.list("given"), fields: request.list("fields"), trials: None, setup })
}

fn forecast_question(game: &Game, request: &Request, setup: LabSetup) -> Result<ForecastQuestion> {
    let span = request.given("span").unwrap_or(ForecastQuestion::USUAL_SPAN).to_owned();
    let trials = match request.given("trials") {
        Some(typed) => count_of_trials(typed)?,
        None => ForecastQuestion::USUAL_TRIALS,
    };
    let calendar = &game.rules().calendar;
    let years = calendar.parse_length(&span)? as f64 / calendar.year() as f64;
    if trials as f64 * years > MOST_TRIAL_YEARS {
        return Err(error!("that forecast is too long for the browser")
            .hint("ask for fewer trials or less time, or use `jumptape forecast`"));
    }
    Ok(ForecastQuestion { turn: Order::typed(&game.host, TURN, &request.words("more")?)?, span, trials, setup })
}

fn count_of_trials(typed: &str) -> Result<u64> {
    let count = parse_number(typed)?;
    if count < 0.0 || count.fract() != 0.0 {
        return Err(error!("`{typed}` is not a number of trials").hint("give a whole number, such as 1,000"));
    }
    Ok(count as u64)
}

fn show(findings: &Findings) -> Markup {
    match &findings.body {
        FindingsBody::Odds { odds, .. } => html! {
            @for (reason, chance) in &odds.refused {
                p.notice { "Refused " (percent(*chance)) " of the time: " (reason) }
            }
            @if let Some(chance) = odds.given { p.notice { "The condition holds " (percent(chance)) " of the time." } }
            @for note in findings.notes() { p.notice { (words::message(note)) } }
            (draw::findings(findings))
        },
        FindingsBody::OddsCompared { table, .. } | FindingsBody::Forecasts { table, .. } => html! {
            (draw::findings(findings))
            (figures(table, findings.notes()))
        },
    }
}

fn figures(table: &Table, notes: &[String]) -> Markup {
    html! {
        .scrolls {
            table.figures {
                thead { (heading_row(table)) }
                tbody { @for row in &table.rows { (figures_row(table, row)) } }
            }
        }
        @for note in notes { p.minor { (words::message(note)) } }
    }
}

fn heading_row(table: &Table) -> Markup {
    html! {
        tr {
            @for heading in table.headings() { th { (heading) } }
            @for column in &table.columns { th.number { (column.title) } }
            th {}
        }
    }
}

fn figures_row(table: &Table, row: &Row) -> Markup {
    html! {
        tr.minor[row.is_difference] {
            @for label in table.labels(row) { th { (label) } }
            @for column in 0..table.columns.len() { td.number { (table.cell(row, column)) } }
            td.minor { (row.remark) }
        }
    }
}
