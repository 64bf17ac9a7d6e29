//! The command line.

mod common;
mod lab;
mod records;
mod rules;
mod run;
mod travel;

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};

pub use lab::{ForecastArgs, LabArgs, OddsArgs};
pub use records::{ExportArgs, ImportArgs, LedgerArgs, LogArgs, RestoreArgs};
pub use rules::{NewRuleArgs, RulesCommand};
pub use run::{NewArgs, RollArgs, RunArgs};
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
    /// The rule packs, lowest first; `new` also takes a shared file. In a campaign, nothing is saved under them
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
    /// Roll dice, or on a table
    Roll(RollArgs),
    /// The odds of dice, a procedure or a table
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
