//! Fuses shuffles, extracts, inserts and constructors. Each lane of a vector is traced to where it
//! was computed, and the vector is put together from there in the shortest way.

use spirv::Op;

use super::Simplifier;
use crate::Id;
use crate::globals::Shape;
use crate::module::{Operands, small_literal};

/// How many lane moves a lane is traced through.
const MOST_STEPS: usize = 8;
/// The words that an extract takes, less the chance that something else needs it anyway.
const EXTRACT_COST: usize = 4;

/// What has the value of a lane. With neither, it is undefined.
#[derive(Clone, Copy, Default)]
pub struct Source {
    pub scalar: Option<Id>,
    /// A vector and a lane of it.
    pub lane: Option<(Id, usize)>,
}

impl Source {
    fn is_undefined(self) -> bool {
        self.scalar.is_none() && self.lane.is_none()
    }

    fn fits(self, vector: Id, lane: usize) -> bool {
        self.is_undefined() || self.lane == Some((vector, lane))
    }
}

/// An instruction that gives the lanes, and about how many words it costs.
struct Way {
    op: Op,
    operands: Operands,
    cost: usize,
}

impl Simplifier<'_> {
    fn source_of_scalar(&self, scalar: Id) -> Source {
        let lane = match self.operands_of(scalar, Op::CompositeExtract) {
            Some(&[vector, index]) if self.module.width_of(vector) > 1 => {
                Some((vector, self.module.literal_value(index) as usize))
            }
            _ if self.module[scalar].op == Op::Undef => return Source::default(),
            _ => None,
        };
        Source { scalar: Some(scalar), lane }
    }

    pub(super) fn trace_lane(&self, vector: Id, lane: usize) -> Source {
        self.trace_lane_within(vector, lane, MOST_STEPS)
    }

    fn trace_lane_within(&self, mut vector: Id, mut lane: usize, steps: usize) -> Source {
        for _ in 0..steps {
            let op = self.module[vector].op;
            let parts = match (op, self.operands_of(vector, op)) {
                (Op::Undef, _) => return Source::default(),
                (Op::CompositeInsert, Some(&[scalar, base, index])) => {
                    if index == small_literal(lane as u32) {
                        return self.source_of_scalar(scalar);
                    }
                    vector = base;
                    continue;
                }
                (Op::VectorShuffle, Some(operands))
                    if operands[..2].iter().all(|&it| self.module.width_of(it) > 0) =>
                {
                    lane = self.module.literal_value(operands[2 + lane]) as usize;
                    &operands[..2]
                }
                (Op::CompositeConstruct | Op::ConstantComposite, Some(parts)) => parts,
                _ => break,
            };
            for &part in parts {
                match self.module.width_of(part) {
                    1 if lane == 0 => return self.source_of_scalar(part),
                    width if lane >= width => lane -= width,
                    _ => {
                        vector = part;
                        break;
                    }
                }
            }
        }
        Source { scalar: None, lane: Some((vector, lane)) }
    }

    /// For a shuffle, an insert or a constructor of a vector.
    pub(super) fn fuse_lanes(&mut self, id: Id, shape: Shape) -> Option<Id> {
        // Tracing far may lead to more vectors than one instruction can take.
        for steps in [MOST_STEPS, 2, 1] {
            let mut sources = [Source::default(); 4];
            let sources = &mut sources[..shape.width];
            for (lane, source) in sources.iter_mut().enumerate() {
                *source = self.trace_lane_within(id, lane, steps);
            }
            if sources.iter().any(|source| source.lane.is_some_and(|(vector, _)| vector == id)) {
                return None;
            }
            if let Some(value) = self.existing_value(id, sources) {
                return Some(value);
            }
            let ways = [
                self.by_constructor(sources),
                self.by_insert(id, sources),
                self.by_shuffle(sources),
            ];
            if let Some(mut way) = ways.into_iter().flatten().min_by_key(|way| way.cost) {
                if way.op == Op::VectorShuffle && way.operands[1] == 0 {
                    way.operands[1] = self.constant_of_lanes(id, sources)?;
                }
                self.module.rewrite(id, way.op, &way.operands);
                return None;
            }
        }
        None
    }

    fn is_constant_source(&self, source: &Source) -> bool {
        source.scalar.is_some_and(|scalar| self.module.is_constant(scalar))
    }

    /// A constant like `id` that has each of the constant `sources` in its lane.
    fn constant_of_lanes(&mut self, id: Id, sources: &[Source]) -> Option<Id> {
        let filler = sources.iter().find(|it| self.is_constant_source(it))?;
        let part = |source| if self.is_constant_source(source) { source } else { filler }.scalar;
        let parts: Operands = sources.iter().filter_map(part).collect();
        Some(self.module.unique(Op::ConstantComposite, self.module[id].ty, &parts))
    }

    fn existing_value(&mut self, id: Id, sources: &[Source]) -> Option<Id> {
        let ty = self.module[id].ty;
        if sources.iter().all(|it| it.is_undefined() || self.is_constant_source(it)) {
            return self.constant_of_lanes(id, sources).or_else(|| Some(self.module.undefined(ty)));
        }
        let (vector, _) = sources.iter().find_map(|source| source.lane)?;
        let is_identity =
            sources.iter().enumerate().all(|(lane, source)| source.fits(vector, lane));
        (is_identity && self.module[vector].ty == ty).then_some(vector)
    }

    fn by_constructor(&self, sources: &[Source]) -> Option<Way> {
        let mut way = Way { op: Op::CompositeConstruct, operands: Operands::new(), cost: 3 };
        let mut rest = sources;
        while let Some(first) = rest.first() {
            let is_whole = |&(vector, _): &(Id, usize)| {
                let run = rest.get(..self.module.width_of(vector));
                run.is_some_and(|run| {
                    run.iter().enumerate().all(|(lane, source)| source.fits(vector, lane))
                })
            };
            let (part, width) = match first.lane.filter(is_whole) {
                Some((vector, _)) => (vector, self.module.width_of(vector)),
                None if first.is_undefined() => {
                    (sources.iter().find_map(|source| source.scalar)?, 1)
                }
                None => (first.scalar?, 1),
            };
            let is_new_extract =
                width == 1 && first.lane.is_some() && !way.operands.contains(&part);
            way.cost += 1 + EXTRACT_COST * usize::from(is_new_extract);
            way.operands.push(part);
            rest = &rest[width..];
        }
        Some(way)
    }

    fn by_insert(&self, id: Id, sources: &[Source]) -> Option<Way> {
        let vectors = sources.iter().take(2).filter_map(|source| source.lane);
        vectors.filter(|&(vector, _)| self.module[vector].ty == self.module[id].ty).find_map(
            |(vector, _)| {
                let mut others =
                    sources.iter().enumerate().filter(|(lane, it)| !it.fits(vector, *lane));
                let (Some((lane, other)), None) = (others.next(), others.next()) else {
                    return None;
                };
                let operands =
                    Operands::from_slice(&[other.scalar?, vector, small_literal(lane as u32)]);
                let cost = 6 + EXTRACT_COST * usize::from(other.lane.is_some());
                Some(Way { op: Op::CompositeInsert, operands, cost })
            },
        )
    }

    /// Its second vector is 0 if that is to be [`Self::constant_of_lanes`].
    fn by_shuffle(&self, sources: &[Source]) -> Option<Way> {
        let (first, _) = sources.iter().find_map(|source| source.lane)?;
        let (mut second, offset) = (None, self.module.width_of(first));
        let mut operands = Operands::from_slice(&[first, first]);
        for (position, source) in sources.iter().enumerate() {
            let (vector, lane) = match source.lane {
                Some(lane) => lane,
                None if source.is_undefined() => (first, 0),
                None if self.is_constant_source(source) => (0, position),
                None => return None,
            };
            if vector != first && *second.get_or_insert(vector) != vector {
                return None;
            }
            operands.push(small_literal((lane + if vector == first { 0 } else { offset }) as u32));
        }
        operands[1] = second.unwrap_or(first);
        let cost = 5 + sources.len() + if second == Some(0) { 2 + sources.len() } else { 0 };
        Some(Way { op: Op::VectorShuffle, operands, cost })
    }

    /// An index that has become a constant makes it an ordinary extract or insert.
    pub(super) fn simplify_dynamic_lane(&mut self, id: Id) -> Option<Id> {
        let (module, ty) = (&*self.module, self.module[id].ty);
        let (vector, index) = (module.operand(id, 0), *module.operands(id).last()?);
        module.shape_of(vector)?;
        let lane = small_literal(module.fixed_part(module[vector].ty, index)?);
        Some(match *module.operands(id) {
            [_, scalar, _] => self.emit(Op::CompositeInsert, ty, &[scalar, vector, lane], id),
            _ => self.emit(Op::CompositeExtract, ty, &[vector, lane], id),
        })
    }
}
