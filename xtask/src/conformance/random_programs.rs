//! Seeded random compute programs give the same results on Mesa from our SPIR-V as from glslang's.

use anyhow::{Context as _, Result, ensure};
use rayon::prelude::*;

use super::judge::{Buffer, Judge, check_each_level};
use super::{Report, Selection, expect_equal, random_program};
use crate::context::Context;

pub fn run(context: &Context, selection: &Selection) -> Result<Report> {
    let judge = Judge::with_mesa(context)?;
    let count = if selection.full { 100 } else { 8 };
    let mut seeds: Vec<_> = (0..count)
        .map(|n| selection.seed * 10_000 + n)
        .map(|seed| (format!("seed-{seed}"), seed))
        .collect();
    seeds.retain(|(name, _)| selection.includes(name));
    let kept = context.tools.folder("failed-programs")?;
    let results: Vec<_> = seeds
        .into_par_iter()
        .map(|(name, seed)| {
            let text = random_program::generate(seed);
            let result = compare(&judge, &text, seed).with_context(|| {
                let path = kept.join(format!("{name}.comp"));
                std::fs::write(&path, &text)
                    .map_or_else(|error| error.to_string(), |()| path.display().to_string())
            });
            (name, result)
        })
        .collect();
    Ok(Report::of(results))
}

fn compare(judge: &Judge, text: &str, seed: u64) -> Result<()> {
    let source = judge.file("comp", text)?;
    let reference = judge.reference(&source, "vulkan1.1")?;
    let [plain, optimized] = judge.build_each_level(&source, "vulkan1.1", &[])?;
    let mut random = fastrand::Rng::with_seed(seed);
    let words: Vec<_> = (0..random_program::WORDS).map(|_| random.u32(..16)).collect();
    let buffers = [Buffer::storage([0; 256]), Buffer::storage(words.clone())];
    let results = judge.execute(&[&reference, &plain, &optimized], &buffers)?;
    ensure!(results[0] != words, "the program wrote nothing");
    check_each_level(&results[1..], |found| expect_equal(found, &results[0]))
}
