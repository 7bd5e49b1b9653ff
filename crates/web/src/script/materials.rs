//! Makes materials of the calls, elements and objects that hand shaders to an engine.

use oxc_ast::AstKind;
use oxc_ast::ast::{
    Argument, Expression, JSXAttributeItem, JSXAttributeValue, JSXOpeningElement, ObjectExpression,
};
use oxc_span::GetSpan;
use swizzle_core::Span;
use swizzle_glsl::Stage;

use super::Collector;
use super::callees::Callee;
use super::objects::{Properties, STAGE_PROPERTIES};
use super::value::Value;
use crate::MaterialKind;
use crate::engine::{Call, ENGINES, Engine};
use crate::material::{EngineChoice, Material, Obstacle, Shader};
use crate::words::{has_main, is_balanced, is_plainly_glsl, looks_like_code};

pub const STAGES: [Stage; 2] = [Stage::Vertex, Stage::Fragment];
/// The keys under which libraries take a vertex and a fragment shader.
const STAGE_KEYS: [[&str; 2]; 6] = [
    STAGE_PROPERTIES,
    ["vertex", "fragment"],
    ["vert", "frag"],
    ["vs", "fs"],
    ["vertexSource", "fragmentSource"],
    ["vertexShaderSource", "fragmentShaderSource"],
];

/// A place where a script may be making a material.
pub struct Construction<'a> {
    pub node: AstKind<'a>,
    pub options: Properties<'a>,
    /// `None` for an object that is not seen to reach an engine.
    pub call: Option<(&'static Engine, &'static Call)>,
}

impl Construction<'_> {
    /// Whether it is `super(…)`.
    pub fn is_of_subclass(&self) -> bool {
        self.node.as_call_expression().is_some_and(|it| matches!(it.callee, Expression::Super(_)))
    }
}

fn has_stage_key(object: &ObjectExpression) -> bool {
    let keys = object.properties.iter().filter_map(|it| it.as_property()?.key.static_name());
    keys.into_iter().any(|key| STAGE_KEYS.as_flattened().contains(&&*key))
}

