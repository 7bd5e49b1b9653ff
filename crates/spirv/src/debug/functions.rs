//! Functions, the scopes in them, and their variables.

use swizzle_core::Span;
use swizzle_glsl::{FunctionId, StmtId, StmtKind, Storage, Type, Usage, VariableId};

use super::instruction::{DebugOp, flag};
use crate::declare::Form;
use crate::writer::Writer;
use swizzle_ssa::Id;

impl Writer<'_> {
    /// A function that is written several times is described each time, as the set demands.
    pub(super) fn describe_function(&mut self, function_id: FunctionId, id: Id) {
        let module = self.module;
        let function = &module[function_id];
        let flags = self.uint(flag::PUBLIC);
        let mut signature = vec![flags];
        signature.push(match function.result {
            Type::Void => self.type_id(Type::Void),
            result => self.debug_type(result, Form::Plain),
        });
        for &parameter in &function.parameters {
            signature.push(self.debug_type(module[parameter].ty, Form::Plain));
        }
        let ty = self.unique_debug_declaration(DebugOp::DebugTypeFunction, &signature);
        let name = self.out.string(&module[function.name]);
        let [source, line, column] = self.declared_at(function.span);
        let [_, body_line, _] =
            self.declared_at(function.body.map_or(function.span, |body| module[body].span));
        let parent = self.debug.compilation_unit;
        let description = self.debug_declaration(
            DebugOp::DebugFunction,
            &[name, ty, source, line, column, parent, name, flags, body_line],
        );
        if module.main == Some(function_id) {
            self.debug.main = description;
        }
        self.debug.track.open_scope(self.body.code.words.len(), description);
        self.debug_statement(DebugOp::DebugFunctionDefinition, &[description, id]);
    }

    /// Only a block that declares something is a scope to a debugger.
    pub(super) fn describe_block(&mut self, statements: &[StmtId], span: Span) {
        if !statements.iter().any(|&it| matches!(self.module[it].kind, StmtKind::Declare(_))) {
            return;
        }
        let [source, line, column] = self.declared_at(span);
        let parent = self.debug.track.scope();
        let scope =
            self.debug_declaration(DebugOp::DebugLexicalBlock, &[source, line, column, parent]);
        self.debug.track.open_scope(self.body.code.words.len(), scope);
    }

    /// `argument_number` counts a function's parameters from 1.
    pub(super) fn describe_local_variable(&mut self, id: VariableId, argument_number: Option<u32>) {
        let variable = &self.module[id];
        let Some(name) = variable.name else { return };
        let name = self.out.string(&self.module[name]);
        let ty = self.debug_type(variable.ty, Form::Plain);
        let [source, line, column] = self.declared_at(variable.span);
        let (scope, flags) = (self.debug.track.scope(), self.uint(flag::LOCAL));
        let mut operands = vec![name, ty, source, line, column, scope, flags];
        operands.extend(argument_number.map(|number| self.uint(number)));
        let description = self.debug_declaration(DebugOp::DebugLocalVariable, &operands);

        let is_used = argument_number.is_some()
            || variable.initializer.is_some()
            || variable.usage.intersects(Usage::NAMED | Usage::WRITTEN);
        let (op, holder) = if variable.storage == Storage::Const {
            (DebugOp::DebugValue, self.value_for_debugger(variable))
        } else if is_used || self.needs_no_capability(variable.ty) {
            // A pointer into a descriptor heap has no type, and tools expect one here.
            let pointer = self.variable(id).base;
            (DebugOp::DebugDeclare, (!self.heaps.pointers.contains(&pointer)).then_some(pointer))
        } else {
            return;
        };
        if let Some(holder) = holder {
            let as_it_is = self.unique_debug_declaration(DebugOp::DebugExpression, &[]);
            self.debug_statement(op, &[description, holder, as_it_is]);
        }
    }
}
