//! Functions and their blocks.

use std::cell::OnceCell;
use std::rc::Rc;

use spirv::Op;

use crate::Id;
use crate::flow::Flow;
use crate::id_map::IdMap;
use crate::module::{Marks, Module, Operand, is_id};

/// The blocks stand in the order of the source. So every edge but a loop's back edge goes forward,
/// and a construct is the run of blocks from its header up to its merge block.
#[derive(Clone, Default)]
pub struct Function {
    pub id: Id,
    pub parameters: Vec<Id>,
    pub variables: Vec<Id>,
    pub blocks: Vec<Block>,
    flow: OnceCell<Rc<Flow>>,
}

#[derive(Clone, Default)]
pub struct Block {
    pub label: Id,
    /// Each has one value and one label for each predecessor.
    pub phis: Vec<Id>,
    pub code: Vec<Id>,
    /// The `SelectionMerge` or `LoopMerge` of a header. Until `tighten`, a loop's header has no
    /// code and one successor.
    pub opens: Option<Id>,
    pub terminator: Id,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Construct {
    If { merge: Id },
    Switch { merge: Id },
    Loop { merge: Id, continuing: Id },
}

impl Construct {
    pub fn merge(self) -> Id {
        let (Self::If { merge } | Self::Switch { merge } | Self::Loop { merge, .. }) = self;
        merge
    }

    /// The labels that must stay while the construct does: its merge block and continue target.
    pub fn targets(self) -> impl Iterator<Item = Id> {
        let continuing = match self {
            Construct::Loop { continuing, .. } => Some(continuing),
            _ => None,
        };
        continuing.into_iter().chain([self.merge()])
    }
}

impl Block {
    pub fn new(label: Id) -> Block {
        Block { label, ..Block::default() }
    }

    #[inline]
    pub fn construct(&self, module: &Module) -> Option<Construct> {
        let opens = self.opens?;
        let merge = module.operand(opens, 0);
        Some(match (module[opens].op, module[self.terminator].op) {
            (Op::LoopMerge, _) => Construct::Loop { merge, continuing: module.operand(opens, 1) },
            (_, Op::Switch) => Construct::Switch { merge },
            _ => Construct::If { merge },
        })
    }

    pub fn is_loop_header(&self, module: &Module) -> bool {
        self.opens.is_some_and(|opens| module[opens].op == Op::LoopMerge)
    }

    /// The labels that it may go to, some perhaps twice.
    #[inline]
    pub fn successors<'a>(&self, module: &'a Module) -> impl Iterator<Item = Id> + use<'a> {
        let operands = module.operands(self.terminator);
        let targets: &[Operand] = match module[self.terminator].op {
            Op::Branch => operands,
            Op::BranchConditional | Op::Switch => &operands[1..],
            _ => &[],
        };
        targets.iter().copied().filter(|&operand| is_id(operand))
    }

    /// Where it goes, if it does so without a condition and opens nothing.
    pub fn plain_jump(&self, module: &Module) -> Option<Id> {
        let is_plain = self.opens.is_none() && module[self.terminator].op == Op::Branch;
        is_plain.then(|| module.operand(self.terminator, 0))
    }

    /// Has it open nothing, and go straight to `target`.
    pub fn jump_to(&mut self, module: &mut Module, target: Id) {
        self.opens = None;
        module.rewrite(self.terminator, Op::Branch, &[target]);
    }

    /// All but the label.
    #[inline]
    pub fn instructions(&self) -> impl Iterator<Item = Id> {
        let body = self.phis.iter().chain(&self.code).copied();
        body.chain(self.opens).chain([self.terminator])
    }

    pub fn word_count(&self, module: &Module) -> usize {
        let counted = self.instructions().filter(|&id| !module.has(id, Marks::NOTE));
        2 + counted.map(|id| module.word_count(id)).sum::<usize>()
    }
}

impl Function {
    /// It is worked out once, and kept until [`Self::forget_flow`].
    pub fn flow(&self, module: &mut Module) -> Rc<Flow> {
        self.flow.get_or_init(|| Rc::new(Flow::new(module, self))).clone()
    }

    /// For a pass that has changed the blocks, their edges or their constructs.
    pub fn forget_flow(&mut self) {
        self.flow.take();
    }

    pub fn instructions(&self) -> impl Iterator<Item = Id> {
        self.blocks.iter().flat_map(Block::instructions)
    }

    pub fn code(&self) -> impl Iterator<Item = Id> {
        self.blocks.iter().flat_map(|block| &block.code).copied()
    }

    /// Has the phis name their predecessors by what `renamed` makes of their labels.
    pub fn rename_predecessors(&self, module: &mut Module, renamed: impl Fn(Id) -> Id) {
        for &phi in self.blocks.iter().flat_map(|block| &block.phis) {
            for label in module.operands_mut(phi).iter_mut().skip(1).step_by(2) {
                *label = renamed(*label);
            }
        }
    }
}

impl Module {
    /// New blocks like `blocks`. `copies` gets the copy of each of their ids, and gives what stands
    /// for any other.
    pub fn duplicate_blocks(&mut self, blocks: &[Block], copies: &mut IdMap) -> Vec<Block> {
        let first = self.bound();
        let mut copy = |id: Id| {
            let copy = self.duplicate(id);
            copies.set(id, copy);
            copy
        };
        let copy_block = |block: &Block| Block {
            label: copy(block.label),
            phis: block.phis.iter().map(|&id| copy(id)).collect(),
            code: block.code.iter().map(|&id| copy(id)).collect(),
            opens: block.opens.map(&mut copy),
            terminator: copy(block.terminator),
        };
        let blocks = blocks.iter().map(copy_block).collect();
        for id in first..self.bound() {
            self.map_operands(id, |operand| copies.resolve(operand));
        }
        blocks
    }
}
