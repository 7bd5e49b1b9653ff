//! Expressions. Each gives a [`Place`], which its user loads, stores to or picks from.

use smallvec::SmallVec;
use spirv::{Op, StorageClass};
use swizzle_core::{Arithmetic, ScalarKind};
use swizzle_glsl::{BinaryOp, Expr, ExprId, ExprKind, Hint, Holds, Storage, Type, VariableId};

use super::Place;
use super::control::Arm;
use super::speculation::is_cheap;
use crate::declare::Holder;
use crate::writer::Writer;
use swizzle_ssa::Id;

impl Writer<'_> {
    /// The operand that is evaluated first, in the kinds of expression that make flat chains.
    #[inline]
    fn first_operand(&self, expr: ExprId) -> Option<ExprId> {
        match self.module[expr].kind {
            ExprKind::Binary { left, .. } | ExprKind::Sequence { left, .. } => Some(left),
            ExprKind::Convert(operand) | ExprKind::Dereference(operand) => Some(operand),
            ExprKind::Specialized { source, .. } if self.computed_late.contains(&expr) => {
                match self.module[source].kind {
                    ExprKind::Variable(constant) => self.module[constant].initializer,
                    _ => Some(source),
                }
            }
            kind => kind.whole(),
        }
    }

    pub fn value(&mut self, expr: ExprId) -> Id {
        // Most operands are a name or a number, and need no `Place` of their own.
        let place = match self.module[expr] {
            Expr { kind: ExprKind::Constant { value, .. }, ty: ty @ Type::Scalar(_), .. }
                if self.working_kind(ty).is_none() =>
            {
                return self.number(self.module.numbers[value]);
            }
            Expr {
                kind: ExprKind::Variable(variable),
                ty: Type::Scalar(_) | Type::Vector(..),
                ..
            } => match self.scope.get(variable) {
                Some(&Place { class: None, base, .. }) => return base,
                _ => self.named(variable, self.module[expr].ty),
            },
            _ => self.place(expr),
        };
        self.value_in(place, expr)
    }

    /// Loads the place that `expr` gave, at the precision of `expr` and not of its user.
    #[inline]
    pub fn value_in(&mut self, place: Place, expr: ExprId) -> Id {
        if place.class.is_none() && place.lanes.is_none() {
            return place.base;
        }
        self.enter_expression(expr);
        let value = self.with_marks(self.marks.of(expr), |writer| writer.load(place));
        self.leave_location();
        value
    }

    pub fn values(&mut self, exprs: &[ExprId]) -> SmallVec<[Id; 8]> {
        let mut values = SmallVec::new();
        exprs.iter().for_each(|&expr| values.push(self.value(expr)));
        values
    }

    /// Walks down the chain of first operands with a loop, and applies the operations on the way back.
    pub fn place(&mut self, mut expr: ExprId) -> Place {
        let (outer, outer_marks) = (self.body.chain.len(), self.body.marks);
        while let Some(operand) = self.first_operand(expr) {
            self.body.chain.push(expr);
            expr = operand;
        }
        self.enter_expression(expr);
        self.body.marks = self.marks.of(expr);
        let mut place = match self.module[expr].kind {
            ExprKind::Variable(id) if self.module[id].qualifiers.layout.is_in_heap() => {
                self.enter_heap(id, outer)
            }
            _ => self.start_of_chain(expr),
        };
        while self.body.chain.len() > outer
            && let Some(next) = self.body.chain.pop()
        {
            self.body.marks = self.marks.of(next);
            place = self.link_of_chain(place, next);
        }
        self.body.marks = outer_marks;
        self.leave_location();
        place
    }

    #[inline]
    fn link_of_chain(&mut self, operand: Place, id: ExprId) -> Place {
        let expr = &self.module[id];
        let value = match expr.kind {
            ExprKind::Swizzle { selector, .. } => return operand.swizzled(selector.swizzle),
            ExprKind::Member { index, .. } => return self.member(operand, index),
            ExprKind::Index { index, .. } => return self.indexed(operand, index),
            ExprKind::Specialized { .. } => return operand,
            ExprKind::Sequence { right, .. } => self.value(right),
            ExprKind::Binary { op, left, right } => {
                let left = self.value_in(operand, left);
                self.binary(op, (left, operand.value_type()), right, expr.ty)
            }
            ExprKind::Dereference(_) => return self.dereference(operand),
            _ => {
                let value = self.load(operand);
                self.convert(
                    value,
                    operand.value_type(),
                    expr.ty.scalar().unwrap_or(ScalarKind::F32),
                )
            }
        };
        Place::value(value, expr.ty)
    }

    #[inline]
    fn start_of_chain(&mut self, id: ExprId) -> Place {
        let module = self.module;
        let Expr { kind, ty, .. } = module[id];
        let value = match kind {
            ExprKind::Variable(variable) => return self.named(variable, ty),
            ExprKind::Constant { value, .. } => match ty {
                Type::Array(_) | Type::Struct(_) => self.aggregate_constant(value, ty),
                _ => self.operand_constant(module.constant(value, ty), ty),
            },
            ExprKind::Specialized { default, .. } => match self.specialized.get(&id) {
                Some(&value) => value,
                None => self.constant(module.constant(default, ty), ty),
            },
            ExprKind::Construct(arguments) => self.construct(ty, &module[arguments]),
            ExprKind::Call { function, arguments } => self.call(function, &module[arguments]),
            ExprKind::Builtin { overload, arguments } => {
                self.builtin(&module[overload], &module[arguments], ty)
            }
            ExprKind::Assign { op, target, value } => self.assign(op, target, value),
            ExprKind::Step { step, target } => {
                let place = self.place(target);
                let one = Type::Scalar(ty.scalar().unwrap_or(ScalarKind::I32));
                let amount = self.filled(one, 1);
                let (old, new) = self.update(place, step.op, (amount, one));
                if step.postfix { old } else { new }
            }
            ExprKind::Unary { op, operand } => {
                let operand = self.value(operand);
                self.unary(op, ty, operand)
            }
            ExprKind::Conditional { .. } => self.conditional(id),
            ExprKind::Length(array) => self.length(array, ty),
            ExprKind::Null => self.null(ty),
            ExprKind::Function(function) => self.function_id(function),
            ExprKind::NonUniform(operand) => return self.non_uniform(operand),
            ExprKind::String(text) => self.out.string(&module[text]),
            _ => self.not_supported("this expression"),
        };
        Place::value(value, ty)
    }

    #[inline]
    fn named(&mut self, variable: VariableId, ty: Type) -> Place {
        let place = self.variable(variable);
        match (place.ty, ty) {
            // A 3x4 built-in is the transpose of the 4x3 one.
            (Type::Matrix { columns: 4, .. }, Type::Matrix { columns: 3, .. }) => {
                let matrix = self.load(place);
                Place::value(self.op(Op::Transpose, ty, &[matrix]), ty)
            }
            (Type::Vector(..), Type::Scalar(_)) => {
                let mask = self.load(place);
                Place::value(self.narrow_ballot(mask), ty)
            }
            _ => place,
        }
    }

    /// The variable, which is declared if this is its first use.
    #[inline]
    pub fn variable(&mut self, id: VariableId) -> Place {
        match self.scope.get(id) {
            Some(&place) => place,
            None => self.first_use(id),
        }
    }

    fn first_use(&mut self, id: VariableId) -> Place {
        let variable = &self.module[id];
        let place = match (variable.storage, variable.initializer) {
            (Storage::Const, Some(value)) => Place::value(self.value(value), variable.ty),
            // Every ray query and hit object is global, so that one function can take any.
            (Storage::Local | Storage::Parameter(_), _)
                if !self.module.types.innermost(variable.ty).is_ray_state() =>
            {
                let place = self.function_variable(variable.ty, None);
                self.describe_local(place.base, variable, Holder::Variable);
                place
            }
            _ => return self.declare_global(id),
        };
        self.scope.add_local(id, place);
        place
    }

    fn dereference(&mut self, reference: Place) -> Place {
        let Type::Reference(block) = reference.ty else { return reference };
        let pointer = self.load(reference);
        let mut place = Place::memory(
            pointer,
            StorageClass::PhysicalStorageBuffer,
            Type::Struct(block),
            self.form_of_block(block),
        );
        place.align = self.reference_align(block).min(1 << 15) as u16;
        place.access = self.reference_flags(block) | reference.access;
        place
    }

    fn length(&mut self, array: ExprId, ty: Type) -> Id {
        let (module, kind) = (self.module, ty.scalar().unwrap_or(ScalarKind::I32));
        match (module.types.length(module[array].ty), module[array].kind) {
            (Some(length), _) => self.filled(ty, length as i32),
            _ if module.types.is_cooperative_matrix(module[array].ty) => {
                self.matrix_length(module[array].ty, kind)
            }
            (None, ExprKind::Member { base, index }) if !self.is_heap_block(base) => {
                let mut block = self.place(base);
                let pointer = self.pointer(&mut block);
                let length =
                    self.op(Op::ArrayLength, Type::Scalar(kind.unsigned()), &[pointer, index]);
                self.op(Op::Bitcast, ty, &[length])
            }
            (None, _) => self.not_supported("the length of an array of descriptors"),
        }
    }

    fn is_heap_block(&self, expr: ExprId) -> bool {
        matches!(self.module[expr].kind, ExprKind::Variable(id)
            if self.module[id].qualifiers.layout.heap().is_some())
    }

    fn assign(&mut self, op: Option<Arithmetic>, target: ExprId, value: ExprId) -> Id {
        let (place, ty, value) = (self.place(target), self.module[value].ty, self.value(value));
        match op {
            Some(op) => self.update(place, op, (value, ty)).1,
            None => {
                self.store(place, value);
                value
            }
        }
    }

    /// `place op= operand`. Returns the old value and the new.
    fn update(&mut self, mut place: Place, op: Arithmetic, operand: (Id, Type)) -> (Id, Id) {
        if place.lanes.is_none() {
            // One access chain serves the load and the store.
            self.pointer(&mut place);
        }
        let (old, ty) = (self.load_for_update(place), place.value_type());
        let new = self.arithmetic(op, (old, ty), operand, ty);
        self.store(place, new);
        (old, new)
    }

    fn binary(&mut self, op: BinaryOp, left: (Id, Type), right: ExprId, ty: Type) -> Id {
        if matches!(op, BinaryOp::And | BinaryOp::Or) && !is_cheap(self.module, right) {
            return self.short_circuit(left.0, op == BinaryOp::And, right);
        }
        self.locate_expression(right);
        let right = (self.value(right), self.module[right].ty);
        match op {
            BinaryOp::Arithmetic(op) => self.arithmetic(op, left, right, ty),
            BinaryOp::Compare(comparison) => self.compare(comparison, left.1, left.0, right.0),
            BinaryOp::And => self.op(Op::LogicalAnd, ty, &[left.0, right.0]),
            BinaryOp::Or => self.op(Op::LogicalOr, ty, &[left.0, right.0]),
            BinaryOp::Xor => self.op(Op::LogicalNotEqual, ty, &[left.0, right.0]),
        }
    }

    /// `left`, or else `right` if `left` is `goes_on`.
    fn short_circuit(&mut self, left: Id, goes_on: bool, right: ExprId) -> Id {
        let (first, merge) = (self.body.block, self.open_selection(Hint::None));
        self.branch_unless(left, goes_on, merge);
        let (right, second) = (self.value(right), self.body.block);
        self.close_construct(merge);
        self.op(Op::Phi, Type::BOOL, &[left, first.unwrap_or(0), right, second.unwrap_or(0)])
    }

    fn conditional(&mut self, id: ExprId) -> Id {
        let (module, ty) = (self.module, self.module[id].ty);
        let mut arms = SmallVec::<[_; 2]>::new();
        let mut last = id;
        while let ExprKind::Conditional { condition, arms: pair } = module[last].kind {
            arms.push(Arm { condition, hint: Hint::None, then: module[pair][0] });
            last = module[pair][1];
        }
        if let ([arm], true) = (&arms[..], ty.width().is_some() || self.body.is_specializing)
            && is_cheap(module, arm.then)
            && is_cheap(module, last)
        {
            let [condition, yes, no] =
                [arm.condition, arm.then, last].map(|operand| self.value(operand));
            let lanes = Type::with_width(
                ScalarKind::Bool,
                ty.width().filter(|_| self.version < 4).unwrap_or(1),
            );
            let condition = self.spread(condition, lanes);
            return self.op(Op::Select, ty, &[condition, yes, no]);
        }
        if module.types.holds(ty).contains(Holds::OPAQUE) {
            return self.not_supported("choosing a sampler or an image with `?:`");
        }
        let result = (ty != Type::Void).then(|| self.temporary(ty, None));
        self.alternatives(&arms, Some(last), |writer, arm| {
            let value = writer.value(arm);
            result.inspect(|&result| writer.store(result, value));
        });
        result.map_or(0, |result| self.load(result))
    }
}
