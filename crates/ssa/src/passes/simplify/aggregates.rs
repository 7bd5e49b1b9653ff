//! Taking a part from a value that was just put together, and putting one together from its own parts.

use spirv::Op;

use super::Simplifier;
use crate::Id;
use crate::module::{Operands, small_literal};

/// How many inserts an extract looks through.
const MOST_STEPS: usize = 16;

impl Simplifier<'_> {
    pub(super) fn simplify_extract(&mut self, id: Id) -> Option<Id> {
        let mut operands = Operands::from_slice(self.module.operands(id));
        for _ in 0..MOST_STEPS {
            let (whole, indices) = (operands[0], &operands[1..]);
            let Some(&first) = indices.first() else { return Some(whole) };
            let (op, index) = (self.module[whole].op, self.module.literal_value(first) as usize);
            if self.module.shape_of(whole).is_some() {
                let source = self.trace_lane(whole, index);
                match (source.scalar, source.lane) {
                    (Some(scalar), _) => return Some(scalar),
                    (None, Some((vector, lane))) => {
                        operands.copy_from_slice(&[vector, small_literal(lane as u32)])
                    }
                    (None, None) => return Some(self.module.undefined(self.module[id].ty)),
                }
                break;
            }
            if !self.module.is_plain_data(self.module[whole].ty) {
                break;
            }
            let (next, used_count) = match (op, self.operands_of(whole, op)) {
                (Op::Undef, _) => return Some(self.module.undefined(self.module[id].ty)),
                (Op::CompositeConstruct | Op::ConstantComposite, Some(parts)) => (parts[index], 1),
                (Op::CompositeInsert, Some([part, _, path @ ..])) if indices.starts_with(path) => {
                    (*part, path.len())
                }
                (Op::CompositeInsert, Some([_, base, path @ ..])) if !path.starts_with(indices) => {
                    (*base, 0)
                }
                _ => break,
            };
            operands.drain(..used_count);
            operands[0] = next;
        }
        if let [whole] = operands[..] {
            return Some(whole);
        }
        self.module.rewrite(id, Op::CompositeExtract, &operands);
        None
    }

    /// For a constructor of a struct, an array or a matrix.
    pub(super) fn simplify_aggregate(&mut self, id: Id) -> Option<Id> {
        let (module, ty) = (&*self.module, self.module[id].ty);
        if module[id].op != Op::CompositeConstruct || !module.is_plain_data(ty) {
            return None;
        }
        let parts = module.operands(id);
        if parts.iter().all(|&part| module.is_constant(part)) {
            let parts = Operands::from_slice(parts);
            return Some(self.module.unique(Op::ConstantComposite, ty, &parts));
        }
        let whole_of =
            |(index, &part): (usize, &Id)| match self.operands_of(part, Op::CompositeExtract) {
                Some(&[whole, from])
                    if from == small_literal(index as u32) && module[whole].ty == ty =>
                {
                    Some(whole)
                }
                _ => None,
            };
        let whole = parts.iter().enumerate().find_map(whole_of)?;
        let mut others = parts.iter().enumerate().filter(|&it| whole_of(it) != Some(whole));
        match (others.next(), others.next()) {
            (None, _) => Some(whole),
            (Some((index, &part)), None) => {
                self.module.rewrite(
                    id,
                    Op::CompositeInsert,
                    &[part, whole, small_literal(index as u32)],
                );
                None
            }
            _ => None,
        }
    }
}
