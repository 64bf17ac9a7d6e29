//! Brings a situation into line with the rules and the sheet as they are now, so that editing a file
//! by hand and using a command come to the same.

use std::rc::Rc;
use std::sync::Arc;

use smol_str::{SmolStr, format_smolstr};

use super::assignment::Assignment;
use super::follow_calendar::follow_calendar;
use crate::dice::Generator;
use crate::map::{MapFile, Place, Position};
use crate::pack::Rules;
use crate::script::{Call, Charge, Event, Host, Line, Played, Playthrough, Record, Situation, Tape, Value};
use crate::time::Bill;
use crate::{Result, error};

/// `last_entry` is the one that left the situation, or 0 for a new one. `inputs` are for the setups of packs that
/// the campaign has not met before.
pub(super) fn follow_files(
    host: &Rc<Host>,
    mut situation: Situation,
    last_entry: i64,
    inputs: &[Assignment],
) -> Result<Played> {
    let rules = &*host.rules;
    run_checks(host, &situation)?;
    let is_new = last_entry == 0;
    if !is_new {
        respell_places(rules, &mut situation);
    }
    let mut changes = follow_calendar(rules, &mut situation, last_entry)?;
    if !is_new {
        changes.extend(stack(rules, &situation));
        changes.extend(crew(rules, &situation));
        changes.extend(maps(host, &situation)?);
    }
    remember_files(rules, &mut situation);
    update_bills(rules, &mut situation)?;
    sleep_and_wake(rules, &mut situation);
    let setups = setups_to_run(host, &mut situation, inputs)?;

    let mut played = Played { lines: changes, ..Played::nothing(situation) };
    if !setups.is_empty() {
        played.add(host, Tape::seeded(Generator::new(0)), &Arc::default(), |play| {
            for setup in &setups {
                play.run(setup)?;
            }
            Ok(())
        })?;
    }
    played.lines.retain(|line| !matches!(line.event, Event::Inputs(_)));
    if !is_new {
        mark_as_borrowed(&mut played);
    }
    Ok(played)
}

/// Lets each pack refuse a sheet or settings that would trip it up later, as on payday.
fn run_checks(host: &Rc<Host>, situation: &Situation) -> Result<()> {
    for name in host.rules.layers.iter().filter_map(|layer| layer.manifest.check.as_ref()) {
        Playthrough::silent(host, situation.clone()).run(&host.call(name, Record::new())?)?;
    }
    Ok(())
}

/// Notes that their packs have started.
fn setups_to_run(host: &Host, situation: &mut Situation, inputs: &[Assignment]) -> Result<Vec<Call>> {
    let mut setups = Vec::new();
    for layer in &host.rules.layers {
        let is_first_use = Arc::make_mut(&mut situation.setup).started.insert(layer.pack.name.as_str().into());
        if is_first_use && let Some(name) = &layer.manifest.setup {
            setups.push(host.call(name, Record::new())?);
        }
    }
    for given in inputs {
        give_input(host, &mut setups, given)?;
    }
    Ok(setups)
}

/// To the first setup that takes it.
fn give_input(host: &Host, setups: &mut [Call], Assignment { name, value }: &Assignment) -> Result<()> {
    let mut known = Vec::new();
    for setup in setups {
        let procedure = host.procedure(setup.script)?;
        if let Ok(input) = procedure.input_typed(name) {
            setup.inputs.insert(input.name.clone(), value.as_str().into());
            return Ok(());
        }
        known.extend(procedure.inputs.iter().map(|input| input.name.clone()));
    }
    Err(error!("a new campaign takes no `{name}`").suggest(name, known))
}

/// What a setup stocks in mid-campaign is the sample ship's.
fn mark_as_borrowed(played: &mut Played) {
    for line in &mut played.lines {
        if let Event::Transfer { transfer, borrowed, .. } = &mut line.event {
            *borrowed = true;
            Arc::make_mut(&mut played.situation.setup).borrowed.insert(transfer.unit.clone());
        }
    }
}

