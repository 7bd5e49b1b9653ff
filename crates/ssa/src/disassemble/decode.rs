//! Splits instructions into operands, by the grammar and by what earlier instructions declared.

use rustc_hash::FxHashMap;
use spirv::Op;

use super::number::NumberType;
use crate::assembler::{Id, string};
use crate::grammar::{Count, Kind, Row, Table};

pub enum Operand {
    Result(Id),
    Id(Id),
    /// A number or a name, as it is written.
    Literal(String),
    String(String),
    /// A word that has no spelling, and is no id.
    Raw(u32),
    /// A word that may or may not be an id.
    Opaque(u32),
}

pub struct Instruction<'a> {
    pub opcode: u32,
    /// `None` if the instruction does not fit the grammar, so that it needs `OpUnknown`.
    pub name: Option<&'static str>,
    /// Without the first word.
    pub words: &'a [u32],
    pub operands: Vec<Operand>,
}

#[derive(Default)]
pub struct Decoder {
    /// Of types, and of the values that have them.
    number_types: FxHashMap<Id, NumberType>,
    instruction_sets: FxHashMap<Id, String>,
}

/// Why the grammar can't be followed to the end of an instruction.
enum Stop {
    /// The next word has no spelling. `spirv-as` takes it and the rest as `!` words.
    UnknownWord,
    Mismatch,
}

struct Cursor<'a> {
    decoder: &'a Decoder,
    words: &'a [u32],
    rest: &'a [u32],
    operands: Vec<Operand>,
}

impl Decoder {
    pub fn decode<'a>(&mut self, opcode: u32, words: &'a [u32]) -> Instruction<'a> {
        let row = Table::Opcode.row(opcode);
        let mut cursor = Cursor { decoder: self, words, rest: words, operands: Vec::new() };
        let outcome = row.ok_or(Stop::Mismatch).and_then(|row| cursor.read_all(row.operands()));
        let Cursor { rest, mut operands, .. } = cursor;
        let op = Op::from_u32(opcode);
        let is_refused_import = matches!((op, operands.last()),
            (Some(Op::ExtInstImport), Some(Operand::String(name))) if !is_known_set(name));
        match (outcome, row) {
            (Ok(()), Some(row)) if rest.is_empty() && !is_refused_import => {
                self.remember(op, row, words, &operands);
            }
            (Err(Stop::UnknownWord), _) => {
                operands.extend(rest.iter().enumerate().map(|it| unknown_operand(op, it)));
            }
            _ => {
                let operands = words.iter().map(|&word| Operand::Opaque(word)).collect();
                return Instruction { opcode, name: None, words, operands };
            }
        }
        Instruction { opcode, name: row.map(Row::name), words, operands }
    }

    fn remember(&mut self, op: Option<Op>, row: &Row, words: &[u32], operands: &[Operand]) {
        let (id, number_type) = match (op, operands) {
            (Some(Op::ExtInstImport), [Operand::Result(id), Operand::String(name)]) => {
                self.instruction_sets.insert(*id, name.clone());
                return;
            }
            (Some(Op::TypeInt), _) => (words[0], NumberType::integer(&words[1..])),
            (Some(Op::TypeFloat), _) => (words[0], NumberType::float(&words[1..])),
            (_, [Operand::Id(ty), Operand::Result(id), ..])
                if row.operands()[0].0 == Kind::ResultType =>
            {
                (*id, self.number_types.get(ty).copied())
            }
            _ => return,
        };
        self.number_types.extend(number_type.map(|number_type| (id, number_type)));
    }
}

fn is_known_set(name: &str) -> bool {
    is_non_semantic(name) || Table::of_instruction_set(name).is_some()
}

fn is_non_semantic(set: &str) -> bool {
    set.starts_with("NonSemantic.")
}

/// The operand `index` places after a word that has no spelling. Some opcodes say what it is.
fn unknown_operand(op: Option<Op>, (index, &word): (usize, &u32)) -> Operand {
    match op {
        _ if index == 0 => Operand::Raw(word),
        Some(Op::DecorateId | Op::MemberDecorateIdEXT | Op::ExecutionModeId) => Operand::Id(word),
        Some(Op::TypePointer | Op::Variable) => Operand::Id(word),
        Some(Op::Decorate | Op::MemberDecorate | Op::ExecutionMode) => Operand::Raw(word),
        Some(Op::DecorateString | Op::MemberDecorateString) => Operand::Raw(word),
        Some(Op::Constant | Op::SpecConstant) => Operand::Raw(word),
        _ => Operand::Opaque(word),
    }
}

