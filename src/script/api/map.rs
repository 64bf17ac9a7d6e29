//! `map`: worlds and distances. A place is text, so that play goes on where there is no map:
//! then, and for a place that is not on it, these functions know nothing.

use mlua::{Table, Value as LuaValue};

use super::args::{Args, Binding};
use crate::map::{Hex, Map, Place, Trait, World};
use crate::script::host::Host;
use crate::{Error, Result};

pub(super) const FUNCTIONS: &[Binding] = &[
    ("loaded", &[], |host, _| Ok(LuaValue::Boolean(!host.rules.atlas.files.is_empty()))),
    ("start", &[], start),
    ("name", &["place"], |host, args| Ok(host.lua.pack(Place::from(args.text(0)?.as_str()).short_name())?)),
    ("world", &["place"], world),
    ("charted", &["place"], charted),
    ("distance", &["from", "to"], distance),
    ("offset", &["place", "direction", "parsecs"], offset),
    ("near", &["place", "parsecs"], near),
];

const FURTHEST: i64 = 1_000;
const MOST_NAMES_KEPT: usize = 1_000;

fn place<'a>(host: &'a Host, args: &Args, at: usize) -> Result<Option<(&'a Map, Hex)>> {
    let place = Place::from(args.text(at)?.as_str());
    let Some(map) = host.rules.atlas.map()? else { return Ok(None) };
    let hex = match map.locate(&place) {
        Some(hex) => Some(hex),
        None => by_plain_name(host, map, place)?,
    };
    Ok(hex.map(|hex| (map, hex)))
}

/// Finding a name goes through every world, and odds ask for the same few again and again.
fn by_plain_name(host: &Host, map: &Map, name: Place) -> Result<Option<Hex>> {
    let mut known = host.worlds_by_name.borrow_mut();
    if let Some(hex) = known.get(&name) {
        return Ok(*hex);
    }
    let hex = map.only_world_called(&name)?;
    if known.len() < MOST_NAMES_KEPT {
        known.insert(name, hex);
    }
    Ok(hex)
}

fn parsecs(args: &Args, at: usize) -> Result<i32> {
    match args.integer(at)? {
        parsecs @ 0..=FURTHEST => Ok(parsecs as i32),
        parsecs => Err(Error::bad_value(format!("the map cannot be searched {parsecs} parsecs away"))
            .hint(format!("give 0 to {FURTHEST}"))),
    }
}

fn record(host: &Host, map: &Map, hex: Hex, world: &World) -> Result<Table> {
    host.limits.spend(World::MOST_TRAITS)?;
    let table = host.lua.create_table_with_capacity(0, World::MOST_TRAITS + 3)?;
    for (name, known) in world.traits() {
        match known {
            Trait::Text(text) => table.raw_set(name, text)?,
            Trait::Digit(digit) => table.raw_set(name, digit)?,
        }
    }
    table.raw_set("place", map.name_of(hex).as_str())?;
    table.raw_set("hex", hex.local().to_string())?;
    Ok(table)
}

fn start(host: &Host, _: &Args) -> Result<LuaValue> {
    let Some(map) = host.rules.atlas.map()? else { return Ok(LuaValue::Nil) };
    Ok(host.lua.pack(map.start().map(|hex| map.name_of(hex).to_string()))?)
}

fn world(host: &Host, args: &Args) -> Result<LuaValue> {
    let Some((map, hex)) = place(host, args, 0)? else { return Ok(LuaValue::Nil) };
    let Some(world) = map.world_at(hex) else { return Ok(LuaValue::Nil) };
    Ok(LuaValue::Table(record(host, map, hex, world)?))
}

fn charted(host: &Host, args: &Args) -> Result<LuaValue> {
    let Some((map, hex)) = place(host, args, 0)? else { return Ok(LuaValue::Nil) };
    Ok(LuaValue::Boolean(map.sector_at(hex).is_some()))
}

fn distance(host: &Host, args: &Args) -> Result<LuaValue> {
    let (Some((map, from)), Some((_, to))) = (place(host, args, 0)?, place(host, args, 1)?) else {
        return Ok(LuaValue::Nil);
    };
    Ok(host.lua.pack(map.distance(from, to).map_err(Error::typed)?)?)
}

fn offset(host: &Host, args: &Args) -> Result<LuaValue> {
    let (direction, parsecs) = (args.integer(1)?, parsecs(args, 2)?);
    let Some((map, hex)) = place(host, args, 0)? else { return Ok(LuaValue::Nil) };
    Ok(host.lua.pack(map.name_of(hex.offset(direction, parsecs)).as_str())?)
}

fn near(host: &Host, args: &Args) -> Result<LuaValue> {
    let (list, parsecs) = (host.lua.create_table()?, parsecs(args, 1)?);
    if let Some((map, centre)) = place(host, args, 0)? {
        for (hex, world) in map.near(centre, parsecs) {
            let world = record(host, map, hex, world)?;
            world.raw_set("distance", centre.distance(hex))?;
            list.raw_push(world)?;
        }
    }
    Ok(LuaValue::Table(list))
}
