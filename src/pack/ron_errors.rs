//! Turns RON's errors into advice, by looking at the text around where the parser stopped.

use std::sync::Arc;

use ron2::error::ErrorKind;

use crate::dice::{Band, looks_like_dice};
use crate::error::{Source, Span};
use crate::{Error, error};

pub(super) fn explain(source: &Arc<Source>, cause: &ron2::error::Error) -> Error {
    let span = match cause.kind() {
        ErrorKind::Eof => {
            let last_line = source.text.trim_end().lines().count();
            source.line(last_line)
        }
        _ => source.span(cause.span().start_offset..cause.span().end_offset),
    };
    if let Some(slip) = ParserStop::new(source, &span, cause.kind()).common_slip() {
        return slip;
    }
    error!("this is not valid RON: {}", cause.kind()).hint("a table looks like (key: 1, other_key: \"text\")").at(&span)
}

pub(super) fn comma_in_number() -> Error {
    error!("a comma cannot stand inside a number").hint("write 1000 or 1_000, and a point for decimals: 2.5")
}

/// Where the parser stopped, and what is written there.
struct ParserStop<'a> {
    source: &'a Arc<Source>,
    kind: &'a ErrorKind,
    span: &'a Span,
    /// The whole word that it stopped in or beside.
    word: Span,
    line: Span,
}

impl<'a> ParserStop<'a> {
    fn new(source: &'a Arc<Source>, span: &'a Span, kind: &'a ErrorKind) -> Self {
        let in_word = |c: char| c.is_alphanumeric() || "_+-%!$.".contains(c);
        let (before, after) = source.text.split_at(span.range.start);
        let word_start = before.trim_end_matches(in_word).len();
        let word_end = source.text.len() - after.trim_start_matches(in_word).len();
        Self { source, kind, span, word: source.span(word_start..word_end), line: source.line(span.line_number()) }
    }

    /// The slips that people make most. Several may seem to fit, so the surest are tried first.
    fn common_slip(&self) -> Option<Error> {
        self.wrong_quotes()
            .or_else(|| self.wrong_brackets())
            .or_else(|| self.thousands_separator())
            .or_else(|| self.missing_quotes())
            .or_else(|| self.other_language())
            .or_else(|| self.missing_outer_brackets())
            .or_else(|| self.missing_comma())
            .or_else(|| self.text_after_the_end())
            .or_else(|| self.unreadable_value())
    }

    fn wrong_quotes(&self) -> Option<Error> {
        if let Some(column) = self.code().find(['“', '”', '‘', '’']) {
            let start = self.line.range.start + column;
            let quote = self.source.span(start..start + '“'.len_utf8());
            return Some(
                error!("curly quotes are not RON").hint("retype them as straight double quotes: \"").at(&quote),
            );
        }
        let has_odd_quote = self.code().matches('"').count() % 2 == 1;
        if matches!(self.kind, ErrorKind::ExpectedStringEnd) || has_odd_quote {
            return Some(error!("this text has no closing quote").hint("end it with \"").at(&self.line));
        }
        None
    }

    fn wrong_brackets(&self) -> Option<Error> {
        match self.kind {
            ErrorKind::ExceededRecursionLimit => {
                Some(error!("the brackets are nested too deeply").hint("nest them at most 128 deep").at(&self.word))
            }
            ErrorKind::Eof => {
                let error = error!("the file ends with a bracket still open");
                Some(error.hint("add the missing `)`, `]` or `}`").at(&self.line))
            }
            _ => None,
        }
    }

    fn thousands_separator(&self) -> Option<Error> {
        let is_digit = |c: char| c.is_ascii_digit();
        let before_comma = self.before_word().strip_suffix(',')?;
        if before_comma.ends_with(is_digit) && self.word.text().starts_with(is_digit) {
            return Some(comma_in_number().at(&self.word));
        }
        None
    }

