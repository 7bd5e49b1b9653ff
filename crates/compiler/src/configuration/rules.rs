//! The rules that choose a GLSL file's stage, version and target. In each list of rules the first
//! that applies decides.

use std::cmp::Ordering;
use std::path::Path;

use swizzle_core::branches::{Branch, branch_at, branches};
use swizzle_core::{Diagnostic, FileId, Site, SourceMap, Span, raw};
use swizzle_glsl::{
    Module, Options, Profile, Purpose, Stage, Stages, Survey, Target, Version, codes,
};

use super::{Evidence, ShaderEvidence, file_name};
use crate::settings::stage_named;
use crate::{Compiler, Settings};

/// What a Vulkan shader is checked against when no target is named.
pub(crate) const NEWEST_VULKAN: Target = Target::Vulkan { minor: 4 };
/// It has the words of both old and new shaders, and reserves few names.
const LIBRARY_VERSION: Version = Version { number: 330, profile: Profile::Compatibility };
const VULKAN_STAGES: Stages = Stages::RAY.union(Stages::MESH).union(Stages::TASK);

#[derive(Clone, Debug)]
pub(crate) struct Choice {
    pub stage: Option<Stage>,
    pub version: Version,
    pub target: Target,
    pub evidence: ShaderEvidence,
}

/// Chooses for one file. It leaves `sources` as it found them.
pub(crate) struct Chooser<'a> {
    pub compiler: &'a Compiler,
    pub sources: &'a mut SourceMap,
    pub path: &'a Path,
    /// Any prelude, and then the file.
    pub roots: &'a [FileId],
    pub settings: &'a Settings,
    pub purpose: Purpose,
}

/// What a survey found, in terms that outlive the includes that it read.
pub(super) struct Findings {
    /// `None` if the text does not tell.
    stage: Option<(Stage, Evidence)>,
    has_main: bool,
    precision: Option<Evidence>,
    pub target: Option<(Target, Evidence)>,
    pub files_read: Vec<std::path::PathBuf>,
}

fn has_vulkan(version: Version) -> bool {
    version.number >= if version.is_es() { 310 } else { 140 }
}

/// Whether Vulkan's shaders are commonly written in this version.
fn is_usual_for_vulkan(version: Version) -> bool {
    version.number >= if version.is_es() { 310 } else { 450 }
}

fn text_evidence(sources: &SourceMap, span: Span) -> Evidence {
    Site::of(sources, span).map_or(Evidence::Setting, Evidence::Text)
}

