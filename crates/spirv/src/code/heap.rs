//! Reading descriptors, and the data between them, from the descriptor heaps.
//!
//! The driver says how large a descriptor is, so offsets in a heap are specialization constants.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use spirv::{BuiltIn, Capability, Decoration, Op, StorageClass};
use swizzle_core::ScalarKind;
use swizzle_glsl::layout::Rules;
use swizzle_glsl::{
    ExprKind, Flags, Heap, Holds, LayoutKey, MatrixOrder, Member, Packing, Qualifiers, Storage,
    StructId, Type, VariableId,
};

use super::Place;
use crate::declare::Form;
use crate::writer::Writer;
use swizzle_ssa::{Id, Target};

#[derive(Default)]
pub struct Heaps {
    /// By [`Heap`]. 0 until it is declared.
    variables: [Id; 2],
    /// The pointers to descriptors, which have no type.
    pub pointers: FxHashSet<Id>,
    /// Of the structs that hold descriptors: each member's offset, and the extent.
    structs: FxHashMap<(StructId, Rules), (Vec<Id>, HeapExtent)>,
}

/// Each is a constant or a specialization constant.
#[derive(Clone, Copy)]
struct HeapExtent {
    size: Id,
    align: Id,
}

/// A part of a heap's block.
#[derive(Clone, Copy)]
struct Part<'a> {
    heap: Heap,
    /// In bytes from the start of the heap.
    offset: Id,
    ty: Type,
    rules: Rules,
    /// Of the member that it is, or is an element of.
    qualifiers: &'a Qualifiers,
}

impl<'a> Writer<'a> {
    /// Follows the links of the chain above `outer` for as long as they stay inside the heap.
    pub fn enter_heap(&mut self, id: VariableId, outer: usize) -> Place {
        let module = self.module;
        let variable = &module[id];
        let Some(heap) = variable.qualifiers.layout.heap() else {
            return self.element_of_heap(id, outer);
        };
        let offset = match variable.initializer {
            Some(offset) => self.value(offset),
            None => self.uint(0),
        };
        let (ty, rules) = (variable.ty, Rules::new(Packing::Scalar));
        let mut part = Part { heap, offset, ty, rules, qualifiers: &variable.qualifiers };
        while let Some(&link) = self.body.chain[outer..].last() {
            part = match (module[link].kind, part.ty) {
                (ExprKind::Member { index, .. }, Type::Struct(id)) => {
                    self.heap_member(part, id, index)
                }
                (ExprKind::Index { index, .. }, Type::Array(_)) => {
                    let (value, ty) = (self.value(index), module[index].ty);
                    let index = self.convert(value, ty, ScalarKind::U32);
                    self.heap_element(part, index)
                }
                _ => break,
            };
            self.body.chain.pop();
        }
        if !module.types.holds(part.ty).contains(Holds::OPAQUE) {
            return Place::value(self.load_from_heap(part), part.ty);
        }
        let pointer = self.heap_byte(part.heap, part.offset);
        self.descriptor(pointer, part.ty, part.qualifiers)
    }

    /// For an array that is declared with `descriptor_heap`.
    fn element_of_heap(&mut self, id: VariableId, outer: usize) -> Place {
        let module = self.module;
        let (variable, link) = (&module[id], self.body.chain[outer..].last().copied());
        let Some((ExprKind::Index { index, .. }, ty)) =
            link.map(|it| (module[it].kind, module[it].ty))
        else {
            return Place::value(self.not_supported("using a whole heap at once"), variable.ty);
        };
        self.body.chain.pop();
        let descriptor = self.descriptor_type(ty, &variable.qualifiers);
        let stride = match variable.qualifiers.layout.get(LayoutKey::DescriptorStride) {
            Some(bytes) => self.uint(bytes),
            None => self.size_of(descriptor),
        };
        self.require_version_unless_tool(2, "descriptor heaps");
        // The first operand tells these arrays from those whose stride is a number.
        let array = self.out.unique(Op::ConstantSizeOfEXT, 0, &[descriptor, stride], |out, id| {
            out.globals.push(Op::TypeRuntimeArray, &[id, descriptor]);
            let decoration = Decoration::ArrayStrideIdEXT as u32;
            out.decorate_with(Op::DecorateId, Target::Whole(id), decoration, &[stride]);
        });
        let heap =
            if matches!(ty, Type::Sampler { .. }) { Heap::Samplers } else { Heap::Resources };
        let index = self.value(index);
        let pointer = self.heap_pointer(heap, array, index);
        self.descriptor(pointer, ty, &variable.qualifiers)
    }