impl Cursor<'_> {
    fn read_all(&mut self, expected: &[(Kind, Count)]) -> Result<(), Stop> {
        for &(kind, count) in expected {
            if count == Count::One || !self.rest.is_empty() {
                self.read(kind)?;
            }
            while count == Count::Any && !self.rest.is_empty() {
                self.read(kind)?;
            }
        }
        Ok(())
    }

    fn read(&mut self, kind: Kind) -> Result<(), Stop> {
        let &word = self.rest.first().ok_or(Stop::Mismatch)?;
        // The first operand is the type of a constant, and the selector of a switch.
        let type_of_first = || self.decoder.number_types.get(&self.words[0]).copied();
        match kind {
            Kind::Result => self.take(1, Operand::Result(word)),
            Kind::ResultType | Kind::Id => self.take(1, Operand::Id(word)),
            Kind::Integer => self.take(1, Operand::Literal(word.to_string())),
            Kind::Float => self.read_number(Some(NumberType::FLOAT))?,
            Kind::Number => self.read_number(type_of_first())?,
            Kind::String => self.read_string()?,
            Kind::SwitchCase => {
                self.read_number(type_of_first())?;
                self.read(Kind::Id)?;
            }
            Kind::IdAndInteger => {
                self.read(Kind::Id)?;
                self.read(Kind::Integer)?;
            }
            Kind::Enumerant(table) => {
                let row = self.read_name(table)?;
                self.read_all(row.operands())?;
            }
            Kind::Operation if word == Op::SpecConstantOp as u32 => return Err(Stop::Mismatch),
            Kind::Operation => {
                let row = self.read_name(Table::Opcode)?;
                self.read_all(row.operands().get(2..).ok_or(Stop::Mismatch)?)?;
            }
            Kind::Mask(table) => self.read_mask(table)?,
            Kind::ExtendedInstruction => self.read_extended_instruction()?,
        }
        Ok(())
    }

    fn take(&mut self, word_count: usize, operand: Operand) {
        self.rest = &self.rest[word_count..];
        self.operands.push(operand);
    }

    fn read_name(&mut self, table: Table) -> Result<&'static Row, Stop> {
        let row = table.row(self.rest[0]).ok_or(Stop::UnknownWord)?;
        self.take(1, Operand::Literal(row.name().into()));
        Ok(row)
    }

    fn read_number(&mut self, ty: Option<NumberType>) -> Result<(), Stop> {
        let ty = ty.ok_or(Stop::UnknownWord)?;
        let words = self.rest.get(..ty.word_count()).ok_or(Stop::Mismatch)?;
        let text = ty.spell(words).ok_or(Stop::UnknownWord)?;
        self.take(words.len(), Operand::Literal(text));
        Ok(())
    }

    fn read_string(&mut self) -> Result<(), Stop> {
        let bytes = self.rest.iter().flat_map(|word| word.to_le_bytes());
        let text = String::from_utf8(bytes.take_while(|&byte| byte != 0).collect())
            .map_err(|_| Stop::UnknownWord)?;
        let words = string(&text);
        if !self.rest.starts_with(&words) {
            return Err(Stop::UnknownWord);
        }
        self.take(words.len(), Operand::String(text));
        Ok(())
    }

    fn read_mask(&mut self, table: Table) -> Result<(), Stop> {
        let mask = self.rest[0];
        if mask == 0 {
            return self.read_name(table).map(drop);
        }
        let bits = (0..32).map(|bit| 1 << bit).filter(|bit| mask & bit != 0);
        let rows: Vec<_> =
            bits.map(|bit| table.row(bit).ok_or(Stop::UnknownWord)).collect::<Result<_, _>>()?;
        let names: Vec<_> = rows.iter().map(|row| row.name()).collect();
        self.take(1, Operand::Literal(names.join("|")));
        rows.iter().try_for_each(|row| self.read_all(row.operands()))
    }

    fn read_extended_instruction(&mut self) -> Result<(), Stop> {
        let set = self.decoder.instruction_sets.get(&self.words[2]).ok_or(Stop::Mismatch)?;
        let row = Table::of_instruction_set(set).and_then(|table| table.row(self.rest[0]));
        match row {
            Some(row) => self.take(1, Operand::Literal(row.name().into())),
            None if is_non_semantic(set) => return self.read(Kind::Integer),
            None => return Err(Stop::UnknownWord),
        }
        // The sets that have a table take only ids, which the opcode's own grammar reads.
        Ok(())
    }
}
