//! The properties of objects, maps, classes and modules.

use oxc_ast::AstKind;
use oxc_ast::ast::{
    ArrayExpression, Class, ClassElement, Expression, ObjectExpression, ObjectPropertyKind,
};
use oxc_span::GetSpan;
use swizzle_core::Span;

use super::evaluate::Evaluator;
use super::module::last_name;
use super::value::{Context, Value, Written};
use super::variables::Writes;
use crate::three;

/// How many spreads and copies deep an object's properties are looked for.
const SPREADS: usize = 4;
pub const STAGE_PROPERTIES: [&str; 2] = ["vertexShader", "fragmentShader"];

#[derive(Clone)]
pub struct Property<'a> {
    pub name: String,
    pub key: Span,
    pub value: Written<'a>,
    /// Whether something after it, whose properties are not known, may replace it.
    pub may_be_replaced: bool,
}

/// The properties of an object, the later ones last.
#[derive(Default)]
pub struct Properties<'a> {
    pub known: Vec<Property<'a>>,
    /// Whether there may be others.
    pub is_open: bool,
    /// The object literals that they were read from.
    pub objects: Vec<Span>,
}

impl<'a> Properties<'a> {
    pub fn get(&self, name: &str) -> Option<&Written<'a>> {
        self.find(name).map(|property| &property.value)
    }

    fn find(&self, name: &str) -> Option<&Property<'a>> {
        self.known.iter().rfind(|property| property.name == name)
    }

    pub fn add(&mut self, name: &str, key: Span, value: Written<'a>) {
        self.known.push(Property { name: name.to_owned(), key, value, may_be_replaced: false });
    }

    pub fn add_unknown(&mut self) {
        self.is_open = true;
        self.known.iter_mut().for_each(|property| property.may_be_replaced = true);
    }

    /// Each name once, with its last value.
    pub fn into_latest(self) -> impl Iterator<Item = Property<'a>> {
        let mut seen = rustc_hash::FxHashSet::default();
        let latest = self.known.into_iter().rev().filter(|it| seen.insert(it.name.clone()));
        latest.collect::<Vec<_>>().into_iter().rev()
    }
}

