//! The parser: recursive descent, one top-level item at a time.
//!
//! After a syntax error it is *lost*: it reads nothing and reports nothing until the enclosing
//! statement or declaration finds a place to go on from.

mod declaration;
mod expression;
mod extended;
mod statement;

pub use expression::binary_operator;
use rustc_hash::FxHashSet;
use swizzle_core::{Diagnostic, Edit, Span, Symbol, limits};

use crate::ast::{Ast, Declaration, ExprId, Name, StmtId};
use crate::keyword::Keyword;
use crate::preprocess::Preprocessor;
use crate::token::{Marks, Punct, Token, TokenKind};
use crate::{Extensions, codes};

pub struct Parser<'a> {
    pub preprocessor: Preprocessor<'a>,
    pub ast: Ast,
    /// The words that were reported as macros that nothing defines.
    pub undefined_macros: Vec<(Span, Symbol)>,
    /// The next token, and those after it that have been made.
    token: Token,
    tokens: Vec<Token>,
    position: usize,
    /// How many tokens have been dropped from the front of `tokens`.
    dropped: usize,
    /// The span of the last token taken.
    previous: Span,
    is_lost: bool,
    /// Whether the current statement has unknown text, which may be what mends its syntax.
    has_unknown: bool,
    expression_depth: usize,
    block_depth: usize,
    /// The items of the lists that are being read, innermost last.
    expression_stack: Vec<ExprId>,
    statement_stack: Vec<StmtId>,
    /// The structs that have been defined, in any scope.
    struct_names: FxHashSet<Symbol>,
}

impl<'a> Parser<'a> {
    pub fn new(mut preprocessor: Preprocessor<'a>) -> Self {
        let mut tokens = Vec::new();
        preprocessor.fill(&mut tokens);
        Parser {
            preprocessor,
            ast: Ast::default(),
            undefined_macros: Vec::new(),
            token: tokens[0],
            previous: Span::at(tokens[0].span.start),
            tokens,
            position: 0,
            dropped: 0,
            is_lost: false,
            has_unknown: false,
            expression_depth: 0,
            block_depth: 0,
            expression_stack: Vec::new(),
            statement_stack: Vec::new(),
            struct_names: FxHashSet::default(),
        }
    }

    /// The next top-level item, whose nodes replace those in `self.ast`.
    pub fn item(&mut self) -> Option<Declaration> {
        self.ast.clear();
        loop {
            self.has_unknown = false;
            let next = self.token.kind;
            match next {
                TokenKind::End => return None,
                TokenKind::Punct(Punct::Semicolon) => self.empty_declaration(),
                TokenKind::Punct(Punct::RightBrace) => {
                    self.report(
                        codes::UNEXPECTED_TOKEN.at(self.token.span, "this `}` closes nothing"),
                    );
                    self.bump();
                }
                _ if self.skip_unknown_item() => {}
                _ => {
                    let declaration = self.declaration();
                    return (!self.preprocessor.report.is_stopped()).then_some(declaration);
                }
            }
        }
    }

    fn empty_declaration(&mut self) {
        let span = self.bump().span;
        let language = &self.preprocessor.language;
        if !language.at_least(460, u16::MAX) {
            let code = if language.target.is_webgl() {
                &codes::UNEXPECTED_TOKEN
            } else {
                &codes::NONSTANDARD
            };
            let message =
                format!("{} does not allow a lone `;` outside a function", language.version);
            self.report(code.at(span, message).fix("remove it", [Edit::new(span, "")]));
        }
    }

    /// The next change of extensions that the tokens taken so far have passed.
    pub fn extension_change(&mut self) -> Option<Extensions> {
        let is_done = self.token.kind == TokenKind::End;
        let taken = self.dropped + self.position;
        let change = self
            .preprocessor
            .extension_changes
            .pop_front_if(|&mut (at, _)| at < taken || (is_done && taken == 0));
        change.map(|(_, extensions)| extensions)
    }

    #[inline]
    fn bump(&mut self) -> Token {
        let token = self.token;
        self.previous = token.span;
        self.position += 1;
        if self.position == self.tokens.len() {
            self.refill();
        }
        self.token = self.tokens[self.position];
        token
    }

    #[inline(never)]
    fn refill(&mut self) {
        self.dropped += std::mem::take(&mut self.position);
        self.tokens.clear();
        self.preprocessor.fill(&mut self.tokens);
    }

    /// The token `ahead` places after the next.
    #[inline]
    fn peek(&mut self, ahead: usize) -> Token {
        while self.tokens.len() <= self.position + ahead {
            self.preprocessor.fill(&mut self.tokens);
        }
        self.tokens[self.position + ahead]
    }

    #[inline]
    fn at(&self, punct: Punct) -> bool {
        self.token.is(punct) && !self.is_lost
    }

    #[inline]
    fn eat(&mut self, punct: Punct) -> bool {
        let found = self.at(punct);
        if found {
            self.bump();
        }
        found
    }

    fn eat_keyword(&mut self, keyword: Keyword) -> bool {
        let found = self.token.kind == TokenKind::Keyword(keyword) && !self.is_lost;
        if found {
            self.bump();
        }
        found
    }

    #[inline]
    fn expect(&mut self, punct: Punct) {
        if !self.eat(punct) {
            self.expected(&format!("`{}`", punct.text()));
        }
    }

    fn eat_name(&mut self) -> Option<Name> {
        let symbol = self.token.word().filter(|_| !self.is_lost)?;
        Some(Name { symbol, span: self.bump().span })
    }

    fn name(&mut self, what: &str) -> Option<Name> {
        self.eat_name().or_else(|| {
            self.expected(what);
            None
        })
    }

