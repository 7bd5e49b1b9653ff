//! The places that reasons and notes point to.

use std::path::PathBuf;

use rustc_hash::FxHashMap;
use swizzle_core::{FileId, Origin, Site, SourceMap, Span};

/// Where a name stands. It prints as `file:line`.
#[derive(Clone, Debug)]
pub enum Mention {
    At(Site),
    InEngineText,
}

impl Mention {
    pub fn of(sources: &SourceMap, span: Span) -> Mention {
        Site::of(sources, span).map_or(Mention::InEngineText, Mention::At)
    }
}

impl std::fmt::Display for Mention {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Mention::At(site) => site.fmt(f),
            Mention::InEngineText => f.write_str("the text that the engine or a setting adds"),
        }
    }
}

/// Prints many sites, and counts the lines of each file only once. A file must have one text.
#[derive(Default)]
pub struct SitePrinter {
    sources: SourceMap,
    files: FxHashMap<PathBuf, FileId>,
}

impl SitePrinter {
    pub fn print(&mut self, site: &Site) -> String {
        let add = || self.sources.add_file(site.file.clone(), Origin::Root);
        let file = *self.files.entry(site.real_path().to_owned()).or_insert_with(add);
        let source = &self.sources[file];
        let line = source.line_index(source.span().slice(site.range.start, 0).start) + 1;
        format!("{}:{line}", site.file.path.spelled.display())
    }
}
