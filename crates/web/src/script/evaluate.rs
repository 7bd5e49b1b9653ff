//! Works out what an expression gives. Whatever depends on the running program is unknown.
//!
//! `variables` follows names, `objects` properties, `calls` functions and `imports` other files.

use std::rc::Rc;

use oxc_allocator::Allocator;
use oxc_ast::AstKind;
use oxc_ast::ast::{
    BinaryExpression, BinaryOperator, Expression, LogicalExpression, LogicalOperator,
    TemplateLiteral, UnaryOperator,
};
use oxc_span::GetSpan;
use rustc_hash::FxHashMap;
use swizzle_core::{FileId, SourceMap, Span, limits};

use super::literal;
use super::module::Module;
use super::value::{Context, Value, Written};
use crate::Host;
use crate::text::Text;

/// Constants that double at each step run out of these, and become unknown.
const BYTES: usize = limits::SOURCE_BYTES;
pub const BYTES_A_STEP: usize = 64;
/// Each level takes several frames of the stack.
const DEEPEST: usize = 160;

pub struct Evaluator<'a, 's> {
    pub allocator: &'a Allocator,
    pub sources: &'s mut SourceMap,
    pub host: &'s dyn Host,
    /// `None` for one that can't be parsed.
    pub modules: FxHashMap<FileId, Option<Rc<Module<'a>>>>,
    /// The GLSL files that have been imported.
    pub shader_files: Vec<FileId>,
    pub observations: Observations,
    depth: usize,
    pub bytes_left: usize,
}

/// What has been met since these were last taken.
#[derive(Default)]
pub struct Observations {
    /// Whether a step that has a condition was taken for granted.
    pub has_conditions: bool,
    /// Whether a `replace` may have changed more than is known.
    pub has_unknown_replacement: bool,
    /// What `replace` looked for in vain, in text that is wholly known.
    pub missed_searches: Vec<(String, Span)>,
}

/// As JavaScript prints it, if that is without an exponent.
fn number_text(number: f64) -> Option<String> {
    (number == 0.0 || (1e-6..1e21).contains(&number.abs())).then(|| (number + 0.0).to_string())
}

impl<'a, 's> Evaluator<'a, 's> {
    pub fn new(allocator: &'a Allocator, sources: &'s mut SourceMap, host: &'s dyn Host) -> Self {
        let (modules, shader_files, observations) = Default::default();
        let (depth, bytes_left) = (0, BYTES);
        Evaluator {
            allocator,
            sources,
            host,
            modules,
            shader_files,
            observations,
            depth,
            bytes_left,
        }
    }

