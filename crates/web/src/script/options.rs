//! Reads the options of a material that bear on how its shaders are compiled.

use oxc_ast::ast::Expression;
use swizzle_glsl::Precision;

use super::Collector;
use super::materials::Construction;
use super::objects::Properties;
use super::value::{Value, Written};
use crate::material::{Define, Material};
use crate::three;

impl<'a> Collector<'a, '_> {
    pub(super) fn read_options(
        &mut self,
        construction: &Construction<'a>,
        material: &mut Material,
    ) {
        let (options, module) = (&construction.options, self.context.module.clone());
        // Whether the option stays as it is here.
        let text = self.evaluator.sources[module.file].text.clone();
        // It may also be set by a template or an attribute.
        let may_be_given_elsewhere = |key: &str| options.get(key).is_none() && text.contains(key);
        let is_final = |key: &str| {
            construction.call.is_some()
                && !options.is_open
                && !module.mentioned.contains(key)
                && !may_be_given_elsewhere(key)
        };
        let mut option = |key: &str| match options.get(key) {
            Some(written) => self.evaluator.value_of(written),
            None if is_final(key) => Value::Nothing,
            None => Value::Unknown,
        };
        material.is_glsl3 = match option("glslVersion") {
            Value::Text(version) if !version.has_unknown() => Some(version.as_str() == "300 es"),
            Value::Outside(path) if path.ends_with(&["GLSL3"]) => Some(true),
            Value::Outside(path) if path.ends_with(&["GLSL1"]) => Some(false),
            Value::Nothing => Some(false),
            _ => None,
        };
        material.has_vertex_colors = option("vertexColors").is_truthy();
        if let Value::Text(name) = option("precision") {
            material.precision = match name.as_str() {
                "mediump" => Some(Precision::Medium),
                "lowp" => Some(Precision::Low),
                _ => None,
            };
        }
        if let Value::Outside(path) = option("side") {
            let sides = [("DoubleSide", three::DOUBLE_SIDE), ("BackSide", three::BACK_SIDE)];
            material
                .features
                .extend(sides.iter().filter(|it| path.ends_with(&[it.0])).map(|it| (it.1, "side")));
        }
        for (key, feature) in three::OPTIONS {
            if option(key).is_truthy() == Some(true) {
                material.features.push((feature, key));
            }
        }
        material.has_no_extensions = is_final("extensions") && options.get("extensions").is_none();
        let extensions = self.properties_under(options, "extensions");
        for (key, feature) in three::EXTENSION_OPTIONS {
            if extensions
                .get(key)
                .is_some_and(|it| self.evaluator.value_of(it).is_truthy() == Some(true))
            {
                material.features.push((feature, key));
            }
        }
        let defines = self.properties_under(options, "defines");
        material.has_all_defines = is_final("defines") && !defines.is_open;
        material.defines = self.defines(defines);
    }

    pub(super) fn properties_under(
        &mut self,
        options: &Properties<'a>,
        key: &str,
    ) -> Properties<'a> {
        options.get(key).map(|it| self.evaluator.properties_of(it)).unwrap_or_default()
    }

    pub(super) fn defines(&mut self, properties: Properties<'a>) -> Vec<Define> {
        let define = |property: super::objects::Property<'a>| {
            let value = match self.one_value_of(&property.value) {
                Value::Flag(false) => return None,
                value => self.evaluator.text_of(value, property.value.place()),
            };
            Some(Define { name: property.name, value, span: property.key })
        };
        properties.into_latest().filter_map(define).collect()
    }

    /// Of `choice ? 1 : 2`, either is a value that the program may give.
    fn one_value_of(&mut self, written: &Written<'a>) -> Value<'a> {
        match (self.evaluator.value_of(written), written.expression.get_inner_expression()) {
            (Value::Unknown, Expression::ConditionalExpression(choice)) => {
                self.evaluator.value(&choice.consequent, &written.context)
            }
            (value, _) => value,
        }
    }
}
