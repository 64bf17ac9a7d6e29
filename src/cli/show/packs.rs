//! The packs that there are, and what a ship lacks for those in force.

use crate::cli::page::{ACCENT, BOLD, DIM, GOOD, PLAIN, Page, left};
use crate::names::key::CREW;
use crate::pack::{Layer, Rules, Sheet};

pub fn list(page: &mut Page, layers: &[Layer], rules: &Rules) {
    let mut rows = Vec::new();
    for Layer { pack, manifest } in layers {
        let title = manifest.title.as_deref().unwrap_or("House rules");
        rows.push(vec![left(ACCENT, &pack.name), left(GOOD, standing(rules, &pack.name)), left(PLAIN, title)]);
        if let Some(credit) = &manifest.credit
            && !credit.is_empty()
        {
            rows.push(vec![left(PLAIN, ""), left(PLAIN, ""), left(DIM, credit)]);
        }
    }
    page.table(0, rows);
}

fn standing(rules: &Rules, pack: &str) -> &'static str {
    if rules.has_pack(pack) {
        "in force"
    } else if rules.asleep.iter().any(|layer| layer.pack.name == pack) {
        "asleep"
    } else {
        ""
    }
}

pub fn borrowed_fields(page: &mut Page, sheet: &Sheet) {
    if sheet.borrowed_names().is_empty() {
        return;
    }
    page.end().line(BOLD, "These are borrowed from the sample ship. To make them your own, paste them into ship.ron:");
    page.lines(PLAIN, &sheet.borrowed.to_ron_without_brackets());
    if !sheet.has_sample_crew && sheet.borrowed.get(CREW).is_some() {
        page.line(DIM, "Put each person's fields beside those that they already have.");
    }
}
