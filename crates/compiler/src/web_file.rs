//! Checks the shaders of a script or of a Three.js project, and finds that project's Three.js.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use serde_json::Value;
use swizzle_core::{FileId, MemoryIncluder, Origin, SourceFile, SourceMap, raw};
use swizzle_glsl::{Options, Purpose, Stage, Target, Version};
use swizzle_web::{Checked, CheckedShader, Checker, Installation};

use crate::configuration::{file_name, rules};
use crate::glsl_file::Compiled;
use crate::job::Job;
use crate::{Compiler, Coverage, EntryKind, Error, Evidence, Preset, ShaderEvidence, SourceKind};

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
        self.caches.packages.get_or(folder, find)
    }

    fn manifest(&self, folder: &Path) -> Option<Value> {
        serde_json::from_str(&self.files.read(&folder.join("package.json")).ok()?.text).ok()
    }

    fn three_in(&self, folder: PathBuf) -> Option<(PathBuf, u32)> {
        let revision =
            self.manifest(&folder)?["version"].as_str()?.split('.').nth(1)?.parse().ok()?;
        let has_sources = self.files.system.kind(&folder.join("src")) == Some(EntryKind::Folder);
        has_sources.then_some((folder, revision))
    }
}

struct InstalledThree<'a> {
    compiler: &'a Compiler,
    package: &'a Package,
}

impl InstalledThree<'_> {
    fn shaders_folder(&self) -> Option<PathBuf> {
        Some(
            self.compiler
                .files
                .shown(&self.package.three.as_ref()?.0)
                .join("src/renderers/shaders"),
        )
    }
}

impl Installation for InstalledThree<'_> {
    fn revision(&self) -> Option<u32> {
        self.package.three.as_ref().map(|three| three.1)
    }

    fn shader_file(&self, path: &str) -> Option<SourceFile> {
        self.compiler.files.include(&self.shaders_folder()?.join(path)).ok()
    }

    fn chunk_names(&self) -> Vec<String> {
        let folder = self.shaders_folder().map(|folder| folder.join("ShaderChunk"));
        let files = folder.into_iter().flat_map(|it| self.compiler.files.system.list(&it));
        let name =
            |path: PathBuf| Some(path.file_name()?.to_str()?.strip_suffix(".glsl.js")?.to_owned());
        files.filter_map(name).collect()
    }

    fn scripts(&self) -> &[Arc<str>] {
        self.package.scripts.get_or_init(|| {
            let Some(folder) = &self.package.folder else { return Vec::new() };
            let files = self.compiler.files_under(folder);
            let scripts = files.iter().filter(|it| SourceKind::of(it) == Some(SourceKind::Script));
            let texts = scripts.filter_map(|path| Some(self.compiler.files.read(path).ok()?.text));
            texts.filter(|text| swizzle_web::may_add_to_shaders(text)).collect()
        })
    }
}

/// The stage that the active text of a shader for the web shows. `None` if it has no `main`.
fn stage_of_text(text: &str) -> Option<Stage> {
    let mut sources = SourceMap::default();
    let roots = [sources.add("", text, Origin::Root)];
    // What an include brings is not known here, and must not make the conditions after it unknown.
    let (version, includer) = (Some(Version::DESKTOP_460), EmptyIncludes);
    let options = Options { version, has_unknown_text: true, ..Options::new(None, Target::OpenGl) };
    let survey = swizzle_glsl::survey(&mut sources, &roots, &options, &includer);
    let shown = rules::stage_shown_by(&sources, &survey).map(|(stage, _)| stage);
    let is_active = |at: usize| {
        let offset = sources[roots[0]].span().start + at as u32;
        !survey.inactive.iter().any(|span| span.touches(offset))
    };
    let mut includes =
        raw::directives(text).filter(|it| it.name == "include" && is_active(it.range.start));
    match (shown, survey.main) {
        (_, Some(_)) if includes.any(|it| it.rest == "<project_vertex>") => Some(Stage::Vertex),
        (None, Some(_)) => Some(Stage::Fragment),
        _ => shown,
    }
}

/// Finds an empty file for every include.
struct EmptyIncludes;

