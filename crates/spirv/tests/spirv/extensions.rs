//! What the extensions' rows turn into.

use spirv::{Capability, Decoration, MemoryAccess, MemoryModel, MemorySemantics, Op};
use swizzle_glsl::{Stage, Target};
use swizzle_spirv::Options;

use super::{Program, try_build};

fn sample(text: &str, stage: Stage) -> Program {
    try_build(text, stage, Target::Vulkan { minor: 3 }, Options::default()).unwrap()
}

fn compute(extensions: &str, text: &str, minor: u8) -> Program {
    let lines = extensions.split(' ').map(|name| format!("#extension GL_{name} : require\n"));
    let text = format!("#version 460\n{}{text}", lines.collect::<String>());
    try_build(&text, Stage::Compute, Target::Vulkan { minor }, Options::default()).unwrap()
}

#[test]
fn the_memory_model_moves_coherence_from_the_variable_to_each_access() {
    let program = sample(include_str!("../shaders/ordering.comp"), Stage::Compute);
    assert_eq!(program.all(Op::MemoryModel).next().unwrap()[1], MemoryModel::Vulkan as u32);
    assert_eq!(program.decorations(Decoration::Coherent), []);
    let available = MemoryAccess::MAKE_POINTER_AVAILABLE | MemoryAccess::NON_PRIVATE_POINTER;
    let stores = program.all(Op::Store).filter(|it| it.get(2) == Some(&available.bits()));
    assert_eq!(stores.count(), 2);
}

#[test]
fn the_memory_model_and_heaps_are_not_for_the_first_spirv() {
    for text in [include_str!("../shaders/matrices.comp"), include_str!("../shaders/heaps.comp")] {
        let codes =
            try_build(text, Stage::Compute, Target::Vulkan { minor: 0 }, Options::default());
        assert_eq!(codes.err().unwrap()[0], "needs-newer-target");
    }
}

#[test]
fn a_relaxed_operation_names_no_storage() {
    let text = "layout(binding = 0) buffer Counts { uint count; };
        void main() {
            atomicAdd(count, 1u, gl_ScopeDevice, gl_StorageSemanticsBuffer, gl_SemanticsRelaxed);
            atomicAdd(count, 1u, gl_ScopeDevice, gl_StorageSemanticsBuffer, gl_SemanticsRelease);
        }";
    let program = compute("KHR_memory_scope_semantics", text, 1);
    let semantics: Vec<_> = program.all(Op::AtomicIAdd).map(|it| program.value(it[4])).collect();
    assert_eq!(semantics, [0, (MemorySemantics::RELEASE | MemorySemantics::UNIFORM_MEMORY).bits()]);
}

#[test]
fn each_function_brings_its_capability() {
    use Capability::*;
    let program = sample(include_str!("../shaders/ordering.comp"), Stage::Compute);
    for capability in
        [AtomicFloat32AddEXT, Int64Atomics, ShaderClockKHR, DotProductInput4x8BitPacked]
    {
        assert!(program.has(capability), "{capability:?}");
    }
    assert!(!program.has(AtomicFloat64AddEXT));
    let program = sample(include_str!("../shaders/sparse.frag"), Stage::Fragment);
    for capability in [SparseResidency, MinLod, StencilExportEXT, GroupNonUniformArithmetic] {
        assert!(program.has(capability), "{capability:?}");
    }
}

#[test]
fn an_intrinsic_is_its_instruction_and_no_call() {
    let program = sample(include_str!("../shaders/ordering.comp"), Stage::Compute);
    assert_eq!(program.all(Op::ExtInst).map(|it| it[3]).collect::<Vec<_>>(), [81]);
    assert_eq!(program.count(Op::FunctionCall), 0);
}

#[test]
fn a_cooperative_matrix_takes_its_size_from_the_specialization_constant() {
    let program = sample(include_str!("../shaders/matrices.comp"), Stage::Compute);
    let size = program.all(Op::SpecConstant).next().unwrap()[1];
    let has_size = |ty: &[u32]| [ty[3] == size, ty[4] == size];
    let mut types: Vec<_> = program.all(Op::TypeCooperativeMatrixKHR).map(has_size).collect();
    types.sort();
    assert_eq!(types, [[false, false], [false, true], [true, false]]);
    assert_eq!(program.count(Op::MatrixTimesScalar), 1);
}

#[test]
fn what_is_in_a_heap_has_no_binding() {
    let program = sample(include_str!("../shaders/heaps.comp"), Stage::Compute);
    assert_eq!(program.decorations(Decoration::Binding), []);
    assert_eq!(program.count(Op::UntypedVariableKHR), 2);
    assert_eq!(program.count(Op::UntypedImageTexelPointerEXT), 1);
    assert_eq!(program.count(Op::BufferPointerEXT), 3);
}

#[test]
fn data_in_a_heap_lies_as_in_scalar_layout() {
    let program = compute(
        "EXT_descriptor_heap EXT_structured_descriptor_heap",
        "layout(heap_offset = 100) resourceheap Heap {
            float first; vec3 rest[2]; double wide; layout(row_major) mat2x3 turned;
        } heap;
        layout(binding = 0) buffer Out { vec3 a; double b; vec3 c; };
        void main() { a = heap.rest[1]; b = heap.wide; c = heap.turned[0]; }",
        3,
    );
    let offsets: Vec<_> =
        program.all(Op::UntypedAccessChainKHR).map(|it| program.value(it[4])).collect();
    assert_eq!(offsets, [116, 120, 124, 132, 140, 148, 156, 144, 152, 160]);
}

