//! The sections of a module as flat runs of instructions, which are also its words in SPIR-V.

use rustc_hash::FxHashMap;
use spirv::{Decoration, Op};

/// A result id. 0 is none.
pub type Id = u32;

/// The limits that the specification lets every consumer assume.
const MOST_IDS: Id = 0x3f_ffff;
const MOST_WORDS: usize = 0xffff;

/// No opcode of SPIR-V. It describes the next instruction to the optimizer: whether that has a
/// result, and the positions of its literal operands.
pub(crate) const FOREIGN_DESCRIPTION: u16 = 0xffff;

/// An [`Op`], or the number of one that the `spirv` crate does not know.
pub trait Opcode: Copy {
    fn number(self) -> u32;
}

impl Opcode for Op {
    #[inline]
    fn number(self) -> u32 {
        self as u32
    }
}

impl Opcode for u16 {
    fn number(self) -> u32 {
        self.into()
    }
}

#[derive(Default)]
pub struct Section {
    pub words: Vec<u32>,
    /// Whether an instruction was too long to encode.
    overflowed: bool,
}

impl Section {
    #[inline]
    pub fn push(&mut self, op: impl Opcode, operands: &[u32]) {
        self.push_parts(op, [], operands);
    }

    /// An instruction whose operands are `head` and then `tail`.
    #[inline]
    pub fn push_parts<const N: usize>(&mut self, op: impl Opcode, head: [u32; N], tail: &[u32]) {
        let length = 1 + N + tail.len();
        self.overflowed |= length > MOST_WORDS;
        self.words.reserve(length);
        self.words.push((length as u32) << 16 | op.number());
        self.words.extend(head);
        self.words.extend(tail.iter().copied());
    }

    /// Moves all of `other` to the end.
    pub fn append(&mut self, other: &mut Section) {
        self.overflowed |= other.overflowed;
        self.words.append(&mut other.words);
    }
}

/// A literal string: its bytes and a zero, padded to whole words.
pub fn string(text: &str) -> Vec<u32> {
    let word = |bytes: &[u8]| bytes.iter().rev().fold(0, |word, &byte| word << 8 | u32::from(byte));
    let mut words: Vec<u32> = text.as_bytes().chunks(4).map(word).collect();
    words.resize(text.len() / 4 + 1, 0);
    words
}

/// The sections stand in the order of the file.
#[derive(Default)]
pub struct Assembler {
    /// Capabilities and extensions.
    pub preamble: Section,
    pub imports: Section,
    /// The memory model, the entry point and its modes.
    pub entry: Section,
    pub strings: Section,
    pub names: Section,
    pub decorations: Section,
    /// Types, constants and variables.
    pub globals: Section,
    /// Already bytes, because this is most of the output and is never copied.
    pub(crate) functions: Vec<[u8; 4]>,
    overflowed: bool,
    pub(crate) last_id: Id,
    /// The minor version of SPIR-V 1.
    pub(crate) version: u8,
    is_for_optimizer: bool,
    /// By opcode, result type and operands.
    unique: FxHashMap<Box<[u32]>, Id>,
    key: Vec<u32>,
    /// A bit for each id.
    constants: Vec<u64>,
}

impl Assembler {
    /// For SPIR-V 1.`version`, with room for this many `words` of code.
    pub fn new(version: u8, words: usize) -> Assembler {
        Assembler { version, functions: Vec::with_capacity(words), ..Assembler::default() }
    }

    /// The same, for a module that goes to [`optimize`](crate::optimize) and is not finished itself.
    pub fn for_optimizer(version: u8, words: usize) -> Assembler {
        Assembler { is_for_optimizer: true, ..Assembler::new(version, words) }
    }

    /// Says that the next instruction of `code` is the user's own, which must go through untouched.
    /// `literals` are the positions of those of its operands after the result that are no ids.
    pub fn announce_foreign(&self, code: &mut Section, has_result: bool, literals: &[u32]) {
        if self.is_for_optimizer {
            code.push_parts(FOREIGN_DESCRIPTION, [has_result.into()], literals);
        }
    }

    #[inline]
    pub fn id(&mut self) -> Id {
        self.last_id += 1;
        self.last_id
    }

    /// Whether the ids have run out, so that there is no use in going on.
    pub fn is_full(&self) -> bool {
        self.last_id >= MOST_IDS
    }

    /// The one type with these operands.
    pub fn unique_type(&mut self, op: impl Opcode, operands: &[u32]) -> Id {
        self.unique(op, 0, operands, |assembler, id| {
            assembler.globals.push_parts(op, [id], operands)
        })
    }

    /// The one constant, or specialization of constants, with these operands.
    pub fn unique_value(&mut self, op: Op, ty: Id, operands: &[u32]) -> Id {
        self.unique(op, ty, operands, |assembler, id| assembler.define_value(op, ty, id, operands))
    }

