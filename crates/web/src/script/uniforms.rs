//! Reads the `uniforms` of a material: their keys, and what kind of value each has.

use oxc_ast::AstKind;
use oxc_ast::ast::Expression;
use oxc_span::GetSpan;
use swizzle_core::Span;

use super::Collector;
use super::materials::Construction;
use super::module::last_name;
use super::objects::Properties;
use super::value::{Value, Written};
use crate::engine::{Engine, UniformStyle};
use crate::material::{UniformEntry, Uniforms, ValueKind};

fn kind_of(value: &Value) -> Option<ValueKind> {
    let Value::Instance(new, _) = value else {
        return matches!(value, Value::Number(_)).then_some(ValueKind::Number);
    };
    Some(match last_name(&new.callee) {
        "Vector2" | "Vec2" => ValueKind::Vector(2),
        "Vector3" | "Vec3" => ValueKind::Vector(3),
        "Vector4" | "Vec4" => ValueKind::Vector(4),
        "Color" => ValueKind::Color,
        "Matrix3" | "Mat3" => ValueKind::Matrix(3),
        "Matrix4" | "Mat4" => ValueKind::Matrix(4),
        _ => return None,
    })
}

/// As in `time: { name: 'uTime', value: 0 }`, where the key is only the script's word for it.
fn has_own_name(uniform: &Expression) -> bool {
    let Expression::ObjectExpression(object) = uniform else { return false };
    object
        .properties
        .iter()
        .filter_map(|it| it.as_property())
        .any(|it| it.key.is_specific_static_name("name"))
}

impl<'a> Collector<'a, '_> {
    /// As in `const ballUniforms = { … }`, `uniforms: { … }` and `setUniforms(program, { … })`.
    pub(super) fn add_uniform_objects(&mut self) {
        let module = self.context.module.clone();
        for object in module.kinds().filter_map(|it| it.as_object_expression()) {
            let name = match module.with_holder(AstKind::ObjectExpression(object)).1 {
                AstKind::VariableDeclarator(it) => it.id.span(),
                AstKind::ObjectProperty(it) => it.key.span(),
                AstKind::AssignmentExpression(it) => it.left.span(),
                AstKind::CallExpression(it) => it.callee.span(),
                _ => continue,
            };
            let last_word = module.text(name).rsplit('.').next().unwrap_or_default();
            if !last_word.contains("niforms") {
                continue;
            }
            let keys = object.properties.iter().filter_map(|it| it.as_property());
            let keys = keys.filter(|it| !has_own_name(&it.value)).map(|it| &it.key);
            let entries = keys.filter_map(|key| {
                let (name, key) = (key.static_name()?.into_owned(), module.place(key.span()));
                // A key that the script reads back may be there for the script.
                let is_own = !module.mentioned.contains(&*name);
                Some(UniformEntry { name, key, is_own, value: None })
            });
            self.script.uniform_objects.push(entries.collect());
        }
    }

    /// An object that is not seen to reach an engine is read if it is written as Three.js wants it.
    pub(super) fn read_uniforms(
        &mut self,
        construction: &Construction<'a>,
        engine: Option<&Engine>,
    ) -> Option<Uniforms> {
        let style = engine.map_or(Some(UniformStyle::Boxed), |engine| engine.uniforms)?;
        let (options, module) = (&construction.options, self.context.module.clone());
        if style == UniformStyle::Grouped {
            let properties = self.grouped_uniforms(construction.node)?;
            return Some(Uniforms {
                entries: self.uniform_entries(properties, style, Span::NONE),
                is_complete: false,
            });
        }
        let properties = self.properties_under(options, "uniforms");
        let is_replaced = module.changed.iter().any(|&(object, property)| {
            object == "uniforms" && property.is_empty() || property == "uniforms"
        });
        let is_given = options.get("uniforms").is_some() || !module.mentioned.contains("uniforms");
        let is_complete = construction.call.is_some()
            && is_given
            && !options.is_open
            && !properties.is_open
            && !is_replaced;
        let own =
            options.get("uniforms").map_or(Span::NONE, |it| self.extent_of_own(it, construction));
        Some(Uniforms { entries: self.uniform_entries(properties, style, own), is_complete })
    }

    /// The members of each group in the `resources` that stand beside `program`.
    fn grouped_uniforms(&mut self, program: AstKind<'a>) -> Option<Properties<'a>> {
        let (context, module) = (self.context.clone(), self.context.module.clone());
        let uses = module.variable_given(program).into_iter().flat_map(|it| module.references(it));
        let holder = uses
            .chain([program])
            .find_map(|it| module.parent(module.parent(it)).as_object_expression())?;
        let options = self.evaluator.properties(Value::Object(holder, context));
        let mut members = Properties::default();
        for group in self.properties_under(&options, "resources").known {
            self.evaluator.spread_into(&group.value, &mut members);
        }
        Some(members)
    }

    /// Where the keys stand that only this material can have: in the place that makes it, or in
    /// the object of a variable that is given to nothing else.
    fn extent_of_own(&self, written: &Written<'a>, construction: &Construction<'a>) -> Span {
        let module = &written.context.module;
        let name = written.expression.get_inner_expression().get_identifier_reference();
        match name.and_then(|name| module.symbol_of(name)) {
            Some(variable)
                if module.references(variable).count()
                    == module.members_of(variable).count() + 1 =>
            {
                module.place(module.declaration(variable).span())
            }
            _ => self.context.module.place(construction.node.span()),
        }
    }

    pub(super) fn uniform_entries(
        &mut self,
        properties: Properties<'a>,
        style: UniformStyle,
        own: Span,
    ) -> Vec<UniformEntry> {
        let mut entries = Vec::new();
        for property in properties.into_latest() {
            let value = match style {
                UniformStyle::Boxed | UniformStyle::Grouped => self.unboxed(&property.value),
                UniformStyle::Bare => Some(property.value.clone()),
            };
            let mut kind_at =
                |it: &Written<'a>| Some((kind_of(&self.evaluator.value_of(it))?, it.place()));
            let kind = match &value {
                Some(value) => kind_at(value),
                None => kind_at(&property.value).map(|(_, place)| (ValueKind::Unboxed, place)),
            };
            // A number often holds the place of a value that is set before the first frame.
            let is_set_later = self.context.module.mentioned.contains(&*property.name);
            entries.push(UniformEntry {
                value: kind.filter(|(kind, _)| *kind != ValueKind::Number || !is_set_later),
                is_own: own.contains(property.key),
                key: property.key,
                name: property.name,
            });
        }
        entries
    }

    /// The `x` of `{ value: x }` and of `new Uniform(x)`.
    fn unboxed(&mut self, written: &Written<'a>) -> Option<Written<'a>> {
        match self.evaluator.value_of(written) {
            Value::Instance(new, context) if last_name(&new.callee) == "Uniform" => {
                Some(context.written(new.arguments.first()?.as_expression()?))
            }
            object @ Value::Object(..) => self.evaluator.properties(object).get("value").cloned(),
            _ => None,
        }
    }
}
