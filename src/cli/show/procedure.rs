//! The list of procedures, and one procedure's help.

use crate::campaign::{Form, ListedProcedure};
use crate::cli::page::{ACCENT, BOLD, DIM, PLAIN, Page, left};

pub fn list(page: &mut Page, procedures: &[ListedProcedure], with_steps: bool) {
    let mut packs: Vec<&str> = Vec::new();
    procedures
        .iter()
        .for_each(|procedure| packs.extend((!packs.contains(&&*procedure.pack)).then_some(&*procedure.pack)));
    for pack in packs {
        for steps in [false, true].into_iter().filter(|&steps| with_steps || !steps) {
            let rows = procedures.iter().filter(|procedure| procedure.pack == pack && procedure.step == steps);
            let rows: Vec<_> =
                rows.map(|procedure| vec![left(ACCENT, &procedure.name), left(PLAIN, &procedure.about)]).collect();
            if !rows.is_empty() {
                page.line(BOLD, format_args!("{pack}{}", if steps { ": steps" } else { "" })).table(2, rows).end();
            }
        }
    }
    page.line(DIM, "`run NAME --help` shows a procedure's inputs, and `run --all` the steps that they are made of.");
}

pub fn help(page: &mut Page, form: &Form) {
    page.put(BOLD, &form.name).put(PLAIN, "  ").hanging(form.name.len() + 2, PLAIN, &form.about).end();
    if form.inputs.is_empty() {
        page.line(PLAIN, "It takes no inputs.");
    }
    let rows = form.inputs.iter().map(|input| {
        let takes = if input.choices.is_empty() {
            [Some(input.kind.name().to_owned()), input.bounds.clone()]
                .into_iter()
                .flatten()
                .collect::<Vec<_>>()
                .join(", ")
        } else {
            input.choices.join(", ")
        };
        let asked = input.ask.as_ref().map(|_| "; asked when it comes up").unwrap_or_default();
        let default = input.default.as_deref().unwrap_or(if input.required { "(needed)" } else { "…" });
        let about =
            [&input.about, input.ask.as_ref().unwrap_or(&input.about)].into_iter().find(|text| !text.is_empty());
        let about = about.map(|about| format!("{about} ")).unwrap_or_default();
        vec![
            left(ACCENT, format_args!("{}={default}", input.name)),
            left(PLAIN, format_args!("{about}({takes}{asked})")),
        ]
    });
    page.table(2, rows).end();
    page.line(DIM, "Each input is shown with its default as things stand. `run --help` shows the options.");
}
