//! `dice`: rolls, checks, tables and sets.

pub(super) mod tables;

use std::rc::Rc;
use std::sync::Arc;

use mlua::{Table, Value as LuaValue};
use smol_str::{SmolStr, ToSmolStr};

use super::args::{Args, Binding};
use crate::dice::{Dice, Handful};
use crate::pack::{Role, Rules, has_label};
use crate::script::convert::{describe, from_lua, number_in, whole_number};
use crate::script::host::Host;
use crate::script::{AppliedModifier, Modifier, Reading, Roll, Runner};
use crate::{Error, Result, error, text};

pub(super) const FUNCTIONS: &[Binding] = &[
    ("roll", &["dice", "label?", "modifiers?"], roll),
    ("check", &["dice", "target", "label?", "modifiers?"], check),
    ("succeeds", &["dice", "target", "label?", "modifiers?"], succeeds),
    ("faces", &["dice", "label?", "modifiers?"], faces),
    ("on", &["table", "label?", "modifiers?"], tables::on),
    ("lookup", &["table", "total", "label?"], tables::lookup),
    ("consult", &["name", "modifiers?"], tables::consult),
    ("tables", &[], tables::names),
    ("pick", &["list", "label?"], tables::pick),
    ("draw", &["deck", "drawn", "label?"], tables::draw),
    ("sets", &["count", "sides", "label?"], sets),
    ("step", &["chain", "sides", "steps"], step),
    ("modify", &["label", "amount", "reason?"], modify),
];

const LARGEST_MODIFIER: i64 = 1_000_000_000;

fn too_large() -> Error {
    Error::bad_value(format!("a modifier is too large, being past {}", text::grouped(LARGEST_MODIFIER)))
        .hint("give a smaller one")
}

/// Dice as text, or a plain number where a table has put one in their place.
pub(super) fn dice_at(host: &Host, args: &Args, at: usize) -> Result<Rc<Dice>> {
    match (args.value(at), whole_number(args.value(at))) {
        (LuaValue::String(text), _) => host.known_dice.of_text(text, &host.limits),
        (_, Some(number)) => host.known_dice.parse(number.to_smolstr()),
        _ => Err(args.wrong(at, "dice in quotes, like \"2d6\",")),
    }
}

/// Gathers a roll's modifiers: the script's `own`, and any laid on its label from outside.
pub(super) fn prepare_roll<'a>(
    host: &Host,
    runner: &dyn Runner,
    dice: &'a Rc<Dice>,
    label: &'a str,
    own: Option<Table>,
    reading: Reading<'a>,
) -> Result<Roll<'a>> {
    let mut roll = Roll { dice, label, bonus: 0, modifiers: Vec::new(), reading };
    if let Some(own) = own {
        add_own_modifiers(host, &own, runner.narrating(), &mut roll)?;
    }
    let scoped = host.frame(|frame| frame.scope.modifiers.clone())?;
    let laid_down = host.standing.iter().chain(&scoped).filter(|outside| has_label(label, &outside.label));
    for outside in laid_down.chain(runner.rulings().modifiers_for(label)) {
        roll.bonus += outside.amount;
        host.modified_labels.borrow_mut().insert(outside.label.clone());
        if outside.amount != 0 && runner.narrating() {
            roll.modifiers.push(AppliedModifier { reason: outside.reason.clone(), amount: outside.amount });
        }
    }
    Ok(roll)
}

/// They are listed largest first.
fn add_own_modifiers(host: &Host, own: &Table, is_listed: bool, roll: &mut Roll) -> Result<()> {
    own.for_each(|reason: LuaValue, value: LuaValue| {
        let amount = match whole_number(&value) {
            Some(amount) if amount.abs() <= LARGEST_MODIFIER && reason.is_string() => amount,
            _ if number_in(&value).is_some_and(|amount| amount.abs() > LARGEST_MODIFIER as f64) => {
                return Err(too_large().into());
            }
            _ => {
                let error = error!("a modifier is a whole number with a name, but this is {}", describe(&value));
                return Err(error
                    .hint("write { Pilot = 2, [\"bad weather\"] = -1 }, and round with math.floor")
                    .into());
            }
        };
        roll.bonus += amount;
        if is_listed && amount != 0 {
            roll.modifiers.push(AppliedModifier { reason: from_lua(&reason, &host.limits)?.to_smolstr(), amount });
        }
        Ok(())
    })?;
    roll.modifiers.sort_by(|a, b| b.amount.cmp(&a.amount).then_with(|| a.reason.cmp(&b.reason)));
    Ok(())
}

pub(super) fn expect_no_chosen_row(runner: &dyn Runner, label: &str) -> Result<()> {
    if runner.rulings().row_for(label).is_none() {
        return Ok(());
    }
    let error = error!("`{label}` is not a roll on a table, so it has no rows");
    Err(error.hint(format!("give the dice's total or their faces instead: --dice \"{label}=…\"")).typed())
}

