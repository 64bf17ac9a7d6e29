use jumptape::campaign::{Attempt, PlayOptions, RouteOrder};
use jumptape::route;
use jumptape::script::{LineKind, Wanted};
use serde_json::{Value as Json, json};

use crate::support::{Desk, assert_has, assert_near, chance, leave_out, project};

fn stops(route: &Json) -> Vec<String> {
    route["legs"]
        .as_array()
        .unwrap()
        .iter()
        .map(|leg| jumptape::map::Place::from(leg["to"].as_str().unwrap()).short_name().to_owned())
        .collect()
}

/// Two ways from Start to End: down the column through a dry world, or round by two wet ones.
fn fork() -> Desk {
    let worlds = [
        ("0101", "Start", "A"),
        ("0102", "Dry", "X"),
        ("0103", "End", "A"),
        ("0201", "Near", "C"),
        ("0202", "Far", "C"),
        ("0106", "Isle", "A"),
    ];
    let desk = Desk::empty();
    desk.write(
        "fork.tab",
        worlds.iter().fold("Hex\tName\tUWP\tPBG\n".to_owned(), |text, (hex, name, port)| {
            format!("{text}{hex}\t{name}\t{port}400500-8\t100\n")
        }),
    );
    desk.ok("new . --map fork.tab");
    desk
}

#[test]
fn a_route_knows_the_tanks() {
    let desk = fork();
    assert_eq!(stops(&desk.json("route End")), ["Near", "Far", "End"]);
    assert_eq!(stops(&desk.json("route End refuel=ignore")), ["Dry", "End"]);
    assert_eq!(stops(&desk.json("route Start End via=Far refuel=ignore")).len(), 3);
    desk.write("ship.ron", desk.read("ship.ron").replace("tank: 24", "tank: 44"));
    assert_eq!(stops(&desk.json("route End")), ["Dry", "End"]);
    assert_eq!(stops(&desk.json("route End avoid=Dry")), ["Near", "Far", "End"]);
}

#[test]
fn the_pack_prices_each_leg_so_a_house_rule_changes_the_best_route() {
    let desk = fork();
    let route = desk.json("route End");
    assert_near(route["legs"][0]["risk"].as_f64().unwrap(), chance(&desk.json("odds jump"), "arrived", false), 1e-9);
    assert_eq!((&route["fuel"], &route["legs"][1]["refuel"]), (&json!(60.0), &json!("buy unrefined and refine")));

    desk.write("ship.ron", desk.read("ship.ron").replace("tank: 24", "tank: 44").replace("jump: 1", "jump: 2"));
    desk.ok("run refuel");
    ["time", "money", "risk"]
        .iter()
        .for_each(|aim| assert_eq!(stops(&desk.json(&format!("route End by={aim}"))), ["End"]));
    desk.procedure("jump", "if input.distance > 1 then ledger.pay('tolls', 1e6) end\nreturn base(input)");
    assert_eq!(stops(&desk.json("route End by=money")), ["Dry", "End"]);
    assert_eq!(stops(&desk.json("route End by=time")), ["End"]);
}

#[test]
fn with_no_route_it_says_why_and_what_would_find_one() {
    let desk = fork();
    assert_has(&desk.fails("route End avoid=Near"), "every way runs out of fuel");
    assert_has(&desk.fails("route End avoid=Near"), "tanks that hold 44");
    assert_has(&desk.fails("route End refuel=refined ship.refines=0"), "leaving out refuel=refined");
    assert_has(&desk.fails("route Isle"), "a drive with a range of 3 parsecs and tanks that hold 62");
    assert_eq!(desk.json("route End Isle empty=true ship.tank=70")["jumps"], 3);
}

#[test]
fn a_route_goes_round_legs_that_the_rules_refuse() {
    let desk = fork();
    assert_eq!(stops(&desk.json("route End ship.jump=2 refuel=ignore")), ["End"]);
    desk.procedure("route_leg", "if input.distance == 2 then run.refuse('too far') end\nreturn base(input)");
    assert_eq!(stops(&desk.json("route End ship.jump=2 refuel=ignore")), ["Dry", "End"]);
    assert_has(&desk.fails("route End ship.jump=2 refuel=ignore avoid=Dry,Near"), "too far");
}

#[test]
fn fuel_is_kept_for_other_needs_unless_no_route_can() {
    let desk = Desk::empty();
    desk.write("fork.tab", fork().read("fork.tab"));
    let route = |ship: &str| desk.json(&format!("route Start End --map fork.tab {ship}"));
    let careful = route("ship.tank=42");
    assert_eq!(stops(&careful), ["Near", "Far", "End"]);
    assert_eq!(careful["warnings"], json!([]));
    for (ship, expected) in [("ship.tank=42 avoid=Near", &["Dry", "End"][..]), ("ship.tank=40 ship.jump=2", &["End"])] {
        assert_eq!(stops(&route(ship)), expected);
        assert_has(route(ship)["warnings"][0].as_str().unwrap(), "may run dry on 1 of these");
    }
    assert_eq!(route("ship.tank=42 ship.jump=2")["warnings"], json!([]));
}

