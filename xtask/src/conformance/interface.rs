//! What a SPIR-V module shows to the host and to other stages, as lines of text that two compilers can agree on.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use anyhow::{Result, ensure};
use spirv::{BuiltIn, Decoration, ExecutionMode, Op, StorageClass};

/// The decorations that decide where data lies and how it is interpolated.
const PLACEMENT: &[Decoration] = &[
    Decoration::DescriptorSet,
    Decoration::Binding,
    Decoration::Location,
    Decoration::Component,
    Decoration::Index,
    Decoration::InputAttachmentIndex,
    Decoration::SpecId,
    Decoration::Offset,
    Decoration::ArrayStride,
    Decoration::MatrixStride,
    Decoration::RowMajor,
    Decoration::Flat,
    Decoration::NoPerspective,
    Decoration::Centroid,
    Decoration::Sample,
    Decoration::Patch,
];

/// An id, or a member of the struct with that id.
pub type Target = (u32, Option<u32>);

#[derive(Default)]
struct Module<'a> {
    /// Whether to describe all that is declared, as [`declarations`] does.
    is_complete: bool,
    /// The variables that the entry point lists.
    listed: &'a [u32],
    /// Types, constants and variables: the opcode and the operands after the result id.
    definitions: HashMap<u32, (Op, &'a [u32])>,
    decorations: HashMap<Target, BTreeSet<String>>,
    built_ins: HashMap<Target, BuiltIn>,
    /// The pointer type of each global variable.
    variables: HashMap<u32, u32>,
    lines: BTreeSet<String>,
}

/// The opcode and the operands of each instruction of a valid module.
pub fn instructions(path: &Path) -> Result<Vec<(Op, Vec<u32>)>> {
    let bytes = std::fs::read(path)?;
    let words: Vec<u32> =
        bytes.as_chunks().0.iter().map(|word| u32::from_le_bytes(*word)).collect();
    let mut instructions = Vec::new();
    let mut rest = &words[5..];
    while let [first, ..] = rest {
        let (instruction, after) = rest.split_at((first >> 16) as usize);
        instructions.extend(Op::from_u32(first & 0xffff).map(|op| (op, instruction[1..].to_vec())));
        rest = after;
    }
    Ok(instructions)
}

/// One line for each resource, input, output, specialization constant, execution mode and used built-in.
pub fn describe(path: &Path) -> Result<BTreeSet<String>> {
    lines(path, false)
}

/// The same with every decoration, and with the declared built-ins in place of the used ones.
/// Only two modules of one compiler agree on these.
pub fn declarations(path: &Path) -> Result<BTreeSet<String>> {
    lines(path, true)
}

fn lines(path: &Path, is_complete: bool) -> Result<BTreeSet<String>> {
    let instructions = instructions(path)?;
    let mut module = Module { is_complete, ..Module::default() };
    for (op, operands) in &instructions {
        module.read(*op, operands);
    }
    Ok(module.lines)
}

/// Fails with the lines that only one of two named descriptions has.
pub fn expect_same(
    first: (&str, &BTreeSet<String>),
    second: (&str, &BTreeSet<String>),
) -> Result<()> {
    let mut differences = String::new();
    for ((name, lines), (_, other)) in [(first, second), (second, first)] {
        differences.extend(lines.difference(other).map(|line| format!("\n  only {name}: {line}")));
    }
    ensure!(differences.is_empty(), "the interfaces differ{differences}");
    Ok(())
}

impl<'a> Module<'a> {
    fn read(&mut self, op: Op, operands: &'a [u32]) {
        match (op, operands) {
            (Op::Decorate, [id, decoration @ ..]) => self.decorate((*id, None), decoration),
            (Op::MemberDecorate, [id, member, decoration @ ..]) => {
                self.decorate((*id, Some(*member)), decoration)
            }
            (Op::EntryPoint, [_, _, rest @ ..]) => {
                // The name ends in the first word whose last byte is 0.
                let name_words = 1 + rest.iter().take_while(|&word| word >> 24 != 0).count();
                self.listed = &rest[name_words..];
            }
            (Op::ExecutionMode, [_, mode, values @ ..]) => {
                let mode = ExecutionMode::from_u32(*mode)
                    .filter(|mode| *mode != ExecutionMode::LocalSize || values != [1; 3]);
                self.lines.extend(mode.map(|mode| format!("{mode:?} {values:?}")));
            }
            (
                Op::Constant | Op::SpecConstant | Op::SpecConstantTrue | Op::SpecConstantFalse,
                [ty, id, value @ ..],
            ) => {
                self.definitions.insert(*id, (op, value));
                if self.decorations.contains_key(&(*id, None)) {
                    self.lines.insert(format!(
                        "{op:?} {} {} {value:?}",
                        self.placement((*id, None)),
                        self.type_text(*ty)
                    ));
                }
            }
            (Op::Variable, &[pointer, id, class, ..]) => self.variable(pointer, id, class),
            // The size of a workgroup may be one.
            (Op::SpecConstantComposite, [_, id, ..])
                if self.decorations.contains_key(&(*id, None)) =>
            {
                self.lines.insert(format!("{op:?} {}", self.placement((*id, None))));
            }
            (Op::Load, [_, _, pointer, ..]) | (Op::Store, [pointer, ..]) => {
                self.access(*pointer, &[])
            }
            (Op::AccessChain, [_, _, base, indices @ ..]) => self.access(*base, indices),
            (Op::ConstantComposite, [_, id, parts @ ..]) => {
                self.definitions.insert(*id, (op, parts));
            }
            (_, [id, operands @ ..]) if op.is_type() => {
                self.definitions.insert(*id, (op, operands));
            }
            _ => {}
        }
    }

