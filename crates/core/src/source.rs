//! The texts of one compilation, and the way from a [`Span`] to a file, line and column.

use std::ops::{Index, Range};
use std::sync::{Arc, OnceLock};

use crate::{Arena, FilePath, Id, SourceFile, Span};

pub type FileId = Id<Source>;

/// Where a text came from.
#[derive(Clone, Debug)]
pub enum Origin {
    /// The user named it.
    Root,
    /// Brought in by the directive at this span.
    Included(Span),
    /// Text that the user does not edit, such as a `-D` definition or an engine's chunk.
    /// What is found in it is reported at this span, if there is one.
    Foreign(Option<Span>),
    /// Pieced together from other sources, as a shader in a JavaScript string is.
    /// The segments are sorted and the first starts at 0.
    Derived(Vec<Segment>),
}

/// A run of a derived text, which lasts until the next segment.
#[derive(Clone, Copy, Debug)]
pub struct Segment {
    /// Where the run starts in the derived text.
    pub offset: u32,
    /// What it was made from.
    pub from: Span,
    /// Whether the run is a byte-for-byte copy of `from`.
    pub verbatim: bool,
}

/// The effect of a `#line` directive.
#[derive(Clone, Debug)]
pub struct LineMarker {
    /// The first offset that it governs.
    pub offset: u32,
    /// The number of the line at `offset`.
    pub line: u32,
    pub name: Option<Arc<str>>,
    /// The number that it gives the source, in the place of a name.
    pub number: Option<u32>,
}

#[derive(Clone, Debug)]
pub struct Source {
    pub name: Arc<str>,
    /// The file that it is, or was derived from. `None` for text that the compiler made.
    pub path: Option<Arc<FilePath>>,
    pub text: Arc<str>,
    pub origin: Origin,
    start: u32,
    line_starts: OnceLock<Vec<u32>>,
    character_totals: OnceLock<Vec<usize>>,
    markers: Vec<LineMarker>,
}

/// A place as people name it. Lines and columns count from 1; columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location<'a> {
    pub name: &'a str,
    pub line: u32,
    pub column: u32,
}

pub(crate) fn line_starts(text: &str) -> impl Iterator<Item = usize> {
    let bytes = text.as_bytes();
    let ends = memchr::memchr2_iter(b'\n', b'\r', bytes)
        .filter(|&at| bytes[at] == b'\n' || bytes.get(at + 1) != Some(&b'\n'));
    std::iter::once(0).chain(ends.map(|at| at + 1))
}

impl Source {
    /// The file that this is the whole text of, if there is one.
    pub fn file(&self) -> Option<SourceFile> {
        if let Origin::Derived(_) = self.origin {
            return None;
        }
        Some(SourceFile { path: self.path.clone()?, text: self.text.clone() })
    }

    /// The span of the whole text.
    pub fn span(&self) -> Span {
        Span::new(self.start, self.start + self.text.len() as u32)
    }

    /// The part of `text` that `span` covers, cut off at the end of the text.
    pub fn range(&self, span: Span) -> Range<usize> {
        let local =
            |offset: u32| self.text.floor_char_boundary(offset.saturating_sub(self.start) as usize);
        local(span.start)..local(span.end)
    }

