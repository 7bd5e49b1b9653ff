//! The varyings of one stage, with the lanes that it reads of each. They outlive its module.

use std::path::PathBuf;

use rustc_hash::FxHashSet;
use swizzle_core::{Site, Span, Swizzle};
use swizzle_glsl::{
    Direction, ExprId, ExprKind, Flags, LayoutKey, Module, Qualifiers, Stage, Storage, Type,
    VariableId, locations,
};
use swizzle_spirv::LanesRead;

use crate::{Analysis, Shader};

const ALL_LANES: u8 = 0b1111;

/// Far more than links anywhere; it keeps matching short.
const MOST_VARYINGS: usize = 1024;

/// What is the same for a shader in all its variants and materials: its file, `main` and stage.
pub(super) type Identity = (Option<PathBuf>, Option<Site>, Option<Stage>);

pub(super) struct Interface {
    pub identity: Identity,
    /// As the heading of its report has it.
    pub place: String,
    pub stage: Option<Stage>,
    pub is_for_vulkan: bool,
    /// `None` if it is not known what the stage reads.
    pub inputs: Option<Vec<Varying>>,
    pub outputs: Option<Vec<Varying>>,
}

/// An input or an output, or a member of a block of them.
pub(super) struct Varying {
    /// As the shader's code has it.
    pub name: String,
    /// With the block's name in the place of the instance's.
    pub link_name: String,
    /// The location and the component.
    slot: Option<(u32, u32)>,
    locations: u32,
    /// Of a scalar, a vector or an array of them. Anything else counts as one lane.
    pub width: Option<u8>,
    /// The lanes that this stage reads, captures or passes through.
    pub used: u8,
    /// Whether the user declares it, and not an engine.
    pub is_users: bool,
}

impl Varying {
    /// Whether linking gives this output to `input`.
    pub fn feeds(&self, input: &Varying) -> bool {
        let meets = match input.slot {
            Some(_) => self.slot == input.slot,
            None => self.link_name == input.link_name,
        };
        // Vulkan lets a stage read the first lanes of a wider output.
        let is_wide_enough = match (self.width, input.width) {
            (Some(written), Some(read)) => written >= read,
            (written, read) => written == read,
        };
        meets && is_wide_enough && self.locations == input.locations
    }

    pub fn lanes_read_by(&self, inputs: &[Varying]) -> u8 {
        inputs.iter().filter(|input| self.feeds(input)).fold(0, |all, input| all | input.used)
    }
}

impl Analysis {
    /// `inputs` are the lanes that are read after optimization, if they are known.
    pub(super) fn interface_of(&self, shader: &Shader, inputs: Option<&LanesRead>) -> Interface {
        let (module, stage) = (&shader.module, shader.module.language.stage);
        let file = &self.sources[shader.file];
        let main = module.main.and_then(|main| Site::of(&self.sources, module[main].span));
        let has_outputs = super::next_stages::has_next_stage(stage);
        Interface {
            identity: (file.path.as_ref().map(|path| path.real.clone()), main, stage),
            place: super::place(&file.name, self.line_of(shader)),
            stage,
            is_for_vulkan: module.language.target.is_vulkan(),
            inputs: inputs.and_then(|read| self.varyings(shader, Storage::Input, read)),
            outputs: match self.require_whole(shader) {
                Ok(()) if has_outputs => self.varyings(shader, Storage::Output, &read_back(module)),
                _ => None,
            },
        }
    }

    fn varyings(&self, shader: &Shader, side: Storage, read: &LanesRead) -> Option<Vec<Varying>> {
        let (module, mut varyings) = (&shader.module, Vec::new());
        for id in module.declared(side) {
            let (variable, placed) = (&module[id], locations::placed(module, id));
            let (own_name, link_name) = (module.variable_name(id), module.interface_name(id));
            let lanes = |member| read.get(&(id, member)).copied().unwrap_or(0);
            let describe = |position: usize, ty: Type, span: Span, used: u8| {
                let width = module.types.innermost(ty).width();
                let own_lanes = Swizzle::identity(width.unwrap_or(1)).mask();
                let is_used_whole =
                    is_used_without_code(&variable.qualifiers) || used != 0 && width.is_none();
                Varying {
                    name: own_name.to_owned(),
                    link_name: link_name.to_owned(),
                    slot: placed.get(position).map(|part| (part.location, part.component)),
                    locations: module.types.locations(ty),
                    width,
                    used: if is_used_whole { own_lanes } else { used & own_lanes },
                    is_users: self.view(shader).is_users(span),
                }
            };
            let ty = module.varying_type(id);
            let members = match module.types.innermost(ty) {
                Type::Struct(structure) => &module[structure].members[..],
                _ => &[],
            };
            let lanes_of_member = |position: usize| match &members[position].qualifiers {
                qualifiers if is_used_without_code(qualifiers) => ALL_LANES,
                _ => lanes(None) | lanes(Some(position as u32)),
            };
            if variable.builtin.is_some() || members.iter().any(|it| it.builtin.is_some()) {
                continue;
            } else if matches!(ty, Type::Struct(_)) && module.types.block(ty).is_some() {
                for (position, member) in members.iter().enumerate() {
                    let name = &module[member.name];
                    varyings.push(Varying {
                        name: variable.name.map_or(name.into(), |_| format!("{own_name}.{name}")),
                        link_name: format!("{link_name}.{name}"),
                        ..describe(position, member.ty, member.span, lanes_of_member(position))
                    });
                }
            } else {
                let used =
                    (0..members.len()).fold(lanes(None), |all, it| all | lanes_of_member(it));
                varyings.push(describe(0, ty, variable.span, used));
            }
        }
        (varyings.len() <= MOST_VARYINGS).then_some(varyings)
    }
}

fn is_used_without_code(qualifiers: &Qualifiers) -> bool {
    qualifiers.layout.has(LayoutKey::XfbOffset) || qualifiers.flags.contains(Flags::PASSTHROUGH)
}

/// What a stage reads of its own outputs. It comes from the source, since the optimizer replaces
/// such a read by the value that was stored.
fn read_back(module: &Module) -> LanesRead {
    let mut not_read = FxHashSet::default();
    for expr in module.expressions.as_slice() {
        match expr.kind {
            ExprKind::Assign { target, .. } => not_read.extend([target]),
            ExprKind::Call { function, arguments } => {
                let pairs = module[function].parameters.iter().zip(&module[arguments]);
                let is_out =
                    |&it: &VariableId| module[it].storage == Storage::Parameter(Direction::Out);
                not_read.extend(pairs.filter(|pair| is_out(pair.0)).map(|pair| *pair.1));
            }
            kind => not_read.extend(kind.whole()),
        }
    }
    let mut read = LanesRead::default();
    for expr in module.expressions.ids().filter(|expr| !not_read.contains(expr)) {
        if let Some(variable) = module.root_variable(expr)
            && module[variable].storage == Storage::Output
        {
            let (member, lanes) = part_picked(module, expr);
            *read.entry((variable, member)).or_default() |= lanes;
        }
    }
    read
}

/// The first member that `expr` picks from its variable, and the lanes of the first swizzle.
fn part_picked(module: &Module, expr: ExprId) -> (Option<u32>, u8) {
    let (mut member, mut lanes) = (None, ALL_LANES);
    for step in std::iter::successors(Some(expr), |&it| module[it].kind.whole()) {
        match module[step].kind {
            ExprKind::Member { index, .. } => member = Some(index),
            ExprKind::Swizzle { selector, .. } => lanes = selector.swizzle.mask(),
            _ => {}
        }
    }
    (member, lanes)
}
