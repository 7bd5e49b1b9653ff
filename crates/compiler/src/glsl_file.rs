//! Checks a GLSL file, and links the files of a program.

use swizzle_core::{Diagnostic, FileId, Origin};
use swizzle_glsl::{LayoutKey, Module, Options, Purpose, Stage, Stages, Target, Version, codes};

use crate::compiler::Job;
use crate::files::{self, SearchPath};
use crate::{Analysis, Coverage, Error, Shader, infer};

/// What a Vulkan shader is checked against when no target is named.
const NEWEST_VULKAN: Target = Target::Vulkan { minor: 4 };
const VULKAN_STAGES: Stages = Stages::RAY.union(Stages::MESH).union(Stages::TASK);

fn is_about_layout(diagnostic: &Diagnostic) -> bool {
    [&codes::LAYOUT_VALUE, &codes::MISPLACED_LAYOUT].contains(&diagnostic.code)
}

impl Job<'_> {
    pub fn glsl_file(&mut self) -> Result<(), Error> {
        let text = self.analysis.sources[self.file].text.clone();
        let stage = self.settings.stage.or_else(|| infer::stage(self.path, &text));
        if self.three_file(stage)? {
            return Ok(());
        }
        let target = self.settings.target.unwrap_or_else(|| match self.purpose {
            Purpose::SpirV => Target::Vulkan { minor: 0 },
            Purpose::Check if stage.is_some_and(|stage| VULKAN_STAGES.has(stage)) => NEWEST_VULKAN,
            Purpose::Check if self.analysis.is_for_vulkan => NEWEST_VULKAN,
            Purpose::Check => Target::OpenGl,
        });
        let roots: Vec<_> = self.prelude()?.into_iter().chain([self.file]).collect();
        let is_target_a_guess = self.settings.target.is_none() && target == Target::OpenGl;
        let options = Options { is_target_a_guess, ..self.options(stage, target) };
        let (mut module, mut diagnostics) = self.compile(&roots, &options);
        if is_target_a_guess && diagnostics.iter().any(Diagnostic::is_error) {
            if diagnostics.iter().any(|it| *it.code == codes::NEEDS_VULKAN) {
                // A library leaves `#version` to its includers, and Vulkan has no 1.10.
                let default_version = module.main.is_none().then_some(Version::DESKTOP_460);
                (module, diagnostics) = self.compile(
                    &roots,
                    &Options { default_version, ..self.options(stage, NEWEST_VULKAN) },
                );
            } else if module.language.at_least(420, 310)
                && diagnostics.iter().filter(|it| it.is_error()).all(is_about_layout)
            {
                // Vulkan has more bindings than OpenGL, and a default layout that offsets can rely on.
                let for_vulkan = self.compile(&roots, &self.options(stage, NEWEST_VULKAN));
                if !for_vulkan.1.iter().any(|it| it.is_error() || *it.code == codes::NONSTANDARD) {
                    (module, diagnostics) = for_vulkan;
                }
            } else if module.language.version == Version::ES_100 {
                // Browsers let some things pass that the language does not.
                let on_the_web = self.compile(&roots, &self.options(stage, Target::WebGl1));
                let errors = |(_, found): &(Module, Vec<Diagnostic>)| {
                    found.iter().filter(|it| it.is_error()).count()
                };
                (module, diagnostics) =
                    std::cmp::min_by_key((module, diagnostics), on_the_web, errors);
            }
        }
        self.add_shader(self.file, module, Coverage::Whole, diagnostics);
        Ok(())
    }

    /// Adds the project's prelude to the sources, unless this file is that prelude.
    pub fn prelude(&mut self) -> Result<Option<FileId>, Error> {
        let is_other = |prelude: &&_| files::absolute(prelude) != files::absolute(self.path);
        let Some(path) = self.settings.prelude.as_deref().filter(is_other) else { return Ok(None) };
        let text = self.compiler.files.read(path).map_err(Error::reading(path))?;
        Ok(Some(self.analysis.sources.add_file(files::source_file(path, text), Origin::Root)))
    }

    pub fn options(&self, stage: Option<Stage>, target: Target) -> Options {
        Options {
            version: self.settings.version,
            defines: self.settings.defines.clone(),
            purpose: self.purpose,
            index: self.compiler.index,
            ..Options::new(stage, target)
        }
    }

    pub fn compile(&mut self, roots: &[FileId], options: &Options) -> (Module, Vec<Diagnostic>) {
        let includer =
            SearchPath { files: &self.compiler.files, folders: &self.settings.include_folders };
        swizzle_glsl::compile(&mut self.analysis.sources, roots, options, &includer)
    }

    /// Records a shader that was compiled from `text`, and returns its place among the shaders.
    pub fn add_shader(
        &mut self,
        text: FileId,
        module: Module,
        coverage: Coverage,
        mut diagnostics: Vec<Diagnostic>,
    ) -> usize {
        if !diagnostics.iter().any(Diagnostic::is_error) {
            let shader = swizzle_cost::Shader { module: &module, sources: &self.analysis.sources };
            diagnostics
                .extend(swizzle_cost::lints(shader, |code| self.settings.severity(code).is_some()));
        }
        self.report(diagnostics);
        self.analysis.shaders.push(Shader {
            file: self.file,
            text,
            module,
            coverage,
            material: None,
            settings: self.settings.clone(),
        });
        self.analysis.shaders.len() - 1
    }
}

impl Analysis {
    /// Whether a stage was taken for OpenGL's, and the stages together show that it is Vulkan's:
    /// another one is, or two give one block name to two bindings, which only Vulkan allows.
    pub(crate) fn has_misjudged_target(&self) -> bool {
        let mut bindings = rustc_hash::FxHashMap::default();
        let mut is_vulkan = |module: &'_ Module| {
            let blocks =
                module.resources().filter(|it| module.types.block(module[it.1].ty).is_some());
            let mut bound = blocks.filter_map(|(_, id)| {
                Some((
                    module.interface_name(id).to_owned(),
                    module[id].qualifiers.layout.get(LayoutKey::Binding)?,
                ))
            });
            module.language.target.is_vulkan()
                || bound.any(|(name, binding)| *bindings.entry(name).or_insert(binding) != binding)
        };
        let is_guess = |shader: &Shader| {
            shader.settings.target.is_none() && shader.module.language.target == Target::OpenGl
        };
        self.shaders.iter().any(is_guess)
            && self.shaders.iter().any(|shader| is_vulkan(&shader.module))
    }

    /// Makes one program of the files that have a stage.
    pub(crate) fn link_files(&mut self) {
        let staged = |index: &usize| self.shaders[*index].module.language.stage.is_some();
        if self.language_errors() == 0 {
            self.link((0..self.shaders.len()).filter(staged).collect());
        }
    }

    /// Records that these shaders, which have no errors, run together, and checks that they can.
    pub(crate) fn link(&mut self, mut program: Vec<usize>) {
        program.sort_by_key(|&index| self.shaders[index].module.language.stage);
        let modules: Vec<_> = program.iter().map(|&index| &self.shaders[index].module).collect();
        if let Some(&last) = program.last() {
            let mut diagnostics = swizzle_glsl::link::link(&modules);
            self.shaders[last].settings.apply_levels(&self.sources, &mut diagnostics);
            self.diagnostics.append(&mut diagnostics);
        }
        self.programs.push(program);
    }
}
