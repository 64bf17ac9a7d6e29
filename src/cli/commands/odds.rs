//! `odds` and `forecast`.

use std::io::IsTerminal;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use maud::Markup;

use super::{Context, split_stack};
use crate::campaign::Order;
use crate::cli::args::{self, LabArgs};
use crate::cli::page::{self, BOLD, DIM};
use crate::cli::show;
use crate::dice::Generator;
use crate::draw::{self, Caption};
use crate::lab::{self, Outlook, Table, Variations};
use crate::odds::{Condition, Options, Progress};
use crate::time::Calendar;
use crate::{Error, Result, error, text};

pub fn odds(args: &args::OddsArgs, context: &Context) -> Result<()> {
    let lab = &args.lab;
    let options = |calendar: Option<&Calendar>| -> Result<Options> {
        let given = args.given.iter().map(|condition| Condition::parse(condition, calendar)).collect::<Result<_>>()?;
        Ok(Options { trials: args.trials, seed: seed(lab), given, progress: progress(), ..Options::default() })
    };
    let subject = args.subject.joined();
    let mut study = if lab::is_procedure_name(&args.subject.first) {
        let game = context.game(&[])?;
        lab::procedure_odds(
            &game,
            &order(&args.subject.first, &args.subject.rest, lab)?,
            &variations(lab),
            &options(Some(&game.rules().calendar))?,
        )?
    } else if lab.vary.is_empty() {
        lab::dice_odds(&[std::slice::from_ref(&subject), &lab.versus].concat(), &options(None)?)?
    } else {
        return Err(error!("dice have no inputs to vary")
            .hint("put expressions side by side with --vs, as in: odds 2d6 --vs 1d12"));
    };

    if let Some((odds, rules)) = study.only() {
        let fields = odds.shown_fields(rules, &args.fields)?;
        let subtitle =
            [study.rows[0].rules.as_ref().map(|_| study.rows[0].side.clone()), Some(odds.method.to_string())];
        let subtitle = subtitle.into_iter().flatten().collect::<Vec<_>>().join(", ");
        let charts = || odds.charts(rules, &fields);
        save_svg(lab.svg.as_deref(), || draw::odds(Caption { title: &subject, subtitle: &subtitle }, &charts()))?;
        if lab.csv {
            let rows = fields.iter().flat_map(|&name| {
                odds.fields[name]
                    .values
                    .iter()
                    .map(move |(value, p)| vec![name.to_owned(), value.to_cell(), p.to_string()])
            });
            return page::print_with(|out| {
                lab::write_csv(
                    out,
                    [["field", "value", "probability"].map(str::to_owned).to_vec()].into_iter().chain(rows),
                )
            });
        }
        let chosen = (!args.fields.is_empty()).then(|| odds.only(&fields));
        return context.answer(chosen.as_ref().unwrap_or(odds), |page| {
            page.put(BOLD, &subject).line(DIM, format_args!("  {subtitle}"));
            show::odds::odds(page, odds, &charts());
        });
    }
    let table = Table::of_odds(&study, &args.fields)?;
    let subtitle = table.method();
    save_svg(lab.svg.as_deref(), || draw::study(Caption { title: &subject, subtitle }, &table))?;
    if lab.csv {
        return page::print_with(|out| table.write_csv(out));
    }
    for odds in study.rows.iter_mut().filter_map(|row| row.answer.as_mut().ok()).filter(|_| !args.fields.is_empty()) {
        odds.fields.retain(|name, _| args.fields.iter().any(|wanted| text::same_name(name, wanted)));
    }
    context.answer(&study, |page| {
        page.put(BOLD, &subject).line(DIM, format_args!("  {subtitle}")).end();
        show::odds::table(page, &table, &study.notes);
    })
}

pub fn forecast(args: &args::ForecastArgs, context: &Context) -> Result<()> {
    let lab = &args.lab;
    let outlook = Outlook { span: args.span.clone(), trials: args.trials, seed: seed(lab), progress: progress() };
    let order = order(&args.turn, &args.assignments, lab)?;
    let study =
        lab::study(&context.game(&[])?, &order, &variations(lab), |game, order| lab::forecast(game, order, &outlook))?;
    let (table, title) = (Table::of_forecasts(&study), format!("Cash over {}", args.span));
    let subtitle = study
        .rows
        .iter()
        .find_map(|row| row.answer.as_ref().ok())
        .map(|forecast| forecast.method.to_string())
        .unwrap_or_default();
    save_svg(lab.svg.as_deref(), || draw::forecast(Caption { title: &title, subtitle: &subtitle }, &study))?;
    match study.only() {
        Some((forecast, _)) if lab.csv => {
            let heading = ["date", "5%", "25%", "median", "75%", "95%"].map(str::to_owned).to_vec();
            let rows = forecast.bands.iter().map(|band| {
                [band.date.clone()].into_iter().chain(band.percentiles.map(|cash| cash.to_string())).collect()
            });
            page::print_with(|out| lab::write_csv(out, [heading].into_iter().chain(rows)))
        }
        None if lab.csv => page::print_with(|out| table.write_csv(out)),
        Some((forecast, rules)) => context.answer(forecast, |page| {
            show::odds::forecast(page.line(BOLD, &title).line(DIM, &subtitle).end(), forecast, rules)
        }),
        None => context.answer(&study, |page| {
            show::odds::table(page.line(BOLD, &title).line(DIM, &subtitle).end(), &table, &study.notes)
        }),
    }
}

fn order(procedure: &str, words: &[String], lab: &LabArgs) -> Result<Order> {
    Ok(Order {
        modifiers: lab.rulings.modifiers.clone(),
        rows: lab.rulings.rows.clone(),
        ..Order::new(procedure, words)?
    })
}

fn variations(lab: &LabArgs) -> Variations {
    Variations { vary: lab.vary.clone(), versus: lab.versus.iter().map(|stack| split_stack(stack)).collect() }
}

fn seed(lab: &LabArgs) -> u64 {
    lab.seed.unwrap_or_else(Generator::fresh_seed)
}

/// A picture is made again and again under one name, so this replaces one. Any other file is safe.
pub fn save_svg(path: Option<&Path>, draw: impl FnOnce() -> Markup) -> Result<()> {
    let Some(path) = path else { return Ok(()) };
    if path.exists() && !path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("svg")) {
        return Err(
            error!("{} is there already, and is not an SVG", path.display()).hint("give a name that ends in .svg")
        );
    }
    std::fs::write(path, draw().into_string() + "\n").map_err(|cause| Error::io("write", path, &cause))
}

/// A bar that appears only once the work has turned out to be slow.
fn progress() -> Option<Progress> {
    const PATIENCE: Duration = Duration::from_millis(300);
    let (start, bar) = (Instant::now(), std::sync::OnceLock::new());
    let report = move |done: u64, total: u64| {
        if start.elapsed() > PATIENCE {
            let style = || {
                ProgressStyle::with_template("sampling {wide_bar} {human_pos} of {human_len}")
                    .unwrap_or_else(|_| ProgressStyle::default_bar())
            };
            let bar: &ProgressBar =
                bar.get_or_init(|| ProgressBar::new(total).with_style(style()).with_finish(ProgressFinish::AndClear));
            bar.set_length(total);
            bar.set_position(done);
            if done == total {
                bar.finish_and_clear();
                bar.reset();
            }
        }
    };
    std::io::stderr().is_terminal().then(|| Arc::new(report) as Progress)
}
