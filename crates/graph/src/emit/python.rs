//! A script that builds the asset with the editor's `MaterialEditingLibrary`.

use std::fmt::{self, Write};

use rustc_hash::FxHashMap;

use super::{Omission, Quoted, additional_outputs};
use crate::catalog::{PropertyInfo, PropertyType, PythonName, material_settings};
use crate::layout::Layout;
use crate::{Asset, AssetKind, Expression, Graph, Property, Wire};

/// `SortPriority` as `Sort_Priority`, and `UVTiling` as `UV_Tiling`.
fn underscored(name: &str) -> String {
    let bytes = name.as_bytes();
    let mut words = String::with_capacity(name.len() + 4);
    for (i, letter) in name.char_indices() {
        let before = if i == 0 { b'_' } else { bytes[i - 1] };
        let ends_capitals = bytes.get(i + 1).is_some_and(u8::is_ascii_lowercase);
        let follows_word =
            before.is_ascii_lowercase() || before.is_ascii_uppercase() && ends_capitals;
        if letter.is_ascii_uppercase() && follows_word {
            words.push('_');
        }
        words.push(letter);
    }
    words
}

fn python_name(name: &PythonName, by_rule: impl FnOnce() -> String) -> Option<String> {
    match name {
        PythonName::ByRule => Some(by_rule()),
        PythonName::Named(name) => Some(name.to_string()),
        PythonName::Absent => None,
    }
}

fn list(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", items.collect::<Vec<_>>().join(", "))
}

struct Writer<'a> {
    /// The assets that the script refers to, numbered. They are loaded before anything changes.
    loaded: FxHashMap<String, usize>,
    omissions: &'a mut Vec<Omission>,
}

impl Writer<'_> {
    fn omit(&mut self, sentence: String) {
        let omission = Omission(sentence);
        if !self.omissions.contains(&omission) {
            self.omissions.push(omission);
        }
    }

    fn value(
        &mut self,
        name: &str,
        info: Option<&PropertyInfo>,
        value: &Property,
    ) -> Option<String> {
        Some(match value {
            Property::Bool(value) => if *value { "True" } else { "False" }.into(),
            Property::Int(value) => value.to_string(),
            Property::Float(value) => format!("{:?}", value.to_f64() as f32),
            Property::Text(text) => Quoted(text).to_string(),
            Property::Color(value) => format!("unreal.LinearColor({value})"),
            Property::Vector4(value) => {
                let fields =
                    "xyzw".chars().zip(value.lanes()).map(|(n, v)| format!("\"{n}\": {v:?}"));
                format!("fill(unreal.Vector4f(), {{{}}})", fields.collect::<Vec<_>>().join(", "))
            }
            // A struct can import text; an array of them can't.
            Property::Struct(text) if text.starts_with("((") => return None,
            Property::Struct(text) => format!("Imported({})", Quoted(text)),
            Property::Texts(texts) if name.starts_with("Attribute") => {
                list(texts.iter().map(|text| format!("guid({})", Quoted(text))))
            }
            Property::Texts(texts) => list(texts.iter().map(|text| Quoted(text).to_string())),
            Property::Asset(path) => {
                let next = self.loaded.len();
                format!("loaded[{}]", self.loaded.entry(path.to_string()).or_insert(next))
            }
            Property::Enum(value) => {
                let PropertyType::Enum(enumeration) = &info?.ty else { return None };
                let by_rule =
                    || underscored(&format!("{}{value}", enumeration.prefix)).to_uppercase();
                let known = enumeration.values.iter().find(|known| known.name == *value);
                let member =
                    python_name(known.map_or(&PythonName::ByRule, |k| &k.python), by_rule)?;
                format!("unreal.{}.{member}", enumeration.python.as_ref()?)
            }
        })
    }

    /// One entry of a dictionary of properties.
    fn entry(
        &mut self,
        owner: &str,
        name: &str,
        info: Option<&PropertyInfo>,
        value: &Property,
    ) -> Option<String> {
        let plain = info.map_or(name.strip_prefix('b').unwrap_or(name), PropertyInfo::plain_name);
        let key = python_name(info.map_or(&PythonName::ByRule, |info| &info.python), || {
            underscored(plain).to_lowercase()
        });
        let entry = key
            .filter(|key| !key.contains(['.', '[']))
            .and_then(|key| Some(format!("{}: {}", Quoted(&key), self.value(name, info, value)?)));
        if entry.is_none() {
            self.omit(format!("a script can't set `{name}` of {owner}; set it in the editor"));
        }
        entry
    }

    fn properties(&mut self, node: &Expression) -> String {
        let class = &node.class;
        let properties = node.properties.iter();
        let mut entries: Vec<_> = properties
            .filter_map(|(name, value)| self.entry(&class.name, name, class.property(name), value))
            .collect();
        if class.name == "Custom" {
            let inputs = node.pins.inputs.iter().map(|pin| {
                format!("fill(unreal.CustomInput(), {{\"input_name\": {}}})", Quoted(&pin.name))
            });
            let outputs = additional_outputs(node).map(|(name, ty)| {
                let (name, ty) = (Quoted(name), underscored(ty).to_uppercase());
                let ty = format!("unreal.CustomMaterialOutputType.CMOT_{ty}");
                format!("fill(unreal.CustomOutput(), {{\"output_name\": {name}, \"output_type\": {ty}}})")
            });
            entries.push(format!("\"inputs\": {}", list(inputs)));
            entries.push(format!("\"additional_outputs\": {}", list(outputs)));
        }
        entries.join(", ")
    }

    fn graph(&mut self, asset: &Asset, out: &mut String) -> fmt::Result {
        let graph = &asset.graph;
        for ((id, node), place) in graph.nodes.iter().zip(Layout::of(asset).nodes) {
            let (number, expression) = (id.index(), node.kind.expression());
            let (class, properties) =
                (expression.class.engine_name(), self.properties(&expression));
            writeln!(
                out,
                "n{number} = node(unreal.{class}, {}, {}, {{{properties}}})",
                place.x, place.y
            )?;
            for input in &node.inputs {
                let label = expression.pins.inputs[input.pin as usize].label();
                // An empty name means the first pin, and some nodes' first pin has no other.
                let is_own = matches!(&*expression.class.name, "Custom" | "MaterialFunctionCall");
                let pin = Quoted(if input.pin == 0 && !is_own { "" } else { label });
                writeln!(out, "wire({}, n{number}, {pin})", source(graph, input.wire))?;
            }
        }
        for (attribute, wire) in &graph.results {
            let from = source(graph, *wire);
            match &attribute.python {
                Some(member) => writeln!(out, "result({from}, unreal.MaterialProperty.{member})")?,
                None => {
                    let (class, pin) = (graph.nodes[wire.node].kind.class_name(), &attribute.name);
                    let step = format!(
                        "a script can't connect {pin}; connect its {class} node in the editor"
                    );
                    writeln!(out, "unreal.log_warning({})", Quoted(&step))?;
                    self.omit(step);
                }
            }
        }
        Ok(())
    }
}

