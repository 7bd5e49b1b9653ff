//! The graph itself. A node comes after every node that it reads.

use std::borrow::Cow;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use smallvec::SmallVec;
use swizzle_core::{Arena, Id, Number, Swizzle};

use crate::catalog::{Attribute, Class, OutputPin, PinType, Pins, Text, stock};
use crate::{Op, Vector};

pub type NodeId = Id<Node>;
pub type RegionId = Id<Region>;

/// One output of a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Wire {
    pub node: NodeId,
    pub output: u32,
}

impl From<NodeId> for Wire {
    fn from(node: NodeId) -> Wire {
        Wire { node, output: 0 }
    }
}

/// A connected input pin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Input {
    pub pin: u32,
    pub wire: Wire,
}

#[derive(Clone, Debug)]
pub struct Node {
    pub kind: Kind,
    /// In the order of the pins.
    pub inputs: SmallVec<[Input; 2]>,
    /// The width of the outputs that have no type of their own; 0 if only the engine knows.
    pub width: u8,
    pub region: Option<RegionId>,
}

/// The common nodes are held in a few bytes; [`Kind::expression`] spells any of them out.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Constant(Vector),
    /// A `ComponentMask`. Its lanes ascend.
    Mask(Swizzle),
    Math(Op),
    Expression(Box<Expression>),
}

/// A node of any class.
#[derive(Clone, Debug)]
pub struct Expression {
    pub class: Arc<Class>,
    /// The class's pins, unless this node has its own.
    pub pins: Arc<Pins>,
    pub properties: Vec<(Text, Property)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Property {
    Bool(bool),
    Int(i64),
    Float(Number),
    Text(Arc<str>),
    /// An enumerator, without its prefix.
    Enum(Text),
    /// An object path.
    Asset(Arc<str>),
    Color(Vector),
    Vector4(Vector),
    /// A struct or an array in Unreal's import text.
    Struct(Arc<str>),
    Texts(Arc<[Arc<str>]>),
}

impl Property {
    pub fn float(value: f32) -> Property {
        Property::Float(Number::f32(value))
    }
}

impl Expression {
    pub fn new(class: &Arc<Class>) -> Expression {
        Expression { class: class.clone(), pins: class.pins.clone(), properties: Vec::new() }
    }

    pub fn stock(class: &str) -> Expression {
        Expression::new(stock(class))
    }

    pub fn set(&mut self, name: impl Into<Text>, value: Property) {
        let name = name.into();
        match self.properties.iter_mut().find(|(known, _)| *known == name) {
            Some((_, old)) => *old = value,
            None => self.properties.push((name, value)),
        }
    }

    pub fn with(mut self, name: impl Into<Text>, value: Property) -> Expression {
        self.set(name, value);
        self
    }

    pub fn get(&self, name: &str) -> Option<&Property> {
        self.properties.iter().find(|(known, _)| known == name).map(|(_, value)| value)
    }

    /// The text of a text or asset property.
    pub fn text(&self, name: &str) -> Option<&str> {
        match self.get(name)? {
            Property::Text(text) | Property::Asset(text) => Some(text),
            _ => None,
        }
    }
}

impl PartialEq for Expression {
    fn eq(&self, other: &Expression) -> bool {
        self.class.name == other.class.name
            && self.properties == other.properties
            && self.pins == other.pins
    }
}

impl Eq for Expression {}

impl Hash for Expression {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.class.name, &self.properties).hash(state);
    }
}

impl Kind {
    /// The class without `MaterialExpression`.
    pub fn class_name(&self) -> &str {
        const CONSTANTS: [&str; 4] =
            ["Constant", "Constant2Vector", "Constant3Vector", "Constant4Vector"];
        match self {
            Kind::Constant(value) => CONSTANTS[usize::from(value.width()) - 1],
            Kind::Mask(_) => "ComponentMask",
            Kind::Math(op) => op.class_name(),
            Kind::Expression(expression) => &expression.class.name,
        }
    }

    pub fn pins(&self) -> &Pins {
        match self {
            Kind::Expression(expression) => &expression.pins,
            _ => &stock(self.class_name()).pins,
        }
    }

