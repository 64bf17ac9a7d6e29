//! An order to roll on a table of the rules, as in `roll omens +2` or `odds jump.outcome`.

use super::assignment::Assignment;
use super::order::{Order, split_off_unnamed};
use crate::names::input::TABLE;
use crate::names::procedure::ROLL_TABLE;
use crate::pack::Override;
use crate::script::Host;
use crate::{Result, error, text};

impl Order {
    /// As [`Self::typed`] with its rulings. If no procedure has the name, it may be a roll table's.
    pub fn of_procedure_or_table(
        host: &Host,
        name: &str,
        words: &[String],
        modifiers: &[String],
        rows: &[String],
    ) -> Result<Self> {
        let Err(no_procedure) = host.rules.procedure(name) else {
            return Self::typed(host, name, words)?.with_rulings(modifiers, rows);
        };
        let (path, _) = split_off_modifier(name);
        if host.rules.data.at_path(path)?.is_some() || name.contains('.') {
            return Self::of_table(host, name, words, modifiers, rows);
        }
        let tables = host.rules.data.paths_to_roll()?;
        Err(no_procedure.suggest(name, text::closest(name, tables.iter().map(String::as_str))))
    }

    /// There is only one roll, so its modifiers and chosen row need no label.
    pub fn of_table(host: &Host, typed: &str, words: &[String], modifiers: &[String], rows: &[String]) -> Result<Self> {
        let (path, added) = split_off_modifier(typed);
        let path = text::fold(path);
        host.rules.data.to_roll(&path)?;
        let (unnamed, named) = split_off_unnamed(words);
        let labelled = |ruling: &str| if ruling.contains('=') { ruling.to_owned() } else { format!("{path}={ruling}") };
        let mut all_modifiers = Vec::new();
        for modifier in signed_numbers(added, unnamed).iter().chain(modifiers) {
            all_modifiers.push(labelled(modifier));
        }
        let rows: Vec<String> = rows.iter().map(|row| labelled(row)).collect();

        let mut order = Self::new(ROLL_TABLE, named)?.with_rulings(&all_modifiers, &rows)?;
        order.assignments.insert(0, Assignment::new(TABLE, &path));
        let mut labels =
            order.modifiers.iter().map(|given| &given.label).chain(order.rows.iter().map(|row| &row.label));
        if let Some(other) = labels.find(|label| !text::same_name(label, &path)) {
            return Err(error!("the roll on this table is labelled `{path}`, and not `{other}`")
                .hint("leave the label out, as in --mod +2"));
        }
        Ok(order)
    }
}

/// A sign that stands alone goes with the number after it.
fn signed_numbers(first: &str, words: &[String]) -> Vec<String> {
    let mut numbers: Vec<String> = Vec::new();
    for word in [first].into_iter().chain(words.iter().map(String::as_str)).filter(|word| !word.is_empty()) {
        match numbers.last_mut() {
            Some(sign) if sign == "+" || sign == "-" => sign.push_str(word),
            _ => numbers.push(word.to_owned()),
        }
    }
    numbers
}

/// `omens` and `+2` for `omens+2` or `data.omens+2`.
fn split_off_modifier(typed: &str) -> (&str, &str) {
    let path = typed.strip_prefix(Override::DATA).and_then(|rest| rest.strip_prefix('.')).unwrap_or(typed);
    let before_digits = path.trim_end_matches(|c: char| c.is_ascii_digit());
    match before_digits.strip_suffix(['+', '-']) {
        Some(name) if before_digits != path => (name, &path[name.len()..]),
        _ => (path, ""),
    }
}
