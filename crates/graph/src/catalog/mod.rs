//! The node classes and material attributes of an engine: the stock ones, which are built in,
//! under those that a user's editor exported.

mod class;
mod exported;
mod stock;

use std::sync::Arc;

use rustc_hash::FxHashMap;

pub use class::{
    Attribute, Class, Enumeration, Enumerator, InputPin, Namespace, OutputPin, PinType, Pins,
    PropertyInfo, PropertyType, PythonName, Text, same_letters,
};
pub use exported::CatalogError;
pub use stock::{material_settings, stock};

/// Where an Unreal project keeps its exported catalog.
pub const EXPORT_PATH: &str = "Saved/DreamShader/Bridge/dreamshader-builtin-catalog.json";

/// The default catalog is the stock engine's, and costs nothing until it is asked.
#[derive(Clone, Debug, Default)]
pub struct Catalog {
    exported: FxHashMap<(Namespace, Text), Arc<Class>>,
    attributes: Option<Vec<Attribute>>,
    engine: Option<String>,
}

impl Catalog {
    /// Whether it is the built-in one, with nothing from a user.
    pub fn is_stock(&self) -> bool {
        self.exported.is_empty() && self.attributes.is_none()
    }

    /// The version of the engine that exported it, such as `5.8`.
    pub fn engine(&self) -> Option<&str> {
        self.engine.as_deref()
    }

    /// The class that `namespace.name(…)` calls.
    pub fn find(&self, namespace: Namespace, name: &str) -> Option<&Arc<Class>> {
        let exported = |name: &str| {
            let any = !self.exported.is_empty();
            any.then(|| self.exported.get(&(namespace, Text::Owned(name.into()))))?
        };
        exported(name).or_else(|| {
            let class = stock::find(namespace, name)?;
            exported(&class.name).or(Some(class))
        })
    }

    /// The class that a short name, an alias, a C++ name or a class path specifies.
    pub fn specified(&self, specifier: &str) -> Option<&Arc<Class>> {
        let name = short_name(specifier);
        self.find(Namespace::Ue, name).or_else(|| self.find(Namespace::Substrate, name))
    }

    /// Every name that can follow `namespace.`, in no order and perhaps twice.
    pub fn names(&self, namespace: Namespace) -> impl Iterator<Item = &str> {
        let exported = self.exported.keys().filter(move |key| key.0 == namespace);
        exported.map(|key| &*key.1).chain(stock::names(namespace).map(|name| -> &str { name }))
    }

    pub fn attributes(&self) -> &[Attribute] {
        self.attributes.as_deref().unwrap_or_else(|| stock::attributes())
    }
}

/// A class's name without its module and `UMaterialExpression`.
pub fn short_name(specifier: &str) -> &str {
    let specifier = specifier.trim();
    let in_module = specifier.strip_prefix("/Script/").and_then(|path| path.split_once('.'));
    let class = in_module.map_or(specifier, |(_, class)| class);
    let prefixes = ["MaterialExpression", "UMaterialExpression"];
    prefixes.iter().find_map(|prefix| class.strip_prefix(prefix)).unwrap_or(class)
}
