//! The chances of what a form would do, before it is done.

use maud::{Markup, html};

use super::form::if_left_empty;
use super::parts;
use super::words::{self, plain};
use crate::Result;
use crate::campaign::FormInput;
use crate::names::result::OUTCOME;
use crate::odds::{self, Chart, Odds, Options, percent};
use crate::pack::Rules;
use crate::web::request::{Request, field_for_input};
use crate::web::screen::Screen;

/// A field with more values than this is summed up rather than drawn.
const MOST_BARS: usize = 10;

pub(super) fn piece(screen: &Screen, request: &Request) -> Result<Markup> {
    let order = request.order()?;
    let game = screen.game()?.with_overrides(&order.overrides())?;
    let (rules, situation) = (&**game.rules(), game.situation()?);
    let is_given = |input: &FormInput| order.assignments.iter().any(|given| given.name == input.name);
    let run = order.prepare(&game.host)?;
    let inputs = game.form_given(&situation, &run.call)?.inputs;
    let defaults = html! {
        @for input in &inputs { span hidden data-default-of=(field_for_input(&input.name)) { (if_left_empty(input)) } }
    };
    if !inputs.iter().all(|input| !input.required || is_given(input)) {
        return Ok(defaults);
    }
    Ok(match odds::of_procedure(&game.host, &situation, &run, &Options { hurried: true, ..Options::default() }) {
        Ok(odds) => html! { (defaults) (chances(rules, &odds)?) },
        Err(error) => html! { (defaults) (parts::error(&error)) },
    })
}

fn chances(rules: &Rules, odds: &Odds) -> Result<Markup> {
    let charts = odds.charts(Some(rules), &odds.shown_fields(Some(rules), &[])?);
    let can_be_drawn = |chart: &&Chart| !chart.numeric && (2..=MOST_BARS).contains(&chart.bars.len());
    let drawn = charts.iter().filter(can_be_drawn).min_by_key(|chart| chart.field != OUTCOME);
    let others = charts.iter().filter(|chart| drawn.is_none_or(|drawn| drawn.field != chart.field));
    Ok(html! {
        @if !charts.is_empty() {
            h3 { "Odds" @if let Some(chart) = drawn { " of " (plain(&chart.field)) } " " span.tag { (odds.method) } }
        }
        @for (reason, chance) in &odds.refused { p.notice { "Refused " (percent(*chance)) " of the time: " (words::message(reason)) } }
        @if let Some(chart) = drawn {
            table.chances { @for bar in &chart.bars {
                tr { th { (plain(&bar.label)) } td.wide { progress value=(bar.chance) {} } td.number { (bar.percent) } td.number.minor { (bar.one_in) } }
            } }
        }
        dl.facts { @for chart in others { div { dt { (plain(&chart.field)) } dd { (in_brief(chart)) } } } }
    })
}

fn in_brief(chart: &Chart) -> String {
    match &chart.bars[..] {
        [only] => plain(&only.label),
        _ if chart.numeric => chart.summary.clone(),
        bars if bars.len() > MOST_BARS => "varies".to_owned(),
        bars => bars.iter().map(|bar| format!("{} {}", plain(&bar.label), bar.percent)).collect::<Vec<_>>().join(", "),
    }
}
