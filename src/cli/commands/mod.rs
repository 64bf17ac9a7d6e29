//! Each command: call the library, then show what it says.

mod history;
mod lab;
mod new_rule;
mod play;
mod roll;
mod rules;
mod run;
mod serve;
mod transfer;
mod travel;

use clap::CommandFactory;
use clap_complete::Shell;

use super::args::{Cli, Command};
use super::context::Context;
use super::page;
use crate::Result;

pub fn dispatch(command: Command, context: &Context) -> Result<()> {
    match command {
        Command::New(args) => run::new(args, context),
        Command::Run(args) => run::run(args, context),
        Command::Roll(args) => roll::roll(&args, context),
        Command::Odds(args) if args.watch => context.watch(|context| lab::odds(&args, context)),
        Command::Odds(args) => lab::odds(&args, context),
        Command::Forecast(args) => lab::forecast(&args, context),
        Command::Map(args) => travel::map(&args, context),
        Command::Route(args) => travel::route(&args, context),
        Command::Export(args) => transfer::export(&args, context),
        Command::Import(args) => transfer::import(&args, context),
        Command::Restore(args) => transfer::restore(&args, context),
        Command::Serve(args) => serve::serve(&args, context),
        Command::Play => play::play(context, dispatch),
        Command::Status => history::status(context),
        Command::Log(args) => history::log(&args, context),
        Command::Ledger(args) => history::ledger(&args, context),
        Command::Undo => history::undo(context),
        Command::Redo => history::redo(context),
        Command::Reveal { entry } => history::reveal(entry, context),
        Command::CatchUp { entry } => history::catch_up(entry, context),
        Command::Rules(command) => rules::dispatch(command, context),
        Command::Completions { shell } => completions(shell),
    }
}

fn completions(shell: Shell) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "jumptape", &mut script);
    page::print_bytes(&script)
}
