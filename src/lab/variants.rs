//! Every combination of varied values and compared stacks.

use std::str::FromStr;
use std::sync::Arc;

use serde::Serialize;

use crate::campaign::{Assignment, Game, Order, Selection};
use crate::error::Kind;
use crate::pack::Rules;
use crate::script::Value;
use crate::{Error, Result, error, ledger, text};

const MOST_AXES: usize = 2;
const MOST_VARIANTS: usize = 2_000;

/// An input or figure with the values to try: `name=0..10`, `name=0..1000:250` or `name=2d6,3d6`.
#[derive(Clone, Debug)]
pub struct Axis {
    pub name: String,
    pub values: Vec<String>,
}

impl FromStr for Axis {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        let Assignment { name, value } = typed.parse()?;
        let unreadable =
            |why: &str| error!("in `{typed}`, {why}").hint("write a range, 0..10 or 0..1000:250, or a list, 2d6,3d6");
        let Some((first, rest)) = value.split_once("..") else {
            let values = split_list(&value);
            if values.iter().any(|value| value.len() == 3 && value.starts_with('0') && !value.contains('.')) {
                return Err(unreadable("a comma could part two values or set off thousands"));
            }
            return if values.iter().any(String::is_empty) {
                Err(unreadable("a value is missing"))
            } else {
                Ok(Self { name, values })
            };
        };
        let (last, step) = rest.trim_start_matches('=').split_once(':').unwrap_or((rest.trim_start_matches('='), "1"));
        let [first, last, step] = [first, last, step]
            .map(|number| ledger::parse_number(number).map_err(|_| unreadable("the range is not made of numbers")));
        let (first, last, step) = (first?, last?, step?.abs());
        let steps = ((last - first).abs() / step + 1e-9).floor();
        if steps.is_nan() || steps >= MOST_VARIANTS as f64 {
            return Err(unreadable(&format!("there are more than {MOST_VARIANTS} values")));
        }
        let values = (0..=steps as u32)
            .map(|index| Value::from(first + f64::from(index) * step.copysign(last - first)).to_string());
        Ok(Self { name, values: values.collect() })
    }
}

/// Splits at commas that are outside brackets, so that `max(1d6,2)` stays whole.
fn split_list(list: &str) -> Vec<String> {
    let mut depth = 0;
    let is_separator = |c: char| {
        depth += i32::from("([{".contains(c)) - i32::from(")]}".contains(c));
        c == ',' && depth == 0
    };
    list.split(is_separator).map(|value| value.trim().to_owned()).collect()
}

#[derive(Clone, Debug, Default)]
pub struct Variations {
    pub vary: Vec<Axis>,
    /// Stacks to put beside the one in force. Each is taken exactly, with no house rules on top.
    pub versus: Vec<Vec<String>>,
}

impl Variations {
    pub fn is_empty(&self) -> bool {
        self.vary.is_empty() && self.versus.is_empty()
    }

    fn combinations(&self) -> Result<Vec<Vec<Assignment>>> {
        if self.vary.len() > MOST_AXES {
            return Err(error!("{} things are varied", self.vary.len()).hint("vary one or two at a time"));
        }
        if self.vary.iter().map(|axis| axis.values.len()).product::<usize>() * (self.versus.len() + 1) > MOST_VARIANTS {
            return Err(error!("that is more than {} variants", text::grouped(MOST_VARIANTS))
                .hint("use a larger step, as in 0..1000:100"));
        }
        let widen = |so_far: Vec<Vec<Assignment>>, axis: &Axis| {
            let with = |earlier: &Vec<Assignment>, value: &String| {
                [earlier.clone(), vec![Assignment { name: axis.name.clone(), value: value.clone() }]].concat()
            };
            so_far.iter().flat_map(|earlier| axis.values.iter().map(move |value| with(earlier, value))).collect()
        };
        Ok(self.vary.iter().fold(vec![Vec::new()], widen))
    }
}

#[derive(Debug, Serialize)]
pub struct Study<T> {
    /// The names of what was varied.
    pub varied: Vec<String>,
    /// How many stacks are compared. Their rows take turns.
    #[serde(skip)]
    pub sides: usize,
    pub rows: Vec<Answered<T>>,
    pub notes: Vec<String>,
}

#[derive(Debug)]
pub struct Answered<T> {
    pub values: Vec<String>,
    pub side: String,
    pub rules: Option<Arc<Rules>>,
    /// Or the reason, if it is always refused.
    pub answer: Result<T, String>,
}

