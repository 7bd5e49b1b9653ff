//! Works out the text that an expression gives, as far as its own file tells.

use oxc_ast::ast::{
    BinaryOperator, CallExpression, Expression, ObjectExpression, ObjectPropertyKind,
    TemplateLiteral, UnaryOperator,
};
use oxc_span::{GetSpan, Span};
use swizzle_core::{Source, limits};

use super::survey::{Meaning, Survey, last_name, sole_result};
use super::{literal, place};
use crate::text::Text;

/// Constants that double at each step run out of these, and become unknown.
const BYTES: usize = limits::SOURCE_BYTES;
const BYTES_A_STEP: usize = 32;

pub struct Evaluator<'a> {
    pub source: &'a Source,
    pub survey: &'a Survey<'a>,
    /// Where each string literal that was read starts.
    pub literals: Vec<u32>,
    depth: usize,
    bytes_left: usize,
}

impl<'a> Evaluator<'a> {
    pub fn new(source: &'a Source, survey: &'a Survey<'a>) -> Evaluator<'a> {
        Evaluator { source, survey, literals: Vec::new(), depth: 0, bytes_left: BYTES }
    }

    /// Runs `work` one level deeper, unless that is too deep or too much.
    fn nested<T>(&mut self, work: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        if self.depth >= limits::NESTING {
            return None;
        }
        self.bytes_left = self.bytes_left.checked_sub(BYTES_A_STEP)?;
        self.depth += 1;
        let result = work(self);
        self.depth -= 1;
        result
    }

    /// Follows names and properties to the expression that gives the value.
    pub fn resolve(&mut self, expression: &'a Expression<'a>) -> Meaning<'a> {
        let expression = expression.get_inner_expression();
        let next = self.nested(|this| match (expression, expression.as_member_expression()) {
            (Expression::Identifier(name), _) => {
                Some(this.follow(this.survey.meaning(&name.name, name.span)))
            }
            (_, Some(member)) => {
                let key = member.static_property_name()?;
                match this.resolve(member.object()) {
                    _ if this.survey.changed.contains(&(last_name(member.object()), key)) => None,
                    Meaning::Value(Expression::ObjectExpression(object)) => {
                        let value = property(object, key)?;
                        Some(this.resolve(value))
                    }
                    import @ Meaning::Import(_) => Some(import),
                    _ => None,
                }
            }
            _ => Some(Meaning::Value(expression)),
        });
        next.unwrap_or(Meaning::Other)
    }

