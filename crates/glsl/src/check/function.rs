//! Function prototypes and definitions.

use smallvec::SmallVec;
use swizzle_core::Span;

use super::Checker;
use super::qualifier::{Form, Written};
use super::scope::Meaning;
use crate::ast::{self, Name, TypeName};
use crate::keyword::Keyword;
use crate::language::feature;
use crate::{
    Definition, Direction, Flags, Function, FunctionId, Holds, Storage, Type, Variable, VariableId,
    Version, codes,
};

impl<'a> Checker<'a> {
    pub(super) fn function(
        &mut self,
        written: Written<'a>,
        syntax: &'a ast::Function,
        extent: Span,
    ) {
        let name = syntax.name;
        let may_be_local = self.language.version.number == 110 || written.instruction.is_some();
        if !self.unit.scopes.is_global() && (syntax.body.is_some() || !may_be_local) {
            self.unit.excused.insert(name.symbol);
            return self.add(
                codes::MISPLACED_DECLARATION
                    .at(name.span, "a function cannot be declared inside another"),
            );
        }
        let result = self.result_type(&written, &syntax.result);
        let precision = self.precision_of(&written, result, syntax.result.span);
        let mut parameters = self.parameters(&syntax.parameters);
        if self.language.has_relaxed_rules {
            parameters =
                parameters.into_iter().flat_map(|it| self.with_opaque_parameters(it)).collect();
        }
        let function = Function {
            name: name.symbol,
            parameters,
            result,
            precision,
            flags: written.qualifiers.flags,
            control: self.function_attributes(syntax.attributes),
            instruction: written.instruction,
            body: None,
            callees: Vec::new(),
            span: name.span,
            extent,
        };
        self.check_instruction(&function, syntax.body.is_some());
        if written.subroutine.is_some_and(<[Name]>::is_empty) {
            return self.subroutine_type(function, name, syntax.body.is_some());
        }
        let id = self.declare_function(function, name, syntax.body.is_some());
        self.check_subroutine_function(id, &written, syntax.body.is_some());
        if let Some(body) = syntax.body {
            self.function_body(id, body);
        }
    }

    fn check_instruction(&mut self, function: &Function, has_body: bool) {
        let is_literal =
            |&id: &VariableId| self.module[id].qualifiers.flags.contains(Flags::LITERAL);
        let problem = match function.instruction {
            Some(_) if has_body => "a `spirv_instruction` has no body",
            None if function.parameters.iter().any(is_literal) => {
                "only a `spirv_instruction` can have a `spirv_literal` parameter"
            }
            _ => return,
        };
        self.add(codes::BAD_INTRINSIC.at(function.span, problem));
    }

    fn result_type(&mut self, written: &Written, spec: &'a ast::TypeSpec) -> Type {
        let base = self.base_type(spec);
        let ty = self.declared_type(&base, &[]);
        self.check_qualifiers(written, Storage::Local, Form::Result, ty);

        // Browsers take a struct that is defined in a result, and none that is in a parameter.
        if self.language.at_least(feature::NEVER, 300) && !self.language.target.is_webgl() {
            self.check_not_a_definition(spec, "result");
        }
        let holds = self.module.types.holds(ty);
        if holds.contains(Holds::OPAQUE) && !self.module.types.is_intrinsic(ty) {
            self.add(codes::OPAQUE_MISUSE.at(
                spec.span,
                format!("`{}` is opaque, and cannot be returned", self.type_name(ty)),
            ));
        } else if holds.contains(Holds::ARRAY) && self.language.version == Version::ES_100 {
            self.require(&feature::V120, spec.span, "results that hold arrays");
        }
        self.require_sizes(ty, 0, spec.span, "an array that is returned")
    }

    fn check_not_a_definition(&mut self, spec: &ast::TypeSpec, place: &str) {
        if matches!(spec.name, TypeName::Struct(..)) {
            self.add(
                codes::MISPLACED_DECLARATION.at(
                    spec.span,
                    format!("a struct cannot be defined in a function's {place} here; define it first, and use its name"),
                ),
            );
        }
    }

    fn parameters(&mut self, parameters: &'a [ast::Parameter]) -> Vec<VariableId> {
        match parameters {
            [
                ast::Parameter {
                    ty: ast::TypeSpec { name: TypeName::Builtin(Type::Void), dimensions, .. },
                    name: None,
                    qualifiers,
                    ..
                },
            ] if dimensions.is_empty() && qualifiers.is_empty() => Vec::new(),
            _ => parameters.iter().map(|it| self.parameter(it)).collect(),
        }
    }

