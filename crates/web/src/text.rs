//! Text that is pieced together and remembers where each piece came from.

use std::ops::Range;

use swizzle_core::word::is_word_byte;
use swizzle_core::{FileId, Segment, Source, SourceMap, Span};

/// What the GLSL front end reads as "something that can't be known".
pub const UNKNOWN: &str = "\u{fffc}";

#[derive(Clone, Debug, Default)]
pub struct Text {
    text: String,
    segments: Vec<Segment>,
}

impl Text {
    /// All of a source.
    pub fn of(source: &Source) -> Text {
        let mut text = Text::default();
        text.copy(source.span(), &source.text);
        text
    }

    /// `text`, which what stands at `from` gives rise to.
    pub fn made(from: Span, text: &str) -> Text {
        let mut made = Text::default();
        made.make(from, text);
        made
    }

    pub fn unknown(from: Span) -> Text {
        Text::made(from, UNKNOWN)
    }

    pub fn has_unknown(&self) -> bool {
        self.text.contains(UNKNOWN)
    }

    /// Where each piece came from.
    pub fn origins(&self) -> impl Iterator<Item = Span> {
        self.segments.iter().map(|segment| segment.from)
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn len(&self) -> usize {
        self.text.len()
    }

    /// Whether nothing but white space is known of it.
    pub fn is_unknown(&self) -> bool {
        self.text.contains(UNKNOWN) && self.text.split(UNKNOWN).all(|part| part.trim().is_empty())
    }

    /// Adds `text`, which is the very bytes at `from`.
    pub fn copy(&mut self, from: Span, text: &str) {
        self.push(from, text, true);
    }

    /// Adds `text`, which what stands at `from` gives rise to.
    pub fn make(&mut self, from: Span, text: &str) {
        self.push(from, text, false);
    }

    fn push(&mut self, from: Span, text: &str, verbatim: bool) {
        match self.segments.last_mut() {
            Some(_) if text.is_empty() => {}
            Some(last) if verbatim && last.verbatim && last.from.end == from.start => {
                last.from.end = from.end
            }
            _ => self.segments.push(Segment { offset: self.text.len() as u32, from, verbatim }),
        }
        self.text += text;
    }

    pub fn append(&mut self, other: &Text) {
        self.append_part(other, 0..other.len());
    }

    pub fn append_part(&mut self, other: &Text, range: Range<usize>) {
        for (from, part, verbatim) in other.runs(range) {
            self.push(from, &other.text[part], verbatim);
        }
    }

    pub fn part(&self, range: Range<usize>) -> Text {
        let mut part = Text::default();
        part.append_part(self, range);
        part
    }

    /// Where the start of `range` came from, as far as one piece reaches.
    pub fn origin(&self, range: Range<usize>) -> Span {
        self.runs(range).next().map_or(Span::NONE, |run| run.0)
    }

    /// The pieces under `range`, cut to it: their origin, their range, and whether they are copies.
    fn runs(&self, range: Range<usize>) -> impl Iterator<Item = (Span, Range<usize>, bool)> {
        let first = self
            .segments
            .partition_point(|segment| segment.offset as usize <= range.start)
            .saturating_sub(1);
        let runs = (first..self.segments.len()).map(move |index| {
            let Segment { offset, from, verbatim } = self.segments[index];
            let end = self.segments.get(index + 1).map_or(self.len(), |next| next.offset as usize);
            let part = range.start.max(offset as usize)..range.end.min(end);
            (
                if verbatim { from.slice(part.start - offset as usize, part.len()) } else { from },
                part,
                verbatim,
            )
        });
        runs.take_while(|run| run.1.start <= run.1.end)
    }

    /// A copy in which each range, in order, is replaced by what `replace` adds for it.
    pub fn replacing<T>(
        &self,
        found: impl IntoIterator<Item = (Range<usize>, T)>,
        mut replace: impl FnMut(&mut Text, Range<usize>, T),
    ) -> Text {
        let (mut result, mut copied) = (Text::default(), 0);
        for (range, value) in found {
            result.append_part(self, copied..range.start);
            copied = range.end;
            replace(&mut result, range, value);
        }
        result.append_part(self, copied..self.len());
        result
    }

    /// The source that holds this text: `host` itself if it is all of that, or else a new one.
    pub fn into_source(self, sources: &mut SourceMap, host: FileId) -> FileId {
        match self.segments[..] {
            [Segment { from, verbatim: true, .. }] if from == sources[host].span() => host,
            _ => sources.add_derived(host, self.text, self.segments),
        }
    }
}

/// Where `word` stands in `text`, other than as a part of a longer name. This is for scripts, and
/// for what a script replaces in a shader, comments included.
pub fn word_places<'a>(text: &'a str, word: &'a str) -> impl Iterator<Item = Range<usize>> {
    let is_name = |byte: Option<&u8>| byte.copied().is_some_and(is_word_byte);
    let places =
        memchr::memmem::find_iter(text.as_bytes(), word).map(|start| start..start + word.len());
    places.filter(move |at| {
        !is_name(text.as_bytes()[..at.start].last()) && !is_name(text.as_bytes().get(at.end))
    })
}

#[test]
fn a_replacement_keeps_the_origin_of_what_is_around_it() {
    let mut sources = SourceMap::default();
    let host = sources.add("a", "one two three", swizzle_core::Origin::Root);
    let text = Text::of(&sources[host]);
    let text = text.replacing([(4..7, ())], |new, range, ()| new.make(text.origin(range), "2"));
    let derived = text.into_source(&mut sources, host);
    let whole = sources[derived].span();
    assert_eq!(sources.text(whole), "one 2 three");
    assert_eq!(sources.text(sources.user_span(whole.slice(4, 1))), "two");
    assert_eq!(sources.editable_span(whole.slice(6, 5)), Some(sources[host].span().slice(8, 5)));
}
