//! Byte ranges in a [`SourceMap`](crate::SourceMap).

/// A half-open byte range. All files of a compilation share one space of offsets, so a span
/// names its file too. Offset 0 belongs to no file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// The span of what is not written anywhere, such as a built-in.
    pub const NONE: Span = Span { start: 0, end: 0 };

    #[inline]
    pub const fn new(start: u32, end: u32) -> Span {
        Span { start, end }
    }

    /// The empty span at `offset`.
    pub const fn at(offset: u32) -> Span {
        Span::new(offset, offset)
    }

    pub fn is_none(self) -> bool {
        self.start == 0
    }

    /// This span, or `other` if this is [`Span::NONE`].
    pub fn or(self, other: Span) -> Span {
        if self.is_none() { other } else { self }
    }

    pub fn len(self) -> usize {
        (self.end - self.start) as usize
    }

    pub fn is_empty(self) -> bool {
        self.start == self.end
    }

    /// The smallest span that covers both.
    #[inline]
    pub fn to(self, other: Span) -> Span {
        Span::new(self.start.min(other.start), self.end.max(other.end))
    }

    /// `len` bytes, `offset` bytes into this span.
    pub fn slice(self, offset: usize, len: usize) -> Span {
        let start = self.start + offset as u32;
        Span::new(start, start + len as u32)
    }

    pub fn contains(self, other: Span) -> bool {
        self.start <= other.start && other.end <= self.end
    }

    /// Whether a cursor at `offset` is in the span or at either end of it.
    pub fn touches(self, offset: u32) -> bool {
        (self.start..=self.end).contains(&offset)
    }

    pub fn overlaps(self, other: Span) -> bool {
        self.start < other.end && other.start < self.end
    }
}
