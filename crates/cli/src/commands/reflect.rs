//! `swizzle reflect`: what the modules that `build` writes show to their host.

use std::path::PathBuf;

use swizzle_compiler::{Emit, Error, Settings};

use super::layout::MOST_MEMBERS;
use crate::arguments::Shared;
use crate::report::{self, Format};
use crate::session::Session;
use crate::{Status, streams};

#[derive(clap::Args)]
pub struct Arguments {
    /// Files, folders, or `-` for standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Give locations and bindings to what has none, as `build` does
    #[arg(long)]
    auto_map: bool,
    #[command(flatten)]
    shared: Shared,
}

pub fn run(arguments: &Arguments) -> Result<Status, Error> {
    let format = arguments.shared.format_of_report()?;
    let settings =
        Settings { auto_map: arguments.auto_map.then_some(true), ..arguments.shared.settings() };
    let session = Session::new(settings, &arguments.paths, &arguments.shared)?;
    let mut project = session.project();
    project.retain_inputs(|input| {
        input.found_in.is_none() || input.kind().refusal(Some(Emit::Reflection)).is_none()
    });
    if project.inputs().is_empty() {
        return Err(Error::Usage("there is no GLSL to reflect".into()));
    }
    let (report, reflections) = project.reflect(&session.check_options());
    let status = report::print_aside(&report, format);
    for reflection in reflections.iter().filter(|_| format != Format::Short) {
        if let Some(block) = reflection.blocks().find(|it| it.record.field_count > MOST_MEMBERS) {
            return Err(Error::Usage(format!(
                "{}: listing `{}` is not supported: it has more than {MOST_MEMBERS} members in all",
                reflection.file, block.record.name
            )));
        }
    }
    streams::print(match format {
        Format::Json => report::json(&reflections),
        Format::Short => reflections.iter().map(|it| it.summary() + "\n").collect(),
        _ => reflections.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n"),
    })?;
    Ok(status)
}
