//! `UE.` and `Substrate.` calls: a class of the catalog, and its pins and properties.

use std::sync::Arc;

use swizzle_core::{Span, near_names};
use swizzle_graph::catalog::{
    Class, InputPin, Namespace, OutputPin, PinType, PropertyInfo, PropertyType, short_name,
};
use swizzle_graph::{Expression, Input, Property};

use super::Binder;
use super::calls::{Arguments, Given, Key, Usage};
use super::properties::from_constant;
use super::value::{Number, Value};
use crate::codes::*;
use crate::syntax::tree::*;
use crate::types::Type;

pub const EXPORT_ADVICE: &str = "if a plug-in or a modified engine has it, run `dsc export-catalog` in that \
    Unreal project; Swizzle finds the catalog there, or takes it from `--catalog FILE`";

/// What Substrate's sugar takes on a slab in place of its pins.
const VIRTUAL_ARGUMENTS: [&str; 7] =
    ["BaseColor", "Metallic", "Specular", "Haziness", "Transmittance", "Thickness", "IOR"];

/// A node that is being put together.
pub struct Draft {
    pub node: Expression,
    pub inputs: Vec<Input>,
    /// The pins that have been given, as a wire or as their property.
    pub given: Vec<u32>,
    /// What the pins of open type carry.
    pub carried: Vec<Value>,
    /// The 1.x `OutputType`.
    pub declared: Option<Type>,
    /// Whether an argument has an error, so that a pin may only seem to be missing.
    pub has_errors: bool,
}

impl Draft {
    pub fn new(class: &Arc<Class>) -> Draft {
        let node = Expression::new(class);
        Draft {
            node,
            inputs: Vec::new(),
            given: Vec::new(),
            carried: Vec::new(),
            declared: None,
            has_errors: false,
        }
    }

    fn add_pin(&mut self, name: &str) -> usize {
        Arc::make_mut(&mut self.node.pins)
            .inputs
            .push(InputPin::new(name.to_owned(), PinType::Any));
        self.node.pins.inputs.len() - 1
    }
}

fn pin_spellings(pin: &InputPin) -> impl Iterator<Item = &str> {
    [&pin.name].into_iter().chain(&pin.aliases).map(|name| &**name)
}

impl<'a> Binder<'a> {
    pub(super) fn node_call(
        &mut self,
        namespace: Namespace,
        name: Name,
        arguments: &[Argument],
        span: Span,
        usage: Usage,
    ) -> Value {
        self.index_namespace(namespace, name);
        let mut given = self.given(arguments);
        if self.text(name.symbol) == "Expression" {
            self.index_arguments("UE.Expression", &["Class"], &given, span);
        }
        if self.is_legacy() && namespace == Namespace::Ue {
            return self.legacy_node_call(name, given, span, usage);
        }
        let selector = self.take_selector(&mut given);
        let Some(class) = self.called_class(namespace, name, &mut given) else {
            return self.check_arguments(&given);
        };
        self.index_node_call(class, name.span, &given, span);
        let value = self.build_node(Draft::new(class), given, span, usage);
        self.selected(value, selector)
    }

    /// A call of `UE.Expression` that a 1.x section stands for.
    pub(super) fn output_node(
        &mut self,
        arguments: &[Argument],
        span: Span,
        usage: Usage,
    ) -> Value {
        let mut given = self.given(arguments);
        match given
            .iter()
            .position(|given| given.key == Key::Name("Class"))
            .and_then(|at| self.specified_class(given.remove(at)))
        {
            Some(class) => self.build_node(Draft::new(class), given, span, usage),
            None => self.check_arguments(&given),
        }
    }

