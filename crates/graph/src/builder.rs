//! Makes a graph. Each node is folded if it can be, and merged with an equal one, as it is added.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use crate::catalog::{Attribute, PinType};
use crate::shuffle::Lanes;
use crate::{Expression, Graph, Input, Kind, Node, NodeId, Op, Region, RegionId, Vector, Wire};

#[derive(Default)]
pub struct Builder {
    pub(crate) graph: Graph,
    /// Each node with its hash, which a growing table would otherwise have to work out again.
    known: HashTable<(NodeId, u32)>,
    /// Where each lane of a mask or an append comes from.
    pub(crate) shuffled: FxHashMap<NodeId, Lanes>,
    /// The region that new nodes go into.
    pub region: Option<RegionId>,
}

/// The table takes its tag from the high bits and its slot from the low ones.
fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl Builder {
    /// The graph so far, with the nodes that may yet be pruned.
    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    pub(crate) fn add(&mut self, kind: Kind, inputs: SmallVec<[Input; 2]>, width: u8) -> NodeId {
        let hash = FxBuildHasher.hash_one((&kind, &inputs)) as u32;
        let nodes = &mut self.graph.nodes;
        let is_equal = |&(id, other): &(NodeId, u32)| {
            other == hash && nodes[id].inputs == inputs && nodes[id].kind == kind
        };
        if let Some(&(id, _)) = self.known.find(spread(hash), is_equal) {
            return id;
        }
        let is_shuffle = kind.is_shuffle();
        let id = nodes.push(Node { kind, inputs, width, region: self.region });
        self.known.insert_unique(spread(hash), (id, hash), |entry| spread(entry.1));
        if is_shuffle && let Some(lanes) = self.trace(id) {
            self.shuffled.insert(id, lanes);
        }
        id
    }

    pub fn constant(&mut self, value: Vector) -> Wire {
        self.add(Kind::Constant(value), SmallVec::new(), value.width()).into()
    }

    pub fn scalar(&mut self, value: f32) -> Wire {
        self.constant(Vector::scalar(value))
    }

    pub fn as_constant(&self, wire: Wire) -> Option<Vector> {
        match self.graph.nodes[wire.node].kind {
            Kind::Constant(value) => Some(value),
            _ => None,
        }
    }

    pub fn math(&mut self, op: Op, operands: &[Wire]) -> Wire {
        let constants: Option<SmallVec<[Vector; 5]>> =
            operands.iter().map(|&wire| self.as_constant(wire)).collect();
        if let Some(value) = constants.and_then(|constants| op.fold(&constants)) {
            return self.constant(value);
        }
        let widths: SmallVec<[u8; 8]> = operands.iter().map(|&w| self.graph.width(w)).collect();
        let inputs = (0..).zip(operands).map(|(pin, &wire)| Input { pin, wire }).collect();
        self.add(Kind::Math(op), inputs, op.width(&widths)).into()
    }

    /// A binary operation whose operand `fixed_pin` is a property of the node, not a wire.
    pub fn math_with_property(&mut self, op: Op, fixed_pin: u32, value: f32, wire: Wire) -> Wire {
        if let Some(other) = self.as_constant(wire) {
            let mut operands = [other; 2];
            operands[fixed_pin as usize] = Vector::scalar(value);
            if let Some(folded) = op.fold(&operands) {
                return self.constant(folded);
            }
        }
        let property = if fixed_pin == 0 { "ConstA" } else { "ConstB" };
        let node = Expression::stock(op.class_name()).with(property, crate::Property::float(value));
        self.expression(node, [Input { pin: 1 - fixed_pin, wire }], self.graph.width(wire)).into()
    }

    /// Adds a node of any class. `width` is that of its untyped outputs, or 0.
    pub fn expression(
        &mut self,
        mut expression: Expression,
        inputs: impl IntoIterator<Item = Input>,
        width: u8,
    ) -> NodeId {
        let mut inputs: SmallVec<[Input; 2]> = inputs.into_iter().collect();
        inputs.sort_unstable_by_key(|input| input.pin);
        expression.properties.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        self.add(Kind::Expression(Box::new(expression)), inputs, width)
    }

    /// Whether the wire carries a static bool, which only a switch can read.
    pub fn is_static(&self, wire: Wire) -> bool {
        let output = self.graph.nodes[wire.node].kind.listed_outputs().get(wire.output as usize);
        output.is_some_and(|pin| pin.ty == PinType::StaticBool)
    }

    /// `then` where `condition` is not zero, else `otherwise`. A condition that is itself a
    /// choice between constants, as a comparison is, lends its operands and costs no node.
    pub fn select(&mut self, condition: Wire, then: Wire, otherwise: Wire) -> Wire {
        if then == otherwise {
            return then;
        }
        if self.is_static(condition) {
            return self.math(Op::StaticSwitch, &[then, otherwise, condition]);
        }
        let node = &self.graph.nodes[condition.node];
        let choice = match node.kind {
            Kind::Math(op @ Op::If) => Some((op, 2..5)),
            Kind::Math(op @ Op::StaticSwitch) => Some((op, 0..2)),
            _ => None,
        };
        if let Some((op, arms)) = choice {
            let operands = node.inputs.iter().map(|Input { pin, wire }| {
                if !arms.contains(pin) {
                    return Some(*wire);
                }
                Some(if self.as_constant(*wire)?.get(0) == 0.0 { otherwise } else { then })
            });
            if let Some(operands) = operands.collect::<Option<SmallVec<[Wire; 5]>>>() {
                return self.math(op, &operands);
            }
        }
        let zero = self.scalar(0.0);
        self.math(Op::If, &[condition, zero, then, otherwise, then])
    }

    pub fn add_region(&mut self, name: String, parent: Option<RegionId>) -> RegionId {
        self.graph.regions.push(Region { name, parent })
    }

    /// Keeps a node although nothing reads it.
    pub fn keep(&mut self, node: NodeId) {
        self.graph.roots.push(node);
    }

    pub fn pin(&mut self, node: NodeId, position: [i32; 2]) {
        self.graph.pinned.push((node, position));
    }

    pub fn connect_result(&mut self, attribute: Attribute, wire: Wire) {
        self.graph.results.push((attribute, wire));
    }

    /// The graph without the nodes that nothing needs.
    pub fn finish(self) -> Graph {
        self.graph.pruned()
    }
}
