//! Which compilation a document is seen in. As on the command line, a GLSL file that others include
//! is judged where it is included, with the version and the declarations that it has there.

use std::path::{Path, PathBuf};

use swizzle_compiler::{Analysis, Error, Request};
use swizzle_core::{FileId, Origin, Span};

use crate::workspace::{Document, Workspace};

/// So many of the shaders that may include a document are compiled to find one that does.
const INCLUDERS_TRIED: usize = 16;

/// An analysis, and the file in it that is looked at.
pub struct View {
    pub analysis: Analysis,
    pub file: FileId,
}

impl View {
    pub fn of_file(analysis: Analysis, real_path: &Path) -> Option<View> {
        let (file, _) = analysis.sources.iter().find(|(_, source)| {
            matches!(source.origin, Origin::Root | Origin::Included(_))
                && source.path.as_ref().is_some_and(|path| path.real == real_path)
        })?;
        Some(View { analysis, file })
    }

    pub fn span(&self) -> Span {
        self.analysis.sources[self.file].span()
    }

    /// Whether `span` is in the file. Each variant that includes the file has a copy of its own.
    pub fn holds(&self, span: Span) -> bool {
        let sources = &self.analysis.sources;
        let real_path = |file: FileId| sources[file].path.as_ref().map(|path| &path.real);
        sources.file_of(span).is_some_and(|file| real_path(file) == real_path(self.file))
    }

    /// The span in the file that stands for `span`: it, or the include that leads to it. There is
    /// none for a place in a file that includes this one.
    pub fn shown_at(&self, span: Span) -> Option<Span> {
        let is_root = self.file == self.analysis.roots[0];
        let own = self.analysis.sources.include_chain(span).find(|&span| self.holds(span));
        own.or(is_root.then_some(Span::at(self.span().start)))
    }
}

impl Workspace {
    /// Checks a document as a part of the first of `includers` that reaches it, an open one if
    /// there is one, or else by itself. Also gives that includer.
    pub fn view_in_includers(
        &self,
        document: &Document,
        includers: &[PathBuf],
        request: &Request,
    ) -> Result<(View, Option<PathBuf>), Error> {
        let system = self.compiler.file_system();
        let is_open = |path: &&PathBuf| {
            self.documents.values().any(|it| it.path.spelled == system.absolute(path))
        };
        let (open, closed): (Vec<_>, Vec<_>) = includers.iter().partition(is_open);
        for includer in open.into_iter().chain(closed).take(INCLUDERS_TRIED) {
            if request.is_cancelled.is_some_and(|is_cancelled| is_cancelled()) {
                return Err(Error::Cancelled);
            }
            match self.compiler.analyze_with(&[includer], request) {
                Ok(analysis) => {
                    if let Some(view) = View::of_file(analysis, &document.path.real) {
                        return Ok((view, Some(includer.clone())));
                    }
                }
                Err(Error::Cancelled) => return Err(Error::Cancelled),
                Err(_) => {}
            }
        }
        let analysis = self.compiler.analyze_with(&[&document.path.spelled], request)?;
        Ok((View { file: analysis.roots[0], analysis }, None))
    }

    /// Checks a document as its diagnostics were.
    pub fn view(&self, uri: &lsp_types::Uri) -> Option<View> {
        let document = self.document(uri)?;
        let includers = document.includer.as_slice();
        self.view_in_includers(document, includers, &Request::default()).ok().map(|(view, _)| view)
    }
}
