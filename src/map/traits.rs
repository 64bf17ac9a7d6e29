//! What scripts are told of a world, and which worlds are alike in it.

use super::profile::{self, Survey};
use super::world::World;

/// One thing that is known about a world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trait<'a> {
    Text(&'a str),
    Digit(u8),
}

/// Where a trait is kept. A number is a position in the world's [`Survey`].
#[derive(Clone, Copy)]
enum TraitSource {
    Letter(usize),
    Digit(usize),
    Text(fn(&World) -> &str),
}

const TRAITS: [(&str, TraitSource); 17] = [
    ("name", TraitSource::Text(|world| &world.name)),
    ("uwp", TraitSource::Text(|world| &world.uwp)),
    ("port", TraitSource::Letter(profile::PORT)),
    ("size", TraitSource::Digit(profile::SIZE)),
    ("atmosphere", TraitSource::Digit(profile::ATMOSPHERE)),
    ("hydrographics", TraitSource::Digit(profile::HYDROGRAPHICS)),
    ("population", TraitSource::Digit(profile::POPULATION)),
    ("government", TraitSource::Digit(profile::GOVERNMENT)),
    ("law", TraitSource::Digit(profile::LAW)),
    ("tech", TraitSource::Digit(profile::TECH)),
    ("belts", TraitSource::Digit(profile::BELTS)),
    ("gas_giants", TraitSource::Digit(profile::GAS_GIANTS)),
    ("zone", TraitSource::Text(|world| world.zone.name())),
    ("bases", TraitSource::Text(|world| &world.bases)),
    ("remarks", TraitSource::Text(|world| &world.remarks)),
    ("allegiance", TraitSource::Text(|world| &world.allegiance)),
    ("stars", TraitSource::Text(|world| &world.stars)),
];

impl World {
    pub const MOST_TRAITS: usize = TRAITS.len();

    pub fn has_trait(name: &str) -> bool {
        TRAITS.iter().any(|(known, _)| *known == name)
    }

    /// Each trait that the file gives, with its name.
    pub fn traits(&self) -> impl Iterator<Item = (&'static str, Trait<'_>)> {
        TRAITS.iter().filter_map(|&(name, source)| Some((name, self.read(source)?)))
    }

    /// Nothing, where the file does not say.
    pub fn get(&self, name: &str) -> Option<Trait<'_>> {
        let &(_, source) = TRAITS.iter().find(|(known, _)| *known == name)?;
        self.read(source)
    }

    fn read(&self, source: TraitSource) -> Option<Trait<'_>> {
        match source {
            TraitSource::Letter(at) => self.survey.letter(at).map(Trait::Text),
            TraitSource::Digit(at) => self.survey.digit(at).map(Trait::Digit),
            TraitSource::Text(text_of) => Some(Trait::Text(text_of(self))),
        }
    }
}

/// Sorts worlds by some of their traits, quickly enough for a search that meets thousands.
#[derive(Default)]
pub struct Sorter {
    /// Picks the figures that matter out of a [packed](Survey::packed) survey.
    survey_mask: u128,
    texts: Vec<fn(&World) -> &str>,
}

/// The same for two worlds only if they are alike in a [`Sorter`]'s traits.
#[derive(PartialEq, Eq, Hash)]
pub struct Sort<'a> {
    figures: u128,
    texts: Vec<&'a str>,
}

impl Sorter {
    /// `matters` is asked about the name of each trait.
    pub fn by(matters: impl Fn(&str) -> bool) -> Self {
        let mut sorter = Self::default();
        for (name, source) in TRAITS {
            if !matters(name) {
                continue;
            }
            match source {
                TraitSource::Letter(at) | TraitSource::Digit(at) => sorter.survey_mask |= Survey::mask(at),
                TraitSource::Text(text_of) => sorter.texts.push(text_of),
            }
        }
        sorter
    }

    pub fn sort<'a>(&self, world: &'a World) -> Sort<'a> {
        let figures = world.survey.packed() & self.survey_mask;
        let texts = self.texts.iter().map(|text_of| text_of(world)).collect();
        Sort { figures, texts }
    }
}
