//! The instructions of a module, in one table by id, and their operands, in another.

use std::hash::{Hash, Hasher};
use std::ops::{Index, IndexMut, Range};

use rustc_hash::{FxHashMap, FxHasher};
use smallvec::SmallVec;
use spirv::Op;

use crate::Id;
use crate::globals::Shape;

/// An id, or a literal, which has [`LITERAL`] set. So no pass needs a grammar to find the ids.
pub type Operand = u32;
pub type Operands = SmallVec<[Operand; 8]>;

const LITERAL: Operand = 1 << 31;
/// The rest of the operand is an index into [`Module::wide_literals`].
const WIDE: Operand = 1 << 30;

/// Stands for every instruction that the passes don't know. Its first operand is the real opcode.
pub const FOREIGN: Op = Op::Nop;

#[inline]
pub fn is_id(operand: Operand) -> bool {
    operand < LITERAL
}

/// An index or a mask as an operand.
#[inline]
pub const fn small_literal(value: u32) -> Operand {
    debug_assert!(value < WIDE);
    LITERAL | value
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Marks: u16 {
        const RELAXED = 1;
        /// `NoContraction`.
        const PRECISE = 1 << 1;
        const NON_UNIFORM = 1 << 2;
        /// It has names or further decorations, in [`Module::annotations`].
        const ANNOTATED = 1 << 3;
        /// It has a meaning that the passes can't see, so they neither fold nor merge it.
        const SPECIAL = 1 << 4;
        const HAS_RESULT = 1 << 5;
        /// It stands outside functions, or is one.
        const GLOBAL = 1 << 6;
        /// Something that the passes can't follow may name it, so it stays and keeps its number.
        const PINNED = 1 << 7;
        /// A variable that may change at any time.
        const VOLATILE = 1 << 8;
        /// A `BufferBlock`, or a type or a variable that leads to one.
        const BUFFER_BLOCK = 1 << 9;
        /// A `DebugDeclare` or a `DebugValue`, which keeps nothing alive.
        const NOTE = 1 << 10;
        /// A function that changes nothing outside itself.
        const NO_EFFECT = 1 << 11;
        /// Such a function, whose result depends on nothing that can change.
        const PURE = 1 << 12;
        /// A struct, an array or a matrix that holds nothing but numbers and addresses.
        const PLAIN_DATA = 1 << 13;
        /// A private variable that always has its initializer.
        const NEVER_WRITTEN = 1 << 14;

        /// Those that are written as decorations.
        const DECORATIONS = Self::RELAXED.bits() | Self::PRECISE.bits() | Self::NON_UNIFORM.bits();
    }
}

/// An index into [`Module::locations`]. The default is no location.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct LocationId(pub u32);

/// The instructions that give a line and a scope to those after them, or 0.
#[derive(Clone, Copy, Default)]
pub struct Location {
    pub line: Id,
    pub scope: Id,
}

/// Every instruction has an id, even one without a result.
#[derive(Clone, Copy)]
pub struct Instruction {
    pub op: Op,
    /// The type of the result, or 0.
    pub ty: Id,
    start: u32,
    length: u16,
    pub marks: Marks,
    pub location: LocationId,
    /// The index of its block. For a label, as of the last [`Flow`](crate::flow::Flow); for
    /// others, only within a pass that sets it.
    pub block: u32,
}

impl Instruction {
    pub const fn new(op: Op, ty: Id, marks: Marks) -> Instruction {
        Instruction { op, ty, start: 0, length: 0, marks, location: LocationId(0), block: 0 }
    }

    #[inline]
    fn operand_range(&self) -> Range<usize> {
        self.start as usize..self.start as usize + usize::from(self.length)
    }
}

/// What holds for the whole shader.
#[derive(Default)]
pub struct Facts {
    /// The minor version of SPIR-V 1.
    pub version: u8,
    pub entry_point: Id,
    /// The imports of `GLSL.std.450` and of the debug information, or 0.
    pub standard_set: Id,
    pub debug_set: Id,
    /// Without these, such values can only be loaded, stored and converted.
    pub has_int8: bool,
    pub has_int16: bool,
    pub has_float16: bool,
    /// An output is `invariant`, or the shader chooses how floats are rounded.
    pub keeps_float_operations: bool,
    pub has_coherent_memory: bool,
    /// Other invocations see the outputs, as in tessellation control.
    pub shares_outputs: bool,
    /// A built-in input may change, as in ray tracing.
    pub has_changing_inputs: bool,
}

#[derive(Default)]
pub struct Module {
    instructions: Vec<Instruction>,
    operands: Vec<Operand>,
    wide_literals: Vec<u32>,
    wide_literal_operands: FxHashMap<u32, Operand>,
    /// Capabilities, imports, the entry point, strings, and the record of how it was built.
    pub front: Vec<Id>,
    /// Types, constants and variables, each after what it uses.
    pub globals: Vec<Id>,
    /// Those of the globals that are equal if their operands are.
    pub unique: hashbrown::HashTable<Id>,
    /// By id, for the types that have one.
    pub shapes: Vec<Option<Shape>>,
    /// The names and decorations of each id. Their own first operand is not kept up to date.
    pub annotations: FxHashMap<Id, SmallVec<[Id; 4]>>,
    pub locations: Vec<Location>,
    pub facts: Facts,
}

impl Index<Id> for Module {
    type Output = Instruction;

    #[inline]
    fn index(&self, id: Id) -> &Instruction {
        &self.instructions[id as usize]
    }
}

impl IndexMut<Id> for Module {
    #[inline]
    fn index_mut(&mut self, id: Id) -> &mut Instruction {
        &mut self.instructions[id as usize]
    }
}

