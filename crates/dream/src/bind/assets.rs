//! Exported functions: what each builds, and its inputs and outputs.

use std::rc::Rc;

use swizzle_core::Span;
use swizzle_graph::catalog::{PinType, same_letters};
use swizzle_graph::{Asset, AssetKind, Expression, Input, Property};

use super::convert::Site;
use super::functions::{outputs, pin_type};
use super::scope::Access;
use super::value::Value;
use super::{Binder, Work};
use crate::asset_path;
use crate::codes::*;
use crate::syntax::tree::*;
use crate::types::{Texture, Type};

impl<'a> Binder<'a> {
    pub(super) fn asset_kind(
        &mut self,
        function: &Function,
        result: Type,
        parameters: &[Type],
    ) -> Option<AssetKind> {
        use {AssetKind::*, Direction::*};
        let (span, has) = (function.name.span, |key| function.directives.get(key).is_some());
        let shape: Vec<_> =
            function.parameters.iter().zip(parameters).map(|(p, &ty)| (p.direction, ty)).collect();
        let is_entry = result == Type::Void && shape == [(InOut, Type::Material)];
        let kind = match (&function.block, has("layer"), has("layerblend")) {
            (Some(block), ..) => block.kind,
            (_, true, true) => {
                return self.refuse(
                    DSH7215.at(span, "a function is a `@layer` or a `@layerblend`, not both"),
                );
            }
            (_, true, _) => Layer,
            (_, _, true) => LayerBlend,
            _ if is_entry && function.is_exported => Material,
            _ => Function,
        };
        let is_blend = shape.split_last().is_some_and(|(&last, inputs)| {
            last == (InOut, Type::Material)
                && inputs.contains(&(In, Type::Material))
                && inputs.iter().all(|input| input.0 == In)
        });
        let error = match kind {
            Layer | LayerBlend if !function.is_exported => {
                DSH6203.at(span, "a layer or a blend has to be `export`")
            }
            Layer if !is_entry => DSH6204
                .at(span, "a layer takes one material and gives it back, and has no other pins"),
            LayerBlend if !is_blend || result != Type::Void => DSH6205
                .at(span, "a blend takes materials and gives one, through its last parameter"),
            Material if !matches!(function.body, Body::Statements(_)) => {
                DSH6250.at(span, "a material can't be `@custom`")
            }
            _ => return function.is_exported.then_some(kind),
        };
        self.refuse(error)
    }

    pub(super) fn asset_path(&mut self, function: &Function) -> String {
        let (span, name) = (function.name.span, function.directives.value("name"));
        let (resolved, code, span) =
            match (&function.body, function.directives.get("asset"), &function.block) {
                (Body::Extern, Some(asset), _) => {
                    (asset_path::resolve(&asset.value), &DSH8270, asset.span)
                }
                (Body::Extern, None, _) => {
                    (Err("an `extern` function needs `/// @asset /Game/…`".into()), &DSH6202, span)
                }
                _ if !function.is_exported => return String::new(),
                (.., Some(block)) => {
                    (asset_path::package(&block.root, &block.name), &DSH8200, span)
                }
                _ => match name
                    .and_then(|name| name.rsplit_once('/'))
                    .filter(|(folder, _)| folder.starts_with('/'))
                {
                    Some((folder, leaf)) => (asset_path::package(folder, leaf), &DSH8200, span),
                    None => (
                        asset_path::package(
                            self.options.folder,
                            name.unwrap_or(self.text(function.name.symbol)),
                        ),
                        &DSH8200,
                        span,
                    ),
                },
            };
        resolved.unwrap_or_else(|why| self.refuse(code.at(span, why)).unwrap_or_default())
    }

    /// Notes that the asset being built calls `callee`, which must not lead back to it.
    pub(super) fn check_asset_cycle(&mut self, callee: FunctionId, span: Span) {
        let Some(&caller) =
            self.running.first().filter(|_| self.tree.functions[callee].is_exported)
        else {
            return;
        };
        if self.is_dry || !self.asset_calls.entry(caller).or_default().insert(callee) {
            return;
        }
        // Assets are built in order, so a cycle closes only at one that an earlier one called.
        self.called_assets.insert(callee);
        let is_called = self.called_assets.contains(&caller);
        let (mut seen, mut pending) =
            (rustc_hash::FxHashSet::default(), Vec::from_iter(is_called.then_some(callee)));
        while let Some(next) = pending.pop() {
            if next == caller {
                return self.report(
                    DSH6220.at(span, "this call leads back here, and a graph has no recursion"),
                );
            }
            pending.extend(
                self.asset_calls.get(&next).into_iter().flatten().filter(|&&id| seen.insert(id)),
            );
        }
    }

