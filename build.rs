use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

#[allow(dead_code, reason = "the library uses the rest")]
#[path = "src/lua"]
mod lua {
    pub mod compile;
    mod counts;
    pub mod dialect;
    mod edits;
    mod flows;
    mod loop_checks;
    mod loops;
    mod mentions;
    mod outline;
    mod syntax;
    mod variables;
}

const HOST_SCRIPTS: [&str; 3] = ["src/script/ordered.lua", "src/script/costly.lua", "src/script/loops/drivers.lua"];

fn main() -> Result<(), Box<dyn Error>> {
    // The built-in packs are embedded, so a change to them must rebuild the library.
    for path in ["scripts", "data"].into_iter().chain(HOST_SCRIPTS) {
        println!("cargo::rerun-if-changed={path}");
    }
    // Loading the shared C++ library that Luau needs is a third of a small command's time.
    if let Some(folder) = folder_of_static_cpp() {
        println!("cargo::rustc-link-search=native={}", folder.display());
        println!("cargo::rustc-link-lib=static:-bundle=stdc++");
    }
    let out = PathBuf::from(env::var("OUT_DIR")?);
    for path in HOST_SCRIPTS.map(Path::new) {
        let bytecode = lua::dialect::compiler().compile(fs::read(path)?)?;
        fs::write(out.join(path.file_name().unwrap_or_default()).with_extension("bytecode"), bytecode)?;
    }
    compile_scripts(Path::new("scripts"), &out.join("compiled"))
}

/// Compiling and parsing them at each start would be most of a small command's time.
fn compile_scripts(folder: &Path, out: &Path) -> Result<(), Box<dyn Error>> {
    fs::create_dir_all(out.join(folder))?;
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() && !path.ends_with("tests") {
            compile_scripts(&path, out)?;
        } else if path.extension().is_some_and(|ending| ending == "lua") {
            let compiled = lua::compile::compile(&fs::read_to_string(&path)?)
                .map_err(|rejection| format!("{}: {rejection:?}", path.display()))?;
            let part = |name| out.join(&path).with_added_extension(name);
            fs::write(part("bytecode"), compiled.bytecode)?;
            fs::write(part("rounds"), compiled.in_rounds.unwrap_or_default())?;
            fs::write(part("basics"), serde_json::to_vec(&compiled.outline.basics)?)?;
            fs::write(part("mentions"), serde_json::to_vec(&compiled.outline.mentions)?)?;
            fs::write(part("flows"), serde_json::to_vec(&compiled.outline.flows)?)?;
        }
    }
    Ok(())
}

/// Nothing, unless this is a build on Linux for the same machine.
fn folder_of_static_cpp() -> Option<PathBuf> {
    let target = env::var("TARGET").ok()?;
    if !target.ends_with("linux-gnu") || env::var("HOST").ok()? != target {
        return None;
    }
    let found = Command::new("c++").arg("-print-file-name=libstdc++.a").output().ok()?;
    let archive = Path::new(str::from_utf8(&found.stdout).ok()?.trim());
    if archive.is_file() { archive.parent().map(Path::to_owned) } else { None }
}
