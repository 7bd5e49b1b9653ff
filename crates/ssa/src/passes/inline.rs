//! Inlining where it pays: a function's only call, and functions that are no larger than their calls.
//!
//! Drivers inline the rest themselves.

use rustc_hash::FxHashMap;
use spirv::{FunctionControl, Op};

use super::Context;
use super::calls::Functions;
use crate::Id;
use crate::function::{Block, Construct, Function};
use crate::id_map::IdMap;
use crate::module::{Marks, Module, Operands, small_literal};

/// SPIR-V lets constructs nest 1,023 deep.
const MOST_NESTING: usize = 1000;
/// For calls within inlined calls, since each takes some stack.
const MOST_INLINED_LEVELS: usize = 64;
/// A phi for more would be too long to encode.
const MOST_RETURNS: usize = 16_000;
/// In words, for a function with several calls. It keeps the growth linear.
const LARGEST_COPY: usize = 200;

/// A function whose only call is not inlined is added to `waiting`.
pub fn inline_calls(
    context: &mut Context,
    function: &mut Function,
    functions: &mut Functions,
    waiting: &mut Vec<Id>,
) -> bool {
    let module = &mut *context.module;
    if !function.code().any(|id| module[id].op == Op::FunctionCall) {
        return false;
    }
    let [copies, ends_in] = context.scratch.maps();
    let blocks = std::mem::take(&mut function.blocks);
    function.forget_flow();
    let mut inliner = Inliner {
        module,
        functions,
        waiting,
        copies,
        ends_in,
        caller: function,
        current: Block::new(blocks[0].label),
        open: Vec::new(),
        continuing_count: 0,
        level: 0,
        summaries: FxHashMap::default(),
        has_inlined: false,
    };
    inliner.append(blocks);
    let Inliner { module, ends_in, caller, current, has_inlined, .. } = inliner;
    caller.blocks.push(current);
    caller.rename_predecessors(module, |label| ends_in.resolve(label));
    has_inlined
}

/// What decides whether a function is inlined.
#[derive(Clone, Copy)]
struct Summary {
    word_count: usize,
    nesting: usize,
    block_count: usize,
    returns: Returns,
}

#[derive(Clone, Copy, PartialEq)]
enum Returns {
    AtEnd,
    /// From within `if`s, so that each can become a `break` out of a `switch` around the body.
    Early,
    /// Never, or from a loop or a `switch`, which would need flags that cost more than the call.
    Otherwise,
}

struct Inliner<'a> {
    module: &'a mut Module,
    functions: &'a mut Functions,
    waiting: &'a mut Vec<Id>,
    copies: &'a mut IdMap,
    /// For each label, that of the block in which its terminator now stands.
    ends_in: &'a mut IdMap,
    /// Has the finished blocks.
    caller: &'a mut Function,
    current: Block,
    /// The constructs around the current block.
    open: Vec<Construct>,
    /// How many of them are loops whose continue construct it is in.
    continuing_count: usize,
    level: usize,
    summaries: FxHashMap<Id, Summary>,
    has_inlined: bool,
}

