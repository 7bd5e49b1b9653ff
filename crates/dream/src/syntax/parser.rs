//! The parser's state, and what all its parts share.
//!
//! A part that meets what it can't read says so, sets `is_lost` and returns what it has. Nothing
//! more is reported until a statement or declaration ends and the parser finds its feet.

use swizzle_core::{Code, Diagnostic, Edit, Id, Source, Span, limits};

use super::Import;
use super::lexer::{MOST_TOKENS, Tokens, lex};
use super::preprocess::Preprocessor;
use super::token::{Keyword, Kind, Token, unquote};
use super::tree::*;
use crate::codes::*;
use crate::{FileKind, Options};

pub struct Parser<'a> {
    text: &'a str,
    /// The offset of `text` among all sources.
    base: u32,
    pub input: Tokens,
    pub position: usize,
    pub file_kind: FileKind,
    /// Whether it is a `.dsf`, which differs from a `.dsm` only in having no `Shader`.
    pub is_function_file: bool,
    pub dialect: Dialect,
    pub tree: &'a mut Tree,
    diagnostics: &'a mut Vec<Diagnostic>,
    pub imports: Vec<Import>,
    pub is_lost: bool,
    /// All errors so far, reported or not.
    pub errors: usize,
    /// Those of them that damage no more than a body or a declaration that has ended.
    pub contained_errors: usize,
    /// Whether the file has more `{` than `}`, so that a declaration may end the braces before it.
    lacks_closing_brace: bool,
    depth: usize,
    pub region: Option<Id<Region>>,
    /// In a 1.x condition: whether its one comparison is still to come.
    pub may_compare: Option<bool>,
    pub cursor: Option<u32>,
}

