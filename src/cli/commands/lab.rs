//! `odds` and `forecast`.

use std::io::IsTerminal;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::campaign::Order;
use crate::cli::args::{ForecastArgs, LabArgs, OddsArgs};
use crate::cli::context::Context;
use crate::cli::svg_file::save_svg;
use crate::cli::{page, show};
use crate::dice::Generator;
use crate::lab::{self, Findings, ForecastQuestion, LabSetup, OddsQuestion, Topic};
use crate::odds::Progress;
use crate::{Result, draw};

/// How long work goes on before a bar shows its progress.
const PATIENCE: Duration = Duration::from_millis(300);

pub fn odds(args: &OddsArgs, context: &Context) -> Result<()> {
    let subject = &args.subject;
    let rulings = &args.lab.rulings;
    // Plain dice need no rules, so they are loaded only for a procedure.
    let game;
    let topic = if lab::is_a_name(&subject.first) {
        game = context.game(&[])?;
        let (name, words) = (&subject.first, &subject.rest);
        Topic::Procedure(
            &game,
            Order::of_procedure_or_table(&game.host, name, words, &rulings.modifiers, &rulings.rows)?,
        )
    } else {
        rulings.expect_none_for_plain_dice()?;
        Topic::Dice(subject.joined())
    };
    let findings = lab::odds(&OddsQuestion {
        topic,
        given: args.given.clone(),
        fields: args.fields.clone(),
        trials: args.trials,
        setup: setup(&args.lab),
    })?;
    put_out(&findings, &args.lab, context)
}

pub fn forecast(args: &ForecastArgs, context: &Context) -> Result<()> {
    let game = context.game(&[])?;
    let rulings = &args.lab.rulings;
    let turn =
        Order::typed(&game.host, &args.turn, &args.assignments)?.with_rulings(&rulings.modifiers, &rulings.rows)?;
    let question = ForecastQuestion { turn, span: args.span.clone(), trials: args.trials, setup: setup(&args.lab) };
    let findings = lab::forecast(&game, &question)?;
    put_out(&findings, &args.lab, context)
}

fn setup(args: &LabArgs) -> LabSetup {
    LabSetup {
        vary: args.vary.clone(),
        versus: args.versus.clone(),
        seed: args.seed.unwrap_or_else(Generator::fresh_seed),
        progress: if std::io::stderr().is_terminal() { Some(progress_bar()) } else { None },
    }
}

fn put_out(findings: &Findings, args: &LabArgs, context: &Context) -> Result<()> {
    if let Some(path) = &args.svg {
        save_svg(path, draw::findings(findings))?;
    }
    if args.csv || context.global.json {
        for note in findings.notes() {
            show::notice(note);
        }
    }
    if args.csv {
        return page::print_with(|out| findings.write_csv(out));
    }
    context.answer(findings, |page| show::lab::findings(page, findings))
}

/// It appears only once the work has turned out to be slow.
fn progress_bar() -> Progress {
    let start = Instant::now();
    let bar = OnceLock::new();
    Arc::new(move |done: u64, total: u64| {
        if start.elapsed() < PATIENCE {
            return;
        }
        let bar = bar.get_or_init(|| new_bar(total));
        bar.set_length(total);
        bar.set_position(done);
        if done == total {
            bar.finish_and_clear();
            bar.reset();
        }
    })
}

fn new_bar(total: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("sampling {wide_bar} {human_pos} of {human_len}");
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(total).with_style(style).with_finish(ProgressFinish::AndClear)
}
