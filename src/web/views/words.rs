//! Text that was written for a terminal, set for a page.

use maud::{Markup, html};

use crate::campaign::CommandWords;
use crate::script::Value;

/// A script's name or value, as a person would write it.
pub fn plain(name: &str) -> String {
    match name {
        "true" => "yes".to_owned(),
        "false" => "no".to_owned(),
        _ => name.replace('_', " "),
    }
}

/// A message, with what it puts between backticks set as code.
pub fn message(text: &str) -> Markup {
    let has_lone_backtick = text.matches('`').count() % 2 == 1;
    if has_lone_backtick {
        return html! { (text) };
    }
    html! {
        @for (index, part) in text.split('`').enumerate() {
            @let is_between_backticks = index % 2 == 1;
            @if is_between_backticks { code { (part) } } @else { (part) }
        }
    }
}

pub fn value(value: &Value) -> String {
    plain(&value.to_string())
}

/// `pay amount=5 for="a bribe"`, without its punctuation.
pub fn command(command: &CommandWords) -> Markup {
    html! {
        strong { (plain(&command.name)) }
        @for given in &command.assignments { " " span.name { (plain(&given.name)) } " " (given.value) }
    }
}
