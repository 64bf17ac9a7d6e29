//! The server, without a browser.

use crate::served::Served;
use crate::support::{Desk, assert_has};

#[test]
fn it_listens_on_loopback_and_refuses_strangers() {
    let desk = Desk::campaign("");
    let served = Served::start(&desk);
    let own = format!("/?token={}", served.token);
    assert!(served.host.starts_with("127.0.0.1:") && served.token.len() == 32 && served.token != served.players_token);
    assert_has(&served.get("/", "").1, "content-security-policy: default-src 'none'");
    for (start, headers, status) in [
        ("GET /".to_owned(), "", 401),
        ("GET /app.js".to_owned(), "", 401),
        ("GET /players?token=guess".to_owned(), "", 401),
        (format!("GET {own}"), "Host: elsewhere.example\r\n", 403),
        (format!("POST /undo?token={}", served.token), "Origin: http://elsewhere.example\r\n", 403),
        (format!("POST /undo?token={}", served.token), "Origin: null\r\n", 403),
    ] {
        assert_eq!(served.send(&start, headers, "").0, status, "{start} {headers}");
    }
    for (method, path) in [
        ("GET", "/"),
        ("GET", "/ledger.csv"),
        ("GET", "/odds"),
        ("GET", "/tables"),
        ("POST", "/run"),
        ("POST", "/players"),
    ] {
        assert_eq!(served.as_player(method, path).0, 403, "{path}");
    }
}

#[test]
fn a_request_sent_twice_or_from_a_stale_page_runs_once() {
    let desk = Desk::campaign("--cash 0");
    let served = Served::start(&desk);
    let statuses = [1, 1].map(|head| served.post("/run", &format!("procedure=earn&in.amount=5&head={head}")).0);
    assert_eq!((statuses, served.post("/undo", "head=1").0, served.post("/undo", "").0), ([200, 409], 409, 409));
    assert_eq!(desk.cash(), "5.00");
}

#[test]
fn a_run_in_progress_is_pinned_to_its_rules() {
    let desk = Desk::campaign("");
    let served = Served::start(&desk);
    let (_, asking) = served.post("/run", "procedure=jump&head=1&dice=plot%3Dask");
    let rules = asking.split("name=\"rules\" value=\"").nth(1).unwrap().split('"').next().unwrap();
    let answer = |faces| {
        served
            .post(
                "/run",
                &format!("procedure=jump&head=1&dice=plot%3Dask&dry_run=yes&seed=1&rules={rules}&answer={faces}"),
            )
            .1
    };
    assert_has(&answer("7+1"), "no face <code>7</code>");
    assert_has(&answer("6+6"), "yours");
    desk.write("data/house/prices.ron", "(plot: 5)");
    assert_has(&answer("6+6"), "the rules changed");
}

#[test]
fn a_secret_misjump_never_reaches_the_players() {
    let desk = Desk::campaign("--map sample");
    let served = Served::start(&desk);
    let page = || served.players_page("/players");
    let before = page();
    assert_eq!(served.post("/run", "procedure=trip&in.to=Ember&rows=jump%3Dmisjump&secret=on&head=1").0, 200);
    assert_eq!(served.post("/run", "procedure=pay&in.amount=77&head=2").0, 200);
    assert!(page() == before && !before.contains(&served.token));
    served.post("/reveal", "head=3");
    assert_has(&page(), "misjump");
}

#[test]
fn a_figure_is_written_as_one_line_among_the_comments() {
    let desk = Desk::campaign("");
    let served = Served::start(&desk);
    let set = |path: &str, value: &str| served.post("/figure", &format!("path={path}&value={value}")).0;
    desk.write("data/house/prices.ron", "// Mine.\n(\n  plot: 900, // cheap\n)\n");
    assert_eq!(
        [
            set("prices.plot", "950"),
            set("prices.berthing.fee", "1,000"),
            set("jump.outcome.1-7", "accurate"),
            set("prices.plot", "dear")
        ],
        [200, 200, 200, 409]
    );
    assert_eq!(desk.read("data/house/prices.ron"), "// Mine.\n(\n  berthing: (fee: 1000),\n  plot: 950, // cheap\n)\n");
    assert_eq!(desk.read("data/house/jump.ron"), "(\n  outcome: { \"1-7\": \"accurate\" },\n)\n");
}

#[test]
fn a_figure_is_written_as_its_table_spells_it() {
    let desk = Desk::campaign("");
    assert_eq!(Served::start(&desk).post("/figure", "path=prices.Refined-Fuel&value=650").0, 200);
    assert_eq!(desk.read("data/house/prices.ron"), "(\n  refined_fuel: 650,\n)\n");
}

#[test]
fn the_lab_can_try_a_rule_while_the_ship_is_dry() {
    let desk = Desk::campaign("");
    let served = Served::start(&desk);
    assert_eq!(served.post("/run", "procedure=jump&rows=jump%3Daccurate&seed=1&head=1").0, 200);
    assert_has(&served.get("/lab/answer", "").1, "Refused");
    assert_has(&served.get("/lab/answer", "ship=fresh").1, "55.6%");
}

#[test]
fn every_view_opens_in_every_system() {
    for system in crate::support::SYSTEMS {
        let desk = Desk::campaign(&format!("--rules {system} --map sample"));
        let served = Served::start(&desk);
        for path in ["/", "/map", "/ledger", "/lab", "/lab/answer", "/odds", "/tables", "/players", "/ledger.csv"] {
            let (status, page) = served.get(path, "procedure=jump");
            assert!(
                status == 200 && !page.contains("role=\"alert\"") && !page.contains("data-whole=\"false\""),
                "{system} {path}: {page}"
            );
        }
    }
}