#[test]
fn an_unsigned_specialization_constant_is_widened_without_its_sign() {
    let text = "layout(constant_id = 0) const uint16_t narrow = uint16_t(1);
        const uint wide = uint(narrow);
        layout(binding = 0) buffer Out { uint result; };
        void main() { result = wide; }";
    let operations = |minor| {
        let program = compute("EXT_shader_explicit_arithmetic_types", text, minor);
        program.all(Op::SpecConstantOp).map(|it| Op::from_u32(it[2]).unwrap()).collect::<Vec<_>>()
    };
    assert_eq!(operations(0), [Op::SConvert, Op::BitwiseAnd]);
    assert_eq!(operations(2), [Op::UConvert]);
}

#[test]
fn nvidias_payloads_have_the_locations_that_its_instructions_name() {
    let text = "#version 460
        #extension GL_NV_ray_tracing : require
        layout(location = 3) callableDataNV float data;
        void main() { executeCallableNV(0u, 3); }";
    assert_eq!(
        sample(text, Stage::RayGeneration).decoration_of("data", Decoration::Location),
        Some(3)
    );
}

#[test]
fn an_instance_name_after_a_reference_asks_for_no_binding() {
    let program = compute(
        "EXT_buffer_reference",
        "layout(buffer_reference) buffer Data { uint x; } unused;
        layout(push_constant) uniform Pushed { Data data; };
        void main() { data.x = 1u; }",
        2,
    );
    assert_eq!(program.count(Op::Variable), 1);
}

#[test]
fn a_default_stream_leaves_the_built_in_outputs_in_the_first() {
    let text = "#version 450
        layout(points) in; layout(points, max_vertices = 1, stream = 2) out;
        layout(location = 0) out float own;
        void main() { own = 1.0; gl_Position = vec4(0); EmitVertex(); }";
    assert_eq!(sample(text, Stage::Geometry).decorations(Decoration::Stream), [2]);
}

#[test]
fn a_vector_that_a_specialization_constant_chooses_is_a_constant_offset() {
    let text = "#version 450
        layout(constant_id = 0) const bool IS_VERTICAL = false;
        const ivec2 STEP = IS_VERTICAL ? ivec2(0, 4) : ivec2(4, 0);
        layout(binding = 0) uniform sampler2D image;
        layout(location = 0) out vec4 colour;
        void main() { colour = textureLodOffset(image, vec2(0), 0.0, STEP); }";
    let program = sample(text, Stage::Fragment);
    let select = program.all(Op::SpecConstantOp).find(|it| it[2] == Op::Select as u32).unwrap();
    assert_eq!(program.all(Op::ImageSampleExplicitLod).next().unwrap().last(), Some(&select[1]));
}

#[test]
fn headers_may_repeat_an_open_array_and_announce_a_block_that_is_never_defined() {
    let program = compute(
        "EXT_nonuniform_qualifier EXT_buffer_reference",
        "layout(buffer_reference) buffer Elsewhere;
        struct Vertex { vec2 gl_uv; };
        layout(push_constant) uniform Pushed { Elsewhere unused; Vertex vertex; int index; };
        layout(binding = 0) uniform sampler2D maps[];
        vec4 read() { return textureLod(maps[index], vertex.gl_uv, 0.0); }
        layout(binding = 0) uniform sampler2D maps[];
        void main() { read(); }",
        2,
    );
    assert_eq!(program.decorations(Decoration::Binding), [0]);
    assert_eq!(program.count(Op::TypeRuntimeArray), 1);
}

impl Program {
    /// The value of an unsigned integer that is worked out from constants alone.
    fn value(&self, id: u32) -> u32 {
        let is_definition = |(op, words): &&(Op, Vec<u32>)| {
            use Op::*;
            matches!(op, Constant | SpecConstantOp | IAdd | IMul | Bitcast) && words[1] == id
        };
        let (op, words) = self.0.iter().find(is_definition).unwrap();
        let (op, operands) = match op {
            Op::Constant => return words[2],
            Op::SpecConstantOp => (Op::from_u32(words[2]).unwrap(), &words[3..]),
            _ => (*op, &words[2..]),
        };
        let values: Vec<_> = operands.iter().map(|&it| self.value(it)).collect();
        match op {
            Op::Bitcast => values[0],
            Op::IAdd => values[0] + values[1],
            Op::ISub => values[0] - values[1],
            Op::IMul => values[0] * values[1],
            Op::UMod => values[0] % values[1],
            Op::UGreaterThan => (values[0] > values[1]).into(),
            Op::Select => values[2 - values[0] as usize],
            _ => panic!("{op:?}"),
        }
    }
}

#[test]
fn derivatives_in_a_workgroup_are_zero_unless_it_is_arranged_for_them() {
    let shader = |layout: &str| {
        format!(
            "#version 450\n#extension GL_NV_compute_shader_derivatives : require
            layout(local_size_x = 4{layout}) in; layout(binding = 0) uniform sampler2D map; shared vec2 v;
            void main() {{ v = dFdx(v) + textureQueryLod(map, v); }}"
        )
    };
    for (layout, count) in [("", 0), (", derivative_group_linearNV", 1)] {
        let program = crate::build(&shader(layout), Stage::Compute);
        assert_eq!([program.count(Op::DPdx), program.count(Op::ImageQueryLod)], [count; 2]);
    }
}
