//! The crew, each in a few words.

use maud::{Markup, html};

use crate::names::key::NAME;
use crate::pack::{Content, Node, Sheet};

pub(super) fn list(sheet: &Sheet) -> Markup {
    let names = sheet.crew_names();
    html! {
        @if !sheet.crew().is_empty() {
            details data-key="crew" {
                summary { "Crew: " (names.join(", ")) }
                dl.facts {
                    @for (name, person) in names.iter().zip(sheet.crew()) {
                        div { dt { (name) } dd { (particulars(person)) } }
                    }
                }
            }
        }
    }
}

/// Such as `posts pilot; skills pilot 1, gunnery 2; education 7`.
fn particulars(person: &Node) -> String {
    let mut said = Vec::new();
    for (key, property) in person.properties() {
        if key != NAME && says_something(&property.value) {
            said.push(format!("{} {}", key.replace('_', " "), in_words(&property.value)));
        }
    }
    said.join("; ")
}

fn says_something(node: &Node) -> bool {
    match &node.content {
        Content::Nothing | Content::Verb(..) => false,
        Content::Bool(flag) => *flag,
        Content::Number(number) => *number != 0.0,
        Content::Text(text) => !text.is_empty(),
        Content::List(items) => !items.is_empty(),
        Content::Record(fields) | Content::Map(fields) => !fields.is_empty(),
    }
}

/// With none of RON's quotes, brackets and colons.
fn in_words(node: &Node) -> String {
    match &node.content {
        Content::Text(text) => text.clone(),
        Content::List(items) => {
            let items: Vec<String> = items.iter().map(in_words).collect();
            items.join(", ")
        }
        Content::Record(fields) | Content::Map(fields) => {
            let mut pairs = Vec::new();
            for (key, property) in fields {
                pairs.push(format!("{key} {}", in_words(&property.value)));
            }
            pairs.join(", ")
        }
        Content::Nothing | Content::Verb(..) | Content::Bool(_) | Content::Number(_) => node.to_short_ron(),
    }
}
