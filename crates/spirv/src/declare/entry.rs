//! The entry point, its execution modes, and the memory model.

use spirv::{
    AddressingModel, BuiltIn, Capability, Decoration, ExecutionMode as Mode,
    ExecutionModel as Model, MemoryModel, Op,
};
use swizzle_glsl::{ExprKind, IntrinsicKind, LayoutKey, Pragmas, Primitive, Stage, newer};

use crate::extensions;
use crate::writer::Writer;
use swizzle_ssa::{Id, string};

fn model_of(stage: Stage, is_nvidia: bool) -> (Model, Capability) {
    let rays = if is_nvidia { Capability::RayTracingNV } else { Capability::RayTracingKHR };
    match stage {
        Stage::Task if is_nvidia => (Model::TaskNV, Capability::MeshShadingNV),
        Stage::Mesh if is_nvidia => (Model::MeshNV, Capability::MeshShadingNV),
        Stage::Vertex => (Model::Vertex, Capability::Shader),
        Stage::Fragment => (Model::Fragment, Capability::Shader),
        Stage::Compute => (Model::GLCompute, Capability::Shader),
        Stage::Geometry => (Model::Geometry, Capability::Geometry),
        Stage::TessControl => (Model::TessellationControl, Capability::Tessellation),
        Stage::TessEvaluation => (Model::TessellationEvaluation, Capability::Tessellation),
        Stage::Task => (Model::TaskEXT, Capability::MeshShadingEXT),
        Stage::Mesh => (Model::MeshEXT, Capability::MeshShadingEXT),
        Stage::RayGeneration => (Model::RayGenerationKHR, rays),
        Stage::Intersection => (Model::IntersectionKHR, rays),
        Stage::AnyHit => (Model::AnyHitKHR, rays),
        Stage::ClosestHit => (Model::ClosestHitKHR, rays),
        Stage::Miss => (Model::MissKHR, rays),
        Stage::Callable => (Model::CallableKHR, rays),
    }
}

fn input_mode(primitive: Primitive) -> Mode {
    match primitive {
        Primitive::Points => Mode::InputPoints,
        Primitive::Lines | Primitive::LineStrip => Mode::InputLines,
        Primitive::LinesAdjacency => Mode::InputLinesAdjacency,
        Primitive::Triangles | Primitive::TriangleStrip => Mode::Triangles,
        Primitive::TrianglesAdjacency => Mode::InputTrianglesAdjacency,
        Primitive::Quads => Mode::Quads,
        Primitive::Isolines => Mode::Isolines,
    }
}

fn output_mode(primitive: Primitive) -> Mode {
    match primitive {
        Primitive::Points => Mode::OutputPoints,
        Primitive::LineStrip => Mode::OutputLineStrip,
        Primitive::TriangleStrip => Mode::OutputTriangleStrip,
        Primitive::Lines => Mode::OutputLinesEXT,
        _ => Mode::OutputTrianglesEXT,
    }
}

fn is_interlock(key: LayoutKey) -> bool {
    use Mode::*;
    matches!(
        key,
        LayoutKey::Mode(
            PixelInterlockOrderedEXT
                | PixelInterlockUnorderedEXT
                | SampleInterlockOrderedEXT
                | SampleInterlockUnorderedEXT
                | ShadingRateInterlockOrderedEXT
                | ShadingRateInterlockUnorderedEXT
        )
    )
}

