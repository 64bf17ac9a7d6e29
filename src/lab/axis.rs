//! What `--vary` varies.

use std::str::FromStr;

use crate::campaign::Assignment;
use crate::script::Value;
use crate::{Error, Result, error, ledger};

pub(super) const MOST_VARIANTS: usize = 2_000;

/// An input or figure with the values to try, as they would be typed.
#[derive(Clone, Debug)]
pub struct Axis {
    pub name: String,
    pub values: Vec<String>,
}

/// `name=0..10`, `name=0..1000:250` or `name=2d6,3d6`.
impl FromStr for Axis {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        let Assignment { name, value } = typed.parse()?;
        let value = value.replace("...", "..").replace('…', "..");
        let values = match value.split_once("..") {
            Some((first, rest)) => read_range(first, rest.trim_start_matches('=')),
            None => read_list(&value),
        };
        match values {
            Ok(values) => Ok(Self { name, values }),
            Err(why) => {
                Err(error!("in `{typed}`, {why}").hint("write a range, 0..10 or 0..1000:250, or a list, 2d6,3d6"))
            }
        }
    }
}

fn read_range(first: &str, rest: &str) -> Result<Vec<String>, String> {
    if rest.starts_with('.') {
        return Err("the range has too many dots".to_owned());
    }
    let (last, step) = rest.split_once(':').unwrap_or((rest, "1"));
    let number = |typed| ledger::parse_number(typed).map_err(|_| "the range is not made of numbers");
    let (first, last, step) = (number(first)?, number(last)?, number(step)?.abs());
    let steps = ((last - first).abs() / step + 1e-9).floor();
    if steps.is_nan() || steps >= MOST_VARIANTS as f64 {
        return Err(format!("there are more than {MOST_VARIANTS} values"));
    }
    if steps == 0.0 && first != last {
        return Err(format!("a step of {step} goes past the end at once"));
    }
    let step = step.copysign(last - first);
    Ok((0..=steps as u32).map(|index| Value::from(first + f64::from(index) * step).to_string()).collect())
}

fn read_list(list: &str) -> Result<Vec<String>, String> {
    let values = split_list(list);
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    if list.split_once(['-', '–']).is_some_and(|(first, last)| is_digits(first) && is_digits(last) && last.len() < 4)
    {
        return Err("a range takes two dots".to_owned());
    }
    if values.iter().any(|value| value.len() == 3 && value.starts_with('0') && is_digits(value)) {
        return Err("a comma could part two values or set off thousands".to_owned());
    }
    if values.iter().any(String::is_empty) {
        return Err("a value is missing".to_owned());
    }
    Ok(values)
}

/// Splits at commas that are outside brackets, so that `max(1d6,2)` stays whole.
fn split_list(list: &str) -> Vec<String> {
    let mut depth = 0;
    let is_separator = |c: char| {
        match c {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth -= 1,
            _ => {}
        }
        c == ',' && depth == 0
    };
    list.split(is_separator).map(|value| value.trim().to_owned()).collect()
}