impl Inliner<'_> {
    /// The first block goes on in the current one, and the last becomes the current one.
    fn append(&mut self, blocks: Vec<Block>) {
        for (index, block) in blocks.into_iter().enumerate() {
            if index > 0 {
                self.begin_block(block.label, block.phis);
            }
            self.current.code.reserve(block.code.len());
            for &id in &block.code {
                if self.module[id].op != Op::FunctionCall || !self.inline(id) {
                    self.current.code.push(id);
                }
            }
            self.ends_in.set(block.label, self.current.label);
            (self.current.opens, self.current.terminator) = (block.opens, block.terminator);
            self.open.extend(self.current.construct(self.module));
        }
    }

    fn begin_block(&mut self, label: Id, phis: Vec<Id>) {
        let block = Block { phis, ..Block::new(label) };
        self.caller.blocks.push(std::mem::replace(&mut self.current, block));
        let closed = self.open.pop_if(|construct| construct.merge() == label);
        if let Some(Construct::Loop { .. }) = closed {
            self.continuing_count -= 1;
        }
        if matches!(self.open.last(), Some(&Construct::Loop { continuing, .. }) if continuing == label)
        {
            self.continuing_count += 1;
        }
    }

    /// Returns whether it has put the body in the place of `call`.
    fn inline(&mut self, call: Id) -> bool {
        let id = self.module.operand(call, 0);
        let Some(callee) = self.functions.get(id) else { return false };
        let summary = *self.summaries.entry(id).or_insert_with(|| summarize(self.module, callee));
        if !self.is_possible(id, summary) || !self.pays(callee, summary) {
            if self.functions.has_one_use(id) {
                self.waiting.push(id);
            }
            return false;
        }
        let is_only_use = self.functions.has_one_use(id);
        let callee = if is_only_use { self.functions.take(id) } else { Some(callee.clone()) };
        let Some(callee) = callee else { return false };
        if !is_only_use {
            self.functions.count_copy(self.module, &callee);
        }
        let mut blocks = self.copy_body(&callee, call);
        match summary.returns {
            Returns::Early => self.break_for_returns(&mut blocks, call),
            _ => self.go_on_after_return(&mut blocks, call),
        }
        self.level += 1;
        self.append(blocks);
        self.level -= 1;
        self.has_inlined = true;
        true
    }

    fn is_possible(&self, callee: Id, summary: Summary) -> bool {
        let control = FunctionControl::from_bits_truncate(self.module.literal_at(callee, 0));
        // A debugger's scopes belong to their function.
        self.module.facts.debug_set == 0
            && !control.contains(FunctionControl::DONT_INLINE)
            && summary.returns != Returns::Otherwise
            && (self.continuing_count == 0 || summary.block_count == 1)
            && self.open.len() + summary.nesting < MOST_NESTING
            && self.level < MOST_INLINED_LEVELS
    }

    fn pays(&self, callee: &Function, summary: Summary) -> bool {
        if self.functions.has_one_use(callee.id) {
            return true;
        }
        let module = &*self.module;
        let parameters = callee.parameters.len();
        let pointers = callee.parameters.iter().filter(|&&it| module.pointee(it).is_some()).count();
        // The first label and the last return go. An `out` argument needs a variable, a store and a load.
        let body = summary.word_count - 3 + if summary.returns == Returns::Early { 10 } else { 0 };
        let (call, declaration) = (4 + parameters + 9 * pointers, 12 + 4 * parameters);
        let count = self.functions.call_count(callee.id);
        self.functions.is_optimized(callee.id)
            && body <= LARGEST_COPY
            && count * body <= body + declaration + count * call
    }

    fn copy_body(&mut self, callee: &Function, call: Id) -> Vec<Block> {
        let copies = self.copies.cleared();
        for (position, &parameter) in (1..).zip(&callee.parameters) {
            let mut argument = self.module.operand(call, position);
            // `simplify` decides where a constant may stand.
            if self.module.is_constant(argument) {
                argument =
                    self.module.add(Op::CopyObject, self.module[argument].ty, &[argument], call);
                self.current.code.push(argument);
            }
            copies.set(parameter, argument);
        }
        for &variable in &callee.variables {
            let copy = self.module.duplicate(variable);
            copies.set(variable, copy);
            self.caller.variables.push(copy);
        }
        self.module.duplicate_blocks(&callee.blocks, copies)
    }

    fn go_on_after_return(&mut self, blocks: &mut [Block], call: Id) {
        let Some(last) = blocks.last_mut() else { return };
        if let &[value] = self.module.operands(last.terminator) {
            self.module.rewrite_as_copy(call, value);
            last.code.push(call);
        }
    }

    /// Puts the body in a `switch` that has only a default. The call becomes the phi after it.
    fn break_for_returns(&mut self, blocks: &mut Vec<Block>, call: Id) {
        let module = &mut *self.module;
        let mut after = Block::new(module.add_label());
        let mut results = Operands::new();
        for block in blocks.iter_mut() {
            if is_return(module, block) {
                results.extend(module.uses(block.terminator).flat_map(|it| [it, block.label]));
                block.jump_to(module, after.label);
            }
        }
        if !results.is_empty() {
            module.rewrite(call, Op::Phi, &results);
            after.phis.push(call);
        }
        let (mut header, zero) = (Block::new(module.add_label()), module.int(0));
        header.opens =
            Some(module.add(Op::SelectionMerge, 0, &[after.label, small_literal(0)], call));
        header.terminator = module.add(Op::Switch, 0, &[zero, blocks[0].label], call);
        blocks.insert(0, header);
        blocks.push(after);
    }
}

fn is_return(module: &Module, block: &Block) -> bool {
    matches!(module[block.terminator].op, Op::Return | Op::ReturnValue)
}

fn summarize(module: &mut Module, function: &Function) -> Summary {
    let flow = function.flow(module);
    let blocks = &function.blocks;
    // For each block, how many constructs are around it, and whether they are all `if`s.
    let mut places: Vec<(usize, bool)> = Vec::with_capacity(blocks.len());
    for index in 0..blocks.len() {
        places.push(flow.enclosing(index).map_or((0, true), |header| {
            let is_if = matches!(blocks[header].construct(module), Some(Construct::If { .. }));
            (places[header].0 + 1, places[header].1 && is_if)
        }));
    }
    let returning: Vec<_> =
        (0..blocks.len()).filter(|&it| is_return(module, &blocks[it])).collect();
    let is_special = |id: &Id| module.has(*id, Marks::SPECIAL);
    let returns = match returning[..] {
        _ if function.parameters.iter().any(is_special) => Returns::Otherwise,
        [only] if only == blocks.len() - 1 => Returns::AtEnd,
        _ if !(1..MOST_RETURNS).contains(&returning.len()) => Returns::Otherwise,
        _ if returning.iter().all(|&block| places[block].1) => Returns::Early,
        _ => Returns::Otherwise,
    };
    let code: usize = blocks.iter().map(|block| block.word_count(module)).sum();
    Summary {
        word_count: code + 4 * function.variables.len(),
        nesting: places.iter().map(|place| place.0).max().unwrap_or(0),
        block_count: blocks.len(),
        returns,
    }
}