    pub(super) fn build_assets(&mut self, file: Span) {
        let functions = self.tree.functions.iter().filter(|(_, function)| function.is_exported);
        let exported: Vec<_> = functions
            .filter_map(|(id, f)| Some((id, f, self.function_types[id.index()].asset?)))
            .collect();
        let entry = exported
            .iter()
            .find(|(.., kind)| *kind == AssetKind::Material)
            .map(|(_, entry, _)| *entry);
        if let (None, Some(setting)) = (entry, self.tree.settings.first())
            && self.tree.damage.is_empty()
        {
            self.report(DSH7203.at(
                setting.span,
                "this file builds no material, so `#pragma material` is ignored",
            ));
        }
        let mut paths = rustc_hash::FxHashMap::default();
        for &(id, function, kind) in &exported {
            if let Some(entry) =
                entry.filter(|entry| !std::ptr::eq(*entry, function) && function.block.is_none())
            {
                let error = match kind {
                    AssetKind::Material => {
                        DSH6200.at(function.name.span, "a file builds one material")
                    }
                    _ => DSH6201
                        .at(function.name.span, "a file builds a material or functions, not both"),
                };
                self.report(error.label(entry.name.span, "this is its material"));
            } else if let Some(earlier) = paths
                .insert(self.function_types[id.index()].path.to_lowercase(), function.name.span)
            {
                self.report(
                    DSH4210
                        .at(function.name.span, "two assets have this path")
                        .label(earlier, "this is the other"),
                );
            }
            // An included source lends its functions; their assets are its own to build.
            if file.contains(function.span) {
                let asset = self.build_asset(id, kind);
                self.output.assets.push(asset);
            }
        }
        let is_sound = !self.output.diagnostics.iter().any(swizzle_core::Diagnostic::is_error);
        if is_sound && !exported.is_empty() {
            self.report_unread(file);
        }
    }

    fn build_asset(&mut self, id: FunctionId, kind: AssetKind) -> Asset {
        let (function, ty) = (&self.tree.functions[id], self.function_types[id.index()].clone());
        let placement =
            function.block.as_ref().map_or(&self.tree.placement, |block| &block.placement);
        let placed =
            placement.nodes.iter().map(|&(name, position)| (name, (position, None))).collect();
        (self.work, self.is_dry) = (Work { placed, ..Work::default() }, false);
        self.enter_region(function.region);
        let span = function.name.span;
        let results = match &function.body {
            Body::Hlsl(body) => {
                let inputs = self.as_function(id, span, |binder| binder.function_inputs(id, kind));
                self.custom_call(id, body, inputs, span)
            }
            _ => self.as_function(id, span, |binder| {
                binder.function_inputs(id, kind);
                binder.run_body(id)
            }),
        };
        self.enter_region(function.region);
        match (kind, &results[..]) {
            (AssetKind::Material, [Value::Material(material)]) => {
                self.connect_material(material, span)
            }
            (AssetKind::Material, _) => {}
            _ => self.function_outputs(id, &results),
        }
        let Work { mut graph, placed, .. } = std::mem::take(&mut self.work);
        let mut placed: Vec<_> =
            placed.into_values().filter_map(|(position, node)| Some((node?, position))).collect();
        placed.sort_unstable();
        placed.into_iter().for_each(|(node, position)| graph.pin(node, position));
        let mut asset = Asset {
            name: function
                .block
                .as_ref()
                .map_or(ty.path.rsplit('/').next().unwrap_or_default(), |block| &block.name)
                .into(),
            path: ty.path.clone(),
            span,
            kind,
            backend: "Graph",
            settings: Vec::new(),
            graph: graph.finish(),
            comments: placement.comments.clone(),
        };
        self.apply_settings(function, &mut asset);
        asset
    }

    fn connect_material(&mut self, material: &super::value::Material, span: Span) {
        let mut wires = self.attribute_wires(material, span);
        let whole = self.attributes().iter().find(|attribute| attribute.ty == PinType::Material);
        if let Some(whole) = whole.filter(|_| material.base.is_some()) {
            wires = vec![(whole, self.material_wire(material, span))];
        }
        wires
            .into_iter()
            .for_each(|(attribute, wire)| self.work.graph.connect_result(attribute.clone(), wire));
    }

    /// Declares the parameters, with a `FunctionInput` node for each that has a pin.
    fn function_inputs(&mut self, id: FunctionId, kind: AssetKind) -> Vec<Option<Value>> {
        let (function, ty) = (&self.tree.functions[id], self.function_types[id.index()].clone());
        let (mut values, mut pins, mut materials) = (Vec::new(), 0, 0);
        for (parameter, &ty) in function.parameters.iter().zip(&ty.parameters) {
            let starts_empty = parameter.direction == Direction::InOut
                && matches!(kind, AssetKind::Material | AssetKind::LayerBlend);
            let has_pin = parameter.direction != Direction::Out && !starts_empty;
            let mut value = match has_pin {
                true => self.function_input(parameter, ty, kind, (pins, materials)).into(),
                false => self.unset(ty),
            };
            (pins, materials) =
                (pins + i64::from(has_pin), materials + i64::from(ty == Type::Material));
            values.push(has_pin.then(|| value.clone()));
            if let Some(name) = function.block.as_ref().and_then(|block| block.layer_input) {
                self.add_local(
                    name,
                    ty,
                    std::mem::replace(&mut value, Value::Material(Rc::default())),
                    Access::Writable,
                );
            }
            let access = match (parameter.direction, self.is_legacy()) {
                (Direction::In, false) => Access::Pin,
                (Direction::Out, true) => Access::Output,
                _ => Access::Writable,
            };
            self.add_parameter(parameter, ty, value, access);
        }
        values
    }

