//! One analysis of a file, in the same terms for every language.

use std::path::Path;

use swizzle_compiler::core::index::{Completion, Definition, Index};
use swizzle_compiler::core::{SourceMap, Span};
use swizzle_compiler::{Analysis, Compiler, dream};

use crate::glsl;

pub struct Knowledge {
    pub analysis: Analysis,
    /// Its spans are in files on disk, not in the texts that are derived from them.
    pub index: Index,
}

pub fn is_word_letter(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}

impl Knowledge {
    /// `cursor` is a byte offset in the file.
    pub fn new(compiler: &mut Compiler, path: &Path, cursor: Option<u32>) -> Option<Knowledge> {
        let mut analysis = compiler.analyze_for_editor(path, cursor).ok()?;
        let start = analysis.sources[analysis.roots[0]].span().start;
        let index = match analysis.materials.first_mut() {
            Some(material) => material.index.take()?,
            None => glsl::index(&analysis, cursor.map_or(0, |offset| start + offset)),
        };
        Some(Knowledge { analysis, index })
    }

    pub fn sources(&self) -> &SourceMap {
        &self.analysis.sources
    }

    /// The span of the whole document.
    pub fn document(&self) -> Span {
        self.sources()[self.analysis.roots[0]].span()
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
            .chain(dream::built_in_names())
            .collect()
    }
}
