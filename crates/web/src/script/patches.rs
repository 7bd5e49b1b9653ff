//! Applies each `onBeforeCompile` to the shaders of the built-in material that it is for.

use std::rc::Rc;

use oxc_ast::AstKind;
use oxc_ast::ast::{Class, Expression, JSXAttributeValue};
use oxc_semantic::SymbolId;
use oxc_span::GetSpan;
use rustc_hash::FxHashSet;
use swizzle_core::Span;

use super::Collector;
use super::callees::Callee;
use super::evaluate::Observations;
use super::materials::STAGES;
use super::module::last_name;
use super::objects::{Properties, STAGE_PROPERTIES};
use super::value::{Argument, Context, Value, parameters_of};
use super::variables::Writes;
use crate::engine::{Engine, UniformStyle};
use crate::material::{Define, EngineChoice, Material, Obstacle, Patch, Shader, Uniforms};
use crate::text::Text;
use crate::three::{self, BUILT_INS, BuiltIn};
use crate::words::{has_main, is_balanced};
use crate::{MaterialKind, bundler, codes};

const HOOK: &str = "onBeforeCompile";

/// A function that changes the shaders of its first parameter.
struct Hook<'a> {
    function: AstKind<'a>,
    context: Context<'a>,
    parameter: SymbolId,
    /// Where the script gives it to a material, or else where it stands.
    place: Span,
    /// The name of the material's class, if the script shows it.
    class: Option<&'a str>,
    /// Whether it is seen to be some material's `onBeforeCompile`.
    is_attached: bool,
}

impl<'a> Hook<'a> {
    /// `None` if the function changes no shader.
    fn new(function: AstKind<'a>, context: Context<'a>, place: Span) -> Option<Self> {
        let first = parameters_of(function)?.items.first()?.pattern.get_binding_identifier()?;
        let parameter = first.symbol_id.get()?;
        let changes = |it: &&str| !Writes::to_property(&context.module, parameter, it).is_empty();
        let is_hook = STAGE_PROPERTIES.iter().any(changes);
        is_hook.then_some(Hook {
            function,
            context,
            parameter,
            place,
            class: None,
            is_attached: false,
        })
    }
}

/// One material's shaders after a hook.
struct Outcome {
    built_in: &'static BuiltIn,
    texts: [Text; 2],
    observations: Observations,
}

