//! Things that must not drift apart.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use crate::support::{files_in, project};

fn rust_source() -> Vec<(PathBuf, String)> {
    let mut files = files_in(&project("src"));
    files.retain(|file| file.extension().is_some_and(|ending| ending == "rs"));
    files.into_iter().map(|file| (file.clone(), fs::read_to_string(file).unwrap())).collect()
}

#[test]
fn the_reference_and_the_stubs_match_the_bindings() {
    let tests = jumptape::workshop::TEST_FUNCTIONS.map(|(name, parameters)| (format!("test.{name}"), parameters));
    let bound: BTreeSet<String> = jumptape::script::bindings()
        .chain(tests)
        .map(|(name, parameters)| format!("{name}({})", parameters.join(", ")))
        .collect();

    let reference = fs::read_to_string(project("docs/scripts.md")).unwrap();
    let documented = reference
        .lines()
        .filter_map(|line| line.strip_prefix("| `")?.split_once(")` |"))
        .map(|(call, _)| format!("{call})"));
    assert_eq!(documented.collect::<BTreeSet<_>>(), bound);

    let stubs = fs::read_to_string(project("stubs/jumptape.lua")).unwrap();
    let stubbed = stubs.split("\n\n").filter_map(|stub| {
        let (name, parameters) =
            stub.lines().last()?.strip_prefix("function ")?.strip_suffix(") end")?.split_once('(')?;
        let marked = parameters.split(", ").map(|parameter| {
            if stub.contains(&format!("@param {parameter}?")) { format!("{parameter}?") } else { parameter.to_owned() }
        });
        Some(format!("{name}({})", marked.collect::<Vec<_>>().join(", ")))
    });
    assert_eq!(stubbed.collect::<BTreeSet<_>>(), bound);
}

#[test]
fn no_import_runs_upwards() {
    let lowest_first = [
        "names",
        "text",
        "error",
        "files",
        "json",
        "csv_text",
        "typed_line",
        "dice",
        "time",
        "ledger",
        "map",
        "lua",
        "pack",
        "script",
        "odds",
        "campaign",
        "lab",
        "route",
        "workshop",
        "draw",
        "web",
        "cli",
    ];
    for (file, code) in rust_source() {
        let module =
            file.strip_prefix(project("src")).unwrap().iter().next().unwrap().to_str().unwrap().trim_end_matches(".rs");
        let Some(floor) = lowest_first.iter().position(|name| *name == module) else {
            assert!(["lib", "main"].contains(&module), "{module} has no floor");
            continue;
        };
        let grouped: Vec<&str> =
            code.split("use crate::{").skip(1).flat_map(|rest| rest.split('}').next().unwrap().split(", ")).collect();
        for above in &lowest_first[floor + 1..] {
            assert!(
                !code.contains(&format!("crate::{above}")) && !grouped.contains(above),
                "{} uses {above}",
                file.display()
            );
        }
    }
}

/// `rustfmt` leaves long strings and markup alone.
#[test]
fn no_line_is_past_120_columns() {
    for (file, code) in rust_source() {
        for (number, line) in (1..).zip(code.lines()) {
            assert!(line.chars().count() <= 120, "{}:{number}", file.display());
        }
    }
}

#[test]
fn no_two_types_have_one_name() {
    let mut homes = BTreeMap::new();
    for (file, code) in rust_source() {
        for line in code.lines().filter(|line| !line.starts_with([' ', '/'])) {
            let mut words = line.split([' ', '<', '(', ':', ';']);
            if words.any(|word| ["struct", "enum", "trait", "type"].contains(&word)) {
                let name = words.next().unwrap().to_owned();
                let other = homes.insert(name.clone(), file.clone());
                assert_eq!(other, None, "`{name}` is also in {}", file.display());
            }
        }
    }
    assert!(homes.contains_key("Situation"));
}

#[test]
fn no_two_files_import_each_other() {
    let source: BTreeMap<PathBuf, String> = rust_source().into_iter().collect();
    let name = |file: &Path| file.file_stem().unwrap().to_str().unwrap().to_owned();
    let imports = |file: &Path, other: &Path| {
        let folder = other.parent().unwrap().file_name().unwrap().to_str().unwrap();
        ["super", folder].iter().any(|from| source[file].contains(&format!("{from}::{}::", name(other))))
    };
    let mut tangled = Vec::new();
    for one in source.keys() {
        for other in source.keys().filter(|&other| one < other && one.parent() == other.parent()) {
            if imports(one, other) && imports(other, one) {
                tangled.push((name(one), name(other)));
            }
        }
    }
    assert_eq!(tangled, []);
}

#[test]
fn the_parser_knows_where_each_function_takes_its_label() {
    let mut labelled = BTreeSet::new();
    for (name, parameters) in jumptape::script::bindings().filter(|(name, _)| name != "dice.modify") {
        if let Some(position) = parameters.iter().position(|parameter| parameter.starts_with("label")) {
            labelled.insert((name, position));
        }
    }
    assert_eq!(labelled, jumptape::lua::LABELLED.map(|(name, position)| (name.to_owned(), position)).into());
}