    fn decorate(&mut self, target: Target, words: &[u32]) {
        match Decoration::from_u32(words[0]) {
            Some(Decoration::BuiltIn) if !self.is_complete => {
                self.built_ins.extend(BuiltIn::from_u32(words[1]).map(|name| (target, name)))
            }
            Some(decoration) if self.is_complete || PLACEMENT.contains(&decoration) => {
                self.decorations
                    .entry(target)
                    .or_default()
                    .insert(format!("{decoration:?}{:?}", &words[1..]));
            }
            _ => {}
        }
    }

    fn variable(&mut self, pointer: u32, id: u32, class: u32) {
        use StorageClass::{Function, Input, Output, Private, Workgroup};
        let Some(class) = StorageClass::from_u32(class)
            .filter(|class| ![Function, Private, Workgroup].contains(class))
        else {
            return;
        };
        self.variables.insert(id, pointer);
        let ty = self.definitions[&pointer].1[1];
        let built_in = [(id, None), (self.innermost(ty).0, Some(0))]
            .iter()
            .any(|at| self.built_ins.contains_key(at));
        if self.is_complete && [Input, Output].contains(&class) && self.listed.contains(&id) {
            self.lines
                .insert(format!("the entry point lists {class:?} {}", self.placement((id, None))));
        }
        if !built_in {
            self.lines.insert(format!(
                "{class:?} {} {}",
                self.placement((id, None)),
                self.type_text(ty)
            ));
        }
    }

    /// Notes the built-in that an access to `variable` reaches. Compilers differ in which unused ones they declare.
    fn access(&mut self, variable: u32, indices: &[u32]) {
        let Some(pointer) = self.variables.get(&variable) else { return };
        let &[class, ty] = self.definitions[pointer].1 else { return };
        let (block, depth) = self.innermost(ty);
        let member =
            indices.get(depth).and_then(|index| self.definitions.get(index)?.1.first().copied());
        let built_in = self
            .built_ins
            .get(&(variable, None))
            .or_else(|| self.built_ins.get(&(block, Some(member?))));
        if let (Some(built_in), Some(class)) = (built_in, StorageClass::from_u32(class)) {
            self.lines.insert(format!("{class:?} {built_in:?}"));
        }
    }

    /// The type inside all the array levels of `ty`, and their number.
    fn innermost(&self, ty: u32) -> (u32, usize) {
        match self.definitions[&ty] {
            (Op::TypeArray | Op::TypeRuntimeArray, [element, ..]) => {
                let (inner, depth) = self.innermost(*element);
                (inner, depth + 1)
            }
            _ => (ty, 0),
        }
    }

    fn placement(&self, target: Target) -> String {
        self.decorations.get(&target).into_iter().flatten().map(String::as_str).collect()
    }

    fn type_text(&self, ty: u32) -> String {
        let placement = self.placement((ty, None));
        match self.definitions.get(&ty) {
            Some((Op::TypeStruct, members)) => {
                let member = |(index, &member)| {
                    format!("{}{}", self.placement((ty, Some(index))), self.type_text(member))
                };
                format!("{{{}}}", (0..).zip(*members).map(member).collect::<Vec<_>>().join(", "))
            }
            Some((Op::TypeArray, [element, length])) => {
                let length = self.definitions.get(length).map_or(&[][..], |constant| constant.1);
                format!("{placement}{}{length:?}", self.type_text(*element))
            }
            Some((
                op @ (Op::TypeVector
                | Op::TypeMatrix
                | Op::TypeRuntimeArray
                | Op::TypeImage
                | Op::TypeSampledImage),
                [inner, rest @ ..],
            )) => format!("{placement}{op:?}<{}>{rest:?}", self.type_text(*inner)),
            // A tensor's rank and shape are constants.
            Some((op @ (Op::TypeTensorARM | Op::ConstantComposite), parts)) => {
                format!("{op:?}{:?}", Vec::from_iter(parts.iter().map(|&it| self.type_text(it))))
            }
            Some((Op::TypePointer, _)) | None => "pointer".to_owned(),
            Some((op, operands)) => format!("{op:?}{operands:?}"),
        }
    }
}
