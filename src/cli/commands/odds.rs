use super::Context;
use crate::Result;
use crate::campaign::Order;
use crate::cli::args;
use crate::cli::page::{BOLD, DIM};
use crate::cli::show;
use crate::dice::{Dice, Generator};
use crate::odds::{self, Options};

pub fn odds(args: &args::Odds, context: &Context) -> Result<()> {
    let options =
        Options { trials: args.trials, seed: args.seed.unwrap_or_else(Generator::fresh_seed), ..Options::default() };
    let first = &args.subject.first;
    let is_name = first.starts_with(|c: char| c.is_alphabetic())
        && first.chars().all(|c| c.is_alphanumeric() || "_-".contains(c))
        && first.parse::<Dice>().is_err();
    let (odds, rules) = if is_name {
        let order = Order {
            modifiers: args.rulings.modifiers.clone(),
            rows: args.rulings.rows.clone(),
            ..Order::new(first, &args.subject.rest)?
        };
        let game = context.game(&order.overrides())?;
        let world = game.world()?;
        (odds::of_procedure(&game.host, &world, &order.prepare(&game.host)?, &options)?, Some(game.rules().clone()))
    } else {
        (odds::of_dice(&args.subject.joined().parse()?, &options)?, None)
    };
    let charts = odds.charts(rules.as_deref(), &[])?;
    context.answer(&odds, |page| {
        page.put(BOLD, args.subject.joined()).line(DIM, format_args!("  {}", show::odds::method(odds.method)));
        show::odds::odds(page, &odds, &charts);
    })
}
