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
    nearest_within(typed, names, typed.chars().count().div_ceil(3).min(4))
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

fn nearest_within<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>, slips: usize) -> Vec<&'a str> {
    // One slip changes at most two of the letters in use, which rules out most names cheaply.
    let letters =
        |name: &str| name.bytes().filter(u8::is_ascii_alphabetic).fold(0u32, |set, letter| set | 1 << (letter & 31));
    let own_letters = letters(typed);
    let mut near: Vec<_> = names
        .into_iter()
        .filter(|name| name.len().abs_diff(typed.len()) <= slips + 2)
        .filter(|name| (letters(name) ^ own_letters).count_ones() as usize <= 2 * slips)
        .map(|name| (strsim::osa_distance(&fold(typed), &fold(name)), name))
        .filter(|&(distance, _)| distance <= slips)
        .collect();
    near.sort_by_key(|&(distance, name)| (distance, name.len()));
    near.iter().take_while(|(distance, _)| *distance == near[0].0).map(|&(_, name)| name).collect()
}

/// Where `word` first stands in `text` as a whole word.
pub fn find_word(text: &str, word: &str) -> Option<usize> {
    words_at(text, word).next()
}

/// Each place where `word` stands in `text` as a whole word.
pub fn words_at<'a>(text: &'a str, word: &'a str) -> impl Iterator<Item = usize> {
    let in_word = |c: char| c.is_alphanumeric() || c == '_';
    let found = memchr::memmem::find_iter(text.as_bytes(), word).filter(|_| !word.is_empty());
    found.filter(move |&at| !text[..at].ends_with(in_word) && !text[at + word.len()..].starts_with(in_word))
}

/// `` `a`, `b`, `c` ``
pub fn quoted<S: AsRef<str>>(names: impl IntoIterator<Item = S>) -> String {
    let names: Vec<String> = names.into_iter().map(|name| format!("`{}`", name.as_ref())).collect();
    names.join(", ")
}

/// A number written in plain digits, with commas between its thousands.
pub fn grouped(number: impl ToString) -> String {
    let mut text = number.to_string();
    let first = usize::from(text.starts_with('-'));
    let mut at = text.find('.').unwrap_or(text.len());
    while at > first + 3 {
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
    let tame = |c: char| match c {
        _ if !is_control(c) => c,
        _ if c.is_whitespace() => ' ',
        _ => char::REPLACEMENT_CHARACTER,
    };
    text.chars().map(tame).collect()
}

/// Text that a spreadsheet will not take for a formula. It keeps its line breaks.
pub fn spreadsheet_cell(text: &str) -> String {
    let cell = text.split('\n').map(harmless).collect::<Vec<_>>().join("\n");
    if cell.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{cell}") } else { cell }
}

/// `part` is in lower case. A search of the whole ledger asks this of every cell, so plain text is not copied.
pub fn has_in_any_case(text: &str, part: &str) -> bool {
    if let Some(first) = part.bytes().next().filter(|_| text.is_ascii()) {
        let is_part =
            |window: &[u8]| window[0].to_ascii_lowercase() == first && window.eq_ignore_ascii_case(part.as_bytes());
        text.as_bytes().windows(part.len()).any(is_part)
    } else {
        text.to_lowercase().contains(part)
    }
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
