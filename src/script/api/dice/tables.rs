//! The functions of `dice` that give a row: of a roll table, a list or a deck.

use std::rc::Rc;

use mlua::{Table, Value as LuaValue};

use super::{expect_no_modifier, prepare_roll};
use crate::script::api::args::Args;
use crate::script::convert::{keys_of, node_to_lua};
use crate::script::deck::{Deck, times_drawn};
use crate::script::host::Host;
use crate::script::roll_table::RollTable;
use crate::script::{Event, Line, Reading};
use crate::{Error, Result, error, text};

pub fn on(host: &Host, args: &Args) -> Result<LuaValue> {
    let table = roll_table(host, args)?;
    Ok(table.value(roll_on(host, &table, &args.label(1)?, args.optional(2, Args::table)?)?))
}

pub fn lookup(host: &Host, args: &Args) -> Result<LuaValue> {
    let table = roll_table(host, args)?;
    if let Some(label) = args.optional(2, Args::text)? {
        expect_no_modifier(host, &label, "is looked up and not rolled")?;
        host.runner()?.looked_up_a_row();
        if let Some(row) = chosen_row(host, &table, &label, false)? {
            return Ok(table.value(row));
        }
    }
    Ok(table.value(table.row_for(args.integer(1)?)?))
}

pub fn consult(host: &Host, args: &Args) -> Result<LuaValue> {
    Ok(host.lua.pack(roll_on_named_table(host, &args.text(0)?, args.optional(1, Args::table)?)?)?)
}

pub fn names(host: &Host, _: &Args) -> Result<LuaValue> {
    Ok(LuaValue::Table(host.lua.create_sequence_from(host.rules.data.paths_to_roll()?)?))
}

pub fn pick(host: &Host, args: &Args) -> Result<LuaValue> {
    let items: Vec<LuaValue> = args.table(0)?.sequence_values().collect::<mlua::Result<_>>()?;
    host.limits.spend(items.len())?;
    if items.is_empty() {
        return Err(args.wrong(0, "a list with something in it"));
    }
    let table = host.known_dice.weighted_table(items.into_iter().map(|item| (item, 1)))?;
    Ok(table.value(roll_on(host, &table, &args.label(1)?, None)?))
}

pub fn draw(host: &Host, args: &Args) -> Result<LuaValue> {
    let (deck, drawn, label) = (Deck::of(&args.table(0)?, &host.limits)?, args.table(1)?, args.label(2)?);
    if drawn.raw_len() > 0 {
        return Err(args.wrong(1, "a table that starts as {}, and that only this function fills,"));
    }
    expect_no_modifier(host, &label, "is a card and has no total")?;
    let mut left = deck.without(&drawn)?;
    if left.is_empty() {
        drawn.clear()?;
        left = deck.without(&drawn)?;
        host.runner()?.narrate(Line::unlabelled(Event::Story("The deck has run out, and is shuffled.".to_owned())));
    }
    let table = host.known_dice.weighted_table(left.into_iter().map(|cards| (cards.card, cards.count)))?;
    if let Some(wanted) = host.runner()?.rulings().row_for(&label)
        && table.row_called(wanted, &label).is_err()
        && keys_of(&drawn).iter().any(|card| text::same_name(card, wanted))
    {
        return Err(error!("every `{wanted}` has been drawn already").hint("choose a card that is left").typed());
    }
    let row = roll_on(host, &table, &label, None)?;
    drawn.raw_set(table.name(row), times_drawn(&drawn, table.name(row))? as f64 + 1.0)?;
    Ok(table.value(row))
}

/// Rolls on the table at a path, which is the roll's label too. Returns the row's name.
pub(in crate::script) fn roll_on_named_table(host: &Host, path: &str, modifiers: Option<Table>) -> Result<String> {
    let table = host.known_dice.named_table(path, || {
        let written = node_to_lua(&host.lua, host.rules.data.to_roll(path)?, &mut |_| {})?;
        host.known_dice.table(host.lua.unpack(written)?, &host.limits)?.ok_or_else(Error::abandoned)
    })?;
    Ok(table.name(roll_on(host, &table, path, modifiers)?).to_owned())
}

fn roll_table(host: &Host, args: &Args) -> Result<Rc<RollTable>> {
    let table = host.known_dice.table(args.table(0)?, &host.limits)?;
    table.ok_or_else(|| args.wrong(0, "a table with rows like \"1-7\""))
}

fn roll_on(host: &Host, table: &RollTable, label: &str, modifiers: Option<Table>) -> Result<usize> {
    let Some(dice) = &table.dice else {
        return Err(error!("this table has no dice to roll").hint("give it \"dice\": \"2d6\""));
    };
    if let Some(row) = chosen_row(host, table, label, true)? {
        return Ok(row);
    }
    let runner = host.runner()?;
    table.row_for(runner.roll(&prepare_roll(host, &*runner, dice, label, modifiers, Reading::Row(&table.rows))?)?)
}

/// The row that the game master has chosen for a label, if any.
fn chosen_row(host: &Host, table: &RollTable, label: &str, in_place_of_a_roll: bool) -> Result<Option<usize>> {
    let runner = host.runner()?;
    let Some(wanted) = runner.rulings().row_for(label) else { return Ok(None) };
    let row = table.row_called(wanted, label)?;
    let event = Event::ChosenRow { row: table.name(row).to_owned(), in_place_of_a_roll };
    runner.narrate(Line { secret: runner.rulings().is_secret(label), ..Line::new(label, event) });
    Ok(Some(row))
}
