//! Outside a campaign: the form that starts one.

use maud::{Markup, html};

use super::parts;
use crate::Result;
use crate::campaign::Selection;
use crate::map::SAMPLE;
use crate::pack::{COMMON, DEFAULT_SYSTEM, Rules};
use crate::web::request::Request;
use crate::web::screen::Screen;

pub(super) fn page(screen: &Screen, request: &Request) -> Result<Markup> {
    let load = |name: String| {
        Rules::load(&Selection { stack: Some(vec![name]), ..screen.selection.clone() }.recipe().ok()?).ok()
    };
    let systems: Vec<Rules> =
        screen.selection.library().names().into_iter().filter(|name| name != COMMON).filter_map(load).collect();
    let usual = screen.selection.stack.as_ref().and_then(|stack| stack.last()).map_or(DEFAULT_SYSTEM, String::as_str);
    Ok(html! {
        section.panel.start {
            h1 { "Start a campaign" }
            form #start method="post" action=(request.link("/start", &[])) {
                fieldset {
                    legend { "Rule system" }
                    @for rules in &systems {
                        @let (name, manifest) = (&rules.stack[0], rules.layers.last().map(|layer| &layer.manifest));
                        label.system {
                            input type="radio" name="system" value=(name) checked[name == usual];
                            span { strong { (name) } " " (manifest.and_then(|manifest| manifest.title.as_deref()).unwrap_or_default()) small { (manifest.and_then(|manifest| manifest.credit.as_deref()).unwrap_or_default()) } }
                        }
                    }
                }
                .fields {
                    label { span { "Folder to keep it in" } input name="folder" value="my-campaign" required; }
                    label { span { "Ship" } select name="ship" {
                        option value="" { "The system’s sample ship" }
                        @for rules in &systems { @for (key, ship) in rules.data.get("stock_ships")?.into_iter().flat_map(|ships| ships.entries()) {
                            option value={ (rules.stack[0]) "/" (key) } data-system=(rules.stack[0]) { (ship.value.get("name").and_then(|name| name.as_text()).unwrap_or(key)) }
                        } }
                    } }
                    (parts::text_field(request, "Its name", "ship.name", "optional"))
                    (parts::choice(request, "Map", "map", [(SAMPLE.0, "The sample sector"), ("", "No map")]))
                    (parts::text_field(request, "Or your own sector file", "map_file", "its path"))
                    (parts::text_field(request, "Where the ship is", "at", "optional"))
                    (parts::text_field(request, "Date", "date", "001-1105"))
                    (parts::text_field(request, "Cash", "cash", "optional"))
                }
                button #begin.primary { "Begin" }
            }
            #outcome aria-live="polite" {}
        }
    })
}
