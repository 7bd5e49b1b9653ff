//! Checks the shaders of a script or of a Three.js project, and finds that project's Three.js.

use std::convert::Infallible;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use serde_json::Value;
use swizzle_core::{Diagnostic, SourceFile};
use swizzle_glsl::{Purpose, Stage, Target};
use swizzle_web::{Checked, CheckedShader, Checker, Installation};

use crate::compiler::Job;
use crate::files::{self, SearchPath};
use crate::inputs::{self, Kind};
use crate::{Compiler, Coverage, Error, Preset, infer};

/// The npm package that a file belongs to.
#[derive(Debug, Default)]
pub(crate) struct Package {
    folder: Option<PathBuf>,
    uses_three: bool,
    /// The folder and the revision of the Three.js that its scripts would import.
    three: Option<(PathBuf, u32)>,
    /// Looked for only when a shader lacks a name or a chunk.
    scripts: OnceLock<Vec<Arc<str>>>,
}

impl Compiler {
    /// By the nearest `package.json` at or above the absolute `folder`.
    fn package(&self, folder: &Path) -> Arc<Package> {
        let find = || match (self.manifest(folder), folder.parent()) {
            (None, Some(parent)) => self.package(parent),
            (None, None) => Arc::default(),
            (Some(manifest), _) => {
                let is_three = manifest["name"] == "three";
                let lists =
                    ["dependencies", "devDependencies", "peerDependencies", "optionalDependencies"];
                let uses_three =
                    is_three || lists.iter().any(|&list| manifest[list].get("three").is_some());
                let installed = folder.ancestors().map(|folder| folder.join("node_modules/three"));
                let three = is_three
                    .then(|| folder.to_owned())
                    .into_iter()
                    .chain(installed)
                    .find_map(|folder| self.three_in(folder));
                Arc::new(Package {
                    folder: Some(folder.to_owned()),
                    uses_three,
                    three,
                    scripts: OnceLock::new(),
                })
            }
        };
        let Ok(package) = self.packages.get_or(folder, || Ok::<_, Infallible>(find()));
        package
    }

    fn manifest(&self, folder: &Path) -> Option<Value> {
        serde_json::from_str(&self.files.read(&folder.join("package.json")).ok()?).ok()
    }

    fn three_in(&self, folder: PathBuf) -> Option<(PathBuf, u32)> {
        let revision =
            self.manifest(&folder)?["version"].as_str()?.split('.').nth(1)?.parse().ok()?;
        folder.join("src").is_dir().then_some((folder, revision))
    }
}

struct Project<'a> {
    compiler: &'a Compiler,
    package: &'a Package,
}

impl Project<'_> {
    fn shaders_folder(&self) -> Option<PathBuf> {
        Some(files::shown(&self.package.three.as_ref()?.0).join("src/renderers/shaders"))
    }
}

impl Installation for Project<'_> {
    fn revision(&self) -> Option<u32> {
        self.package.three.as_ref().map(|three| three.1)
    }

    fn shader_file(&self, path: &str) -> Option<SourceFile> {
        self.compiler.files.include(&self.shaders_folder()?.join(path)).ok()
    }

    fn chunk_names(&self) -> Vec<String> {
        let entries =
            self.shaders_folder().and_then(|folder| folder.join("ShaderChunk").read_dir().ok());
        let name = |entry: std::fs::DirEntry| {
            Some(entry.file_name().to_str()?.strip_suffix(".glsl.js")?.to_owned())
        };
        entries.into_iter().flatten().flatten().filter_map(name).collect()
    }

    fn scripts(&self) -> &[Arc<str>] {
        self.package.scripts.get_or_init(|| {
            let files =
                self.package.folder.iter().flat_map(|folder| inputs::walk(folder)).flatten();
            let scripts = files.filter(|path| Kind::of(path) == Some(Kind::Script));
            let texts = scripts.filter_map(|path| self.compiler.files.read(&path).ok());
            texts.filter(|text| swizzle_web::may_add_to_shaders(text)).collect()
        })
    }
}

impl Job<'_> {
    fn package(&self) -> Arc<Package> {
        self.compiler.package(files::absolute(self.path).parent().unwrap_or(Path::new("")))
    }

    /// Whether the preset is on; `None` if neither the settings nor a package say.
    fn is_for_three(&self, package: &Package) -> Option<bool> {
        self.settings
            .preset
            .map(|preset| preset == Preset::Three)
            .or(package.uses_three.then_some(true))
    }

    pub fn script_file(&mut self) -> Result<(), Error> {
        self.check_for_web(&self.package(), |checker| checker.script())
    }

    /// Checks a GLSL file as Three.js would use it, if it would. Returns whether it did.
    pub fn three_file(&mut self, stage: Option<Stage>) -> Result<bool, Error> {
        let is_for_web = self.purpose == Purpose::Check
            && self.settings.target.is_none_or(Target::is_webgl)
            && matches!(stage, None | Some(Stage::Vertex | Stage::Fragment))
            && !swizzle_web::states_version(&self.analysis.sources[self.file].text);
        let Some(package) = is_for_web
            .then(|| self.package())
            .filter(|package| self.is_for_three(package) == Some(true))
        else {
            return Ok(false);
        };
        // The stages of one program are in one kind of material.
        let partner = self.analysis.shaders.first().and_then(|shader| shader.material);
        self.check_for_web(&package, |checker| checker.file(stage, partner))?;
        Ok(true)
    }

    fn check_for_web(
        &mut self,
        package: &Package,
        check: impl FnOnce(Checker) -> Checked,
    ) -> Result<(), Error> {
        let checked = check(Checker {
            file: self.file,
            options: self.options(None, Target::WebGl2),
            target: self.settings.target.filter(|target| !target.is_vulkan()),
            prelude: self.prelude()?,
            is_for_three: self.is_for_three(package),
            includer: &SearchPath {
                files: &self.compiler.files,
                folders: &self.settings.include_folders,
            },
            three: &Project { compiler: self.compiler, package },
            infer_stage: |name, text| {
                infer::stage_of_variable(name).or_else(|| infer::stage_of_content(text))
            },
            sources: &mut self.analysis.sources,
        });
        self.report(checked.diagnostics);
        self.analysis.unchecked += checked.unchecked.len();
        checked.programs.into_iter().for_each(|program| self.add_program(program));
        Ok(())
    }

    /// An imported GLSL file is checked and linked as a part of the material, and then dropped:
    /// it is an input of its own, and is counted and rewritten as one.
    fn add_program(&mut self, program: Vec<CheckedShader>) {
        let (first, diagnostics_before) =
            (self.analysis.shaders.len(), self.analysis.diagnostics.len());
        let (count, own) =
            (program.len(), program.iter().filter(|shader| !shader.is_imported).count());
        for shader in program {
            let coverage = if shader.is_whole { Coverage::Whole } else { Coverage::Part };
            let index = self.add_shader(shader.text, shader.module, coverage, shader.diagnostics);
            self.analysis.shaders[index].material = shader.material;
        }
        if count > 1
            && !self.analysis.diagnostics[diagnostics_before..].iter().any(Diagnostic::is_error)
        {
            self.analysis.link((first..first + count).collect());
            self.analysis.programs.pop_if(|_| own < count);
        }
        self.analysis.shaders.truncate(first + own);
    }
}
