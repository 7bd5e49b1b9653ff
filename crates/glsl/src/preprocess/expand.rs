//! Expanding macros. An expansion goes on a stack and is read again, as in C.

use smallvec::SmallVec;
use swizzle_core::{Id, Span, Symbol, limits};

use super::Preprocessor;
use super::lexer::scan;
use super::macros::{Macro, Piece, quoted};
use crate::token::{Marks, Punct, Token, TokenKind};
use crate::{MacroUse, Version, codes};

#[derive(Clone, Copy)]
pub(super) enum Pending {
    Token(Token),
    /// The end of this macro's expansion, after which it may be expanded again.
    EndOf(Id<Macro>),
    /// The end of an argument or a directive, which reads as the end of the input.
    Fence,
}

/// The arguments of one invocation, end to end.
#[derive(Default)]
struct Arguments {
    tokens: Vec<Token>,
    ends: SmallVec<[usize; 8]>,
}

impl Arguments {
    fn get(&self, position: usize) -> &[Token] {
        let start = position.checked_sub(1).map_or(0, |previous| self.ends[previous]);
        &self.tokens[start..self.ends[position]]
    }
}

const FENCE: Token = Token { kind: TokenKind::End, span: Span::NONE, marks: Marks::empty() };

impl Preprocessor<'_> {
    /// The next token, not expanded.
    pub(super) fn raw_token(&mut self) -> Token {
        loop {
            match self.pending.pop() {
                Some(Pending::Token(token)) => return token,
                Some(Pending::EndOf(id)) => {
                    self.macros[id].is_expanding = false;
                    self.expansion_depth -= 1;
                }
                Some(Pending::Fence) => {
                    self.pending.push(Pending::Fence);
                    return FENCE;
                }
                None => return self.file_token(),
            }
        }
    }

    /// Expands `tokens` by themselves: no invocation reaches past their end.
    pub(super) fn expand_all(&mut self, tokens: &[Token]) -> Vec<Token> {
        let mut expanded = Vec::with_capacity(tokens.len());
        self.fenced(tokens, |this, mut token| {
            if !this.expand(&mut token) {
                expanded.push(token);
            }
        });
        expanded
    }

    /// Makes `tokens` the whole input, and hands each raw token to `visit`, which may expand it.
    pub(super) fn fenced(&mut self, tokens: &[Token], mut visit: impl FnMut(&mut Self, Token)) {
        self.pending.push(Pending::Fence);
        self.pending.extend(tokens.iter().rev().copied().map(Pending::Token));
        loop {
            match self.raw_token() {
                Token { kind: TokenKind::End, .. } => break,
                token => visit(self, token),
            }
        }
        self.pending.pop();
    }

    /// If `token` starts an invocation, takes the rest of it and makes the expansion pending.
    pub(super) fn expand(&mut self, token: &mut Token) -> bool {
        let Some(name) = token.word().filter(|_| !token.marks.contains(Marks::PAINTED)) else {
            return false;
        };
        let Some(id) = self.word(name).definition else {
            return self.expand_predefined(name, *token);
        };
        if self.macros[id].is_expanding {
            token.marks |= Marks::PAINTED;
            return false;
        }
        let is_outermost = self.expansion_depth == 0;
        let (arguments, span) = match self.macros[id].parameters.as_ref().map(Vec::len) {
            None => (Arguments::default(), token.span),
            Some(_) if !self.take_open_parenthesis() => return false,
            Some(count) => match self.arguments(*token, count, self.macros[id].span) {
                Some(found) => found,
                None => {
                    self.pending.push(Pending::Token(Token { kind: TokenKind::Unknown, ..*token }));
                    return true;
                }
            },
        };
        self.note_use(name, token.span, span, self.macros[id].span, is_outermost);
        self.expansion_depth += 1;
        if self.expansion_depth > limits::NESTING {
            self.stop(span, format!("macros nest more than {} deep", limits::NESTING));
            return true;
        }
        self.substitute(id, &arguments, Token { span, ..*token });
        true
    }

    fn expand_predefined(&mut self, name: Symbol, token: Token) -> bool {
        let Some(value) = self.predefined(name, token.span) else { return false };
        self.note_use(name, token.span, token.span, Span::NONE, self.expansion_depth == 0);
        let file_name =
            if &self.names[name] == "__FILE__" { self.quoted_file_name(token.span) } else { None };
        let kind = match file_name {
            Some(text) => TokenKind::String(self.names.intern(&text)),
            None => TokenKind::Number(self.names.intern(&value.to_string())),
        };
        self.pending.push(Pending::Token(Token { kind, ..token }));
        true
    }

    fn note_use(
        &mut self,
        name: Symbol,
        name_span: Span,
        span: Span,
        definition: Span,
        is_outermost: bool,
    ) {
        if is_outermost {
            self.record.macro_uses.push(MacroUse { span, name, definition });
        }
        if self.options.index
            && !definition.is_none()
            && self.sources.text(name_span) == &self.names[name]
        {
            self.note_reference(name_span, definition);
        }
    }

    fn take_open_parenthesis(&mut self) -> bool {
        let next = self.raw_token();
        let is_open = next.is(Punct::LeftParen);
        if !is_open && next.kind != TokenKind::End {
            self.pending.push(Pending::Token(next));
        }
        is_open
    }

    /// Reads the arguments after their `(`. Returns them with the span of the invocation.
    fn arguments(
        &mut self,
        name: Token,
        wanted: usize,
        definition: Span,
    ) -> Option<(Arguments, Span)> {
        let (mut arguments, mut depth) = (Arguments::default(), 0_usize);
        let close = loop {
            let token = self.raw_token();
            match token.kind {
                TokenKind::End => {
                    let message =
                        format!("the arguments of `{}` have no `)`", name.spelling(&self.names));
                    self.report.add(codes::MACRO_ARGUMENTS.at(name.span, message));
                    return None;
                }
                TokenKind::Punct(Punct::RightParen) if depth == 0 => break token,
                TokenKind::Punct(Punct::Comma) if depth == 0 => {
                    arguments.ends.push(arguments.tokens.len());
                    continue;
                }
                TokenKind::Punct(Punct::LeftParen) => depth += 1,
                TokenKind::Punct(Punct::RightParen) => depth -= 1,
                _ => {}
            }
            arguments.tokens.push(token);
        };
        if wanted > 0 || !arguments.tokens.is_empty() || !arguments.ends.is_empty() {
            arguments.ends.push(arguments.tokens.len());
        }
        let span = name.span.to(close.span);
        if arguments.ends.len() != wanted {
            let (name, given) = (name.spelling(&self.names), arguments.ends.len());
            let message = format!(
                "the macro `{name}` takes {}, and is given {given}",
                crate::count(wanted, "argument")
            );
            self.report
                .add(codes::MACRO_ARGUMENTS.at(span, message).label(definition, "defined here"));
            return None;
        }
        self.spend_tokens(arguments.tokens.len(), span).then_some((arguments, span))
    }

    /// Makes pending the body of `id`, with `arguments` put in, and `#` and `##` carried out.
    fn substitute(&mut self, id: Id<Macro>, arguments: &Arguments, invocation: Token) {
        let body = self.macros[id].body.clone();
        let mut expanded: SmallVec<[Option<Vec<Token>>; 4]> =
            arguments.ends.iter().map(|_| None).collect();
        let mut result = SmallVec::<[Token; 16]>::new();
        // Where the operand that a `##` would have on its left starts.
        let mut operand_start = 0;
        for (index, &Piece { token, parameter }) in
            body.iter().enumerate().filter(|(_, it)| !it.token.is(Punct::Paste))
        {
            let is_paste =
                |index: usize| body.get(index).is_some_and(|it| it.token.is(Punct::Paste));
            let is_hash = |index: usize| body.get(index).is_some_and(|it| it.token.is(Punct::Hash));
            let joins_left = is_paste(index.wrapping_sub(1));
            let own = [Token { span: invocation.span, ..token }];
            let tokens: &[Token] = match parameter.map(|it| it as usize) {
                None => &own,
                Some(position) if is_hash(index.wrapping_sub(1)) => {
                    // Unlike C, glslang expands the argument first.
                    let argument = self.expand_all(arguments.get(position));
                    let kind = self.stringify(&argument, invocation.span);
                    if let Some(hash) = result.last_mut() {
                        hash.kind = kind;
                    }
                    continue;
                }
                Some(position) if joins_left || is_paste(index + 1) => arguments.get(position),
                Some(position) => expanded[position]
                    .get_or_insert_with(|| self.expand_all(arguments.get(position))),
            };
            if !self.spend_tokens(tokens.len(), invocation.span) {
                return;
            }
            let joint = result.len();
            result.extend_from_slice(tokens);
            if let Some(first) = result.get_mut(joint) {
                let before = if joint == 0 { invocation } else { token };
                first.marks.set(Marks::AFTER_SPACE, before.marks.contains(Marks::AFTER_SPACE));
            }
            if !joins_left {
                operand_start = joint;
            } else if operand_start < joint
                && !tokens.is_empty()
                && let Some(kind) = self.paste(result[joint - 1], result[joint], invocation.span)
            {
                result.remove(joint);
                let marks = result[joint - 1].marks & Marks::AFTER_SPACE;
                result[joint - 1] = Token { kind, span: invocation.span, marks };
            }
        }
        for (index, token) in result.iter_mut().enumerate() {
            token.marks.set(
                Marks::STARTS_LINE,
                index == 0 && invocation.marks.contains(Marks::STARTS_LINE),
            );
        }
        self.macros[id].is_expanding = true;
        self.pending.push(Pending::EndOf(id));
        self.pending.extend(result.iter().rev().copied().map(Pending::Token));
    }

    #[cold]
    fn stringify(&mut self, argument: &[Token], span: Span) -> TokenKind {
        let mut text = String::new();
        for token in argument {
            if !text.is_empty() && token.marks.intersects(Marks::AFTER_SPACE | Marks::STARTS_LINE) {
                text.push(' ');
            }
            let spelling = token.spelling(&self.names);
            // A string that doubles at each level must run into a limit too.
            if !self.spend_tokens(spelling.len(), span) {
                break;
            }
            // As in glslang, a string in the argument loses its quotes and keeps its escapes.
            let is_string = matches!(token.kind, TokenKind::String(_));
            let literal = if is_string { spelling } else { quoted(&spelling) };
            text += &literal[1..literal.len() - 1];
        }
        TokenKind::String(self.names.intern(&format!("\"{text}\"")))
    }

    fn paste(&mut self, left: Token, right: Token, span: Span) -> Option<TokenKind> {
        let text = left.spelling(&self.names) + &right.spelling(&self.names);
        if text.contains(crate::UNKNOWN) {
            return Some(TokenKind::Unknown);
        }
        if self.language.version == Version::ES_100 || self.language.target.is_webgl() {
            self.report.add(codes::BAD_PASTE.at(span, "WebGL and GLSL ES 1.00 do not have `##`"));
        }
        // A name that doubles at each level must run into a limit too.
        if !self.spend_tokens(text.len(), span) {
            return None;
        }
        let (kind, end) = scan(&text, 0, &mut self.names);
        if end < text.len() {
            self.report.add(
                codes::BAD_PASTE.at(span, format!("`##` makes `{text}`, which is not one token")),
            );
        }
        (end == text.len()).then_some(kind)
    }

    fn spend_tokens(&mut self, count: usize, span: Span) -> bool {
        self.macro_tokens += count;
        if self.macro_tokens > limits::MACRO_TOKENS {
            self.stop(
                span,
                format!(
                    "macros make more than {} million tokens",
                    limits::MACRO_TOKENS / 1_000_000
                ),
            );
        }
        !self.report.is_stopped()
    }
}
