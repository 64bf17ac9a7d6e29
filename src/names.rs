//! Every name that the Rust expects of a pack. All other names are the packs' own business.
//!
//! The keys of a manifest, a procedure and an input are a file format, and are listed where they are read.

pub mod pack {
    /// Lies beneath every stack.
    pub const COMMON: &str = "common";
    pub const DEFAULT_SYSTEM: &str = "cepheus";
    /// A campaign's own pack.
    pub const HOUSE: &str = "house";

    /// Whether a pack is in force without being listed: `house`, and any `house-…` beside it.
    pub fn is_house(name: &str) -> bool {
        name == HOUSE || name.starts_with("house-")
    }
}

pub mod procedure {
    /// Every system has one. It returns [`ARRIVED`](super::result::ARRIVED).
    pub const JUMP: &str = "jump";
    /// Port to port. A form opens on it if the rules have one.
    pub const TRIP: &str = "trip";
    pub const PAY: &str = "pay";
    pub const EARN: &str = "earn";
    /// Sets a figure. The date is `figure=date to=DATE`.
    pub const CORRECT: &str = "correct";
    pub const WAIT: &str = "wait";
    /// Rolls on the table that its input `table` names.
    pub const ROLL_TABLE: &str = "roll_table";
    /// What a forecast repeats, unless it is told another.
    pub const TURN: &str = "turn";
    /// Values the ship and its running costs.
    pub const APPRAISAL: &str = "appraisal";
    /// Returns the fields of `route::Ship`.
    pub const ROUTE_SHIP: &str = "route_ship";
    /// Returns a list with the fields of `route::FuelOffer`.
    pub const ROUTE_STOP: &str = "route_stop";
    /// Its odds are the price of a leg.
    pub const ROUTE_LEG: &str = "route_leg";
    pub const ROUTE_FLY: &str = "route_fly";
}

pub mod input {
    /// Of a new campaign's setup: where the ship is, and the money in hand.
    pub const AT: &str = "at";
    pub const CASH: &str = "cash";
    /// No input, but a figure of the sheet that is typed among those of the setup.
    pub const SHIP_NAME: &str = "ship.name";
    /// Of `pay` and `earn`.
    pub const AMOUNT: &str = "amount";
    pub const FOR: &str = "for";
    pub const KIND: &str = "kind";
    /// Of `roll_table`.
    pub const TABLE: &str = "table";
    /// Of `route_leg`.
    pub const DISTANCE: &str = "distance";
    pub const GRADE: &str = "grade";
    /// Of `correct`, and its value for the date.
    pub const FIGURE: &str = "figure";
    pub const DATE: &str = "date";
    /// Of `route_fly` and `correct`.
    pub const TO: &str = "to";
    /// Of `route_fly` and `route_stop`.
    pub const REFUEL: &str = "refuel";
}

/// Fields of what procedures return.
pub mod result {
    /// Of any procedure: what came of it in a word, which is shown first.
    pub const OUTCOME: &str = "outcome";
    /// Of any procedure: ends `run.times`.
    pub const DONE: &str = "done";
    pub const ARRIVED: &str = "arrived";
    /// Of `roll_table`.
    pub const ROW: &str = "row";
    /// Of `route_fly`: whether to fly the next leg.
    pub const GO_ON: &str = "go_on";
    /// Of `turn`.
    pub const STRANDED: &str = "stranded";
    pub const LOST: &str = "lost";
    /// Of `appraisal`.
    pub const WORTH: &str = "worth";
    pub const DAILY_OVERHEADS: &str = "daily_overheads";
}

pub mod table {
    /// The sample ship.
    pub const SHIP: &str = "ship";
    pub const STOCK_SHIPS: &str = "stock_ships";
    pub const MODIFIERS: &str = "modifiers";
    pub const EXTRA_ROLLS: &str = "extra_rolls";
    pub const CALENDARS: &str = "calendars";
    /// The screen's tables open on it if the rules have one.
    pub const PRICES: &str = "prices";

    /// These have an effect though no script reads them.
    pub const READ_BY_RUST: [&str; 5] = [SHIP, STOCK_SHIPS, MODIFIERS, EXTRA_ROLLS, CALENDARS];
}

/// Keys within tables and the ship's sheet.
pub mod key {
    /// What a ship, a member of the crew or a row is called.
    pub const NAME: &str = "name";
    pub const CREW: &str = "crew";
    /// What a roll table is rolled with.
    pub const DICE: &str = "dice";
}

pub mod label {
    /// Of time that passes with no label of its own.
    pub const TIME: &str = "time";
    /// Of the answer to a `run.ask`.
    pub const ASKED: &str = "asked";
}

pub mod setting {
    pub const CALENDAR: &str = "calendar";
}

pub mod state {
    /// Where the ship is.
    pub const PLACE: &str = "place";
}

pub mod unit {
    /// Money, whatever a rule system calls it.
    pub const CASH: &str = "cash";
}
