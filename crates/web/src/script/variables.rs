//! The value that a variable or a parameter has at one place of a script.

use oxc_ast::AstKind;
use oxc_ast::ast::{
    AssignmentExpression, AssignmentOperator, BindingPattern, FormalParameter, IdentifierReference,
};
use oxc_semantic::SymbolId;
use oxc_span::{GetSpan, Span};

use super::evaluate::Evaluator;
use super::module::Module;
use super::value::{Argument, Context, Value, parameters_of};
use crate::text::Text;

/// A variable, or a property of one, with the assignments to it in the order of their places.
pub struct Writes<'a> {
    assignments: Vec<&'a AssignmentExpression<'a>>,
    /// Whether an assignment under a condition is taken to be made. Otherwise its effect is unknown.
    takes_conditions_for_granted: bool,
}

/// The assignment whose target is `target`.
fn assignment_to<'a>(
    module: &Module<'a>,
    target: AstKind<'a>,
) -> Option<&'a AssignmentExpression<'a>> {
    module.parent(target).as_assignment_expression().filter(|it| it.left.span() == target.span())
}

impl<'a> Writes<'a> {
    /// The steps by which a function changes a property of its parameter.
    pub fn to_property(module: &Module<'a>, parameter: SymbolId, property: &str) -> Writes<'a> {
        let members = module.members_of(parameter).filter(|(_, name)| *name == property);
        let mut assignments: Vec<_> =
            members.filter_map(|it| assignment_to(module, it.0)).collect();
        assignments.sort_by_key(|it| it.span.end);
        Writes { assignments, takes_conditions_for_granted: true }
    }

    /// `None` if it is also changed in another way, as by `++`.
    fn to_variable(module: &Module<'a>, variable: SymbolId) -> Option<Writes<'a>> {
        let writes = module.semantic.symbol_references(variable).filter(|it| it.is_write());
        let targets = writes.map(|it| module.semantic.nodes().kind(it.node_id()));
        let mut assignments =
            targets.map(|it| assignment_to(module, it)).collect::<Option<Vec<_>>>()?;
        assignments.sort_by_key(|it| it.span.end);
        Some(Writes { assignments, takes_conditions_for_granted: false })
    }

    pub fn is_empty(&self) -> bool {
        self.assignments.is_empty()
    }
}

/// How an assignment bears on a later place.
#[derive(PartialEq, Eq)]
enum Certainty {
    Made,
    Perhaps,
    /// It is in the `else` of an `if`, and the place is not.
    Otherwise,
}

fn certainty<'a>(
    module: &Module<'a>,
    assignment: &'a AssignmentExpression<'a>,
    place: u32,
) -> Certainty {
    let mut certainty = Certainty::Made;
    let around = module.ancestors(AstKind::AssignmentExpression(assignment));
    for kind in around.take_while(|it| !(it.span().start..it.span().end).contains(&place)) {
        match kind {
            AstKind::IfStatement(choice)
                if choice
                    .alternate
                    .as_ref()
                    .is_some_and(|it| it.span().contains_inclusive(assignment.span)) =>
            {
                return Certainty::Otherwise;
            }
            AstKind::ExpressionStatement(_)
            | AstKind::Program(_)
            | AstKind::BlockStatement(_)
            | AstKind::SequenceExpression(_)
            | AstKind::AssignmentExpression(_) => {}
            _ => certainty = Certainty::Perhaps,
        }
    }
    certainty
}

impl<'a> Evaluator<'a, '_> {
    pub fn variable(
        &mut self,
        name: &'a IdentifierReference<'a>,
        context: &Context<'a>,
    ) -> Value<'a> {
        match context.module.symbol_of(name) {
            Some(symbol) => {
                self.variable_at(symbol, Some(AstKind::IdentifierReference(name)), context)
            }
            None if name.name == "undefined" => Value::Nothing,
            None => Value::Outside(vec![name.name.as_str()]),
        }
    }

    /// Its value at `reader`, or else once its script has run.
    pub fn variable_at(
        &mut self,
        symbol: SymbolId,
        reader: Option<AstKind<'a>>,
        context: &Context<'a>,
    ) -> Value<'a> {
        let module = &*context.module;
        let Some(writes) = Writes::to_variable(module, symbol) else { return Value::Unknown };
        if !module.semantic.scoping().symbol_redeclarations(symbol).is_empty() {
            return self.redeclared(symbol, reader, context);
        }
        let declaration = module.declaration(symbol);
        let function = |kind| module.function_around(kind).map(|it| it.node_id());
        let home = function(declaration);
        let is_at_home =
            |it: &&'a AssignmentExpression<'a>| function(AstKind::AssignmentExpression(it)) == home;
        let is_empty = declaration.as_variable_declarator().is_some_and(|it| it.init.is_none());
        match writes.assignments[..] {
            [only] if is_empty && only.operator.is_assign() => {
                return self.value(&only.right, context);
            }
            _ if !writes.assignments.iter().all(is_at_home) => return Value::Unknown,
            _ => {}
        }
        // A function inside is taken to be called when the one around it has made all its changes.
        let end = module.function_around(declaration).map_or(u32::MAX, |it| it.span().end - 1);
        let place = reader.filter(|&it| function(it) == home).map_or(end, |it| it.span().start);
        self.after_writes(&writes, place, context, &|this| this.declared_value(symbol, context))
    }

    /// A `var` that is declared several times, as in several script tags, has its latest value.
    fn redeclared(
        &mut self,
        symbol: SymbolId,
        reader: Option<AstKind<'a>>,
        context: &Context<'a>,
    ) -> Value<'a> {
        let (module, place) = (&*context.module, reader.map_or(u32::MAX, |it| it.span().start));
        let nodes = module.semantic.scoping().symbol_declarations(symbol);
        let declarators =
            nodes.filter_map(|it| module.semantic.nodes().kind(it).as_variable_declarator());
        match declarators.filter(|it| it.span.end <= place).last().and_then(|it| it.init.as_ref()) {
            Some(value) if !module.semantic.scoping().symbol_is_mutated(symbol) => {
                self.value(value, context)
            }
            _ => Value::Unknown,
        }
    }

    /// The value at the offset `place`, where `first` gives that before any assignment.
    pub fn after_writes(
        &mut self,
        writes: &Writes<'a>,
        place: u32,
        context: &Context<'a>,
        first: &dyn Fn(&mut Self) -> Value<'a>,
    ) -> Value<'a> {
        let module = &*context.module;
        let (mut appended, mut start) = (Vec::<Text>::new(), None);
        for assignment in writes.assignments.iter().rev().filter(|it| it.span.end <= place) {
            let certainty = certainty(module, assignment, place);
            if writes.takes_conditions_for_granted {
                self.observations.has_conditions |= certainty != Certainty::Made;
                if certainty == Certainty::Otherwise {
                    continue;
                }
            }
            let is_made = certainty == Certainty::Made || writes.takes_conditions_for_granted;
            match (assignment.operator, is_made) {
                (AssignmentOperator::Addition, true) => {
                    appended.push(self.text(&assignment.right, context))
                }
                (AssignmentOperator::Addition, false) => {
                    appended.push(Text::unknown(module.place(assignment.right.span())))
                }
                (AssignmentOperator::Assign, true) => {
                    start = Some(self.value(&assignment.right, context));
                    break;
                }
                _ => return Value::Unknown,
            }
        }
        match (start.unwrap_or_else(|| first(self)), appended.is_empty()) {
            (value, true) => value,
            (Value::Text(mut text), false) => {
                appended.iter().rev().for_each(|part| text.append(part));
                Value::Text(text)
            }
            _ => Value::Unknown,
        }
    }

    fn declared_value(&mut self, symbol: SymbolId, context: &Context<'a>) -> Value<'a> {
        let module = &*context.module;
        if let Some((path, name)) = module.import_of(symbol) {
            let place = module.place(module.declaration(symbol).span());
            return self.import(module, path, name, place);
        }
        match module.declaration(symbol) {
            AstKind::VariableDeclarator(declarator) => match &declarator.init {
                Some(value) => {
                    let whole = self.value(value, context);
                    self.part_for(symbol, &declarator.id, whole, context)
                }
                None => Value::Unknown,
            },
            AstKind::FormalParameter(parameter) => {
                let whole = match (self.argument_for(parameter, context), &parameter.initializer) {
                    (Value::Nothing, Some(default)) => self.value(default, context),
                    (given, _) => given,
                };
                self.part_for(symbol, &parameter.pattern, whole, context)
            }
            kind @ (AstKind::Function(_) | AstKind::Class(_)) => self.value_of_node(kind, context),
            _ => Value::Unknown,
        }
    }

    /// What `pattern` gives `symbol` of `whole`.
    fn part_for(
        &mut self,
        symbol: SymbolId,
        pattern: &'a BindingPattern<'a>,
        whole: Value<'a>,
        context: &Context<'a>,
    ) -> Value<'a> {
        let name = context.module.semantic.scoping().symbol_span(symbol);
        let holds_it = |span: Span| span.contains_inclusive(name);
        match pattern {
            BindingPattern::BindingIdentifier(_) => whole,
            BindingPattern::AssignmentPattern(it) => {
                let whole =
                    if let Value::Nothing = whole { self.value(&it.right, context) } else { whole };
                self.part_for(symbol, &it.left, whole, context)
            }
            BindingPattern::ObjectPattern(object) => {
                let Some(property) = object.properties.iter().find(|it| holds_it(it.value.span()))
                else {
                    return Value::Unknown;
                };
                let Some(key) = property.key.static_name() else { return Value::Unknown };
                let part = self.property(
                    whole,
                    self.allocator.alloc_str(&key),
                    context.module.place(name),
                );
                self.part_for(symbol, &property.value, part, context)
            }
            BindingPattern::ArrayPattern(_) => Value::Unknown,
        }
    }

    fn argument_for(
        &mut self,
        parameter: &'a FormalParameter<'a>,
        context: &Context<'a>,
    ) -> Value<'a> {
        let module = &*context.module;
        let Some(function) = module.function_around(AstKind::FormalParameter(parameter)) else {
            return Value::Unknown;
        };
        let list = parameters_of(function).map_or(&[][..], |it| &it.items);
        let Some(position) = list.iter().position(|it| it.span == parameter.span) else {
            return Value::Unknown;
        };
        let mut calls =
            std::iter::successors(context.call.as_deref(), |call| call.outer.as_deref());
        let argument = match calls.find(|call| call.function == function.node_id()) {
            Some(call) => call.arguments.get(position).cloned(),
            None => match only_call_of(module, function) {
                Some(call) => context.arguments(&call.arguments).into_iter().nth(position),
                None => return Value::Unknown,
            },
        };
        match argument {
            Some(Argument::Written(written)) => self.value_of(&written),
            Some(Argument::Given(value)) => value,
            None => Value::Nothing,
        }
    }
}

/// The call of a function that is used nowhere else, and that other scripts can't reach.
fn only_call_of<'a>(
    module: &Module<'a>,
    function: AstKind<'a>,
) -> Option<&'a oxc_ast::ast::CallExpression<'a>> {
    let own_name = || function.as_function()?.id.as_ref()?.symbol_id.get();
    let symbol = module.variable_given(function).or_else(own_name)?;
    let mut around = module.ancestors(function).take(3);
    if around.any(|it| {
        matches!(it, AstKind::ExportDeclaration(_) | AstKind::ExportDefaultDeclaration(_))
    }) {
        return None;
    }
    let [only] = module.references(symbol).take(2).collect::<Vec<_>>()[..] else { return None };
    module.parent(only).as_call_expression().filter(|call| call.callee.span() == only.span())
}
