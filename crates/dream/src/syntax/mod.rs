//! Text to tree. Both syntaxes give the same tree, and a source with errors still gives one.

mod blocks;
mod condition;
mod damage;
mod declarations;
mod expressions;
pub mod hlsl;
mod lexer;
mod parser;
mod pragmas;
mod preprocess;
mod properties;
mod raw_functions;
mod sections;
mod statements;
mod token;
pub mod tree;

use rustc_hash::FxHashMap;
use swizzle_core::{Diagnostic, FileId, FilePath, IncludeError, IncludeRequest, Includer, Origin};
use swizzle_core::{SourceMap, Span, limits};

use crate::codes::*;
use crate::{FileKind, Options};
pub use lexer::signed_number;
pub use properties::property_type;
pub use token::KEYWORDS;
use tree::Tree;

/// An `import` or an `#include`.
struct Import {
    path: String,
    span: Span,
}

struct Loader<'a> {
    sources: &'a mut SourceMap,
    options: &'a Options<'a>,
    includer: &'a dyn Includer,
    diagnostics: &'a mut Vec<Diagnostic>,
    tree: Tree,
    /// The files that have been reached, and whether each is still being read.
    is_open: FxHashMap<std::path::PathBuf, (FileId, bool)>,
    bytes: usize,
}

/// Reads `root` and the headers that it imports.
pub fn load(
    sources: &mut SourceMap,
    root: FileId,
    options: &Options,
    includer: &dyn Includer,
    diagnostics: &mut Vec<Diagnostic>,
) -> Tree {
    let (tree, is_open) = (Tree::default(), FxHashMap::default());
    let mut loader = Loader { sources, options, includer, diagnostics, tree, is_open, bytes: 0 };
    loader.read(root, options.kind, 0);
    loader.tree
}

impl Loader<'_> {
    fn refuse(&mut self, diagnostic: Diagnostic) {
        self.tree.damage.is_total = true;
        self.diagnostics.push(diagnostic);
    }

    fn read(&mut self, file: FileId, kind: FileKind, depth: usize) {
        let source = &self.sources[file];
        let (path, start) = (source.path.clone(), Span::at(source.span().start));
        let identity =
            path.as_ref().map_or_else(|| source.name.as_ref().into(), |it| it.real.clone());
        self.bytes += source.text.len();
        if self.bytes > limits::SOURCE_BYTES {
            return self.refuse(LIMIT.at(start, "the source is larger than 64 MiB"));
        }
        if let FileKind::Instance | FileKind::Pipeline = kind {
            let what = if kind == FileKind::Instance {
                "instances (`.dsi`)"
            } else {
                "pipelines (`.dsp`)"
            };
            return self
                .refuse(NOT_SUPPORTED.at(start, format!("DreamShader {what} are not supported")));
        }
        self.is_open.insert(identity.clone(), (file, true));
        let first_item = self.tree.items.len();
        let imports = parser::parse(source, kind, self.options, &mut self.tree, self.diagnostics);
        // A header's declarations come before those of the file that imports it.
        let own = self.tree.items.split_off(first_item);
        for import in imports {
            self.import(&import, path.as_deref(), depth);
        }
        self.tree.items.extend(own);
        self.is_open.insert(identity, (file, false));
    }

    fn import(&mut self, import: &Import, from: Option<&FilePath>, depth: usize) {
        let mut path = import.path.trim().replace('\\', "/").trim_start_matches("./").to_owned();
        if !path.rsplit('/').next().is_some_and(|leaf| leaf.contains('.')) {
            path += ".dsh";
        }
        let Some(kind @ (FileKind::Header | FileKind::Source)) = FileKind::of(&path) else {
            return self
                .refuse(DSH8295.at(import.span, format!("`{path}` is not a `.dsh` header")));
        };
        let request = IncludeRequest::new(&path, from, false);
        let file = match self.includer.include(request) {
            Ok(file) => file,
            Err(IncludeError::NotFound) => {
                let error = DSH8292.at(import.span, format!("can't find `{path}`"));
                let places = "looked beside this file, in `DShader/` and `DShader/Packages/`, and in each `-I` folder";
                return self.refuse(error.note(places));
            }
            Err(IncludeError::Unreadable(why)) => {
                return self.refuse(DSH8293.at(import.span, format!("can't read `{path}`: {why}")));
            }
        };
        let id = match self.is_open.get(&file.path.real) {
            Some(&(id, false)) => id,
            Some((_, true)) => {
                let message = format!("`{path}` imports itself, by way of this line");
                return self.diagnostics.push(DSH4211.at(import.span, message));
            }
            None if depth >= limits::NESTING => {
                return self.refuse(LIMIT.at(import.span, "imports are nested more than 256 deep"));
            }
            None => {
                let id = self.sources.add_file(file, Origin::Included(import.span));
                self.read(id, kind, depth + 1);
                id
            }
        };
        self.tree.imports.push((import.span, id));
    }
}
