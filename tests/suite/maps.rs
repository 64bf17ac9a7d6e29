//! Sector files as people bring them, and the geometry of hexes.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, VecDeque};

use jumptape::map::{Hex, Map, read_sector};
use proptest::prelude::*;
use serde_json::{Value as Json, json};

use crate::support::{Desk, assert_has, seeded, utf16, windows_1252};

const TAB: &str = "Hex\tName\tUWP\tBases\tRemarks\tZone\tPBG\n\
     0101\tCôte d’Aube\tA788899-C\tN\tRi Cp\t\t703\n\
     0203\tLong Naval Yard\tX420000-0\t\tBa De\tR\t010\n";

fn worlds(bytes: impl AsRef<[u8]>) -> Json {
    let report = Desk::empty().write("sector.txt", bytes).json("map sector.txt");
    assert_eq!(report["warnings"], json!([]));
    let kept = |world: &Json| ["hex", "name", "uwp", "bases", "remarks", "zone", "pbg"].map(|key| world[key].clone());
    report["worlds"].as_array().unwrap().iter().map(kept).map(Json::from_iter).collect()
}

#[test]
fn one_sector_saved_in_many_ways_gives_the_same_worlds() {
    let columns = "Hex  Name            UWP       B Trade Codes Z PBG\n\
         ---- --------------- --------- - ----------- - -\n\
                   0101 Côte d’Aube     A788899-C N Ri Cp       - 703\n\
                   0203 Long Naval Yard X420000-0 - Ba De       R 010\n";
    let legacy = "My Sector, 2012-03-05\n@SUB-SECTOR: One\n....+....1....+....2\n\
         Côte d’Aube    0101 A788899-C  N Ri Cp       703 Im G2 V\n\
                  Long Naval Yard0203 X420000-0    Ba De    R  010 Na\n";
    let spreadsheet = "Notes,pbg,zone,comments,b,uwp,name,hex\n\"a, b\n\
         c\",703,,Ri Cp,N,a788899-c,Côte d’Aube,101\n,,,,,,,\n\
         ,10,Red,Ba De,,X420000-0,Long Naval Yard,203\n";
    let variants: [Vec<u8>; 10] = [
        TAB.replace('\n', "\r\n").into(),
        format!("\u{feff}{TAB}").into(),
        utf16(TAB),
        windows_1252(TAB),
        format!("Worlds of the Reach\n\n# a comment\n{TAB}\n\n").into(),
        TAB.replace('\t', ";").into(),
        TAB.replace("Hex\tName\tUWP", "hex\tname\tuwp").into(),
        columns.into(),
        windows_1252(legacy),
        spreadsheet.into(),
    ];
    let clean = worlds(TAB);
    assert_eq!(clean[1], json!(["0203", "Long Naval Yard", "X420000-0", "", "Ba De", "red", "010"]));
    variants.iter().enumerate().for_each(|(index, variant)| assert_eq!(worlds(variant), clean, "variant {index}"));
}

#[test]
fn oddities_are_kept_or_reported() {
    let text = "Hex\tName\tUWP\n0101\t\t???????-?\n0102\tOld\tA111111-1\n0102\tNew\tB222222-2\n\
         0103\tOdd\tC11I111--\n3341\tBeyond\tA111111-1\n0104\tVague\tsoon\n";
    let report = Desk::empty().write("odd.tab", text).json("map odd.tab");
    let names: Vec<_> =
        report["worlds"].as_array().unwrap().iter().map(|world| world["name"].as_str().unwrap()).collect();
    assert_eq!(names, ["", "New", "Odd", "Vague"]);
    for warning in [
        "odd.tab:4: hex 0102 is also on line 3",
        "odd.tab:5: the UWP C11I111--",
        "odd.tab:6: `3341` is not a hex",
        "odd.tab:7: `soon` is not a UWP",
    ] {
        assert_has(&report["warnings"].to_string(), warning);
    }
    let desk = Desk::empty();
    assert_has(
        &desk.write("old.sec", "Fine 0101 A788899-C  703\nTorn 0102 A7888-C  703\n").ok("map old.sec"),
        "old.sec:2: this looks like a world",
    );
    assert_has(&desk.write("none.tab", "Hex\tUWP\n").ok("map none.tab"), "has no worlds");
    assert_has(
        &desk.write("open.csv", "Hex,Name,UWP\n0101,\"Open,A111111-1\n0102,Next,A111111-1\n").ok("map open.csv"),
        "quote is not closed",
    );
}

