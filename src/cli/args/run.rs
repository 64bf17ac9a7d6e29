//! The arguments of `new`, `run` and `roll`.

use std::path::PathBuf;

use clap::Args;
use smol_str::SmolStr;

use super::common::{RulingsArgs, Words};
use crate::script::GivenDice;

#[derive(Args)]
pub struct NewArgs {
    /// The folder to make
    pub dir: PathBuf,
    /// How the story stands, such as payments_made=120, and figures such as ship.name=Wren
    #[arg(value_name = "NAME=VALUE")]
    pub assignments: Vec<String>,
    /// Today's date in the story
    #[arg(long)]
    pub date: Option<String>,
    /// The money in hand
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    pub cash: Option<String>,
    /// A stock ship, such as courier [default: the sample ship]
    #[arg(long, value_name = "NAME")]
    pub ship: Option<String>,
}

#[derive(Args)]
pub struct RunArgs {
    pub procedure: Option<String>,
    /// Inputs, the first of which need no names; also STEP.NAME, ship.FIELD, data.FILE.KEY, settings.NAME, state.KEY
    #[arg(value_name = "NAME=VALUE", allow_negative_numbers = true)]
    pub assignments: Vec<String>,
    #[command(flatten)]
    pub dice: FacesArgs,
    #[command(flatten)]
    pub rulings: RulingsArgs,
    /// Answer a question ahead of time; give one for each, in order
    #[arg(long = "answer", value_name = "ANSWER", allow_negative_numbers = true)]
    pub answers: Vec<String>,
    /// Show what would happen, and save nothing
    #[arg(long)]
    pub dry_run: bool,
    /// Keep the entry from the players until it is revealed
    #[arg(long)]
    pub secret: bool,
    /// Keep one roll, and all that follows, from the players until it is revealed
    #[arg(long, value_name = "LABEL")]
    pub secret_roll: Vec<SmolStr>,
    /// With no procedure, list the steps too
    #[arg(long)]
    pub all: bool,
    /// Show the procedure's inputs
    #[arg(short, long)]
    pub help: bool,
}

#[derive(Args)]
pub struct FacesArgs {
    /// Real dice: "plot=3 4" or its total, plot=7; "3 4" in the order asked for; ask, or plot=ask
    #[arg(long, value_name = "FACES", allow_hyphen_values = true)]
    dice: Vec<String>,
    /// Roll the same dice every time
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

impl FacesArgs {
    pub fn given(&self) -> Vec<GivenDice> {
        self.dice.iter().flat_map(|typed| GivenDice::parse_all(typed)).collect()
    }
}

#[derive(Args)]
#[command(override_usage = "jumptape roll EXPRESSION [OPTIONS]\n       jumptape roll TABLE [+N] [OPTIONS]")]
pub struct RollArgs {
    #[command(flatten)]
    pub expression: Words,
    #[command(flatten)]
    pub dice: FacesArgs,
    #[command(flatten)]
    pub rulings: RulingsArgs,
    /// Keep a roll on a table in the campaign's log
    #[arg(long)]
    pub save: bool,
    /// Keep it there, and from the players until it is revealed
    #[arg(long)]
    pub secret: bool,
}
