//! The chances of what a form would do, before it is done.

use maud::{Markup, html};

use super::form::if_left_empty;
use super::parts;
use super::words::{self, plain};
use crate::Result;
use crate::campaign::{FormInput, Order};
use crate::names::result::OUTCOME;
use crate::odds::{self, Bar, Chart, Odds, Options, percent};
use crate::pack::Rules;
use crate::web::request::{Request, field_for_input};
use crate::web::screen::Screen;

/// A field with more values than this is summed up rather than drawn.
const MOST_BARS: usize = 10;

pub(super) fn piece(screen: &Screen, request: &Request) -> Result<Markup> {
    let order = request.order()?;
    let game = screen.game()?.with_overrides(&order.overrides())?;
    let (situation, run) = game.ready(&order)?;
    let inputs = game.form_given(&situation, &run.call)?.inputs;
    if inputs.iter().any(|input| is_missing(input, &order)) {
        return Ok(defaults(&inputs));
    }
    let options = Options { hurried: true, ..Options::default() };
    let answer = match odds::of_procedure(&game.host, &situation, &run, &options) {
        Ok(odds) => html! {
            @for unused in run.rulings.unused() { p.notice { (words::message(&unused.message)) } }
            (chances(game.rules(), &odds)?)
        },
        Err(error) => parts::error(&error),
    };
    Ok(html! { (defaults(&inputs)) (answer) })
}

fn is_missing(input: &FormInput, order: &Order) -> bool {
    let is_given = order.assignments.iter().any(|given| given.name == input.name);
    input.required && !is_given
}

/// One input's default may follow from another, so the page's script copies these into the form.
fn defaults(inputs: &[FormInput]) -> Markup {
    html! {
        @for input in inputs { span hidden data-default-of=(field_for_input(&input.name)) { (if_left_empty(input)) } }
    }
}

fn chances(rules: &Rules, odds: &Odds) -> Result<Markup> {
    let fields = odds.shown_fields(Some(rules), &[])?;
    let mut charts = odds.charts(Some(rules), &fields);
    let has_charts = !charts.is_empty();
    let drawn = take_chart_to_draw(&mut charts);
    Ok(html! {
        @if has_charts {
            h3 { "Odds" @if let Some(chart) = &drawn { " of " (plain(&chart.field)) } " " span.tag { (odds.method) } }
        }
        @if let Some(cause) = &odds.sampled_because { p.minor { (words::message(&cause.to_string())) } }
        @for (reason, chance) in &odds.refused {
            p.notice { "Refused " (percent(*chance)) " of the time: " (words::message(reason)) }
        }
        @if let Some(chart) = &drawn {
            table.chances { @for bar in &chart.bars { (bar_row(bar)) } }
        }
        dl.facts {
            @for chart in &charts { div { dt { (plain(&chart.field)) } dd { (in_brief(chart)) } } }
        }
    })
}

/// There is room to draw one: the outcome if it will do, or else the first that will.
fn take_chart_to_draw(charts: &mut Vec<Chart>) -> Option<Chart> {
    let outcome = charts.iter().position(|chart| chart.field == OUTCOME && can_be_drawn(chart));
    let first = charts.iter().position(can_be_drawn);
    Some(charts.remove(outcome.or(first)?))
}

fn can_be_drawn(chart: &Chart) -> bool {
    !chart.numeric && (2..=MOST_BARS).contains(&chart.bars.len())
}

fn bar_row(bar: &Bar) -> Markup {
    html! {
        tr {
            th { (plain(&bar.label)) }
            td.wide { progress value=(bar.chance) {} }
            td.number { (bar.percent) }
            td.number.minor { (bar.one_in) }
        }
    }
}

fn in_brief(chart: &Chart) -> String {
    match &chart.bars[..] {
        [only] => plain(&only.label),
        _ if chart.numeric => chart.summary.clone(),
        bars if bars.len() > MOST_BARS => "varies".to_owned(),
        bars => {
            let chances: Vec<_> = bars.iter().map(|bar| format!("{} {}", plain(&bar.label), bar.percent)).collect();
            chances.join(", ")
        }
    }
}