#[test]
fn a_spreadsheet_may_have_its_own_words_for_zones_and_gas_giants() {
    let rows = [("Yellow", "Y"), ("green", "no"), ("", "3"), ("purple", "many")];
    let rows = (1..).zip(rows).map(|(row, (zone, giants))| format!("010{row},E111111-1,{zone},{giants}\n"));
    let text = format!("Hex,UWP,Zone,Gas Giant\n{}", rows.collect::<String>());
    let report = Desk::empty().write("own.csv", text).json("map own.csv");
    let column =
        |key: &str| Json::from_iter(report["worlds"].as_array().unwrap().iter().map(|world| world[key].clone()));
    assert_eq!(column("zone"), json!(["amber", "green", "green", "green"]));
    assert_eq!(column("pbg"), json!(["??1", "??0", "??3", "???"]));
    assert_has(&report["warnings"].to_string(), "own.csv:5: `purple` is not amber");
    assert_has(&report["warnings"].to_string(), "own.csv:5: `many` is not a number of gas giants");
}

#[test]
fn what_is_no_map_is_refused() {
    let desk = Desk::empty();
    assert_has(
        &desk.write("notes.txt", "Dear players,\nsee you on 2027-01-05.\n").fails("map notes.txt"),
        "not a star map",
    );
    assert_has(&desk.write("photo.png", [137, 80, 78, 71, 0, 255, 3]).fails("map photo.png"), "not a star map");
    std::fs::File::create(desk.path("huge.tab")).unwrap().set_len(65 << 20).unwrap();
    assert_has(&desk.fails("map huge.tab"), "64 MiB");
}

#[test]
fn positions_come_from_the_campaign_the_xml_or_the_header() {
    let desk = Desk::empty();
    desk.write("west.tab", "# West\n# -1,2\nHex\tName\tUWP\n3240\tEdge\tA111111-1\n")
        .write("east.tab", "Hex\tName\tUWP\n0101\tCorner\tA111111-1\n");
    assert_has(&desk.fails("map west.tab east.tab --distance Edge Corner"), "give each sector a position");
    desk.write("east.xml", "<Sector Abbreviation=\"Morn\"><Name>Morning</Name><X>0</X><Y>-1</Y></Sector>");
    assert_eq!(
        desk.json("map west.tab east.tab --distance Edge 'morn 0101'"),
        json!({ "from": "Edge (west 3240)", "to": "Corner (Morning 0101)", "parsecs": 1 })
    );

    desk.ok("new . --map west.tab --map east.tab --at edge");
    desk.write(
        "campaign.ron",
        desk.read("campaign.ron").replace("\"maps/east.tab\"", "(file: \"maps/east.tab\", at: (1, -1))"),
    );
    assert_has(&desk.fails("run jump to=Corner"), "33 parsecs is beyond");
    assert_has(&desk.ok("run note text=x"), "east.tab at 1,-1");
}

#[test]
fn every_equally_near_miss_is_suggested() {
    let desk = Desk::empty();
    desk.write("near.csv", "Hex,Name,UWP\n0101,Regina,A111111-1\n0102,Rena,A111111-1\n0103,Regal,A111111-1\n");
    assert_has(&desk.fails("map near.csv --near Regna"), "did you mean `Rena` or `Regina`?");
}

#[test]
fn places_are_found_as_typed_and_never_guessed() {
    let desk = Desk::empty();
    for typed in
        ["cote d'aube", "COTE DAUBE", "0601", "lantern reach 0601", "Lantern 0601", "Côte d’Aube (Lantern Reach 0601)"]
    {
        assert_eq!(
            desk.json(&format!("map sample --distance Lantern \"{typed}\""))["to"],
            "Côte d’Aube (Lantern Reach 0601)"
        );
    }
    assert_has(&desk.fails("map sample --near Haven"), "`Haven (Lantern Reach 0608)`, `Haven (Lantern Reach 1208)`");
    assert_has(&desk.fails("map sample --near Lanturn"), "did you mean `Lantern`");
    assert_eq!(desk.json("map sample --near 'Haven 1208' --range 1")["worlds"].as_array().unwrap().len(), 1);
}

#[test]
fn a_plain_map_needs_no_uwps_and_every_hex_system_takes_to() {
    let desk = Desk::empty();
    desk.write(
        "rim.ron",
        "// Mine.\n\
         (name: \"The Rim\", worlds: [\n  (name: \"Here\", hex: \"0101\", port: \"A\"),\n  \
         (name: \"There\", hex: \"0102\"),\n])",
    );
    for system in &crate::support::SYSTEMS[..4] {
        let arrives = |seed| {
            desk.json(&format!("run jump to=there --map rim.ron --rules {system} --seed {seed}"))["place"]
                == "There (The Rim 0102)"
        };
        assert!((0..8).any(arrives), "{system}");
    }
    assert_has(&desk.write("rim.ron", "(worlds: [\n  (nme: \"Here\"),\n])").fails("map rim.ron"), "rim.ron:2");
}

#[test]
fn a_warning_about_a_plain_map_names_the_worlds_line() {
    let desk = Desk::empty();
    let worlds = "// Each has a hex: four digits.\n(name: \"Here\", hex: \"0101\"),\n// hex: wrong\n(hex : \"9999\"),";
    desk.write("rim.ron", format!("(worlds: [\n{worlds}\n])"));
    assert_has(&desk.json("map rim.ron")["warnings"][0].to_string(), "rim.ron:5");
}

