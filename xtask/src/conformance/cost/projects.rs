//! After `pack` and `--fix` on a random project, glslang links each of its programs in each
//! configuration, and Mesa draws the pixels that it did before.

#[path = "../../../../crates/compiler/tests/rewrites/generator/mod.rs"]
mod generator;

use std::path::Path;
use std::process::Command;

use anyhow::{Context as _, Result, anyhow, ensure};
use generator::{Api, CONFIGURATIONS, GeneratedProject};
use rayon::prelude::*;
use serde_json::Value;

use super::pixels::probed_colours;
use crate::conformance::judge::Judge;
use crate::conformance::{Report, Selection, expect_equal};
use crate::context::Context;
use crate::files;
use crate::process::Run;

struct Judges<'a> {
    context: &'a Context,
    judge: Judge<'a>,
    glslang: &'a Path,
    piglit: &'a Path,
}

/// A generated project on the disk.
struct Trial<'a> {
    judges: &'a Judges<'a>,
    project: GeneratedProject,
    folder: tempfile::TempDir,
}

/// What was done to one project.
struct Tally {
    is_packed: bool,
    pictures: usize,
}

pub fn rewritten_projects(context: &Context, selection: &Selection) -> Result<Report> {
    let (glslang, piglit) = (context.tools.khronos("glslang")?, context.tools.piglit()?);
    let judges =
        Judges { context, judge: Judge::with_mesa(context)?, glslang: &glslang, piglit: &piglit };
    let seeds = (0..if selection.full { 40 } else { 8 }).map(|it| selection.seed * 10_000 + it);
    let mut seeds: Vec<_> = seeds.map(|seed| (format!("seed-{seed}"), seed)).collect();
    seeds.retain(|(name, _)| selection.includes(name));
    let results: Vec<_> =
        seeds.into_par_iter().map(|(name, seed)| (name, compare(&judges, seed))).collect();
    let tallies = || results.iter().filter_map(|(_, result)| result.as_ref().ok());
    let packed = tallies().filter(|tally| tally.is_packed).count();
    let pictures: usize = tallies().map(|tally| tally.pictures).sum();
    Ok(Report::of(results.into_iter().map(|(name, result)| (name, result.map(drop))))
        .note(format!("pack changed {packed}; {pictures} pictures compared")))
}

fn compare(judges: &Judges, seed: u64) -> Result<Tally> {
    let trial = Trial { judges, project: generator::generate(seed), folder: tempfile::tempdir()? };
    for (name, text) in &trial.project.files {
        let path = trial.folder.path().join(name);
        std::fs::create_dir_all(path.with_file_name(""))?;
        std::fs::write(path, text)?;
    }
    let original = trial.pictures()?;
    let named = trial.project.named_folder;
    let packed = trial.swizzle(&["pack", "--write", "--fuse", named], &[])?;
    trial.swizzle(&["check", "--fix", "--warn", "cost,style", named], &[])?;
    for defines in CONFIGURATIONS {
        for program in &trial.project.programs {
            trial
                .link(program, defines)
                .with_context(|| format!("{program:?} with {defines:?}"))?;
        }
    }
    for (now, original) in trial.pictures()?.into_iter().zip(&original) {
        expect_equal(&now, original)?;
    }
    Ok(Tally { is_packed: packed["diff"] != "", pictures: original.len() })
}

fn define_options(defines: &[&str]) -> impl Iterator<Item = String> {
    defines.iter().map(|name| format!("-D{name}"))
}

impl Trial<'_> {
    /// Stages of one name that the host never puts together may not link, which is no failure here.
    fn swizzle(&self, arguments: &[&str], defines: &[&str]) -> Result<Value> {
        let mut command = self.judges.context.swizzle();
        command.current_dir(&self.folder).args(arguments).args(define_options(defines));
        let output = command.args(["--format", "json"]).output()?;
        let complaint = String::from_utf8_lossy(&output.stderr);
        ensure!(matches!(output.status.code(), Some(0 | 1)), "{arguments:?}: {complaint}");
        Ok(serde_json::from_slice(&output.stdout)?)
    }

    fn link(&self, program: &[String], defines: &[&str]) -> Result<()> {
        let mut glslang = Command::new(self.judges.glslang);
        glslang.current_dir(&self.folder).arg("-l").args(define_options(defines)).args(program);
        if self.project.api == Api::Vulkan {
            glslang.arg("-V");
        }
        glslang.text().map(drop)
    }

    /// Each program in each configuration, with the colours that it draws.
    fn pictures(&self) -> Result<Vec<(String, Vec<String>)>> {
        let mut pictures = Vec::new();
        for defines in CONFIGURATIONS {
            let buffers = self.buffer_commands(defines)?;
            for program in &self.project.programs {
                let mut test = String::from("[require]\nGLSL >= 4.50\n");
                for path in program {
                    test += &self.section(path, defines)?;
                }
                test += &format!("[test]\n{buffers}");
                let name = format!("{program:?} with {defines:?}");
                let colours = probed_colours(&self.judges.judge, self.judges.piglit, test);
                pictures.push((name.clone(), colours.context(name)?));
            }
        }
        Ok(pictures)
    }

    /// Fills each buffer once for all the programs, at the offsets that `layout` gives.
    fn buffer_commands(&self, defines: &[&str]) -> Result<String> {
        let layout = self.swizzle(&["layout", "shaders"], defines)?;
        let blocks = layout.as_array().context("the layout is no list")?;
        let members = blocks.iter().filter_map(|block| block["members"].as_array()).flatten();
        let member =
            |it: &Value| Some((it["name"].as_str()?.to_owned(), it["offset"].as_u64()? as u32));
        let members: Vec<_> = members.map(member).collect::<Option<_>>().context("a member")?;
        let contents =
            self.project.buffers.contents(&members, defines).map_err(|it| anyhow!(it))?;
        let mut commands = String::new();
        for (binding, lanes) in contents.iter().enumerate() {
            commands += &format!("ssbo {binding} 256\n");
            for (offset, number) in lanes {
                commands += &format!("ssbo {binding} subdata float {offset} {number}\n");
            }
        }
        Ok(commands)
    }

    /// One stage as OpenGL takes it: with its defines and includes in place, and no descriptor set.
    fn section(&self, name: &str, defines: &[&str]) -> Result<String> {
        let path = self.folder.path().join(name);
        let mut text = String::from(match name.rsplit('.').next() {
            Some("vert") => "[vertex shader]\n",
            Some("geom") => "[geometry shader]\n",
            _ => "[fragment shader]\n",
        });
        for line in files::read_text(&path)?.split_inclusive('\n') {
            if let Some(include) = line.strip_prefix("#include ") {
                text += &files::read_text(&path.with_file_name(include.trim().trim_matches('"')))?;
            } else if line.starts_with("#extension") {
                text.extend(defines.iter().map(|name| format!("#define {name}\n")));
            } else {
                text += line;
            }
        }
        Ok(text.replace("set = 0, ", ""))
    }
}
