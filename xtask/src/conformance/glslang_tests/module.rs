//! A valid SPIR-V module, indexed by id.

use std::collections::HashMap;

use spirv::{Decoration, Op};

use crate::conformance::interface::Target;

/// An instruction that has a result.
#[derive(Clone, Copy)]
pub struct Definition<'a> {
    pub op: Op,
    /// 0 for a type.
    pub ty: u32,
    /// Those after the result.
    pub operands: &'a [u32],
}

#[derive(Default)]
pub struct Module<'a> {
    definitions: HashMap<u32, Definition<'a>>,
    names: HashMap<Target, String>,
    decorations: HashMap<Target, Vec<(Decoration, &'a [u32])>>,
    /// What stands before the first function, with the result of each instruction or else 0.
    pub head: Vec<(u32, Definition<'a>)>,
    /// The same for the functions.
    pub code: Vec<(u32, Definition<'a>)>,
}

pub fn string(words: &[u32]) -> String {
    let bytes = words.iter().flat_map(|word| word.to_le_bytes());
    bytes.take_while(|&byte| byte != 0).map(char::from).collect()
}

impl<'a> Module<'a> {
    pub fn new(instructions: &'a [(Op, Vec<u32>)]) -> Self {
        let mut module = Module::default();
        for (op, operands) in instructions {
            module.annotate(*op, operands);
            let (id, definition) = module.split(*op, operands);
            if id != 0 {
                module.definitions.insert(id, definition);
            }
            if *op == Op::Function || !module.code.is_empty() {
                module.code.push((id, definition));
            } else {
                module.head.push((id, definition));
            }
        }
        module
    }

    fn annotate(&mut self, op: Op, operands: &'a [u32]) {
        let (target, rest) = match (op, operands) {
            (Op::Name | Op::Decorate, [id, rest @ ..]) => ((*id, None), rest),
            (Op::MemberName | Op::MemberDecorate, [id, member, rest @ ..]) => {
                ((*id, Some(*member)), rest)
            }
            _ => return,
        };
        if matches!(op, Op::Name | Op::MemberName) {
            self.names.insert(target, string(rest));
        } else if let Some(decoration) = Decoration::from_u32(rest[0]) {
            self.decorations.entry(target).or_default().push((decoration, &rest[1..]));
        }
    }

    /// An instruction that starts with a type has a result after it.
    fn split(&self, op: Op, operands: &'a [u32]) -> (u32, Definition<'a>) {
        let is_type = |id| self.definitions.get(id).is_some_and(|it| it.op.is_type());
        match operands {
            [id, operands @ ..] if op.is_type() => (*id, Definition { op, ty: 0, operands }),
            [ty, id, operands @ ..] if is_type(ty) => (*id, Definition { op, ty: *ty, operands }),
            _ => (0, Definition { op, ty: 0, operands }),
        }
    }

    pub fn definition(&self, id: u32) -> Definition<'a> {
        let unknown = Definition { op: Op::Nop, ty: 0, operands: &[] };
        self.definitions.get(&id).copied().unwrap_or(unknown)
    }

    pub fn name(&self, target: Target) -> &str {
        self.names.get(&target).map_or("", String::as_str)
    }

    pub fn decorations(&self, target: Target) -> &[(Decoration, &'a [u32])] {
        self.decorations.get(&target).map_or(&[], Vec::as_slice)
    }

    pub fn decoration(&self, target: Target, wanted: Decoration) -> Option<&'a [u32]> {
        self.decorations(target).iter().find(|it| it.0 == wanted).map(|it| it.1)
    }

    /// The first word of a scalar constant.
    pub fn number(&self, id: u32) -> Option<u32> {
        let constant = self.definition(id);
        (constant.op == Op::Constant).then(|| constant.operands[0])
    }

    /// The type that the pointer `id` points to.
    pub fn pointee(&self, id: u32) -> u32 {
        self.definition(self.definition(id).ty).operands.get(1).copied().unwrap_or(0)
    }

    /// The type inside all the array levels of `ty`, and their number.
    pub fn innermost(&self, mut ty: u32) -> (u32, usize) {
        let mut depth = 0;
        while matches!(self.definition(ty).op, Op::TypeArray | Op::TypeRuntimeArray) {
            (ty, depth) = (self.definition(ty).operands[0], depth + 1);
        }
        (ty, depth)
    }
}
