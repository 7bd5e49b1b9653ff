//! What a call calls, and which argument goes where.

use smallvec::SmallVec;
use swizzle_core::{Span, Symbol};
use swizzle_graph::catalog::Namespace;

use super::scope::{Access, Meaning};
use super::value::Value;
use super::{Binder, intrinsics, textures};
use crate::codes::*;
use crate::syntax::tree::*;
use crate::types::{Type, hlsl_spelling};

/// What is done with an expression's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Usage {
    Value,
    Statement,
    /// It is a call, and one of its outputs or members is taken.
    Selected(Selection),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Selection {
    /// `.name`, or the 1.x `Output = name`.
    Member(Name),
    /// The 1.x `OutputIndex = 1`.
    Position(usize, Span),
}

/// An argument, under the name that the callee knows it by.
#[derive(Clone, Copy, Debug)]
pub struct Given<'a> {
    pub key: Key<'a>,
    /// Of its name, or of its value if it has none.
    pub span: Span,
    pub value: ExprId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key<'a> {
    Next,
    Name(&'a str),
    Pin(u32),
}

impl Given<'_> {
    /// Whether it has one of the names that 1.x matches in any case.
    pub fn is_named(&self, names: &[&str]) -> bool {
        matches!(self.key, Key::Name(key) if names.iter().any(|name| name.eq_ignore_ascii_case(key)))
    }
}

pub type Arguments<'a> = SmallVec<[Given<'a>; 4]>;