impl<'a> Collector<'a, '_> {
    pub(super) fn add_materials(&mut self) {
        let module = self.context.module.clone();
        for kind in module.kinds() {
            match kind {
                AstKind::NewExpression(new) => self.add_call(kind, &new.callee, &new.arguments),
                AstKind::CallExpression(call) if matches!(call.callee, Expression::Super(_)) => {
                    if let Some(parent) =
                        module.class_around(kind).and_then(|it| it.heritage.as_ref())
                    {
                        self.add_call(kind, &parent.expression, &call.arguments);
                    }
                }
                AstKind::CallExpression(call) => self.add_call(kind, &call.callee, &call.arguments),
                AstKind::JSXOpeningElement(element) => self.add_element(element),
                _ => {}
            }
        }
        for object in module.kinds().filter_map(|it| it.as_object_expression()) {
            if has_stage_key(object) && !self.used_objects.contains(&module.place(object.span)) {
                let options =
                    self.evaluator.properties(Value::Object(object, self.context.clone()));
                self.add(Construction {
                    node: AstKind::ObjectExpression(object),
                    options,
                    call: None,
                });
            }
        }
    }

    fn meaning_of(&self, callee: &Callee) -> Option<(&'static Engine, &'static Call)> {
        callee.meaning(self.script.engine.as_ref().map(|it| it.engine), self.evaluator.host)
    }

    fn add_call(
        &mut self,
        node: AstKind<'a>,
        callee: &'a Expression<'a>,
        arguments: &'a [Argument<'a>],
    ) {
        let Some((engine, call)) = self.meaning_of(&Callee::of(&self.context.module, callee))
        else {
            return;
        };
        let context = self.context.clone();
        let argument = |position: Option<usize>| {
            Some(context.written(arguments.get(position?)?.as_expression()?))
        };
        let mut options = match argument(call.options) {
            Some(options) => self.evaluator.properties_of(&options),
            None => Properties::default(),
        };
        let mut shaders = [argument(call.vertex), argument(call.fragment)];
        if let Some(Value::Array(pair, context)) =
            argument(call.pair).map(|it| self.evaluator.value_of(&it))
            && let [vertex, fragment] = &pair.elements[..]
        {
            shaders = [vertex, fragment].map(|it| Some(context.written(it.as_expression()?)));
        }
        let given = STAGE_PROPERTIES
            .into_iter()
            .zip(shaders)
            .chain([("uniforms", argument(call.uniforms))]);
        for (name, value) in given {
            // The same class may also take an object of options first.
            if let Some(value) = value.filter(|it| {
                name == "uniforms" || !matches!(it.expression, Expression::ObjectExpression(_))
            }) {
                options.add(name, value.place(), value);
            }
        }
        self.add(Construction { node, options, call: Some((engine, call)) });
    }

    /// `<shaderMaterial vertexShader={…} />`, as React Three Fiber has it.
    fn add_element(&mut self, element: &'a JSXOpeningElement<'a>) {
        let (context, mut options) = (self.context.clone(), Properties::default());
        let callee = Callee::of_element(context.module.text(element.name.span()));
        let call = self.meaning_of(&callee).filter(|(_, call)| call.options == Some(0));
        let has_shader = |item: &JSXAttributeItem| {
            item.as_attribute()
                .is_some_and(|it| STAGE_PROPERTIES.iter().any(|key| it.is_identifier(key)))
        };
        if call.is_none() && !element.attributes.iter().any(has_shader) {
            return;
        }
        for item in &element.attributes {
            let attribute = match item {
                JSXAttributeItem::Attribute(attribute) => attribute,
                JSXAttributeItem::SpreadAttribute(spread) => {
                    self.evaluator.spread_into(&context.written(&spread.argument), &mut options);
                    continue;
                }
            };
            let (name, key) = (
                context.module.text(attribute.name.span()),
                context.module.place(attribute.name.span()),
            );
            let value = match &attribute.value {
                Some(JSXAttributeValue::ExpressionContainer(container)) => {
                    container.expression.as_expression()
                }
                _ => None,
            };
            match (name, value) {
                ("args", Some(Expression::ArrayExpression(arguments))) => {
                    if let Some(first) =
                        arguments.elements.first().and_then(|it| it.as_expression())
                    {
                        self.evaluator.spread_into(&context.written(first), &mut options);
                    }
                }
                (_, Some(value)) if name != "args" && !name.contains('-') => {
                    options.add(name, key, context.written(value))
                }
                _ => options.is_open = true,
            }
        }
        self.add(Construction { node: AstKind::JSXOpeningElement(element), options, call });
    }

    fn add(&mut self, construction: Construction<'a>) {
        let Construction { options, call, node } = &construction;
        // The script's other shaders are likely to reach such a call too, in a way that is not followed.
        if self.script.engine.is_none() && call.is_some_and(|it| it.0.is_on_three() && it.1.unique)
        {
            let reason = "the script makes one of its materials".to_owned();
            self.script.engine = Some(EngineChoice { engine: Engine::three(), reason });
        }
        let Some(keys) =
            STAGE_KEYS.iter().find(|keys| keys.iter().any(|key| options.get(key).is_some()))
        else {
            return;
        };
        self.used_objects.extend(&options.objects);
        self.evaluator.observations = Default::default();
        let (mut shaders, mut has_unknown_stage) = (Vec::new(), false);
        for (key, stage) in keys.iter().zip(STAGES) {
            let Some(written) = options.get(key) else {
                // The script may set it later.
                has_unknown_stage |= self.context.module.program.source_text.contains(&key[1..]);
                continue;
            };
            let value = self.evaluator.value_of(written);
            let is_users = matches!(value, Value::Unknown | Value::Text(_));
            let text = self.evaluator.text_of(value, written.place());
            let code = text.as_str();
            let is_shader = match call {
                Some((engine, _))
                    if *keys == STAGE_PROPERTIES && engine.name == Engine::three().name =>
                {
                    looks_like_code(code)
                }
                _ => {
                    (has_main(code)
                        || call.is_some_and(|it| it.0.is_entered_in(code))
                        || Engine::shown_by(code, |_| false).is_some())
                        && is_balanced(code)
                        && (call.is_some() || *keys == STAGE_PROPERTIES || is_plainly_glsl(code))
                }
            };
            has_unknown_stage |= !is_shader;
            if is_shader {
                shaders.push(Shader { stage, text });
            } else if text.is_unknown()
                && is_users
                && (call.is_some_and(|it| it.1.pair.is_none()) || *keys == STAGE_PROPERTIES)
            {
                self.give_up(written.place(), Obstacle::UnknownText);
            }
        }
        let is_repeated =
            |shader: &Shader| shader.text.origins().all(|it| self.taken.contains(&it.start));
        if shaders.is_empty() || call.is_none() && shaders.iter().all(is_repeated) {
            return;
        }
        shaders.iter().for_each(|shader| self.take(&shader.text));
        let observations = std::mem::take(&mut self.evaluator.observations);
        let place = self.context.module.place(node.span());
        let mut material = Material {
            shaders,
            engine: self.engine_of(&construction, place),
            kind: call
                .filter(|it| it.0.is_on_three())
                .map(|it| if it.1.raw { MaterialKind::Raw } else { MaterialKind::Shader }),
            construction: Some(place),
            is_final: call.is_some()
                && !observations.has_unknown_replacement
                && !self.is_changed_later(&construction),
            ..Material::default()
        };
        self.read_options(&construction, &mut material);
        material.uniforms = self.read_uniforms(&construction, material.engine());
        // The stage that is not known may be the one that has a uniform.
        let entries = material.uniforms.iter_mut().flat_map(|it| &mut it.entries);
        entries.for_each(|entry| entry.is_own &= !has_unknown_stage);
        self.script.materials.push(material);
    }

    fn engine_of(&self, construction: &Construction, place: Span) -> Option<EngineChoice> {
        let by_option = ENGINES.iter().find_map(|engine| {
            let option =
                engine.option_signs.iter().find(|it| construction.options.get(it).is_some())?;
            Some(EngineChoice { engine, reason: format!("it has the option `{option}`") })
        });
        by_option.or_else(|| {
            let (engine, call) = construction.call?;
            let line = self.evaluator.sources.location(place)?.line;
            Some(EngineChoice {
                engine,
                reason: format!("the script calls `{}` at line {line}", call.name),
            })
        })
    }

    /// Whether the script gives the material other shaders, patches them, or lets a function do so.
    fn is_changed_later(&self, construction: &Construction<'a>) -> bool {
        let module = &self.context.module;
        let name = match module.with_holder(construction.node).1 {
            AstKind::VariableDeclarator(it) => module.text(it.id.span()),
            AstKind::AssignmentExpression(it) => match it.left.as_member_expression() {
                Some(member) => member.static_property_name().unwrap_or_default(),
                None => module.text(it.left.span()),
            },
            _ => "this",
        };
        let is_handed_on = |call: &oxc_ast::ast::CallExpression<'a>| {
            let takes_it =
                matches!(&call.arguments[..], [first, ..] if module.text(first.span()) == name);
            takes_it
                && call.callee.is_identifier_reference()
                && (name != "this" || construction.is_of_subclass())
        };
        let has_hook =
            |class: &oxc_ast::ast::Class| module.text(class.span).contains("onBeforeCompile");
        ["vertexShader", "fragmentShader", "onBeforeCompile"]
            .iter()
            .any(|it| module.changed.contains(&(name, it)))
            || construction.options.get("onBeforeCompile").is_some()
            || module.kinds().filter_map(|it| it.as_call_expression()).any(is_handed_on)
            || construction.is_of_subclass()
                && module.class_around(construction.node).is_some_and(has_hook)
    }
}
