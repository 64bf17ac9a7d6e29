//! The command-line face: parse, call the library, render.

mod args;
mod commands;
mod complete;
mod context;
mod page;
mod prompts;
mod show;
mod svg_file;

use std::mem::ManuallyDrop;
use std::process::ExitCode;

use clap::Parser;

use crate::error::Kind;

pub fn main() -> ExitCode {
    let cli = args::Cli::parse();
    // Never dropped: taking the rules apart would only delay the exit.
    let context = ManuallyDrop::new(context::Context::new(cli.global));
    match commands::dispatch(cli.command, &context) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if error.kind == Kind::OutputClosed => ExitCode::SUCCESS,
        Err(error) => {
            show::error(&error);
            ExitCode::FAILURE
        }
    }
}
