//! `-O`: the same lanes from the fewest masks and appends.
//!
//! Each wire that a working node reads is traced to the lanes that it carries, and those are
//! put together again in the cheapest of the few ways to bracket up to four lanes.

use std::ops::Range;

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};
use swizzle_core::Swizzle;

use crate::shuffle::{Lane, Lanes, Read, Source, common_source};
use crate::{Builder, Graph, Identity, Input, Kind, Op, Vector, Wire};

/// The runs of lanes that each need a node, parts before wholes, with the place where an
/// appended one is split.
type Plan = SmallVec<[(Range<usize>, Option<usize>); 7]>;

/// Finds the cheapest way to some lanes, counting what it has built before as free.
#[derive(Default)]
pub(crate) struct Planner {
    built: FxHashMap<Lanes, Read>,
}

fn constant_of(lanes: &[Lane]) -> Option<Vector> {
    let value = |lane: &Lane| match *lane {
        Lane::Constant(bits) => Some(f32::from_bits(bits)),
        Lane::Of(..) => None,
    };
    lanes.iter().map(value).collect()
}

impl Planner {
    fn find(&self, builder: &Builder, lanes: &[Lane]) -> Option<Read> {
        let direct = common_source(lanes).filter(|(_, swizzle)| swizzle.is_ascending());
        let direct = direct.and_then(|(source, swizzle)| match source {
            Source::Channels(node) => builder.read_channels(node, swizzle, true),
            Source::Wire(wire) if swizzle.is_identity(builder.graph.width(wire)) => {
                Some(Read::Whole(wire))
            }
            Source::Wire(wire) => Some(Read::Masked(wire, swizzle)),
        });
        match (self.built.get(lanes), direct) {
            (Some(&whole @ Read::Whole(_)), _) => Some(whole),
            (built, _) => direct.or(built.copied()),
        }
    }

    /// Every way to get `lanes[range]`. A run that is needed twice is listed once.
    fn plans(&self, builder: &Builder, lanes: &[Lane], range: Range<usize>) -> Vec<Plan> {
        let run = &lanes[range.clone()];
        match self.find(builder, run) {
            Some(Read::Whole(_)) => return vec![Plan::new()],
            None if constant_of(run).is_none() => {}
            _ => return vec![smallvec![(range, None)]],
        }
        let mut plans = Vec::new();
        for split in range.start + 1..range.end {
            let rights = self.plans(builder, lanes, split..range.end);
            for left in self.plans(builder, lanes, range.start..split) {
                for right in &rights {
                    let is_new = |(run, _): &&(Range<usize>, _)| {
                        left.iter().all(|(done, _)| lanes[done.clone()] != lanes[run.clone()])
                    };
                    let steps = left.iter().chain(right.iter().filter(is_new)).cloned();
                    plans.push(steps.chain([(range.clone(), Some(split))]).collect());
                }
            }
        }
        plans
    }

    fn best(&self, builder: &Builder, lanes: &[Lane]) -> Plan {
        let plans = self.plans(builder, lanes, 0..lanes.len());
        plans.into_iter().min_by_key(|plan| plan.len()).unwrap_or_default()
    }

    pub(crate) fn cost(&self, builder: &Builder, lanes: &[Lane]) -> u32 {
        self.best(builder, lanes).len() as u32
    }

    /// The wire for lanes that need at most one more node.
    fn fetch(&self, builder: &mut Builder, lanes: &[Lane]) -> Wire {
        match constant_of(lanes) {
            Some(value) => builder.constant(value),
            None => builder.read(self.find(builder, lanes).expect("a plan lists parts first")),
        }
    }

    pub(crate) fn build(&mut self, builder: &mut Builder, lanes: &[Lane]) -> Wire {
        for (range, split) in self.best(builder, lanes) {
            let wire = match split {
                None => self.fetch(builder, &lanes[range.clone()]),
                Some(split) => {
                    let left = self.fetch(builder, &lanes[range.start..split]);
                    let right = self.fetch(builder, &lanes[split..range.end]);
                    builder.math(Op::AppendVector, &[left, right])
                }
            };
            self.built.insert(lanes[range].into(), Read::Whole(wire));
        }
        self.fetch(builder, lanes)
    }

    /// The cheapest wire that carries the same as `wire`.
    fn shorten(&mut self, builder: &mut Builder, wire: Wire) -> Wire {
        let Some(lanes) = builder.shuffled.get(&wire.node).cloned() else { return wire };
        let is_new = self.find(builder, &lanes).is_none();
        let wire = self.build(builder, &lanes);
        if is_new && lanes.len() > 2 {
            // From now on, any of its lanes in order are one mask away.
            for kept in 1..(1u8 << lanes.len()) - 1 {
                let mask = Swizzle::from_lanes((0..4).filter(|lane| kept >> lane & 1 == 1));
                let Some(mask) = mask.filter(|mask| mask.width() > 1) else { continue };
                let part = mask.lanes().map(|lane| lanes[usize::from(lane)]).collect();
                self.built.entry(part).or_insert(Read::Masked(wire, mask));
            }
        }
        wire
    }
}

impl Graph {
    /// A graph that computes the same with as few masks and appends as the planner finds.
    pub fn optimized(self) -> Graph {
        let (mut builder, mut planner) = (Builder::default(), Planner::default());
        builder.graph.regions = self.regions.clone();
        let mut moved: Vec<Wire> = Vec::with_capacity(self.nodes.len());
        let renamed = |moved: &[Wire], old: Wire| {
            let new = moved[old.node.index()];
            Wire { node: new.node, output: new.output + old.output }
        };
        for node in self.nodes.as_slice() {
            builder.region = node.region;
            let old = node.inputs.iter().map(|i| Input { wire: renamed(&moved, i.wire), ..*i });
            let mut inputs: SmallVec<[Input; 2]> = old.collect();
            let is_traced = node.kind.is_shuffle() && node.width > 0;
            if !is_traced {
                inputs.iter_mut().for_each(|i| i.wire = planner.shorten(&mut builder, i.wire));
            }
            moved.push(match node.kind {
                Kind::Mask(mask) => builder.swizzle(inputs[0].wire, mask, Identity::Dropped),
                _ => builder.add(node.kind.clone(), inputs, node.width).into(),
            });
        }
        builder.region = None;
        for (attribute, wire) in &self.results {
            let wire = planner.shorten(&mut builder, renamed(&moved, *wire));
            builder.connect_result(attribute.clone(), wire);
        }
        self.roots.iter().for_each(|root| builder.keep(moved[root.index()].node));
        for &(node, position) in &self.pinned {
            if !self.nodes[node].kind.is_shuffle() {
                builder.pin(moved[node.index()].node, position);
            }
        }
        let optimized = builder.finish();
        // Planning wire by wire can miss sharing that the source happened to have.
        let size = |graph: &Graph| (graph.nodes.len(), graph.shuffle_count());
        if size(&optimized) <= size(&self) { optimized } else { self }
    }
}
