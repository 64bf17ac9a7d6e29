//! The rule tables, with the layer behind each value. Changing one writes a house rule.

use maud::{Markup, html};

use super::{parts, words};
use crate::Result;
use crate::names::pack::is_house;
use crate::names::table::{PRICES, SHIP};
use crate::web::request::Request;
use crate::web::screen::Screen;
use crate::workshop::{self, Figure};

pub(super) fn page(screen: &Screen, request: &Request) -> Result<Markup> {
    let game = screen.game()?;
    let mut names: Vec<&str> = game.rules().data.names().filter(|&name| name != SHIP).collect();
    let usual = if names.contains(&PRICES) { PRICES } else { names.last().copied().unwrap_or_default() };
    names.sort_unstable();
    let chosen = request.given("table").unwrap_or(usual);
    let figures = workshop::show(&game.host, Some(&format!("{chosen}.ron")))?.figures;
    Ok(html! {
        .columns.narrow-first {
            (table_list(request, &names, chosen))
            .editor {
                (parts::outcome_slot())
                (figure_list(request, chosen, &figures))
            }
        }
    })
}

fn table_list(request: &Request, names: &[&str], chosen: &str) -> Markup {
    html! {
        section #names.panel data-live {
            h2 { "Tables" }
            nav.list aria-label="Tables" {
                @for &name in names {
                    @let current = if name == chosen { Some("page") } else { None };
                    a href=(request.link("/tables", &[("table", name)])) aria-current=[current] { (title(name)) }
                }
            }
            p.minor { "Change a figure and press Enter. It is written as a line of your house rules." }
        }
    }
}

fn figure_list(request: &Request, table: &str, figures: &[Figure]) -> Markup {
    html! {
        section #figures.panel data-live {
            h2 { (title(table)) }
            @for figure in figures { (figure_form(request, table, figure)) }
            @if figures.is_empty() { p.minor { "This table is empty." } }
        }
    }
}

fn title(table: &str) -> String {
    table.replace('_', " ")
}

fn figure_form(request: &Request, table: &str, figure: &Figure) -> Markup {
    let path_within_table = figure.path.get(table.len() + 1..).unwrap_or(&figure.path);
    let is_house_rule = is_house(&figure.pack);
    html! {
        @if !figure.about.is_empty() { p.about { (words::message(&figure.about)) } }
        form.figure.changed[is_house_rule] method="post" action=(request.link("/figure", &[])) {
            (parts::hidden("path", &figure.path))
            label {
                span { (path_within_table) }
                input id={ "figure-" (figure.path) } name="value" value=(figure.typed) autocomplete="off";
            }
            span.minor title={ (figure.file) ":" (figure.line) } { (figure.pack) ", line " (figure.line) }
        }
    }
}
