//! Checks the shaders of a script or a page, and the GLSL files of a web project.

mod package;
mod resolver;

pub(crate) use package::Caches;
use package::WebHost;
use swizzle_core::{MemoryIncluder, Origin, SourceFile, SourceMap, raw};
use swizzle_glsl::{Options, Purpose, Stage, Target, Version};
use swizzle_web::{Checked, CheckedShader, Checker};

use crate::configuration::{file_name, rules};
use crate::glsl_file::Compiled;
use crate::job::Job;
use crate::{Coverage, Error, Evidence, Preset, ShaderEvidence};

/// No browser has these.
const DESKTOP_WORDS: [&str; 9] = [
    "ftransform",
    "gl_Vertex",
    "gl_Normal",
    "gl_TexCoord",
    "gl_Color",
    "gl_ModelViewProjectionMatrix",
    "push_constant",
    "binding",
    "local_size_x",
];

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

/// By the name of a variable, a tag or a file, or else by the text.
fn stage_of_loose_shader(name: &str, text: &str) -> Option<Stage> {
    let by_name = file_name::stage(name.as_ref()).or_else(|| file_name::stage_of_variable(name));
    by_name.or_else(|| stage_of_text(text))
}

impl Job<'_> {
    pub fn script_file(&mut self) -> Result<(), Error> {
        let host = WebHost::new(self.compiler, self.path());
        self.check_for_web(&host, Evidence::Engine, |checker| checker.script())
    }

    /// Whether a browser would be given this GLSL file with more than it says itself.
    fn is_for_the_web(&self, host: &WebHost) -> bool {
        let (settings, text) = (&self.settings, &*self.root.file.text);
        if swizzle_web::is_for_an_engine(text) {
            return true;
        }
        let is_described =
            settings.version.or(settings.default_version).is_some() || settings.prelude.is_some();
        match settings.preset {
            _ if swizzle_glsl::stated_version(text).is_some() => false,
            Some(preset) => preset == Preset::Three,
            None if swizzle_web::Host::depends_on(host, "three") => true,
            None => {
                host.package.folder.is_some()
                    && !is_described
                    && settings.target.is_none()
                    && !raw::words(text).any(|word| DESKTOP_WORDS.contains(&word.text))
                    && self.compiler.version_beside(self.path()).is_none_or(|it| it.0.is_es())
            }
        }
    }

    /// Checks a GLSL file as a web project would use it, if it would. Returns whether it did.
    pub fn web_file(&mut self) -> Result<bool, Error> {
        let text = self.root.file.text.clone();
        let states_other_version = || {
            swizzle_glsl::stated_version(&text).is_some_and(|it| !it.0.is_es() || it.0.number > 300)
        };
        if self.purpose != Purpose::Check
            || !self.settings.target.is_none_or(Target::is_webgl)
            || states_other_version()
        {
            return Ok(false);
        }
        let host = WebHost::new(self.compiler, self.path());
        if !self.is_for_the_web(&host) {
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
        self.check_for_web(&host, evidence, |checker| checker.file(stage, partner))?;
        Ok(true)
    }

    fn check_for_web(
        &mut self,
        host: &WebHost,
        stage_evidence: Evidence,
        check: impl FnOnce(Checker) -> Checked,
    ) -> Result<(), Error> {
        let checked = check(Checker {
            file: self.file,
            options: self.options(None, Target::WebGl2),
            target: self.settings.target.filter(|target| !target.is_vulkan()),
            prelude: self.prelude()?,
            is_for_three: self.settings.preset.map(|preset| preset == Preset::Three),
            includer: &self.compiler.search_path(&self.settings),
            host,
            infer_stage: stage_of_loose_shader,
            sources: &mut self.analysis.sources,
        });
        self.report(checked.diagnostics);
        self.analysis
            .unchecked_shaders
            .extend(checked.unchecked.iter().map(|it| (it.span, it.reason.to_string())));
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
            file: shader.file,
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
        self.analysis.shaders[index].is_sound &= !shader.has_excused_errors;
        index
    }
}
