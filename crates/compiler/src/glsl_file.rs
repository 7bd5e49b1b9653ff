//! Checks a GLSL file in the configuration that the rules choose for it.

use swizzle_core::{Diagnostic, FileId, Origin, Policy, SourceMap, Span};
use swizzle_glsl::{Module, Options, Purpose, Stage, Target};

use crate::configuration::rules::{self, Choice, Chooser};
use crate::configuration::{Evidence, ShaderEvidence};
use crate::job::Job;
use crate::rewrite::keep_words_apart;
use crate::settings::stage_named;
use crate::{Coverage, Detail, Error, Shader, codes, parse_stage};

/// A shader as the front end leaves it.
pub(crate) struct Compiled {
    /// The user's file that is, or holds, the shader.
    pub file: FileId,
    pub text: FileId,
    pub module: Module,
    pub diagnostics: Vec<Diagnostic>,
    pub coverage: Coverage,
    pub evidence: ShaderEvidence,
}

impl Job<'_> {
    pub fn glsl_file(&mut self) -> Result<(), Error> {
        #[cfg(feature = "web")]
        if self.web_file()? {
            return Ok(());
        }
        let roots = self.roots()?;
        let count_before = self.analysis.sources.count();
        let mut choice = self.choose(&roots, None);
        let (mut module, mut diagnostics) = self.compile(&roots, &choice);
        // Only compiling shows these two facts. Most files have neither, and are read once.
        let pragma =
            rules::stage_of_pragma(&self.analysis.sources, &module.preprocessing.stage_pragmas);
        let revised = match pragma {
            Some(pragma) if self.settings.stage.is_none() && choice.stage != Some(pragma.0) => {
                Some(self.choose(&roots, Some(pragma)))
            }
            _ => choice.revised_for_vulkan(&self.analysis.sources, &module, &diagnostics),
        };
        if let Some(revised) = revised {
            self.analysis.sources.truncate(count_before);
            choice = revised;
            (module, diagnostics) = self.compile(&roots, &choice);
        }
        diagnostics.extend(faulty_stage_pragma(
            &self.analysis.sources,
            &module.preprocessing.stage_pragmas,
        ));
        let (file, coverage, evidence) = (self.file, Coverage::Whole, choice.evidence);
        self.add_shader(Compiled { file, text: file, module, diagnostics, coverage, evidence });
        Ok(())
    }

    fn choose(&mut self, roots: &[FileId], pragma: Option<(Stage, Evidence)>) -> Choice {
        let mut chooser = Chooser {
            compiler: self.compiler,
            path: self.path(),
            sources: &mut self.analysis.sources,
            roots,
            settings: &self.settings,
            purpose: self.purpose,
        };
        chooser.choose(pragma, self.vulkan_program.clone())
    }

    /// Gives the text that the file has after preprocessing, in the place of checking it.
    pub fn preprocessed_file(&mut self) -> Result<String, Error> {
        let roots = self.roots()?;
        let choice = self.choose(&roots, None);
        let options =
            Options { version: Some(choice.version), ..self.options(choice.stage, choice.target) };
        let includer = self.compiler.search_path(&self.settings);
        let preprocessed =
            swizzle_glsl::preprocess(&mut self.analysis.sources, &roots, &options, &includer);
        self.report(preprocessed.diagnostics);
        Ok(preprocessed.text)
    }

    fn roots(&mut self) -> Result<Vec<FileId>, Error> {
        let preamble = self.settings.add_preamble(&mut self.analysis.sources);
        Ok(preamble.into_iter().chain(self.prelude()?).chain([self.file]).collect())
    }

    /// Adds the project's prelude to the sources, unless this file is that prelude.
    pub fn prelude(&mut self) -> Result<Option<FileId>, Error> {
        let Some(path) = &self.settings.prelude else { return Ok(None) };
        let prelude = self.compiler.files.read(path).map_err(Error::reading(path))?;
        if prelude.path.real == self.root.file.path.real {
            return Ok(None);
        }
        Ok(Some(self.analysis.sources.add_file(prelude, Origin::Root)))
    }

    pub fn options(&self, stage: Option<Stage>, target: Target) -> Options {
        let defines = &self.settings.defines;
        Options {
            has_unknown_text: defines.iter().any(|(_, body)| body.contains(swizzle_glsl::UNKNOWN)),
            // The rules that choose a version have seen to it.
            default_version: None,
            index: self.detail != Detail::Plain,
            ..self.settings.front_end_options(stage, target, self.purpose)
        }
    }

    fn compile(&mut self, roots: &[FileId], choice: &Choice) -> (Module, Vec<Diagnostic>) {
        let options = Options {
            version: Some(choice.version),
            may_be_for_webgl: self.settings.target.is_none() && self.purpose == Purpose::Check,
            ..self.options(choice.stage, choice.target)
        };
        let includer = self.compiler.search_path(&self.settings);
        swizzle_glsl::compile(&mut self.analysis.sources, roots, &options, &includer)
    }

    /// Records a shader with its diagnostics and lints, and returns its place among the shaders.
    pub fn add_shader(&mut self, compiled: Compiled) -> usize {
        let Compiled { file, text, module, mut diagnostics, mut coverage, evidence } = compiled;
        let is_sound = !diagnostics.iter().any(|it| it.code.policy == Policy::Error);
        let shader = swizzle_cost::Shader { module: &module, sources: &self.analysis.sources };
        if is_sound {
            diagnostics
                .extend(swizzle_cost::lints(shader, |code| self.settings.severity(code).is_some()));
        }
        let trusted_names = self.trust_supplied_names(&module, &mut diagnostics);
        if !trusted_names.is_empty() {
            coverage = Coverage::Part;
        }
        self.settings.apply_levels(&self.analysis.sources, &mut diagnostics);
        keep_words_apart(&self.analysis.sources, &mut diagnostics);
        let (settings, includer) = (&self.settings, self.compiler.search_path(&self.settings));
        let is_given = |name: &str| settings.gives_value_to(name);
        swizzle_cost::review_fixes(shader, &includer, &is_given, &mut diagnostics);
        self.analysis.diagnostics.append(&mut diagnostics);
        self.analysis.shaders.push(Shader {
            file,
            text,
            module,
            coverage,
            is_sound,
            trusted_names,
            #[cfg(feature = "web")]
            material: None,
            settings: self.settings.clone(),
            evidence,
        });
        self.analysis.shaders.len() - 1
    }

    /// Drops the errors for the names that the settings say the build supplies, and returns those
    /// names. A product can't be made on trust, so a build keeps the errors.
    fn trust_supplied_names(
        &self,
        module: &Module,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Vec<String> {
        let supplied = &self.settings.supplied_names;
        if supplied.is_empty() || self.purpose == Purpose::SpirV {
            return Vec::new();
        }
        let undeclared = module.undeclared.iter().map(|&(span, name)| (span, &module[name]));
        let (trusted, mistaken): (Vec<_>, Vec<_>) =
            undeclared.partition(|(_, name)| supplied.iter().any(|it| it == name));
        // The names in one macro share a span, and a mistaken one among them keeps its error.
        let mut spans: rustc_hash::FxHashSet<_> = trusted.iter().map(|&(span, _)| span).collect();
        spans.retain(|span| mistaken.iter().all(|(other, _)| other != span));
        diagnostics
            .retain(|it| *it.code != swizzle_glsl::codes::UNDECLARED || !spans.contains(&it.span));
        let mut names: Vec<_> = trusted.into_iter().map(|(_, name)| name.to_owned()).collect();
        names.sort();
        names.dedup();
        names
    }
}

/// A pragma that names no stage, or another than the one before it.
pub(crate) fn faulty_stage_pragma(sources: &SourceMap, pragmas: &[Span]) -> Option<Diagnostic> {
    let first = *pragmas.first()?;
    pragmas.iter().find_map(|&name| match parse_stage(sources.text(name)) {
        Err(message) => Some(codes::UNKNOWN_STAGE.at(name, message)),
        Ok(stage) if Some(stage) == stage_named(sources.text(first)) => None,
        Ok(_) => Some(
            codes::UNKNOWN_STAGE
                .at(name, "the shader has been given another stage already")
                .label(first, "given here"),
        ),
    })
}
