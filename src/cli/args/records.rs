//! The arguments of the commands that read the journal, write it out, or bring records in.

use std::path::PathBuf;

use clap::Args;

use crate::campaign::{Audience, DecimalMark, Format};
use crate::ledger::CASH;

#[derive(Args)]
pub struct LogArgs {
    /// Show this entry in full
    #[arg(conflicts_with = "players")]
    pub entry: Option<i64>,
    /// Only the last N entries [default: 20, and all of them with --json]
    #[arg(long, value_name = "N")]
    pub last: Option<usize>,
    /// Every entry, with those undone and their undoing
    #[arg(long)]
    pub all: bool,
    /// Show each entry's working
    #[arg(long)]
    pub full: bool,
    #[command(flatten)]
    pub audience: ForWhom,
}

#[derive(Args)]
pub struct LedgerArgs {
    /// The store to show
    #[arg(long, default_value = CASH)]
    pub unit: String,
    /// Only the last N lines [default: 20, and all of them with --json]
    #[arg(long, value_name = "N")]
    pub last: Option<usize>,
    /// Every line
    #[arg(long, conflicts_with = "last")]
    pub all: bool,
    /// Only lines that mention this
    #[arg(long, value_name = "TEXT")]
    pub find: Option<String>,
    #[command(flatten)]
    pub audience: ForWhom,
}

#[derive(Args)]
pub struct ForWhom {
    /// Only what players may see
    #[arg(long)]
    pub players: bool,
}

impl ForWhom {
    pub fn get(&self) -> Audience {
        if self.players { Audience::Players } else { Audience::GameMaster }
    }
}

#[derive(Args)]
pub struct ExportArgs {
    #[arg(long, ignore_case = true)]
    pub format: Format,
    /// Write it to this file
    #[arg(short, long, value_name = "FILE")]
    pub out: Option<PathBuf>,
    /// Write over that file, if it is there already
    #[arg(long, requires = "out")]
    pub replace: bool,
    #[command(flatten)]
    pub audience: ForWhom,
}

#[derive(Args)]
pub struct ImportArgs {
    /// A CSV with the columns date, description and amount, or income and expense
    pub file: PathBuf,
    /// The decimal mark, where the file leaves it in doubt
    #[arg(long, value_name = "MARK")]
    pub decimal: Option<DecimalMark>,
    /// Keep the rows, and leave the cash as it is, since it holds them already
    #[arg(long)]
    pub history: bool,
    /// Add the amounts to the cash, even if the sheet ends on the cash that there is
    #[arg(long, conflicts_with = "history")]
    pub add: bool,
    /// Only show the preview
    #[arg(long)]
    pub dry_run: bool,
}

#[derive(Args)]
pub struct RestoreArgs {
    /// From `export --format jsonl`
    pub file: PathBuf,
    /// A new folder
    pub dir: PathBuf,
}
