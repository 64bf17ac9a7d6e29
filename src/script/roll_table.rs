//! Dice and roll tables as scripts hand them over, each read once.

use std::cell::RefCell;
use std::rc::Rc;

use indexmap::IndexSet;
use mlua::{LuaString, Table, Value as LuaValue};
use rustc_hash::FxHashMap;
use smol_str::{SmolStr, format_smolstr};

use super::convert::text_from_lua;
use super::limits::Limits;
use crate::dice::{self, Band, Dice, Die, RowKeys, Rows};
use crate::names::key;
use crate::{Result, error, text};

const MOST_KEPT: usize = 4096;
const LONGEST_ROW_NAME: usize = 2_000;
/// In the units of a script's allowance.
const COST_OF_A_ROW: usize = 4;

pub(super) struct RollTable {
    pub rows: Rows,
    pub dice: Option<Rc<Dice>>,
    /// One for each row.
    values: Vec<LuaValue>,
}

impl RollTable {
    fn new(rows: Vec<(Band, LuaValue)>, dice: Option<Rc<Dice>>) -> Self {
        let name = |band: &Band, row| name_of_row(row).unwrap_or_else(|| format!("row {band}"));
        let named = Rows(rows.iter().map(|(band, row)| (*band, name(band, row))).collect());
        Self { rows: named, dice, values: rows.into_iter().map(|(_, row)| row).collect() }
    }

    pub fn row_for(&self, total: i64) -> Result<usize> {
        let no_row = || error!("the table has no row for {total}").hint(format!("add a row \"{total}\" to it"));
        self.rows.find(total).ok_or_else(no_row)
    }

    pub fn name(&self, row: usize) -> &str {
        &self.rows.0[row].1
    }

    pub fn value(&self, row: usize) -> LuaValue {
        self.values[row].clone()
    }

    /// The row that a person means by its name, its totals or one total.
    pub fn row_called(&self, wanted: &str, label: &str) -> Result<usize> {
        let rows = &self.rows.0;
        let has_a_zero = rows.iter().any(|(band, _)| band.contains(0));
        let top_face = self.dice.as_ref().and_then(|dice| dice.sides_if_plain()).filter(|_| !has_a_zero);
        let total = || match top_face {
            Some(sides) => Die::Sided(sides).read_face(wanted).ok().or(wanted.parse().ok()),
            None => wanted.parse().ok(),
        };
        let totals = Band::parse_all(wanted).unwrap_or_default();
        let named = rows.iter().position(|(band, name)| text::same_name(name, wanted) || totals.first() == Some(band));
        let Some(row) = named.or_else(|| self.rows.find(total()?)) else {
            let names: IndexSet<_> = rows.iter().map(|(_, name)| name).collect();
            return Err(error!("the table for `{label}` has no row `{wanted}`").suggest(wanted, names).typed());
        };
        Ok(row)
    }
}

/// Lowest first.
fn rows_among(entries: &[(String, LuaValue)], dice: Option<&Dice>) -> Result<Vec<(Band, LuaValue)>> {
    let keys = || entries.iter().map(|(key, _)| key.as_str());
    let row_keys = RowKeys::of(keys(), dice);
    if let Some(key) = row_keys.first_unreadable(keys(), dice) {
        return Err(dice::unreadable_row(key));
    }
    let mut rows = Vec::new();
    for (key, value) in entries {
        rows.extend(row_keys.bands(key).into_iter().map(|band| (band, value.clone())));
    }
    match dice::sort_and_find_overlap(&mut rows) {
        Some((error, _)) => Err(error),
        None => Ok(rows),
    }
}

/// A row goes by its text, or by its `name` if it is a record.
pub(super) fn name_of_row(row: &LuaValue) -> Option<String> {
    let name = match row {
        LuaValue::Table(record) => record.raw_get(key::NAME).unwrap_or_default(),
        _ => row.clone(),
    };
    let is_plain = name.is_string() || name.is_boolean() || name.is_number() || name.is_integer();
    let name = name.to_string().ok().filter(|_| is_plain)?;
    Some(name.chars().take(LONGEST_ROW_NAME).collect())
}

