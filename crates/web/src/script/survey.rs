//! One walk over a script, which notes its names and the places where a shader may stand.

use oxc_ast::AstKind;
use oxc_ast::ast::{
    Argument, AssignmentExpression, AssignmentTarget, BindingPattern, CallExpression, Expression,
    FunctionBody, JSXOpeningElement, NewExpression, ObjectExpression, Program, Statement,
    TSQualifiedName, TSType,
};
use oxc_ast_visit::{Visit, walk};
use oxc_span::{GetSpan, Span};
use rustc_hash::{FxHashMap, FxHashSet};

pub const STAGE_KEYS: [&str; 2] = ["vertexShader", "fragmentShader"];

const MOST_PLACEHOLDERS: usize = 64;
/// An expression inside more than this many is put off, since a chain may have any length.
const DEEPEST_WALK: usize = 64;

/// An expression that is still to be walked, with the state of the walk where it stands.
struct PutOff<'a> {
    expression: &'a Expression<'a>,
    scope: Option<Span>,
    string: Option<&'a Expression<'a>>,
    name: &'a str,
}

#[derive(Clone, Copy)]
pub enum Meaning<'a> {
    Value(&'a Expression<'a>),
    /// A function that does nothing but return this.
    Returns(&'a Expression<'a>),
    /// Something of the module with this path.
    Import(&'a str),
    /// A parameter, or a part of a pattern.
    Other,
}

#[derive(Default)]
pub struct Survey<'a> {
    /// The scope of each declaration of each name, in the order of their places.
    names: FxHashMap<&'a str, Vec<(Span, Meaning<'a>)>>,
    reassigned: FxHashSet<&'a str>,
    /// Those with a `vertexShader` or a `fragmentShader`.
    pub objects: Vec<&'a ObjectExpression<'a>>,
    /// Of a `ShaderMaterial` or a `RawShaderMaterial`.
    pub constructions: Vec<&'a NewExpression<'a>>,
    pub elements: Vec<&'a JSXOpeningElement<'a>>,
    /// To a `vertexShader` or a `fragmentShader`.
    pub assignments: Vec<&'a AssignmentExpression<'a>>,
    /// The outermost string expression around each string that is marked as GLSL, with its name.
    pub marked: Vec<(&'a str, &'a Expression<'a>)>,
    /// The properties that are assigned to, with the name of the object that has them.
    pub changed: FxHashSet<(&'a str, &'a str)>,
    /// The properties that are read or written with a dot.
    pub mentioned: FxHashSet<&'a str>,
    /// The words in capitals that some `replace` looks for, which stand for what it will put there.
    pub placeholders: Vec<&'a str>,
    /// Where the second argument of each `replace` is.
    pub replacements: FxHashSet<Span>,
    pub imports_three: bool,
    /// Whether a shader is assigned to, other than that of `this` or of `onBeforeCompile`'s `shader`.
    pub patches_materials: bool,
    scopes: Vec<Span>,
    /// Where a token follows a `/* glsl */` comment.
    after_marks: FxHashSet<u32>,
    /// The outermost expression in hand that may be making a string, and the name last declared.
    string: Option<&'a Expression<'a>>,
    name: &'a str,
    /// How many expressions the walk is inside.
    depth: usize,
    put_off: Vec<PutOff<'a>>,
}

/// The last name in `a.b.c`.
pub fn last_name<'a>(expression: &'a Expression<'a>) -> &'a str {
    match expression.get_inner_expression() {
        Expression::Identifier(name) => name.name.as_str(),
        other => other
            .as_member_expression()
            .and_then(|member| member.static_property_name())
            .unwrap_or_default(),
    }
}