impl Writer<'_> {
    /// Whether a lookup can choose its level by how its neighbours differ.
    pub fn has_derivatives(&self) -> bool {
        let has = |mode| self.module.input_layout.has(LayoutKey::Mode(mode));
        self.stage == Stage::Fragment
            || has(Mode::DerivativeGroupQuadsKHR)
            || has(Mode::DerivativeGroupLinearKHR)
    }

    pub fn require_stage(&mut self) {
        self.require(model_of(self.stage, self.module.language.has_nvidia_stage()).1);
    }

    pub fn write_entry_point(&mut self, main: Id) {
        let modes: Vec<_> = self
            .declared_modes()
            .into_iter()
            .chain(self.implied_modes())
            .chain(self.workgroup_mode())
            .collect();
        if modes.iter().any(|(mode, _)| *mode == Mode::PixelInterlockOrderedEXT) {
            self.require(Capability::FragmentShaderPixelInterlockEXT);
        }
        for name in modes.iter().filter_map(|(mode, _)| extensions::of_mode(*mode)) {
            self.require_extension(name, extensions::NEVER);
        }
        let numbered_modes = self.numbered_modes();
        let memory = match self.module.uses_vulkan_memory_model {
            true => MemoryModel::Vulkan,
            false => MemoryModel::GLSL450,
        };
        let addressing = match self.has_capability(Capability::PhysicalStorageBufferAddresses) {
            true => AddressingModel::PhysicalStorageBuffer64,
            false => AddressingModel::Logical,
        };
        let (entry, name) = (&mut self.out.entry, self.options.entry_name.unwrap_or("main"));
        entry.push(Op::MemoryModel, &[addressing as u32, memory as u32]);
        let name_and_interface = [&string(name)[..], &self.interface.listed].concat();
        entry.push_parts(
            Op::EntryPoint,
            [model_of(self.stage, self.module.language.has_nvidia_stage()).0 as u32, main],
            &name_and_interface,
        );
        for (mode, values) in modes {
            entry.push_parts(Op::ExecutionMode, [main, mode as u32], &values);
        }
        for (op, mode, values) in numbered_modes {
            entry.push_parts(op, [main, mode], &values);
        }
    }

    /// The modes that [`Mode`] has no name for, each with its instruction.
    fn numbered_modes(&mut self) -> Vec<(Op, u32, Vec<u32>)> {
        let mut modes = Vec::new();
        for &id in &self.module.intrinsic_modes {
            let (intrinsic, operands) = self.use_intrinsic(id);
            let takes_ids = intrinsic.kind == IntrinsicKind::ExecutionModeId;
            modes.push((
                if takes_ids { Op::ExecutionModeId } else { Op::ExecutionMode },
                intrinsic.number,
                operands,
            ));
        }
        if let Some(switch) = self.module.opacity_micromap_switch {
            self.require_number(newer::capability::OPACITY_MICROMAP_EXECUTION_MODE.into());
            modes.push((
                Op::ExecutionModeId,
                newer::OPACITY_MICROMAP_MODE,
                vec![self.value(switch)],
            ));
        }
        modes
    }

    /// What `layout(…) in;` and `layout(…) out;` say.
    fn declared_modes(&self) -> Vec<(Mode, Vec<u32>)> {
        let inputs = self.module.input_layout.items().iter().map(|item| (item, true));
        let items =
            inputs.chain(self.module.output_layout.items().iter().map(|item| (item, false)));
        let modes = items.filter_map(|(item, is_input)| {
            let with_value = |mode| Some((mode, vec![item.value]));
            let mode = match item.key {
                LayoutKey::Vertices | LayoutKey::MaxVertices => {
                    return with_value(Mode::OutputVertices);
                }
                LayoutKey::MaxPrimitives => return with_value(Mode::OutputPrimitivesEXT),
                LayoutKey::Invocations => return with_value(Mode::Invocations),
                LayoutKey::Primitive(primitive) if is_input => input_mode(primitive),
                LayoutKey::Primitive(primitive) => output_mode(primitive),
                LayoutKey::Spacing(mode)
                | LayoutKey::Winding(mode)
                | LayoutKey::Mode(mode)
                | LayoutKey::Depth(Some(mode)) => mode,
                LayoutKey::PointMode => Mode::PointMode,
                LayoutKey::PixelCenterInteger => Mode::PixelCenterInteger,
                LayoutKey::EarlyFragmentTests => Mode::EarlyFragmentTests,
                _ => return None,
            };
            Some((mode, Vec::new()))
        });
        modes.collect()
    }

    /// The modes that GLSL leaves unsaid.
    fn implied_modes(&self) -> Vec<(Mode, Vec<u32>)> {
        let input = &self.module.input_layout;
        let lacks =
            |is_key: fn(LayoutKey) -> bool| !input.items().iter().any(|item| is_key(item.key));
        let upper_left =
            self.module.language.target.is_vulkan() || input.has(LayoutKey::OriginUpperLeft);
        let (is_fragment, is_evaluation) =
            (self.stage == Stage::Fragment, self.stage == Stage::TessEvaluation);
        let uses = |builtin| self.interface.builtins.iter().any(|it| it.0 == builtin);
        let modes = [
            (
                is_fragment,
                if upper_left { Mode::OriginUpperLeft } else { Mode::OriginLowerLeft },
                None,
            ),
            (uses(BuiltIn::FragDepth), Mode::DepthReplacing, None),
            (
                is_evaluation && lacks(|key| matches!(key, LayoutKey::Spacing(_))),
                Mode::SpacingEqual,
                None,
            ),
            (
                is_evaluation && lacks(|key| matches!(key, LayoutKey::Winding(_))),
                Mode::VertexOrderCcw,
                None,
            ),
            (
                self.stage == Stage::Geometry && !input.has(LayoutKey::Invocations),
                Mode::Invocations,
                Some(1),
            ),
            (self.interface.has_transform_feedback, Mode::Xfb, None),
            (uses(BuiltIn::FragStencilRefEXT), Mode::StencilRefReplacingEXT, None),
            (
                self.module.preprocessing.pragmas.contains(Pragmas::SHADER_64BIT_INDEXING),
                Mode::Shader64BitIndexingEXT,
                None,
            ),
            (
                self.interface.has_interlock && lacks(is_interlock),
                Mode::PixelInterlockOrderedEXT,
                None,
            ),
        ];
        modes
            .into_iter()
            .filter(|row| row.0)
            .map(|(_, mode, value)| (mode, value.into_iter().collect()))
            .collect()
    }

    /// A specialized size is a built-in constant, which overrides the mode.
    fn workgroup_mode(&mut self) -> Option<(Mode, Vec<u32>)> {
        let size = self.module.workgroup_size?;
        let rates =
            [0, 1, 2].map(|axis| self.module.input_layout.get(LayoutKey::TileShadingRate(axis)));
        if rates.iter().any(Option::is_some) {
            // The device chooses the workgroup's size.
            return Some((Mode::TileShadingRateQCOM, rates.map(|rate| rate.unwrap_or(1)).into()));
        }
        let value = match self.module[size].kind {
            ExprKind::Constant { value, .. } => value,
            ExprKind::Specialized { default, .. } => {
                let id = self.value(size);
                self.out.decorate(id, Decoration::BuiltIn, &[BuiltIn::WorkgroupSize as u32]);
                default
            }
            _ => return None,
        };
        Some((
            Mode::LocalSize,
            self.module
                .constant(value, self.module[size].ty)
                .iter()
                .map(|axis| axis.bits() as u32)
                .collect(),
        ))
    }
}
