//! The options that every command on shaders shares.

use std::ffi::OsString;
use std::path::PathBuf;

use swizzle_compiler::{
    CompileCommands, Error, Level, Lint, Preset, Settings, Stage, Target, Version, parse_stage,
    parse_target,
};

use crate::report::Format;

#[derive(clap::Args)]
pub struct Shared {
    /// How to print the results
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
    /// Define a macro
    #[arg(short = 'D', value_name = "NAME[=VALUE]")]
    defines: Vec<String>,
    /// Look for includes in this folder too
    #[arg(short = 'I', value_name = "DIR")]
    include_folders: Vec<PathBuf>,
    /// vert, frag, comp, geom, tesc, tese, task, mesh, rgen, rint, rahit, rchit, rmiss or rcall
    #[arg(long, value_parser = parse_stage)]
    stage: Option<Stage>,
    /// Override `#version`: 100, 300es, 450, …
    #[arg(long, value_name = "VERSION")]
    std: Option<Version>,
    /// opengl, vulkan1.0 to vulkan1.4, webgl1 or webgl2
    #[arg(long, value_name = "TARGET", value_parser = parse_target)]
    target_env: Option<Target>,
    /// The engine that adds to the shaders: three or none
    #[arg(long, value_name = "ENGINE")]
    preset: Option<Preset>,
    /// A file that the engine puts in front of each shader
    #[arg(long, value_name = "FILE")]
    prelude: Option<PathBuf>,
    /// A node catalog exported from the Unreal project
    #[arg(long, value_name = "FILE")]
    catalog: Option<PathBuf>,
    /// Check shaders as the glslc and glslang commands in this file compile them, or `none`
    /// [default: the nearest compile_commands.json]
    #[arg(long, value_name = "FILE")]
    compile_commands: Option<PathBuf>,
    /// The file name that standard input (`-`) is read as
    #[arg(long, value_name = "NAME", default_value = "<stdin>")]
    pub stdin_name: PathBuf,
    /// Say nothing about a lint, or a group: warnings, cost or style
    #[arg(long, value_name = "LINT", value_delimiter = ',')]
    allow: Vec<Lint>,
    /// Warn about a lint or a group
    #[arg(long, value_name = "LINT", value_delimiter = ',')]
    warn: Vec<Lint>,
    /// Make a lint or a group an error
    #[arg(long, value_name = "LINT", value_delimiter = ',')]
    deny: Vec<Lint>,
}

impl Shared {
    /// The format of a command whose result is a report, and not diagnostics.
    pub fn format_of_report(&self) -> Result<Format, Error> {
        match self.format {
            Format::Sarif | Format::Github => {
                Err(Error::Usage("this command's formats are `human`, `short` and `json`".into()))
            }
            format => Ok(format),
        }
    }

    pub fn settings(&self) -> Settings {
        let define = |text: &String| {
            let (name, body) = text.split_once('=').unwrap_or((text, "1"));
            (name.to_owned(), body.to_owned())
        };
        let mut settings = Settings {
            target: self.target_env,
            stage: self.stage,
            version: self.std,
            defines: self.defines.iter().map(define).collect(),
            include_folders: self.include_folders.clone(),
            preset: self.preset,
            prelude: self.prelude.clone(),
            catalog: self.catalog.clone(),
            compile_commands: self
                .compile_commands
                .as_ref()
                .map(|it| CompileCommands::new("".as_ref(), it)),
            ..Settings::default()
        };
        let levels =
            [(&self.allow, Level::Allow), (&self.warn, Level::Warn), (&self.deny, Level::Deny)];
        settings.set_levels(
            levels
                .into_iter()
                .flat_map(|(lints, level)| lints.iter().map(move |&lint| (lint, level))),
        );
        settings
    }
}

/// `glslc`'s options that begin with one dash, and ours for them. One that ends in `=` takes a value.
const GLSLC_SPELLINGS: [(&str, &str); 11] = [
    ("-fshader-stage=", "--stage="),
    ("-std=", "--std="),
    ("-MD", "--MD"),
    ("-MF", "--MF"),
    ("-MT", "--MT"),
    ("-Os", "--optimize-size"),
    ("-O0", "--no-optimize"),
    ("-Werror", "--deny=warnings"),
    ("-w", "--allow=warnings"),
    ("-fauto-map-locations", "--auto-map"),
    ("-fauto-bind-uniforms", "--auto-map"),
];

pub fn without_glslc_spellings(
    arguments: impl Iterator<Item = OsString>,
) -> impl Iterator<Item = OsString> {
    let mut options_ended = false;
    arguments.map(move |argument| {
        options_ended |= argument == "--";
        let ours = argument.to_str().filter(|_| !options_ended).and_then(|text| {
            GLSLC_SPELLINGS.iter().find_map(|(theirs, ours)| {
                let value = text.strip_prefix(theirs)?;
                (value.is_empty() || theirs.ends_with('=')).then(|| format!("{ours}{value}"))
            })
        });
        ours.map_or(argument, OsString::from)
    })
}
