//! Scripts as bytecode. Compiling is a fifth of a small command, so another core does it ahead of need.

use std::sync::Arc;

use super::{diagnose, sandbox};
use crate::pack::{Role, Rules, Script, ScriptId};
use crate::{Error, Result};

pub(super) fn bytecode(script: &Script) -> Result<&[u8]> {
    let source = &script.source;
    let compile = || sandbox::compiler().compile(&*source.text).map_err(|cause| diagnose::syntax(source, &cause));
    script.bytecode.get_or_init(compile).as_deref().map_err(Error::clone)
}

/// Starts on a procedure and all that it names. A fault is kept for whoever asks for that script.
pub fn compile_ahead(rules: &Arc<Rules>, procedure: &str) {
    let Some(first) = rules.procedure(procedure).ok().filter(|&first| rules.scripts[first].bytecode.get().is_none())
    else {
        return;
    };
    let rules = rules.clone();
    _ = std::thread::Builder::new().spawn(move || {
        let (mut waiting, mut seen) = (vec![first], vec![false; rules.scripts.len()]);
        while let Some(next) = waiting.pop() {
            if !std::mem::replace(&mut seen[next], true) {
                _ = bytecode(&rules.scripts[next]);
                waiting.extend(named_in(&rules, &rules.scripts[next]).into_iter().rev());
            }
        }
    });
}

/// The helpers and steps that a script seems to use, in the order of their first use.
fn named_in(rules: &Rules, script: &Script) -> Vec<ScriptId> {
    let pieces: Vec<&str> = script.source.text.split('"').collect();
    let named = pieces.windows(2).filter_map(|pair| match pair[1].strip_prefix("lib.") {
        Some(helper) => rules.scripts.iter().rposition(|other| other.role == Role::Lib && other.name == helper),
        None => rules.procedures.get(pair[1]).copied().filter(|_| pair[0].ends_with("run.step(")),
    });
    script.base.into_iter().chain(named).collect()
}
