//! `roll`: plain dice, or a table of the rules.

use std::rc::Rc;

use serde_json::json;

use super::run::{ask_until_finished, first_answers};
use crate::campaign::{Assignment, Folder, Order, PlayOptions};
use crate::cli::args::RollArgs;
use crate::cli::context::Context;
use crate::cli::page::PLAIN;
use crate::cli::prompts::Conversation;
use crate::cli::show;
use crate::dice::{Dice, Generator};
use crate::names::input::TABLE;
use crate::names::result::ROW;
use crate::script::{Event, Interview, Line, LineKind, Tape};
use crate::{Result, error, lab};

pub fn roll(args: &RollArgs, context: &Context) -> Result<()> {
    if lab::is_a_name(&args.expression.first) {
        return roll_on_table(args, context);
    }
    args.rulings.expect_none_for_plain_dice()?;
    if args.save || args.secret {
        return Err(error!("only a roll on a table can be saved").hint("write it down with `run note TEXT`"));
    }
    roll_dice(&args.expression.joined().parse()?, args, context)
}

fn roll_dice(dice: &Dice, args: &RollArgs, context: &Context) -> Result<()> {
    let seed = args.dice.seed.unwrap_or_else(Generator::fresh_seed);
    let mut conversation = Conversation::new(dice.to_string());
    let mut answers = first_answers(context);
    let rolled = loop {
        let interview = answers.map(|answers| Rc::new(Interview::new(answers)));
        let outcome = Tape::new(Generator::new(seed), &args.dice.given(), interview.clone()).roll(dice);
        let Some(question) = interview.and_then(|interview| interview.take_question()) else { break outcome? };
        let answer = conversation.ask(&question)?;
        answers = Some(question.answers_with(&answer));
    };
    let working = rolled.words().to_string();
    let json = json!({ "total": rolled.total, "working": working, "faces": rolled.faces, "seed": seed });
    context.answer(&json, |page| {
        page.line(PLAIN, &working);
    })
}

fn roll_on_table(args: &RollArgs, context: &Context) -> Result<()> {
    let (typed, rulings) = (&args.expression, &args.rulings);
    let game = context.game(&Assignment::overrides_in(&typed.rest))?;
    let order = Order::of_table(&game.host, &typed.first, &typed.rest, &rulings.modifiers, &rulings.rows)?;
    let saves = args.save || args.secret;
    if saves && game.selection.folder.is_none() {
        return Err(Folder::needed());
    }
    // There is only one roll, so one number is its total.
    let mut dice = args.dice.given();
    let table = order.assignments.iter().find(|given| given.name == TABLE).map(|given| given.value.clone());
    for given in dice.iter_mut().filter(|given| given.label.is_none()) {
        given.label.clone_from(&table);
    }
    let options =
        PlayOptions { dice, seed: args.dice.seed, secret: args.secret, dry_run: !saves, ..PlayOptions::default() };
    let mut conversation = Conversation::new(typed.joined());
    let finished = ask_until_finished(&game, &mut conversation, options, context, |options| game.run(&order, options))?;

    let entry = &finished.entry;
    let lines: Vec<Line> = entry.lines.iter().filter(|line| line.kind() != LineKind::Inputs).cloned().collect();
    let rolled = lines.iter().find_map(|line| if let Event::Roll(rolled) = &line.event { Some(rolled) } else { None });
    let json = json!({
        "row": entry.report.result.get(ROW),
        "total": rolled.map(|rolled| rolled.total),
        "working": rolled.map(|rolled| rolled.words().to_string()),
        "faces": rolled.map(|rolled| &rolled.faces),
        "seed": entry.seed,
        "entry": saves.then(|| entry.to_json()),
    });
    context.answer(&json, |page| {
        show::entry::working(page, &lines);
        if saves {
            show::entry::save_status(page, &finished);
        }
    })
}