    fn parameter(&mut self, syntax: &'a ast::Parameter) -> VariableId {
        let written = self.qualifiers(&syntax.qualifiers);
        // GLSL ES 1.00 has `float[2]` for parameters only.
        let base = if self.language.is_es() {
            self.base_type_in_any_version(&syntax.ty)
        } else {
            self.base_type(&syntax.ty)
        };
        let span = syntax.name.map_or(base.span, |it| it.span);
        let ty = self.declared_type(&base, &syntax.dimensions);
        let ty = self.require_not_void(ty, span);
        let ty = self.require_sizes(ty, 0, span, "an array parameter");
        let direction = if let Some(Keyword::Direction(direction)) = written.storage {
            direction
        } else {
            Direction::In
        };
        self.check_qualifiers(&written, Storage::Parameter(direction), Form::Variable, ty);
        if self.language.at_least(feature::NEVER, 300) || self.language.target.is_webgl() {
            self.check_not_a_definition(&syntax.ty, "parameter");
        }
        if self.is_buffer_type(self.module.types.innermost(ty)) {
            self.add(
                codes::OPAQUE_MISUSE.at(span, "a `buffer_type` can only be in a `resourceheap`"),
            );
        } else if direction != Direction::In {
            let holds = self.module.types.holds(ty);
            if holds.contains(Holds::OPAQUE)
                && !ty.is_ray_state()
                && !self.module.types.is_intrinsic(ty)
            {
                self.add(codes::OPAQUE_MISUSE.at(
                    span,
                    format!(
                        "`{}` is opaque, so it can only be an `in` parameter",
                        self.type_name(ty)
                    ),
                ));
            } else if matches!(ty, Type::Array(_)) && self.language.version.number == 110 {
                self.require(&feature::V120, span, "arrays as `out` parameters");
            }
        }
        let precision = self.precision_of(&written, ty, base.span);
        let qualifiers = crate::Qualifiers { precision, ..written.qualifiers };
        self.module.variables.push(Variable {
            span,
            ..Variable::new(syntax.name, ty, Storage::Parameter(direction), qualifiers)
        })
    }

    pub(super) fn parameter_types(&self, function: &Function) -> SmallVec<[Type; 8]> {
        function.parameters.iter().map(|&it| self.module[it].ty).collect()
    }

    pub(super) fn add_function(
        &mut self,
        function: Function,
        earlier_overload: Option<FunctionId>,
    ) -> FunctionId {
        self.unit.earlier_overloads.push(earlier_overload);
        self.unit.last_callers.push(None);
        self.module.functions.push(function)
    }

    /// Adds the function, or matches it with its prototype.
    fn declare_function(
        &mut self,
        mut function: Function,
        name: Name,
        is_definition: bool,
    ) -> FunctionId {
        let types = self.parameter_types(&function);
        let earlier = self.exact_overload(name, &types).filter(|_| !types.contains(&Type::Error));
        if let Some(id) = earlier
            && self.agrees_with_earlier(id, &function, is_definition)
        {
            self.share_flags(id, &mut function);
            if is_definition {
                self.module.functions[id] = function;
            }
            match self.unit.scopes.lookup(name.symbol) {
                Some(Meaning::Function(_)) => {
                    self.note_declaration(name.span, Definition::Function(id))
                }
                _ => self.declare(name, Meaning::Function(id)),
            }
            return id;
        } else if earlier.is_some() {
            // Its body is still checked, and nothing calls it.
            return self.add_function(function, None);
        }
        if function.instruction.is_none() {
            self.check_against_builtins(name, &types);
        }
        let is_main = self.name(name.symbol) == "main";
        if is_main && (!types.is_empty() || !matches!(function.result, Type::Void | Type::Error)) {
            self.add(
                codes::BAD_MAIN.at(name.span, "`main` takes no parameters and returns `void`"),
            );
        }
        let last = self.unit.scopes.slot(name.symbol).last_function;
        self.unit.overloaded.extend(
            last.map(|last| ((name.symbol, self.parameter_types(&self.module[last])), last)),
        );
        let id = self.add_function(function, last);
        self.unit.scopes.slot_mut(name.symbol).last_function = Some(id);
        self.declare(name, Meaning::Function(id));
        if is_main {
            self.module.main = Some(id);
        }
        id
    }

    /// What one declaration of a function says of its result and parameters holds for all of them.
    fn share_flags(&mut self, id: FunctionId, new: &mut Function) {
        let (old, variables) = (&mut self.module.functions[id], &mut self.module.variables);
        new.flags |= old.flags;
        if new.control.is_empty() {
            new.control = old.control;
        }
        old.flags = new.flags;
        for (&old, &new) in old.parameters.iter().zip(&new.parameters) {
            let flags = variables[old].qualifiers.flags | variables[new].qualifiers.flags;
            variables[old].qualifiers.flags = flags;
            variables[new].qualifiers.flags = flags;
        }
    }

