//! The names within a member of the crew, such as posts and skills. Scripts see one spelling of each.

use super::tables::Tables;
use super::{Content, Fields, Node, Property};
use crate::error::Span;
use crate::{Error, Result, error, text};

/// One field of a manifest's `crew_names`.
struct KnownNames<'a> {
    field: &'a str,
    /// Each name that scripts use, with its other names.
    names: Option<&'a Node>,
    /// A table whose keys are names too, so that a house rule need add one in only one place.
    table: Option<&'a str>,
    data: &'a Tables,
}

/// `person` has each field of a member of the crew.
pub(super) fn respell(crew: &mut [Node], declared: &Node, person: &Node, data: &Tables) -> Result<()> {
    for (field, Property { value, .. }) in declared.properties() {
        value.expect_keys(&["names", "table", "mistaken_as"])?;
        for slip in value.get("mistaken_as").map_or(Ok(Vec::new()), Node::names)? {
            if person.get(&slip).is_none() {
                expect_no_field(crew, &slip, field)?;
            }
        }
        let table = value.get("table").map(Node::text).transpose()?;
        let known = KnownNames { field, names: value.get("names"), table, data };
        for held in crew.iter_mut().filter_map(|member| member.get_mut(field)) {
            match &mut held.content {
                Content::List(items) => known.respell_items(items)?,
                Content::Map(fields) | Content::Record(fields) => known.respell_keys(fields)?,
                _ => {}
            }
        }
        known.expect_none_hidden(crew)?;
    }
    Ok(())
}

fn expect_no_field(crew: &[Node], slip: &str, meant: &str) -> Result<()> {
    let Some((typed, property)) = crew.iter().flat_map(Node::properties).find(|(key, _)| text::same_name(key, slip))
    else {
        return Ok(());
    };
    let own = "If it is your own, declare it under `crew` in data/house/rules.ron";
    Err(error!("a member of the crew has no field `{typed}`")
        .hint(format!("did you mean `{meant}`? {own}"))
        .at(&property.key))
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

    /// `Starship Navigation` is a skill of the table's own only if somebody aboard has `navigation` itself.
    fn expect_none_hidden(&self, crew: &[Node]) -> Result<()> {
        let held = || crew.iter().filter_map(|member| member.get(self.field)).flat_map(Node::properties);
        for (typed, property) in held().filter(|(typed, _)| !self.is_declared(typed)) {
            for word in typed.split(|c: char| !c.is_alphabetic()) {
                if let Some(meant) = self.name_for(word)?
                    && held().all(|(name, _)| name != meant)
                {
                    return Err(self.slip(typed, meant).at(&property.key));
                }
            }
        }
        Ok(())
    }

    fn declared(&self) -> impl Iterator<Item = (&str, &Property)> {
        self.names.into_iter().flat_map(Node::properties)
    }

    fn is_declared(&self, name: &str) -> bool {
        self.declared().any(|(declared, _)| declared == name)
    }

    /// Each spelling, with the name that it stands for.
    fn spellings(&self) -> Result<Vec<(String, &str)>> {
        let mut spellings: Vec<(String, &str)> = self.declared().map(|(name, _)| (name.to_owned(), name)).collect();
        if let Some(table) = self.table {
            spellings.extend(self.data.require(table)?.keys().map(|name| (name.to_owned(), name)));
        }
        for (name, others) in self.declared() {
            spellings.extend(others.value.names()?.into_iter().map(|other| (other, name)));
        }
        Ok(spellings)
    }

    fn name_for(&self, typed: &str) -> Result<Option<&str>> {
        // Most names are written as declared, and need no table to be read.
        if let Some((name, _)) = self.declared().find(|(name, _)| text::same_name(name, typed)) {
            return Ok(Some(name));
        }
        Ok(self.spellings()?.into_iter().find(|(spelling, _)| text::same_name(spelling, typed)).map(|(_, name)| name))
    }

    /// A name that is like none of the known ones is the table's own, and stays as it is.
    fn meant_by(&self, typed: &str, span: &Span) -> Result<String> {
        if let Some(name) = self.name_for(typed)? {
            return Ok(name.to_owned());
        }
        // `Pilot (gliders)` and `Pilot-2` may be meant as `Pilot`.
        let stem = typed.split('(').next().unwrap_or(typed).trim_end_matches(|c: char| !c.is_alphabetic());
        let spellings = self.spellings()?;
        if let Some(near) = text::near_miss(stem, spellings.iter().map(|(spelling, _)| spelling.as_str()))
            && let Some(meant) = self.name_for(near)?
        {
            return Err(self.slip(typed, meant).at(span));
        }
        Ok(typed.to_owned())
    }

    fn slip(&self, typed: &str, meant: &str) -> Error {
        let field = self.field;
        let declaration = format!("crew_names: ({field}: (names: {{ \"{typed}\": Add([]) }}))");
        error!("the rules have no `{typed}` among their {field}")
            .hint(format!("did you mean `{meant}`? If it is your own, put this in data/house/rules.ron: {declaration}"))
    }
}
