//! What a debugger learns from a module, in a form that does not depend on who wrote it.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use anyhow::Result;
use spirv::{NonsemanticShaderDebuginfo100Op as DebugOp, Op};

use crate::conformance::interface::instructions;

#[derive(Default)]
pub struct Description {
    pub capabilities: BTreeSet<u32>,
    /// The name and the text of each embedded file.
    pub files: Vec<(String, String)>,
    /// One line for each function with code, each of its variables, and each global.
    pub declarations: BTreeSet<String>,
    /// `file:line` for each line that has code.
    pub lines: BTreeSet<String>,
    /// Whether a store, an image write or a call belongs to no line.
    pub has_effect_without_line: bool,
    /// Those of `DebugEntryPoint`.
    pub arguments: String,
}

#[derive(Default)]
struct Definitions<'a> {
    strings: HashMap<u32, String>,
    numbers: HashMap<u32, u32>,
    /// By result. An instruction of a later version of the set has no `DebugOp`.
    debug: HashMap<u32, (Option<DebugOp>, &'a [u32])>,
}

fn text(words: &[u32]) -> String {
    let bytes = words.iter().flat_map(|word| word.to_le_bytes());
    String::from_utf8_lossy(&bytes.take_while(|&byte| byte != 0).collect::<Vec<_>>()).into_owned()
}

impl Description {
    pub fn of(module: &Path) -> Result<Description> {
        let instructions = instructions(module)?;
        let (mut result, mut known) = (Description::default(), Definitions::default());
        let (mut set, mut debug_instructions) = (0, Vec::new());
        let mut has_line = false;
        for (op, operands) in &instructions {
            match (op, &operands[..]) {
                (Op::Label | Op::NoLine, _) => has_line = false,
                (Op::Store | Op::ImageWrite | Op::FunctionCall, _) => {
                    result.has_effect_without_line |= !has_line
                }
                (Op::Capability, [number]) => _ = result.capabilities.insert(*number),
                (Op::String, [id, words @ ..]) => _ = known.strings.insert(*id, text(words)),
                (Op::Constant, [_, id, value, ..]) => _ = known.numbers.insert(*id, *value),
                (Op::Source, [_, _, name, words @ ..]) => {
                    result.files.push((known.string(*name).into(), text(words)))
                }
                (Op::SourceContinued, words) => result.continue_file(&text(words)),
                (Op::Line, [name, line, _]) => {
                    has_line = true;
                    result.lines.insert(format!("{}:{line}", known.file_name(*name)));
                }
                (Op::ExtInstImport, [id, name @ ..]) if text(name).contains("DebugInfo") => {
                    set = *id
                }
                (Op::ExtInst | Op::ExtInstWithForwardRefsKHR, [_, id, of, number, rest @ ..])
                    if *of == set =>
                {
                    match DebugOp::from_u32(*number) {
                        Some(DebugOp::DebugLine) => has_line = true,
                        Some(DebugOp::DebugNoLine) => has_line = false,
                        _ => {}
                    }
                    known.debug.insert(*id, (DebugOp::from_u32(*number), rest));
                    debug_instructions.extend(DebugOp::from_u32(*number).map(|op| (op, rest)));
                }
                _ => {}
            }
        }
        for (op, operands) in debug_instructions {
            result.read(op, operands, &known);
        }
        Ok(result)
    }

    fn continue_file(&mut self, text: &str) {
        if let Some((_, file)) = self.files.last_mut() {
            file.push_str(text);
        }
    }

