//! From a checked file to its products.

use std::path::{Path, PathBuf};

use swizzle_glsl::{Purpose, Target};

use crate::inputs::Kind;
use crate::{Analysis, Colors, Compiler, Error, Shader, codes, output};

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
    fn write_spirv(&mut self, path: &Path) {
        let Analysis { sources, shaders, diagnostics, .. } = &mut self.analysis;
        let [Shader { module, settings, file, .. }] = &shaders[..] else { return };
        if module.language.stage.is_none() || module.main.is_none() {
            let message = "the file's stage is unknown, so it can't be built";
            return diagnostics
                .push(codes::UNKNOWN_STAGE.at(sources[*file].span().slice(0, 0), message));
        }
        let numberings =
            settings.auto_map.unwrap_or(false).then(|| swizzle_spirv::auto_map(&[module]));
        let options = swizzle_spirv::Options {
            debug: settings.debug.unwrap_or(false),
            numbering: numberings.iter().flatten().next(),
        };
        let file_name = format!("{}.spv", path.file_name().unwrap_or_default().display());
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
        let path = path.as_ref();
        let kind = Kind::of(path).unwrap_or(Kind::Glsl);
        if let Some(reason) = kind.refusal(emit) {
            return Err(Error::Usage(format!("{}: {reason}", path.display())));
        }
        if kind == Kind::Glsl && self.settings_for(path)?.target.is_some_and(Target::is_webgl) {
            return Err(Error::Usage("WebGL takes GLSL, not SPIR-V; use `swizzle check`".into()));
        }
        let mut build = Build { analysis: Analysis::default(), products: Vec::new() };
        self.add(&mut build.analysis, path, Purpose::SpirV)?;
        if !build.analysis.has_errors() {
            build.write_spirv(path);
            build.write_graphs(emit);
        }
        build.analysis.tidy();
        if build.analysis.has_errors() {
            build.products.clear();
        }
        Ok(build)
    }

    /// For a `build.rs`: builds `path` into Cargo's `OUT_DIR`, shows its warnings, and tells
    /// Cargo which files to watch. Returns the paths of what it wrote.
    pub fn build_for_cargo(&self, path: impl AsRef<Path>) -> Result<Vec<PathBuf>, Error> {
        let folder = std::env::var_os("OUT_DIR").map(PathBuf::from);
        let folder = folder
            .ok_or_else(|| Error::Usage("OUT_DIR is not set, as it is in a build script".into()))?;
        let build = self.build(&path, None)?;
        for file in build
            .analysis
            .dependencies()
            .into_iter()
            .chain(self.config_path(path.as_ref()).as_deref())
        {
            println!("cargo::rerun-if-changed={}", file.display());
        }
        for warning in build.analysis.findings().filter(|finding| finding.severity != "error") {
            println!("cargo::warning={warning}");
        }
        let write = |product: Product| {
            let path = folder.join(product.file_name);
            output::write(&path, &product.bytes).map(|()| path)
        };
        build.into_products()?.into_iter().map(write).collect()
    }
}

impl Kind {
    /// Why a file of this kind can't be built to `emit`, if it can't.
    pub fn refusal(self, emit: Option<Emit>) -> Option<&'static str> {
        match (self, emit) {
            (Kind::Script, _) => {
                Some("the browser builds the shaders in a script; use `swizzle check`")
            }
            (Kind::Glsl, Some(emit)) if emit != Emit::Spv => Some("GLSL builds only to `spv`"),
            (Kind::DreamShader, Some(Emit::Spv)) => {
                Some("DreamShader builds to `json`, `t3d`, `python` or `svg`")
            }
            _ => None,
        }
    }
}
