//! The commands under `rules`.

use std::path::PathBuf;

use clap::Subcommand;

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