    fn follow(&mut self, meaning: Meaning<'a>) -> Meaning<'a> {
        if let Meaning::Value(value) = meaning { self.resolve(value) } else { meaning }
    }

    pub fn text(&mut self, expression: &'a Expression<'a>) -> Text {
        let known = self.nested(|this| {
            let text = this.known_text(expression)?;
            this.bytes_left = this.bytes_left.saturating_sub(text.len());
            Some(text)
        });
        known.unwrap_or_else(|| Text::unknown(place(self.source, expression.span())))
    }

    fn known_text(&mut self, expression: &'a Expression<'a>) -> Option<Text> {
        let Meaning::Value(value) = self.resolve(expression) else { return None };
        let mut text = Text::default();
        match value {
            Expression::StringLiteral(string) => self.literal(&mut text, string.span.shrink(1)),
            Expression::TemplateLiteral(template) => self.template(&mut text, template),
            Expression::TaggedTemplateExpression(tagged) if last_name(&tagged.tag) == "glsl" => {
                self.template(&mut text, &tagged.quasi)
            }
            Expression::CallExpression(call) => match self.result_of(&call.callee) {
                Some(result) => return Some(self.text(result)),
                None => return self.method(call),
            },
            Expression::BooleanLiteral(flag) => {
                text.make(place(self.source, expression.span()), flag.as_str())
            }
            _ => match self.number(value) {
                Some(number) => {
                    text.make(place(self.source, expression.span()), &number.to_string())
                }
                None => return self.concatenation(value),
            },
        }
        Some(text)
    }

    /// What a function of one statement returns. Its parameters are unknown in there.
    fn result_of(&mut self, function: &'a Expression<'a>) -> Option<&'a Expression<'a>> {
        match self.resolve(function) {
            Meaning::Returns(result) => Some(result),
            Meaning::Value(Expression::ArrowFunctionExpression(arrow)) => {
                arrow.get_expression().or_else(|| sole_result(arrow.get_function_body()?))
            }
            Meaning::Value(Expression::FunctionExpression(function)) => {
                sole_result(function.body.as_ref()?)
            }
            _ => None,
        }
    }

    pub fn literal(&mut self, text: &mut Text, inside: Span) {
        self.literals.push(inside.start);
        literal::unescape(text, inside.source_text(&self.source.text), place(self.source, inside));
    }

    fn template(&mut self, text: &mut Text, template: &'a TemplateLiteral<'a>) {
        for (index, quasi) in template.quasis.iter().enumerate() {
            self.literal(text, quasi.span);
            if let Some(inserted) = template.expressions.get(index) {
                text.append(&self.text(inserted));
            }
        }
    }

    /// `a + b + …`, if it is known to join strings. What stands before the first may be a sum.
    fn concatenation(&mut self, whole: &'a Expression<'a>) -> Option<Text> {
        let (mut operands, mut rest) = (Vec::new(), whole);
        while let Expression::BinaryExpression(sum) = rest
            && sum.operator == BinaryOperator::Addition
        {
            operands.push(&sum.right);
            rest = &sum.left;
        }
        let second = *operands.last()?;
        let starts_with_string = [rest, second].into_iter().any(|operand| self.is_string(operand));
        let mut text = if starts_with_string {
            self.text(rest)
        } else {
            Text::unknown(place(self.source, rest.span().merge(operands.pop()?.span())))
        };
        operands.into_iter().rev().for_each(|operand| text.append(&self.text(operand)));
        Some(text)
    }

    fn is_string(&mut self, expression: &'a Expression<'a>) -> bool {
        matches!(self.resolve(expression), Meaning::Value(value) if self.number(value).is_none())
    }

    /// A number that JavaScript prints without an exponent.
    fn number(&mut self, expression: &'a Expression<'a>) -> Option<f64> {
        let number = self.nested(|this| match this.resolve(expression) {
            Meaning::Value(Expression::NumericLiteral(number)) => Some(number.value),
            Meaning::Value(Expression::UnaryExpression(unary))
                if unary.operator == UnaryOperator::UnaryNegation =>
            {
                Some(0.0 - this.number(&unary.argument)?)
            }
            Meaning::Value(Expression::BinaryExpression(binary)) => {
                let (right, left) = (this.number(&binary.right)?, this.number(&binary.left)?);
                match binary.operator {
                    BinaryOperator::Addition => Some(left + right),
                    BinaryOperator::Subtraction => Some(left - right),
                    BinaryOperator::Multiplication => Some(left * right),
                    BinaryOperator::Division => Some(left / right),
                    _ => None,
                }
            }
            _ => None,
        })?;
        (number == 0.0 || (1e-6..1e21).contains(&number.abs())).then_some(number)
    }

    /// `lines.join(…)`, `text.trim()` and `text.replace("…", …)`.
    fn method(&mut self, call: &'a CallExpression<'a>) -> Option<Text> {
        let member = call.callee.as_member_expression()?;
        let arguments = call
            .arguments
            .iter()
            .map(|argument| argument.as_expression())
            .collect::<Option<Vec<_>>>()?;
        match (member.static_property_name()?, &arguments[..]) {
            ("join", &[separator]) => {
                let Meaning::Value(Expression::ArrayExpression(array)) =
                    self.resolve(member.object())
                else {
                    return None;
                };
                // An array with a name may have been pushed to.
                if !matches!(member.object(), Expression::ArrayExpression(_))
                    && self.survey.mentioned.contains("push")
                {
                    return None;
                }
                let (separator, mut text) = (self.text(separator), Text::default());
                for (index, element) in array.elements.iter().enumerate() {
                    let part = element
                        .as_expression()
                        .map(|it| self.text(it))
                        .unwrap_or_else(|| Text::unknown(place(self.source, element.span())));
                    text.append(&part);
                    if index + 1 < array.elements.len() {
                        text.make(
                            swizzle_core::Span::at(place(self.source, element.span()).end),
                            separator.as_str(),
                        );
                    }
                }
                Some(text)
            }
            ("trim", []) => {
                let text = self.text(member.object());
                let start = text.len() - text.as_str().trim_start().len();
                Some(text.part(start..text.as_str().trim_end().len().max(start)))
            }
            (
                method @ ("replace" | "replaceAll"),
                &[Expression::StringLiteral(pattern), replacement],
            ) if !pattern.value.is_empty() => {
                let text = self.text(member.object());
                if !text.as_str().contains(pattern.value.as_str()) {
                    return Some(text);
                }
                let replacement = self.text(replacement);
                let found = text
                    .as_str()
                    .match_indices(pattern.value.as_str())
                    .map(|(at, old)| (at..at + old.len(), ()));
                let most = if method == "replace" {
                    1
                } else {
                    self.bytes_left / (replacement.len() + BYTES_A_STEP)
                };
                Some(text.replacing(found.take(most), |new, _, ()| new.append(&replacement)))
            }
            _ => None,
        }
    }
}

/// The value of `key`, unless a spread after it may replace it.
fn property<'a>(object: &'a ObjectExpression<'a>, key: &str) -> Option<&'a Expression<'a>> {
    let mut properties = object.properties.iter().rev().map_while(ObjectPropertyKind::as_property);
    properties
        .find(|property| property.key.is_specific_static_name(key))
        .map(|property| &property.value)
}
