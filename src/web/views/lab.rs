//! The lab: odds, comparisons, sweeps and forecasts, redrawn on every save.

use maud::{Markup, html};

use super::{form, parts};
use crate::campaign::{Game, Order, Selection};
use crate::draw;
use crate::lab::{self, Findings, FindingsBody, ForecastQuestion, LabSetup, OddsQuestion, Table, Topic};
use crate::names::pack::{COMMON, is_house};
use crate::names::procedure::{JUMP, TURN};
use crate::odds::percent;
use crate::web::request::Request;
use crate::web::screen::Screen;
use crate::{Result, error};

/// A fixed seed, so that a redrawn chart changes only where the rules did.
const SEED: u64 = 1;
/// A page cannot stop a forecast once it has asked for one, so it may not ask for hours of work.
const MOST_TRIAL_YEARS: f64 = 50_000.0;

pub(super) fn page(screen: &Screen, request: &Request) -> Result<Markup> {
    let game = screen.game()?;
    let is_forecast = request.field("show") == "forecast";
    let stacks: Vec<String> =
        game.selection.library().names().into_iter().filter(|name| name != COMMON && !is_house(name)).collect();
    let stacks = [("", "nothing")].into_iter().chain(stacks.iter().map(|name| (name.as_str(), name.as_str())));
    let tab = |words, show| html! { a href=(request.link("/lab", &[("show", show)])) aria-current=[(is_forecast == (show == "forecast")).then_some("page")] { (words) } };
    Ok(html! {
        .columns.narrow-first {
            section.panel {
                nav.tabs aria-label="Kind of question" { (tab("Odds", "odds")) (tab("Forecast", "forecast")) }
                form #question action="/lab" data-in-place data-submit-on-change {
                    (parts::token(request)) (parts::hidden("show", request.field("show")))
                    .fields {
                        @if is_forecast {
                            (parts::text_field(request, "For", "span", "1 year"))
                            (parts::text_field(request, "Trials", "trials", "1000"))
                        } @else {
                            label #procedures data-live { span { "Procedure" } select name="procedure" { (form::options(&game.procedures()?, request.given("procedure").unwrap_or(JUMP))) } }
                            (parts::text_field(request, "Or dice", "expression", "4d6kh3"))
                        }
                        (parts::choice(request, "The ship", "ship", [("", "as it is now"), ("fresh", "as new, tanks full")]))
                        (parts::text_field(request, "Inputs and figures", "more", "input=1 ship.field=2"))
                        (parts::choice(request, "Side by side with", "vs", stacks))
                        (parts::text_field(request, "Sweep", "vary", "input=0..4"))
                        @if !is_forecast {
                            (parts::text_field(request, "Only cases where", "given", "field=value"))
                            (parts::text_field(request, "Only these fields", "fields", "field, field"))
                        }
                        button.primary { "Show" }
                    }
                }
                p.minor { "Save a script or a table in any editor, and the chart is drawn again." }
            }
            section #answer.panel data-src=(request.link_with_fields("/lab/answer")) aria-live="polite" {}
        }
    })
}

/// A rule can be tried on a fresh ship while the campaign's own is dry, broken or in jump.
fn subject(screen: &Screen, request: &Request) -> Result<Game> {
    let game = screen.game()?;
    match (request.given("ship"), request.given("vs")) {
        (None, _) => Ok(game),
        (Some(_), None) => Game::with_rules(game.rules().clone(), Selection { folder: None, ..game.selection }),
        _ => Err(error!("rules are compared on the ship as it is now").hint("choose that, or nothing side by side")),
    }
}

pub(super) fn answer(screen: &Screen, request: &Request) -> Result<Markup> {
    let game = subject(screen, request)?;
    let vary = request.words("vary")?.iter().map(|axis| axis.parse()).collect::<Result<_>>()?;
    let setup =
        LabSetup { vary, versus: Vec::from_iter(request.given("vs").map(str::to_owned)), seed: SEED, progress: None };
    let findings = if request.field("show") == "forecast" {
        lab::forecast(&game, &forecast_question(&game, request, setup)?)?
    } else {
        lab::odds(&odds_question(&game, request, setup)?)?
    };
    Ok(show(&findings))
}

fn odds_question<'a>(game: &'a Game, request: &Request, setup: LabSetup) -> Result<OddsQuestion<'a>> {
    let topic = match request.given("expression") {
        Some(_) if !setup.versus.is_empty() => {
            return Err(
                error!("plain dice are the same under any rules").hint("choose nothing side by side, or a procedure")
            );
        }
        Some(dice) => Topic::Dice(dice.to_owned()),
        None => {
            Topic::Procedure(game, Order::new(request.given("procedure").unwrap_or(JUMP), &request.words("more")?)?)
        }
    };
    Ok(OddsQuestion { topic, given: request.list("given"), fields: request.list("fields"), trials: None, setup })
}

fn forecast_question(game: &Game, request: &Request, setup: LabSetup) -> Result<ForecastQuestion> {
    let span = request.given("span").unwrap_or(ForecastQuestion::USUAL_SPAN).to_owned();
    let trials = match request.given("trials") {
        Some(typed) => crate::ledger::parse_number(typed)? as u64,
        None => ForecastQuestion::USUAL_TRIALS,
    };
    let calendar = &game.rules().calendar;
    let years = calendar.parse_length(&span)? as f64 / calendar.year() as f64;
    if trials as f64 * years > MOST_TRIAL_YEARS {
        return Err(error!("that forecast is too long for the browser")
            .hint("ask for fewer trials or less time, or use `jumptape forecast`"));
    }
    Ok(ForecastQuestion { turn: Order::new(TURN, &request.words("more")?)?, span, trials, setup })
}

fn show(findings: &Findings) -> Markup {
    match &findings.body {
        FindingsBody::Odds { odds, .. } => html! {
            @for (reason, chance) in &odds.refused {
                p.notice { "Refused " (percent(*chance)) " of the time: " (reason) }
            }
            @if let Some(chance) = odds.given { p.notice { "The condition holds " (percent(chance)) " of the time." } }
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
        .scrolls { table.figures {
            thead { tr { @for heading in table.headings() { th { (heading) } } @for column in &table.columns { th.number { (column.title) } } th {} } }
            tbody { @for row in &table.rows {
                tr.minor[row.is_difference] {
                    @for label in table.labels(row) { th { (label) } }
                    @for index in 0..table.columns.len() { td.number { (table.cell(row, index)) } }
                    td.minor { (row.remark) }
                }
            } }
        } }
        @for note in notes { p.minor { (note) } }
    }
}
