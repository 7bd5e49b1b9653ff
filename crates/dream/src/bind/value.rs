//! What an expression evaluates to.

use std::rc::Rc;

use swizzle_core::{Span, Swizzle};
use swizzle_graph::{Expression, Identity, NodeId, Op, Property, Vector, Wire};

use super::Binder;
use crate::types::{Scalar, Type};

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// Of something that has been reported.
    Error,
    Number(Number),
    /// A texture, a sampler or a Substrate value.
    Object(Type, Wire),
    Material(Rc<Material>),
    /// A struct or an array.
    Parts(Type, Rc<Vec<Value>>),
    /// A node with several outputs, none chosen yet, and the width that it stands for if that
    /// is not its first output's.
    Node(NodeId, Option<u8>),
    /// Of a variable that nothing has assigned, or that only one arm of this `if` has.
    Unset(Type, Option<Span>),
}

/// The wire may be a scalar's although `width` is more: nodes spread a scalar themselves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Number {
    pub wire: Wire,
    pub scalar: Scalar,
    pub width: u8,
    /// Whether the engine doesn't say how wide it is, so that it fits any place.
    pub is_open: bool,
}

/// Attributes are kept apart until a pin needs them as one value.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Material {
    /// Where the attributes that are not listed come from.
    pub base: Option<Wire>,
    /// By position in the catalog's table, ascending.
    pub attributes: Vec<(usize, Value)>,
}

impl Number {
    pub fn new(wire: Wire, scalar: Scalar, width: u8) -> Number {
        Number { wire, scalar, width, is_open: false }
    }

    pub fn ty(self) -> Type {
        Type::Number(self.scalar, self.width)
    }
}

impl From<Number> for Value {
    fn from(number: Number) -> Value {
        Value::Number(number)
    }
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Value {
        value.map_or(Value::Error, Into::into)
    }
}

impl Value {
    /// A node with several outputs has no type until one is chosen.
    pub fn ty(&self) -> Type {
        match self {
            Value::Error | Value::Node(..) => Type::Error,
            Value::Number(number) => number.ty(),
            Value::Material(_) => Type::Material,
            Value::Object(ty, _) | Value::Parts(ty, _) | Value::Unset(ty, _) => *ty,
        }
    }

    pub fn wire(&self) -> Option<Wire> {
        match self {
            Value::Number(Number { wire, .. }) | Value::Object(_, wire) => Some(*wire),
            Value::Material(material) => material.base,
            _ => None,
        }
    }

    /// What a wire of a known type carries.
    pub fn on(wire: Wire, ty: Type) -> Value {
        match ty {
            Type::Number(scalar, width) => Number::new(wire, scalar, width).into(),
            Type::Material => {
                Value::Material(Rc::new(Material { base: Some(wire), attributes: Vec::new() }))
            }
            Type::Texture(_) | Type::Sampler | Type::Substrate => Value::Object(ty, wire),
            _ => Value::Error,
        }
    }
}

impl Binder<'_> {
    pub(super) fn constant(&mut self, value: Vector, scalar: Scalar) -> Number {
        Number::new(self.work.graph.constant(value), scalar, value.width())
    }

    pub(super) fn constant_of(&self, value: &Value) -> Option<Vector> {
        match value {
            Value::Number(number) => self.work.graph.as_constant(number.wire),
            _ => None,
        }
    }

    /// The types of a struct's fields or of an array's elements.
    pub(super) fn part_types(&self, ty: Type) -> Option<Vec<Type>> {
        match ty {
            Type::Struct(id) => Some(self.field_types.get(id.index())?.to_vec()),
            Type::Array(id) => Some(vec![self.arrays[id].0; self.arrays[id].1]),
            _ => None,
        }
    }

    /// A value of `ty` in which each plain part is what `plain` gives.
    pub(super) fn filled(&mut self, ty: Type, plain: &impl Fn(&mut Self, Type) -> Value) -> Value {
        let Some(parts) = self.part_types(ty) else { return plain(self, ty) };
        self.charge(parts.len());
        if !self.enter(Span::at(1)) {
            return Value::Error;
        }
        let parts = parts.into_iter().map(|part| self.filled(part, plain)).collect();
        self.depth -= 1;
        Value::Parts(ty, Rc::new(parts))
    }

    /// What a variable holds before it is assigned.
    pub(super) fn unset(&mut self, ty: Type) -> Value {
        self.filled(ty, &|_, ty| match ty {
            Type::Error => Value::Error,
            Type::Material => Value::Material(Rc::default()),
            _ => Value::Unset(ty, None),
        })
    }

    /// Some value of `ty`, for a dry run.
    pub(super) fn arbitrary(&mut self, ty: Type) -> Value {
        self.filled(ty, &|binder, ty| {
            let width = if let Type::Number(_, width) = ty { width } else { 0 };
            Value::on(binder.unknown(width), ty)
        })
    }

    /// A wire that is not a constant, and that never ends up in an asset.
    pub(super) fn unknown(&mut self, width: u8) -> Wire {
        let node = Expression::stock("FunctionInput").with("Desc", Property::Int(width.into()));
        self.work.graph.expression(node, [], width).into()
    }

    /// The wire of a number for a pin that takes no static bool.
    pub(super) fn dynamic(&mut self, number: Number) -> Wire {
        let graph = &mut self.work.graph;
        if !graph.is_static(number.wire) {
            return number.wire;
        }
        let (one, zero) = (graph.scalar(1.0), graph.scalar(0.0));
        graph.math(Op::StaticSwitch, &[one, zero, number.wire])
    }

    /// The wire of a number for a static bool pin.
    pub(super) fn static_bool(&mut self, number: Number) -> Wire {
        let Some(value) = self.work.graph.as_constant(number.wire) else { return number.wire };
        let node =
            Expression::stock("StaticBool").with("Value", Property::Bool(value.get(0) != 0.0));
        self.work.graph.expression(node, [], 0).into()
    }

    /// A wire with just as many lanes as the number's type, for where a scalar would not be
    /// spread: in an append, a dot product or HLSL.
    pub(super) fn exact(&mut self, number: Number) -> Wire {
        let wire = self.dynamic(number);
        let lanes = self.work.graph.graph().width(wire);
        if lanes == 0 || lanes == number.width || lanes > 1 && lanes < number.width {
            return wire;
        }
        self.work.graph.swizzle(wire, Swizzle::identity(number.width), Identity::Dropped)
    }

    pub(super) fn type_name(&self, ty: Type) -> String {
        match ty {
            Type::Struct(id) => self.text(self.tree.structs[id].name.symbol).into(),
            Type::Array(id) => {
                format!("{}[{}]", self.type_name(self.arrays[id].0), self.arrays[id].1)
            }
            Type::Material if self.is_legacy() => "MaterialAttributes".into(),
            _ => ty.name(),
        }
    }
}