    /// Runs `work` one level deeper, unless that is too deep or too much.
    pub fn nested(&mut self, work: impl FnOnce(&mut Self) -> Value<'a>) -> Value<'a> {
        if self.depth >= DEEPEST || self.bytes_left < BYTES_A_STEP {
            return Value::Unknown;
        }
        self.bytes_left -= BYTES_A_STEP;
        self.depth += 1;
        let value = work(self);
        self.depth -= 1;
        if let Value::Text(text) = &value {
            self.bytes_left = self.bytes_left.saturating_sub(text.len());
        }
        value
    }

    pub fn value(&mut self, expression: &'a Expression<'a>, context: &Context<'a>) -> Value<'a> {
        self.value_of_node(AstKind::from_expression(expression.get_inner_expression()), context)
    }

    pub fn value_of(&mut self, written: &Written<'a>) -> Value<'a> {
        self.value(written.expression, &written.context)
    }

    pub fn value_of_node(&mut self, node: AstKind<'a>, context: &Context<'a>) -> Value<'a> {
        self.nested(|this| this.evaluate(node, context))
    }

    fn evaluate(&mut self, node: AstKind<'a>, context: &Context<'a>) -> Value<'a> {
        match node {
            AstKind::StringLiteral(string) => {
                let mut text = Text::default();
                add_literal(&mut text, &context.module, string.span.shrink(1));
                Value::Text(text)
            }
            AstKind::TemplateLiteral(template) => self.template(template, context),
            // The tags that shaders have only join the parts.
            AstKind::TaggedTemplateExpression(tagged) => self.template(&tagged.quasi, context),
            AstKind::NumericLiteral(number) => Value::Number(number.value),
            AstKind::BooleanLiteral(flag) => Value::Flag(flag.value),
            AstKind::NullLiteral(_) => Value::Nothing,
            AstKind::RegExpLiteral(pattern) => Value::Pattern(pattern),
            AstKind::ObjectExpression(object) => Value::Object(object, context.clone()),
            AstKind::ArrayExpression(array) => Value::Array(array, context.clone()),
            AstKind::NewExpression(new) => Value::Instance(new, context.clone()),
            AstKind::Class(class) => Value::Class(class, context.clone()),
            AstKind::Function(_) | AstKind::ArrowFunctionExpression(_) => {
                Value::Function(node, context.clone())
            }
            AstKind::ThisExpression(_) => match context.module.class_around(node) {
                Some(class) => Value::This(class, context.clone()),
                None => Value::Unknown,
            },
            AstKind::IdentifierReference(name) => self.variable(name, context),
            AstKind::StaticMemberExpression(member) => {
                self.member(node, &member.object, member.property.name.as_str(), context)
            }
            AstKind::ComputedMemberExpression(member) => {
                match self.value(&member.expression, context) {
                    Value::Text(key) if !key.has_unknown() => {
                        let key = self.allocator.alloc_str(key.as_str());
                        self.member(node, &member.object, key, context)
                    }
                    _ => Value::Unknown,
                }
            }
            AstKind::CallExpression(call) => self.call(call, context),
            AstKind::ChainExpression(chain) => match chain.expression.as_member_expression() {
                Some(oxc_ast::ast::MemberExpression::StaticMemberExpression(member)) => {
                    self.evaluate(AstKind::StaticMemberExpression(member), context)
                }
                _ => Value::Unknown,
            },
            AstKind::AssignmentExpression(it) if it.operator.is_assign() => {
                self.value(&it.right, context)
            }
            AstKind::BinaryExpression(binary) => self.binary(binary, context),
            AstKind::LogicalExpression(logical) => self.logical(logical, context),
            AstKind::ConditionalExpression(choice) => {
                match self.value(&choice.test, context).is_truthy() {
                    Some(true) => self.value(&choice.consequent, context),
                    Some(false) => self.value(&choice.alternate, context),
                    None => Value::Unknown,
                }
            }
            AstKind::UnaryExpression(unary) => {
                match (unary.operator, self.value(&unary.argument, context)) {
                    (UnaryOperator::UnaryNegation, Value::Number(number)) => Value::Number(-number),
                    (UnaryOperator::LogicalNot, value) => {
                        value.is_truthy().map_or(Value::Unknown, |it| Value::Flag(!it))
                    }
                    _ => Value::Unknown,
                }
            }
            _ => Value::Unknown,
        }
    }

    /// The text that `value` becomes in a string. `place` is where it comes from.
    pub fn text_of(&mut self, value: Value<'a>, place: Span) -> Text {
        let made = match value {
            Value::Text(text) => return text,
            Value::Number(number) => number_text(number),
            Value::Flag(flag) => Some(flag.to_string()),
            _ => None,
        };
        made.map_or_else(|| Text::unknown(place), |made| Text::made(place, &made))
    }

    pub fn text(&mut self, expression: &'a Expression<'a>, context: &Context<'a>) -> Text {
        let value = self.value(expression, context);
        self.text_of(value, context.module.place(expression.span()))
    }

    fn template(&mut self, template: &'a TemplateLiteral<'a>, context: &Context<'a>) -> Value<'a> {
        let mut text = Text::default();
        for (index, quasi) in template.quasis.iter().enumerate() {
            add_literal(&mut text, &context.module, quasi.span);
            if let Some(inserted) = template.expressions.get(index) {
                text.append(&self.text(inserted, context));
            }
        }
        Value::Text(text)
    }

    fn binary(&mut self, binary: &'a BinaryExpression<'a>, context: &Context<'a>) -> Value<'a> {
        if binary.operator == BinaryOperator::Addition {
            return self.sum(binary, context);
        }
        let operands = (self.value(&binary.right, context), self.value(&binary.left, context));
        let (Value::Number(right), Value::Number(left)) = operands else { return Value::Unknown };
        match binary.operator {
            BinaryOperator::Subtraction => Value::Number(left - right),
            BinaryOperator::Multiplication => Value::Number(left * right),
            BinaryOperator::Division => Value::Number(left / right),
            BinaryOperator::LessThan => Value::Flag(left < right),
            BinaryOperator::LessEqualThan => Value::Flag(left <= right),
            BinaryOperator::GreaterThan => Value::Flag(left > right),
            BinaryOperator::GreaterEqualThan => Value::Flag(left >= right),
            _ => Value::Unknown,
        }
    }

    /// `a + b + …`, which may have any length.
    fn sum(&mut self, whole: &'a BinaryExpression<'a>, context: &Context<'a>) -> Value<'a> {
        let (mut operands, mut first) = (vec![&whole.right], &whole.left);
        while let Expression::BinaryExpression(sum) = first
            && sum.operator == BinaryOperator::Addition
        {
            operands.push(&sum.right);
            first = &sum.left;
        }
        let (mut total, mut extent) = (self.value(first, context), first.span());
        for operand in operands.into_iter().rev() {
            let place = |span| context.module.place(span);
            total = match (total, self.value(operand, context)) {
                (Value::Number(left), Value::Number(right)) => Value::Number(left + right),
                (left @ Value::Text(_), right) | (left, right @ Value::Text(_)) => {
                    let mut text = self.text_of(left, place(extent));
                    text.append(&self.text_of(right, place(operand.span())));
                    Value::Text(text)
                }
                _ => Value::Unknown,
            };
            extent = extent.merge(operand.span());
        }
        total
    }

    fn logical(&mut self, logical: &'a LogicalExpression<'a>, context: &Context<'a>) -> Value<'a> {
        let left = self.value(&logical.left, context);
        let Some(is_truthy) = left.is_truthy() else { return Value::Unknown };
        let takes_right = match logical.operator {
            LogicalOperator::And => is_truthy,
            LogicalOperator::Or => !is_truthy,
            LogicalOperator::Coalesce => matches!(left, Value::Nothing),
        };
        if takes_right { self.value(&logical.right, context) } else { left }
    }
}

fn add_literal(text: &mut Text, module: &Module, inside: oxc_span::Span) {
    literal::unescape(text, module.text(inside), module.place(inside));
}
