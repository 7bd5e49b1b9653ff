//! Samplers and images in structs, under Vulkan's relaxed rules.
//!
//! Vulkan has no such struct. So an `int` keeps the member's place, as in glslang's layout, and
//! each uniform or parameter of the struct's type brings a variable for each opaque value in it.

use std::fmt::Write;

use rustc_hash::{FxHashMap, FxHashSet};
use swizzle_core::Span;

use super::Checker;
use super::construct::Arguments;
use crate::ast::Name;
use crate::{
    Direction, ExprId, ExprKind, Holds, Member, Qualifiers, Site, Storage, StructId, Type,
    Variable, VariableId, codes,
};

/// More than any device binds to one stage without an array of descriptors.
const MOST_VALUES: usize = 65_536;

#[derive(Default)]
pub(super) struct OpaqueMembers {
    /// The members as they are declared, by their struct and position.
    declared: FxHashMap<(StructId, u32), (Type, Qualifiers)>,
    /// The structs that have such members at any depth.
    holders: FxHashSet<StructId>,
    /// The variable for each value, by what holds it and the way from there, such as `.maps[2]`.
    variables: FxHashMap<(VariableId, String), VariableId>,
}

/// One opaque value in a struct.
struct Leaf {
    path: String,
    ty: Type,
    qualifiers: Qualifiers,
}

