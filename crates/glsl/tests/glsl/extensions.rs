//! The rules that extensions bring, beyond which names exist.

use super::*;

#[track_caller]
fn check_compute(extensions: &str, text: &str) {
    check_for(VULKAN, Compute, &with_extensions(extensions, text));
}

fn with_extensions(extensions: &str, text: &str) -> String {
    let lines = extensions.split(' ').map(|name| format!("#extension GL_{name} : require\n"));
    format!("#version 460\n{}{text}", lines.collect::<String>())
}

fn constant(extensions: &str, text: &str, name: &str) -> Vec<f64> {
    let options = Options::new(Some(Compute), VULKAN);
    compile_with(&with_extensions(extensions, text), &options, &[]).value(name)
}

#[test]
fn cooperative_matrices_have_to_fit_each_other() {
    check_compute(
        "KHR_cooperative_matrix KHR_memory_scope_semantics",
        "layout(constant_id = 0) const uint N = 8;
        coopmat<float, gl_ScopeSubgroup, 16, 8, gl_MatrixUseA> a;
        coopmat<float, gl_ScopeSubgroup, 8, N, gl_MatrixUseB> b;
        coopmat<float, gl_ScopeSubgroup, 16, N, gl_MatrixUseAccumulator> c;
        coopmat<bool, gl_ScopeSubgroup, 8, 8, gl_MatrixUseA> flags; //~ type-argument
        coopmat<float, gl_ScopeSubgroup, 8> few; //~ type-argument
        void main() {
            c = coopMatMulAdd(a, b, c) * 2.0;
            c = coopMatMulAdd(a, a, c); //~ builtin-argument
            a = b; //~ assignment-type
        }",
    );
}

#[test]
fn a_type_and_a_function_mean_the_same_by_a_signed_specialization_constant() {
    check_compute(
        "NV_cooperative_matrix2 KHR_memory_scope_semantics",
        "layout(constant_id = 0) const int CLAMP = 1;
        void main() { tensorLayoutNV<2, CLAMP> layout2 = createTensorLayoutNV(2, CLAMP); }",
    );
}

#[test]
fn an_intrinsic_needs_its_number() {
    check_compute(
        "EXT_spirv_intrinsics",
        "spirv_instruction(id = 127) float negated(float x);
        spirv_instruction(set = \"GLSL.std.450\") float rounded(float x); //~ bad-intrinsic
        spirv_instruction(id = 70000) float large(float x); //~ bad-intrinsic
        void main() { negated(1.0); }",
    );
}

#[test]
fn a_reference_is_aligned_at_least_as_its_largest_scalar() {
    check_compute(
        "EXT_buffer_reference",
        "layout(buffer_reference, buffer_reference_align = 4) buffer Narrow { vec4 v; };
        layout(buffer_reference, buffer_reference_align = 4) buffer Wide { double d; }; //~ reference-alignment
        void main() {}",
    );
}

#[test]
fn the_size_of_a_referenced_block_is_a_constant() {
    let text = "layout(buffer_reference, buffer_reference_align = 8) buffer T { vec4 v; int i; };
        const uint64_t size = uint64_t(T(uint64_t(0)) + 1), back = uint64_t(T(100ul)[3] - 1);";
    let extensions = "EXT_buffer_reference2 ARB_gpu_shader_int64";
    assert_eq!(constant(extensions, text, "size"), [24.0]);
    assert_eq!(constant(extensions, text, "back"), [148.0]);
}

#[test]
fn narrow_integers_are_promoted_to_int_among_the_explicit_types() {
    let text = "const uint16_t narrow = uint16_t(1); const bool is_signed = max(narrow, -1) == 1;";
    assert_eq!(constant("EXT_shader_explicit_arithmetic_types", text, "is_signed"), [1.0]);
    check_compute(
        "EXT_shader_explicit_arithmetic_types",
        "int pick(int x) { return x; } bool pick(uint x) { return true; }
        void main() {
            int chosen = pick(uint16_t(1));
            max(float16_t(1.0), 2.0); //~ ambiguous-call
        }",
    );
    check_compute(
        "AMD_gpu_shader_int16",
        "int pick(int x) { return x; } bool pick(uint x) { return true; }
        void main() { bool chosen = pick(uint16_t(1)); }",
    );
}

#[test]
fn compact_floats_are_rounded_and_have_no_arithmetic() {
    let text = "const float brain = float(bfloat16_t(1.00390625 + 0.001)), small = float(floate4m3_t(17.0));";
    let extensions = "EXT_bfloat16 EXT_float_e4m3";
    assert_eq!(constant(extensions, text, "brain"), [1.0078125]);
    assert_eq!(constant(extensions, text, "small"), [16.0]);
    check_compute(
        extensions,
        "void main() {
            bfloat16_t x = bfloat16_t(1.0);
            float widened = x;
            x = widened; //~ assignment-type
        }",
    );
}

