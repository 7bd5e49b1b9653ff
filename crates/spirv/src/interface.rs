//! What the host and other stages see of the module that [`write`](crate::write) makes.

use spirv::Decoration;
use swizzle_glsl::{LayoutKey, Module, VariableId};

use crate::{Numbering, numbering};

/// A variable with the numbers that it is decorated with.
#[derive(Clone, Copy, Debug)]
pub struct InterfaceVariable {
    pub id: VariableId,
    pub set: Option<u32>,
    pub binding: Option<u32>,
    pub location: Option<u32>,
    pub component: Option<u32>,
}

/// All but the built-ins, in order of declaration.
pub fn interface(module: &Module, numbering: Option<&Numbering>) -> Vec<InterfaceVariable> {
    let describe = |id| {
        let numbers = numbering::decorations(module, numbering, id).unwrap_or_default();
        let number = |wanted| Some(numbers.iter().find(|(it, _)| *it == wanted)?.1);
        let written_component = module[id].qualifiers.layout.get(LayoutKey::Component);
        InterfaceVariable {
            id,
            set: number(Decoration::DescriptorSet),
            binding: number(Decoration::Binding),
            location: number(Decoration::Location),
            component: number(Decoration::Component).or(written_component),
        }
    };
    numbering::interface_variables(module).map(describe).collect()
}