    /// The class that a call names, after the dot or in its `Class` argument.
    pub(super) fn called_class(
        &mut self,
        namespace: Namespace,
        name: Name,
        arguments: &mut Arguments,
    ) -> Option<&'a Arc<Class>> {
        let text = self.text(name.symbol);
        match arguments
            .iter()
            .position(|given| given.key == Key::Name("Class"))
            .map(|at| arguments.remove(at))
        {
            Some(class) if namespace == Namespace::Substrate => {
                self.refuse(DSH5216.at(class.span, "the name after `Substrate.` is the class"))
            }
            Some(class) => self.specified_class(class),
            None if text == "Expression" => {
                self.refuse(DSH5218.at(name.span, "`UE.Expression` needs `Class = \"…\"`"))
            }
            None => self.class(Some(namespace), text, name.span),
        }
    }

    fn specified_class(&mut self, class: Given) -> Option<&'a Arc<Class>> {
        let span = self.span(class.value);
        self.index_classes(span);
        match self.literal_text(class.value) {
            Some(specifier) => self.class(None, short_name(&specifier), span),
            None => self.refuse(DSH5217.at(span, "`Class` takes the name of a class")),
        }
    }

    /// The class of a name in a namespace, or in either.
    pub(super) fn class(
        &mut self,
        namespace: Option<Namespace>,
        name: &str,
        span: Span,
    ) -> Option<&'a Arc<Class>> {
        let catalog = self.options.catalog;
        let find = |name: &str| {
            namespace
                .map_or_else(|| catalog.specified(name), |namespace| catalog.find(namespace, name))
        };
        let name = if self.is_legacy() && name.eq_ignore_ascii_case("CollectionParam") {
            "CollectionParameter"
        } else {
            name
        };
        let all = [Namespace::Ue, Namespace::Substrate]
            .into_iter()
            .filter(move |known| namespace.is_none_or(|n| n == *known));
        let names = || all.clone().flat_map(|namespace| catalog.names(namespace));
        let class = find(name).or_else(|| {
            let exact = names()
                .filter(|known| self.is_legacy() && known.eq_ignore_ascii_case(name))
                .min()?;
            self.tolerate(&DSH5276, span, name, exact);
            find(exact)
        });
        match class {
            Some(class) if class.is_abstract => {
                self.refuse(DSH5223.at(span, format!("`{name}` is abstract")))
            }
            Some(class) => Some(class),
            None => {
                self.meets_other_engine = true;
                let code = if namespace.is_some() { &DSH5210 } else { &DSH5212 };
                let mut error = self.suggesting(
                    code.at(span, format!("there is no node `{name}`")),
                    name,
                    names(),
                );
                if let [_, others @ ..] =
                    &error.fix.as_ref().map_or(Vec::new(), |_| near_names(name, names(), 4))[..]
                    && !others.is_empty()
                {
                    error = error.note(format!("other near names: `{}`", others.join("`, `")));
                }
                self.refuse(error.note(EXPORT_ADVICE))
            }
        }
    }

    pub(super) fn build_node(
        &mut self,
        mut draft: Draft,
        mut arguments: Arguments,
        span: Span,
        usage: Usage,
    ) -> Value {
        if !self.is_short(arguments.len(), "arguments", span) {
            return Value::Error;
        }
        self.take_output_type(&mut draft, &mut arguments);
        for (position, given) in arguments.iter().enumerate() {
            draft.has_errors |= self.node_argument(&mut draft, position, given).is_none();
        }
        let class = draft.node.class.clone();
        if class.name == "Custom" {
            custom_outputs(&mut draft.node);
        }
        let pins = (0..).zip(&class.pins.inputs);
        let mut open = pins
            .filter(|(pin, info)| info.required && !draft.given.contains(pin) && !draft.has_errors);
        if let Some((_, pin)) = open.next() {
            let code = if self.is_legacy() { &DSH5279 } else { &DSH5219 };
            self.report(code.at(
                span,
                format!("nothing is connected to `{}`, which a `{}` needs", pin.name, class.name),
            ));
        }
        self.finish_node(draft, span, usage)
    }

    fn node_argument(&mut self, draft: &mut Draft, position: usize, given: &Given) -> Option<()> {
        let class = draft.node.class.clone();
        let (pins, name) = (&class.pins.inputs, &class.name);
        let key = match given.key {
            Key::Name(key) => key,
            Key::Pin(pin) if (pin as usize) < pins.len() => {
                return self.connect(draft, pin as usize, given);
            }
            Key::Pin(_) => {
                return self.refuse(DSH5285.at(
                    given.span,
                    format!("a `{name}` has {} pins, counted from 0", pins.len()),
                ));
            }
            Key::Next => match class.positional.get(position) {
                Some(key) => key,
                None if class.positional.is_empty() => {
                    let first = pins
                        .first()
                        .map_or(class.properties.first().map_or("Pin", |p| &p.name), |pin| {
                            &pin.name
                        });
                    return self.refuse(DSH5220.at(
                        given.span,
                        format!("a `{name}` takes named arguments, such as `{first} = …`"),
                    ));
                }
                None => {
                    return self.refuse(DSH5221.at(
                        given.span,
                        format!("a `{name}` takes {position} arguments in order; name the rest"),
                    ));
                }
            },
        };
        let properties = || class.properties.iter().map(PropertyInfo::spellings);
        // A real name comes before an alias, and any exact spelling before one in another case.
        let exact_pin = pins.iter().position(|pin| pin.name == key);
        let exact_property =
            properties().position(|mut spellings| spellings.any(|known| known == key));
        let pin = exact_pin.or_else(|| {
            let is_left = exact_property.is_none();
            is_left.then(|| {
                self.find_named(pins.iter().map(pin_spellings), (key, given.span), &DSH5276)
            })?
        });
        if let Some(pin) = pin {
            return self.connect(draft, pin, given);
        }
        let is_input =
            name == "Custom" && !matches!(self.expr(given.value).kind, ExprKind::Text(_));
        match exact_property.or_else(|| {
            (!is_input).then(|| self.find_named(properties(), (key, given.span), &DSH5276))?
        }) {
            Some(property) => self.set_property(draft, &class.properties[property], given),
            None => self.unlisted_argument(draft, key, given),
        }
    }

    fn set_property(
        &mut self,
        draft: &mut Draft,
        info: &PropertyInfo,
        given: &Given,
    ) -> Option<()> {
        if draft.node.get(&info.name).is_some() {
            return self.refuse(DSH4215.at(given.span, format!("`{}` is given twice", info.name)));
        }
        let value = self.property(info, given.value)?;
        draft.node.set(info.name.clone(), value);
        Some(())
    }

    /// An argument that is no pin or property of the class.
    fn unlisted_argument(&mut self, draft: &mut Draft, key: &str, given: &Given) -> Option<()> {
        let class = draft.node.class.clone();
        let (name, span) = (&class.name, given.span);
        let is_text = matches!(self.expr(given.value).kind, ExprKind::Text(_))
            || self.is_path_call(given.value);
        if draft.node.pins.inputs.iter().any(|pin| pin.name == key) {
            return self.refuse(DSH4215.at(span, format!("`{key}` is given twice")));
        }
        if name.ends_with("BSDF") && VIRTUAL_ARGUMENTS.contains(&key) {
            let error = NOT_SUPPORTED.at(
                span,
                format!("`{key}` in place of a Substrate node's own pins is not supported"),
            );
            return self.refuse(
                error.note(
                    "call the conversion node, such as `Substrate.MetalnessToDiffuseAlbedoF0`",
                ),
            );
        }
        if self.is_legacy() && key == "DefaultValue" {
            self.report(
                DSH5288.at(span, format!("a `{name}` has no default value, so this is ignored")),
            );
            return Some(());
        }
        if name != "Custom" && (is_text || !self.is_legacy() && !class.has_dynamic_pins) {
            let known = class
                .pins
                .inputs
                .iter()
                .flat_map(pin_spellings)
                .chain(class.properties.iter().flat_map(PropertyInfo::spellings));
            let error = DSH5213.at(span, format!("a `{name}` has no pin or property `{key}`"));
            let pins: Vec<_> = class.pins.inputs.iter().map(|pin| &*pin.name).collect();
            let error = if pins.is_empty() {
                error
            } else {
                error.note(format!("its pins are `{}`", pins.join("`, `")))
            };
            return self.refuse(self.suggesting(error, key, known));
        }
        if name != "Custom" {
            let info = DSH5291.at(span, format!("the catalog lists no pin `{key}` on a `{name}`"));
            self.report(info.note("only the editor can tell if it has one"));
        }
        let pin = draft.add_pin(key);
        self.connect(draft, pin, given)
    }

    fn connect(&mut self, draft: &mut Draft, pin: usize, given: &Given) -> Option<()> {
        let (pins, class, span) =
            (draft.node.pins.clone(), draft.node.class.clone(), self.span(given.value));
        let info = &pins.inputs[pin];
        if draft.given.contains(&(pin as u32)) {
            return self.refuse(DSH4215.at(given.span, format!("`{}` is given twice", info.name)));
        }
        draft.given.push(pin as u32);
        let value = self.value(given.value);
        let value = self.settle_at_pin(value, span);
        self.check_pin(&class, info, &value, span)?;
        if info.ty == PinType::Any {
            draft.carried.push(value.clone());
        }
        // A constant goes into the property that stands in for the pin. `ConstCoordinate` is
        // the number of a UV channel, not coordinates.
        let twin = info.constant.as_ref().and_then(|name| class.property(name));
        let twin = twin.filter(|twin| {
            twin.name != "ConstCoordinate"
                && twin.ty != PropertyType::Struct
                && draft.node.get(&twin.name).is_none()
        });
        if let Some((twin, value)) =
            twin.and_then(|twin| Some((twin, from_constant(twin, self.constant_of(&value)?)?)))
        {
            draft.node.set(twin.name.clone(), value);
            return Some(());
        }
        let wire = match value {
            Value::Number(number) if class.name == "Custom" => self.exact(number),
            _ => self.wire_for(info.ty, &value, span)?,
        };
        draft.inputs.push(Input { pin: pin as u32, wire });
        Some(())
    }

    fn check_pin(
        &mut self,
        class: &Class,
        pin: &InputPin,
        value: &Value,
        span: Span,
    ) -> Option<()> {
        let (ty, is_custom) = (value.ty(), class.name == "Custom");
        let fits = match (pin.ty, value) {
            (_, Value::Error) => return None,
            (PinType::Float(width), Value::Number(number))
                if number.width > width && self.is_legacy() =>
            {
                self.report(DSH5289.at(
                    span,
                    format!("`{}` uses only the first lanes of this `{}`", pin.name, ty.name()),
                ));
                true
            }
            (PinType::Float(width), Value::Number(number)) => number.width <= width,
            (PinType::StaticBool | PinType::ShadingModel, Value::Number(number)) => {
                number.width == 1
            }
            (_, Value::Number(Number { is_open: true, wire, .. }))
                if self.work.graph.graph().width(*wire) == 0 =>
            {
                true
            }
            (PinType::Any, _) if is_custom => matches!(ty, Type::Number(..) | Type::Texture(_)),
            (PinType::Any, _) => {
                !matches!(ty, Type::Texture(_) | Type::Sampler) || class.name == "FunctionInput"
            }
            _ => ty.pin() == pin.ty,
        };
        let wanted = if pin.ty == PinType::Any { "number" } else { pin.ty.name() };
        let code = if is_custom { &DSH5284 } else { &DSH5214 };
        fits.then_some(()).or_else(|| {
            self.refuse(code.at(
                span,
                format!("`{}` takes a {wanted}, not a `{}`", pin.name, self.type_name(ty)),
            ))
        })
    }
}

