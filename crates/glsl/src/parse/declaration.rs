//! Declarations, types and qualifiers.

use smallvec::SmallVec;
use swizzle_core::Symbol;

use super::Parser;
use crate::ast::*;
use crate::keyword::{self, Keyword, flag};
use crate::token::{Marks, Punct, Token, TokenKind};
use crate::{Flags, IntrinsicKind, Storage, Type, codes};

/// Where a declaration stands.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Position {
    Statement,
    Member,
}

impl Parser<'_> {
    /// Whether a declaration comes next. It hardly takes a symbol table to tell:
    /// no expression has a name straight after a name or a `]`.
    #[inline]
    pub(super) fn at_declaration(&mut self) -> bool {
        match self.token.kind {
            _ if self.is_lost => false,
            TokenKind::Keyword(keyword) if keyword == flag(Flags::NONUNIFORM) => {
                !self.peek(1).is(Punct::LeftParen)
            }
            TokenKind::Keyword(Keyword::Template(_)) => {
                let ahead = self.after_template();
                !self.after_brackets(ahead).is(Punct::LeftParen)
            }
            TokenKind::Keyword(keyword) => {
                keyword.is_qualifier()
                    || matches!(
                        keyword,
                        Keyword::Struct | Keyword::DefaultPrecision | Keyword::Intrinsic(_)
                    )
            }
            TokenKind::Type(_) => !self.after_brackets(1).is(Punct::LeftParen),
            TokenKind::Word(_) | TokenKind::Unknown => {
                let next = self.after_brackets(1);
                if next.is(Punct::Comma) {
                    return self.at_struct_name();
                }
                // On a new line it is more likely the next statement, after a missing `;`.
                next.word().is_some()
                    && (self.peek(1).word().is_none()
                        || !next.marks.contains(Marks::STARTS_LINE)
                        || !self.peek(2).is(Punct::LeftParen))
            }
            _ => false,
        }
    }

    /// Only this tells `Light, sun;`, whose first declarator is empty, from a list of variables.
    #[cold]
    fn at_struct_name(&self) -> bool {
        self.token.word().is_some_and(|word| self.struct_names.contains(&word))
    }

    /// The first token from `ahead` on that is not inside square brackets.
    #[inline]
    fn after_brackets(&mut self, mut ahead: usize) -> Token {
        let mut depth = 0_usize;
        loop {
            let token = self.peek(ahead);
            match token.kind {
                TokenKind::Punct(Punct::LeftBracket) => depth += 1,
                TokenKind::End | TokenKind::Punct(Punct::Semicolon) => return token,
                _ if depth == 0 => return token,
                TokenKind::Punct(Punct::RightBracket) => depth -= 1,
                _ => {}
            }
            ahead += 1;
        }
    }

    /// If the next word is a keyword only of other versions, and is used as one, reports that
    /// and reads it as one. `flat in int x;` then gets one error, which names the version.
    #[inline]
    pub(super) fn adopt_missing_keyword(&mut self) {
        let Some(word) = self.token.word() else { return };
        let is_used_as_keyword = match self.peek(1).kind {
            TokenKind::Type(_) | TokenKind::Keyword(_) | TokenKind::Number(_) => true,
            TokenKind::Word(_) => {
                matches!(self.peek(2).kind, TokenKind::Word(_) | TokenKind::Punct(Punct::LeftBrace))
            }
            TokenKind::Punct(Punct::Less) => {
                matches!(self.peek(2).kind, TokenKind::Type(_)) && self.peek(3).is(Punct::Comma)
            }
            TokenKind::Punct(Punct::LeftParen) => {
                self.block_depth == 0 && &self.preprocessor.names[word] == "layout"
            }
            _ => false,
        };
        if is_used_as_keyword
            && let Some((kind @ TokenKind::Keyword(_), gate)) =
                keyword::lookup(&self.preprocessor.names[word])
        {
            let subject = format!("`{}`", &self.preprocessor.names[word]);
            self.report(gate.refuse(&self.preprocessor.language, self.token.span, &subject));
            self.token.kind = kind;
        } else if is_used_as_keyword {
            self.skip_undefined_macro(word);
        }
    }

    /// Reports and passes over a word that only a macro could give a meaning where it stands, as in
    /// `UNROLL for`. The rest is then read as it is meant.
    #[cold]
    fn skip_undefined_macro(&mut self, word: Symbol) {
        use Keyword::{Do, For, If, Switch, While};
        let next = self.peek(1);
        let goes_on = match next.kind {
            TokenKind::Keyword(next) => {
                next.is_qualifier() || [If, For, While, Do, Switch].contains(&next)
            }
            TokenKind::Type(ty) => ty == Type::Void || ty.scalar().is_some(),
            _ => false,
        };
        let text = &self.preprocessor.names[word];
        let is_macro_name = !text.contains(|letter: char| letter.is_ascii_lowercase());
        if !goes_on || !is_macro_name || next.marks.contains(Marks::STARTS_LINE) || self.is_lost {
            return;
        }
        let span = self.token.span;
        if self.preprocessor.record.unknown.is_empty() {
            self.report(codes::UNDECLARED.at(span, format!("there is no macro called `{text}`")));
            self.undefined_macros.push((span, word));
        }
        self.bump();
    }

    /// A declaration with its `;`, or a function definition.
    pub(super) fn declaration(&mut self) -> Declaration {
        self.declaration_at(Position::Statement)
    }

    fn declaration_at(&mut self, position: Position) -> Declaration {
        let start = self.token.span;
        let attributes = self.attributes();
        let qualifiers = self.qualifiers();
        let mut is_broken = false;
        let mut kind = match self.token.kind {
            TokenKind::Keyword(Keyword::DefaultPrecision) if qualifiers.is_empty() => {
                self.default_precision()
            }
            TokenKind::Punct(Punct::Semicolon) if !qualifiers.is_empty() => {
                DeclarationKind::Defaults
            }
            TokenKind::Punct(Punct::LeftBrace)
                if position == Position::Member && !qualifiers.is_empty() =>
            {
                let body = self.members();
                match self.eat_name().map(|name| self.declarator(name)) {
                    Some(instance) => DeclarationKind::NamelessBlock { body, instance },
                    None => DeclarationKind::Defaults,
                }
            }
            TokenKind::Word(symbol) if !qualifiers.is_empty() && !self.is_lost => {
                match self.peek(1).kind {
                    TokenKind::Punct(Punct::LeftBrace) => {
                        let name = Name { symbol, span: self.bump().span };
                        let body = self.members();
                        DeclarationKind::Block {
                            name,
                            body,
                            instance: self.eat_name().map(|name| self.declarator(name)),
                        }
                    }
                    TokenKind::Punct(Punct::Comma) if self.at_struct_name() => {
                        self.typed_declaration(position, &mut is_broken)
                    }
                    TokenKind::Punct(Punct::Comma | Punct::Semicolon) => {
                        DeclarationKind::Requalify(self.names("a variable's name"))
                    }
                    _ => self.typed_declaration(position, &mut is_broken),
                }
            }
            _ => self.typed_declaration(position, &mut is_broken),
        };
        if let DeclarationKind::Function(function) = &mut kind {
            function.attributes.first = attributes.first;
        }
        if !matches!(&kind, DeclarationKind::Function(function) if function.body.is_some()) {
            self.end_statement();
        }
        is_broken |= self.recover();
        Declaration { qualifiers, kind, span: self.since(start), is_broken }
    }

    /// `bool name = value`, as a loop's condition.
    pub(super) fn condition_declaration(&mut self) -> Declaration {
        let start = self.token.span;
        let (qualifiers, ty) = (self.qualifiers(), self.type_spec());
        let declarators: SmallVec<_> =
            self.name("a name").map(|name| self.declarator(name)).into_iter().collect();
        if declarators.iter().all(|it: &Declarator| it.initializer.is_none()) {
            self.expected("`=`");
        }
        Declaration {
            qualifiers,
            kind: DeclarationKind::Variables { ty, declarators },
            span: self.since(start),
            is_broken: self.is_lost,
        }
    }

    fn default_precision(&mut self) -> DeclarationKind {
        self.bump();
        if let TokenKind::Keyword(Keyword::Precision(precision)) = self.token.kind {
            self.bump();
            return DeclarationKind::Precision(precision, self.type_spec());
        }
        self.expected("`lowp`, `mediump` or `highp`");
        DeclarationKind::Defaults
    }

    fn typed_declaration(&mut self, position: Position, is_broken: &mut bool) -> DeclarationKind {
        let ty = self.type_spec();
        let mut declarators = SmallVec::new();
        let ends_struct = matches!(ty.name, TypeName::Struct(..))
            && self.token.marks.contains(Marks::STARTS_LINE)
            && self.token.word().is_none();
        if self.at(Punct::Semicolon) || ends_struct {
            return DeclarationKind::Variables { ty, declarators };
        }
        // The grammar lets the first declarator be empty, as in `float, shade;`.
        let starts_with_comma = position == Position::Statement && self.eat(Punct::Comma);
        while let Some(name) = self.name("a name") {
            if declarators.is_empty() && !starts_with_comma && self.eat(Punct::LeftParen) {
                let parameters = self.parameters();
                *is_broken = self.recover_from_parentheses();
                self.ast.skipped_names.extend(is_broken.then_some(name.symbol));
                let attributes = self.attributes();
                let body = self.at(Punct::LeftBrace).then(|| self.block());
                return DeclarationKind::Function(Box::new(Function {
                    result: ty,
                    name,
                    parameters,
                    attributes,
                    body,
                }));
            }
            declarators.push(self.declarator(name));
            if !self.eat(Punct::Comma) {
                break;
            }
        }
        DeclarationKind::Variables { ty, declarators }
    }

    fn declarator(&mut self, name: Name) -> Declarator {
        let dimensions = self.dimensions();
        let initializer = self.eat(Punct::Assign).then(|| self.initializer());
        Declarator { name, dimensions, initializer, span: self.since(name.span) }
    }

    #[inline]
    fn dimensions(&mut self) -> Vec<Dimension> {
        let mut dimensions = Vec::new();
        while self.at(Punct::LeftBracket) && self.is_within_nesting(dimensions.len() + 1, "arrays")
        {
            let start = self.bump().span;
            dimensions.push(Dimension {
                size: self.bracketed(Self::assignment),
                span: self.since(start),
            });
        }
        dimensions
    }

    /// Reads what follows a function's `(`.
    fn parameters(&mut self) -> Vec<Parameter> {
        let mut parameters = Vec::new();
        let mut is_due = !self.at(Punct::RightParen);
        while is_due {
            let (qualifiers, ty) = (self.qualifiers(), self.type_spec());
            let name = self.eat_name();
            parameters.push(Parameter { qualifiers, ty, name, dimensions: self.dimensions() });
            is_due = self.eat(Punct::Comma);
        }
        if !self.eat(Punct::RightParen) {
            self.expected("`,` or `)`");
        }
        parameters
    }

    pub(super) fn type_spec(&mut self) -> TypeSpec {
        let start = self.token.span;
        let name = match self.token.kind {
            _ if self.is_lost => TypeName::Builtin(Type::Error),
            TokenKind::Type(ty) => {
                self.bump();
                TypeName::Builtin(ty)
            }
            TokenKind::Word(symbol) => TypeName::Named(Name { symbol, span: self.bump().span }),
            TokenKind::Keyword(Keyword::Struct) => {
                self.bump();
                let name = self.eat_name();
                self.struct_names.extend(name.map(|it| it.symbol));
                TypeName::Struct(name, self.members())
            }
            TokenKind::Keyword(Keyword::Template(template)) => {
                self.bump();
                self.template_type(template)
            }
            TokenKind::Keyword(Keyword::Intrinsic(kind @ IntrinsicKind::Type)) => {
                self.bump();
                TypeName::Intrinsic(self.intrinsic(kind))
            }
            TokenKind::Unknown => {
                self.has_unknown = true;
                self.bump();
                TypeName::Builtin(Type::Error)
            }
            _ => {
                self.expected(if self.block_depth == 0 { "a declaration" } else { "a type" });
                TypeName::Builtin(Type::Error)
            }
        };
        TypeSpec { name, dimensions: self.dimensions(), span: self.since(start) }
    }

    fn members(&mut self) -> Box<Members> {
        let start = self.token.span;
        let (mut declarations, mut is_partial) = (Vec::new(), false);
        self.expect(Punct::LeftBrace);
        self.block_depth += 1;
        while !self.is_lost
            && self.is_within_nesting(self.block_depth - 1, "structs")
            && !self.eat(Punct::RightBrace)
        {
            if self.token.kind == TokenKind::End || self.at_function_definition() {
                self.expected("`}`");
            } else if self.skip_unknown_item() {
                is_partial = true;
            } else {
                let declaration = self.declaration_at(Position::Member);
                is_partial |= declaration.is_broken;
                declarations.push(declaration);
            }
        }
        self.block_depth -= 1;
        Box::new(Members {
            declarations,
            span: self.since(start),
            is_partial: is_partial || self.is_lost,
        })
    }

    #[inline]
    fn qualifiers(&mut self) -> Vec<Qualifier> {
        let mut qualifiers = Vec::new();
        loop {
            self.adopt_missing_keyword();
            match self.token.kind {
                TokenKind::Keyword(keyword) if keyword.is_qualifier() && !self.is_lost => {
                    qualifiers.push(self.qualifier(keyword))
                }
                _ => return qualifiers,
            }
        }
    }

    fn qualifier(&mut self, keyword: Keyword) -> Qualifier {
        let start = self.bump().span;
        let kind = match keyword {
            Keyword::Layout => QualifierKind::Layout(self.layout()),
            Keyword::Subroutine if self.eat(Punct::LeftParen) => {
                let types = self.names("a subroutine type");
                self.expect(Punct::RightParen);
                QualifierKind::Subroutine(types)
            }
            Keyword::Subroutine => QualifierKind::Subroutine(Vec::new()),
            Keyword::Intrinsic(kind) => QualifierKind::Intrinsic(self.intrinsic(kind)),
            _ => QualifierKind::Word(keyword),
        };
        Qualifier { kind, span: self.since(start) }
    }

    fn layout(&mut self) -> Vec<(Name, Option<ExprId>)> {
        let mut items = Vec::new();
        self.expect(Punct::LeftParen);
        loop {
            if self.token.kind == TokenKind::Keyword(Keyword::Storage(Storage::Shared)) {
                self.token.kind = TokenKind::Word(self.preprocessor.names.intern("shared"));
            }
            let Some(name) = self.name("a layout qualifier") else { break };
            items.push((name, self.eat(Punct::Assign).then(|| self.assignment())));
            if !self.eat(Punct::Comma) {
                break;
            }
        }
        self.expect(Punct::RightParen);
        items
    }

    /// One or more names between commas.
    fn names(&mut self, what: &str) -> Vec<Name> {
        let mut names = Vec::from_iter(self.name(what));
        while self.eat(Punct::Comma) {
            names.extend(self.name(what));
        }
        names
    }
}
