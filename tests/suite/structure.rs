//! Things that must not drift apart.

use std::collections::BTreeSet;
use std::fs;

use crate::support::{files_in, project};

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
        "names", "text", "error", "files", "json", "dice", "time", "ledger", "map", "lua", "pack", "script", "odds",
        "campaign", "lab", "route", "workshop", "draw", "web", "cli",
    ];
    for file in files_in(&project("src")).iter().filter(|file| file.extension().is_some_and(|ending| ending == "rs")) {
        let module =
            file.strip_prefix(project("src")).unwrap().iter().next().unwrap().to_str().unwrap().trim_end_matches(".rs");
        let Some(floor) = lowest_first.iter().position(|name| *name == module) else {
            assert!(["lib", "main"].contains(&module), "{module} has no floor");
            continue;
        };
        let code = fs::read_to_string(file).unwrap();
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
