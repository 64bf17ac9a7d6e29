//! Cuts a typed line into words, as people who use no shell expect: `#`, `\` and an apostrophe are only text.

use crate::{Result, error};

/// Each mark that opens a quotation, with those that close it.
const QUOTES: [(char, &[char]); 5] =
    [('"', &['"']), ('“', &['”', '"']), ('„', &['“', '”']), ('\'', &['\'']), ('‘', &['’'])];

/// Quotes count only round a whole word, or round the whole value in `name=value`.
pub fn words(line: &str) -> Result<Vec<String>> {
    let mut words = Vec::new();
    let mut rest = line.trim_start();
    while !rest.is_empty() {
        let (word, after) = split_first_word(rest)?;
        words.push(word);
        rest = after.trim_start();
    }
    Ok(words)
}

fn split_first_word(line: &str) -> Result<(String, &str)> {
    let (unquoted, after) = line.split_at(line.find(char::is_whitespace).unwrap_or(line.len()));
    let value_starts = unquoted.find('=').map(|at| at + 1);
    for start in [Some(0), value_starts].into_iter().flatten() {
        let (name, value) = line.split_at(start);
        if let Some((quoted, after)) = split_quotation(value)? {
            return Ok((format!("{name}{quoted}"), after));
        }
    }
    // In a list, as in `via=Ember,"Pale Anchor"`, the quotes are round one item.
    if let Some(at) = unquoted.find(",\"")
        && let Some((quoted, after)) = split_quotation(&line[at + 1..])?
    {
        return Ok((format!("{},{quoted}", &line[..at]), after));
    }
    Ok((unquoted.to_owned(), after))
}

/// What is within the quotes that the text starts with, and what follows them.
fn split_quotation(text: &str) -> Result<Option<(String, &str)>> {
    let Some((opening, closing)) = QUOTES.into_iter().find(|(opening, _)| text.starts_with(*opening)) else {
        return Ok(None);
    };
    let within = &text[opening.len_utf8()..];
    for (at, mark) in within.match_indices(closing) {
        let after = &within[at + mark.len()..];
        if after.is_empty() || after.starts_with(char::is_whitespace) {
            return Ok(Some((within[..at].to_owned(), after)));
        }
    }
    // A list that starts with a quoted item: `"Pale Anchor",Ember`.
    if let Some((first, more)) = within.split_once("\",") {
        let (more, after) = split_first_word(more)?;
        return Ok(Some((format!("{first},{more}"), after)));
    }
    if matches!(opening, '\'' | '‘') {
        // An apostrophe, as in `'tis`.
        return Ok(None);
    }
    Err(error!("a quote is not closed").hint("end the value with \", and leave a space after it"))
}

/// A word as it must be typed to stay one.
pub fn quoted(word: &str) -> String {
    if word.contains([' ', '\'']) { format!("\"{word}\"") } else { word.to_owned() }
}

/// Cuts `plot=3,4, jump=5 6` at the commas that come before a new `name=`.
pub fn assignments_in(list: &str) -> Vec<String> {
    let mut items: Vec<String> = Vec::new();
    for piece in list.split(',') {
        match items.last_mut() {
            Some(last) if !piece.contains('=') => *last += &format!(",{piece}"),
            _ => items.push(piece.to_owned()),
        }
    }
    let items = items.iter().map(|item| item.trim_matches([' ', ',']));
    items.filter(|item| !item.is_empty()).map(str::to_owned).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_quotes_round_a_value_are_taken_away() {
        let cases: [(&str, &[&str]); 9] = [
            ("pay for=Berth #4 --secret", &["pay", "for=Berth", "#4", "--secret"]),
            (r#"import C:\Users\gm\a.csv "C:\My Games\""#, &["import", r"C:\Users\gm\a.csv", r"C:\My Games\"]),
            ("for=O'Brien kind=O'Hara", &["for=O'Brien", "kind=O'Hara"]),
            ("for='dock bribe' text='tis", &["for=dock bribe", "text='tis"]),
            ("for=“O’Brien's fee”  \"a=b c\"", &["for=O’Brien's fee", "a=b c"]),
            (r#"for=6" text="the "Wren"""#, &[r#"for=6""#, r#"text=the "Wren""#]),
            (r#"via=Ember,"Pale Anchor" x"#, &["via=Ember,Pale Anchor", "x"]),
            (r#"via="Pale Anchor",Ember"#, &["via=Pale Anchor,Ember"]),
            (r#"for="" --dice="jump=3 4""#, &["for=", "--dice=jump=3 4"]),
        ];
        for (line, expected) in cases {
            assert_eq!(words(line).unwrap(), expected);
        }
        assert!(words("for=\"dock bribe").is_err());
    }
}
