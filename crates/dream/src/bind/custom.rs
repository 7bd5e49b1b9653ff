//! Functions in HLSL. Each call is a `Custom` node whose code holds the body, and the bodies of
//! the functions that it calls as the members of a struct, since HLSL has no nested functions.

use std::fmt::Write;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use swizzle_core::{Span, limits};
use swizzle_graph::catalog::{InputPin, OutputPin, Pins};
use swizzle_graph::{Expression, Input, Property};

use super::Binder;
use super::convert::Site;
use super::functions::{output_values, outputs};
use super::hlsl_calls::{Rewritten, WRAPPER};
use super::scope::Access;
use super::value::Value;
use crate::codes::*;
use crate::syntax::tree::*;
use crate::types::Type;

#[derive(Default)]
pub struct Cache {
    bodies: FxHashMap<FunctionId, Rc<Rewritten>>,
    /// Each function's node, without its pins.
    nodes: FxHashMap<FunctionId, Expression>,
}

/// The `OutputType` of a `Custom` node that gives a `ty`.
pub fn output_type(ty: Type) -> Option<Property> {
    Some(Property::Enum(match ty {
        Type::Number(_, width) => format!("Float{width}").into(),
        Type::Material => "MaterialAttributes".into(),
        _ => return None,
    }))
}

/// The input that takes the place of a lifted call.
pub fn lifted_input(function: &str, position: usize) -> String {
    format!("_ds_{function}_UE{position}")
}

impl<'a> Binder<'a> {
    pub(super) fn check_custom(&mut self, id: FunctionId, body: &'a Hlsl) {
        let (function, ty) = (&self.tree.functions[id], self.function_types[id.index()].clone());
        let result = function.result.map(|result| (result.span, Direction::Out, ty.result));
        let parameters = function.parameters.iter().zip(&ty.parameters);
        for (span, direction, ty) in
            parameters.clone().map(|(p, &ty)| (p.variable.name.span, p.direction, ty)).chain(result)
        {
            match (direction, ty) {
                (Direction::InOut, _) => self.report(
                    DSH6251.at(span, "a `Custom` node has no `inout`; use an `in` and an `out`"),
                ),
                (Direction::In, Type::Material) => {
                    let code =
                        if function.dialect == Dialect::Legacy { &DSH6210 } else { &DSH6252 };
                    self.report(
                        code.at(span, "a `Custom` node can't take a material; pass its attributes"),
                    );
                }
                (_, Type::Substrate) => {
                    self.report(DSH6253.at(span, "a `Custom` node has no Substrate pins"))
                }
                (Direction::Out, Type::Texture(_) | Type::Sampler) => {
                    self.report(DSH6254.at(span, "a `Custom` node can't give a texture"))
                }
                _ => {}
            }
        }
        for (texture, _) in parameters.filter(|(_, ty)| matches!(ty, Type::Texture(_))) {
            let sampler = format!("{}Sampler", self.output_name(Some(texture)));
            if let Some(other) =
                function.parameters.iter().find(|other| self.output_name(Some(other)) == sampler)
            {
                self.report(DSH6255.at(
                    other.variable.name.span,
                    format!("the engine declares `{sampler}` itself"),
                ));
            }
        }
        self.rewritten(id);
        let arguments: Vec<_> = ty.parameters.iter().map(|&ty| Some(self.arbitrary(ty))).collect();
        self.lifted_values(id, body, arguments, function.name.span);
    }

    fn rewritten(&mut self, id: FunctionId) -> Rc<Rewritten> {
        if !self.custom.bodies.contains_key(&id) {
            let body = Rc::new(self.rewrite(id));
            self.custom.bodies.insert(id, body);
        }
        self.custom.bodies[&id].clone()
    }

    /// The values of the parameters, with their defaults, and then of the lifted calls.
    fn lifted_values(
        &mut self,
        id: FunctionId,
        body: &'a Hlsl,
        arguments: Vec<Option<Value>>,
        span: Span,
    ) -> Vec<Option<Value>> {
        let (function, ty) = (&self.tree.functions[id], self.function_types[id.index()].clone());
        self.as_function(id, span, |binder| {
            let mut values = Vec::new();
            for ((parameter, &ty), argument) in
                function.parameters.iter().zip(&ty.parameters).zip(arguments)
            {
                let value = argument.or_else(|| {
                    Some(binder.value_as(parameter.variable.value?, ty, Site::Argument))
                });
                if parameter.direction == Direction::In {
                    binder.add_local(
                        parameter.variable.name,
                        ty,
                        value.clone().into(),
                        Access::Pin,
                    );
                }
                values.push(value);
            }
            binder.frame.lifts_for = Some(id);
            for &call in &body.lifted {
                let value = binder.value(call);
                let whole = Some(Type::float(4)).filter(
                    |&ty| matches!(value, Value::Node(node, _) if binder.has_value_of(node, ty)),
                );
                values.push(Some(match binder.settle(value, whole, binder.span(call)) {
                    value @ (Value::Number(_)
                    | Value::Object(Type::Texture(_), _)
                    | Value::Error) => value,
                    _ => binder.error(DSH6329.at(
                        binder.span(call),
                        "a `Custom` node's input takes a number or a texture",
                    )),
                }));
            }
            values
        })
    }

