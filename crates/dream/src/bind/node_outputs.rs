//! The value of a node call: its one output, or the one that is chosen from several.

use swizzle_core::{Span, Swizzle, SwizzleRules};
use swizzle_graph::catalog::{Namespace, OutputPin, PinType, Pins};
use swizzle_graph::{Kind, NodeId, Wire};

use super::Binder;
use super::calls::{Selection, Usage};
use super::nodes::Draft;
use super::value::{Number, Value};
use crate::codes::*;
use crate::types::{Scalar, Type};

/// The width of the one value that a node's channel pins are views of; 0 if it has none.
fn whole_width(pins: &Pins) -> u8 {
    let lanes =
        pins.outputs.iter().filter_map(|pin| pin.view).fold(0, |lanes, view| lanes | view.mask());
    lanes.trailing_ones() as u8
}

fn output_names(outputs: &[OutputPin]) -> String {
    format!(
        "its outputs are `{}`",
        outputs.iter().map(|pin| &*pin.name).collect::<Vec<_>>().join("`, `")
    )
}

impl Binder<'_> {
    fn pins_of(&self, node: NodeId) -> (std::sync::Arc<Pins>, String) {
        let kind = &self.work.graph.graph().nodes[node].kind;
        (kind.expression().pins.clone(), kind.class_name().into())
    }

    /// The number of lanes that a node's untyped output really has; 0 if that can't be told.
    fn carried_width(&self, draft: &Draft) -> u8 {
        let (class, graph) = (&draft.node.class, self.work.graph.graph());
        let open = draft
            .inputs
            .iter()
            .filter(|input| draft.node.pins.inputs[input.pin as usize].ty == PinType::Any);
        let widths: Vec<u8> = open.map(|input| graph.width(input.wire)).collect();
        let is_stock =
            swizzle_graph::catalog::Catalog::default().find(Namespace::Ue, &class.name).is_some();
        let is_switch = class.name.contains("Switch") || class.name.contains("Replace");
        let widest = widths.iter().copied().max().unwrap_or(u8::from(!draft.carried.is_empty()));
        match &*class.name {
            _ if !is_stock
                || widths.contains(&0)
                || is_switch && widths.iter().any(|&width| width != widest) =>
            {
                0
            }
            "AppendVector" => widths.iter().sum::<u8>().min(4),
            "ComponentMask" => ["R", "G", "B", "A"]
                .iter()
                .filter(|c| draft.node.get(c) == Some(&swizzle_graph::Property::Bool(true)))
                .count() as u8,
            name if name.contains("Mask") => 0,
            _ => widest,
        }
    }

    pub(super) fn finish_node(&mut self, draft: Draft, span: Span, usage: Usage) -> Value {
        let (class, pins, lanes) =
            (draft.node.class.clone(), draft.node.pins.clone(), self.carried_width(&draft));
        let node = self.work.graph.expression(draft.node, draft.inputs, lanes);
        let is_result = pins.outputs.is_empty() || class.is_custom_output;
        if is_result && usage == Usage::Statement && !self.is_dry {
            self.work.graph.keep(node);
        }
        let declared_width = draft
            .declared
            .and_then(|ty| if let Type::Number(_, width) = ty { Some(width) } else { None });
        match &pins.outputs[..] {
            [] if usage == Usage::Statement => Value::Error,
            [] => self.error(
                DSH4231
                    .at(span, format!("a `{}` has no output; write it as a statement", class.name)),
            ),
            [only] => match (self.output_value(node.into(), only.ty), declared_width) {
                (Value::Number(_), _)
                    if only.ty == PinType::Any
                        && let Some(other) = draft
                            .carried
                            .iter()
                            .map(Value::ty)
                            .find(|ty| matches!(ty, Type::Material | Type::Substrate)) =>
                {
                    Value::on(node.into(), other)
                }
                (Value::Number(number), Some(width)) => {
                    Number { width, is_open: false, ..number }.into()
                }
                (Value::Number(number), None) if number.is_open => {
                    let carried = draft
                        .carried
                        .iter()
                        .filter_map(|v| if let Value::Number(n) = v { Some(n.width) } else { None })
                        .max();
                    let width = match &*class.name {
                        "ComponentMask" | "AppendVector" => lanes,
                        name if name.contains("Mask") => 1,
                        _ => carried.unwrap_or(1),
                    };
                    // An input with an error may have been of any width.
                    if draft.has_errors {
                        number.into()
                    } else {
                        Number { width: width.max(1), is_open: width <= 1, ..number }.into()
                    }
                }
                (value, _) => value,
            },
            _ => Value::Node(node, declared_width.filter(|&width| width == whole_width(&pins))),
        }
    }

    fn output_value(&self, wire: Wire, pin: PinType) -> Value {
        match Type::of_pin(pin) {
            Some(ty) => Value::on(wire, ty),
            None => Number { is_open: true, ..Number::new(wire, Scalar::Float, 1) }.into(),
        }
    }

    /// Whether a node with several outputs can be used as a `ty` without naming one.
    pub(super) fn has_value_of(&self, node: NodeId, ty: Type) -> bool {
        let pins = self.work.graph.graph().nodes[node].kind.pins();
        pins.outputs[0].ty == ty.pin() || ty.pin() == PinType::Float(whole_width(pins))
    }

    fn whole(&mut self, node: NodeId, width: u8) -> Value {
        let wire = self.work.graph.pick_channels(node, Swizzle::identity(width));
        wire.map(|wire| Number::new(wire, Scalar::Float, width)).into()
    }

    /// Chooses an output for a node that stands where a `wanted`, or any value, is needed.
    pub(super) fn settle(&mut self, value: Value, wanted: Option<Type>, span: Span) -> Value {
        let Value::Node(node, stands_for) = value else { return value };
        let (pins, class) = self.pins_of(node);
        let (first, wanted_pin) = (&pins.outputs[0], wanted.map(Type::pin));
        let are_all_views = pins.outputs.iter().all(|pin| pin.view.is_some());
        match (wanted_pin, stands_for) {
            _ if wanted == Some(Type::Error) => return Value::Error,
            (Some(pin), _) if pin == first.ty && pin != PinType::Any => {}
            (Some(PinType::Float(width)), _) if width == whole_width(&pins) => {
                return self.whole(node, width);
            }
            (_, Some(width)) => return self.whole(node, width),
            (None, _) if are_all_views => {}
            _ if self.is_legacy() => self.report(
                DSH5287
                    .at(span, format!("this is read as the node's first output, `{}`", first.name)),
            ),
            _ => return self.unchosen(&class, &pins, span),
        }
        self.output_value(node.into(), first.ty)
    }

    fn unchosen(&mut self, class: &str, pins: &Pins, span: Span) -> Value {
        let error = DSH5201.at(
            span,
            format!("a `{class}` has several outputs; name one, as in `.{}`", pins.outputs[0].name),
        );
        self.error(error.note(output_names(&pins.outputs)))
    }

    /// At a pin, only 1.x chooses an output by itself.
    pub(super) fn settle_at_pin(&mut self, value: Value, span: Span) -> Value {
        let Value::Node(node, stands_for) = value else { return value };
        let (pins, class) = self.pins_of(node);
        if !self.is_legacy() {
            return self.unchosen(&class, &pins, span);
        }
        self.settle(value, stands_for.is_none().then_some(Type::Void), span)
    }

    /// An output by its name, or a swizzle of the value that the outputs are views of.
    pub(super) fn node_member(&mut self, node: NodeId, (name, span): (&str, Span)) -> Value {
        let (pins, class) = self.pins_of(node);
        self.index_node_outputs(&pins, whole_width(&pins), span);
        let selector = SwizzleRules::DREAMSHADER.parse(name, whole_width(&pins)).ok();
        let exact = pins.outputs.iter().position(|pin| pin.name == name);
        if let Some(selector) = selector.filter(|_| exact.is_none())
            && let Some(wire) = self.work.graph.pick_channels(node, selector.swizzle)
        {
            self.note_swizzle(selector, span, node.into(), wire);
            return Number::new(wire, Scalar::Float, selector.swizzle.width()).into();
        }
        match self.find_named(pins.outputs.iter().map(|pin| [&*pin.name]), (name, span), &DSH5276) {
            Some(output) => self.node_output_at(node, output, span),
            None => {
                let error = DSH5201
                    .at(span, format!("a `{class}` has no output `{name}`"))
                    .note(output_names(&pins.outputs));
                self.error(self.suggesting(error, name, pins.outputs.iter().map(|pin| &*pin.name)))
            }
        }
    }

    pub(super) fn node_output_at(&mut self, node: NodeId, output: usize, span: Span) -> Value {
        let (pins, class) = self.pins_of(node);
        match pins.outputs.get(output) {
            Some(pin) => self.output_value(Wire { node, output: output as u32 }, pin.ty),
            None => self.error(DSH5282.at(
                span,
                format!("a `{class}` has {} outputs, counted from 0", pins.outputs.len()),
            )),
        }
    }

    /// Applies a 1.x `Output` or `OutputIndex` argument.
    pub(super) fn selected(&mut self, value: Value, selector: Option<Selection>) -> Value {
        let is_node = |wire: &Wire| {
            matches!(self.work.graph.graph().nodes[wire.node].kind, Kind::Expression(_))
        };
        let only = value.wire().filter(is_node).map(|wire| wire.node);
        match (selector, &value, only) {
            (Some(Selection::Member(name)), &Value::Node(node, _), _) => {
                self.node_member(node, (self.text(name.symbol), name.span))
            }
            (Some(Selection::Position(output, span)), &Value::Node(node, _), _) => {
                self.node_output_at(node, output, span)
            }
            (Some(Selection::Position(output @ 1.., span)), _, Some(node)) => {
                self.node_output_at(node, output, span)
            }
            (Some(Selection::Member(name)), _, Some(node))
                if self.node_member(node, (self.text(name.symbol), name.span)) == Value::Error =>
            {
                Value::Error
            }
            _ => value,
        }
    }
}