    /// `before` counts the pins before this one, and the materials among them.
    fn function_input(
        &mut self,
        parameter: &Parameter,
        ty: Type,
        kind: AssetKind,
        before: (i64, i64),
    ) -> Option<Value> {
        let (name, is_layered) =
            (parameter.variable.name, ty == Type::Material && kind != AssetKind::Function);
        let (input_type, width) = match ty {
            _ if parameter.is_static => ("StaticBool", 0),
            Type::Number(_, width) => {
                (["Scalar", "Vector2", "Vector3", "Vector4"][usize::from(width) - 1], width)
            }
            Type::Texture(Texture::Cube) => ("TextureCube", 0),
            Type::Texture(Texture::Array) => ("Texture2DArray", 0),
            Type::Texture(Texture::Volume) => ("VolumeTexture", 0),
            Type::Texture(_) => ("Texture2D", 0),
            Type::Material => ("MaterialAttributes", 0),
            Type::Substrate => ("Substrate", 0),
            Type::Error => return None,
            _ => {
                return self.refuse(DSH4364.at(
                    parameter.variable.ty.span,
                    format!("no pin carries a `{}`", self.type_name(ty)),
                ));
            }
        };
        let mut node = self
            .pin_node("FunctionInput", "InputName", Some(parameter), before.0)
            .with("InputType", Property::Enum(input_type.into()))
            .with(
                "bUsePreviewValueAsDefault",
                Property::Bool(parameter.is_optional || is_layered && !self.is_legacy()),
            );
        if is_layered && kind == AssetKind::LayerBlend {
            let is = |names: &[&str]| {
                names.iter().any(|known| same_letters(known, self.text(name.symbol)))
            };
            let is_top = is(&["Top", "TopLayer"])
                || before.1 > 0 && !is(&["Bottom", "BottomLayer", "Base", "BaseLayer"]);
            node.set(
                "BlendInputRelevance",
                Property::Enum(if is_top { "Top" } else { "Bottom" }.into()),
            );
        }
        if parameter.is_static {
            std::sync::Arc::make_mut(&mut node.pins).outputs[0].ty = PinType::StaticBool;
        }
        let default =
            parameter.variable.value.map(|default| self.value_as(default, ty, Site::Argument));
        let preview = match default
            .as_ref()
            .and_then(|value| self.constant_of(value))
            .filter(|_| !parameter.is_static)
        {
            Some(value) => {
                let lanes = if width == 1 {
                    swizzle_graph::Vector::splat(value.get(0), 4)
                } else {
                    value.color()
                };
                node.set("PreviewValue", Property::Vector4(lanes));
                None
            }
            None => default
                .and_then(|value| self.wire_for(pin_type(Some(parameter), ty), &value, name.span)),
        };
        let node =
            self.work.graph.expression(node, preview.map(|wire| Input { pin: 0, wire }), width);
        self.work.graph.keep(node);
        Some(Value::on(node.into(), ty))
    }

    fn pin_node(
        &self,
        class: &str,
        name: &'static str,
        parameter: Option<&Parameter>,
        order: i64,
    ) -> Expression {
        let node = Expression::stock(class)
            .with(name, Property::Text(self.output_name(parameter).into()))
            .with("SortPriority", Property::Int(order));
        match parameter.and_then(|parameter| parameter.description.as_deref()) {
            Some(description) => node.with("Description", Property::Text(description.into())),
            None => node,
        }
    }

    fn function_outputs(&mut self, id: FunctionId, values: &[Value]) {
        let (function, ty) = (&self.tree.functions[id], self.function_types[id.index()].clone());
        if outputs(function, &ty).next().is_none() {
            self.report(DSH4315.at(function.name.span, "a material function needs an output"));
        }
        self.frame.is_damaged = function.is_damaged;
        for (((output, ty), value), order) in outputs(function, &ty).zip(values).zip(0..) {
            let span = output.map_or(function.name.span, |output| output.variable.name.span);
            let wire = match (value, pin_type(output, ty)) {
                (&Value::Number(number), PinType::Float(_)) => Some(self.exact(number)),
                (_, pin) => self.wire_for(pin, value, span),
            };
            let node = self.pin_node("FunctionOutput", "OutputName", output, order);
            let node = self.work.graph.expression(node, wire.map(|wire| Input { pin: 0, wire }), 0);
            self.work.graph.keep(node);
            output.into_iter().for_each(|output| {
                self.note_placed(output.variable.name.symbol, &Value::Object(ty, node.into()))
            });
        }
        self.frame.is_damaged = false;
    }
}
