//! What the compiler knows about some files after checking them.

use std::path::Path;
use std::sync::Arc;

use swizzle_core::{Diagnostic, FileId, Origin, SourceMap};
use swizzle_glsl::Module;

use crate::inputs::Kind;
use crate::{Colors, Finding, MaterialKind, Settings, render};

/// The result of checking one file, or the files of one program.
#[derive(Debug, Default)]
pub struct Analysis {
    pub sources: SourceMap,
    /// The files that were asked for, in pipeline order.
    pub roots: Vec<FileId>,
    /// With the lint levels applied, in the order of their places.
    pub diagnostics: Vec<Diagnostic>,
    /// One for a GLSL file; any number for a script.
    pub shaders: Vec<Shader>,
    /// The sets of `shaders` that run together, each in pipeline order.
    pub programs: Vec<Vec<usize>>,
    /// How many shaders a script has that could not be checked at all.
    pub unchecked: usize,
    /// Whether the files are known to be for Vulkan, though no setting says so.
    pub(crate) is_for_vulkan: bool,
    /// One for each DreamShader file.
    pub materials: Vec<crate::MaterialSource>,
}

#[derive(Debug)]
pub struct Shader {
    /// The user's file that is, or holds, the shader.
    pub file: FileId,
    /// The text that was compiled: `file` itself, or one derived from it.
    pub text: FileId,
    pub module: Module,
    pub coverage: Coverage,
    /// The kind of Three.js material that it was checked as.
    pub material: Option<MaterialKind>,
    pub settings: Arc<Settings>,
}

/// How much of a shader could be checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coverage {
    Whole,
    /// Some of it is decided when the program runs.
    Part,
}

impl Analysis {
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    pub fn findings(&self) -> impl Iterator<Item = Finding> {
        self.diagnostics.iter().map(|diagnostic| Finding::new(self, diagnostic))
    }

    /// The diagnostics as a person reads them, with their lines of source.
    pub fn render(&self, colors: Colors) -> String {
        self.diagnostics
            .iter()
            .map(|diagnostic| render(&self.sources, diagnostic, colors))
            .collect()
    }

    /// The files that were read: the roots, then preludes and includes, each once.
    pub fn dependencies(&self) -> Vec<&Path> {
        let roots = self.roots.iter().map(|&root| &self.sources[root]);
        let files = self.sources.iter().map(|(_, source)| source);
        let files =
            files.filter(|source| matches!(source.origin, Origin::Root | Origin::Included(_)));
        let mut seen = rustc_hash::FxHashSet::default();
        roots
            .chain(files)
            .map(|source| Path::new(&*source.name))
            .filter(|path| seen.insert(*path))
            .collect()
    }

    /// Whether it is one GLSL file without a `main`, which other files are meant to include.
    pub fn is_library(&self) -> bool {
        let is_script =
            |file: FileId| Kind::of(Path::new(&*self.sources[file].name)) == Some(Kind::Script);
        matches!(&self.shaders[..], [only] if only.module.main.is_none() && !is_script(only.file))
    }

    /// Orders the diagnostics and drops repeats, as from a file that two stages include.
    pub(crate) fn tidy(&mut self) {
        let sources = &self.sources;
        let place = |diagnostic: &Diagnostic| {
            let span = sources.user_span(diagnostic.span);
            sources
                .file_of(span)
                .map(|file| (sources[file].name.clone(), sources[file].range(span).start))
        };
        self.diagnostics.sort_by_cached_key(|diagnostic| order_of_reading(sources, diagnostic));
        let mut seen = rustc_hash::FxHashSet::default();
        self.diagnostics.retain(|it| seen.insert((place(it), it.code.id, it.message.clone())));
    }
}

/// The offsets of the includes that lead to the diagnostic, outermost first, and then its own.
fn order_of_reading(sources: &SourceMap, diagnostic: &Diagnostic) -> Vec<u32> {
    let outward = std::iter::successors(Some(sources.user_span(diagnostic.span)), |&span| {
        match sources[sources.file_of(span)?].origin {
            Origin::Included(directive) => Some(sources.user_span(directive)),
            _ => None,
        }
    });
    let mut offsets: Vec<_> = outward.map(|span| span.start).collect();
    offsets.reverse();
    offsets
}