impl Checker<'_> {
    /// Puts an `int` in the place of each of the new struct's `members` that is opaque.
    pub(super) fn displace_opaque_members(&mut self, id: StructId, members: &mut [Member]) {
        for (index, member) in (0..).zip(members) {
            let holds = self.module.types.holds(member.ty);
            if holds.contains(Holds::OPAQUE) && !holds.contains(Holds::ATOMIC_COUNTER) {
                let declared = (member.ty, std::mem::take(&mut member.qualifiers));
                self.unit.opaque_members.declared.insert((id, index), declared);
                let sizes: Vec<_> = self.module.types.dimensions(member.ty).collect();
                let wrap = |ty, array: &crate::ArrayType| self.module.types.array(ty, array.size);
                member.ty = sizes.iter().rev().fold(Type::INT, wrap);
            } else if !self.has_opaque_members(member.ty) {
                continue;
            }
            self.unit.opaque_members.holders.insert(id);
        }
    }

    pub(super) fn has_opaque_members(&self, ty: Type) -> bool {
        matches!(self.module.types.innermost(ty), Type::Struct(id)
            if self.unit.opaque_members.holders.contains(&id))
    }

    /// The opaque values in a `ty`, in order of declaration.
    fn leaves(&mut self, ty: Type, span: Span) -> Vec<Leaf> {
        let mut leaves = Vec::new();
        if self.has_opaque_members(ty) {
            self.add_leaves(
                Leaf { path: String::new(), ty, qualifiers: Default::default() },
                &mut leaves,
            );
        }
        if leaves.len() > MOST_VALUES {
            self.report.stop(span, format!("this holds more than {MOST_VALUES} opaque values"));
        }
        leaves
    }

    fn add_leaves(&self, Leaf { path, ty, qualifiers }: Leaf, leaves: &mut Vec<Leaf>) {
        match ty {
            _ if leaves.len() > MOST_VALUES => {}
            Type::Array(id) => {
                let array = self.module[id];
                for index in 0..array.size.count().unwrap_or(0).min(MOST_VALUES as u32 + 1) {
                    let (path, qualifiers) = (format!("{path}[{index}]"), qualifiers.clone());
                    self.add_leaves(Leaf { path, ty: array.element, qualifiers }, leaves);
                }
            }
            Type::Struct(id) => {
                for (index, member) in (0..).zip(&self.module[id].members) {
                    let (ty, qualifiers) = match self.unit.opaque_members.declared.get(&(id, index))
                    {
                        Some(declared) => declared.clone(),
                        None if self.has_opaque_members(member.ty) => {
                            (member.ty, Default::default())
                        }
                        None => continue,
                    };
                    let path = format!("{path}.{}", self.name(member.name));
                    self.add_leaves(Leaf { path, ty, qualifiers }, leaves);
                }
            }
            _ => leaves.push(Leaf { path, ty, qualifiers }),
        }
    }

    /// For the member `name` of `block`, which is of type `ty`.
    pub(super) fn declare_opaque_uniforms(
        &mut self,
        block: VariableId,
        name: Name,
        ty: Type,
        site: Site,
    ) {
        for leaf in self.leaves(ty, name.span) {
            let path = format!(".{}{}", self.name(name.symbol), leaf.path);
            let variable = self.leaf_variable(Some(name), leaf, Storage::Uniform);
            self.unit.opaque_members.variables.insert((block, path), variable);
            self.add_global(variable, site);
        }
    }

    /// `parameter`, and then one more for each opaque value in it.
    pub(super) fn with_opaque_parameters(&mut self, parameter: VariableId) -> Vec<VariableId> {
        let Variable { name, ty, span, .. } = self.module[parameter];
        let mut parameters = vec![parameter];
        if self.module.types.holds(ty).contains(Holds::ATOMIC_COUNTER) {
            let message =
                "in Vulkan, an atomic counter lies in a buffer, and cannot be a parameter";
            self.add(codes::NOT_IN_VULKAN.at(span, message));
        }
        for leaf in self.leaves(ty, span) {
            let (path, name) = (leaf.path.clone(), name.map(|symbol| Name { symbol, span }));
            let variable = self.leaf_variable(name, leaf, Storage::Parameter(Direction::In));
            self.unit.opaque_members.variables.insert((parameter, path), variable);
            parameters.push(variable);
        }
        parameters
    }

    fn leaf_variable(&mut self, holder: Option<Name>, leaf: Leaf, storage: Storage) -> VariableId {
        let name = holder.map(|Name { symbol, span }| {
            let text = format!("{}{}", self.name(symbol), leaf.path);
            Name { symbol: self.names.intern(&text), span }
        });
        self.module.variables.push(Variable::new(name, leaf.ty, storage, leaf.qualifiers))
    }

    /// `arguments`, with the opaque values of each after it.
    pub(super) fn with_opaque_arguments(&mut self, arguments: Arguments) -> Arguments {
        let mut all = Arguments::new();
        for argument in arguments {
            all.push(argument);
            for leaf in self.leaves(self.ty(argument), self.span(argument)) {
                all.push(self.opaque_value(argument, &leaf.path));
            }
        }
        all
    }

    /// `expr`, or if it picks an opaque value from a struct, the variable for that.
    pub(super) fn or_opaque_value(&mut self, expr: ExprId) -> ExprId {
        let mut member = expr;
        while let ExprKind::Index { base, .. } = self.module[member].kind {
            member = base;
        }
        match self.module[member].kind {
            ExprKind::Member { base, index }
                if let Type::Struct(id) = self.ty(base)
                    && self.ty(expr) == Type::INT
                    && self.unit.opaque_members.declared.contains_key(&(id, index)) =>
            {
                self.opaque_value(expr, "")
            }
            _ => expr,
        }
    }

    /// The opaque value that lies at `path` from `part`.
    fn opaque_value(&mut self, part: ExprId, path: &str) -> ExprId {
        let span = self.span(part);
        let key = self.way_to(part).map(|(holder, way)| (holder, way + path));
        match key.and_then(|key| self.unit.opaque_members.variables.get(&key)) {
            Some(&variable) => self.variable(variable, span),
            None => self.fail(codes::NOT_IN_VULKAN.at(
                span,
                "in Vulkan, a sampler or image in a struct can only be picked from a uniform or a parameter, and with constant indices",
            )),
        }
    }

    /// The variable that `part` is in, and the members and indices from there.
    fn way_to(&self, part: ExprId) -> Option<(VariableId, String)> {
        let wholes = std::iter::successors(Some(part), |&it| self.module[it].kind.whole());
        let mut steps: Vec<_> = wholes.map(|it| self.module[it].kind).collect();
        let ExprKind::Variable(holder) = steps.pop()? else { return None };
        let mut way = String::new();
        for step in steps.into_iter().rev() {
            match step {
                ExprKind::Member { base, index } => {
                    write!(way, ".{}", self.name(self.member_of(base, index).name)).ok()?
                }
                ExprKind::Index { index, .. } => write!(way, "[{}]", self.integer(index)?).ok()?,
                _ => return None,
            }
        }
        Some((holder, way))
    }
}
