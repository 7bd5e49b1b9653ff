//! Constants and specialization constants.

use smallvec::SmallVec;
use spirv::{Decoration, Op};
use swizzle_core::{Number, ScalarKind};
use swizzle_glsl::{ConstantId, ExprId, ExprKind, LayoutKey, Type, Variable, VariableId};

use crate::code::Place;
use crate::writer::Writer;
use swizzle_ssa::Id;

/// A number as an operand: low word first, and a narrow signed one extended to 32 bits.
pub fn literal(number: Number) -> SmallVec<[u32; 2]> {
    let bits = if number.kind().is_signed() { number.to_integer() as u64 } else { number.bits() };
    SmallVec::from_buf_and_len(
        [bits as u32, (bits >> 32) as u32],
        number.kind().bits().div_ceil(32) as usize,
    )
}

impl Writer<'_> {
    pub fn number(&mut self, number: Number) -> Id {
        if let Some(&known) = self.numbers.get(&number) {
            return known;
        }
        let ty = self.type_id(Type::Scalar(number.kind()));
        let id = match number.kind() {
            ScalarKind::Bool => self.out.constant(
                if number.to_bool() { Op::ConstantTrue } else { Op::ConstantFalse },
                ty,
                &[],
            ),
            _ => self.out.constant(Op::Constant, ty, &literal(number)),
        };
        self.numbers.insert(number, id);
        id
    }

    pub fn uint(&mut self, value: u32) -> Id {
        self.number(Number::from_bits(ScalarKind::U32, value.into()))
    }

    /// A scalar or vector with `value` in every lane.
    pub fn filled(&mut self, ty: Type, value: i32) -> Id {
        let lane = self.number(Number::i32(value).convert(ty.scalar().unwrap_or(ScalarKind::I32)));
        self.spread(lane, ty)
    }

    /// An array or a struct is looked at once, however often it is named.
    pub fn aggregate_constant(&mut self, value: ConstantId, ty: Type) -> Id {
        if let Some(&known) = self.aggregates.get(&(value, ty)) {
            return known;
        }
        let id = self.constant(self.module.constant(value, ty), ty);
        self.aggregates.insert((value, ty), id);
        id
    }

    /// The constant of type `ty` whose scalars are `numbers`.
    pub fn constant(&mut self, numbers: &[Number], ty: Type) -> Id {
        let types = &self.module.types;
        let parts: SmallVec<[Id; 4]> = match ty {
            Type::Scalar(_) => return self.number(numbers[0]),
            Type::Vector(..) => numbers.iter().map(|&number| self.number(number)).collect(),
            Type::Array(_)
                if numbers.len() > 64 && numbers.iter().all(|number| number.bits() == 0) =>
            {
                return self.null(ty);
            }
            _ => {
                let mut rest = numbers;
                let mut next = |ty| {
                    let part = rest.split_off(..types.components(ty) as usize).unwrap_or_default();
                    self.constant(part, ty)
                };
                crate::code::part_types(types, ty).map(&mut next).collect()
            }
        };
        let ty = self.type_id(ty);
        self.out.unique_value(Op::ConstantComposite, ty, &parts)
    }

    /// Declares every specialization constant, and then every expression of them. Operands come
    /// before their users, so no chain of them is followed by recursion.
    pub fn declare_specializations(&mut self) {
        let module = self.module;
        let mut any = module.uses_vulkan_memory_model;
        for (id, variable) in module.variables.iter() {
            if let Some(number) = variable.qualifiers.layout.get(LayoutKey::ConstantId) {
                self.declare_specialization_constant(id, variable, number);
                any = true;
            }
        }
        self.body.is_specializing = true;
        for (id, expr) in module.expressions.iter().take_while(|_| any) {
            let ExprKind::Specialized { source, .. } = expr.kind else { continue };
            if self.is_computed_late(source) {
                self.computed_late.insert(id);
            } else {
                self.span = expr.span;
                let value = self.value(source);
                self.specialized.insert(id, value);
            }
        }
        self.body.is_specializing = false;
    }

    fn is_computed_late(&self, source: ExprId) -> bool {
        match self.module[source].kind {
            ExprKind::Length(_) => true,
            _ if self.computed_late.is_empty() => false,
            ExprKind::Variable(id) => {
                self.module[id].initializer.is_some_and(|it| self.computed_late.contains(&it))
            }
            _ => self.module.operands(source).any(|it| self.computed_late.contains(&it)),
        }
    }

    /// The value of a constant or specialized expression, for use outside functions.
    pub fn specialized_value(&mut self, expr: ExprId) -> Id {
        let outer = std::mem::replace(&mut self.body.is_specializing, true);
        let value = self.value(expr);
        self.body.is_specializing = outer;
        value
    }

    pub fn null(&mut self, ty: Type) -> Id {
        let ty = self.type_id(ty);
        self.out.unique_value(Op::ConstantNull, ty, &[])
    }

    fn declare_specialization_constant(
        &mut self,
        id: VariableId,
        variable: &Variable,
        number: u32,
    ) {
        let default = match variable.initializer.map(|initializer| self.module[initializer].kind) {
            Some(
                ExprKind::Constant { value, .. } | ExprKind::Specialized { default: value, .. },
            ) => self.module.numbers[value],
            _ => return,
        };
        let (ty, constant) = (self.type_id(variable.ty), self.out.id());
        match default.kind() {
            ScalarKind::Bool if default.to_bool() => {
                self.out.globals.push(Op::SpecConstantTrue, &[ty, constant])
            }
            ScalarKind::Bool => self.out.globals.push(Op::SpecConstantFalse, &[ty, constant]),
            _ => self.out.globals.push_parts(Op::SpecConstant, [ty, constant], &literal(default)),
        }
        self.out.decorate(constant, Decoration::SpecId, &[number]);
        self.decorate_by_intrinsics(constant.into(), &variable.qualifiers.layout);
        variable.name.inspect(|&name| self.out.name(constant, &self.module[name]));
        self.scope.add_global(id, Place::value(constant, variable.ty));
    }
}