#[test]
fn advice_counts_routes_that_run_dry() {
    let desk = Desk::empty();
    desk.write("gap.csv", "Hex,UWP\n0101,A788899-C\n0103,A788899-C\n");
    assert_has(&desk.fails("route 0101 0103 --map gap.csv ship.tank=42"), "empty=true");
}

#[test]
fn a_world_whose_port_is_unknown_promises_no_fuel() {
    let desk = Desk::empty();
    desk.write("vague.csv", "Hex,UWP\n0101,A788899-C\n0102,???????-?\n0103,A788899-C\n").ok("new . --map vague.csv");
    let stop = "return { inputs = { { name = 'port', type = 'text', optional = false } }, run = \
         function() return { { name = 'buy', price = 1 } } end }";
    desk.write("scripts/house/route_stop.lua", stop);
    assert_eq!(desk.json("route 0102 by=money")["jumps"], 1);
    assert_has(&desk.fails("route 0103"), "every way runs out of fuel");
}

#[test]
fn too_many_mixes_of_fuel_get_a_rougher_search_that_says_so() {
    let desk = Desk::empty();
    let rows: String =
        (0..400).map(|place| format!("{:02}{:02},A788899-C\n", place / 20 + 1, place % 20 + 1)).collect();
    desk.write("full.csv", format!("Hex,UWP\n{rows}"));
    // So poor an engineer misjumps sooner on unrefined fuel, which makes that the quicker.
    let route = |tank: u32| {
        desk.json(&format!("route 0101 2020 --map full.csv by=time engineering=-1 ship.jump=2 ship.tank={tank}"))
    };
    assert_eq!(route(44)["warnings"], json!([]));
    assert_has(route(1000)["warnings"][0].as_str().unwrap(), "a slightly better route may exist");
    assert_eq!(route(1000)["jumps"], route(44)["jumps"]);
}

#[test]
fn of_equal_routes_the_one_through_calmer_zones_wins() {
    for (amber, green) in [("0102", "0201"), ("0201", "0102")] {
        let desk = Desk::empty();
        let rows = [("0101", ""), (amber, "A"), (green, ""), ("0202", "")]
            .map(|(hex, zone)| format!("{hex},A788899-C,{zone}\n"));
        desk.write("two.csv", format!("Hex,UWP,Zone\n{}", rows.concat()));
        for aim in ["jumps", "time", "money", "risk"] {
            assert_eq!(desk.json(&format!("route 0101 0202 by={aim} --map two.csv"))["legs"][0]["zone"], "green");
        }
    }
}

#[test]
fn ends_may_be_named_as_the_log_names_them() {
    let desk = fork();
    assert_eq!(desk.json("route to=End"), desk.json("route End"));
    assert_eq!(desk.json("route to=End from=Near"), desk.json("route Near End"));
    assert_has(&desk.fails("route from=Near"), "no end");
    assert_has(&Desk::empty().fails("route Pale Anchor --map sample"), "\"Pale Anchor\"");
}

#[test]
fn a_stopped_flight_gives_the_command_for_what_is_left() {
    let desk = fork();
    desk.procedure(
        "route_fly",
        "run.step('move', { to = input.to })\nreturn { go_on = not string.find(input.to, 'Far') }",
    );
    let stopped = desk.json("route Start Start via=Near,Far,End by=time --fly")["lines"].to_string();
    assert_has(&stopped, "stopped after 2 of 6; when ready, go on with: route Start via=End by=time --fly");

    desk.ok("undo");
    desk.procedure("route_fly", "return { go_on = false }");
    assert_has(&desk.json("route End via=Near --fly")["lines"].to_string(), "go on with: route End via=Near --fly");
    assert_has(&desk.json("route Near --fly")["lines"].to_string(), "after 1 of 1; when ready, go on with: route Near");
    assert!(!desk.ok("route Near --fly --dry-run").contains("go on with"));
}

#[test]
fn waypoints_have_a_limit() {
    let (desk, tour) = (fork(), "Near,Far,".repeat(250));
    assert_eq!(desk.json(&format!("route End via={tour}"))["jumps"], 501);
    assert_has(&desk.fails(&format!("route End via={tour}Near")), "500 waypoints");
}

#[test]
fn timings_are_given_only_when_asked_for() {
    let desk = fork();
    assert_eq!(desk.json("route End").get("timings"), None);
    let timings = &desk.json("route End --timings")["timings"];
    assert!(["map_ms", "rules_ms", "search_ms"].iter().all(|part| timings[part].is_f64()), "{timings}");
}

#[test]
fn red_zones_are_avoided_unless_allowed() {
    let desk = Desk::empty();
    assert_has(&desk.fails("route Gilt Compline --map sample"), "zones=any");
    assert_has(&desk.fails("route Gilt Compline --map sample"), "a zone or at a place that is to be avoided");
    assert_has(&stops(&desk.json("route Gilt Compline zones=any --map sample")).join(" "), "Embargo");
}

