//! `spirv-as` turns our assembly text of glslang's modules back into those modules.

use std::collections::HashMap;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use rayon::prelude::*;

use super::judge::Judge;
use super::{Report, Selection};
use crate::context::{Context, root};
use crate::files;
use crate::process::Run;

/// On the project's own shaders, and on glslang's tests if their folder is given.
pub fn run(context: &Context, selection: &Selection) -> Result<Report> {
    let (judge, glslang) = (Judge::new(context)?, context.tools.khronos("glslang")?);
    let name = |path: &Path| path.file_name().unwrap_or_default().display().to_string();
    let mut shaders =
        files::with_extension(&root().join("crates/spirv/tests/shaders"), files::STAGES);
    if let Some(folder) = &context.inputs.glslang_tests {
        let tests = files::with_extension(folder, files::STAGES).into_iter();
        shaders.extend(tests.filter(|path| name(path).starts_with("spv.")));
    }
    shaders.retain(|path| selection.includes(&name(path)));
    let case = |path: &Path| {
        let module = judge.file("spv", "").ok()?;
        let mut compile = Command::new(&glslang);
        compile.args(["-V", "--amb", "--aml", "--target-env", "vulkan1.3"]);
        compile.args(name(path).contains("debuginfo").then_some("-gVS"));
        compile.arg(path).arg("-o").arg(&module).text().ok()?;
        Some((name(path), compare(context, &judge, &module)))
    };
    Ok(Report::of(shaders.par_iter().filter_map(|path| case(path)).collect::<Vec<_>>()))
}

fn compare(context: &Context, judge: &Judge, module: &Path) -> Result<()> {
    let bytes = std::fs::read(module)?;
    let words: Vec<_> = bytes.as_chunks().0.iter().map(|word| u32::from_le_bytes(*word)).collect();
    let (text, again) = (swizzle_spirv::disassemble(&words), judge.file("spv", "")?);
    let mut assemble = Command::new(context.tools.khronos("spirv-as")?);
    assemble.args(["-", "-o"]).arg(&again).text_from(text.as_bytes())?;
    ensure!(canonical(context, &again)? == canonical(context, module)?, "the modules differ");
    Ok(())
}

/// The tokens of `spirv-dis`, with the ids numbered in order of appearance.
fn canonical(context: &Context, module: &Path) -> Result<Vec<String>> {
    let mut disassemble = Command::new(context.tools.khronos("spirv-dis")?);
    let text = disassemble.args(["--raw-id", "--no-header"]).arg(module).text()?;
    let mut numbers = HashMap::new();
    let renumber = |token| {
        let next = numbers.len();
        match str::starts_with(token, '%') {
            true => format!("%{}", numbers.entry(token).or_insert(next)),
            false => token.to_owned(),
        }
    };
    Ok(text.split_whitespace().map(renumber).collect())
}
