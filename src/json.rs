//! JSON that is safe to print.

use std::borrow::Cow;
use std::io::{self, Write};

use serde::Serialize;

use crate::text;

pub fn write_line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    let mut serializer = serde_json::Serializer::with_formatter(&mut *out, HarmlessFormatter);
    value.serialize(&mut serializer)?;
    out.write_all(b"\n")
}

/// The same JSON, with every character past ASCII escaped. Those can stand only within its strings.
pub fn in_ascii(json: &str) -> Cow<'_, str> {
    if json.is_ascii() {
        return json.into();
    }
    let mut ascii = String::with_capacity(json.len());
    let mut rest = json;
    while let Some(at) = rest.bytes().position(|byte| !byte.is_ascii()) {
        ascii += &rest[..at];
        let mut later = rest[at..].chars();
        for unit in later.next().unwrap_or_default().encode_utf16(&mut [0; 2]) {
            ascii += &format!("\\u{unit:04x}");
        }
        rest = later.as_str();
    }
    ascii += rest;
    ascii.into()
}

/// Escapes every control character. JSON asks that only of the first 32, but terminals obey others too.
struct HarmlessFormatter;

impl serde_json::ser::Formatter for HarmlessFormatter {
    fn write_string_fragment<W: ?Sized + Write>(&mut self, out: &mut W, fragment: &str) -> io::Result<()> {
        let mut rest = fragment;
        while let Some((at, control)) = rest.char_indices().find(|&(_, c)| text::is_control(c)) {
            write!(out, "{}\\u{:04x}", &rest[..at], u32::from(control))?;
            rest = &rest[at + control.len_utf8()..];
        }
        out.write_all(rest.as_bytes())
    }
}
