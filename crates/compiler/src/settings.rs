//! What the command line, `swizzle.toml` or a library user decides about a file.

use std::path::{Path, PathBuf};

use swizzle_core::{FileId, Origin, SourceMap};
use swizzle_glsl::{
    Options, Purpose, RelaxedVulkanRules, ResourceLimits, SpirvVersion, Stage, Target, Tool,
    Version,
};
use swizzle_spirv::{DebugInformation, ToolNumbering};

use crate::{Level, Lint};

/// What is left unset comes from `swizzle.toml`, and then from the file itself.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    pub target: Option<Target>,
    /// If `None`: the latest that the target is sure to take.
    pub spirv_version: Option<SpirvVersion>,
    pub stage: Option<Stage>,
    /// Overrides `#version`.
    pub version: Option<Version>,
    /// The version of a file that has no `#version`.
    pub default_version: Option<Version>,
    /// Macros: the name, with any parameters, and the body.
    pub defines: Vec<(String, String)>,
    /// Macros that have another value in each variant. Every combination is checked.
    pub varied_defines: Vec<VariedDefine>,
    /// Names that the build declares in some way. A check takes them on trust.
    pub supplied_names: Vec<String>,
    /// Where includes are looked for, after the including file's folder.
    pub include_folders: Vec<PathBuf>,
    pub preset: Option<Preset>,
    /// A file that an engine puts in front of each shader.
    pub prelude: Option<PathBuf>,
    /// A node catalog exported from an Unreal project.
    pub catalog: Option<PathBuf>,
    /// Give locations and bindings to what has none.
    pub auto_map: Option<bool>,
    pub debug: Option<DebugInformation>,
    pub optimize: Option<Optimization>,
    /// The name by which the application asks for the entry point, if not `main`.
    pub entry_name: Option<String>,
    /// Lints and groups of lints. The last entry that covers a lint decides.
    pub lints: Vec<(Lint, Level)>,
    /// Where a check learns how the project's build compiles each shader. If `None`: from the
    /// nearest `compile_commands.json`.
    pub compile_commands: Option<CompileCommands>,
    /// The compiler whose predefined macros, search for includes and numbering are followed.
    pub tool: Option<Tool>,
    pub tool_options: ToolOptions,
}

/// What only the options of glslc, shaderc and glslang set.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ToolOptions {
    /// Text that is read after the defines and before the shader.
    pub preamble: String,
    /// The function to take for `main`.
    pub source_entry: Option<String>,
    pub limits: ResourceLimits,
    pub relaxed_vulkan_rules: Option<RelaxedVulkanRules>,
    pub numbering: ToolNumbering,
    /// Negate the `y` of the position that the stage puts out.
    pub invert_y: bool,
    /// Make `min`, `max` and `clamp` give the other operand where one is not a number.
    pub nan_clamp: bool,
    /// Make `discard` end the invocation in SPIR-V 1.6 too, where the tools make it a helper.
    pub discard_terminates: bool,
    /// Leave out all names, and so what reflection shows of them.
    pub strips_names: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CompileCommands {
    At(PathBuf),
    Ignored,
}

impl CompileCommands {
    /// Reads the spelling of `--compile-commands`: a path that starts at `folder`, or `none`.
    pub fn new(folder: &Path, spelled: &Path) -> CompileCommands {
        if spelled == "none" {
            CompileCommands::Ignored
        } else {
            CompileCommands::At(folder.join(spelled))
        }
    }
}

/// Any but `None` optimizes SPIR-V, and makes material graphs with the fewest nodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Optimization {
    None,
    Speed,
    /// The same, but a loop is unrolled only where that makes the code smaller.
    Size,
}

/// A macro with a list of values.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VariedDefine {
    pub name: String,
    /// `None` leaves it undefined.
    pub values: Vec<Option<String>>,
}

/// An engine whose additions to a shader are known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preset {
    Three,
    /// No engine, even in a project that depends on one.
    None,
}

impl std::str::FromStr for Preset {
    type Err = String;

    fn from_str(name: &str) -> Result<Preset, String> {
        match name {
            "three" => Ok(Preset::Three),
            "none" => Ok(Preset::None),
            _ => Err(format!("there is no preset `{name}`; use `three` or `none`")),
        }
    }
}

impl Settings {
    /// Whether they define the macro `name`, or list values for it.
    pub(crate) fn gives_value_to(&self, name: &str) -> bool {
        self.defines.iter().any(|(own, _)| own == name)
            || self.varied_defines.iter().any(|varied| varied.name == name)
    }

