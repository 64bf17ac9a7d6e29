//! What scripts are told of a world, and which worlds are alike in it.

use super::world::{DIGITS, UNKNOWN_PROFILE, World};

/// One thing that is known about a world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trait<'a> {
    Text(&'a str),
    Digit(u8),
}

/// The UWP's nine characters, then belts and gas giants, with `?` for what is unknown.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Survey([u8; 11]);

impl Survey {
    pub fn of(uwp: &str, pbg: &str) -> Self {
        let profile = if uwp == "XXXXXXX-X" { UNKNOWN_PROFILE } else { uwp };
        let bodies = pbg.bytes().skip(1).map(|count| if count == b'X' { b'?' } else { count });
        let mut survey = [b'?'; 11];
        survey.iter_mut().zip(profile.bytes().chain(bodies)).for_each(|(slot, known)| *slot = known);
        Self(survey)
    }
}

/// Where a trait is kept. A number is a place in the [`Survey`].
#[derive(Clone, Copy)]
enum Source {
    Letter(usize),
    Digit(usize),
    Text(fn(&World) -> &str),
}

const SOURCES: [(&str, Source); 17] = [
    ("name", Source::Text(|world| &world.name)),
    ("uwp", Source::Text(|world| &world.uwp)),
    ("port", Source::Letter(0)),
    ("size", Source::Digit(1)),
    ("atmosphere", Source::Digit(2)),
    ("hydrographics", Source::Digit(3)),
    ("population", Source::Digit(4)),
    ("government", Source::Digit(5)),
    ("law", Source::Digit(6)),
    ("tech", Source::Digit(8)),
    ("belts", Source::Digit(9)),
    ("gas_giants", Source::Digit(10)),
    ("zone", Source::Text(|world| world.zone.name())),
    ("bases", Source::Text(|world| &world.bases)),
    ("remarks", Source::Text(|world| &world.remarks)),
    ("allegiance", Source::Text(|world| &world.allegiance)),
    ("stars", Source::Text(|world| &world.stars)),
];

impl World {
    pub const MOST_TRAITS: usize = SOURCES.len();

    pub fn has_trait(name: &str) -> bool {
        SOURCES.iter().any(|(known, _)| *known == name)
    }

    /// Each trait that the file gives, with its name.
    pub fn traits(&self) -> impl Iterator<Item = (&'static str, Trait<'_>)> {
        SOURCES.iter().filter_map(|&(name, source)| Some((name, self.read(source)?)))
    }

    /// Nothing, where the file does not say.
    pub fn get(&self, name: &str) -> Option<Trait<'_>> {
        SOURCES.iter().find(|(known, _)| *known == name).and_then(|&(_, source)| self.read(source))
    }

    pub fn port(&self) -> Option<char> {
        if let Some(Trait::Text(port)) = self.get("port") { port.chars().next() } else { None }
    }

    fn read(&self, source: Source) -> Option<Trait<'_>> {
        let survey = &self.survey.0;
        match source {
            Source::Letter(at) => str::from_utf8(&survey[at..=at]).ok().filter(|text| *text != "?").map(Trait::Text),
            Source::Digit(at) => DIGITS.bytes().position(|digit| digit == survey[at]).map(|at| Trait::Digit(at as u8)),
            Source::Text(text) => Some(Trait::Text(text(self))),
        }
    }
}

/// Sorts worlds by some of their traits, quickly enough for a search that meets thousands.
#[derive(Default)]
pub struct Sorter {
    surveyed: [u8; 11],
    texts: Vec<fn(&World) -> &str>,
}

/// The same for two worlds only if they are alike in a [`Sorter`]'s traits.
#[derive(PartialEq, Eq, Hash)]
pub struct Sort<'a>(u128, Vec<&'a str>);

impl Sorter {
    pub fn by(matters: impl Fn(&str) -> bool) -> Self {
        let mut sorter = Self::default();
        for (_, source) in SOURCES.into_iter().filter(|(name, _)| matters(name)) {
            match source {
                Source::Letter(at) | Source::Digit(at) => sorter.surveyed[at] = u8::MAX,
                Source::Text(text) => sorter.texts.push(text),
            }
        }
        sorter
    }

    pub fn sort<'a>(&self, world: &'a World) -> Sort<'a> {
        let texts = self.texts.iter().map(|text| text(world)).collect();
        Sort(as_number(world.survey.0) & as_number(self.surveyed), texts)
    }
}

fn as_number(survey: [u8; 11]) -> u128 {
    survey.into_iter().rev().fold(0, |number, byte| number << 8 | u128::from(byte))
}
