//! Calendars, and what becomes of a campaign's dates when they change.

use jumptape::time::Calendar;
use serde_json::json;

use crate::served::Served;
use crate::support::{Desk, assert_has, project};

const CORE: &str = r#"{ "core": (
  format: "DD Month YYYY", start: "01 Dawn 412", days_in_year: 91,
  months: [("Dawn", 30), ("High Sun", 30), ("Void Day", 1), ("Dawnfall", 30)],
  festivals: ["Void Day"], leap: (every: 3, month: 3),
) }"#;

fn terran(date: &str) -> Desk {
    Desk::campaign(&format!("settings.calendar=terran --date {date}"))
}

fn use_calendar(desk: &Desk, name: &str) {
    desk.write("data/house/calendars.ron", CORE);
    desk.write("campaign.ron", desk.read("campaign.ron").replace("\"imperial\"", &format!("\"{name}\"")));
}

fn calendar_of(desk: &Desk) -> Calendar {
    desk.game().rules().calendar.clone()
}

fn paid_on(desk: &Desk, bill: &str) -> Vec<String> {
    let ledger = desk.json(&format!("ledger --find {bill}"));
    ledger["lines"].as_array().unwrap().iter().map(|line| line["date"].as_str().unwrap().to_owned()).collect()
}

fn due(desk: &Desk, bill: &str) -> String {
    let status = desk.json("status");
    status["due"].as_array().unwrap().iter().find(|due| due["name"] == bill).unwrap()["date"]
        .as_str()
        .unwrap()
        .to_owned()
}

#[test]
fn terran_has_earths_leap_years() {
    let calendar = calendar_of(&terran("2304-02-29"));
    let days = |from, to| (calendar.parse(to).unwrap() - calendar.parse(from).unwrap()) / 86_400;
    // The last is the Unix time of that day, in days.
    assert_eq!(
        [days("2304-02-28", "2304-03-01"), days("2300-02-28", "2300-03-01"), days("1970-01-01", "2400-03-01")],
        [2, 1, 157_114]
    );
    assert!(calendar.parse("2300-02-29").is_err() && calendar.parse("2400-02-29").is_ok());
}

#[test]
fn monthly_bills_and_waits_keep_to_their_day() {
    let desk = terran("2303-12-31");
    desk.ok("run bill dues 5 year first=2304-02-29");
    assert_eq!(desk.json("run wait months=4")["date"], "2304-04-30 00:00");
    assert_eq!(paid_on(&desk, "mortgage"), ["2304-01-31", "2304-02-29", "2304-03-31", "2304-04-30"]);
    assert_has(&desk.ok("export --format hledger"), "2304-02-29 (#3) mortgage");
    assert_eq!(desk.json("run wait for=4y")["date"], "2308-04-30 00:00");
    assert_eq!(paid_on(&desk, "dues"), ["2304-02-29", "2305-02-28", "2306-02-28", "2307-02-28", "2308-02-29"]);

    let february = terran("2304-02-01");
    for (length, end) in
        [("365d", "2305-01-31 00:00"), ("730h", "2304-03-02 10:00"), ("1 month 1 day", "2304-03-02 00:00")]
    {
        assert_eq!(february.json(&format!("run wait {length} --dry-run"))["date"], end);
    }

    let leap_year = terran("2304-01-01");
    assert!(!leap_year.ok("run wait years=1").contains("overdue"));
    assert_has(&leap_year.ok("run wait months=1"), "overdue");
}

#[test]
fn a_year_may_be_before_year_zero() {
    let [imperial, terran] = [Desk::campaign(""), terran("2300-01-01")].map(|desk| calendar_of(&desk));
    assert_eq!(imperial.date(imperial.parse("360--0001").unwrap()), "360--1");
    assert_eq!(imperial.date(imperial.parse("360 - 1105").unwrap()), "360-1105");
    assert_eq!(terran.date(terran.parse("14 March -44").unwrap()), "-44-03-14");
    assert_eq!(terran.parse("-44-03-14").unwrap(), terran.parse("14 March -44").unwrap());
    assert!(imperial.parse("-360-1105").is_err());
}

