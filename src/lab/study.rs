//! Every combination of varied values and compared stacks.

use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};
use serde::Serialize;

use super::axis::{Axis, MOST_VARIANTS};
use crate::campaign::{Assignment, Game, Order, Selection};
use crate::error::Kind;
use crate::names::pack::is_house;
use crate::pack::{Role, Rules};
use crate::script::{Run, Situation, Unused};
use crate::{Result, error, text};

const MOST_AXES: usize = 2;

#[derive(Clone, Debug, Default)]
pub(super) struct Variations {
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
        let mut combinations = vec![Vec::new()];
        for axis in &self.vary {
            for earlier in std::mem::take(&mut combinations) {
                for value in &axis.values {
                    combinations.push([earlier.clone(), vec![Assignment::new(&axis.name, value)]].concat());
                }
            }
        }
        Ok(combinations)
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
        match &self.rows[..] {
            [Answered { answer: Ok(answer), rules, .. }] if self.varied.is_empty() => Some((answer, rules.as_deref())),
            _ => None,
        }
    }

    pub(super) fn take_only_row(&mut self) -> Option<Answered<T>> {
        self.only()?;
        self.rows.pop()
    }

    /// Those that are not always refused.
    pub(super) fn answers(&self) -> impl Iterator<Item = &T> {
        self.rows.iter().filter_map(|row| row.answer.as_ref().ok())
    }
}

/// `game` has none of the order's overrides yet. What one stack has no use for is left out for
/// that stack, with a note, so that unlike systems can be compared.
pub(super) fn study<T>(
    game: &Game,
    order: &Order,
    variations: &Variations,
    ask: impl Fn(&Game, &Situation, &Run) -> Result<T>,
    is_exact: impl Fn(&T) -> bool,
) -> Result<Study<T>> {
    let combinations = variations.combinations()?;
    let mut notes = IndexSet::new();
    let mut rivals = Vec::new();
    for stack in &variations.versus {
        let rival =
            Game::open(Selection { stack: Some(stack.clone()), without_house: true, ..game.selection.clone() })?;
        for notice in rival.notices_of_the_sheet() {
            notes.insert(format!("for {}, {notice}", side_name(rival.rules())));
        }
        rivals.push(rival);
    }
    let games: Vec<&Game> = [game].into_iter().chain(&rivals).collect();

    let mut rows = Vec::new();
    // For each side, the rulings that none of its answers has used so far.
    let mut unused: IndexMap<String, Vec<Unused>> = IndexMap::new();
    for varied in &combinations {
        let mut whole = order.clone();
        whole.assignments.retain(|given| !varied.iter().any(|other| text::same_name(&other.name, &given.name)));
        whole.assignments.extend_from_slice(varied);
        for (game, order) in games.iter().zip(share_out(&games, &whole, &mut notes)?) {
            let game = game.with_overrides(&order.overrides())?;
            let (situation, run) = game.ready(&order)?;
            let answer = match ask(&game, &situation, &run) {
                Err(refusal) if refusal.kind == Kind::Refusal && !variations.is_empty() => Err(refusal.message.clone()),
                answer => Ok(answer?),
            };
            let side = side_name(game.rules());
            if answer.is_ok() {
                let here = run.rulings.unused();
                unused.entry(side.clone()).or_insert_with(|| here.clone()).retain(|so_far| here.contains(so_far));
            }
            let values = varied.iter().map(|given| given.value.clone()).collect();
            rows.push(Answered { values, side, rules: Some(game.rules().clone()), answer });
        }
    }
    let is_all_exact = rows.iter().all(|row| row.answer.as_ref().is_ok_and(&is_exact));
    for (side, rulings) in &unused {
        for ruling in rulings {
            if unused.values().all(|others| others.contains(ruling)) && unused.len() == games.len() {
                ruling.expect_possible(game.rules(), is_all_exact)?;
            }
            let message = &ruling.message;
            notes.insert(if rivals.is_empty() { message.clone() } else { format!("for {side}, {message}") });
        }
    }
    Ok(Study {
        varied: variations.vary.iter().map(|axis| axis.name.clone()).collect(),
        sides: games.len(),
        rows,
        notes: notes.into_iter().collect(),
    })
}

/// The stack, and any house rules on top of it.
fn side_name(rules: &Rules) -> String {
    let mut names: Vec<&str> = rules.stack.iter().map(String::as_str).collect();
    for pack in rules.layers.iter().map(|layer| &layer.pack) {
        let has_rules = pack.files.iter().any(|file| file.role != Role::Manifest);
        if is_house(&pack.name) && has_rules && !names.contains(&pack.name.as_str()) {
            names.push(&pack.name);
        }
    }
    names.join(",")
}

/// The order for each game, without the names that it does not know. A name that none knows is an error.
fn share_out(games: &[&Game], whole: &Order, notes: &mut IndexSet<String>) -> Result<Vec<Order>> {
    if games.len() == 1 {
        return Ok(vec![whole.clone()]);
    }
    let mut orders = vec![Order::bare(&whole.procedure); games.len()];
    for (name, part) in parts_of(whole) {
        let mut faults = Vec::new();
        for (game, order) in games.iter().zip(&mut orders) {
            match game.rules().with_overrides(&part.overrides()).and_then(|_| game.ready(&part)) {
                Ok(_) => {
                    order.assignments.extend_from_slice(&part.assignments);
                    order.modifiers.extend_from_slice(&part.modifiers);
                    order.rows.extend_from_slice(&part.rows);
                }
                Err(fault) => {
                    faults.push(fault);
                    let side = side_name(game.rules());
                    notes.insert(format!("{side} has no use for `{name}`, so it is left out there"));
                }
            }
        }
        if faults.len() == games.len() {
            return Err(faults.remove(0));
        }
    }
    Ok(orders)
}

/// Each assignment and ruling by its name, in an order of its own.
fn parts_of(whole: &Order) -> Vec<(&str, Order)> {
    let bare = || Order::bare(&whole.procedure);
    let mut parts = Vec::new();
    for given in &whole.assignments {
        parts.push((given.name.as_str(), Order { assignments: vec![given.clone()], ..bare() }));
    }
    for modifier in &whole.modifiers {
        parts.push((modifier.label.as_str(), Order { modifiers: vec![modifier.clone()], ..bare() }));
    }
    for chosen in &whole.rows {
        parts.push((chosen.label.as_str(), Order { rows: vec![chosen.clone()], ..bare() }));
    }
    parts
}
