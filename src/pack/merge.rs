//! Lays one table over another. The upper one holds only what changes.

use std::sync::Arc;

use super::node::{Content, Node, NodeKind, Property, Verb};
use crate::dice::{Band, Dice, looks_like_dice};
use crate::error::Span;
use crate::{Error, Result, error, text};

/// A key that an upper layer added to a record, which does nothing unless some script reads it.
#[derive(Debug)]
pub struct Added {
    pub key: String,
    /// What errors call the record.
    pub to: String,
    pub span: Span,
    /// The keys that were there already, one of which may have been meant.
    pub beside: Vec<String>,
}

/// Changes `under` by `over`. `name` is what errors call the table.
pub fn merge(under: &mut Node, over: Node, name: &str, added: &mut Vec<Added>) -> Result<()> {
    match (&mut under.content, over.content) {
        (_, Content::Verb(Verb::Replace, Some(whole))) => *under = plain(*whole)?,
        (Content::List(items), Content::Verb(Verb::Append, Some(more))) => {
            let more = plain(*more)?;
            match more.content {
                Content::List(several) => items.extend(several),
                _ => items.push(more),
            }
        }
        (_, Content::Verb(verb, _)) => {
            return Err(error!("`{verb}` cannot change {name}, which is {}", under.kind())
                .hint("give the new value, or `Replace(value)`")
                .at(&over.span));
        }
        (Content::Record(_) | Content::Map(_), Content::Record(fields) | Content::Map(fields)) => {
            for (key, property) in fields {
                match Band::parse(&key) {
                    Some(band) if under.is_roll_table() => merge_row(under, band, property, name, added)?,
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

/// Changes, adds or removes one key of `under`.
pub(super) fn merge_property(
    under: &mut Node,
    key: String,
    mut property: Property,
    name: &str,
    added: &mut Vec<Added>,
) -> Result<()> {
    let verb = property.value.verb();
    let position = under.position(&key);
    if position.is_none() && verb != Some(Verb::Add) {
        check_new_key(under, &key, &property, name)?;
        if matches!(under.content, Content::Record(_)) {
            let beside = under.keys().map(str::to_owned).collect();
            added.push(Added { key: key.clone(), to: name.to_owned(), span: property.key.clone(), beside });
        }
    }
    let Some(fields) = under.fields_mut() else { return Ok(()) };
    let Some(at) = position else {
        property.value = plain(property.value)?;
        fields.insert(key, property);
        return Ok(());
    };
    if verb == Some(Verb::Remove) {
        fields.shift_remove_index(at);
        return Ok(());
    }
    merge(&mut fields[at].value, property.value, &format!("{name}.{key}"), added)
}

/// Refuses a key that `under` lacks, if it looks like a mistake. `Add(…)` is the way to insist.
fn check_new_key(under: &Node, key: &str, property: &Property, name: &str) -> Result<()> {
    let missing = || error!("no key `{key}` in {name}").at(&property.key);
    if let Some(meant) = text::near_miss(key, under.keys()) {
        return Err(missing().hint(format!("did you mean `{meant}`? If it is new, write `{key}: Add(…)`")));
    }
    if under.is_roll_table() {
        return Err(missing().hint("a row's key is its totals, like \"7\", \"1-7\", \"8+\" or \"0-\""));
    }
    if property.value.verb().is_some() {
        return Err(missing().suggest(key, under.keys()));
    }
    Ok(())
}

/// One row of a roll table.
struct BandedRow {
    band: Band,
    property: Property,
}

/// A row takes over the totals that it names, and the rows beneath keep the rest of theirs.
/// So `"3-4"` laid over `"1-7"` leaves `"1-2"`, `"3-4"` and `"5-7"`.
fn merge_row(table: &mut Node, band: Band, property: Property, name: &str, added: &mut Vec<Added>) -> Result<()> {
    let old_rows: Vec<BandedRow> =
        table.rows().map(|(band, property)| BandedRow { band, property: property.clone() }).collect();

    let mut rows = Vec::new();
    for old in &old_rows {
        let is_from_same_file = Arc::ptr_eq(&old.property.key.source, &property.key.source);
        if is_from_same_file && old.band.overlaps(band) {
            return Err(overlap(band, old.band, &property.key));
        }
        for left in old.band.without(band) {
            rows.push(BandedRow { band: left, property: old.property.clone() });
        }
    }
    if property.value.verb() != Some(Verb::Remove) {
        rows.push(new_row(&old_rows, band, property, name, added)?);
    }
    rows.sort_by_key(|row| row.band);

    if let Some(fields) = table.fields_mut() {
        fields.retain(|key, _| Band::parse(key).is_none());
        for row in rows {
            fields.insert(row.band.to_string(), row.property);
        }
    }
    Ok(())
}

/// A row with exactly the totals of an old one holds only what changes in it. Any other stands alone.
fn new_row(
    old_rows: &[BandedRow],
    band: Band,
    mut property: Property,
    name: &str,
    added: &mut Vec<Added>,
) -> Result<BandedRow> {
    if let Some(old) = old_rows.iter().find(|old| old.band == band) {
        let mut changed = old.property.value.clone();
        merge(&mut changed, property.value, &format!("{name}.{band}"), added)?;
        property.value = changed;
        property.comment.clone_from(&old.property.comment);
    } else {
        property.value = plain(property.value)?;
    }
    // A table may mix kinds of row, such as numbers and text, and the new one may be of any of them.
    let is_of_a_known_kind = old_rows.iter().any(|old| old.property.value.kind() == property.value.kind());
    if !is_of_a_known_kind {
        expect_like(&old_rows[0].property.value, &property.value, &format!("a row of {name}"))?;
    }
    Ok(BandedRow { band, property })
}

fn overlap(band: Band, other: Band, key: &Span) -> Error {
    error!("the rows \"{other}\" and \"{band}\" overlap").hint("give each total to one row only").at(key)
}

/// Refuses a value of another kind than the one that it replaces, which scripts would trip over.
pub(super) fn expect_like(old: &Node, new: &Node, name: &str) -> Result<()> {
    // Dice may be replaced by other dice or by a number, but not by any text at all.
    if let Content::Text(text) = &new.content
        && is_dice(old)
    {
        text.parse::<Dice>().map_err(|error| error.at(&new.span))?;
        return Ok(());
    }
    let is_number_for_dice = new.kind() == NodeKind::Number && is_dice(old);
    let either_is_nothing = old.kind() == NodeKind::Nothing || new.kind() == NodeKind::Nothing;
    if old.kind() == new.kind() || is_number_for_dice || either_is_nothing {
        return Ok(());
    }
    let hint = if old.kind() == NodeKind::Table {
        format!("name the key to change, such as `{}`", old.keys().next().unwrap_or("key"))
    } else {
        format!("write it like {}", old.to_short_ron())
    };
    Err(error!("{name} is {}, but this is {}", old.kind(), new.kind()).hint(hint).at(&new.span))
}

/// Text such as `"12"` or `"D"` parses as dice too, so there must also be a die in it.
fn is_dice(node: &Node) -> bool {
    let Some(text) = node.as_text() else { return false };
    let has_a_die = text.split(|c: char| !c.is_alphanumeric() && c != '%').any(looks_like_dice);
    has_a_die && text.parse::<Dice>().is_ok()
}

/// Readies a value that has nothing beneath it. `Add(x)` and `Replace(x)` become `x`, and other
/// instructions are errors, since there is nothing for them to change.
pub(super) fn plain(mut node: Node) -> Result<Node> {
    match node.content {
        Content::Verb(Verb::Add | Verb::Replace, Some(inner)) => return plain(*inner),
        Content::Verb(verb, _) => {
            return Err(error!("there is nothing beneath for `{verb}` to change")
                .hint("check the names of the file and the key")
                .at(&node.span));
        }
        Content::List(items) => node.content = Content::List(items.into_iter().map(plain).collect::<Result<_>>()?),
        Content::Record(ref mut fields) | Content::Map(ref mut fields) => {
            for property in fields.values_mut() {
                let placeholder = property.value.with(Content::Nothing);
                let value = std::mem::replace(&mut property.value, placeholder);
                property.value = plain(value)?;
            }
        }
        _ => {}
    }
    expect_no_overlap(&node)?;
    Ok(node)
}

fn expect_no_overlap(table: &Node) -> Result<()> {
    let mut rows: Vec<(Band, &Property)> = table.rows().collect();
    rows.sort_by_key(|(band, _)| *band);
    for neighbours in rows.windows(2) {
        let (lower, _) = neighbours[0];
        let (upper, upper_row) = neighbours[1];
        if lower.overlaps(upper) {
            return Err(overlap(upper, lower, &upper_row.key));
        }
    }
    Ok(())
}
