//! `new`, `run` and `roll`.

use std::rc::Rc;

use clap::CommandFactory;
use serde_json::json;

use super::Context;
use crate::Result;
use crate::campaign::{self, Assignment, Beginning, Entry, Game, Order};
use crate::cli::args::{self, Cli};
use crate::cli::page::{BOLD, DIM, PLAIN};
use crate::cli::show;
use crate::dice::{Dice, Generator};
use crate::script::{Person, Tape};

pub fn new(args: args::NewArgs, context: &Context) -> Result<()> {
    let mut assignments = args.assignments.iter().map(|word| word.parse()).collect::<Result<Vec<_>>>()?;
    let flags = [("at", context.global.at.clone()), ("cash", args.cash)];
    assignments
        .extend(flags.into_iter().filter_map(|(name, value)| Some(Assignment { name: name.into(), value: value? })));
    let (stack, packs) = (context.stack(), context.global.packs.clone());
    let entry = campaign::create(&Beginning {
        folder: args.dir.clone(),
        stack,
        packs,
        maps: context.global.maps.clone(),
        date: args.date,
        ship: args.ship,
        assignments,
    })?;
    context.answer(&entry, |page| {
        let folder = args.dir.display();
        page.line(BOLD, format_args!("Started a campaign in {folder}, with the rules {}.", entry.rules.join(", ")));
        show::entry::rest(page, &entry, 0);
        page.end().line(DIM, "The ship and crew are in ship.ron, and the settings in campaign.ron.");
        page.line(DIM, format_args!("Next: cd {folder}, then `jumptape status`, `jumptape run` or `jumptape play`."));
    })
}

pub fn run(args: args::RunArgs, context: &Context) -> Result<()> {
    let Some(procedure) = &args.procedure else { return list(&args, context) };
    let order = Order {
        dice: args.dice.dice,
        seed: args.dice.seed,
        modifiers: args.rulings.modifiers,
        rows: args.rulings.rows,
        secret_rolls: args.secret_roll,
        secret: args.secret,
        dry_run: args.dry_run,
        ..Order::new(procedure, &args.assignments)?
    };
    let game = context.game(&order.overrides())?;
    if args.help {
        let form = game.form_given(&game.situation()?, &order.prepare(&game.host)?)?;
        return context.answer(&form, |page| show::procedure::help(page, &form));
    }
    at_the_table(&game, order, context, |order| game.run(order))
}

/// Plays an order with whoever is at the terminal, and shows what they have not seen on the way.
pub(super) fn at_the_table(
    game: &Game,
    mut order: Order,
    context: &Context,
    play: impl FnOnce(&Order) -> Result<Entry>,
) -> Result<()> {
    order.dice.extend(context.real_dice(game));
    let prompts = context.prompts(order.command());
    order.person = prompts.clone().map(|person| person as Rc<dyn Person>);
    let entry = play(&order)?;
    let shown = prompts.and_then(|person| person.shown_of(&entry));
    context.answer(&entry, |page| {
        if shown.is_none() {
            show::entry::heading(page, &entry);
        }
        show::entry::rest(page, &entry, shown.unwrap_or(0));
        show::entry::fate(page, game, &order, &entry);
    })
}

fn list(args: &args::RunArgs, context: &Context) -> Result<()> {
    if args.help {
        let mut cli = Cli::command();
        cli.build();
        return cli.find_subcommand_mut("run").map_or(Ok(()), |run| run.print_help()).map_err(crate::Error::unwritten);
    }
    let procedures = context.game(&[])?.procedures()?;
    context.answer(&json!({ "procedures": procedures }), |page| show::procedure::list(page, &procedures, args.all))
}

pub fn roll(args: args::RollArgs, context: &Context) -> Result<()> {
    let dice: Dice = args.expression.joined().parse()?;
    let seed = args.dice.seed.unwrap_or_else(Generator::fresh_seed);
    let person = context.prompts(dice.to_string()).map(|person| person as Rc<dyn Person>);
    let mut tape = Tape::new(Generator::new(seed)).with_person(person);
    args.dice.dice.iter().for_each(|faces| tape.give(faces));
    let (total, working, tape) = tape.roll(&dice)?;
    context.answer(&json!({ "total": total, "working": working, "tape": tape, "seed": seed }), |page| {
        _ = page.line(PLAIN, &working)
    })
}