impl Chooser<'_> {
    /// `pragma` is a stage that the shader turned out to state, and `vulkan_program` shows that
    /// another stage of its program is for Vulkan.
    pub fn choose(
        &mut self,
        pragma: Option<(Stage, Evidence)>,
        vulkan_program: Option<Evidence>,
    ) -> Choice {
        let by_name = file_name::stage(self.path).map(|stage| (stage, Evidence::FileName));
        let by_setting = self.settings.stage.map(|stage| (stage, Evidence::Setting));
        let known_stage = by_setting.or(pragma).or(by_name);
        let (version, version_evidence) = self.version(known_stage.as_ref().map(|it| it.0));
        let (stage, findings) = match known_stage {
            Some(known) => (Some(known), None),
            None => {
                let findings = self.survey(None, version);
                (findings.stage.clone(), Some(findings))
            }
        };
        let (stage, stage_evidence) = stage.unzip();
        let (target, target_evidence) = match self.target_without_text(stage, version) {
            Some(target) => target,
            None => {
                let own = findings.unwrap_or_else(|| self.survey(stage, version)).target;
                own.or(vulkan_program.map(|evidence| (NEWEST_VULKAN, evidence)))
                    .or_else(|| self.target_of_neighbours(version))
                    .unwrap_or((Target::OpenGl, Evidence::Absent))
            }
        };
        let evidence = ShaderEvidence {
            stage: stage_evidence.unwrap_or(Evidence::Absent),
            version: version_evidence,
            target: target_evidence,
            engine: Vec::new(),
        };
        Choice { stage, version, target, evidence }
    }

    pub(super) fn stated_version(&self) -> Option<(Version, Evidence)> {
        self.roots.iter().find_map(|&root| {
            let source = &self.sources[root];
            let (version, range) = swizzle_glsl::stated_version(&source.text)?;
            let span = source.span().slice(range.start, range.len());
            Some((version, text_evidence(self.sources, span)))
        })
    }

    fn version(&mut self, stage: Option<Stage>) -> (Version, Evidence) {
        let by_setting = |version: Option<Version>| version.map(|it| (it, Evidence::Setting));
        let given = by_setting(self.settings.version)
            .or_else(|| self.stated_version())
            .or(by_setting(self.settings.default_version));
        if let Some(given) = given {
            return given;
        }
        // Read as ES, so that `#ifdef GL_ES` does not hide the precision that it guards.
        let findings = self.survey(None, Version::ES_100);
        let is_library = stage.is_none() && !findings.has_main;
        if is_library && let Some(version) = self.compiler.version_beside(self.path) {
            return version;
        }
        match findings.precision {
            Some(evidence) => (Version::ES_100, evidence),
            None if self.settings.target.is_some_and(Target::is_webgl) => {
                (Version::ES_100, Evidence::Setting)
            }
            None if is_library => (LIBRARY_VERSION, Evidence::Absent),
            None => (Version::DESKTOP_110, Evidence::Absent),
        }
    }

    fn target_without_text(
        &self,
        stage: Option<Stage>,
        version: Version,
    ) -> Option<(Target, Evidence)> {
        Some(match (self.settings.target, self.purpose) {
            (Some(target), _) => (target, Evidence::Setting),
            (None, Purpose::SpirV) => (Target::Vulkan { minor: 0 }, Evidence::Absent),
            _ if stage.is_some_and(|stage| VULKAN_STAGES.has(stage)) => {
                (NEWEST_VULKAN, Evidence::StageOfVulkan)
            }
            _ if !has_vulkan(version) => (Target::OpenGl, Evidence::VersionBeforeVulkan),
            _ => return None,
        })
    }

    fn target_of_neighbours(&self, version: Version) -> Option<(Target, Evidence)> {
        if !is_usual_for_vulkan(version) {
            return None;
        }
        self.compiler.vulkan_beside(self.path).map(|evidence| (NEWEST_VULKAN, evidence))
    }

    pub(super) fn survey(&mut self, stage: Option<Stage>, version: Version) -> Findings {
        let default_target = match self.purpose {
            Purpose::SpirV => Target::Vulkan { minor: 0 },
            Purpose::Check => Target::OpenGl,
        };
        let target = self.settings.target.unwrap_or(default_target);
        let options = Options {
            version: Some(version),
            ..self.settings.front_end_options(stage, target, self.purpose)
        };
        let count_before = self.sources.count();
        let includer = self.compiler.search_path(self.settings);
        let survey = swizzle_glsl::survey(self.sources, self.roots, &options, &includer);
        let read = self.sources.iter().skip(count_before);
        let findings = Findings {
            stage: stage_shown_by(self.sources, &survey),
            has_main: survey.main.is_some(),
            precision: survey.precision.map(|span| text_evidence(self.sources, span)),
            target: target_shown_by(&survey, version)
                .map(|(target, span)| (target, text_evidence(self.sources, span))),
            files_read: read.filter_map(|(_, it)| Some(it.path.as_ref()?.real.clone())).collect(),
        };
        self.sources.truncate(count_before);
        findings
    }
}

/// The stage that the first `#pragma shader_stage` names.
pub(crate) fn stage_of_pragma(sources: &SourceMap, pragmas: &[Span]) -> Option<(Stage, Evidence)> {
    let name = *pragmas.first()?;
    Some((stage_named(sources.text(name))?, text_evidence(sources, name)))
}

