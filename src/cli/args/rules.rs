//! The commands under `rules`.

use std::path::PathBuf;

use clap::{Args, Subcommand};

#[derive(Subcommand)]
pub enum RulesCommand {
    /// The packs that there are, and which are in force
    List,
    /// Swap the campaign's rules. Date, place, money and history stay
    Use {
        #[arg(value_name = "A,B")]
        stack: String,
    },
    /// A table with the file and line behind each value, a script with its steps, or where a roll is made
    Show {
        /// Such as prices, prices.berthing, jump.lua, lib.tanks, a roll's label or ship [default: every table]
        name: Option<String>,
    },
    /// Start a house rule for a table, procedure or helper; or a new table, procedure or drive
    New(NewRuleArgs),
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
        /// Write over an earlier export
        #[arg(long)]
        replace: bool,
    },
    /// Show what a shared file overrides, and install it
    Add {
        file: PathBuf,
        /// Only show it
        #[arg(long)]
        dry_run: bool,
    },
}

#[derive(Args)]
pub struct NewRuleArgs {
    /// What to override (jump.ron or jump.lua if it is both, lib.tanks for a helper), or a new name
    pub name: String,
    /// Start from a copy of the script, rather than from nothing changed
    #[arg(long, group = "kind")]
    pub copy: bool,
    /// Make a roll table: from a spreadsheet's CSV or text pasted out of a book, or with no file, one to fill in
    #[arg(long, group = "kind", value_name = "FILE")]
    pub table: Option<Option<PathBuf>>,
    /// What the table in that file is rolled with [default: as its heading or its rows show]
    #[arg(long, requires = "table", value_name = "DICE")]
    pub dice: Option<String>,
    /// Make a procedure
    #[arg(long, group = "kind")]
    pub procedure: bool,
    /// Make a whole drive, as a pack of its own
    #[arg(long, group = "kind")]
    pub drive: bool,
}