    /// The resource whose descriptor is at `pointer`.
    fn descriptor(&mut self, pointer: Id, ty: Type, qualifiers: &Qualifiers) -> Place {
        let place = match ty {
            Type::Struct(block) | Type::Reference(block)
                if self.module[block].block.is_some_and(|it| it.is_in_heap) =>
            {
                let (class, form) = (self.class_of_buffer(block), self.form_of_block(block));
                self.require_narrow_storage(Type::Struct(block), class);
                let pointee = self.stored_type(Type::Struct(block), form);
                let pointer_type = self.pointer_type(class, pointee);
                let buffer = self.typed_op(Op::BufferPointerEXT, pointer_type, &[pointer]);
                Place::memory(buffer, class, Type::Struct(block), form)
            }
            Type::Struct(_) | Type::Array(_) => {
                return Place::value(
                    self.not_supported("using several descriptors of a heap at once"),
                    ty,
                );
            }
            _ => {
                self.heaps.pointers.insert(pointer);
                let form = qualifiers.layout.format().map_or(Form::Plain, Form::Image);
                Place::memory(pointer, StorageClass::UniformConstant, ty, form)
            }
        };
        Place { access: qualifiers.flags & Flags::ACCESS, ..place }
    }

    fn class_of_buffer(&mut self, block: StructId) -> StorageClass {
        if self.module[block].block.is_some_and(|it| it.storage == Storage::Uniform) {
            return StorageClass::Uniform;
        }
        self.require_extension("SPV_KHR_storage_buffer_storage_class", 3);
        StorageClass::StorageBuffer
    }

    fn descriptor_type(&mut self, ty: Type, qualifiers: &Qualifiers) -> Id {
        match ty {
            Type::Struct(block) | Type::Reference(block) => {
                let class = self.class_of_buffer(block);
                self.out.unique_type(Op::TypeBufferEXT, &[class as u32])
            }
            _ => self.stored_type(ty, qualifiers.layout.format().map_or(Form::Plain, Form::Image)),
        }
    }

    fn size_of(&mut self, descriptor: Id) -> Id {
        let uint = self.type_id(Type::UINT);
        self.out.unique_value(Op::ConstantSizeOfEXT, uint, &[descriptor])
    }

    pub fn untyped_pointer_type(&mut self, class: StorageClass) -> Id {
        self.out.unique_type(Op::TypeUntypedPointerKHR, &[class as u32])
    }

    /// The element `index` of the heap, taken as being of the type `array`.
    fn heap_pointer(&mut self, heap: Heap, array: Id, index: Id) -> Id {
        let class = StorageClass::UniformConstant;
        let ty = self.untyped_pointer_type(class);
        if self.heaps.variables[heap as usize] == 0 {
            let (builtin, name) = match heap {
                Heap::Resources => (BuiltIn::ResourceHeapEXT, "resource_heap"),
                Heap::Samplers => (BuiltIn::SamplerHeapEXT, "sampler_heap"),
            };
            self.require(Capability::UntypedPointersKHR);
            self.require(Capability::DescriptorHeapEXT);
            let id = self.out.id();
            self.out.globals.push(Op::UntypedVariableKHR, &[ty, id, class as u32]);
            self.out.name(id, name);
            self.out.decorate(id, Decoration::BuiltIn, &[builtin as u32]);
            if self.version >= 4 {
                self.interface.listed.push(id);
            }
            self.heaps.variables[heap as usize] = id;
        }
        let variable = self.heaps.variables[heap as usize];
        self.typed_op(Op::UntypedAccessChainKHR, ty, &[array, variable, index])
    }

    fn heap_byte(&mut self, heap: Heap, offset: Id) -> Id {
        let byte = self.type_id(Type::Scalar(ScalarKind::U8));
        let bytes = self.out.unique(Op::TypeRuntimeArray, 1, &[byte], |out, id| {
            out.globals.push(Op::TypeRuntimeArray, &[id, byte]);
            out.decorate(id, Decoration::ArrayStride, &[1]);
        });
        self.heap_pointer(heap, bytes, offset)
    }