impl swizzle_core::Includer for EmptyIncludes {
    fn include(
        &self,
        request: swizzle_core::IncludeRequest,
    ) -> Result<SourceFile, swizzle_core::IncludeError> {
        MemoryIncluder(&[(request.path, "")]).include(request)
    }
}

impl Job<'_> {
    fn package(&self) -> Arc<Package> {
        let path = self.compiler.file_system().absolute(self.path());
        self.compiler.package(path.parent().unwrap_or(&path))
    }

    /// Whether the preset is on; `None` if neither the settings nor a package say.
    fn is_for_three(&self, package: &Package) -> Option<bool> {
        self.settings
            .preset
            .map(|preset| preset == Preset::Three)
            .or(package.uses_three.then_some(true))
    }

    pub fn script_file(&mut self) -> Result<(), Error> {
        self.check_for_web(&self.package(), Evidence::Engine, |checker| checker.script())
    }

    /// Checks a GLSL file as Three.js would use it, if it would. Returns whether it did.
    pub fn three_file(&mut self) -> Result<bool, Error> {
        let text = self.root.file.text.clone();
        let may_be_for_web = self.purpose == Purpose::Check
            && self.settings.target.is_none_or(Target::is_webgl)
            && swizzle_glsl::stated_version(&text).is_none();
        if !may_be_for_web {
            return Ok(false);
        }
        let package = self.package();
        if self.is_for_three(&package) != Some(true) {
            return Ok(false);
        }
        let (stage, evidence) = match (self.settings.stage, file_name::stage(self.path())) {
            (Some(stage), _) => (Some(stage), Evidence::Setting),
            (None, Some(stage)) => (Some(stage), Evidence::FileName),
            (None, None) => (stage_of_text(&text), Evidence::Words),
        };
        if !matches!(stage, None | Some(Stage::Vertex | Stage::Fragment)) {
            return Ok(false);
        }
        // The stages of one program are in one kind of material.
        let partner = self.analysis.shaders.first().and_then(|shader| shader.material);
        self.check_for_web(&package, evidence, |checker| checker.file(stage, partner))?;
        Ok(true)
    }

    fn check_for_web(
        &mut self,
        package: &Package,
        stage_evidence: Evidence,
        check: impl FnOnce(Checker) -> Checked,
    ) -> Result<(), Error> {
        let checked = check(Checker {
            file: self.file,
            options: self.options(None, Target::WebGl2),
            target: self.settings.target.filter(|target| !target.is_vulkan()),
            prelude: self.prelude()?,
            is_for_three: self.is_for_three(package),
            includer: &self.compiler.search_path(&self.settings),
            three: &InstalledThree { compiler: self.compiler, package },
            infer_stage: |name, text| {
                file_name::stage_of_variable(name).or_else(|| stage_of_text(text))
            },
            sources: &mut self.analysis.sources,
        });
        self.report(checked.diagnostics);
        self.analysis.unchecked_shaders.extend(checked.unchecked);
        for program in checked.programs {
            let stages = program.into_iter().map(|it| self.add_web_shader(it, &stage_evidence));
            let stages: Vec<_> = stages.collect();
            if stages.len() > 1 {
                self.analysis.link(stages);
            }
        }
        Ok(())
    }

    fn add_web_shader(&mut self, shader: CheckedShader, stage_evidence: &Evidence) -> usize {
        let by_setting_or_engine =
            |is_set| if is_set { Evidence::Setting } else { Evidence::Engine };
        let index = self.add_shader(Compiled {
            file: if shader.is_imported { self.file_behind(shader.text) } else { self.file },
            text: shader.text,
            module: shader.module,
            diagnostics: shader.diagnostics,
            coverage: if shader.is_whole { Coverage::Whole } else { Coverage::Part },
            evidence: ShaderEvidence {
                stage: stage_evidence.clone(),
                version: by_setting_or_engine(self.settings.version.is_some()),
                target: by_setting_or_engine(self.settings.target.is_some()),
                engine: shader.evidence,
            },
        });
        self.analysis.shaders[index].material = shader.material;
        index
    }

    /// The imported file that `text` is, or was derived from.
    fn file_behind(&self, text: FileId) -> FileId {
        let sources = &self.analysis.sources;
        let start = sources.user_span(sources[text].span().slice(0, 0));
        sources.file_of(start).unwrap_or(text)
    }
}
