//! A function as short text, for tests and for the verifier's reports.

use spirv::Op;

use crate::Id;
use crate::function::Function;
use crate::module::{FOREIGN, Marks, Module, Operand, is_id};

pub fn dump(module: &Module, function: &Function) -> String {
    let parameters =
        function.parameters.iter().map(|&id| format!("%{id}: {}", spell(module, module[id].ty)));
    let mut text = format!(
        "function {}({})\n",
        spell(module, function.id),
        parameters.collect::<Vec<_>>().join(", ")
    );
    for &variable in &function.variables {
        text += &line(module, variable);
    }
    for block in &function.blocks {
        text += &format!("%{}:\n", block.label);
        text.extend(block.instructions().map(|id| line(module, id)));
    }
    text
}

fn line(module: &Module, id: Id) -> String {
    let instruction = module[id];
    let mut text = match instruction.ty {
        0 => "  ".to_owned(),
        ty => format!("  %{id}: {} = ", spell(module, ty)),
    };
    let (name, operands) = match (instruction.op, module.standard_op(id)) {
        (_, Some(op)) => (format!("{op:?}"), &module.operands(id)[2..]),
        (FOREIGN, _) => ("Foreign".to_owned(), module.operands(id)),
        (op, _) => (format!("{op:?}"), module.operands(id)),
    };
    text += &name;
    text.extend(operands.iter().map(|&operand| format!(" {}", spell(module, operand))));
    text.extend(
        (instruction.marks & Marks::DECORATIONS).iter_names().map(|(name, _)| format!(" [{name}]")),
    );
    text + "\n"
}

/// A global by its name or its value, if it has one.
fn spell(module: &Module, operand: Operand) -> String {
    if !is_id(operand) {
        return module.literal_value(operand).to_string();
    }
    let id = operand;
    let parts = || module.uses(id).map(|part| spell(module, part)).collect::<Vec<_>>().join(", ");
    match module[id].op {
        _ if let Some(number) = module.number(id) => number.to_string(),
        _ if let Some(name) = module.name_of(id).filter(|name| !name.is_empty()) => {
            format!("@{name}")
        }
        Op::TypeVector | Op::TypeMatrix => format!("{}x{}", parts(), module.literal_at(id, 1)),
        _ if let Some(shape) = module.shape(id) => format!("{:?}", shape.kind).to_lowercase(),
        Op::TypePointer => "pointer".to_owned(),
        Op::TypeVoid => "void".to_owned(),
        Op::Undef => "undefined".to_owned(),
        Op::ConstantComposite | Op::TypeArray => format!("({})", parts()),
        _ => format!("%{id}"),
    }
}

impl Module {
    pub fn name_of(&self, id: Id) -> Option<String> {
        let &name = self.annotations.get(&id)?.iter().find(|&&it| self[it].op == Op::Name)?;
        let bytes = self.operands(name)[1..]
            .iter()
            .flat_map(|&word| self.literal_value(word).to_le_bytes());
        String::from_utf8(bytes.take_while(|&byte| byte != 0).collect()).ok()
    }
}
