//! Indexes the runs of an [`Assembler`] as a [`Module`] and its functions.

mod facts;
mod operands;

use operands::Splitter;
use spirv::{NonsemanticShaderDebuginfo100Op as DebugOp, Op};

use crate::assembler::{Assembler, FOREIGN_DESCRIPTION, Id};
use crate::function::{Block, Function};
use crate::module::{FOREIGN, Instruction, Location, LocationId, Marks, Module, small_literal};

/// The functions have the entry point first.
pub fn read(lowered: Assembler) -> (Module, Vec<Function>) {
    let module = Module::new(lowered.last_id + 1, lowered.functions.len());
    let mut reader = Reader { module, splitter: Splitter::new(lowered.last_id) };
    reader.module.facts.version = lowered.version;
    for section in [&lowered.preamble, &lowered.imports, &lowered.entry, &lowered.strings] {
        for (opcode, words) in instructions(&section.words) {
            let id = reader.read_instruction(opcode, words, Marks::GLOBAL);
            reader.module.learn_from_front(id, words);
            reader.module.front.push(id);
        }
    }
    for (opcode, words) in instructions(&lowered.globals.words) {
        let id = reader.read_instruction(opcode, words, Marks::GLOBAL);
        reader.module.globals.push(id);
    }
    let code: Vec<u32> = lowered.functions.into_iter().map(u32::from_le_bytes).collect();
    let mut functions = reader.read_functions(&code);
    for section in [&lowered.names, &lowered.decorations] {
        for (opcode, words) in instructions(&section.words) {
            if reader.module.mark_for_decoration(opcode, words) {
                continue;
            }
            let id = reader.read_instruction(opcode, words, Marks::GLOBAL);
            match reader.module[id].op {
                Op::ModuleProcessed => reader.module.front.push(id),
                _ => reader.module.annotate(words[0], id),
            }
        }
    }
    let Reader { mut module, splitter } = reader;
    for word in splitter.unexplained {
        let is_id = (1..=lowered.last_id).contains(&word);
        if is_id && module.has(word, Marks::GLOBAL) && module[word].op != Op::Function {
            module[word].marks |= Marks::PINNED;
        }
    }
    module.learn_from_globals();
    let entry = functions.iter().position(|function| function.id == module.facts.entry_point);
    functions[..=entry.unwrap_or(0)].rotate_right(1);
    (module, functions)
}

/// The opcode and the other words of each.
fn instructions(mut words: &[u32]) -> impl Iterator<Item = (u32, &[u32])> {
    std::iter::from_fn(move || {
        let first = *words.first()?;
        Some((first & 0xffff, &words.split_off(..first as usize >> 16)?[1..]))
    })
}

struct Reader {
    module: Module,
    splitter: Splitter,
}

impl Reader {
    #[inline]
    fn read_instruction(&mut self, opcode: u32, words: &[u32], marks: Marks) -> Id {
        let op = self.splitter.split(&mut self.module, opcode, words);
        self.keep_instruction(op, opcode, marks)
    }

    /// The one that the splitter holds.
    #[inline]
    fn keep_instruction(&mut self, op: Op, opcode: u32, marks: Marks) -> Id {
        let Splitter { ty, result, operands, .. } = &mut self.splitter;
        if op == FOREIGN {
            operands.insert(0, small_literal(opcode));
        }
        if *result == 0 {
            return self.module.push(Instruction::new(op, *ty, marks), operands);
        }
        let marks = if op == Op::Function { Marks::GLOBAL } else { marks } | Marks::HAS_RESULT;
        self.module.define(*result, Instruction::new(op, *ty, marks), operands);
        *result
    }

    fn read_functions(&mut self, code: &[u32]) -> Vec<Function> {
        let (mut functions, mut function) = (Vec::new(), Function::default());
        // One list serves every block, so that each allocates once.
        let (mut block, mut body) = (Block::default(), Vec::new());
        let mut location = LocationId::default();
        let mut rest = instructions(code);
        while let Some((opcode, words)) = rest.next() {
            let id = if opcode == FOREIGN_DESCRIPTION.into()
                && let Some((opcode, foreign_words)) = rest.next()
            {
                self.splitter.split_foreign(&mut self.module, words, foreign_words);
                self.keep_instruction(FOREIGN, opcode, Marks::empty())
            } else {
                self.read_instruction(opcode, words, Marks::empty())
            };
            self.module[id].location = location;
            let op = self.module[id].op;
            match op {
                Op::Function => function.id = id,
                Op::FunctionParameter => function.parameters.push(id),
                Op::Variable => function.variables.push(id),
                Op::Phi => block.phis.push(id),
                Op::SelectionMerge | Op::LoopMerge => block.opens = Some(id),
                Op::Label | Op::FunctionEnd => {
                    let mut finished = std::mem::replace(&mut block, Block::new(id));
                    if let Some(terminator) = body.pop() {
                        (finished.terminator, finished.code) = (terminator, body.clone());
                        function.blocks.push(finished);
                    }
                    if op == Op::FunctionEnd {
                        functions.push(std::mem::take(&mut function));
                    }
                    body.clear();
                    location = LocationId::default();
                }
                Op::Line | Op::NoLine | Op::ExtInst
                    if let Some(next) = self.location_after(id, location) =>
                {
                    location = LocationId(self.module.locations.len() as u32);
                    self.module.locations.push(next);
                }
                _ => body.push(id),
            }
        }
        functions
    }

    /// The location that `id` gives to what follows it, if it is there for that.
    fn location_after(&mut self, id: Id, before: LocationId) -> Option<Location> {
        let module = &mut self.module;
        let before = module.locations[before.0 as usize];
        if module[id].op != Op::ExtInst {
            return Some(Location { line: id, ..before });
        }
        match module.debug_op(id)? {
            DebugOp::DebugLine | DebugOp::DebugNoLine => Some(Location { line: id, ..before }),
            DebugOp::DebugScope => Some(Location { scope: id, ..before }),
            DebugOp::DebugDeclare | DebugOp::DebugValue => {
                module[id].marks |= Marks::NOTE;
                None
            }
            _ => None,
        }
    }
}

impl Module {
    /// Which instruction of the debug information the `ExtInst` is, if any.
    pub fn debug_op(&self, id: Id) -> Option<DebugOp> {
        if self.operand(id, 0) != self.facts.debug_set {
            return None;
        }
        DebugOp::from_u32(self.literal_at(id, 1))
    }
}
