//! Runs packs' own tests. Each has a new sample ship, under the stack as far up as its own pack.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use rust_decimal::prelude::ToPrimitive;

use crate::campaign::{Assignment, Game, Order, PlayOptions, Selection};
use crate::error::Kind;
use crate::map::{Atlas, MapFile, SAMPLE};
use crate::odds::{self, Condition, Field, Odds, Options};
use crate::pack::{Override, Recipe, Role, Rules};
use crate::script::{ExtraGlobal, GivenDice, Host, Record, Situation, Value};
use crate::{Error, Result, error};

/// The functions of `test`, with their parameters.
pub const TEST_FUNCTIONS: [(&str, &[&str]); 7] = [
    ("start", &["setup"]),
    ("run", &["procedure", "inputs?", "rulings?"]),
    ("refused", &["procedure", "inputs?", "rulings?"]),
    ("chance", &["procedure", "inputs", "condition"]),
    ("mean", &["procedure", "inputs", "field"]),
    ("equal", &["actual", "expected"]),
    ("contains", &["text", "part"]),
];
/// Odds are good to 1e-12, and fractions such as 1/3 are not exact either.
const TOLERANCE: f64 = 1e-9;

#[derive(Debug)]
pub struct Tested {
    pub file: String,
    pub name: String,
    pub failure: Option<Error>,
}

/// With no `packs` named, tests your own packs if they have tests, and else all that are in force.
pub fn test(rules: &Rules, packs: &[String]) -> Result<Vec<Tested>> {
    let names: Vec<String> = rules.layers.iter().map(|layer| layer.pack.name.clone()).collect();
    if let Some(unknown) = packs.iter().find(|pack| !names.contains(pack)) {
        return Err(error!("the pack `{unknown}` is not in force")
            .hint(format!("add --rules {unknown}"))
            .suggest(unknown, &names));
    }
    let with_tests =
        || rules.layers.iter().enumerate().filter(|(_, layer)| layer.pack.all(Role::Test).next().is_some());
    let only_own = with_tests().any(|(_, layer)| !layer.pack.built_in);
    let mut tested = Vec::new();
    for (index, layer) in with_tests() {
        if packs.contains(&layer.pack.name) || (packs.is_empty() && !(only_own && layer.pack.built_in)) {
            let recipe =
                Recipe { library: rules.recipe.library.clone(), stack: names[..=index].to_vec(), ..Recipe::default() };
            test_top_pack(Arc::new(Rules::load(&recipe)?), &mut tested)?;
        }
    }
    Ok(tested)
}

fn test_top_pack(rules: Arc<Rules>, tested: &mut Vec<Tested>) -> Result<()> {
    let bench = Rc::new(RefCell::new(Bench::new(&rules, &Value::Nil)?));
    let (shared, standard) = (bench.clone(), rules.clone());
    let body = Rc::new(move |function: &str, args: &[Value]| {
        shared.borrow_mut().call(&standard, function, args).map_err(blamed_on_the_test)
    });
    let test_global = ExtraGlobal { name: "test", functions: TEST_FUNCTIONS.map(|(name, _)| name).to_vec(), body };
    let host = Host::with_global(rules.clone(), Some(test_global))?;
    let (game, situation) = (bench.borrow().game.clone(), bench.borrow().situation.clone());
    let files = rules
        .scripts
        .iter()
        .enumerate()
        .filter(|(_, file)| file.role == Role::Test && file.layer + 1 == rules.layers.len());
    for (script, file) in files {
        host.call_each(script, |name, call| {
            bench.replace(Bench { game: game.clone(), situation: situation.clone(), last_odds: None });
            tested.push(Tested { file: file.source.path.clone(), name: name.to_owned(), failure: call().err() });
        })?;
    }
    Ok(())
}

/// Whatever has no line of its own gets the test's.
fn blamed_on_the_test(error: Error) -> Error {
    let message =
        if error.kind == Kind::Refusal { format!("refused: {}", error.message) } else { error.message.clone() };
    if error.span.is_some() {
        error
    } else {
        Error::new(message).hint(error.hint.as_deref().unwrap_or("see the line above"))
    }
}

