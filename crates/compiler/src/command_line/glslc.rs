//! The command line of glslc.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use swizzle_glsl::{Stage, Tool};

use super::words::{Word, Words};
use super::{Unit, Wish, WorkingFolder, extension, set_limits, stage_of_suffix, unsupported};
use crate::direct::{Compilation, Output, Warnings};
use crate::settings::stage_named;
use crate::{
    BindingShift, DebugInformation, Optimization, ResourceKind, parse_spirv_version, parse_stage,
    parse_target,
};

#[derive(Debug, Default)]
pub struct GlslcCall {
    pub units: Vec<Unit>,
    /// `-o`
    pub output: Option<PathBuf>,
    /// `-c`
    names_outputs_after_inputs: bool,
    /// `-mfmt`
    pub format: Option<WordFormat>,
    pub dependencies: Option<Dependencies>,
    /// `-MF`
    pub dependency_file: Option<PathBuf>,
    /// `-MT`, which is written as it is.
    pub dependency_target: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WordFormat {
    Binary,
    /// Numbers with commas between them.
    Numbers,
    /// The same in braces.
    Initializer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dependencies {
    /// `-M`
    InPlaceOfOutput,
    /// `-MD`
    BesideOutput,
}

struct Parser<'a> {
    words: Words<'a>,
    folder: WorkingFolder<'a>,
    call: GlslcCall,
    /// Its stage is that of the files from here on. All else holds for every file.
    compilation: Compilation,
    files: Vec<(&'a Path, Option<Stage>)>,
    is_glsl_named: bool,
}

impl GlslcCall {
    pub fn parse(arguments: &[OsString], folder: WorkingFolder) -> Result<Wish<Self>, String> {
        let mut parser = Parser {
            words: Words(arguments),
            folder,
            call: GlslcCall::default(),
            compilation: Compilation::new(Tool::Glslc),
            files: Vec::new(),
            is_glsl_named: false,
        };
        while let Some(word) = parser.words.next()? {
            match word {
                Word::Option("-h" | "--help") => return Ok(Wish::Help),
                Word::Option("--version") => return Ok(Wish::Version),
                Word::Option("--show-limits") => return Ok(Wish::DefaultLimits),
                Word::Option(option) => parser.option(option)?,
                Word::File(path) => parser.file(path)?,
            }
        }
        parser.finish().map(Wish::Compile)
    }

    /// Where the output of `unit` goes. `-` is standard output.
    pub fn destination(&self, unit: &Unit) -> PathBuf {
        match (&self.output, unit.compilation.output) {
            (Some(path), _) => path.clone(),
            (None, Output::Preprocessed) => "-".into(),
            (None, Output::Spirv) if !self.names_outputs_after_inputs => "a.spv".into(),
            (None, _) => name_after_input(unit),
        }
    }

    /// The file that the dependencies of `unit` are said to make.
    pub fn dependent(&self, unit: &Unit) -> PathBuf {
        match &self.output {
            Some(path) if unit.compilation.output != Output::Preprocessed => path.clone(),
            _ => name_after_input(unit),
        }
    }
}

/// In the current folder: `a.frag.spv` for `a.frag`, and `a.spv` for `a.glsl`.
fn name_after_input(unit: &Unit) -> PathBuf {
    let name = Path::new(unit.path.as_deref().and_then(Path::file_name).unwrap_or("-".as_ref()));
    let added = if unit.compilation.output == Output::Assembly { "spvasm" } else { "spv" };
    match extension(name) {
        "vert" | "frag" | "tesc" | "tese" | "geom" | "comp" => name.with_added_extension(added),
        _ => name.with_extension(added),
    }
}

impl<'a> Parser<'a> {
    fn file(&mut self, path: &'a Path) -> Result<(), String> {
        match extension(path) {
            "hlsl" if !self.is_glsl_named => return unsupported("HLSL input"),
            "spvasm" => return unsupported("SPIR-V assembly as input"),
            _ => self.files.push((path, self.compilation.settings.stage)),
        }
        Ok(())
    }

    fn option(&mut self, option: &'a str) -> Result<(), String> {
        let Parser { words, call, compilation, .. } = self;
        let settings = &mut compilation.settings;
        match option {
            "-c" => call.names_outputs_after_inputs = true,
            "-E" => compilation.output = Output::Preprocessed,
            "-S" if compilation.output == Output::Preprocessed => {}
            "-S" => compilation.output = Output::Assembly,
            "-M" | "-MM" => self.want_dependencies(Dependencies::InPlaceOfOutput)?,
            "-MD" => self.want_dependencies(Dependencies::BesideOutput)?,
            "-g" => settings.debug = Some(DebugInformation::Source),
            "-O" => settings.optimize = Some(Optimization::Speed),
            "-Os" => settings.optimize = Some(Optimization::Size),
            "-O0" => settings.optimize = Some(Optimization::None),
            "-w" => compilation.warnings = Warnings::Suppressed,
            "-Werror" if compilation.warnings == Warnings::Suppressed => {}
            "-Werror" => compilation.warnings = Warnings::AsErrors,
            "-fauto-bind-uniforms" => settings.tool_options.numbering.maps_bindings = true,
            "-fauto-map-locations" => settings.tool_options.numbering.maps_locations = true,
            "-finvert-y" => settings.tool_options.invert_y = true,
            "-fnan-clamp" => settings.tool_options.nan_clamp = true,
            "-flimit-file" => {
                let text = self.folder.read(words.path(option)?)?;
                self.limits(&text)?;
            }
            "-fsampler-binding-base" => self.base(option, Some(ResourceKind::Sampler))?,
            "-ftexture-binding-base" => self.base(option, Some(ResourceKind::Texture))?,
            "-fimage-binding-base" => self.base(option, Some(ResourceKind::Image))?,
            "-fssbo-binding-base" => self.base(option, Some(ResourceKind::StorageBuffer))?,
            "-fubo-binding-base" | "-fcbuffer-binding-base" => {
                self.base(option, Some(ResourceKind::UniformBuffer))?
            }
            // Every binding is kept anyway.
            "-fpreserve-bindings" => {}
            // These do nothing to GLSL.
            "-fhlsl-16bit-types" | "-fhlsl_functionality1" | "-fhlsl-functionality1" => {}
            "-fuav-binding-base" => self.base(option, None)?,
            "-fresource-set-binding" => {
                words.take_if(stage_named);
                if !words.skip_registers() {
                    return Err(format!(
                        "a register, a set and a binding have to follow `{option}`"
                    ));
                }
            }
            "-fauto-combined-image-sampler" | "-fhlsl-iomap" | "-fhlsl-offsets" => {
                return unsupported(&format!("`{option}`"));
            }
            _ => self.option_with_value(option)?,
        }
        Ok(())
    }

    fn option_with_value(&mut self, option: &'a str) -> Result<(), String> {
        let Parser { words, call, compilation, .. } = self;
        let settings = &mut compilation.settings;
        match option.split_once('=').unwrap_or_default() {
            ("-fshader-stage", name) => settings.stage = Some(parse_stage(name)?),
            ("-std", version) => settings.version = Some(version.parse()?),
            ("--target-env", name) => match parse_target(name) {
                Ok(target) if !target.is_webgl() => settings.target = Some(target),
                _ => {
                    return Err(format!(
                        "there is no target `{name}`; use opengl, or vulkan1.0 to vulkan1.4"
                    ));
                }
            },
            ("--target-spv", name) => settings.spirv_version = Some(parse_spirv_version(name)?),
            ("-mfmt", "bin") => call.format = Some(WordFormat::Binary),
            ("-mfmt", "num") => call.format = Some(WordFormat::Numbers),
            ("-mfmt", "c") => call.format = Some(WordFormat::Initializer),
            ("-mfmt", other) => return unsupported(&format!("the format `{other}`")),
            ("-flimit", text) => self.limits(text)?,
            // One is for HLSL, and one lets glslc's optimizer use more ids than SPIR-V promises.
            ("-fentry-point" | "-fmax-id-bound", _) => {}
            _ => {
                let length = if option.starts_with("-M") { 3 } else { 2 };
                let (name, attached) = option.split_at_checked(length).unwrap_or_default();
                let mut value = || words.attached_or_path(name, attached);
                match name {
                    "-D" => self.define(attached)?,
                    "-I" => settings.include_folders.push(value()?.into()),
                    "-o" => call.output = Some(value()?.into()),
                    "-MF" => call.dependency_file = Some(value()?.into()),
                    "-MT" => call.dependency_target = Some(value()?.to_string_lossy().into()),
                    "-x" => match &*value()?.to_string_lossy() {
                        "glsl" => self.is_glsl_named = true,
                        "hlsl" => return unsupported("HLSL input"),
                        other => return Err(format!("there is no language `{other}`")),
                    },
                    _ => return Err(format!("unknown argument: '{option}'")),
                }
            }
        }
        Ok(())
    }

    fn define(&mut self, text: &str) -> Result<(), String> {
        let (name, body) = text.split_once('=').unwrap_or((text, ""));
        if name.is_empty() {
            return Err("a macro's name has to follow `-D`, with no space".into());
        }
        self.compilation.define(name, body);
        Ok(())
    }

    fn limits(&mut self, text: &str) -> Result<(), String> {
        let unknown = set_limits(&mut self.compilation.settings.tool_options.limits, text)?;
        unknown.into_iter().next().map_or(Ok(()), Err)
    }

    /// `kind` is `None` for a kind that only HLSL has.
    fn base(&mut self, option: &str, kind: Option<ResourceKind>) -> Result<(), String> {
        let (stage, base) = (self.words.take_if(stage_named), self.words.number(option)?);
        let shift = kind.map(|kind| BindingShift { kind, stage, set: None, base });
        self.compilation.settings.tool_options.numbering.shifts.extend(shift);
        Ok(())
    }

    fn want_dependencies(&mut self, wanted: Dependencies) -> Result<(), String> {
        if self.call.dependencies.replace(wanted).is_some_and(|earlier| earlier != wanted) {
            return Err("`-M` and `-MD` exclude each other".into());
        }
        if wanted == Dependencies::InPlaceOfOutput {
            self.compilation.output = Output::Preprocessed;
            self.compilation.warnings = Warnings::Suppressed;
        }
        Ok(())
    }

    fn finish(self) -> Result<GlslcCall, String> {
        let Parser { call, compilation, files, .. } = self;
        let is_binary = compilation.output == Output::Spirv;
        let shapes_rule = call.dependency_file.is_some() || call.dependency_target.is_some();
        let refusal = match files.len() {
            0 => Some("no input files"),
            2.. if is_binary && !call.names_outputs_after_inputs => {
                Some("several files can't be linked into one; give `-c` to compile each")
            }
            2.. if call.output.is_some() => Some("`-o` can't name the outputs of several files"),
            2.. if shapes_rule => Some("`-MF` and `-MT` take only one input file"),
            _ if shapes_rule && call.dependencies.is_none() => {
                Some("`-MF` and `-MT` need `-M` or `-MD`")
            }
            _ if call.format.is_some() && !is_binary => Some("`-mfmt` is only for binary output"),
            _ => None,
        };
        if let Some(refusal) = refusal {
            return Err(refusal.into());
        }
        let unit = |(path, stage): (&Path, _)| {
            let mut compilation = compilation.clone();
            compilation.settings.stage = stage;
            compilation.fallback_stage = stage_of_suffix(extension(path));
            Unit { path: (path != "-").then(|| path.to_owned()), compilation }
        };
        Ok(GlslcCall { units: files.into_iter().map(unit).collect(), ..call })
    }
}