#[derive(Default)]
pub(super) struct KnownDice {
    dice: RefCell<FxHashMap<SmolStr, Rc<Dice>>>,
    /// The same, by the address of their text in Lua, which is quicker. Holding the text keeps the address its own.
    by_address: RefCell<FxHashMap<usize, (LuaString, Rc<Dice>)>>,
    /// Read-only tables by address. Holding the table keeps the address its own.
    tables: RefCell<FxHashMap<usize, (Table, Rc<RollTable>)>>,
    by_path: RefCell<FxHashMap<SmolStr, Rc<RollTable>>>,
}

impl KnownDice {
    pub fn of_text(&self, text: &LuaString, limits: &Limits) -> Result<Rc<Dice>> {
        let (mut known, address) = (self.by_address.borrow_mut(), text.to_pointer() as usize);
        if let Some((_, dice)) = known.get(&address) {
            return Ok(dice.clone());
        }
        let dice = self.parse(text_from_lua(text, limits)?)?;
        if known.len() < MOST_KEPT {
            known.insert(address, (text.clone(), dice.clone()));
        }
        Ok(dice)
    }

    pub fn parse(&self, text: SmolStr) -> Result<Rc<Dice>> {
        let mut known = self.dice.borrow_mut();
        if let Some(dice) = known.get(&text) {
            return Ok(dice.clone());
        }
        if known.len() == MOST_KEPT {
            known.clear();
        }
        let dice = Rc::new(text.parse::<Dice>().map_err(|error| error.in_value(&text))?);
        known.insert(text, dice.clone());
        Ok(dice)
    }

    /// One of the rules' own tables, which `read` is asked for only once.
    pub fn named_table(&self, path: &str, read: impl FnOnce() -> Result<Rc<RollTable>>) -> Result<Rc<RollTable>> {
        if let Some(known) = self.by_path.borrow().get(path) {
            return Ok(known.clone());
        }
        let table = read()?;
        self.by_path.borrow_mut().insert(path.into(), table.clone());
        Ok(table)
    }

    /// Nothing, if the table has no rows.
    pub fn table(&self, table: Table, limits: &Limits) -> Result<Option<Rc<RollTable>>> {
        let address = table.to_pointer() as usize;
        if let Some((_, known)) = self.tables.borrow().get(&address) {
            return Ok(Some(known.clone()));
        }
        let mut entries = Vec::new();
        for pair in table.pairs::<LuaValue, LuaValue>() {
            limits.spend(COST_OF_A_ROW)?;
            let (key, value) = pair?;
            entries.push((key.to_string()?, value));
        }
        entries.sort_by(|(one, _), (other, _)| one.cmp(other));
        let mut dice = match entries.iter().find(|(key, _)| text::same_name(key, key::DICE)) {
            Some((_, dice)) => Some(self.parse(dice.to_string()?.into())?),
            None => None,
        };
        let keys = entries.iter().map(|(key, _)| key.as_str());
        if let Some(from_zero) = dice.as_deref().and_then(|dice| dice::counted_from_zero(dice, keys)) {
            dice = Some(self.parse(from_zero.text().into())?);
        }
        let rows = rows_among(&entries, dice.as_deref())?;
        if rows.is_empty() {
            return Ok(None);
        }
        let read = Rc::new(RollTable::new(rows, dice));
        if table.is_readonly() && self.tables.borrow().len() < MOST_KEPT {
            self.tables.borrow_mut().insert(address, (table, read.clone()));
        }
        Ok(Some(read))
    }

    /// A table on which each item has as many totals as its weight.
    pub fn weighted_table(&self, items: impl IntoIterator<Item = (LuaValue, i64)>) -> Result<RollTable> {
        let (mut rows, mut sides) = (Vec::new(), 0);
        for (item, weight) in items {
            rows.push((Band { low: sides + 1, high: sides + weight }, item));
            sides += weight;
        }
        // `1d66` would be two dice read as tens and units.
        let dice = if sides == 66 { "(1d2-1)*33+1d33".into() } else { format_smolstr!("1d{sides}") };
        Ok(RollTable::new(rows, Some(self.parse(dice)?)))
    }
}
