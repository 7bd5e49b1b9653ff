//! Which documents have to be checked again when a file changes: only those that depend on it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashSet;
use swizzle_compiler::{Analysis, Compiler, Coverage, Evidence, Settings, SourceKind};
use swizzle_core::{Origin, SourceFile};

use crate::workspace::Workspace;

/// What the last check of a document rested on.
#[derive(Default)]
pub struct Basis {
    /// `None` if they could not be read.
    settings: Option<Arc<Settings>>,
    /// The real paths of the files that were read, or that gave evidence.
    files: FxHashSet<PathBuf>,
    /// The text that was seen of those that are at hand.
    texts: Vec<SourceFile>,
    /// The last names of the includes that were not found.
    missing_names: Vec<OsString>,
    /// Whether what other scripts do, or a file that is not there yet, may mend it.
    is_open_ended: bool,
    /// Whether it has errors that an includer, of which none is known, might mend.
    may_lack_includer: bool,
    /// The shaders that it could be seen as a part of.
    includers: Vec<PathBuf>,
}

impl Basis {
    pub fn new(
        compiler: &Compiler,
        path: &Path,
        analysis: &Analysis,
        includers: Vec<PathBuf>,
    ) -> Basis {
        let sources = &analysis.sources;
        let own = sources
            .iter()
            .filter(|(_, it)| matches!(it.origin, Origin::Root | Origin::Included(_)));
        let evidence =
            analysis.shaders.iter().flat_map(|it| [&it.evidence.version, &it.evidence.target]);
        let neighbours = evidence.filter_map(|evidence| match evidence {
            Evidence::Neighbour(site) => Some(site.file.clone()),
            _ => None,
        });
        let texts: Vec<_> = own.filter_map(|(_, source)| source.file()).chain(neighbours).collect();
        let read = analysis.files_read().into_iter().chain(texts.iter().map(|file| &file.path));
        let missing = analysis
            .diagnostics
            .iter()
            .filter(|it| *it.code == swizzle_glsl::codes::INCLUDE_NOT_FOUND);
        let last_name = |written: &str| {
            written.trim_matches(['"', '<', '>']).rsplit(['/', '\\']).next().map(OsString::from)
        };
        let is_for_the_web = analysis.shaders.iter().any(|it| it.module.language.target.is_webgl());
        // A warning that nothing sets a uniform rests on all the scripts.
        let is_incomplete = analysis.has_errors()
            || is_for_the_web && !analysis.diagnostics.is_empty()
            || analysis.shaders.iter().any(|it| it.coverage == Coverage::Part);
        Basis {
            settings: compiler.settings_for(path).ok(),
            files: read.map(|path| path.real.clone()).collect(),
            missing_names: missing.filter_map(|it| last_name(sources.text(it.span))).collect(),
            is_open_ended: is_incomplete && (is_for_the_web || !analysis.materials.is_empty()),
            may_lack_includer: includers.is_empty()
                && analysis.has_errors()
                && analysis.shaders.iter().any(|it| it.module.main.is_none()),
            texts,
            includers,
        }
    }
}

impl Workspace {
    fn mark_stale(&mut self, real_path: PathBuf) {
        self.stale.retain(|stale| *stale != real_path);
        self.stale.push(real_path);
    }

    fn mark_stale_where(&mut self, is_stale: impl Fn(&Self, &crate::workspace::Document) -> bool) {
        let stale = self.documents.iter().filter(|(_, document)| is_stale(self, document));
        let mut stale: Vec<_> = stale.map(|(real_path, _)| real_path.clone()).collect();
        stale.sort();
        for real_path in stale {
            self.mark_stale(real_path);
        }
    }

    /// For an edit of the text at `real_path`, whose own document comes first.
    pub fn mark_readers_stale(&mut self, real_path: &Path) {
        self.mark_stale_where(|_, document| document.basis.files.contains(real_path));
        if self.documents.contains_key(real_path) {
            self.mark_stale(real_path.to_owned());
        }
    }

    /// For files that have been opened, saved, made or removed. Unlike an edit, that is a moment to
    /// look again at who includes whom.
    pub fn note_files_changed(&mut self, paths: &[PathBuf]) {
        if paths.iter().any(|path| Compiler::is_settings_file(path)) {
            return self.refresh();
        }
        for path in paths {
            self.compiler.refresh_file(path);
        }
        let has_non_glsl = paths.iter().any(|it| SourceKind::of_named(it) != SourceKind::Glsl);
        self.mark_stale_where(|workspace, document| {
            let (basis, own) = (&document.basis, &document.path.spelled);
            let is_missing =
                |path: &PathBuf| basis.missing_names.iter().any(|it| path.ends_with(it));
            // An import that led nowhere has left no trace in the basis.
            let may_be_imported = |path: &PathBuf| {
                let stem = path.file_stem().and_then(|it| it.to_str());
                SourceKind::of(own) == Some(SourceKind::Script)
                    && stem.is_some_and(|stem| document.text.contains(&format!("/{stem}")))
            };
            paths.iter().any(|path| is_missing(path) || may_be_imported(path))
                || basis.is_open_ended && has_non_glsl
                || workspace.project_around(own).judged_in(own) != basis.includers
        });
        for path in paths {
            self.mark_readers_stale(&self.compiler.file_system().real_path(path));
        }
    }

    /// Reads everything again.
    pub fn refresh(&mut self) {
        self.compiler.refresh();
        self.mark_stale_where(|_, _| true);
    }

    /// Not every client tells of changes on the disk, so this looks at what the documents rest on.
    pub fn look_for_changes_on_disk(&mut self) {
        self.compiler.refresh_settings();
        let has_other_settings = self.documents.iter().any(|(real_path, document)| {
            !self.stale.contains(real_path)
                && !document.basis.files.is_empty()
                && self.compiler.settings_for(&document.path.spelled).ok()
                    != document.basis.settings
        });
        if has_other_settings {
            return self.refresh();
        }
        if self.documents.values().any(|document| document.basis.may_lack_includer) {
            self.compiler.refresh_project();
        }
        self.mark_stale_where(|_, it| {
            it.basis.settings.is_none() || !it.basis.missing_names.is_empty()
        });
        let (system, mut seen) = (self.compiler.file_system(), FxHashSet::default());
        let texts = self.documents.values().flat_map(|document| &document.basis.texts);
        let closed = texts
            .filter(|it| !self.documents.contains_key(&it.path.real) && seen.insert(&it.path.real));
        let has_changed = |file: &&SourceFile| {
            let text =
                system.read(&file.path.real).and_then(|it| swizzle_compiler::read_text(&it[..]));
            text.ok().as_ref() != Some(&file.text)
        };
        let changed: Vec<_> =
            closed.filter(has_changed).map(|it| it.path.spelled.clone()).collect();
        if !changed.is_empty() {
            self.note_files_changed(&changed);
        }
    }
}
