//! Names as people type them: matching, near misses and lists.

/// A name without its letter case, and with spaces and hyphens as underscores.
pub fn fold(name: &str) -> String {
    folded(name).collect()
}

fn folded(name: &str) -> impl Iterator<Item = char> {
    name.trim().chars().flat_map(char::to_lowercase).map(|c| if c == ' ' || c == '-' { '_' } else { c })
}

/// Whether two names differ only in what [`fold`] removes.
pub fn same_name(a: &str, b: &str) -> bool {
    a == b || folded(a).eq(folded(b))
}

/// The name most like `typed`, if any is worth suggesting.
pub fn closest<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    all_closest(typed, names).first().copied()
}

/// The names that are equally most like `typed`, shortest first.
pub fn all_closest<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let length = typed.chars().count();
    // Any one letter is a slip away from any other.
    nearest_within(typed, names, length.div_ceil(3).min(4).min(length.saturating_sub(1)))
}

/// A name so like `typed` that a slip is likelier than a new name.
pub fn near_miss<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let slips = match typed.chars().count() {
        0..=2 => 0,
        3..=7 => 1,
        _ => 2,
    };
    nearest_within(typed, names, slips).first().copied()
}

/// The names that are fewest slips from `typed`, shortest first. None, if that is more than `most_slips`.
fn nearest_within<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>, most_slips: usize) -> Vec<&'a str> {
    let typed_letters = letters_in(typed);
    let mut fewest_slips = most_slips;
    let mut nearest = Vec::new();
    for name in names {
        // Counting slips is slow, and a map has many names, so two quick tests rule out most of them.
        if name.len().abs_diff(typed.len()) > most_slips + 2 {
            continue;
        }
        // One slip can take away one letter and bring in another.
        let unshared_letters = (letters_in(name) ^ typed_letters).count_ones() as usize;
        if unshared_letters > 2 * most_slips {
            continue;
        }
        let slips = strsim::osa_distance(&fold(typed), &fold(name));
        if slips < fewest_slips {
            fewest_slips = slips;
            nearest.clear();
        }
        if slips == fewest_slips {
            nearest.push(name);
        }
    }
    nearest.sort_by_key(|name| name.len());
    nearest
}

/// A bit for each letter from A to Z that a name uses, in either case.
fn letters_in(name: &str) -> u32 {
    let mut letters = 0;
    for letter in name.bytes().filter(u8::is_ascii_alphabetic) {
        letters |= 1 << (letter.to_ascii_lowercase() - b'a');
    }
    letters
}

pub fn yes_or_no(typed: &str) -> Option<bool> {
    match fold(typed).as_str() {
        "true" | "yes" | "y" | "on" => Some(true),
        "false" | "no" | "n" | "off" => Some(false),
        _ => None,
    }
}

/// The runs of letters and digits.
pub fn words_in(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// Where `word` first stands in `text` as a whole word.
pub fn find_word(text: &str, word: &str) -> Option<usize> {
    words_at(text, word).next()
}

/// Each place where `word` stands in `text` as a whole word.
pub fn words_at<'a>(text: &'a str, word: &'a str) -> impl Iterator<Item = usize> {
    memchr::memmem::find_iter(text.as_bytes(), word).filter(move |&at| is_whole_word(text, at, at + word.len()))
}

fn is_whole_word(text: &str, start: usize, end: usize) -> bool {
    let in_word = |c: char| c.is_alphanumeric() || c == '_';
    start < end && !text[..start].ends_with(in_word) && !text[end..].starts_with(in_word)
}

/// `` `a`, `b`, `c` ``
pub fn quoted<S: AsRef<str>>(names: impl IntoIterator<Item = S>) -> String {
    let names: Vec<String> = names.into_iter().map(|name| format!("`{}`", name.as_ref())).collect();
    names.join(", ")
}

/// A number written in plain digits, with commas between its thousands.
pub fn grouped(number: impl ToString) -> String {
    let mut text = number.to_string();
    let first_digit = if text.starts_with('-') { 1 } else { 0 };
    let mut at = text.find('.').unwrap_or(text.len());
    while at > first_digit + 3 {
        at -= 3;
        text.insert(at, ',');
    }
    text
}

/// Whether a character could command a terminal, or reorder the text around it.
pub fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{2028}' | '\u{2029}')
}

/// Text on one line, with nothing in it but text.
pub fn harmless(text: &str) -> String {
    text.chars().map(harmless_char).collect()
}

fn harmless_char(c: char) -> char {
    if !is_control(c) {
        c
    } else if c.is_whitespace() {
        ' '
    } else {
        char::REPLACEMENT_CHARACTER
    }
}

/// Text that a spreadsheet will not take for a formula. It keeps its line breaks.
pub fn spreadsheet_cell(text: &str) -> String {
    let cell = text.split('\n').map(harmless).collect::<Vec<_>>().join("\n");
    if cell.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{cell}") } else { cell }
}

/// Whether `text` contains `part`, which must be in lower case.
pub fn has_in_any_case(text: &str, part: &str) -> bool {
    if part.is_empty() || !text.is_ascii() {
        return text.to_lowercase().contains(part);
    }
    // A search of the ledger asks this of every cell, so ASCII is compared without making a copy.
    let part = part.as_bytes();
    let is_part = |window: &[u8]| window[0].to_ascii_lowercase() == part[0] && window.eq_ignore_ascii_case(part);
    text.as_bytes().windows(part.len()).any(is_part)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slip_is_a_near_miss_and_another_word_is_not() {
        let names = ["refined_fuel", "jump", "wait"];
        assert_eq!(near_miss("refined_fule", names), Some("refined_fuel"));
        assert_eq!(near_miss("Refined-Fuel", names), Some("refined_fuel"));
        assert_eq!(near_miss("jmup", names), Some("jump"));
        assert_eq!(near_miss("wake", names), None);
    }

    #[test]
    fn thousands_are_grouped() {
        assert_eq!(["-145537.50", "999", "-100", "1000000"].map(grouped), ["-145,537.50", "999", "-100", "1,000,000"]);
    }
}