    /// These settings, with those of `stronger` in front of them.
    pub(crate) fn overridden_by(mut self, stronger: &Settings) -> Settings {
        self.defines.retain(|(name, _)| !stronger.gives_value_to(name));
        self.varied_defines.retain(|varied| !stronger.gives_value_to(&varied.name));
        Settings {
            target: stronger.target.or(self.target),
            spirv_version: stronger.spirv_version.or(self.spirv_version),
            stage: stronger.stage.or(self.stage),
            version: stronger.version.or(self.version),
            default_version: stronger.default_version.or(self.default_version),
            defines: [self.defines, stronger.defines.clone()].concat(),
            varied_defines: [self.varied_defines, stronger.varied_defines.clone()].concat(),
            supplied_names: [self.supplied_names, stronger.supplied_names.clone()].concat(),
            include_folders: [stronger.include_folders.clone(), self.include_folders].concat(),
            preset: stronger.preset.or(self.preset),
            prelude: stronger.prelude.clone().or(self.prelude),
            catalog: stronger.catalog.clone().or(self.catalog),
            auto_map: stronger.auto_map.or(self.auto_map),
            debug: stronger.debug.or(self.debug),
            optimize: stronger.optimize.or(self.optimize),
            entry_name: stronger.entry_name.clone().or(self.entry_name),
            lints: [self.lints, stronger.lints.clone()].concat(),
            compile_commands: stronger.compile_commands.clone().or(self.compile_commands),
            tool: stronger.tool.or(self.tool),
            tool_options: match stronger.tool {
                Some(_) => stronger.tool_options.clone(),
                None => self.tool_options,
            },
        }
    }

    pub(crate) fn front_end_options(
        &self,
        stage: Option<Stage>,
        target: Target,
        purpose: Purpose,
    ) -> Options {
        Options {
            version: self.version,
            default_version: self.default_version,
            spirv_version: self.spirv_version,
            defines: self.defines.clone(),
            tool: self.tool,
            source_entry: self.tool_options.source_entry.clone(),
            limits: self.tool_options.limits.clone(),
            relaxed_vulkan_rules: self.tool_options.relaxed_vulkan_rules.clone(),
            purpose,
            ..Options::new(stage, target)
        }
    }

    /// Adds the preamble to `sources`, if there is one.
    pub(crate) fn add_preamble(&self, sources: &mut SourceMap) -> Option<FileId> {
        let text = &*self.tool_options.preamble;
        (!text.is_empty()).then(|| sources.add("<preamble>", text, Origin::Foreign(None)))
    }
}

/// Reads the spelling of `--target-env`.
pub fn parse_target(name: &str) -> Result<Target, String> {
    match (name, name.strip_prefix("vulkan1.").map(str::parse)) {
        (_, Some(Ok(minor @ 0..=4))) => Ok(Target::Vulkan { minor }),
        ("vulkan", _) => Ok(Target::Vulkan { minor: 0 }),
        ("opengl" | "opengl4.5", _) => Ok(Target::OpenGl),
        ("webgl1" | "webgl", _) => Ok(Target::WebGl1),
        ("webgl2", _) => Ok(Target::WebGl2),
        _ => Err(format!(
            "there is no target `{name}`; use opengl, vulkan1.0 to vulkan1.4, webgl1 or webgl2"
        )),
    }
}

/// Reads the spelling of `--target-spv`: `spv1.4`, or only `1.4`.
pub fn parse_spirv_version(name: &str) -> Result<SpirvVersion, String> {
    name.strip_prefix("spv").unwrap_or(name).parse()
}

/// Reads the spelling of `--debug-info`.
pub fn parse_debug_information(name: &str) -> Result<DebugInformation, String> {
    match name {
        "none" => Ok(DebugInformation::None),
        "source" => Ok(DebugInformation::Source),
        "symbols" => Ok(DebugInformation::NonSemantic),
        "full" => Ok(DebugInformation::NonSemanticWithSource),
        _ => Err(format!(
            "there is no level of debug information `{name}`; use none, source, symbols or full"
        )),
    }
}

/// The names that `glslc` and `#pragma shader_stage` have for stages, besides their file suffixes.
const LONG_STAGE_NAMES: [(&str, Stage); 12] = [
    ("vertex", Stage::Vertex),
    ("fragment", Stage::Fragment),
    ("tesscontrol", Stage::TessControl),
    ("tesseval", Stage::TessEvaluation),
    ("geometry", Stage::Geometry),
    ("compute", Stage::Compute),
    ("raygen", Stage::RayGeneration),
    ("intersect", Stage::Intersection),
    ("anyhit", Stage::AnyHit),
    ("closest", Stage::ClosestHit),
    ("miss", Stage::Miss),
    ("callable", Stage::Callable),
];

pub(crate) fn stage_named(name: &str) -> Option<Stage> {
    let long = || LONG_STAGE_NAMES.iter().find(|entry| entry.0 == name).map(|entry| entry.1);
    Stage::all().find(|stage| stage.suffix() == name).or_else(long)
}

/// Reads the spelling of `--stage`: `frag` or `fragment`.
pub fn parse_stage(name: &str) -> Result<Stage, String> {
    stage_named(name).ok_or_else(|| {
        let names: Vec<_> = Stage::all().map(Stage::suffix).collect();
        format!("there is no stage `{name}`; use one of {}", names.join(", "))
    })
}