impl<'a> Survey<'a> {
    pub fn of(program: &Program<'a>) -> Survey<'a> {
        let text = program.source_text;
        let marks = program.comments.iter().filter(|it| {
            it.content_span()
                .source_text(text)
                .trim_matches([' ', '*'])
                .eq_ignore_ascii_case("glsl")
        });
        let after_marks = marks
            .map(|mark| (text.len() - text[mark.span.end as usize..].trim_start().len()) as u32)
            .collect();
        let mut survey = Survey { after_marks, ..Survey::default() };
        survey.visit_program(program);
        while let Some(PutOff { expression, scope, string, name }) = survey.put_off.pop() {
            (survey.scopes, survey.string, survey.name) = (Vec::from_iter(scope), string, name);
            survey.visit_expression(expression);
        }
        survey.names.values_mut().for_each(|scopes| scopes.sort_by_key(|(scope, _)| scope.start));
        survey
    }

    /// What `name` means at `place`. A name that is assigned to anywhere has no one value.
    pub fn meaning(&self, name: &str, place: Span) -> Meaning<'a> {
        if self.reassigned.contains(name) {
            return Meaning::Other;
        }
        let scopes = self.names.get(name).map_or(&[][..], Vec::as_slice);
        let before = &scopes[..scopes.partition_point(|(scope, _)| scope.start <= place.start)];
        before
            .iter()
            .rev()
            .find(|(scope, _)| scope.contains_inclusive(place))
            .map_or(Meaning::Other, |found| found.1)
    }

    fn declare(&mut self, name: &'a str, meaning: Meaning<'a>) {
        let scope = self.scopes.last().copied().unwrap_or(Span::new(0, u32::MAX));
        self.names.entry(name).or_default().push((scope, meaning));
    }

    fn note_replacement(&mut self, call: &'a CallExpression<'a>) {
        let [pattern, replacement] = &call.arguments[..] else { return };
        self.replacements.insert(replacement.span());
        let word = match pattern {
            Argument::StringLiteral(string) => string.value.as_str(),
            Argument::RegExpLiteral(regex) => regex.regex.pattern.text.as_str(),
            _ => return,
        };
        let is_capitals = word.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'_');
        if is_capitals
            && word.len() > 2
            && !self.placeholders.contains(&word)
            && self.placeholders.len() < MOST_PLACEHOLDERS
        {
            self.placeholders.push(word);
        }
    }

    fn note_assignment(&mut self, assignment: &'a AssignmentExpression<'a>) {
        if let AssignmentTarget::AssignmentTargetIdentifier(name) = &assignment.left {
            self.reassigned.insert(name.name.as_str());
        }
        let Some(member) = assignment.left.as_member_expression() else { return };
        let property = member.static_property_name().unwrap_or_default();
        self.changed.insert((last_name(member.object()), property));
        self.name = property;
        if STAGE_KEYS.contains(&property) {
            self.assignments.push(assignment);
            self.patches_materials |= !matches!(last_name(member.object()), "shader" | "");
        }
    }
}

/// What a function of one statement returns.
pub fn sole_result<'a>(body: &'a FunctionBody<'a>) -> Option<&'a Expression<'a>> {
    match &body.statements[..] {
        [Statement::ReturnStatement(statement)] => statement.argument.as_ref(),
        _ => None,
    }
}

fn is_scope(kind: AstKind) -> bool {
    use AstKind::*;
    matches!(
        kind,
        BlockStatement(_)
            | Function(_)
            | ArrowFunctionExpression(_)
            | ForStatement(_)
            | ForInStatement(_)
            | ForOfStatement(_)
            | CatchClause(_)
    )
}

