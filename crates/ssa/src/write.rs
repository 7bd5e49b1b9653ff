//! Lays a [`Module`] out as words again, with dense ids and only the globals that are used.

use spirv::{Decoration, Op, StorageClass};

use crate::assembler::{Assembler, Id, Section};
use crate::function::Function;
use crate::module::{FOREIGN, Location, LocationId, Marks, Module, Operand, Operands, is_id};

pub fn write(module: &Module, functions: &[Function]) -> Assembler {
    let mut writer = Writer {
        module,
        out: Assembler::new(module.facts.version, 0),
        numbers: vec![0; module.bound() as usize],
        unfollowed: Vec::new(),
    };
    writer.number_roots();
    let mut code = Section::default();
    for function in functions {
        writer.write_function(&mut code, function);
        writer.out.append_code(&mut code);
    }
    writer.follow_uses();
    writer.write_globals();
    writer.out
}

struct Writer<'a> {
    module: &'a Module,
    out: Assembler,
    /// The id in the output of each that is used.
    numbers: Vec<Id>,
    /// Those that have a number, and whose operands or decorations may not have one yet.
    unfollowed: Vec<Id>,
}

impl Writer<'_> {
    #[inline]
    fn number(&mut self, id: Id) -> Id {
        if self.numbers[id as usize] == 0 {
            self.numbers[id as usize] = self.out.id();
            if self.module.has(id, Marks::GLOBAL | Marks::ANNOTATED | Marks::DECORATIONS) {
                self.unfollowed.push(id);
            }
        }
        self.numbers[id as usize]
    }

    fn is_used(&self, id: Id) -> bool {
        self.numbers[id as usize] != 0
    }

    /// What stays whether or not the code uses it.
    fn number_roots(&mut self) {
        let module = self.module;
        for id in (1..module.bound()).filter(|&id| module.has(id, Marks::PINNED)) {
            (self.numbers[id as usize], self.out.last_id) = (id, id);
            self.unfollowed.push(id);
        }
        for &id in &module.front {
            match module[id].op {
                Op::EntryPoint | Op::ExtInstImport => {}
                Op::String => _ = self.number(id),
                _ => self.number_operands(id),
            }
        }
        for &id in &module.globals {
            let is_root = match module[id].op {
                FOREIGN | Op::ExtInst => true,
                Op::Variable | Op::UntypedVariableKHR if !self.is_internal(id) => true,
                // A specialization constant, or the size of a workgroup.
                _ => module[id].ty != 0 && module.has(id, Marks::SPECIAL),
            };
            if is_root {
                self.number(id);
            }
        }
    }

    /// Whether the application knows nothing of the variable.
    fn is_internal(&self, variable: Id) -> bool {
        let class = self.module.class_of(variable);
        matches!(class, Some(StorageClass::Private | StorageClass::Workgroup))
    }

    fn number_operands(&mut self, id: Id) {
        let module = self.module;
        for used in module.uses(id).chain([module[id].ty]).filter(|&used| used != 0) {
            self.number(used);
        }
    }

    fn follow_uses(&mut self) {
        let mut next = 0;
        while let Some(&id) = self.unfollowed.get(next) {
            next += 1;
            if self.module.has(id, Marks::GLOBAL) {
                self.number_operands(id);
            }
            self.write_annotations(id);
        }
    }

    fn write_annotations(&mut self, id: Id) {
        let (module, number) = (self.module, self.numbers[id as usize]);
        for (mark, decoration) in [
            (Marks::RELAXED, Decoration::RelaxedPrecision),
            (Marks::PRECISE, Decoration::NoContraction),
            (Marks::NON_UNIFORM, Decoration::NonUniform),
        ] {
            if module.has(id, mark) {
                self.out.decorate(number, decoration, &[]);
            }
        }
        if !module.has(id, Marks::ANNOTATED) {
            return;
        }
        for &annotation in &module.annotations[&id] {
            let (opcode, operands) = self.opcode_and_operands(annotation);
            let words = self.words(&operands[1..]);
            let section = match module[annotation].op {
                Op::Name | Op::MemberName => &mut self.out.names,
                _ => &mut self.out.decorations,
            };
            section.push_parts(opcode, [number], &words);
        }
    }

    fn write_globals(&mut self) {
        let module = self.module;
        // Most of the front stands in the order of its sections, so one can hold it.
        let (mut front, mut globals) = (Section::default(), Section::default());
        let mut names = std::mem::take(&mut self.out.names);
        for &id in &module.front {
            match module[id].op {
                Op::EntryPoint => self.write_entry_point(&mut front, id),
                Op::ModuleProcessed => self.write_instruction(&mut names, id),
                Op::ExtInstImport if !self.is_used(id) => {}
                _ => self.write_instruction(&mut front, id),
            }
        }
        for &id in &module.globals {
            let is_forward = module[id].op == Op::TypeForwardPointer;
            if self.is_used(if is_forward { module.operand(id, 0) } else { id }) {
                self.write_instruction(&mut globals, id);
            }
        }
        (self.out.preamble, self.out.names, self.out.globals) = (front, names, globals);
    }

    /// Without the private variables that are gone, or have moved into the function.
    fn write_entry_point(&mut self, section: &mut Section, id: Id) {
        let mut operands = self.module.operands(id).to_vec();
        operands.retain(|&it| !is_id(it) || self.is_used(it) && self.module.has(it, Marks::GLOBAL));
        section.push(Op::EntryPoint, &self.words(&operands));
    }

    fn write_function(&mut self, code: &mut Section, function: &Function) {
        self.write_instruction(code, function.id);
        for &parameter in &function.parameters {
            self.write_instruction(code, parameter);
        }
        for (index, block) in function.blocks.iter().enumerate() {
            self.write_instruction(code, block.label);
            for &id in if index == 0 { &function.variables } else { &block.phis } {
                self.write_instruction(code, id);
            }
            // Nothing may stand between a merge instruction and its branch.
            let (mut written, mut last) = (Location::default(), LocationId::default());
            for id in block.code.iter().copied().chain([block.terminator]) {
                let location = self.module[id].location;
                if location != last {
                    self.write_location(code, &mut written, location);
                    last = location;
                }
                if id == block.terminator
                    && let Some(opens) = block.opens
                {
                    self.write_instruction(code, opens);
                }
                self.write_instruction(code, id);
            }
        }
        code.push(Op::FunctionEnd, &[]);
    }

    /// An instruction without a line or a scope takes that of the one before it.
    fn write_location(&mut self, code: &mut Section, written: &mut Location, next: LocationId) {
        let module = self.module;
        let next = module.locations[next.0 as usize];
        for (written, next) in [(&mut written.scope, next.scope), (&mut written.line, next.line)] {
            if next != 0 && (*written == 0 || module.operands(*written) != module.operands(next)) {
                // It may be written many times, and needs a result of its own each time.
                self.numbers[next as usize] = 0;
                self.write_instruction(code, next);
                *written = next;
            }
        }
    }

    #[inline]
    fn write_instruction(&mut self, section: &mut Section, id: Id) {
        let (instruction, (opcode, operands)) = (self.module[id], self.opcode_and_operands(id));
        let start = section.words.len();
        section.words.push(opcode.into());
        if instruction.ty != 0 {
            section.words.push(self.number(instruction.ty));
        }
        if instruction.marks.contains(Marks::HAS_RESULT) {
            section.words.push(self.number(id));
        }
        section.words.extend(operands.iter().map(|&operand| self.word(operand)));
        // No pass makes an instruction that is too long.
        section.words[start] |= ((section.words.len() - start) as u32) << 16;
    }

    #[inline]
    fn word(&mut self, operand: Operand) -> u32 {
        if is_id(operand) { self.number(operand) } else { self.module.literal_value(operand) }
    }

    fn words(&mut self, operands: &[Operand]) -> Operands {
        operands.iter().map(|&operand| self.word(operand)).collect()
    }
}

impl<'a> Writer<'a> {
    #[inline]
    fn opcode_and_operands(&self, id: Id) -> (u16, &'a [Operand]) {
        let (module, operands) = (self.module, self.module.operands(id));
        match module[id].op {
            FOREIGN => (module.literal_value(operands[0]) as u16, &operands[1..]),
            op => (op as u16, operands),
        }
    }
}
