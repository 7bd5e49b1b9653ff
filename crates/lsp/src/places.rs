//! Between the protocol's places (lines, UTF-16 columns) and the compiler's (spans).

use lsp_types::{Position, Range};
use swizzle_core::{FileId, FilePath, Origin, Source, SourceMap, Span};

/// The byte offset of a position. One past the end of its line or of the text is at that end.
pub fn offset_in(text: &str, position: Position) -> usize {
    let bytes = text.as_bytes();
    let mut ends =
        memchr::memchr2_iter(b'\n', b'\r', bytes).filter(|&at| !bytes[at..].starts_with(b"\r\n"));
    let start = position
        .line
        .checked_sub(1)
        .map_or(0, |before| ends.nth(before as usize).map_or(text.len(), |end| end + 1));
    let mut units = 0;
    let before = text[start..].chars().take_while(|letter| {
        units += letter.len_utf16();
        units <= position.character as usize && !matches!(letter, '\n' | '\r')
    });
    start + before.map(char::len_utf8).sum::<usize>()
}

fn position(source: &Source, offset: usize) -> Position {
    let line = source.line_index(source.span().start + offset as u32);
    let before =
        &source.text[source.line_starts()[line] as usize..source.text.floor_char_boundary(offset)];
    // A character of four bytes is two units. On a long line this is far faster than encoding.
    let pairs = (0xf0..=0xf4).map(|first| memchr::memchr_iter(first, before.as_bytes()).count());
    let column = if before.is_ascii() {
        before.len()
    } else {
        before.chars().count() + pairs.sum::<usize>()
    };
    Position::new(line as u32, column as u32)
}

/// The range of a span in the file that it starts in.
pub fn range(sources: &SourceMap, span: Span) -> Range {
    let Some(file) = sources.file_of(span) else { return Range::default() };
    let bytes = sources[file].range(span);
    Range::new(position(&sources[file], bytes.start), position(&sources[file], bytes.end))
}

/// The span in a file on disk that `span` is a copy of, or else `span` itself. Unlike
/// [`SourceMap::user_span`], this goes into an engine's own files.
pub fn original(sources: &SourceMap, mut span: Span) -> Span {
    while let Some(source) = sources.file_of(span).map(|file| &sources[file])
        && let Origin::Derived(segments) = &source.origin
    {
        let translate = |offset: u32, is_end: bool| {
            let offset = offset - source.span().start;
            let segment = segments
                [segments.partition_point(|s| s.offset + u32::from(is_end) <= offset).max(1) - 1];
            match (segment.verbatim, is_end) {
                (true, _) => segment.from.start + offset - segment.offset,
                (false, true) => segment.from.end,
                (false, false) => segment.from.start,
            }
        };
        let start = translate(span.start, false);
        span = Span::new(start, translate(span.end, !span.is_empty()).max(start));
    }
    span
}

/// Where `offset` has been copied to in `text`, which is derived from its file or is that file.
pub fn copy_in(sources: &SourceMap, text: FileId, offset: u32) -> Option<u32> {
    let source = &sources[text];
    let Origin::Derived(segments) = &source.origin else {
        return Some(offset).filter(|_| source.span().touches(offset));
    };
    let mut within_parent = None;
    segments.iter().filter(|segment| segment.verbatim).find_map(|segment| {
        let parent = sources.file_of(segment.from)?;
        let (_, there) = match within_parent {
            Some(known @ (file, _)) if file == parent => known,
            _ => *within_parent.insert((parent, copy_in(sources, parent, offset))),
        };
        let there = there.filter(|&there| segment.from.touches(there))?;
        Some(source.span().start + segment.offset + (there - segment.from.start))
    })
}

/// The file that a span starts in, unless that text is made up.
pub fn path_of(sources: &SourceMap, span: Span) -> Option<&FilePath> {
    sources[sources.file_of(span)?].path.as_deref()
}

#[test]
fn columns_count_utf16_units_and_any_line_end_counts() {
    let text = "a\r\n颜😀b\rc";
    let offsets = [(1, 1), (1, 3), (1, 99), (2, 0), (9, 0)]
        .map(|(line, column)| offset_in(text, Position::new(line, column)));
    assert_eq!(offsets, [6, 10, 11, 12, 13]);
}
