use std::error::Error;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

#[path = "src/script/dialect.rs"]
mod dialect;

fn main() -> Result<(), Box<dyn Error>> {
    // The built-in packs are embedded, so a change to them must rebuild the library.
    for folder in ["scripts", "data"] {
        println!("cargo::rerun-if-changed={folder}");
    }
    link_cpp_statically();
    compile_scripts(Path::new("scripts"), &Path::new(&env::var("OUT_DIR")?).join("bytecode"))
}

/// Compiling them at each start would be a fifth of a small command's time.
fn compile_scripts(folder: &Path, out: &Path) -> Result<(), Box<dyn Error>> {
    fs::create_dir_all(out.join(folder))?;
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() && !path.ends_with("tests") {
            compile_scripts(&path, out)?;
        } else if path.extension().is_some_and(|ending| ending == "lua") {
            let compiled = dialect::compiler().compile(fs::read(&path)?);
            fs::write(out.join(&path), compiled.map_err(|cause| format!("{}: {cause}", path.display()))?)?;
        }
    }
    Ok(())
}

/// Loading the shared C++ library that Luau needs is a third of a small command's time.
fn link_cpp_statically() -> Option<()> {
    let target = env::var("TARGET").ok().filter(|target| target.ends_with("linux-gnu"))?;
    (env::var("HOST").ok()? == target).then_some(())?;
    let found = Command::new("c++").arg("-print-file-name=libstdc++.a").output().ok()?;
    let archive = Path::new(str::from_utf8(&found.stdout).ok()?.trim());
    println!("cargo::rustc-link-search=native={}", archive.parent().filter(|_| archive.is_file())?.display());
    println!("cargo::rustc-link-lib=static:-bundle=stdc++");
    Some(())
}
