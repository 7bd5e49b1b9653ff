//! `spirv_instruction(…)` and its like. SPIR-V's numbers are taken on trust.

use swizzle_core::{ScalarKind, Symbol};

use super::Checker;
use super::qualifier::Written;
use crate::keyword::Keyword;
use crate::{
    ExprId, ExprKind, Family, Flags, Intrinsic, IntrinsicId, IntrinsicKind as Kind,
    IntrinsicOperand as Operand, LayoutItem, LayoutKey, Shape, Type, Usage, VariableId, ast, codes,
};

impl Checker<'_> {
    pub(super) fn add_intrinsic(&mut self, written: &mut Written, syntax: &ast::Intrinsic) {
        if syntax.kind == Kind::StorageClass {
            self.add_word(written, Keyword::Intrinsic(syntax.kind), syntax.span);
        }
        let Some(id) = self.intrinsic(syntax) else { return };
        match syntax.kind {
            Kind::Instruction => written.instruction = Some(id),
            Kind::ExecutionMode | Kind::ExecutionModeId => self.module.intrinsic_modes.push(id),
            _ => {
                let key = LayoutKey::Intrinsic(id);
                written.qualifiers.layout.set(LayoutItem { key, value: 0, span: syntax.span });
            }
        }
    }

    pub(super) fn intrinsic_type(&mut self, syntax: &ast::Intrinsic) -> Type {
        let Some(id) = self.intrinsic(syntax) else { return Type::Error };
        let shape = Shape { family: Family::Intrinsic(id), arguments: Default::default() };
        self.shaped(ScalarKind::U32, shape, syntax.span)
    }

    fn intrinsic(&mut self, syntax: &ast::Intrinsic) -> Option<IntrinsicId> {
        let kind = syntax.kind;
        let has_opcode = matches!(kind, Kind::Instruction | Kind::Type);
        let (mut extensions, mut capabilities) = (Vec::new(), Vec::new());
        let (mut set, mut number) = (None, None);
        for (name, values) in &syntax.named {
            for &value in values {
                match self.name(name.symbol) {
                    "extensions" => extensions.push(self.text_constant(value)?),
                    "capabilities" => {
                        capabilities.push(self.unsigned_constant(value, "a capability")?)
                    }
                    "set" if has_opcode => set = Some(self.text_constant(value)?),
                    "id" if has_opcode => number = Some(value),
                    other => {
                        let message =
                            format!("`{}` takes no `{other}`", Keyword::Intrinsic(kind).text());
                        self.add(codes::BAD_INTRINSIC.at(name.span, message));
                        return None;
                    }
                }
            }
        }
        let mut given = syntax.operands.iter();
        let number = if has_opcode { number } else { given.next().map(|it| it.value) };
        let takes_operands = !matches!(kind, Kind::Instruction | Kind::StorageClass);
        let Some(number) = number.filter(|_| takes_operands || given.len() == 0) else {
            let wanted = if has_opcode { "an `id = N`" } else { "the number that SPIR-V gives it" };
            let only = if takes_operands { "" } else { ", and no other number" };
            self.add(codes::BAD_INTRINSIC.at(syntax.span, format!("this takes {wanted}{only}")));
            return None;
        };
        let span = self.ast.expressions[number].span;
        let number = self.unsigned_constant(number, "this")?;
        let set = set.filter(|&name| !self.name(name).is_empty());
        if has_opcode && set.is_none() && number > u16::MAX.into() {
            self.add(codes::BAD_INTRINSIC.at(span, "an opcode has 16 bits"));
            return None;
        }
        let operands = given.map(|it| self.intrinsic_operand(kind, it)).collect::<Option<_>>()?;
        let intrinsic = Intrinsic { kind, extensions, capabilities, set, number, operands };
        Some(self.module.types.intrinsic(intrinsic))
    }

    fn text_constant(&mut self, id: ast::ExprId) -> Option<Symbol> {
        let value = self.value(id);
        match self.module[value].kind {
            ExprKind::String(text) => return Some(text),
            ExprKind::Error => {}
            _ => self.add(codes::BAD_INTRINSIC.at(self.span(value), "this must be a string")),
        }
        None
    }

    fn intrinsic_operand(&mut self, kind: Kind, syntax: &ast::IntrinsicOperand) -> Option<Operand> {
        if kind == Kind::DecorateString {
            return self.text_constant(syntax.value).map(Operand::Text);
        } else if kind == Kind::Type
            && let Some(ty) = self.constructed_type(syntax.value)
        {
            return Some(Operand::Type(ty));
        }
        let value = self.value(syntax.value);
        let is_id = syntax.is_id || matches!(kind, Kind::ExecutionModeId | Kind::DecorateId);
        match (self.module[value].kind, self.module.value_of(value)) {
            (ExprKind::Error, _) => None,
            (ExprKind::String(text), _) => Some(Operand::Text(text)),
            (_, Some(&[number])) if is_id => Some(Operand::Constant(number)),
            (_, Some(&[number])) => Some(Operand::Literal(number)),
            (_, Some(_)) if is_id => Some(Operand::Expression(value)),
            (ExprKind::Variable(_), _) if kind == Kind::DecorateId => {
                Some(Operand::Expression(value))
            }
            (ExprKind::Specialized { .. }, _) if is_id || kind == Kind::Type => {
                Some(Operand::Expression(self.first_alike(value)))
            }
            _ => {
                self.add(codes::CONSTANT_REQUIRED.at(self.span(value), "this must be a constant"));
                None
            }
        }
    }

    /// For an argument whose parameter is `spirv_literal` or `spirv_by_reference`.
    pub(super) fn check_intrinsic_argument(&mut self, argument: ExprId, parameter: VariableId) {
        let (flags, span) = (self.module[parameter].qualifiers.flags, self.span(argument));
        if flags.contains(Flags::LITERAL) {
            if self.module.value_of(argument).is_none() && self.ty(argument) != Type::String {
                self.add(
                    codes::CONSTANT_REQUIRED
                        .at(span, "a `spirv_literal` argument must be a constant"),
                );
            }
        } else if let Some(variable) = self.module.root_variable(argument) {
            // The callee may write it, so it has to be in memory.
            self.module.variables[variable].usage |= Usage::WRITTEN;
        }
    }
}
