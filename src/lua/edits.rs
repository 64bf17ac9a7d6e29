//! Changes to a script's text, made before it is compiled. Every line keeps its number, so errors still point right.

use std::ops::Range;

pub struct Edit {
    replaced: Range<usize>,
    text: String,
}

impl Edit {
    pub fn insert(at: usize, text: impl Into<String>) -> Self {
        Self::replace(at..at, text)
    }

    pub fn replace(replaced: Range<usize>, text: impl Into<String>) -> Self {
        Self { replaced, text: text.into() }
    }
}

/// Insertions at one place go in in the order in which they are given.
pub fn apply<'a>(text: &str, edits: impl IntoIterator<Item = &'a Edit>) -> String {
    let mut edits: Vec<&Edit> = edits.into_iter().collect();
    edits.sort_by_key(|edit| (edit.replaced.start, edit.replaced.end));

    let (mut changed, mut copied) = (String::new(), 0);
    for Edit { replaced, text: new } in edits {
        changed.push_str(&text[copied..replaced.start]);
        changed.push_str(new);
        changed.extend(text[replaced.clone()].matches('\n'));
        copied = replaced.end;
    }
    changed + &text[copied..]
}