    /// The offset in `text` of each line's first byte. Lines end in LF, CRLF or CR.
    pub fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| line_starts(&self.text).map(|at| at as u32).collect())
    }

    /// The line, from 0, that holds the compilation-wide `offset`.
    pub fn line_index(&self, offset: u32) -> usize {
        let local = offset.saturating_sub(self.start);
        self.line_starts().partition_point(|&start| start <= local) - 1
    }

    /// Where `offset` is in the text, whatever `#line` says.
    pub fn physical_location(&self, offset: u32) -> Location<'_> {
        let index = self.line_index(offset);
        let before = self.line_starts()[index] as usize..self.range(Span::at(offset)).start;
        let column = self.characters_in(before) as u32 + 1;
        Location { name: &self.name, line: index as u32 + 1, column }
    }

    /// Takes about the same time for any range, so that a minified file with many diagnostics stays linear.
    fn characters_in(&self, range: Range<usize>) -> usize {
        const STRIDE: usize = 1024;
        let bytes = self.text.as_bytes();
        let count = |bytes: &[u8]| bytes.iter().filter(|&&byte| byte & 0xc0 != 0x80).count();
        if range.len() <= STRIDE {
            return count(&bytes[range]);
        }
        let totals = self.character_totals.get_or_init(|| {
            let running = bytes.chunks(STRIDE).scan(0, |total, chunk| {
                *total += count(chunk);
                Some(*total)
            });
            std::iter::once(0).chain(running).collect()
        });
        let before = |at: usize| totals[at / STRIDE] + count(&bytes[at - at % STRIDE..at]);
        before(range.end) - before(range.start)
    }

    /// The file name and line number of `offset` by the `#line` directives before it.
    pub fn presumed_line(&self, offset: u32) -> (&str, u32) {
        let index = self.line_index(offset);
        match self.marker_before(offset) {
            None => (&self.name, index as u32 + 1),
            Some(marker) => (
                marker.name.as_ref().unwrap_or(&self.name),
                marker.line.saturating_add((index - self.line_index(marker.offset)) as u32),
            ),
        }
    }

    /// The number that a `#line` before `offset` has given the source.
    pub fn presumed_number(&self, offset: u32) -> Option<u32> {
        self.marker_before(offset)?.number
    }

    fn marker_before(&self, offset: u32) -> Option<&LineMarker> {
        self.markers[..self.markers.partition_point(|marker| marker.offset <= offset)].last()
    }

    /// One step from a span of this text toward the text that it was made from.
    fn parent_span(&self, span: Span) -> Option<Parent> {
        let segments = match &self.origin {
            Origin::Root | Origin::Included(_) | Origin::Foreign(None) => return None,
            Origin::Foreign(Some(at)) => return Some(Parent { span: *at, verbatim: false }),
            Origin::Derived(segments) => segments,
        };
        let Range { start, end } = self.range(span);
        let holding = |at: usize| segments.partition_point(|s| s.offset as usize <= at).max(1) - 1;
        let (first, last) = (holding(start), holding(end.saturating_sub(1).max(start)));
        let map = |index: usize, at: usize, otherwise: u32| {
            let Segment { offset, from, verbatim } = segments[index];
            if verbatim { (from.start + at as u32 - offset).min(from.end) } else { otherwise }
        };
        let from = map(first, start, segments.get(first)?.from.start);
        let to = map(last, end, segments[last].from.end).max(from);
        Some(Parent {
            span: Span::new(from, to),
            verbatim: first == last && segments[first].verbatim,
        })
    }
}

struct Parent {
    span: Span,
    verbatim: bool,
}

/// Every text of one compilation, laid end to end in one space of offsets.
#[derive(Clone, Debug, Default)]
pub struct SourceMap {
    files: Arena<Source>,
}

impl SourceMap {
    /// Callers keep the total within [`limits::SOURCE_BYTES`](crate::limits::SOURCE_BYTES).
    pub fn add(
        &mut self,
        name: impl Into<Arc<str>>,
        text: impl Into<Arc<str>>,
        origin: Origin,
    ) -> FileId {
        // The gap gives the end of each file an offset of its own.
        let start = self.files.as_slice().last().map_or(0, |last| last.span().end) + 1;
        self.files.push(Source {
            name: name.into(),
            path: None,
            text: text.into(),
            origin,
            start,
            line_starts: OnceLock::new(),
            character_totals: OnceLock::new(),
            markers: Vec::new(),
        })
    }

    pub fn add_file(&mut self, file: SourceFile, origin: Origin) -> FileId {
        let id = self.add(file.path.spelled.to_string_lossy(), file.text, origin);
        self.files[id].path = Some(file.path);
        id
    }

    /// Adds a text that was pieced together from `host`, and that goes by its name.
    pub fn add_derived(
        &mut self,
        host: FileId,
        text: impl Into<Arc<str>>,
        segments: Vec<Segment>,
    ) -> FileId {
        let id = self.add(self[host].name.clone(), text, Origin::Derived(segments));
        self.files[id].path = self[host].path.clone();
        id
    }

    /// How many texts there are.
    pub fn count(&self) -> usize {
        self.files.len()
    }

    /// Forgets all but the first `count` texts.
    pub fn truncate(&mut self, count: usize) {
        self.files.truncate(count);
    }

