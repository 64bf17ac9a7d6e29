//! Brings a situation into line with the rules and the sheet as they are now, so that editing a file
//! by hand and using a command come to the same.

use std::sync::Arc;

use smol_str::{SmolStr, format_smolstr};

use super::order::Assignment;
use crate::dice::Generator;
use crate::map::{MapFile, Position};
use crate::pack::Rules;
use crate::script::{Charge, Host, Line, LineKind, Played, Playthrough, Record, Runner, Situation, Tape, Value};
use crate::time::{Bill, Due};
use crate::{Result, error};

/// `inputs` are for the setups of packs that the situation has not met before.
pub(super) fn catch_up(host: &Host, mut situation: Situation, inputs: &[Assignment]) -> Result<Played> {
    let rules = &*host.rules;
    let is_new = situation.setup.stack.is_empty();
    let mut changes = record_files(rules, &mut situation);
    changes.extend(record_maps(host, &mut situation, is_new)?);
    update_bills(rules, &mut situation)?;
    sleep_and_wake(rules, &mut situation);
    let play = Playthrough::new(situation, Tape::new(Generator::new(0)));
    changes.into_iter().filter(|_| !is_new).for_each(|change| play.narrate(change));

    let mut setups = Vec::new();
    for layer in &rules.layers {
        let is_started =
            !Arc::make_mut(&mut play.situation_mut().setup).started.insert(layer.pack.name.as_str().into());
        if let Some(name) = layer.manifest.setup.as_ref().filter(|_| !is_started) {
            setups.push((host.procedure(rules.procedure(name)?)?, Record::new()));
        }
    }
    for Assignment { name, value } in inputs {
        let known: Vec<SmolStr> =
            setups.iter().flat_map(|(setup, _)| setup.inputs.iter().map(|input| input.name.clone())).collect();
        let taker =
            setups.iter_mut().find_map(|(setup, given)| Some((setup.input_typed(name).ok()?.name.clone(), given)));
        let (name, given) = taker.ok_or_else(|| error!("a new campaign takes no `{name}`").suggest(name, known))?;
        given.insert(name, value.as_str().into());
    }
    for (setup, given) in setups {
        play.run(host, &host.call(&setup.name, given)?)?;
    }

    let mut played = play.finish()?;
    played.lines.retain(|line| line.kind != LineKind::Inputs);
    if !is_new {
        let stocked = played.postings.iter().map(|posting| posting.transfer.unit.clone());
        Arc::make_mut(&mut played.situation.setup).borrowed.extend(stocked);
        let stores = played.lines.iter_mut().filter(|line| line.kind == LineKind::Posting);
        stores.for_each(|line| line.text.push_str(" (borrowed from the sample ship)"));
    }
    Ok(played)
}

/// Notes the stack, calendar and crew in the situation, and returns a line for each change.
fn record_files(rules: &Rules, situation: &mut Situation) -> Vec<Line> {
    let stack: Vec<SmolStr> = rules.stack.iter().map(SmolStr::from).collect();
    let calendar = SmolStr::from(rules.settings.get("calendar").and_then(|name| name.as_text()).unwrap_or_default());
    let crew: Vec<SmolStr> = rules.sheet.crew_names().iter().map(SmolStr::from).collect();
    let old = &situation.setup;

    let mut lines = Vec::new();
    if stack != old.stack {
        lines.push(Line::new(
            LineKind::Story,
            "rules",
            format!("now {}, after {}", stack.join(", "), old.stack.join(", ")),
        ));
    }
    if calendar != old.calendar {
        let today = rules.calendar.date(situation.clocks.outside);
        let advice = "earlier entries keep their dates. To set the date: run correct figure=date to=DATE";
        lines.push(Line::new(
            LineKind::Warning,
            "calendar",
            format!("now {calendar}, in which today is {today}; {advice}"),
        ));
    }
    for joined in crew.iter().filter(|name| !old.crew.contains(name)) {
        lines.push(Line::new(LineKind::Story, "crew", format!("{joined} has joined")));
    }
    for left in old.crew.iter().filter(|name| !crew.contains(name)) {
        let theirs = situation.state.iter().filter(|(_, value)| mentions(value, left));
        let kept: Vec<&str> = theirs.map(|(key, _)| key.as_str()).collect();
        lines.push(match kept.as_slice() {
            [] => Line::new(LineKind::Story, "crew", format!("{left} has left")),
            _ => {
                let text = format!("{left} has left; {} stays under that name, and comes back with it. If this is a new name for them, `run correct` moves the figures", kept.join(", "));
                Line::new(LineKind::Warning, "crew", text)
            }
        });
    }
    let setup = Arc::make_mut(&mut situation.setup);
    (setup.stack, setup.calendar, setup.crew) = (stack, calendar, crew);
    setup.units.extend(rules.units.iter().map(|(name, unit)| (name.clone(), unit.clone())));
    lines
}

