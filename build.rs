use std::env;
use std::path::Path;
use std::process::Command;

fn main() {
    // The built-in packs are embedded, so a change to them must rebuild the library.
    for folder in ["scripts", "data"] {
        println!("cargo::rerun-if-changed={folder}");
    }
    link_cpp_statically();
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
