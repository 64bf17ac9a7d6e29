//! A spreadsheet's ledger is imported as it was meant, or refused at its line.

use crate::support::{Desk, assert_has, utf16, windows_1252};

#[test]
fn spreadsheets_as_people_save_them_import_alike() {
    let clean = "date,place,description,amount\n010-1104,Côte,Freight,12500.50\n\
         012-1104,Côte,\"Fuel, refined\",-2000\n012-1104,Côte,Fine,-1250\n";
    let variants: [Vec<u8>; 7] = [
        utf16(&clean.replace("\"Fuel, refined\"", "F").replace(',', "\t").replace("\tF\t", "\tFuel, refined\t")),
        windows_1252(&clean.replace('\n', "\r\n")),
        format!(
            "\u{feff}The Wren's books\n\n{}\n,,,\n\
             Total,,,9250.50\n",
            clean.replace("date,place,description,amount", "DATE,World,Item,Amount (Cr)")
        )
        .into(),
        "sep=;\nDate;Place;Description;Amount\n1104-010;Côte;Freight;12.500,50\n\
             12-1104;Côte;Fuel, refined;-2.000\n;Côte;Fine;-1.250,00\n"
            .into(),
        "Date,Location,Memo,Income,Expense,Balance\n\
             010-1104,Côte,Freight,\"Cr12,500.50\",,12500.5\n\
             012-1104,Côte,\"Fuel, refined\",,\"Cr2,000\",\n\
             012-1104,Côte,Fine,-,1250,9250.50\n"
            .into(),
        "amount,date,place,for\n\
             +12500.5,010-1104,Côte,Freight\n\"(2,000.00)\",012-1104,Côte,\"Fuel, refined\"\n\
             −1.25kCr,012-1104,Côte,Fine\n"
            .into(),
        clean.replace(',', " , ").replace(" , \"Fuel ,  refined\" , ", ",\"Fuel, refined\",").into(),
    ];
    let desk = Desk::campaign("--cash 0");
    let postings =
        |bytes: &[u8]| desk.write("books.csv", bytes).json("import books.csv --dry-run")["import"]["postings"].clone();
    for (index, variant) in variants.iter().enumerate() {
        assert_eq!(postings(variant), postings(clean.as_bytes()), "variant {index}");
    }
    assert_eq!(desk.cash(), "0.00");
    assert_has(&desk.ok("import books.csv"), "takes cash from Cr0 to Cr9,250.50");
    desk.ok("undo");
    assert_eq!(desk.cash(), "0.00");
}

#[test]
fn what_a_spreadsheet_leaves_in_doubt_is_never_guessed() {
    let desk = Desk::campaign("");
    let cases = [
        ("date,amount\n001-1105,1.250\n", "--decimal"),
        ("date;amount\n001-1105;1,5\n002-1105;2.5\n", "mark their decimals differently"),
        ("date,amount\n001-1105,5\nsoon,6\n", "books.csv:3"),
        ("date,amount\n001-1105,lots\n", "not an amount"),
        ("one,two\n1,2\n", "no row of headings"),
    ];
    for (text, cause) in cases {
        assert_has(&desk.write("books.csv", text).fails("import books.csv"), cause);
    }
    assert_eq!(desk.write("books.csv", cases[0].0).json("import books.csv --decimal comma")["import"]["total"], "1250");
}

fn imported(desk: &Desk, sheet: &str) -> serde_json::Value {
    desk.write("books.csv", sheet).json("import books.csv --dry-run")["import"].clone()
}

