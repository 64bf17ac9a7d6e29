//! The names within a member of the crew, such as posts and skills. Scripts see one spelling of each.

use super::tables::Tables;
use super::{Content, Fields, Node, Property};
use crate::error::Span;
use crate::{Result, error, text};

/// One field of a manifest's `crew_names`.
struct KnownNames<'a> {
    field: &'a str,
    /// Each name that scripts use, with its other names.
    names: Option<&'a Node>,
    /// A table whose keys are names too, so that a house rule need add one in only one place.
    table: Option<&'a str>,
    data: &'a Tables,
}

pub(super) fn respell(crew: &mut [Node], declared: &Node, data: &Tables) -> Result<()> {
    for (field, Property { value, .. }) in declared.properties() {
        value.expect_keys(&["names", "table"])?;
        let table = value.get("table").map(Node::text).transpose()?;
        let known = KnownNames { field, names: value.get("names"), table, data };
        for held in crew.iter_mut().filter_map(|member| member.get_mut(field)) {
            match &mut held.content {
                Content::List(items) => known.respell_items(items)?,
                Content::Map(fields) | Content::Record(fields) => known.respell_keys(fields)?,
                _ => {}
            }
        }
    }
    Ok(())
}

impl KnownNames<'_> {
    fn respell_items(&self, items: &mut [Node]) -> Result<()> {
        for item in items {
            item.content = Content::Text(self.meant_by(item.text()?, &item.span)?);
        }
        Ok(())
    }

    fn respell_keys(&self, fields: &mut Fields) -> Result<()> {
        for (typed, property) in std::mem::take(fields) {
            let (name, key) = (self.meant_by(&typed, &property.key)?, property.key.clone());
            // One from elsewhere, such as the command line, overrides the sheet's.
            if let Some(earlier) = fields.insert(name.clone(), property)
                && earlier.key.source == key.source
            {
                let error = error!("`{name}` is given twice, as {} and as {}", earlier.key.text(), key.text());
                return Err(error.hint("keep one of them").at(&key));
            }
        }
        Ok(())
    }

    /// A name that is like none of the known ones is the table's own, and stays as it is.
    fn meant_by(&self, typed: &str, span: &Span) -> Result<String> {
        let declared = || self.names.into_iter().flat_map(Node::properties);
        if let Some((name, _)) = declared().find(|(name, _)| text::same_name(name, typed)) {
            return Ok(name.to_owned());
        }

        // Each spelling, with the name that it stands for.
        let mut spellings: Vec<(String, &str)> = declared().map(|(name, _)| (name.to_owned(), name)).collect();
        if let Some(table) = self.table {
            spellings.extend(self.data.require(table)?.keys().map(|name| (name.to_owned(), name)));
        }
        for (name, others) in declared() {
            spellings.extend(others.value.names()?.into_iter().map(|other| (other, name)));
        }
        let name_for = |wanted: &str| spellings.iter().find(|(spelling, _)| text::same_name(spelling, wanted));
        if let Some((_, name)) = name_for(typed) {
            return Ok((*name).to_owned());
        }

        // `Pilot (gliders)` and `Pilot-2` may be meant as `Pilot`.
        let stem = typed.split('(').next().unwrap_or(typed).trim_end_matches(|c: char| !c.is_alphabetic());
        let near = text::near_miss(stem, spellings.iter().map(|(spelling, _)| spelling.as_str()));
        let Some((_, meant)) = near.and_then(name_for) else { return Ok(typed.to_owned()) };
        let field = self.field;
        let declaration = format!("crew_names: ({field}: (names: {{ \"{typed}\": Add([]) }}))");
        Err(error!("the rules have no `{typed}` among their {field}")
            .hint(format!("did you mean `{meant}`? If it is your own, put this in data/house/rules.ron: {declaration}"))
            .at(span))
    }
}