impl<'a> Binder<'a> {
    pub(super) fn given(&self, arguments: &[Argument]) -> Arguments<'a> {
        let given = arguments.iter().map(|&Argument { label, value }| match label {
            Label::None => Given { key: Key::Next, span: self.span(value), value },
            Label::Named(name) => {
                Given { key: Key::Name(self.text(name.symbol)), span: name.span, value }
            }
            Label::Pin(index, span) => Given { key: Key::Pin(index), span, value },
        });
        given.collect()
    }

    /// The namespace that `expr` names, unless a variable hides it.
    pub(super) fn namespace(&self, expr: ExprId) -> Option<Namespace> {
        let ExprKind::Name(symbol) = self.expr(expr).kind else { return None };
        Namespace::named(self.text(symbol))
            .filter(|_| self.local(symbol).is_none() && self.items[symbol.index()].is_none())
    }

    pub(super) fn call(
        &mut self,
        callee: ExprId,
        arguments: &'a [Argument],
        span: Span,
        usage: Usage,
    ) -> Value {
        let Expr { kind, span: callee_span } = self.expr(callee);
        let value = match *kind {
            ExprKind::Name(symbol) => {
                return self.named_call(symbol, *callee_span, arguments, span, usage);
            }
            ExprKind::Member(base, name) => match self.namespace(base) {
                Some(namespace) => self.node_call(namespace, name, arguments, span, usage),
                None => self.method_call(base, name, arguments, span),
            },
            _ if self.value(callee) == Value::Error => Value::Error,
            _ => self.error(DSH4208.at(*callee_span, "this can't be called")),
        };
        self.used(value, usage, span)
    }

    /// Takes the member that follows a call, if one does.
    pub(super) fn used(&mut self, value: Value, usage: Usage, span: Span) -> Value {
        match usage {
            Usage::Selected(Selection::Member(name)) => {
                self.member_of(value, name, span.to(name.span))
            }
            _ => value,
        }
    }

    fn method_call(
        &mut self,
        base: ExprId,
        name: Name,
        arguments: &[Argument],
        span: Span,
    ) -> Value {
        let (object, text) = (self.value(base), self.text(name.symbol));
        self.index_members(object.ty(), name);
        match (object.ty(), textures::method(text)) {
            (Type::Error, _) => self.check_arguments(&self.given(arguments)),
            (Type::Texture(_), Some(method)) => {
                self.index_method(method, name, arguments, span);
                self.sample((object, self.span(base)), method, &self.given(arguments), span).into()
            }
            (ty, _) => {
                let error = DSH4208
                    .at(name.span, format!("a `{}` has no method `{text}`", self.type_name(ty)));
                let methods = textures::METHODS.iter().filter(|_| matches!(ty, Type::Texture(_)));
                self.error(self.suggesting(error, text, methods.map(|method| method.name)))
            }
        }
    }

    /// Checks the arguments of a call that has an error, where they can only be values.
    pub(super) fn check_arguments(&mut self, arguments: &[Given]) -> Value {
        for given in arguments {
            match self.expr(given.value).kind {
                ExprKind::Text(_) => {}
                ExprKind::Name(symbol) => {
                    _ = self.meaning(Name { symbol, span: self.span(given.value) })
                }
                _ if self.is_path_call(given.value) => {}
                _ => _ = self.value(given.value),
            }
        }
        Value::Error
    }

    fn named_call(
        &mut self,
        symbol: Symbol,
        at: Span,
        arguments: &'a [Argument],
        span: Span,
        usage: Usage,
    ) -> Value {
        let (name, text) = (Name { symbol, span: at }, self.text(symbol));
        let value = if let Some(ty) = self.find_type(name) {
            self.construct(ty, arguments, span)
        } else if let Some(intrinsic) = self.find_intrinsic(name) {
            self.index_intrinsic(intrinsic, name, arguments, span);
            self.intrinsic(intrinsic, &self.given(arguments), span).into()
        } else if let Some(value) = self.legacy_built_in(text, arguments, span) {
            value
        } else {
            match (self.meaning(name), textures::function(text), arguments) {
                (Some(Meaning::Item(Item::Function(id))), ..) => {
                    return self.function_call(id, arguments, span, usage);
                }
                (Some(Meaning::Item(Item::Global(id))), ..)
                    if matches!(self.tree.globals[id].storage, Storage::Node(_)) =>
                {
                    self.node_property(id, Some(arguments), span)
                }
                (Some(Meaning::Local(_)), ..)
                    if let Some(Item::Function(id)) = self.items[symbol.index()] =>
                {
                    return self.function_call(id, arguments, span, usage);
                }
                (None, Some(method), [texture, rest @ ..]) => {
                    let texture = (self.value(texture.value), self.span(texture.value));
                    self.sample(texture, method, &self.given(rest), span).into()
                }
                (meaning, ..) => self.unknown_function(name, meaning.is_some(), arguments, span),
            }
        };
        self.used(value, usage, span)
    }

    fn find_intrinsic(&mut self, name: Name) -> Option<&'static intrinsics::Intrinsic> {
        let text = self.text(name.symbol);
        intrinsics::find(text).or_else(|| {
            let is_legacy = self.is_legacy();
            if let Some(intrinsic) = intrinsics::glsl_name(text) {
                match is_legacy {
                    true => self.tolerate(&DSH5277, name.span, text, intrinsic.name),
                    false => self.refuse_glsl(name, intrinsic.name),
                }
                return Some(intrinsic);
            }
            let lower = (is_legacy && self.items[name.symbol.index()].is_none())
                .then(|| text.to_ascii_lowercase())?;
            let intrinsic = intrinsics::find(&lower).or_else(|| intrinsics::glsl_name(&lower))?;
            self.tolerate(&DSH5275, name.span, text, intrinsic.name);
            Some(intrinsic)
        })
    }

    #[cold]
    fn unknown_function(
        &mut self,
        name: Name,
        is_declared: bool,
        arguments: &[Argument],
        span: Span,
    ) -> Value {
        let text = self.text(name.symbol);
        if hlsl_spelling(text).is_some() {
            let ty = self.resolve_type(name);
            return self.construct(ty, arguments, span);
        }
        if self.is_lost_name(name) {
            return self.call_of_lost_function(arguments);
        }
        let message = format!(
            "`{text}` is not {}",
            if is_declared { "a function" } else { "a known function" }
        );
        let functions =
            self.tree.functions.as_slice().iter().map(|function| self.text(function.name.symbol));
        let known = functions
            .chain(intrinsics::ALL.iter().map(|intrinsic| intrinsic.name))
            .chain(["float2", "float3", "float4"]);
        self.report(self.suggesting(DSH4208.at(name.span, message), text, known));
        self.check_arguments(&self.given(arguments))
    }

    /// Any argument of a function whose declaration is damaged may be an output.
    fn call_of_lost_function(&mut self, arguments: &[Argument]) -> Value {
        for argument in arguments {
            let mut target = argument.value;
            while let ExprKind::Member(base, _) | ExprKind::Index(base, _) = self.expr(target).kind
            {
                target = base;
            }
            let ExprKind::Name(symbol) = self.expr(target).kind else { continue };
            let name = Name { symbol, span: self.span(target) };
            match self.meaning(name) {
                Some(Meaning::Local(slot)) => self.scopes.set(slot, Value::Error),
                // A 1.x call declares its outputs.
                None if self.is_legacy() && target == argument.value => {
                    self.add_local(name, Type::Error, Value::Error, Access::Writable);
                }
                _ => {}
            }
        }
        self.check_arguments(&self.given(arguments))
    }

    /// For each of `count` parameters, the position of its argument.
    pub(super) fn match_arguments<'n>(
        &mut self,
        callee: &str,
        names: impl Iterator<Item = [&'n str; 1]> + Clone,
        count: usize,
        arguments: &[Given],
    ) -> Option<Vec<Option<usize>>> {
        let mut matched = vec![None; count];
        for (position, given) in arguments.iter().enumerate() {
            let parameter = match given.key {
                Key::Next if position < count => position,
                Key::Next => {
                    return self.refuse(
                        DSH4224
                            .at(given.span, format!("`{callee}` takes at most {count} arguments")),
                    );
                }
                Key::Pin(_) => {
                    return self.refuse(
                        DSH5286.at(given.span, "only a node's pins can be given by number"),
                    );
                }
                Key::Name(key) => {
                    self.find_named(names.clone(), (key, given.span), &DSH5275).or_else(|| {
                        let known: Vec<_> = names.clone().flatten().collect();
                        let error =
                            DSH4216.at(given.span, format!("`{callee}` has no parameter `{key}`"));
                        let error = if known.is_empty() {
                            error
                        } else {
                            error.note(format!("it has `{}`", known.join("`, `")))
                        };
                        self.refuse(self.suggesting(error, key, known))
                    })?
                }
            };
            if matched.get_mut(parameter)?.replace(position).is_some() {
                return self
                    .refuse(DSH4215.at(given.span, "this parameter already has an argument"));
            }
        }
        Some(matched)
    }
}