/// A node's variable and the name of one of its outputs.
fn source(graph: &Graph, wire: Wire) -> String {
    let kind = &graph.nodes[wire.node].kind;
    let is_named = wire.output > 0 || kind.class_name() == "MaterialFunctionCall";
    let name = if is_named { &*kind.pins().outputs[wire.output as usize].name } else { "" };
    format!("n{}, {}", wire.node.index(), Quoted(name))
}

pub(super) fn write(asset: &Asset, out: &mut String, omissions: &mut Vec<Omission>) -> fmt::Result {
    let mut writer = Writer { loaded: FxHashMap::default(), omissions };
    let settings = asset.settings.iter().filter_map(|(name, value)| {
        let info = material_settings().iter().find(|info| info.name == *name);
        writer.entry("the asset", name, info, value)
    });
    let settings = settings.collect::<Vec<_>>().join(", ");
    let mut body = String::new();
    writer.graph(asset, &mut body)?;
    let mut loaded: Vec<_> = writer.loaded.into_iter().collect();
    loaded.sort_unstable_by_key(|(_, number)| *number);
    let loaded = list(loaded.iter().map(|(path, _)| format!("load({})", Quoted(path))));
    let (class, factory) = match asset.kind {
        AssetKind::Material => ("Material", "MaterialFactoryNew"),
        AssetKind::Function => ("MaterialFunction", "MaterialFunctionFactoryNew"),
        AssetKind::Layer => {
            ("MaterialFunctionMaterialLayer", "MaterialFunctionMaterialLayerFactory")
        }
        AssetKind::LayerBlend => {
            ("MaterialFunctionMaterialLayerBlend", "MaterialFunctionMaterialLayerBlendFactory")
        }
    };
    let (create, update) = match asset.kind {
        AssetKind::Material => ("create_material_expression", "recompile_material"),
        _ => ("create_material_expression_in_function", "update_material_function"),
    };
    write!(
        out,
        "{}loaded = {loaded}
create = library.{create}
asset = open_asset({}, unreal.{class}, unreal.{factory}())
configure({{{settings}}})
{body}library.{update}(asset)
if not assets.save_loaded_asset(asset):
    raise RuntimeError(\"could not save the asset\")\n",
        include_str!("prelude.py"),
        Quoted(&asset.path),
    )
}
