//! Chances and amounts in words.

use super::case::ELAPSED;
use crate::pack::Rules;
use crate::text::grouped;

/// Never `0%` or `100%` for what is only nearly so.
pub fn percent(chance: f64) -> String {
    match chance * 100.0 {
        0.0 => "0%".to_owned(),
        ..0.01 => "<0.01%".to_owned(),
        small @ ..1.0 => format!("{small:.2}%"),
        most @ ..99.95 => format!("{most:.1}%"),
        ..99.999_999_999 => ">99.9%".to_owned(),
        _ => "100%".to_owned(),
    }
}

/// A number as its field is measured: a length of time, an amount of a unit, or a plain figure.
pub fn measure(rules: Option<&Rules>, field: &str, number: f64) -> String {
    if let Some(rules) = rules {
        if field == ELAPSED {
            return rules.calendar.describe_roughly(number);
        }
        if let Some(unit) = rules.units.get(field)
            && let Ok(amount) = unit.amount(number)
        {
            return unit.show(amount);
        }
    }
    let places = if number.abs() < 10.0 { 1e3 } else { 1e2 };
    // Adding zero makes −0 into 0.
    let rounded = (number * places).round() / places + 0.0;
    if rounded < 0.0 { format!("−{}", grouped(-rounded)) } else { grouped(rounded) }
}

/// The least of 1, 2 or 5 times a power of ten that is at least `rough`.
pub fn round_number(rough: f64) -> f64 {
    let power = 10f64.powf(rough.log10().floor());
    [power, 2.0 * power, 5.0 * power].into_iter().find(|&round| round >= rough).unwrap_or(10.0 * power)
}
