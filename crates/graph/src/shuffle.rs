//! Swizzles as nodes: the default lowering, and where each lane of a wire comes from.

use rustc_hash::FxHashSet;
use smallvec::{SmallVec, smallvec};
use swizzle_core::Swizzle;

use crate::optimize::Planner;
use crate::{Builder, Input, Kind, NodeId, Op, Wire};

/// What a swizzle that changes nothing becomes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Identity {
    Dropped,
    Masked,
}

/// The nodes that one swizzle needs if it shares none with another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShuffleCost {
    pub default: u32,
    pub optimized: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Source {
    Wire(Wire),
    /// The value that a node's channel pins are views of.
    Channels(NodeId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Lane {
    Of(Source, u8),
    /// The bits of a float.
    Constant(u32),
}

pub(crate) type Lanes = SmallVec<[Lane; 4]>;

/// A way to read lanes with at most one node.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Read {
    Whole(Wire),
    Masked(Wire, Swizzle),
}

/// The source that all of `lanes` come from, and which of its lanes they are.
pub(crate) fn common_source(lanes: &[Lane]) -> Option<(Source, Swizzle)> {
    let Lane::Of(source, _) = lanes[0] else { return None };
    let numbers = lanes.iter().map(|lane| match *lane {
        Lane::Of(other, number) if other == source => number,
        _ => u8::MAX,
    });
    Some((source, Swizzle::from_lanes(numbers)?))
}

impl Builder {
    /// The swizzle as DreamShader lowers it. A scalar has its value in every lane.
    pub fn swizzle(&mut self, wire: Wire, swizzle: Swizzle, identity: Identity) -> Wire {
        if let Some(value) = self.as_constant(wire) {
            return self.constant(value.swizzle(swizzle));
        }
        let is_scalar = self.graph.width(wire) == 1;
        if swizzle.is_ascending() && (!is_scalar || swizzle.is_identity(1)) {
            return self.mask(wire, swizzle, identity);
        }
        let lanes = swizzle.lanes().map(|lane| match is_scalar {
            true => wire,
            false => self.mask(wire, Swizzle::lane(lane), Identity::Dropped),
        });
        let lanes: SmallVec<[Wire; 4]> = lanes.collect();
        self.append(&lanes)
    }

    /// The lanes of all `parts`, of which there is at least one, in order.
    pub fn append(&mut self, parts: &[Wire]) -> Wire {
        parts[1..].iter().fold(parts[0], |all, &part| self.math(Op::AppendVector, &[all, part]))
    }

    fn mask(&mut self, wire: Wire, swizzle: Swizzle, identity: Identity) -> Wire {
        let node = &self.graph.nodes[wire.node];
        if let Kind::Mask(inner) = node.kind
            && swizzle.fits(inner.width())
        {
            return self.mask(node.inputs[0].wire, inner.then(swizzle), identity);
        }
        let mut read = Read::Masked(wire, swizzle);
        if let Some((node, view)) = self.channels(wire).filter(|c| swizzle.fits(c.1.width())) {
            let wanted = view.then(swizzle);
            // A value that was put together from channel pins is taken apart by them too.
            let takes_pin = wanted == Swizzle::identity(wanted.width()) || node != wire.node;
            read = self.read_channels(node, wanted, takes_pin).unwrap_or(read);
            if identity == Identity::Masked && wanted.width() == 4 {
                read = Read::Masked(wire, swizzle);
            }
        } else if identity == Identity::Dropped && swizzle.is_identity(self.graph.width(wire)) {
            read = Read::Whole(wire);
        }
        self.read(read)
    }

    pub(crate) fn read(&mut self, read: Read) -> Wire {
        match read {
            Read::Whole(wire) => wire,
            Read::Masked(wire, swizzle) => self
                .add(Kind::Mask(swizzle), smallvec![Input { pin: 0, wire }], swizzle.width())
                .into(),
        }
    }

    /// The node and channels that a wire shows, if it is a channel pin or a node's whole colour.
    fn channels(&self, wire: Wire) -> Option<(NodeId, Swizzle)> {
        if let Some(view) = self.graph.view(wire) {
            return Some((wire.node, view));
        }
        match common_source(self.shuffled.get(&wire.node)?)? {
            (Source::Channels(node), all) if all.is_identity(4) => Some((node, all)),
            _ => None,
        }
    }

    /// Reads ascending channels from their own pin, or else from the widest pin that has them.
    pub(crate) fn read_channels(
        &self,
        node: NodeId,
        wanted: Swizzle,
        takes_pin: bool,
    ) -> Option<Read> {
        let outputs = (0..).zip(self.graph.nodes[node].kind.listed_outputs());
        let views = outputs.filter_map(|(output, pin)| Some((Wire { node, output }, pin.view?)));
        let holders = views.filter(|(_, view)| wanted.mask() & !view.mask() == 0);
        let rank = |view: Swizzle| (takes_pin && view == wanted, view.width());
        let (wire, view) = holders.max_by_key(|&(_, view)| rank(view))?;
        if view == wanted {
            return Some(Read::Whole(wire));
        }
        let within = Swizzle::from_lanes(wanted.lanes().filter_map(|lane| view.position_of(lane)))?;
        Some(Read::Masked(wire, within))
    }

    /// The channels of a node that has channel pins: by their own pin if there is one.
    pub fn pick_channels(&mut self, node: NodeId, swizzle: Swizzle) -> Option<Wire> {
        if swizzle.is_ascending()
            && let Some(read) = self.read_channels(node, swizzle, true)
        {
            return Some(self.read(read));
        }
        let pins = swizzle.lanes().map(|lane| self.read_channels(node, Swizzle::lane(lane), true));
        pins.collect::<Option<SmallVec<[Read; 4]>>>()?;
        let lanes: Lanes = swizzle.lanes().map(|l| Lane::Of(Source::Channels(node), l)).collect();
        Some(Planner::default().build(self, &lanes))
    }

    /// Where each lane of a wire comes from, if its width is known.
    pub(crate) fn lanes(&self, wire: Wire) -> Option<Lanes> {
        if let Some(value) = self.as_constant(wire) {
            return Some(value.lanes().map(|lane| Lane::Constant(lane.to_bits())).collect());
        }
        if let Some(view) = self.graph.view(wire) {
            return Some(view.lanes().map(|l| Lane::Of(Source::Channels(wire.node), l)).collect());
        }
        self.shuffled.get(&wire.node).cloned().or_else(|| {
            let width = self.graph.width(wire);
            (width > 0).then(|| (0..width).map(|lane| Lane::Of(Source::Wire(wire), lane)).collect())
        })
    }

    fn picked_lanes(&self, wire: Wire, swizzle: Swizzle) -> Lanes {
        match self.lanes(wire) {
            Some(all) if all.len() == 1 => swizzle.lanes().map(|_| all[0]).collect(),
            Some(all) if swizzle.fits(all.len() as u8) => {
                swizzle.lanes().map(|lane| all[usize::from(lane)]).collect()
            }
            _ => swizzle.lanes().map(|lane| Lane::Of(Source::Wire(wire), lane)).collect(),
        }
    }

    /// Where the lanes of a new mask or append come from.
    pub(crate) fn trace(&self, node: NodeId) -> Option<Lanes> {
        let node = &self.graph.nodes[node];
        if let Kind::Mask(swizzle) = node.kind {
            return Some(self.picked_lanes(node.inputs[0].wire, swizzle));
        }
        let mut lanes = self.lanes(node.inputs[0].wire)?;
        lanes.extend(self.lanes(node.inputs[1].wire)?);
        (lanes.len() <= 4).then_some(lanes)
    }

    /// `base`, which is `width` wide, with its lanes `target` replaced by those of `value`.
    pub fn insert(&mut self, base: Wire, width: u8, target: Swizzle, value: Wire) -> Wire {
        let mut lanes = self.picked_lanes(base, Swizzle::identity(width));
        let new = self.picked_lanes(value, Swizzle::identity(target.width()));
        target.lanes().zip(new).for_each(|(lane, new)| lanes[usize::from(lane)] = new);
        Planner::default().build(self, &lanes)
    }

    /// What it took to make `result`, a swizzle of `source`, and what `-O` would take.
    pub fn shuffle_cost(&self, source: Wire, result: Wire) -> ShuffleCost {
        let behind_source =
            self.graph.nodes[source.node].inputs.first().map(|input| input.wire.node);
        let (mut seen, mut pending) = (FxHashSet::default(), vec![result.node]);
        while let Some(id) = pending.pop() {
            let node = &self.graph.nodes[id];
            let is_own = id != source.node && Some(id) != behind_source && node.kind.is_shuffle();
            if is_own && seen.insert(id) {
                pending.extend(node.inputs.iter().map(|input| input.wire.node));
            }
        }
        let default = seen.len() as u32;
        let best = self.lanes(result).map(|lanes| Planner::default().cost(self, &lanes));
        ShuffleCost { default, optimized: best.map_or(default, |best| best.min(default)) }
    }
}