#[test]
fn a_command_that_needs_no_map_does_not_read_it() {
    let desk = Desk::campaign("--map sample");
    desk.write("maps/Lantern Reach.tab", "no longer a map");
    ["status", "run pay amount=1", "run wait days=1", "undo", "log"].iter().for_each(|line| drop(desk.ok(line)));
    assert_has(&desk.fails("run jump to=Ember"), "not a star map");
}

/// From the layout alone: a column's neighbours are level with it or half a hex lower.
fn neighbours(Hex { x, y }: Hex) -> [Hex; 6] {
    let lower = x.rem_euclid(2);
    [(0, -1), (0, 1), (-1, lower - 1), (-1, lower), (1, lower - 1), (1, lower)]
        .map(|(across, down)| Hex { x: x + across, y: y + down })
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn distances_are_those_of_a_breadth_first_search(x in -200..200, y in -200..200) {
        let start = Hex { x, y };
        let (mut steps, mut waiting) = (HashMap::from([(start, 0)]), VecDeque::from([start]));
        while let Some(hex) = waiting.pop_front().filter(|hex| steps[hex] < 9) {
            let further = steps[&hex] + 1;
            for next in neighbours(hex) {
                if let Entry::Vacant(unseen) = steps.entry(next) {
                    unseen.insert(further);
                    waiting.push_back(next);
                }
            }
        }
        for (&hex, &count) in &steps {
            prop_assert_eq!(start.distance(hex), count);
            prop_assert_eq!(Hex::at(hex.sector(), hex.local()), hex);
        }
        prop_assert_eq!(start.within(9).filter(|hex| steps.contains_key(hex)).count(), steps.len() - 1);
        prop_assert!((1..=6).all(|side| steps[&start.offset(side, 7)] == 7));
    }
}

proptest! {
    #![proptest_config(seeded(2_000))]

    #[test]
    fn every_world_that_is_read_can_be_found_again(
        text in "(Hex|UWP|Name|Sector|0[0-4]0[0-9]|A788899-C|X\\?\\?[0-9]{4}-|703|é|----|[\t\t,; \"#(\n\n]|  ){0,40}"
    ) {
        if let Ok(sectors) = read_sector("fuzz.txt", &text) {
            let map = Map::new(sectors);
            prop_assert!(map.worlds().all(|&(hex, _)| map.locate(&map.name_of(hex)) == Some(hex)));
        }
    }
}

#[test]
fn what_generators_and_old_files_write_is_read_as_meant() {
    let desk = Desk::empty();
    desk.write(
        "download.sec",
        "# Name: Far Reach\n# Name: Zhdant (zh)\n# Abbreviation: Farr\n\
         Dash          0101 B756733–7 N Ag, Ga           A  312 Na\n\
         Vague         0102 X7XXX00-X   Ba               R456Im M3 V\n\
         .             0103 C5X6733-7   Ag                  401Na\n",
    );
    let map = desk.json("map download.sec");
    let [dash, vague, nameless] = &map["worlds"].as_array().unwrap()[..] else { panic!("{map}") };
    assert_eq!([&dash["uwp"], &dash["zone"], &dash["sector"]], ["B756733-7", "amber", "Far Reach"]);
    assert_eq!(
        [&vague["uwp"], &vague["zone"], &vague["allegiance"], &vague["remarks"]],
        ["X7XXX00-X", "red", "Im", "Ba"]
    );
    assert_eq!((&nameless["name"], &map["warnings"]), (&serde_json::json!(""), &serde_json::json!([])));
    for name in ["Farr", "Zhdant", "download"] {
        assert_eq!(desk.json(&format!("map download.sec --distance Dash '{name} 0103'"))["to"], "Far Reach 0103");
    }

    desk.ok("new . --map download.sec --at Vague");
    desk.procedure(
        "here",
        "local world = map.world(state.place)\n\
         return { world.port, world.size, world.gas_giants, world.hydrographics == nil }",
    );
    assert_eq!(desk.json("run here")["result"], serde_json::json!(["X", 7, 6, true]));
    assert_has(&desk.fails("run take_water"), "no open water");
}

#[test]
fn a_pbg_is_read_or_reported() {
    let desk = Desk::empty();
    desk.write("a.csv", "Hex,UWP,PBG\n0101,A788899-C,1.02E+02\n0102,A788899-C,3.0\n0103,A788899-C,#N/A\n");
    let map = desk.json("map a.csv");
    let read: Vec<&Json> = map["worlds"].as_array().unwrap().iter().map(|world| &world["pbg"]).collect();
    assert_eq!(read, ["102", "003", ""]);
    assert_eq!(map["warnings"], json!(["a.csv:4: `#N/A` is not a PBG, so its belts and gas giants are unknown"]));
}
