//! The command lines of real builds, each run unchanged but for where it writes.
//!
//! One agrees if our module passes `spirv-val`, with and without `-O`, or if the tool fails as we do:
//! it refuses the shader, or it too makes an invalid module.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context as _, Result, anyhow};
use rayon::prelude::*;
use swizzle_compiler::command_line::{Entry, Unit, read_entries};
use swizzle_compiler::{Disk, Stage, Target, Tool};

use super::judge::Judge;
use super::stand_ins::binary_of;
use super::{Report, Selection};
use crate::context::Context;
use crate::files;
use crate::process::Run;

const SAMPLE: usize = 500;
const LEVEL_OPTIONS: [&str; 4] = ["-O", "-Os", "-O0", "-Od"];

pub const REMEDY: &str = "pass --real-builds with a folder of compilation databases";

pub fn cases(folder: &Path, selection: &Selection) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for path in std::fs::read_dir(folder)?.map(|entry| entry.map(|it| it.path())) {
        let path = path?;
        if files::extension(&path) == "json" {
            let entries =
                read_entries(&files::read_text(&path)?, folder).map_err(|it| anyhow!(it))?;
            let project = files::name_in(folder, &path.with_extension(""));
            let numbered = entries.into_iter().enumerate();
            cases.extend(numbered.map(|(number, entry)| Case::new(&project, number, entry)));
        }
    }
    cases.retain(|case| selection.includes(&case.name));
    cases.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(cases)
}

pub fn run(context: &Context, selection: &Selection) -> Result<Report> {
    let Some(folder) = &context.inputs.real_builds else { return Ok(Report::not_run(REMEDY)) };
    let (judge, mut cases) = (Judge::new(context)?, cases(folder, selection)?);
    selection.sample(&mut cases, SAMPLE);
    let results: Vec<_> =
        cases.par_iter().map(|case| (case, case.judge(context, &judge))).collect();
    let mut counts = BTreeMap::<&str, (usize, usize)>::new();
    for (case, result) in &results {
        let (built, all) = counts.entry(case.project()).or_default();
        (*built, *all) = (*built + usize::from(matches!(result, Ok(true))), *all + 1);
    }
    let counts: Vec<_> =
        counts.iter().map(|(name, (built, all))| format!("{name} {built}/{all}")).collect();
    let report =
        Report::of(results.into_iter().map(|(case, it)| (case.name.clone(), it.map(drop))));
    Ok(report.note(format!("built: {}", counts.join(", "))))
}

pub struct Case {
    pub name: String,
    pub stage: Option<Stage>,
    pub entry: Entry,
    /// As `spirv-val` names it.
    target: String,
}

impl Case {
    pub fn new(project: &str, number: usize, entry: Entry) -> Case {
        let units = entry.units(&Disk::in_current_folder()).unwrap_or_default();
        let (settings, output) =
            units.first().map(|(unit, path)| (&unit.compilation.settings, path)).unzip();
        let spirv = settings.and_then(|it| it.spirv_version).map_or(0, |it| it.minor);
        let target = match settings.and_then(|it| it.target) {
            // A version of SPIR-V that the named Vulkan lacks is meant for a later one.
            Some(Target::Vulkan { minor }) => {
                format!("vulkan1.{}", minor.max([0, 1, 1, 1, 2, 2, 3][usize::from(spirv)]))
            }
            _ => "opengl".into(),
        };
        let output = output.and_then(|path| path.file_name()).unwrap_or_default().display();
        let stage = units.first().and_then(|(Unit { compilation, .. }, _)| {
            compilation.settings.stage.or(compilation.fallback_stage)
        });
        Case { name: format!("{project}/{number}/{output}"), stage, entry, target }
    }

    pub fn project(&self) -> &str {
        self.name.split('/').next().unwrap_or_default()
    }

    /// Whether we build it, if the case agrees.
    fn judge(&self, context: &Context, judge: &Judge) -> Result<bool> {
        let validated =
            |module: Result<PathBuf>| module.map(|it| judge.validate(&it, &self.target));
        let ours = validated(self.our_module(context, judge, &[]));
        if let Ok(Ok(())) = ours {
            let for_size = self.entry.arguments.iter().any(|word| word == "-Os");
            let level = if for_size { "-Os" } else { "-O" };
            let optimized = validated(self.our_module(context, judge, &[level]));
            optimized.flatten().with_context(|| format!("with {level}"))?;
            return Ok(true);
        }
        match (ours, validated(self.tools_module(context, judge, &[]))) {
            (Err(error), Ok(_)) | (Ok(Err(error)), Ok(Ok(())) | Err(_)) => Err(error),
            _ => Ok(false),
        }
    }

    fn tool(&self) -> &'static str {
        if self.entry.tool == Tool::Glslc { "glslc" } else { "glslang" }
    }

    pub fn our_module(&self, context: &Context, judge: &Judge, level: &[&str]) -> Result<PathBuf> {
        build(self.our_command(context, judge, level)?, judge)
    }

    pub fn tools_module(
        &self,
        context: &Context,
        judge: &Judge,
        level: &[&str],
    ) -> Result<PathBuf> {
        build(self.tools_command(context, judge, level)?, judge)
    }

    pub fn our_command(&self, context: &Context, judge: &Judge, level: &[&str]) -> Result<Command> {
        let mut command = context.swizzle();
        command.arg(self.tool());
        self.with_arguments(command, judge, level)
    }

    pub fn tools_command(
        &self,
        context: &Context,
        judge: &Judge,
        level: &[&str],
    ) -> Result<Command> {
        self.with_arguments(Command::new(context.tools.khronos(self.tool())?), judge, level)
    }

    /// The options in `level` take the place of the build's own level. The caller adds a last `-o`.
    fn with_arguments(
        &self,
        mut command: Command,
        judge: &Judge,
        level: &[&str],
    ) -> Result<Command> {
        let arguments = self.entry.arguments.iter().map(String::as_str);
        let mut arguments = arguments.filter(|word| !LEVEL_OPTIONS.contains(word));
        while let Some(word) = arguments.next() {
            command.arg(word);
            if ["-MF", "--depfile"].contains(&word) && arguments.next().is_some() {
                command.arg(judge.file("d", "")?);
            }
        }
        command.args(level).current_dir(&self.entry.folder);
        Ok(command)
    }
}

fn build(mut command: Command, judge: &Judge) -> Result<PathBuf> {
    let module = judge.file("spv", "")?;
    // Both tools follow the last `-o`.
    command.arg("-o").arg(&module).text()?;
    std::fs::write(&module, binary_of(std::fs::read(&module)?))?;
    Ok(module)
}
