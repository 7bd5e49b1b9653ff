//! What the binder has to say and to offer at an editor's cursor.

use swizzle_core::index::{Call, Completion, Hover, Index, NameKind, Signature};
use swizzle_core::{LetterSet, Selector, Span, SwizzleRules};
use swizzle_graph::Wire;
use swizzle_graph::catalog::{Class, Enumeration, Namespace, Pins, PropertyType};

use super::calls::{Given, Key};
use super::intrinsics::{self, Intrinsic};
use super::{Binder, textures};
use crate::syntax::KEYWORDS;
use crate::syntax::tree::*;
use crate::types::{Scalar, Type, WORDS};

/// The keywords, types, functions and namespaces that need no declaration.
pub fn built_in_names() -> Vec<Completion> {
    let numbers = Scalar::ALL
        .into_iter()
        .flat_map(|scalar| (1..5).map(move |width| Type::Number(scalar, width).name()));
    let types = numbers
        .chain(WORDS.map(|word| word.0.into()))
        .map(|name| Completion::new(name, NameKind::Type, ""));
    let keywords = KEYWORDS.iter().map(|&word| Completion::new(word, NameKind::Keyword, ""));
    let functions = intrinsics::ALL
        .iter()
        .map(|f| Completion::new(f.name, NameKind::Function, intrinsic_signature(f).to_string()));
    types
        .chain(keywords)
        .chain(functions)
        .chain([Completion::new("UE", NameKind::Namespace, "Unreal's nodes")])
        .collect()
}

fn intrinsic_signature(intrinsic: &Intrinsic) -> Signature {
    let parameters = intrinsic.parameters.iter().map(|&name| name.into()).collect();
    Signature {
        head: intrinsic.name.into(),
        parameters,
        documentation: intrinsic.documentation.into(),
    }
}

/// Each pin and property of a class, with its type.
fn class_arguments(class: &Class) -> Vec<Completion> {
    let pins = class
        .pins
        .inputs
        .iter()
        .map(|pin| Completion::new(&*pin.name, NameKind::Parameter, pin.ty.name()));
    let properties = class.properties.iter().map(|property| {
        let ty = match &property.ty {
            PropertyType::Enum(_) => "enum".into(),
            other => format!("{other:?}").to_lowercase(),
        };
        Completion::new(&*property.name, NameKind::Field, format!("const {ty}"))
    });
    pins.chain(properties).collect()
}

/// The swizzles that go on from what has been typed.
fn swizzles(typed: &str, scalar: Scalar, width: u8) -> Vec<Completion> {
    let choice = |letters: String| {
        let ty = Type::Number(scalar, letters.len() as u8);
        Completion::new(letters, NameKind::Swizzle, ty.name())
    };
    SwizzleRules::DREAMSHADER.continuations(typed, width).map(choice).collect()
}

impl<'a> Binder<'a> {
    /// Offers a signature, if the cursor is between the call's parentheses.
    fn offer(
        &self,
        index: &mut Index,
        signature: Signature,
        names: Vec<Completion>,
        arguments: &[Given],
        span: Span,
    ) {
        let text = self.sources.text(span);
        let is_closed =
            text.ends_with(')') && text.matches('(').count() == text.matches(')').count();
        let start = span.start + text.find('(').unwrap_or(0) as u32 + 1;
        let inside =
            Span::new(start, if is_closed { span.end - 1 } else { self.past_spaces(span.end) });
        if index.is_at(inside) {
            let position = arguments
                .iter()
                .filter(|given| self.past_spaces(self.span(given.value).end) < index.cursor)
                .count();
            let position = position.min(arguments.len().saturating_sub(1));
            let named = arguments.get(position).and_then(|given| {
                names.iter().position(|name| given.key == Key::Name(&name.label))
            });
            index.offer_call(Call {
                span: inside,
                signatures: vec![signature],
                parameter: named.unwrap_or(position),
                argument_names: names,
            });
        }
    }

    fn past_spaces(&self, offset: u32) -> u32 {
        let rest = self.sources.text(Span::new(offset, u32::MAX));
        offset + rest.bytes().take_while(|byte| matches!(byte, b' ' | b'\t')).count() as u32
    }

    fn record_near(&mut self, call: Span, entry: impl FnOnce(&Self, &mut Index)) {
        if self.output.index.is_some() {
            self.record_at(Span::new(call.start, self.past_spaces(call.end)), entry);
        }
    }