    /// From `start` to the last token taken.
    #[inline]
    fn since(&self, start: Span) -> Span {
        start.to(self.previous)
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        // A keyword that this version refuses has been reported, and is likely meant as a name.
        if !self.preprocessor.report.has_error_at(diagnostic.span) {
            self.preprocessor.report.add(diagnostic);
        }
    }

    /// Reports that the next token is not `what`, and gets lost.
    #[cold]
    fn expected(&mut self, what: &str) {
        if std::mem::replace(&mut self.is_lost, true) {
            return;
        }
        let token = self.token;
        if self.has_unknown || token.kind == TokenKind::Unknown {
            return self.preprocessor.record.unknown.push(token.span);
        }
        let diagnostic = match token.kind {
            TokenKind::Stray(character) => {
                let message = format!(
                    "the character `{}` (U+{:04X}) has no meaning in GLSL",
                    character.escape_debug(),
                    u32::from(character)
                );
                codes::STRAY_CHARACTER.at(token.span, message)
            }
            _ => {
                let span = if token.kind == TokenKind::End {
                    Span::at(self.previous.end)
                } else {
                    token.span
                };
                codes::UNEXPECTED_TOKEN.at(
                    span,
                    format!("expected {what}, found {}", token.describe(&self.preprocessor.names)),
                )
            }
        };
        self.report(diagnostic);
    }

    /// Takes the `;` that ends a statement. If only that is missing, the parser is not lost.
    #[inline]
    fn end_statement(&mut self) {
        if !self.eat(Punct::Semicolon) {
            self.missing_semicolon();
        }
    }

    #[cold]
    fn missing_semicolon(&mut self) {
        let could_start_statement = matches!(
            self.token.kind,
            TokenKind::Word(_) | TokenKind::Keyword(_) | TokenKind::Type(_) | TokenKind::End
        );
        let is_new_line =
            self.token.marks.contains(Marks::STARTS_LINE) || self.token.kind == TokenKind::End;
        if self.is_lost
            || !(self.token.is(Punct::RightBrace) || could_start_statement && is_new_line)
        {
            self.expected("`;`");
        } else if !self.has_unknown {
            let end = Span::at(self.previous.end);
            self.report(
                codes::MISSING_SEMICOLON
                    .at(end, "a `;` is missing here")
                    .suggest("add `;`", [Edit::new(end, ";")]),
            );
        }
    }

    /// If the parser is lost, goes on after the next `;` or block, or before a `}`.
    /// Returns whether it was lost.
    #[inline]
    fn recover(&mut self) -> bool {
        let was_lost = std::mem::take(&mut self.is_lost);
        if was_lost {
            self.skip_statement();
        }
        was_lost
    }

    #[cold]
    fn skip_statement(&mut self) {
        let mut depth = 0_usize;
        loop {
            match self.token.kind {
                TokenKind::End => return,
                TokenKind::Punct(Punct::RightBrace) if depth == 0 => return,
                TokenKind::Punct(Punct::LeftBrace) => depth += 1,
                TokenKind::Punct(Punct::RightBrace) => depth -= 1,
                _ => {}
            }
            let skipped = self.skip();
            // A name after `}` belongs to a struct or a block, unless it starts a line.
            let ends_block =
                skipped.is(Punct::RightBrace) && self.token.marks.contains(Marks::STARTS_LINE);
            if depth == 0 && (skipped.is(Punct::Semicolon) || ends_block) {
                return;
            }
        }
    }

    /// If the parser is lost inside parentheses, goes on after them, or before a `{`.
    fn recover_from_parentheses(&mut self) -> bool {
        let was_lost = std::mem::take(&mut self.is_lost);
        let mut depth = 0_isize;
        while was_lost
            && !matches!(
                self.token.kind,
                TokenKind::End | TokenKind::Punct(Punct::LeftBrace | Punct::RightBrace)
            )
        {
            let skipped = self.skip();
            depth += isize::from(skipped.is(Punct::LeftParen))
                - isize::from(skipped.is(Punct::RightParen));
            // The error may have been inside further parentheses, so a `)` alone proves nothing.
            let goes_on = matches!(self.token.kind, TokenKind::Punct(punct) if !matches!(punct, Punct::Semicolon | Punct::Increment | Punct::Decrement));
            if depth < 0 && !goes_on {
                break;
            }
        }
        was_lost
    }

    fn skip(&mut self) -> Token {
        match self.token.kind {
            TokenKind::Word(name) => self.ast.skipped_names.push(name),
            TokenKind::Unknown => self.preprocessor.record.unknown.push(self.token.span),
            _ => {}
        }
        self.bump()
    }

    /// Passes over unknown text that stands by itself, where it may be any statements or declarations.
    fn skip_unknown_item(&mut self) -> bool {
        if self.token.kind != TokenKind::Unknown {
            return false;
        }
        let next = self.peek(1);
        let stands_alone = next.marks.contains(Marks::STARTS_LINE)
            || matches!(
                next.kind,
                TokenKind::End
                    | TokenKind::Unknown
                    | TokenKind::Keyword(_)
                    | TokenKind::Type(_)
                    | TokenKind::Punct(Punct::RightBrace | Punct::Semicolon)
            );
        if stands_alone {
            self.skip();
            self.eat(Punct::Semicolon);
        }
        stands_alone
    }

    /// Whether `depth` is within the limit. If not, the compilation ends.
    #[inline]
    fn is_within_nesting(&mut self, depth: usize, what: &str) -> bool {
        if depth > limits::NESTING {
            self.preprocessor
                .stop(self.token.span, format!("{what} nest more than {} deep", limits::NESTING));
            self.tokens.truncate(self.position + 1);
            self.token.kind = TokenKind::End;
            self.is_lost = true;
        }
        depth <= limits::NESTING
    }
}
