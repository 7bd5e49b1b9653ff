//! Calls, and choosing between overloads.

use smallvec::SmallVec;
use swizzle_core::{Diagnostic, List, Span};

use super::Checker;
use super::construct::Arguments;
use super::scope::{Expanded, Meaning};
use crate::ast::{self, ExprKind as Syntax, Name};
use crate::builtins::{self, Lowering, ParameterType};
use crate::language::feature;
use crate::{
    ArraySize, Definition, Direction, ExprId, ExprKind, ExprList, Flags, FunctionId, Holds,
    OverloadId, Storage, Type, VariableId, codes,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Callee {
    User(FunctionId),
    Builtin(OverloadId),
}

/// A parameter of either kind of callee.
#[derive(Clone, Copy)]
struct Slot {
    ty: ParameterType,
    direction: Direction,
    optional: bool,
}

/// How far each argument is from its parameter.
type Distances = SmallVec<[u8; 16]>;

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
        let arguments = arguments.iter().map(|&it| self.expr(it)).collect();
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
    fn constructed_type(&mut self, mut callee: ast::ExprId) -> Option<Type> {
        let mut dimensions = Vec::new();
        let base = loop {
            let ast::Expr { kind, span } = self.ast.expressions[callee];
            match kind {
                Syntax::Type(ty) => break ty,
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

    /// The best of `candidates`. The error is `None` where there is nothing new to report.
    pub(super) fn choose(
        &self,
        name: &str,
        candidates: &[Callee],
        arguments: &[ExprId],
        span: Span,
    ) -> Result<Callee, Option<Box<Diagnostic>>> {
        if candidates.is_empty() || arguments.iter().any(|&it| self.ty(it).is_error()) {
            return Err(None);
        }
        let viable: SmallVec<[_; 8]> = candidates
            .iter()
            .filter_map(|&it| Some((it, self.distances(it, arguments)?)))
            .collect();
        let is_ranked = self.allows(&feature::DESKTOP_GPU_SHADER5)
            || self.allows(&feature::FLOAT64)
            || self.allows(&feature::EXPLICIT_TYPES);
        let beats = |(callee, own): &(Callee, Distances), (other, theirs): &(Callee, Distances)| {
            let is_no_worse = own.iter().zip(theirs).all(|(own, theirs)| own <= theirs);
            // Of two that fit alike, a built-in gives way: it was overridden, or is listed twice.
            callee == other
                || (is_no_worse
                    && (matches!(other, Callee::Builtin(_)) || (is_ranked && own != theirs)))
        };
        match viable.iter().find(|candidate| viable.iter().all(|other| beats(candidate, other))) {
            Some(&(callee, _)) => Ok(callee),
            None if self.report.is_silent() => Err(None),
            None if viable.is_empty() => {
                Err(Some(Box::new(self.no_overload(name, candidates, arguments, span))))
            }
            None => {
                let message = format!(
                    "`{name}({})` fits several overloads equally well",
                    self.type_list(arguments)
                );
                let tied: Vec<_> = viable.iter().map(|it| it.0).collect();
                Err(Some(Box::new(self.listing(codes::AMBIGUOUS_CALL.at(span, message), &tied))))
            }
        }
    }

    fn slot(&self, callee: Callee, position: usize) -> Option<Slot> {
        Some(match callee {
            Callee::Builtin(id) => {
                let parameter = self.module[id].parameters.get(position)?;
                Slot {
                    ty: parameter.ty,
                    direction: parameter.role.direction(),
                    optional: parameter.optional,
                }
            }
            Callee::User(id) => {
                let parameter = *self.module[id].parameters.get(position)?;
                Slot {
                    ty: ParameterType::Plain(self.module[parameter].ty),
                    direction: self.direction(parameter),
                    optional: false,
                }
            }
        })
    }

    pub(super) fn direction(&self, parameter: VariableId) -> Direction {
        match self.module[parameter].storage {
            Storage::Parameter(direction) => direction,
            _ => Direction::In,
        }
    }

    fn slot_distance(&self, slot: Slot, argument: ExprId) -> Option<u8> {
        let argument = self.ty(argument);
        match (slot.ty, slot.direction) {
            (ParameterType::Array(element, count), _) => self
                .module
                .types
                .as_array(argument)
                .filter(|it| it.element == element && it.size == ArraySize::Fixed(count.into()))
                .map(|_| 0),
            (ParameterType::Plain(ty), Direction::In) => self.distance(argument, ty),
            (ParameterType::Plain(ty), Direction::Out) => self.distance(ty, argument),
            (ParameterType::Plain(ty), Direction::InOut) => {
                self.distance(argument, ty).and(self.distance(ty, argument))
            }
        }
    }

    fn takes_count(&self, callee: Callee, count: usize) -> bool {
        let is_variadic = matches!(callee, Callee::Builtin(id) if self.module[id].signature.lowering == Lowering::DebugPrintf);
        self.slot(callee, count).is_none_or(|next| next.optional)
            && (count == 0 || is_variadic || self.slot(callee, count - 1).is_some())
    }

    /// Each argument with its parameter.
    fn pairs<'s>(
        &'s self,
        callee: Callee,
        arguments: &'s [ExprId],
    ) -> impl Iterator<Item = (Slot, ExprId)> {
        arguments
            .iter()
            .enumerate()
            .map_while(move |(position, &argument)| Some((self.slot(callee, position)?, argument)))
    }

    fn distances(&self, callee: Callee, arguments: &[ExprId]) -> Option<Distances> {
        let each = self
            .pairs(callee, arguments)
            .map(|(slot, argument)| self.slot_distance(slot, argument));
        self.takes_count(callee, arguments.len()).then(|| each.collect())?
    }

    fn type_list(&self, arguments: &[ExprId]) -> String {
        arguments.iter().map(|&it| self.type_name(self.ty(it))).collect::<Vec<_>>().join(", ")
    }

    #[cold]
    fn no_overload(
        &self,
        name: &str,
        candidates: &[Callee],
        arguments: &[ExprId],
        span: Span,
    ) -> Diagnostic {
        let misfits = |callee| {
            self.pairs(callee, arguments)
                .filter(|&(slot, argument)| self.slot_distance(slot, argument).is_none())
        };
        let weight = |(slot, argument): (Slot, ExprId)| match slot.ty {
            ParameterType::Plain(ty) if ty.width().is_none() => 16,
            ParameterType::Plain(ty) if ty.width() == self.ty(argument).width() => 1,
            _ => 4,
        };
        let mut nearest = candidates.to_vec();
        nearest.sort_by_cached_key(|&callee| {
            (!self.takes_count(callee, arguments.len()), misfits(callee).map(weight).sum::<usize>())
        });
        if !self.takes_count(nearest[0], arguments.len()) {
            let message =
                format!("`{name}` cannot take {}", crate::count(arguments.len(), "argument"));
            return self.listing(codes::ARGUMENT_COUNT.at(span, message), &nearest);
        }
        let mut diagnostic = codes::NO_MATCHING_OVERLOAD
            .at(span, format!("`{name}` cannot take `({})`", self.type_list(arguments)));
        if let Some((Slot { ty: ParameterType::Plain(wanted), .. }, argument)) =
            misfits(nearest[0]).next()
        {
            let label = format!(
                "this is `{}` where `{}` would fit",
                self.type_name(self.ty(argument)),
                self.type_name(wanted)
            );
            diagnostic = self.with_conversion_hint(
                diagnostic.label(self.span(argument), label),
                &[(argument, wanted)],
            );
        }
        self.listing(diagnostic, &nearest)
    }

    /// Shows the first few of `candidates`.
    fn listing(&self, diagnostic: Diagnostic, candidates: &[Callee]) -> Diagnostic {
        const SHOWN: usize = 3;
        let listed =
            candidates.iter().take(SHOWN).fold(diagnostic, |diagnostic, &callee| match callee {
                Callee::Builtin(id) => diagnostic.note(format!("there is `{}`", self.module[id])),
                Callee::User(id) => diagnostic.label(self.module[id].span, "an overload"),
            });
        if candidates.len() > SHOWN {
            listed.note(format!("and {} more", candidates.len() - SHOWN))
        } else {
            listed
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
        }
        self.module.expression_lists.push(&arguments)
    }

    fn check_opaque_argument(&mut self, argument: ExprId, parameter: VariableId) {
        let span = self.span(argument);
        let binding = if self.language.at_least(420, 310) {
            Flags::MEMORY - Flags::RESTRICT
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
