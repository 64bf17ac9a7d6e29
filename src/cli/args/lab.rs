//! The arguments of `odds` and `forecast`.

use std::path::PathBuf;

use clap::Args;

use super::common::{RulingsArgs, Words};
use crate::lab::{Axis, ForecastQuestion};
use crate::names::procedure::TURN;

#[derive(Args)]
#[command(override_usage = "jumptape odds EXPRESSION|TABLE [OPTIONS]\n       \
                      jumptape odds PROCEDURE [NAME=VALUE]... [OPTIONS]")]
pub struct OddsArgs {
    #[command(flatten)]
    pub subject: Words,
    /// Show only these fields
    #[arg(long, alias = "field", value_name = "A,B", value_delimiter = ',')]
    pub fields: Vec<String>,
    /// Count only the cases in which this holds: arrived=false, "elapsed>8d"
    #[arg(long, value_name = "CONDITION")]
    pub given: Vec<String>,
    /// Sample this many trials instead of counting exactly
    #[arg(long, value_name = "N")]
    pub trials: Option<u64>,
    /// Answer again whenever a file is saved
    #[arg(long)]
    pub watch: bool,
    #[command(flatten)]
    pub lab: LabArgs,
}

#[derive(Args)]
pub struct LabArgs {
    /// Try a range or a list for an input or a figure: ship.jump=1..3, data.jump.outcome.dice=2d6,3d6
    #[arg(long, value_name = "NAME=A..B")]
    pub vary: Vec<Axis>,
    /// Put other rules beside these, with no house rules on top
    #[arg(long = "vs", value_name = "RULES", allow_hyphen_values = true)]
    pub versus: Vec<String>,
    #[command(flatten)]
    pub rulings: RulingsArgs,
    /// Sample the same trials every time
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Answer in CSV
    #[arg(long)]
    pub csv: bool,
    /// Also draw a chart in this file
    #[arg(long, value_name = "FILE")]
    pub svg: Option<PathBuf>,
}

#[derive(Args)]
pub struct ForecastArgs {
    /// Inputs of the turn; also STEP.NAME, ship.FIELD, data.FILE.KEY, settings.NAME and state.KEY
    #[arg(value_name = "NAME=VALUE")]
    pub assignments: Vec<String>,
    /// How far to look ahead
    #[arg(long = "for", value_name = "TIME", default_value = ForecastQuestion::USUAL_SPAN)]
    pub span: String,
    /// The procedure to repeat
    #[arg(long, value_name = "PROCEDURE", default_value = TURN)]
    pub turn: String,
    /// How many times over
    #[arg(long, value_name = "N", default_value_t = ForecastQuestion::USUAL_TRIALS)]
    pub trials: u64,
    #[command(flatten)]
    pub lab: LabArgs,
}
