//! The stack's scripts, each knowing the version beneath it.

use std::collections::BTreeMap;
use std::sync::Arc;

use smol_str::SmolStr;

use super::Role;
use super::stack::Layer;
use crate::Result;
use crate::error::Source;
use crate::lua::Code;

pub type ScriptId = usize;

/// One pack's version of a procedure, or one of its helpers or files of tests.
#[derive(Debug)]
pub struct Script {
    pub name: SmolStr,
    pub role: Role,
    /// Which of the rules' layers holds it.
    pub layer: usize,
    pub source: Arc<Source>,
    /// The procedure or helper of the same name beneath it.
    pub base: Option<ScriptId>,
    pub code: Code,
}

impl Script {
    /// Whether this is a helper that `require` would take for `name`.
    pub fn answers_to(&self, name: &str) -> bool {
        self.role == Role::Lib && self.name == helper_name(name).unwrap_or(name)
    }
}

/// `tanks` for `lib.tanks` or `lib/tanks`.
pub fn helper_name(written: &str) -> Option<&str> {
    written.strip_prefix("lib")?.strip_prefix(['.', '/', '\\'])
}

/// Whether `script` may load `helper`. One that works out the name may load any.
pub fn is_required_by(helper: &Script, script: &Script) -> Result<bool> {
    let mut requires = script.code.mentions()?.all.iter().filter(|mention| mention.variable == "require");
    Ok(requires.any(|call| match call.arguments.first() {
        Some(Some(name)) => helper.answers_to(name),
        _ => helper.role == Role::Lib,
    }))
}

pub(super) fn gather(layers: &[Arc<Layer>]) -> Result<Vec<Script>> {
    let mut scripts: Vec<Script> = Vec::new();
    for (index, layer) in layers.iter().enumerate() {
        let beneath = top_procedures(&scripts);
        for file in layer.pack.files.iter().filter(|file| file.role >= Role::Procedure) {
            let mut base = None;
            if file.role == Role::Procedure {
                base = beneath.get(file.name.as_str()).copied();
                if base.is_none() {
                    layer.refuse_near_miss(file, beneath.keys().map(SmolStr::as_str))?;
                }
            } else if file.role == Role::Lib
                && !layer.manifest.adds.iter().any(|added| helper_name(added) == Some(&file.name))
            {
                base = scripts.iter().rposition(|lower| lower.role == Role::Lib && lower.name == file.name);
            }
            scripts.push(Script {
                name: file.name.as_str().into(),
                role: file.role,
                layer: index,
                source: file.source.clone(),
                base,
                code: Code::new(file.source.clone(), layer.pack.built_in && file.role != Role::Test),
            });
        }
    }
    Ok(scripts)
}

/// The top version of each procedure.
pub(super) fn top_procedures(scripts: &[Script]) -> BTreeMap<SmolStr, ScriptId> {
    let procedures = scripts.iter().enumerate().filter(|(_, script)| script.role == Role::Procedure);
    procedures.map(|(id, script)| (script.name.clone(), id)).collect()
}