struct Bench {
    game: Rc<Game>,
    situation: Situation,
    last_odds: Option<(Order, Odds)>,
}

/// A test gives values as the game master would type them.
fn assignments(table: &Value) -> Vec<Assignment> {
    table.fields().map(|(name, value)| Assignment { name: name.to_string(), value: value.to_string() }).collect()
}

impl Bench {
    /// `setup` has inputs for the packs' setups, figures to override, `state.KEY`, and `map = "sample"`.
    fn new(rules: &Arc<Rules>, setup: &Value) -> Result<Self> {
        let (maps, others): (Vec<_>, Vec<_>) = assignments(setup).into_iter().partition(|given| given.name == "map");
        let overrides: Vec<Override> = others.iter().filter_map(Assignment::as_override).collect();
        let rules = match maps.first() {
            None => rules.with_overrides(&overrides)?,
            Some(map) if map.value == SAMPLE.0 => {
                let atlas = Arc::new(Atlas::new(vec![MapFile { path: SAMPLE.0.into(), position: None }]));
                Arc::new(Rules::load(&Recipe { atlas, overrides, ..rules.recipe.clone() })?)
            }
            Some(_) => return Err(error!("tests can use only the sample map").hint("write map = \"sample\"")),
        };
        let game = Rc::new(Game::with_rules(rules, Selection::default())?);
        let is_an_input = |given: &&Assignment| given.as_override().is_none() && given.part_of_state().is_none();
        let mut situation = game.sample_situation(&others.iter().filter(is_an_input).cloned().collect::<Vec<_>>())?;
        for given in &others {
            if let Some(part) = given.part_of_state() {
                game.host.suppose(&mut situation, part, &given.value)?;
            }
        }
        Ok(Self { situation, game, last_odds: None })
    }

    fn call(&mut self, standard: &Arc<Rules>, function: &str, args: &[Value]) -> Result<Value> {
        let argument = |at: usize| args.get(at).unwrap_or(&Value::Nil);
        let (first, second, third) = (argument(0), argument(1), argument(2));
        match function {
            "start" => {
                *self = Self::new(standard, first)?;
                Ok(Value::Nil)
            }
            "run" => self.run(first, second, third),
            "refused" => match self.run(first, second, third) {
                Err(error) if matches!(error.kind, Kind::Refusal | Kind::Typed) => Ok(error.message.as_str().into()),
                Err(error) => Err(error),
                Ok(_) => Err(error!("`{first}` was not refused").hint("it ran to its end")),
            },
            "chance" => {
                let condition = Condition::parse(&third.to_string(), Some(&self.game.rules().calendar))?;
                let field = self.field(&order(first, second, &Value::Nil)?, &condition.field)?;
                Ok(field.values.iter().filter(|(value, _)| condition.holds(value)).map(|(_, p)| p).sum::<f64>().into())
            }
            "mean" => {
                let field = self.field(&order(first, second, &Value::Nil)?, &third.to_string())?;
                Ok(field.mean.map_or(Value::Nil, Value::from))
            }
            "equal" if is_close(first, second) => Ok(Value::Nil),
            "equal" => Err(error!("expected {second}, but got {first}")
                .hint("the first value is what happened, the second what should")),
            _ => expect_to_contain(&first.to_string(), &second.to_string()),
        }
    }

    fn run(&mut self, procedure: &Value, inputs: &Value, rulings: &Value) -> Result<Value> {
        let order = order(procedure, inputs, rulings)?;
        let (entry, situation) = self.game.run_in(self.situation.clone(), &order, &options(rulings))?;
        let (host, rules) = (&self.game.host, self.game.rules());
        let state = rules.state.keys().enumerate().map(|(key, name)| (name.clone(), host.state_in(&situation, key)));
        let held = |unit: &str| situation.stock(unit).to_f64().unwrap_or_default();
        let stores = rules.units.keys().map(|unit| (unit.clone(), held(unit).into()));
        let working: Vec<String> =
            entry.lines.iter().map(|line| format!("{} {}", line.heading(), line.words())).collect();
        let ran = [
            ("result", entry.report.result),
            ("elapsed", (entry.report.elapsed as f64).into()),
            ("aboard", (entry.report.elapsed_aboard as f64).into()),
            ("date", rules.calendar.date(situation.clocks.outside).as_str().into()),
            ("text", working.join("\n").as_str().into()),
            ("state", Value::record(state.collect())),
            ("stores", Value::record(stores.collect())),
        ];
        self.situation = situation;
        self.last_odds = None;
        Ok(Value::record(Record::from(ran.map(|(name, value)| (name.into(), value)))))
    }

