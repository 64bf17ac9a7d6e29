//! Random commands in every system, with likely inputs and wild ones. Each must be refused in plain words, or
//! played with all that it was given.

use jumptape::campaign::{Assignment, Entry, FormInput, Game, Head, Order, PlayOptions, Selection};
use jumptape::error::Kind;
use jumptape::pack::{Override, has_label};
use jumptape::script::{ChosenRow, Event, GivenDice, InputKind, Line, Modifier, Situation, Value};
use jumptape::{Error, text};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::support::seeded;

const COMMANDS_IN_A_CAMPAIGN: usize = 60;
const WILD: [&str; 22] = [
    "",
    "none",
    "two",
    "-1",
    "0",
    "1",
    "2.5",
    "7",
    "40",
    "1001",
    "123456",
    "1e12",
    "true",
    "Ysolde",
    "Tam",
    "Ember",
    "a: b  c",
    "100%s",
    "2d6",
    "001-1104",
    "in jump",
    "Côte d’Aube",
];
const PLACES: [&str; 6] = ["Lantern", "Ember", "Flint", "Ashfall", "0101", "Pale Anchor"];
const VOYAGES: [&str; 6] = ["trip", "jump", "resume", "arrive", "refuel", "wait"];

struct Typist {
    random: Pcg64Mcg,
    /// Those that have come up, and some that are other words of the rules.
    labels: Vec<String>,
}

impl Typist {
    fn one_of<T: AsRef<str>>(&mut self, items: &[T]) -> String {
        items.choose(&mut self.random).map_or("", AsRef::as_ref).to_owned()
    }

    fn value(&mut self, input: &FormInput) -> String {
        if self.random.random_bool(0.25) {
            return self.one_of(&WILD);
        }
        match input.kind {
            InputKind::Choice => self.one_of(&input.choices),
            InputKind::Place => self.one_of(&PLACES),
            InputKind::Boolean => self.one_of(&["yes", "no"]),
            InputKind::Date => self.one_of(&["200-1105", "100-1104", "001-1110"]),
            InputKind::Duration => self.one_of(&["2d", "1 month", "3h"]),
            InputKind::Integer | InputKind::Number | InputKind::Money => self.one_of(&["0", "1", "2", "3", "5"]),
            _ => self.one_of(&["Tam", "Ysolde", "Oru", "steel", "mortgage"]),
        }
    }

    fn correction(&mut self, game: &Game, situation: &Situation) -> Order {
        let mut figures = vec!["date".to_owned(), "due.mortgage".to_owned()];
        figures.extend(game.rules().units.keys().map(ToString::to_string));
        for (key, name) in game.rules().state.keys().enumerate() {
            add_paths(name, &game.host.state_in(situation, key), &mut figures);
        }
        let mut figure = self.one_of(&figures);
        if self.random.random_bool(0.2) {
            figure = format!("{figure}.{}", self.one_of(&["Tam", "sensors", "port", "crystals", "1", "x"]));
        }
        let assignments = vec![Assignment::new("figure", &figure), Assignment::new("to", &self.one_of(&WILD))];
        Order { assignments, ..Order::bare("correct") }
    }

    fn order(&mut self, game: &Game, situation: &Situation) -> Order {
        let all: Vec<_> = game.rules().procedures.keys().collect();
        let mut name = self.one_of(&VOYAGES);
        if self.random.random_bool(0.15) {
            return self.correction(game, situation);
        } else if self.random.random_bool(0.65) || game.rules().procedure(&name).is_err() {
            name = self.one_of(&all);
        }
        let mut order = Order::bare(&name);
        for input in game.form(situation, &name).unwrap().inputs {
            let is_usual = ["to", "stop_day", "days"].contains(&input.name.as_str());
            if input.required || self.random.random_bool(if is_usual { 0.5 } else { 0.15 }) {
                order.assignments.push(Assignment::new(&input.name, &self.value(&input)));
            }
        }
        if self.random.random_bool(0.1) {
            let label = self.one_of(&self.labels.clone()).into();
            order.modifiers.push(Modifier { label, reason: "ruled".into(), amount: self.random.random_range(1..20) });
        }
        if self.random.random_bool(0.1) {
            let label = self.one_of(&self.labels.clone()).into();
            order.rows.push(ChosenRow { label, row: self.random.random_range(0..13).to_string() });
        }
        order
    }

    fn options(&mut self) -> PlayOptions {
        let mut dice = Vec::new();
        if self.random.random_bool(0.1) {
            let label = self.one_of(&self.labels.clone());
            dice.push(GivenDice::typed(Some(label), &self.one_of(&["1", "2", "7", "1 1", "6,6"])));
        }
        PlayOptions { seed: Some(self.random.random()), dice, ..PlayOptions::default() }
    }

    fn odd_figure(&mut self, game: &Game) -> Override {
        let mut paths = Vec::new();
        game.rules().sheet.node.walk("ship", &mut |path, _| paths.push(path.to_owned()));
        Override { path: self.one_of(&paths[1..]), value: self.one_of(&WILD) }
    }
}

fn add_paths(path: &str, value: &Value, paths: &mut Vec<String>) {
    paths.push(path.to_owned());
    for (name, field) in value.fields() {
        add_paths(&format!("{path}.{name}"), field, paths);
    }
    for (number, item) in (1..).zip(value.items()) {
        add_paths(&format!("{path}.{number}"), item, paths);
    }
}

