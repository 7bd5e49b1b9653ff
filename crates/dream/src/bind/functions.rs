//! Calls of the source's own functions: inlined, or as one node.

use std::sync::Arc;

use swizzle_core::Span;
use swizzle_graph::catalog::{InputPin, OutputPin, PinType, Pins};
use swizzle_graph::{AssetKind, Expression, Input, NodeId, Property, Wire};

use super::Binder;
use super::assign::Target;
use super::calls::{Given, Key, Selection, Usage};
use super::convert::Site;
use super::items::FunctionType;
use super::scope::{Access, Frame};
use super::statements::Flow;
use super::value::Value;
use crate::codes::*;
use crate::syntax::tree::*;
use crate::types::Type;

const DEEPEST_CALL: usize = 64;

/// Where an output of a call goes.
enum Receiver {
    Target(Target),
    /// A name that the 1.x call declares.
    New(Name),
}

/// The argument of each parameter, and of the return value if a 1.x statement receives it.
struct Matched {
    parameters: Vec<Option<ExprId>>,
    result: Option<ExprId>,
}

/// A function's outputs: its return value, then the parameters that it writes.
pub fn outputs<'f>(
    function: &'f Function,
    ty: &'f FunctionType,
) -> impl Iterator<Item = (Option<&'f Parameter>, Type)> + Clone {
    let result = function.block.as_ref().and_then(|block| block.result.as_ref());
    let written = function
        .parameters
        .iter()
        .zip(&ty.parameters)
        .filter(|(p, _)| p.direction != Direction::In);
    (ty.result != Type::Void)
        .then_some((result, ty.result))
        .into_iter()
        .chain(written.map(|(p, ty)| (Some(p), *ty)))
}

pub fn pin_type(parameter: Option<&Parameter>, ty: Type) -> PinType {
    if parameter.is_some_and(|parameter| parameter.is_static) {
        PinType::StaticBool
    } else {
        ty.pin()
    }
}

