use swizzle_glsl::{Storage, link, locations};

use super::*;

/// The marks are in the fragment shader.
#[track_caller]
fn check_pair(target: Target, vertex: &str, fragment: &str) {
    let mut sources = SourceMap::default();
    let modules = [(Vertex, vertex), (Fragment, fragment)].map(|(stage, text)| {
        let root = sources.add(stage.suffix(), text, Origin::Root);
        let (module, diagnostics) = swizzle_glsl::compile(
            &mut sources,
            &[root],
            &Options::new(Some(stage), target),
            &MemoryIncluder::default(),
        );
        assert_eq!(diagnostics, []);
        module
    });
    let mut diagnostics = link::link(&modules.each_ref());
    diagnostics.sort_by_key(|it| it.span);
    expect_marks(&sources, &diagnostics, marks(fragment));
}

#[test]
fn opengl_matches_by_name() {
    let vertex =
        "#version 330\nout vec2 uv; out vec3 normal; flat out float id; out Data { int a; } d;
        uniform vec3 tint; uniform Scene { mat4 view; };";
    check_pair(
        Target::OpenGl,
        vertex,
        "#version 330
        in vec2 uv; in vec4 unread;
        in vec4 normal; //~ varying-mismatch
        in float id; //~ varying-mismatch
        in Data { float a; } e; //~ varying-mismatch
        in float depth; //~ missing-varying
        uniform vec4 tint; //~ uniform-mismatch
        uniform Scene { layout(row_major) mat4 view; float more; }; //~ uniform-mismatch
        layout(location = 8) out vec4 colour; //~ too-many-locations
        void main() { colour = vec4(depth); }",
    );
}

#[test]
fn vulkan_matches_by_location_and_binding() {
    let vertex = "#version 450\nlayout(location = 0) out vec4 a; layout(location = 1) out dvec3 b; layout(location = 3, component = 1) out float c;
        layout(binding = 0) uniform U { mat4 m; float t; }; layout(binding = 1) uniform Other { float x; };";
    check_pair(
        VULKAN,
        vertex,
        "#version 450
        layout(location = 0) in vec3 first;
        layout(location = 1) flat in vec4 b; //~ varying-mismatch
        layout(location = 3) in float c; //~ missing-varying
        layout(binding = 0) uniform U { float t; }; //~ blocks-differ
        layout(binding = 2) uniform Other { int y; };
        void main() { c; }",
    );
}

#[test]
fn webgl_guarantees_fifteen_rows() {
    let varyings = |direction| {
        format!(
            "#version 300 es\nprecision highp float;\n{direction} mat4 a, b; {direction} mat3 c, d; {direction} vec3 e[3];"
        )
    };
    check_pair(
        Target::WebGl2,
        &varyings("out"),
        &(varyings("in") + " //~ too-many-varyings\nvoid main() { a; b; c; d; e; }"),
    );
    check_pair(
        Target::WebGl2,
        &varyings("out"),
        &(varyings("in") + "\nvoid main() { a; b; c; d; }"),
    );
}

#[test]
fn small_varyings_share_rows() {
    for (declarations, rows) in [
        ("out float a, b, c, d;", 1),
        ("out vec3 a; out float b; out vec2 c, d;", 2),
        ("out vec3 a[3]; out float b[3];", 3),
        ("out vec3 a; out vec2 b;", 2),
        ("out float a[5];", 5),
        ("out mat2 a; out float b;", 3),
    ] {
        let module = compile(Vertex, &format!("#version 330\n{declarations}")).module;
        assert_eq!(
            locations::rows(&module, module.declared(Storage::Output).map(|it| module[it].ty)),
            rows,
            "{declarations}"
        );
    }
}

#[test]
fn uniform_arrays_take_a_location_for_each_element() {
    check_pair(
        Target::OpenGl,
        "#version 430\nlayout(location = 2) uniform float a[4]; uniform B { layout(row_major) mat4 m; };",
        "#version 430
        layout(location = 0) uniform float before[2];
        layout(location = 5) uniform float b; //~ uniform-mismatch
        layout(location = 6) uniform float after;
        uniform B { mat4 m; }; //~ uniform-mismatch",
    );
}

