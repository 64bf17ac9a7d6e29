//! Lays one table over another. The upper one holds only what changes.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::merge_rows::{Painting, check_rows, expect_no_overlap};
use super::node::{Content, Fields, Node, NodeKind, Property, Verb};
use crate::dice::{self, Band, Dice, RowKeys, looks_like_dice};
use crate::error::Span;
use crate::names::key::DICE;
use crate::{Result, error, text};

const MOST_KEYS_COMPARED: usize = 1_000;

/// A key that an upper layer added to a record, which does nothing unless some script reads it.
#[derive(Debug)]
pub struct Added {
    pub key: String,
    /// What errors call the record.
    pub to: String,
    pub span: Span,
    /// The keys that were there already, one of which may have been meant.
    pub beside: Arc<[String]>,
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
            let others = if under.is_roll_table() { merge_rows(under, fields, name, added)? } else { fields };
            merge_properties(under, others, name, added)?;
        }
        (_, content) => {
            let over = plain(Node { content, span: over.span })?;
            expect_like(under, &over, name)?;
            *under = over;
        }
    }
    Ok(())
}

/// Changes, adds or removes keys of `under`.
pub(super) fn merge_properties(under: &mut Node, over: Fields, name: &str, added: &mut Vec<Added>) -> Result<()> {
    let (is_roll_table, is_record) = (under.is_roll_table(), matches!(under.content, Content::Record(_)));
    let Some(fields) = under.fields_mut() else { return Ok(()) };
    let beneath: Arc<[String]> = fields.keys().cloned().collect();
    let mut by_folded_key: FxHashMap<String, usize> =
        (0..).zip(&*beneath).map(|(at, key)| (text::fold(key), at)).collect();
    let mut removed = FxHashSet::default();

    for (key, mut property) in over {
        let verb = property.value.verb();
        match fields.get_index_of(&key).or_else(|| by_folded_key.get(&text::fold(&key)).copied()) {
            Some(at) if verb == Some(Verb::Remove) => {
                removed.insert(at);
            }
            Some(at) => merge(&mut fields[at].value, property.value, &format!("{name}.{key}"), added)?,
            None => {
                if verb != Some(Verb::Add) {
                    check_new_key(&beneath, is_roll_table, &key, &property, name)?;
                }
                // A roll table can be rolled with no script.
                if verb != Some(Verb::Add) && is_record && !property.value.has_a_table_to_roll() {
                    let (span, beside) = (property.key.clone(), beneath.clone());
                    added.push(Added { key: key.clone(), to: name.to_owned(), span, beside });
                }
                property.value = plain(property.value)?;
                by_folded_key.insert(text::fold(&key), fields.len());
                fields.insert(key, property);
            }
        }
    }
    if !removed.is_empty() {
        let kept = (0..).zip(std::mem::take(fields)).filter(|(at, _)| !removed.contains(at));
        *fields = kept.map(|(_, field)| field).collect();
    }
    Ok(())
}

/// Refuses a key that `under` lacks, if it looks like a mistake. `Add(…)` is the way to insist.
fn check_new_key(beneath: &[String], is_roll_table: bool, key: &str, property: &Property, name: &str) -> Result<()> {
    if is_roll_table {
        return Err(dice::unreadable_row(key).suggest(key, text::near_miss(key, [DICE])).at(&property.key));
    }
    let missing = || error!("no key `{key}` in {name}").at(&property.key);
    // Among very many names nearly any new one is like another, and comparing them all takes seconds.
    if beneath.len() <= MOST_KEYS_COMPARED
        && let Some(meant) = text::near_miss(key, beneath.iter().map(String::as_str))
    {
        return Err(missing().hint(format!("did you mean `{meant}`? If it is new, write `{key}: Add(…)`")));
    }
    if property.value.verb().is_some() {
        return Err(missing().suggest(key, beneath));
    }
    Ok(())
}

/// Returns what is not a row, such as the dice.
fn merge_rows(table: &mut Node, over: Fields, name: &str, added: &mut Vec<Added>) -> Result<Fields> {
    let over = table.with(Content::Map(over));
    let old_keys = table.row_keys();
    let has_new_dice = over.dice().is_some();
    let (rows, others) = rows_and_others(&over, table);
    expect_no_overlap(rows.iter().flat_map(|(bands, row)| bands.iter().map(|band| (*band, *row))).collect())?;

    // A table may mix kinds of row, such as numbers and text, and a new one may be of any of them.
    let mut examples: Vec<Node> = Vec::new();
    for (_, old) in table.rows() {
        if examples.iter().all(|example| example.kind() != old.value.kind()) {
            examples.push(old.value.clone());
        }
    }
    let positions: BTreeMap<Vec<Band>, usize> =
        (0..).zip(table.keys()).map(|(at, key)| (old_keys.bands(key), at)).collect();
    let changed_in_place =
        |(bands, row): &ReadRow| positions.get(bands).copied().filter(|_| row.value.verb() != Some(Verb::Remove));
    // The keys stay as they were written, unless some row cuts across them or new dice would change what `0` means.
    if !(has_new_dice && old_keys.takes_zero_for_top())
        && let Some(changed) = rows.iter().map(changed_in_place).collect::<Option<Vec<usize>>>()
        && let Some(fields) = table.fields_mut()
    {
        for (at, (bands, row)) in changed.into_iter().zip(rows) {
            fields[at] = new_row(Some(&fields[at]), bands[0], row, &examples, name, added)?;
        }
        return Ok(others);
    }
    let mut painting = Painting::of(table);
    for (bands, row) in rows {
        for band in bands {
            let is_removed = row.value.verb() == Some(Verb::Remove);
            let new =
                if is_removed { None } else { Some(new_row(painting.row(band), band, row, &examples, name, added)?) };
            painting.paint(band, new);
        }
    }
    painting.put_back(table);
    Ok(others)
}

/// A row with the totals that its key names.
type ReadRow<'a> = (Vec<Band>, &'a Property);

/// Keys are read as the table beneath writes its own, unless they come with dice.
fn rows_and_others<'a>(over: &'a Node, beneath: &Node) -> (Vec<ReadRow<'a>>, Fields) {
    let keys =
        if over.dice().is_some() { over.row_keys() } else { RowKeys::over(beneath.keys(), beneath.dice().as_ref()) };
    let (mut rows, mut others) = (Vec::new(), Fields::new());
    for (key, row) in over.properties() {
        let bands = keys.bands(key);
        if bands.is_empty() {
            others.insert(key.to_owned(), row.clone());
        } else {
            rows.push((bands, row));
        }
    }
    (rows, others)
}

/// A row with exactly the totals of an `old` one holds only what changes in it. Any other stands alone.
fn new_row(
    old: Option<&Property>,
    band: Band,
    written: &Property,
    examples: &[Node],
    name: &str,
    added: &mut Vec<Added>,
) -> Result<Property> {
    let mut row = written.clone();
    if let Some(old) = old {
        row.value = old.value.clone();
        merge(&mut row.value, written.value.clone(), &format!("{name}.{band}"), added)?;
        row.comment.clone_from(&old.comment);
    } else {
        row.value = plain(row.value)?;
    }
    if examples.iter().all(|example| example.kind() != row.value.kind()) {
        expect_like(&examples[0], &row.value, &format!("a row of {name}"))?;
    }
    Ok(row)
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
    check_rows(&node)?;
    Ok(node)
}
