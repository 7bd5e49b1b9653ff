//! One way to take a script's tokens.

use oxc_span::SourceType;

use super::level::{Enclosure, Level};
use super::tokens::{self, Cursor, Gap, TemplateStop, WordKind};

/// The token before the next, as far as it matters to what the next one is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Previous {
    /// An operand must follow.
    Operator,
    /// An operator must follow, or a new statement on another line.
    Operand,
    /// Either may follow.
    Doubtful,
    /// Either may follow, and a new statement on the same line.
    ClosingBrace,
    /// A word that follows is a name, even if it is spelt like a keyword.
    Dot,
    Semicolon,
    /// A keyword that a statement's head follows, such as `if`.
    Control,
    For,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Reading<'a> {
    cursor: Cursor<'a>,
    previous: Previous,
    level: Level,
    outer_levels: Vec<Level>,
    syntax: SourceType,
}

impl<'a> Reading<'a> {
    pub fn new(text: &'a str, syntax: SourceType) -> Reading<'a> {
        Reading {
            cursor: Cursor::new(text),
            previous: Previous::Operator,
            level: Level::new(Enclosure::Script, 0),
            outer_levels: Vec::new(),
            syntax,
        }
    }

    pub fn offset(&self) -> usize {
        self.cursor.offset
    }

    pub fn steps(&self) -> usize {
        self.level.steps
    }

    pub fn open_levels(&self) -> usize {
        self.outer_levels.len() + 1
    }

    /// Takes one token, and adds to `others` any other way to take it. `None` at the end of the
    /// text, and where the parser would stop if it took the tokens this way.
    pub fn step(&mut self, others: &mut Vec<Reading<'a>>) -> Option<()> {
        match self.level.enclosure {
            Enclosure::OpeningTag | Enclosure::ClosingTag => self.step_in_tag(),
            Enclosure::Children => self.step_in_children(),
            _ => self.step_in_code(others),
        }
    }

    fn open(&mut self, enclosure: Enclosure) {
        let inner = self.level.inner(enclosure);
        self.outer_levels.push(std::mem::replace(&mut self.level, inner));
        self.previous = Previous::Operator;
    }

    fn close(&mut self, previous: Previous) -> Option<()> {
        self.level = self.outer_levels.pop()?;
        self.previous = previous;
        Some(())
    }

    fn step_in_code(&mut self, others: &mut Vec<Reading<'a>>) -> Option<()> {
        let gap = self.cursor.gap();
        let first = self.cursor.peek()?;
        let word = match first {
            '0'..='9' => self.cursor.number().into(),
            '.' if self.cursor.is_at_fraction() => self.cursor.number().into(),
            _ => tokens::without_escapes(self.cursor.word()),
        };
        if self.starts_statement(&word, gap) {
            self.level.end_statement();
        }
        self.level.chains_recurse |= gap.has_pure_mark;
        if !word.is_empty() {
            self.word(&word);
            return Some(());
        }
        // Old scripts may hold the comments of HTML.
        let rest = self.cursor.rest();
        if rest.starts_with("<!--") || rest.starts_with("-->") {
            let mut comment = self.clone();
            comment.cursor.skip_line();
            others.push(comment);
        }
        self.cursor.next();
        match first {
            '\'' | '"' => {
                self.previous = Previous::Operand;
                self.cursor.string(first)?;
            }
            '`' => self.template_piece()?,
            '(' if matches!(self.previous, Previous::Control | Previous::For) => {
                self.open(Enclosure::StatementHead)
            }
            '(' => self.open(Enclosure::Parentheses),
            '[' => self.open(Enclosure::SquareBrackets),
            '{' => self.open(Enclosure::Braces),
            ')' | ']' | '}' => self.closing_bracket(first)?,
            '/' => self.slash(gap, others)?,
            '<' => self.less_than(gap, others),
            '>' => self.greater_than()?,
            '.' if self.cursor.eat("..") => self.prefix_operator(),
            '.' => {
                self.level.continue_chain();
                self.previous = Previous::Dot;
            }
            _ => self.punctuation(first, gap),
        }
        Some(())
    }

    /// Whether all that the last statement opened is certain to be closed before the next token.
    fn starts_statement(&self, word: &str, gap: Gap) -> bool {
        let is_new_word =
            || !word.is_empty() && !tokens::continues_statement(word) && !self.level.has_decorator;
        match self.previous {
            Previous::Semicolon => !matches!(word, "else" | "while"),
            Previous::ClosingBrace => is_new_word(),
            Previous::Operand => gap.has_line_break && is_new_word(),
            _ => false,
        }
    }

    fn may_be_operand(&self, gap: Gap) -> bool {
        self.previous != Previous::Operand || gap.has_line_break
    }

    fn may_be_operator(&self) -> bool {
        !matches!(self.previous, Previous::Operator | Previous::Semicolon)
    }

    fn word(&mut self, word: &str) {
        let kind = match self.previous {
            Previous::Dot => WordKind::Operand,
            _ => tokens::word_kind(word),
        };
        self.level.steps += usize::from(kind != WordKind::Operand);
        self.level.chains_recurse |=
            self.syntax.is_typescript() && matches!(word, "namespace" | "module");
        self.level.has_heritage |= matches!(word, "extends" | "implements");
        self.level.has_decorator &= word != "class" || kind == WordKind::Operand;
        if kind == WordKind::Control {
            self.level.start_inner_statement();
        }
        self.previous = match kind {
            WordKind::Operand => Previous::Operand,
            WordKind::Control if word == "for" => Previous::For,
            WordKind::Control if matches!(word, "else" | "do") => Previous::Operator,
            WordKind::Control => Previous::Control,
            // `for await (`
            WordKind::Doubtful if self.previous == Previous::For => Previous::Control,
            WordKind::Doubtful => Previous::Doubtful,
            WordKind::Prefix => Previous::Operator,
        };
    }

    fn template_piece(&mut self) -> Option<()> {
        match self.cursor.template_piece()? {
            TemplateStop::End => self.previous = Previous::Operand,
            TemplateStop::Insertion => self.open(Enclosure::Insertion),
        }
        Some(())
    }

    fn closing_bracket(&mut self, bracket: char) -> Option<()> {
        match (self.level.enclosure, bracket) {
            (Enclosure::Parentheses, ')') | (Enclosure::SquareBrackets, ']') => {
                self.close(Previous::Operand)
            }
            (Enclosure::StatementHead, ')') => self.close(Previous::Operator),
            (Enclosure::Braces, '}') => self.close(Previous::ClosingBrace),
            (Enclosure::Insertion, '}') => {
                self.close(Previous::Operand)?;
                self.template_piece()
            }
            _ => None,
        }
    }

    fn slash(&mut self, gap: Gap, others: &mut Vec<Reading<'a>>) -> Option<()> {
        if !self.may_be_operand(gap) {
            self.binary_operator();
            return Some(());
        }
        if self.may_be_operator() {
            let mut division = self.clone();
            division.binary_operator();
            others.push(division);
        }
        self.previous = Previous::Operand;
        self.cursor.regular_expression()
    }

    fn less_than(&mut self, gap: Gap, others: &mut Vec<Reading<'a>>) {
        let is_shift = self.cursor.eat("<");
        let is_typescript = self.syntax.is_typescript();
        if self.syntax.is_jsx() && !is_shift && self.may_be_operand(gap) {
            let may_be_types = is_typescript && self.cursor.may_be_at_type_parameters();
            if !may_be_types && !self.may_be_operator() {
                return self.open(Enclosure::OpeningTag);
            }
            let mut element = self.clone();
            element.open(Enclosure::OpeningTag);
            others.push(element);
        }
        if self.cursor.rest().starts_with('=') || !is_typescript {
            return self.binary_operator();
        }
        self.level.open_angle();
        if is_shift {
            self.level.open_angle();
        }
        self.previous = Previous::Operator;
    }

    fn greater_than(&mut self) -> Option<()> {
        if self.level.enclosure == Enclosure::TagTypeArguments && self.level.open_angles == 0 {
            return self.close(Previous::Operand);
        }
        self.level.close_angle();
        self.level.continue_chain();
        // It may be the end of a type.
        let is_doubtful = self.syntax.is_typescript();
        self.previous = if is_doubtful { Previous::Doubtful } else { Previous::Operator };
        Some(())
    }

    fn punctuation(&mut self, first: char, gap: Gap) {
        let mut buffer = [0; 4];
        let same = &*first.encode_utf8(&mut buffer);
        match first {
            ';' => self.previous = Previous::Semicolon,
            ',' => {
                self.level.comma();
                self.previous = Previous::Operator;
            }
            ':' => {
                self.level.colon();
                self.previous = Previous::Operator;
            }
            '@' => {
                self.level.has_decorator = true;
                self.prefix_operator();
            }
            '=' if self.cursor.eat(">") => self.prefix_operator(),
            '=' | '!' if self.cursor.eat("==") || self.cursor.eat("=") => self.binary_operator(),
            '+' | '-' if self.cursor.eat(same) => self.prefix_or_postfix_operator(gap),
            '!' => self.prefix_or_postfix_operator(gap),
            // `**` groups to the right.
            '*' if self.cursor.eat(same) => self.prefix_operator(),
            '&' | '|' | '?' if self.cursor.eat(same) => self.binary_operator(),
            '?' if self.cursor.peek() == Some('.') && !self.cursor.is_at_fraction() => {}
            '+' | '-' if self.previous != Previous::Operand => self.prefix_operator(),
            '+' | '-' | '*' | '%' | '&' | '|' | '^' => self.binary_operator(),
            _ => self.prefix_operator(),
        }
    }

    /// Notes an operator for whose right side the parser calls itself.
    fn prefix_operator(&mut self) {
        self.level.steps += 1;
        self.previous = Previous::Operator;
    }

    fn prefix_or_postfix_operator(&mut self, gap: Gap) {
        if !self.may_be_operand(gap) {
            return self.level.continue_chain();
        }
        self.level.steps += 1;
        self.previous =
            if self.may_be_operator() { Previous::Doubtful } else { Previous::Operator };
    }

    /// Notes an operator that the parser takes in a loop.
    fn binary_operator(&mut self) {
        self.level.continue_chain();
        self.previous = Previous::Operator;
    }

    fn step_in_tag(&mut self) -> Option<()> {
        self.cursor.gap();
        let is_value =
            std::mem::replace(&mut self.previous, Previous::Operand) == Previous::Operator;
        match self.cursor.next()? {
            quote @ ('\'' | '"') => {
                self.cursor.skip_until(|letter| letter == quote);
                self.cursor.next()?;
            }
            '=' => self.previous = Previous::Operator,
            // The names of two tags are compared by recursion.
            '.' => self.level.steps += 1,
            '{' => self.open(Enclosure::Braces),
            '<' if is_value => self.open(Enclosure::OpeningTag),
            '<' => self.open(Enclosure::TagTypeArguments),
            '>' if self.level.enclosure == Enclosure::OpeningTag => {
                self.level.enclosure = Enclosure::Children;
            }
            '>' => self.close(Previous::Doubtful)?,
            '/' => self.level.enclosure = Enclosure::ClosingTag,
            '-' | ':' => {}
            letter if tokens::is_word_letter(letter) => _ = self.cursor.word(),
            _ => return None,
        }
        Some(())
    }

    fn step_in_children(&mut self) -> Option<()> {
        self.cursor.skip_until(|letter| matches!(letter, '<' | '>' | '{' | '}'));
        match self.cursor.next()? {
            '{' => self.open(Enclosure::Braces),
            '<' => {
                self.cursor.gap();
                if self.cursor.eat("/") {
                    self.level.enclosure = Enclosure::ClosingTag;
                } else {
                    self.open(Enclosure::OpeningTag);
                }
            }
            _ => return None,
        }
        Some(())
    }
}
