//! Drops the lanes that nothing reads, and narrows the arithmetic that fed them.
//!
//! A narrowed instruction gets a shuffle before each operand and one after its result. `simplify`
//! then fuses those with their neighbours. Arithmetic is narrowed where that leaves no more
//! shuffles than there were, and on 64-bit lanes always, since each of those is dear.

use spirv::Op;

use super::Context;
use crate::Id;
use crate::demand::{LaneMask, count_uses, find_demand, mask_of_width};
use crate::function::Function;
use crate::globals::Shape;
use crate::id_map::IdMap;
use crate::module::{Marks, Module, Operands, is_id, small_literal};

/// Beside the lanes of a value: a shuffle or an extract uses it, which narrowing would save.
const IS_PICKED_FROM: LaneMask = 1 << 8;
/// How far into the operands the cost of narrowing is followed.
const MOST_LEVELS: usize = 4;

pub fn narrow_vectors(context: &mut Context, function: &mut Function) -> bool {
    let module = &mut *context.module;
    let [demand, use_counts] = context.scratch.maps();
    find_demand(module, function, demand);
    if !function.code().any(|id| partly_read_shape(module, demand, id).is_some()) {
        return false;
    }
    count_uses(module, function, use_counts);
    let mut narrower =
        Narrower { module, demand, use_counts, reversed_code: Vec::new(), has_changed: false };
    for block in function.blocks.iter_mut().rev() {
        block.code.drain(..).rev().for_each(|id| narrower.visit(id));
        block.code.extend(narrower.reversed_code.drain(..).rev());
    }
    narrower.has_changed
}

/// That of a vector which is computed here, and of which some lanes are not read.
fn partly_read_shape(module: &Module, demand: &IdMap, id: Id) -> Option<Shape> {
    let lanes = demand.get(id) & !IS_PICKED_FROM;
    if lanes == crate::demand::ALL_LANES
        || module[id].op == Op::Load
        || module.has(id, Marks::SPECIAL | Marks::NON_UNIFORM)
    {
        return None;
    }
    module
        .shape_of(id)
        .filter(|shape| shape.width > 1 && lanes != 0 && !lanes & mask_of_width(shape.width) != 0)
}

struct Narrower<'a> {
    module: &'a mut Module,
    demand: &'a mut IdMap,
    use_counts: &'a IdMap,
    reversed_code: Vec<Id>,
    has_changed: bool,
}

