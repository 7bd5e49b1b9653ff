use super::*;

#[test]
fn what_another_glsl_has_is_named_as_such() {
    check(
        Vertex,
        "#version 120
        flat varying float a; //~ needs-version conflicting-qualifiers
        uint b; //~ needs-version
        void main() {
            round(1.0); //~ needs-version
            dFdx(1.0); //~ wrong-stage
            discard; //~ wrong-stage
        }",
    );
    check(Geometry, "#version 320 es\nvoid main() { gl_PointSize = 1.0; } //~ needs-version");
    check(Fragment, "#version 300 es\nvoid main() { gl_FragColor; } //~ removed-feature");
    check(Vertex, "#version 450\nlayout(set = 0) uniform sampler2D s; //~ needs-vulkan");
    check_for(
        VULKAN,
        Vertex,
        "#version 450\nuniform float loose; //~ not-in-vulkan\nint i = gl_VertexID; //~ not-in-vulkan",
    );
    check_for(VULKAN, Vertex, "#version 450\nvoid f() { switch (1) { case 1: } } //~ nonstandard");
}

#[test]
fn what_no_vulkan_driver_takes_is_refused() {
    check_for(
        VULKAN,
        Fragment,
        "#version 460
        layout(binding = 0) uniform sampler2DRect a; //~ not-in-vulkan
        layout(binding = 1) uniform sampler2D b[2][2]; //~ not-in-vulkan
        uniform struct S { sampler2D map; } c; //~ not-in-vulkan
        layout(pixel_center_integer) in vec4 gl_FragCoord; //~ not-in-vulkan",
    );
}

#[test]
fn what_vulkan_shaders_get_away_with_is_accepted() {
    check_for(VULKAN, Fragment, "#version 400\nvoid main() { gl_FragColor = vec4(1); }");
    check_for(
        VULKAN,
        Compute,
        "#version 460
        #extension GL_EXT_buffer_reference : require
        layout(binding = 0) readonly uniform U { float u; }; //~ nonstandard
        layout(binding = 1) writeonly buffer W { float w; };
        layout(binding = 2, buffer_reference) buffer Node { Node next; int value; } first;
        void main() {
            w = abs(w); //~ nonstandard
            anyInvocation(first.next.value > 0);
        }",
    );
}

#[test]
fn an_extension_counts_from_its_directive_to_its_disabling() {
    check(
        Vertex,
        "#version 330
        int64_t a; //~ needs-version
        #extension GL_ARB_gpu_shader_int64 : enable
        int64_t b = abs(1l);
        #extension GL_ARB_gpu_shader_int64 : disable
        float int64_t;",
    );
}

#[test]
fn a_module_for_spirv_stands_alone() {
    let for_spirv = |stage| Options { purpose: Purpose::SpirV, ..options(stage) };
    check_with(
        "#version 450\nvoid f(); void unused();\nvoid main() { f(); } //~ missing-body",
        &for_spirv(Vertex),
    );
    check_with("#version 450\nint a; //~ bad-main", &for_spirv(Vertex));
    check_with(
        "#version 450\nlayout(points) in; layout(points) out;\nvoid main() {} //~ missing-layout",
        &for_spirv(Geometry),
    );
    check_with("void main() { gl_Position = gl_Vertex; } //~ not-in-spirv", &for_spirv(Vertex));
}

#[test]
fn specialization_constants_size_arrays_and_are_not_folded_away() {
    check_for(
        VULKAN,
        Compute,
        "#version 450
        layout(constant_id = 0) const int N = 4; layout(constant_id = 1) const float GAIN = 2.0;
        layout(local_size_x_id = 2) in;
        const int TWICE = 2 * N; const float HALF = GAIN / 2.0;
        shared float a[N], b[N], c[TWICE], d[gl_WorkGroupSize.x];
        layout(constant_id = 0) const int AGAIN = 1; //~ layout-conflict
        void main() {
            a = b;
            switch (1) { case N: break; } //~ constant-required
        }",
    );
}

#[test]
fn webgl_1_allows_only_counted_loops_and_their_indices() {
    let text = "precision mediump float; uniform int n; uniform float taps[4];
        float webgl_x; //~ webgl-restriction
        void main() {
            for (int i = 0; i < 3; i++) taps[i + 1];
            for (int i = 0; i < n; i++) {} //~ webgl-restriction
            for (int i = 0; i < 3; i++) i++; //~ webgl-restriction
            while (true) {} //~ webgl-restriction
            taps[n]; //~ webgl-restriction
        }";
    check_for(Target::WebGl1, Fragment, text);
    assert_eq!(compile(Fragment, text).diagnostics, []);
}

#[test]
fn an_array_may_be_empty_until_its_size_is_specialized() {
    check_for(
        VULKAN,
        Compute,
        "#version 450
        layout(constant_id = 0) const int WIDTH = 0;
        shared float computed[WIDTH * 2];
        shared float named[WIDTH]; //~ array-size
        void main() {}",
    );
}

#[test]
fn a_miss_shader_that_uses_nothing_of_its_extension_need_not_name_it() {
    check_for(VULKAN, Miss, "#version 460\nvoid main() {}");
}
