//! One shader compiled just as the caller says, in the way of glslc, shaderc or glslang.
//!
//! Nothing is taken from `swizzle.toml` or from other files, and there are no lints.
//!
//! ```
//! use swizzle_compiler::direct::{Compilation, MemoryIncluder, source_text};
//! use swizzle_compiler::{Stage, Tool};
//!
//! let mut compilation = Compilation::new(Tool::Glslc);
//! compilation.settings.stage = Some(Stage::Compute);
//! let source = source_text("a.comp", b"#version 450\nvoid main() { x = 1; }");
//! let outcome = compilation.run(source, &MemoryIncluder::default());
//! assert!(outcome.bytes.is_none());
//! assert!(outcome.messages[0].as_glslc().starts_with("a.comp:2: error: "));
//! ```

mod limits;
mod link;
mod message;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use limits::default_limits;
pub use link::link;
pub use message::Message;
use swizzle_core::{Diagnostic, FilePath, Origin, Severity, Source};
pub use swizzle_core::{IncludeError, IncludeRequest, Includer, MemoryIncluder, SourceFile};
use swizzle_glsl::{Module, Preprocessing, Purpose, Stage, Target, Tool, Version, codes};

use crate::codes::OVERRIDDEN_VERSION;
use crate::configuration::rules::stage_of_pragma;
use crate::files::Files;
use crate::glsl_file::faulty_stage_pragma;
use crate::{
    Analysis, Build, Coverage, Emit, Error, Evidence, FileSystem, Settings, Shader, ShaderEvidence,
    ToolOptions, file_system,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Compilation {
    /// What concerns projects is not used: variants, preludes, presets and lint levels.
    pub settings: Settings,
    /// The stage where neither the settings nor a `#pragma shader_stage` give one.
    pub fallback_stage: Option<Stage>,
    pub warnings: Warnings,
    pub output: Output,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Warnings {
    Shown,
    Suppressed,
    AsErrors,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Output {
    Spirv,
    Assembly,
    Preprocessed,
    /// No bytes. The shader is checked as a driver would, so it need not have a `main`.
    Verdict,
}

#[derive(Debug)]
pub struct Outcome {
    /// `None` if there is an error.
    pub bytes: Option<Vec<u8>>,
    pub stage: Option<Stage>,
    /// The source and each file that it included, once.
    pub dependencies: Vec<PathBuf>,
    pub messages: Vec<Message>,
}

impl Outcome {
    pub fn count(&self, severity: Severity) -> usize {
        self.messages.iter().filter(|message| message.severity == severity).count()
    }
}

/// A source that is in no file, or has been read already. Sources of one name are one file to
/// `#pragma once`.
pub fn source_text(name: impl Into<PathBuf>, bytes: &[u8]) -> SourceFile {
    let name = name.into();
    let path = Arc::new(FilePath { real: name.clone(), spelled: name });
    SourceFile { path, text: file_system::decode(bytes) }
}

/// Reads sources from a file system, and each include only once.
pub struct Reader(Files);

impl Reader {
    pub fn new(system: Arc<dyn FileSystem>) -> Reader {
        Reader(Files::new(system))
    }

    pub fn read(&self, path: &Path) -> Result<SourceFile, Error> {
        self.0.read_named(path).map_err(Error::reading(path))
    }

    /// Looks where the tool does, and then in the include folders of `settings`.
    pub fn includer<'a>(&'a self, settings: &'a Settings) -> impl Includer + 'a {
        self.0.search_path(settings)
    }
}

impl Compilation {
    /// SPIR-V for Vulkan 1.0, with the defaults of `tool`.
    pub fn new(tool: Tool) -> Compilation {
        let settings = Settings {
            tool: Some(tool),
            target: Some(Target::Vulkan { minor: 0 }),
            default_version: Some(match tool {
                Tool::Glslc => Version::DESKTOP_110,
                Tool::Glslang => Version::ES_100,
            }),
            tool_options: ToolOptions { limits: limits::of_tool(tool), ..ToolOptions::default() },
            ..Settings::default()
        };
        Compilation {
            settings,
            fallback_stage: None,
            warnings: Warnings::Shown,
            output: Output::Spirv,
        }
    }

    /// Defines a macro, in the place of any earlier one of that name.
    pub fn define(&mut self, name: &str, body: &str) {
        let is_namesake = |other: &str| other.split('(').next() == name.split('(').next();
        self.settings.defines.retain(|(other, _)| !is_namesake(other));
        self.settings.defines.push((name.to_owned(), body.to_owned()));
    }

    pub fn run(&self, source: SourceFile, includer: &dyn Includer) -> Outcome {
        let mut analysis = Analysis::default();
        let stage = self.add_to(&mut analysis, source, includer);
        let emit = match self.output {
            Output::Spirv => Emit::Spv,
            Output::Assembly => Emit::Assembly,
            Output::Preprocessed => Emit::Preprocessed,
            Output::Verdict => {
                analysis.tidy();
                return outcome(&analysis, (!analysis.has_errors()).then(Vec::new), stage);
            }
        };
        let shader = analysis.shaders.first().filter(|_| !analysis.has_errors());
        let numbering = shader.map(|it| self.settings.tool_options.numbering.number(&it.module));
        let mut build = Build::new(analysis, Some(emit), numbering.as_ref());
        outcome(&build.analysis, build.products.pop().map(|product| product.bytes), stage)
    }

    /// Takes `source` through the front end, and returns its stage.
    fn add_to(
        &self,
        analysis: &mut Analysis,
        source: SourceFile,
        includer: &dyn Includer,
    ) -> Option<Stage> {
        let (settings, sources) = (&self.settings, &mut analysis.sources);
        let file = sources.add_file(source, Origin::Root);
        analysis.roots.push(file);
        let roots: Vec<_> = settings.add_preamble(sources).into_iter().chain([file]).collect();
        let purpose = if self.output == Output::Verdict { Purpose::Check } else { Purpose::SpirV };
        let target = settings.target.unwrap_or(Target::Vulkan { minor: 0 });
        let (mut stage, count_before) = (settings.stage.or(self.fallback_stage), sources.count());
        let mut may_change_stage = settings.stage.is_none();
        let (read, mut diagnostics) = loop {
            let mut options = settings.front_end_options(stage, target, purpose);
            let (read, diagnostics) = if self.output == Output::Preprocessed {
                // glslang preprocesses only for a driver's compiler.
                if settings.tool == Some(Tool::Glslang) {
                    options.purpose = Purpose::Check;
                }
                let result = swizzle_glsl::preprocess(sources, &roots, &options, includer);
                (Read::Text(result.text, Box::new(result.record)), result.diagnostics)
            } else {
                let (module, diagnostics) =
                    swizzle_glsl::compile(sources, &roots, &options, includer);
                (Read::Module(Box::new(module)), diagnostics)
            };
            // Only reading shows a pragma. Most files have none, and are read once.
            match stage_of_pragma(sources, &read.record().stage_pragmas) {
                Some((stated, _)) if may_change_stage && stage != Some(stated) => {
                    (stage, may_change_stage) = (Some(stated), false);
                    sources.truncate(count_before);
                }
                _ => break (read, diagnostics),
            }
        };
        diagnostics.extend(self.overridden_version(&sources[file]));
        diagnostics.retain_mut(|diagnostic| self.keeps(diagnostic, read.record()));
        if settings.stage.is_none() {
            diagnostics.extend(faulty_stage_pragma(sources, &read.record().stage_pragmas));
        }
        let is_sound = !diagnostics.iter().any(Diagnostic::is_error);
        analysis.diagnostics.append(&mut diagnostics);
        match read {
            Read::Text(text, _) => analysis.preprocessed = Some(text),
            Read::Module(module) => analysis.shaders.push(Shader {
                file,
                text: file,
                module: *module,
                coverage: Coverage::Whole,
                is_sound,
                trusted_names: Vec::new(),
                #[cfg(feature = "web")]
                material: None,
                settings: Arc::new(settings.clone()),
                evidence: ShaderEvidence {
                    stage: Evidence::Setting,
                    version: Evidence::Setting,
                    target: Evidence::Setting,
                    engine: Vec::new(),
                },
            }),
        }
        stage
    }

    fn overridden_version(&self, source: &Source) -> Option<Diagnostic> {
        let forced = self.settings.version?;
        let (stated, range) = swizzle_glsl::stated_version(&source.text)?;
        (self.settings.tool == Some(Tool::Glslc) && stated != forced).then(|| {
            let message = format!("`-std` makes this {forced}, though it says that it is {stated}");
            OVERRIDDEN_VERSION.at(source.span().slice(range.start, range.len()), message)
        })
    }

    /// The tools have only a few of our warnings.
    fn keeps(&self, diagnostic: &mut Diagnostic, record: &Preprocessing) -> bool {
        if diagnostic.is_error() {
            return true;
        }
        if self.warnings == Warnings::AsErrors {
            diagnostic.severity = Severity::Error;
        }
        let is_unknown_extension = *diagnostic.code == codes::IGNORED_EXTENSION
            && record.unsupported_extensions.contains(&diagnostic.span);
        self.warnings != Warnings::Suppressed
            && (is_unknown_extension
                || [&OVERRIDDEN_VERSION, &codes::IGNORED_INITIALIZER].contains(&diagnostic.code))
    }
}

/// What the front end has made of a source.
enum Read {
    Text(String, Box<Preprocessing>),
    Module(Box<Module>),
}

impl Read {
    fn record(&self) -> &Preprocessing {
        match self {
            Read::Text(_, record) => record,
            Read::Module(module) => &module.preprocessing,
        }
    }
}

fn outcome(analysis: &Analysis, bytes: Option<Vec<u8>>, stage: Option<Stage>) -> Outcome {
    Outcome {
        bytes,
        stage,
        dependencies: analysis.dependencies().into_iter().map(Path::to_owned).collect(),
        messages: analysis.diagnostics.iter().map(|it| Message::new(analysis, it)).collect(),
    }
}
