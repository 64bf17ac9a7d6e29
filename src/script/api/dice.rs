//! `dice`: rolls, checks, tables and sets.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use mlua::{Table, Value as LuaValue};
use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::{SmolStr, ToSmolStr, format_smolstr};

use super::Binding;
use super::args::{Args, whole_number};
use crate::dice::{Band, Dice, Rows};
use crate::script::convert::{describe, from_lua};
use crate::script::host::Host;
use crate::script::rulings::is_labelled;
use crate::script::{Line, LineKind, Modifier, Reading, Roll};
use crate::{Result, error, text};

pub(super) const FUNCTIONS: &[Binding] = &[
    ("roll", &["dice", "label?", "modifiers?"], roll),
    ("check", &["dice", "target", "label?", "modifiers?"], check),
    ("succeeds", &["dice", "target", "label?", "modifiers?"], succeeds),
    ("on", &["table", "label?", "modifiers?"], on),
    ("lookup", &["table", "total", "label?"], lookup),
    ("pick", &["list", "label?"], pick),
    ("sets", &["count", "sides", "label?"], sets),
    ("step", &["chain", "sides", "steps"], step),
    ("modify", &["label", "amount", "reason?"], modify),
];

const MOST_CACHED: usize = 4096;
const LARGEST_MODIFIER: i64 = 1_000_000_000;

#[derive(Default)]
pub(in crate::script) struct Caches {
    dice: RefCell<FxHashMap<SmolStr, Rc<Dice>>>,
    /// Read-only tables by address. Holding the table keeps the address its own.
    tables: RefCell<FxHashMap<usize, (Table, Rc<RollTable>)>>,
    labels: RefCell<FxHashSet<SmolStr>>,
}

impl Caches {
    fn is_known_label(&self, host: &Host, label: &SmolStr) -> bool {
        let mut known = self.labels.borrow_mut();
        known.contains(label) || (host.rules.knows_label(label) && known.insert(label.clone()))
    }
}

struct RollTable {
    rows: Rows,
    values: Vec<LuaValue>,
    dice: Option<Rc<Dice>>,
}

fn parsed(host: &Host, text: SmolStr) -> Result<Rc<Dice>> {
    let mut cache = host.caches.dice.borrow_mut();
    if let Some(dice) = cache.get(&text) {
        return Ok(dice.clone());
    }
    if cache.len() == MOST_CACHED {
        cache.clear();
    }
    let dice = Rc::new(text.parse::<Dice>()?);
    cache.insert(text, dice.clone());
    Ok(dice)
}

/// Dice as text, or a plain number where a table has put one in their place.
pub(super) fn dice_at(host: &Host, args: &Args, at: usize) -> Result<Rc<Dice>> {
    match (args.value(at), whole_number(args.value(at))) {
        (LuaValue::String(_), _) => parsed(host, args.text(at)?),
        (_, Some(number)) => parsed(host, number.to_smolstr()),
        _ => Err(args.wrong(at, "dice in quotes, like \"2d6\",")),
    }
}

/// Gathers a roll's modifiers: the script's own, and any laid on its label from outside.
pub(super) fn with_roll<T>(
    host: &Host,
    dice: &Rc<Dice>,
    label: &str,
    own: Option<Table>,
    reading: Reading,
    make: impl FnOnce(Roll) -> Result<T>,
) -> Result<T> {
    let narrating = host.runner()?.narrating();
    let (mut bonus, mut modifiers) = (0, Vec::new());
    if let Some(own) = own {
        own.for_each(|reason: LuaValue, value: LuaValue| {
            let amount = whole_number(&value).filter(|amount| amount.abs() <= LARGEST_MODIFIER && reason.is_string());
            let amount = amount.ok_or_else(|| {
                error!("a modifier is a whole number with a name, but this is {}", describe(&value))
                    .hint("write { Pilot = 2, [\"bad weather\"] = -1 }, and round with math.floor")
            })?;
            bonus += amount;
            if narrating && amount != 0 {
                modifiers.push((from_lua(&reason, &host.limits)?.to_smolstr(), amount));
            }
            Ok(())
        })?;
        modifiers.sort_by(|a, b| (b.1, &a.0).cmp(&(a.1, &b.0)));
    }
    let scope = host.frame(|frame| frame.scope.clone())?;
    for outside in host.standing.iter().chain(&scope.modifiers).chain(&host.rulings().modifiers) {
        if is_labelled(label, &outside.label) {
            bonus += outside.amount;
            modifiers.extend((narrating && outside.amount != 0).then(|| (outside.reason.clone(), outside.amount)));
        }
    }
    host.uses.borrow().mark(label);
    make(Roll { dice, label, bonus, modifiers: &modifiers, reading })
}

