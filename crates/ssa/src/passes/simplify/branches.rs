//! Branches on constants, and the phis that are left with one value.

use spirv::Op;

use super::Simplifier;
use crate::Id;
use crate::function::{Block, Function};
use crate::module::{Marks, Operands, is_id};
use crate::nature::Nature;

/// Where a block can go.
#[derive(Clone, Copy, PartialEq)]
pub enum Taken {
    /// Nothing reaches it, or it is still to come.
    Nothing,
    Only(Id),
    Any,
}

impl Simplifier<'_> {
    fn is_edge_taken(&self, from: usize, to_label: Id) -> bool {
        self.taken[from] == Taken::Any || self.taken[from] == Taken::Only(to_label)
    }

    pub(super) fn is_reached(&self, block: usize, label: Id) -> bool {
        block == 0 || self.flow.predecessors(block).any(|from| self.is_edge_taken(from, label))
    }

    /// If not, the phi has been replaced. The value on a back edge is not yet resolved.
    pub(super) fn keeps_phi(&mut self, phi: Id, label: Id, is_loop_header: bool) -> bool {
        self.module.map_operands(phi, |operand| self.replaced.resolve(operand));
        self.module[phi].block = self.block as u32;
        let value = self.only_value(phi, label);
        let value = value
            .or_else(|| if is_loop_header { None } else { self.earlier_equal(phi, Nature::Local) });
        match value {
            Some(value) if !self.module.has(phi, Marks::NON_UNIFORM | Marks::SPECIAL) => {
                self.replaced.set(phi, value);
                false
            }
            _ => true,
        }
    }

    fn only_value(&mut self, phi: Id, label: Id) -> Option<Id> {
        let module = &*self.module;
        let (mut only, mut has_undefined, mut is_from_back_edge) = (None, false, false);
        for pair in module.operands(phi).chunks(2) {
            let (value, from) = (pair[0], module[pair[1]].block as usize);
            let is_back_edge = from >= self.block;
            if value == phi || !is_back_edge && !self.is_edge_taken(from, label) {
                continue;
            }
            if module[value].op == Op::Undef {
                has_undefined = true;
            } else if *only.get_or_insert(value) != value {
                return None;
            } else {
                is_from_back_edge |= is_back_edge;
            }
        }
        let Some(value) = only else { return Some(self.module.undefined(self.module[phi].ty)) };
        // An undefined value may as well be the other one, if that is there on every path.
        let is_there =
            || !is_from_back_edge && self.flow.dominates(module[value].block as usize, self.block);
        (!has_undefined || module.has(value, Marks::GLOBAL) || is_there()).then_some(value)
    }

    pub(super) fn finish_loop_phis(&mut self, function: &Function) {
        for block in &function.blocks {
            if !block.is_loop_header(self.module) {
                continue;
            }
            for &phi in &block.phis {
                self.module.map_operands(phi, |operand| self.replaced.resolve(operand));
                if let &[first, _, second, _] = self.module.operands(phi) {
                    self.is_open |= first == second || first == phi || second == phi;
                }
            }
        }
    }

    pub(super) fn visit_terminator(&mut self, block: &mut Block) {
        let terminator = block.terminator;
        self.resolve_operands(terminator);
        let only = match self.module[terminator].op {
            Op::BranchConditional => self.fold_condition(block),
            Op::Switch => self.fold_switch(terminator),
            _ => None,
        };
        self.has_folded_branch |= only.is_some();
        self.taken[self.block] = only.map_or(Taken::Any, Taken::Only);
    }

    fn fold_condition(&mut self, block: &mut Block) -> Option<Id> {
        let &[condition, if_true, if_false] = self.module.operands(block.terminator) else {
            return None;
        };
        if let Some(&[opposite]) = self.operands_of(condition, Op::LogicalNot) {
            self.module.rewrite(
                block.terminator,
                Op::BranchConditional,
                &[opposite, if_false, if_true],
            );
            return None;
        }
        let (taken, other) = match self.module.number(condition)?.to_bool() {
            true => (if_true, if_false),
            false => (if_false, if_true),
        };
        // A loop keeps its back edge for as long as it is one.
        if self.module[other].block as usize <= self.block {
            return None;
        }
        block.jump_to(self.module, taken);
        Some(taken)
    }

    /// The `switch` stays, with only a default, since there may be a `break` in it.
    fn fold_switch(&mut self, switch: Id) -> Option<Id> {
        let module = &mut *self.module;
        let &[selector, default, ref cases @ ..] = module.operands(switch) else { return None };
        if cases.is_empty() || module[selector].op != Op::Constant {
            return None;
        }
        let value = Operands::from_slice(module.operands(selector));
        let case =
            cases.split_inclusive(|&operand| is_id(operand)).find(|case| case.starts_with(&value));
        let taken = case.map_or(default, |case| case[value.len()]);
        module.rewrite(switch, Op::Switch, &[selector, taken]);
        Some(taken)
    }
}
