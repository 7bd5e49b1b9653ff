//! Packed and fixed shaders draw the pixels that the originals do, on Mesa's OpenGL.

use std::path::Path;

use anyhow::{Context as _, Result, ensure};
use rayon::prelude::*;
use serde_json::Value;

use super::pairs::{self, Pair};
use crate::conformance::judge::Judge;
use crate::conformance::piglit_execution::shader_runner;
use crate::conformance::{Report, Selection, expect_equal};
use crate::context::Context;
use crate::files;
use crate::process::Run;

const FILES: [&str; 2] = ["pair.vert", "pair.frag"];
/// Pixels are compared on a grid of this many a side.
const GRID: usize = 8;

pub fn pixels(context: &Context, selection: &Selection) -> Result<Report> {
    let (judge, piglit) = (Judge::with_mesa(context)?, context.tools.piglit()?);
    let seeds =
        (0..if selection.full { 300 } else { 40 }).map(|number| selection.seed * 10_000 + number);
    let seeds: Vec<_> = seeds
        .map(|seed| (format!("seed-{seed}"), seed))
        .filter(|(name, _)| selection.includes(name))
        .collect();
    let results: Vec<_> = seeds
        .into_par_iter()
        .map(|(name, seed)| (name, compare(context, &judge, &piglit, seed)))
        .collect();
    let packed = results.iter().filter(|(_, result)| matches!(result, Ok(true))).count();
    Ok(Report::of(results.into_iter().map(|(name, result)| (name, result.map(drop))))
        .note(format!("pack changed {packed}")))
}

/// Returns whether `pack` found anything to change.
fn compare(context: &Context, judge: &Judge, piglit: &Path, seed: u64) -> Result<bool> {
    let (pair, folder) = (pairs::generate(seed), tempfile::tempdir()?);
    std::fs::write(folder.path().join(FILES[0]), &pair.vertex)?;
    std::fs::write(folder.path().join(FILES[1]), &pair.fragment)?;
    let run = |arguments: &[&str]| -> Result<Value> {
        Ok(serde_json::from_str(
            &context
                .swizzle()
                .current_dir(&folder)
                .args(arguments)
                .args(["--format", "json"])
                .args(FILES)
                .text()?,
        )?)
    };
    let draw = |members: &Value, key| draw(judge, piglit, folder.path(), &pair, members, key);
    let layout = run(&["layout"])?;
    let original = draw(&layout[0]["members"], "offset")?;
    let pack: &[&str] =
        if seed.is_multiple_of(2) { &["pack", "--write", "--fuse"] } else { &["pack", "--write"] };
    let packed = run(pack)?;
    let (members, key) = packed["blocks"]
        .get(0)
        .map_or((&layout[0]["members"], "offset"), |block| (&block["members"], "new_offset"));
    expect_equal(&draw(members, key)?, &original).context("after pack")?;
    ensure!(run(pack)?["diff"] == "", "packing again changes more");
    run(&["check", "--fix", "--warn", "cost,style"])?;
    expect_equal(&draw(members, key)?, &original).context("after check --fix")?;
    Ok(packed["diff"] != "")
}

/// The colours that the pair in `folder` draws, with each member written at its `key` in `members`.
fn draw(
    judge: &Judge,
    piglit: &Path,
    folder: &Path,
    pair: &Pair,
    members: &Value,
    key: &str,
) -> Result<Vec<String>> {
    let [vertex, fragment] = FILES.map(|name| files::read_text(&folder.join(name)));
    let mut test = format!(
        "[require]\nGLSL >= 4.30\n[vertex shader]\n{}\n[fragment shader]\n{}\n[test]\nssbo 0 256\n",
        vertex?, fragment?
    );
    for (position, (name, width)) in pair.members.iter().enumerate() {
        let member = members
            .as_array()
            .into_iter()
            .flatten()
            .find(|it| it["name"] == **name)
            .context("a member is missing")?;
        for lane in 0..u64::from(*width) {
            let offset = member[key].as_u64().context("an offset is missing")? + 4 * lane;
            test += &format!(
                "ssbo 0 subdata float {offset} {}\n",
                0.25 * position as f32 - 0.375 * lane as f32
            );
        }
    }
    probed_colours(judge, piglit, test)
}

/// Ends a piglit test by drawing over the whole window, runs it, and gives the colours on a grid.
pub(super) fn probed_colours(
    judge: &Judge,
    piglit: &Path,
    mut test: String,
) -> Result<Vec<String>> {
    test += "draw rect -1 -1 2 2\n";
    // The runner prints a pixel only when a probe fails, so each asks for a colour that none can have.
    test.extend((0..GRID * GRID).map(|at| {
        format!("probe rgba {} {} 9 9 9 9\n", 7 + 31 * (at % GRID), 11 + 31 * (at / GRID))
    }));
    let output = shader_runner(piglit, &judge.file("shader_test", &test)?).output()?;
    let text = String::from_utf8_lossy(&output.stdout);
    let colours: Vec<_> =
        text.lines().filter(|line| line.contains("Observed")).map(str::to_owned).collect();
    ensure!(
        colours.len() == GRID * GRID,
        "it did not draw: {text}{}",
        String::from_utf8_lossy(&output.stderr)
    );
    ensure!(colours.iter().any(|it| *it != colours[0] || !it.ends_with(" 0")), "it drew nothing");
    Ok(colours)
}
