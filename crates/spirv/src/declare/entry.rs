//! The entry point, its execution modes, and the memory model.

use spirv::{
    AddressingModel, BuiltIn, Capability, Decoration, ExecutionMode as Mode,
    ExecutionModel as Model, MemoryModel, Op, SourceLanguage,
};
use swizzle_glsl::{ExprKind, LayoutKey, Primitive, Stage};

use crate::assembler::{Id, string};
use crate::writer::Writer;

fn model_of(stage: Stage) -> (Model, Capability) {
    match stage {
        Stage::Vertex => (Model::Vertex, Capability::Shader),
        Stage::Fragment => (Model::Fragment, Capability::Shader),
        Stage::Compute => (Model::GLCompute, Capability::Shader),
        Stage::Geometry => (Model::Geometry, Capability::Geometry),
        Stage::TessControl => (Model::TessellationControl, Capability::Tessellation),
        Stage::TessEvaluation => (Model::TessellationEvaluation, Capability::Tessellation),
        Stage::Task => (Model::TaskEXT, Capability::MeshShadingEXT),
        Stage::Mesh => (Model::MeshEXT, Capability::MeshShadingEXT),
        Stage::RayGeneration => (Model::RayGenerationKHR, Capability::RayTracingKHR),
        Stage::Intersection => (Model::IntersectionKHR, Capability::RayTracingKHR),
        Stage::AnyHit => (Model::AnyHitKHR, Capability::RayTracingKHR),
        Stage::ClosestHit => (Model::ClosestHitKHR, Capability::RayTracingKHR),
        Stage::Miss => (Model::MissKHR, Capability::RayTracingKHR),
        Stage::Callable => (Model::CallableKHR, Capability::RayTracingKHR),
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

impl Writer<'_> {
    pub fn require_stage(&mut self) {
        self.require(model_of(self.stage).1);
    }

    pub fn write_entry_point(&mut self, main: Id) {
        let modes: Vec<_> = self
            .declared_modes()
            .into_iter()
            .chain(self.implied_modes())
            .chain(self.workgroup_mode())
            .collect();
        let addressing =
            match self.capabilities.contains(&Capability::PhysicalStorageBufferAddresses) {
                true => AddressingModel::PhysicalStorageBuffer64,
                false => AddressingModel::Logical,
            };
        let (entry, name) = (&mut self.out.entry, self.options.entry_name.unwrap_or("main"));
        entry.push(Op::MemoryModel, &[addressing as u32, MemoryModel::GLSL450 as u32]);
        let name_and_interface = [&string(name)[..], &self.interface.listed].concat();
        entry.push_parts(
            Op::EntryPoint,
            [model_of(self.stage).0 as u32, main],
            &name_and_interface,
        );
        for (mode, values) in modes {
            entry.push_parts(Op::ExecutionMode, [main, mode as u32], &values);
        }
        let version = self.module.language.version;
        let language = if version.is_es() { SourceLanguage::ESSL } else { SourceLanguage::GLSL };
        let file = self
            .sources
            .location(self.span)
            .filter(|_| self.is_for_debugger())
            .map(|at| self.out.string(at.name));
        self.out.strings.push_parts(
            Op::Source,
            [language as u32, version.number.into()],
            file.as_slice(),
        );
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
        let modes = [
            (
                is_fragment,
                if upper_left { Mode::OriginUpperLeft } else { Mode::OriginLowerLeft },
                None,
            ),
            (
                self.interface.builtins.iter().any(|it| it.0 == BuiltIn::FragDepth),
                Mode::DepthReplacing,
                None,
            ),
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
