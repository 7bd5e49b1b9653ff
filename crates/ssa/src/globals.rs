//! Types and constants: what they are, and the one id of each.

use smallvec::SmallVec;
use spirv::{Op, StorageClass};
use swizzle_core::{Number, ScalarKind};

use crate::Id;
use crate::module::{Instruction, Marks, Module, Operand, hash, small_literal};

/// The type of a scalar, or of a vector of up to four lanes, that the shader can compute with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Shape {
    pub kind: ScalarKind,
    pub width: usize,
    /// The type of one lane.
    pub scalar: Id,
}

pub type Numbers = SmallVec<[Number; 4]>;

impl Module {
    /// Lets a global that has been read be found by [`Self::unique`].
    pub fn remember_unique(&mut self, id: Id) {
        let mut table = std::mem::take(&mut self.unique);
        table.insert_unique(self.hash_of(id), id, |&other| self.hash_of(other));
        self.unique = table;
        if let Some(shape) = self.find_shape(id) {
            self.shapes.resize(self.shapes.len().max(id as usize + 1), None);
            self.shapes[id as usize] = Some(shape);
        }
    }

    pub fn find_unique(&self, op: Op, ty: Id, operands: &[Operand]) -> Option<Id> {
        let is_it = |&id: &Id| self.is_instruction(id, op, ty, operands);
        self.unique.find(hash(op, ty, operands), is_it).copied()
    }

    /// The one type or constant with these operands.
    pub fn unique(&mut self, op: Op, ty: Id, operands: &[Operand]) -> Id {
        if let Some(id) = self.find_unique(op, ty, operands) {
            return id;
        }
        let id = self.push(Instruction::new(op, ty, Marks::GLOBAL | Marks::HAS_RESULT), operands);
        self.globals.push(id);
        self.remember_unique(id);
        id
    }

    #[inline]
    pub fn shape(&self, ty: Id) -> Option<Shape> {
        *self.shapes.get(ty as usize)?
    }

    fn find_shape(&self, ty: Id) -> Option<Shape> {
        let (scalar, width) = match self[ty].op {
            Op::TypeVector => (self.operand(ty, 0), self.literal_at(ty, 1) as usize),
            _ => (ty, 1),
        };
        if width > 4 {
            return None;
        }
        Some(Shape { kind: self.scalar_kind(scalar)?, width, scalar })
    }

    /// That of the value `id`.
    #[inline]
    pub fn shape_of(&self, id: Id) -> Option<Shape> {
        self.shape(self[id].ty)
    }

    /// How many lanes the value `id` has; 0 if it has no shape.
    #[inline]
    pub fn width_of(&self, id: Id) -> usize {
        self.shape_of(id).map_or(0, |shape| shape.width)
    }

    fn scalar_kind(&self, ty: Id) -> Option<ScalarKind> {
        use ScalarKind::*;
        let facts = &self.facts;
        match (self[ty].op, self.operands(ty)) {
            (Op::TypeBool, _) => Some(Bool),
            (Op::TypeFloat, &[bits]) => match self.literal_value(bits) {
                16 if facts.has_float16 => Some(F16),
                32 => Some(F32),
                64 => Some(F64),
                _ => None,
            },
            (Op::TypeInt, &[bits, is_signed]) => {
                let signed = match self.literal_value(bits) {
                    8 if facts.has_int8 => I8,
                    16 if facts.has_int16 => I16,
                    32 => I32,
                    64 => I64,
                    _ => return None,
                };
                Some(if is_signed == small_literal(0) { signed.unsigned() } else { signed })
            }
            _ => None,
        }
    }

    /// `scalar` itself for a width of 1.
    pub fn vector_type(&mut self, scalar: Id, width: usize) -> Id {
        match width {
            1 => scalar,
            _ => self.unique(Op::TypeVector, 0, &[scalar, small_literal(width as u32)]),
        }
    }

    pub fn pointer_type(&mut self, class: Operand, pointee: Id) -> Id {
        self.unique(Op::TypePointer, 0, &[class, pointee])
    }

    /// The type of what the value `pointer` points to, if it is a typed pointer.
    pub fn pointee(&self, pointer: Id) -> Option<Id> {
        let ty = self[pointer].ty;
        (self[ty].op == Op::TypePointer).then(|| self.operand(ty, 1))
    }

    pub fn class_of(&self, pointer: Id) -> Option<StorageClass> {
        self.pointee(pointer)?;
        StorageClass::from_u32(self.literal_at(self[pointer].ty, 0))
    }

    /// How many lanes, columns, elements or members a type has, if that is fixed.
    pub fn part_count(&self, ty: Id) -> Option<u32> {
        match self[ty].op {
            Op::TypeVector | Op::TypeMatrix => Some(self.literal_at(ty, 1)),
            Op::TypeArray => self.index_value(self.operand(ty, 1)),
            Op::TypeStruct => Some(self.operands(ty).len() as u32),
            _ => None,
        }
    }

