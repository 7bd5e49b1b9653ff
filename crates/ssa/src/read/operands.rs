//! Tells the ids among an instruction's words from its literals, by the grammar.

use spirv::Op;

use crate::Id;
use crate::grammar::{Count, Kind, Table};
use crate::module::{FOREIGN, Module, Operand};

type Grammar = &'static [(Kind, Count)];

pub struct Splitter {
    /// Of the common opcodes, once each has been looked up.
    grammars: [Option<Grammar>; 512],
    last_id: Id,
    /// Whether the instruction in hand fits the grammar, which the user's own type or decoration need not.
    fits: bool,
    pub ty: Id,
    pub result: Id,
    pub operands: Vec<Operand>,
    /// Words that the grammar does not explain, which may be ids.
    pub unexplained: Vec<u32>,
}

impl Splitter {
    pub fn new(last_id: Id) -> Splitter {
        Splitter {
            grammars: [None; 512],
            last_id,
            fits: true,
            ty: 0,
            result: 0,
            operands: Vec::new(),
            unexplained: Vec::new(),
        }
    }

    fn grammar(&mut self, opcode: u32) -> Grammar {
        let look_up = || Table::Opcode.row(opcode).map_or(&[][..], |row| row.operands());
        match self.grammars.get_mut(opcode as usize) {
            Some(known) => known.get_or_insert_with(look_up),
            None => look_up(),
        }
    }

    /// Returns [`FOREIGN`] for an instruction that the grammar does not explain.
    #[inline]
    pub fn split(&mut self, module: &mut Module, opcode: u32, all_words: &[u32]) -> Op {
        (self.ty, self.result, self.fits) = (0, 0, true);
        self.operands.clear();
        let (grammar, mut words) = (self.grammar(opcode), all_words);
        self.read_all(module, grammar, &mut words);
        if !self.fits {
            (self.ty, self.result, words) = (0, 0, all_words);
            self.operands.clear();
        }
        if !words.is_empty() {
            self.unexplained.extend(words);
            self.read_literals(module, words.len(), &mut words);
        }
        if self.fits { Op::from_u32(opcode).unwrap_or(FOREIGN) } else { FOREIGN }
    }

    /// An instruction of the user's own, as [`crate::Assembler::announce_foreign`] describes it.
    pub fn split_foreign(&mut self, module: &mut Module, description: &[u32], words: &[u32]) {
        let (head, words) = words.split_at(2 * description[0] as usize);
        (self.ty, self.result) = if let &[ty, result] = head { (ty, result) } else { (0, 0) };
        self.operands = words.to_vec();
        for &position in &description[1..] {
            self.operands[position as usize] = module.literal(words[position as usize]);
        }
    }

    fn read_all(&mut self, module: &mut Module, grammar: Grammar, words: &mut &[u32]) {
        for &(kind, count) in grammar {
            self.fits &= count != Count::One || !words.is_empty();
            while let Some(&word) = words.first() {
                match kind {
                    Kind::ResultType => (self.ty, *words) = (word, &words[1..]),
                    Kind::Result => (self.result, *words) = (word, &words[1..]),
                    Kind::Id => self.read_id(words),
                    _ => self.read_other(module, kind, words),
                }
                if count != Count::Any {
                    break;
                }
            }
        }
    }

    #[inline]
    fn read_id(&mut self, words: &mut &[u32]) {
        let id = words.split_off_first().copied().unwrap_or(0);
        self.fits &= (1..=self.last_id).contains(&id);
        self.operands.push(id);
    }

    fn read_literals(&mut self, module: &mut Module, count: usize, words: &mut &[u32]) {
        let literals = words.split_off(..count.min(words.len())).unwrap_or_default();
        self.operands.extend(literals.iter().map(|&word| module.literal(word)));
    }

    fn read_other(&mut self, module: &mut Module, kind: Kind, words: &mut &[u32]) {
        let word = words[0];
        let count = match kind {
            Kind::Number => words.len(),
            Kind::String => words.iter().position(|word| word >> 24 == 0).unwrap_or(0) + 1,
            Kind::SwitchCase => {
                let selector_type = module[self.operands[0]].ty;
                module.literal_at(selector_type, 0).div_ceil(32) as usize
            }
            Kind::IdAndInteger => {
                self.read_id(words);
                1
            }
            _ => 1,
        };
        self.read_literals(module, count, words);
        match kind {
            Kind::SwitchCase => self.read_id(words),
            Kind::Enumerant(table) => self.read_parameters(module, table, word, words),
            Kind::Mask(table) if !words.is_empty() => {
                for bit in (0..32).map(|bit| 1 << bit).filter(|bit| word & bit != 0) {
                    self.read_parameters(module, table, bit, words);
                }
            }
            Kind::Operation if word != Op::SpecConstantOp as u32 => {
                let grammar = self.grammar(word).get(2..).unwrap_or_default();
                self.read_all(module, grammar, words);
            }
            _ => {}
        }
    }

    fn read_parameters(&mut self, module: &mut Module, table: Table, of: u32, words: &mut &[u32]) {
        if !words.is_empty()
            && let Some(row) = table.row(of)
        {
            self.read_all(module, row.operands(), words);
        }
    }
}
