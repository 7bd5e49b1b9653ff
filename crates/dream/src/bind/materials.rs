//! `material` values, and the nodes that make, change and take apart a set of attributes.

use std::rc::Rc;
use std::sync::Arc;

use swizzle_core::Span;
use swizzle_graph::catalog::{Attribute, InputPin, OutputPin, PinType};
use swizzle_graph::{Expression, Input, Property, Wire};

use super::Binder;
use super::convert::Site;
use super::nodes::EXPORT_ADVICE;
use super::value::{Material, Value};
use crate::codes::*;
use crate::syntax::tree::*;
use crate::types::Type;

impl Material {
    fn position(&self, attribute: usize) -> Result<usize, usize> {
        self.attributes.binary_search_by_key(&attribute, |(known, _)| *known)
    }

    pub fn get(&self, attribute: usize) -> Option<&Value> {
        self.position(attribute).ok().map(|position| &self.attributes[position].1)
    }

    pub fn set(&mut self, attribute: usize, value: Value) {
        match self.position(attribute) {
            Ok(position) => self.attributes[position].1 = value,
            Err(position) => self.attributes.insert(position, (attribute, value)),
        }
    }
}

/// What the editor calls an attribute on a node that sets or gets it: `Base Color`.
fn display_name(attribute: &Attribute) -> String {
    let name = attribute.break_pin.as_ref().unwrap_or(&attribute.name);
    let mut words = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() && words.ends_with(char::is_lowercase) {
            words.push(' ');
        }
        words.push(letter);
    }
    words
}

