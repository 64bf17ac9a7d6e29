//! The list of procedures, and one procedure's help.

use indexmap::IndexSet;

use crate::campaign::{Form, FormInput, ListedProcedure};
use crate::cli::page::{ACCENT, BOLD, Cell, DIM, PLAIN, Page, left};

pub fn list(page: &mut Page, procedures: &[ListedProcedure], with_steps: bool) {
    let packs: IndexSet<&str> = procedures.iter().map(|procedure| procedure.pack.as_str()).collect();
    for pack in packs {
        let in_pack = procedures.iter().filter(|procedure| procedure.pack == pack);
        let (steps, others): (Vec<_>, Vec<_>) = in_pack.partition(|procedure| procedure.step);
        section(page, pack, &others);
        if with_steps {
            section(page, &format!("{pack}: steps"), &steps);
        }
    }
    page.line(DIM, "`run NAME --help` shows a procedure's inputs, and `run --all` the steps that they are made of.");
}

fn section(page: &mut Page, heading: &str, procedures: &[&ListedProcedure]) {
    if procedures.is_empty() {
        return;
    }
    let rows = procedures.iter().map(|procedure| vec![left(ACCENT, &procedure.name), left(PLAIN, &procedure.about)]);
    page.line(BOLD, heading).table(2, rows).end();
}

pub fn help(page: &mut Page, form: &Form) {
    page.put(BOLD, &form.name).put(PLAIN, "  ").hanging(form.name.len() + 2, PLAIN, &form.about).end();
    if form.inputs.is_empty() {
        page.line(PLAIN, "It takes no inputs.");
    }
    page.table(2, form.inputs.iter().map(input_row)).end();
    page.line(DIM, "Each input is shown with its default as things stand. `run --help` shows the options.");
}

fn input_row(input: &FormInput) -> Vec<Cell> {
    let default = match &input.default {
        Some(default) => default,
        None if input.required => "(needed)",
        None => "…",
    };
    vec![left(ACCENT, format_args!("{}={default}", input.name)), left(PLAIN, description(input))]
}

/// What an input is for, and then in brackets what it takes.
fn description(input: &FormInput) -> String {
    let mut takes = accepted_values(input);
    if input.ask.is_some() {
        takes += "; asked when it comes up";
    }
    let about = match &input.ask {
        Some(question) if input.about.is_empty() => question,
        _ => &input.about,
    };
    if about.is_empty() { format!("({takes})") } else { format!("{about} ({takes})") }
}

fn accepted_values(input: &FormInput) -> String {
    if !input.choices.is_empty() {
        return input.choices.join(", ");
    }
    match &input.bounds {
        Some(bounds) => format!("{}, {bounds}", input.kind.name()),
        None => input.kind.name().to_owned(),
    }
}
