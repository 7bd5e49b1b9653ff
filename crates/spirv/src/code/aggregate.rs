//! Whole arrays, structs and matrices: moving them between buffers and values, and comparing them.

use smallvec::SmallVec;
use spirv::Op;
use swizzle_core::{Number, ScalarKind};
use swizzle_glsl::{ArraySize, Comparison, Holds, Type, Types};

use super::Place;
use crate::declare::Form;
use crate::writer::Writer;
use swizzle_ssa::Id;

/// A longer array is walked by a loop, not part by part.
const UNROLLED_ELEMENTS: u32 = 16;

/// The types of the members, elements or columns of `ty`.
pub fn part_types(types: &Types, ty: Type) -> impl Iterator<Item = Type> {
    let members = if let Type::Struct(id) = ty { &types[id].members[..] } else { &[] };
    let elements = types
        .element(ty)
        .into_iter()
        .flat_map(move |it| std::iter::repeat_n(it, types.length(ty).unwrap_or(0) as usize));
    members.iter().map(|member| member.ty).chain(elements)
}

impl Writer<'_> {
    /// Whether one load or store moves the place. An aggregate in a buffer has another type than
    /// its value has, and only SPIR-V 1.4 can convert between the two, if no `bool` is in it.
    #[inline]
    pub fn is_moved_whole(&self, place: &Place) -> bool {
        !matches!((place.form, place.ty), (Form::Laid(_), Type::Array(_) | Type::Struct(_)))
            || self.version >= 4 && !self.module.types.holds(place.ty).contains(Holds::BOOL)
    }

    /// The value of what was loaded from a buffer.
    pub fn decoded(&mut self, loaded: Id, ty: Type) -> Id {
        match ty {
            Type::Array(_) | Type::Struct(_) => self.op(Op::CopyLogical, ty, &[loaded]),
            _ if ty.scalar() == Some(ScalarKind::Bool) => {
                self.convert(loaded, ty.with_scalar(ScalarKind::U32), ScalarKind::Bool)
            }
            _ => loaded,
        }
    }

    /// `value` as a buffer holds it.
    pub fn encoded(&mut self, value: Id, ty: Type, form: Form) -> Id {
        match ty {
            Type::Array(_) | Type::Struct(_) => {
                let stored = self.stored_type(ty, form);
                self.typed_op(Op::CopyLogical, stored, &[value])
            }
            _ if ty.scalar() == Some(ScalarKind::Bool) => self.convert(value, ty, ScalarKind::U32),
            _ => value,
        }
    }

    pub fn load_by_parts(&mut self, place: Place) -> Id {
        if self.loop_length(place.ty).is_some() {
            let copy = self.temporary(place.ty, None);
            self.copy_parts(copy, place);
            return self.load(copy);
        }
        let mut parts = SmallVec::<[Id; 8]>::new();
        self.for_each_part([place], |writer, [part]| parts.push(writer.load(part)));
        self.op(Op::CompositeConstruct, place.ty, &parts)
    }

    pub fn store_by_parts(&mut self, place: Place, value: Id) {
        self.copy_parts(place, Place::value(value, place.ty));
    }

    fn copy_parts(&mut self, to: Place, from: Place) {
        self.for_each_part([to, from], |writer, [to, from]| {
            let value = writer.load(from);
            writer.store(to, value);
        });
    }

    /// `==` or `!=` of two matrices, arrays or structs.
    pub fn compare_parts(&mut self, comparison: Comparison, ty: Type, left: Id, right: Id) -> Id {
        let join = if comparison == Comparison::Equal { Op::LogicalAnd } else { Op::LogicalOr };
        let mut result = self.number(Number::bool(comparison == Comparison::Equal));
        let carried = self.loop_length(ty).map(|_| self.temporary(Type::BOOL, None));
        carried.inspect(|&carried| self.store(carried, result));
        self.for_each_part(
            [Place::value(left, ty), Place::value(right, ty)],
            |writer, [left, right]| {
                let values = [left, right].map(|part| writer.load(part));
                let part = writer.compare(comparison, left.ty, values[0], values[1]);
                let before = carried.map_or(result, |carried| writer.load(carried));
                result = if writer.out.is_constant(before) {
                    part
                } else {
                    writer.op(join, Type::BOOL, &[before, part])
                };
                carried.inspect(|&carried| writer.store(carried, result));
            },
        );
        carried.map_or(result, |carried| self.load(carried))
    }

    /// The length of an array that is walked by a loop.
    fn loop_length(&mut self, ty: Type) -> Option<Id> {
        let size = self.module.types.as_array(ty)?.size;
        if matches!(size, ArraySize::Fixed(..=UNROLLED_ELEMENTS)) {
            None
        } else {
            self.array_length(size)
        }
    }

    /// Writes `work` for the matching parts of `wholes`, which have one type.
    fn for_each_part<const N: usize>(
        &mut self,
        wholes: [Place; N],
        mut work: impl FnMut(&mut Self, [Place; N]),
    ) {
        let ty = wholes[0].ty;
        if let Some(length) = self.loop_length(ty) {
            let wholes = wholes.map(|whole| {
                if whole.class.is_some() { whole } else { self.spilled(whole.base, ty) }
            });
            return self.counted_loop(length, |writer, index| {
                let parts = wholes.map(|whole| writer.element_at_run_time(whole, index));
                work(writer, parts);
            });
        }
        for index in 0..part_types(&self.module.types, ty).count() as u32 {
            // Structs that double at each level have more parts than any module can hold.
            if self.out.is_full() {
                return;
            }
            let parts = wholes.map(|whole| {
                if let Type::Struct(_) = ty {
                    self.member(whole, index)
                } else {
                    self.element(whole, index)
                }
            });
            work(self, parts);
        }
    }
}