#[test]
fn signs_totals_and_scales_are_read_as_meant() {
    let desk = Desk::campaign("");
    for (sheet, total) in [
        ("item,expenses\nFuel,1000\nRefund,-400\n", "-600"),
        ("item,income,expense\nFuel,,-1000\nFee,,-500\nRefund,,400\nFreight,50,\n", "-1050"),
        ("item,type,amount\nFreight,Income,1000\nFuel,Expense,400\n", "600"),
        ("item,In/Out,amount,category\nFreight,IN,1000,trade\nFuel,out,-400,fuel\n", "600"),
        ("date,item,amount\n001-1105,Fuel,-400\n002-1105,Fee,-50\n031-1105,Total for month,-450\n", "-450"),
        ("date,item,amount\n001-1105,Fuel,-400\n002-1105,Fee,-50\n002-1105,Ember total,-450\n", "-450"),
        ("date,item,amount\n001-1105,Fuel,-400\n,Monthly Total:,-1\nTOTAL 1105,,-2\n,Closing balance,9\n", "-400"),
        ("date,item,amount\n001-1105,Fuel,-400\n002-1105,Total refit,-50\n003-1105,Balance of the fee,-5\n", "-455"),
        ("date,item,amount\n001-1105,Balance brought forward,900\n002-1105,Fee,-50\n", "850"),
        ("item,amount\nFreight,1000\nFuel,-400\nBalance c/f,600\nBalance b/f,600\nFee,-5\n", "595"),
        ("date,item,amount\n001-1105,Freight,1000\n002-1105,Fuel,-400\n,Net,600\n,Profit,600\n", "600"),
        ("item,income,expense\nFreight,1000,\nFuel,,400\nTotal Ember,1000,400\n", "600"),
        ("item,type,amount\nSteel,Sale,1000\nWool,Purchase,400\n", "600"),
        ("item,amount,notes\nFreight,1000,-\nFood,-400,-\nMail,300,-\n", "900"),
        ("item,type,amount,balance\nOpening balance,,,1000\nFuel,Expense,400,600\nMail,Income,200,800\n", "800"),
        ("item,type,amount,running total\nFuel,Expense,400,400\nFood,Purchases,200,600\n", "-600"),
        ("date,item,amount\n001-1105,Freight,1000\n,Profit on trip 3,250\n,Fuel,-400\n", "850"),
        ("item,amount\nA,1000\nTotal,1000\nB,500\nC,-100\nTotal,400\nProfit for month,400\n", "1400"),
        ("item,category,amount\nSteel,Purchase,-400\nRefund,Purchase,400\nFuel,Fuel,-50\n", "-50"),
        ("item,income,expense,balance\nOpening,,,500\nFreight,900,100,1300\nFee,50\n", "1350"),
        ("item,sign,amount\nFreight,+,1000\nFood,-,400\n", "600"),
        ("item,amount,balance,kind\nA,-400,-400,deposit\nB,20,-380,cost\nC,-5,-385,expenses\n", "-385"),
        ("item,amount (kCr)\nFreight,12\n", "12000"),
        ("item;amount (kCr)\nFreight;1,25E+02\nFuel;-2E+01\n", "105000"),
        ("item,Amount in MCr\nShip,-1.5\nTip,Cr20\n", "-1499980"),
        ("item;Income (Cr000);Expense [thousands]\nFreight;12;\nFuel;;2,5\n", "9500"),
        ("item,amount\n\"Two, or\nmore \"\"lines\"\"\",5\n6\" pipe,7\n", "12"),
    ] {
        assert_eq!(imported(&desk, sheet)["total"], total, "{sheet}");
    }
    assert_has(&imported(&desk, "item,in,out\nEmber,12,500\n")["notes"].to_string(), "`12,500` is read as two cells");
    let notes = imported(&desk, "item,expense,Wages\nFuel,1000,\nRefund,-400,\nPay,,7\n")["notes"].to_string();
    for note in ["not read: Wages", "line 3: taken for a refund of Cr400", "line 4: no amount"] {
        assert_has(&notes, note);
    }
}

#[test]
fn a_row_that_is_not_cut_as_it_was_meant_is_refused_at_its_line() {
    let desk = Desk::campaign("");
    for (sheet, cause) in [
        ("item,amount\nFee,5\nFreight,12,500\n", "the comma in `12,500`"),
        ("item,amount,notes\nFee,5\nFreight,12,500\n", "the comma in `12,500`"),
        ("item,income,expense\nFee,5\nFreight,1,000\n", "the comma in `1,000`"),
        ("item,income,expense\nFee,5\nFreight,12,500\n", "the comma in `12,500`"),
        ("item,amount,expense\nFee,5,\nFreight,1000,400\n", "not what its income and expense come to"),
        ("item,type,amount\nFreight,Income,1000\nFuel,Payment,400\n", "whether they are income or expense"),
        ("item,amount\nFee,5\nFuel, refined,12\n", "more cells than there are headings"),
        ("item,amount\nFee,5\nFuel,100+50\n", "`100+50` is not an amount"),
        ("item,amount\nFee,5\nFuel,100-50\n", "`100-50` is not an amount"),
        ("item,amount\nFee,5\n\"Fuel,100\nTip,7\n", "not closed"),
        ("item,amount\nFee,5\n\"Fuel,100\nTip,7\n\"Tea, hot\",1\n", "not closed"),
        ("item,type,amount\nFuel,Expense,5\nTip,,7\n", "whether they are income or expense"),
        ("item,expense\nFee,100\nFuel,-400\n", "either could be the refunds"),
    ] {
        let error = desk.write("books.csv", sheet).fails("import books.csv");
        assert_has(&error, cause);
        assert_has(&error, "books.csv:3");
    }
}

#[test]
fn last_years_sheet_does_not_double_todays_cash() {
    let desk = Desk::campaign("--cash 850");
    desk.write("books.csv", "date,item,amount,balance\n001-1104,Start,,900\n002-1104,Fee,-50,850\n");
    assert_has(&desk.ok("import books.csv --dry-run"), "--history");
    assert_has(&desk.fails("import books.csv"), "--history");
    desk.ok("import books.csv --history");
    assert_eq!(desk.cash(), "850.00");
    let ledger = desk.json("ledger");
    let balances: Vec<_> = ledger["lines"].as_array().unwrap().iter().map(|line| &line["balance"]).collect();
    assert_eq!(balances, ["850.00", "0.00", "900.00", "850.00"]);
    desk.ok("undo");
    desk.ok("import books.csv --add");
    assert_eq!(desk.cash(), "1700.00");
}

#[test]
fn the_csv_export_has_the_kind_and_the_mark_that_excel_needs() {
    let desk = Desk::campaign("");
    desk.ok("run pay 5 Café kind=drinks");
    desk.ok("export --format csv --out books.csv");
    assert!(desk.read("books.csv").starts_with('\u{feff}'));
    assert_has(&desk.read("books.csv"), "Café,-5.00,199995.00,drinks");
}
