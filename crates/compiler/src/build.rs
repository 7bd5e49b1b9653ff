//! From a checked file to its products.

use std::path::{Path, PathBuf};

use swizzle_core::Severity;
use swizzle_glsl::Target;
use swizzle_spirv::{DebugInformation, Numbering};

use crate::compiler::RootFile;
use crate::{Analysis, Colors, Compiler, Error, Shader, SourceKind, codes, variants};

/// The format of a product.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Emit {
    /// SPIR-V, from GLSL.
    Spv,
    /// A material graph as JSON.
    Json,
    /// A material graph as text to paste into Unreal's Material Editor.
    T3d,
    /// A script that builds the material in Unreal's editor.
    Python,
    /// A picture of a material graph.
    Svg,
}

impl std::str::FromStr for Emit {
    type Err = String;

    fn from_str(name: &str) -> Result<Emit, String> {
        match name {
            "spv" => Ok(Emit::Spv),
            "json" => Ok(Emit::Json),
            "t3d" => Ok(Emit::T3d),
            "python" => Ok(Emit::Python),
            "svg" => Ok(Emit::Svg),
            _ => Err(format!("there is no format `{name}`; use spv, json, t3d, python or svg")),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Product {
    /// A name for its file: `blur.frag.spv`.
    pub file_name: String,
    pub bytes: Vec<u8>,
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
                _ => build.write_spirv(numbering),
            }
        }
        build.analysis.tidy();
        if build.analysis.has_errors() {
            build.products.clear();
        }
        build
    }

    fn write_spirv(&mut self, numbering: Option<&Numbering>) {
        let Analysis { sources, shaders, diagnostics, .. } = &mut self.analysis;
        let [Shader { module, settings, file, .. }] = &shaders[..] else { return };
        if module.language.stage.is_none() || module.main.is_none() {
            let message = "the file's stage is unknown, so it can't be built";
            let error = codes::UNKNOWN_STAGE.at(sources[*file].span().slice(0, 0), message);
            return diagnostics.push(error.note("give `--stage`, or name the file as in `a.frag`"));
        }
        let debug = match settings.debug {
            Some(true) => DebugInformation::Source,
            _ => DebugInformation::None,
        };
        let options = swizzle_spirv::Options { debug, numbering, ..Default::default() };
        let name = Path::new(&*sources[*file].name).file_name().unwrap_or_default();
        let file_name = format!("{}.spv", name.display());
        match swizzle_spirv::write(module, sources, options) {
            Ok(bytes) => self.products.push(Product { file_name, bytes }),
            Err(errors) => diagnostics.extend(errors),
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
        let analysis = variants::compile_for_product(self, root)?;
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
            (SourceKind::Script, _) => {
                Some("the browser builds the shaders in a script; use `swizzle check`")
            }
            (SourceKind::Glsl, Some(emit)) if emit != Emit::Spv => {
                Some("GLSL builds only to `spv`")
            }
            (SourceKind::DreamShader, Some(Emit::Spv)) => {
                Some("DreamShader builds to `json`, `t3d`, `python` or `svg`")
            }
            _ => None,
        }
    }
}
