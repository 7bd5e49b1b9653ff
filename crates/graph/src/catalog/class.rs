//! What the catalog knows about a node class and a material attribute.

use std::borrow::Cow;
use std::sync::Arc;

use swizzle_core::Swizzle;

/// A name that is borrowed from the built-in table, or owned if it came from a user.
pub type Text = Cow<'static, str>;

/// What stands before the dot in a node call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Namespace {
    Ue,
    Substrate,
}

impl Namespace {
    pub fn named(name: &str) -> Option<Namespace> {
        [Namespace::Ue, Namespace::Substrate].into_iter().find(|known| known.name() == name)
    }

    pub fn name(self) -> &'static str {
        match self {
            Namespace::Ue => "UE",
            Namespace::Substrate => "Substrate",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum PinType {
    /// The engine leaves it open.
    #[default]
    Any,
    Float(u8),
    StaticBool,
    Texture,
    Material,
    Substrate,
    ShadingModel,
}

impl PinType {
    /// Reads the built-in table's spellings and those of an exported catalog.
    pub(super) fn named(name: &str) -> PinType {
        match name.to_ascii_lowercase().as_str() {
            "float1" => PinType::Float(1),
            "float2" => PinType::Float(2),
            "float3" => PinType::Float(3),
            "float4" => PinType::Float(4),
            "bool" | "staticbool" => PinType::StaticBool,
            "material" | "materialattributes" => PinType::Material,
            "substrate" => PinType::Substrate,
            "shadingmodel" => PinType::ShadingModel,
            other if other.contains("texture") => PinType::Texture,
            _ => PinType::Any,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            PinType::Any => "any",
            PinType::Float(width) => ["float", "float2", "float3", "float4"][width as usize - 1],
            PinType::StaticBool => "static bool",
            PinType::Texture => "texture",
            PinType::Material => "material",
            PinType::Substrate => "Substrate",
            PinType::ShadingModel => "shading model",
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct InputPin {
    pub name: Text,
    pub ty: PinType,
    pub required: bool,
    /// The property that stands in while nothing is connected.
    pub constant: Option<Text>,
    pub aliases: Vec<Text>,
    /// The C++ member, where that is not `name`.
    pub member: Option<Text>,
    /// What the editor shows, where that is not `name`.
    pub label: Option<Text>,
}

impl InputPin {
    pub fn new(name: impl Into<Text>, ty: PinType) -> InputPin {
        InputPin { name: name.into(), ty, ..InputPin::default() }
    }

    pub fn label(&self) -> &str {
        self.label.as_ref().unwrap_or(&self.name)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct OutputPin {
    pub name: Text,
    pub ty: PinType,
    /// The lanes of the node's one value that this pin shows, if it is such a view.
    pub view: Option<Swizzle>,
}

impl OutputPin {
    pub fn new(name: impl Into<Text>, ty: PinType) -> OutputPin {
        OutputPin { name: name.into(), ty, view: None }
    }
}

/// A node's pins, in the engine's order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pins {
    pub inputs: Vec<InputPin>,
    pub outputs: Vec<OutputPin>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PropertyType {
    Bool,
    Int,
    Float,
    Text,
    Asset,
    Color,
    /// Any other struct or array, which is given in Unreal's import text.
    Struct,
    Enum(Arc<Enumeration>),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Enumeration {
    /// What C++ puts before each value.
    pub prefix: Text,
    /// Its type in the editor's Python module, if that is known.
    pub python: Option<Text>,
    pub values: Vec<Enumerator>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Enumerator {
    pub name: Text,
    pub python: PythonName,
}

/// What the editor's Python module calls something.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PythonName {
    ByRule,
    Named(Text),
    Absent,
}

impl Enumeration {
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.values.iter().map(|value| &*value.name)
    }

    /// The value that `written` names if case, separators, a scope and a prefix don't count.
    pub fn loosely(&self, written: &str) -> Option<&Enumerator> {
        let unscoped = written.rsplit("::").next().unwrap_or(written);
        let unprefixed = unscoped.split_once('_').map_or(unscoped, |(_, rest)| rest);
        let find = |text| self.values.iter().find(|value| same_letters(&value.name, text));
        find(unscoped).or_else(|| find(unprefixed))
    }
}

/// Whether two names differ only in case and separators.
pub fn same_letters(a: &str, b: &str) -> bool {
    fn letters(text: &str) -> impl Iterator<Item = u8> {
        text.bytes().filter(|byte| !b" \t_-:./".contains(byte)).map(|b| b.to_ascii_lowercase())
    }
    letters(a).eq(letters(b))
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PropertyInfo {
    pub name: Text,
    pub ty: PropertyType,
    pub default: Option<Text>,
    pub aliases: Vec<Text>,
    pub python: PythonName,
}

impl PropertyInfo {
    /// The name, without the `b` that a C++ `bool` starts with.
    pub fn plain_name(&self) -> &str {
        let flag = self.name.strip_prefix('b').filter(|_| self.ty == PropertyType::Bool);
        flag.filter(|rest| rest.starts_with(char::is_uppercase)).unwrap_or(&self.name)
    }

    pub fn spellings(&self) -> impl Iterator<Item = &str> {
        [&*self.name, self.plain_name()].into_iter().chain(self.aliases.iter().map(|a| &**a))
    }
}

#[derive(Clone, Debug)]
pub struct Class {
    /// The C++ class without `UMaterialExpression`.
    pub name: Text,
    /// As in `/Script/Engine.MaterialExpressionAdd`.
    pub path: String,
    pub namespace: Namespace,
    pub aliases: Vec<Text>,
    /// The pins or properties that unnamed arguments fill.
    pub positional: Vec<Text>,
    pub is_parameter: bool,
    pub is_custom_output: bool,
    pub is_abstract: bool,
    /// Whether its properties add or rename pins.
    pub has_dynamic_pins: bool,
    pub pins: Arc<Pins>,
    pub properties: Vec<PropertyInfo>,
}

impl Class {
    pub fn property(&self, name: &str) -> Option<&PropertyInfo> {
        self.properties.iter().find(|property| property.name == name)
    }

    /// The C++ class without its `U`, which is also its name in Python.
    pub fn engine_name(&self) -> &str {
        self.path.rsplit('.').next().unwrap_or(&self.path)
    }
}

/// An input of a material, such as `BaseColor`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attribute {
    pub name: Text,
    /// Its `EMaterialProperty` value.
    pub property: Text,
    pub ty: PinType,
    pub aliases: Vec<Text>,
    /// Its id in the nodes that set and get attributes.
    pub guid: Option<Text>,
    /// Its pin of `MakeMaterialAttributes`.
    pub make_pin: Option<Text>,
    /// Its pin of `BreakMaterialAttributes`.
    pub break_pin: Option<Text>,
    /// Its member of `unreal.MaterialProperty`.
    pub python: Option<Text>,
}

impl Attribute {
    pub fn spellings(&self) -> impl Iterator<Item = &str> {
        [&self.name].into_iter().chain(&self.aliases).map(|name| &**name)
    }
}
