//! What an expression gives, as far as the scripts tell without being run.

use std::rc::Rc;

use oxc_ast::AstKind;
use oxc_ast::ast::{
    ArrayExpression, Class, Expression, FormalParameters, NewExpression, ObjectExpression,
    RegExpLiteral,
};
use oxc_semantic::NodeId;

use super::module::Module;
use crate::text::Text;

#[derive(Clone)]
pub enum Value<'a> {
    Unknown,
    /// Parts of it may be unknown.
    Text(Text),
    Number(f64),
    Flag(bool),
    /// `null` or `undefined`.
    Nothing,
    Pattern(&'a RegExpLiteral<'a>),
    Object(&'a ObjectExpression<'a>, Context<'a>),
    Array(&'a ArrayExpression<'a>, Context<'a>),
    /// A function or an arrow function.
    Function(AstKind<'a>, Context<'a>),
    Class(&'a Class<'a>, Context<'a>),
    /// `this`, in a class.
    This(&'a Class<'a>, Context<'a>),
    Instance(&'a NewExpression<'a>, Context<'a>),
    /// All that a script exports.
    Exports(Rc<Module<'a>>),
    /// A global, or something of a package, by the names that lead to it: `THREE.ShaderChunk.common`.
    Outside(Vec<&'a str>),
    /// An element of a page, with its content.
    Element(Text),
    /// What Three.js hands to `onBeforeCompile`: the vertex and the fragment shader.
    ShaderSources(Rc<[Text; 2]>),
}

/// Where an expression stands, and the calls that have led there.
#[derive(Clone)]
pub struct Context<'a> {
    pub module: Rc<Module<'a>>,
    pub call: Option<Rc<Call<'a>>>,
}

pub struct Call<'a> {
    pub function: NodeId,
    pub arguments: Vec<Argument<'a>>,
    /// The call of the function around this one.
    pub outer: Option<Rc<Call<'a>>>,
}

#[derive(Clone)]
pub enum Argument<'a> {
    /// It is worked out when it is needed.
    Written(Written<'a>),
    Given(Value<'a>),
}

#[derive(Clone)]
pub struct Written<'a> {
    pub expression: &'a Expression<'a>,
    pub context: Context<'a>,
}

impl<'a> Context<'a> {
    pub fn at_top_of(module: Rc<Module<'a>>) -> Context<'a> {
        Context { module, call: None }
    }

    pub fn written(&self, expression: &'a Expression<'a>) -> Written<'a> {
        Written { expression, context: self.clone() }
    }

    pub fn calling(&self, function: AstKind<'a>, arguments: Vec<Argument<'a>>) -> Context<'a> {
        let call = Call { function: function.node_id(), arguments, outer: self.call.clone() };
        Context { module: self.module.clone(), call: Some(Rc::new(call)) }
    }

    pub fn arguments(&self, written: &'a [oxc_ast::ast::Argument<'a>]) -> Vec<Argument<'a>> {
        let plain = written.iter().map_while(|argument| argument.as_expression());
        let mut arguments: Vec<_> = plain.map(|it| Argument::Written(self.written(it))).collect();
        if arguments.len() < written.len() {
            // A spread stands for any number of them.
            arguments.extend(std::iter::repeat_n(Argument::Given(Value::Unknown), 8));
        }
        arguments
    }
}

impl Written<'_> {
    pub fn place(&self) -> swizzle_core::Span {
        self.context.module.place(oxc_span::GetSpan::span(self.expression))
    }
}

impl Value<'_> {
    /// `None` if it can't be told.
    pub fn is_truthy(&self) -> Option<bool> {
        match self {
            Value::Unknown | Value::Outside(_) => None,
            Value::Text(text) if text.is_unknown() => None,
            Value::Text(text) => Some(text.len() > 0),
            Value::Number(number) => Some(*number != 0.0),
            Value::Flag(flag) => Some(*flag),
            Value::Nothing => Some(false),
            _ => Some(true),
        }
    }
}

pub fn parameters_of(function: AstKind<'_>) -> Option<&FormalParameters<'_>> {
    match function {
        AstKind::Function(function) => Some(&function.params),
        AstKind::ArrowFunctionExpression(arrow) => Some(&arrow.params),
        _ => None,
    }
}
