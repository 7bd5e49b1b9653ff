//! The shader pairs of the WebGL conformance suite, each of which must link or must not.
//!
//! The suite lets a browser put off any compile error until it links, so that is the one verdict.
//! Many pages build their shaders in JavaScript; `xtask/webgl-suite` runs them and notes the pairs.

use std::collections::HashSet;
use std::process::Command;

use anyhow::{Result, anyhow, bail};
use rayon::prelude::*;
use serde::Deserialize;

use super::{Report, Selection, checks};
use crate::context::{Context, root};
use crate::process::Run;

/// A page of the suite, as one version of WebGL runs it.
#[derive(Deserialize)]
struct Page {
    name: String,
    /// The value for `--target-env`.
    target: String,
    pairs: Vec<Pair>,
    /// What stopped its scripts.
    failure: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Pair {
    title: String,
    vertex: String,
    fragment: String,
    must_link: bool,
}

pub fn run(context: &Context, selection: &Selection) -> Result<Report> {
    let Some(suite) = &context.inputs.webgl_suite else {
        return Ok(Report::not_run("give --webgl-suite"));
    };
    let extractor = root().join("xtask/webgl-suite/extract.mjs");
    let pages: Vec<Page> =
        serde_json::from_str(&Command::new("node").arg(extractor).arg(suite).text()?)?;
    let (mut cases, mut unread_pages) = (Vec::new(), Vec::new());
    let mut seen = HashSet::new();
    for page in &pages {
        let page_name = format!("{} {}", page.target, page.name);
        if let Some(failure) = &page.failure
            && selection.includes(&page_name)
        {
            unread_pages.push((page_name.clone(), Err(anyhow!("its scripts failed: {failure}"))));
        }
        for (pair, number) in page.pairs.iter().zip(1..) {
            let name = format!("{page_name} #{number}");
            let is_new = seen.insert((&page.target, &pair.vertex, &pair.fragment, pair.must_link));
            if is_new && selection.includes(&name) {
                cases.push((name, &page.target, pair));
            }
        }
    }
    let results: Vec<_> = cases
        .into_par_iter()
        .map(|(name, target, pair)| (name, pair.judge(context, target)))
        .collect();
    Ok(Report::of(results.into_iter().chain(unread_pages)))
}

impl Pair {
    fn judge(&self, context: &Context, target: &str) -> Result<()> {
        let folder = tempfile::tempdir()?;
        std::fs::write(folder.path().join("a.vert"), &self.vertex)?;
        std::fs::write(folder.path().join("a.frag"), &self.fragment)?;
        let arguments = ["--link", "--target-env", target, "a.vert", "a.frag"];
        match (checks::errors(context, folder.path(), &arguments)?.first(), self.must_link) {
            (None, true) | (Some(_), false) => Ok(()),
            (None, false) => bail!("linked ({})", self.title),
            (Some(error), true) => bail!("{} {error} ({})", error.file, self.title),
        }
    }
}
