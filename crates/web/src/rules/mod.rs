//! The rules that choose how a shader is compiled, where its script does not say.
//!
//! Each rule reads the active words of a shader that has been compiled, or the names that it lacks.
//! None looks at how many errors there are. Each decision is kept with a sentence that says why.

mod colors;
mod conditions;
mod names;
mod setup;
mod snippet;

use std::collections::{BTreeMap, BTreeSet};

pub use names::supply_names;
pub use setup::{choose_setup, choose_webgl_1, has_open_setup, sign_of_version_1, stated_setup};
pub use snippet::{SnippetKind, choose_snippet_kind};
use swizzle_core::{SourceMap, Span};
use swizzle_glsl::Stage;

use crate::CheckedShader;
use crate::compile::Compiled;
use crate::outline::{Declaration, Outline, Token};
use crate::three::{Feature, Setup};

/// How the shaders of a material are compiled.
#[derive(Clone, Default)]
pub struct Configuration {
    /// `None` without Three.js.
    pub setup: Option<Setup>,
    /// Whether a shader without `#version` that is not for Three.js is GLSL ES 3.00.
    pub is_version_3: bool,
    /// The names that are taken to be declared elsewhere. What uses them is not checked.
    pub trusted_names: BTreeSet<String>,
    /// The names that are taken for defines of unknown value, each with where it was lacking.
    pub defines: BTreeMap<String, Span>,
    /// A sentence for each decision.
    pub evidence: Vec<String>,
}

impl Configuration {
    /// How many features and defines are on. If this has grown, compiling again may show more.
    pub fn switch_count(&self) -> usize {
        self.defines.len() + self.setup.as_ref().map_or(0, |setup| setup.features.len())
    }

    fn has_feature(&self, feature: &Feature) -> bool {
        self.setup.as_ref().is_some_and(|setup| setup.features.contains(&feature))
    }

    pub fn turn_on(&mut self, feature: &'static Feature, reason: &str) {
        if !self.has_feature(feature)
            && let Some(setup) = &mut self.setup
        {
            setup.features.push(feature);
            self.evidence.push(format!("{} is on, because {reason}", feature.name));
        }
    }
}

/// What one compile has established about a shader.
pub struct Facts<'a> {
    sources: &'a SourceMap,
    shader: &'a CheckedShader,
    outline: Outline<'a>,
    /// What Three.js put in front of it.
    prefix: Option<Span>,
}

impl<'a> Facts<'a> {
    pub fn of(compiled: &'a Compiled, sources: &'a SourceMap) -> Facts<'a> {
        let Compiled { shader, roots, prefix } = compiled;
        let preprocessing = &shader.module.preprocessing;
        // What an included file declares is taken to stand before the shader's own text.
        let included = preprocessing.includes.iter().map(|include| include.1);
        let before = roots.iter().copied().filter(|&root| root != shader.text);
        let files = before.chain(included).chain([shader.text]).map(|file| &sources[file]);
        let outline = Outline::of(files, &preprocessing.inactive);
        Facts { sources, shader, outline, prefix: prefix.map(|prefix| sources[prefix].span()) }
    }

    /// Whether the shader has a `main` outside the branches that were skipped.
    pub fn has_main(&self) -> bool {
        self.own_tokens().any(|(_, token)| token.text == "main")
    }

    fn stage(&self) -> Option<Stage> {
        self.shader.module.language.stage
    }

    fn is_in_prefix(&self, span: Span) -> bool {
        self.prefix.is_some_and(|prefix| prefix.contains(span))
    }

    /// The active tokens after the prefix, with their positions.
    fn own_tokens(&self) -> impl Iterator<Item = (usize, &Token<'a>)> {
        self.outline.active_tokens().filter(|(_, token)| !self.is_in_prefix(token.span))
    }

    /// The active global declarations after the prefix.
    fn own_globals(&self) -> impl Iterator<Item = &Declaration<'a>> {
        let is_own = |it: &&Declaration| it.skipped_in.is_none() && !self.is_in_prefix(it.span);
        self.outline.declarations.iter().filter(|it| it.is_global).filter(is_own)
    }

    /// Says that the shader does something with a name: "it uses `uv` at line 3".
    fn sentence(&self, verb: &str, name: &str, span: Span) -> String {
        format!("it {verb} `{name}`{}", at_line(self.sources, span))
    }
}

fn at_line(sources: &SourceMap, span: Span) -> String {
    sources.location(span).map_or_else(String::new, |place| format!(" at line {}", place.line))
}