impl Module {
    /// The ids below `bound` are there to be defined.
    pub fn new(bound: Id, word_count: usize) -> Module {
        // Room to grow costs nothing until it is used, and saves copying.
        let mut instructions = Vec::with_capacity(4 * bound as usize);
        instructions.resize(bound as usize, Instruction::new(FOREIGN, 0, Marks::GLOBAL));
        let (operands, locations) = (Vec::with_capacity(2 * word_count), vec![Location::default()]);
        Module { instructions, operands, locations, ..Module::default() }
    }

    pub fn bound(&self) -> Id {
        self.instructions.len() as Id
    }

    #[inline]
    pub fn operands(&self, id: Id) -> &[Operand] {
        &self.operands[self[id].operand_range()]
    }

    #[inline]
    pub fn operands_mut(&mut self, id: Id) -> &mut [Operand] {
        let range = self[id].operand_range();
        &mut self.operands[range]
    }

    #[inline]
    pub fn operand(&self, id: Id, position: usize) -> Operand {
        self.operands(id)[position]
    }

    /// The operands that are ids.
    #[inline]
    pub fn uses(&self, id: Id) -> impl Iterator<Item = Id> {
        self.operands(id).iter().copied().filter(|&operand| is_id(operand))
    }

    #[inline]
    pub fn has(&self, id: Id, marks: Marks) -> bool {
        self[id].marks.intersects(marks)
    }

    #[inline]
    pub fn literal(&mut self, value: u32) -> Operand {
        if value < WIDE {
            return small_literal(value);
        }
        *self.wide_literal_operands.entry(value).or_insert_with(|| {
            self.wide_literals.push(value);
            LITERAL | WIDE | (self.wide_literals.len() as u32 - 1)
        })
    }

    #[inline]
    pub fn literal_value(&self, operand: Operand) -> u32 {
        let low = operand & (WIDE - 1);
        if operand & WIDE == 0 { low } else { self.wide_literals[low as usize] }
    }

    #[inline]
    pub fn literal_at(&self, id: Id, position: usize) -> u32 {
        self.literal_value(self.operand(id, position))
    }

    /// A new instruction that stands in no block yet.
    #[inline]
    pub fn push(&mut self, instruction: Instruction, operands: &[Operand]) -> Id {
        let id = self.bound();
        self.instructions.push(instruction);
        self.define(id, instruction, operands);
        id
    }

    #[inline]
    pub fn define(&mut self, id: Id, instruction: Instruction, operands: &[Operand]) {
        let (start, length) = (self.operands.len() as u32, operands.len() as u16);
        self[id] = Instruction { start, length, ..instruction };
        self.operands.extend(operands.iter().copied());
    }

    /// A new instruction with the line and the precision of `model`. It has a result if it has a type.
    pub fn add(&mut self, op: Op, ty: Id, operands: &[Operand], model: Id) -> Id {
        let marks = match ty {
            0 => Marks::empty(),
            _ => self[model].marks & Marks::RELAXED | Marks::HAS_RESULT,
        };
        self.push(Instruction { op, ty, marks, ..self[model] }, operands)
    }

    pub fn add_label(&mut self) -> Id {
        self.push(Instruction::new(Op::Label, 0, Marks::HAS_RESULT), &[])
    }

    /// A new instruction with the operands, names and decorations of `id`.
    pub fn duplicate(&mut self, id: Id) -> Id {
        let (copy, start) = (self.bound(), self.operands.len() as u32);
        self.operands.extend_from_within(self[id].operand_range());
        self.instructions.push(Instruction { start, ..self[id] });
        if self.has(id, Marks::ANNOTATED) {
            self.annotations.insert(copy, self.annotations[&id].clone());
        }
        copy
    }

    /// Has `id` give its value in another way.
    pub fn rewrite(&mut self, id: Id, op: Op, operands: &[Operand]) {
        if operands.len() > self[id].length.into() {
            return self.define(id, Instruction { op, ..self[id] }, operands);
        }
        (self[id].op, self[id].length) = (op, operands.len() as u16);
        self.operands_mut(id).copy_from_slice(operands);
    }

    /// Has `id` stand for `value`, until `simplify` takes it out.
    pub fn rewrite_as_copy(&mut self, id: Id, value: Id) {
        self.rewrite(id, Op::CopyObject, &[value]);
    }

    /// Replaces each operand, whether an id or a literal.
    #[inline]
    pub fn map_operands(&mut self, id: Id, replacement: impl Fn(Operand) -> Operand) {
        for operand in self.operands_mut(id) {
            *operand = replacement(*operand);
        }
    }

    /// How many words it takes in SPIR-V.
    pub fn word_count(&self, id: Id) -> usize {
        let Instruction { ty, length, .. } = self[id];
        1 + 2 * usize::from(ty != 0) + usize::from(length)
    }

    #[inline]
    pub fn hash_of(&self, id: Id) -> u64 {
        hash(self[id].op, self[id].ty, self.operands(id))
    }

    #[inline]
    pub fn is_instruction(&self, id: Id, op: Op, ty: Id, operands: &[Operand]) -> bool {
        self[id].op == op && self[id].ty == ty && self.operands(id).iter().eq(operands)
    }
}

#[inline]
pub fn hash(op: Op, ty: Id, operands: &[Operand]) -> u64 {
    let mut hasher = FxHasher::default();
    (op as u32, ty).hash(&mut hasher);
    for &operand in operands {
        hasher.write_u32(operand);
    }
    hasher.finish()
}

#[test]
fn an_instruction_stays_small() {
    assert_eq!(size_of::<Instruction>(), 24);
}