/// A file without `main` is a library, whatever words it has.
pub(crate) fn stage_shown_by(sources: &SourceMap, survey: &Survey) -> Option<(Stage, Evidence)> {
    if let Some(stated) = stage_of_pragma(sources, &survey.stage_pragmas) {
        return Some(stated);
    }
    if let Some(named) = Site::of(sources, survey.main?).as_ref().and_then(stage_of_condition) {
        return Some(named);
    }
    if let Some((stage, word)) = survey.stage_word {
        return Some((stage, text_evidence(sources, word)));
    }
    let output = Site::of(sources, survey.output?)?;
    Some((Stage::Fragment, Evidence::OutputWithoutPosition(output)))
}

/// The stage that an `#if` around `main` names, as `#ifdef VERTEX_SHADER` does.
fn stage_of_condition(main: &Site) -> Option<(Stage, Evidence)> {
    let structure = branches(&main.file.text);
    let innermost = branch_at(&structure, main.range.start);
    let mut around = std::iter::successors(innermost, |&it| structure[it].parent);
    around.find_map(|position| {
        let Branch { condition, directive, .. } = &structure[position];
        let stage = raw::words(condition).find_map(|word| file_name::stage_of_macro(word.text))?;
        let is_plain = !condition.contains(['!', '|', '<', '>', '0']);
        is_plain.then(|| (stage, Evidence::Text(Site::new(&main.file, directive.clone()))))
    })
}

/// Declarations outweigh the names of built-ins, which are the likelier to be mistaken.
fn target_shown_by(survey: &Survey, version: Version) -> Option<(Target, Span)> {
    let vulkan = survey.vulkan_declarations.first().map(|&span| (NEWEST_VULKAN, span));
    let opengl = survey.loose_uniforms.first().map(|&span| (Target::OpenGl, span));
    let by_declarations = match survey.vulkan_declarations.len().cmp(&survey.loose_uniforms.len()) {
        Ordering::Greater => vulkan,
        Ordering::Equal if is_usual_for_vulkan(version) => vulkan,
        _ => opengl,
    };
    by_declarations
        .or(survey.opengl_name.map(|span| (Target::OpenGl, span)))
        .or(survey.vulkan_name.map(|span| (NEWEST_VULKAN, span)))
}

impl Choice {
    /// The choice for Vulkan, if nothing spoke for OpenGL, and checking has come upon something
    /// that only Vulkan has and that a survey can't see, such as a binding past OpenGL's last.
    pub fn revised_for_vulkan(
        &self,
        sources: &SourceMap,
        module: &Module,
        diagnostics: &[Diagnostic],
    ) -> Option<Choice> {
        // A library leaves `#version` to its includers, and Vulkan has no 1.10.
        let lacks_version = self.evidence.version == Evidence::Absent && module.main.is_none();
        let is_open = match self.evidence.target {
            Evidence::Absent => true,
            Evidence::VersionBeforeVulkan => lacks_version,
            _ => false,
        };
        if !is_open || self.target != Target::OpenGl {
            return None;
        }
        let shows_vulkan = |diagnostic: &&Diagnostic| {
            let is_about_layout =
                [&codes::LAYOUT_VALUE, &codes::MISPLACED_LAYOUT].contains(&diagnostic.code);
            let qualifier = raw::words(sources.text(diagnostic.span)).next().map(|word| word.text);
            *diagnostic.code == codes::NEEDS_VULKAN
                || is_about_layout
                    && module.language.at_least(420, 310)
                    && matches!(qualifier, Some("binding" | "offset" | "align"))
        };
        let target = text_evidence(sources, diagnostics.iter().find(shows_vulkan)?.span);
        let mut revised = Choice { target: NEWEST_VULKAN, ..self.clone() };
        if lacks_version {
            (revised.version, revised.evidence.version) = (Version::DESKTOP_460, target.clone());
        }
        revised.evidence.target = target;
        Some(revised)
    }
}