impl<'a> Visit<'a> for Survey<'a> {
    fn enter_node(&mut self, kind: AstKind<'a>) {
        match kind {
            _ if is_scope(kind) => self.scopes.push(kind.span()),
            AstKind::BindingIdentifier(name) => {
                self.name = name.name.as_str();
                self.declare(self.name, Meaning::Other);
            }
            AstKind::ObjectProperty(property) => {
                self.name = if let oxc_ast::ast::PropertyKey::StaticIdentifier(key) = &property.key
                {
                    key.name.as_str()
                } else {
                    ""
                };
            }
            AstKind::StaticMemberExpression(member) => {
                _ = self.mentioned.insert(member.property.name.as_str())
            }
            AstKind::AssignmentExpression(assignment) => self.note_assignment(assignment),
            AstKind::UpdateExpression(update) => {
                self.reassigned.extend(update.argument.get_identifier_name())
            }
            AstKind::NewExpression(new)
                if matches!(last_name(&new.callee), "ShaderMaterial" | "RawShaderMaterial") =>
            {
                self.constructions.push(new)
            }
            AstKind::CallExpression(call) if last_name(&call.callee).starts_with("replace") => {
                self.note_replacement(call)
            }
            AstKind::JSXOpeningElement(element) => self.elements.push(element),
            AstKind::ObjectExpression(object) => {
                let mut properties = object.properties.iter().filter_map(|it| it.as_property());
                if properties
                    .any(|it| STAGE_KEYS.iter().any(|key| it.key.is_specific_static_name(key)))
                {
                    self.objects.push(object);
                }
            }
            _ => {}
        }
    }

    /// What a declaration says of its name comes after, and so beats, what `enter_node` noted.
    fn leave_node(&mut self, kind: AstKind<'a>) {
        match kind {
            AstKind::Function(function) => {
                self.scopes.pop();
                if let (Some(name), Some(result)) =
                    (&function.id, function.body.as_deref().and_then(sole_result))
                {
                    self.declare(name.name.as_str(), Meaning::Returns(result));
                }
            }
            _ if is_scope(kind) => _ = self.scopes.pop(),
            AstKind::VariableDeclarator(declarator) => {
                if let (BindingPattern::BindingIdentifier(name), Some(value)) =
                    (&declarator.id, &declarator.init)
                {
                    self.declare(name.name.as_str(), Meaning::Value(value));
                }
            }
            AstKind::ImportDeclaration(import) => {
                self.imports_three |= import.source.value.split('/').next() == Some("three");
                import.specifiers.iter().flatten().for_each(|it| {
                    self.declare(
                        it.local().name.as_str(),
                        Meaning::Import(import.source.value.as_str()),
                    )
                });
            }
            _ => {}
        }
    }

    /// An argument is a string of its own, though the call may make it a part of another.
    fn visit_arguments(&mut self, arguments: &oxc_allocator::Vec<'a, Argument<'a>>) {
        let outer = self.string.take();
        walk::walk_arguments(self, arguments);
        self.string = outer;
    }

    /// Types say nothing about values, and their chains may have any length.
    fn visit_ts_type(&mut self, _: &TSType<'a>) {}

    fn visit_ts_qualified_name(&mut self, _: &TSQualifiedName<'a>) {}

    fn visit_expression(&mut self, expression: &Expression<'a>) {
        let (expression, outer) = (self.alloc(expression), self.string);
        if self.depth == DEEPEST_WALK {
            let scope = self.scopes.last().copied();
            return self.put_off.push(PutOff { expression, scope, string: outer, name: self.name });
        }
        self.string = match expression {
            Expression::CallExpression(call)
                if !matches!(
                    last_name(&call.callee),
                    "join" | "replace" | "replaceAll" | "trim"
                ) =>
            {
                None
            }
            Expression::ArrayExpression(_) | Expression::StaticMemberExpression(_) => outer,
            Expression::BinaryExpression(_)
            | Expression::CallExpression(_)
            | Expression::ParenthesizedExpression(_)
            | Expression::StringLiteral(_)
            | Expression::TaggedTemplateExpression(_)
            | Expression::TemplateLiteral(_) => outer.or(Some(expression)),
            _ => None,
        };
        let is_tagged = matches!(expression, Expression::TaggedTemplateExpression(tagged) if last_name(&tagged.tag) == "glsl");
        if let Some(string) = self.string
            && (is_tagged || self.after_marks.contains(&expression.span().start))
            && self.marked.last().is_none_or(|last| !std::ptr::eq(last.1, string))
        {
            self.marked.push((self.name, string));
        }
        self.depth += 1;
        walk::walk_expression(self, expression);
        self.depth -= 1;
        self.string = outer;
    }
}