#[test]
fn invariance_must_agree_in_older_versions() {
    let vertex = |version| format!("#version {version}\ninvariant out float a;");
    check_pair(Target::OpenGl, &vertex(410), "#version 410\nin float a; //~ varying-mismatch");
    check_pair(Target::OpenGl, &vertex(420), "#version 420\nin float a;");
    let fragment = "invariant gl_FragCoord;\nvoid main() {}";
    check_pair(Target::WebGl1, "invariant gl_Position;\nvoid main() {}", fragment);
    check_pair(Target::WebGl1, "void main() {}", &format!("{fragment} //~ varying-mismatch"));
}

#[test]
fn early_versions_need_what_is_read_to_be_written() {
    check_pair(
        Target::OpenGl,
        "#version 120\nvarying float a, b; void main() { gl_Position = vec4(a = 1.0); }",
        "#version 120
        varying float a;
        varying float b; //~ missing-varying
        void main() { gl_FragColor = vec4(a + b); }",
    );
}

#[test]
fn browsers_ignore_the_precision_of_an_unused_uniform() {
    let vertex = "#version 300 es\nuniform highp float f; void main() {}";
    let fragment = "#version 300 es\nvoid main() {} uniform mediump float f;";
    check_pair(Target::WebGl2, vertex, fragment);
    check_pair(Target::OpenGl, vertex, &format!("{fragment} //~ uniform-mismatch"));
}

#[test]
fn the_members_of_a_uniform_have_one_precision() {
    let uniform = "struct Sun { vec3 direction; }; struct Sky { Sun suns[2]; }; uniform Sky sky;";
    let main = "void main() { sky; }";
    let fragment = |precision| format!("precision {precision} float; {uniform} {main}");
    let vertex = format!("{uniform} {main}");
    check_pair(Target::WebGl1, &vertex, &fragment("highp"));
    check_pair(Target::WebGl1, &vertex, &(fragment("mediump") + "//~ uniform-mismatch"));
    check_pair(Target::WebGl1, &format!("{uniform} void main() {{}}"), &fragment("mediump"));
}

#[test]
fn only_browsers_compare_the_precision_of_a_block() {
    let vertex = "#version 300 es\nvoid main() {} uniform Scene { highp vec4 tint; };";
    let fragment = vertex.replace("highp", "mediump");
    check_pair(Target::OpenGl, vertex, &fragment);
    check_pair(Target::WebGl2, vertex, &format!("{fragment} //~ uniform-mismatch"));
}

#[test]
fn only_browsers_ask_es_stages_to_agree_on_sample() {
    let start = "#version 300 es\n#extension GL_OES_shader_multisample_interpolation : require";
    let vertex = format!("{start}\nvoid main() {{}} sample out float depth;");
    let fragment = format!("{start}\nvoid main() {{}} in highp float depth;");
    check_pair(Target::OpenGl, &vertex, &fragment);
    check_pair(Target::WebGl2, &vertex, &format!("{fragment} //~ varying-mismatch"));
}

#[test]
fn es_stages_have_one_version() {
    let shader = |version| format!("#version {version}\nvoid main() {{}}");
    let refused = |version| shader(version) + " //~ version-mismatch";
    check_pair(Target::WebGl2, &shader("300 es"), &refused("100"));
    check_pair(Target::OpenGl, &shader("310 es"), &refused("300 es"));
    check_pair(Target::OpenGl, &shader("330"), &refused("300 es"));
    check_pair(Target::OpenGl, &shader("330"), &shader("450"));
    check_pair(VULKAN, &shader("310 es"), &shader("450"));
}

#[test]
fn browsers_compare_how_a_block_is_written() {
    let shader = |block| format!("#version 300 es\nvoid main() {{}} {block}");
    let vertex = shader("uniform B { highp vec4 v; };");
    let refused = |block| shader(block) + " //~ uniform-mismatch";
    check_pair(
        Target::WebGl2,
        &vertex,
        &shader("layout(column_major) uniform B { highp vec4 v; };"),
    );
    check_pair(Target::WebGl2, &vertex, &refused("layout(row_major) uniform B { highp vec4 v; };"));
    check_pair(Target::WebGl2, &vertex, &refused("uniform B { highp vec4 v; } named;"));
}

#[test]
fn the_uniforms_that_a_webgl_shader_uses_are_packed_into_rows() {
    let check_uses = |uses: &str, mark: &str| {
        let fragment = format!(
            "uniform lowp vec3 a[4096]; uniform lowp float b[4096];
            uniform lowp float c[4097]; {mark}
            void main() {{ {uses} }}"
        );
        check_pair(Target::WebGl1, "void main() {}", &fragment);
    };
    check_uses("a[0]; b[0];", "");
    check_uses("c[0];", "//~ too-many-uniforms");
}