    /// Only in a struct does the index matter.
    pub fn part_type(&self, ty: Id, index: u32) -> Option<Id> {
        match self[ty].op {
            Op::TypeStruct => self.operands(ty).get(index as usize).copied(),
            Op::TypeVector | Op::TypeMatrix | Op::TypeArray | Op::TypeRuntimeArray => {
                Some(self.operand(ty, 0))
            }
            _ => None,
        }
    }

    /// The type that the `indices` of an access chain lead to from `ty`.
    pub fn type_after(&self, ty: Id, indices: &[Id]) -> Option<Id> {
        indices.iter().try_fold(ty, |ty, &index| match self[ty].op {
            Op::TypeStruct => self.part_type(ty, self.index_value(index)?),
            _ => self.part_type(ty, 0),
        })
    }

    /// The part of `ty` that the value `index` picks, if it is a constant within the bounds.
    pub fn fixed_part(&self, ty: Id, index: Id) -> Option<u32> {
        let (index, count) = (self.index_value(index)?, self.part_count(ty)?);
        (index < count).then_some(index)
    }

    /// The vector's type and the lane, if the operands of an access chain end in a fixed lane.
    pub fn lane_picked_by(&self, chain: &[Id]) -> Option<(Id, u32)> {
        let [base, indices @ .., last] = chain else { return None };
        let ty = self.type_after(self.pointee(*base)?, indices)?;
        self.shape(ty)?;
        Some((ty, self.fixed_part(ty, *last)?))
    }

    /// Whether values of `ty` can be taken apart, put together and merged by a phi.
    pub fn is_plain_data(&self, ty: Id) -> bool {
        match self[ty].op {
            Op::TypePointer => self.literal_at(ty, 0) == StorageClass::PhysicalStorageBuffer as u32,
            Op::TypeStruct | Op::TypeArray | Op::TypeMatrix => self.has(ty, Marks::PLAIN_DATA),
            _ => self.shape(ty).is_some(),
        }
    }

    /// Whether no specialization changes it.
    #[inline]
    pub fn is_constant(&self, id: Id) -> bool {
        use Op::*;
        matches!(
            self[id].op,
            Constant | ConstantTrue | ConstantFalse | ConstantComposite | ConstantNull
        )
    }

    /// The value of a scalar constant.
    #[inline]
    pub fn number(&self, id: Id) -> Option<Number> {
        match self[id].op {
            Op::ConstantTrue => Some(Number::bool(true)),
            Op::ConstantFalse => Some(Number::bool(false)),
            Op::Constant => {
                let words = self.operands(id).iter().map(|&word| self.literal_value(word));
                let bits = words.rev().fold(0, |high, low| high << 32 | u64::from(low));
                Some(Number::from_bits(self.shape_of(id)?.kind, bits))
            }
            _ => None,
        }
    }

    /// The value of a constant that is neither negative nor huge.
    pub fn index_value(&self, id: Id) -> Option<u32> {
        u32::try_from(self.number(id)?.to_integer()).ok().filter(|&index| index < 1 << 30)
    }

    /// The lanes of a scalar or vector constant.
    pub fn numbers(&self, id: Id) -> Option<Numbers> {
        if self[id].op != Op::ConstantComposite {
            return Some(SmallVec::from_slice(&[self.number(id)?]));
        }
        self.shape_of(id)?;
        self.operands(id).iter().map(|&lane| self.number(lane)).collect()
    }

    /// The value of a constant whose lanes are all the same.
    #[inline]
    pub fn uniform_number(&self, id: Id) -> Option<Number> {
        match (self[id].op, self.operands(id)) {
            (Op::ConstantComposite, [first, rest @ ..]) if rest.iter().all(|it| it == first) => {
                self.number(*first)
            }
            _ => self.number(id),
        }
    }

    pub fn scalar_constant(&mut self, ty: Id, number: Number) -> Id {
        let kind = number.kind();
        if kind == ScalarKind::Bool {
            let op = if number.to_bool() { Op::ConstantTrue } else { Op::ConstantFalse };
            return self.unique(op, ty, &[]);
        }
        // A narrow signed integer fills its word with its sign.
        let bits = if kind.is_signed() { number.to_integer() as u64 } else { number.bits() };
        let low = self.literal(bits as u32);
        if kind.bits() <= 32 {
            return self.unique(Op::Constant, ty, &[low]);
        }
        let high = self.literal((bits >> 32) as u32);
        self.unique(Op::Constant, ty, &[low, high])
    }

    /// A scalar or a vector of type `ty`.
    pub fn constant(&mut self, ty: Id, lanes: &[Number]) -> Id {
        if let &[number] = lanes {
            return self.scalar_constant(ty, number);
        }
        let scalar = self.operand(ty, 0);
        let lanes: SmallVec<[Id; 4]> =
            lanes.iter().map(|&lane| self.scalar_constant(scalar, lane)).collect();
        self.unique(Op::ConstantComposite, ty, &lanes)
    }

    pub fn int(&mut self, value: u32) -> Id {
        let ty = self.unique(Op::TypeInt, 0, &[small_literal(32), small_literal(1)]);
        self.scalar_constant(ty, Number::i32(value as i32))
    }

    pub fn undefined(&mut self, ty: Id) -> Id {
        self.unique(Op::Undef, ty, &[])
    }
}