/// Places are remembered by sector and hex, so only taking a sector away can orphan one.
fn record_maps(host: &Host, situation: &mut Situation, is_new: bool) -> Result<Vec<Line>> {
    let atlas = &host.rules.atlas;
    let describe = |file: &MapFile| {
        let at = file.position.map(|Position(x, y)| format!(" at {x},{y}")).unwrap_or_default();
        format_smolstr!("{}{at}", file.path.file_name().unwrap_or_default().display())
    };
    let maps: Vec<SmolStr> = atlas.files.iter().map(describe).collect();
    let mut lines = Vec::new();
    if maps != situation.setup.maps && !is_new {
        lines.push(Line::new(
            LineKind::Story,
            "maps",
            format!("now {}", if maps.is_empty() { "none".to_owned() } else { maps.join(", ") }),
        ));
        let place = host.place_in(situation);
        if atlas.map()?.is_some_and(|map| map.locate(&place).is_none()) {
            lines.push(Line::new(
                LineKind::Warning,
                "maps",
                format!("{place} is not on them; put the ship there with `run move to=PLACE`"),
            ));
        }
    }
    Arc::make_mut(&mut situation.setup).maps = maps;
    Ok(lines)
}

fn mentions(value: &Value, name: &str) -> bool {
    value.get(name).is_some() || value.fields().any(|(_, inner)| mentions(inner, name))
}

/// No time passes for a pack that is out of the stack, so what it remembers wakes no older.
fn sleep_and_wake(rules: &Rules, situation: &mut Situation) {
    let setup = Arc::make_mut(&mut situation.setup);
    for pack in &setup.started {
        if !rules.has_pack(pack) {
            setup.asleep.entry(pack.clone()).or_insert(situation.clocks);
        } else if let Some(since) = setup.asleep.remove(pack) {
            let own = situation.state.iter_mut().filter(|(key, _)| key.split('/').next() == Some(pack));
            own.for_each(|(_, value)| *value = value.postponed(situation.clocks - since));
        }
    }
}

fn update_bills(rules: &Rules, situation: &mut Situation) -> Result<()> {
    let now = situation.clocks.outside;
    for (key, declared) in &rules.bills {
        let (pack, name) = key.split_once('/').unwrap_or_default();
        let every = rules
            .calendar
            .parse_period(&declared.every)
            .map_err(|error| error.within(format_args!("in the bill `{name}`")))?;
        let charge = Charge {
            pack: pack.into(),
            procedure: declared.run.as_str().into(),
            inputs: Record::new(),
            declared: true,
        };
        let due = situation.bills.0.get(key).map_or(Due::At(now + every), |bill| bill.due);
        situation.bills.0.insert(key.clone(), Bill { name: name.into(), every, due, charge });
    }
    for (key, bill) in &mut situation.bills.0 {
        let Charge { pack, procedure, declared, .. } = &bill.charge;
        let awake = if *declared {
            rules.bills.contains_key(key)
        } else {
            rules.has_pack(pack) && rules.procedures.contains_key(procedure)
        };
        bill.set_awake(awake, now);
    }
    Ok(())
}