    /// Records a `#line` directive. One that names no file keeps the name in force.
    pub fn mark_line(&mut self, file: FileId, mut marker: LineMarker) {
        let markers = &mut self.files[file].markers;
        if marker.name.is_none() {
            marker.name = markers.last().and_then(|last| last.name.clone());
            marker.number = marker.number.or(markers.last().and_then(|last| last.number));
        }
        if markers.last().is_none_or(|last| last.offset < marker.offset) {
            markers.push(marker);
        }
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (FileId, &Source)> {
        self.files.iter()
    }

    /// The file in which `span` starts; `None` for [`Span::NONE`].
    pub fn file_of(&self, span: Span) -> Option<FileId> {
        let after = self.files.as_slice().partition_point(|file| file.start <= span.start);
        after.checked_sub(1).map(Id::new)
    }

    /// The text under `span`.
    pub fn text(&self, span: Span) -> &str {
        self.file_of(span).map_or("", |file| &self[file].text[self[file].range(span)])
    }

    /// The span in the user's own files that stands for `span`.
    pub fn user_span(&self, span: Span) -> Span {
        self.ancestry(span).last().map_or(span, |parent| parent.span)
    }

    /// Like [`Self::user_span`], but only where the user's file holds the very same bytes,
    /// so that an edit of one is an edit of the other.
    pub fn editable_span(&self, span: Span) -> Option<Span> {
        let span = self
            .ancestry(span)
            .try_fold(span, |_, parent| parent.verbatim.then_some(parent.span))?;
        let file = &self[self.file_of(span)?];
        (!matches!(file.origin, Origin::Foreign(_)) && file.span().contains(span)).then_some(span)
    }

    /// The user's place for `span`, and then each `#include` that leads there, innermost first.
    pub fn include_chain(&self, span: Span) -> impl Iterator<Item = Span> {
        std::iter::successors(Some(self.user_span(span)), |&span| {
            match self[self.file_of(span)?].origin {
                Origin::Included(directive) => Some(self.user_span(directive)),
                _ => None,
            }
        })
    }

    /// The text that holds `span`, and then each that it was made from.
    pub fn origin_files(&self, span: Span) -> impl Iterator<Item = FileId> {
        let spans = std::iter::once(span).chain(self.ancestry(span).map(|parent| parent.span));
        spans.filter_map(|span| self.file_of(span))
    }

    fn ancestry(&self, span: Span) -> impl Iterator<Item = Parent> {
        let parent = |span: Span| self[self.file_of(span)?].parent_span(span);
        std::iter::successors(parent(span), move |previous| parent(previous.span))
    }

    /// Where to tell the user that `span` starts: in their own file, and by `#line`.
    pub fn location(&self, span: Span) -> Option<Location<'_>> {
        let span = self.user_span(span);
        let file = &self[self.file_of(span)?];
        let (name, line) = file.presumed_line(span.start);
        Some(Location { name, line, column: file.physical_location(span.start).column })
    }
}

impl Index<FileId> for SourceMap {
    type Output = Source;

    fn index(&self, file: FileId) -> &Source {
        &self.files[file]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_ending_counts_once_and_columns_count_characters() {
        let mut map = SourceMap::default();
        let file = map.add("a", "x\r\ny\rz\n颜色 w", Origin::Root);
        let w = map[file].span().slice(14, 1);
        assert_eq!(map.text(w), "w");
        assert_eq!(map.location(w), Some(Location { name: "a", line: 4, column: 4 }));
    }

    #[test]
    fn columns_are_right_far_into_a_long_line() {
        let mut map = SourceMap::default();
        let file = map.add("a", format!("é\n{}x", "颜a".repeat(1000)), Origin::Root);
        assert_eq!(map[file].physical_location(map[file].span().end - 1).column, 2001);
    }

    #[test]
    fn line_markers_renumber_what_follows() {
        let mut map = SourceMap::default();
        let file = map.add("a", "1\n2\n3\n", Origin::Root);
        let whole = map[file].span();
        map.mark_line(
            file,
            LineMarker { offset: whole.start + 2, line: 70, name: Some("b".into()), number: None },
        );
        assert_eq!(map.location(whole.slice(0, 1)).map(|at| at.line), Some(1));
        assert_eq!(
            map.location(whole.slice(4, 1)),
            Some(Location { name: "b", line: 71, column: 1 })
        );
    }

    #[test]
    fn derived_text_maps_back_and_only_verbatim_runs_are_editable() {
        let mut map = SourceMap::default();
        let host = map.add("a.js", r"'ab\ncd'", Origin::Root);
        let host = map[host].span();
        let segments = vec![
            Segment { offset: 0, from: host.slice(1, 2), verbatim: true },
            Segment { offset: 2, from: host.slice(3, 2), verbatim: false },
            Segment { offset: 3, from: host.slice(5, 2), verbatim: true },
        ];
        let shader = map.add("a.js", "ab\ncd", Origin::Derived(segments));
        let shader = map[shader].span();
        assert_eq!(map.editable_span(shader.slice(4, 1)), Some(host.slice(6, 1)));
        assert_eq!(map.text(map.user_span(shader.slice(1, 3))), r"b\nc");
        assert_eq!(map.editable_span(shader.slice(1, 3)), None);
    }
}
