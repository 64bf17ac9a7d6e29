//! Scripts as bytecode, compiled on first use. `build.rs` has done so for those that nobody can have edited.

use include_dir::{Dir, include_dir};

use super::{diagnose, dialect};
use crate::pack::{Rules, ScriptId};
use crate::{Error, Result};

static BUILT_IN: Dir = include_dir!("$OUT_DIR/bytecode");

pub(super) fn bytecode(rules: &Rules, script: ScriptId) -> Result<&[u8]> {
    let (script, source) = (&rules.scripts[script], &rules.scripts[script].source);
    if let Some(compiled) = BUILT_IN.get_file(&source.path).filter(|_| rules.layers[script.layer].pack.built_in) {
        return Ok(compiled.contents());
    }
    let compile = || dialect::compiler().compile(&*source.text).map_err(|cause| diagnose::syntax(source, &cause));
    script.bytecode.get_or_init(compile).as_deref().map_err(Error::clone)
}