    fn read(&mut self, op: DebugOp, operands: &[u32], known: &Definitions) {
        match (op, operands) {
            (DebugOp::DebugSource, &[name, text]) => {
                self.files.push((known.string(name).into(), known.string(text).into()))
            }
            (DebugOp::DebugSourceContinued, &[text]) => self.continue_file(known.string(text)),
            (DebugOp::DebugEntryPoint, &[_, _, _, arguments, ..]) => {
                self.arguments = known.string(arguments).into()
            }
            (DebugOp::DebugLine, &[source, line, ..]) => {
                self.lines.insert(known.place(source, line));
            }
            (DebugOp::DebugFunctionDefinition, &[function, _]) => {
                self.declarations.insert(format!("function {}", known.declaration(function)));
            }
            (DebugOp::DebugDeclare | DebugOp::DebugValue, &[variable, ..]) => {
                let operands = known.debug[&variable].1;
                if known.string(operands[0]).starts_with("gl_") {
                    return;
                }
                let argument = operands.get(7).map_or(0, |id| known.numbers[id]);
                self.declarations.insert(format!(
                    "local {} of {}, argument {argument}",
                    known.declaration(variable),
                    known.function_around(operands[5])
                ));
            }
            // glslang gives a built-in the line of its first use, and a block that of its end.
            (DebugOp::DebugGlobalVariable, &[name, ty, ..]) => {
                let (name, ty) = (known.string(name), known.type_text(ty));
                if !name.starts_with("gl_") && !ty.starts_with("gl_") {
                    self.declarations.insert(format!("global {name}: {ty}"));
                }
            }
            _ => {}
        }
    }
}

impl Definitions<'_> {
    fn string(&self, id: u32) -> &str {
        self.strings.get(&id).map_or("", String::as_str)
    }

    /// Compilers spell the folders of an include differently.
    fn file_name(&self, name: u32) -> &str {
        self.string(name).rsplit('/').next().unwrap_or_default()
    }

    fn place(&self, source: u32, line: u32) -> String {
        format!("{}:{}", self.file_name(self.debug[&source].1[0]), self.numbers[&line])
    }

    /// Of a function or a local variable.
    fn declaration(&self, id: u32) -> String {
        let it = self.debug[&id].1;
        format!("{}: {} at {}", self.string(it[0]), self.type_text(it[1]), self.place(it[2], it[3]))
    }

    fn function_around(&self, scope: u32) -> &str {
        match self.debug[&scope] {
            (Some(DebugOp::DebugLexicalBlock), block) => self.function_around(block[3]),
            (_, function) => self.string(function[0]),
        }
    }

    fn count(&self, id: u32) -> String {
        self.numbers.get(&id).map_or("specialized".into(), u32::to_string)
    }

    fn types_text(&self, types: &[u32]) -> String {
        types.iter().map(|&id| self.type_text(id)).collect::<Vec<_>>().join(", ")
    }

    fn type_text(&self, id: u32) -> String {
        let Some(&(op, it)) = self.debug.get(&id) else { return "void".into() };
        match op {
            Some(DebugOp::DebugTypeBasic) => self.string(it[0]).into(),
            Some(DebugOp::DebugTypeVector | DebugOp::DebugTypeMatrix) => {
                format!("{}x{}", self.type_text(it[0]), self.count(it[1]))
            }
            // The innermost dimension first, as arrays of arrays give it.
            Some(DebugOp::DebugTypeArray) => {
                let lengths = it[1..].iter().rev().map(|&id| format!("[{}]", self.count(id)));
                self.type_text(it[0]) + &lengths.collect::<String>()
            }
            Some(DebugOp::DebugTypePointer) => format!("&{}", self.string(self.debug[&it[0]].1[0])),
            Some(DebugOp::DebugTypeFunction) => {
                format!("({}) -> {}", self.types_text(&it[2..]), self.type_text(it[1]))
            }
            Some(DebugOp::DebugTypeMember) => {
                format!("{}: {}", self.string(it[0]), self.type_text(it[1]))
            }
            Some(DebugOp::DebugTypeComposite) if it.len() > 9 => {
                format!("{} {{{}}}", self.string(it[0]), self.types_text(&it[9..]))
            }
            // Each compiler names these in its own way.
            _ => "opaque".into(),
        }
    }
}
