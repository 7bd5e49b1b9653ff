//! Shader stages.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Stage {
    // The graphics stages stand in pipeline order.
    Task,
    Mesh,
    Vertex,
    TessControl,
    TessEvaluation,
    Geometry,
    Fragment,
    Compute,
    RayGeneration,
    Intersection,
    AnyHit,
    ClosestHit,
    Miss,
    Callable,
}

/// Each stage with its file suffix and its name in prose, in the order of the enum.
const NAMES: [(Stage, &str, &str); 14] = [
    (Stage::Task, "task", "task"),
    (Stage::Mesh, "mesh", "mesh"),
    (Stage::Vertex, "vert", "vertex"),
    (Stage::TessControl, "tesc", "tessellation control"),
    (Stage::TessEvaluation, "tese", "tessellation evaluation"),
    (Stage::Geometry, "geom", "geometry"),
    (Stage::Fragment, "frag", "fragment"),
    (Stage::Compute, "comp", "compute"),
    (Stage::RayGeneration, "rgen", "ray generation"),
    (Stage::Intersection, "rint", "intersection"),
    (Stage::AnyHit, "rahit", "any-hit"),
    (Stage::ClosestHit, "rchit", "closest-hit"),
    (Stage::Miss, "rmiss", "miss"),
    (Stage::Callable, "rcall", "callable"),
];

impl Stage {
    pub fn all() -> impl Iterator<Item = Stage> {
        NAMES.iter().map(|&(stage, ..)| stage)
    }

    /// The usual file suffix: `frag`.
    pub fn suffix(self) -> &'static str {
        NAMES[self as usize].1
    }

    /// The name in prose: `fragment`.
    pub fn name(self) -> &'static str {
        NAMES[self as usize].2
    }

    /// The macro that glslang defines in this stage, which shaders for SPIR-V rely on.
    pub(crate) fn glslang_macro(self) -> &'static str {
        match self {
            Stage::Task => "GL_TASK_SHADER_EXT",
            Stage::Mesh => "GL_MESH_SHADER_EXT",
            Stage::Vertex => "GL_VERTEX_SHADER",
            Stage::TessControl => "GL_TESSELLATION_CONTROL_SHADER",
            Stage::TessEvaluation => "GL_TESSELLATION_EVALUATION_SHADER",
            Stage::Geometry => "GL_GEOMETRY_SHADER",
            Stage::Fragment => "GL_FRAGMENT_SHADER",
            Stage::Compute => "GL_COMPUTE_SHADER",
            Stage::RayGeneration => "GL_RAY_GENERATION_SHADER_EXT",
            Stage::Intersection => "GL_INTERSECTION_SHADER_EXT",
            Stage::AnyHit => "GL_ANY_HIT_SHADER_EXT",
            Stage::ClosestHit => "GL_CLOSEST_HIT_SHADER_EXT",
            Stage::Miss => "GL_MISS_SHADER_EXT",
            Stage::Callable => "GL_CALLABLE_SHADER_EXT",
        }
    }
}

bitflags::bitflags! {
    /// A set of stages.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Stages: u16 {
        const TASK = 1 << Stage::Task as u16;
        const MESH = 1 << Stage::Mesh as u16;
        const VERTEX = 1 << Stage::Vertex as u16;
        const TESS_CONTROL = 1 << Stage::TessControl as u16;
        const TESS_EVALUATION = 1 << Stage::TessEvaluation as u16;
        const GEOMETRY = 1 << Stage::Geometry as u16;
        const FRAGMENT = 1 << Stage::Fragment as u16;
        const COMPUTE = 1 << Stage::Compute as u16;
        const RAY_GENERATION = 1 << Stage::RayGeneration as u16;
        const INTERSECTION = 1 << Stage::Intersection as u16;
        const ANY_HIT = 1 << Stage::AnyHit as u16;
        const CLOSEST_HIT = 1 << Stage::ClosestHit as u16;
        const MISS = 1 << Stage::Miss as u16;
        const CALLABLE = 1 << Stage::Callable as u16;

        const TESSELLATION = Self::TESS_CONTROL.bits() | Self::TESS_EVALUATION.bits();
        /// Those that read whole primitives through `gl_in`.
        const PRIMITIVE = Self::TESSELLATION.bits() | Self::GEOMETRY.bits();
        /// Those that write `gl_Position` and its neighbours for one vertex at a time.
        const VERTEX_OUTPUT = Self::VERTEX.bits() | Self::TESS_EVALUATION.bits() | Self::GEOMETRY.bits();
        /// Those that run in workgroups.
        const WORKGROUP = Self::COMPUTE.bits() | Self::TASK.bits() | Self::MESH.bits();
        const HIT = Self::ANY_HIT.bits() | Self::CLOSEST_HIT.bits();
        /// Those that work on one ray and one piece of geometry.
        const RAY_GEOMETRY = Self::HIT.bits() | Self::INTERSECTION.bits();
        /// Those that may trace a ray.
        const TRACING = Self::RAY_GENERATION.bits() | Self::CLOSEST_HIT.bits() | Self::MISS.bits();
        const RAY = Self::RAY_GEOMETRY.bits() | Self::TRACING.bits() | Self::CALLABLE.bits();
    }
}

impl Stages {
    pub const fn has(self, stage: Stage) -> bool {
        self.bits() & (1 << stage as u16) != 0
    }
}
