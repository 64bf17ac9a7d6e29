//! The rule tables, with the layer behind each value. Changing one writes a house rule.

use maud::{Markup, html};

use super::{parts, words};
use crate::Result;
use crate::pack::HOUSE;
use crate::web::request::Request;
use crate::web::screen::Screen;
use crate::workshop::{self, Figure};

pub(super) fn page(screen: &Screen, request: &Request) -> Result<Markup> {
    let game = screen.game()?;
    let mut names: Vec<&str> = game.rules().data.names().filter(|&name| name != "ship").collect();
    let usual = names.iter().find(|&&name| name == "prices").or(names.last()).copied().unwrap_or_default();
    names.sort_unstable();
    let chosen = request.given("table").unwrap_or(usual);
    let figures = workshop::show(game.rules(), Some(&format!("{chosen}.ron")))?.figures;
    Ok(html! {
        .columns.narrow-first {
            section #names.panel data-live {
                h2 { "Tables" }
                nav.list aria-label="Tables" { @for name in names {
                    a href=(request.link("/tables", &[("table", name)])) aria-current=[(name == chosen).then_some("page")] { (name.replace('_', " ")) }
                } }
                p.minor { "Change a figure and press Enter. It is written as a line of your house rules." }
            }
            .editor {
                (parts::outcome_slot())
                section #figures.panel data-live {
                    h2 { (chosen.replace('_', " ")) }
                    @for figure in &figures { (row(request, chosen, figure)) }
                    @if figures.is_empty() { p.minor { "This table is empty." } }
                }
            }
        }
    })
}

fn row(request: &Request, table: &str, figure: &Figure) -> Markup {
    html! {
        @if !figure.about.is_empty() { p.about { (words::message(&figure.about)) } }
        form.figure.changed[figure.pack.starts_with(HOUSE)] method="post" action=(request.link("/figure", &[])) {
            (parts::hidden("path", &figure.path))
            label { span { (figure.path.get(table.len() + 1..).unwrap_or(&figure.path)) } input id={ "figure-" (figure.path) } name="value" value=(figure.typed) autocomplete="off"; }
            span.minor title={ (figure.file) ":" (figure.line) } { (figure.pack) ", line " (figure.line) }
        }
    }
}
