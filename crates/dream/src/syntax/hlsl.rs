//! As much of HLSL as it takes to find a body's end and the calls in it.

use std::ops::Range;

use swizzle_core::word::is_word_byte;

use super::token::{line_length, quoted_length, word_length};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    Word,
    /// A line that starts with `#`.
    Directive,
    Mark(u8),
    /// A number, a string, or a character outside ASCII.
    Other,
}

/// The pieces of `text` that are not comments or space.
pub fn pieces(text: &str) -> impl Iterator<Item = (Piece, Range<usize>)> {
    let (bytes, mut position, mut starts_line) = (text.as_bytes(), 0, true);
    std::iter::from_fn(move || {
        loop {
            let rest = &bytes[position..];
            let (piece, length) = match *rest {
                [] => return None,
                [b'\n' | b'\r', ..] => {
                    starts_line = true;
                    (None, 1)
                }
                [b' ' | b'\t', ..] => (None, 1),
                [b'/', b'/', ..] => (None, line_length(rest)),
                [b'/', b'*', ..] => (
                    None,
                    memchr::memmem::find(&rest[2..], b"*/").map_or(rest.len(), |end| end + 4),
                ),
                [b'#', ..] if starts_line => (Some(Piece::Directive), directive_length(rest)),
                [b'"', ..] => {
                    (Some(Piece::Other), quoted_length(rest).unwrap_or(line_length(rest)))
                }
                [b'0'..=b'9', ..] => (Some(Piece::Other), word_length(rest)),
                [byte, ..] if is_word_byte(byte) => (Some(Piece::Word), word_length(rest)),
                [byte, ..] if byte.is_ascii() => (Some(Piece::Mark(byte)), 1),
                _ => (Some(Piece::Other), rest.iter().take_while(|byte| !byte.is_ascii()).count()),
            };
            position += length;
            if let Some(piece) = piece {
                starts_line = false;
                return Some((piece, position - length..position));
            }
        }
    })
}

/// With the lines that a backslash joins to it.
fn directive_length(text: &[u8]) -> usize {
    let mut length = line_length(text);
    while text[..length].ends_with(b"\\") && length < text.len() {
        length += if text[length..].starts_with(b"\r\n") { 2 } else { 1 };
        length += line_length(&text[length..]);
    }
    length
}

/// The length of the body at the start of `text`, with both braces.
pub fn body_length(text: &str) -> Option<usize> {
    let mut depth = 0;
    pieces(text).find_map(|(piece, range)| {
        depth += i32::from(piece == Piece::Mark(b'{')) - i32::from(piece == Piece::Mark(b'}'));
        (depth == 0).then_some(range.end)
    })
}

/// A body, split up.
pub struct Pieces<'a> {
    pub text: &'a str,
    pub all: Vec<(Piece, Range<usize>)>,
    /// For each opening bracket, the piece that closes it.
    closers: Vec<Option<u32>>,
}

impl<'a> Pieces<'a> {
    pub fn new(text: &'a str) -> Pieces<'a> {
        let all: Vec<_> = pieces(text).collect();
        let (mut closers, mut open) = (vec![None; all.len()], Vec::new());
        for (position, (piece, _)) in all.iter().enumerate() {
            match piece {
                Piece::Mark(b'(' | b'[' | b'{') => open.push(position),
                Piece::Mark(b')' | b']' | b'}') => {
                    open.pop()
                        .into_iter()
                        .for_each(|opener| closers[opener] = Some(position as u32));
                }
                _ => {}
            }
        }
        Pieces { text, all, closers }
    }

    /// The text of a piece; empty past the end.
    pub fn get(&self, position: usize) -> &'a str {
        self.all.get(position).map_or("", |(_, range)| &self.text[range.clone()])
    }

    /// The text of the piece before; empty at the start.
    pub fn before(&self, position: usize) -> &'a str {
        self.get(position.wrapping_sub(1))
    }

    pub fn is_word(&self, position: usize) -> bool {
        matches!(self.all.get(position), Some((Piece::Word, _)))
    }

    pub fn closer(&self, opener: usize) -> Option<usize> {
        self.closers.get(opener)?.map(|closer| closer as usize)
    }

    /// The bytes that some pieces, at least one, cover.
    pub fn bytes(&self, pieces: Range<usize>) -> Range<usize> {
        self.all[pieces.start].1.start..self.all[pieces.end - 1].1.end
    }

    /// The positions of the pieces in `range` that no bracket in it holds.
    pub fn outermost(&self, range: Range<usize>) -> impl Iterator<Item = usize> {
        let next = |&position: &usize| Some(self.closer(position).unwrap_or(position) + 1);
        std::iter::successors(Some(range.start), next)
            .take_while(move |&position| position < range.end)
    }

    /// The pieces of each argument of the call whose `(` is at `opener`.
    pub fn arguments(&self, opener: usize) -> Option<Vec<Range<usize>>> {
        let closer = self.closer(opener).filter(|_| self.get(opener) == "(")?;
        let commas =
            self.outermost(opener + 1..closer).filter(|&position| self.get(position) == ",");
        let mut start = opener + 1;
        let arguments =
            commas.chain([closer]).map(|end| std::mem::replace(&mut start, end + 1)..end);
        Some(arguments.filter(|argument| !argument.is_empty()).collect())
    }
}
