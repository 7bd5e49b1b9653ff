//! What one compilation builds: a graph, and the asset around it.

use crate::catalog::Text;
use crate::{Graph, Property, Vector};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AssetKind {
    Material,
    Function,
    Layer,
    LayerBlend,
}

impl AssetKind {
    pub fn name(self) -> &'static str {
        match self {
            AssetKind::Material => "Material",
            AssetKind::Function => "MaterialFunction",
            AssetKind::Layer => "MaterialLayer",
            AssetKind::LayerBlend => "MaterialLayerBlend",
        }
    }
}

/// In the Material Editor's units: x grows to the right and y downward.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rectangle {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Rectangle {
    pub(crate) fn union(self, other: Rectangle) -> Rectangle {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        let right = (self.x + self.width).max(other.x + other.width);
        let bottom = (self.y + self.height).max(other.y + other.height);
        Rectangle { x, y, width: right - x, height: bottom - y }
    }
}

/// A comment box.
#[derive(Clone, Debug)]
pub struct Comment {
    pub title: String,
    pub place: Rectangle,
    pub color: Option<Vector>,
}

#[derive(Clone, Debug)]
pub struct Asset {
    /// As the source names it. A 1.x name may start with folders.
    pub name: String,
    /// Its package, such as `/Game/UI/M_Panel`.
    pub path: String,
    /// Where the source names it.
    pub span: swizzle_core::Span,
    pub kind: AssetKind,
    /// DreamShader's `Backend` setting.
    pub backend: &'static str,
    /// Properties of the asset itself.
    pub settings: Vec<(Text, Property)>,
    pub graph: Graph,
    /// The boxes that the source places by hand.
    pub comments: Vec<Comment>,
}

impl Asset {
    /// Its name in the Content Browser.
    pub fn leaf_name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or(&self.path)
    }
}