    fn missing_quotes(&self) -> Option<Error> {
        let word = self.word.text();
        if looks_like_dice(word) || looks_like_dice(self.value()) {
            return Some(error!("dice need quotes").hint("write them like \"2d6\"").at(&self.word));
        }
        let is_key = self.source.text[self.word.range.end..].trim_start().starts_with(':');
        if is_key && Band::parse(word).is_some() {
            let error = error!("a row's totals need quotes, in a table with curly brackets");
            return Some(error.hint(format!("write {{ \"{word}\": … }}")).at(&self.word));
        }
        None
    }

    /// Punctuation from Lua, TOML and the like.
    fn other_language(&self) -> Option<Error> {
        let error = if self.rest().starts_with('=') {
            error!("a key is followed by a colon, not `=`").hint("write key: value")
        } else if self.rest().starts_with('#') || self.code().starts_with("--") {
            error!("this is not how a comment starts in RON").hint("start it with //")
        } else if self.rest().starts_with(';') {
            error!("values are separated by commas").hint("replace the `;` with `,`")
        } else {
            return None;
        };
        Some(error.at(self.span))
    }

    fn missing_outer_brackets(&self) -> Option<Error> {
        if self.rest().starts_with(':') && !last_code(self.before_word()).contains(['(', '{']) {
            let error = error!("the file needs brackets round it");
            return Some(error.hint("put `(` on a line above and `)` on a line below").at(&self.line));
        }
        None
    }

    /// The parser finds out only on the next line, so this points back at the value before.
    fn missing_comma(&self) -> Option<Error> {
        let earlier = last_code(self.before_word());
        let starts_a_line = self.before_word()[earlier.len()..].contains('\n');
        let follows_a_value = !earlier.ends_with([',', '(', '[', '{', ':']);
        let closes_a_bracket = self.rest().starts_with([')', ']', '}']);
        if starts_a_line && follows_a_value && !closes_a_bracket && !self.is_after_the_end() {
            let end_of_value = self.source.span(earlier.len().saturating_sub(1)..earlier.len());
            return Some(error!("a comma is missing").hint("add `,` after this value").at(&end_of_value));
        }
        None
    }

    fn text_after_the_end(&self) -> Option<Error> {
        if self.is_after_the_end() {
            let error = error!("there is more after the closing bracket");
            return Some(error.hint("move it inside the brackets, or remove it").at(self.span));
        }
        None
    }

    /// Such as `500 credits`, `$500` or `10%`.
    fn unreadable_value(&self) -> Option<Error> {
        let value = self.value();
        let is_several_words = value.contains(' ') && !value.contains(['"', '(', '[', '{', ',']);
        if is_several_words || value.contains(['$', '%']) {
            let error = error!("`{value}` is neither a plain number nor quoted text")
                .hint("write a number bare, like 650, and text in double quotes");
            return Some(error.at(&self.line.narrowed_to(value)));
        }
        None
    }

    fn is_after_the_end(&self) -> bool {
        matches!(self.kind, ErrorKind::TrailingCharacters)
    }

    fn before_word(&self) -> &str {
        &self.source.text[..self.word.range.start]
    }

    /// The text that the parser did not get through.
    fn rest(&self) -> &str {
        &self.source.text[self.span.range.start..]
    }

    /// The line without its comment.
    fn code(&self) -> &str {
        self.line.text().split("//").next().unwrap_or_default()
    }

    /// What follows the line's last colon.
    fn value(&self) -> &str {
        let Some((_, value)) = self.code().rsplit_once(':') else { return "" };
        value.trim().trim_end_matches([',', ')', '}'])
    }
}

/// The text up to the last thing in it that is not a comment or blank.
fn last_code(mut text: &str) -> &str {
    loop {
        text = text.trim_end();
        let line_start = text.rfind('\n').map_or(0, |at| at + 1);
        match text[line_start..].find("//") {
            Some(at) => text = &text[..line_start + at],
            None => return text,
        }
    }
}
