//! From GLSL to SPIR-V: against glslang, `glslc` and naga, and against ten times the input.

use std::path::Path;
use std::process::Command;

use anyhow::Result;

use super::generated;
use super::measure::compare;
use crate::context::Context;
use crate::files;
use crate::process::Run;

fn command(folder: &Path, program: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(program);
    command.current_dir(folder).args(arguments);
    command
}

pub fn against_peers(context: &Context) -> Result<()> {
    let (glslang, naga) = (context.tools.khronos("glslang")?, context.tools.naga()?);
    let scratch = tempfile::tempdir()?;
    let folder = scratch.path();
    for (title, text) in [
        ("A small shader", generated::SMALL.to_owned()),
        ("20,000 lines", generated::functions(20_000)),
    ] {
        std::fs::write(folder.join("a.frag"), text)?;
        let commands = vec![
            (
                "swizzle",
                command(folder, &context.binary, &["build", "a.frag", "-o", "swizzle.spv"]),
            ),
            ("glslang", command(folder, &glslang, &["-V", "a.frag", "-o", "glslang.spv"])),
            (
                "naga",
                command(
                    folder,
                    &naga,
                    &["--input-kind", "glsl", "--shader-stage", "frag", "a.frag", "naga.spv"],
                ),
            ),
            ("an empty process", Command::new("/bin/true")),
        ];
        compare(title, commands)?;
    }
    match &context.inputs.vulkan_samples {
        Some(samples) => many_files(context, "the Vulkan samples", samples)?,
        None => println!("\nThe Vulkan samples DID NOT RUN: pass --vulkan-samples"),
    }
    context
        .inputs
        .shaders
        .as_ref()
        .map_or(Ok(()), |shaders| many_files(context, "the further shaders", shaders))
}

/// One process for all the shaders of `folder` that both compilers accept. Each writes one file per shader.
fn many_files(context: &Context, title: &str, folder: &Path) -> Result<()> {
    let glslc = context.tools.khronos("glslc")?;
    let scratch = tempfile::tempdir()?;
    let peer = || command(scratch.path(), &glslc, &["--target-env=vulkan1.2", "-c"]);
    let ours = || {
        command(scratch.path(), &context.binary, &["build", "--target-env=vulkan1.2", "-o", "out/"])
    };
    let mut names = Vec::new();
    // glslc names an output after its input's file name alone, so the copies get distinct ones.
    for path in files::with_extension(folder, files::STAGES) {
        let name = files::name_in(folder, &path).replace('/', "-");
        std::fs::copy(&path, scratch.path().join(&name))?;
        if ours().arg(&name).text().is_ok() && peer().arg(&name).text().is_ok() {
            names.push(name);
        }
    }
    let mut commands = vec![("swizzle", ours()), ("glslc", peer())];
    commands.iter_mut().for_each(|(_, command)| _ = command.args(&names));
    compare(&format!("{} of {title}, one process", names.len()), commands)
}

pub fn scaling(context: &Context) -> Result<()> {
    scaling_with(context, &[])
}

pub fn optimized_scaling(context: &Context) -> Result<()> {
    scaling_with(context, &["-O"])
}

fn scaling_with(context: &Context, options: &[&str]) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let shapes: [(_, fn(_) -> _); 4] = [
        ("Many functions", generated::functions),
        ("One function", generated::one_function),
        ("Macros", generated::macros),
        ("`else if` chains", generated::else_if_chain),
    ];
    for (title, shape) in shapes {
        let mut commands = Vec::new();
        for (name, lines) in [("20,000 lines", 20_000), ("200,000 lines", 200_000)] {
            let file = format!("{lines}.frag");
            std::fs::write(scratch.path().join(&file), shape(lines))?;
            let arguments = [&["build", &file, "-o", "out.spv"], options].concat();
            commands.push((name, command(scratch.path(), &context.binary, &arguments)));
        }
        compare(&[&[title], options].concat().join(", "), commands)?;
    }
    Ok(())
}
