//! What the buttons do. Each answers with the piece of page that says what came of it.

use std::sync::Arc;

use axum::http::StatusCode;
use maud::{Markup, html};

use super::request::{Reply, Request};
use super::screen::Screen;
use super::views::{self, entries, parts};
use crate::campaign::{self, Amended, Assignment, Attempt, Beginning, Folder, Game, Pause, PlayOptions};
use crate::names::input::{AT, CASH};
use crate::script::GivenDice;
use crate::{Result, error, route, workshop};

pub(super) fn post(screen: &Arc<Screen>, request: &Request) -> Reply {
    // A save made an instant ago counts, whether or not the watcher has got to it.
    screen.look_for_changes();
    let outcome = match request.path.as_str() {
        "/start" => start(screen, request),
        "/run" => run(screen, request),
        "/fly" => fly(screen, request),
        "/undo" => undo(screen, request),
        "/redo" => redo(screen, request),
        "/reveal" => reveal(screen, request),
        "/catch-up" => catch_up(screen, request),
        "/figure" => figure(screen, request),
        _ => return Reply::plain(StatusCode::NOT_FOUND, "There is no such action."),
    };
    screen.look_for_changes();
    outcome.map_or_else(
        |error| Reply::html(StatusCode::CONFLICT, parts::error(&error)),
        |markup| Reply::html(StatusCode::OK, markup),
    )
}

/// The last entry that the page knew of. Nothing is done if there has been another since.
fn head(request: &Request) -> Result<Option<i64>> {
    request
        .field("head")
        .parse()
        .map(Some)
        .map_err(|_| error!("the page did not say what it was looking at").hint("load it again"))
}

fn undo(screen: &Screen, request: &Request) -> Result<Markup> {
    Ok(amended("Undid", &screen.journal()?.undo(head(request)?)?))
}

fn redo(screen: &Screen, request: &Request) -> Result<Markup> {
    Ok(amended("Redid", &screen.journal()?.redo(head(request)?)?))
}

fn reveal(screen: &Screen, request: &Request) -> Result<Markup> {
    Ok(amended("Revealed", &screen.journal()?.reveal(request.field("entry").parse().ok(), head(request)?)?))
}

fn catch_up(screen: &Screen, request: &Request) -> Result<Markup> {
    let passed = screen.journal()?.catch_up(request.field("entry").parse().ok(), head(request)?)?;
    Ok(amended("Let the players past", &passed))
}

fn amended(verb: &str, amended: &Amended) -> Markup {
    html! { p.done { (verb) " " strong { (amended.entry.action.command()) } "." } }
}

fn run(screen: &Screen, request: &Request) -> Result<Markup> {
    let order = request.order()?;
    let game = screen.game()?.with_overrides(&order.overrides())?;
    let attempt = game.run(&order, &play_options(screen, request, &game)?)?;
    Ok(what_came_of(screen, request, &attempt))
}

fn fly(screen: &Screen, request: &Request) -> Result<Markup> {
    let (game, order) = (screen.game()?, views::route_order(request)?);
    let route = route::plan(&game, &order)?;
    let attempt = route::fly(&game, &order, &route, &play_options(screen, request, &game)?)?;
    Ok(html! {
        (what_came_of(screen, request, &attempt))
        @if let Attempt::Finished(flight) = &attempt {
            data data-sets="via" value=(route.waypoints_ahead(&order, &flight.entry).join(", ")) {}
        }
    })
}

/// A run in progress is pinned to its rules, seed and last entry, so that typed dice never land on another roll.
fn play_options(screen: &Screen, request: &Request, game: &Game) -> Result<PlayOptions> {
    if request.given("rules").is_some_and(|pinned| pinned != rules_version(screen)) {
        return Err(error!("the rules changed in the middle of this run").hint("nothing was saved; start it again"));
    }
    let mut dice: Vec<GivenDice> = request.list("dice").iter().flat_map(|typed| typed.parse()).collect();
    dice.extend(game.real_dice());
    if request.given("ask").is_some() {
        dice.push(GivenDice::asked_for(None));
    }
    Ok(PlayOptions {
        dice,
        seed: request.field("seed").parse().ok(),
        secret: request.given("secret").is_some(),
        dry_run: request.given("dry_run").is_some(),
        last_entry: head(request)?,
        answers: Some(request.all("answer").map(str::to_owned).collect()),
    })
}

fn rules_version(screen: &Screen) -> String {
    screen.live().map_or(0, |live| live.version()).to_string()
}

fn what_came_of(screen: &Screen, request: &Request, attempt: &Attempt) -> Markup {
    match attempt {
        Attempt::Finished(finished) => entries::outcome(finished),
        Attempt::Paused(pause) => entries::question(request, &pause.question, &fields_to_go_on(screen, request, pause)),
    }
}

/// What the question's form must send back, besides its answer.
fn fields_to_go_on(screen: &Screen, request: &Request, pause: &Pause) -> Vec<(String, String)> {
    let mut fields = request.fields.clone();
    fields.retain(|(name, _)| !["answer", "seed", "rules"].contains(&name.as_str()));
    fields.push(("seed".to_owned(), pause.seed.to_string()));
    fields.push(("rules".to_owned(), rules_version(screen)));
    for answer in &pause.question.earlier_answers {
        fields.push(("answer".to_owned(), answer.clone()));
    }
    fields
}

fn figure(screen: &Screen, request: &Request) -> Result<Markup> {
    let file = workshop::set_figure(&screen.game()?, request.field("path"), request.field("value"))?;
    let shown = file.strip_prefix(&screen.folder()?.0).unwrap_or(&file);
    Ok(html! { p.done { "Wrote " code { (request.field("path")) } " to " code { (shown.display()) } "." } })
}

fn start(screen: &Arc<Screen>, request: &Request) -> Result<Markup> {
    let name = request.field("folder");
    if screen.live().is_some() {
        return Err(error!("a campaign is open already").hint("load the page again"));
    } else if name.is_empty() || !name.chars().all(|c| c.is_alphanumeric() || " -_'".contains(c)) {
        return Err(
            error!("`{name}` cannot name the campaign's folder").hint("use letters, digits, spaces and hyphens")
        );
    }
    let (system, ship) = request.field("ship").split_once('/').unwrap_or_default();
    let given = ["ship.name", CASH, AT]
        .into_iter()
        .filter_map(|name| Some(Assignment { name: name.into(), value: request.given(name)?.into() }));
    let beginning = Beginning {
        folder: name.into(),
        stack: Some(vec![request.field("system").to_owned()]),
        packs: screen.selection.packs.clone(),
        maps: request.given("map_file").or(request.given("map")).map(Into::into).into_iter().collect(),
        date: request.given("date").map(str::to_owned),
        ship: (system == request.field("system")).then(|| ship.to_owned()),
        assignments: given.collect(),
    };
    campaign::create(&beginning)?;
    screen.open(Folder(beginning.folder)).map(|()| html! { p.done data-reload { "The campaign has begun." } })
}