/// Refuses a modifier for what has no total to add it to, unless some roll with that label has taken it.
fn expect_no_modifier(host: &Host, label: &str, why: &str) -> Result<()> {
    let (runner, scope) = (host.runner()?, host.frame(|frame| frame.scope.clone())?);
    let is_in_vain = |modifier: &&Modifier| {
        modifier.amount != 0
            && has_label(label, &modifier.label)
            && !host.modified_labels.borrow().contains(&modifier.label)
    };
    let error = || error!("`{label}` {why}, so no modifier can be added to it");
    if runner.rulings().modifiers_for(label).any(|modifier| is_in_vain(&modifier)) {
        return Err(error().hint("leave the modifier out").typed());
    }
    match host.standing.iter().chain(&scope.modifiers).find(is_in_vain) {
        Some(_) => Err(error().hint("take it out of modifiers.ron, or out of the `dice.modify` that lays it down")),
        None => Ok(()),
    }
}

/// Rolls the first argument, with the label at `at` and the modifiers after it.
fn total(host: &Host, args: &Args, at: usize, reading: Reading) -> Result<i64> {
    let (dice, runner, procedure) = (dice_at(host, args, 0)?, host.runner()?, host.running()?);
    // As `args.label`, but with no copy made, since this is most of all that scripts ask for.
    let given;
    let label = if args.value(at).is_nil() {
        &procedure.name
    } else {
        given = args.text(at)?;
        &given
    };
    expect_no_chosen_row(&*runner, label)?;
    runner.roll(&prepare_roll(host, &*runner, &dice, label, args.optional(at + 1, Args::table)?, reading)?)
}

fn roll(host: &Host, args: &Args) -> Result<LuaValue> {
    Ok(LuaValue::Number(total(host, args, 1, Reading::Total)? as f64))
}

fn check(host: &Host, args: &Args) -> Result<LuaValue> {
    let target = args.integer(1)?;
    Ok(LuaValue::Number((total(host, args, 2, Reading::Margin(target))? - target) as f64))
}

fn succeeds(host: &Host, args: &Args) -> Result<LuaValue> {
    let target = args.integer(1)?;
    Ok(LuaValue::Boolean(total(host, args, 2, Reading::Success(target))? >= target))
}

fn faces(host: &Host, args: &Args) -> Result<LuaValue> {
    let (dice, label, runner) = (dice_at(host, args, 0)?, args.label(1)?, host.runner()?);
    expect_no_chosen_row(&*runner, &label)?;
    // Looking through the scripts is slow, so it is done only if there is a modifier.
    let unmodified = expect_no_modifier(host, &label, "is read for its faces and not for its total");
    if unmodified.is_err() && !may_read_a_total(&host.rules)? {
        unmodified?;
    }
    let roll = prepare_roll(host, &*runner, &dice, &label, args.optional(2, Args::table)?, Reading::Total)?;
    let Handful { faces, total } = runner.handful(&roll)?;
    let result = host.lua.create_table_with_capacity(0, 3)?;
    result.raw_set("natural", faces.iter().sum::<i64>() as f64)?;
    result.raw_set("total", total as f64)?;
    result.raw_set("faces", host.lua.create_sequence_from(faces.into_iter().map(|face| face as f64))?)?;
    Ok(LuaValue::Table(result))
}

/// Whether `total` is written anywhere in the lowest pack that calls `dice.faces`, or in one above it.
fn may_read_a_total(rules: &Rules) -> Result<bool> {
    let scripts = || rules.scripts.iter().filter(|script| script.role != Role::Test);
    let mut lowest_layer = usize::MAX;
    for script in scripts() {
        let mut mentions = script.code.mentions()?.all.iter();
        if mentions.any(|mention| mention.field.as_deref() == Some("faces")) {
            lowest_layer = lowest_layer.min(script.layer);
        }
    }
    for script in scripts().filter(|script| script.layer >= lowest_layer) {
        if script.code.flows()?.words.contains("total") {
            return Ok(true);
        }
    }
    Ok(false)
}

fn sets(host: &Host, args: &Args) -> Result<LuaValue> {
    let Ok(sides @ 1..) = u32::try_from(args.integer(1)?) else { return Err(args.wrong(1, "1 or more")) };
    let label = args.label(2)?;
    expect_no_chosen_row(&*host.runner()?, &label)?;
    expect_no_modifier(host, &label, "matches faces and has no total")?;
    let pattern = host.runner()?.sets(args.integer(0)?, sides, &label)?;
    Ok(LuaValue::Table(host.lua.create_sequence_from(pattern)?))
}

fn step(_: &Host, args: &Args) -> Result<LuaValue> {
    let Ok(chain) = args.table(0)?.sequence_values().collect::<mlua::Result<Vec<i64>>>() else {
        return Err(args.wrong(0, "a list of numbers"));
    };
    let sides = args.integer(1)?;
    let from = chain.iter().position(|&link| link == sides).ok_or_else(|| args.wrong(1, "a die from the chain"))?;
    let to = (from as i64 + args.integer(2)?).clamp(0, chain.len() as i64 - 1);
    Ok(LuaValue::Number(chain[to as usize] as f64))
}

fn modify(host: &Host, args: &Args) -> Result<LuaValue> {
    let amount = args.integer(1)?;
    if amount.abs() > LARGEST_MODIFIER {
        return Err(too_large());
    }
    let label = args.text(0)?;
    let reason = args.optional(2, Args::text)?.unwrap_or(SmolStr::new_static(Modifier::HOUSE_RULE));
    host.check_label(&label)?;
    host.frame(|frame| Arc::make_mut(&mut frame.scope).modifiers.push(Modifier { label, reason, amount }))?;
    Ok(LuaValue::Nil)
}
