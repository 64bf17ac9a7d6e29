//! What kind of route is wanted. A flight's entry keeps it.

use serde::{Deserialize, Serialize};

use super::assignment::Assignment;
use crate::map::Zone;
use crate::names::procedure::JUMP;
use crate::pack::Override;
use crate::{Result, error, text};

const MOST_WAYPOINTS: usize = 500;
const OPTIONS: [&str; 6] = ["by", "via", "avoid", "zones", "empty", "refuel"];
const ZONES: [(&str, Zone); 4] =
    [("green", Zone::Green), ("amber", Zone::Amber), ("any", Zone::Red), ("red", Zone::Red)];
const FLAGS: [(&str, bool); 4] = [("true", true), ("false", false), ("yes", true), ("no", false)];
/// For `refuel=`.
const IGNORE: &str = "ignore";

/// What a route is to have least of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Aim {
    /// And then parsecs.
    #[default]
    Jumps,
    Time,
    Money,
    Risk,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RouteOrder {
    /// Else where the ship is.
    pub from: Option<String>,
    pub to: String,
    pub aim: Aim,
    pub via: Vec<String>,
    pub avoid: Vec<String>,
    /// The worst zone to stop in on the way. Places that were asked for are always allowed.
    pub worst_zone: Zone,
    /// Whether it may stop in empty hexes.
    pub empty: bool,
    pub ignores_fuel: bool,
    /// For the pack's `route_stop`, such as `ports`.
    pub refuel: Option<String>,
    /// `step.name=value`
    pub step_inputs: Vec<Assignment>,
    /// `ship.jump=2` and the like.
    pub figures: Vec<Assignment>,
}

impl RouteOrder {
    pub const AIMS: [(&str, Aim); 4] =
        [("jumps", Aim::Jumps), ("time", Aim::Time), ("money", Aim::Money), ("risk", Aim::Risk)];

    /// From where the ship is, with no options.
    pub fn new(to: &str) -> Self {
        Self {
            from: None,
            to: to.to_owned(),
            aim: Aim::default(),
            via: Vec::new(),
            avoid: Vec::new(),
            worst_zone: Zone::Amber,
            empty: false,
            ignores_fuel: false,
            refuel: None,
            step_inputs: Vec::new(),
            figures: Vec::new(),
        }
    }

    /// One or two places, bare or as `from=` and `to=`, and any other `name=value`.
    pub fn parse(words: &[impl AsRef<str>]) -> Result<Self> {
        let (mut from, mut bare, mut to, mut options) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for word in words.iter().map(AsRef::as_ref) {
            if !word.contains('=') {
                bare.push(word.to_owned());
                continue;
            }
            let given: Assignment = word.parse()?;
            match text::fold(&given.name).as_str() {
                "from" => from.push(given.value),
                "to" => to.push(given.value),
                _ => options.push(given),
            }
        }
        if from.len() == 1 && bare.is_empty() && to.is_empty() {
            return Err(error!("the route has a start and no end").hint("add to=PLACE"));
        }
        let mut order = match &[from, bare, to].concat()[..] {
            [to] => Self::new(to),
            [from, to] => Self { from: Some(from.clone()), ..Self::new(to) },
            ends => {
                return Err(error!("a route has two ends, and {} were given", ends.len())
                    .hint("write route FROM TO, with quotes round a name that has spaces"));
            }
        };
        for given in options {
            order.set(given)?;
        }
        Ok(order)
    }

    /// A name that is no option is an input of `jump`.
    pub fn set(&mut self, given: Assignment) -> Result<()> {
        let places = || given.value.split(',').map(str::trim).filter(|name| !name.is_empty()).map(str::to_owned);
        match text::fold(&given.name).as_str() {
            "by" => self.aim = one_of(&given, &Self::AIMS)?,
            "via" => self.via.extend(places()),
            "avoid" => self.avoid.extend(places()),
            "zones" => self.worst_zone = one_of(&given, &ZONES)?,
            "empty" => self.empty = one_of(&given, &FLAGS)?,
            "refuel" if text::same_name(&given.value, IGNORE) => self.ignores_fuel = true,
            "refuel" => self.refuel = Some(given.value),
            _ if given.as_override().is_some() => self.figures.push(given),
            _ if !given.is_input() => self.step_inputs.push(given),
            name => match text::near_miss(name, OPTIONS) {
                Some(meant) => return Err(error!("a route has no option `{name}`").suggest(name, [meant])),
                None => self.step_inputs.push(Assignment { name: format!("{JUMP}.{name}"), ..given }),
            },
        }
        if self.via.len() > MOST_WAYPOINTS {
            let error = error!("a route can have {MOST_WAYPOINTS} waypoints, and this has {}", self.via.len());
            return Err(error.hint("plan it in parts"));
        }
        Ok(())
    }

    pub fn overrides(&self) -> Vec<Override> {
        self.figures.iter().filter_map(Assignment::as_override).collect()
    }

    /// All that is not as [`Self::new`] has it, as it would be typed.
    pub fn options(&self) -> Vec<Assignment> {
        let usual = Self::new("");
        let mut options: Vec<Assignment> = self.via.iter().map(|place| Assignment::new("via", place)).collect();
        if self.aim != usual.aim {
            options.push(Assignment::new("by", name_of(self.aim, &Self::AIMS)));
        }
        options.extend(self.avoid.iter().map(|place| Assignment::new("avoid", place)));
        if self.worst_zone != usual.worst_zone {
            options.push(Assignment::new("zones", name_of(self.worst_zone, &ZONES)));
        }
        if self.empty {
            options.push(Assignment::new("empty", name_of(true, &FLAGS)));
        }
        if self.ignores_fuel {
            options.push(Assignment::new("refuel", IGNORE));
        }
        if let Some(refuel) = &self.refuel {
            options.push(Assignment::new("refuel", refuel));
        }
        options.extend(self.figures.iter().chain(&self.step_inputs).cloned());
        options
    }
}

fn one_of<T: Copy>(given: &Assignment, choices: &[(&str, T)]) -> Result<T> {
    match choices.iter().find(|(name, _)| text::same_name(name, &given.value)) {
        Some(&(_, choice)) => Ok(choice),
        None => Err(error!("`{}` cannot be `{}`", given.name, given.value)
            .suggest(&given.value, choices.iter().map(|(name, _)| name))),
    }
}

fn name_of<T: PartialEq>(wanted: T, choices: &[(&'static str, T)]) -> &'static str {
    choices.iter().find(|(_, choice)| *choice == wanted).map_or("", |(name, _)| name)
}
