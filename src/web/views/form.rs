//! A procedure's form, made from its declared inputs.

use maud::{Markup, html};

use super::parts;
use super::words::{self, plain};
use crate::Result;
use crate::campaign::{FormInput, Game, ListedProcedure};
use crate::names::procedure::{JUMP, TRIP, WAIT};
use crate::route::Ship;
use crate::script::{InputKind, Situation};
use crate::web::request::{Request, field_for_input};

/// A form opens on the first of these that the rules have.
const USUAL: [&str; 3] = [TRIP, JUMP, WAIT];
/// With more inputs than this, the later ones are folded away.
const INPUTS_SHOWN: usize = 6;

pub(super) fn options(procedures: &[ListedProcedure], chosen: &str) -> Markup {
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

pub(super) fn procedure(game: &Game, situation: &Situation, request: &Request) -> Result<Markup> {
    let usual = USUAL.into_iter().find(|name| game.rules().procedure(name).is_ok());
    let name =
        request.given("procedure").filter(|name| game.rules().procedure(name).is_ok()).or(usual).unwrap_or_default();
    let form = game.form(situation, name)?;
    let (first, later) =
        form.inputs.split_at(if form.inputs.len() > INPUTS_SHOWN + 1 { INPUTS_SHOWN } else { form.inputs.len() });
    Ok(html! {
        form #picker.bar action="/" data-in-place data-submit-on-change {
            (parts::token(request))
            label #procedures.large data-live { span.unseen { "Procedure" } select name="procedure" { (options(&game.procedures()?, name)) } }
            p #about.minor data-live { (words::message(&form.about)) }
        }
        form #procedure data-live data-keeps=(name) data-feeds="odds" method="post" action=(request.link("/run", &[])) {
            (parts::hidden("procedure", name))
            .fields { @for input in first { (field(request, input)) } }
            details data-key="more" {
                summary { @if later.is_empty() { "Dice and rulings" } @else { "More inputs, dice and rulings" } }
                .fields {
                    @for input in later { (field(request, input)) }
                    (parts::text_field(request, "Real dice", "dice", "roll=3 4, roll=ask"))
                    (parts::text_field(request, "Modifiers", "modifiers", "roll=+1 reason"))
                    (parts::text_field(request, "Chosen rows", "rows", "table=row"))
                    (parts::text_field(request, "Secret rolls", "secret_rolls", "roll, roll"))
                    (parts::text_field(request, "Figures and steps’ inputs", "more", "ship.field=value"))
                }
            }
            .bar {
                button #go.primary { @if form.quote { "Work it out" } @else { "Play" } }
                @if !form.quote {
                    button name="dry_run" value="yes" { "Dry run" }
                    (parts::tick_box(request, "I roll the dice", "ask"))
                    (parts::tick_box(request, "Secret", "secret"))
                }
            }
            datalist #places { @for place in nearby(game, situation) { option value=(place) {} } }
        }
        #odds data-src=(request.link("/odds", &[])) {}
    })
}

/// A field left empty takes its default, which it shows faintly.
fn field(request: &Request, input: &FormInput) -> Markup {
    let name = field_for_input(&input.name);
    let unset = if_left_empty(input);
    let flags = ["true", "false"].map(str::to_owned);
    let choices = if input.kind == InputKind::Boolean { &flags[..] } else { &input.choices };
    html! {
        label title=(input.about) {
            span { (input.name.replace('_', " ")) }
            @if matches!(input.kind, InputKind::Choice | InputKind::Boolean) {
                select name=(name) required[input.required && input.ask.is_none()] {
                    option value="" { (unset) }
                    @for choice in choices { option value=(choice) selected[choice == request.field(&name)] { (plain(choice)) } }
                }
            } @else {
                input name=(name) value=(request.field(&name)) placeholder=(unset) required[input.required && input.ask.is_none()] autocomplete="off"
                    list=[(input.kind == InputKind::Place).then_some("places")];
            }
            small { (words::message(&input.about)) }
        }
    }
}

pub(super) fn if_left_empty(input: &FormInput) -> String {
    match (&input.ask, &input.default) {
        (Some(_), _) => "asked when it comes up".to_owned(),
        (None, Some(default)) if matches!(input.kind, InputKind::Choice | InputKind::Boolean) => {
            format!("{} (default)", plain(default))
        }
        (None, default) => default.clone().unwrap_or_default(),
    }
}

/// The worlds in the ship's range, by names that cannot be mistaken.
fn nearby(game: &Game, situation: &Situation) -> Vec<String> {
    let map = game.rules().atlas.map().ok().flatten();
    let Some((map, here)) = map.and_then(|map| Some((map, map.locate(&game.host.place_in(situation))?))) else {
        return Vec::new();
    };
    let range = Ship::of(game, situation).map_or(1, |ship| ship.range.min(6));
    let name = |full: crate::map::Place| {
        if map.world_count() < 10_000 && map.find(full.short_name()).is_ok() {
            full.short_name().to_owned()
        } else {
            full.to_string()
        }
    };
    map.near(here, range).into_iter().map(|(hex, _)| name(map.name_of(hex))).collect()
}
