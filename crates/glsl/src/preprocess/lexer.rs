//! Text to tokens, with comments and line continuations taken out.

use std::ops::Range;
use std::sync::Arc;

use swizzle_core::raw::{self, continuation, line_break};
use swizzle_core::word::is_word_byte;
use swizzle_core::{Interner, Span, Symbol};

use crate::token::{Marks, Punct, Token, TokenKind};

pub struct Lexer {
    text: Arc<str>,
    position: usize,
    /// The offset of the text in the source map.
    base: u32,
    at_line_start: bool,
    /// Where a comment began that the text ended in.
    pub open_comment: Option<Span>,
    /// The first token that is unknown text.
    pub first_unknown: Option<Span>,
}

const UNKNOWN: &[u8] = "\u{fffc}".as_bytes();

static IS_WORD_BYTE: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0;
    while byte < 256 {
        table[byte] = is_word_byte(byte as u8);
        byte += 1;
    }
    table
};

#[inline]
fn word_end(bytes: &[u8], mut at: usize) -> usize {
    while bytes.get(at).is_some_and(|&byte| IS_WORD_BYTE[byte as usize]) {
        at += 1;
    }
    at
}

fn number_end(bytes: &[u8], start: usize) -> usize {
    let digits =
        |at: usize| at + bytes[at..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let mut at = digits(start);
    if bytes.get(at) == Some(&b'.') {
        at = digits(at + 1);
    }
    if let [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] = bytes[at..] {
        at += 2;
    }
    word_end(bytes, at)
}

#[inline(always)]
fn punct(bytes: &[u8]) -> Option<(Punct, usize)> {
    use Punct::*;
    let next = bytes.get(1).copied().unwrap_or(0);
    let or_assign = |plain, assign| if next == b'=' { (assign, 2) } else { (plain, 1) };
    let or_doubled = |doubled, single| if next == bytes[0] { (doubled, 2) } else { single };
    let shift = |plain, assign| if bytes.get(2) == Some(&b'=') { (assign, 3) } else { (plain, 2) };
    Some(match bytes[0] {
        b'(' => (LeftParen, 1),
        b')' => (RightParen, 1),
        b'[' => (LeftBracket, 1),
        b']' => (RightBracket, 1),
        b'{' => (LeftBrace, 1),
        b'}' => (RightBrace, 1),
        b'.' => (Dot, 1),
        b',' => (Comma, 1),
        b':' => (Colon, 1),
        b';' => (Semicolon, 1),
        b'?' => (Question, 1),
        b'~' => (Tilde, 1),
        b'#' => or_doubled(Paste, (Hash, 1)),
        b'*' => or_assign(Star, StarAssign),
        b'/' => or_assign(Slash, SlashAssign),
        b'%' => or_assign(Percent, PercentAssign),
        b'!' => or_assign(Bang, NotEqual),
        b'=' => or_assign(Assign, Equal),
        b'+' => or_doubled(Increment, or_assign(Plus, PlusAssign)),
        b'-' => or_doubled(Decrement, or_assign(Minus, MinusAssign)),
        b'&' => or_doubled(And, or_assign(Ampersand, AmpersandAssign)),
        b'|' => or_doubled(Or, or_assign(Bar, BarAssign)),
        b'^' => or_doubled(Xor, or_assign(Caret, CaretAssign)),
        b'<' if next == b'<' => shift(ShiftLeft, ShiftLeftAssign),
        b'>' if next == b'>' => shift(ShiftRight, ShiftRightAssign),
        b'<' => or_assign(Less, LessEqual),
        b'>' => or_assign(Greater, GreaterEqual),
        _ => return None,
    })
}

/// The token at `start`, which is not white space, and where it ends.
#[inline(always)]
pub fn scan(text: &str, start: usize, names: &mut Interner) -> (TokenKind, usize) {
    let bytes = text.as_bytes();
    match bytes[start..] {
        [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => {
            let end = word_end(bytes, start + 1);
            (TokenKind::Word(names.intern(&text[start..end])), end)
        }
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => {
            let end = number_end(bytes, start);
            (TokenKind::Number(names.intern(&text[start..end])), end)
        }
        _ => match punct(&bytes[start..]) {
            Some((punct, length)) => (TokenKind::Punct(punct), start + length),
            None => scan_rare(text, start, names),
        },
    }
}

#[cold]
fn scan_rare(text: &str, start: usize, names: &mut Interner) -> (TokenKind, usize) {
    let bytes = text.as_bytes();
    if bytes[start..].starts_with(UNKNOWN) {
        return (TokenKind::Unknown, unknown_end(bytes, start));
    }
    if bytes[start] == b'"'
        && let Some(length) = raw::string(&bytes[start..])
    {
        return (TokenKind::String(names.intern(&text[start..start + length])), start + length);
    }
    let character = text[start..].chars().next().unwrap_or_default();
    (TokenKind::Stray(character), start + character.len_utf8())
}

/// The end of a word or number that has unknown text in it, such as `light${i}` or `${n}.0`.
fn unknown_end(bytes: &[u8], mut at: usize) -> usize {
    while bytes[at..].starts_with(UNKNOWN) {
        at = word_end(bytes, at + UNKNOWN.len());
        if bytes.get(at) == Some(&b'.') && !bytes.get(at + 1).is_some_and(u8::is_ascii_alphabetic) {
            at = word_end(bytes, at + 1);
        }
    }
    at
}

/// The symbols of words of up to eight bytes, by those bytes, in a table that keeps the last of each hash.
pub struct RecentWords(Box<[(u64, Option<Symbol>); 256]>);

impl Default for RecentWords {
    fn default() -> Self {
        RecentWords(Box::new([(0, None); 256]))
    }
}

impl RecentWords {
    #[inline(always)]
    fn symbol(&mut self, text: &str, word: Range<usize>, names: &mut Interner) -> Option<Symbol> {
        let Some(&bytes) = text.as_bytes()[word.start..].first_chunk().filter(|_| word.len() <= 8)
        else {
            return names.get(&text[word]);
        };
        let key = u64::from_le_bytes(bytes) << (64 - 8 * word.len());
        let entry =
            &mut self.0[((key ^ key >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56) as usize];
        if entry.0 != key {
            *entry = (key, Some(names.intern(&text[word])));
        }
        entry.1
    }
}

impl Lexer {
    pub fn new(text: Arc<str>, base: u32) -> Lexer {
        let position = text.len() - text.trim_start_matches('\u{feff}').len();
        Lexer { text, position, base, at_line_start: true, open_comment: None, first_unknown: None }
    }

    /// The offset of what will be read next.
    pub fn offset(&self) -> u32 {
        self.base + self.position as u32
    }

    /// The next token, where a line break is one.
    #[inline(always)]
    pub fn next(&mut self, names: &mut Interner) -> Token {
        let before = self.position;
        let start = self.skip_blanks();
        let mut marks = if start > before { Marks::AFTER_SPACE } else { Marks::empty() };
        marks.set(Marks::STARTS_LINE, std::mem::take(&mut self.at_line_start));
        let bytes = self.text.as_bytes();
        let (kind, end) = match bytes.get(start) {
            None => (TokenKind::End, start),
            Some(b'\n' | b'\r') => {
                self.at_line_start = true;
                (TokenKind::Newline, start + line_break(&bytes[start..]))
            }
            Some(_) => match scan(&self.text, start, names) {
                (kind, end) if matches!(bytes.get(end), Some(b'\\' | 0xef)) => {
                    self.scan_joined(start, (kind, end), names)
                }
                scanned => scanned,
            },
        };
        self.position = end;
        let span = Span::new(self.base + start as u32, self.base + end as u32);
        if kind == TokenKind::Unknown {
            self.first_unknown.get_or_insert(span);
        }
        Token { kind, span, marks }
    }

    /// Adds the tokens that need no preprocessing, up to `most` of them, and stops before any other.
    /// `plain` says what a word is, unless it needs a closer look.
    ///
    /// This is [`Self::next`] for the common cases. It keeps its state in registers, and writes each
    /// token once, which makes it twice as fast.
    #[inline(always)]
    pub fn plain_run(
        &mut self,
        (names, recent): (&mut Interner, &mut RecentWords),
        tokens: &mut Vec<Token>,
        most: usize,
        plain: impl Fn(Symbol) -> Option<TokenKind>,
    ) {
        let (text, base, goal) = (&*self.text, self.base, tokens.len() + most);
        let bytes = text.as_bytes();
        let mut position = self.position;
        let mut at_line_start = self.at_line_start;
        while tokens.len() < goal {
            let mut start = position;
            while let Some(b' ' | b'\t') = bytes.get(start) {
                start += 1;
            }
            let mut marks = if start > position { Marks::AFTER_SPACE } else { Marks::empty() };
            marks.set(Marks::STARTS_LINE, at_line_start);
            let is_whole = |end: usize| !matches!(bytes.get(end), Some(b'\\' | 0xef));
            let mut add = |kind, end: usize| {
                tokens.push(Token {
                    kind,
                    span: Span::new(base + start as u32, base + end as u32),
                    marks,
                });
                (end, false)
            };
            (position, at_line_start) = match bytes[start..] {
                [] | [b'#', ..] | [b'/', b'/' | b'*', ..] => break,
                [b'\n' | b'\r', ..] => (start + 1, true),
                [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => {
                    let end = word_end(bytes, start + 1);
                    match recent.symbol(text, start..end, names).and_then(&plain) {
                        Some(kind) if is_whole(end) => add(kind, end),
                        _ => break,
                    }
                }
                [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => match number_end(bytes, start) {
                    end if is_whole(end) => {
                        add(TokenKind::Number(names.intern(&text[start..end])), end)
                    }
                    _ => break,
                },
                _ => match punct(&bytes[start..]) {
                    Some((punct, length)) if is_whole(start + length) => {
                        add(TokenKind::Punct(punct), start + length)
                    }
                    _ => break,
                },
            };
        }
        (self.position, self.at_line_start) = (position, at_line_start);
    }

    /// Scans again a token that runs up to a line continuation or to unknown text.
    #[cold]
    fn scan_joined(
        &self,
        start: usize,
        (kind, end): (TokenKind, usize),
        names: &mut Interner,
    ) -> (TokenKind, usize) {
        let bytes = self.text.as_bytes();
        if bytes[end..].starts_with(UNKNOWN)
            && matches!(kind, TokenKind::Word(_) | TokenKind::Number(_))
        {
            return (TokenKind::Unknown, unknown_end(bytes, end));
        }
        if continuation(&bytes[end..]) == 0 || !self.text[start..end].is_ascii() {
            return (kind, end);
        }
        // The joined text, with the end in the source of each of its bytes. A token has
        // at most three characters in a row that are no part of a word.
        let (mut joined, mut ends) =
            (self.text[start..end].to_owned(), Vec::from_iter(start + 1..=end));
        let (mut at, mut others) = (end, 0);
        while others < 3 {
            match (continuation(&bytes[at..]), bytes.get(at)) {
                (0, Some(&byte)) if byte.is_ascii_graphic() => {
                    others += usize::from(!IS_WORD_BYTE[byte as usize]);
                    at += 1;
                    joined.push(byte.into());
                    ends.push(at);
                }
                (0, _) => break,
                (length, _) => at += length,
            }
        }
        let (kind, length) = scan(&joined, 0, names);
        (kind, ends[length - 1])
    }

    /// Passes over what separates tokens on one line, and returns the position.
    #[inline(always)]
    fn skip_blanks(&mut self) -> usize {
        loop {
            let bytes = self.text.as_bytes();
            while let Some(b' ' | b'\t' | 0x0b | 0x0c) = bytes.get(self.position) {
                self.position += 1;
            }
            if !matches!(bytes.get(self.position), Some(b'/' | b'\\'))
                || !self.skip_comment_or_continuation()
            {
                return self.position;
            }
        }
    }

    fn skip_comment_or_continuation(&mut self) -> bool {
        let rest = &self.text.as_bytes()[self.position..];
        let length = match rest {
            [b'/', b'/', ..] => raw::line_comment(rest),
            [b'/', b'*', ..] => {
                let length = raw::block_comment(rest);
                if length.is_none() {
                    self.open_comment = Some(Span::at(self.offset()).slice(0, 2));
                }
                length.unwrap_or(rest.len())
            }
            _ => continuation(rest),
        };
        self.position += length;
        length > 0
    }

    /// Passes over the rest of the line and its line break, without making tokens.
    pub fn skip_line(&mut self) {
        loop {
            let start = self.skip_blanks();
            let rest = &self.text.as_bytes()[start..];
            if rest.is_empty() || line_break(rest) > 0 {
                self.position += line_break(rest);
                self.at_line_start = true;
                return;
            }
            self.position += 1 + rest[1..]
                .iter()
                .take_while(|byte| !matches!(byte, b'\n' | b'\r' | b'/' | b'\\'))
                .count();
        }
    }

    /// From the start of a line, passes over lines until one starts with `#`, or the text ends.
    pub fn skip_to_directive(&mut self) {
        loop {
            let start = self.skip_blanks();
            if matches!(self.text.as_bytes().get(start), None | Some(b'#')) {
                return;
            }
            self.skip_line();
        }
    }

    /// Reads the `"path"` or `<path>` of an `#include`, in which nothing is an escape or a comment.
    pub fn include_path(&mut self) -> Option<Span> {
        let start = self.skip_blanks();
        let rest = &self.text.as_bytes()[start..];
        let close = match rest.first()? {
            b'"' => b'"',
            b'<' => b'>',
            _ => return None,
        };
        let length = memchr::memchr3(close, b'\n', b'\r', &rest[1..])
            .filter(|&at| rest[at + 1] == close)?
            + 2;
        let span = Span::at(self.offset()).slice(0, length);
        self.position += length;
        Some(span)
    }
}
