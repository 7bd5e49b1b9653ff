//! Real shaders check without an error, and an error that is planted in them is found.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};

use super::{TRANSITIONS_PRELUDE, project};
use crate::conformance::{Report, Selection, checks};
use crate::context::Context;
use crate::files;

const PLANTED: &str = " vec4( 0.0 ).xg;";

pub(super) fn addons(context: &Context) -> Result<PathBuf> {
    Ok(context.tools.web_packages()?.join("three/examples/jsm"))
}

/// The scripts under `folder` that hold `text`.
pub(super) fn scripts_with(folder: &Path, text: &str) -> Vec<PathBuf> {
    let mut scripts = files::with_extension(folder, &["js"]);
    scripts.retain(|path| files::read_text(path).is_ok_and(|script| script.contains(text)));
    scripts
}

/// Checks `folder` as a user would, and makes a case of each file in it.
fn clean_files(
    context: &Context,
    folder: &Path,
    extension: &str,
    options: &[&str],
) -> Result<Report> {
    let errors = checks::errors(context, folder, options)?;
    let names = files::with_extension(folder, &[extension])
        .into_iter()
        .map(|path| files::name_in(folder, &path));
    let mut cases: Vec<_> = names.map(|name| (name, Ok(()))).collect();
    cases.extend(errors.iter().rev().map(|error| (error.file.clone(), Err(anyhow!("{error}")))));
    Ok(Report::of(cases))
}

pub fn three_addons(context: &Context, _: &Selection) -> Result<Report> {
    clean_files(context, &addons(context)?, "js", &[])
}

pub fn transitions(context: &Context, _: &Selection) -> Result<Report> {
    let prelude = tempfile::NamedTempFile::new()?;
    std::fs::write(&prelude, TRANSITIONS_PRELUDE)?;
    let folder = context.tools.web_packages()?.join("gl-transitions/transitions");
    clean_files(context, &folder, "glsl", &["--prelude", &prelude.path().to_string_lossy()])
}

/// Puts a bad swizzle at the start of every `main` in the add-ons, and expects it on its line.
pub fn planted_swizzles(context: &Context, _: &Selection) -> Result<Report> {
    let (addons, project) = (addons(context)?, project(context)?);
    let mut places = Vec::new();
    for path in scripts_with(&addons, "void main") {
        let name = files::name_in(&addons, &path);
        let mut in_head = false;
        let mut planted = String::new();
        for (line, number) in files::read_text(&path)?.split_inclusive('\n').zip(1..) {
            in_head |= line.contains("void main");
            match line.split_once('{').filter(|_| in_head) {
                Some((before, after)) => {
                    planted.extend([before, "{", PLANTED, after]);
                    places.push((name.clone(), number));
                    in_head = false;
                }
                None => planted += line,
            }
        }
        let copy = project.path().join(name);
        std::fs::create_dir_all(copy.with_file_name(""))?;
        std::fs::write(copy, planted)?;
    }
    let errors = checks::errors(context, project.path(), &[])?;
    Ok(Report::of(places.into_iter().map(|(file, line)| {
        let found = errors.iter().any(|error| {
            error.file == file && error.line == line && error.code.contains("swizzle")
        });
        (format!("{file}:{line}"), found.then_some(()).ok_or_else(|| anyhow!("not found")))
    })))
}
