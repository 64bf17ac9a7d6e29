//! The lab: odds, comparisons, sweeps and forecasts, redrawn on every save.

use maud::{Markup, html};

use super::{form, parts};
use crate::campaign::{Game, Order, Selection};
use crate::draw::{self, Caption};
use crate::lab::{self, Outlook, TURN, Table, Variations};
use crate::odds::{Condition, Options, percent};
use crate::pack::{COMMON, HOUSE};
use crate::web::request::Request;
use crate::web::screen::Screen;
use crate::{Result, error};

/// A fixed seed, so that a redrawn chart changes only where the rules did.
const SEED: u64 = 1;
const FORECAST_TRIALS: u64 = 1_000;
/// A page cannot stop a forecast once it has asked for one, so it may not ask for hours of work.
const MOST_TRIAL_YEARS: f64 = 50_000.0;

pub(super) fn page(screen: &Screen, request: &Request) -> Result<Markup> {
    let game = screen.game()?;
    let is_forecast = request.field("show") == "forecast";
    let stacks: Vec<String> = game
        .selection
        .library()
        .names()
        .into_iter()
        .filter(|name| name != COMMON && !name.starts_with(HOUSE))
        .collect();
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
                            label #procedures data-live { span { "Procedure" } select name="procedure" { (form::options(&game.procedures()?, request.given("procedure").unwrap_or("jump"))) } }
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
    let variations = Variations { vary, versus: request.given("vs").map(|_| request.list("vs")).into_iter().collect() };
    if request.field("show") == "forecast" {
        return forecast(&game, request, &variations);
    }
    let given = request
        .list("given")
        .iter()
        .map(|condition| Condition::parse(condition, Some(&game.rules().calendar)))
        .collect::<Result<_>>()?;
    let options = Options { given, seed: SEED, ..Options::default() };
    let order = Order::new(request.given("procedure").unwrap_or("jump"), &request.words("more")?)?;
    let (title, study) = match request.given("expression") {
        Some(dice) => (dice.to_owned(), lab::dice_odds(&[dice.to_owned()], &options)?),
        None => (order.command(), lab::procedure_odds(&game, &order, &variations, &options)?),
    };
    let fields = request.list("fields");
    let Some((odds, rules)) = study.only() else {
        let table = Table::of_odds(&study, &fields)?;
        return Ok(
            html! { (draw::study(Caption { title: &title, subtitle: table.method() }, &table)) (figures(&table, &study.notes)) },
        );
    };
    Ok(html! {
        @for (reason, chance) in &odds.refused { p.notice { "Refused " (percent(*chance)) " of the time: " (reason) } }
        @if let Some(chance) = odds.given { p.notice { "The condition holds " (percent(chance)) " of the time." } }
        (draw::odds(Caption { title: &title, subtitle: &odds.method.to_string() }, &odds.charts(rules, &odds.shown_fields(rules, &fields)?)))
    })
}

fn forecast(game: &Game, request: &Request, variations: &Variations) -> Result<Markup> {
    let trials = request.given("trials").map_or(Ok(FORECAST_TRIALS as f64), crate::ledger::parse_number)?;
    let outlook = Outlook {
        span: request.given("span").unwrap_or("1 year").to_owned(),
        trials: trials as u64,
        seed: SEED,
        progress: None,
    };
    let calendar = &game.rules().calendar;
    if trials * calendar.parse_length(&outlook.span)? as f64 / calendar.year() as f64 > MOST_TRIAL_YEARS {
        return Err(error!("that forecast is too long for the browser")
            .hint("ask for fewer trials or less time, or use `jumptape forecast`"));
    }
    let study = lab::study(game, &Order::new(TURN, &request.words("more")?)?, variations, |game, order| {
        lab::forecast(game, order, &outlook)
    })?;
    let method = study
        .rows
        .iter()
        .find_map(|row| row.answer.as_ref().ok())
        .map(|forecast| forecast.method.to_string())
        .unwrap_or_default();
    Ok(html! {
        (draw::forecast(Caption { title: &format!("Cash over {}", outlook.span), subtitle: &method }, &study))
        (figures(&Table::of_forecasts(&study), &study.notes))
    })
}

fn figures(table: &Table, notes: &[String]) -> Markup {
    html! {
        .scrolls { table.figures {
            thead { tr { @for heading in table.headings() { th { (heading) } } @for column in &table.columns { th.number { (column.title.replace('=', " ")) } } th {} } }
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