impl Narrower<'_> {
    fn visit(&mut self, id: Id) {
        self.reversed_code.push(id);
        let op = self.module[id].op;
        if matches!(op, Op::CompositeExtract | Op::VectorShuffle) {
            self.note_picked_from(self.module.operand(id, 0));
        }
        let Some(shape) = partly_read_shape(self.module, self.demand, id) else { return };
        let lanes = self.demand.get(id) & mask_of_width(shape.width);
        match op {
            Op::CompositeInsert => self.drop_unread_insert(id, lanes),
            Op::CompositeConstruct => self.drop_unread_parts(id, lanes),
            Op::VectorShuffle => self.drop_unread_vector(id, lanes),
            _ if self.can_narrow(id) && self.pays(id) => self.narrow(id, shape, lanes),
            _ => {}
        }
    }

    fn note_picked_from(&mut self, vector: Id) {
        self.demand.set(vector, self.demand.get(vector) | IS_PICKED_FROM);
    }

    fn drop_unread_insert(&mut self, id: Id, lanes: LaneMask) {
        if lanes >> self.module.literal_at(id, 2) & 1 == 0 {
            self.module.rewrite_as_copy(id, self.module.operand(id, 1));
            self.has_changed = true;
        }
    }

    fn drop_unread_parts(&mut self, id: Id, mut lanes: LaneMask) {
        for position in 0..self.module.operands(id).len() {
            let part = self.module.operand(id, position);
            if lanes & mask_of_width(self.module.width_of(part)) == 0
                && !self.module.has(part, Marks::GLOBAL)
            {
                self.module.operands_mut(id)[position] =
                    self.module.undefined(self.module[part].ty);
                self.has_changed = true;
            }
            lanes >>= self.module.width_of(part);
        }
    }

    fn drop_unread_vector(&mut self, id: Id, lanes: LaneMask) {
        let (first, second) = (self.module.operand(id, 0), self.module.operand(id, 1));
        let offset = self.module.width_of(first) as u32;
        for (position, vector) in [first, second].into_iter().enumerate() {
            let is_from_it = |lane: usize| {
                usize::from(self.module.literal_at(id, 2 + lane) >= offset) == position
            };
            let is_read = (0..self.module.width_of(id))
                .any(|lane| lanes >> lane & 1 == 1 && is_from_it(lane));
            if !is_read && first != second && offset > 0 && self.module.width_of(second) > 0 {
                self.module.operands_mut(id)[position] =
                    self.module.undefined(self.module[vector].ty);
                self.has_changed = true;
            }
        }
    }

    fn vector_operands(&self, id: Id) -> impl Iterator<Item = Id> {
        let operands = self.module.operands(id);
        let is_first =
            move |&(position, operand): &(usize, &Id)| !operands[..position].contains(operand);
        let distinct = operands.iter().enumerate().filter(is_first).map(|(_, &operand)| operand);
        distinct.filter(|&operand| is_id(operand) && self.module.width_of(operand) > 1)
    }

    fn can_narrow(&self, id: Id) -> bool {
        let module = &*self.module;
        let has_shape =
            |used| module.shape_of(used).is_some() || module[used].op == Op::ExtInstImport;
        module.is_lanewise(id)
            && !module.has(id, Marks::SPECIAL | Marks::NON_UNIFORM)
            && module.uses(id).all(has_shape)
    }

    /// A shuffle of one vector names it twice.
    fn has_one_user(&self, value: Id, user_count: u32) -> bool {
        self.use_counts.get(value) <= user_count
    }

    fn pays(&self, id: Id) -> bool {
        let is_wide =
            |value| self.module.shape_of(value).is_some_and(|shape| shape.kind.bits() == 64);
        let saves_a_shuffle = self.demand.get(id) & IS_PICKED_FROM != 0 && self.has_one_user(id, 2);
        self.module.uses(id).chain([id]).any(is_wide)
            || saves_a_shuffle && self.shuffles_for_operands(id, 0) <= 1
    }

    /// How many new shuffles narrowing `id` would leave.
    fn shuffles_for_operands(&self, id: Id, level: usize) -> usize {
        let cost = |operand: Id| match self.module[operand].op {
            _ if self.module.is_constant(operand) => 0,
            _ if !self.has_one_user(operand, 1) => 1,
            Op::VectorShuffle | Op::CompositeConstruct => 0,
            _ if level < MOST_LEVELS && self.can_narrow(operand) => {
                self.shuffles_for_operands(operand, level + 1).min(1)
            }
            _ => 1,
        };
        self.vector_operands(id).map(cost).sum()
    }

    fn narrow(&mut self, id: Id, shape: Shape, lanes: LaneMask) {
        let kept: Operands =
            (0..4).filter(|lane| lanes >> lane & 1 == 1).map(small_literal).collect();
        let narrowed = self.module.duplicate(id);
        self.module[narrowed].ty = self.module.vector_type(shape.scalar, kept.len());
        if self.module[id].op == Op::VectorTimesScalar && kept.len() == 1 {
            self.module[narrowed].op = Op::FMul;
        }
        self.reversed_code.push(narrowed);
        for vector in self.vector_operands(id).collect::<Operands>() {
            let scalar = self.module.operand(self.module[vector].ty, 0);
            let ty = self.module.vector_type(scalar, kept.len());
            let picked = match kept[..] {
                [lane] => self.module.add(Op::CompositeExtract, ty, &[vector, lane], id),
                _ => self.module.add(
                    Op::VectorShuffle,
                    ty,
                    &[&[vector, vector], &kept[..]].concat(),
                    id,
                ),
            };
            self.module[picked].marks.remove(Marks::RELAXED);
            self.module
                .map_operands(narrowed, |operand| if operand == vector { picked } else { operand });
            self.reversed_code.push(picked);
            self.note_picked_from(vector);
        }
        self.module[id].marks.remove(Marks::PRECISE);
        if kept.len() == 1 {
            self.module.rewrite(id, Op::CompositeConstruct, &[narrowed; 4][..shape.width]);
        } else {
            let position =
                |lane| kept.iter().position(|&it| it == small_literal(lane)).unwrap_or(0);
            let indices = (0..shape.width as u32).map(|lane| small_literal(position(lane) as u32));
            self.module.rewrite(
                id,
                Op::VectorShuffle,
                &[narrowed, narrowed].into_iter().chain(indices).collect::<Operands>(),
            );
        }
        self.has_changed = true;
    }
}
