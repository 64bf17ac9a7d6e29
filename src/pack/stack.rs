//! Works out which packs are in force, lowest first.

use std::sync::Arc;

use super::library::{Library, Pack, PackFile};
use super::manifest::Manifest;
use crate::names::pack::{COMMON, is_house};
use crate::{Result, error, text};

#[derive(Debug)]
pub struct Layer {
    pub pack: Pack,
    pub manifest: Manifest,
}

impl Layer {
    pub fn load(library: &Library, name: &str) -> Result<Self> {
        let pack = library.load(name)?;
        Ok(Self { manifest: Manifest::of(&pack)?, pack })
    }

    /// A new file with nearly the name of one beneath it was most likely meant to replace that one.
    pub(super) fn refuse_near_miss<'a>(&self, file: &PackFile, beneath: impl Iterator<Item = &'a str>) -> Result<()> {
        let name = &file.name;
        let Some(meant) = text::near_miss(name, beneath).filter(|_| !self.manifest.adds.contains(name)) else {
            return Ok(());
        };
        Err(error!("{} overrides nothing", file.source.path)
            .hint(format!("did you mean `{meant}`? Rename the file or, if it is new, put adds: [\"{name}\"] in the pack's rules.ron"))
            .at(&file.source.line(1)))
    }
}

#[derive(Default)]
pub(super) struct Stack {
    pub layers: Vec<Arc<Layer>>,
    /// Packs that amend a system that is not in force.
    pub asleep: Vec<Arc<Layer>>,
}

impl Stack {
    pub fn resolve(library: &Library, listed: &[String], with_house: bool) -> Result<Self> {
        let house: Vec<String> = library.own_names().into_iter().filter(|name| with_house && is_house(name)).collect();
        let mut stack = Self::default();
        for name in [COMMON].into_iter().chain(listed.iter().chain(&house).map(String::as_str)) {
            stack.add(library, name, &mut Vec::new())?;
        }
        Ok(stack)
    }

    fn has(&self, name: &str) -> bool {
        self.layers.iter().any(|layer| text::same_name(&layer.pack.name, name))
    }

    fn add(&mut self, library: &Library, name: &str, wanted_by: &mut Vec<String>) -> Result<()> {
        if self.has(name) || self.asleep.iter().any(|layer| layer.pack.name == name) {
            return Ok(());
        }
        if wanted_by.iter().any(|other| text::same_name(other, name)) {
            return Err(error!("packs extend each other in a circle: {} → {name}", wanted_by.join(" → "))
                .hint("remove one of the `extends`"));
        }
        let layer = Layer::load(library, name)?;
        if let Some(system) = layer.manifest.amends.as_ref().filter(|system| !self.has(system)) {
            let names = library.names();
            if let Some(meant) = text::near_miss(system, names.iter().map(String::as_str))
                .filter(|meant| !text::same_name(meant, system))
            {
                return Err(error!("there is no pack `{system}`")
                    .suggest(system, [meant])
                    .at(&layer.manifest.part("amends").span));
            }
            self.asleep.push(layer.into());
            return Ok(());
        }
        wanted_by.push(layer.pack.name.clone());
        for lower in &layer.manifest.extends {
            self.add(library, lower, wanted_by).map_err(|error| error.at(&layer.manifest.part("extends").span))?;
        }
        wanted_by.pop();
        self.layers.push(layer.into());
        Ok(())
    }
}
