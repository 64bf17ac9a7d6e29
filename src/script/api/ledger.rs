//! `ledger`: money and stores.

use mlua::Value as LuaValue;
use rust_decimal::prelude::ToPrimitive;
use smol_str::SmolStr;

use super::args::{Args, Binding};
use crate::ledger::{self, AccountKind, CASH, Decimal, Transfer};
use crate::script::host::Host;
use crate::{Error, Result, error};

pub(super) const FUNCTIONS: &[Binding] = &[
    ("pay", &["kind", "amount", "memo?"], pay),
    ("earn", &["kind", "amount", "memo?"], earn),
    ("use", &["unit", "amount", "memo?"], use_up),
    ("stock", &["unit", "amount", "memo?"], stock),
    ("transfer", &["from", "to", "amount", "memo?", "unit?"], transfer),
    ("balance", &["unit?", "account?"], balance),
    ("round", &["amount", "unit?"], round),
    ("show", &["amount", "unit?"], show),
    ("parse", &["text", "unit?"], parse),
    ("units", &[], units),
];

const LONGEST_ACCOUNT: usize = 100;

fn unit_at(args: &Args, at: usize) -> Result<SmolStr> {
    Ok(args.optional(at, Args::text)?.unwrap_or(SmolStr::new_static(CASH)))
}

fn account(name: SmolStr) -> Result<SmolStr> {
    let sound = |part: &str| {
        !part.is_empty() && part.trim() == part && !part.contains("  ") && !part.contains(char::is_control)
    };
    let of_known_kind = AccountKind::split(&name).is_some();
    if of_known_kind && name.len() <= LONGEST_ACCOUNT && name.split(':').all(sound) {
        return Ok(name);
    }
    Err(error!("`{name}` cannot name an account").in_value(&name).hint(format!(
        "write a few words on one line, like \"expenses:port fees\"; accounts start with {}",
        AccountKind::ALL.map(AccountKind::word).join(", ")
    )))
}

/// What is posted, but for its amount.
struct Movement {
    from: SmolStr,
    to: SmolStr,
    unit: SmolStr,
    default_memo: SmolStr,
}

/// Posts the amount at `at`, with the memo after it. A negative amount goes the other way.
fn post(host: &Host, args: &Args, at: usize, movement: Movement) -> Result<LuaValue> {
    let Movement { from, to, unit, default_memo } = movement;
    let amount = host.rules.unit(&unit)?.amount(args.number(at)?)?;
    let memo = args.optional(at + 1, Args::text)?.unwrap_or(default_memo);
    let (from, to) = if amount < Decimal::ZERO { (to, from) } else { (from, to) };
    let runner = host.runner()?;
    if !amount.is_zero() {
        host.forbid_in_aside("change the ledger")?;
        runner.post(Transfer { from, to, unit, amount: amount.abs(), memo })?;
    }
    Ok(number(amount))
}

fn number(amount: Decimal) -> LuaValue {
    // Dividing whole numbers gives the nearest f64, the same as Lua's reading of the digits.
    LuaValue::Number(amount.mantissa().to_f64().unwrap_or(f64::NAN) / 10f64.powi(amount.scale() as i32))
}

fn pay(host: &Host, args: &Args) -> Result<LuaValue> {
    let kind = args.text(0)?;
    let to = account(AccountKind::Expenses.account(&kind))?;
    post(host, args, 1, Movement { from: ledger::store(CASH), to, unit: CASH.into(), default_memo: kind })
}

fn earn(host: &Host, args: &Args) -> Result<LuaValue> {
    let kind = args.text(0)?;
    let from = account(AccountKind::Income.account(&kind))?;
    post(host, args, 1, Movement { from, to: ledger::store(CASH), unit: CASH.into(), default_memo: kind })
}

fn use_up(host: &Host, args: &Args) -> Result<LuaValue> {
    let unit = args.text(0)?;
    let from = ledger::store(&unit);
    post(host, args, 1, Movement { from, to: "expenses:stores".into(), unit, default_memo: "used".into() })
}

fn stock(host: &Host, args: &Args) -> Result<LuaValue> {
    let unit = args.text(0)?;
    let to = ledger::store(&unit);
    post(host, args, 1, Movement { from: "income:stores".into(), to, unit, default_memo: "taken aboard".into() })
}

fn transfer(host: &Host, args: &Args) -> Result<LuaValue> {
    let (from, to) = (account(args.text(0)?)?, account(args.text(1)?)?);
    post(host, args, 2, Movement { from, to, unit: unit_at(args, 4)?, default_memo: "transfer".into() })
}

fn balance(host: &Host, args: &Args) -> Result<LuaValue> {
    let unit = unit_at(args, 0)?;
    host.rules.unit(&unit)?;
    let account = args.optional(1, Args::text)?.unwrap_or_else(|| ledger::store(&unit));
    if !ledger::is_holding(&account) {
        return Err(args.wrong(1, "one that starts with \"assets:\" or \"liabilities:\""));
    }
    Ok(number(host.runner()?.balance(&account, &unit)?))
}

fn round(host: &Host, args: &Args) -> Result<LuaValue> {
    Ok(number(host.rules.unit(&unit_at(args, 1)?)?.amount(args.number(0)?)?))
}

fn show(host: &Host, args: &Args) -> Result<LuaValue> {
    let unit = host.rules.unit(&unit_at(args, 1)?)?;
    Ok(host.lua.pack(unit.show(unit.amount(args.number(0)?)?))?)
}

fn parse(host: &Host, args: &Args) -> Result<LuaValue> {
    Ok(LuaValue::Number(host.rules.unit(&unit_at(args, 1)?)?.parse(&args.text(0)?).map_err(Error::typed)?))
}

fn units(host: &Host, _: &Args) -> Result<LuaValue> {
    Ok(LuaValue::Table(host.lua.create_sequence_from(host.rules.units.keys().map(SmolStr::as_str))?))
}
