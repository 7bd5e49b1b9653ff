//! Our C library against shaderc, in a process that has compiled each shader once already.

use std::path::Path;

use anyhow::{Result, ensure};

use super::measure::median;
use crate::context::{Context, Profile, root};
use crate::files;
use crate::process::Run;
use crate::shaderc::{self, Libraries, Library};

const ROUNDS: usize = 5;

/// The `shaderc_shader_kind` of each of [`files::STAGES`].
const SHADER_KINDS: [u8; 14] = [0, 1, 2, 3, 4, 5, 27, 26, 14, 18, 15, 16, 17, 19];

/// On the Vulkan samples and the further shaders, or else on the project's own.
pub fn against_shaderc(context: &Context) -> Result<()> {
    let libraries = Libraries::new(context, Profile::Release)?;
    let timer = libraries.build_for_shaderc(&shaderc::source("timer.c"))?;
    let given = [&context.inputs.vulkan_samples, &context.inputs.shaders];
    let mut folders: Vec<_> = given.into_iter().flatten().cloned().collect();
    if folders.is_empty() {
        folders.push(root().join("crates/spirv/tests/shaders"));
    }
    folders.iter().try_for_each(|folder| compare(&libraries, &timer, folder))
}

fn compare(libraries: &Libraries, timer: &Path, folder: &Path) -> Result<()> {
    let shaders = files::with_extension(folder, files::STAGES);
    let times = |library| -> Result<Vec<f64>> {
        let mut command = libraries.command(timer, library);
        for path in &shaders {
            let stage = files::STAGES.iter().position(|it| *it == files::extension(path));
            command.args(stage.map(|stage| SHADER_KINDS[stage].to_string())).arg(path);
        }
        command.text()?.lines().map(|line| Ok(line.parse()?)).collect()
    };
    let (mut our_totals, mut their_totals, mut count) = (Vec::new(), Vec::new(), 0);
    for _ in 0..ROUNDS {
        let pairs = times(Library::Ours)?.into_iter().zip(times(Library::Shaderc)?);
        let (ours, theirs): (Vec<f64>, Vec<f64>) =
            pairs.filter(|&(ours, theirs)| ours >= 0.0 && theirs >= 0.0).unzip();
        count = ours.len();
        our_totals.push(ours.iter().sum());
        their_totals.push(theirs.iter().sum());
    }
    ensure!(count > 0, "no shader of {} compiles with both libraries", folder.display());
    let (ours, theirs) = (median(our_totals), median(their_totals));
    let title = format!("{count} of {} shaders in {}", shaders.len(), folder.display());
    println!("\n| {title}, a warm process | Time | Ratio |\n|---|--:|--:|");
    println!(
        "| swizzle | {ours:.2} ms | 1.0 |\n| shaderc | {theirs:.2} ms | {:.1} |",
        theirs / ours
    );
    Ok(())
}
