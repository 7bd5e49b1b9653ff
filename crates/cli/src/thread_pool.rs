//! Shares work out among the machine's cores, and shows the progress of a long run.

use std::io::IsTerminal;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget};
use rayon::prelude::*;
use swizzle_compiler::Workers;

/// As much as a main thread has, so that deep nesting behaves alike on every thread.
const STACK_BYTES: usize = 16 << 20;
/// A shorter run shows no progress bar.
const PATIENCE: Duration = Duration::from_millis(400);

pub struct ThreadPool;

impl Workers for ThreadPool {
    /// One piece of work starts no thread.
    fn run(&self, count: usize, work: &(dyn Fn(usize) + Sync)) {
        if count < 2 {
            return (0..count).for_each(work);
        }
        // This fails only if the pool exists already.
        let _ = rayon::ThreadPoolBuilder::new()
            .stack_size(STACK_BYTES)
            .use_current_thread()
            .build_global();
        let bar = std::io::stderr().is_terminal().then(|| {
            ProgressBar::with_draw_target(Some(count as u64), ProgressDrawTarget::hidden())
        });
        (0..count).into_par_iter().with_max_len(1).for_each(|position| {
            work(position);
            if let Some(bar) = &bar {
                if bar.is_hidden() && bar.elapsed() > PATIENCE {
                    bar.set_draw_target(ProgressDrawTarget::stderr());
                }
                bar.inc(1);
            }
        });
        if let Some(bar) = bar {
            bar.finish_and_clear();
        }
    }
}
