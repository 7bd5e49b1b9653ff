//! From a checked file to its products.

use std::path::{Path, PathBuf};

use swizzle_core::Severity;
use swizzle_glsl::{Target, Tool};
use swizzle_spirv::{Goal, Numbering};

use crate::build_options::build_options;
use crate::compiler::RootFile;
use crate::reflection::{Reflection, reflect};
use crate::{
    Analysis, Colors, Compiler, Error, Optimization, Shader, SourceKind, codes, spirv_text,
    variants,
};

/// The format of a product.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Emit {
    /// SPIR-V, from GLSL.
    Spv,
    /// SPIR-V with its [`Reflection`].
    Reflection,
    /// SPIR-V as the text that `spirv-as` reads.
    Assembly,
    /// SPIR-V as an array in a header for C and C++.
    CHeader,
    /// GLSL with its includes and macros carried out.
    Preprocessed,
    /// A material graph as JSON.
    Json,
    /// A material graph as text to paste into Unreal's Material Editor.
    T3d,
    /// A script that builds the material in Unreal's editor.
    Python,
    /// A picture of a material graph.
    Svg,
}

impl Emit {
    /// What is added to the name of a GLSL file. `None` for a format of material graphs.
    fn extension_after_glsl(self) -> Option<&'static str> {
        match self {
            Emit::Spv | Emit::Reflection => Some("spv"),
            Emit::Assembly => Some("spvasm"),
            Emit::CHeader => Some("h"),
            Emit::Preprocessed => Some("i"),
            Emit::Json | Emit::T3d | Emit::Python | Emit::Svg => None,
        }
    }
}

impl std::str::FromStr for Emit {
    type Err = String;

