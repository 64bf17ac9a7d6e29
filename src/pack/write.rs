//! Writes nodes back as RON, with their comments.

use super::node::{Content, Node, Property};

/// What fits on one line stays on one line.
const WIDTH: usize = 100;
const INDENT: &str = "  ";

/// Text as a RON string.
pub fn quote(text: &str) -> String {
    // `ron` escapes apostrophes, which is needless between double quotes.
    ron::to_string(text).unwrap_or_default().replace("\\'", "'")
}

#[derive(Clone, Copy, PartialEq)]
enum Writing {
    Plainly,
    CommentedOut,
}

impl Node {
    pub fn to_ron(&self) -> String {
        self.written(0, Writing::Plainly)
    }

    /// With every value commented out and only the brackets left, so that it changes nothing yet.
    pub fn to_dormant_ron(&self) -> String {
        self.written(0, Writing::CommentedOut)
    }

    /// What [`Self::to_ron`] has between a table's brackets, for pasting into another table.
    pub fn to_ron_without_brackets(&self) -> String {
        self.inner_lines(1, Writing::Plainly).join("\n")
    }

    /// On one line, without comments.
    pub fn to_short_ron(&self) -> String {
        match &self.content {
            Content::Nothing | Content::Verb(..) => "None".to_owned(),
            Content::Bool(flag) => flag.to_string(),
            Content::Number(number) => number.to_string(),
            Content::Text(text) => quote(text),
            Content::List(items) => {
                let items: Vec<String> = items.iter().map(Self::to_short_ron).collect();
                format!("[{}]", items.join(", "))
            }
            Content::Record(_) => format!("({})", self.short_properties()),
            Content::Map(fields) if fields.is_empty() => "{}".to_owned(),
            Content::Map(_) => format!("{{ {} }}", self.short_properties()),
        }
    }

    fn short_properties(&self) -> String {
        let mut written = Vec::new();
        for (key, property) in self.properties() {
            written.push(format!("{}: {}", self.written_key(key, property), property.value.to_short_ron()));
        }
        written.join(", ")
    }

    fn written_key(&self, key: &str, property: &Property) -> String {
        let is_bare = matches!(self.content, Content::Record(_)) || property.is_numbered();
        if is_bare { key.to_owned() } else { quote(key) }
    }

    fn has_comments(&self) -> bool {
        self.properties().any(|(_, property)| !property.comment.is_empty() || property.value.has_comments())
            || self.items().iter().any(Self::has_comments)
    }

    /// `depth` is how many brackets it is inside. The first line is not indented, since it follows a key.
    fn written(&self, depth: usize, writing: Writing) -> String {
        let short = self.to_short_ron();
        let (open, close) = match self.content {
            Content::List(_) => ('[', ']'),
            Content::Record(_) => ('(', ')'),
            Content::Map(_) => ('{', '}'),
            _ => return short,
        };
        let indent = INDENT.repeat(depth);
        let fits_on_one_line = indent.len() + short.len() <= WIDTH && !self.has_comments();
        if depth > 0 && writing == Writing::Plainly && fits_on_one_line {
            return short;
        }

        let mut lines = vec![open.to_string()];
        lines.extend(self.inner_lines(depth + 1, writing));
        lines.push(format!("{indent}{close}"));
        lines.join("\n")
    }

    /// Its items or properties, indented to `depth`.
    fn inner_lines(&self, depth: usize, writing: Writing) -> Vec<String> {
        let indent = INDENT.repeat(depth);
        let mut lines = Vec::new();
        for item in self.items() {
            lines.push(format!("{indent}{},", item.written(depth, Writing::Plainly)));
        }
        for (key, property) in self.properties() {
            lines.extend(property_lines(&self.written_key(key, property), property, depth, writing));
        }
        lines
    }
}

/// A property's comment, and then its key and value.
fn property_lines(key: &str, property: &Property, depth: usize, writing: Writing) -> Vec<String> {
    let indent = INDENT.repeat(depth);
    let mut lines: Vec<String> = property.comment.iter().map(|line| format!("{indent}// {line}")).collect();

    // A table inside keeps its key and brackets, and comments out its own values.
    let is_table = property.value.fields().is_some();
    let is_commented_out = writing == Writing::CommentedOut && !is_table;
    let value = property.value.written(depth, if is_table { writing } else { Writing::Plainly });
    for line in format!("{indent}{key}: {value},").lines() {
        if is_commented_out {
            let unindented = line.get(indent.len()..).unwrap_or(line);
            lines.push(format!("{indent}// {unindented}"));
        } else {
            lines.push(line.to_owned());
        }
    }
    lines
}
