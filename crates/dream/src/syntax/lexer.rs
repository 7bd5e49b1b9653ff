//! Text to tokens, without the lines that `#if` cuts. A body in HLSL is one token.

use swizzle_core::word::is_word_byte;
use swizzle_core::{Diagnostic, Span, raw};

use super::hlsl;
use super::preprocess::Preprocessor;
use super::token::*;
use crate::FileKind;
use crate::codes::*;
use crate::types::Scalar;

/// In a source and its headers. A graph of the largest size takes about half as many.
pub const MOST_TOKENS: usize = 8_000_000;

#[derive(Default)]
pub struct Tokens {
    /// Ends with [`Kind::End`].
    pub tokens: Vec<Token>,
    /// Each `///` line, after its slashes, with the number of the token that follows it.
    pub documentation: Vec<(usize, Span)>,
    /// The branches that `#if` skipped, each from its first line to the `#` that ends it.
    pub inactive: Vec<Span>,
    /// Whether an unclosed comment or body took the rest of the text.
    pub is_cut_short: bool,
}

struct Lexer<'a, 'b> {
    text: &'a str,
    /// The offset of `text` among all sources.
    base: u32,
    position: usize,
    kind: FileKind,
    /// `None` for a piece of a line or of an HLSL body.
    preprocessor: Option<Preprocessor<'b>>,
    diagnostics: &'a mut Vec<Diagnostic>,
    out: Tokens,
    previous: Kind,
    starts_line: bool,
    /// Whether the next `{` opens a body in HLSL.
    expects_hlsl: bool,
    /// Where the branch that is being skipped starts.
    skipped_from: Option<u32>,
}

pub fn lex(
    text: &str,
    base: u32,
    kind: FileKind,
    preprocessor: Option<Preprocessor>,
    diagnostics: &mut Vec<Diagnostic>,
) -> Tokens {
    let out =
        Tokens { tokens: Vec::with_capacity(MOST_TOKENS.min(text.len() / 6)), ..Tokens::default() };
    let position = if text.starts_with('\u{feff}') { 3 } else { 0 };
    let (previous, starts_line, expects_hlsl) = (Kind::End, true, false);
    #[rustfmt::skip]
    let lexer = Lexer {
        text, base, position, kind, preprocessor, diagnostics, out, previous, starts_line, expects_hlsl,
        skipped_from: None,
    };
    lexer.run()
}

impl Lexer<'_, '_> {
    fn run(mut self) -> Tokens {
        while let Some(&byte) = self.text.as_bytes().get(self.position) {
            match byte {
                b' ' | b'\t' | 0x0b | 0x0c => self.position += 1,
                b'\n' | b'\r' => (self.position, self.starts_line) = (self.position + 1, true),
                _ if self.out.tokens.len() > MOST_TOKENS => break,
                _ => self.token(),
            }
        }
        self.end_skipped_branch();
        if let Some(unclosed) = self.preprocessor.take().and_then(Preprocessor::finish) {
            self.out.is_cut_short = true;
            self.diagnostics.push(unclosed);
        }
        self.push(Kind::End, 0);
        self.out
    }

    fn span(&self, length: usize) -> Span {
        Span::at(self.base).slice(self.position, length)
    }

    fn is_active(&self) -> bool {
        self.preprocessor.as_ref().is_none_or(Preprocessor::is_active)
    }

    fn push(&mut self, kind: Kind, length: usize) {
        if self.is_active() {
            self.out.tokens.push(Token {
                kind,
                span: self.span(length),
                starts_line: self.starts_line,
            });
        }
        (self.position, self.previous, self.starts_line) = (self.position + length, kind, false);
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        if self.is_active() {
            crate::codes::add(self.diagnostics, diagnostic);
        }
    }

    fn invalid(&mut self, code: &'static swizzle_core::Code, length: usize, message: String) {
        // A run of stray characters is one mistake.
        if self.previous != Kind::Invalid || self.starts_line {
            self.report(code.at(self.span(length), message));
        }
        self.push(Kind::Invalid, length);
    }

