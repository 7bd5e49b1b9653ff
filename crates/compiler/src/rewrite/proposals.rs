//! The fixes that one compilation asks for, in a form that outlasts it.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;
use swizzle_core::{Origin, Site, Span};
use swizzle_cost::TextHolders;

use super::copies::{Copies, included_files};
use super::edits::FileEdit;
use crate::{Analysis, SourceKind};

/// What one compilation would fix.
pub(super) struct Proposals {
    pub roots: Vec<PathBuf>,
    /// The real paths of its roots and includes.
    pub files_read: FxHashSet<PathBuf>,
    /// The same for each shader, if they are the stages of a program.
    files_of_stages: Vec<FxHashSet<PathBuf>>,
    holders: TextHolders,
    pub error_count: usize,
    pub fixes: Vec<Proposal>,
}

pub(super) struct Proposal {
    pub edits: Vec<FileEdit>,
    /// The expression whose type it takes for granted, if it does.
    pub relies_on: Option<Site>,
    /// Why this compilation itself shows that type to be uncertain.
    pub objection: Option<String>,
    pub is_in_script_piece: bool,
}

/// Whether `span` is in a string that a script puts into a shader, apart from the one with `main`.
fn is_in_script_piece(analysis: &Analysis, span: Span) -> bool {
    let Some(file) = analysis.sources.file_of(span) else { return false };
    let source = &analysis.sources[file];
    let Origin::Derived(segments) = &source.origin else { return false };
    let site = Site::of(&analysis.sources, span);
    if site.is_none_or(|it| SourceKind::of(it.real_path()) != Some(SourceKind::Script)) {
        return false;
    }
    let segment_of =
        |span: Span| segments.partition_point(|it| source.span().start + it.offset <= span.start);
    let mut modules = analysis.shaders.iter().filter(|it| it.text == file).map(|it| &it.module);
    !modules.any(|it| it.main.is_some_and(|main| segment_of(it[main].span) == segment_of(span)))
}

impl Proposals {
    pub fn of(analysis: &Analysis) -> Proposals {
        let sources = &analysis.sources;
        let mut holders = TextHolders::default();
        for (position, shader) in analysis.shaders.iter().enumerate() {
            holders.add(position, sources, shader.text);
        }
        let copies = std::cell::LazyCell::new(|| Copies::of(analysis, &holders));
        let fixes = analysis.diagnostics.iter().filter_map(|diagnostic| {
            let fix =
                diagnostic.fix.as_ref().filter(|fix| fix.keeps_meaning && !fix.edits.is_empty())?;
            let edits = fix.edits.iter().map(|edit| FileEdit::of(sources, edit));
            let relies_on = Site::of(sources, fix.relies_on);
            Some(Proposal {
                edits: edits.collect::<Option<_>>()?,
                objection: relies_on.as_ref().and_then(|it| copies.objection_to_relying_on(it)),
                is_in_script_piece: is_in_script_piece(analysis, fix.relies_on),
                relies_on,
            })
        });
        let fixes = fixes.collect();
        let roots = analysis.roots.iter().filter_map(|&root| sources[root].path.as_ref());
        let stages = if analysis.roots.len() > 1 { &analysis.shaders[..] } else { &[] };
        let files_of_stage = |stage: &crate::Shader| {
            let root = sources[stage.file].path.as_ref().map(|path| path.real.clone());
            included_files(analysis, stage).map(PathBuf::from).chain(root).collect()
        };
        Proposals {
            roots: roots.map(|path| path.spelled.clone()).collect(),
            files_read: analysis.files_read().into_iter().map(|it| it.real.clone()).collect(),
            files_of_stages: stages.iter().map(files_of_stage).collect(),
            error_count: analysis.language_errors().count(),
            fixes,
            holders,
        }
    }

    /// Whether a shader of it has the text at `site`, whose file it reads. A script may be read for
    /// any of its exports.
    pub fn has_text(&self, site: &Site) -> bool {
        SourceKind::of(site.real_path()) != Some(SourceKind::Script)
            || self.holders.of(site).next().is_some()
    }

    /// The reason against a fix in text that this compilation has, and does not ask for.
    pub fn dissent(&self) -> String {
        let why = match self.error_count {
            0 => "the fix is not known to be right there",
            _ => "its errors hide whether the fix is right there",
        };
        format!("{} has this text too, and {why}", self.roots[0].display())
    }

    /// The files of its shaders that have `file`.
    pub fn files_beside<'a>(&'a self, file: &'a Path) -> impl Iterator<Item = &'a PathBuf> {
        let shaders = match &self.files_of_stages[..] {
            [] => std::slice::from_ref(&self.files_read),
            stages => stages,
        };
        shaders.iter().filter(move |files| files.contains(file)).flatten()
    }

    pub fn edited_files(&self) -> impl Iterator<Item = &Site> {
        self.fixes.iter().map(|fix| &fix.edits[0].site)
    }
}