fn remember_files(rules: &Rules, situation: &mut Situation) {
    let setup = Arc::make_mut(&mut situation.setup);
    setup.stack = rules.stack.iter().map(SmolStr::from).collect();
    setup.crew = rules.sheet.crew_names().iter().map(SmolStr::from).collect();
    setup.maps = rules.atlas.files.iter().map(map_name).collect();
    setup.units.extend(rules.units.iter().map(|(name, unit)| (name.clone(), unit.clone())));
}

fn map_name(file: &MapFile) -> SmolStr {
    let name = file.path.file_name().unwrap_or_default().display();
    match file.position {
        Some(Position(x, y)) => format_smolstr!("{name} at {x},{y}"),
        None => format_smolstr!("{name}"),
    }
}

fn stack(rules: &Rules, situation: &Situation) -> Option<Line> {
    let old = &situation.setup.stack;
    if *old == rules.stack {
        return None;
    }
    Some(Line::new("rules", Event::FileChange(format!("now {}, after {}", rules.stack.join(", "), old.join(", ")))))
}

fn crew(rules: &Rules, situation: &Situation) -> Vec<Line> {
    let (old, new) = (&situation.setup.crew, rules.sheet.crew_names());
    let mut lines = Vec::new();
    for joined in new.iter().filter(|name| !old.iter().any(|known| known == *name)) {
        lines.push(Line::new("crew", Event::FileChange(format!("{joined} has joined"))));
    }
    for left in old.iter().filter(|name| !new.iter().any(|known| known == *name)) {
        let theirs = situation.state.iter().filter(|(_, value)| mentions(value, left));
        let kept: Vec<&str> = theirs.map(|(key, _)| key.as_str()).collect();
        let event = if kept.is_empty() {
            Event::FileChange(format!("{left} has left"))
        } else {
            Event::Advice(format!(
                "{left} has left; {} stays under that name, and comes back with it. \
                 If this is a new name for them, `run correct` moves the figures",
                kept.join(", ")
            ))
        };
        lines.push(Line::new("crew", event));
    }
    lines
}

/// Places are remembered by sector and hex, so only taking a sector away can orphan one.
fn maps(host: &Host, situation: &Situation) -> Result<Vec<Line>> {
    let atlas = &host.rules.atlas;
    let maps: Vec<SmolStr> = atlas.files.iter().map(map_name).collect();
    if maps == situation.setup.maps {
        return Ok(Vec::new());
    }
    let listed = if maps.is_empty() { "none".to_owned() } else { maps.join(", ") };
    let mut lines = vec![Line::new("maps", Event::FileChange(format!("now {listed}")))];
    let place = host.place_in(situation);
    if atlas.map()?.is_some_and(|map| map.locate(&place).is_none()) {
        let advice = format!("{place} is not on them; put the ship there with `run move to=PLACE`");
        lines.push(Line::new("maps", Event::Advice(advice)));
    }
    Ok(lines)
}

/// Scripts compare places as text, so all that are remembered must be as the map now writes them. Reading the map
/// is slow, so this is done only for a new map, or for a situation of format 1, which read some names differently.
fn respell_places(rules: &Rules, situation: &mut Situation) {
    let is_from_format_1 = situation.setup.calendar_rules.is_none();
    if !is_from_format_1 && rules.atlas.files.iter().map(map_name).eq(situation.setup.maps.iter().cloned()) {
        return;
    }
    // A map that cannot be read says so when it is needed.
    let Ok(Some(map)) = rules.atlas.map() else { return };
    let respelt = |text: &SmolStr| match map.locate(&Place::from(text.as_str())) {
        Some(hex) => map.name_of(hex).as_str().into(),
        None => text.clone(),
    };
    for value in situation.state.values_mut() {
        *value = value.with_texts(&respelt);
    }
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
            for (_, value) in own {
                *value = value.with_moments(&|then| then + (situation.clocks - since));
            }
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
        let new = || Bill::starting(name.into(), every, charge.clone(), now, &rules.calendar);
        let bill = situation.bills.0.entry(key.clone()).or_insert_with(new);
        (bill.every, bill.charge) = (every, charge);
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