#[test]
fn a_loop_hint_without_its_number_is_ignored() {
    check_compute(
        "EXT_control_flow_attributes EXT_control_flow_attributes2",
        "void main() {
            [[min_iterations]] for (int i = 0; i < 2; i++) {} //~ nonstandard
        }",
    );
}

#[test]
fn captured_halves_need_only_two_bytes() {
    check_for(
        VULKAN,
        Vertex,
        &with_extensions(
            "AMD_gpu_shader_half_float",
            "layout(location = 0, xfb_buffer = 0, xfb_stride = 6, xfb_offset = 0) out f16vec3 halves;
            layout(location = 1, xfb_buffer = 1, xfb_stride = 6, xfb_offset = 0) out float whole; //~ layout-value
            void main() {}",
        ),
    );
}

#[test]
fn a_heap_holds_only_its_own_kinds_of_descriptor() {
    check_compute(
        "EXT_descriptor_heap EXT_structured_descriptor_heap",
        "layout(descriptor_heap) uniform texture2D textures[];
        layout(descriptor_heap) uniform texture2D single; //~ misplaced-layout
        layout(descriptor_heap) uniform sampler2D combined[]; //~ misplaced-layout
        layout(descriptor_heap, binding = 0) uniform sampler bound[]; //~ misplaced-layout
        layout(descriptor_heap, descriptor_stride = 24) uniform sampler odd[]; //~ layout-value
        layout(buffer_type) buffer Data { uint x; };
        uniform Data loose; //~ opaque-misuse
        uint changing;
        layout(heap_offset = changing) resourceheap Moved { Data data; } moved; //~ layout-value
        samplerheap Samplers { sampler fit; texture2D unfit; } heap; //~ opaque-misuse
        void main() { moved.data.x = 1u; }",
    );
}

#[test]
fn relaxed_rules_say_what_they_cannot_keep() {
    let relaxed_vulkan_rules = Some(Default::default());
    check_with(
        "#version 460
        uniform float gain = 2.0; //~ ignored-initializer
        struct Light { sampler2D shadow; };
        uniform Light lights[2];
        uniform int chosen;
        void count(atomic_uint counter) {} //~ not-in-vulkan
        void main() {
            texture(lights[1].shadow, vec2(gain));
            texture(lights[chosen].shadow, vec2(gain)); //~ not-in-vulkan
        }",
        &Options { relaxed_vulkan_rules, ..Options::new(Some(Fragment), VULKAN) },
    );
}

#[test]
fn scopes_and_semantics_have_to_make_sense() {
    check_compute(
        "KHR_memory_scope_semantics",
        "shared uint x;
        const int SHARED = gl_StorageSemanticsShared, GROUP = gl_ScopeWorkgroup;
        void main() {
            atomicAdd(x, 1u, GROUP, SHARED, gl_SemanticsAcquire);
            atomicAdd(x, 1u, GROUP, 0, gl_SemanticsAcquire); //~ builtin-argument
            atomicStore(x, 1u, GROUP, SHARED, gl_SemanticsAcquire); //~ builtin-argument
            atomicCompSwap(x, 0u, 1u, GROUP, 0, 0, SHARED, gl_SemanticsAcquire); //~ builtin-argument
            atomicAdd(x, 1u, gl_ScopeInvocation, SHARED, gl_SemanticsAcquire); //~ not-in-vulkan
            controlBarrier(gl_ScopeDevice, GROUP, 0, 0); //~ not-in-vulkan
        }",
    );
}

#[test]
fn what_glslang_overlooks_is_an_error_except_in_its_place() {
    let text = "#version 460
        #extension GL_EXT_ray_tracing : require
        #extension GL_EXT_buffer_reference : require
        layout(location = 1) rayPayloadEXT float unused;
        layout(buffer_reference) readonly buffer Data { uint x; };
        layout(binding = 0) buffer highp Holder { Data data; };
        void main() { volatile int usage = gl_MatrixUseB; data.x = 1u; }";
    let codes = |tool| {
        let options = Options { tool, ..Options::new(Some(AnyHit), VULKAN) };
        compile_with(text, &options, &[]).codes().join(" ")
    };
    assert_eq!(codes(None), "wrong-stage nonstandard nonstandard needs-version memory-access");
    assert_eq!(codes(Some(swizzle_glsl::Tool::Glslc)), ["nonstandard"; 4].join(" "));
}