    fn token(&mut self) {
        let text = &self.text[self.position..];
        let rest = text.as_bytes();
        match *rest {
            [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => self.word(&text[..word_length(rest)]),
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => self.number(text),
            [b'/', b'/', ..] => self.line_comment(&text[..line_length(rest)]),
            [b'/', b'*', ..] => self.block_comment(rest),
            [b'"', ..] => self.string(text),
            [b'\'', ..] if self.kind != FileKind::Source && quoted_length(rest).is_some() => {
                self.push(Kind::SingleQuoted, quoted_length(rest).unwrap_or(1));
            }
            [b'#', ..] if self.starts_line => self.directive(&text[..line_length(rest)]),
            [b'#', ..] => self.invalid(&DSH2106, 1, "a directive has to start its line".into()),
            [b'{', ..] if self.expects_hlsl => self.hlsl(text),
            _ => match punctuation(rest) {
                Some((kind, length)) => {
                    self.expects_hlsl &= !matches!(kind, Kind::Mark(b';' | b'}'));
                    self.push(kind, length);
                }
                None => {
                    let letter = text.chars().next().unwrap_or_default();
                    let shown = letter.escape_debug();
                    self.invalid(
                        &DSH2101,
                        letter.len_utf8(),
                        format!("`{shown}` can't stand here"),
                    );
                }
            },
        }
    }

    fn word(&mut self, word: &str) {
        use Kind::*;
        let starts_item = matches!(
            self.previous,
            End | Hlsl | Text | SingleQuoted | Directive | Mark(b'{' | b'}' | b';')
        );
        if starts_item && matches!(word, "Function" | "GraphFunction") {
            let after = self.text[self.position + word.len()..].trim_start();
            self.expects_hlsl = !after.starts_with(['=', '.']);
        }
        self.push(super::token::Keyword::named(word).map_or(Word, Keyword), word.len());
    }

    fn number(&mut self, text: &str) {
        let bytes = text.as_bytes();
        let is_hex = matches!(bytes, [b'0', b'x' | b'X', ..]);
        let goes_on = |i: &usize| match bytes[*i] {
            b'+' | b'-' => !is_hex && matches!(bytes[i - 1], b'e' | b'E'),
            // A second dot starts a swizzle, as in `0.5.xx`.
            b'.' => {
                !bytes[..*i].contains(&b'.') || bytes.get(i + 1).is_some_and(u8::is_ascii_digit)
            }
            byte => is_word_byte(byte),
        };
        let length = (1..bytes.len()).find(|i| !goes_on(i)).unwrap_or(bytes.len());
        match number(&text[..length]) {
            Some(_) => self.push(Kind::Number, length),
            None => {
                let message =
                    format!("`{}` is not a number that a float can hold", &text[..length]);
                self.invalid(&DSH2105, length, message);
            }
        }
    }

    fn line_comment(&mut self, line: &str) {
        let is_documentation = line.starts_with("///") && !line.starts_with("////");
        if is_documentation && self.kind != FileKind::Legacy && self.starts_line {
            let at_top = matches!(
                self.previous,
                Kind::End | Kind::Hlsl | Kind::Directive | Kind::Mark(b'}' | b';')
            );
            let mut words = line[3..].split_whitespace();
            self.expects_hlsl |= at_top && words.any(|word| word.eq_ignore_ascii_case("@custom"));
            if self.is_active() {
                let span = self.span(line.len()).slice(3, line.len() - 3);
                self.out.documentation.push((self.out.tokens.len(), span));
            }
        }
        self.position += line.len();
    }

    fn block_comment(&mut self, rest: &[u8]) {
        let end = memchr::memmem::find(&rest[2..], b"*/");
        if end.is_none() {
            self.out.is_cut_short = true;
            self.diagnostics.push(DSH2102.at(self.span(2), "this comment is never closed"));
        }
        self.position += end.map_or(rest.len(), |end| end + 4);
    }

    fn string(&mut self, text: &str) {
        let Some(length) = quoted_length(text.as_bytes()) else {
            let message = "this string is not closed on its line".into();
            return self.invalid(&DSH2103, line_length(text.as_bytes()), message);
        };
        let mut next = 0;
        while let Some(found) = memchr::memchr(b'\\', &text.as_bytes()[next..length]) {
            let escaped = text[next + found + 1..].chars().next().unwrap_or('\\');
            let span = self.span(length).slice(next + found, 1 + escaped.len_utf8());
            if !matches!(escaped, '\\' | '"' | 'n' | 'r' | 't' | '0') {
                let error = DSH2104.at(span, format!("`\\{escaped}` is not an escape"));
                self.report(error.note("write `\\\\` for a backslash"));
            }
            next += found + span.len();
        }
        self.push(Kind::Text, length);
    }

    fn directive(&mut self, line: &str) {
        let (span, kind) = (self.span(line.len()), self.kind);
        if self.preprocessor.as_ref().is_some_and(|it| it.ends_skipped_branch(line)) {
            self.end_skipped_branch();
        }
        let handled = self.preprocessor.as_mut().map(|p| p.directive(line, span, kind));
        match handled {
            None | Some(Ok(false)) => return self.push(Kind::Directive, line.len()),
            Some(Ok(true)) => {}
            Some(Err(diagnostic)) => self.diagnostics.push(*diagnostic),
        }
        self.position += line.len();
        if !self.is_active() {
            let line_break = raw::line_break(&self.text.as_bytes()[self.position..]);
            self.skipped_from.get_or_insert(span.end + line_break as u32);
        }
    }

    fn end_skipped_branch(&mut self) {
        if let Some(start) = self.skipped_from.take() {
            self.out.inactive.push(Span::new(start, self.span(0).start));
        }
    }

    fn hlsl(&mut self, text: &str) {
        self.expects_hlsl = false;
        match hlsl::body_length(text) {
            Some(length) => self.push(Kind::Hlsl, length),
            None => {
                self.out.is_cut_short = true;
                self.diagnostics.push(DSH2150.at(self.span(1), "this body is never closed"));
                self.position = self.text.len();
            }
        }
    }
}

/// The value and kind of a number token.
pub fn number(text: &str) -> Option<(f64, Scalar)> {
    let integer_kind = |suffix: &str| match suffix {
        "" | "l" | "L" => Some(Scalar::Int),
        "u" | "U" | "ul" | "UL" => Some(Scalar::Uint),
        _ => None,
    };
    if let Some(hex) = text.strip_prefix("0x").or(text.strip_prefix("0X")) {
        let digits = hex.trim_end_matches(['u', 'U', 'l', 'L']);
        return Some((
            u64::from_str_radix(digits, 16).ok()? as f64,
            integer_kind(&hex[digits.len()..])?,
        ));
    }
    let digits = text.trim_end_matches(char::is_alphabetic);
    let suffix = &text[digits.len()..];
    let kind = match suffix {
        "f" | "F" => Scalar::Float,
        "h" | "H" => Scalar::Half,
        _ if digits.bytes().all(|byte| byte.is_ascii_digit()) => integer_kind(suffix)?,
        "" => Scalar::Float,
        "l" | "L" => Scalar::Double,
        _ => return None,
    };
    let value: f64 = digits.parse().ok()?;
    (value as f32).is_finite().then_some((value, kind))
}

/// A number with an optional sign, or `true` or `false` in any case.
pub fn signed_number(text: &str) -> Option<(f64, Scalar)> {
    let text = text.trim();
    if let Some(truth) = ["false", "true"].iter().position(|word| word.eq_ignore_ascii_case(text)) {
        return Some((truth as f64, Scalar::Bool));
    }
    let sign = if text.starts_with('-') { -1.0 } else { 1.0 };
    let (value, kind) = number(text.strip_prefix(['-', '+']).unwrap_or(text).trim_start())?;
    Some((sign * value, kind))
}
