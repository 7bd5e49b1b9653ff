//! What one failing shader lacks, as far as its own compilation shows.

use std::ops::Range;
use std::path::PathBuf;

use rustc_hash::{FxHashMap, FxHashSet};
use swizzle_core::branches::{Branch, BranchRole, branch_at, branches};
use swizzle_core::{Diagnostic, Site, SourceMap, Span, raw};
use swizzle_cost::{Mention, SkippedText};
use swizzle_glsl::{Module, Version, codes};

use crate::variants::is_for_a_build_to_define;
use crate::{Analysis, Compiler, Evidence, Shader, SourceKind};

/// Past this many errors, a shader has shown what it lacks.
const ERRORS_LOOKED_INTO: usize = 64;

#[derive(Default)]
pub(crate) struct Lacks {
    /// Without the lints that were denied.
    pub error_count: usize,
    /// The path in each `#include` that found nothing.
    pub includes: Vec<Site>,
    /// Whether nothing says which version the shader is in.
    pub has_no_version: bool,
    /// Where it needs a later version than the default, and a version that would do.
    pub version: Option<(Site, Version)>,
    /// The first `#if` that may be the reason for an error.
    pub deciding_condition: Option<Site>,
    /// The names in such conditions that a build could define.
    pub switches: Vec<(String, Site)>,
    /// The name of each extension that it asks for and that the compiler does not have.
    pub extensions: Vec<Site>,
    /// Whether it fails for want of one of them.
    pub needs_extension: bool,
    pub names: Vec<LackedName>,
}

pub(crate) struct LackedName {
    pub name: String,
    pub site: Site,
    /// Whether it looks like a slip for a name that is in scope.
    pub has_near_name: bool,
    pub skipped_declaration: Option<Scope>,
}

/// Where a branch that was skipped declares a name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scope {
    Global,
    /// Inside a function, where no build can supply it.
    Local,
}

/// Extensions name what they bring in one of these ways.
fn is_named_as_by_an_extension(name: &str) -> bool {
    name.starts_with("gl_")
        || ["KHR", "EXT", "ARB", "NV", "AMD", "OES", "QCOM", "_t"]
            .iter()
            .any(|it| name.ends_with(it))
}

impl Lacks {
    /// The shaders of a script lack nothing here: the web checker knows who supplies what.
    pub fn of(compiler: &Compiler, analysis: &Analysis) -> Lacks {
        let mut lacks =
            Lacks { error_count: analysis.language_errors().count(), ..Lacks::default() };
        let is_glsl_file = |shader: &&Shader| {
            let root = analysis.sources[analysis.roots[0]].path.as_ref();
            !shader.is_three_material()
                && root.is_some_and(|it| SourceKind::of_named(&it.spelled) == SourceKind::Glsl)
        };
        for shader in analysis.shaders.iter().filter(is_glsl_file) {
            let extensions = shader.module.preprocessing.unsupported_extensions.iter();
            lacks.extensions.extend(extensions.filter_map(|&it| Site::of(&analysis.sources, it)));
            lacks.has_no_version |= shader.evidence.version == Evidence::Absent
                || matches!(&shader.evidence.version, Evidence::Text(it) if it.text() == "precision");
            if lacks.error_count > 0 && !shader.is_sound {
                lacks.add_shader(compiler, analysis, shader);
            }
        }
        lacks
    }

    fn add_switch(&mut self, name: &str, condition: &Site) {
        if self.switches.iter().all(|(known, _)| known != name) {
            self.switches.push((name.to_owned(), condition.clone()));
        }
    }

