//! piglit's compile tests: shader files whose `[config]` comment says whether they must be accepted.
//!
//! A test counts when it does not link and all the extensions that it requires are promised ones.

use std::path::Path;

use anyhow::{Result, bail};
use rayon::prelude::*;

use super::checks::{self, Diagnostic};
use super::{Report, Selection};
use crate::context::Context;
use crate::files;

/// The promised extensions that piglit's tests require.
const EXTENSIONS: &str = include_str!("../../data/piglit-extensions.txt");
const FILES_PER_PROCESS: usize = 128;

struct Test {
    /// The path inside piglit's folder.
    name: String,
    must_compile: bool,
    /// The version to assume, where the file states none.
    version: Option<&'static str>,
}

pub fn run(context: &Context, selection: &Selection) -> Result<Report> {
    let piglit = context.tools.piglit()?;
    let paths = files::with_extension(&piglit, files::STAGES);
    let mut tests: Vec<_> = paths.par_iter().filter_map(|path| Test::read(&piglit, path)).collect();
    tests.retain(|test| selection.includes(&test.name));
    tests.sort_by_key(|test| test.version);
    let same_version = tests.chunk_by(|a, b| a.version == b.version);
    let batches: Vec<_> = same_version.flat_map(|tests| tests.chunks(FILES_PER_PROCESS)).collect();
    let results: Vec<_> =
        batches.par_iter().flat_map(|batch| judge(context, &piglit, batch)).collect();
    Ok(Report::of(results))
}

pub fn is_promised(extension: &str) -> bool {
    EXTENSIONS.lines().any(|line| line == extension)
}

impl Test {
    fn read(piglit: &Path, path: &Path) -> Option<Self> {
        let text = files::read_text(path).ok()?;
        let config = text.split_once("[config]")?.1.split_once("[end config]")?.0;
        let value = |key: &str| {
            config.lines().find_map(|line| line.split_once(key)).map_or("", |(_, rest)| rest.trim())
        };

        if value("check_link:") == "true"
            || !value("require_extensions:").split_whitespace().all(is_promised)
        {
            return None;
        }
        let states_version = text.lines().any(|line| {
            line.split_once('#').is_some_and(|(before, directive)| {
                (before.trim().is_empty() || before.trim().ends_with("*/"))
                    && directive.trim().starts_with("version")
            })
        });
        let version = value("glsl_version:");
        let es = version.ends_with("es") || ["1.00", "3.00", "3.10", "3.20"].contains(&version);
        Some(Self {
            name: files::name_in(piglit, path),
            must_compile: value("expect_result:") == "pass",
            version: (!states_version).then_some(if es { "100" } else { "110" }),
        })
    }

    fn verdict(&self, first_error: Option<&Diagnostic>) -> Result<()> {
        match (self.must_compile, first_error) {
            (true, Some(error)) => {
                bail!("refused at {error}")
            }
            (false, None) => bail!("accepted"),
            _ => Ok(()),
        }
    }
}

/// Checks the batch in one process. After a crash it halves the batch until the culprit is alone.
fn judge(context: &Context, piglit: &Path, batch: &[Test]) -> Vec<(String, Result<()>)> {
    match (check(context, piglit, batch), batch) {
        (Ok(diagnostics), _) => {
            let first_error = |test: &Test| diagnostics.iter().find(|item| item.file == test.name);
            batch.iter().map(|test| (test.name.clone(), test.verdict(first_error(test)))).collect()
        }
        (Err(crash), [test]) => vec![(test.name.clone(), Err(crash))],
        (Err(_), _) => batch
            .chunks(batch.len().div_ceil(2))
            .flat_map(|half| judge(context, piglit, half))
            .collect(),
    }
}

fn check(context: &Context, piglit: &Path, batch: &[Test]) -> Result<Vec<Diagnostic>> {
    let version = batch[0].version.into_iter().flat_map(|version| ["--std", version]);
    let arguments = ["--target-env", "opengl"]
        .into_iter()
        .chain(version)
        .chain(batch.iter().map(|test| &*test.name));
    checks::errors(context, piglit, &arguments.collect::<Vec<_>>())
}
