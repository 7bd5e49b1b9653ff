//! Locations and bindings: those that the source gives, and those that [`auto_map`] chooses.

mod auto_map;
mod tool;

pub use auto_map::auto_map;
use rustc_hash::FxHashMap;
use spirv::Decoration;
use swizzle_core::Diagnostic;
use swizzle_glsl::{Holds, LayoutKey, Module, Storage, Type, Usage, Variable, VariableId};
pub use tool::{BindingShift, ResourceKind, ToolNumbering};

use crate::codes;

/// The locations and bindings that [`auto_map`] or a [`ToolNumbering`] has chosen for one module.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Numbering {
    /// These beat what the source writes.
    chosen: FxHashMap<VariableId, Slot>,
    /// For OpenGL's samplers and images, which may have a location beside their binding.
    resource_locations: FxHashMap<VariableId, u32>,
    /// Whether it comes from the options of glslc or glslang.
    is_of_tool: bool,
}

/// Where a variable is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Slot {
    Location { location: u32, component: u32 },
    Binding { set: u32, binding: u32 },
}

/// Which sort of number a variable needs.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Need {
    /// An input or an output.
    VaryingLocation,
    /// One of OpenGL's uniforms outside a block.
    UniformLocation,
    Binding,
}

/// The variables that the host or another stage can see, in order of declaration.
pub fn interface_variables(module: &Module) -> impl Iterator<Item = VariableId> {
    let is_visible = |variable: &Variable| {
        let is_builtin_block = module
            .types
            .block(variable.ty)
            .is_some_and(|block| module[block].members.iter().any(|it| it.builtin.is_some()));
        let is_own =
            matches!(variable.storage, Storage::Private | Storage::Const | Storage::Shared);
        let layout = &variable.qualifiers.layout;
        // An instance name after a buffer reference makes a buffer only if something asks for one.
        let is_idle_reference = layout.has(LayoutKey::BufferReference)
            && !layout.has(LayoutKey::Binding)
            && !variable.usage.contains(Usage::NAMED);
        !is_own
            && variable.builtin.is_none()
            && !is_builtin_block
            && !layout.is_in_heap()
            && !is_idle_reference
    };
    module.globals.iter().map(|global| global.variable).filter(move |&id| is_visible(&module[id]))
}

fn need_of(module: &Module, id: VariableId) -> Option<Need> {
    let (variable, types) = (&module[id], &module.types);
    let layout = &variable.qualifiers.layout;
    let is_resource = match types.innermost(variable.ty) {
        Type::Struct(id) => types[id].block.is_some(),
        other => types.holds(other).contains(Holds::OPAQUE),
    };
    match variable.storage {
        Storage::Input | Storage::Output => Some(Need::VaryingLocation),
        _ if layout.has(LayoutKey::PushConstant) || layout.has(LayoutKey::ShaderRecord) => None,
        Storage::Uniform | Storage::Buffer if is_resource => Some(Need::Binding),
        Storage::Uniform => Some(Need::UniformLocation),
        _ => None,
    }
}

/// What the variable's own `layout(…)` says.
fn written_slot(variable: &Variable, need: Need) -> Option<Slot> {
    let layout = &variable.qualifiers.layout;
    Some(match need {
        Need::Binding => Slot::Binding {
            set: layout.get(LayoutKey::Set).unwrap_or(0),
            binding: layout.get(LayoutKey::Binding)?,
        },
        Need::VaryingLocation | Need::UniformLocation => Slot::Location {
            location: layout.get(LayoutKey::Location)?,
            component: layout.get(LayoutKey::Component).unwrap_or(0),
        },
    })
}

/// Whether the variable is a block whose members have locations of their own. All have, or none.
fn has_placed_members(module: &Module, id: VariableId) -> bool {
    let first = module.types.block(module[id].ty).and_then(|block| module[block].members.first());
    first.is_some_and(|member| member.qualifiers.layout.has(LayoutKey::Location))
}

/// The decorations that say where the variable is.
pub fn decorations(
    module: &Module,
    numbering: Option<&Numbering>,
    id: VariableId,
) -> Result<Vec<(Decoration, u32)>, Box<Diagnostic>> {
    let need = match need_of(module, id) {
        Some(need) if !has_placed_members(module, id) => need,
        _ => return Ok(Vec::new()),
    };
    let slot = numbering
        .and_then(|numbering| numbering.chosen.get(&id).copied())
        .or_else(|| written_slot(&module[id], need))
        .ok_or_else(|| missing(module, id, need, numbering))?;
    let layout = &module[id].qualifiers.layout;
    Ok(match slot {
        // A component that is written is decorated with the variable's other qualifiers.
        Slot::Location { location, component: component @ 1.. }
            if !layout.has(LayoutKey::Component) =>
        {
            vec![(Decoration::Location, location), (Decoration::Component, component)]
        }
        Slot::Location { location, .. } => vec![(Decoration::Location, location)],
        Slot::Binding { set, binding } if module.language.target.is_vulkan() => {
            vec![(Decoration::DescriptorSet, set), (Decoration::Binding, binding)]
        }
        Slot::Binding { binding, .. } => {
            let chosen = || numbering?.resource_locations.get(&id).copied();
            let location = layout.get(LayoutKey::Location).or_else(chosen);
            let location = location.map(|it| (Decoration::Location, it));
            location.into_iter().chain([(Decoration::Binding, binding)]).collect()
        }
    })
}

fn missing(
    module: &Module,
    id: VariableId,
    need: Need,
    numbering: Option<&Numbering>,
) -> Diagnostic {
    let (code, key) = match need {
        Need::VaryingLocation | Need::UniformLocation => (&codes::MISSING_LOCATION, "location"),
        Need::Binding => (&codes::MISSING_BINDING, "binding"),
    };
    let name = module.variable_name(id);
    let note = match numbering {
        None => format!("write `layout({key} = N)`, or give `--auto-map`"),
        Some(Numbering { is_of_tool: true, .. }) => format!("write `layout({key} = N)`"),
        Some(_) => format!(
            "write `layout({key} = N)`: no one {key} agrees with those that the other shaders write"
        ),
    };
    code.at(module[id].span, format!("`{name}` has no {key}, and SPIR-V needs one")).note(note)
}
