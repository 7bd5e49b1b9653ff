//! What a debugger reads from a module.

mod lines;
mod sources;
mod variables;

use spirv::{NonsemanticShaderDebuginfo100Op as DebugOp, Op};
use swizzle_glsl::{Purpose, Stage, Target};
use swizzle_spirv::{DebugInformation, Options};

use crate::{Program, check_with_includes, write};

const SOURCE: DebugInformation = DebugInformation::Source;
const SYMBOLS: DebugInformation = DebugInformation::NonSemantic;
const FULL: DebugInformation = DebugInformation::NonSemanticWithSource;

/// A compute shader in a file called `test`, whose `text` starts on line 2.
fn compute(text: &str, debug: DebugInformation) -> Program {
    with_includes(&format!("#version 450\n{text}"), &[], debug)
}

fn with_includes(text: &str, includes: &[(&str, &str)], debug: DebugInformation) -> Program {
    let mut settings =
        swizzle_glsl::Options::new(Some(Stage::Compute), Target::Vulkan { minor: 2 });
    settings.purpose = Purpose::SpirV;
    let (module, sources) = check_with_includes(text, &settings, includes);
    write(&module, &sources, Options { debug, ..Options::default() }).unwrap()
}

/// Fails unless the words are a whole literal string by themselves.
fn text(words: &[u32]) -> String {
    let bytes = words.iter().flat_map(|word| word.to_le_bytes());
    let text = String::from_utf8(bytes.take_while(|&byte| byte != 0).collect()).unwrap();
    assert_eq!(words.len(), text.len() / 4 + 1);
    text
}

/// The instruction of the debug set that these operands of an `OpExtInst` are: its result and operands.
fn as_debug(op: Op, operands: &[u32]) -> Option<(DebugOp, u32, &[u32])> {
    let (Op::ExtInst, [_, id, _, number, rest @ ..]) = (op, operands) else { return None };
    Some((DebugOp::from_u32(*number)?, *id, rest))
}

impl Program {
    fn string(&self, id: u32) -> String {
        text(&self.all(Op::String).find(|it| it[0] == id).unwrap()[1..])
    }

    fn number(&self, id: u32) -> u32 {
        self.all(Op::Constant).find(|it| it[1] == id).unwrap()[2]
    }

    /// The operands of each such instruction. The shaders here use no other extended set.
    fn all_debug(&self, wanted: DebugOp) -> Vec<&[u32]> {
        let all = self.0.iter().filter_map(|(op, operands)| as_debug(*op, operands));
        all.filter(|it| it.0 == wanted).map(|it| it.2).collect()
    }

    fn debug(&self, id: u32) -> (DebugOp, &[u32]) {
        let mut all = self.0.iter().filter_map(|(op, operands)| as_debug(*op, operands));
        all.find(|it| it.1 == id).map(|it| (it.0, it.2)).unwrap()
    }

    /// The operands of the one such instruction whose first operand is this name.
    fn named(&self, op: DebugOp, name: &str) -> &[u32] {
        let mut all = self.all_debug(op);
        all.retain(|it| self.string(it[0]) == name);
        assert_eq!(all.len(), 1, "{name}");
        all[0]
    }

    /// `file:line` for each instruction of this kind, or `-` if it has no line.
    fn lines_of(&self, wanted: Op) -> Vec<String> {
        let (mut lines, mut line) = (Vec::new(), "-".to_owned());
        for (op, operands) in &self.0 {
            match (op, as_debug(*op, operands)) {
                (Op::Label | Op::NoLine, _) | (_, Some((DebugOp::DebugNoLine, ..))) => {
                    line = "-".to_owned()
                }
                (Op::Line, _) => line = format!("{}:{}", self.string(operands[0]), operands[1]),
                (_, Some((DebugOp::DebugLine, _, at))) => {
                    line = format!("{}:{}", self.string(self.debug(at[0]).1[0]), self.number(at[1]))
                }
                _ if *op == wanted => lines.push(line.clone()),
                _ => {}
            }
        }
        lines
    }

    /// The name and the text of each embedded file.
    fn embedded(&self) -> Vec<(String, String)> {
        let mut files: Vec<(String, String)> = Vec::new();
        for (op, operands) in &self.0 {
            match (op, &operands[..], as_debug(*op, operands)) {
                (Op::Source, [_, _, name, words @ ..], _) => {
                    files.push((self.string(*name), text(words)))
                }
                (Op::SourceContinued, words, _) => files.last_mut().unwrap().1 += &text(words),
                (_, _, Some((DebugOp::DebugSource, _, &[name, text]))) => {
                    files.push((self.string(name), self.string(text)))
                }
                (_, _, Some((DebugOp::DebugSourceContinued, _, &[text]))) => {
                    files.last_mut().unwrap().1 += &self.string(text)
                }
                _ => {}
            }
        }
        files
    }
}