    /// Whether `new` may follow the declaration `id`, which has the same parameter types.
    fn agrees_with_earlier(&mut self, id: FunctionId, new: &Function, is_definition: bool) -> bool {
        let (old, name) = (&self.module[id], self.name(new.name));
        let diagnostic = if is_definition && old.body.is_some() {
            codes::REDEFINITION
                .at(new.span, format!("`{name}` with these parameters already has a body"))
        } else if old.result != new.result && !old.result.is_error() && !new.result.is_error() {
            codes::SIGNATURE_MISMATCH.at(
                new.span,
                format!(
                    "`{name}` with these parameters already returns `{}`",
                    self.type_name(old.result)
                ),
            )
        } else if old.precision != new.precision
            && self.language.is_es()
            && !self.options.has_webgl_liberties(&self.language)
        {
            self.language
                .strict(&codes::SIGNATURE_MISMATCH)
                .at(new.span, format!("the result of `{name}` had another precision before"))
        } else if let Some(parameter) = self.differently_qualified(old, new) {
            codes::SIGNATURE_MISMATCH.at(
                self.module[parameter].span,
                format!("this parameter of `{name}` had other qualifiers before"),
            )
        } else if !is_definition && old.body.is_none() && self.language.version == Version::ES_100 {
            codes::REDEFINITION
                .at(new.span, format!("GLSL ES 1.00 allows only one prototype of `{name}`"))
        } else {
            return true;
        };
        let is_tolerated = !diagnostic.is_error();
        self.add(diagnostic.label(old.span, "first declared here"));
        is_tolerated
    }

    /// The first parameter of `new` whose qualifiers are not those in `old`.
    pub(super) fn differently_qualified(
        &self,
        old: &Function,
        new: &Function,
    ) -> Option<VariableId> {
        let essence = |id: VariableId| {
            (self.module[id].storage, self.module[id].qualifiers.flags - Flags::PRECISE)
        };
        old.parameters
            .iter()
            .zip(&new.parameters)
            .find(|&(&old, &new)| essence(old) != essence(new))
            .map(|(_, &new)| new)
    }

    fn check_against_builtins(&mut self, name: Name, types: &[Type]) {
        if !self.language.is_es() {
            return;
        }
        let may_overload = self.language.version == Version::ES_100;
        if self
            .builtin_overloads(name)
            .any(|it| !may_overload || self.module[it].takes_exactly(types))
        {
            let what = if may_overload { "define again" } else { "define or overload" };
            let message = format!(
                "`{}` is a built-in function, which {} does not let a shader {what}",
                self.name(name.symbol),
                self.language.version
            );
            self.add(codes::REDEFINITION.at(name.span, message));
        }
    }

    fn function_body(&mut self, id: FunctionId, body: ast::StmtId) {
        self.body.function = Some(id);
        let span = self.ast.statements[body].span;
        let block = self.scoped(span, |this| {
            for position in 0..this.module[id].parameters.len() {
                let parameter = this.module[id].parameters[position];
                let Variable { name, span, .. } = this.module[parameter];
                match name {
                    Some(symbol) => {
                        this.declare(Name { symbol, span }, Meaning::Variable(parameter))
                    }
                    None if this.language.is_es() => {}
                    None => this.add(
                        this.language
                            .strict(&codes::UNNAMED_PARAMETER)
                            .at(span, "in a definition, a parameter needs a name"),
                    ),
                }
            }
            // GLSL ES 1.00 alone lets a local hide a parameter, and WebGL takes that back.
            if this.language.version == Version::ES_100 && !this.language.target.is_webgl() {
                this.body(body)
            } else {
                this.body_in_this_scope(body)
            }
        });
        self.module.functions[id].body = Some(block);
        if let Some(&pragma) = self
            .record
            .global_pragmas
            .iter()
            .rev()
            .take_while(|it| it.start > span.start)
            .find(|&&it| span.contains(it))
        {
            self.add(
                self.language
                    .strict(&codes::MALFORMED_DIRECTIVE)
                    .at(pragma, "this pragma can only stand outside functions"),
            );
        }
        let Function { name, result, span: name_span, .. } = self.module[id];
        let is_whole = self.ast.skipped_names.is_empty()
            && !self.record.unknown.last().is_some_and(|&it| span.overlaps(it));
        if !self.body.has_return && !matches!(result, Type::Void | Type::Error) && is_whole {
            self.add(codes::MISSING_RETURN.at(
                name_span,
                format!(
                    "`{}` must return a `{}`, and has no `return`",
                    self.name(name),
                    self.type_name(result)
                ),
            ));
        }
    }
}