    #[cold]
    pub(super) fn unliftable(&mut self, function: FunctionId, name: Name) -> Value {
        let declares = |statement: &Stmt| match &statement.kind {
            StmtKind::Declare(all, _) => all.iter().any(|it| it.name.symbol == name.symbol),
            _ => false,
        };
        let mut bodies = self.tree.functions.as_slice().iter().map(|function| &function.body);
        let is_callers = self.is_legacy()
            && bodies.any(|body| matches!(body, Body::Statements(all) if all.iter().any(declares)));
        let code = if is_callers { &DSH6325 } else { &DSH6326 };
        let (text, function) =
            (self.text(name.symbol), self.text(self.tree.functions[function].name.symbol));
        let error = code
            .at(name.span, format!("`{text}` is neither a parameter of `{function}` nor a global"));
        self.error(
            error.note("a `UE.` call in HLSL becomes a node outside it, which sees nothing else"),
        )
    }

    pub(super) fn custom_call(
        &mut self,
        id: FunctionId,
        body: &'a Hlsl,
        arguments: Vec<Option<Value>>,
        span: Span,
    ) -> Vec<Value> {
        let (function, ty) = (&self.tree.functions[id], self.function_types[id.index()].clone());
        if ty.parameters.contains(&Type::Matrix) || ty.result == Type::Matrix {
            self.report(
                DSH4361.at(span, "no pin carries a matrix; only other HLSL can call this function"),
            );
        }
        let values = self.lifted_values(id, body, arguments, span);
        let lifted = (0..body.lifted.len())
            .map(|position| lifted_input(self.text(function.name.symbol), position));
        let names: Vec<_> = function
            .parameters
            .iter()
            .map(|p| self.output_name(Some(p)).to_owned())
            .chain(lifted)
            .collect();
        let (mut pins, mut inputs) = (Pins::default(), Vec::new());
        for (name, value) in names.into_iter().zip(values) {
            let Some(value) = value.filter(|value| value.ty() != Type::Sampler) else { continue };
            let wire = if let Value::Number(number) = value {
                Some(self.exact(number))
            } else {
                self.wire_of(&value, span)
            };
            inputs.extend(wire.map(|wire| Input { pin: pins.inputs.len() as u32, wire }));
            pins.inputs.push(InputPin { required: true, ..InputPin::new(name, value.ty().pin()) });
        }
        pins.outputs = outputs(function, &ty)
            .map(|(output, ty)| OutputPin::new(self.output_name(output).to_owned(), ty.pin()))
            .collect();
        pins.outputs.resize(pins.outputs.len().max(1), OutputPin::new("", Type::FLOAT.pin()));
        let node = Expression { pins: Arc::new(pins), ..self.custom_node(id) };
        self.charge(16 + node.text("Code").map_or(0, str::len) / 256);
        output_values(self.work.graph.expression(node, inputs, 0), function, &ty)
    }

    /// Adds the functions that `id` calls to `order`, each after those that it calls itself.
    fn embed(
        &mut self,
        id: FunctionId,
        open: &mut Vec<FunctionId>,
        seen: &mut FxHashSet<FunctionId>,
        order: &mut Vec<FunctionId>,
    ) {
        open.push(id);
        for &(callee, span) in &self.rewritten(id).callees {
            if open.contains(&callee) {
                self.report(
                    DSH6260.at(span, "this call leads back here, and HLSL has no recursion"),
                );
            } else if open.len() > limits::NESTING {
                self.report(LIMIT.at(span, "calls are nested more than 256 deep"));
            } else if seen.insert(callee) {
                self.embed(callee, open, seen, order);
                order.push(callee);
            }
        }
        open.pop();
    }