/// Adds a file's declarations to `tree`, and gives its imports.
pub(super) fn parse(
    source: &Source,
    file_kind: FileKind,
    options: &Options,
    tree: &mut Tree,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<Import> {
    let (text, base, before) = (&*source.text, source.span().start, diagnostics.len());
    let mut input = lex(text, base, file_kind, Some(Preprocessor::new(options)), diagnostics);
    let is_first_excess = tree.tokens <= MOST_TOKENS;
    tree.tokens += input.tokens.len();
    if tree.tokens > MOST_TOKENS {
        diagnostics.truncate(before);
        let error = LIMIT.at(Span::at(base), "the source has more than 8 million tokens");
        diagnostics.extend(is_first_excess.then_some(error));
        tree.damage.is_total = true;
        return Vec::new();
    }
    let is_misdirected = diagnostics[before..].iter().any(|found| found.code.id < "DSH2");
    tree.damage.is_total |= is_misdirected;
    tree.inactive.append(&mut input.inactive);
    let count = |mark| input.tokens.iter().filter(|token| token.kind == Kind::Mark(mark)).count();
    let lacks_closing_brace = count(b'{') > count(b'}');
    let mut parser = Parser {
        text,
        base,
        input,
        position: 0,
        file_kind,
        is_function_file: source.name.to_ascii_lowercase().ends_with(".dsf"),
        dialect: Dialect::Modern,
        tree,
        diagnostics,
        imports: Vec::new(),
        is_lost: false,
        errors: 0,
        contained_errors: 0,
        lacks_closing_brace,
        depth: 0,
        region: None,
        may_compare: None,
        cursor: options.cursor,
    };
    parser.file();
    parser.imports
}

impl<'a> Parser<'a> {
    pub fn is_legacy(&self) -> bool {
        self.dialect == Dialect::Legacy
    }

    pub fn ahead(&self, distance: usize) -> Token {
        let tokens = &self.input.tokens;
        tokens[(self.position + distance).min(tokens.len() - 1)]
    }

    pub fn peek(&self) -> Token {
        self.input.tokens[self.position]
    }

    pub fn advance(&mut self) -> Token {
        let token = self.peek();
        self.position += usize::from(token.kind != Kind::End);
        token
    }

    pub fn source(&self, span: Span) -> &'a str {
        &self.text[(span.start - self.base) as usize..(span.end - self.base) as usize]
    }

    /// The next token's text, if it is a word or a keyword.
    pub fn word(&self) -> &'a str {
        let token = self.peek();
        if matches!(token.kind, Kind::Word | Kind::Keyword(_)) {
            self.source(token.span)
        } else {
            ""
        }
    }

    /// The end of the token before the next.
    pub fn end(&self) -> Span {
        let tokens = &self.input.tokens;
        Span::at(
            self.position.checked_sub(1).map_or(tokens[0].span.start, |last| tokens[last].span.end),
        )
    }

    /// From `start` to the end of what has been read.
    pub fn since(&self, start: Span) -> Span {
        Span::new(start.start, self.end().end.max(start.start))
    }

    pub fn at(&self, mark: u8) -> bool {
        self.peek().kind == Kind::Mark(mark)
    }

    pub fn at_end(&self) -> bool {
        self.peek().kind == Kind::End
    }

    /// Whether not even a blank stands before the next token on its line.
    pub fn is_at_margin(&self) -> bool {
        self.text[..(self.peek().span.start - self.base) as usize].ends_with(['\n', '\r'])
    }

    /// Whether the braces that are open should have been closed before the next token.
    fn is_past_missing_brace(&self) -> bool {
        self.lacks_closing_brace && self.at_next_declaration()
    }

    pub fn eat_kind(&mut self, kind: Kind) -> bool {
        let is_there = self.peek().kind == kind;
        self.position += usize::from(is_there);
        is_there
    }

    pub fn eat(&mut self, mark: u8) -> bool {
        self.eat_kind(Kind::Mark(mark))
    }

    pub fn eat_keyword(&mut self, keyword: Keyword) -> bool {
        self.eat_kind(Kind::Keyword(keyword))
    }

    /// Takes a word that 1.x matches in any case.
    pub fn eat_word(&mut self, word: &str) -> bool {
        let is_there = self.word().eq_ignore_ascii_case(word);
        self.position += usize::from(is_there);
        is_there
    }

    /// Reports something that leaves the parser knowing where it is.
    pub fn report(&mut self, diagnostic: Diagnostic) {
        self.errors += usize::from(diagnostic.is_error());
        if !self.is_lost {
            crate::codes::add(self.diagnostics, diagnostic);
        }
    }

    pub fn fail(&mut self, diagnostic: Diagnostic) {
        self.report(diagnostic);
        self.is_lost = true;
    }

    /// Reports that the next token is not `wanted`.
    pub fn expected(&mut self, code: &'static Code, wanted: &str) {
        let token = self.peek();
        let diagnostic = match token.kind {
            Kind::End => {
                DSH2150.at(self.end(), format!("expected {wanted}, but the text ends here"))
            }
            _ => {
                let found: String = self
                    .source(token.span)
                    .chars()
                    .take_while(|c| !c.is_control())
                    .take(40)
                    .collect();
                code.at(token.span, format!("expected {wanted}, found `{found}`"))
            }
        };
        self.is_lost |=
            token.kind == Kind::Invalid || token.kind == Kind::End && self.input.is_cut_short;
        self.fail(diagnostic);
        // One unclosed brace leaves every outer one unclosed too.
        self.input.is_cut_short |= token.kind == Kind::End;
    }

    pub fn expect(&mut self, mark: u8, code: &'static Code) -> bool {
        let is_there = self.eat(mark);
        if !is_there {
            self.expected(code, &format!("`{}`", char::from(mark)));
        }
        is_there
    }

    /// A `;` that is missing at the end of a line is taken to be there.
    pub fn expect_semicolon(&mut self, code: &'static Code) {
        if self.eat(b';') {
            self.is_lost = false;
        } else if !self.is_lost
            && self.peek().kind != Kind::Invalid
            && (self.peek().starts_line || self.at(b'}'))
        {
            let error = code.at(self.end(), "expected `;`");
            self.report(error.suggest("add `;`", [Edit::new(self.end(), ";")]));
        } else {
            self.expected(code, "`;`");
        }
    }

    /// If the parser is lost, skips past the next `;` or braced block, or up to a closing `}`
    /// or the next declaration.
    pub fn recover(&mut self) {
        let mut depth = 0;
        while self.is_lost && !self.at_end() && (depth > 0 || !self.at(b'}')) {
            let is_at_item = self.peek().kind == Kind::Directive || self.at_next_declaration();
            if self.depth == 0 && depth == 0 && is_at_item {
                break;
            } else if self.is_past_missing_brace() {
                // All the braces around are left unclosed too, which is the same mistake.
                self.is_lost = self.depth > 0;
                return;
            }
            let kind = self.advance().kind;
            depth += i32::from(kind == Kind::Mark(b'{')) - i32::from(kind == Kind::Mark(b'}'));
            let ends = matches!(kind, Kind::Mark(b';' | b'}') | Kind::Hlsl);
            self.is_lost = depth > 0 || !ends || self.peek().kind == Kind::Keyword(Keyword::Else);
        }
        self.is_lost = self.at_end() && self.input.is_cut_short;
    }

    /// Reads `{ item … }`, and recovers after each item.
    pub fn braced(&mut self, code: &'static Code, mut item: impl FnMut(&mut Self)) {
        if !self.expect(b'{', code) {
            return;
        }
        self.is_lost = false;
        while !self.at(b'}') && !self.at_end() && !self.is_past_missing_brace() {
            if !self.eat(b';') {
                self.nested(|parser| {
                    item(parser);
                    parser.recover();
                });
            }
        }
        self.expect(b'}', &DSH2150);
    }

    /// Refuses what is nested too deeply at `span`, and skips the rest of the file.
    pub fn give_up(&mut self, span: Span) {
        self.is_lost = false;
        self.fail(LIMIT.at(span, "this is nested more than 256 deep"));
        self.position = self.input.tokens.len() - 1;
        (self.input.is_cut_short, self.tree.damage.is_total) = (true, true);
    }

    /// Runs a part one level deeper.
    pub fn nested<T>(&mut self, part: impl FnOnce(&mut Self) -> T) -> T {
        self.depth += 1;
        if self.depth > limits::NESTING + 2 && !self.at_end() {
            self.give_up(self.peek().span);
        }
        let result = part(self);
        self.depth -= 1;
        result
    }

    /// Runs a part on the tokens of `span`, which the lexer took as one.
    pub fn within<T>(&mut self, span: Span, part: impl FnOnce(&mut Self) -> T) -> T {
        let tokens = lex(self.source(span), span.start, self.file_kind, None, self.diagnostics);
        let outer =
            (std::mem::replace(&mut self.input, tokens), std::mem::take(&mut self.position));
        let errors = self.errors;
        let result = part(self);
        ((self.input, self.position), self.is_lost) = (outer, false);
        if self.errors > errors {
            self.damage(span);
        }
        result
    }

    pub fn named(&mut self, text: &str, span: Span) -> Name {
        Name { symbol: self.tree.names.intern(text), span }
    }

    /// Takes the next token as a name, whatever it is.
    pub fn take_name(&mut self) -> Name {
        let span = self.advance().span;
        self.named(self.source(span), span)
    }

    pub fn name(&mut self, code: &'static Code, wanted: &str) -> Option<Name> {
        if self.peek().kind != Kind::Word {
            self.expected(code, wanted);
            return None;
        }
        Some(self.take_name())
    }

    pub fn expr(&mut self, kind: ExprKind, span: Span) -> ExprId {
        self.tree.expressions.push(Expr { kind, span })
    }

    /// The text up to one of `stops` or a closing bracket; a lone string without its quotes.
    pub fn raw_value(&mut self, stops: &[u8]) -> Option<(String, Span)> {
        let (first, start, mut depth) = (self.peek(), self.position, 0);
        loop {
            match self.peek().kind {
                Kind::End | Kind::Directive | Kind::Mark(b'{' | b'}') => break,
                Kind::Mark(mark)
                    if depth == 0 && (stops.contains(&mark) || b")]".contains(&mark)) =>
                {
                    break;
                }
                Kind::Mark(b'(' | b'[') => depth += 1,
                Kind::Mark(b')' | b']') => depth -= 1,
                Kind::Invalid => self.errors += 1,
                _ => {}
            }
            self.position += 1;
        }
        let span = self.since(first.span);
        match self.position - start {
            0 => None,
            1 if first.kind == Kind::Text => Some((unquote(self.source(span)), span)),
            _ => Some((self.source(span).into(), span)),
        }
    }

    /// `Key = Value`, up to one of `stops`.
    pub fn entry(&mut self, stops: &[u8], code: &'static Code) -> Option<Entry> {
        let start = self.peek().span;
        if self.word().is_empty() {
            self.expected(code, "`Key = Value`");
            return None;
        }
        // A setting's key may be a path, such as `Lightmass.Boost` or `Map[0]`.
        self.advance();
        while self.at(b'.') || self.at(b'[') {
            self.advance();
            self.advance();
            self.eat(b']');
        }
        let key = self.source(self.since(start)).into();
        self.expect(b'=', code).then_some(())?;
        let Some((value, _)) = self.raw_value(stops) else {
            self.expected(code, "a value");
            return None;
        };
        Some(Entry { key, value, span: self.since(start) })
    }

    /// `(Key = Value, …)`
    pub fn entry_list(&mut self, code: &'static Code) -> Option<Entries> {
        let mut entries = Entries::default();
        self.expect(b'(', code).then_some(())?;
        if !self.eat(b')') {
            entries.0.push(self.entry(b",;", code)?);
            while self.eat(b',') && !(self.is_legacy() && self.at(b')')) {
                entries.0.push(self.entry(b",;", code)?);
            }
            self.expect(b')', code).then_some(())?;
        }
        Some(entries)
    }

    /// Reports each entry whose key an earlier one has, in any case.
    pub fn report_repeats(&mut self, entries: &[Entry], code: &'static Code) {
        let mut seen = rustc_hash::FxHashMap::default();
        for entry in entries {
            if let Some(first) = seen.insert(entry.key.to_ascii_lowercase(), entry.span) {
                let repeated = code.at(entry.span, format!("`{}` is given twice", entry.key));
                self.report(repeated.label(first, "given here too"));
            }
        }
    }
}