impl<'a> Collector<'a, '_> {
    pub(super) fn add_patches(&mut self) {
        let module = self.context.module.clone();
        if !module.program.source_text.contains(HOOK)
            && !module.changed.iter().any(|it| STAGE_PROPERTIES.contains(&it.1))
        {
            return;
        }
        let mut seen = FxHashSet::default();
        for kind in module.kinds() {
            if let Some((Value::Function(function, context), class)) = self.attachment(kind) {
                seen.insert((context.module.file, function.node_id()));
                if let Some(hook) = Hook::new(function, context, module.place(kind.span())) {
                    match self.own_shaders_patched_by(kind) {
                        Some(shaders) => self.report_missed_in_own(&hook, shaders),
                        None => self.add_hook(Hook { class, is_attached: true, ..hook }),
                    }
                }
            }
        }
        for function in module.kinds().filter(|it| !seen.contains(&(module.file, it.node_id()))) {
            if let Some(hook) =
                Hook::new(function, self.context.clone(), module.place(function.span()))
            {
                self.add_hook(hook);
            }
        }
    }

    /// The shaders that the script itself has given to the material whose hook `kind` sets.
    fn own_shaders_patched_by(&mut self, kind: AstKind<'a>) -> Option<[Text; 2]> {
        let target = kind.as_assignment_expression()?.left.as_member_expression()?.object();
        let Value::Instance(new, context) = self.evaluator.value(target, &self.context.clone())
        else {
            return None;
        };
        let construction = Some(context.module.place(new.span));
        let material = self.script.materials.iter().find(|it| it.construction == construction)?;
        let [vertex, fragment] = &material.shaders[..] else { return None };
        Some([vertex.text.clone(), fragment.text.clone()])
    }

    fn report_missed_in_own(&mut self, hook: &Hook<'a>, shaders: [Text; 2]) {
        // A bundler may put in what is searched for, and so may the script after the constructor.
        let is_changed = hook.context.module.changed.iter().any(|&(object, property)| {
            STAGE_PROPERTIES.contains(&property)
                && object != hook.context.module.semantic.scoping().symbol_name(hook.parameter)
        });
        let is_bundled =
            |it: &Text| bundler::is_needed_by(it.as_str()) || it.as_str().contains("#include \"");
        if is_changed || shaders.iter().any(is_bundled) {
            return;
        }
        for (_, place) in self.run(hook, shaders).1.missed_searches {
            let message = "the material's shader does not have this text";
            self.script.diagnostics.push(codes::PATCH_MATCHES_NOTHING.at(place, message));
        }
    }

    /// The function that `kind` makes a material's `onBeforeCompile`, and that material's class.
    fn attachment(&mut self, kind: AstKind<'a>) -> Option<(Value<'a>, Option<&'a str>)> {
        let (context, module) = (self.context.clone(), self.context.module.clone());
        let own_class = |this: &mut Self| this.base_class(module.class_around(kind)?, &context);
        let (function, class) = match kind {
            AstKind::AssignmentExpression(it) => {
                let target = it
                    .left
                    .as_member_expression()
                    .filter(|it| it.static_property_name() == Some(HOOK))?;
                (&it.right, self.class_of(target.object()))
            }
            AstKind::MethodDefinition(it) if it.key.is_specific_static_name(HOOK) => {
                return Some((
                    Value::Function(AstKind::Function(&it.value), context.clone()),
                    own_class(self),
                ));
            }
            AstKind::PropertyDefinition(it) if it.key.is_specific_static_name(HOOK) => {
                (it.value.as_ref()?, own_class(self))
            }
            AstKind::ObjectProperty(it) if it.key.is_specific_static_name(HOOK) => {
                let new = module.parent(module.parent(kind)).as_new_expression();
                (&it.value, new.map(|new| Callee::of(&module, &new.callee).name()))
            }
            AstKind::JSXAttribute(it) if it.is_identifier(HOOK) => {
                let Some(JSXAttributeValue::ExpressionContainer(value)) = &it.value else {
                    return None;
                };
                let element = module.parent(kind).as_jsx_opening_element()?;
                (
                    value.expression.as_expression()?,
                    Some(Callee::of_element(module.text(element.name.span())).name()),
                )
            }
            _ => return None,
        };
        Some((self.evaluator.value(function, &context), class))
    }

    fn class_of(&mut self, material: &'a Expression<'a>) -> Option<&'a str> {
        match self.evaluator.value(material, &self.context.clone()) {
            Value::Instance(new, context) => self.class_named_by(&new.callee, &context),
            Value::This(class, context) => self.base_class(class, &context),
            _ => None,
        }
    }

    fn class_named_by(
        &mut self,
        callee: &'a Expression<'a>,
        context: &Context<'a>,
    ) -> Option<&'a str> {
        match self.evaluator.value(callee, context) {
            Value::Outside(path) => path.last().copied(),
            Value::Class(class, context) => {
                Some(Callee::of(&context.module, &class.heritage.as_ref()?.expression).name())
            }
            _ => None,
        }
    }

    fn base_class(&mut self, class: &'a Class<'a>, context: &Context<'a>) -> Option<&'a str> {
        self.class_named_by(&class.heritage.as_ref()?.expression, context)
    }

    fn add_hook(&mut self, hook: Hook<'a>) {
        let Hook { function, place, class, is_attached, .. } = hook;
        let known = class.and_then(BuiltIn::of_class);
        // Any other class has shaders of its own.
        if known.is_none() && class.is_some_and(|it| it.ends_with("Material")) {
            return;
        }
        let candidates = known.map_or(&BUILT_INS[..], std::slice::from_ref);
        let mut outcomes = Vec::new();
        for built_in in candidates {
            outcomes.extend(self.apply(&hook, built_in));
            if outcomes.last().is_some_and(|it| it.observations.missed_searches.is_empty()) {
                break;
            }
        }
        let is_missed_by_all = |search: &(String, Span)| {
            outcomes.iter().all(|it| it.observations.missed_searches.contains(search))
        };
        let Some(best) =
            (0..outcomes.len()).min_by_key(|&it| outcomes[it].observations.missed_searches.len())
        else {
            if is_attached {
                self.give_up(place.slice(0, 0), Obstacle::ThreeNotInstalled);
            }
            return;
        };
        let missed = &outcomes[best].observations.missed_searches;
        if !is_attached
            && (!missed.is_empty()
                || !hook.context.module.text(function.span()).contains("#include <"))
        {
            return;
        }
        for (search, span) in missed.iter().filter(|it| is_missed_by_all(it)) {
            let class = known.map(|it| it.class);
            self.script.diagnostics.push(three::missed_search(
                self.evaluator.host,
                search,
                *span,
                class,
            ));
        }
        self.add_patched(&hook, outcomes.swap_remove(best));
    }

    /// `None` if the installed release does not have the material.
    fn apply(&mut self, hook: &Hook<'a>, built_in: &'static BuiltIn) -> Option<Outcome> {
        let evaluator = &mut self.evaluator;
        let [vertex, fragment] = STAGES
            .map(|it| built_in.text(evaluator.host, evaluator.sources, it, hook.place.slice(0, 0)));
        let (texts, observations) = self.run(hook, [vertex?, fragment?]);
        Some(Outcome { built_in, texts, observations })
    }

    /// What the hook makes of a vertex and a fragment shader.
    fn run(&mut self, hook: &Hook<'a>, shaders: [Text; 2]) -> ([Text; 2], Observations) {
        let (evaluator, sources) = (&mut self.evaluator, Rc::new(shaders));
        let context = hook
            .context
            .calling(hook.function, vec![Argument::Given(Value::ShaderSources(sources.clone()))]);
        evaluator.observations = Observations::default();
        let texts = [0, 1].map(|stage| {
            let writes =
                Writes::to_property(&context.module, hook.parameter, STAGE_PROPERTIES[stage]);
            let first = |_: &mut _| Value::Text(sources[stage].clone());
            let value =
                evaluator.after_writes(&writes, hook.function.span().end - 1, &context, &first);
            evaluator.text_of(value, hook.place)
        });
        let mut observations = std::mem::take(&mut evaluator.observations);
        observations.missed_searches.sort();
        observations.missed_searches.dedup();
        (texts, observations)
    }

    fn add_patched(&mut self, hook: &Hook<'a>, Outcome { built_in, texts, observations }: Outcome) {
        let (module, mut shaders) = (&*hook.context.module, Vec::new());
        for (stage, text) in STAGES.into_iter().zip(texts) {
            if has_main(text.as_str()) && (!text.has_unknown() || is_balanced(text.as_str())) {
                self.take(&text);
                shaders.push(Shader { stage, text });
            } else {
                self.give_up(hook.place.slice(0, 0), Obstacle::UnknownText);
            }
        }
        let is_handed_on =
            module.references(hook.parameter).count() > module.members_of(hook.parameter).count();
        let is_class_known = hook.class.and_then(BuiltIn::of_class).is_some();
        let own_defines = built_in.defines.iter().map(|&(name, value)| Define {
            name: name.into(),
            value: Text::made(hook.place, value),
            span: hook.place,
        });
        let mut defines: Vec<_> = own_defines.collect();
        let added = self.additions_to(hook, "defines");
        defines.extend(
            self.defines(added)
                .into_iter()
                .filter(|it| built_in.defines.iter().all(|own| own.0 != it.name)),
        );
        let uniforms = self.additions_to(hook, "uniforms");
        let entries =
            self.uniform_entries(uniforms, UniformStyle::Boxed, module.place(hook.function.span()));
        let is_final = hook.is_attached && !is_handed_on && !observations.has_unknown_replacement;
        self.script.materials.push(Material {
            uniforms: (shaders.len() == 2 && is_final)
                .then_some(Uniforms { entries, is_complete: false }),
            shaders,
            engine: Some(EngineChoice {
                engine: Engine::three(),
                reason: format!("it is an `{HOOK}`"),
            }),
            kind: Some(MaterialKind::Shader),
            construction: Some(hook.place),
            is_final,
            is_glsl3: None,
            defines,
            patch: Some(Patch {
                built_in,
                is_class_known,
                has_conditions: observations.has_conditions,
            }),
            ..Material::default()
        });
    }

    /// What the hook puts into `shader.uniforms` or `shader.defines`, whatever the conditions.
    fn additions_to(&mut self, hook: &Hook<'a>, property: &str) -> Properties<'a> {
        let (context, module, mut added) =
            (&hook.context, &*hook.context.module, Properties::default());
        for (whole, _) in module.members_of(hook.parameter).filter(|it| it.1 == property) {
            let is_unconditional = module
                .ancestors(whole)
                .take_while(|it| it.node_id() != hook.function.node_id())
                .all(|it| it.as_if_statement().is_none());
            match (module.parent(whole), module.parent(module.parent(whole))) {
                // A define under a condition is only one that a script may set.
                _ if property == "defines" && !is_unconditional => {}
                (AstKind::StaticMemberExpression(key), AstKind::AssignmentExpression(it))
                    if it.left.span() == key.span =>
                {
                    added.add(
                        &key.property.name,
                        module.place(key.property.span),
                        context.written(&it.right),
                    )
                }
                (AstKind::AssignmentExpression(it), _) if it.left.span() == whole.span() => {
                    self.evaluator.spread_into(&context.written(&it.right), &mut added)
                }
                (AstKind::CallExpression(call), _) if last_name(&call.callee) == "assign" => {
                    for part in call.arguments.iter().skip(1).filter_map(|it| it.as_expression()) {
                        self.evaluator.spread_into(&context.written(part), &mut added);
                    }
                }
                _ => {}
            }
        }
        added
    }
}
