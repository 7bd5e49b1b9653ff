//! Which shaders have a piece of the user's text. A script or a bundler may put one into many.

use std::ops::Range;
use std::path::PathBuf;

use rustc_hash::FxHashMap;
use swizzle_core::{FileId, Origin, Site, SourceMap, Span};

/// The parts of each file, by its real path, with the number of the shader that has them.
#[derive(Default)]
pub struct TextHolders(FxHashMap<PathBuf, Vec<(Range<usize>, usize)>>);

impl TextHolders {
    /// Notes all that `text` is made of, active or not. The preprocessor's includes are no part of it.
    pub fn add(&mut self, shader: usize, sources: &SourceMap, text: FileId) {
        let pieces: Vec<Span> = match &sources[text].origin {
            Origin::Derived(segments) => {
                segments.iter().filter(|it| it.verbatim).map(|it| it.from).collect()
            }
            _ => vec![sources[text].span()],
        };
        for site in
            pieces.into_iter().filter_map(|it| Site::of(sources, sources.editable_span(it)?))
        {
            self.0.entry(site.real_path().to_owned()).or_default().push((site.range, shader));
        }
    }

    /// The shaders that have some of the text at `site`.
    pub fn of(&self, site: &Site) -> impl Iterator<Item = usize> {
        let pieces = self.0.get(site.real_path()).into_iter().flatten();
        pieces
            .filter(|(range, _)| range.start < site.range.end && site.range.start < range.end)
            .map(|&(_, shader)| shader)
    }
}
