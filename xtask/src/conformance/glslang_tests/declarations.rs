//! The facts outside functions: capabilities, modes, and each decoration of the interface by name.

use std::collections::{BTreeSet, HashSet};

use spirv::{BuiltIn, Capability, Decoration, ExecutionMode, Op, StorageClass};

use super::facts::Facts;
use super::module::{Definition, Module, string};
use crate::conformance::interface::Target;

struct Describer<'a> {
    module: &'a Module<'a>,
    unnumbered: &'a BTreeSet<String>,
    facts: &'a mut Facts,
    /// The blocks behind buffer references that are described already.
    referenced: HashSet<u32>,
}

pub fn describe(module: &Module, unnumbered: &BTreeSet<String>, facts: &mut Facts) {
    let mut describer = Describer { module, unnumbered, facts, referenced: HashSet::new() };
    for &(id, definition) in &module.head {
        describer.declaration(id, definition);
    }
    for (_, Definition { op, operands, .. }) in &module.code {
        match (op, operands) {
            (Op::AccessChain, [base, indices @ ..]) => describer.used_builtin(*base, indices),
            (Op::Load | Op::Store, [pointer, ..]) | (Op::ExtInst, [_, _, pointer, ..]) => {
                describer.used_builtin(*pointer, &[])
            }
            _ => {}
        }
    }
}

/// The name of an enumerant, or the number of one that is unknown.
pub fn spelled<T: std::fmt::Debug>(number: u32, from_u32: fn(u32) -> Option<T>) -> String {
    from_u32(number).map_or_else(|| number.to_string(), |known| format!("{known:?}"))
}

