//! The judges of SPIR-V: `spirv-val`, glslang as the reference, and Mesa's Vulkan driver to run it.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context as _, Result};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tempfile::TempDir;

use crate::context::Context;
use crate::process::Run;
use crate::tools::MESA;

const TIMED_ROUNDS: u32 = 21;

pub struct Judge<'a> {
    context: &'a Context,
    validator: PathBuf,
    glslc: PathBuf,
    scratch: TempDir,
}

/// A buffer of a compute shader. Its binding is its place in the list.
#[derive(Clone, Serialize)]
pub struct Buffer {
    pub uniform: bool,
    pub words: Vec<u32>,
}

#[derive(Serialize)]
pub struct Dispatch {
    pub buffers: Vec<Buffer>,
    /// The push constants.
    pub pushed: Vec<u32>,
    /// The values of the specialization constants with the ids 0, 1, …
    pub specialized: Vec<u32>,
    /// Of workgroups, along x.
    pub groups: u32,
    /// How long the driver may take to compile and run each module.
    pub seconds: u32,
}

/// Processor time on Mesa.
#[derive(Deserialize)]
pub struct Timing {
    /// To make the pipeline and its machine code.
    pub creation_seconds: f64,
    /// The median of one dispatch.
    pub dispatch_seconds: f64,
}

impl Dispatch {
    /// Of one workgroup, without push constants.
    pub fn new(buffers: Vec<Buffer>) -> Self {
        Self { buffers, pushed: Vec::new(), specialized: Vec::new(), groups: 1, seconds: 300 }
    }
}

impl Buffer {
    pub fn storage(words: impl Into<Vec<u32>>) -> Self {
        Self { uniform: false, words: words.into() }
    }
}

/// One thing for our plain module, and one for our optimized module.
pub type Levels<T> = [T; 2];

/// Does `work` with the options of each level.
pub fn at_each_level<T>(mut work: impl FnMut(&[&str]) -> Result<T>) -> Result<Levels<T>> {
    Ok([work(&[])?, work(&["-O"]).context("with -O")?])
}

/// Checks what each level gave, in the order of [`Levels`].
pub fn check_each_level<T>(results: &[T], check: impl Fn(&T) -> Result<()>) -> Result<()> {
    check(&results[0])?;
    check(&results[1]).context("with -O")
}

impl<'a> Judge<'a> {
    pub fn new(context: &'a Context) -> Result<Self> {
        let (validator, glslc) =
            (context.tools.khronos("spirv-val")?, context.tools.khronos("glslc")?);
        Ok(Self { context, validator, glslc, scratch: tempfile::tempdir()? })
    }

    /// A judge that can also run shaders.
    pub fn with_mesa(context: &'a Context) -> Result<Self> {
        context.tools.debian(MESA)?;
        context.tools.lavapipe()?;
        Self::new(context)
    }

    /// A new file that lasts as long as the judge.
    pub fn file(&self, extension: &str, text: &str) -> Result<PathBuf> {
        let file = tempfile::Builder::new()
            .prefix("case")
            .suffix(&format!(".{extension}"))
            .tempfile_in(&self.scratch)?;
        std::fs::write(&file, text)?;
        Ok(file.into_temp_path().keep()?)
    }

    /// Our SPIR-V for `source`, which has passed `spirv-val`.
    pub fn build(&self, source: &Path, target: &str, options: &[&str]) -> Result<PathBuf> {
        let output = self.file("spv", "")?;
        let mut build = self.context.swizzle();
        build.args(["build", "--format", "short", "--target-env", target]).args(options);
        build.arg(source).arg("-o").arg(&output).text()?;
        self.validate(&output, target)?;
        Ok(output)
    }

    pub fn build_each_level(
        &self,
        source: &Path,
        target: &str,
        options: &[&str],
    ) -> Result<Levels<PathBuf>> {
        at_each_level(|level| self.build(source, target, &[options, level].concat()))
    }

    /// glslang's SPIR-V for `source`.
    pub fn reference(&self, source: &Path, target: &str) -> Result<PathBuf> {
        let output = self.file("spv", "")?;
        Command::new(&self.glslc)
            .arg(format!("--target-env={target}"))
            .arg(source)
            .arg("-o")
            .arg(&output)
            .text()?;
        Ok(output)
    }

    pub fn validate(&self, module: &Path, target: &str) -> Result<()> {
        let environment = if target == "opengl" { "opengl4.5" } else { target };
        let mut validate = Command::new(&self.validator);
        validate
            .args(["--scalar-block-layout", "--target-env", environment])
            .arg(module)
            .text()
            .map(drop)
    }

    /// Runs one work group of each module on its own copy of `buffers`. Returns what each left in the last buffer.
    pub fn execute(&self, modules: &[&Path], buffers: &[Buffer]) -> Result<Vec<Vec<u32>>> {
        let dispatch = Dispatch::new(buffers.to_vec());
        Ok(self.dispatch(modules, &dispatch)?.into_iter().filter_map(|mut it| it.pop()).collect())
    }

    /// Runs each module on its own copy of the buffers. Returns what each left in each.
    pub fn dispatch(&self, modules: &[&Path], dispatch: &Dispatch) -> Result<Vec<Vec<Vec<u32>>>> {
        // LLVM's optimizer would take a hundred times as long as the run.
        self.run_on_mesa(modules, dispatch, 0, ("GALLIVM_PERF", "nopt"))
    }

    /// Times the modules in turns, with all of Mesa's optimizations.
    pub fn time(&self, modules: &[&Path], dispatch: &Dispatch) -> Result<Vec<Timing>> {
        // Waking a thread would take longer than a small kernel.
        self.run_on_mesa(modules, dispatch, TIMED_ROUNDS, ("LP_NUM_THREADS", "0"))
    }

    /// Builds a compute shader for Vulkan at each level, runs it and returns its last buffer.
    pub fn compute(&self, source: &Path, buffers: &[Buffer]) -> Result<Levels<Vec<u32>>> {
        at_each_level(|level| {
            let module = self.build(source, "vulkan1.1", level)?;
            Ok(self.execute(&[&module], buffers)?.remove(0))
        })
    }

    fn run_on_mesa<T: DeserializeOwned>(
        &self,
        modules: &[&Path],
        dispatch: &Dispatch,
        rounds: u32,
        (variable, value): (&str, &str),
    ) -> Result<T> {
        let job = serde_json::json!({ "modules": modules, "dispatch": dispatch, "rounds": rounds });
        let mut python = Command::new("python3");
        python.args(["-c", include_str!("../../data/run_compute.py")]);
        python.env("VK_ICD_FILENAMES", self.context.tools.lavapipe()?);
        python.env("MESA_SHADER_CACHE_DISABLE", "true").env(variable, value);
        serde_json::from_str(&python.text_from(job.to_string().as_bytes())?)
            .context("the runner's answer")
    }
}
