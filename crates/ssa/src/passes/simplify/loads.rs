//! Redundant loads: a place that nothing can have changed has the value last loaded or stored.
//!
//! Time goes by the order of the blocks. Every path from an earlier access to a later one lies
//! between the two in that order, unless it enters a loop, and a loop's header forgets everything.

use rustc_hash::FxHashMap;
use spirv::Op;

use super::Simplifier;
use crate::Id;
use crate::id_map::IdMap;
use crate::module::{Marks, Operands, small_literal};
use crate::nature::{Memory, Nature};

#[derive(Clone, Copy)]
struct Known {
    value: Id,
    block: u32,
    time: u32,
    /// The decorations of the load.
    marks: Marks,
}

pub struct KnownMemory<'a> {
    by_pointer: FxHashMap<Id, Known>,
    now: u32,
    /// The time of the last store to each variable.
    variable_written_at: &'a mut IdMap,
    buffer_written_at: u32,
    forgotten_at: u32,
}

impl<'a> KnownMemory<'a> {
    pub fn new(variable_written_at: &'a mut IdMap) -> KnownMemory<'a> {
        let by_pointer = FxHashMap::default();
        KnownMemory {
            by_pointer,
            now: 0,
            variable_written_at,
            buffer_written_at: 0,
            forgotten_at: 0,
        }
    }

    pub fn forget_all(&mut self) {
        self.now += 1;
        self.forgotten_at = self.now;
    }

    fn note_write(&mut self, memory: Memory) {
        self.now += 1;
        match memory {
            Memory::Own(variable) => self.variable_written_at.set(variable, self.now),
            Memory::Buffer => self.buffer_written_at = self.now,
            _ => self.forgotten_at = self.now,
        }
    }

    fn last_change(&self, memory: Memory) -> u32 {
        self.forgotten_at.max(match memory {
            Memory::Own(variable) => self.variable_written_at.get(variable),
            Memory::Buffer => self.buffer_written_at,
            _ => self.now,
        })
    }
}

impl Simplifier<'_> {
    pub(super) fn load(&mut self, load: Id, memory: Memory) -> Id {
        if memory == Memory::Shared {
            // It may have seen another invocation's signal that a buffer has changed.
            self.memory.note_write(Memory::Buffer);
            return self.keep(load);
        }
        if matches!(memory, Memory::Constant | Memory::Own(_))
            && let Some(lane) = self.load_as_lane_of_vector(load)
        {
            return lane;
        }
        if memory == Memory::Constant {
            return self
                .part_of_initializer(load)
                .unwrap_or_else(|| self.number(load, Nature::Pure));
        }
        let (pointer, marks) =
            (self.module.operand(load, 0), self.module[load].marks & Marks::DECORATIONS);
        if let Some(known) = self.memory.by_pointer.get(&pointer)
            && known.time >= self.memory.last_change(memory)
            && self.flow.dominates(known.block as usize, self.block)
            && known.marks | marks & Marks::RELAXED == marks
        {
            return known.value;
        }
        self.remember(pointer, load, marks);
        self.keep(load)
    }

    pub(super) fn store(&mut self, store: Id, memory: Memory) -> Id {
        if matches!(memory, Memory::Buffer | Memory::Shared) {
            // A texture may be a view of the same memory.
            self.numbering.end_run();
        }
        self.memory.note_write(memory);
        // With robust access, a store past the end of a buffer is lost, and a load there gives zero.
        if let (Memory::Own(_) | Memory::Parameter, &[pointer, value]) =
            (memory, self.module.operands(store))
        {
            self.remember(pointer, value, Marks::empty());
        }
        self.keep(store)
    }

    /// What `load` reads, if that is a fixed part of a variable which keeps its initializer.
    fn part_of_initializer(&mut self, load: Id) -> Option<Id> {
        let (module, pointer) = (&*self.module, self.module.operand(load, 0));
        let (&variable, indices) = self
            .operands_of(pointer, Op::AccessChain)
            .unwrap_or(&module.operands(load)[..1])
            .split_first()?;
        if !module.has(variable, Marks::NEVER_WRITTEN) {
            return None;
        }
        indices.iter().try_fold(module.uses(variable).next()?, |whole, &index| {
            let part = module.fixed_part(module[whole].ty, index)?;
            Some(self.operands_of(whole, Op::ConstantComposite)?[part as usize])
        })
    }

    fn remember(&mut self, pointer: Id, value: Id, marks: Marks) {
        let known = Known { value, block: self.block as u32, time: self.memory.now, marks };
        self.memory.by_pointer.insert(pointer, known);
    }

    /// Reads a lane by loading its vector, which other loads can then share and shuffles can use.
    /// If nothing does, `shrink` narrows the load again.
    fn load_as_lane_of_vector(&mut self, load: Id) -> Option<Id> {
        let module = &*self.module;
        let &[pointer] = module.operands(load) else { return None };
        let chain = self.operands_of(pointer, Op::AccessChain)?;
        if module.shape_of(load)?.width != 1 || module.has(load, Marks::NON_UNIFORM) {
            return None;
        }
        let (vector_type, lane) = module.lane_picked_by(chain)?;
        let chain = &chain[..chain.len() - 1];
        let (chain, class) = (Operands::from_slice(chain), module.operand(module[pointer].ty, 0));
        let vector_pointer = match chain[..] {
            [variable] => variable,
            _ => {
                let pointer_type = self.module.pointer_type(class, vector_type);
                self.emit(Op::AccessChain, pointer_type, &chain, pointer)
            }
        };
        let vector = self.emit(Op::Load, vector_type, &[vector_pointer], load);
        Some(self.emit(
            Op::CompositeExtract,
            self.module[load].ty,
            &[vector, small_literal(lane)],
            load,
        ))
    }

    /// A chain from a chain becomes one, so that equal places have equal pointers.
    pub(super) fn simplify_access_chain(&mut self, id: Id) -> Option<Id> {
        self.see_through_sign_changes(id);
        let (&base, indices) = self.module.operands(id).split_first()?;
        let inner = self.operands_of(base, Op::AccessChain)?;
        let operands: Operands = inner.iter().chain(indices).copied().collect();
        // SPIR-V allows 255 indices.
        if operands.len() <= 16 {
            self.module.rewrite(id, Op::AccessChain, &operands);
        }
        None
    }
}
