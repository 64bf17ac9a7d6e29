//! What the buttons do. Each answers with the piece of page that says what came of it.

use std::path::PathBuf;
use std::sync::Arc;

use axum::http::StatusCode;
use maud::{Markup, html};

use super::reply::Reply;
use super::request::Request;
use super::screen::{Screen, already_open};
use super::views::{entries, parts};
use crate::campaign::{self, ActedOn, Assignment, Attempt, Beginning, Folder, Game, Pause, PlayOptions};
use crate::names::input::{AT, CASH, SHIP_NAME};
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
    match outcome {
        Ok(markup) => Reply::html(StatusCode::OK, markup),
        Err(error) => Reply::html(StatusCode::CONFLICT, parts::error(&error)),
    }
}

/// The last entry that the page knew of. Nothing is done if there has been another since.
fn last_entry_seen(request: &Request) -> Result<i64> {
    let seen = request.field("head").parse();
    seen.map_err(|_| error!("the page did not say what it was looking at").hint("load it again"))
}

fn chosen_entry(request: &Request) -> Option<i64> {
    request.field("entry").parse().ok()
}

fn undo(screen: &Screen, request: &Request) -> Result<Markup> {
    let undone = screen.journal()?.undo(Some(last_entry_seen(request)?))?;
    Ok(acted_on("Undid", &undone))
}

fn redo(screen: &Screen, request: &Request) -> Result<Markup> {
    let redone = screen.journal()?.redo(Some(last_entry_seen(request)?))?;
    Ok(acted_on("Redid", &redone))
}

fn reveal(screen: &Screen, request: &Request) -> Result<Markup> {
    let revealed = screen.journal()?.reveal(chosen_entry(request), Some(last_entry_seen(request)?))?;
    Ok(acted_on("Revealed", &revealed))
}

fn catch_up(screen: &Screen, request: &Request) -> Result<Markup> {
    let passed = screen.journal()?.catch_up(chosen_entry(request), Some(last_entry_seen(request)?))?;
    Ok(acted_on("Let the players past", &passed))
}

fn acted_on(verb: &str, acted_on: &ActedOn) -> Markup {
    html! { p.done { (verb) " " strong { (acted_on.entry.action.command()) } "." } }
}

fn run(screen: &Screen, request: &Request) -> Result<Markup> {
    let order = request.order()?;
    let game = screen.game()?.with_overrides(&order.overrides())?;
    let attempt = game.run(&order, &play_options(screen, request, &game)?)?;
    Ok(what_came_of(screen, request, &attempt))
}

fn fly(screen: &Screen, request: &Request) -> Result<Markup> {
    let game = screen.game()?;
    let order = request.route_order()?;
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
    Ok(PlayOptions {
        dice: given_dice(request, game),
        seed: request.field("seed").parse().ok(),
        secret: request.given("secret").is_some(),
        dry_run: request.given("dry_run").is_some(),
        last_entry: Some(last_entry_seen(request)?),
        answers: Some(request.all("answer").map(str::to_owned).collect()),
    })
}

fn given_dice(request: &Request, game: &Game) -> Vec<GivenDice> {
    let mut dice = GivenDice::parse_all(request.field("dice"));
    dice.extend(game.real_dice());
    if request.given("ask").is_some() {
        dice.push(GivenDice::asked_for(None));
    }
    dice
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
    let path = request.field("path");
    let file = workshop::set_figure(&screen.game()?, path, request.field("value"))?;
    let Folder(campaign) = screen.folder()?;
    let file_in_campaign = file.strip_prefix(campaign).unwrap_or(&file);
    Ok(html! { p.done { "Wrote " code { (path) } " to " code { (file_in_campaign.display()) } "." } })
}

fn start(screen: &Arc<Screen>, request: &Request) -> Result<Markup> {
    if screen.live().is_some() {
        return Err(already_open());
    }
    let beginning = beginning(screen, request)?;
    campaign::create(&beginning)?;
    screen.open(Folder(beginning.folder))?;
    Ok(html! { p.done data-reload { "The campaign has begun." } })
}

/// The campaign that the start form describes.
fn beginning(screen: &Screen, request: &Request) -> Result<Beginning> {
    let mut maps = Vec::new();
    if let Some(map) = request.given("map_file").or(request.given("map")) {
        maps.push(PathBuf::from(map));
    }
    let mut assignments = Vec::new();
    for name in [SHIP_NAME, CASH, AT] {
        if let Some(value) = request.given(name) {
            assignments.push(Assignment::new(name, value));
        }
    }
    Ok(Beginning {
        folder: new_folder(request.field("folder"))?,
        stack: Some(vec![request.field("system").to_owned()]),
        packs: screen.selection.packs.clone(),
        maps,
        date: request.given("date").map(str::to_owned),
        ship: stock_ship(request),
        assignments,
    })
}

/// A bare name, so that a page cannot write anywhere but where the server was started.
fn new_folder(name: &str) -> Result<PathBuf> {
    let is_bare = name.chars().all(|c| c.is_alphanumeric() || " -_'".contains(c));
    if name.is_empty() || !is_bare {
        let error = error!("`{name}` cannot name the campaign's folder");
        return Err(error.hint("use letters, digits, spaces and hyphens"));
    }
    Ok(PathBuf::from(name))
}

/// The form offers every system's ships, as `system/ship`. One of another system does not count.
fn stock_ship(request: &Request) -> Option<String> {
    let (system, ship) = request.field("ship").split_once('/').unwrap_or_default();
    if system == request.field("system") { Some(ship.to_owned()) } else { None }
}
