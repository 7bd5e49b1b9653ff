//! Places: a variable or a value, and the members, elements and lanes picked from it.
//!
//! Nothing is written until a place is loaded or stored. So a chain of swizzles is one shuffle,
//! or none, and a chain of members and elements is one access.

use smallvec::SmallVec;
use spirv::{Decoration, Op, StorageClass};
use swizzle_core::{Number, ScalarKind, Swizzle};
use swizzle_glsl::{ExprId, Flags, Stage, Type};

use super::memory::Transfer;
use crate::codes;
use crate::declare::{Form, is_written};
use crate::writer::Writer;
use swizzle_ssa::Id;

const PENDING_INDICES: usize = 3;

#[derive(Clone, Copy, Debug)]
pub struct Place {
    /// A pointer, or the value itself if there is no `class`.
    pub base: Id,
    pub class: Option<StorageClass>,
    /// The steps from `base` that are not written yet. Those not in use are 0.
    pub(super) indices: [Id; PENDING_INDICES],
    /// The type after the indices and before the lanes.
    pub ty: Type,
    pub form: Form,
    /// Never an identity.
    pub lanes: Option<Swizzle>,
    /// Behind a buffer reference, the power of two that divides the address; 0 elsewhere.
    pub align: u16,
    /// `coherent` and its like, of the variable and the members on the way.
    pub access: Flags,
}

impl Place {
    #[inline]
    pub fn value(id: Id, ty: Type) -> Place {
        Place {
            base: id,
            class: None,
            indices: [0; PENDING_INDICES],
            ty,
            form: Form::Plain,
            lanes: None,
            align: 0,
            access: Flags::empty(),
        }
    }

    pub fn memory(pointer: Id, class: StorageClass, ty: Type, form: Form) -> Place {
        Place { class: Some(class), form, ..Place::value(pointer, ty) }
    }

    /// The type of what is loaded from it.
    pub fn value_type(&self) -> Type {
        match (self.lanes, self.ty.scalar()) {
            (Some(lanes), Some(kind)) => Type::with_width(kind, lanes.width()),
            _ => self.ty,
        }
    }

    pub fn swizzled(self, swizzle: Swizzle) -> Place {
        let lanes = self.lanes.map_or(swizzle, |inner| inner.then(swizzle));
        Place {
            lanes: Some(lanes).filter(|lanes| !lanes.is_identity(self.ty.width().unwrap_or(1))),
            ..self
        }
    }

    /// Notes that the address moves by a multiple of `bytes`.
    fn moved_by(&mut self, bytes: u32) {
        if self.align != 0 {
            self.align = 1 << (u32::from(self.align) | bytes).trailing_zeros();
        }
    }
}

