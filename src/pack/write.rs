//! Writes nodes back as RON, with their comments.

use super::node::{Content, Node, Property};

/// What fits on one line stays on one line.
const WIDTH: usize = 100;

/// Text as a RON string.
pub fn quote(text: &str) -> String {
    ron::to_string(text).unwrap_or_default().replace("\\'", "'")
}

impl Node {
    pub fn to_ron(&self) -> String {
        self.written(0, false)
    }

    /// With every value commented out and only the brackets left, so that it changes nothing yet.
    pub fn to_dormant_ron(&self) -> String {
        self.written(0, true)
    }

    /// On one line, without comments.
    pub fn to_short_ron(&self) -> String {
        let entries = || {
            self.properties()
                .map(|(key, property)| format!("{}: {}", self.key(key, property), property.value.to_short_ron()))
        };
        match &self.content {
            Content::Nothing | Content::Verb(..) => "None".to_owned(),
            Content::Bool(flag) => flag.to_string(),
            Content::Number(number) => number.to_string(),
            Content::Text(text) => quote(text),
            Content::List(items) => {
                format!("[{}]", items.iter().map(Self::to_short_ron).collect::<Vec<_>>().join(", "))
            }
            Content::Record(_) => format!("({})", entries().collect::<Vec<_>>().join(", ")),
            Content::Map(fields) if fields.is_empty() => "{}".to_owned(),
            Content::Map(_) => format!("{{ {} }}", entries().collect::<Vec<_>>().join(", ")),
        }
    }

    fn key(&self, key: &str, property: &Property) -> String {
        let bare = matches!(self.content, Content::Record(_)) || property.is_numbered();
        if bare { key.to_owned() } else { quote(key) }
    }

    fn written(&self, depth: usize, dormant: bool) -> String {
        let short = self.to_short_ron();
        let mut commented = false;
        self.walk("", &mut |_, node| commented |= node.properties().any(|(_, property)| !property.comment.is_empty()));
        let (open, close) = match self.content {
            _ if depth > 0 && !dormant && !commented && short.len() + 2 * depth <= WIDTH => return short,
            Content::List(_) => ('[', ']'),
            Content::Record(_) => ('(', ')'),
            Content::Map(_) => ('{', '}'),
            _ => return short,
        };
        let indent = "  ".repeat(depth);
        let mut lines = vec![open.to_string()];
        lines.extend(self.items().iter().map(|item| format!("{indent}  {},", item.written(depth + 1, false))));
        for (key, property) in self.properties() {
            lines.extend(property.comment.iter().map(|line| format!("{indent}  // {line}")));
            let stays_open = dormant && property.value.fields().is_some();
            let field =
                format!("{indent}  {}: {},", self.key(key, property), property.value.written(depth + 1, stays_open));
            let commented = |line: &str| format!("{indent}  // {}", line.get(indent.len() + 2..).unwrap_or(line));
            lines.extend(
                field.lines().map(|line| if dormant && !stays_open { commented(line) } else { line.to_owned() }),
            );
        }
        lines.push(format!("{indent}{close}"));
        lines.join("\n")
    }
}
