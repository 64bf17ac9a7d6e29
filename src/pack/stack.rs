//! Works out which packs are in force, lowest first.

use std::sync::Arc;

use super::contents::{Pack, PackFile, Role};
use super::library::Library;
use super::manifest::Manifest;
use crate::lua::Code;
use crate::names::pack::{COMMON, is_house};
use crate::names::procedure::JUMP;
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
        if self.manifest.adds.contains(name) {
            return Ok(());
        }
        let Some(meant) = text::near_miss(name, beneath) else { return Ok(()) };
        let hint = format!(
            "did you mean `{meant}`? Rename the file or, if it is new, put adds: [\"{name}\"] in the pack's rules.ron"
        );
        Err(error!("{} overrides nothing", file.source.path).hint(hint).at(&file.source.line(1)))
    }

    /// Whether it has a `jump` that needs none beneath it.
    pub(super) fn has_a_jump_of_its_own(&self) -> Result<bool> {
        let Some(source) = self.pack.file(Role::Procedure, JUMP) else { return Ok(false) };
        let code = Code::new(source.clone(), self.pack.built_in);
        let calls_base = code.mentions()?.all.iter().any(|mention| mention.variable == "base");
        Ok(code.flows()?.words.contains("run") && !calls_base)
    }

    /// A pack that amends a misspelt system would sleep for ever, and nothing would say why.
    fn refuse_misspelt_system(&self, library: &Library, system: &str) -> Result<()> {
        let names = library.names();
        if let Some(meant) = text::near_miss(system, names.iter().map(String::as_str))
            && !text::same_name(meant, system)
        {
            let span = &self.manifest.part("amends").span;
            return Err(error!("there is no pack `{system}`").suggest(system, [meant]).at(span));
        }
        Ok(())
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
        let mut stack = Self::default();
        stack.add(library, COMMON, &mut Vec::new())?;
        for name in listed {
            stack.add(library, name, &mut Vec::new())?;
        }
        if with_house {
            for name in library.own_names().iter().filter(|name| is_house(name)) {
                stack.add(library, name, &mut Vec::new())?;
            }
        }
        Ok(stack)
    }

    pub fn has(&self, name: &str) -> bool {
        self.layers.iter().any(|layer| text::same_name(&layer.pack.name, name))
    }

    /// Adds a pack above those that it extends. `wanted_by` is the chain of packs whose `extends` led here.
    fn add(&mut self, library: &Library, name: &str, wanted_by: &mut Vec<String>) -> Result<()> {
        if self.has(name) || self.asleep.iter().any(|layer| layer.pack.name == name) {
            return Ok(());
        }
        if wanted_by.iter().any(|other| text::same_name(other, name)) {
            return Err(error!("packs extend each other in a circle: {} → {name}", wanted_by.join(" → "))
                .hint("remove one of the `extends`"));
        }
        let layer = Layer::load(library, name)?;
        if let Some(system) = &layer.manifest.amends
            && !self.has(system)
        {
            layer.refuse_misspelt_system(library, system)?;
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