/// A refusal, or a fault in what was typed, names no line of a script.
fn blames_a_script(error: &Error) -> bool {
    let is_in_a_script = error.span.as_ref().is_some_and(|span| span.source.path.ends_with(".lua"));
    is_in_a_script || (error.kind != Kind::Refusal && error.hint.is_none() && error.subject.is_none())
}

fn roll_of(line: &Line) -> Option<&jumptape::script::Rolled> {
    match &line.event {
        Event::Roll(rolled) | Event::Time { roll: Some(rolled), .. } => Some(rolled),
        _ => None,
    }
}

/// Each part of the order that the entry neither shows in use nor says was not used.
fn ignored(order: &Order, options: &PlayOptions, entry: &Entry) -> Vec<String> {
    let is_remarked_on = |label: &str| {
        entry
            .lines
            .iter()
            .any(|line| matches!(&line.event, Event::Advice(words) if words.contains(&format!("`{label}`"))))
    };
    let under = |label: &str| entry.lines.iter().filter(|line| has_label(&line.label, label)).collect::<Vec<_>>();
    let mut ignored = Vec::new();
    for Modifier { label, reason, .. } in &order.modifiers {
        let mut applied = under(label).into_iter().filter_map(roll_of).flat_map(|rolled| &rolled.modifiers);
        if !applied.any(|modifier| modifier.reason == *reason) && !is_remarked_on(label) {
            ignored.push(format!("--mod {label}"));
        }
    }
    for ChosenRow { label, .. } in &order.rows {
        if !under(label).iter().any(|line| matches!(line.event, Event::ChosenRow { .. })) && !is_remarked_on(label) {
            ignored.push(format!("--row {label}"));
        }
    }
    for label in options.dice.iter().filter_map(|given| given.label.as_ref()) {
        let mut rolls = under(label).into_iter().filter_map(roll_of);
        if !rolls.any(|rolled| rolled.called.is_some() || rolled.faces.iter().any(|face| face.real)) {
            ignored.push(format!("--dice {label}"));
        }
    }
    for given in &order.assignments {
        let is_listed = |line: &Line| match &line.event {
            Event::Inputs(inputs) => line.label == "given" && inputs.iter().any(|(name, _)| *name == given.name),
            _ => false,
        };
        if !entry.lines.iter().any(is_listed) {
            ignored.push(given.to_string());
        }
    }
    ignored
}

/// Returns how many orders were played.
fn play_a_campaign(plain: &Game, typist: &mut Typist, faults: &mut Vec<String>) -> usize {
    let mut game = plain.with_overrides(&[]).unwrap();
    let mut story = Vec::new();
    if typist.random.random_bool(0.3) {
        let figure = typist.odd_figure(plain);
        story.push(format!("{}={}", figure.path, figure.value));
        match plain.with_overrides(&[figure]).and_then(|odd| odd.situation().map(|_| odd)) {
            Ok(odd) => game = odd,
            Err(error) if blames_a_script(&error) => faults.push(format!("{error}\n  after {story:?}")),
            Err(_) => story.clear(),
        }
    }
    let (mut situation, mut played) = (game.situation().unwrap(), 0);
    for _ in 0..COMMANDS_IN_A_CAMPAIGN {
        let (order, options) = (typist.order(&game, &situation), typist.options());
        let typed = jumptape::campaign::CommandWords::of_order(&order).to_string();
        let mut fault = |what: String| faults.push(format!("{typed}: {what}\n  after {story:?}"));
        let (entry, after) = match game.run_in(situation.clone(), &order, &options) {
            Ok(done) => done,
            Err(error) if blames_a_script(&error) => {
                fault(error.to_string());
                continue;
            }
            Err(_) => continue,
        };
        for part in ignored(&order, &options, &entry) {
            fault(format!("{part} was ignored"));
        }
        for line in entry.lines.iter().filter(|line| roll_of(line).is_some()) {
            if !game.rules().is_a_likely_label(&line.label) {
                fault(format!("the parser does not know the label `{}`", line.label));
            }
            if !typist.labels.iter().any(|known| text::same_name(known, &line.label)) {
                typist.labels.push(line.label.to_string());
            }
        }
        if let Err(error) = game.status(&Head { situation: after.clone(), ..Head::default() }) {
            fault(format!("`status` then fails: {error}"));
            continue;
        }
        if order.procedure == "correct" {
            story.push(typed);
        }
        (situation, played) = (after, played + 1);
    }
    played
}

fn play_at_random(system: &str) {
    let config = seeded(24);
    let seed = if let proptest::test_runner::RngSeed::Fixed(seed) = config.rng_seed { seed } else { 0 };
    let labels = ["navigation", "band", "mishap", "sets", "jump"].map(str::to_owned).to_vec();
    let mut typist = Typist { random: Pcg64Mcg::seed_from_u64(seed), labels };
    let games = [Vec::new(), vec!["sample".into()]].map(|maps| {
        Game::open(Selection { stack: Some(vec![system.to_owned()]), maps, ..Selection::default() }).unwrap()
    });
    let (mut faults, mut played) = (Vec::new(), 0);
    for game in games.iter().cycle().take(config.cases as usize) {
        played += play_a_campaign(game, &mut typist, &mut faults);
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(played > config.cases as usize * COMMANDS_IN_A_CAMPAIGN / 5, "only {played} orders were played");
}

#[test]
fn cepheus() {
    play_at_random("cepheus");
}

#[test]
fn drive_wear() {
    play_at_random("drive-wear");
}

#[test]
fn hyperspace() {
    play_at_random("hyperspace");
}

#[test]
fn planing() {
    play_at_random("planing");
}

#[test]
fn sweeps() {
    play_at_random("sweeps");
}
