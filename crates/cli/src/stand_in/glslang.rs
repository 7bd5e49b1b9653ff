//! What glslang writes and prints.

use std::ffi::OsString;
use std::path::Path;

use swizzle_compiler::command_line::{GlslangCall, Wish};
use swizzle_compiler::direct::{Message, Outcome, Output, link};
use swizzle_compiler::spirv_text::{assembly, word_list};
use swizzle_compiler::{Error, FileSystem, Severity, Tool, dependency_rule};

use super::{Files, VERSION, dependencies_on_disk, limits_text};
use crate::streams;

/// The version that is stood in for, after that of its generator. Build scripts choose options by it.
const THEIR_VERSION: &str = "11:16.6.0";
const FAILED_TO_COMPILE: u8 = 2;
const FAILED_TO_LINK: u8 = 3;

pub fn run(arguments: &[OsString], files: &Files) -> Result<u8, Error> {
    let text = match GlslangCall::parse(arguments, files.folder()).map_err(Error::Usage)? {
        Wish::Compile(call) => return Run { call: &call, files }.compile(),
        Wish::Help => include_str!("glslang.txt").into(),
        Wish::Version => version_text(),
        Wish::BareVersion => format!("{THEIR_VERSION}\n"),
        Wish::DefaultLimits => limits_text(Tool::Glslang),
    };
    streams::print(text).map(|()| 0)
}

fn version_text() -> String {
    format!(
        "Glslang Version: {THEIR_VERSION}\n\
         ESSL Version: OpenGL ES GLSL 3.20 Swizzle {VERSION}\n\
         GLSL Version: 4.60 Swizzle {VERSION}\n\
         SPIR-V Version 0x00010600, Revision 1\n"
    )
}

struct Run<'a> {
    call: &'a GlslangCall,
    files: &'a Files,
}

impl Run<'_> {
    fn output(&self) -> Output {
        self.call.units[0].compilation.output
    }

    /// Where nothing is linked or preprocessed, the messages are the result.
    fn only_validates(&self) -> bool {
        self.output() == Output::Verdict && !self.call.links
    }

    fn compile(&self) -> Result<u8, Error> {
        let Run { call, files } = self;
        if call.prints_version {
            streams::print(version_text())?;
        }
        call.warnings.iter().try_for_each(|it| streams::print(format!("Warning: {it}\n")))?;
        let sources = call.units.iter().map(|it| Ok((&it.compilation, files.source(it, "stdin")?)));
        let sources = sources.collect::<Result<Vec<_>, Error>>()?;
        let includer = files.reader.includer(&call.units[0].compilation.settings);
        let mut outcomes = Vec::new();
        for (compilation, source) in &sources {
            let outcome = compilation.run(source.clone(), &includer);
            self.report(Some(&source.path.spelled), &outcome.messages)?;
            outcomes.push(outcome);
        }
        let mut status = status_of(outcomes.iter().flat_map(|it| &it.messages));
        // A single module has been found whole by now.
        if status == 0 && call.links && (sources.len() > 1 || self.output() == Output::Verdict) {
            let errors = link(sources, &includer, call.needs_every_input_written);
            self.report(None, &errors)?;
            status = if errors.is_empty() { 0 } else { FAILED_TO_LINK };
        }
        match (status, self.output()) {
            (0, Output::Spirv) => self.deliver(&outcomes)?,
            (0, _) => {
                outcomes.into_iter().filter_map(|it| it.bytes).try_for_each(streams::print)?
            }
            (_, Output::Spirv) => streams::print("No SPIR-V is written, because of the errors\n")?,
            _ => {}
        }
        if let (1.., Some(option)) = (status, &call.lenient_option) {
            streams::tell(&format!("Swizzle's rules are the same with and without `{option}`\n"));
        }
        Ok(status)
    }

    /// Prints the messages about the source `name`, or about the whole program.
    fn report(&self, name: Option<&Path>, messages: &[Message]) -> Result<(), Error> {
        let style = self.call.messages;
        let needs_telling_apart = self.call.units.len() > 1 || !messages.is_empty();
        let is_named = self.call.links || self.only_validates() && needs_telling_apart;
        let mut text = match name {
            Some(name) if is_named && !style.omit_file_names => format!("{}\n", name.display()),
            _ => String::new(),
        };
        for mut message in messages.iter().cloned() {
            let file = &mut message.place.file;
            if style.have_absolute_paths {
                *file = self.files.disk.absolute(file.as_ref()).display().to_string();
            } else if self.only_validates() && name == Some(file.as_ref()) {
                // Editors' linters expect the number of the source string, as from a driver.
                *file = "0".into();
            }
            text += &message.as_glslang(style.have_columns);
        }
        match (style.are_silenced, self.only_validates()) {
            (true, _) => {}
            (false, true) => streams::print(text)?,
            (false, false) => streams::tell(&text),
        }
        Ok(())
    }

    fn deliver(&self, outcomes: &[Outcome]) -> Result<(), Error> {
        let Run { call, files } = self;
        let read = call.units.iter().zip(outcomes);
        let read =
            read.flat_map(|(unit, outcome)| dependencies_on_disk(unit, &outcome.dependencies));
        let sources: Vec<_> = read.map(Path::to_owned).collect();
        let (mut outputs, mut rules) = (Vec::new(), Vec::new());
        for (stage, spirv) in outcomes.iter().filter_map(|it| it.stage.zip(it.bytes.as_ref())) {
            if call.prints_assembly {
                streams::print(assembly(spirv))?;
            }
            let numbers = || word_list(spirv, 8, "\t");
            let bytes = match &call.array_name {
                Some(name) => format!(
                    "\t// Swizzle {VERSION}\n\t #pragma once\nconst uint32_t {name}[] = {{\n{}\n}};\n",
                    numbers()
                )
                .into(),
                None if call.writes_numbers => format!("\t// Swizzle {VERSION}\n{}\n", numbers()).into(),
                None => spirv.clone(),
            };
            rules.extend(dependency_rule(&[call.destination(stage)], &sources));
            outputs.push((call.destination(stage), bytes));
        }
        outputs.extend(call.dependency_file.clone().map(|path| (path, rules)));
        files.write(&outputs, &sources)
    }
}

fn status_of<'a>(messages: impl Iterator<Item = &'a Message>) -> u8 {
    let errors = messages.filter(|message| message.severity == Severity::Error);
    let statuses =
        errors.map(|it| if it.is_about_linking() { FAILED_TO_LINK } else { FAILED_TO_COMPILE });
    statuses.min().unwrap_or(0)
}