    fn field(&mut self, order: &Order, name: &str) -> Result<&Field> {
        let odds = match self.last_odds.take() {
            Some((last_order, odds)) if last_order == *order => odds,
            _ => {
                let (host, mut situation) = (&self.game.host, self.situation.clone());
                let run = order.prepare_supposing(host, &mut situation)?;
                odds::of_procedure(host, &situation, &run, &Options::default())?
            }
        };
        if let Some(cause) = &odds.sampled_because {
            return Err(error!("the odds of `{}` are not exact, but {cause}", order.procedure)
                .hint("test one of its steps instead"));
        }
        let (_, odds) = self.last_odds.insert((order.clone(), odds));
        odds.fields
            .get(name)
            .ok_or_else(|| error!("the result has no field `{name}`").suggest(name, odds.fields.keys()))
    }
}

fn order(procedure: &Value, inputs: &Value, rulings: &Value) -> Result<Order> {
    const RULINGS: [&str; 5] = ["dice", "modifiers", "rows", "answers", "seed"];
    if let Some((unknown, _)) = rulings.fields().find(|(name, _)| !RULINGS.contains(&name.as_str())) {
        return Err(error!("there is no ruling called `{unknown}`").suggest(unknown, RULINGS));
    }
    let order = Order { assignments: assignments(inputs), ..Order::bare(&procedure.to_string()) };
    if let Some(figure) = order.overrides().first() {
        return Err(error!("`{}` is not an input", figure.path).hint("override figures in `test.start`"));
    }
    let by_label = |name| rulings.get(name).map(assignments).unwrap_or_default();
    let modifiers = by_label("modifiers").iter().map(Assignment::to_modifier).collect::<Result<_>>()?;
    let rows = by_label("rows").iter().map(Assignment::to_chosen_row).collect();
    Ok(Order { modifiers, rows, ..order })
}

fn options(rulings: &Value) -> PlayOptions {
    let given = rulings.get("dice").unwrap_or(&Value::Nil);
    let mut dice = Vec::new();
    for (label, faces) in given.fields() {
        dice.push(GivenDice::typed(Some(label.to_string()), &faces.to_string()));
    }
    if given.is_scalar() {
        dice.extend(GivenDice::parse_all(&given.to_string()));
    }
    let seed = rulings.get("seed").and_then(Value::as_number).unwrap_or(0.0);
    let answers = rulings.get("answers").map(|given| match given {
        Value::List(answers) => answers.iter().map(Value::to_string).collect(),
        only => vec![only.to_string()],
    });
    PlayOptions { dice, answers, seed: Some(seed as u64), ..PlayOptions::default() }
}

fn expect_to_contain(text: &str, part: &str) -> Result<Value> {
    if text.contains(part) {
        return Ok(Value::Nil);
    }
    Err(error!("expected to find \"{part}\"").hint(format!("the text is: {}", text.replace('\n', " | "))))
}

fn is_close(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Number(a), Value::Number(b)) => (a.0 - b.0).abs() <= TOLERANCE * b.0.abs().clamp(1.0, 1e6),
        (Value::List(a), Value::List(b)) => a.len() == b.len() && a.iter().zip(b.iter()).all(|(a, b)| is_close(a, b)),
        (Value::Record(a), Value::Record(b)) => {
            a.keys().eq(b.keys()) && a.values().zip(b.values()).all(|(a, b)| is_close(a, b))
        }
        _ => a == b,
    }
}