#[test]
fn a_house_calendar_has_its_own_months_and_stays_under_other_rules() {
    let desk = Desk::campaign("");
    use_calendar(&desk, "core");
    assert_eq!(desk.json("status")["date"], "01 Dawn 412");
    let calendar = calendar_of(&desk);
    for (typed, meant) in
        [("1 void day 412", "01 Void Day 412"), ("Void-Day 2, 414", "02 Void Day 414"), ("3 dawn 412", "03 Dawn 412")]
    {
        assert_eq!(calendar.date(calendar.parse(typed).unwrap()), meant);
    }
    assert!(calendar.parse("2 Void Day 412").is_err() && calendar.parse("3 daw 412").is_err());
    desk.ok("run wait years=1");
    assert_eq!(paid_on(&desk, "mortgage"), ["01 High Sun 412", "01 Dawnfall 412", "01 Dawn 413"]);

    desk.ok("odds wait 1d --vs planing");
    desk.ok("rules use planing");
    assert_eq!(desk.json("status")["date"], "01 Dawn 413");
}

#[test]
fn the_game_master_says_what_day_it_is_in_a_new_calendar() {
    for (calendar, today, mortgage) in
        [("terran", "2300-03-01", "2300-03-21"), ("core", "01 Dawn 9000", "21 Dawn 9000")]
    {
        let desk = Desk::campaign("");
        desk.ok("run wait days=10");
        use_calendar(&desk, calendar);
        for line in ["status", "run pay 5", "run correct cash 5", "odds jump", "forecast"] {
            assert_has(&desk.fails(line), "nothing says what day it is");
        }
        assert_has(&Served::start(&desk).get("/", "").1, "What day is it now?");
        desk.ok(&format!("run correct date '{today}'"));
        assert_eq!((&desk.json("status")["date"], due(&desk, "mortgage")), (&json!(today), mortgage.to_owned()));
        assert_has(&desk.ok("run depart"), "berthing, 10 d");
        assert_eq!(desk.json("log")["entries"][1]["date"], "011-1105 00:00");
    }
    let desk = Desk::campaign("");
    assert_has(&desk.fails("run pay 5 settings.calendar=terran"), "change it in campaign.ron");
    desk.write("campaign.ron", r#"(rules: ["cepheus"], calendar: "imperial", settings: (calendar: "terran"))"#);
    assert_has(&desk.fails("status"), "given twice");
}

#[test]
fn what_is_remembered_moves_with_the_date() {
    let [moved, unmoved] = [Desk::campaign(""), Desk::campaign("")];
    moved.ok("run correct date 001-26888");
    moved.ok("run correct date 001-1104");
    let outlook = |desk: &Desk| {
        let forecast = desk.json("forecast --trials 20 --seed 1");
        (forecast["debt"].clone(), forecast["mean_turns"].clone(), desk.json("run turn --seed 1")["elapsed"].clone())
    };
    assert_eq!(outlook(&moved), outlook(&unmoved));
    assert_has(&moved.ok("status"), "last overhaul 001-1104");
}

#[test]
fn a_terran_campaign_from_before_leap_years_keeps_its_dates() {
    let desk = Desk::copy_of(&project("tests/fixtures/format-1/terran"));
    let status = desk.json("status");
    assert_eq!([&status["date"], &status["time"]], ["2307-12-27", "05:32"]);
    let bills = ["power plant", "mortgage", "insurance"];
    assert_eq!(bills.map(|bill| due(&desk, bill)), ["2308-01-01", "2308-01-19", "2308-03-10"]);
    assert_has(&desk.ok("status"), "last overhaul 2307-06-01");
    assert_has(&Served::start(&desk).players_page("/players"), "2307-12-27");

    // Its map now goes by its `# Name:`, and what was booked under the file's name is still delivered.
    let arrived = desk.ok("run resume --seed 1");
    assert_has(&arrived, "Lantern (Lantern Reach 0203)");
    assert_has(&arrived, "+Cr50,000");
    desk.ok("run wait until=2308-03-20");
    assert_eq!(paid_on(&desk, "mortgage"), ["2307-12-20", "2308-01-19", "2308-02-19", "2308-03-19"]);
    let accounts = desk.ok("export --format hledger");
    assert_has(&accounts, "2307-12-20 (#3) mortgage");
    assert_has(&accounts, "2308-03-19 (#8) mortgage");
    desk.ok("undo");
    desk.ok("undo");
    assert_eq!(desk.json("status"), status);
}