    fn heap_member(&mut self, whole: Part<'a>, id: StructId, index: u32) -> Part<'a> {
        let member = &self.module[id].members[index as usize];
        let offset = self.heap_struct(id, whole.rules).0[index as usize];
        let offset = self.op(Op::IAdd, Type::UINT, &[whole.offset, offset]);
        let rules = whole.rules.for_member(member);
        Part { offset, ty: member.ty, rules, qualifiers: &member.qualifiers, ..whole }
    }

    fn heap_element(&mut self, array: Part<'a>, index: Id) -> Part<'a> {
        let ty = self.module.types.element(array.ty).unwrap_or(Type::Error);
        let stride = self.heap_extent(ty, array.rules, array.qualifiers).size;
        let distance = self.op(Op::IMul, Type::UINT, &[index, stride]);
        Part { offset: self.op(Op::IAdd, Type::UINT, &[array.offset, distance]), ty, ..array }
    }

    /// Data is loaded scalar by scalar, since it is aligned no further.
    fn load_from_heap(&mut self, part: Part<'a>) -> Id {
        let module = self.module;
        let parts: SmallVec<[Id; 4]> = match part.ty {
            Type::Scalar(_) | Type::Reference(_) => {
                return self.load_scalar_from_heap(part, 0, part.ty);
            }
            Type::Matrix { scalar, columns, rows } => {
                let (columns, rows) = (u32::from(columns), u32::from(rows));
                let steps = match part.rules.order {
                    MatrixOrder::ColumnMajor => (rows, 1),
                    MatrixOrder::RowMajor => (1, columns),
                };
                return self.by_columns(part.ty, |writer, ty, column| {
                    let positions = (0..rows).map(|row| column * steps.0 + row * steps.1);
                    let load = |at| writer.load_scalar_from_heap(part, at, Type::Scalar(scalar));
                    let lanes: SmallVec<[Id; 4]> = positions.map(load).collect();
                    writer.composite(ty, &lanes)
                });
            }
            Type::Struct(id) => (0..module[id].members.len() as u32)
                .map(|index| {
                    let member = self.heap_member(part, id, index);
                    self.load_from_heap(member)
                })
                .collect(),
            ty => match (module.types.length(ty), ty.scalar()) {
                (Some(count), Some(kind)) => (0..count)
                    .map(|at| self.load_scalar_from_heap(part, at, Type::Scalar(kind)))
                    .collect(),
                (Some(count), None) if module.types.components(ty) <= u16::MAX.into() => (0..count)
                    .map(|index| {
                        let index = self.uint(index);
                        let element = self.heap_element(part, index);
                        self.load_from_heap(element)
                    })
                    .collect(),
                _ => return self.not_supported("reading such an array of a heap at once"),
            },
        };
        self.composite(part.ty, &parts)
    }

    /// The scalar of type `ty` at `position` among those of `part`.
    fn load_scalar_from_heap(&mut self, part: Part, position: u32, ty: Type) -> Id {
        let distance = self.uint(position * ty.scalar().map_or(0, ScalarKind::bytes));
        let offset = self.op(Op::IAdd, Type::UINT, &[part.offset, distance]);
        let pointer = self.heap_byte(part.heap, offset);
        self.note_computed(ty);
        let stored = self.stored_type(ty, Form::Laid(part.rules));
        let loaded = self.typed_op(Op::Load, stored, &[pointer]);
        self.decoded(loaded, ty)
    }

    /// The size is a multiple of the alignment, so it is also the stride of an array.
    fn heap_extent(&mut self, ty: Type, rules: Rules, qualifiers: &Qualifiers) -> HeapExtent {
        match ty {
            Type::Struct(id) => self.heap_struct(id, rules).1,
            Type::Array(id) => {
                let element = self.heap_extent(self.module[id].element, rules, qualifiers);
                let count = self.array_length(self.module[id].size).unwrap_or_else(|| self.uint(0));
                HeapExtent { size: self.specialize(Op::IMul, &[element.size, count]), ..element }
            }
            _ if self.module.types.holds(ty).contains(Holds::OPAQUE) => {
                let descriptor = self.descriptor_type(ty, qualifiers);
                let size = match qualifiers.layout.get(LayoutKey::DescriptorSize) {
                    Some(bytes) => self.uint(bytes),
                    None => self.size_of(descriptor),
                };
                HeapExtent { size, align: size }
            }
            _ => {
                let extent = self.layouts.extent(ty, rules);
                HeapExtent { size: self.uint(extent.size), align: self.uint(extent.align) }
            }
        }
    }

    fn heap_struct(&mut self, id: StructId, rules: Rules) -> &(Vec<Id>, HeapExtent) {
        if !self.heaps.structs.contains_key(&(id, rules)) {
            let arranged = self.arrange_in_heap(&self.module[id].members, rules);
            self.heaps.structs.insert((id, rules), arranged);
        }
        &self.heaps.structs[&(id, rules)]
    }

    fn arrange_in_heap(&mut self, members: &[Member], rules: Rules) -> (Vec<Id>, HeapExtent) {
        let (mut offsets, mut end, mut align) = (Vec::new(), self.uint(0), self.uint(1));
        for member in members {
            let extent = self.heap_extent(member.ty, rules.for_member(member), &member.qualifiers);
            let offset = match member.qualifiers.layout.get(LayoutKey::Offset) {
                Some(bytes) => self.uint(bytes),
                None => self.rounded_up(end, extent.align),
            };
            offsets.push(offset);
            end = self.specialize(Op::IAdd, &[offset, extent.size]);
            let is_larger = self.specialize(Op::UGreaterThan, &[extent.align, align]);
            align = self.specialize(Op::Select, &[is_larger, extent.align, align]);
        }
        (offsets, HeapExtent { size: self.rounded_up(end, align), align })
    }

    fn rounded_up(&mut self, bytes: Id, align: Id) -> Id {
        let excess = self.specialize(Op::UMod, &[bytes, align]);
        let lack = self.specialize(Op::ISub, &[align, excess]);
        let padding = self.specialize(Op::UMod, &[lack, align]);
        self.specialize(Op::IAdd, &[bytes, padding])
    }

    fn specialize(&mut self, op: Op, operands: &[Id]) -> Id {
        let ty = self.type_id(if op == Op::UGreaterThan { Type::BOOL } else { Type::UINT });
        self.out.unique_value(Op::SpecConstantOp, ty, &[&[op as u32], operands].concat())
    }
}
