//! A procedure's form, made from its declared inputs, and the odds that go with it.

use maud::{Markup, html};

use super::parts;
use crate::Result;
use crate::campaign::{Game, Listed, OfferedInput};
use crate::map::short_name;
use crate::odds::{self, ELAPSED, Options, percent};
use crate::route::Ship;
use crate::script::{InputKind, World};
use crate::web::request::{INPUT, Request};
use crate::web::screen::Screen;

/// A form opens on the first of these that the rules have.
const USUAL: [&str; 3] = ["trip", "jump", "wait"];
/// With more inputs than this, the later ones are folded away.
const INPUTS_SHOWN: usize = 6;
/// A field with more values than this is summed up rather than drawn.
const MOST_BARS: usize = 10;

pub(super) fn options(procedures: &[Listed], chosen: &str) -> Markup {
    html! {
        @for together in procedures.chunk_by(|a, b| a.pack == b.pack) {
            optgroup label=(together[0].pack) {
                @for listed in together.iter().filter(|listed| !listed.step || listed.name == chosen) {
                    option value=(listed.name) selected[listed.name == chosen] { (listed.name.replace('_', " ")) }
                }
            }
        }
    }
}

pub(super) fn procedure(game: &Game, world: &World, request: &Request) -> Result<Markup> {
    let usual = USUAL.into_iter().find(|name| game.rules().procedure(name).is_ok());
    let name =
        request.given("procedure").filter(|name| game.rules().procedure(name).is_ok()).or(usual).unwrap_or_default();
    let offer = game.offer(world, name)?;
    let (first, later) =
        offer.inputs.split_at(if offer.inputs.len() > INPUTS_SHOWN + 1 { INPUTS_SHOWN } else { offer.inputs.len() });
    Ok(html! {
        form #picker.bar data-live action="/" data-submit-on-change {
            (parts::token(request))
            label.large { span.unseen { "Procedure" } select name="procedure" { (options(&game.procedures()?, name)) } }
            p.minor { (offer.about) }
        }
        form #procedure data-live data-keeps=(name) data-feeds="odds" method="post" action=(request.link("/run", &[])) {
            (parts::hidden("procedure", name))
            .fields { @for input in first { (field(request, input)) } }
            details data-key="more" {
                summary { @if later.is_empty() { "Your last word" } @else { "More inputs, and your last word" } }
                .fields {
                    @for input in later { (field(request, input)) }
                    (parts::text_field(request, "Real dice", "dice", "plot=3 4, jump=ask"))
                    (parts::text_field(request, "Modifiers", "modifiers", "jump=+1 good charts"))
                    (parts::text_field(request, "Chosen rows", "rows", "jump=inaccurate"))
                    (parts::text_field(request, "Figures and steps’ inputs", "more", "ship.jump=2"))
                }
            }
            .bar {
                button #go.primary { @if offer.quote { "Work it out" } @else { "Play" } }
                @if !offer.quote {
                    button name="dry_run" value="yes" { "Dry run" }
                    label.check { input type="checkbox" name="ask"; "I roll the dice" }
                    label.check { input type="checkbox" name="secret"; "Secret" }
                }
            }
            datalist #places { @for place in nearby(game, world) { option value=(place) {} } }
        }
        #odds data-src=(request.link("/odds", &[])) {}
    })
}

/// A field left empty takes its default, which it shows faintly.
fn field(request: &Request, input: &OfferedInput) -> Markup {
    let name = format!("{INPUT}{}", input.name);
    let unset = match (&input.ask, &input.default) {
        (Some(_), _) => "asked when it comes up",
        (None, default) => default.as_deref().unwrap_or_default(),
    };
    let flags = ["true", "false"].map(str::to_owned);
    let choices = if input.kind == InputKind::Boolean { &flags[..] } else { &input.choices };
    html! {
        label title=(input.about) {
            span { (input.name.replace('_', " ")) }
            @if matches!(input.kind, InputKind::Choice | InputKind::Boolean) {
                select name=(name) required[input.required] {
                    option value="" { (unset) @if input.default.is_some() && input.ask.is_none() { " (default)" } }
                    @for choice in choices { option selected[choice == request.field(&name)] { (choice) } }
                }
            } @else {
                input name=(name) value=(request.field(&name)) placeholder=(unset) required[input.required && input.ask.is_none()] autocomplete="off"
                    list=[(input.kind == InputKind::Place).then_some("places")];
            }
            small { (input.about) }
        }
    }
}

/// The worlds in the ship's range, by names that cannot be mistaken.
fn nearby(game: &Game, world: &World) -> Vec<String> {
    let map = game.rules().atlas.map().ok().flatten();
    let Some((map, here)) = map.and_then(|map| Some((map, map.locate(&game.host.place_in(world))?))) else {
        return Vec::new();
    };
    let range = Ship::of(game, world).map_or(1, |ship| ship.range.min(6));
    let name = |full: String| {
        if map.worlds.len() < 10_000 && map.find(short_name(&full)).is_ok() {
            short_name(&full).to_owned()
        } else {
            full
        }
    };
    map.near(here, range).into_iter().map(|(hex, _)| name(map.name_of(hex))).collect()
}

/// The chances of what the form would do, before it is done.
pub(super) fn odds(screen: &Screen, request: &Request) -> Result<Markup> {
    let order = request.order()?;
    let game = screen.game()?.with_overrides(&order.overrides())?;
    let (rules, world) = (&**game.rules(), game.world()?);
    let is_given = |input: &OfferedInput| order.assignments.iter().any(|given| given.name == input.name);
    if !game.offer(&world, &order.procedure)?.inputs.iter().all(|input| !input.required || is_given(input)) {
        return Ok(html! {});
    }
    let odds = odds::of_procedure(
        &game.host,
        &world,
        &order.prepare(&game.host)?,
        &Options { hurried: true, ..Options::default() },
    )?;
    let charts = odds.charts(Some(rules), &odds.shown_fields(Some(rules), &[])?);
    let (drawn, summed): (Vec<_>, Vec<_>) = charts
        .iter()
        .partition(|chart| !chart.numeric && chart.field != ELAPSED && (2..=MOST_BARS).contains(&chart.bars.len()));
    Ok(html! {
        @if !charts.is_empty() { h3 { "Odds " span.tag { (odds.method) } } }
        @for (reason, chance) in &odds.refused { p.notice { "Refused " (percent(*chance)) " of the time: " (reason) } }
        @for chart in drawn.iter().take(1) {
            table.chances { @for bar in &chart.bars {
                tr { th { (bar.label) } td.wide { progress value=(bar.chance) {} } td.number { (bar.percent) } td.number.minor { (bar.one_in) } }
            } }
        }
        dl.facts {
            @for chart in drawn.iter().skip(1) {
                div { dt { (chart.field.replace('_', " ")) } dd { (chart.bars.iter().map(|bar| format!("{} {}", bar.label, bar.percent)).collect::<Vec<_>>().join(", ")) } }
            }
            @for chart in summed {
                div { dt { (chart.field.replace('_', " ")) } dd { @if let [only] = &chart.bars[..] { (only.label) } @else if chart.numeric { (chart.summary) } @else { "varies" } } }
            }
        }
    })
}