    fn custom_node(&mut self, id: FunctionId) -> Expression {
        if let Some(node) = self.custom.nodes.get(&id) {
            return node.clone();
        }
        let (function, ty) = (&self.tree.functions[id], self.function_types[id.index()].clone());
        let (mut embedded, mut code) = (Vec::new(), String::new());
        self.embed(id, &mut Vec::new(), &mut FxHashSet::default(), &mut embedded);
        let name = self.text(function.name.symbol);
        if !embedded.is_empty() {
            let members: String =
                embedded.iter().map(|&member| self.member_function(member)).collect();
            code = format!(
                "struct generated_wrapper_{name}\n{{\n{members}}};\ngenerated_wrapper_{name} {WRAPPER};\n\n"
            );
        }
        code += &self.framed_body(id, false);
        let mut includes: Vec<Arc<str>> = Vec::new();
        for path in embedded
            .into_iter()
            .chain([id])
            .flat_map(|part| self.custom.bodies[&part].includes.clone())
        {
            if !includes.contains(&path) {
                includes.push(path);
            }
        }
        let first = outputs(function, &ty).next().and_then(|(_, ty)| output_type(ty));
        let mut node = Expression::stock("Custom")
            .with("Code", Property::Text(code.into()))
            .with(
                "Description",
                Property::Text(function.directives.value("name").unwrap_or(name).into()),
            )
            .with("OutputType", first.unwrap_or(Property::Enum("Float1".into())));
        if !includes.is_empty() {
            node.set("IncludeFilePaths", Property::Texts(includes.into()));
        }
        self.custom.nodes.insert(id, node.clone());
        node
    }

    fn hlsl_type(&self, name: Name, ty: Type) -> String {
        let written = self.text(name.symbol).to_ascii_lowercase();
        match ty {
            Type::Material => "FMaterialAttributes".into(),
            Type::Matrix => crate::types::hlsl_spelling(&written).unwrap_or(written),
            Type::Array(id) => self.hlsl_type(name, self.arrays[id].0),
            _ => self.type_name(ty),
        }
    }

    /// The `out` parameter that is returned instead. A node always returns its first output,
    /// and so does a 1.x function that another one calls.
    pub(super) fn returned_parameter(&self, id: FunctionId, is_member: bool) -> Option<usize> {
        let function = &self.tree.functions[id];
        let first =
            function.parameters.iter().position(|parameter| parameter.direction == Direction::Out);
        first.filter(|_| {
            function.result.is_none() && (!is_member || function.dialect == Dialect::Legacy)
        })
    }

    /// A body with what starts and returns its first output.
    fn framed_body(&mut self, id: FunctionId, is_member: bool) -> String {
        let (function, body) = (&self.tree.functions[id], self.rewritten(id));
        let returned = self.returned_parameter(id, is_member).map(|position| {
            let variable = &function.parameters[position].variable;
            (
                self.hlsl_type(variable.ty, self.function_types[id.index()].parameters[position]),
                self.text(variable.name.symbol),
            )
        });
        let mut code = returned
            .as_ref()
            .map(|(ty, name)| format!("{ty} {name} = ({ty})0;\n"))
            .unwrap_or_default();
        let text = if is_member {
            body.text.replace(&format!("{WRAPPER}."), "")
        } else {
            body.text.clone()
        };
        code += text.trim_start_matches('\n').trim_end();
        match returned {
            Some((_, name)) => code + &format!("\nreturn {name};\n"),
            None if body.returns || is_member && function.result.is_none() => code + "\n",
            None => code + "\nreturn 0.0;\n",
        }
    }

    fn member_function(&mut self, id: FunctionId) -> String {
        let (function, ty) = (&self.tree.functions[id], self.function_types[id.index()].clone());
        let mut result =
            function.result.map_or("void".into(), |name| self.hlsl_type(name, ty.result));
        let (mut parameters, mut start) = (Vec::new(), String::new());
        for (position, (parameter, &ty)) in
            function.parameters.iter().zip(&ty.parameters).enumerate()
        {
            let (name, type_name) =
                (self.output_name(Some(parameter)), self.hlsl_type(parameter.variable.ty, ty));
            match (parameter.direction, ty) {
                _ if self.returned_parameter(id, true) == Some(position) => result = type_name,
                (Direction::In, Type::Texture(_)) => {
                    parameters.push(format!("{type_name} {name}, SamplerState {name}Sampler"))
                }
                (Direction::In, Type::Array(array)) => {
                    parameters.push(format!("{type_name} {name}[{}]", self.arrays[array].1))
                }
                (Direction::In, _) => parameters.push(format!("{type_name} {name}")),
                _ => {
                    parameters.push(format!("out {type_name} {name}"));
                    _ = writeln!(start, "{name} = ({type_name})0;");
                }
            }
        }
        let (name, body) = (self.text(function.name.symbol), self.framed_body(id, true));
        format!("{result} DreamShaderFn_{name}({})\n{{\n{start}{body}}}\n", parameters.join(", "))
    }
}
