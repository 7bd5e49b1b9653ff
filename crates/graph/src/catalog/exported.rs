//! Reads the catalog that the DreamShader plug-in exports from an editor. What that file
//! leaves out, such as the C++ prefix of an enumeration, is kept from the stock class.

use std::sync::Arc;

use serde::Deserialize;
use swizzle_core::SwizzleRules;

use super::class::*;
use super::{Catalog, short_name, stock};

const SCHEMA: &str = "dreamshader-builtin-catalog";

#[derive(Debug, thiserror::Error)]
pub enum CatalogError {
    #[error("not a node catalog: {0}")]
    Syntax(#[from] serde_json::Error),
    #[error("not a node catalog: its `schema` is not \"{SCHEMA}\"")]
    Schema,
    #[error("version {0} of the node catalog is not supported, only version 1")]
    Version(u32),
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct File {
    schema: String,
    version: Option<u32>,
    engine: Option<String>,
    expressions: Vec<Entry>,
    material_attributes: Vec<Member>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Entry {
    namespace: String,
    short_name: String,
    class_name: Option<String>,
    class_path_name: Option<String>,
    aliases: Vec<Text>,
    positional: Vec<Text>,
    is_parameter: bool,
    is_custom_output: bool,
    is_abstract: bool,
    inputs: Vec<Member>,
    outputs: Vec<Member>,
    properties: Vec<Member>,
}

/// A pin, a property or an attribute.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Member {
    name: Text,
    r#type: String,
    aliases: Vec<Text>,
    required: bool,
    const_property: Option<Text>,
    enum_values: Vec<Text>,
    default: Option<serde_json::Value>,
    property: Option<Text>,
}

impl Catalog {
    /// The stock catalog under an exported one. A class replaces the stock class of its name.
    /// Attributes are added, unless they include `BaseColor`: then they are the whole table.
    pub fn from_json(text: &str) -> Result<Catalog, CatalogError> {
        let file: File = serde_json::from_str(text)?;
        if file.schema != SCHEMA {
            return Err(CatalogError::Schema);
        }
        if let Some(version) = file.version.filter(|&version| version != 1) {
            return Err(CatalogError::Version(version));
        }
        let mut catalog = Catalog { engine: file.engine, ..Catalog::default() };
        for entry in file.expressions {
            let short_name = Text::from(entry.short_name.clone());
            let class = Arc::new(entry.into_class());
            for alias in class.aliases.iter().chain([&class.name]) {
                catalog.exported.entry((class.namespace, alias.clone())).or_insert(class.clone());
            }
            catalog.exported.insert((class.namespace, short_name), class);
        }
        if !file.material_attributes.is_empty() {
            let is_whole = file.material_attributes.iter().any(|new| new.name == "BaseColor");
            let is_kept = |old: &&Attribute| {
                !is_whole && file.material_attributes.iter().all(|new| new.name != old.name)
            };
            let mut all: Vec<_> = stock::attributes().iter().filter(is_kept).cloned().collect();
            all.extend(file.material_attributes.into_iter().map(Member::into_attribute));
            catalog.attributes = Some(all);
        }
        Ok(catalog)
    }
}

impl Entry {
    fn into_class(self) -> Class {
        let namespace = Namespace::named(&self.namespace).unwrap_or(Namespace::Ue);
        let class_name =
            self.class_name.unwrap_or(format!("MaterialExpression{}", self.short_name));
        let name = short_name(&class_name);
        let known = stock::find(namespace, name);
        let has_views = self.outputs.len() > 1;
        let pins = Pins {
            inputs: self.inputs.into_iter().map(|pin| pin.into_input(known)).collect(),
            outputs: self.outputs.into_iter().map(|pin| pin.into_output(has_views)).collect(),
        };
        Class {
            name: name.to_owned().into(),
            path: self.class_path_name.unwrap_or(format!("/Script/Engine.{class_name}")),
            namespace,
            aliases: self.aliases,
            positional: self.positional,
            is_parameter: self.is_parameter,
            is_custom_output: self.is_custom_output,
            is_abstract: self.is_abstract,
            has_dynamic_pins: known.is_some_and(|class| class.has_dynamic_pins),
            pins: Arc::new(pins),
            properties: self.properties.into_iter().map(|p| p.into_property(known)).collect(),
        }
    }
}

impl Member {
    fn into_input(self, class: Option<&Arc<Class>>) -> InputPin {
        let known = class.and_then(|class| class.pins.inputs.iter().find(|p| p.name == self.name));
        InputPin {
            name: self.name,
            ty: PinType::named(&self.r#type),
            required: self.required,
            constant: self.const_property,
            aliases: self.aliases,
            ..known.cloned().unwrap_or_default()
        }
    }

    /// A channel view is exported under the letters of its channels.
    fn into_output(self, has_views: bool) -> OutputPin {
        let letters = SwizzleRules::DREAMSHADER.parse(&self.name, 4).ok().filter(|_| has_views);
        let ty = PinType::named(&self.r#type);
        let view = letters.map(|selector| selector.swizzle);
        let view = view.filter(|view| view.is_ascending() && ty == PinType::Float(view.width()));
        OutputPin { name: self.name, ty, view }
    }

    fn into_property(self, class: Option<&Arc<Class>>) -> PropertyInfo {
        let known = class.and_then(|class| class.property(&self.name));
        let ty = match known.map(|property| &property.ty) {
            Some(PropertyType::Enum(stock)) if !self.enum_values.is_empty() => {
                enumeration(self.enum_values, stock)
            }
            Some(ty) => ty.clone(),
            None if self.enum_values.is_empty() => {
                stock::property_type(&self.r#type.to_lowercase())
            }
            None => enumeration(self.enum_values, &Enumeration::default()),
        };
        let default =
            self.default.map(|value| value.as_str().map_or(value.to_string(), Into::into));
        PropertyInfo {
            name: self.name,
            ty,
            default: default.map(Text::from),
            aliases: self.aliases,
            python: known.map_or(PythonName::ByRule, |property| property.python.clone()),
        }
    }

    fn into_attribute(self) -> Attribute {
        let property = self.property.unwrap_or(format!("MP_{}", self.name).into());
        let known = stock::attributes().iter().find(|known| known.property == property);
        Attribute {
            property,
            ty: PinType::named(&self.r#type),
            aliases: self.aliases,
            guid: known.and_then(|known| known.guid.clone()),
            make_pin: known.map_or(Some(self.name.clone()), |known| known.make_pin.clone()),
            break_pin: known.map_or(Some(self.name.clone()), |known| known.break_pin.clone()),
            python: known.and_then(|known| known.python.clone()),
            name: self.name,
        }
    }
}

fn enumeration(names: Vec<Text>, stock: &Enumeration) -> PropertyType {
    let value = |name: Text| {
        let known = stock.values.iter().find(|value| value.name == name);
        known.cloned().unwrap_or(Enumerator { name, python: PythonName::ByRule })
    };
    let values = names.into_iter().map(value).collect();
    PropertyType::Enum(Arc::new(Enumeration { values, ..stock.clone() }))
}
