//! `rules new NAME --table FILE`, on tables as they are really saved and pasted.

use std::fs;

use serde_json::{Value as Json, json};

use crate::support::{Desk, assert_has, utf16, windows_1252};

/// The dice, and each row's key and text.
fn read(desk: &Desk, file: impl AsRef<[u8]>, options: &str) -> Json {
    desk.write("table.txt", file).ok(&format!("rules new omens --table table.txt {options}"));
    desk.ok("odds omens");
    let figures = desk.json("rules show omens")["figures"].clone();
    fs::remove_file(desk.path("data/house/omens.ron")).unwrap();
    let row = |figure: &Json| json!([figure["path"].as_str().unwrap().strip_prefix("omens."), figure["typed"]]);
    figures.as_array().unwrap().iter().map(row).collect()
}

#[test]
fn every_way_of_writing_one_table_gives_the_same() {
    let desk = Desk::campaign("--rules common");
    let expected = json!([["dice", "1d6"], ["1-2", "Calm, at last"], ["3", "Lose 2 days of fuel"], ["4-6", "Café"]]);
    let csv = "1d6,Result\n1-2,\"Calm, at last\"\n3,Lose 2 days of fuel\n4-6,Café\n";
    for file in [
        csv,
        "1-2,Calm, at last\r\n3,Lose 2 days of fuel\r\n\r\n4-6,Café",
        "\u{feff}Omens;;\n;;\nRoll;Result;\n1–2;Calm, at last;\n3;Lose 2 days of fuel;\n4–6;Café;\n;;\n",
        ",Roll,Result\n,1-2,\"Calm,\nat last\"\n,3,Lose 2 days of fuel\n,4-6,Café\n",
        "1d6\tOmen\n1–2\tCalm, at last\n3\tLose\n2 days of fuel\n4–6\tCafé\n",
        "| 1d6 | Omen |\n|---|:--|\n| 1-2 | Calm, at last |\n| 3 | Lose 2 days of fuel |\n| 4-6 | Café |\n",
        "Table 3: Omens\n\n1d6 Result\n1–2 Calm, at\nlast\n3 Lose\n2 days of fuel\n4 – 6 Café\n\n* See page 12.\n",
        "OMENS (roll 1d6)\n1-2. Calm, at last\n3) Lose 2 days\n   of fuel\n\n4-6: Café\n",
        "```csv\n1-2,\"Calm, at last\"\n3,Lose 2 days of fuel\n4-6,Café\n```\n",
        "Omens\n=====\n1-2 Calm, at last\n-----\n3 Lose 2 days of fuel\n4-6 Café\n-----\n",
        "Low,High,Result\n1,2,\"Calm, at last\"\n3,3,Lose 2 days of fuel\n4,6,Café\n",
        "1-2 - Calm, at last\n3 – Lose 2 days of fuel\n4-6 — Café\n",
        "1d6\nResult\n1–2\nCalm, at last\n3\nLose\n2 days of fuel\n1d6\nResult\n4–6\nCafé\n",
    ] {
        assert_eq!(read(&desk, file, ""), expected, "{file}");
    }
    assert_eq!(read(&desk, utf16(csv), ""), expected);
    assert_eq!(read(&desk, windows_1252(&csv.replace('-', "–")), ""), expected);
}

#[test]
fn the_dice_come_from_the_heading_or_the_rows() {
    let desk = Desk::campaign("--rules common");
    for (file, options, dice) in [
        ("2-6 Ill\n7-12 Fair", "", "2d6"),
        ("3-10 Ill\n11-18 Fair", "", "3d6"),
        ("11-36 Ill\n41-66 Fair", "", "d66"),
        ("01-50 Ill\n51-00 Fair", "", "1d100"),
        ("2D6+DM Omen\n2 or less Ill\n3-11 None\n12+ Fair", "", "2D6"),
        ("1, 2  Ill\n3, 4  None\n5, 6  Fair", "", "1d6"),
        ("0- Ill\n1-7 None\n8+ Fair", "--dice 2d6-2", "2d6-2"),
    ] {
        assert_eq!(read(&desk, file, options)[0], json!(["dice", dice]), "{file}");
    }
}

#[test]
fn no_column_is_lost() {
    let desk = Desk::campaign("--rules common");
    let wide = read(&desk, "d2,Omen,Days\n1,Ill,3\n2,Fair,\n", "");
    assert_eq!(wide, json!([["dice", "d2"], ["1", "Ill; Days: 3"], ["2", "Fair"]]));
    let in_halves = read(&desk, "d4,Omen,d4,Omen\n1,A,3,C\n2,B,4,D\n", "");
    assert_eq!(in_halves.as_array().unwrap().len(), 5);
    for (file, options, dice, second_row) in [
        ("1 Calm   4 Storm\n2 Lose 5 Days   5 a wreck\n3 Rain   6 d6 pirates", "", "1d6", "Lose 5 Days"),
        ("d66 Omen\n11-23 A 41-52 C\n24-36 B 53-66 D", "", "d66", "B"),
        ("1-3 Delay of 7 Days\n4-6 Delay of 8 Days", "--dice 1d6", "1d6", "Delay of 8 Days"),
        ("Roll,Number,Result\n1,1,Rats\n2,10,Ants", "", "1d2", "10; Result: Ants"),
        ("Min,Max,Result\n01,50,Rats\n51,,Ants\n52,00,Fire", "", "1d100", "Ants"),
    ] {
        let table = read(&desk, file, options);
        assert_eq!((&table[0][1], &table[2][1]), (&json!(dice), &json!(second_row)), "{file}");
    }
}

#[test]
fn a_table_that_cannot_be_read_for_certain_is_refused_at_its_line() {
    let desk = Desk::campaign("--rules common");
    for (file, cause, place) in [
        ("d6\n1-2 Ill\n4-6 Fair", "no row for 3", "table.txt:3"),
        ("d8\n1-2 Ill\n3-6 Fair", "no row for 7-8", "table.txt:3"),
        ("1-3 Ill\n3-6 Fair", "overlap", "table.txt:2"),
        ("1 Lose\n2 Tons of fuel\n2 Fair\n3 Ill", "join the two", "table.txt:3"),
        ("Roll,Omen\n02-Jan,Ill\n3,None\n4,Fair\n5,Fine\n6,Good", "for a date", "table.txt:2"),
        ("Roll,Omen\n1,Ill\n2,None\n3,\"Fair\n4,Good", "not closed", "table.txt:4"),
        ("Roll,Omen\n2-Jan,Ill\n5-Mar,None\n6,Fair", "for a date", "table.txt:2"),
        ("1-3 Ill\n4-6 Fair\n47", "page number", "table.txt:3"),
        ("1-3 Delay of 7 Days\n4-6 Delay of 8 Days", "two side by side", "table.txt:1"),
        ("0- Ill\n1+ Fair", "--dice", ""),
        ("Ill\nFair", "no table in it", ""),
    ] {
        let error = desk.write("table.txt", file).fails("rules new omens --table table.txt");
        assert_has(&error, cause);
        assert_has(&error, place);
        assert!(!desk.path("data/house/omens.ron").exists());
    }
}