#[test]
fn flying_is_one_entry_and_stops_when_something_goes_wrong() {
    let desk = fork();
    let flown = desk.json("route End --fly --seed 1 engineering=12 navigation=9");
    assert_eq!((&flown["place"], &flown["result"]["legs_done"]), (&json!("End (fork 0103)"), &json!(3)));
    desk.ok("undo");
    assert_eq!(desk.json("status")["date"], "001-1105");
    assert_eq!(desk.json("route End --fly --seed 1 engineering=-6")["result"]["legs_done"], 1);
    assert_has(&desk.fails("route Isle Isle --fly"), "but the ship is at");
}

#[test]
fn whoever_rolls_for_a_flight_is_shown_all_of_it_so_far() {
    let desk = fork();
    let (game, order) = (desk.game(), RouteOrder::new("End"));
    let route = route::plan(&game, &order).unwrap();
    let dice = jumptape::script::GivenDice::parse_all("plot=ask, power=ask, jump=ask");
    let mut options = PlayOptions { seed: Some(1), dice, answers: Some(Vec::new()), ..PlayOptions::default() };
    let mut shown = Vec::new();
    let entry = loop {
        let pause = match route::fly(&game, &order, &route, &options).unwrap() {
            Attempt::Finished(finished) => break finished.entry,
            Attempt::Paused(pause) => pause,
        };
        let is_a_roll = matches!(pause.question.wanted, Wanted::Faces { .. });
        options = pause.answered(options, if is_a_roll { "6 6" } else { "" });
        if is_a_roll {
            shown.push(pause.question.so_far);
        }
    };

    assert_eq!(shown.len(), 9);
    assert!(shown.is_sorted_by(|earlier, later| earlier.len() < later.len()));
    assert!(shown.iter().all(|lines| entry.lines.starts_with(lines)));
    let last_heading = shown[8].iter().rfind(|line| line.kind() == LineKind::Heading).unwrap();
    assert_eq!(last_heading.words().to_string(), "3 of 3: Far to End");
}

#[test]
fn every_hex_system_plans_and_flies() {
    for system in &crate::support::SYSTEMS[..4] {
        let desk = Desk::campaign(&format!("--rules {system} --map sample"));
        let route = desk.json("route Kindling by=time");
        assert!(route["days"].as_f64().unwrap() > 0.0 && route["risk"].as_f64().unwrap() < 0.9, "{system}");
        assert_eq!(desk.json("route Kindling --fly --seed 2")["id"], 2);
    }
}

/// Traveller Map's files are their authors' copyright, so they are not in the project.
#[test]
fn real_sectors_and_their_reference_routes() {
    let folder = project("../shared/sectors");
    if !folder.is_dir() {
        return leave_out("the real sector files, which are not beside the project");
    }
    let (desk, file) =
        (Desk::empty(), |name: &str| shlex::try_quote(folder.join(name).to_str().unwrap()).unwrap().into_owned());
    let counts = [
        ("Spinward Marches.tab", 439),
        ("Deneb.tab", 386),
        ("Trojan Reach.tab", 327),
        ("Koog.txt", 457),
        ("Kruse.txt", 333),
        ("chtierab.sec", 543),
        ("yiklerzdanzh.sec", 434),
    ];
    for (name, count) in counts {
        assert_eq!(desk.json(&format!("map {}", file(name)))["worlds"].as_array().unwrap().len(), count, "{name}");
    }
    let marches = file("Spinward Marches.tab");
    let within = [1, 2, 3, 4, 5, 6].map(|range| {
        desk.json(&format!("map {marches} --near Regina --range {range}"))["worlds"].as_array().unwrap().len()
    });
    assert_eq!(within, [3, 10, 14, 23, 32, 46]);

    desk.ok(&format!("new . --map {marches} --at Regina"));
    desk.procedure(
        "landing",
        "run.step('scatter', { from = state.place })\n\
         return { world = map.world(state.place) ~= nil, charted = map.charted(state.place) }",
    );
    let odds = desk.json("odds landing");
    assert_eq!(
        [chance(&odds, "world", true), chance(&odds, "charted", false)].map(|p| (p * 216.0).round()),
        [53.0, 62.0]
    );

    let maps = format!(
        "--map {marches} --map {} --map {} refuel=ignore zones=any",
        file("Deneb.tab"),
        file("Trojan Reach.tab")
    );
    let routes = [
        ("Regina Yori", 1, 6, 6),
        ("Regina Efate", 2, 3, 6),
        ("Regina Mora", 1, 31, 31),
        ("Regina Mora", 2, 11, 21),
        ("Regina Mora", 4, 6, 20),
        ("Mora Deneb", 2, 11, 20),
        ("Glisten Drinax", 2, 21, 38),
    ];
    for (ends, drive, jumps, parsecs) in routes {
        let route = Desk::empty().json(&format!("route {ends} ship.jump={drive} {maps}"));
        assert_eq!([&route["jumps"], &route["parsecs"]], [jumps, parsecs], "{ends}");
    }
    assert_has(&Desk::empty().fails(&format!("route Regina Drinax {maps}")), "55 parsecs apart");
}
