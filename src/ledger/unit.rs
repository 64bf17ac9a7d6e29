//! Units, and amounts as people write and read them.

use rust_decimal::prelude::FromPrimitive;
use rust_decimal::{Decimal, RoundingStrategy};
use serde::{Deserialize, Serialize};

use crate::{Error, Result, error, text};

/// The largest amount. Beyond it, a script's numbers could not tell one cent from the next.
const LARGEST: f64 = 1e13;
const MOST_DECIMALS: u32 = 6;
const THOUSANDS_SEPARATORS: [char; 5] = [',', ' ', '_', '\u{a0}', '\u{202f}'];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Unit {
    pub decimals: u32,
    /// How an amount is written, with `{}` for the number: `Cr{}`, `{} t of fuel`.
    pub shown: String,
}

impl Unit {
    pub fn checked(self) -> Result<Self> {
        if self.decimals > MOST_DECIMALS {
            return Err(
                error!("a unit cannot have {} decimals", self.decimals).hint(format!("use {MOST_DECIMALS} or fewer"))
            );
        }
        if !self.shown.contains("{}") {
            return Err(error!("`shown` has no place for the number").hint("put `{}` where it goes, as in \"Cr{}\""));
        }
        Ok(self)
    }

    /// Rounds a script's number to this unit's decimals, halves away from zero.
    pub fn amount(&self, number: f64) -> Result<Decimal> {
        if number.is_nan() {
            return Err(error!("the amount is not a number (NaN)").hint("look for a 0/0 in how it is worked out"));
        }
        if number.abs() > LARGEST {
            return Err(too_large());
        }
        let exact = if number.fract() == 0.0 {
            Decimal::from(number as i64)
        } else {
            Decimal::from_f64(number).ok_or_else(too_large)?
        };
        Ok(exact.round_dp_with_strategy(self.decimals, RoundingStrategy::MidpointAwayFromZero))
    }

    /// The bare number with all of this unit's decimals, for programs to read.
    pub fn exact(&self, mut amount: Decimal) -> Decimal {
        amount.rescale(amount.normalize().scale().max(self.decimals));
        amount
    }

    /// `Cr145,537.50`, `−Cr100`
    pub fn show(&self, amount: Decimal) -> String {
        let number = if amount.is_integer() { amount.normalize() } else { self.exact(amount) };
        let sign = if amount < Decimal::ZERO { "−" } else { "" };
        format!("{sign}{}", self.shown.replacen("{}", &text::grouped(number.abs()), 1))
    }

    /// `Cr`, `t of fuel`
    pub fn symbol(&self) -> String {
        self.shown.replace("{}", "").trim().to_owned()
    }

    /// Reads an amount with or without this unit's symbol: `1,000`, `Cr1,000`, `1.5MCr`, `kCr20`.
    pub fn parse(&self, typed: &str) -> Result<f64> {
        let symbol = self.symbol().to_lowercase();
        let bare = typed.to_lowercase().replacen(&symbol, "", 1);
        let (digits, scale) = split_scale(bare.trim());
        match parse_number(digits) {
            Ok(number) => Ok(number * scale),
            Err(cause) if digits.contains(',') => Err(cause),
            Err(_) => Err(error!("`{typed}` is not an amount")
                .hint(format!("write it like `1500` or `{}`", self.show(1500.into())))),
        }
    }
}

fn too_large() -> Error {
    Error::bad_value(format!("the amount is too large, being past {}", text::grouped(LARGEST)))
        .hint("give a smaller one, and look for a division by zero")
}

/// Takes a `k`, an `m` or a word off either end, and says what it multiplies by: `1.5m` is `1.5` and a million.
fn split_scale(text: &str) -> (&str, f64) {
    let words = [("hundred", 1e2), ("thousand", 1e3), ("grand", 1e3), ("million", 1e6), ("billion", 1e9)];
    for (mark, scale) in words.into_iter().chain([("k", 1e3), ("m", 1e6)]) {
        if let Some(digits) = text.strip_prefix(mark).or(text.strip_suffix(mark)) {
            return (digits, scale);
        }
    }
    (text, 1.0)
}

/// Reads a number whose thousands may be set off by commas, spaces or underscores.
pub fn parse_number(typed: &str) -> Result<f64> {
    let plain = typed.trim().replace(['−', '–'], "-");
    let number = match plain.replace(THOUSANDS_SEPARATORS, "").parse::<f64>() {
        Ok(number) if number.is_finite() => number,
        _ => return Err(error!("`{typed}` is not a number").hint("write it in digits, like `12` or `2.5`")),
    };
    if has_misplaced_separator(&plain) {
        return Err(error!("`{typed}` could be read more than one way")
            .hint("use a point for decimals and commas only between thousands, like `1,250.50`"));
    }
    Ok(number)
}

/// Whether a separator stands anywhere but between thousands. In `1,5` or `0,125` it may be meant as a decimal comma.
fn has_misplaced_separator(number: &str) -> bool {
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    if fraction.contains(THOUSANDS_SEPARATORS) {
        return true;
    }
    let Some((first_group, later_groups)) = whole.split_once(THOUSANDS_SEPARATORS) else { return false };
    first_group.trim_start_matches('-') == "0" || later_groups.split(THOUSANDS_SEPARATORS).any(|group| group.len() != 3)
}
