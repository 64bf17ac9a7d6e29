//! The built-in packs are embedded, so a change to them must rebuild the library.

fn main() {
    for folder in ["scripts", "data"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
