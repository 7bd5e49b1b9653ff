//! Times commands against each other and prints a Markdown table.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

const ROUNDS: usize = 7;
/// How long each command runs in a round, at least once.
const SLICE: Duration = Duration::from_millis(60);

/// Prints each command's median time and peak memory, and both as multiples of the first command's.
///
/// The commands take turns, so that a busy machine slows them alike. Each has to succeed.
pub fn compare(title: &str, commands: Vec<(&str, Command)>) -> Result<()> {
    compare_ending_in(&[0], title, commands)
}

/// Like [`compare`], for runs of `check` that may find errors.
pub fn compare_checks(title: &str, commands: Vec<(&str, Command)>) -> Result<()> {
    compare_ending_in(&[0, 1], title, commands)
}

fn compare_ending_in(
    statuses: &[i32],
    title: &str,
    mut commands: Vec<(&str, Command)>,
) -> Result<()> {
    let memories = commands.iter().map(|(_, command)| peak_mebibytes(command, statuses));
    let memories = memories.collect::<Result<Vec<_>>>()?;
    let mut samples = vec![Vec::new(); commands.len()];
    for _ in 0..ROUNDS {
        for ((_, command), samples) in commands.iter_mut().zip(&mut samples) {
            let slice = Instant::now();
            while slice.elapsed() < SLICE {
                let start = Instant::now();
                run(command.stdout(Stdio::null()).stderr(Stdio::null()), statuses)?;
                samples.push(start.elapsed().as_secs_f64() * 1000.0);
            }
        }
    }
    let times: Vec<_> = samples.into_iter().map(median).collect();
    println!("\n| {title} | Time | Ratio | Memory | Ratio |\n|---|--:|--:|--:|--:|");
    for ((name, _), (time, memory)) in commands.iter().zip(times.iter().zip(&memories)) {
        println!(
            "| {name} | {time:.2} ms | {:.1} | {memory:.1} MiB | {:.1} |",
            time / times[0],
            memory / memories[0]
        );
    }
    Ok(())
}

pub fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

pub fn geometric_mean(ratios: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = ratios.len() as f64;
    (ratios.map(f64::ln).sum::<f64>() / count).exp()
}

fn run(command: &mut Command, statuses: &[i32]) -> Result<()> {
    let output = command.output()?;
    let is_allowed = output.status.code().is_some_and(|code| statuses.contains(&code));
    ensure!(
        is_allowed,
        "{command:?} ({}): {}",
        output.status,
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(())
}

fn peak_mebibytes(command: &Command, statuses: &[i32]) -> Result<f64> {
    let report = tempfile::NamedTempFile::new()?;
    let mut timed = Command::new("/usr/bin/time");
    if let Some(folder) = command.get_current_dir() {
        timed.current_dir(folder);
    }
    timed.args(["--quiet", "--format", "%M", "--output"]).arg(report.path());
    run(timed.arg(command.get_program()).args(command.get_args()), statuses)?;
    let kibibytes: f64 =
        std::fs::read_to_string(report.path())?.trim().parse().context("the output of `time`")?;
    Ok(kibibytes / 1024.0)
}