/// The pin of an `ECustomMaterialOutputType`, with or without its prefix.
fn custom_output(name: &str, output_type: &str) -> OutputPin {
    let width = output_type.split_once("Float").and_then(|(_, rest)| rest.get(..1)?.parse().ok());
    OutputPin::new(
        name.to_owned(),
        width.filter(|width| (1..=4).contains(width)).map_or(PinType::Material, PinType::Float),
    )
}

/// Turns the properties of a `Custom` node that describe its outputs into pins.
fn custom_outputs(node: &mut Expression) {
    let first = match node.get("OutputType") {
        Some(Property::Enum(name)) => name,
        _ => "Float3",
    };
    let mut outputs = vec![custom_output("return", first)];
    for (name, value) in std::mem::take(&mut node.properties) {
        match (&*name, &value) {
            ("AdditionalOutputs", Property::Struct(text)) => {
                outputs.extend(text.split("OutputName").skip(1).map(|entry| {
                    let name = entry
                        .split([',', ')'])
                        .next()
                        .unwrap_or_default()
                        .trim_matches(['=', '"', ' ']);
                    custom_output(
                        name,
                        entry.split_once("OutputType").map_or("Float1", |(_, ty)| ty),
                    )
                }))
            }
            ("IncludeFilePaths", Property::Struct(text)) => {
                node.set(
                    name.clone(),
                    Property::Texts(text.split('"').skip(1).step_by(2).map(Into::into).collect()),
                );
            }
            ("Inputs", _) => {}
            _ => node.set(name, value),
        }
    }
    Arc::make_mut(&mut node.pins).outputs = outputs;
}
