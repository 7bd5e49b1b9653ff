//! DreamShader's `dump-graph` schema 1.

use serde::ser::{Serialize, SerializeMap, Serializer};
use swizzle_core::LetterSet;

use super::{additional_outputs, prefixed};
use crate::{Asset, AssetKind, Expression, Graph, Kind, NodeId, Property, Wire};

/// Serializes what a closure lists, without collecting it first.
struct Sequence<F>(F);
struct Map<F>(F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Sequence<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

impl<F: Fn() -> I, I: Iterator<Item = (K, V)>, K: Serialize, V: Serialize> Serialize for Map<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0())
    }
}

impl Serialize for Property {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Property::Bool(value) => value.serialize(serializer),
            Property::Int(value) => value.serialize(serializer),
            Property::Float(value) => (value.to_f64() as f32).serialize(serializer),
            Property::Text(text) | Property::Asset(text) | Property::Struct(text) => {
                serializer.serialize_str(text)
            }
            Property::Enum(name) => serializer.serialize_str(name),
            Property::Color(value) => serializer.collect_map("RGBA".chars().zip(value.lanes())),
            Property::Vector4(value) => serializer.collect_map("XYZW".chars().zip(value.lanes())),
            Property::Texts(texts) => serializer.collect_seq(texts.iter().map(|text| &**text)),
        }
    }
}

struct Id(NodeId);

impl Serialize for Id {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("n{}", self.0.index()))
    }
}

struct Properties<'a>(&'a Expression);

impl Serialize for Properties<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        for (name, value) in &self.0.properties {
            match value {
                Property::Enum(value) => {
                    map.serialize_entry(name, &prefixed(self.0, name, value))?
                }
                _ => map.serialize_entry(name, value)?,
            }
        }
        let output = |(name, ty)| serde_json::json!({"OutputName": name, "OutputType": format!("CMOT_{ty}")});
        let outputs: Vec<_> = additional_outputs(self.0).map(output).collect();
        if !outputs.is_empty() {
            map.serialize_entry("AdditionalOutputs", &outputs)?;
        }
        map.end()
    }
}

#[derive(serde::Serialize)]
struct Connection<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    index: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    from: Id,
    output: u32,
    /// The channels of the pin that the wire leaves, which Unreal copies onto the wire.
    mask: Option<String>,
}

fn connection(graph: &Graph, wire: Wire) -> Connection<'static> {
    let mask =
        graph.view(wire).map(|view| view.spelled(LetterSet::Rgba).to_string().to_uppercase());
    Connection { index: None, name: None, from: Id(wire.node), output: wire.output, mask }
}

struct Node<'a>(&'a Graph, NodeId);

impl Serialize for Node<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let node = &self.0.nodes[self.1];
        let expression = node.kind.expression();
        let inputs = || {
            node.inputs.iter().map(|input| Connection {
                index: Some(input.pin),
                name: Some(&expression.pins.inputs[input.pin as usize].name),
                ..connection(self.0, input.wire)
            })
        };
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("id", &Id(self.1))?;
        map.serialize_entry("class", &expression.class.path)?;
        map.serialize_entry("props", &Properties(&expression))?;
        map.serialize_entry("inputs", &Sequence(inputs))?;
        map.end()
    }
}

/// A function's input or output pins.
fn interface(graph: &Graph, class: &str, name: &str) -> Vec<serde_json::Value> {
    let pins = graph.roots.iter().filter_map(|&id| match &graph.nodes[id].kind {
        Kind::Expression(node) if node.class.name == class => {
            let mut pin = serde_json::json!({"name": node.text(name), "node": Id(id)});
            if let Some(ty) = node.get("InputType") {
                // In alphabetical order, which is the same with and without `preserve_order`.
                pin["optional"] = serde_json::json!(node.get("bUsePreviewValueAsDefault"));
                pin["type"] = serde_json::json!(ty);
            }
            Some(pin)
        }
        _ => None,
    });
    pins.collect()
}

struct Dump<'a>(&'a Asset);

impl Serialize for Dump<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (asset, graph) = (self.0, &self.0.graph);
        let results =
            || graph.results.iter().map(|(to, wire)| (&to.property, connection(graph, *wire)));
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("schema", &1)?;
        map.serialize_entry("asset", &format!("{}.{}", asset.path, asset.leaf_name()))?;
        map.serialize_entry("kind", asset.kind.name())?;
        map.serialize_entry("backend", asset.backend)?;
        map.serialize_entry("settings", &Map(|| asset.settings.iter().map(|(k, v)| (k, v))))?;
        map.serialize_entry("nodes", &Sequence(|| graph.nodes.ids().map(|id| Node(graph, id))))?;
        map.serialize_entry("properties", &Map(results))?;
        if asset.kind != AssetKind::Material {
            map.serialize_entry("inputs", &interface(graph, "FunctionInput", "InputName"))?;
            map.serialize_entry("outputs", &interface(graph, "FunctionOutput", "OutputName"))?;
        }
        map.end()
    }
}

pub(super) fn write(asset: &Asset) -> String {
    serde_json::to_string_pretty(&Dump(asset)).expect("every key is a string") + "\n"
}
