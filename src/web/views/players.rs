//! The players' view. It is made only from what has been revealed, so nothing else can reach it.

use maud::{Markup, html};

use super::{LOG_LENGTH, entries, layout, map, parts};
use crate::Result;
use crate::campaign::Audience;
use crate::ledger::CASH;
use crate::web::request::{Reply, Request};
use crate::web::screen::Screen;

const LEDGER_LINES: usize = 20;

pub fn players(screen: &Screen, request: &Request) -> Reply {
    let version = screen.versions.borrow().of(request.audience).to_owned();
    // An error may quote the game master's files, so players are told nothing of it.
    let (body, is_whole) = view(screen)
        .map_or_else(|_| (html! { p.notice { "There is nothing to show just now." } }, false), |body| (body, true));
    layout::document(
        request,
        "Players’ view",
        &version,
        html! { header { span.brand { "jumptape" } (layout::theme_button()) } main data-whole=(is_whole) { (body) } },
    )
}

fn view(screen: &Screen) -> Result<Markup> {
    let (game, journal) = (screen.game()?, screen.journal()?);
    journal.reading(|| {
        let (rules, (_, situation)) = (game.rules(), journal.as_known_to(Audience::Players)?);
        let (calendar, now) = (&rules.calendar, situation.clocks.outside);
        let statement = journal.statement(Audience::Players, CASH, Some(LEDGER_LINES), None)?;
        let chart = rules.atlas.map()?.map(|chart| map::chart(&game, &journal, Audience::Players, chart, &[])).transpose()?;
        let cash = statement.format.show(statement.balance);
        let ship = html! { @if let Some(name) = rules.sheet.name() { dl { dt { "Ship" } dd.store { (name) } } } };
        Ok(html! {
            (parts::vitals(&calendar.date(now), &calendar.time_of_day(now), &game.host.place_in(&situation), &cash, ship))
            .columns {
                div {
                    @if let Some(chart) = chart { (chart) }
                    section #lines.panel data-live { h2 { "Ledger" } (parts::statement(&statement)) }
                }
                section #log.panel data-live { h2 { "Log" } (entries::log(&journal.revealed_entries(Some(LOG_LENGTH))?, |_| html! {})) }
            }
        })
    })
}
