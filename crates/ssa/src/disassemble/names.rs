//! Readable names for ids, as `spirv-dis` chooses them.

use rustc_hash::FxHashMap;
use spirv::{Decoration, Op};

use super::decode::{Instruction, Operand};
use crate::assembler::Id;

#[derive(Default)]
pub struct Names {
    by_id: FxHashMap<Id, String>,
    /// Each name that is taken, with the next suffix to try for it.
    next_suffix: FxHashMap<String, u32>,
}

impl Names {
    pub fn choose(instructions: &[Instruction]) -> Names {
        let mut names = Names::default();
        for instruction in instructions {
            if let Some((id, name)) = names.suggest(instruction) {
                names.assign(id, &name);
            }
        }
        names
    }

    pub fn of(&self, id: Id) -> String {
        self.by_id.get(&id).cloned().unwrap_or_else(|| id.to_string())
    }

    fn suggest(&self, instruction: &Instruction) -> Option<(Id, String)> {
        use Operand::{Id, Literal, Result};
        let op = Op::from_u32(instruction.opcode)?;
        let (id, operands) = match &instruction.operands[..] {
            [Id(_), Result(id), rest @ ..] | [Id(id) | Result(id), rest @ ..] => (*id, rest),
            _ => return None,
        };
        let words = instruction.words;
        let name = match (op, operands) {
            (Op::Name, [Operand::String(name)]) => name.clone(),
            (Op::Decorate, [_, Literal(name)]) if words[1] == Decoration::BuiltIn as u32 => {
                format!("gl_{}", name.replace("Workgroup", "WorkGroup"))
            }
            (Op::TypeVoid, []) => "void".into(),
            (Op::TypeBool, []) => "bool".into(),
            (Op::TypeInt, [_, _]) => integer_name(words[1], words[2] != 0),
            (Op::TypeFloat, [_, ..]) => float_name(&words[1..]),
            (Op::TypeVector, [Id(lane), Literal(count)]) => format!("v{count}{}", self.of(*lane)),
            (Op::TypeMatrix, [Id(column), Literal(count)]) => {
                format!("mat{count}{}", self.of(*column))
            }
            (Op::TypeArray, [Id(element), Id(length)]) => {
                format!("_arr_{}_{}", self.of(*element), self.of(*length))
            }
            (Op::TypeRuntimeArray, [Id(element)]) => format!("_runtimearr_{}", self.of(*element)),
            (Op::TypePointer, [Literal(class), Id(ty)]) => format!("_ptr_{class}_{}", self.of(*ty)),
            (Op::TypeUntypedPointerKHR, [Literal(class)]) => format!("_ptr_{class}"),
            (Op::TypeStruct, _) => format!("_struct_{id}"),
            (Op::ConstantTrue, []) => "true".into(),
            (Op::ConstantFalse, []) => "false".into(),
            (Op::Constant, [Literal(value)]) => {
                format!("{}_{}", self.of(words[0]), value.replace('-', "n"))
            }
            _ => return None,
        };
        Some((id, name))
    }

    /// The first name of an id stays.
    fn assign(&mut self, id: Id, wanted: &str) {
        if self.by_id.contains_key(&id) {
            return;
        }
        // The names of nested types hold those of their parts, and must not grow without end.
        let letters = wanted.chars().take(LONGEST_NAME);
        let mut stem: String =
            letters.map(|it| if it.is_ascii_alphanumeric() { it } else { '_' }).collect();
        // Digits alone are what an id without a name is called.
        if stem.bytes().all(|byte| byte.is_ascii_digit()) {
            stem.insert(0, '_');
        }
        let mut name = stem.clone();
        while self.next_suffix.contains_key(&name) {
            let suffix = self.next_suffix.entry(stem.clone()).or_default();
            name = format!("{stem}_{suffix}");
            *suffix += 1;
        }
        self.next_suffix.insert(name.clone(), 0);
        self.by_id.insert(id, name);
    }
}

const LONGEST_NAME: usize = 1024;

fn integer_name(bits: u32, is_signed: bool) -> String {
    let prefix = if is_signed { "" } else { "u" };
    match bits {
        8 => format!("{prefix}char"),
        16 => format!("{prefix}short"),
        32 => format!("{prefix}int"),
        64 => format!("{prefix}long"),
        _ => format!("{prefix}int{bits}"),
    }
}

fn float_name(operands: &[u32]) -> String {
    use spirv::FPEncoding::{BFloat16KHR, Float8E4M3EXT, Float8E5M2EXT};
    match (operands[0], operands.get(1).and_then(|&it| spirv::FPEncoding::from_u32(it))) {
        (_, Some(BFloat16KHR)) => "bfloat16".into(),
        (_, Some(Float8E4M3EXT)) => "fp8e4m3".into(),
        (_, Some(Float8E5M2EXT)) => "fp8e5m2".into(),
        (16, _) => "half".into(),
        (32, _) => "float".into(),
        (64, _) => "double".into(),
        (bits, _) => format!("fp{bits}"),
    }
}