impl<'a> Binder<'a> {
    pub(super) fn attributes(&self) -> &'a [Attribute] {
        self.options.catalog.attributes()
    }

    pub(super) fn attribute_type(&self, attribute: usize) -> Type {
        Type::of_pin(self.attributes()[attribute].ty).unwrap_or(Type::float(4))
    }

    pub(super) fn attribute(&mut self, name: Name) -> Option<usize> {
        let (text, all) = (self.text(name.symbol), self.attributes());
        self.find_named(all.iter().map(Attribute::spellings), (text, name.span), &DSH5276).or_else(
            || {
                self.meets_other_engine = true;
                let error = DSH5200.at(name.span, format!("a material has no attribute `{text}`"));
                let error = self.suggesting(error, text, all.iter().flat_map(Attribute::spellings));
                self.refuse(if error.fix.is_some() { error } else { error.note(EXPORT_ADVICE) })
            },
        )
    }

    /// `Base.Attribute = value` of a `Shader`'s `Outputs`.
    pub(super) fn bind_attribute(&mut self, name: Name, source: ExprId) {
        self.index_members(Type::Material, name);
        let attribute = self.attribute(name);
        let value = self.value_as(
            source,
            attribute.map_or(Type::Error, |a| self.attribute_type(a)),
            Site::Binding,
        );
        let slot = self.frame.base;
        if let (Some(attribute), Value::Material(mut material)) =
            (attribute, self.scopes.locals[slot].value.clone())
        {
            Rc::make_mut(&mut material).set(attribute, value);
            self.scopes.set(slot, Value::Material(material));
        }
    }

    /// The set that a material's other attributes come from.
    fn base_of(&mut self, material: &Material, span: Span) -> Option<Wire> {
        let whole = material
            .attributes
            .iter()
            .find(|(attribute, _)| self.attribute_type(*attribute) == Type::Material);
        whole.map_or(material.base, |(_, whole)| self.wire_of(whole, span))
    }

    pub(super) fn read_attribute(
        &mut self,
        material: &Material,
        attribute: usize,
        span: Span,
    ) -> Value {
        let (info, ty) = (&self.attributes()[attribute], self.attribute_type(attribute));
        if let Some(value) = material.get(attribute) {
            return value.clone();
        }
        if ty == Type::Material {
            return Value::Material(Rc::new(material.clone()));
        }
        let Some(base) = self.base_of(material, span) else {
            if self.is_dry {
                return self.arbitrary(ty);
            }
            return self.missing(
                DSH4370.at(span, format!("`{}` is read before anything has set it", info.name)),
            );
        };
        let (node, output) = match (&info.break_pin, &info.guid) {
            (Some(pin), _) => {
                let node = self.break_node();
                let output =
                    node.pins.outputs.iter().take_while(|known| known.name != *pin).count();
                (node, output)
            }
            (None, Some(guid)) => {
                let types = Property::Texts([guid.as_ref().into()].into());
                let mut node = Expression::stock("GetMaterialAttributes");
                Arc::make_mut(&mut node.pins)
                    .outputs
                    .push(OutputPin::new(display_name(info), info.ty));
                (node.with("AttributeGetTypes", types), 1)
            }
            (None, None) => {
                return self.error(DSH8216.at(span, format!("no node reads `{}` back", info.name)));
            }
        };
        let node = self.work.graph.expression(node, [Input { pin: 0, wire: base }], 0);
        Value::on(Wire { node, output: output as u32 }, ty)
    }

    /// With a pin for each attribute that a catalog has added.
    fn break_node(&self) -> Expression {
        let mut node = self.class_node("BreakMaterialAttributes");
        for attribute in self.attributes().iter().filter(|_| !self.options.catalog.is_stock()) {
            if let Some(pin) = &attribute.break_pin
                && node.pins.outputs.iter().all(|known| known.name != *pin)
            {
                Arc::make_mut(&mut node.pins)
                    .outputs
                    .push(OutputPin::new(pin.clone(), attribute.ty));
            }
        }
        node
    }

    /// A node of a class that a modified engine may give more pins.
    fn class_node(&self, class: &str) -> Expression {
        self.options
            .catalog
            .specified(class)
            .map_or_else(|| Expression::stock(class), Expression::new)
    }

    /// The wire that carries a value into a pin that leaves its type open.
    pub(super) fn wire_of(&mut self, value: &Value, span: Span) -> Option<Wire> {
        match value {
            Value::Error => None,
            Value::Number(number) => Some(self.dynamic(*number)),
            Value::Object(_, wire) => Some(*wire),
            Value::Material(material) => Some(self.material_wire(material, span)),
            Value::Parts(ty, _) => {
                self.refuse(DSH4365.at(span, format!("no pin carries a `{}`", self.type_name(*ty))))
            }
            Value::Node(..) => {
                let settled = self.settle(value.clone(), None, span);
                self.wire_of(&settled, span)
            }
            Value::Unset(..) => self.read(value.clone(), span).wire(),
        }
    }

    /// The attributes that a material lists, each with its wire.
    pub(super) fn attribute_wires(
        &mut self,
        material: &Material,
        span: Span,
    ) -> Vec<(&'a Attribute, Wire)> {
        let wires = material.attributes.iter().filter_map(|(attribute, value)| {
            let info = &self.attributes()[*attribute];
            if let (Value::Unset(_, Some(branch)), false) = (value, self.is_dry) {
                self.missing(
                    DSH4372
                        .at(*branch, format!("only one arm of this gives `{}` a value", info.name)),
                );
            }
            Some((info, self.wire_of(value, span)?))
        });
        wires.collect()
    }

    pub(super) fn material_wire(&mut self, material: &Material, span: Span) -> Wire {
        let mut wires = self.attribute_wires(material, span);
        let whole = wires.iter().position(|(attribute, _)| attribute.ty == PinType::Material);
        let base =
            whole.map(|whole| wires.remove(whole).1).or(material.base).unwrap_or_else(|| {
                let make = self.class_node("MakeMaterialAttributes");
                let pin_of = |attribute: &Attribute| {
                    make.pins
                        .inputs
                        .iter()
                        .position(|p| Some(&p.name) == attribute.make_pin.as_ref())
                };
                let made: Vec<_> =
                    wires.extract_if(.., |(attribute, _)| pin_of(attribute).is_some()).collect();
                let inputs: Vec<_> = made
                    .iter()
                    .filter_map(|&(a, wire)| Some(Input { pin: pin_of(a)? as u32, wire }))
                    .collect();
                self.work.graph.expression(make, inputs, 0).into()
            });
        if wires.is_empty() {
            return base;
        }
        let mut node = Expression::stock("SetMaterialAttributes");
        let pins = wires.iter().map(|(attribute, _)| InputPin {
            label: Some(display_name(attribute).into()),
            ..InputPin::new(attribute.name.clone(), attribute.ty)
        });
        Arc::make_mut(&mut node.pins).inputs.extend(pins);
        let types = wires
            .iter()
            .map(|(attribute, _)| attribute.guid.as_deref().unwrap_or(&attribute.name).into());
        node.set("AttributeSetTypes", Property::Texts(types.collect()));
        let inputs = (0..).zip([base].into_iter().chain(wires.iter().map(|(_, wire)| *wire)));
        self.work.graph.expression(node, inputs.map(|(pin, wire)| Input { pin, wire }), 0).into()
    }

    pub(super) fn merge_materials(
        &mut self,
        condition: Wire,
        a: &Material,
        b: &Material,
        span: Span,
    ) -> Value {
        if a.base != b.base {
            let error = DSH4375.at(span, "the arms of this leave different whole materials");
            return self.error_if_run(
                error.note("choose attribute by attribute, or use `UE.BlendMaterialAttributes`"),
            );
        }
        let mut merged = Material { base: a.base, attributes: Vec::new() };
        for &(attribute, _) in a.attributes.iter().chain(&b.attributes) {
            let [then, otherwise] =
                [a, b].map(|side| match side.base.is_some() || side.get(attribute).is_some() {
                    true => self.read_attribute(side, attribute, span),
                    false => Value::Unset(self.attribute_type(attribute), None),
                });
            merged.set(attribute, self.merge(condition, &then, &otherwise, span));
        }
        Value::Material(Rc::new(merged))
    }
}