impl Writer<'_> {
    /// The address of a place in memory, whose lanes are left aside.
    #[inline]
    pub fn pointer(&mut self, place: &mut Place) -> Id {
        if let (Some(class), true) = (place.class, place.indices[0] != 0) {
            self.write_pending_indices(place, class);
        }
        place.base
    }

    fn write_pending_indices(&mut self, place: &mut Place, class: StorageClass) {
        let pointee = self.stored_type(place.ty, place.form);
        let (ty, [first, second, third]) =
            (self.pointer_type(class, pointee), std::mem::take(&mut place.indices));
        let count = 2 + usize::from(second != 0) + usize::from(third != 0);
        let operands = &[place.base, first, second, third][..count];
        place.base = self.typed_op(Op::AccessChain, ty, operands);
        self.pass_on_non_uniform(operands, place.base);
    }

    /// The address of a place, which may be one lane of a vector.
    pub fn scalar_pointer(&mut self, place: Place) -> Id {
        let mut place = place.lanes.map_or(place, |lanes| self.lane(place, lanes.get(0)));
        self.pointer(&mut place)
    }

    /// One step into memory.
    fn step(&mut self, mut place: Place, index: Id, ty: Type, form: Form) -> Place {
        if place.indices[PENDING_INDICES - 1] != 0 {
            self.pointer(&mut place);
        }
        place.indices[place.indices.iter().take_while(|&&index| index != 0).count()] = index;
        Place { ty, form, lanes: None, ..place }
    }

    fn lane(&mut self, place: Place, lane: u8) -> Place {
        let index = self.number(Number::i32(lane.into()));
        self.element_in_memory(place, index)
    }

    pub fn member(&mut self, mut place: Place, index: u32) -> Place {
        let Type::Struct(structure) = place.ty else { return place };
        let members = &self.module[structure].members;
        let member = &members[index as usize];
        let position = match member.builtin {
            Some(_) if !self.only_counts => {
                members[..index as usize].iter().filter(|it| is_written(it)).count() as u32
            }
            _ => index,
        };
        if place.class.is_none() {
            return Place::value(
                self.op(Op::CompositeExtract, member.ty, &[place.base, position]),
                member.ty,
            );
        }
        if let (Form::Laid(rules), 1..) = (place.form, place.align) {
            place.moved_by(self.layouts.structure(structure, rules).members[index as usize].offset);
        }
        place.access |= member.qualifiers.flags & Flags::ACCESS;
        let index = self.number(Number::i32(position as i32));
        self.step(place, index, member.ty, place.form.of_member(member))
    }

    /// The element, column or lane of `place` that the expression `index` picks.
    pub fn indexed(&mut self, place: Place, index: ExprId) -> Place {
        match self.module.value_of(index) {
            Some(&[number]) if number.to_integer() > i32::MAX.into() => {
                let index = self.number(number.convert(ScalarKind::U64));
                self.element_in_memory(place, index)
            }
            Some(&[number]) => self.element(place, number.to_integer() as u32),
            _ => {
                let index = self.index_at_run_time(&place, index);
                self.element_at_run_time(place, index)
            }
        }
    }

    pub fn element(&mut self, place: Place, index: u32) -> Place {
        match (self.module.types.element(place.value_type()), place.class) {
            (Some(Type::Scalar(_)), _)
                if !matches!(place.ty, Type::Array(_) | Type::Shaped(..)) =>
            {
                place.swizzled(Swizzle::lane(index as u8))
            }
            (Some(ty), None) => {
                Place::value(self.op(Op::CompositeExtract, ty, &[place.base, index]), ty)
            }
            _ => {
                let index = self.number(Number::i32(index as i32));
                self.element_in_memory(place, index)
            }
        }
    }

    pub fn element_at_run_time(&mut self, place: Place, mut index: Id) -> Place {
        if let Type::Vector(kind, _) | Type::Shaped(kind, _) = place.value_type()
            && (place.class.is_none() || place.ty.width() == Some(1))
            && !self.module.types.is_cooperative_matrix(place.ty)
        {
            let vector = self.load(place);
            return Place::value(
                self.op(Op::VectorExtractDynamic, Type::Scalar(kind), &[vector, index]),
                Type::Scalar(kind),
            );
        }
        if let Some(lanes) = place.lanes {
            let numbers: SmallVec<[_; 4]> =
                lanes.lanes().map(|lane| Number::i32(lane.into())).collect();
            let table = self.constant(&numbers, Type::Vector(ScalarKind::I32, lanes.width()));
            index = self.op(Op::VectorExtractDynamic, Type::INT, &[table, index]);
        }
        let place = if place.class.is_some() { place } else { self.spilled(place.base, place.ty) };
        self.element_in_memory(place, index)
    }

    fn element_in_memory(&mut self, mut place: Place, index: Id) -> Place {
        if let (Form::Laid(rules), 1..) = (place.form, place.align) {
            let stride = self.layouts.extent(place.ty, rules).array_stride;
            place.moved_by(stride.or(place.ty.scalar().map(ScalarKind::bytes)).unwrap_or(1));
        }
        let ty = self.module.types.element(place.ty).unwrap_or(place.ty);
        self.step(place, index, ty, place.form)
    }

    /// A variable that holds `value`, since only memory can be indexed at run time.
    pub fn spilled(&mut self, value: Id, ty: Type) -> Place {
        if !self.out.is_constant(value) {
            let place = self.temporary(ty, None);
            self.store(place, value);
            return place;
        }
        if let Some(&table) = self.body.tables.get(&value) {
            return table;
        }
        let table = self.temporary(ty, Some(value));
        if self.version >= 4 {
            self.out.decorate(table.base, Decoration::NonWritable, &[]);
        }
        self.body.tables.insert(value, table);
        table
    }

    pub fn load(&mut self, place: Place) -> Id {
        let Some(lanes) = place.lanes else { return self.load_whole(place) };
        if lanes.width() == 1 && place.class.is_some() {
            let lane = self.lane(place, lanes.get(0));
            return self.load_whole(lane);
        }
        let whole = self.load_whole(place);
        self.shuffle(whole, place.ty, lanes)
    }

    /// Loads what is about to be stored again. Other invocations may be writing the other lanes
    /// of a vector that they share, so those are not read.
    pub fn load_for_update(&mut self, place: Place) -> Id {
        let is_own = matches!(place.class, Some(StorageClass::Function | StorageClass::Private));
        match place.lanes {
            Some(lanes)
                if !is_own && (2..place.ty.width().unwrap_or(1)).contains(&lanes.width()) =>
            {
                let parts: SmallVec<[Id; 4]> = (0..lanes.width())
                    .map(|at| self.load(place.swizzled(Swizzle::lane(at))))
                    .collect();
                self.op(Op::CompositeConstruct, place.value_type(), &parts)
            }
            _ => self.load(place),
        }
    }

    /// The `lanes` of a scalar or a vector of type `from`.
    pub fn shuffle(&mut self, value: Id, from: Type, lanes: Swizzle) -> Id {
        let ty = Type::with_width(from.scalar().unwrap_or(ScalarKind::F32), lanes.width());
        if let Some(wide) = self.working_kind(from) {
            return self.narrow_shuffle(value, from, lanes, wide);
        }
        match (from, ty) {
            (Type::Scalar(_), _) => self.spread(value, ty),
            (_, Type::Scalar(_)) => {
                self.op(Op::CompositeExtract, ty, &[value, lanes.get(0).into()])
            }
            _ => {
                let mut operands = [value; 6];
                operands[2..]
                    .iter_mut()
                    .zip(lanes.lanes())
                    .for_each(|(operand, lane)| *operand = lane.into());
                self.op(Op::VectorShuffle, ty, &operands[..2 + usize::from(lanes.width())])
            }
        }
    }

    #[inline]
    fn load_whole(&mut self, place: Place) -> Id {
        if place.class.is_none() { place.base } else { self.load_memory(place) }
    }

    fn load_memory(&mut self, mut place: Place) -> Id {
        if self.stage == Stage::Mesh
            && place.class == Some(StorageClass::Output)
            && !self.module.language.has_nvidia_stage()
        {
            self.diagnostics.push(
                codes::FORBIDDEN_IN_SPIRV.at(self.span, "a mesh shader can't read its outputs"),
            );
        }
        if !self.is_moved_whole(&place) {
            return self.load_by_parts(place);
        }
        let (pointer, ty) = (self.pointer(&mut place), self.stored_type(place.ty, place.form));
        let (operands, loaded) = (self.memory_operands(&place, Transfer::Read), self.out.id());
        self.body.code.push_parts(Op::Load, [ty, loaded, pointer], &operands);
        self.pass_on_non_uniform(&[pointer], loaded);
        self.relax(loaded, place.ty);
        if matches!(place.ty, Type::Array(_) | Type::Struct(_)) {
            self.note_computed(place.ty);
        }
        if matches!(place.form, Form::Laid(_)) { self.decoded(loaded, place.ty) } else { loaded }
    }

    /// A swizzled store writes its own lanes, and neither reads nor writes the others.
    pub fn store(&mut self, place: Place, value: Id) {
        let Some(lanes) = place.lanes else { return self.store_whole(place, value) };
        let ty = place.value_type();
        if let Some(inverse) = lanes.inverse().filter(|_| ty == place.ty) {
            let whole = self.shuffle(value, ty, inverse);
            return self.store_whole(place, whole);
        }
        for (position, lane) in (0..).zip(lanes.lanes()) {
            let (target, part) =
                (self.lane(place, lane), self.shuffle(value, ty, Swizzle::lane(position)));
            self.store_whole(target, part);
        }
    }

    fn store_whole(&mut self, mut place: Place, value: Id) {
        if matches!(place.class, None | Some(StorageClass::UniformConstant)) {
            self.not_supported("changing a part of a value that holds a sampler");
        } else if !self.is_moved_whole(&place) {
            self.store_by_parts(place, value);
        } else {
            let value = if matches!(place.form, Form::Laid(_)) {
                self.encoded(value, place.ty, place.form)
            } else {
                value
            };
            let (pointer, operands) =
                (self.pointer(&mut place), self.memory_operands(&place, Transfer::Write));
            self.body.code.push_parts(Op::Store, [pointer, value], &operands);
        }
    }
}
