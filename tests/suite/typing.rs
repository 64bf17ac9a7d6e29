//! Dates, lengths of time and amounts as people type them.

use jumptape::campaign::{Game, Selection};
use jumptape::ledger::Unit;
use jumptape::pack::Override;
use jumptape::time::Calendar;
use proptest::prelude::*;

use crate::support::{assert_has, seeded};

fn calendar(name: &str) -> Calendar {
    let overrides = vec![Override { path: "settings.calendar".into(), value: name.into() }];
    Game::open(Selection { overrides, ..Selection::default() }).unwrap().rules().calendar.clone()
}

fn credits() -> Unit {
    Unit { decimals: 2, shown: "Cr{}".into() }
}

static CALENDARS: std::sync::LazyLock<[Calendar; 2]> =
    std::sync::LazyLock::new(|| ["imperial", "terran"].map(calendar));

#[test]
fn dates() {
    let [imperial, terran] = &*CALENDARS;
    for typed in ["032-1105", "32-1105", "1105-032", "1105/32", " 032.1105 "] {
        assert_eq!(imperial.date(imperial.parse(typed).unwrap()), "032-1105");
    }
    for typed in ["2300-03-14", "14 march 2300", "Mar 14, 2300", "14/03/2300", "3/14/2300"] {
        assert_eq!(terran.date(terran.parse(typed).unwrap()), "2300-03-14");
    }
    assert_has(&terran.parse("01/02/2300").unwrap_err().message, "could be 2300-02-01 or 2300-01-02");
    for typed in ["366-1105", "000-1105", "1105", "tomorrow", "001-1105 25:00"] {
        assert_has(&imperial.parse(typed).unwrap_err().message, "not a date");
    }
    let weekdays = ["001-1105", "002-1105", "008-1105", "009-1105", "365-1105", "002-1106"]
        .map(|date| imperial.weekday(imperial.parse(date).unwrap()).unwrap());
    assert_eq!(weekdays, ["Holiday", "Wonday", "Senday", "Wonday", "Senday", "Wonday"]);
}

#[test]
fn lengths_of_time() {
    let days = |typed| CALENDARS[0].parse_length(typed).map(|seconds| seconds as f64 / 86_400.0);
    assert_eq!(
        ["2w", "3 days", "3 DAYS", "1d 12h", "1.5D", "12 months", "23h 60m"].map(|typed| days(typed).unwrap()),
        [14.0, 3.0, 3.0, 1.5, 1.5, 365.0, 1.0]
    );
    assert_has(&days("3m").unwrap_err().message, "minutes or months");
    assert_has(&days("3").unwrap_err().message, "not a length");
}

#[test]
fn amounts() {
    let typed = ["Cr1,000", "1000", "cr 1 000", "1kCr", "KCR1", "1_000.00", "0.001MCr"];
    assert_eq!(typed.map(|typed| credits().parse(typed).unwrap()), [1000.0; 7]);
    assert_eq!(
        ["1.5MCr", "MCr1.5", "1.5mcr", "−Cr1,500,000"].map(|typed| credits().parse(typed).unwrap()),
        [1.5e6, 1.5e6, 1.5e6, -1.5e6]
    );
    for typed in ["1,5", "1.000,50", "0,100", "12,34.5"] {
        assert_has(&credits().parse(typed).unwrap_err().message, "more than one way");
    }
    assert_eq!(
        [1.005, 2.675, -0.005, 0.1 + 0.2].map(|number| credits().amount(number).unwrap().to_string()),
        ["1.01", "2.68", "-0.01", "0.3"]
    );
}

proptest! {
    #![proptest_config(seeded(3_000))]

    #[test]
    fn what_is_written_reads_back(minute in 0..5_000_000_000i64, cents in -999_999_999_999_999..999_999_999_999_999i64) {
        for calendar in &*CALENDARS {
            prop_assert_eq!(calendar.parse(&calendar.date_and_time(minute * 60)).unwrap(), minute * 60);
        }
        let amount = jumptape::ledger::Decimal::new(cents, 2);
        prop_assert_eq!(credits().amount(credits().parse(&credits().show(amount)).unwrap()).unwrap(), amount);
    }

    #[test]
    fn any_text_is_read_within_bounds_or_refused(text in "([0-9]{1,20}|[-/.,: _eE]|[mMkKdwyh]|Cr|Jan|é|−|inf|NaN){0,7}") {
        for calendar in &*CALENDARS {
            prop_assert!(calendar.parse(&text).map_or(true, |moment| calendar.within_reach(moment).is_ok()));
            prop_assert!(calendar.parse_length(&text).map_or(true, |seconds| seconds >= 0));
        }
        prop_assert!(credits().parse(&text).map_or(true, |number| !number.is_nan()));
    }
}
