//! Amounts as spreadsheets write them.

use crate::ledger::{Decimal, Unit};
use crate::{Result, error};

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum DecimalMark {
    /// 1,234.50
    Point,
    /// 1.234,50
    Comma,
}

impl DecimalMark {
    fn other(self) -> Self {
        match self {
            Self::Point => Self::Comma,
            Self::Comma => Self::Point,
        }
    }
}

#[derive(Default)]
pub struct MoneyCell {
    pub text: String,
    /// What its heading multiplies it by.
    pub scale: f64,
}

/// From the first digit to the last.
pub(super) fn digits_of(cell: &str) -> &str {
    cell.trim_matches(|c: char| !c.is_ascii_digit())
}

/// The decimal mark, if this amount can be read only one way.
pub(super) fn mark_shown_by(cell: &str) -> Option<DecimalMark> {
    let digits = digits_of(cell);
    let at = digits.rfind([',', '.'])?;
    let (before, last_mark, after) = (&digits[..at], &digits[at..=at], &digits[at + 1..]);
    let mark = if last_mark == "." { DecimalMark::Point } else { DecimalMark::Comma };
    // A mark that is used twice, as in `1,250,000`, sets off thousands.
    if before.contains(last_mark) {
        return Some(mark.other());
    }
    // `1,250` might be thousands. `1.000,250`, `1,25`, `0,250` and `1000,250` cannot be.
    let could_set_off_thousands =
        !before.contains([',', '.']) && after.len() == 3 && before != "0" && before.len() <= 3;
    if could_set_off_thousands { None } else { Some(mark) }
}

impl MoneyCell {
    /// Nothing for an empty cell. A debt may be `-5`, `5-` or `(5)`, with or without a currency sign.
    pub fn read(&self, mark: DecimalMark, unit: &Unit) -> Result<Option<Decimal>> {
        let plain = self.text.replace(['−', '–', '—'], "-").replace(['$', '€', '£', '¥', '\'', '’'], "");
        // In `1.25E+04` the plus is no sum, and the letter is no unit.
        let plain = plain.replace("E+", "e").replace("e+", "e");
        let digits = digits_of(&plain);
        if digits.is_empty() && plain.replace(&unit.symbol(), "").trim_matches(['-', ' ']).is_empty() {
            return Ok(None);
        }
        let not_an_amount = || {
            let hint = "write one number, like -1500 or 1,500.00, with any sum worked out; or empty the cell";
            error!("`{}` is not an amount", self.text).hint(hint)
        };
        let count = |sign: char| plain.matches(sign).count();
        let has_one_sign = count('(') == count(')') && count('-') + count('+') + count('(') <= 1;
        if !has_one_sign || digits.contains(['-', '+', '(', ')']) {
            return Err(not_an_amount());
        }
        let bare = plain.replace(['-', '+', '(', ')'], "");
        let with_point = match mark {
            DecimalMark::Point => bare,
            DecimalMark::Comma => bare.chars().map(swap_comma_and_point).collect(),
        };
        let number = unit.parse(with_point.trim()).map_err(|_| not_an_amount())?;
        // A cell that says `Cr500` or `2k` has a unit of its own, whatever its heading says.
        let has_a_unit = with_point.contains(|c: char| c.is_alphabetic() && c != 'e');
        let scale = if has_a_unit { 1.0 } else { self.scale };
        let sign = if count('-') + count('(') > 0 { -1.0 } else { 1.0 };
        Ok(Some(unit.amount(sign * number * scale)?))
    }
}

fn swap_comma_and_point(c: char) -> char {
    match c {
        ',' => '.',
        '.' => ',',
        _ => c,
    }
}
