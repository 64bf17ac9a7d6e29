//! Trials on all cores, with the same answer for a seed whatever their number.

use std::ops::Range;
use std::panic::resume_unwind;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;

use crate::dice::Generator;
use crate::{Error, Result, error, text};

/// Told how many trials are done, and out of how many.
pub type Progress = Arc<dyn Fn(u64, u64) + Send + Sync>;

const MOST_TRIALS: u64 = 1_000_000_000;
/// How many pieces the work is cut into, at most. Each has its own stream of dice.
const BATCHES: u64 = 256;
/// Procedures nest deeply, and each level is several frames of the host's.
const STACK_BYTES: usize = 16 << 20;

/// Each thread makes its own worker with `start`, since a Lua state cannot be shared. `finish`
/// turns a worker into its tally; adding tallies up must not depend on their order.
pub fn in_parallel<Worker, Tally: Send>(
    trials: u64,
    seed: u64,
    progress: Option<&Progress>,
    start: impl Fn() -> Result<Worker> + Sync,
    batch: impl Fn(&mut Worker, Range<u64>, Generator) -> Result<()> + Sync,
    finish: impl Fn(Worker) -> Tally + Sync,
) -> Result<Vec<Tally>> {
    if !(1..=MOST_TRIALS).contains(&trials) {
        return Err(error!("cannot run {} trials", text::grouped(trials))
            .hint(format!("ask for 1 to {}", text::grouped(MOST_TRIALS))));
    }
    let size = trials.div_ceil(BATCHES);
    let batches = trials.div_ceil(size);
    let (next, done) = (AtomicU64::new(0), AtomicU64::new(0));
    let work = || -> Result<Tally, (u64, Error)> {
        let mut worker = start().map_err(|error| (0, error))?;
        loop {
            let index = next.fetch_add(1, Relaxed);
            if index >= batches {
                return Ok(finish(worker));
            }
            let range = index * size..trials.min((index + 1) * size);
            let count = range.end - range.start;
            if let Err(error) = batch(&mut worker, range, Generator::stream(seed, index)) {
                // No thread is to start another batch.
                next.store(BATCHES, Relaxed);
                return Err((index, error));
            }
            if let Some(report) = progress {
                report(done.fetch_add(count, Relaxed) + count, trials);
            }
        }
    };
    let cores = thread::available_parallelism().map_or(1, usize::from).min(batches as usize);
    let mut results = on_threads(cores, work)?;
    // The earliest batch's error is the one that a single core would have met.
    results.sort_by_key(|result| result.as_ref().err().map(|(index, _)| *index));
    results.into_iter().map(|result| result.map_err(|(_, error)| error)).collect()
}

fn on_threads<T: Send>(count: usize, work: impl Fn() -> T + Sync) -> Result<Vec<T>> {
    thread::scope(|scope| {
        let mut threads = Vec::new();
        for _ in 0..count {
            let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, &work);
            threads.push(thread.map_err(|cause| error!("cannot start a thread: {cause}"))?);
        }
        Ok(threads.into_iter().map(|thread| thread.join().unwrap_or_else(|panic| resume_unwind(panic))).collect())
    })
}