    fn from_str(name: &str) -> Result<Emit, String> {
        match name {
            "spv" => Ok(Emit::Spv),
            "spvasm" => Ok(Emit::Assembly),
            "c" => Ok(Emit::CHeader),
            "glsl" => Ok(Emit::Preprocessed),
            "json" => Ok(Emit::Json),
            "t3d" => Ok(Emit::T3d),
            "python" => Ok(Emit::Python),
            "svg" => Ok(Emit::Svg),
            _ => Err(format!(
                "there is no format `{name}`; use spv, spvasm, c, glsl, json, t3d, python or svg"
            )),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Product {
    /// A name for its file: `blur.frag.spv`.
    pub file_name: String,
    pub bytes: Vec<u8>,
    /// Only for [`Emit::Reflection`].
    pub reflection: Option<Reflection>,
}

#[derive(Debug)]
pub struct Build {
    pub analysis: Analysis,
    /// Empty if the input has errors.
    pub products: Vec<Product>,
}

impl Build {
    /// Writes the products of a file that has been compiled for them.
    pub(crate) fn new(
        analysis: Analysis,
        emit: Option<Emit>,
        numbering: Option<&Numbering>,
    ) -> Build {
        let mut build = Build { analysis, products: Vec::new() };
        if !build.analysis.has_errors() {
            match emit {
                #[cfg(feature = "dreamshader")]
                _ if !build.analysis.materials.is_empty() => build.write_graphs(emit),
                _ => build.write_shader(emit.unwrap_or(Emit::Spv), numbering),
            }
        }
        build.analysis.tidy();
        if build.analysis.has_errors() {
            build.products.clear();
        }
        build
    }

    fn write_shader(&mut self, emit: Emit, numbering: Option<&Numbering>) {
        let Some(&root) = self.analysis.roots.first() else { return };
        let name = Path::new(&*self.analysis.sources[root].name).file_name().unwrap_or_default();
        let name = name.to_string_lossy().into_owned();
        let bytes = match self.analysis.preprocessed.take() {
            Some(text) => Some(text.into_bytes()),
            None => self.spirv(numbering).map(|spirv| match emit {
                Emit::Assembly => spirv_text::assembly(&spirv).into_bytes(),
                Emit::CHeader => spirv_text::c_header(&spirv, &name).into_bytes(),
                _ => spirv,
            }),
        };
        if let (Some(bytes), Some(extension)) = (bytes, emit.extension_after_glsl()) {
            let reflection = match (emit, &self.analysis.shaders[..]) {
                (Emit::Reflection, [shader]) => {
                    reflect(&self.analysis.sources[root].name, &shader.module, numbering)
                }
                _ => None,
            };
            let file_name = format!("{name}.{extension}");
            self.products.push(Product { file_name, bytes, reflection });
        }
    }

    fn spirv(&mut self, numbering: Option<&Numbering>) -> Option<Vec<u8>> {
        let Analysis { sources, shaders, diagnostics, .. } = &mut self.analysis;
        let [Shader { module, settings, file, .. }] = &shaders[..] else { return None };
        if module.language.stage.is_none() || module.main.is_none() {
            let message = "the file's stage is unknown, so it can't be built";
            let error = codes::UNKNOWN_STAGE.at(sources[*file].span().slice(0, 0), message);
            diagnostics.push(error.note("give `--stage`, or name the file as in `a.frag`"));
            return None;
        }
        let optimize = match settings.optimize {
            Some(Optimization::Speed) => Some(Goal::Speed),
            Some(Optimization::Size) => Some(Goal::Size),
            Some(Optimization::None) | None => None,
        };
        // glslc and shaderc drop the names when they optimize, unless a debugger wants them.
        let strips_names = settings.tool_options.strips_names
            || settings.tool == Some(Tool::Glslc) && optimize.is_some() && settings.debug.is_none();
        let (debug, build_options) = match settings.debug {
            Some(level) if !strips_names => (level, build_options(settings, module)),
            _ => Default::default(),
        };
        let options = swizzle_spirv::Options {
            debug,
            optimize,
            verifies: false,
            build_options: &build_options,
            numbering,
            entry_name: settings.entry_name.as_deref(),
            invert_y: settings.tool_options.invert_y,
            nan_clamp: settings.tool_options.nan_clamp,
            discard_demotes: settings.tool.is_some() && !settings.tool_options.discard_terminates,
        };
        match swizzle_spirv::write(module, sources, options) {
            Ok(bytes) if strips_names => Some(without_names(&bytes)),
            Ok(bytes) => Some(bytes),
            Err(errors) => {
                diagnostics.extend(errors);
                None
            }
        }
    }

    /// The products, or the rendered diagnostics if the input has errors.
    pub fn into_products(self) -> Result<Vec<Product>, Error> {
        if self.analysis.has_errors() {
            return Err(Error::Input(self.analysis.render(Colors::Off)));
        }
        Ok(self.products)
    }
}

/// A module without the instructions that only give names, or say what its source was.
fn without_names(spirv: &[u8]) -> Vec<u8> {
    /// From `OpSourceContinued` to `OpMemberName`.
    const OPCODES: std::ops::RangeInclusive<u16> = 2..=6;
    let (header, mut rest) = spirv.split_at(20);
    let mut kept = header.to_vec();
    while let [a, b, c, d, ..] = *rest {
        let (instruction, after) = rest.split_at(4 * usize::from(u16::from_le_bytes([c, d])));
        if !OPCODES.contains(&u16::from_le_bytes([a, b])) {
            kept.extend(instruction);
        }
        rest = after;
    }
    kept
}

impl Compiler {
    /// Compiles a file to `emit`, or by default to SPIR-V for GLSL and JSON for DreamShader.
    ///
    /// Faults in the input are in the result; an error means that a file could not be used.
    pub fn build(&self, path: impl AsRef<Path>, emit: Option<Emit>) -> Result<Build, Error> {
        let mut analysis = self.compile_for_product(&self.read_root(path.as_ref())?, emit)?;
        let numbering = self.number_with_partners(&mut analysis);
        Ok(Build::new(analysis, emit, numbering.as_ref()))
    }

    pub(crate) fn compile_for_product(
        &self,
        root: &RootFile,
        emit: Option<Emit>,
    ) -> Result<Analysis, Error> {
        let path = root.path().display();
        if let Some(reason) = root.kind().refusal(emit) {
            return Err(Error::Usage(format!("{path}: {reason}")));
        }
        let settings = self.settings_for(root.path())?;
        if root.kind() == SourceKind::Glsl && settings.target.is_some_and(Target::is_webgl) {
            return Err(Error::Usage("WebGL takes GLSL, not SPIR-V; use `swizzle check`".into()));
        }
        let analysis = variants::compile_for_product(self, root, emit)?;
        match variants::first_unchosen_define(&settings, &analysis.sources).map(|it| &it.name) {
            Some(name) => Err(Error::Usage(format!(
                "{path}: the settings list several values for `{name}`; choose one with `-D {name}=VALUE`"
            ))),
            None => Ok(analysis),
        }
    }

    /// For a `build.rs`: builds `path` into Cargo's `OUT_DIR`, shows its warnings, and tells
    /// Cargo which files to watch. Returns the paths of what it wrote.
    pub fn build_for_cargo(&self, path: impl AsRef<Path>) -> Result<Vec<PathBuf>, Error> {
        let folder = std::env::var_os("OUT_DIR").map(PathBuf::from);
        let folder = folder
            .ok_or_else(|| Error::Usage("OUT_DIR is not set, as it is in a build script".into()))?;
        let (build, config) = (self.build(&path, None)?, self.config_path(path.as_ref()));
        for file in build.analysis.dependencies().into_iter().chain(config.as_deref()) {
            println!("cargo::rerun-if-changed={}", file.display());
        }
        for warning in build.analysis.findings().filter(|it| it.severity != Severity::Error) {
            println!("cargo::warning={warning}");
        }
        let write = |product: Product| {
            let path = folder.join(product.file_name);
            self.write_product(&path, &product.bytes).map(|()| path)
        };
        build.into_products()?.into_iter().map(write).collect()
    }

    fn write_product(&self, path: &Path, bytes: &[u8]) -> Result<(), Error> {
        self.files.system.write_product(path, bytes).map_err(Error::writing(path))
    }

    /// Replaces each file in one step, making its folder if need be, and returns the failures.
    /// Once `is_interrupted` says so, no further file is begun.
    pub fn write_products(
        &self,
        files: &[(PathBuf, &[u8])],
        is_interrupted: &(dyn Fn() -> bool + Sync),
    ) -> Vec<Error> {
        let write = |(path, bytes): &(PathBuf, &[u8])| {
            if is_interrupted() { Err(Error::Cancelled) } else { self.write_product(path, bytes) }
        };
        self.workers.map(files, write).into_iter().filter_map(Result::err).collect()
    }
}

impl SourceKind {
    /// Why a file of this kind can't be built to `emit`, if it can't.
    pub fn refusal(self, emit: Option<Emit>) -> Option<&'static str> {
        match (self, emit) {
            (SourceKind::Script | SourceKind::DreamShader, Some(Emit::Reflection)) => {
                Some("only GLSL files can be reflected")
            }
            (SourceKind::Script, _) => {
                Some("the browser builds the shaders in a script; use `swizzle check`")
            }
            (SourceKind::Glsl, Some(emit)) if emit.extension_after_glsl().is_none() => {
                Some("GLSL builds to `spv`, `spvasm`, `c` or `glsl`")
            }
            (SourceKind::DreamShader, Some(emit)) if emit.extension_after_glsl().is_some() => {
                Some("DreamShader builds to `json`, `t3d`, `python` or `svg`")
            }
            _ => None,
        }
    }
}
