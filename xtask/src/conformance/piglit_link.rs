//! piglit's link tests: `.shader_test` files that end in `link error` or `link success`.
//!
//! A test counts when it has at least two stages with one shader each, and requires only promised
//! extensions and no limit of the driver's.

use std::path::Path;

use anyhow::{Result, bail};
use rayon::prelude::*;

use super::piglit_compile::is_promised;
use super::{Report, Selection};
use crate::context::Context;
use crate::files;

const STAGES: [(&str, &str); 5] = [
    ("vertex shader", "vert"),
    ("tessellation control shader", "tesc"),
    ("tessellation evaluation shader", "tese"),
    ("geometry shader", "geom"),
    ("fragment shader", "frag"),
];

struct Test {
    must_link: bool,
    /// Each shader's file name and text.
    shaders: Vec<(String, String)>,
}

pub fn run(context: &Context, selection: &Selection) -> Result<Report> {
    let piglit = context.tools.piglit()?;
    let paths = files::with_extension(&piglit.join("tests"), &["shader_test"]);
    let named = paths
        .par_iter()
        .map(|path| (files::name_in(&piglit, path), path))
        .filter(|(name, _)| selection.includes(name));
    let results: Vec<_> =
        named.filter_map(|(name, path)| Some((name, Test::read(path)?.judge(context)))).collect();
    Ok(Report::of(results))
}

impl Test {
    fn read(path: &Path) -> Option<Test> {
        let text = format!("\n{}", files::read_text(path).ok()?);
        let sections: Vec<_> =
            text.split("\n[").filter_map(|section| section.split_once(']')).collect();
        let lines = |title| {
            sections
                .iter()
                .filter(move |it| it.0 == title)
                .flat_map(|it| it.1.lines())
                .map(str::trim)
        };
        let must_link = lines("test").find_map(|line| line.strip_prefix("link "))? == "success";
        let is_met = |line: &str| {
            ["GLSL ", "GL ", "#"].iter().any(|it| line.starts_with(it))
                || line.is_empty()
                || is_promised(line)
        };
        let version: String = lines("require")
            .find(|line| line.starts_with("GLSL"))?
            .chars()
            .filter(char::is_ascii_digit)
            .collect();
        let profile = if ["300", "310", "320"].contains(&&*version) { " es" } else { "" };
        let mut shaders = Vec::new();
        for (title, body) in
            sections.iter().filter(|it| !["require", "test", "vertex data"].contains(&it.0))
        {
            let name = format!("a.{}", STAGES.iter().find(|stage| stage.0 == *title)?.1);
            if shaders.iter().any(|(other, _)| *other == name) {
                return None;
            }
            shaders.push((
                name,
                if body.contains("#version") {
                    body.trim_start().into()
                } else {
                    format!("#version {version}{profile}{body}")
                },
            ));
        }
        (shaders.len() > 1 && lines("require").all(is_met)).then_some(Test { must_link, shaders })
    }

    fn judge(&self, context: &Context) -> Result<()> {
        let folder = tempfile::tempdir()?;
        self.shaders
            .iter()
            .try_for_each(|(name, text)| std::fs::write(folder.path().join(name), text))?;
        let output = context
            .swizzle()
            .current_dir(&folder)
            .args(["check", "--link", "--format", "short", "--target-env", "opengl"])
            .output()?;
        match (output.status.code(), self.must_link) {
            (Some(0), true) | (Some(1), false) => Ok(()),
            (Some(0), false) => bail!("linked"),
            _ => bail!(
                "{}",
                String::from_utf8_lossy(&output.stderr).lines().next().unwrap_or_default()
            ),
        }
    }
}
