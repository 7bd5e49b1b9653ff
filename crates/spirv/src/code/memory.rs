//! How memory is accessed and ordered: the operands of loads and stores, atomics and barriers.
//!
//! GLSL's memory model says `coherent` and `volatile` of a variable, and Vulkan's of each access.

use smallvec::{SmallVec, smallvec};
use spirv::{Capability, ImageOperands, MemoryAccess, MemorySemantics, Op, Scope, StorageClass};
use swizzle_core::ScalarKind;
use swizzle_glsl::builtins::{ByKind, Lowering, Overload, Role};
use swizzle_glsl::layout::Rules;
use swizzle_glsl::{ExprId, Flags, Packing, Stage, Type};

use super::Place;
use crate::extensions::NEVER;
use crate::writer::Writer;
use swizzle_ssa::Id;

const ORDERS: MemorySemantics = MemorySemantics::ACQUIRE
    .union(MemorySemantics::RELEASE)
    .union(MemorySemantics::ACQUIRE_RELEASE);
const SHARED_MEMORY: MemorySemantics =
    MemorySemantics::ACQUIRE_RELEASE.union(MemorySemantics::WORKGROUP_MEMORY);

/// The widest comes first.
const SCOPES: [(Flags, Scope); 5] = [
    (Flags::DEVICE_COHERENT, Scope::Device),
    (
        Flags::COHERENT.union(Flags::QUEUE_FAMILY_COHERENT).union(Flags::VOLATILE),
        Scope::QueueFamily,
    ),
    (Flags::SHADER_CALL_COHERENT, Scope::ShaderCallKHR),
    (Flags::WORKGROUP_COHERENT, Scope::Workgroup),
    (Flags::SUBGROUP_COHERENT, Scope::Subgroup),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Transfer {
    Read,
    Write,
}

impl Writer<'_> {
    fn memory_scope(&mut self, scope: u32) -> Id {
        if scope == Scope::Device as u32 && self.module.uses_vulkan_memory_model {
            self.require(Capability::VulkanMemoryModelDeviceScope);
        }
        self.uint(scope)
    }

    /// What the functions without a scope of their own mean by the device.
    fn whole_device(&self) -> Scope {
        if self.module.uses_vulkan_memory_model { Scope::QueueFamily } else { Scope::Device }
    }

    /// The scope in which an access with these qualifiers is made available or visible.
    fn coherence(&mut self, flags: Flags) -> Option<Id> {
        let &(_, scope) = SCOPES.iter().find(|row| flags.intersects(row.0))?;
        Some(self.memory_scope(scope as u32))
    }

    /// The memory operands of a load or a store, if it needs any.
    #[inline]
    pub fn memory_operands(&mut self, place: &Place, transfer: Transfer) -> SmallVec<[u32; 3]> {
        if place.align == 0 && place.access.is_empty() {
            return SmallVec::new();
        }
        let mut operands = self.all_memory_operands(place, transfer);
        operands.truncate(if operands[0] == 0 { 0 } else { 3 });
        operands
    }

    /// The mask, even if it is empty, and what goes with it.
    pub fn all_memory_operands(&mut self, place: &Place, transfer: Transfer) -> SmallVec<[u32; 3]> {
        use StorageClass::{PhysicalStorageBuffer, StorageBuffer, Uniform, Workgroup};
        let (mut mask, mut operands) = (MemoryAccess::empty(), smallvec![0]);
        if place.align != 0 {
            // Vulkan wants at least the size of the largest scalar.
            let least = self.layouts.extent(place.ty, Rules::new(Packing::Scalar)).align;
            mask |= MemoryAccess::ALIGNED;
            operands.push(least.max(place.align.into()));
        }
        mask.set(
            MemoryAccess::NONTEMPORAL,
            place.access.contains(Flags::NONTEMPORAL) && !self.is_descriptor(place),
        );
        let is_shared = matches!(
            place.class,
            Some(Uniform | StorageBuffer | PhysicalStorageBuffer | Workgroup)
        );
        if self.module.uses_vulkan_memory_model && !self.is_descriptor(place) {
            mask.set(MemoryAccess::VOLATILE, place.access.contains(Flags::VOLATILE));
            mask.set(
                MemoryAccess::NON_PRIVATE_POINTER,
                is_shared && !(place.access - Flags::NONTEMPORAL).is_empty(),
            );
            if is_shared && let Some(scope) = self.coherence(place.access) {
                mask |= match transfer {
                    Transfer::Read => MemoryAccess::MAKE_POINTER_VISIBLE,
                    Transfer::Write => MemoryAccess::MAKE_POINTER_AVAILABLE,
                };
                operands.push(scope);
            }
        }
        operands[0] = mask.bits();
        operands
    }

    /// The qualifiers of an image speak of its texels, and not of the handle that is loaded.
    fn is_descriptor(&self, place: &Place) -> bool {
        matches!(place.ty, Type::Image(_) | Type::Parameterized(_))
    }

    /// The image operands for texels with these qualifiers: those without a value, and the one with.
    pub fn texel_operands(
        &mut self,
        flags: Flags,
        transfer: Transfer,
    ) -> (ImageOperands, Option<(ImageOperands, Id)>) {
        let mut mask = ImageOperands::empty();
        mask.set(
            ImageOperands::NONTEMPORAL,
            flags.contains(Flags::NONTEMPORAL) && self.version >= 6,
        );
        if !self.module.uses_vulkan_memory_model {
            return (mask, None);
        }
        mask.set(ImageOperands::NON_PRIVATE_TEXEL, !(flags - Flags::NONTEMPORAL).is_empty());
        mask.set(ImageOperands::VOLATILE_TEXEL, flags.contains(Flags::VOLATILE));
        let scoped = match transfer {
            Transfer::Read => ImageOperands::MAKE_TEXEL_VISIBLE,
            Transfer::Write => ImageOperands::MAKE_TEXEL_AVAILABLE,
        };
        (mask, self.coherence(flags).map(|scope| (scoped, scope)))
    }

    /// The scopes and semantics among a call's arguments, each semantics joined with its storage.
    pub fn memory_order(&self, overload: &Overload, arguments: &[ExprId]) -> SmallVec<[u32; 3]> {
        let mut numbers = SmallVec::<[u32; 3]>::new();
        for (parameter, &argument) in overload.parameters.iter().zip(arguments) {
            let number = self.module.value_of(argument).map_or(0, |value| value[0].bits() as u32);
            match (parameter.role, numbers.last_mut()) {
                // What is relaxed orders no storage, and Vulkan forbids naming any.
                (Role::Semantics, Some(storage)) if number & ORDERS.bits() == 0 => {
                    *storage = number
                }
                (Role::Semantics, Some(storage)) => *storage |= number,
                (Role::Scope | Role::StorageSemantics, _) => numbers.push(number),
                _ => {}
            }
        }
        numbers
    }

    pub fn atomic_in_memory(
        &mut self,
        ops: ByKind,
        overload: &Overload,
        arguments: &[ExprId],
    ) -> Id {
        let count = overload.parameters.iter().take_while(|it| !it.role.orders_memory()).count();
        let place = self.place(arguments[0]);
        let (pointer, data) = (self.scalar_pointer(place), self.values(&arguments[1..count]));
        let ty = if place.ty == Type::AtomicCounter { Type::UINT } else { place.value_type() };
        let order = self.memory_order(overload, arguments);
        self.atomic(ops, Place { base: pointer, ty, ..place }, &data, &order)
    }

    /// `target.base` points to the value. `order` is empty if the call does not give one.
    pub fn atomic(&mut self, ops: ByKind, target: Place, data: &[Id], order: &[u32]) -> Id {
        let (pointer, ty) = (target.base, target.ty);
        let op = ops.for_kind(ty.scalar().unwrap_or(ScalarKind::U32));
        if op == Op::AtomicFAddEXT && ty.width() == Some(1) {
            // The extension for 16 bits has the capability, and this one the instruction.
            self.require_extension("SPV_EXT_shader_atomic_float_add", NEVER);
        }
        if target.class == Some(StorageClass::AtomicCounter) && !data.is_empty() {
            self.require(Capability::AtomicStorageOps);
        }
        let is_volatile =
            self.module.uses_vulkan_memory_model && target.access.contains(Flags::VOLATILE);
        let volatile = if is_volatile { MemorySemantics::VOLATILE.bits() } else { 0 };
        let scope = self.memory_scope(order.first().copied().unwrap_or(self.whole_device() as u32));
        let mut semantics =
            |position| self.uint(order.get(position).copied().unwrap_or(0) | volatile);
        let operands: SmallVec<[Id; 6]> = match *data {
            [compare, value] => {
                smallvec![pointer, scope, semantics(1), semantics(2), value, compare]
            }
            _ => [pointer, scope, semantics(1)].into_iter().chain(data.iter().copied()).collect(),
        };
        self.note_computed(ty);
        if op == Op::AtomicStore {
            self.effect(op, &operands);
            return 0;
        }
        let result = self.op(op, ty, &operands);
        if op != Op::AtomicIDecrement {
            return result;
        }
        // `atomicCounterDecrement` alone gives the new value.
        let one = self.uint(1);
        self.op(Op::ISub, ty, &[result, one])
    }

    pub fn barrier(&mut self, overload: &Overload, arguments: &[ExprId]) -> Id {
        let (op, execution, scope, semantics) = match overload.signature.lowering {
            Lowering::ScopedBarrier(op) => {
                let order = self.memory_order(overload, arguments);
                let (execution, rest) = order.split_at(order.len() - 2);
                return self.write_barrier(op, execution.first().copied(), rest[0], rest[1]);
            }
            Lowering::SplitBarrier(op, order) => (
                op,
                Some(Scope::Workgroup),
                Scope::Workgroup,
                order | MemorySemantics::WORKGROUP_MEMORY,
            ),
            Lowering::SubgroupBarrier => {
                let memory =
                    SHARED_MEMORY | MemorySemantics::UNIFORM_MEMORY | MemorySemantics::IMAGE_MEMORY;
                (Op::ControlBarrier, Some(Scope::Subgroup), Scope::Subgroup, memory)
            }
            Lowering::MemoryBarrier(scope, mut memory) => {
                // A barrier for all memory covers OpenGL's atomic counters too.
                if memory.contains(MemorySemantics::UNIFORM_MEMORY | MemorySemantics::IMAGE_MEMORY)
                    && self.has_capability(Capability::AtomicStorage)
                {
                    memory |= MemorySemantics::ATOMIC_COUNTER_MEMORY;
                }
                let scope = if scope == Scope::Device { self.whole_device() } else { scope };
                (Op::MemoryBarrier, None, scope, memory | MemorySemantics::ACQUIRE_RELEASE)
            }
            _ if self.stage != Stage::TessControl => {
                (Op::ControlBarrier, Some(Scope::Workgroup), Scope::Workgroup, SHARED_MEMORY)
            }
            _ if self.module.uses_vulkan_memory_model => {
                let outputs = MemorySemantics::ACQUIRE_RELEASE | MemorySemantics::OUTPUT_MEMORY;
                (Op::ControlBarrier, Some(Scope::Workgroup), Scope::Workgroup, outputs)
            }
            _ => (
                Op::ControlBarrier,
                Some(Scope::Workgroup),
                Scope::Invocation,
                MemorySemantics::empty(),
            ),
        };
        if semantics.contains(MemorySemantics::ATOMIC_COUNTER_MEMORY) {
            self.require(Capability::AtomicStorage);
        }
        self.write_barrier(op, execution.map(|it| it as u32), scope as u32, semantics.bits())
    }

    /// Orders memory within `scope`, and waits for all the invocations of `execution`.
    fn write_barrier(&mut self, op: Op, execution: Option<u32>, scope: u32, semantics: u32) -> Id {
        let execution = execution.map(|scope| self.uint(scope));
        let memory = [self.memory_scope(scope), self.uint(semantics)];
        self.effect(op, &[execution.as_slice(), &memory].concat());
        0
    }
}
