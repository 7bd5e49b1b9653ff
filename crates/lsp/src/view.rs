//! Which compilation a document is seen in. As on the command line, a GLSL file without a `main`
//! is judged where it is included, with the version and the declarations that it has there.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use swizzle_compiler::core::{FileId, Origin, Span};
use swizzle_compiler::inputs::{Kind, absolute};
use swizzle_compiler::{Analysis, Error};

use crate::workspace::Workspace;

/// An analysis, and the file in it that is looked at.
pub struct View {
    pub analysis: Analysis,
    pub file: FileId,
}

impl View {
    pub fn of_root(analysis: Analysis) -> View {
        View { file: analysis.roots[0], analysis }
    }

    pub fn of_file(analysis: Analysis, path: &Path) -> Option<View> {
        let (file, _) = analysis.sources.iter().find(|(_, source)| {
            matches!(source.origin, Origin::Root | Origin::Included(_))
                && absolute(Path::new(&*source.name)) == path
        })?;
        Some(View { analysis, file })
    }

    pub fn span(&self) -> Span {
        self.analysis.sources[self.file].span()
    }

    /// The span in the file that stands for `span`: it, or the include that leads to it. There is
    /// none for a place in a file that includes this one.
    pub fn shown_at(&self, span: Span) -> Option<Span> {
        let (sources, own) = (&self.analysis.sources, self.span());
        let mut outward =
            std::iter::successors(Some(sources.user_span(span)), |&span| {
                match sources[sources.file_of(span)?].origin {
                    Origin::Included(directive) => Some(sources.user_span(directive)),
                    _ => None,
                }
            });
        let is_root = self.file == self.analysis.roots[0];
        outward.find(|&span| own.touches(span.start)).or(is_root.then_some(Span::at(own.start)))
    }
}

impl Workspace {
    /// The sources that could include `path`: the open ones, then those in the workspace's
    /// folders or, if it has none, beside `path`.
    pub fn neighbours(&self, path: &Path) -> Vec<PathBuf> {
        let beside = path.parent().filter(|_| self.folders.is_empty()).map(PathBuf::from);
        let folders: Vec<_> = self.folders.iter().cloned().chain(beside).collect();
        let open: BTreeSet<_> = self.documents.keys().cloned().collect();
        let found =
            self.compiler.find_inputs(&folders).0.into_iter().map(|input| absolute(&input.path));
        let all = open.iter().cloned().chain(found.filter(|other| !open.contains(other)));
        let is_dream = |path: &Path| Kind::of(path) == Some(Kind::DreamShader);
        all.filter(|other| other != path && is_dream(other) == is_dream(path)).collect()
    }

    fn find_includer(&self, library: &Path) -> Option<PathBuf> {
        self.neighbours(library).into_iter().find(|other| {
            let analysis = (Kind::of(other) != Some(Kind::Script))
                .then(|| self.compiler.analyze(&[other]).ok());
            analysis.flatten().is_some_and(|analysis| {
                !analysis.is_library() && View::of_file(analysis, library).is_some()
            })
        })
    }

    /// Checks a file. For a library, this also chooses the file that it is compiled as part of.
    pub fn view(&mut self, path: &Path) -> Result<View, Error> {
        let root = self.roots.get(path).cloned();
        let analysis = self.compiler.analyze(&[root.as_deref().unwrap_or(path)]);
        if root.is_some_and(|root| root != path) {
            if let Some(view) = analysis.ok().and_then(|analysis| View::of_file(analysis, path)) {
                return Ok(view);
            }
            self.roots.insert(path.into(), path.into());
        } else if !self.roots.contains_key(path)
            && analysis.as_ref().is_ok_and(Analysis::is_library)
        {
            self.roots.insert(path.into(), self.find_includer(path).unwrap_or(path.into()));
        } else {
            return analysis.map(View::of_root);
        }
        self.view(path)
    }
}
