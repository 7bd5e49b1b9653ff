//! Calls.

use smallvec::SmallVec;
use swizzle_core::{Diagnostic, List, Span};

use super::Checker;
use super::construct::Arguments;
use super::scope::{Expanded, Meaning};
use crate::ast::{self, ExprKind as Syntax, Name};
use crate::builtins;
use crate::language::feature;
use crate::{
    Definition, Direction, ExprId, ExprKind, ExprList, Extension, Extensions, Family, Flags,
    FunctionId, Holds, Language, OverloadId, Type, VariableId, codes,
};

/// glslang has the functions of these without the `#extension`.
const UNGUARDED_IN_GLSLANG: Extensions =
    Extensions::of(crate::language::EXPLICIT_TYPE_PARTS).with(&[
        Extension::ARB_texture_query_lod,
        Extension::ARB_fragment_shader_interlock,
        Extension::AMD_shader_fragment_mask,
    ]);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Callee {
    User(FunctionId),
    Builtin(OverloadId),
}

impl Checker<'_> {
    pub(super) fn call(
        &mut self,
        callee: ast::ExprId,
        arguments: List<ast::Expr>,
        span: Span,
    ) -> ExprId {
        let ast = self.ast;
        let arguments = &ast.expression_lists[arguments];
        let ast::Expr { kind, span: callee_span } = ast.expressions[callee];
        if let Syntax::Field(base, name) = kind {
            return self.method(base, name, !arguments.is_empty(), span);
        } else if let Some(ty) = self.constructed_type(callee) {
            let arguments = arguments.iter().map(|&it| self.value(it)).collect();
            return self.construct(ty, arguments, span);
        }
        let mut arguments = arguments.iter().map(|&it| self.argument(it)).collect();
        if self.language.has_relaxed_rules {
            arguments = self.with_opaque_arguments(arguments);
        }
        let Syntax::Name(symbol) = kind else { return self.call_value(callee, arguments, span) };
        let name = Name { symbol, span: callee_span };
        match self.unit.scopes.lookup(symbol) {
            None | Some(Meaning::Function(_)) => self.call_by_name(name, arguments, span),
            Some(_) if self.has_separate_function_names() && self.names_a_function(name) => {
                self.call_by_name(name, arguments, span)
            }
            Some(_) => self.call_value(callee, arguments, span),
        }
    }

    fn names_a_function(&self, name: Name) -> bool {
        self.user_overloads(name).next().is_some()
            || builtins::function(self.name(name.symbol)).is_some()
    }

    /// The type that `callee` spells, if it spells one: `vec3`, `Light`, `float[2][]`.
    #[inline]
    pub(super) fn constructed_type(&mut self, mut callee: ast::ExprId) -> Option<Type> {
        let mut dimensions = Vec::new();
        let base = loop {
            let ast::Expr { kind, span } = self.ast.expressions[callee];
            match kind {
                Syntax::Type(ty) => break ty,
                Syntax::TypeWithArguments(spec) => {
                    let base = self.base_type(&self.ast.types[spec]);
                    break self.declared_type(&base, &[]);
                }
                Syntax::Name(symbol) => {
                    let meaning @ Meaning::Type(ty) = self.unit.scopes.lookup(symbol)? else {
                        return None;
                    };
                    self.note_meaning(span, meaning);
                    break ty;
                }
                Syntax::Index(base, size) => {
                    dimensions.push(ast::Dimension { size, span });
                    callee = base;
                }
                _ => return None,
            }
        };
        let Some(&ast::Dimension { span, .. }) = dimensions.first() else { return Some(base) };
        self.require(&feature::V120, span, "array constructors");
        dimensions.reverse();
        let sizes = self.array_sizes(&dimensions);
        Some(self.array_of(base, &sizes, span))
    }

    #[inline]
    fn expanded_builtin(&mut self, name: Name) -> Option<Expanded> {
        self.unit.scopes.builtin_function(name.symbol).or_else(|| {
            let function = builtins::function(self.name(name.symbol))?;
            let overloads = &mut self.module.overloads;
            let first = overloads.len() as u32;
            function.overloads(&self.language, |overload| _ = overloads.push(overload));
            if self.language.follows_tool && overloads.len() == first as usize {
                let extensions = self.language.extensions.union(UNGUARDED_IN_GLSLANG);
                let language = Language { extensions, ..self.language };
                function.overloads(&language, |overload| _ = overloads.push(overload));
            }
            let expanded = Expanded { function, first, end: overloads.len() as u32 };
            self.unit.scopes.set_builtin_function(name.symbol, expanded);
            Some(expanded)
        })
    }

    /// The overloads of the built-in called `name` that exist here.
    pub(super) fn builtin_overloads(
        &mut self,
        name: Name,
    ) -> impl Iterator<Item = OverloadId> + Clone + use<> {
        self.expanded_builtin(name)
            .map_or(0..0, |it| it.first..it.end)
            .map(|index| OverloadId::new(index as usize))
    }

    /// The overloads of the built-in `name` on the first long vector among `types`, if there is one.
    fn long_overloads(
        &mut self,
        name: Name,
        types: &[Type],
    ) -> impl Iterator<Item = OverloadId> + use<> {
        const ON_COOPERATIVE_VECTORS: [&str; 9] =
            ["fma", "exp", "log", "tanh", "atan", "min", "max", "clamp", "step"];
        let text = self.name(name.symbol);
        let shape = types.iter().find_map(|&ty| match (ty, self.module.types.family(ty)?) {
            (Type::Shaped(_, shape), Family::LongVector) => Some(shape),
            (Type::Shaped(_, shape), Family::CooperativeVector)
                if ON_COOPERATIVE_VECTORS.contains(&text) =>
            {
                Some(shape)
            }
            _ => None,
        });
        let mut range = 0..0;
        if let Some(shape) = shape
            && let Some(function) = builtins::function(text)
        {
            let overloads = &mut self.module.overloads;
            let expand = || {
                let first = overloads.len();
                function.long_overloads(shape, &self.language, |it| _ = overloads.push(it));
                first..overloads.len()
            };
            range =
                self.unit.long_overloads.entry((name.symbol, shape)).or_insert_with(expand).clone();
        }
        range.map(OverloadId::new)
    }

    /// The shader's own overloads of `name`, the latest first.
    pub(super) fn user_overloads(&self, name: Name) -> impl Iterator<Item = FunctionId> {
        std::iter::successors(self.unit.scopes.slot(name.symbol).last_function, |id| {
            self.unit.earlier_overloads[id.index()]
        })
    }

    fn call_by_name(&mut self, name: Name, arguments: Arguments, span: Span) -> ExprId {
        let types: SmallVec<[Type; 8]> = arguments.iter().map(|&it| self.ty(it)).collect();
        if let Some(function) = self.exact_overload(name, &types) {
            return self.call_user(function, name, arguments, span);
        }
        // In the oldest desktop versions a shader's own function hides the built-ins of its name.
        let is_hidden =
            !self.language.at_least(130, 100) && self.user_overloads(name).next().is_some();
        let builtins = self.builtin_overloads(name).filter(move |_| !is_hidden);
        let chosen = match builtins.clone().find(|&it| self.module[it].takes_exactly(&types)) {
            Some(overload) => Ok(Callee::Builtin(overload)),
            None => {
                let builtins = self.long_overloads(name, &types).chain(builtins);
                let candidates: SmallVec<[_; 32]> = self
                    .user_overloads(name)
                    .map(Callee::User)
                    .chain(builtins.map(Callee::Builtin))
                    .collect();
                self.choose(self.name(name.symbol), &candidates, &arguments, span)
            }
        };
        match chosen {
            Ok(Callee::User(function)) => self.call_user(function, name, arguments, span),
            Ok(Callee::Builtin(overload)) => {
                self.note_use(
                    name.span,
                    Definition::BuiltinFunction(self.module[overload].function),
                );
                self.call_builtin(overload, arguments, span)
            }
            Err(diagnostic) => self.failed_call(name, diagnostic, span),
        }
    }

    #[cold]
    fn failed_call(
        &mut self,
        name: Name,
        diagnostic: Option<Box<Diagnostic>>,
        span: Span,
    ) -> ExprId {
        let user = self.user_overloads(name).next();
        let builtin = self.expanded_builtin(name).filter(|it| it.first < it.end);
        match user
            .map(Definition::Function)
            .or(builtin.map(|it| Definition::BuiltinFunction(it.function)))
        {
            Some(definition) => self.note_use(name.span, definition),
            None => self.undeclared(name, "function"),
        }
        // Text that could not be read may have declared the overload that is meant.
        if let Some(diagnostic) = diagnostic.filter(|_| user.is_none() || !self.is_excused(name)) {
            self.add(*diagnostic);
        }
        self.error(span)
    }

    /// The shader's own function `name` whose parameters have exactly `types`.
    #[inline]
    pub(super) fn exact_overload(&self, name: Name, types: &[Type]) -> Option<FunctionId> {
        let last = self.user_overloads(name).next()?;
        let is_last = self.module[last]
            .parameters
            .iter()
            .map(|&it| self.module[it].ty)
            .eq(types.iter().copied());
        if is_last {
            Some(last)
        } else {
            self.unit.overloaded.get(&(name.symbol, types.into())).copied()
        }
    }

    /// Checks and converts the arguments for `function`'s parameters.
    pub(super) fn pass_arguments(
        &mut self,
        function: FunctionId,
        mut arguments: Arguments,
    ) -> ExprList {
        for (position, argument) in arguments.iter_mut().enumerate() {
            let parameter = self.module[function].parameters[position];
            let (ty, direction) = (self.module[parameter].ty, self.direction(parameter));
            if direction != Direction::Out {
                self.check_read(*argument);
            }
            if direction == Direction::In {
                *argument = self.converted(*argument, ty);
            } else {
                self.check_write(*argument);
            }
            if ty.scalar().is_none() {
                self.check_opaque_argument(*argument, parameter);
            }
            if self.module[parameter]
                .qualifiers
                .flags
                .intersects(Flags::LITERAL | Flags::BY_REFERENCE)
            {
                self.check_intrinsic_argument(*argument, parameter);
            }
        }
        self.module.expression_lists.push(&arguments)
    }

    fn check_opaque_argument(&mut self, argument: ExprId, parameter: VariableId) {
        let span = self.span(argument);
        let binding = if self.language.at_least(420, 310) {
            Flags::MEMORY - Flags::RESTRICT - Flags::NONTEMPORAL
        } else {
            Flags::MEMORY
        };
        let dropped =
            (self.flags_along(argument) & binding) - self.module[parameter].qualifiers.flags;
        if let (Type::Image(_), ExprKind::Construct(_)) =
            (self.ty(argument), self.module[argument].kind)
        {
            self.add(codes::OPAQUE_MISUSE.at(
                span,
                "a texture joined with a sampler can only go straight to a built-in function",
            ));
        } else if let Some(flag) = dropped
            .iter()
            .next()
            .filter(|_| self.module.types.holds(self.ty(argument)).contains(Holds::STORAGE_IMAGE))
        {
            let message = format!(
                "this image is `{}`, and the parameter is not",
                crate::keyword::flag(flag).text()
            );
            self.add(
                codes::MEMORY_ACCESS
                    .at(span, message)
                    .label(self.module[parameter].span, "the parameter"),
            );
        }
    }

    fn call_user(
        &mut self,
        function: FunctionId,
        name: Name,
        arguments: Arguments,
        span: Span,
    ) -> ExprId {
        self.note_use(name.span, Definition::Function(function));
        self.note_call(function, name.span);
        let arguments = self.pass_arguments(function, arguments);
        self.push(ExprKind::Call { function, arguments }, self.module[function].result, span)
    }

    pub(super) fn note_call(&mut self, callee: FunctionId, span: Span) {
        match self.body.function {
            Some(caller)
                if self.unit.last_callers[callee.index()].replace(caller) != Some(caller) =>
            {
                self.module.functions[caller].callees.push((callee, span))
            }
            Some(_) => {}
            None => self.unit.initializer_calls.push((callee, span)),
        }
    }
}