    /// A new constant, for a caller that keeps its own table of them.
    pub fn constant(&mut self, op: impl Opcode, ty: Id, operands: &[u32]) -> Id {
        let id = self.id();
        self.define_value(op, ty, id, operands);
        id
    }

    fn define_value(&mut self, op: impl Opcode, ty: Id, id: Id, operands: &[u32]) {
        self.globals.push_parts(op, [ty, id], operands);
        if ![Op::SpecConstantOp, Op::SpecConstantComposite, Op::Undef]
            .map(Op::number)
            .contains(&op.number())
        {
            let word = id as usize / 64;
            self.constants.resize(self.constants.len().max(word + 1), 0);
            self.constants[word] |= 1 << (id % 64);
        }
    }

    /// The id that stands for this key. `define` runs the first time.
    pub fn unique(
        &mut self,
        op: impl Opcode,
        variant: u32,
        operands: &[u32],
        define: impl FnOnce(&mut Assembler, Id),
    ) -> Id {
        self.key.clear();
        self.key.extend([op.number(), variant]);
        self.key.extend_from_slice(operands);
        if let Some(&id) = self.unique.get(&self.key[..]) {
            return id;
        }
        let id = self.id();
        self.unique.insert(self.key[..].into(), id);
        define(self, id);
        id
    }

    /// Whether `id` is a constant that no specialization changes.
    pub fn is_constant(&self, id: Id) -> bool {
        self.constants.get(id as usize / 64).is_some_and(|bits| bits >> (id % 64) & 1 == 1)
    }

    pub fn string(&mut self, text: &str) -> Id {
        let words = string(text);
        self.unique(Op::String, 0, &words, |assembler, id| {
            assembler.strings.push_parts(Op::String, [id], &words)
        })
    }

    pub fn import(&mut self, name: &str) -> Id {
        let (op, words) = (Op::ExtInstImport, string(name));
        self.unique(op, 0, &words, |assembler, id| assembler.imports.push_parts(op, [id], &words))
    }

    pub fn name(&mut self, target: impl Into<Target>, name: &str) {
        match target.into() {
            Target::Whole(id) => self.names.push_parts(Op::Name, [id], &string(name)),
            Target::Member(id, member) => {
                self.names.push_parts(Op::MemberName, [id, member], &string(name))
            }
        }
    }

    pub fn decorate(&mut self, target: impl Into<Target>, decoration: Decoration, values: &[u32]) {
        let target = target.into();
        let op = if let Target::Whole(_) = target { Op::Decorate } else { Op::MemberDecorate };
        self.decorate_with(op, target, decoration as u32, values);
    }

    /// A decoration by its number, with any of the instructions that suit the target.
    pub fn decorate_with(&mut self, op: Op, target: Target, decoration: u32, values: &[u32]) {
        match target {
            Target::Whole(id) => self.decorations.push_parts(op, [id, decoration], values),
            Target::Member(id, member) => {
                self.decorations.push_parts(op, [id, member, decoration], values)
            }
        }
    }

    /// Moves a finished part of a function into the module.
    pub fn append_code(&mut self, code: &mut Section) {
        self.overflowed |= code.overflowed;
        self.functions.extend(code.words.drain(..).map(u32::to_le_bytes));
    }

    /// All but the functions.
    fn sections(&self) -> [&Section; 7] {
        let Assembler { preamble, imports, entry, strings, names, decorations, globals, .. } = self;
        [preamble, imports, entry, strings, names, decorations, globals]
    }

    pub fn is_within_limits(&self) -> bool {
        !self.is_full() && !self.overflowed && !self.sections().iter().any(|it| it.overflowed)
    }

    /// The module's bytes; `None` if it is past SPIR-V's limits.
    pub fn finish(mut self) -> Option<Vec<u8>> {
        if !self.is_within_limits() {
            return None;
        }
        let version = 1 << 16 | u32::from(self.version) << 8;
        let header = [spirv::MAGIC_NUMBER, version, 0, self.last_id + 1, 0];
        let mut words = std::mem::take(&mut self.functions);
        let sections = self.sections();
        let (code, front) = (
            words.len(),
            header.len() + sections.iter().map(|section| section.words.len()).sum::<usize>(),
        );
        words.resize(front + code, [0; 4]);
        words.copy_within(..code, front);
        let front = header.iter().chain(sections.iter().flat_map(|section| &section.words));
        words.iter_mut().zip(front).for_each(|(bytes, word)| *bytes = word.to_le_bytes());
        Some(words.into_flattened())
    }
}

/// What a name or a decoration is on.
#[derive(Clone, Copy)]
pub enum Target {
    Whole(Id),
    Member(Id, u32),
}

impl From<Id> for Target {
    fn from(id: Id) -> Target {
        Target::Whole(id)
    }
}

#[test]
fn strings_end_in_a_zero_and_fill_whole_words() {
    assert_eq!(string("abc"), [0x0063_6261]);
    assert_eq!(string("main"), [0x6e69_616d, 0]);
}
