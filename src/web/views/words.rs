//! Text that was written for a terminal, set for a page.

use maud::{Markup, html};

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
    if text.matches('`').count() % 2 == 1 {
        return html! { (text) };
    }
    html! { @for (index, part) in text.split('`').enumerate() { @if index % 2 == 1 { code { (part) } } @else { (part) } } }
}

/// `pay amount=5 for="a bribe"`, without its punctuation.
pub fn command(command: &str) -> Markup {
    let words = shlex::split(command).unwrap_or_else(|| vec![command.to_owned()]);
    html! {
        @for (index, word) in words.iter().enumerate() {
            @match word.split_once('=') {
                _ if index == 0 => strong { (plain(word)) },
                Some((name, value)) => { " " span.name { (plain(name)) } " " (value) },
                None => { " " (word) },
            }
        }
    }
}
