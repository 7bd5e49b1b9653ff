//! The functions of a module, and what is known of each from the outside.

use rustc_hash::FxHashMap;
use spirv::Op;

use crate::Id;
use crate::function::Function;
use crate::module::{Marks, Module};
use crate::nature::{Memory, Nature};

#[derive(Default)]
struct Entry {
    /// `None` while a pass has it, and once it is inlined or unused.
    function: Option<Function>,
    call_count: usize,
    /// It is the entry point, or an instruction other than a call names it.
    is_needed_whole: bool,
    is_optimized: bool,
}

pub struct Functions {
    /// The entry point is first.
    entries: Vec<Entry>,
    positions: FxHashMap<Id, usize>,
}

impl Functions {
    pub fn new(functions: Vec<Function>) -> Functions {
        let positions = functions.iter().map(|function| function.id).zip(0..).collect();
        let entry = |function| Entry { function: Some(function), ..Entry::default() };
        Functions { entries: functions.into_iter().map(entry).collect(), positions }
    }

    pub fn all(&self) -> impl Iterator<Item = &Function> {
        self.entries.iter().filter_map(|entry| entry.function.as_ref())
    }

    pub fn all_mut(&mut self) -> impl Iterator<Item = &mut Function> {
        self.entries.iter_mut().filter_map(|entry| entry.function.as_mut())
    }

    pub fn into_used(self) -> Vec<Function> {
        self.entries.into_iter().filter_map(|entry| entry.function).collect()
    }

    fn entry(&self, id: Id) -> &Entry {
        &self.entries[self.positions[&id]]
    }

    pub fn get(&self, id: Id) -> Option<&Function> {
        self.entry(id).function.as_ref()
    }

    /// `None` for a function that is named other than in calls, whose parameters have to stay.
    pub fn only_called_mut(&mut self, id: Id) -> Option<&mut Function> {
        let entry = &mut self.entries[self.positions[&id]];
        if entry.is_needed_whole { None } else { entry.function.as_mut() }
    }

    pub fn take(&mut self, id: Id) -> Option<Function> {
        self.entries[self.positions[&id]].function.take()
    }

    pub fn is_optimized(&self, id: Id) -> bool {
        self.entry(id).is_optimized
    }

    pub fn call_count(&self, id: Id) -> usize {
        self.entry(id).call_count
    }

    /// Whether inlining its call leaves no other use of it.
    pub fn has_one_use(&self, id: Id) -> bool {
        self.call_count(id) == 1 && !self.entry(id).is_needed_whole
    }

    /// Notes the calls in a new copy of `function`.
    pub fn count_copy(&mut self, module: &Module, function: &Function) {
        for call in function.code().filter(|&id| module[id].op == Op::FunctionCall) {
            self.entries[self.positions[&module.operand(call, 0)]].call_count += 1;
        }
    }

    pub fn put_back_optimized(&mut self, module: &mut Module, function: Function) {
        let entry = &mut self.entries[self.positions[&function.id]];
        if !entry.is_needed_whole {
            let marks = marks_for_effects(module, &function);
            module[function.id].marks |= marks;
        }
        (entry.function, entry.is_optimized) = (Some(function), true);
    }

    /// Counts the calls, and drops the functions that the entry point no longer reaches.
    ///
    /// Returns those to optimize on their own, each before what it calls. One with a single use
    /// is left out: it is optimized where it is inlined, and so only once.
    pub fn recount(&mut self, module: &Module) -> Vec<Id> {
        for entry in &mut self.entries {
            (entry.call_count, entry.is_needed_whole) = (0, false);
        }
        self.entries[0].is_needed_whole = true;
        let mut is_reached = vec![false; self.entries.len()];
        let mut callees_first = Vec::new();
        // With whether its callees are done.
        let mut open = vec![(0, false)];
        while let Some((position, is_done)) = open.pop() {
            if is_done {
                callees_first.push(position);
            } else if !std::mem::replace(&mut is_reached[position], true) {
                open.push((position, true));
                for (callee, is_call) in self.uses_in(module, position) {
                    self.entries[callee].call_count += usize::from(is_call);
                    self.entries[callee].is_needed_whole |= !is_call;
                    open.push((callee, false));
                }
            }
        }
        for (entry, is_reached) in self.entries.iter_mut().zip(is_reached) {
            entry.function.take_if(|_| !is_reached);
        }
        let ids = callees_first.iter().rev().filter_map(|&it| self.entries[it].function.as_ref());
        let ids = ids.map(|function| function.id);
        ids.filter(|&id| !self.has_one_use(id)).collect()
    }

    /// The position of each function that one names, and whether it does so to call it.
    fn uses_in(&self, module: &Module, position: usize) -> Vec<(usize, bool)> {
        let mut uses = Vec::new();
        let Some(function) = self.entries[position].function.as_ref() else { return uses };
        if self.entries.len() == 1 {
            return uses;
        }
        for id in function.code() {
            match module[id].op {
                Op::FunctionCall => uses.push((self.positions[&module.operand(id, 0)], true)),
                // A debugger's description of this very function.
                Op::ExtInst => {}
                // Those that take a callback are newer than the core instructions, or the user's own.
                op if op == crate::module::FOREIGN || op as u32 > Op::PtrDiff as u32 => {
                    let named = module.uses(id).filter_map(|used| self.positions.get(&used));
                    uses.extend(named.map(|&position| (position, false)));
                }
                _ => {}
            }
        }
        uses
    }
}

/// What a call of `function` may be taken for.
fn marks_for_effects(module: &Module, function: &Function) -> Marks {
    let mut marks = Marks::NO_EFFECT | Marks::PURE;
    let is_local = |variable| !module.has(variable, Marks::GLOBAL);
    for block in &function.blocks {
        use Op::*;
        let terminator = module[block.terminator].op;
        if !matches!(
            terminator,
            Branch | BranchConditional | Switch | Return | ReturnValue | Unreachable
        ) {
            return Marks::empty();
        }
        for &id in &block.code {
            match module.nature(id) {
                Nature::Pure | Nature::Load(Memory::Constant) => {}
                Nature::Load(Memory::Own(it)) | Nature::Store(Memory::Own(it)) if is_local(it) => {}
                Nature::Load(Memory::Shared) | Nature::Store(_) | Nature::Effect => {
                    return Marks::empty();
                }
                _ => marks = Marks::NO_EFFECT,
            }
        }
    }
    marks
}
