//! Lays one table over another. The upper one holds only what changes.

use super::node::{Content, Node, Property, Verb};
use crate::dice::{Band, Dice, looks_like_dice};
use crate::error::Span;
use crate::{Error, Result, error, text};

/// A key that an upper layer added to a record, which does nothing unless some script reads it.
#[derive(Debug)]
pub struct Added {
    pub key: String,
    pub to: String,
    pub span: Span,
    pub beside: Vec<String>,
}

/// Changes `under` by `over`. `name` is what errors call the table.
pub fn merge(under: &mut Node, over: Node, name: &str, added: &mut Vec<Added>) -> Result<()> {
    match (&mut under.content, over.content) {
        (_, Content::Verb(Verb::Replace, Some(whole))) => *under = plain(*whole)?,
        (Content::List(items), Content::Verb(Verb::Append, Some(more))) => match plain(*more)? {
            Node { content: Content::List(more), .. } => items.extend(more),
            one => items.push(one),
        },
        (_, Content::Verb(verb, _)) => {
            return Err(error!("`{verb:?}` cannot change {name}, which is {}", under.kind())
                .hint("give the new value, or `Replace(value)`")
                .at(&over.span));
        }
        (Content::Record(_) | Content::Map(_), Content::Record(fields) | Content::Map(fields)) => {
            for (key, property) in fields {
                match Band::parse(&key) {
                    Some(band) if under.is_roll_table() => paint(under, band, property, name, added)?,
                    _ => merge_property(under, key, property, name, added)?,
                }
            }
        }
        (_, content) => {
            let over = plain(Node { content, span: over.span })?;
            expect_like(under, &over, name)?;
            *under = over;
        }
    }
    Ok(())
}

pub(super) fn merge_property(
    under: &mut Node,
    key: String,
    mut property: Property,
    name: &str,
    added: &mut Vec<Added>,
) -> Result<()> {
    let verb = if let Content::Verb(verb, _) = property.value.content { Some(verb) } else { None };
    let position = under.position(&key);
    if position.is_none() && verb != Some(Verb::Add) {
        let missing = || error!("no key `{key}` in {name}").at(&property.key);
        if let Some(meant) = text::near_miss(&key, under.keys()) {
            return Err(missing().hint(format!("did you mean `{meant}`? If it is new, write `{key}: Add(…)`")));
        } else if under.is_roll_table() {
            return Err(missing().hint("a row's key is its totals, like \"7\", \"1-7\", \"8+\" or \"0-\""));
        } else if verb.is_some() {
            return Err(missing().suggest(&key, under.keys()));
        } else if matches!(under.content, Content::Record(_)) {
            let beside = under.keys().map(str::to_owned).collect();
            added.push(Added { key: key.clone(), to: name.to_owned(), span: property.key.clone(), beside });
        }
    }
    let Some(fields) = under.fields_mut() else { return Ok(()) };
    match (position, verb) {
        (Some(at), Some(Verb::Remove)) => drop(fields.shift_remove_index(at)),
        (Some(at), _) => merge(&mut fields[at].value, property.value, &format!("{name}.{key}"), added)?,
        (None, _) => {
            property.value = plain(property.value)?;
            fields.insert(key, property);
        }
    }
    Ok(())
}

/// A row takes over the totals that it names, and the rows beneath keep the rest of theirs.
fn paint(table: &mut Node, band: Band, mut row: Property, name: &str, added: &mut Vec<Added>) -> Result<()> {
    let removing = matches!(row.value.content, Content::Verb(Verb::Remove, _));
    let mut rows: Vec<(Band, Property)> = table.rows().map(|(band, row)| (band, row.clone())).collect();
    let same_file = |other: &Property| std::sync::Arc::ptr_eq(&other.key.source, &row.key.source);
    if let Some((other, _)) = rows.iter().find(|(other, old)| other.overlaps(band) && same_file(old)) {
        return Err(overlap(band, *other, &row.key));
    }
    if !removing {
        row.value = match rows.iter().find(|(old, _)| *old == band) {
            Some((_, old)) => {
                row.comment.clone_from(&old.comment);
                let mut changed = old.value.clone();
                merge(&mut changed, row.value, &format!("{name}.{band}"), added)?;
                changed
            }
            None => plain(row.value)?,
        };
        expect_like(&rows[0].1.value, &row.value, &format!("a row of {name}")).or_else(|unlike| {
            rows.iter().any(|(_, old)| old.value.kind() == row.value.kind()).then_some(()).ok_or(unlike)
        })?;
    }
    rows = rows.iter().flat_map(|(old, property)| old.without(band).map(|left| (left, property.clone()))).collect();
    rows.extend((!removing).then_some((band, row)));
    rows.sort_by_key(|(band, _)| *band);
    if let Some(fields) = table.fields_mut() {
        fields.retain(|key, _| Band::parse(key).is_none());
        fields.extend(rows.into_iter().map(|(band, row)| (band.to_string(), row)));
    }
    Ok(())
}

fn overlap(band: Band, other: Band, key: &Span) -> Error {
    error!("the rows \"{other}\" and \"{band}\" overlap").hint("give each total to one row only").at(key)
}

/// Refuses a value of another kind than the one that it replaces, which scripts would trip over.
pub(super) fn expect_like(old: &Node, new: &Node, name: &str) -> Result<()> {
    let has_a_die = |text: &str| text.split(|c: char| !c.is_alphanumeric() && c != '%').any(looks_like_dice);
    let rolled = |node: &Node| node.as_text().is_some_and(|text| has_a_die(text) && text.parse::<Dice>().is_ok());
    match (&old.content, &new.content) {
        (Content::Text(_), Content::Text(dice)) if rolled(old) => {
            dice.parse::<Dice>().map(drop).map_err(|error| error.at(&new.span))
        }
        (Content::Text(_), Content::Number(_)) if rolled(old) => Ok(()),
        (Content::Nothing, _) | (_, Content::Nothing) => Ok(()),
        _ if old.kind() == new.kind() => Ok(()),
        _ => {
            let example = match old.fields() {
                Some(fields) => {
                    format!("name the key to change, such as `{}`", fields.keys().next().map_or("key", String::as_str))
                }
                None => format!("write it like {}", old.to_short_ron()),
            };
            Err(error!("{name} is {}, but this is {}", old.kind(), new.kind()).hint(example).at(&new.span))
        }
    }
}

/// A value with nothing beneath it, where instructions have nothing to act on.
pub(super) fn plain(mut node: Node) -> Result<Node> {
    match node.content {
        Content::Verb(Verb::Add | Verb::Replace, Some(inner)) => return plain(*inner),
        Content::Verb(verb, _) => {
            return Err(error!("there is nothing beneath for `{verb:?}` to change")
                .hint("check the names of the file and the key")
                .at(&node.span));
        }
        Content::List(items) => node.content = Content::List(items.into_iter().map(plain).collect::<Result<_>>()?),
        Content::Record(ref mut fields) | Content::Map(ref mut fields) => {
            for property in fields.values_mut() {
                let nothing = property.value.with(Content::Nothing);
                property.value = plain(std::mem::replace(&mut property.value, nothing))?;
            }
        }
        _ => {}
    }
    let mut rows: Vec<_> = node.rows().collect();
    rows.sort_by_key(|(band, _)| *band);
    match rows.windows(2).find(|pair| pair[0].0.overlaps(pair[1].0)) {
        Some(pair) => Err(overlap(pair[1].0, pair[0].0, &pair[1].1.key)),
        None => Ok(node),
    }
}