#[test]
fn in_the_place_of_glslang_a_double_has_all_the_digits_of_a_literal() {
    let text = "#version 460\nconst dvec3 v = dvec3(0.1, -0.1, float(0.1)); const double d = 0.1;";
    let compiled =
        |tool| compile_with(text, &Options { tool, ..Options::new(Some(Compute), VULKAN) }, &[]);
    let rounded = f64::from(0.1_f32);
    assert_eq!(compiled(None).value("v"), [rounded, -rounded, rounded]);
    assert_eq!(compiled(Some(swizzle_glsl::Tool::Glslang)).value("v"), [0.1, -0.1, rounded]);
    assert_eq!(compiled(Some(swizzle_glsl::Tool::Glslang)).value("d"), [0.1]);
}

#[test]
fn qualifiers_that_mean_nothing_are_only_warned_of_in_vulkan() {
    check_compute(
        "EXT_scalar_block_layout",
        "layout(scalar) struct Point { vec3 at; }; //~ nonstandard
        struct Frame { layout(row_major) mat4 axes; }; //~ misplaced-layout
        float height(restrict Point point) { return point.at.y; } //~ nonstandard
        void main() {}",
    );
}

#[test]
fn in_the_place_of_glslang_packing_needs_no_extension() {
    let text =
        "#version 460\nuvec2 halves(double x) { return unpackUint2x32(doubleBitsToUint64(x)); }";
    let is_accepted = |tool| {
        let options = Options { tool, ..Options::new(Some(Compute), VULKAN) };
        compile_with(text, &options, &[]).diagnostics.is_empty()
    };
    assert_eq!([None, Some(swizzle_glsl::Tool::Glslc)].map(is_accepted), [false, true]);
}

#[test]
fn a_reference_can_be_printed() {
    check_compute(
        "EXT_debug_printf EXT_buffer_reference",
        "layout(buffer_reference) buffer Data { uint x; };
        layout(push_constant) uniform Push { Data data; mat2 turn; };
        void main() {
            debugPrintfEXT(\"%p\", data);
            debugPrintfEXT(\"%f\", turn); //~ builtin-argument
        }",
    );
}

#[test]
fn in_the_place_of_glslang_a_size_of_one_overrides_nothing() {
    let text = "#version 460
        layout(local_size_x = 16, local_size_x = 1, local_size_y = 8, local_size_y = 2) in;
        const uvec3 size = gl_WorkGroupSize;";
    let size = |tool| {
        let options = Options { tool, ..Options::new(Some(Compute), VULKAN) };
        compile_with(text, &options, &[]).value("size")
    };
    assert_eq!(size(None), [1.0, 2.0, 1.0]);
    assert_eq!(size(Some(swizzle_glsl::Tool::Glslc)), [16.0, 2.0, 1.0]);
}

#[test]
fn a_mesh_block_may_name_the_shading_rate_without_its_extension() {
    let text = "layout(max_vertices = 3, max_primitives = 1, triangles) out;
        perprimitiveEXT out gl_MeshPerPrimitiveEXT {
            int gl_PrimitiveID;
            int gl_PrimitiveShadingRateEXT; //~ nonstandard
            bool gl_CullPrimitiveEXT;
        } gl_MeshPrimitivesEXT[];
        void main() {
            gl_MeshPrimitivesEXT[0].gl_CullPrimitiveEXT = true;
            gl_MeshPrimitivesEXT[0].gl_PrimitiveShadingRateEXT = 1; //~ no-such-member
        }";
    check_for(VULKAN, Mesh, &with_extensions("EXT_mesh_shader", text));
}

#[test]
fn a_workgroup_divides_into_its_derivative_groups() {
    for layout in [
        "local_size_x = 4, local_size_y = 2, derivative_group_quadsNV) in;",
        "local_size_x = 4, local_size_y = 3, derivative_group_quadsNV) in; //~ layout-value",
        "local_size_x = 2, local_size_z = 2, derivative_group_linearNV) in;",
        "local_size_x = 3, local_size_y = 3, derivative_group_linearNV) in; //~ layout-value",
        "local_size_x_id = 0, derivative_group_linearNV) in;",
        "derivative_group_quadsNV, derivative_group_linearNV) in; //~ layout-conflict",
    ] {
        let head = "#version 450\n#extension GL_NV_compute_shader_derivatives : require";
        check_for(VULKAN, Compute, &format!("{head}\nlayout({layout}\nvoid main() {{}}"));
    }
}