/// Rolls with the label at `at` and the modifiers after it.
fn total(host: &Host, args: &Args, dice: &Rc<Dice>, at: usize, reading: Reading) -> Result<i64> {
    let label = args.label(at)?;
    if host.rulings().rows.iter().any(|(wanted, _)| is_labelled(&label, wanted)) {
        return Err(error!("`{label}` is not a roll on a table, so it has no rows")
            .hint("give its faces with --dice instead")
            .typed());
    }
    with_roll(host, dice, &label, args.optional(at + 1, Args::table)?, reading, |roll| host.runner()?.roll(host, &roll))
}

fn roll(host: &Host, args: &Args) -> Result<LuaValue> {
    Ok(LuaValue::Number(total(host, args, &dice_at(host, args, 0)?, 1, Reading::Total)? as f64))
}

fn check(host: &Host, args: &Args) -> Result<LuaValue> {
    let target = args.integer(1)?;
    Ok(LuaValue::Number((total(host, args, &dice_at(host, args, 0)?, 2, Reading::Margin(target))? - target) as f64))
}

fn succeeds(host: &Host, args: &Args) -> Result<LuaValue> {
    let target = args.integer(1)?;
    Ok(LuaValue::Boolean(total(host, args, &dice_at(host, args, 0)?, 2, Reading::Success(target))? >= target))
}

fn on(host: &Host, args: &Args) -> Result<LuaValue> {
    let table = roll_table(host, args)?;
    let dice =
        table.dice.clone().ok_or_else(|| error!("this table has no dice to roll").hint("give it \"dice\": \"2d6\""))?;
    roll_on(host, &table, &dice, &args.label(1)?, args.optional(2, Args::table)?)
}

fn lookup(host: &Host, args: &Args) -> Result<LuaValue> {
    let table = roll_table(host, args)?;
    let chosen = args.optional(2, Args::text)?.map(|label| chosen_row(host, &table, &label)).transpose()?;
    chosen.flatten().map_or_else(|| table.row_for(args.integer(1)?), Ok)
}

fn pick(host: &Host, args: &Args) -> Result<LuaValue> {
    let values: Vec<LuaValue> = args.table(0)?.sequence_values().collect::<mlua::Result<_>>()?;
    host.limits.spend(values.len())?;
    if values.is_empty() {
        return Err(args.wrong(0, "a list with something in it"));
    }
    let band = |number| Band { low: number, high: number };
    let rows = Rows((1..).zip(&values).map(|(number, value)| (band(number), row_name(band(number), value))).collect());
    let dice = parsed(
        host,
        if values.len() == 66 { "(1d2-1)*33+1d33".into() } else { format_smolstr!("1d{}", values.len()) },
    )?;
    roll_on(host, &RollTable { rows, values, dice: None }, &dice, &args.label(1)?, None)
}

fn roll_on(host: &Host, table: &RollTable, dice: &Rc<Dice>, label: &str, modifiers: Option<Table>) -> Result<LuaValue> {
    if let Some(row) = chosen_row(host, table, label)? {
        return Ok(row);
    }
    table.row_for(with_roll(host, dice, label, modifiers, Reading::Row(&table.rows), |roll| {
        host.runner()?.roll(host, &roll)
    })?)
}

/// The row that the game master has chosen for a label, by its name or by a total.
fn chosen_row(host: &Host, table: &RollTable, label: &str) -> Result<Option<LuaValue>> {
    let rulings = host.rulings();
    let Some((_, wanted)) = rulings.rows.iter().find(|(wanted, _)| is_labelled(label, wanted)) else { return Ok(None) };
    let rows = &table.rows;
    let by_name = rows.0.iter().position(|(band, name)| text::same_name(name, wanted) || band.to_string() == *wanted);
    let row = by_name.or_else(|| rows.find(wanted.parse().ok()?)).ok_or_else(|| {
        let names: indexmap::IndexSet<_> = rows.0.iter().map(|(_, name)| name).collect();
        error!("the table for `{label}` has no row `{wanted}`").suggest(wanted, names).typed()
    })?;
    host.uses.borrow().mark(label);
    let secret = rulings.hidden.iter().any(|hidden| is_labelled(label, hidden));
    host.runner()?.narrate(Line { secret, ..Line::new(LineKind::Choice, label, format!("chosen: {}", rows.0[row].1)) });
    Ok(Some(table.values[row].clone()))
}

