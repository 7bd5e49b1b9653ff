//! Tokens.

use swizzle_core::word::is_word_byte;
use swizzle_core::{Arithmetic, Span};

use super::tree::BinaryOp;

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: Kind,
    pub span: Span,
    pub starts_line: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Word,
    Keyword(Keyword),
    Number,
    /// `"…"`
    Text,
    /// `'…'`, in a 1.x import or asset reference.
    SingleQuoted,
    /// A whole line that starts with `#` and is not the preprocessor's.
    Directive,
    /// A body in HLSL, with its braces.
    Hlsl,
    /// One of `( ) [ ] { } , ; . ? : = ! ~`
    Mark(u8),
    Scope,
    Binary(BinaryOp),
    /// `+=` and the like.
    Compound(Arithmetic),
    /// `++` or `--`
    Step(Arithmetic),
    /// Something that has been reported.
    Invalid,
    End,
}

macro_rules! keywords {
    ($($name:ident $text:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Keyword { $($name),* }

        pub const KEYWORDS: &[&str] = &[$($text),*];

        impl Keyword {
            pub fn named(word: &str) -> Option<Keyword> {
                match word {
                    $($text => Some(Keyword::$name),)*
                    _ => None,
                }
            }
        }
    };
}

keywords! {
    If "if" Else "else" For "for" While "while" Do "do" Return "return" Break "break"
    Continue "continue" Discard "discard" Switch "switch" Struct "struct" Uniform "uniform"
    Static "static" Const "const" Export "export" Extern "extern" In "in" Out "out"
    InOut "inout" True "true" False "false"
}

/// The operator or mark at the start of `text`, and its length.
pub fn punctuation(text: &[u8]) -> Option<(Kind, usize)> {
    use Arithmetic::*;
    let compare = |greater, equal, less| Kind::Binary(BinaryOp::Compare([greater, equal, less]));
    let (op, length) = match *text {
        [b':', b':', ..] => return Some((Kind::Scope, 2)),
        [b'+', b'+', ..] => return Some((Kind::Step(Add), 2)),
        [b'-', b'-', ..] => return Some((Kind::Step(Subtract), 2)),
        [b'&', b'&', ..] => return Some((Kind::Binary(BinaryOp::And), 2)),
        [b'|', b'|', ..] => return Some((Kind::Binary(BinaryOp::Or), 2)),
        [b'<', b'<', ..] => (ShiftLeft, 2),
        [b'>', b'>', ..] => (ShiftRight, 2),
        [b'=', b'=', ..] => return Some((compare(false, true, false), 2)),
        [b'!', b'=', ..] => return Some((compare(true, false, true), 2)),
        [b'<', b'=', ..] => return Some((compare(false, true, true), 2)),
        [b'>', b'=', ..] => return Some((compare(true, true, false), 2)),
        [b'<', ..] => return Some((compare(false, false, true), 1)),
        [b'>', ..] => return Some((compare(true, false, false), 1)),
        [b'+', ..] => (Add, 1),
        [b'-', ..] => (Subtract, 1),
        [b'*', ..] => (Multiply, 1),
        [b'/', ..] => (Divide, 1),
        [b'%', ..] => (Remainder, 1),
        [b'&', ..] => (And, 1),
        [b'|', ..] => (Or, 1),
        [b'^', ..] => (Xor, 1),
        [mark @ (b'(' | b')' | b'[' | b']' | b'{' | b'}' | b',' | b';' | b'.'), ..]
        | [mark @ (b'?' | b':' | b'=' | b'!' | b'~'), ..] => return Some((Kind::Mark(mark), 1)),
        _ => return None,
    };
    Some(match text.get(length) {
        Some(b'=') => (Kind::Compound(op), length + 1),
        _ => (Kind::Binary(BinaryOp::Arithmetic(op)), length),
    })
}

impl BinaryOp {
    /// As in C: a higher number binds tighter.
    pub fn precedence(self) -> u8 {
        use Arithmetic::*;
        match self {
            BinaryOp::Or => 1,
            BinaryOp::And => 2,
            BinaryOp::Arithmetic(Or) => 3,
            BinaryOp::Arithmetic(Xor) => 4,
            BinaryOp::Arithmetic(And) => 5,
            BinaryOp::Compare([greater, _, less]) => 6 + u8::from(greater != less),
            BinaryOp::Arithmetic(ShiftLeft | ShiftRight) => 8,
            BinaryOp::Arithmetic(Add | Subtract) => 9,
            BinaryOp::Arithmetic(Multiply | Divide | Remainder) => 10,
        }
    }
}

/// The length of the word at the start of `text`.
pub fn word_length(text: &[u8]) -> usize {
    text.iter().position(|&byte| !is_word_byte(byte)).unwrap_or(text.len())
}

/// The length of the first line of `text`, without its end.
pub fn line_length(text: &[u8]) -> usize {
    memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len())
}

/// The length of the quoted text at the start of `text`, if it closes on its line.
pub fn quoted_length(text: &[u8]) -> Option<usize> {
    let mut position = 1;
    loop {
        match *text.get(position)? {
            b'\n' | b'\r' => return None,
            b'\\' if !matches!(text.get(position + 1), Some(b'\n' | b'\r')) => position += 2,
            byte if byte == text[0] => return Some(position + 1),
            _ => position += 1,
        }
    }
}

/// What a quoted token says.
pub fn unquote(token: &str) -> String {
    let mut pieces = token[1..token.len() - 1].chars();
    let mut text = String::with_capacity(token.len());
    while let Some(letter) = pieces.next() {
        text.push(match (letter, if letter == '\\' { pieces.next() } else { None }) {
            (_, Some('n')) => '\n',
            (_, Some('r')) => '\r',
            (_, Some('t')) => '\t',
            (_, Some('0')) => '\0',
            (_, Some(other)) | (other, None) => other,
        });
    }
    text
}
