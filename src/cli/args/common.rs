//! Arguments that both playing and the lab take.

use clap::Args;

use crate::{Result, error};

#[derive(Args, Clone)]
pub struct RulingsArgs {
    /// Add to a roll: plot=+2, or "plot=-1 bad charts"
    #[arg(long = "mod", value_name = "LABEL=N", allow_negative_numbers = true)]
    pub modifiers: Vec<String>,
    /// Choose a table's row, by its name or a total: jump=inaccurate
    #[arg(long = "row", value_name = "LABEL=ROW")]
    pub rows: Vec<String>,
}

impl RulingsArgs {
    pub fn expect_none_for_plain_dice(&self) -> Result<()> {
        if self.modifiers.is_empty() && self.rows.is_empty() {
            return Ok(());
        }
        Err(error!("plain dice have no labels for --mod or --row").hint("add to them instead, as in: 2d6+1"))
    }
}

/// A first word that may start with a minus sign, and any others.
#[derive(Args, Clone)]
pub struct Words {
    #[arg(allow_hyphen_values = true, value_name = "WHAT")]
    pub first: String,
    #[arg(allow_negative_numbers = true, value_name = "MORE")]
    pub rest: Vec<String>,
}

impl Words {
    pub fn joined(&self) -> String {
        let mut words = vec![self.first.clone()];
        words.extend_from_slice(&self.rest);
        words.join(" ")
    }
}