    fn add_shader(&mut self, compiler: &Compiler, analysis: &Analysis, shader: &Shader) {
        let (sources, module) = (&analysis.sources, &shader.module);
        let undeclared: FxHashMap<_, _> = module.undeclared.iter().copied().collect();
        let mut text = TextFacts::new(compiler, analysis, shader);
        for (position, error) in analysis.language_errors().enumerate() {
            let Some(site) = Site::of(sources, error.span) else { continue };
            if position < ERRORS_LOOKED_INTO {
                let name = undeclared.get(&error.span).map_or(site.text(), |&name| &module[name]);
                if let Some(place) = text.place_that_explains(error, name) {
                    text.add_switches_around(&place, self);
                }
            }
            match (error.code, undeclared.get(&error.span)) {
                (code, _) if *code == codes::INCLUDE_NOT_FOUND => self.includes.push(site),
                (code, _) if *code == codes::UNDEFINED_MACRO => {
                    self.deciding_condition.get_or_insert(site.clone());
                    self.add_switch(site.text(), &site);
                }
                (code, _) if *code == codes::UNSUPPORTED_EXTENSION => {
                    self.needs_extension |= !self.extensions.is_empty()
                }
                (code, _) if *code == codes::NEEDS_VERSION && self.has_no_version => {
                    self.version.get_or_insert((site, newest_version_for(module)));
                }
                (code, Some(&name)) if *code == codes::UNDECLARED => {
                    let name = &module[name];
                    self.needs_extension |=
                        !self.extensions.is_empty() && is_named_as_by_an_extension(name);
                    self.names.push(LackedName {
                        name: name.to_owned(),
                        site,
                        has_near_name: error.fix.is_some(),
                        skipped_declaration: text.scope_of_skipped(name),
                    });
                }
                _ => {}
            }
        }
        let read = analysis.files_read();
        let is_unread = |site: Site| read.iter().all(|path| path.real != site.real_path());
        let mut declarations =
            self.names.iter().filter_map(|it| text.skipped_declaration_of(&it.name));
        if declarations.any(is_unread) {
            for include in skipped_includes(sources, module) {
                text.add_switches_around(&include, self);
            }
        }
        // The names in one macro share a span and an error, and only one of them is in the map.
        for &(span, name) in module.undeclared.iter().filter(|it| undeclared[&it.0] != it.1) {
            let skipped_declaration = text.scope_of_skipped(&module[name]);
            self.names.extend(Site::of(sources, span).map(|site| LackedName {
                name: module[name].to_owned(),
                site,
                has_near_name: false,
                skipped_declaration,
            }));
        }
    }
}

fn skipped_includes<'a>(sources: &'a SourceMap, module: &'a Module) -> impl Iterator<Item = Site> {
    module.preprocessing.inactive.iter().filter_map(|&span| {
        let include = raw::directives(sources.text(span)).find(|it| it.name == "include")?;
        Site::of(sources, span.slice(include.range.start, include.range.len()))
    })
}

/// The version that takes the most, of the family that the shader was read in.
fn newest_version_for(module: &Module) -> Version {
    use swizzle_glsl::{Profile, Stages};
    match module.language.is_es() {
        true if module.language.is_stage(Stages::COMPUTE) => {
            Version { number: 310, ..Version::ES_300 }
        }
        true => Version::ES_300,
        false => Version { profile: Profile::Compatibility, ..Version::DESKTOP_460 },
    }
}

/// What the files of one shader say, in all their branches.
struct TextFacts<'a> {
    sources: &'a SourceMap,
    skipped: SkippedText,
    /// The macros that only the sources decide: not those that merely have a default.
    defined_names: FxHashSet<&'a str>,
    structures: FxHashMap<PathBuf, Vec<Branch>>,
    bodies: FxHashMap<PathBuf, Vec<Range<usize>>>,
}

fn function_bodies(text: &str) -> Vec<Range<usize>> {
    let (mut bodies, mut depth, mut start, mut previous) = (Vec::new(), 0_usize, None, "");
    for token in raw::code(text) {
        match (token.text, depth) {
            ("{", 0) => (depth, start) = (1, (previous == ")").then_some(token.start)),
            ("{", _) => depth += 1,
            ("}", 1) => {
                depth = 0;
                bodies.extend(start.map(|start| start..token.start));
            }
            ("}", _) => depth = depth.saturating_sub(1),
            _ => {}
        }
        previous = token.text;
    }
    bodies
}

