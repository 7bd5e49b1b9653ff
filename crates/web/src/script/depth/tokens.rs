//! Where each kind of JavaScript token ends, and what the keywords are.

use std::borrow::Cow;

use swizzle_core::Span;

use crate::script::literal;
use crate::text::Text;

/// A place in a script. A method that gives `None` has met a syntax error, and stands after it.
#[derive(Clone, Copy, Debug)]
pub struct Cursor<'a> {
    text: &'a str,
    pub offset: usize,
}

/// Cursors are only ever compared within one script.
impl PartialEq for Cursor<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.offset == other.offset
    }
}

/// What the blanks and comments before a token held.
#[derive(Clone, Copy, Default)]
pub struct Gap {
    pub has_line_break: bool,
    /// `/* #__PURE__ */`, for which the parser looks down the chain that follows.
    pub has_pure_mark: bool,
}

pub enum TemplateStop {
    End,
    Insertion,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WordKind {
    /// A name, a number, `this` and the like.
    Operand,
    /// A keyword that an operand follows.
    Prefix,
    /// A keyword that may also be a name, or that `<T>` may follow.
    Doubtful,
    /// A keyword whose statement holds another.
    Control,
}

/// The parser takes `n\u0065w` for the keyword.
pub fn without_escapes(word: &str) -> Cow<'_, str> {
    if !word.contains('\\') {
        return word.into();
    }
    let mut value = Text::default();
    literal::unescape(&mut value, word, Span::new(0, word.len() as u32));
    // A lone backslash is still a token.
    if value.len() == 0 { word.into() } else { value.as_str().to_owned().into() }
}

pub fn word_kind(word: &str) -> WordKind {
    match word {
        "if" | "else" | "for" | "while" | "do" | "with" => WordKind::Control,
        "new" | "typeof" | "delete" | "in" | "instanceof" | "return" | "throw" | "case"
        | "default" | "extends" | "var" | "const" | "enum" | "export" => WordKind::Prefix,
        "void" | "await" | "yield" | "of" | "let" | "import" | "as" | "satisfies" | "is"
        | "function" | "class" | "keyof" | "infer" | "readonly" | "unique" | "asserts"
        | "implements" => WordKind::Doubtful,
        _ => WordKind::Operand,
    }
}

/// Whether the word may go on with the statement before it, even from another line.
pub fn continues_statement(word: &str) -> bool {
    matches!(word, "else" | "while" | "catch" | "finally" | "extends" | "implements")
        || matches!(word, "in" | "instanceof" | "of" | "as" | "satisfies" | "is")
}

fn is_line_break(letter: char) -> bool {
    matches!(letter, '\n' | '\r' | '\u{2028}' | '\u{2029}')
}

fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{feff}' | '\u{200b}')
}

pub fn is_word_letter(letter: char) -> bool {
    letter.is_ascii_alphanumeric()
        || matches!(letter, '_' | '$' | '#' | '\\')
        || !letter.is_ascii() && !is_blank(letter)
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Cursor<'a> {
        let mut cursor = Cursor { text, offset: 0 };
        if cursor.eat("#!") {
            cursor.skip_line();
        }
        cursor
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.offset..]
    }

    pub fn is_at_fraction(&self) -> bool {
        matches!(self.rest().as_bytes(), [b'.', b'0'..=b'9', ..])
    }

    /// Whether a `<` before this place may be that of `<T,>(a) => b` or of `<T>(a) => b`.
    pub fn may_be_at_type_parameters(mut self) -> bool {
        self.gap();
        let first = without_escapes(self.word());
        self.gap();
        if self.eat(">") {
            self.gap();
            return self.eat("(");
        }
        matches!(&*first, "const" | "in" | "out")
            || self.eat(",")
            || self.eat("=")
            || without_escapes(self.word()) == "extends"
    }

    pub fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    pub fn next(&mut self) -> Option<char> {
        let letter = self.peek()?;
        self.offset += letter.len_utf8();
        Some(letter)
    }

    pub fn eat(&mut self, mark: &str) -> bool {
        let is_there = self.rest().starts_with(mark);
        if is_there {
            self.offset += mark.len();
        }
        is_there
    }

    pub fn skip_until(&mut self, is_end: impl Fn(char) -> bool) {
        self.offset += self.rest().find(is_end).unwrap_or(self.rest().len());
    }

    pub fn skip_line(&mut self) {
        self.skip_until(is_line_break);
    }

    pub fn gap(&mut self) -> Gap {
        let mut gap = Gap::default();
        while let Some(letter) = self.peek() {
            let start = self.offset;
            if is_blank(letter) {
                gap.has_line_break |= is_line_break(letter);
                self.next();
                continue;
            } else if self.eat("//") {
                self.skip_line();
            } else if self.eat("/*") {
                self.offset += self.rest().find("*/").map_or(self.rest().len(), |end| end + 2);
            } else {
                break;
            }
            let comment = &self.text[start..self.offset];
            gap.has_line_break |= comment.contains(is_line_break);
            gap.has_pure_mark |= comment.contains("__PURE__");
        }
        gap
    }

    pub fn word(&mut self) -> &'a str {
        let start = self.offset;
        loop {
            self.skip_until(|letter| !is_word_letter(letter));
            if !(self.text[start..self.offset].ends_with("\\u") && self.eat("{")) {
                return &self.text[start..self.offset];
            }
            self.skip_until(|letter| !letter.is_ascii_hexdigit());
            self.eat("}");
        }
    }

    /// A `.` or a sign that is no part of the number stays, since it tells what follows it.
    pub fn number(&mut self) -> &'a str {
        let start = self.offset;
        let whole = self.word().as_bytes();
        let is_octal = matches!(whole, [b'0', _, ..]) && whole.iter().all(|&digit| digit < b'8');
        let is_decimal = whole.iter().all(|&digit| digit.is_ascii_digit() || digit == b'_');
        if is_decimal && !is_octal && self.eat(".") {
            self.word();
        }
        let number = &self.text[start..self.offset];
        let has_exponent = number.ends_with(['e', 'E']) && !number.contains(['x', 'X']);
        if has_exponent && (self.eat("+") || self.eat("-")) {
            self.word();
        }
        &self.text[start..self.offset]
    }

    /// Reads on from after the opening `quote`.
    pub fn string(&mut self, quote: char) -> Option<()> {
        loop {
            match self.next()? {
                '\\' if self.eat("\r\n") => {}
                '\\' => _ = self.next()?,
                '\n' | '\r' => return None,
                letter if letter == quote => return Some(()),
                _ => {}
            }
        }
    }

    /// Reads on from after the opening `` ` ``, or the `}` of an insertion.
    pub fn template_piece(&mut self) -> Option<TemplateStop> {
        loop {
            match self.next()? {
                '\\' => _ = self.next()?,
                '`' => return Some(TemplateStop::End),
                '$' if self.eat("{") => return Some(TemplateStop::Insertion),
                _ => {}
            }
        }
    }

    /// Reads on from after the opening `/`.
    pub fn regular_expression(&mut self) -> Option<()> {
        let mut is_in_class = false;
        loop {
            match self.next()? {
                '\\' => _ = self.next()?,
                '[' => is_in_class = true,
                ']' => is_in_class = false,
                '/' if !is_in_class => break,
                letter if is_line_break(letter) => return None,
                _ => {}
            }
        }
        self.skip_until(|letter| !letter.is_ascii_alphanumeric());
        Some(())
    }
}
