//! The raw lexer: C-like text as words, comments and directives, before any preprocessing.
//!
//! Whatever reads source without compiling it goes through here, so that all agree with the
//! compiler on where a comment ends. It knows nothing of `#if`.

use std::ops::Range;

use crate::word::is_word_byte;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RawKind {
    /// A name or a keyword.
    Word,
    Number,
    /// In double quotes, on one line.
    String,
    Comment,
    LineBreak,
    /// Any other single character.
    Mark,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RawToken<'a> {
    pub kind: RawKind,
    pub text: &'a str,
    /// The offset of its first byte.
    pub start: usize,
}

impl RawToken<'_> {
    pub fn range(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }
}

/// A line that starts with `#`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Directive<'a> {
    /// `include`, `ifdef` and so on. Empty if no word follows the `#`.
    pub name: &'a str,
    /// What follows the name, without the blanks and comments around it.
    pub rest: &'a str,
    /// From the `#` to the end of `rest`.
    pub range: Range<usize>,
    /// Where the next line starts.
    pub next_line: usize,
}

/// Every token of a text. Blanks and line continuations only part them.
#[derive(Clone)]
pub struct RawTokens<'a> {
    text: &'a str,
    position: usize,
}

pub fn tokens(text: &str) -> RawTokens<'_> {
    RawTokens { text, position: text.len() - text.trim_start_matches('\u{feff}').len() }
}

/// The tokens that are neither comments nor line breaks.
pub fn code(text: &str) -> impl Iterator<Item = RawToken<'_>> + Clone {
    tokens(text).filter(|token| !matches!(token.kind, RawKind::Comment | RawKind::LineBreak))
}

/// The names and keywords outside comments and strings.
pub fn words(text: &str) -> impl Iterator<Item = RawToken<'_>> + Clone {
    tokens(text).filter(|token| token.kind == RawKind::Word)
}

/// The directives outside comments, in every branch.
pub fn directives(text: &str) -> impl Iterator<Item = Directive<'_>> {
    let mut tokens = tokens(text);
    std::iter::from_fn(move || {
        loop {
            let first = tokens.find(|token| token.kind != RawKind::Comment)?;
            match first.text {
                "#" => return Some(tokens.directive(first.start)),
                _ if first.kind == RawKind::LineBreak => {}
                _ => tokens.skip_line(),
            }
        }
    })
}

impl<'a> RawTokens<'a> {
    /// Reads the rest of the directive whose `#` is at `hash`.
    fn directive(&mut self, hash: usize) -> Directive<'a> {
        let line = self.by_ref().take_while(|token| token.kind != RawKind::LineBreak);
        let mut line = line.filter(|token| token.kind != RawKind::Comment).peekable();
        let name = line.next_if(|token| token.kind == RawKind::Word);
        let name_end = name.map_or(hash + 1, |name| name.range().end);
        let start = line.peek().map_or(name_end, |token| token.start);
        let end = line.last().map_or(name_end, |token| token.range().end);
        Directive {
            name: name.map_or("", |name| name.text),
            rest: &self.text[start..end],
            range: hash..end,
            next_line: self.position,
        }
    }

    /// Passes over the rest of the line. Only a comment or a continuation can prolong it.
    fn skip_line(&mut self) {
        loop {
            let rest = &self.text.as_bytes()[self.position..];
            let is_notable = |byte: &u8| matches!(byte, b'\n' | b'\r' | b'/' | b'\\' | b'"');
            self.position += rest.iter().position(is_notable).unwrap_or(rest.len());
            if self.next().is_none_or(|token| token.kind == RawKind::LineBreak) {
                return;
            }
        }
    }
}

impl<'a> Iterator for RawTokens<'a> {
    type Item = RawToken<'a>;

    fn next(&mut self) -> Option<RawToken<'a>> {
        loop {
            let start = self.position;
            let rest = &self.text.as_bytes()[start..];
            let word_length = || rest.iter().take_while(|&&byte| is_word_byte(byte)).count();
            let (kind, length) = match *rest.first()? {
                b' ' | b'\t' | 0x0b | 0x0c => (None, 1),
                b'\\' if continuation(rest) > 0 => (None, continuation(rest)),
                b'\n' | b'\r' => (Some(RawKind::LineBreak), line_break(rest)),
                b'0'..=b'9' => (Some(RawKind::Number), word_length()),
                byte if is_word_byte(byte) => (Some(RawKind::Word), word_length()),
                b'/' if rest.starts_with(b"//") => (Some(RawKind::Comment), line_comment(rest)),
                b'/' if rest.starts_with(b"/*") => {
                    (Some(RawKind::Comment), block_comment(rest).unwrap_or(rest.len()))
                }
                b'"' if let Some(length) = string(rest) => (Some(RawKind::String), length),
                _ => (Some(RawKind::Mark), self.text.ceil_char_boundary(start + 1) - start),
            };
            self.position += length;
            if let Some(kind) = kind {
                return Some(RawToken { kind, text: &self.text[start..self.position], start });
            }
        }
    }
}

