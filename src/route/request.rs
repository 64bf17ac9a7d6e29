//! What kind of route is wanted.

use crate::campaign::Assignment;
use crate::map::Zone;
use crate::pack::Override;
use crate::{Result, error, text};

const MOST_WAYPOINTS: usize = 500;

/// What a route is to have least of.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Aim {
    /// And then parsecs.
    #[default]
    Jumps,
    Time,
    Money,
    Risk,
}

#[derive(Clone, Debug)]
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
    pub overrides: Vec<Override>,
    /// Whether to say where the time went.
    pub is_timed: bool,
    /// As they were typed.
    options: Vec<Assignment>,
}

impl RouteOrder {
    pub const AIMS: [(&str, Aim); 4] =
        [("jumps", Aim::Jumps), ("time", Aim::Time), ("money", Aim::Money), ("risk", Aim::Risk)];
    const ZONES: [(&str, Zone); 4] =
        [("green", Zone::Green), ("amber", Zone::Amber), ("red", Zone::Red), ("any", Zone::Red)];
    const FLAGS: [(&str, bool); 4] = [("true", true), ("false", false), ("yes", true), ("no", false)];
    const OPTIONS: [&str; 6] = ["by", "via", "avoid", "zones", "empty", "refuel"];

    /// One or two places, bare or as `from=` and `to=`, and any other `name=value`. A name that is no option
    /// is an input of `jump`.
    pub fn parse(words: &[impl AsRef<str>]) -> Result<Self> {
        let (options, bare): (Vec<&str>, Vec<&str>) =
            words.iter().map(AsRef::as_ref).partition(|word| word.contains('='));
        let mut options = options.into_iter().map(str::parse).collect::<Result<Vec<Assignment>>>()?;
        let [from, to]: [Vec<String>; 2] = ["from", "to"].map(|end| {
            options.extract_if(.., |given| text::same_name(&given.name, end)).map(|given| given.value).collect()
        });
        if from.len() == 1 && bare.is_empty() && to.is_empty() {
            return Err(error!("the route has a start and no end").hint("add to=PLACE"));
        }
        let mut places: Vec<String> = [from, bare.into_iter().map(str::to_owned).collect(), to].concat();
        let count = places.len();
        let Some(to) = places.pop().filter(|_| count <= 2) else {
            return Err(error!("a route has two ends, and {count} were given")
                .hint("write route FROM TO, with quotes round a name that has spaces"));
        };
        let mut request = Self {
            from: places.pop(),
            to,
            aim: Aim::default(),
            via: Vec::new(),
            avoid: Vec::new(),
            worst_zone: Zone::Amber,
            empty: false,
            ignores_fuel: false,
            refuel: None,
            step_inputs: Vec::new(),
            overrides: Vec::new(),
            is_timed: false,
            options: options.clone(),
        };
        options.iter().try_for_each(|given| request.set(given.clone()))?;
        if request.via.len() > MOST_WAYPOINTS {
            return Err(error!("a route can have {MOST_WAYPOINTS} waypoints, and this has {}", request.via.len())
                .hint("plan it in parts"));
        }
        Ok(request)
    }

    /// The words that ask for it from wherever the ship is, with other waypoints.
    pub(super) fn by_way_of(&self, waypoints: &[String]) -> String {
        let word = |text: &str| shlex::try_quote(text).unwrap_or_default().into_owned();
        let via = waypoints.iter().map(|place| format!("via={}", word(place)));
        let others = self.options.iter().filter(|given| !text::same_name(&given.name, "via"));
        let others = others.map(|given| format!("{}={}", word(&given.name), word(&given.value)));
        [word(&self.to)].into_iter().chain(via).chain(others).collect::<Vec<_>>().join(" ")
    }

    fn set(&mut self, given: Assignment) -> Result<()> {
        let places = || given.value.split(',').map(str::trim).filter(|name| !name.is_empty()).map(str::to_owned);
        match text::fold(&given.name).as_str() {
            "by" => self.aim = one_of(&given, &Self::AIMS)?,
            "via" => self.via.extend(places()),
            "avoid" => self.avoid.extend(places()),
            "zones" => self.worst_zone = one_of(&given, &Self::ZONES)?,
            "empty" => self.empty = one_of(&given, &Self::FLAGS)?,
            "refuel" if text::same_name(&given.value, "ignore") => self.ignores_fuel = true,
            "refuel" => self.refuel = Some(given.value),
            _ if Override::is_path(&given.name) => self.overrides.extend(given.as_override()),
            name if name.contains('.') => self.step_inputs.push(given),
            name => match text::near_miss(name, Self::OPTIONS) {
                Some(meant) => return Err(error!("a route has no option `{name}`").suggest(name, [meant])),
                None => self.step_inputs.push(Assignment { name: format!("jump.{name}"), ..given }),
            },
        }
        Ok(())
    }
}

fn one_of<T: Copy>(given: &Assignment, choices: &[(&str, T)]) -> Result<T> {
    let found = choices.iter().find(|(name, _)| text::same_name(name, &given.value)).map(|&(_, choice)| choice);
    found.ok_or_else(|| {
        error!("`{}` cannot be `{}`", given.name, given.value)
            .suggest(&given.value, choices.iter().map(|(name, _)| name))
    })
}
