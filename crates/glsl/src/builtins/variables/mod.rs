//! The tables of built-in variables and constants.

use spirv::BuiltIn;

use super::name_table::{NameTable, name_table};
use crate::{Flags, Gate, Language, Storage, Type};

/// One name in some stages. A name has several rows where its stages use it differently.
#[derive(Debug)]
pub struct BuiltinVariable {
    pub name: &'static str,
    /// One sentence, after a space.
    pub doc: &'static str,
    pub gate: Gate,
    pub ty: BuiltinType,
    pub kind: Kind,
    /// `None` where SPIR-V has no such built-in.
    pub spirv: Option<BuiltIn>,
}

impl BuiltinVariable {
    /// The constant that limits an array which takes its size from use.
    pub(crate) fn size_limit(&self) -> Option<&'static str> {
        match self.ty {
            BuiltinType::Array(_, Length::UpTo(name)) => Some(name),
            _ => None,
        }
    }

    /// Whether it is an output of a mesh shader with an element for each view.
    pub fn is_per_view(&self) -> bool {
        matches!(self.kind, Kind::Member(PerVertex::MeshVertexNv | PerVertex::MeshPrimitiveNv))
            && matches!(self.ty, BuiltinType::Array(_, Length::Limit(_)))
    }

    /// These are outputs that no later stage can read.
    pub(crate) fn is_viewport_mask(&self) -> bool {
        use BuiltIn::*;
        matches!(self.spirv, Some(ViewportMaskNV | SecondaryViewportMaskNV | ViewportMaskPerViewNV))
    }

    /// Whether SPIR-V has it as a built-in, a constant, a block of built-ins or a colour output.
    pub(crate) fn is_in_spirv(&self) -> bool {
        self.spirv.is_some()
            || matches!(
                self.kind,
                Kind::Constant(_) | Kind::Type | Kind::Variable(Storage::Output, _)
            )
            || matches!(self.ty, BuiltinType::Array(BuiltinType::Block(_), _))
    }
}

impl PartialEq for BuiltinVariable {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for BuiltinVariable {}

#[derive(Clone, Copy, Debug)]
pub enum BuiltinType {
    Plain(Type),
    Array(&'static BuiltinType, Length),
    Struct(&'static str, &'static [(&'static str, Type)]),
    /// `gl_PerVertex` or a mesh shader's like of it.
    Block(PerVertex),
}

#[derive(Clone, Copy, Debug)]
pub enum Length {
    Fixed(u32),
    /// The value of this built-in constant.
    Limit(&'static str),
    /// Set by use or redeclaration, up to this built-in constant.
    UpTo(&'static str),
    /// Set by use or redeclaration.
    Open,
    /// One for each vertex or primitive, by the stage's layout.
    PerVertex,
}

/// The blocks that built-ins are members of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PerVertex {
    Vertex,
    MeshVertex,
    MeshPrimitive,
    MeshVertexNv,
    MeshPrimitiveNv,
    /// The compatibility profile's fragment inputs.
    Fragment,
}

impl PerVertex {
    pub fn block_name(self) -> &'static str {
        match self {
            PerVertex::Vertex => "gl_PerVertex",
            PerVertex::MeshVertex => "gl_MeshPerVertexEXT",
            PerVertex::MeshPrimitive => "gl_MeshPerPrimitiveEXT",
            PerVertex::MeshVertexNv => "gl_MeshPerVertexNV",
            PerVertex::MeshPrimitiveNv => "gl_MeshPerPrimitiveNV",
            PerVertex::Fragment => "gl_PerFragment",
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Kind {
    Variable(Storage, Flags),
    /// A member of this block, visible by its own name where the block has no instance name.
    Member(PerVertex),
    /// One integer for each lane.
    Constant(&'static [i32]),
    /// `gl_WorkGroupSize`, a constant that the layout sets.
    WorkgroupSize,
    /// No variable: the name is that of a struct.
    Type,
}

macro_rules! variables {
    ($(#[doc = $doc:literal] $name:ident { $($gate:expr => $kind:expr, $ty:expr $(, $spirv:ident)?;)+ })*) => {
        pub(super) static VARIABLES: &[BuiltinVariable] = &[$($(BuiltinVariable {
            name: stringify!($name),
            doc: $doc,
            gate: $gate,
            ty: $ty,
            kind: $kind,
            spirv: variables!(@option $($spirv)?),
        },)+)*];
    };
    (@option) => { None };
    (@option $spirv:ident) => { Some(spirv::BuiltIn::$spirv) };
}

mod compatibility;
mod constants;
mod enumerants;
mod extended;
mod notation;
mod raster;
mod workgroup;

static GROUPS: [&[BuiltinVariable]; 6] = [
    raster::VARIABLES,
    workgroup::VARIABLES,
    extended::VARIABLES,
    compatibility::VARIABLES,
    constants::VARIABLES,
    enumerants::VARIABLES,
];

static NAMES: NameTable<1024> = name_table!(GROUPS);

/// Every row for `name`, of any version and stage.
pub fn variables_named(name: &str) -> impl Iterator<Item = &'static BuiltinVariable> {
    NAMES
        .candidates(name)
        .map(|(group, index)| &GROUPS[group][index])
        .filter(move |it| it.name == name)
}

/// Every row, of any version and stage.
pub fn variables() -> impl Iterator<Item = &'static BuiltinVariable> {
    GROUPS.into_iter().flatten()
}

/// The value of a built-in constant in `language`, whether or not a shader can name it there.
/// `lane` picks from a vector.
pub fn limit(name: &str, lane: usize, language: &Language) -> u32 {
    let row =
        variables_named(name).find(|it| language.allows(&it.gate)).or(variables_named(name).next());
    match row.map(|row| row.kind) {
        Some(Kind::Constant(values)) => values[lane] as u32,
        _ => unreachable!("`{name}` is not in the table of constants"),
    }
}

/// The members that `block` has in this version of the language, whatever the stage.
pub(crate) fn per_vertex_members(
    block: PerVertex,
    language: &Language,
) -> impl Iterator<Item = &'static BuiltinVariable> + use<> {
    let language = Language { stage: None, ..*language };
    let rows = raster::VARIABLES.iter().chain(extended::VARIABLES).chain(compatibility::VARIABLES);
    rows.filter(move |row| {
        matches!(row.kind, Kind::Member(it) if it == block) && language.allows(&row.gate)
    })
}
