//! DreamShader's own test files, and the real sources of MoonToon.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use rayon::prelude::*;
use serde::Deserialize;

use super::checks::{diagnostics, errors};
use super::report::Report;
use super::{Selection, expect_equal};
use crate::context::{Context, root};
use crate::files::{name_in, read_text, with_extension};
use crate::process::Run;

pub const SOURCES: [&str; 4] = ["dss", "dsm", "dsf", "dsh"];

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Expected {
    outcome: String,
    error_contains: Vec<String>,
    warnings_contain: Vec<String>,
    infos_contain: Vec<String>,
    product_names: Option<Vec<String>>,
    product_kinds: Option<Vec<String>>,
    node_classes: Option<BTreeMap<String, usize>>,
}

#[derive(Deserialize)]
struct Dump {
    asset: String,
    kind: String,
    nodes: Vec<Node>,
}

#[derive(Deserialize)]
struct Node {
    class: String,
}

/// A file of `xtask/unreal`.
pub fn fixture(name: &str) -> PathBuf {
    root().join("xtask/unreal").join(name)
}

pub fn corpus(context: &Context, selection: &Selection) -> Result<Report> {
    let Ok(folder) = context.inputs.shared.join("corpus/dreamshader").canonicalize() else {
        return Ok(Report::not_run("give --shared, a folder that holds `corpus/dreamshader`"));
    };
    let sources = with_extension(&folder, &SOURCES);
    // A header that has the name of a source is a part of that source's case.
    let is_case = |path: &&PathBuf| {
        let is_header = crate::files::extension(path) == "dsh";
        let has_source =
            SOURCES[..3].iter().any(|extension| path.with_extension(extension).exists());
        path.with_extension("expected.json").exists() && !(is_header && has_source)
    };
    let cases = sources.par_iter().filter(is_case).map(|path| name_in(&folder, path));
    let results = cases.filter(|name| selection.includes(name)).map(|name| {
        let result = corpus_case(context, &folder, &name);
        (name, result)
    });
    Ok(Report::of(results.collect::<Vec<_>>()))
}

fn corpus_case(context: &Context, folder: &Path, name: &str) -> Result<()> {
    let expected: Expected =
        serde_json::from_str(&read_text(&folder.join(name).with_extension("expected.json"))?)?;
    // These cases were made against a stand-in engine, which has eight material attributes.
    let catalog = format!("--catalog={}", fixture("eight-attributes.json").display());
    let arguments = if name.contains("IR/") { vec![name, &catalog] } else { vec![name] };
    let found = diagnostics(context, folder, &arguments)?;
    let listed = found.iter().map(ToString::to_string).collect::<Vec<_>>().join("; ");
    let is_refused = found.iter().any(|diagnostic| diagnostic.severity == "error");
    ensure!(
        is_refused == (expected.outcome == "error"),
        "expected {}, found [{listed}]",
        expected.outcome
    );
    let wanted = [
        ("error", &expected.error_contains),
        ("warning", &expected.warnings_contain),
        ("info", &expected.infos_contain),
    ];
    for (severity, code) in wanted
        .into_iter()
        .flat_map(|(severity, codes)| codes.iter().map(move |code| (severity, code)))
    {
        let is_found = found
            .iter()
            .any(|diagnostic| diagnostic.severity == severity && diagnostic.code == *code);
        ensure!(is_found, "no {severity} {code} in [{listed}]");
    }
    if is_refused {
        return Ok(());
    }
    let out = tempfile::tempdir()?;
    context
        .swizzle()
        .current_dir(folder)
        .args(["build", "-o"])
        .arg(out.path())
        .args(&arguments)
        .text()?;
    let dumps = with_extension(out.path(), &["json"])
        .into_iter()
        .map(|path| Ok(serde_json::from_str(&read_text(&path)?)?));
    compare_products(&dumps.collect::<Result<Vec<Dump>>>()?, expected)
}

fn compare_products(dumps: &[Dump], expected: Expected) -> Result<()> {
    if let (Some(names), Some(kinds)) = (expected.product_names, expected.product_kinds) {
        expect_equal(dumps.len(), names.len())?;
        for (name, kind) in names.iter().zip(&kinds) {
            let is_it =
                |dump: &Dump| dump.kind == *kind && dump.asset.contains(&format!("/{name}."));
            ensure!(dumps.iter().any(is_it), "there is no {kind} {name}");
        }
    }
    let mut classes = BTreeMap::new();
    for node in dumps.iter().flat_map(|dump| &dump.nodes) {
        let class =
            node.class.split_once(".MaterialExpression").map_or(&*node.class, |(_, class)| class);
        *classes.entry(class.to_owned()).or_default() += 1;
    }
    expected.node_classes.map_or(Ok(()), |expected| expect_equal(classes, expected))
}

/// Without a catalog, each error names a node or an attribute of MoonToon's modified engine.
/// With one that declares those, there is none.
pub fn moontoon(context: &Context, _: &Selection) -> Result<Report> {
    let Some(folder) = &context.inputs.moontoon else {
        return Ok(Report::not_run(
            "give --moontoon, the folder `DShader` of TypeDreamMoon/MoonToon",
        ));
    };
    let catalog = format!("--catalog={}", fixture("moon-catalog.json").display());
    let (stock, declared) =
        (errors(context, folder, &["."])?, errors(context, folder, &[".", &catalog])?);
    let is_engines = |error: &&super::checks::Diagnostic| {
        ["DSH5200", "DSH5212"].contains(&&*error.code)
            && ["`Moon", "`Toon"].iter().any(|word| error.to_string().contains(word))
    };
    let cases = with_extension(folder, &SOURCES).into_iter().map(|path| {
        let name = name_in(folder, &path);
        let mut wrong = stock.iter().filter(|error| !is_engines(error)).chain(&declared);
        let first = wrong.find(|error| Path::new(&error.file).ends_with(&name));
        (name, first.map_or(Ok(()), |error| Err(anyhow::anyhow!("{error}"))))
    });
    Ok(Report::of(cases)
        .note(format!("{} uses of the modified engine without its catalog", stock.len())))
}
