//! glslang's own tests: we build what it builds, with the same capabilities, decorations and operands.
//!
//! A test that differs is named with its differences, as in `spv.a.frag (-Float16)`. So a line of
//! the known list excuses only those, and one more difference in a listed test fails the part.

mod code;
mod declarations;
mod facts;
mod module;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, anyhow, bail};
use rayon::prelude::*;

use super::judge::Judge;
use super::{Report, Selection};
use crate::context::Context;
use crate::files;
use crate::process::Run;
use facts::{Difference, Facts};

const PREFIXES: [&str; 3] = ["spv.", "vk.", "vulkan."];
/// The oldest and the newest SPIR-V for Vulkan, and OpenGL's for a test that suits neither.
const TARGETS: [&str; 3] = ["vulkan1.0", "vulkan1.3", "opengl"];

enum Outcome {
    /// glslang builds a valid module for no target.
    NoReference,
    /// We refuse the test for each target that glslang builds it for.
    Refused,
    Compared(BTreeSet<Difference>),
}

struct Compilers<'a> {
    context: &'a Context,
    judge: Judge<'a>,
    glslang: PathBuf,
}

pub fn run(context: &Context, selection: &Selection) -> Result<Report> {
    let Some(folder) = &context.inputs.glslang_tests else {
        return Ok(Report::not_run(
            "pass --glslang-tests with the folder Test of the repository KhronosGroup/glslang",
        ));
    };
    let glslang = context.tools.khronos("glslang")?;
    let compilers = Compilers { context, judge: Judge::new(context)?, glslang };
    let mut tests: Vec<_> = files::with_extension(folder, files::STAGES)
        .into_iter()
        .map(|path| (files::name_in(folder, &path), path))
        .collect();
    tests.retain(|(name, _)| {
        PREFIXES.iter().any(|prefix| name.starts_with(prefix)) && selection.includes(name)
    });
    let outcomes: Vec<_> = tests.par_iter().map(|(_, path)| compilers.compare(path)).collect();
    let (mut cases, mut refused) = (Vec::new(), 0);
    for ((name, _), outcome) in tests.iter().zip(outcomes) {
        match outcome {
            Ok(Outcome::NoReference) => {}
            Ok(Outcome::Refused) => {
                refused += 1;
                cases.push((format!("{name} (refused)"), Err(anyhow!("we do not build it"))));
            }
            Ok(Outcome::Compared(differences)) => cases.push(case(name, &differences)),
            Err(error) => cases.push((name.clone(), Err(error))),
        }
    }
    let (all, valid) = (tests.len(), cases.len());
    Ok(Report::of(cases)
        .note(format!("glslang builds {valid} of {all} validly, and we refuse {refused} of those")))
}

fn case(test: &str, differences: &BTreeSet<Difference>) -> (String, Result<()>) {
    if differences.is_empty() {
        return (test.to_owned(), Ok(()));
    }
    let mut subjects = BTreeMap::<_, BTreeSet<_>>::new();
    for difference in differences {
        subjects.entry(difference.heading()).or_default().insert(difference.subject());
    }
    let groups = subjects.into_iter().map(|(heading, subjects)| {
        format!("{heading} {}", subjects.into_iter().collect::<Vec<_>>().join(" "))
    });
    let name = format!("{test} ({})", groups.collect::<Vec<_>>().join(", "));
    let details: String = differences.iter().map(|it| format!("\n  {it}")).collect();
    (name, Err(anyhow!("the modules differ{details}")))
}

impl Compilers<'_> {
    fn compare(&self, test: &Path) -> Result<Outcome> {
        let (mut has_reference, mut is_built) = (false, false);
        let mut differences = BTreeSet::new();
        for target in TARGETS {
            if target == "opengl" && has_reference {
                break;
            }
            let Ok(reference) = self.reference(test, target) else { continue };
            has_reference = true;
            let Some(unnumbered) = self.unnumbered(test, target)? else { continue };
            is_built = true;
            let [ours, _] = self.judge.build_each_level(test, target, &["--auto-map"])?;
            self.judge.build_each_level(test, target, &["--auto-map", "-g"])?;
            let ours = Facts::of(&ours, &unnumbered)?;
            differences.extend(ours.differences(&Facts::of(&reference, &unnumbered)?));
        }
        Ok(match (has_reference, is_built) {
            (false, _) => Outcome::NoReference,
            (true, false) => Outcome::Refused,
            (true, true) => Outcome::Compared(differences),
        })
    }

    /// glslang's module, if it is valid.
    fn reference(&self, test: &Path, target: &str) -> Result<PathBuf> {
        let output = self.judge.file("spv", "")?;
        let mut glslang = Command::new(&self.glslang);
        glslang.args(["--amb", "--aml", "--target-env", target]);
        glslang.arg(test).arg("-o").arg(&output).text()?;
        self.judge.validate(&output, target)?;
        Ok(output)
    }

    /// The names of the variables that the source gives no location or binding, for which each
    /// compiler chooses its own. `None` if we refuse the test for any other cause.
    fn unnumbered(&self, test: &Path, target: &str) -> Result<Option<BTreeSet<String>>> {
        let mut build = self.context.swizzle();
        build.args(["build", "--format", "short", "--target-env", target]);
        let output = build.arg(test).arg("-o").arg(self.judge.file("spv", "")?).output()?;
        let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        match output.status.code() {
            Some(0) => Ok(Some(BTreeSet::new())),
            Some(1) => {
                let errors = said.lines().filter(|line| line.contains(": error"));
                Ok(errors.map(unnumbered_name).collect())
            }
            _ => bail!("crashed ({}): {said}", output.status),
        }
    }
}

fn unnumbered_name(error: &str) -> Option<String> {
    if error.contains("[missing-location]") || error.contains("[missing-binding]") {
        error.split('`').nth(1).map(str::to_owned)
    } else {
        None
    }
}