impl<'a> Evaluator<'a, '_> {
    /// `object.name`, which is the node `member`.
    pub fn member(
        &mut self,
        member: AstKind<'a>,
        object: &'a Expression<'a>,
        name: &'a str,
        context: &Context<'a>,
    ) -> Value<'a> {
        let (module, whole) = (&*context.module, self.value(object, context));
        let place = module.place(member.span());
        let symbol = object
            .get_inner_expression()
            .get_identifier_reference()
            .and_then(|it| module.symbol_of(it));
        match (&whole, symbol) {
            (Value::ShaderSources(_), Some(symbol)) => {
                let first = |this: &mut Self| this.property(whole.clone(), name, place);
                let writes = Writes::to_property(module, symbol, name);
                self.after_writes(&writes, member.span().start, context, &first)
            }
            (Value::Unknown, Some(symbol))
                if name == "current" && !module.changed.contains(&(last_name(object), name)) =>
            {
                let first = module
                    .declaration(symbol)
                    .as_variable_declarator()
                    .and_then(|it| it.init.as_ref());
                match first {
                    Some(Expression::CallExpression(call))
                        if last_name(&call.callee) == "useRef" =>
                    {
                        let value = call.arguments.first().and_then(|it| it.as_expression());
                        value.map_or(Value::Unknown, |it| self.value(it, context))
                    }
                    _ => Value::Unknown,
                }
            }
            (Value::Object(..), _) if module.changed.contains(&(last_name(object), name)) => {
                Value::Unknown
            }
            _ => self.property(whole, name, place),
        }
    }

    /// `place` is where it is asked for.
    pub fn property(&mut self, whole: Value<'a>, name: &'a str, place: Span) -> Value<'a> {
        match whole {
            Value::Object(..) => {
                let properties = self.properties(whole);
                match properties.find(name) {
                    Some(property) if !property.may_be_replaced => self.value_of(&property.value),
                    None if !properties.is_open => Value::Nothing,
                    _ => Value::Unknown,
                }
            }
            Value::Class(class, context) => self.class_member(class, name, true, &context),
            Value::This(class, context) => self.class_member(class, name, false, &context),
            Value::Exports(module) => self.export(&module, name, place).unwrap_or(Value::Unknown),
            Value::Text(_) if name == "default" => whole,
            Value::Element(text)
                if ["textContent", "text", "innerHTML", "innerText"].contains(&name) =>
            {
                Value::Text(text)
            }
            Value::ShaderSources(sources) => {
                match STAGE_PROPERTIES.iter().position(|it| *it == name) {
                    Some(stage) => Value::Text(sources[stage].clone()),
                    None => Value::Unknown,
                }
            }
            Value::Outside(mut path) => {
                path.push(name);
                match (&path[..], three::text_at(self.host, self.sources, &path, place)) {
                    (_, Some(text)) => Value::Text(text),
                    ([.., "REVISION"], _) => self.revision_of_three(),
                    (["Math", "PI"], _) => Value::Number(std::f64::consts::PI),
                    _ => Value::Outside(path),
                }
            }
            _ => Value::Unknown,
        }
    }

    /// It is a string, which scripts at once make a number of.
    pub fn revision_of_three(&self) -> Value<'a> {
        self.host.three_revision().map_or(Value::Unknown, |it| Value::Number(it.into()))
    }

    /// A field or a method, unless it is given more than one value.
    fn class_member(
        &mut self,
        class: &'a Class<'a>,
        name: &str,
        is_static: bool,
        context: &Context<'a>,
    ) -> Value<'a> {
        let (module, mut values) = (&*context.module, Vec::new());
        let is_named = |it: &&ClassElement| {
            it.r#static() == is_static
                && it.property_key().is_some_and(|key| key.is_specific_static_name(name))
        };
        for element in class.body.body.iter().filter(is_named) {
            match element {
                ClassElement::PropertyDefinition(field) => values.extend(&field.value),
                ClassElement::MethodDefinition(method) if method.kind.is_method() => {
                    return Value::Function(AstKind::Function(&method.value), context.clone());
                }
                _ => return Value::Unknown,
            }
        }
        if module.changed.iter().any(|&(_, property)| property == name) {
            for assignment in module.kinds().filter_map(|it| it.as_assignment_expression()) {
                let target = assignment.left.as_member_expression();
                let Some(target) = target.filter(|it| it.static_property_name() == Some(name))
                else {
                    continue;
                };
                match (last_name(target.object()), class.span.contains_inclusive(assignment.span)) {
                    ("this", false) => {}
                    ("this", true) if assignment.operator.is_assign() => {
                        values.push(&assignment.right)
                    }
                    _ => return Value::Unknown,
                }
            }
        }
        values.retain(|value| !value.is_null_or_undefined());
        match values[..] {
            [only] => self.value(only, context),
            _ => Value::Unknown,
        }
    }

    /// What `...whole` would copy, or the entries of a `Map`.
    pub fn properties(&mut self, whole: Value<'a>) -> Properties<'a> {
        let mut properties = Properties::default();
        self.add_properties(whole, &mut properties, SPREADS);
        properties
    }

    pub fn properties_of(&mut self, written: &Written<'a>) -> Properties<'a> {
        let mut properties = Properties::default();
        self.spread(written, &mut properties, SPREADS);
        properties
    }

    pub fn spread_into(&mut self, written: &Written<'a>, properties: &mut Properties<'a>) {
        self.spread(written, properties, SPREADS);
    }

    fn spread(&mut self, written: &Written<'a>, properties: &mut Properties<'a>, depth: usize) {
        let (context, Some(depth)) = (&written.context, depth.checked_sub(1)) else {
            return properties.add_unknown();
        };
        let parts: Vec<_> = match written.expression.get_inner_expression() {
            Expression::CallExpression(call) => {
                match (last_name(&call.callee), &call.arguments[..]) {
                    ("assign" | "clone" | "cloneUniforms", arguments) if !arguments.is_empty() => {
                        arguments.iter().map(|it| it.as_expression()).collect()
                    }
                    (
                        "merge" | "mergeUniforms",
                        [oxc_ast::ast::Argument::ArrayExpression(array)],
                    ) => array.elements.iter().map(|it| it.as_expression()).collect(),
                    _ => Vec::new(),
                }
            }
            _ => Vec::new(),
        };
        if parts.is_empty() {
            let whole = self.value_of(written);
            self.add_properties(whole, properties, depth);
        }
        for part in parts {
            match part {
                Some(part) => self.spread(&context.written(part), properties, depth),
                None => properties.add_unknown(),
            }
        }
    }

    fn add_properties(&mut self, whole: Value<'a>, properties: &mut Properties<'a>, depth: usize) {
        match whole {
            Value::Object(object, context) => self.add_written(object, &context, properties, depth),
            Value::Instance(new, context) if last_name(&new.callee) == "Map" => {
                match &new.arguments[..] {
                    [] => {}
                    [oxc_ast::ast::Argument::ArrayExpression(entries)] => {
                        add_entries(entries, &context, properties)
                    }
                    _ => properties.add_unknown(),
                }
            }
            Value::Nothing => {}
            _ => properties.add_unknown(),
        }
    }

    fn add_written(
        &mut self,
        object: &'a ObjectExpression<'a>,
        context: &Context<'a>,
        properties: &mut Properties<'a>,
        depth: usize,
    ) {
        self.bytes_left = self.bytes_left.saturating_sub(object.properties.len() * 16);
        properties.objects.push(context.module.place(object.span));
        for entry in &object.properties {
            match (entry, entry.as_property().and_then(|property| property.key.static_name())) {
                (ObjectPropertyKind::SpreadProperty(spread), _) => {
                    self.spread(&context.written(&spread.argument), properties, depth)
                }
                (ObjectPropertyKind::ObjectProperty(property), Some(name)) => {
                    let key = context.module.place(property.key.span());
                    properties.add(&name, key, context.written(&property.value))
                }
                _ => properties.add_unknown(),
            }
        }
    }
}

fn add_entries<'a>(
    entries: &'a ArrayExpression<'a>,
    context: &Context<'a>,
    properties: &mut Properties<'a>,
) {
    for entry in &entries.elements {
        let pair = match entry.as_expression().map(Expression::get_inner_expression) {
            Some(Expression::ArrayExpression(pair)) => &pair.elements[..],
            _ => &[],
        };
        match pair.iter().filter_map(|it| it.as_expression()).collect::<Vec<_>>()[..] {
            [Expression::StringLiteral(key), value] => {
                properties.add(&key.value, context.module.place(key.span), context.written(value))
            }
            _ => properties.add_unknown(),
        }
    }
}
