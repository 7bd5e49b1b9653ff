//! Tokens, as the preprocessor passes them around and as the parser reads them.

use swizzle_core::{Interner, Span, Symbol};

use crate::Type;
use crate::keyword::Keyword;

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: TokenKind,
    pub span: Span,
    pub marks: Marks,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// To the parser, an identifier; inside the preprocessor, keywords too.
    Word(Symbol),
    Keyword(Keyword),
    Type(Type),
    Number(Symbol),
    /// With its quotes.
    String(Symbol),
    Punct(Punct),
    /// Text that the host program fills in at run time: [`UNKNOWN`](crate::UNKNOWN).
    Unknown,
    /// A character that GLSL has no use for.
    Stray(char),
    /// Never reaches the parser.
    Newline,
    End,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Marks: u8 {
        const AFTER_SPACE = 1;
        const STARTS_LINE = 2;
        /// It named a macro inside that macro's own expansion, and so is never expanded.
        const PAINTED = 4;
    }
}

macro_rules! puncts {
    ($($name:ident $text:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Punct { $($name),* }

        impl Punct {
            pub fn text(self) -> &'static str {
                [$($text),*][self as usize]
            }
        }
    };
}

puncts! {
    LeftParen "(" RightParen ")" LeftBracket "[" RightBracket "]" LeftBrace "{" RightBrace "}"
    Dot "." Comma "," Colon ":" Semicolon ";" Question "?" Hash "#" Paste "##"
    Plus "+" Minus "-" Star "*" Slash "/" Percent "%" Increment "++" Decrement "--"
    Bang "!" Tilde "~" Ampersand "&" Bar "|" Caret "^" ShiftLeft "<<" ShiftRight ">>"
    And "&&" Or "||" Xor "^^"
    Less "<" LessEqual "<=" Greater ">" GreaterEqual ">=" Equal "==" NotEqual "!="
    Assign "=" PlusAssign "+=" MinusAssign "-=" StarAssign "*=" SlashAssign "/=" PercentAssign "%="
    AmpersandAssign "&=" BarAssign "|=" CaretAssign "^=" ShiftLeftAssign "<<=" ShiftRightAssign ">>="
}

impl Token {
    #[inline]
    pub fn is(&self, punct: Punct) -> bool {
        matches!(self.kind, TokenKind::Punct(it) if it == punct)
    }

    pub fn ends_line(&self) -> bool {
        matches!(self.kind, TokenKind::Newline | TokenKind::End)
    }

    pub fn word(&self) -> Option<Symbol> {
        if let TokenKind::Word(word) = self.kind { Some(word) } else { None }
    }

    pub fn spelling(&self, names: &Interner) -> String {
        match self.kind {
            TokenKind::Word(text) | TokenKind::Number(text) | TokenKind::String(text) => {
                names[text].into()
            }
            TokenKind::Keyword(keyword) => keyword.text().into(),
            TokenKind::Type(ty) => crate::type_names::spell(ty),
            TokenKind::Punct(punct) => punct.text().into(),
            TokenKind::Unknown => crate::UNKNOWN.into(),
            TokenKind::Stray(character) => character.into(),
            TokenKind::Newline | TokenKind::End => String::new(),
        }
    }

    /// The token as a message names it.
    pub fn describe(&self, names: &Interner) -> String {
        match self.kind {
            TokenKind::Newline => "the end of the line".into(),
            TokenKind::End => "the end of the file".into(),
            TokenKind::Keyword(_) | TokenKind::Type(_) => {
                format!("the keyword `{}`", self.spelling(names))
            }
            _ => format!("`{}`", self.spelling(names)),
        }
    }
}
