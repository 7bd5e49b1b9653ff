//! The edges, dominators and nesting of a function's blocks, which are named by their index.

use crate::function::Function;
use crate::module::Module;

const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq)]
struct Node {
    /// Where its predecessors start in [`Flow::predecessors`], and how many there are.
    first_predecessor: u32,
    predecessor_count: u32,
    /// `NONE` for a block that nothing reaches. The first block has itself.
    dominator: u32,
    /// Its place in a walk of the dominator tree, and how many blocks it dominates.
    order: u32,
    size: u32,
    /// The header of the innermost construct that it is in, other than its own.
    enclosing: u32,
}

#[derive(PartialEq)]
pub struct Flow {
    nodes: Vec<Node>,
    predecessors: Vec<u32>,
}

impl Flow {
    /// Also notes the index of each block on its label.
    pub fn new(module: &mut Module, function: &Function) -> Flow {
        for (index, block) in (0..).zip(&function.blocks) {
            module[block.label].block = index;
        }
        let node = Node {
            first_predecessor: 0,
            predecessor_count: 0,
            dominator: NONE,
            order: 0,
            size: 1,
            enclosing: NONE,
        };
        let mut flow = Flow { nodes: vec![node; function.blocks.len()], predecessors: Vec::new() };
        flow.find_predecessors(module, function);
        flow.find_dominators();
        flow.find_nesting(module, function);
        flow
    }

    fn find_predecessors(&mut self, module: &Module, function: &Function) {
        for label in function.blocks.iter().flat_map(|block| block.successors(module)) {
            self.nodes[module[label].block as usize].first_predecessor += 1;
        }
        let mut total = 0;
        for node in &mut self.nodes {
            total += std::mem::replace(&mut node.first_predecessor, total);
        }
        self.predecessors = vec![NONE; total as usize];
        for (index, block) in (0..).zip(&function.blocks) {
            for label in block.successors(module) {
                let node = &mut self.nodes[module[label].block as usize];
                let free = (node.first_predecessor + node.predecessor_count) as usize;
                if node.predecessor_count == 0 || self.predecessors[free - 1] != index {
                    self.predecessors[free] = index;
                    node.predecessor_count += 1;
                }
            }
        }
    }

    /// One sweep is enough, since only back edges go back.
    fn find_dominators(&mut self) {
        self.nodes[0].dominator = 0;
        for block in 1..self.nodes.len() {
            // From the last one, each step is short, even after thousands of `break`s.
            let from = self.predecessors(block).rev();
            let from = from.filter(|&it| it < block && self.is_reachable(it));
            let dominator = from.reduce(|a, b| self.common_dominator(a, b));
            self.nodes[block].dominator = dominator.map_or(NONE, |it| it as u32);
        }
        for block in (1..self.nodes.len()).rev() {
            if self.is_reachable(block) {
                let dominator = self.dominator(block);
                // The children after this one come first in the walk.
                self.nodes[block].order = self.nodes[dominator].size;
                self.nodes[dominator].size += self.nodes[block].size;
            }
        }
        for block in 1..self.nodes.len() {
            if self.is_reachable(block) {
                self.nodes[block].order += self.nodes[self.dominator(block)].order;
            }
        }
    }

    fn common_dominator(&self, mut a: usize, mut b: usize) -> usize {
        while a != b {
            (a, b) = (self.dominator(a.max(b)), a.min(b));
        }
        a
    }

    fn find_nesting(&mut self, module: &Module, function: &Function) {
        let mut open = Vec::new();
        for (index, block) in function.blocks.iter().enumerate() {
            open.pop_if(|(_, merge)| *merge == block.label);
            self.nodes[index].enclosing = open.last().map_or(NONE, |&(header, _)| header);
            open.extend(block.opens.map(|opens| (index as u32, module.operand(opens, 0))));
        }
    }

    /// Each once and in order, reachable or not.
    #[inline]
    pub fn predecessors(
        &self,
        block: usize,
    ) -> impl DoubleEndedIterator<Item = usize> + ExactSizeIterator {
        self.predecessor_slice(block).iter().map(|&it| it as usize)
    }

    #[inline]
    fn predecessor_slice(&self, block: usize) -> &[u32] {
        let node = &self.nodes[block];
        &self.predecessors[node.first_predecessor as usize..][..node.predecessor_count as usize]
    }

    pub fn only_predecessor(&self, block: usize) -> Option<usize> {
        match self.predecessor_slice(block) {
            &[only] => Some(only as usize),
            _ => None,
        }
    }

    /// Where `predecessor` is among those of `block`, if it is.
    pub fn position_among_predecessors(&self, predecessor: usize, block: usize) -> Option<usize> {
        self.predecessor_slice(block).binary_search(&(predecessor as u32)).ok()
    }

    #[inline]
    pub fn is_reachable(&self, block: usize) -> bool {
        self.nodes[block].dominator != NONE
    }

    /// The nearest one, of a reachable block.
    #[inline]
    pub fn dominator(&self, block: usize) -> usize {
        self.nodes[block].dominator as usize
    }

    /// For reachable blocks. Each dominates itself.
    #[inline]
    pub fn dominates(&self, earlier: usize, later: usize) -> bool {
        let earlier = &self.nodes[earlier];
        self.nodes[later].order.wrapping_sub(earlier.order) < earlier.size
    }

    /// The reachable blocks, each followed by all that it dominates.
    pub fn dominator_walk(&self) -> Vec<usize> {
        let mut walk = vec![0; self.nodes[0].size as usize];
        for block in (0..self.nodes.len()).filter(|&block| self.is_reachable(block)) {
            walk[self.nodes[block].order as usize] = block;
        }
        walk
    }

    #[inline]
    pub fn enclosing(&self, block: usize) -> Option<usize> {
        let header = self.nodes[block].enclosing;
        (header != NONE).then_some(header as usize)
    }
}
