//! SPIR-V as assembly text.

mod decode;
mod names;
mod number;

use decode::{Decoder, Instruction, Operand};
use names::Names;

/// A module in the syntax of `spirv-dis`, from which `spirv-as` makes an equal module.
///
/// What the grammar lacks is written as `!0x…` words or as `OpUnknown`. If such a word may be an
/// id, all ids keep their numbers, and a comment says so. Words that are no whole instruction are
/// counted in a comment at the end.
pub fn disassemble(words: &[u32]) -> String {
    let Some((&[spirv::MAGIC_NUMBER, version, generator, bound, schema], mut rest)) =
        words.split_first_chunk()
    else {
        return "; This is not SPIR-V: it has no header.\n".into();
    };
    let [_, major, minor, _] = version.to_be_bytes();
    let (tool, tool_version) = (generator >> 16, generator & 0xffff);
    let mut text = format!(
        "; SPIR-V\n; Version: {major}.{minor}\n; Generator: Unknown({tool}); {tool_version}\n\
         ; Bound: {bound}\n; Schema: {schema}\n"
    );

    let mut decoder = Decoder::default();
    let mut instructions = Vec::new();
    while let Some(&first) = rest.first()
        && let Some(operands) = rest.get(1..(first >> 16) as usize)
    {
        instructions.push(decoder.decode(first & 0xffff, operands));
        rest = &rest[1 + operands.len()..];
    }

    let mut operands = instructions.iter().flat_map(|instruction| &instruction.operands);
    let names = if operands.any(|operand| matches!(operand, Operand::Opaque(_))) {
        text += "; Some words below may be ids. Assemble this with --preserve-numeric-ids.\n";
        Names::default()
    } else {
        Names::choose(&instructions)
    };
    for instruction in &instructions {
        write_instruction(&mut text, instruction, &names);
    }
    if !rest.is_empty() {
        text += &format!("; The last {} words are not a whole instruction.\n", rest.len());
    }
    text
}

fn write_instruction(text: &mut String, instruction: &Instruction, names: &Names) {
    let mut result = String::new();
    let mut line = match instruction.name {
        Some(name) => format!("Op{name}"),
        None => format!("OpUnknown({}, {})", instruction.opcode, 1 + instruction.words.len()),
    };
    for operand in &instruction.operands {
        match operand {
            Operand::Result(id) => result = format!("%{} = ", names.of(*id)),
            Operand::Id(id) => line += &format!(" %{}", names.of(*id)),
            Operand::Literal(literal) => line += &format!(" {literal}"),
            Operand::String(string) => {
                line += &format!(" \"{}\"", string.replace('\\', "\\\\").replace('"', "\\\""))
            }
            Operand::Raw(word) | Operand::Opaque(word) => line += &format!(" !{word:#010x}"),
        }
    }
    *text += &format!("{result:>15}{line}\n");
}