impl<'a> Binder<'a> {
    pub(super) fn output_name(&self, output: Option<&Parameter>) -> &'a str {
        output.map_or("Result", |parameter| self.text(parameter.variable.name.symbol))
    }

    pub(super) fn function_call(
        &mut self,
        id: FunctionId,
        arguments: &[Argument],
        span: Span,
        usage: Usage,
    ) -> Value {
        let function = &self.tree.functions[id];
        let Some(ty) = self.function_types.get(id.index()).cloned() else {
            return self.error(DSH4242.at(span, "a length in a declaration can't call a function"));
        };
        if !self.is_short(arguments.len(), "arguments", span) {
            return Value::Error;
        }
        self.charge(function.parameters.len() / 4);
        self.index_function_call(id, arguments, span);
        let mut arguments = self.given(arguments);
        let selector = self.take_selector(&mut arguments);
        let usage_here = selector.map_or(usage, Usage::Selected);
        let is_callable = self.is_callable(id, span);
        let matched = self
            .match_parameters(function, &ty, &arguments, usage_here, span)
            .filter(|_| is_callable);
        let Some(matched) = matched else { return self.check_arguments(&arguments) };
        let mut receivers = Vec::new();
        if ty.result != Type::Void {
            receivers.push(matched.result.and_then(|expr| self.receiver(expr)));
        }
        let inputs = self.pass_arguments(function, &ty, &matched, &mut receivers);
        let results = match &function.body {
            Body::Statements(_) if function.is_exported => self.asset_call(id, &inputs, span),
            Body::Extern => self.asset_call(id, &inputs, span),
            Body::Hlsl(body) => self.custom_call(id, body, inputs, span),
            Body::Statements(_) if self.is_dry => {
                outputs(function, &ty).map(|(_, ty)| self.arbitrary(ty)).collect()
            }
            Body::Statements(_) => self.run_function(id, inputs, span),
        };
        for (receiver, value) in receivers
            .into_iter()
            .zip(results.iter().cloned().chain(std::iter::repeat(Value::Error)))
        {
            self.receive(receiver, value, span);
        }
        let value = self.call_result(id, &results, usage_here, span);
        if selector.is_some() { self.used(value, usage, span) } else { value }
    }

    fn is_callable(&mut self, id: FunctionId, span: Span) -> bool {
        let name = self.text(self.tree.functions[id].name.symbol);
        match self.function_types[id.index()].asset {
            Some(AssetKind::Material) => self.report(
                DSH6223.at(span, format!("`{name}` is a material; only the engine calls it")),
            ),
            Some(AssetKind::Layer | AssetKind::LayerBlend) => {
                self.report(DSH6208.at(
                    span,
                    format!("`{name}` is a layer or a blend; only a layer stack uses it"),
                ));
            }
            _ => return true,
        }
        false
    }

    fn match_parameters(
        &mut self,
        function: &Function,
        ty: &FunctionType,
        arguments: &[Given],
        usage: Usage,
        span: Span,
    ) -> Option<Matched> {
        let (name, all) = (self.text(function.name.symbol), &function.parameters);
        let is_legacy_statement = self.is_legacy() && usage == Usage::Statement;
        let (receivers, mut result) = (outputs(function, ty).count(), None);
        let most = all.len() + usize::from(ty.result != Type::Void);
        let is_positional = arguments.iter().all(|given| given.key == Key::Next);
        let has_inout = all.iter().any(|parameter| parameter.direction == Direction::InOut);
        // A 1.x statement passes its inputs, and then a receiver for each output.
        let takes_receivers_last = is_legacy_statement
            && is_positional
            && !has_inout
            && (receivers..=most).contains(&arguments.len());
        let parameters: Vec<_> = if takes_receivers_last {
            let (inputs, receivers) = arguments.split_at(arguments.len() - receivers);
            let [mut inputs, mut receivers] =
                [inputs, receivers].map(|part| part.iter().map(|given| given.value));
            result = (ty.result != Type::Void).then(|| receivers.next()).flatten();
            all.iter()
                .map(
                    |p| if p.direction == Direction::In { inputs.next() } else { receivers.next() },
                )
                .collect()
        } else {
            let tree = self.tree;
            let names = all.iter().map(|parameter| [&tree.names[parameter.variable.name.symbol]]);
            let positions = self.match_arguments(name, names, all.len(), arguments)?;
            positions.into_iter().map(|position| Some(arguments[position?].value)).collect()
        };
        let may_skip_outputs = self.is_legacy() && !is_legacy_statement;
        let is_needed =
            |p: &Parameter| !(p.is_optional || p.direction == Direction::Out && may_skip_outputs);
        if let Some((missing, _)) =
            all.iter().zip(&parameters).find(|(p, argument)| argument.is_none() && is_needed(p))
        {
            let missing = missing.variable.name;
            let error = DSH4217.at(
                span,
                format!("`{name}` needs an argument for `{}`", self.text(missing.symbol)),
            );
            return self.refuse(error.label(missing.span, "declared here"));
        }
        Some(Matched { parameters, result })
    }

    /// Each parameter's value, where the call gives one. Adds the receivers of those it writes.
    fn pass_arguments(
        &mut self,
        function: &Function,
        ty: &FunctionType,
        matched: &Matched,
        receivers: &mut Vec<Option<Receiver>>,
    ) -> Vec<Option<Value>> {
        let parameters = function.parameters.iter().zip(&ty.parameters).zip(&matched.parameters);
        let values = parameters.map(|((parameter, &ty), &argument)| {
            if parameter.direction == Direction::In {
                let expr = argument.filter(|&expr| !self.is_placeholder(expr))?;
                return Some(self.value_as(expr, ty, Site::Argument));
            }
            receivers.push(argument.and_then(|expr| self.receiver(expr)));
            let Some(Some(Receiver::Target(target))) =
                receivers.last().filter(|_| parameter.direction == Direction::InOut)
            else {
                return (parameter.direction == Direction::InOut).then_some(Value::Error);
            };
            let (value, span) = (self.load(target), self.span(argument?));
            let value = self.read(value, span);
            Some(self.convert(value, ty, Site::Receiver, span))
        });
        values.collect()
    }

    /// The 1.x `default`, which leaves an input unconnected.
    fn is_placeholder(&self, expr: ExprId) -> bool {
        let is_word = |symbol| self.text(symbol) == "default" && self.local(symbol).is_none();
        self.is_legacy()
            && matches!(self.expr(expr).kind, ExprKind::Name(symbol) if is_word(symbol))
    }

    fn receiver(&mut self, expr: ExprId) -> Option<Receiver> {
        self.implicit_name(expr)
            .map(Receiver::New)
            .or_else(|| self.target(expr, &DSH4239).map(Receiver::Target))
    }

    fn receive(&mut self, receiver: Option<Receiver>, value: Value, span: Span) {
        match receiver {
            None => {}
            Some(Receiver::New(name)) => self.declare_implicitly(name, value, &DSH5283),
            Some(Receiver::Target(target)) => {
                let is_exact = matches!((value.ty(), target.ty), (Type::Number(_, a), Type::Number(_, b)) if a == b);
                let value =
                    match value {
                        Value::Unset(_, branch) => Value::Unset(target.ty, branch),
                        Value::Number(number)
                            if !self.is_legacy() && !is_exact && target.ty != Type::Error =>
                        {
                            let (given, wanted) = (number.ty().name(), self.type_name(target.ty));
                            self.error(DSH4218.at(
                                span,
                                format!("this call writes a `{given}` into a `{wanted}`"),
                            ))
                        }
                        value => self.convert(value, target.ty, Site::Receiver, span),
                    };
                self.store(&target, value);
            }
        }
    }

    /// The value of the call itself.
    fn call_result(
        &mut self,
        id: FunctionId,
        results: &[Value],
        usage: Usage,
        span: Span,
    ) -> Value {
        let (function, ty) = (&self.tree.functions[id], self.function_types[id.index()].clone());
        let (name, returns) = (self.text(function.name.symbol), ty.result != Type::Void);
        let names: Vec<_> =
            outputs(function, &ty).map(|(output, _)| [self.output_name(output)]).collect();
        let position = match usage {
            Usage::Statement => return Value::Error,
            _ if !returns && (!self.is_legacy() || names.is_empty()) => {
                return self.error(DSH4238.at(
                    span,
                    format!("`{name}` returns nothing; its results come through `out` parameters"),
                ));
            }
            Usage::Selected(Selection::Position(position, at)) if position >= names.len() => {
                return self.error(
                    DSH5282.at(at, format!("`{name}` has {} outputs, counted from 0", names.len())),
                );
            }
            Usage::Selected(Selection::Position(position, _)) => Some(position),
            Usage::Selected(Selection::Member(member)) if self.is_legacy() => {
                let text = self.text(member.symbol);
                let position =
                    self.find_named(names.iter().copied(), (text, member.span), &DSH5275);
                if position.is_none() && !returns {
                    self.index_outputs(names.iter().map(|name| name[0]), member.span);
                    let error = DSH5280.at(member.span, format!("`{name}` has no output `{text}`"));
                    return self.error(
                        error.note(format!("its outputs are `{}`", names.concat().join("`, `"))),
                    );
                }
                position
            }
            _ => None,
        };
        let value = self.read(results.get(position.unwrap_or(0)).cloned().into(), span);
        if position.is_some() { value } else { self.used(value, usage, span) }
    }

    /// Runs `part` as the body of a function, unless that would never end.
    pub(super) fn as_function<T: Default>(
        &mut self,
        id: FunctionId,
        span: Span,
        part: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let function = &self.tree.functions[id];
        if self.running.contains(&id) {
            let code = if let Body::Hlsl(_) = function.body { &DSH6330 } else { &DSH6220 };
            self.report(code.at(
                span,
                format!(
                    "`{}` calls itself, and a graph has no recursion",
                    self.text(function.name.symbol)
                ),
            ));
            return T::default();
        }
        if self.running.len() > DEEPEST_CALL {
            self.report(
                DSH6221.at(span, format!("calls are nested more than {DEEPEST_CALL} deep")),
            );
            return T::default();
        }
        let frame = Frame {
            dialect: function.dialect,
            is_damaged: function.is_damaged,
            block: function.span,
            ..Frame::default()
        };
        self.running.push(id);
        let result = self.in_frame(frame, part);
        self.running.pop();
        result
    }

    /// Inlines a helper, and gives its outputs.
    pub(super) fn run_function(
        &mut self,
        id: FunctionId,
        arguments: Vec<Option<Value>>,
        span: Span,
    ) -> Vec<Value> {
        let (function, ty) = (&self.tree.functions[id], self.function_types[id.index()].clone());
        self.as_function(id, span, |binder| {
            for ((parameter, &ty), argument) in
                function.parameters.iter().zip(&ty.parameters).zip(arguments)
            {
                let default =
                    parameter.variable.value.filter(|_| argument.is_none() || binder.is_dry);
                let default = default.map(|default| binder.value_as(default, ty, Site::Argument));
                let value = argument.filter(|_| parameter.direction != Direction::Out).or(default);
                let value = value.unwrap_or_else(|| binder.unset(ty));
                binder.add_parameter(parameter, ty, value, Access::Writable);
            }
            binder.run_body(id)
        })
    }

    pub(super) fn add_parameter(
        &mut self,
        parameter: &Parameter,
        ty: Type,
        value: Value,
        access: Access,
    ) {
        let slot = self.add_local(parameter.variable.name, ty, value, access);
        if parameter.direction != Direction::In {
            self.frame.outputs.push(slot);
        }
    }

    /// Runs a body whose parameters are in place, and merges its ways out.
    pub(super) fn run_body(&mut self, id: FunctionId) -> Vec<Value> {
        let (function, ty) = (&self.tree.functions[id], self.function_types[id.index()].clone());
        let Body::Statements(statements) = &function.body else { return Vec::new() };
        let named_result =
            function.block.as_ref().and_then(|block| block.result.as_ref()).map(|result| {
                let start = if ty.result == Type::Material {
                    self.unset(ty.result)
                } else {
                    self.zero(ty.result)
                };
                self.add_local(result.variable.name, ty.result, start, Access::Output)
            });
        self.frame.result = Some(ty.result).filter(|&result| result != Type::Void);
        self.frame.body = self.scopes.locals.len();
        if self.statements(statements) != Flow::Return {
            let result = named_result.map(|slot| self.scopes.locals[slot].value.clone());
            if result.is_none() && !matches!(ty.result, Type::Void | Type::Error) {
                let error = DSH4261
                    .at(function.name.span, "this function can end without returning a value");
                if self.frame.exits.is_empty() || !self.is_dry {
                    self.missing(error)
                } else {
                    Value::Error
                };
            }
            self.note_exit(result.into(), function.name.span);
        }
        let mut values = self.merge_exits();
        values.drain(..usize::from(ty.result == Type::Void).min(values.len()));
        for ((output, _), value) in outputs(function, &ty).zip(&mut values) {
            if let (Some(output), Value::Unset(_, None), false) = (output, &*value, self.is_dry) {
                let name = output.variable.name;
                *value = self.missing(DSH6211.at(
                    name.span,
                    format!("nothing assigns the output `{}`", self.text(name.symbol)),
                ));
            }
        }
        values
    }

    /// Each `return` counts where its conditions hold and no earlier one's do.
    fn merge_exits(&mut self) -> Vec<Value> {
        let mut exits = std::mem::take(&mut self.frame.exits);
        let mut later = exits.pop().map(|last| last.values).unwrap_or_default();
        for exit in exits.into_iter().rev() {
            for (mut value, later) in exit.values.into_iter().zip(&mut later) {
                for &(condition, holds) in exit.path.iter().rev() {
                    let (then, otherwise) =
                        if holds { (&value, &*later) } else { (&*later, &value) };
                    value = self.merge(condition, then, otherwise, exit.span);
                }
                *later = value;
            }
        }
        later
    }

    /// The wire for a pin of a known type.
    pub(super) fn wire_for(&mut self, pin: PinType, value: &Value, span: Span) -> Option<Wire> {
        match value {
            Value::Number(number) if pin == PinType::StaticBool => Some(self.static_bool(*number)),
            _ => self.wire_of(value, span),
        }
    }

    /// A `MaterialFunctionCall` node.
    fn asset_call(
        &mut self,
        id: FunctionId,
        arguments: &[Option<Value>],
        span: Span,
    ) -> Vec<Value> {
        let (function, ty) = (&self.tree.functions[id], self.function_types[id.index()].clone());
        self.check_asset_cycle(id, span);
        let (mut pins, mut inputs) = (Pins::default(), Vec::new());
        let parameters = function.parameters.iter().zip(&ty.parameters).zip(arguments);
        for ((parameter, &ty), argument) in
            parameters.filter(|((p, _), _)| p.direction != Direction::Out)
        {
            let pin = InputPin::new(
                self.output_name(Some(parameter)).to_owned(),
                pin_type(Some(parameter), ty),
            );
            let wire = argument.as_ref().and_then(|value| self.wire_for(pin.ty, value, span));
            inputs.extend(wire.map(|wire| Input { pin: pins.inputs.len() as u32, wire }));
            pins.inputs.push(InputPin { required: !parameter.is_optional, ..pin });
        }
        let output = |(output, ty)| {
            OutputPin::new(self.output_name(output).to_owned(), pin_type(output, ty))
        };
        pins.outputs = outputs(function, &ty).map(output).collect();
        let path = crate::asset_path::resolve(&ty.path).unwrap_or_default();
        let node = Expression { pins: Arc::new(pins), ..Expression::stock("MaterialFunctionCall") };
        let node = self.work.graph.expression(
            node.with("MaterialFunction", Property::Asset(path.into())),
            inputs,
            0,
        );
        output_values(node, function, &ty)
    }
}

pub fn output_values(node: NodeId, function: &Function, ty: &FunctionType) -> Vec<Value> {
    (0..)
        .zip(outputs(function, ty))
        .map(|(output, (_, ty))| Value::on(Wire { node, output }, ty))
        .collect()
}
