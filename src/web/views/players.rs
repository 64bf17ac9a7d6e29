//! The players' view. It is made only from what has been revealed, so nothing else can reach it.

use maud::{Markup, html};

use super::{entries, layout, parts, star_chart};
use crate::Result;
use crate::campaign::{Audience, Game, Known, Unneeded};
use crate::ledger::CASH;
use crate::web::reply::Reply;
use crate::web::request::Request;
use crate::web::screen::{LOG_LENGTH, PLAYERS_LEDGER_LINES, Screen};

pub fn players(screen: &Screen, request: &Request) -> Reply {
    let version = screen.version_for(request.audience);
    let made = view(screen);
    let is_whole = made.is_ok();
    // An error may quote the game master's files, so players are told nothing of it.
    let main = made.unwrap_or_else(|_| html! { p.notice { "There is nothing to show just now." } });
    let body = html! {
        header { span.brand { "jumptape" } (layout::theme_button()) }
        main data-whole=(is_whole) { (main) }
    };
    layout::document(request, "Players’ view", &version, body)
}

fn view(screen: &Screen) -> Result<Markup> {
    let game = screen.game()?;
    screen.journal()?.as_known_to(Audience::Players, |known| what_is_known(&game, known))
}

fn what_is_known(game: &Game, known: &Known) -> Result<Markup> {
    let rules = game.rules();
    let calendar = known.situation.saved_calendar(&rules.calendar);
    let now = known.situation.clocks.outside;
    let statement = known.statement(CASH, Some(PLAYERS_LEDGER_LINES), None)?;
    let vitals = parts::Vitals {
        date: &calendar.date(now),
        below_date: &calendar.time_of_day(now),
        place: &game.host.place_in(&known.situation),
        cash: statement.balance,
        unit: &statement.format,
        unneeded: Unneeded::of(rules, &known.situation),
    };
    let log = known.public_log(Some(LOG_LENGTH))?;
    let ship = html! { @if let Some(name) = rules.sheet.name() { dl { dt { "Ship" } dd.store { (name) } } } };
    Ok(html! {
        (parts::vitals(&vitals, ship))
        .columns {
            div {
                @if let Some(map) = rules.atlas.map()? { (star_chart::panel(game, known, map, &[])?) }
                section #lines.panel data-live { h2 { "Ledger" } (parts::statement(&statement)) }
            }
            section #log.panel data-live {
                h2 { "Log" }
                @for entry in log.entries.iter().rev() { (entries::logged(&entry.view(), html! {})) }
            }
        }
    })
}
