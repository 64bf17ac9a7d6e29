//! JSON that is safe to print.

use std::io::{self, Write};

use serde::Serialize;

use crate::text;

pub fn write_line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    value.serialize(&mut serde_json::Serializer::with_formatter(&mut *out, Harmless))?;
    out.write_all(b"\n")
}

/// JSON escapes only the first 32 control characters, and terminals obey others too.
struct Harmless;

impl serde_json::ser::Formatter for Harmless {
    fn write_string_fragment<W: ?Sized + Write>(&mut self, out: &mut W, fragment: &str) -> io::Result<()> {
        for piece in fragment.split_inclusive(text::is_control) {
            match piece.chars().next_back().filter(|&last| text::is_control(last)) {
                Some(last) => write!(out, "{}\\u{:04x}", piece.trim_end_matches(last), u32::from(last))?,
                None => out.write_all(piece.as_bytes())?,
            }
        }
        Ok(())
    }
}
