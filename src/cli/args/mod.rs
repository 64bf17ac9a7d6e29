//! The command line.

mod lab;
mod records;
mod travel;

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use smol_str::SmolStr;

use crate::campaign::Assignment;
use crate::script::GivenDice;
pub use lab::{ForecastArgs, LabArgs, OddsArgs};
pub use records::{ExportArgs, ImportArgs, LedgerArgs, LogArgs, RestoreArgs};
pub use travel::{MapArgs, RouteArgs};

/// Plays the starship-travel rules of tabletop games, and gives their exact odds.
///
/// Try `jumptape run jump`, then `jumptape odds jump`, then `jumptape new my-campaign`.
#[derive(Parser)]
#[command(name = "jumptape", version, max_term_width = 100)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub global: Global,
}

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Everywhere")]
pub struct Global {
    /// The campaign [default: the nearest folder at or above this one]
    #[arg(short = 'C', global = true, value_name = "DIR")]
    pub campaign: Option<PathBuf>,
    /// The rule packs, lowest first. In a campaign, nothing is saved under them
    #[arg(long, global = true, value_name = "A,B")]
    pub rules: Option<String>,
    /// Another folder to look for packs in
    #[arg(long, global = true, value_name = "DIR")]
    pub packs: Vec<PathBuf>,
    /// A sector file, or `sample`. In a campaign, nothing is saved under it
    #[arg(long = "map", global = true, value_name = "FILE")]
    pub maps: Vec<PathBuf>,
    /// Where a new campaign's ship, or the sample ship, is
    #[arg(long, global = true, value_name = "PLACE")]
    pub at: Option<String>,
    /// Answer in JSON
    #[arg(long, global = true)]
    pub json: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// Start a campaign
    New(NewArgs),
    /// Play a procedure, or list them
    #[command(disable_help_flag = true)]
    Run(RunArgs),
    /// Roll dice
    Roll(RollArgs),
    /// The odds of dice or of a procedure
    Odds(OddsArgs),
    /// Cash over the time ahead, and the chance of debt, stranding and losing the ship
    Forecast(ForecastArgs),
    /// What a map holds, what is in range, and distances
    Map(MapArgs),
    /// Find a route, and fly it
    Route(RouteArgs),
    /// Date, place, cash, stores, and what falls due next
    Status,
    /// What has happened
    Log(LogArgs),
    /// Where the money went
    Ledger(LedgerArgs),
    /// Take back the last entry
    Undo,
    /// Bring back what was just undone
    Redo,
    /// Let the players see a secret entry
    Reveal {
        /// Its number [default: the earliest]
        entry: Option<i64>,
    },
    /// Let the players see past a secret, which itself stays hidden
    CatchUp {
        /// The last entry to let them past [default: all]
        entry: Option<i64>,
    },
    /// The prompt for the table, where saved rules are live at once
    Play,
    /// Open the campaign in a browser
    Serve(ServeArgs),
    /// Write the campaign out for other programs
    Export(ExportArgs),
    /// Bring in a spreadsheet's ledger
    Import(ImportArgs),
    /// Rebuild a campaign from its JSON Lines export
    Restore(RestoreArgs),
    /// List, read, change, check and share the rules
    #[command(subcommand)]
    Rules(RulesCommand),
    /// Print a script that completes commands in your shell
    Completions { shell: clap_complete::Shell },
}

impl Command {
    pub fn never_ends(&self) -> bool {
        matches!(
            self,
            Self::Play
                | Self::Serve(_)
                | Self::Odds(OddsArgs { watch: true, .. })
                | Self::Rules(RulesCommand::Test { watch: true, .. })
        )
    }
}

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
    /// Inputs; also STEP.NAME, ship.FIELD, data.FILE.KEY and settings.NAME
    #[arg(value_name = "NAME=VALUE")]
    pub assignments: Vec<String>,
    #[command(flatten)]
    pub dice: FacesArgs,
    #[command(flatten)]
    pub rulings: RulingsArgs,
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
    /// Real dice: "3 4" in the order asked for, "plot=3 4" for one roll, or ask, or plot=ask
    #[arg(long, value_name = "FACES", allow_hyphen_values = true)]
    pub dice: Vec<GivenDice>,
    /// Roll the same dice every time
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

#[derive(Args, Clone)]
pub struct RulingsArgs {
    /// Add to a roll: plot=+2, or "plot=-1 bad charts"
    #[arg(long = "mod", value_name = "LABEL=N")]
    pub modifiers: Vec<Assignment>,
    /// Choose a table's row, by its name or a total: jump=inaccurate
    #[arg(long = "row", value_name = "LABEL=ROW")]
    pub rows: Vec<Assignment>,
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
        [std::slice::from_ref(&self.first), &self.rest].concat().join(" ")
    }
}

#[derive(Args)]
#[command(override_usage = "jumptape roll EXPRESSION [OPTIONS]")]
pub struct RollArgs {
    #[command(flatten)]
    pub expression: Words,
    #[command(flatten)]
    pub dice: FacesArgs,
}

#[derive(Args)]
pub struct ServeArgs {
    /// 0 takes any free port
    #[arg(long, value_name = "N", default_value_t = 7105)]
    pub port: u16,
    /// The address to listen on; 0.0.0.0 lets phones on your network in
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    pub host: String,
    /// Do not open a browser
    #[arg(long)]
    pub no_open: bool,
}

#[derive(Subcommand)]
pub enum RulesCommand {
    /// The packs that there are, and which are in force
    List,
    /// Swap the campaign's rules. Date, place, money and history stay
    Use {
        #[arg(value_name = "A,B")]
        stack: String,
    },
    /// A table or procedure as it is merged, with the file and line behind each value
    Show {
        /// Such as prices, prices.berthing, jump.lua, ship or settings [default: every table]
        name: Option<String>,
    },
    /// Start a house rule for a table or procedure, or a whole new pack
    New {
        /// A table or procedure to override (jump.ron or jump.lua if it is both), or the new pack's name
        name: String,
        /// Start from a copy of the procedure's script, rather than wrapping it
        #[arg(long)]
        copy: bool,
    },
    /// Look for faults in the rules, and run each procedure on the sample ship
    Check,
    /// Run the packs' own tests
    Test {
        /// [default: your own packs, or else all in force]
        #[arg(id = "pack", value_name = "PACK")]
        packs: Vec<String>,
        /// Run them again whenever a file is saved
        #[arg(long)]
        watch: bool,
    },
    /// Make house rules, or a pack of your own, into one file to share
    Export {
        /// The name that the house rules will have as a pack, or your pack's name
        name: String,
        /// The tables, procedures and tests to take [default: all]
        #[arg(value_name = "RULE")]
        chosen: Vec<String>,
        /// [default: NAME.jumptape]
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
    },
    /// Show what a shared file overrides, and install it
    Add {
        file: PathBuf,
        /// Only show it
        #[arg(long)]
        dry_run: bool,
    },
}
