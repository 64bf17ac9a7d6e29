//! `new` and `run`.

use clap::CommandFactory;
use serde_json::json;

use crate::campaign::{self, Assignment, Attempt, Beginning, CommandWords, Finished, Game, Order, PlayOptions};
use crate::cli::args::{Cli, NewArgs, RunArgs};
use crate::cli::context::Context;
use crate::cli::page::{BOLD, DIM};
use crate::cli::prompts::Conversation;
use crate::cli::show;
use crate::names::input::{AT, CASH};
use crate::{Error, Result};

pub fn new(args: NewArgs, context: &Context) -> Result<()> {
    let mut assignments = Assignment::parse_all(&args.assignments)?;
    if let Some(place) = &context.global.at {
        assignments.push(Assignment::new(AT, place));
    }
    if let Some(cash) = &args.cash {
        assignments.push(Assignment::new(CASH, cash));
    }
    let entry = campaign::create(&Beginning {
        folder: args.dir.clone(),
        stack: context.stack(),
        packs: context.global.packs.clone(),
        maps: context.global.maps.clone(),
        date: args.date,
        ship: args.ship,
        assignments,
    })?;
    context.answer(&entry.to_json(), |page| {
        let folder = args.dir.display();
        page.line(BOLD, format_args!("Started a campaign in {folder}, with the rules {}.", entry.rules.join(", ")));
        show::entry::rest(page, &entry.view(), 0);
        page.end().line(DIM, "The ship and crew are in ship.ron, and the settings in campaign.ron.");
        page.line(DIM, format_args!("Next: cd {folder}, then `jumptape status`, `jumptape run` or `jumptape play`."));
    })
}

pub fn run(args: RunArgs, context: &Context) -> Result<()> {
    let Some(procedure) = &args.procedure else {
        return if args.help { print_help() } else { list(&args, context) };
    };
    let game = context.game(&Assignment::overrides_in(&args.assignments))?;
    let order = Order { secret_rolls: args.secret_roll, ..Order::typed(&game.host, procedure, &args.assignments)? };
    let order = order.with_rulings(&args.rulings.modifiers, &args.rulings.rows)?;
    if args.help {
        let (situation, run) = game.ready(&order)?;
        let form = game.form_given(&situation, &run.call)?;
        return context.answer(&form, |page| show::procedure::help(page, &form));
    }
    let options = PlayOptions {
        dice: args.dice.given(),
        seed: args.dice.seed,
        secret: args.secret,
        dry_run: args.dry_run,
        answers: if args.answers.is_empty() { None } else { Some(args.answers) },
        ..PlayOptions::default()
    };
    play_to_the_end(&game, &CommandWords::of_order(&order), options, context, |options| game.run(&order, options))
}

/// Makes a run again after each of its questions, and then shows what has not been seen on the way.
pub(super) fn play_to_the_end(
    game: &Game,
    command: &CommandWords,
    options: PlayOptions,
    context: &Context,
    attempt: impl Fn(&PlayOptions) -> Result<Attempt>,
) -> Result<()> {
    let mut conversation = Conversation::new(command.to_string());
    let finished = ask_until_finished(game, &mut conversation, options, context, attempt)?;
    let entry = &finished.entry;
    let shown = conversation.already_shown(&entry.lines);
    context.answer(&entry.to_json(), |page| {
        if shown.is_none() {
            show::entry::heading(page, &entry.view());
        }
        show::entry::rest(page, &entry.view(), shown.unwrap_or(0));
        show::entry::save_status(page, &finished);
    })
}

pub(super) fn ask_until_finished(
    game: &Game,
    conversation: &mut Conversation,
    mut options: PlayOptions,
    context: &Context,
    attempt: impl Fn(&PlayOptions) -> Result<Attempt>,
) -> Result<Box<Finished>> {
    options.dice.extend(context.real_dice(game));
    options.answers = options.answers.or_else(|| first_answers(context));
    loop {
        match attempt(&options)? {
            Attempt::Finished(finished) => return Ok(finished),
            Attempt::Paused(pause) if !context.can_ask() => return Err(pause.question.unanswered("add an --answer")),
            Attempt::Paused(pause) => {
                let answer = conversation.ask(&pause.question)?;
                options = pause.answered(options, &answer);
            }
        }
    }
}

/// A run with an empty list of answers stops at its first question. One with no list asks nothing.
pub(super) fn first_answers(context: &Context) -> Option<Vec<String>> {
    if context.can_ask() { Some(Vec::new()) } else { None }
}

/// Clap's own `--help` is turned off for `run`, so that `run jump --help` can show a procedure's.
fn print_help() -> Result<()> {
    let mut cli = Cli::command();
    cli.build();
    if let Some(run) = cli.find_subcommand_mut("run") {
        run.print_help().map_err(Error::unwritten)?;
    }
    Ok(())
}

fn list(args: &RunArgs, context: &Context) -> Result<()> {
    let procedures = context.game(&[])?.procedures()?;
    context.answer(&json!({ "procedures": procedures }), |page| show::procedure::list(page, &procedures, args.all))
}
