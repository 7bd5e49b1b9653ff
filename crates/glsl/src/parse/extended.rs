//! The syntax that extensions add: types with arguments, `spirv_…(…)`, attributes and casts.

use swizzle_core::List;

use super::Parser;
use crate::ast::*;
use crate::keyword::{Keyword, Template};
use crate::language::Extension::*;
use crate::token::{Punct, TokenKind};
use crate::{Gate, IntrinsicKind};

const ATTRIBUTES: Gate = Gate::with(&[
    EXT_control_flow_attributes,
    EXT_control_flow_attributes2,
    EXT_function_control_attributes,
    EXT_subgroup_uniform_control_flow,
    EXT_maximal_reconvergence,
    QCOM_multiple_wait_queues,
]);

/// Operators that bind no tighter than this end an argument of a type, as `>` has to.
const COMPARISON: u8 = 8;

impl Parser<'_> {
    /// Reads the `<…>` after `template`.
    pub(super) fn template_type(&mut self, template: Template) -> TypeName {
        let mut arguments = Vec::new();
        self.expect(Punct::Less);
        loop {
            arguments.push(self.nested(|this| this.binary(COMPARISON)));
            if !self.eat(Punct::Comma) {
                break;
            }
        }
        self.expect(Punct::Greater);
        if self.is_lost {
            return TypeName::Builtin(crate::Type::Error);
        }
        TypeName::Template(template, arguments)
    }

    /// How far ahead the token is that follows the `<…>` of the next one.
    pub(super) fn after_template(&mut self) -> usize {
        let mut depth = 0_isize;
        let mut ahead = 1;
        loop {
            match self.peek(ahead).kind {
                TokenKind::Punct(Punct::LeftParen) => depth += 1,
                TokenKind::Punct(Punct::RightParen) => depth -= 1,
                TokenKind::Punct(Punct::Greater) if depth <= 0 => return ahead + 1,
                TokenKind::End | TokenKind::Punct(Punct::Semicolon) => return ahead,
                _ => {}
            }
            ahead += 1;
        }
    }

    /// Reads the `(…)` after a word such as `spirv_decorate`.
    pub(super) fn intrinsic(&mut self, kind: IntrinsicKind) -> Box<Intrinsic> {
        let start = self.previous;
        let (mut named, mut operands) = (Vec::new(), Vec::new());
        self.expect(Punct::LeftParen);
        loop {
            if self.peek(1).is(Punct::Assign)
                && let Some(name) = self.eat_name()
            {
                self.bump();
                named.push((name, self.value_or_list()));
            } else {
                let is_id = self.eat_keyword(Keyword::IntrinsicId);
                operands.push(IntrinsicOperand { is_id, value: self.nested(Self::assignment) });
            }
            if !self.eat(Punct::Comma) {
                break;
            }
        }
        self.expect(Punct::RightParen);
        Box::new(Intrinsic { kind, named, operands, span: self.since(start) })
    }

    /// `a` or `[a, b]`
    fn value_or_list(&mut self) -> Vec<ExprId> {
        let is_list = self.eat(Punct::LeftBracket);
        let mut values = vec![self.nested(Self::assignment)];
        if is_list {
            while self.eat(Punct::Comma) {
                values.push(self.nested(Self::assignment));
            }
            self.expect(Punct::RightBracket);
        }
        values
    }

    #[inline]
    pub(super) fn at_attributes(&mut self) -> bool {
        self.at(Punct::LeftBracket) && self.peek(1).is(Punct::LeftBracket)
    }

    /// Reads `[[unroll]]` and its like, if they come next.
    #[inline]
    pub(super) fn attributes(&mut self) -> Attributes {
        let first = self.ast.attributes.len() as u32;
        while self.at_attributes() {
            self.attribute_list();
        }
        Attributes { first, end: self.ast.attributes.len() as u32 }
    }

    fn attribute_list(&mut self) {
        let start = self.bump().span.to(self.bump().span);
        if !self.preprocessor.language.allows(&ATTRIBUTES) {
            self.report(ATTRIBUTES.refuse(&self.preprocessor.language, start, "attributes"));
        }
        while let Some(name) = self.name("an attribute") {
            let value = self.at(Punct::LeftParen).then(|| self.parenthesized());
            self.ast.attributes.push(Attribute { name, value });
            if !self.eat(Punct::Comma) {
                break;
            }
        }
        self.expect(Punct::RightBracket);
        self.expect(Punct::RightBracket);
    }

    /// Whether `(type)` comes next, where `GL_NV_explicit_typecast` makes it a cast.
    pub(super) fn at_cast(&mut self) -> bool {
        if !self.preprocessor.language.extensions.has(NV_explicit_typecast)
            || !self.peek(2).is(Punct::RightParen)
        {
            return false;
        }
        let starts_value = matches!(
            self.peek(3).kind,
            TokenKind::Word(_)
                | TokenKind::Number(_)
                | TokenKind::Type(_)
                | TokenKind::Punct(Punct::LeftParen)
        );
        match self.peek(1).kind {
            TokenKind::Type(_) => true,
            TokenKind::Word(_) => starts_value,
            _ => false,
        }
    }

    /// A cast is a call of the type's constructor.
    pub(super) fn cast(&mut self) -> (ExprId, List<Expr>) {
        let (ty, operand) = (self.parenthesized(), self.nested(Self::unary));
        (ty, self.ast.expression_lists.push(&[operand]))
    }
}
