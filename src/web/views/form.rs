//! A procedure's form, made from its declared inputs.

use maud::{Markup, html};

use super::parts;
use super::words::{self, plain};
use crate::Result;
use crate::campaign::{Form, FormInput, Game, ListedProcedure};
use crate::map::{Hex, Map};
use crate::names::procedure::{JUMP, TRIP, WAIT};
use crate::route::Ship;
use crate::script::{InputKind, Situation};
use crate::web::request::{Request, field_for_input};

/// A form opens on the first of these that the rules have.
const USUAL: [&str; 3] = [TRIP, JUMP, WAIT];
/// With more inputs than this, the later ones are folded away.
const INPUTS_SHOWN: usize = 6;
/// How many parsecs away a world may be and still be suggested, however far the ship can go.
const FARTHEST_SUGGESTED: i32 = 6;
/// On a map of this many worlds, it takes too long to find out whether a short name is the only one.
const HUGE_MAP: usize = 10_000;

pub(super) fn procedure(game: &Game, situation: &Situation, request: &Request) -> Result<Markup> {
    let name = chosen_procedure(game, request);
    let form = game.form(situation, name)?;
    let procedures = game.procedures()?;
    Ok(html! {
        form #picker.bar action="/" data-in-place data-submit-on-change {
            (parts::token(request))
            label #procedures.large data-live {
                span.unseen { "Procedure" }
                (procedure_select(&procedures, name))
            }
            p #about.minor data-live { (words::message(&form.about)) }
        }
        form #procedure data-live data-keeps=(name) data-feeds="odds" method="post" action=(request.link("/run", &[])) {
            (parts::hidden("procedure", name))
            (fields(request, &form.inputs))
            (buttons(request, &form))
            datalist #places { @for place in nearby(game, situation) { option value=(place) {} } }
        }
        #odds data-src=(request.link("/odds", &[])) {}
    })
}

fn chosen_procedure<'a>(game: &Game, request: &'a Request) -> &'a str {
    let exists = |name: &str| game.rules().procedure(name).is_ok();
    match request.given("procedure") {
        Some(name) if exists(name) => name,
        _ => USUAL.into_iter().find(|name| exists(name)).unwrap_or_default(),
    }
}

/// Grouped by pack. A step is listed only if it is the one that is chosen.
pub(super) fn procedure_select(procedures: &[ListedProcedure], chosen: &str) -> Markup {
    html! {
        select name="procedure" {
            @for same_pack in procedures.chunk_by(|a, b| a.pack == b.pack) {
                optgroup label=(same_pack[0].pack) {
                    @for listed in same_pack {
                        @let is_chosen = listed.name == chosen;
                        @if is_chosen || !listed.step {
                            option value=(listed.name) selected[is_chosen] { (listed.name.replace('_', " ")) }
                        }
                    }
                }
            }
        }
    }
}

fn fields(request: &Request, inputs: &[FormInput]) -> Markup {
    // A single input is not worth folding away.
    let shown_count = if inputs.len() > INPUTS_SHOWN + 1 { INPUTS_SHOWN } else { inputs.len() };
    let (shown, folded) = inputs.split_at(shown_count);
    html! {
        .fields { @for input in shown { (field(request, input)) } }
        details data-key="more" {
            summary { @if folded.is_empty() { "Dice and rulings" } @else { "More inputs, dice and rulings" } }
            .fields {
                @for input in folded { (field(request, input)) }
                (parts::text_field(request, "Real dice", "dice", "roll=3 4, roll=7, roll=ask"))
                (parts::text_field(request, "Modifiers", "modifiers", "roll=+1 reason"))
                (parts::text_field(request, "Chosen rows", "rows", "table=row"))
                (parts::text_field(request, "Secret rolls", "secret_rolls", "roll, roll"))
                (parts::text_field(request, "Figures and steps’ inputs", "more", "ship.field=value"))
            }
        }
    }
}

fn buttons(request: &Request, form: &Form) -> Markup {
    html! {
        .bar {
            @if form.quote {
                button #go.primary { "Work it out" }
            } @else {
                button #go.primary { "Play" }
                button name="dry_run" value="yes" { "Dry run" }
                (parts::tick_box(request, "I roll the dice", "ask"))
                (parts::tick_box(request, "Secret", "secret"))
            }
        }
    }
}

/// A field left empty takes its default, which it shows faintly.
fn field(request: &Request, input: &FormInput) -> Markup {
    let name = field_for_input(&input.name);
    let given = request.field(&name);
    html! {
        label title=(input.about) {
            span { (input.name.replace('_', " ")) }
            @if is_chosen_from_a_list(input) { (select(input, &name, given)) } @else { (text_box(input, &name, given)) }
            small { (words::message(&input.about)) }
        }
    }
}

fn select(input: &FormInput, name: &str, given: &str) -> Markup {
    let choices: Vec<&str> = match input.kind {
        InputKind::Boolean => vec!["true", "false"],
        _ => input.choices.iter().map(String::as_str).collect(),
    };
    html! {
        select name=(name) required[must_be_filled(input)] {
            option value="" { (if_left_empty(input)) }
            @for choice in choices { option value=(choice) selected[choice == given] { (plain(choice)) } }
        }
    }
}

fn text_box(input: &FormInput, name: &str, given: &str) -> Markup {
    let suggestions = if input.kind == InputKind::Place { Some("places") } else { None };
    html! {
        input name=(name) value=(given) placeholder=(if_left_empty(input)) required[must_be_filled(input)]
            autocomplete="off" list=[suggestions];
    }
}

fn is_chosen_from_a_list(input: &FormInput) -> bool {
    matches!(input.kind, InputKind::Choice | InputKind::Boolean)
}

fn must_be_filled(input: &FormInput) -> bool {
    input.required && input.ask.is_none()
}

pub(super) fn if_left_empty(input: &FormInput) -> String {
    if input.ask.is_some() {
        return "asked when it comes up".to_owned();
    }
    match &input.default {
        Some(default) if is_chosen_from_a_list(input) => format!("{} (default)", plain(default)),
        Some(default) => default.clone(),
        None => String::new(),
    }
}

/// The worlds in the ship's range.
fn nearby(game: &Game, situation: &Situation) -> Vec<String> {
    let Ok(Some(map)) = game.rules().atlas.map() else { return Vec::new() };
    let Some(here) = map.locate(&game.host.place_in(situation)) else { return Vec::new() };
    let range = Ship::of(game, situation).map_or(1, |ship| ship.range.min(FARTHEST_SUGGESTED));
    map.near(here, range).into_iter().map(|(hex, _)| unmistakable_name(map, hex)).collect()
}

fn unmistakable_name(map: &Map, hex: Hex) -> String {
    let place = map.name_of(hex);
    let short_name_will_do = map.world_count() < HUGE_MAP && map.find(place.short_name()).is_ok();
    if short_name_will_do { place.short_name().to_owned() } else { place.to_string() }
}