    pub(super) fn index_function_call(
        &mut self,
        id: FunctionId,
        arguments: &[Argument],
        span: Span,
    ) {
        let parameters =
            self.tree.functions[id].parameters.iter().map(|parameter| parameter.variable.name);
        for argument in arguments.iter().filter(|_| self.output.index.is_some()).collect::<Vec<_>>()
        {
            if let Label::Named(label) = argument.label
                && let Some(parameter) =
                    parameters.clone().find(|parameter| parameter.symbol == label.symbol)
            {
                self.index_reference(label.span, parameter.span);
            }
        }
        self.record_near(span, |binder, index| {
            let names = parameters
                .map(|name| Completion::new(binder.text(name.symbol), NameKind::Parameter, ""))
                .collect();
            binder.offer(
                index,
                binder.function_signature(id),
                names,
                &binder.given(arguments),
                span,
            );
        });
    }

    fn index_built_in(
        &mut self,
        signature: impl FnOnce() -> (Signature, Vec<Completion>),
        name: Span,
        arguments: impl FnOnce(&Self) -> Vec<Given<'a>>,
        span: Span,
    ) {
        self.record_near(span, |binder, index| {
            let (signature, names) = signature();
            if index.is_at(name) {
                index.hover = Some(Hover {
                    span: name,
                    code: signature.to_string(),
                    text: signature.documentation.clone(),
                });
            }
            let arguments = arguments(binder);
            for given in arguments.iter().filter(|given| given.span.touches(index.cursor)) {
                if let Some(name) = names.iter().find(|name| given.is_named(&[&name.label])) {
                    let kind = if name.kind == NameKind::Field { "property" } else { "pin" };
                    let (code, text) = (
                        format!("{} {}", name.detail, name.label),
                        format!("A {kind} of `{}`.", signature.head),
                    );
                    index.hover = Some(Hover { span: given.span, code, text });
                }
            }
            binder.offer(index, signature, names, &arguments, span);
        });
    }

    pub(super) fn index_intrinsic(
        &mut self,
        intrinsic: &Intrinsic,
        name: Name,
        arguments: &[Argument],
        span: Span,
    ) {
        let signature = || (intrinsic_signature(intrinsic), Vec::new());
        self.index_built_in(signature, name.span, |binder| binder.given(arguments).to_vec(), span);
    }

    pub(super) fn index_method(
        &mut self,
        method: &textures::Method,
        name: Name,
        arguments: &[Argument],
        span: Span,
    ) {
        let signature = || {
            let parameters = ["UV"].iter().chain(method.pins).map(|&name| name.into()).collect();
            let documentation = "Samples the texture: one `TextureSample` node.".into();
            (
                Signature { head: format!("float4 {}", method.name), parameters, documentation },
                Vec::new(),
            )
        };
        self.index_built_in(signature, name.span, |binder| binder.given(arguments).to_vec(), span);
    }

    pub(super) fn index_node_call(
        &mut self,
        class: &Class,
        name: Span,
        arguments: &[Given<'a>],
        span: Span,
    ) {
        let signature = || {
            let names = class_arguments(class);
            let parameters = names
                .iter()
                .map(|argument| format!("{} {}", argument.detail, argument.label))
                .collect();
            let outputs =
                class.pins.outputs.iter().map(|pin| {
                    format!("`{}`", format!("{} {}", pin.ty.name(), pin.name).trim_end())
                });
            let outputs = outputs.reduce(|all, next| all + ", " + &next).unwrap_or("none".into());
            let documentation =
                format!("Unreal's `{}` node. Outputs: {outputs}.", class.engine_name());
            (
                Signature {
                    head: format!("{}.{}", class.namespace.name(), class.name),
                    parameters,
                    documentation,
                },
                names,
            )
        };
        self.index_built_in(signature, name, |_| arguments.to_vec(), span);
    }

    /// A call that takes these arguments, where no class says so.
    pub(super) fn index_arguments(
        &mut self,
        head: &str,
        names: &[&str],
        arguments: &[Given],
        span: Span,
    ) {
        self.record_near(span, |binder, index| {
            let parameters = names.iter().map(|&name| name.into()).collect();
            let signature = Signature { head: head.into(), parameters, ..Signature::default() };
            let names = names.iter().map(|&name| Completion::new(name, NameKind::Parameter, ""));
            binder.offer(index, signature, names.collect(), arguments, span);
        });
    }

    fn offer_names<'n>(
        &mut self,
        span: Span,
        kind: NameKind,
        names: impl FnOnce(&Self) -> Vec<&'n str>,
    ) {
        self.record_at(span, |binder, index| {
            let mut names = names(binder);
            names.sort_unstable();
            names.dedup();
            index.choices =
                Some(names.into_iter().map(|name| Completion::new(name, kind, "")).collect());
        });
    }

