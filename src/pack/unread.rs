//! Warnings about things that load but have no effect.

use std::sync::Arc;

use super::Role;
use super::library::Library;
use super::merge::Added;
use super::scripts::{Script, is_required_by};
use super::stack::Layer;
use crate::names::table::READ_BY_RUST;
use crate::{Error, error};

/// New keys and tables that no script names.
pub(super) fn added_keys(added: &[Added], scripts: &[Script]) -> Vec<Error> {
    let mut warnings = Vec::new();
    for Added { key, to, span, beside } in added {
        if !READ_BY_RUST.contains(&key.as_str()) && !scripts.iter().rev().any(|script| may_read(script, key)) {
            let warning = error!("`{key}` overrides nothing in {to}, and no script reads it");
            warnings.push(warning.suggest(key, beside.iter()).at(span));
        }
    }
    warnings
}

/// A script that does not compile gets the benefit of the doubt, and its own error when it is used.
fn may_read(script: &Script, key: &str) -> bool {
    script.role != Role::Test && script.code.flows().ok().is_none_or(|flows| flows.words.contains(key))
}

/// Helpers of the game master's own that lie over nothing, and that nothing requires.
pub(super) fn idle_helpers(layers: &[Arc<Layer>], scripts: &[Script]) -> Vec<Error> {
    let own = || scripts.iter().filter(|script| !layers[script.layer].pack.built_in);
    let mut warnings = Vec::new();
    for helper in own().filter(|script| script.role == Role::Lib && script.base.is_none()) {
        if !own().any(|script| !std::ptr::eq(script, helper) && is_required_by(helper, script).unwrap_or(true)) {
            let beneath = scripts.iter().filter(|script| script.role == Role::Lib && script.layer < helper.layer);
            let warning = error!("the helper `{}` overrides nothing, and no script requires it", helper.name).hint(
                format!("load it with require(\"lib.{}\"), or name it as the helper that it changes", helper.name),
            );
            warnings.push(warning.suggest(&helper.name, beneath.map(|script| &script.name)).at(&helper.source.line(1)));
        }
    }
    warnings
}

pub(super) fn stray_files(library: &Library) -> Vec<Error> {
    let mut warnings = Vec::new();
    for path in library.strays() {
        let warning = error!("{} is in no pack, so it does nothing", path.display());
        warnings.push(warning.hint("move it into the `house` folder beside it"));
    }
    warnings
}
