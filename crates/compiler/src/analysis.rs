//! What the compiler knows about some files after checking them.

use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashSet;
use swizzle_core::{Diagnostic, FileId, FilePath, Origin, Policy, Site, SourceMap, Span};
use swizzle_glsl::Module;

use crate::render::render;
use crate::{Colors, Finding, Settings, ShaderEvidence};

/// The result of checking one file, or the files of one program.
#[derive(Debug, Default)]
pub struct Analysis {
    pub sources: SourceMap,
    /// The files that were asked for, in pipeline order.
    pub roots: Vec<FileId>,
    /// With the lint levels applied, in the order of their places. What several variants have
    /// stands once.
    pub diagnostics: Vec<Diagnostic>,
    /// One for a GLSL file; any number for a script.
    pub shaders: Vec<Shader>,
    /// The sets of `shaders` that run together, each in pipeline order.
    pub programs: Vec<Vec<usize>>,
    /// One for each DreamShader file.
    #[cfg(feature = "dreamshader")]
    pub materials: Vec<crate::MaterialSource>,
    /// The text of a file that was preprocessed and not checked.
    pub(crate) preprocessed: Option<String>,
    /// Where a script has a shader that could not be checked at all, and why.
    pub(crate) unchecked_shaders: Vec<(Span, String)>,
    /// The defines of each variant that was compiled, if there were several: "with A=2".
    pub(crate) variants: Vec<String>,
    /// For a file that holds several stages, the defines that give each, and the evidence.
    pub(crate) halves: Vec<String>,
    /// The directive of each branch that none of several variants took.
    pub(crate) untaken_branches: Vec<Site>,
    /// The files that were read and whose sources are not kept, as those of other variants.
    pub(crate) other_files_read: Vec<Arc<FilePath>>,
}

#[derive(Debug)]
pub struct Shader {
    /// The user's file that is, or holds, the shader.
    pub file: FileId,
    /// The text that was compiled: `file` itself, or one derived from it.
    pub text: FileId,
    pub module: Module,
    pub coverage: Coverage,
    /// Whether its module is valid throughout: it has no error, and no name was taken on trust.
    pub is_sound: bool,
    /// The names that it lacks and that the settings say the build supplies.
    pub trusted_names: Vec<String>,
    /// The kind of Three.js material that it was checked as.
    #[cfg(feature = "web")]
    pub(crate) material: Option<swizzle_web::MaterialKind>,
    /// With the defines of its variant.
    pub settings: Arc<Settings>,
    pub evidence: ShaderEvidence,
}

impl Shader {
    pub fn is_three_material(&self) -> bool {
        #[cfg(feature = "web")]
        return self.material.is_some();
        #[cfg(not(feature = "web"))]
        false
    }
}

/// How much of a shader could be checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coverage {
    Whole,
    /// Some of it is decided when the program is built or runs.
    Part,
}

/// What makes two diagnostics the same one, whichever compilations they come from.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct DiagnosticIdentity {
    pub site: Option<Site>,
    code: &'static str,
    message: String,
}

impl DiagnosticIdentity {
    pub fn of(sources: &SourceMap, diagnostic: &Diagnostic) -> DiagnosticIdentity {
        DiagnosticIdentity {
            site: Site::of(sources, diagnostic.span),
            code: diagnostic.code.id,
            message: diagnostic.message.clone(),
        }
    }
}

impl Analysis {
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// The errors without the lints that were denied.
    pub(crate) fn language_errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics.iter().filter(|diagnostic| diagnostic.code.policy == Policy::Error)
    }

    pub fn findings(&self) -> impl Iterator<Item = Finding> {
        self.diagnostics.iter().map(|diagnostic| Finding::new(self, diagnostic))
    }

    /// The diagnostics as a person reads them, with their lines of source.
    pub fn render(&self, colors: Colors) -> String {
        self.diagnostics.iter().map(|diagnostic| self.render_one(diagnostic, colors)).collect()
    }

    /// One diagnostic whose spans are in this analysis, followed by an empty line.
    pub fn render_one(&self, diagnostic: &Diagnostic, colors: Colors) -> String {
        render(&self.sources, diagnostic, colors)
    }

    /// The files that were read: the roots, then preludes and includes, each once.
    pub fn dependencies(&self) -> Vec<&Path> {
        self.files_read().into_iter().map(|path| &*path.spelled).collect()
    }

    /// Like [`Analysis::dependencies`], with the real path of each.
    pub fn files_read(&self) -> Vec<&Arc<FilePath>> {
        let mut seen = FxHashSet::default();
        let paths = users_files(&self.sources).chain(&self.other_files_read);
        paths.filter(|path| seen.insert(path.real.as_os_str())).collect()
    }

    pub(crate) fn view<'a>(&'a self, shader: &'a Shader) -> swizzle_cost::Shader<'a> {
        swizzle_cost::Shader { module: &shader.module, sources: &self.sources }
    }

    /// Orders the diagnostics and drops repeats, as from a file that two stages include.
    pub(crate) fn tidy(&mut self) {
        let sources = &self.sources;
        let order_of_reading = |diagnostic: &Diagnostic| {
            let mut offsets: Vec<_> =
                sources.include_chain(diagnostic.span).map(|span| span.start).collect();
            offsets.reverse();
            offsets
        };
        self.diagnostics.sort_by_cached_key(order_of_reading);
        let mut seen = FxHashSet::default();
        self.diagnostics.retain(|it| seen.insert(DiagnosticIdentity::of(sources, it)));
    }
}

/// The paths of the sources that are the user's own files.
pub(crate) fn users_files(sources: &SourceMap) -> impl Iterator<Item = &Arc<FilePath>> {
    sources.iter().filter_map(|(_, source)| match source.origin {
        Origin::Root | Origin::Included(_) => source.path.as_ref(),
        Origin::Foreign(_) | Origin::Derived(_) => None,
    })
}