    /// The node as Unreal has it.
    pub fn expression(&self) -> Cow<'_, Expression> {
        const CHANNELS: [&str; 4] = ["R", "G", "B", "A"];
        let properties = match *self {
            Kind::Expression(ref expression) => return Cow::Borrowed(expression),
            Kind::Math(_) => Vec::new(),
            Kind::Constant(value) if value.width() > 2 => {
                vec![("Constant".into(), Property::Color(value.color()))]
            }
            Kind::Constant(value) => CHANNELS
                .map(Text::from)
                .into_iter()
                .zip(value.lanes().map(Property::float))
                .collect(),
            Kind::Mask(swizzle) => {
                let kept = (0..4).map(|lane| Property::Bool(swizzle.position_of(lane).is_some()));
                CHANNELS.map(Text::from).into_iter().zip(kept).collect()
            }
        };
        Cow::Owned(Expression { properties, ..Expression::stock(self.class_name()) })
    }

    /// Whether it only moves lanes: a `ComponentMask` or an `AppendVector`.
    pub fn is_shuffle(&self) -> bool {
        matches!(self, Kind::Mask(_) | Kind::Math(Op::AppendVector))
    }

    /// The outputs of a node that is not one of the common ones.
    pub(crate) fn listed_outputs(&self) -> &[OutputPin] {
        match self {
            Kind::Expression(expression) => &expression.pins.outputs,
            _ => &[],
        }
    }
}

/// A titled box around nodes.
#[derive(Clone, Debug)]
pub struct Region {
    pub name: String,
    /// An earlier region.
    pub parent: Option<RegionId>,
}

#[derive(Clone, Debug, Default)]
pub struct Graph {
    pub nodes: Arena<Node>,
    pub regions: Arena<Region>,
    /// What a material's result node reads.
    pub results: Vec<(Attribute, Wire)>,
    /// The nodes that stay although nothing reads them: a function's inputs and outputs, and a
    /// material's custom outputs.
    pub roots: Vec<NodeId>,
    /// The nodes that the source places by hand.
    pub pinned: Vec<(NodeId, [i32; 2])>,
}

impl Graph {
    /// The number of lanes on a wire; 0 if only the engine knows, or if it carries no number.
    pub fn width(&self, wire: Wire) -> u8 {
        let node = &self.nodes[wire.node];
        match node.kind.listed_outputs().get(wire.output as usize).map(|pin| pin.ty) {
            Some(PinType::Float(width)) => width,
            Some(PinType::Any) | None => node.width,
            Some(_) => 0,
        }
    }

    /// The lanes of its node's value that a wire carries, if it leaves a channel pin.
    pub fn view(&self, wire: Wire) -> Option<Swizzle> {
        self.nodes[wire.node].kind.listed_outputs().get(wire.output as usize)?.view
    }

    /// The number of `ComponentMask` and `AppendVector` nodes.
    pub fn shuffle_count(&self) -> usize {
        self.nodes.as_slice().iter().filter(|node| node.kind.is_shuffle()).count()
    }

    /// Drops the nodes that nothing needs.
    pub(crate) fn pruned(mut self) -> Graph {
        let mut is_live = vec![false; self.nodes.len()];
        for node in self.results.iter().map(|result| result.1.node).chain(self.roots.clone()) {
            is_live[node.index()] = true;
        }
        for (id, node) in self.nodes.iter().rev() {
            if is_live[id.index()] {
                node.inputs.iter().for_each(|input| is_live[input.wire.node.index()] = true);
            }
        }
        let mut moved = Vec::with_capacity(is_live.len());
        for (mut node, &live) in std::mem::take(&mut self.nodes).into_iter().zip(&is_live) {
            moved.push(NodeId::new(self.nodes.len()));
            if live {
                node.inputs.iter_mut().for_each(|i| i.wire.node = moved[i.wire.node.index()]);
                self.nodes.push(node);
            }
        }
        self.pinned.retain(|(node, _)| is_live[node.index()]);
        let results = self.results.iter_mut().map(|result| &mut result.1.node);
        let pinned = self.pinned.iter_mut().map(|pinned| &mut pinned.0);
        results.chain(pinned).chain(&mut self.roots).for_each(|node| *node = moved[node.index()]);
        self
    }
}
