//! How a calendar writes its dates, such as `DDD-YYYY`.

#[derive(Clone, Copy, PartialEq)]
pub(super) enum DatePart {
    Year,
    DayOfYear,
    MonthName,
    Month,
    Day,
}

#[derive(Clone, Copy)]
pub(super) enum FormatPiece {
    Part(DatePart),
    /// A character that is written as it stands, such as the `-`.
    Literal(char),
}

/// Longer patterns come first, since `DDD` starts with `DD`.
const PATTERNS: [(&str, DatePart); 5] = [
    ("YYYY", DatePart::Year),
    ("DDD", DatePart::DayOfYear),
    ("Month", DatePart::MonthName),
    ("MM", DatePart::Month),
    ("DD", DatePart::Day),
];

/// A format, cut into parts of the date and the characters between them.
pub(super) fn pieces(format: &str) -> impl Iterator<Item = FormatPiece> {
    let mut rest = format;
    std::iter::from_fn(move || {
        let (piece, after) = split_first_piece(rest)?;
        rest = after;
        Some(piece)
    })
}

fn split_first_piece(format: &str) -> Option<(FormatPiece, &str)> {
    for (pattern, part) in PATTERNS {
        if let Some(after) = format.strip_prefix(pattern) {
            return Some((FormatPiece::Part(part), after));
        }
    }
    let literal = format.chars().next()?;
    Some((FormatPiece::Literal(literal), &format[literal.len_utf8()..]))
}
