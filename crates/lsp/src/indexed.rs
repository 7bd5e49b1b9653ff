//! One analysis of a file, in the same terms for every language.

use std::path::Path;

use swizzle_compiler::{Analysis, Compiler, Detail, Request, Variants};
use swizzle_core::index::{Completion, Definition, Index};
use swizzle_core::{SourceMap, Span};

use crate::glsl;
use crate::view::View;

pub struct IndexedDocument {
    pub analysis: Analysis,
    /// The span of the whole document.
    pub span: Span,
    /// Its spans are in files on disk, not in the texts that are derived from them.
    pub index: Index,
}

impl IndexedDocument {
    /// Compiles `root`, which is or includes the file at `real_path`. `cursor` is a byte offset in that.
    pub fn new(
        compiler: &Compiler,
        root: &Path,
        real_path: &Path,
        cursor: Option<u32>,
    ) -> Option<IndexedDocument> {
        let detail = Detail::Editor { cursor };
        let request = Request { detail, variants: Variants::First, ..Request::default() };
        let View { mut analysis, file } =
            View::of_file(compiler.analyze_with(&[root], &request).ok()?, real_path)?;
        let document = analysis.sources[file].span();
        let index = match analysis.materials.first_mut() {
            Some(material) => material.index.take()?,
            None => glsl::index(&analysis, cursor.map_or(0, |offset| document.start + offset)),
        };
        Some(IndexedDocument { analysis, span: document, index })
    }

    pub fn sources(&self) -> &SourceMap {
        &self.analysis.sources
    }

    /// The name at the cursor, and the span of its definition.
    pub fn name_at_cursor(&self) -> Option<(Span, Span)> {
        let own =
            self.index.definitions.iter().map(|definition| (definition.span, definition.span));
        let found = self
            .index
            .references
            .iter()
            .copied()
            .chain(own)
            .filter(|&(name, _)| self.index.is_at(name));
        // A macro's invocation is also a use of every name that it expands to.
        let is_spelled = |name, target| {
            self.index
                .definition(target)
                .is_none_or(|d| self.sources().text(name).ends_with(&d.name))
        };
        found.min_by_key(|&(name, target)| (!is_spelled(name, target), name.len()))
    }

    pub fn definition_at_cursor(&self) -> Option<(Span, &Definition)> {
        let (name, target) = self.name_at_cursor()?;
        Some((name, self.index.definition(target)?))
    }

    /// The names that can stand at the cursor, the nearest scope first.
    pub fn names_in_scope(&self) -> Vec<Completion> {
        if self.analysis.materials.is_empty() {
            return glsl::names_in_scope(&self.analysis, self.index.cursor);
        }
        let visible = self
            .index
            .definitions
            .iter()
            .rev()
            .filter(|d| d.scope.is_none_or(|scope| self.index.is_at(scope)));
        visible
            .map(|d| Completion::new(&*d.name, d.kind, &*d.detail))
            .chain(swizzle_dream::built_in_names())
            .collect()
    }
}