impl<T: Serialize> Serialize for Answered<T> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Flat<'a, T> {
            values: &'a [String],
            rules: &'a str,
            #[serde(flatten)]
            answer: Option<&'a T>,
            #[serde(skip_serializing_if = "Option::is_none")]
            refused: Option<[(&'a String, f64); 1]>,
        }
        let refused = self.answer.as_ref().err().map(|reason| [(reason, 1.0)]);
        Flat { values: &self.values, rules: &self.side, answer: self.answer.as_ref().ok(), refused }
            .serialize(serializer)
    }
}

impl<T> Study<T> {
    /// The answer, if only one question was asked.
    pub fn only(&self) -> Option<(&T, Option<&Rules>)> {
        let [row] = &self.rows[..] else { return None };
        Some((row.answer.as_ref().ok().filter(|_| self.varied.is_empty())?, row.rules.as_deref()))
    }
}

/// `game` has none of the order's overrides yet. What one stack has no use for is left out for
/// that stack, with a note, so that unlike systems can be compared.
pub fn study<T>(
    game: &Game,
    order: &Order,
    variations: &Variations,
    ask: impl Fn(&Game, &Order) -> Result<T>,
) -> Result<Study<T>> {
    let combinations = variations.combinations()?;
    let rival = |stack: &Vec<String>| {
        Game::open(Selection { stack: Some(stack.clone()), without_house: true, ..game.selection.clone() })
    };
    let rivals = variations.versus.iter().map(rival).collect::<Result<Vec<_>>>()?;
    let games: Vec<&Game> = [game].into_iter().chain(&rivals).collect();
    let (mut rows, mut notes) = (Vec::new(), indexmap::IndexSet::new());
    for varied in &combinations {
        let fixed = order
            .assignments
            .iter()
            .filter(|given| !varied.iter().any(|other| text::same_name(&other.name, &given.name)));
        let whole = Order { assignments: fixed.chain(varied).cloned().collect(), ..order.clone() };
        for (game, order) in games.iter().zip(share_out(&games, &whole, &mut notes)?) {
            let overridden =
                (!order.overrides().is_empty()).then(|| game.with_overrides(&order.overrides())).transpose()?;
            let game = overridden.as_ref().unwrap_or(game);
            let answer = match ask(game, &order) {
                Err(refusal) if refusal.kind == Kind::Refusal && !variations.is_empty() => Err(refusal.message.clone()),
                answer => Ok(answer?),
            };
            let values = varied.iter().map(|given| given.value.clone()).collect();
            rows.push(Answered { values, side: side_name(game.rules()), rules: Some(game.rules().clone()), answer });
        }
    }
    Ok(Study {
        varied: variations.vary.iter().map(|axis| axis.name.clone()).collect(),
        sides: games.len(),
        rows,
        notes: notes.into_iter().collect(),
    })
}

fn side_name(rules: &Rules) -> String {
    let has_rules = |pack: &crate::pack::Pack| pack.files.iter().any(|file| file.name != "rules");
    let unlisted =
        rules.layers.iter().filter(|layer| layer.pack.name.starts_with(crate::pack::HOUSE) && has_rules(&layer.pack));
    let mut names: Vec<&str> =
        rules.stack.iter().chain(unlisted.map(|layer| &layer.pack.name)).map(String::as_str).collect();
    names.dedup();
    names.join(",")
}

/// The order for each game, without the names that it does not know. A name that none knows is an error.
fn share_out(games: &[&Game], whole: &Order, notes: &mut indexmap::IndexSet<String>) -> Result<Vec<Order>> {
    if games.len() == 1 {
        return Ok(vec![whole.clone()]);
    }
    type Part = fn(&mut Order) -> &mut Vec<Assignment>;
    let bare = Order { procedure: whole.procedure.clone(), ..Order::default() };
    let mut orders = vec![bare.clone(); games.len()];
    for part in [(|order| &mut order.assignments) as Part, |order| &mut order.modifiers, |order| &mut order.rows] {
        for given in part(&mut whole.clone()).iter() {
            let mut alone = bare.clone();
            part(&mut alone).push(given.clone());
            let fits =
                |game: &&Game| game.rules().with_overrides(&alone.overrides()).and_then(|_| alone.prepare(&game.host));
            let faults: Vec<Option<Error>> = games.iter().map(|game| fits(game).err()).collect();
            if let (Some(fault), true) = (&faults[0], faults.iter().all(Option::is_some)) {
                return Err(fault.clone());
            }
            for ((game, order), fault) in games.iter().zip(&mut orders).zip(faults) {
                match fault {
                    None => part(order).push(given.clone()),
                    Some(_) => drop(notes.insert(format!(
                        "{} has no use for `{}`, so it is left out there",
                        side_name(game.rules()),
                        given.name
                    ))),
                }
            }
        }
    }
    Ok(orders)
}
