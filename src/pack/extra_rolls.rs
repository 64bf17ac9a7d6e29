//! `extra_rolls.ron`: roll tables that are rolled after a procedure, with no script.

use smol_str::SmolStr;

use super::{Content, Node};
use crate::dice::Band;
use crate::error::Span;
use crate::{Result, error};

#[derive(Debug)]
pub struct ExtraRoll {
    /// The table's name, which is also the roll's label.
    pub table: SmolStr,
    pub procedure: SmolStr,
    /// All must hold.
    pub when: Vec<ResultTest>,
    pub span: Span,
}

/// That a field of the procedure's result has one of some values.
#[derive(Debug)]
pub struct ResultTest {
    pub field: String,
    pub any_of: Vec<Node>,
    pub span: Span,
}

impl ExtraRoll {
    /// One for each procedure that `entry` names.
    pub(super) fn read(table: &str, entry: &Node) -> Result<Vec<Self>> {
        const EXAMPLE: &str = "write (after: \"jump\", when: (outcome: \"misjump\"))";
        entry
            .expect_keys(&["after", "when"])
            .map_err(|error| error.clone().hint(error.hint.as_deref().unwrap_or(EXAMPLE)))?;
        let Some(after) = entry.get("after") else {
            return Err(error!("nothing says what `{table}` is rolled after").hint(EXAMPLE).at(&entry.span));
        };
        let mut rolls = Vec::new();
        for procedure in after.names()? {
            let when = match entry.get("when") {
                Some(when) => read_tests(when).map_err(|error| error.hint(EXAMPLE))?,
                None => Vec::new(),
            };
            rolls.push(Self { table: table.into(), procedure: procedure.into(), when, span: after.span.clone() });
        }
        Ok(rolls)
    }

    /// The field that it adds to the procedure's result: `omens` for `signs.omens`.
    pub fn field(&self) -> &str {
        self.table.rsplit('.').next().unwrap_or_default()
    }
}

fn read_tests(when: &Node) -> Result<Vec<ResultTest>> {
    let mut tests = Vec::new();
    for (field, property) in when.expect_record()? {
        let any_of = match &property.value.content {
            Content::List(values) if !values.is_empty() => values.clone(),
            _ => vec![property.value.clone()],
        };
        let is_plain =
            |value: &&Node| matches!(value.content, Content::Bool(_) | Content::Number(_) | Content::Text(_));
        if let Some(other) = any_of.iter().find(|value| !is_plain(value)) {
            return Err(other.instead_of("a word, a number, true or false"));
        }
        tests.push(ResultTest { field: field.clone(), any_of, span: property.key.clone() });
    }
    Ok(tests)
}

impl ResultTest {
    /// The texts that it looks for, but for those that are ranges of numbers, such as `"3+"`.
    pub(super) fn words(&self) -> impl Iterator<Item = (&str, &Span)> {
        let texts = self.any_of.iter().filter_map(|value| Some((value.as_text()?, &value.span)));
        texts.filter(|(text, _)| Band::parse_all(text).is_none())
    }
}
