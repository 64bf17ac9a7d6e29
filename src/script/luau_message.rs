//! Luau's errors come as text and nothing else. This is the one place that reads it, and only to choose advice.

pub(super) enum LuauFault {
    TooDeep,
    OutOfMemory,
    ReadOnly,
    CallOfNothing,
    SumWithText,
    MissingValue,
    MixedKinds,
    Other,
}

pub(super) fn classify(message: &str) -> LuauFault {
    let has = |part: &str| message.contains(part);
    if has("stack overflow") {
        LuauFault::TooDeep
    } else if has("not enough memory") || has("too large") || has("table overflow") {
        LuauFault::OutOfMemory
    } else if has("readonly table") {
        LuauFault::ReadOnly
    } else if has("attempt to call a nil") {
        LuauFault::CallOfNothing
    } else if has("nil") {
        LuauFault::MissingValue
    } else if has("perform arithmetic") && has("string") {
        LuauFault::SumWithText
    } else if message.starts_with("attempt to") {
        LuauFault::MixedKinds
    } else {
        LuauFault::Other
    }
}

/// Without the `file:line: ` before it and the trace after it.
pub(super) fn bare(message: &str) -> &str {
    let message = message.split("\nstack traceback").next().unwrap_or_default();
    let after_file =
        message.strip_prefix("costly:").or_else(|| Some(message.split_once(".lua:")?.1)).unwrap_or(message);
    after_file.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix(": ").unwrap_or(message)
}
