//! Sets one part of the state, such as `hits.sensors`, to what the game master typed.

use std::rc::Rc;

use super::expected::{Expected, InputKind};
use super::host::Host;
use super::playthrough::Playthrough;
use super::runner::Runner;
use super::situation::Situation;
use super::state_kinds::{ANY, STATE, StateKind, StateKinds, names_at};
use super::value::{Moment, Record, Value};
use crate::pack::Rules;
use crate::time::Clocks;
use crate::{Error, Result, error, ledger, text};

const CLEARED: &str = "none";
const WHERE_TO_LOOK: &str = "`status --json` shows the state";

pub(super) struct Correction<'a> {
    rules: &'a Rules,
    runner: &'a dyn Runner,
    kinds: StateKinds,
    typed: &'a str,
    /// The keys that have been followed so far.
    pub path: Vec<String>,
    pub old: Value,
    pub new: Value,
}

impl Host {
    /// Sets a part of the state outside any run, as `correct` would in one.
    pub fn suppose(self: &Rc<Self>, situation: &mut Situation, figure: &str, typed: &str) -> Result<()> {
        let play = Playthrough::silent(self, situation.clone());
        Correction::make(&self.rules, &*play, &|key| self.initial_state(key).clone(), figure, typed)
            .map_err(|error| error.within(format_args!("in `{STATE}.{figure}={typed}`")))?;
        *situation = play.situation().clone();
        Ok(())
    }
}

impl<'a> Correction<'a> {
    /// `initial` is how each key starts.
    pub fn make(
        rules: &'a Rules,
        runner: &'a dyn Runner,
        initial: &dyn Fn(usize) -> Value,
        figure: &str,
        typed: &'a str,
    ) -> Result<Self> {
        let kinds = StateKinds::of(rules)?;
        let keys: Vec<String> = rules.state.keys().map(ToString::to_string).collect();
        let Some((key, rest)) = split_off_name(figure, &keys) else {
            return Err(error!("there is no figure `{figure}`").suggest(figure, &keys).typed());
        };
        let path = vec![keys[key].clone()];
        let mut correction = Self { rules, runner, kinds, typed, path, old: Value::Nil, new: Value::Nil };
        let corrected = correction.within(&runner.read(key, false)?, rest, &initial(key)).map_err(Error::typed)?;
        runner.write(key, if corrected == Value::Nil { initial(key) } else { corrected }, false)?;
        Ok(correction)
    }

    fn name(&self) -> String {
        self.path.join(".")
    }

    /// `value` with the part at `rest` corrected. `like` shows its kind, if it is missing and nothing is declared.
    fn within(&mut self, value: &Value, rest: &str, like: &Value) -> Result<Value> {
        if rest.is_empty() {
            self.old = value.clone();
            self.new = self.read(if *value == Value::Nil { like } else { value })?;
            return Ok(self.new.clone());
        }
        let (part, rest) = self.part_meant(value, rest)?;
        self.path.push(part.clone());
        let mut items = value.items().to_vec();
        if let Some(at) = (1..=items.len()).position(|number| number.to_string() == part) {
            items[at] = self.within(&items[at], rest, &Value::Nil)?;
            items.retain(|item| *item != Value::Nil);
            return Ok(Value::List(items.into()));
        }
        let mut fields: Record = value.fields().map(|(name, field)| (name.clone(), field.clone())).collect();
        let neighbour = fields.values().next().cloned().unwrap_or_default();
        let field = self.within(&fields.remove(part.as_str()).unwrap_or_default(), rest, &neighbour)?;
        if field != Value::Nil {
            fields.insert(part.into(), field);
        }
        Ok(Value::record(fields))
    }

