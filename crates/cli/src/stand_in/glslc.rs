//! What glslc writes and prints.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use swizzle_compiler::command_line::{Dependencies, GlslcCall, Unit, Wish, WordFormat};
use swizzle_compiler::direct::{Outcome, Output};
use swizzle_compiler::spirv_text::word_list;
use swizzle_compiler::{Error, Severity, Tool, dependency_rule};
use swizzle_core::count;

use super::{Files, VERSION, dependencies_on_disk, limits_text};
use crate::streams;

pub fn run(arguments: &[OsString], files: &Files) -> Result<u8, Error> {
    let text = match GlslcCall::parse(arguments, files.folder()).map_err(Error::Usage)? {
        Wish::Compile(call) => return Ok(compile_each(&call, files)),
        Wish::Help => include_str!("glslc.txt").into(),
        // Build scripts take the first number for the version, and choose options by it.
        Wish::Version | Wish::BareVersion => {
            format!("shaderc v2026.3 as Swizzle {VERSION} stands in for it\n\nTarget: SPIR-V 1.0\n")
        }
        Wish::DefaultLimits => limits_text(Tool::Glslc),
    };
    streams::print(text).map(|()| 0)
}

/// A file that fails does not stop the others.
fn compile_each(call: &GlslcCall, files: &Files) -> u8 {
    let (mut warnings, mut errors, mut has_failed) = (0, 0, false);
    for unit in &call.units {
        let result = compile(unit, files).and_then(|outcome| {
            streams::tell(&outcome.messages.iter().map(|it| it.as_glslc()).collect::<String>());
            warnings += outcome.count(Severity::Warning);
            errors += outcome.count(Severity::Error);
            deliver(call, unit, outcome, files)
        });
        if let Err(error) = result {
            streams::tell(&format!("glslc: error: {error}\n"));
            has_failed = true;
        }
    }
    let totals = [(warnings, "warning"), (errors, "error")].into_iter().filter(|it| it.0 > 0);
    let totals: Vec<_> = totals.map(|(number, noun)| count(number, noun)).collect();
    if !totals.is_empty() {
        streams::tell(&format!("{} generated.\n", totals.join(" and ")));
    }
    u8::from(has_failed || errors > 0)
}

fn compile(unit: &Unit, files: &Files) -> Result<Outcome, Error> {
    let Unit { compilation, .. } = unit;
    let source = files.source(unit, "<stdin>")?;
    let outcome = compilation.run(source, &files.reader.includer(&compilation.settings));
    if outcome.stage.is_none() && compilation.output != Output::Preprocessed {
        return Err(Error::Usage(format!(
            "'{}': the stage is unknown; give `-fshader-stage=` before the file",
            outcome.dependencies[0].display()
        )));
    }
    Ok(outcome)
}

fn deliver(call: &GlslcCall, unit: &Unit, outcome: Outcome, files: &Files) -> Result<(), Error> {
    let Some(bytes) = outcome.bytes else { return Ok(()) };
    let rule = || {
        let sources: Vec<_> = dependencies_on_disk(unit, &outcome.dependencies).collect();
        match &call.dependency_target {
            Some(text) => [text.as_bytes(), &dependency_rule(&[] as &[&Path], &sources)].concat(),
            None => dependency_rule(&[call.dependent(unit)], &sources),
        }
    };
    let bytes = match call.format {
        _ if call.dependencies == Some(Dependencies::InPlaceOfOutput) => rule(),
        None | Some(WordFormat::Binary) => bytes,
        Some(WordFormat::Numbers) => format!("{}\n", word_list(&bytes, 4, "")).into(),
        Some(WordFormat::Initializer) => format!("{{{}}}\n", word_list(&bytes, 4, "")).into(),
    };
    let mut outputs: Vec<(PathBuf, Vec<u8>)> = Vec::new();
    match call.destination(unit) {
        path if path == Path::new("-") => streams::print(bytes)?,
        path => outputs.push((path, bytes)),
    }
    if let Some(path) = &call.dependency_file {
        outputs.push((path.clone(), rule()));
    } else if call.dependencies == Some(Dependencies::BesideOutput) {
        outputs.push((call.dependent(unit).with_added_extension("d"), rule()));
    }
    files.write(&outputs, &outcome.dependencies)
}