impl RollTable {
    fn row_for(&self, total: i64) -> Result<LuaValue> {
        let row = self
            .rows
            .find(total)
            .ok_or_else(|| error!("the table has no row for {total}").hint(format!("add a row \"{total}\" to it")))?;
        Ok(self.values[row].clone())
    }
}

fn row_name(band: Band, row: &LuaValue) -> String {
    let name = row.as_table().map_or_else(|| row.clone(), |record| record.raw_get("name").unwrap_or_default());
    let plain = name.is_string() || name.is_boolean() || name.is_number() || name.is_integer();
    name.to_string()
        .ok()
        .filter(|_| plain)
        .map_or_else(|| format!("row {band}"), |name| name.chars().take(200).collect())
}

fn roll_table(host: &Host, args: &Args) -> Result<Rc<RollTable>> {
    let table = args.table(0)?;
    let address = table.to_pointer() as usize;
    if let Some((_, known)) = host.caches.tables.borrow().get(&address) {
        return Ok(known.clone());
    }
    let mut rows = Vec::new();
    table.for_each(|key: LuaValue, value: LuaValue| {
        host.limits.spend(4)?;
        rows.extend(Band::parse(&key.to_string()?).map(|band| (band, value)));
        Ok(())
    })?;
    rows.sort_by_key(|(band, _)| *band);
    if rows.is_empty() {
        return Err(args.wrong(0, "a table with rows like \"1-7\""));
    }
    let dice = table.raw_get::<Option<String>>("dice")?.map(|text| parsed(host, text.into())).transpose()?;
    let named = Rows(rows.iter().map(|(band, row)| (*band, row_name(*band, row))).collect());
    let read = Rc::new(RollTable { rows: named, values: rows.into_iter().map(|(_, row)| row).collect(), dice });
    if table.is_readonly() && host.caches.tables.borrow().len() < MOST_CACHED {
        host.caches.tables.borrow_mut().insert(address, (table, read.clone()));
    }
    Ok(read)
}

fn sets(host: &Host, args: &Args) -> Result<LuaValue> {
    let sides =
        u32::try_from(args.integer(1)?).ok().filter(|sides| *sides > 0).ok_or_else(|| args.wrong(1, "1 or more"))?;
    let label = args.label(2)?;
    host.uses.borrow().mark(&label);
    let pattern = host.runner()?.sets(host, args.integer(0)?, sides, &label)?;
    Ok(LuaValue::Table(host.lua.create_sequence_from(pattern)?))
}

fn step(_: &Host, args: &Args) -> Result<LuaValue> {
    let chain: Vec<i64> = args
        .table(0)?
        .sequence_values()
        .collect::<mlua::Result<_>>()
        .map_err(|_| args.wrong(0, "a list of numbers"))?;
    let sides = args.integer(1)?;
    let at = chain.iter().position(|&link| link == sides).ok_or_else(|| args.wrong(1, "a die from the chain"))?;
    Ok(LuaValue::Number(chain[(at as i64 + args.integer(2)?).clamp(0, chain.len() as i64 - 1) as usize] as f64))
}

fn modify(host: &Host, args: &Args) -> Result<LuaValue> {
    let amount = Some(args.integer(1)?)
        .filter(|amount| amount.abs() <= LARGEST_MODIFIER)
        .ok_or_else(|| args.wrong(1, "a smaller number"))?;
    let modifier =
        Modifier { label: args.text(0)?, amount, reason: args.optional(2, Args::text)?.unwrap_or("house rule".into()) };
    if !host.caches.is_known_label(host, &modifier.label) {
        return Err(host.rules.unknown_label(&modifier.label));
    }
    host.frame(|frame| Arc::make_mut(&mut frame.scope).modifiers.push(modifier))?;
    Ok(LuaValue::Nil)
}