    /// The name of the part that `rest` starts with, and what follows it.
    fn part_meant<'r>(&self, value: &Value, rest: &'r str) -> Result<(String, &'r str)> {
        let (first_word, after) = rest.split_once('.').unwrap_or((rest, ""));
        let missing = || error!("`{}` has no part called `{first_word}`", self.name());
        if !matches!(value, Value::List(_) | Value::Record(_)) {
            return Err(missing().hint(WHERE_TO_LOOK));
        }
        let mut names: Vec<String> = value.fields().map(|(name, _)| name.to_string()).collect();
        names.extend((1..=value.items().len()).map(|number| number.to_string()));
        let mut takes_any_name = !self.kinds.cover(&self.path[0]);
        for (name, kind) in self.kinds.within(&self.path) {
            if name == ANY {
                names.extend(self.listed(&kind.names, &kind.names_from)?);
                takes_any_name = kind.names.iter().any(|name| name == ANY);
            } else {
                names.push(name.to_owned());
            }
        }
        names.retain(|name| name != ANY);
        if let Some((at, after)) = split_off_name(rest, &names) {
            return Ok((names[at].clone(), after));
        }
        let is_a_slip = text::near_miss(first_word, names.iter().map(String::as_str)).is_some();
        let is_for_a_list = !value.items().is_empty() || first_word.parse::<usize>().is_ok();
        if takes_any_name && !is_a_slip && !is_for_a_list && !first_word.is_empty() && !self.is_cleared() {
            return Ok((first_word.to_owned(), after));
        }
        names.sort();
        names.dedup();
        let error = if names.is_empty() { missing().hint(WHERE_TO_LOOK) } else { missing() };
        Err(error.suggest(first_word, names))
    }

    fn is_cleared(&self) -> bool {
        text::same_name(self.typed, CLEARED)
    }

    fn read(&self, like: &Value) -> Result<Value> {
        let name = self.name();
        if self.is_cleared() {
            return if self.can_be_cleared() {
                Ok(Value::Nil)
            } else {
                Err(error!("the rules cannot do without `{name}`").hint("give it a value, or clear what holds it"))
            };
        }
        let declared = self.kinds.at(&self.path).cloned().unwrap_or_default();
        let choices = self.listed(&declared.choices, &declared.choices_from)?;
        let choices: Vec<Value> = choices.iter().map(|choice| choice.as_str().into()).collect();
        let kind = self.kind(&declared, like);
        if kind == InputKind::Table {
            let hint = format!("correct one of its parts, or clear it with to={CLEARED}; {WHERE_TO_LOOK}");
            return Err(error!("`{name}` is made of parts, so it cannot be `{}`", self.typed).hint(hint));
        }
        let expected = Expected { name: &name, kind, min: declared.min, max: declared.max };
        match expected.accept(self.rules, self.typed.into(), &choices)? {
            Value::Number(date) if kind == InputKind::Date => {
                let now = self.runner.now()?;
                Ok(Value::Moment(Moment::At(now + Clocks::both(date.0 as i64 - now.outside))))
            }
            value => Ok(value),
        }
    }

    /// A whole key goes back to how it started. So may a part that is one of many, or that can be added.
    fn can_be_cleared(&self) -> bool {
        let (key, holder) = (&self.path[0], &self.path[..self.path.len() - 1]);
        let is_one_of_many = self.kinds.within(holder).iter().any(|(name, _)| *name == ANY);
        let may_be_left_out = self.kinds.at(&self.path).is_some_and(|kind| kind.optional);
        holder.is_empty() || is_one_of_many || may_be_left_out || !self.kinds.cover(key)
    }

    /// As it is declared, or else as it is now, or else as what was typed seems to be.
    fn kind(&self, declared: &StateKind, like: &Value) -> InputKind {
        if !declared.choices.is_empty() || !declared.choices_from.is_empty() {
            return InputKind::Choice;
        }
        declared.kind.unwrap_or(match like {
            Value::Moment(_) => InputKind::Date,
            Value::List(_) | Value::Record(_) => InputKind::Table,
            Value::Nil if self.typed.to_lowercase().parse::<bool>().is_ok() => InputKind::Boolean,
            Value::Nil if ledger::parse_number(self.typed).is_ok() => InputKind::Number,
            Value::Nil => InputKind::Text,
            scalar => InputKind::of_default(scalar),
        })
    }

    fn listed(&self, written: &[String], paths: &[String]) -> Result<Vec<String>> {
        let mut names = written.to_vec();
        for path in paths {
            names.extend(names_at(self.rules, path, &|key| self.runner.read(key, false))?);
        }
        Ok(names)
    }
}

/// Which of `names` a dotted path starts with, and the rest of the path. A name may have dots of its own.
fn split_off_name<'p>(path: &'p str, names: &[String]) -> Option<(usize, &'p str)> {
    let ends = path.match_indices('.').map(|(at, _)| at).chain([path.len()]);
    for end in ends.rev() {
        let start = &path[..end];
        let exact = names.iter().position(|name| name == start);
        if let Some(found) = exact.or_else(|| names.iter().position(|name| text::same_name(name, start))) {
            return Some((found, path.get(end + 1..).unwrap_or_default()));
        }
    }
    None
}
