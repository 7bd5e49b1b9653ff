//! `[[unroll]]` and its like. Those that are not known are only hints, and are ignored.

use spirv::{ExecutionMode, FunctionControl, LoopControl as Bits};

use super::Checker;
use crate::ast::{Attribute, Attributes};
use crate::language::Extension::*;
use crate::{Gate, Hint, LayoutItem, LayoutKey, LoopControl, StmtId, codes, newer};

const WAIT_QUEUES: Gate = Gate::with(&[QCOM_multiple_wait_queues]);

/// The attributes of `main` that are execution modes.
const MODES: [(&str, ExecutionMode, Gate); 2] = [
    (
        "subgroup_uniform_control_flow",
        ExecutionMode::SubgroupUniformControlFlowKHR,
        Gate::with(&[EXT_subgroup_uniform_control_flow]),
    ),
    (
        "maximally_reconverges",
        ExecutionMode::MaximallyReconvergesKHR,
        Gate::with(&[EXT_maximal_reconvergence]),
    ),
];

impl<'a> Checker<'a> {
    fn listed(&self, Attributes { first, end }: Attributes) -> &'a [Attribute] {
        &self.ast.attributes[first as usize..end as usize]
    }

    #[inline]
    pub(super) fn hint(&self, attributes: Attributes) -> Hint {
        let hint_of = |attribute: &Attribute| match self.name(attribute.name.symbol) {
            "unroll" => Some(Hint::Unroll),
            "dont_unroll" | "loop" => Some(Hint::DontUnroll),
            "flatten" => Some(Hint::Flatten),
            "dont_flatten" | "branch" => Some(Hint::DontFlatten),
            _ => None,
        };
        self.listed(attributes).iter().rev().find_map(hint_of).unwrap_or_default()
    }

    /// Records what the attributes say beyond [`Hint`] of the loop that has this `body`.
    #[inline]
    pub(super) fn note_loop_controls(&mut self, attributes: Attributes, body: StmtId) {
        for attribute in self.listed(attributes) {
            if let Some(control) = self.loop_control(attribute) {
                let controls = self.module.loop_controls.entry(body).or_default();
                controls.retain(|it| it.bit != control.bit);
                controls.push(control);
                controls.sort();
            }
        }
    }

    fn loop_control(&mut self, &Attribute { name, value }: &Attribute) -> Option<LoopControl> {
        let bit = match self.name(name.symbol) {
            "dependency_infinite" => {
                return Some(LoopControl { bit: Bits::DEPENDENCY_INFINITE.bits(), operand: None });
            }
            "dependency_length" => Bits::DEPENDENCY_LENGTH.bits(),
            "min_iterations" => Bits::MIN_ITERATIONS.bits(),
            "max_iterations" => Bits::MAX_ITERATIONS.bits(),
            "iteration_multiple" => Bits::ITERATION_MULTIPLE.bits(),
            "peel_count" => Bits::PEEL_COUNT.bits(),
            "partial_count" => Bits::PARTIAL_COUNT.bits(),
            "multiple_wait_queuesQCOM" if self.allows(&WAIT_QUEUES) => {
                newer::MULTIPLE_WAIT_QUEUES_CONTROL
            }
            _ => return None,
        };
        let operand = match value {
            Some(value) => self.unsigned_constant(value, "an attribute's value")?,
            None if bit == newer::MULTIPLE_WAIT_QUEUES_CONTROL => 0,
            None => {
                let message =
                    format!("`{}` takes a number, and is ignored without", self.name(name.symbol));
                self.add(codes::NONSTANDARD.at(name.span, message));
                return None;
            }
        };
        Some(LoopControl { bit, operand: Some(operand) })
    }

    /// Applies the attributes that speak of the whole shader, and returns what the others say.
    pub(super) fn function_attributes(&mut self, attributes: Attributes) -> FunctionControl {
        let mut control = FunctionControl::NONE;
        for &Attribute { name, .. } in self.listed(attributes) {
            match self.name(name.symbol) {
                "inline" => control = FunctionControl::INLINE,
                "noinline" => control = FunctionControl::DONT_INLINE,
                text => {
                    if let Some((text, mode, gate)) = MODES.iter().find(|row| row.0 == text) {
                        self.require(gate, name.span, &format!("`{text}`"));
                        self.module
                            .input_layout
                            .set(LayoutItem::implied(LayoutKey::Mode(*mode), 0));
                    }
                }
            }
        }
        control
    }
}
