//! Roll tables as books print them.

use crate::support::{Desk, assert_has, assert_near, chance, exact};

fn with_table(rows: &str) -> Desk {
    let desk = Desk::campaign("");
    desk.write("data/house/omens.ron", format!("{{\n{rows}\n}}")).procedure("omen", "return dice.on(data.omens)");
    desk
}

#[test]
fn every_way_of_writing_a_row_is_read_in_ron_and_in_lua() {
    for (dice, good, bad, share) in [
        ("d100", "51-00", "01-50", 0.5),
        ("d%", "00", "01–99", 0.01),
        ("1d100", "00-09", "10-99", 0.1),
        ("d10", "0", "1-9", 0.1),
        ("d10", "8-0", "1 to 7", 0.3),
        ("d10", "0-3", "4-9", 0.4),
        ("d10", "0-1", "2-10", 0.1),
        ("d6", "1, 2", "3,4,5,6", 2.0 / 6.0),
        ("d6", "1 or 6", "2 — 5", 2.0 / 6.0),
        ("d8", "≤5", ">5", 5.0 / 8.0),
        ("d8", "<5", "≥ 5", 4.0 / 8.0),
        ("d8", "2 or less", "3 or More", 2.0 / 8.0),
        ("d8", "3 to 7", "up to 2, 8+", 5.0 / 8.0),
    ] {
        let desk = with_table(&format!(r#""Dice": "{dice}", "{good}": "good", "{bad}": "bad""#));
        desk.procedure(
            "inline",
            &format!("return dice.on({{ dice = '{dice}', ['{good}'] = 'good', ['{bad}'] = 'bad' }})"),
        );
        for procedure in ["omen", "inline"] {
            assert_near(chance(&exact(&desk, procedure), "result", "good"), share, 1e-12);
        }
    }
}

#[test]
fn a_die_counts_from_zero_under_rows_that_do() {
    let desk = with_table(r#""dice": "d100", "00-49": "low", "50-99": "high""#);
    assert_near(chance(&exact(&desk, "omen --mod omen=+20"), "result", "high"), 0.7, 1e-12);
    assert_near(chance(&exact(&desk, "omen data.omens.90+=top"), "result", "top"), 0.1, 1e-12);
    let open_ended = with_table(r#""dice": "d100", "00-89": "low", "90+": "top""#);
    assert_near(chance(&exact(&open_ended, "omen"), "result", "top"), 0.1, 1e-12);
    for ruling in ["--row omen=00-49", "--dice omen=00", "--dice omen=49"] {
        assert_eq!(desk.json(&format!("run omen {ruling}"))["result"], "low");
    }
    assert_has(&desk.ok("log 4").to_lowercase(), "1d100z [49, yours]");
    desk.ok("rules check");
}

#[test]
fn the_top_face_is_overridden_as_the_table_prints_it() {
    for (rows, change, share) in [
        (r#""dice": "d10", "1-5": "a", "6-0": "b""#, "data.omens.0=z", 0.1),
        (r#""dice": "d100", "1-50": "a", "51-100": "b""#, "'data.omens.99, 00=z'", 0.02),
        (r#""dice": "d10", "1-9": "a", "0": "z""#, "data.omens.dice=d10+1", 0.2),
    ] {
        assert_near(chance(&exact(&with_table(rows), &format!("omen {change}")), "result", "z"), share, 1e-12);
    }
    Desk::campaign("").write("data/house/decks.ron", r#"{ "0101": "a", "1,2": "b", "Deck 3": "c" }"#).ok("status");
}

#[test]
fn a_row_can_be_changed_and_chosen_as_it_is_printed() {
    let desk = with_table(r#""dice": "d100", "1, 3": "odd", "2": "two", "4-99": "dull", "00": "doom""#);
    assert_eq!(desk.json("run omen --row omen=00")["result"], "doom");
    assert_near(chance(&exact(&desk, "omen data.omens.00=odd"), "result", "odd"), 0.03, 1e-12);
    assert_near(chance(&exact(&desk, "omen 'data.omens.91 or more=doom'"), "result", "doom"), 0.1, 1e-12);

    let usual = chance(&exact(&desk, "transition"), "outcome", "accurate");
    desk.write("data/house/jump.ron", r#"(outcome: { "6, 7": "accurate" })"#);
    assert_near(chance(&exact(&desk, "transition"), "outcome", "accurate"), usual + 11.0 / 36.0, 1e-12);
}

#[test]
fn a_row_that_cannot_be_read_is_an_error_on_every_load() {
    for row in ["5-3", "3 or so", "3 4", "1,000", "else"] {
        let error = with_table(&format!("\"dice\": \"d6\", \"1-2\": \"good\",\n\"{row}\": \"bad\"")).fails("status");
        assert_has(&error, &format!("the row \"{row}\" does not say"));
        assert_has(&error, "omens.ron:3");
    }
    assert_has(&with_table(r#""dice": "d6", "≤3": "good", "3 to 6": "bad""#).fails("status"), "overlap");
    let desk = with_table(r#""title": "Omens", "dice": "d6", "1-6": "good", "flavour": "dark""#);
    desk.ok("status");
    desk.procedure("omen", "return dice.on({ dice = 'd6', ['1-2'] = 1, ['3 or so'] = 2 })");
    assert_has(&desk.fails("odds omen"), "does not say");
}

#[test]
fn thousands_of_rows_can_be_overridden() {
    let desk = Desk::campaign("");
    let rows: String = (1..=5_000).map(|total| format!("\"{}\": \"misjump\",\n", 2 * total)).collect();
    desk.write("data/house/jump.ron", format!("(outcome: {{\n{rows}}})"));
    assert_near(chance(&exact(&desk, "transition"), "outcome", "misjump"), 0.5, 1e-12);
}
