//! The scopes and semantics that a call gives to an atomic operation or a barrier.

use spirv::{MemorySemantics as Bits, Op, Scope};
use swizzle_core::{ScalarKind, Span};

use super::Checker;
use crate::builtins::{Lowering, Role};
use crate::{ExprId, OverloadId, codes};

const ORDERS: Bits = Bits::ACQUIRE.union(Bits::RELEASE).union(Bits::ACQUIRE_RELEASE);
const AVAILABILITY: Bits = Bits::MAKE_AVAILABLE.union(Bits::MAKE_VISIBLE).union(Bits::VOLATILE);
const STORAGES: Bits = Bits::UNIFORM_MEMORY
    .union(Bits::WORKGROUP_MEMORY)
    .union(Bits::IMAGE_MEMORY)
    .union(Bits::OUTPUT_MEMORY);

/// What is wrong with `semantics` for `op`. `storage` is the argument before it.
fn misfit(op: Op, semantics: Bits, storage: Bits) -> Option<&'static str> {
    let acquires = semantics.intersects(Bits::ACQUIRE | Bits::ACQUIRE_RELEASE);
    let releases = semantics.intersects(Bits::RELEASE | Bits::ACQUIRE_RELEASE);
    let is_barrier = matches!(op, Op::MemoryBarrier | Op::ControlBarrier);
    let rules = [
        (!(ORDERS | AVAILABILITY).contains(semantics), "it is made of `gl_Semantics…` values"),
        ((semantics & ORDERS).bits().count_ones() > 1, "it can have only one order"),
        (acquires && op == Op::AtomicStore, "a store cannot acquire"),
        (releases && op == Op::AtomicLoad, "what only reads cannot release"),
        (
            op == Op::MemoryBarrier && !acquires && !releases,
            "a memory barrier must acquire or release",
        ),
        (
            (acquires || releases || is_barrier && !semantics.is_empty()) && storage.is_empty(),
            "it needs a storage class to order",
        ),
        (is_barrier && semantics.contains(Bits::VOLATILE), "a barrier cannot be volatile"),
        (
            semantics.contains(Bits::MAKE_AVAILABLE) && !releases,
            "to make writes available it must release",
        ),
        (
            semantics.contains(Bits::MAKE_VISIBLE) && !acquires,
            "to make writes visible it must acquire",
        ),
    ];
    rules.into_iter().find(|rule| rule.0).map(|rule| rule.1)
}

impl Checker<'_> {
    pub(super) fn refuse_in_vulkan(&mut self, span: Span, rule: &str) {
        if self.language.target.is_vulkan() {
            let code = self.language.overlooked(&codes::NOT_IN_VULKAN);
            self.add(code.at(span, format!("in Vulkan, {rule}")));
        }
    }

    pub(super) fn check_memory_order(&mut self, overload: OverloadId, arguments: &[ExprId]) {
        let mut op = match self.module[overload].signature.lowering {
            Lowering::Atomic(ops) => ops.for_kind(ScalarKind::U32),
            Lowering::ScopedBarrier(op) => op,
            _ => return,
        };
        let (mut storage, mut has_acquired) = (Bits::empty(), None);
        let mut is_within_invocation = false;
        for (position, &argument) in arguments.iter().enumerate() {
            let role = self.module[overload].parameters[position].role;
            if !role.orders_memory() {
                continue;
            }
            let span = self.span(argument);
            let Some(number) = self.integer(argument) else {
                self.add(
                    codes::CONSTANT_REQUIRED.at(span, "scopes and semantics must be constants"),
                );
                continue;
            };
            let bits = Bits::from_bits_retain(number as u32);
            let problem = match role {
                Role::Scope => {
                    self.module.uses_vulkan_memory_model |= number == Scope::QueueFamily as i128;
                    is_within_invocation = number == Scope::Invocation as i128;
                    let is_of_group =
                        [Scope::Workgroup as i128, Scope::Subgroup as i128].contains(&number);
                    if op == Op::ControlBarrier && position == 0 && !is_of_group {
                        self.refuse_in_vulkan(
                            span,
                            "only a workgroup or a subgroup can wait for itself",
                        );
                    }
                    (!(1..=6).contains(&number)).then_some("it is one of the `gl_Scope…` values")
                }
                Role::StorageSemantics => {
                    storage = bits;
                    self.module.uses_vulkan_memory_model |= bits.contains(Bits::OUTPUT_MEMORY);
                    (!STORAGES.contains(bits))
                        .then_some("it is made of `gl_StorageSemantics…` values")
                }
                _ => {
                    self.module.uses_vulkan_memory_model |= bits.intersects(AVAILABILITY);
                    if is_within_invocation && bits.intersects(ORDERS) {
                        self.refuse_in_vulkan(span, "`gl_ScopeInvocation` orders nothing");
                    }
                    // A second set is for a compare-and-swap that finds another value, and only reads.
                    let acquires = bits.intersects(Bits::ACQUIRE | Bits::ACQUIRE_RELEASE);
                    match has_acquired.replace(acquires) {
                        Some(false) if acquires => Some("it can acquire only if a swap does"),
                        _ => misfit(std::mem::replace(&mut op, Op::AtomicLoad), bits, storage),
                    }
                }
            };
            if let Some(problem) = problem {
                self.add(
                    codes::BUILTIN_ARGUMENT
                        .at(span, format!("this value is not allowed here: {problem}")),
                );
            }
        }
    }
}