impl Describer<'_> {
    fn declaration(&mut self, id: u32, Definition { op, operands, .. }: Definition) {
        let module = self.module;
        match (op, operands) {
            (Op::Capability, &[capability]) => {
                self.facts.note("capability", &spelled(capability, Capability::from_u32), "")
            }
            (Op::Extension, _) => self.facts.note("extension", &string(operands), ""),
            (Op::MemoryModel, _) => self.facts.note("model", "memory", &format!("{operands:?}")),
            (Op::EntryPoint, [model, ..]) => self.facts.note("model", "entry", &model.to_string()),
            (Op::ExecutionMode | Op::ExecutionModeId, [_, mode, values @ ..]) => {
                self.mode(op, *mode, values)
            }
            (Op::Variable, &[class, ..]) if is_interface(class) => self.variable(id, class),
            _ => {
                if let Some(number) = module.decoration((id, None), Decoration::SpecId) {
                    let value = format!("{op:?} {operands:?}");
                    self.facts.note("SpecId", &number[0].to_string(), &value);
                }
            }
        }
    }

    /// A size may be given by literals, by constants, or by a built-in that overrides both.
    fn mode(&mut self, op: Op, mode: u32, values: &[u32]) {
        let module = self.module;
        let is_size = [ExecutionMode::LocalSize as u32, ExecutionMode::LocalSizeId as u32];
        if !is_size.contains(&mode) {
            let value = format!("{values:?}");
            return self.facts.note("mode", &spelled(mode, ExecutionMode::from_u32), &value);
        }
        let size = [BuiltIn::WorkgroupSize as u32];
        let builtin = module
            .head
            .iter()
            .find(|(id, _)| module.decoration((*id, None), Decoration::BuiltIn) == Some(&size[..]));
        for (axis, &value) in builtin.map_or(values, |it| it.1.operands).iter().enumerate() {
            let size = if op == Op::ExecutionMode && builtin.is_none() {
                format!("{:?} None", [value])
            } else {
                let number = module.decoration((value, None), Decoration::SpecId);
                format!("{:?} {number:?}", module.definition(value).operands)
            };
            self.facts.note("mode", "LocalSize", &format!("{axis} {size}"));
        }
    }

    fn builtin(&self, target: Target) -> Option<String> {
        let number = self.module.decoration(target, Decoration::BuiltIn)?[0];
        Some(spelled(number, BuiltIn::from_u32))
    }

    fn variable(&mut self, id: u32, class: u32) {
        let (module, ty) = (self.module, self.module.pointee(id));
        let block = module.innermost(ty).0;
        if self.builtin((id, None)).or(self.builtin((block, Some(0)))).is_some() {
            return;
        }
        let name = match module.name((id, None)) {
            "" => module.name((block, None)),
            name => name,
        };
        self.facts.note("variable", name, &spelled(class, StorageClass::from_u32));
        self.decorations((id, None), name);
        self.ty(ty, name);
    }

    /// Compilers differ in which unused built-ins they declare.
    fn used_builtin(&mut self, variable: u32, indices: &[u32]) {
        let module = self.module;
        let Definition { op: Op::Variable, operands: &[class, ..], .. } =
            module.definition(variable)
        else {
            return;
        };
        let (block, depth) = module.innermost(module.pointee(variable));
        let member = indices.get(depth).and_then(|&index| module.number(index));
        let targets = [(variable, None), (block, None), (block, member)];
        let Some(builtin) = targets.iter().find_map(|&target| self.builtin(target)) else { return };
        let name = format!("{}.{builtin}", spelled(class, StorageClass::from_u32));
        for target in targets {
            self.decorations(target, &name);
        }
    }

    fn decorations(&mut self, target: Target, path: &str) {
        for &(decoration, values) in self.module.decorations(target) {
            let is_chosen = matches!(decoration, Decoration::Location | Decoration::Binding)
                && self.unnumbered.contains(path);
            let value = if is_chosen { "chosen".to_owned() } else { format!("{values:?}") };
            self.facts.note(&format!("{decoration:?}"), path, &value);
        }
    }

    fn ty(&mut self, ty: u32, path: &str) {
        let module = self.module;
        let Definition { op, operands, .. } = module.definition(ty);
        self.decorations((ty, None), path);
        match (op, operands) {
            (Op::TypeStruct, _) => {
                for (index, &member) in (0..).zip(operands) {
                    let path = format!("{path}.{}", module.name((ty, Some(index))));
                    self.facts.note("member", &path, &index.to_string());
                    self.decorations((ty, Some(index)), &path);
                    self.ty(member, &path);
                }
            }
            (Op::TypeArray | Op::TypeRuntimeArray, [element, length @ ..]) => {
                let length = length.first().map(|&length| module.number(length));
                self.facts.note("type", path, &format!("{op:?} {length:?}"));
                self.ty(*element, &format!("{path}[]"));
            }
            (Op::TypePointer, &[_, block]) => {
                let name = format!("*{}", module.name((block, None)));
                self.facts.note("type", path, &name);
                if self.referenced.insert(block) {
                    self.ty(block, &name);
                }
            }
            _ => self.facts.note("type", path, &self.leaf_type(ty)),
        }
    }

    fn leaf_type(&self, ty: u32) -> String {
        match self.module.definition(ty) {
            Definition {
                op: op @ (Op::TypeVector | Op::TypeMatrix | Op::TypeImage | Op::TypeSampledImage),
                operands: [inner, rest @ ..],
                ..
            } => format!("{op:?}<{}>{rest:?}", self.leaf_type(*inner)),
            Definition {
                op: op @ (Op::TypeVectorIdEXT | Op::TypeTensorARM),
                operands: [inner, sizes @ ..],
                ..
            } => {
                let sizes: Vec<_> = sizes.iter().filter_map(|&it| self.module.number(it)).collect();
                let op = if op == Op::TypeVectorIdEXT { Op::TypeVector } else { op };
                format!("{op:?}<{}>{sizes:?}", self.leaf_type(*inner))
            }
            Definition { op, operands, .. } => format!("{op:?}{operands:?}"),
        }
    }
}

/// Whether the host or another stage sees a variable of this storage class.
pub fn is_interface(class: u32) -> bool {
    use StorageClass::{Function, Private, Workgroup};
    !matches!(StorageClass::from_u32(class), Some(Function | Private | Workgroup))
}