fn structure_of<'s>(
    structures: &'s mut FxHashMap<PathBuf, Vec<Branch>>,
    site: &Site,
) -> &'s [Branch] {
    structures.entry(site.real_path().to_owned()).or_insert_with(|| branches(&site.file.text))
}

impl<'a> TextFacts<'a> {
    fn new(compiler: &Compiler, analysis: &'a Analysis, shader: &'a Shader) -> TextFacts<'a> {
        let (sources, module) = (&analysis.sources, &shader.module);
        let skipped =
            SkippedText::of(analysis.view(shader), &compiler.search_path(&shader.settings));
        let mut structures = FxHashMap::default();
        let mut is_default = |span: Span| {
            let site = Site::of(sources, span)?;
            let structure = structure_of(&mut structures, &site);
            let role = &structure[branch_at(structure, site.range.start)?].role;
            Some(matches!(role, BranchRole::DefaultOf(name) if name == site.text()))
        };
        let decided =
            module.preprocessing.macros.iter().filter(|it| is_default(it.span) != Some(true));
        let defined_names = decided.map(|it| &module[it.name]).collect();
        TextFacts { sources, skipped, defined_names, structures, bodies: FxHashMap::default() }
    }

    fn skipped_declaration_of(&self, name: &str) -> Option<Site> {
        match self.skipped.declaration_of(name)? {
            Mention::At(site) => Some(site.clone()),
            Mention::InEngineText => None,
        }
    }

    fn scope_of_skipped(&mut self, name: &str) -> Option<Scope> {
        let site = self.skipped_declaration_of(name)?;
        let bodies = self.bodies.entry(site.real_path().to_owned());
        let bodies = bodies.or_insert_with(|| function_bodies(&site.file.text));
        let is_variable =
            site.file.text[site.range.end..].trim_start().starts_with(['=', ';', ',']);
        let is_local = is_variable && bodies.iter().any(|body| body.contains(&site.range.start));
        Some(if is_local { Scope::Local } else { Scope::Global })
    }

    /// The text whose being compiled or skipped explains `error`, which is about `name`. That an
    /// error stands in a branch explains nothing: a define would merely hide it.
    fn place_that_explains(&self, error: &Diagnostic, name: &str) -> Option<Site> {
        if *error.code == codes::ERROR_DIRECTIVE {
            Site::of(self.sources, error.span)
        } else if *error.code == codes::REDEFINITION {
            Site::of(self.sources, error.labels.first()?.span)
        } else if [&codes::UNDECLARED, &codes::NO_SUCH_MEMBER].contains(&error.code) {
            self.skipped_declaration_of(name)
        } else {
            None
        }
    }

    /// Notes the conditions that decide about `site`, and the names in them that a build could define.
    fn add_switches_around(&mut self, site: &Site, lacks: &mut Lacks) {
        let structure = structure_of(&mut self.structures, site);
        let innermost = branch_at(structure, site.range.start);
        let around = std::iter::successors(innermost, |&it| structure[it].parent);
        let deciding =
            around.flat_map(|it| std::iter::successors(Some(it), |&it| structure[it].previous));
        for branch in
            deciding.map(|it| &structure[it]).filter(|it| it.role != BranchRole::IncludeGuard)
        {
            let directive = Site::new(&site.file, branch.directive.clone());
            for name in raw::words(&branch.condition).map(|word| word.text) {
                let is_decided =
                    self.defined_names.contains(name) || self.skipped.definition_of(name).is_some();
                if is_for_a_build_to_define(name) && !is_decided {
                    lacks.add_switch(name, &directive);
                }
            }
            lacks.deciding_condition.get_or_insert(directive);
        }
    }
}
