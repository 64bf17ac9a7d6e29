//! Keeps track of the secrets that hold the players back, and of what follows from them.

use rusqlite::params;
use serde::Serialize;

use super::Journal;
use crate::Result;
use crate::campaign::database::to_json;
use crate::campaign::entry::{Entry, Secrecy};
use crate::script::{Posting, Situation};

/// What secrets are doing to the players' view.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct PlayersStanding {
    /// The secret entry that their view stops before.
    #[serde(rename = "players_held_back_by")]
    pub held_back_by: Option<i64>,
    /// The earliest secret that they have been let past and that later scripts may read. They see no working after it.
    #[serde(rename = "players_let_past")]
    pub let_past: Option<i64>,
}

impl Journal {
    pub(super) fn insert_hold(&self, entry: &Entry, before: &Situation, after: &Situation) -> Result<()> {
        let mut is_remembered = before.state != after.state || !before.bills.0.keys().eq(after.bills.0.keys());
        for (key, bill) in &after.bills.0 {
            // The rules' own bills are no secret, whichever entry first met them.
            if !bill.charge.declared && before.bills.0.get(key).is_none_or(|old| old.charge != bill.charge) {
                let insert = "INSERT OR IGNORE INTO secret_bills VALUES (?, ?)";
                self.database.execute(insert, params![bill.name.as_str(), entry.id])?;
                is_remembered = true;
            }
        }
        self.database.execute(
            "INSERT INTO holds (entry, untold, remembered, situation_before) VALUES (?, ?, ?, ?)",
            params![entry.id, entry.secrecy == Secrecy::Everything, is_remembered, to_json(before)?],
        )
    }

    /// The secret that a posting's words would give away: the one that started its bill, or else its own entry.
    pub(super) fn secret_behind(&self, entry: &Entry, posting: &Posting) -> Result<Option<i64>> {
        if let Some(bill) = &posting.bill {
            let latest = "SELECT entry FROM secret_bills JOIN holds USING (entry) WHERE name = ? AND NOT undone
                ORDER BY entry DESC";
            if let Some(started) = self.database.first(latest, [bill.as_str()], |row| row.get(0))? {
                return Ok(Some(started));
            }
        }
        let is_wholly_secret = entry.holds_players_back() && entry.secrecy == Secrecy::Everything;
        Ok(is_wholly_secret.then_some(entry.id))
    }

    pub(super) fn players_standing(&self) -> Result<PlayersStanding> {
        let earliest = |which: &str| {
            let sql = format!("SELECT entry FROM holds WHERE NOT undone AND {which} ORDER BY entry LIMIT 1");
            self.database.first(&sql, [], |row| row.get(0))
        };
        Ok(PlayersStanding { held_back_by: earliest("NOT passed")?, let_past: earliest("passed AND remembered")? })
    }
}
