//! Programs that are built against Google's headers print the same on our C library as on shaderc.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use regex_lite::Regex;

use super::{Report, Selection, expect_equal};
use crate::context::{Context, Profile, root};
use crate::files;
use crate::process::Run;
use crate::shaderc::{self, Libraries, Library};

pub fn run(context: &Context, _: &Selection) -> Result<Report> {
    context.tools.debian(&["valgrind"])?;
    let libraries = Libraries::new(context, Profile::Dev)?;
    let mut cases = vec![
        ("exported symbols".into(), compare_exports(&libraries)),
        ("values of the enumerations".into(), compare_enumerations(&libraries)),
    ];
    for name in ["client.c", "client.cpp"] {
        let results = compare_client(&libraries, name)?.into_iter();
        cases.extend(results.map(|(case, result)| (format!("{name}, {case}"), result)));
    }
    Ok(Report::of(cases))
}

fn our_headers() -> PathBuf {
    root().join("crates/shaderc/include")
}

/// A case for each line of one binary on both libraries, and for each other way to use ours.
fn compare_client(libraries: &Libraries, name: &str) -> Result<Vec<(String, Result<()>)>> {
    let source = shaderc::source(name);
    let program = libraries.build_for_shaderc(&source)?;
    let theirs = libraries.command(&program, Library::Shaderc).text()?;
    let ours = libraries.command(&program, Library::Ours).text()?;
    let our_lines: BTreeMap<_, _> = ours.lines().filter_map(|line| line.split_once(": ")).collect();
    let their_lines = theirs.lines().filter_map(|line| line.split_once(": "));
    let mut cases: Vec<_> = their_lines
        .map(|(case, facts)| (case.into(), expect_equal(our_lines.get(case), Some(&facts))))
        .collect();

    let prints_the_same = |command: &mut Command| expect_equal(&command.text()?, &ours);
    let relinked = |headers: &Path, link: &[&OsStr]| {
        let program = libraries.build(&source, headers, link)?;
        prints_the_same(&mut libraries.command(program, Library::Ours))
    };
    let (headers, archive) = (libraries.shaderc_headers(), libraries.ours.with_extension("a"));
    let shared = ["-lshaderc_shared".as_ref()];
    cases.push(("linked shared".into(), relinked(&headers, &shared)));
    let link_static = [archive.as_os_str(), "-lm".as_ref(), "-ldl".as_ref()];
    cases.push(("linked static".into(), relinked(&headers, &link_static)));
    if files::extension(&source) == "c" {
        cases.push(("with our header".into(), relinked(&our_headers(), &shared)));
    }
    let mut valgrind = libraries.command("valgrind", Library::Ours);
    valgrind.args(["--quiet", "--error-exitcode=1", "--leak-check=full"]).arg(&program);
    cases.push(("under valgrind".into(), prints_the_same(&mut valgrind)));
    Ok(cases)
}

fn compare_exports(libraries: &Libraries) -> Result<()> {
    let exports = |library: &Path| -> Result<BTreeSet<String>> {
        let mut list = Command::new("nm");
        list.args(["--dynamic", "--defined-only", "--format=just-symbols"]).arg(library);
        Ok(list.text()?.lines().map(String::from).collect())
    };
    let mut theirs = exports(&libraries.shaderc_prefix.join("lib/libshaderc.so"))?;
    theirs.retain(|name| name.starts_with("shaderc_"));
    expect_equal(exports(&libraries.ours)?, theirs)
}

/// Prints each enumerator of Google's headers, with both sets of headers.
fn compare_enumerations(libraries: &Libraries) -> Result<()> {
    let enumerator = Regex::new(r"(?m)^  (shaderc_\w+) *(,|=|//|$)")?;
    let mut statements = String::new();
    for header in files::with_extension(&libraries.shaderc_headers().join("shaderc"), &["h"]) {
        for found in enumerator.captures_iter(&files::read_text(&header)?) {
            statements += &format!("printf(\"{0} %d\\n\", {0});\n", &found[1]);
        }
    }
    ensure!(!statements.is_empty(), "the headers have no enumerators");
    let source = tempfile::NamedTempFile::with_suffix(".c")?;
    let head = "#include <shaderc/shaderc.h>\n#include <stdio.h>\n";
    std::fs::write(&source, format!("{head}int main(void) {{\n{statements}}}\n"))?;
    let values =
        |headers: &Path| Command::new(libraries.build(source.path(), headers, &[])?).text();
    expect_equal(values(&our_headers())?, values(&libraries.shaderc_headers())?)
}
