//! The command-line face: parse, call the library, render.

mod args;
mod commands;
mod complete;
mod page;
mod show;
mod table_side;

use std::process::ExitCode;

use clap::Parser;

use crate::error::Kind;

pub fn main() -> ExitCode {
    let cli = args::Cli::parse();
    match commands::dispatch(cli.command, &commands::Context::new(cli.global)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if error.kind == Kind::Unheard => ExitCode::SUCCESS,
        Err(error) => {
            show::error(&error);
            ExitCode::FAILURE
        }
    }
}
