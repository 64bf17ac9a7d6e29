//! Times the library, with no process to start, and prints a Markdown table. For whole commands, see `run.py`.

use std::hint::black_box;
use std::time::Instant;

use jumptape::campaign::{Beginning, Folder, Game, Order, PlayOptions, Selection, create};
use jumptape::dice::{Dice, Generator};
use jumptape::odds::{self, Options};
use jumptape::{Error, Result};

const BATCHES: usize = 15;
const MILLION_ROLLS_A_SECOND: f64 = 25.0;

/// Seconds a call, in the median batch.
fn seconds<T>(calls: u32, mut work: impl FnMut() -> Result<T>) -> Result<f64> {
    let mut batches = [0.0; BATCHES];
    for batch in &mut batches {
        let start = Instant::now();
        for _ in 0..calls {
            black_box(work()?);
        }
        *batch = start.elapsed().as_secs_f64() / f64::from(calls);
    }
    batches.sort_by(f64::total_cmp);
    Ok(batches[BATCHES / 2])
}

fn row<T>(what: &str, work: impl FnMut() -> Result<T>) -> Result<()> {
    println!("| {what} | {:.3} ms | | |", 1e3 * seconds(10, work)?);
    Ok(())
}

fn main() -> Result<()> {
    println!("| Benchmark | Figure | Target | Result |\n|---|---|---|---|");

    let (dice, mut generator) = ("2d6+3".parse::<Dice>()?, Generator::new(1));
    let rate = 1e-6 / seconds(1_000_000, || black_box(&dice).roll(&mut generator))?;
    let result = if rate >= MILLION_ROLLS_A_SECOND { "met" } else { "**missed**" };
    println!("| Rolling a parsed `2d6+3` | {rate:.0} million a second | {MILLION_ROLLS_A_SECOND} million | {result} |");

    let scratch = tempfile::tempdir().map_err(|cause| Error::io("create", &std::env::temp_dir(), &cause))?;
    create(&Beginning { folder: scratch.path().to_owned(), ..Beginning::default() })?;
    let selection = Selection { folder: Some(Folder::require(Some(scratch.path()))?), ..Selection::default() };
    let game = Game::open(selection.clone())?;
    let jump = Order::bare("jump");
    let dry_run = PlayOptions { seed: Some(1), dry_run: true, ..PlayOptions::default() };
    let payment = Order::new("pay", &["amount=5", "for=tea"])?;

    row("Opening a campaign", || Game::open(selection.clone()))?;
    row("Its status", || game.status(&game.head()?))?;
    row("A jump, not saved", || game.run(&jump, &dry_run))?;
    row("A payment, saved", || game.run(&payment, &PlayOptions::default()))?;
    row("Opening it and working out a jump's odds", || {
        let game = Game::open(selection.clone())?;
        odds::of_procedure(&game.host, &game.situation()?, &jump.prepare(&game.host)?, &Options::default())
    })
}