/// The length of the line break at the start of `bytes`, or 0.
#[inline]
pub fn line_break(bytes: &[u8]) -> usize {
    match bytes {
        [b'\r', b'\n', ..] => 2,
        [b'\n' | b'\r', ..] => 1,
        _ => 0,
    }
}

/// The length of the line continuation at the start of `bytes`, or 0.
#[inline]
pub fn continuation(bytes: &[u8]) -> usize {
    match bytes {
        [b'\\', rest @ ..] if line_break(rest) > 0 => 1 + line_break(rest),
        _ => 0,
    }
}

/// The length of the `//` comment that `bytes` start with, without its line break.
pub fn line_comment(bytes: &[u8]) -> usize {
    let mut line_start = 0;
    while let Some(length) = memchr::memchr2(b'\n', b'\r', &bytes[line_start..]) {
        let end = line_start + length;
        if !continues_comment(&bytes[line_start..end]) {
            return end;
        }
        line_start = end + line_break(&bytes[end..]);
    }
    bytes.len()
}

/// In Shift-JIS, GBK and Big5 the second byte of a character may be that of a backslash. Such a
/// line is no UTF-8, so decoding has left a replacement character in it.
fn continues_comment(line: &[u8]) -> bool {
    match line {
        [.., 0x80..=0xff, b'\\'] => memchr::memmem::find(line, "\u{fffd}".as_bytes()).is_none(),
        _ => line.ends_with(b"\\"),
    }
}

/// The length of the `/*` comment that `bytes` start with; `None` if it is never closed.
pub fn block_comment(bytes: &[u8]) -> Option<usize> {
    let body = &bytes[2..];
    let is_after_star = |&at: &usize| {
        matches!(
            body[..at],
            [.., b'*'] | [.., b'*', b'\\', b'\n' | b'\r'] | [.., b'*', b'\\', b'\r', b'\n']
        )
    };
    memchr::memchr_iter(b'/', body).find(is_after_star).map(|at| at + 3)
}

/// The length of the string that `bytes` start with; `None` if its line does not close it.
pub fn string(bytes: &[u8]) -> Option<usize> {
    let mut at = 1;
    while at < bytes.len() && line_break(&bytes[at..]) == 0 {
        if bytes[at] == b'"' {
            return Some(at + 1);
        }
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words_of(text: &str) -> Vec<&str> {
        words(text).map(|word| word.text).collect()
    }

    #[test]
    fn comments_strings_and_numbers_hold_no_words() {
        assert_eq!(words_of("a /* b */ 1e5 \"c // d\" e // f\\\n g\nh 颜"), ["a", "e", "h"]);
        assert_eq!(words_of("a \" b\nc /* d"), ["a", "b", "c"]);
    }

    #[test]
    fn half_a_character_does_not_continue_a_comment() {
        assert_eq!(words_of("// \u{fffd}@\u{fffd}\\\r\nkept"), ["kept"]);
        assert_eq!(words_of("// \u{fffd}\u{30c6}\\\nkept"), ["kept"]);
        assert_eq!(words_of("// 機能\\\nlost\nkept"), ["kept"]);
        assert_eq!(words_of("// \u{fffd} \\\nlost\nkept"), ["kept"]);
    }

    #[test]
    fn a_directive_starts_its_line_and_goes_on_through_continuations() {
        let text = "/* x\n#no */ # if A \\\n && B // c\nx # no /*\n#no\n*/\n#\n#endif";
        let found: Vec<_> = directives(text).map(|it| (it.name, it.rest)).collect();
        assert_eq!(found, [("if", "A \\\n && B"), ("", ""), ("endif", "")]);
        let first = directives(text).next().unwrap();
        assert_eq!(&text[first.range], "# if A \\\n && B");
        assert!(text[first.next_line..].starts_with("x #"));
    }
}