    pub(super) fn index_namespace(&mut self, namespace: Namespace, name: Name) {
        let catalog = self.options.catalog;
        let generic = (namespace == Namespace::Ue).then_some("Expression");
        self.offer_names(name.span, NameKind::Function, |_| {
            catalog.names(namespace).chain(generic).collect()
        });
    }

    pub(super) fn index_classes(&mut self, span: Span) {
        let catalog = self.options.catalog;
        self.offer_names(span, NameKind::Type, |_| catalog.names(Namespace::Ue).collect());
    }

    pub(super) fn index_enumerators(&mut self, enumeration: &Enumeration, span: Span) {
        let span = if span.is_empty() && self.output.index.is_some() {
            Span::new(span.start, self.past_spaces(span.end))
        } else {
            span
        };
        self.offer_names(span, NameKind::Constant, |_| enumeration.names().collect());
    }

    pub(super) fn index_outputs<'n>(&mut self, names: impl Iterator<Item = &'n str>, span: Span) {
        self.offer_names(span, NameKind::Field, |_| names.collect());
    }

    pub(super) fn index_node_outputs(&mut self, pins: &Pins, whole_width: u8, span: Span) {
        self.record_at(span, |binder, index| {
            let outputs = pins
                .outputs
                .iter()
                .map(|pin| Completion::new(&*pin.name, NameKind::Field, pin.ty.name()));
            index.choices = Some(
                outputs
                    .chain(swizzles(binder.typed(span, index), Scalar::Float, whole_width))
                    .collect(),
            );
        });
    }

    pub(super) fn index_members(&mut self, ty: Type, name: Name) {
        self.record_at(name.span, |binder, index| {
            let field =
                |name: &str, ty: Type| Completion::new(name, NameKind::Field, binder.type_name(ty));
            let choices: Vec<_> = match ty {
                Type::Number(scalar, width) => {
                    swizzles(binder.typed(name.span, index), scalar, width)
                }
                Type::Material => binder
                    .attributes()
                    .iter()
                    .enumerate()
                    .map(|(i, a)| field(&a.name, binder.attribute_type(i)))
                    .collect(),
                Type::Texture(_) => textures::METHODS
                    .iter()
                    .map(|m| Completion::new(m.name, NameKind::Function, "float4"))
                    .collect(),
                Type::Struct(id) => {
                    let fields =
                        binder.tree.structs[id].fields.iter().zip(&*binder.field_types[id.index()]);
                    fields
                        .map(|(declared, &ty)| field(binder.text(declared.name.symbol), ty))
                        .collect()
                }
                _ => Vec::new(),
            };
            if let Some(own) = choices
                .iter()
                .find(|choice| ty == Type::Material && choice.label == binder.text(name.symbol))
            {
                index.hover = Some(Hover {
                    span: name.span,
                    code: format!("{} {}", own.detail, own.label),
                    text: "A material attribute.".into(),
                });
            }
            index.choices = Some(choices);
        });
    }

    pub(super) fn index_swizzle(
        &mut self,
        selector: Selector,
        span: Span,
        source: Wire,
        result: Wire,
    ) {
        let is_written = self.output.index.is_some()
            && self.sources.text(span).eq_ignore_ascii_case(&selector.to_string());
        self.record_at(if is_written { span } else { Span::NONE }, |binder, index| {
            let (swizzle, cost) =
                (selector.swizzle, binder.work.graph.shuffle_cost(source, result));
            let lanes: Vec<_> = swizzle
                .lanes()
                .map(|lane| format!("{lane} (`{}`)", LetterSet::letter(selector.set, lane)))
                .collect();
            let nodes = |count| if count == 1 { "1 node".into() } else { format!("{count} nodes") };
            let saving = if cost.optimized < cost.default {
                format!("; {} with `-O`", nodes(cost.optimized))
            } else {
                String::new()
            };
            let text =
                format!("Picks lanes {}. Costs {}{saving}.", lanes.join(", "), nodes(cost.default));
            index.hover = Some(Hover {
                span,
                code: format!("{} .{selector}", Type::float(swizzle.width()).name()),
                text,
            });
        });
    }
}
