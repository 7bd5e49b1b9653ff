//! Who reads a varying, and who only seems to.

use crate::{Files, Workspace, assert_packed_away, assert_readers_keep, shader};

const BY_LOCATION: &Files = &[
    (
        "shaders/mesh.vert",
        "#version 450\nlayout(location = 0) out vec2 coord;\nlayout(location = 1) out float haze;\n\
         void main() { coord = vec2(1); haze = 2.0; }\n",
    ),
    (
        "shaders/mesh.frag",
        "#version 450\nlayout(location = 0) in vec2 coord;\nlayout(location = 1) in float haze;\n\
         void main() { coord * haze; }\n",
    ),
];
const BY_NAME: &Files = &[
    (
        "shaders/mesh.vert",
        "#version 450\nout vec2 coord;\nout float haze;\nvoid main() { coord = vec2(1); haze = 2.0; }\n",
    ),
    (
        "shaders/mesh.frag",
        "#version 450\nin vec2 coord;\nin float haze;\nvoid main() { coord * haze; }\n",
    ),
];
const HAZE: &str = "out float haze;";
const READS_LOCATION: &str = "layout(location = 1) in float mist;";

#[test]
fn another_stage_keeps_it_in_any_folder_named_or_not() {
    let geometry = "layout(points) in; layout(points, max_vertices = 1) out; \
                    layout(location = 1) in float mist[];";
    for (path, text) in [
        ("shaders/explode.geom", shader(geometry, "mist[0];")),
        ("shaders/post/toon.frag", shader(READS_LOCATION, "mist;")),
        ("outside/toon.frag", shader(READS_LOCATION, "mist;")),
        ("shaders/skinned.vert", BY_LOCATION[0].1.into()),
    ] {
        assert_readers_keep(BY_LOCATION, HAZE, &[(path, &text)], &format!("{path}:"));
    }
}

#[test]
fn a_stage_that_fits_only_under_other_defines_keeps_it() {
    for (declarations, body) in [
        ("#ifdef MIST\nlayout(location = 1) in float mist;\n#endif", ""),
        (
            "#ifdef FLAT\n#define Mist float\n#else\n#define Mist vec4\n#endif\n\
             layout(location = 1) in Mist mist;",
            "mist;",
        ),
        ("#define IN(n) layout(location = n) in\n#ifdef MIST\nIN(1) float mist;\n#endif", ""),
        ("#ifdef VULKAN_LIKE\nlayout(location = 1)\n#endif\nin float mist;", ""),
        ("#ifndef SLOT\n#define SLOT 7\n#endif\nlayout(location = SLOT) in float mist;", "mist;"),
        (
            "layout(location = 1) in float mist;\nlayout(location = 5) in vec4 extra;",
            "mist;\n#ifndef PLAIN\nextra;\n#endif\n",
        ),
        (
            "layout(location = 1) in float mist;\n#ifndef PLAIN\n#include \"extra.glsl\"\n#endif",
            "mist;",
        ),
    ] {
        let extra = "layout(location = 5) in vec4 extra;\nvec4 get() { return extra; }";
        let readers = [("toon.frag", &*shader(declarations, body)), ("extra.glsl", extra)];
        assert_readers_keep(BY_LOCATION, HAZE, &readers, "toon.frag:");
    }
}

#[test]
fn a_namesake_that_cannot_feed_a_shader_is_not_its_partner() {
    let (vertex, fragment) = (shader("", ""), shader(READS_LOCATION, "mist;"));
    let readers = [("shaders/depth.vert", &*vertex), ("shaders/depth.frag", &fragment)];
    assert_readers_keep(BY_LOCATION, HAZE, &readers, "depth.frag:2");
}

#[test]
fn a_file_that_opengl_links_into_a_stage_keeps_it() {
    for (path, text) in [
        ("shaders/fog.frag", "#version 450\nin float haze;\nfloat fog() { return haze; }"),
        ("shaders/fog.glsl", "#version 450\nin float haze;\nfloat fog() { return haze; }"),
        ("shaders/fog.vert", "#version 450\nout float haze;\nvoid fog() { haze = 0.0; }"),
    ] {
        assert_readers_keep(BY_NAME, HAZE, &[(path, text)], &format!("{path}:2"));
    }
}

#[test]
fn a_pair_with_partners_of_its_own_keeps_it_only_if_the_host_mixes_them() {
    let twins = [("shaders/twin.vert", BY_NAME[0].1), ("shaders/twin.frag", BY_NAME[1].1)];
    assert_packed_away(BY_NAME, HAZE, &twins);
    let host = ("src/main.rs", "fn main() { link(\"mesh.vert\", \"twin.frag\"); }");
    assert_readers_keep(BY_NAME, HAZE, &[twins[0], twins[1], host], "src/main.rs:1");
}

#[test]
fn a_stage_that_the_host_always_names_with_another_partner_keeps_nothing() {
    let own_host = ("src/mesh.c", "load(\"mesh.vert.spv\", \"mesh.frag.spv\");");
    let others = [
        ("shaders/screen.vert", BY_LOCATION[0].1),
        ("shaders/blur.frag", BY_LOCATION[1].1),
        ("src/blur.c", "load(\"screen.vert.spv\", \"blur.frag.spv\");"),
    ];
    assert_packed_away(BY_LOCATION, HAZE, &[&others[..], &[own_host]].concat());
    // The host may put the pair's names together, and then with any other.
    assert_readers_keep(BY_LOCATION, HAZE, &others, "blur.frag:3");
    let loose = ("src/post.c", "load(vertex_path, \"blur.frag.spv\");");
    assert_readers_keep(
        BY_LOCATION,
        HAZE,
        &[&others[..], &[own_host, loose]].concat(),
        "blur.frag:3",
    );
}

#[test]
fn transform_feedback_keeps_it() {
    let host = "const char *names[] = {\"haze\"};\n\
                glTransformFeedbackVaryings(program, 1, names, GL_INTERLEAVED_ATTRIBS);";
    assert_readers_keep(BY_NAME, HAZE, &[("src/particles.c", host)], "src/particles.c:1");
    assert_packed_away(BY_NAME, HAZE, &[("src/menu.c", "add_shader_option(\"haze\");")]);
}

#[test]
fn a_shader_in_the_hosts_code_or_a_page_keeps_it() {
    for (path, text) in [
        ("a.cpp", "auto toon = R\"(#version 450\nin float haze;\nvoid main() {})\";"),
        ("a.cpp", "auto toon =\n\"#version 450\\nin float haze;\\nvoid main() {}\";"),
        ("a.cpp", "// A shader\nauto toon = \"\\tin float haze;\";"),
        ("a.cpp", "// A shader\nauto toon = \"in float a, b, c, d[2], haze;\";"),
        ("a.html", "<script type=\"x-shader/x-fragment\">\nvarying float haze;\n</script>"),
        ("a.html", "<script>\nshader = shader.replace('// END', 'alpha *= haze;');</script>"),
        ("a.py", "shader = load()\nshader = shader.replace('// END', 'alpha *= haze;')"),
    ] {
        assert_readers_keep(BY_NAME, HAZE, &[(path, text)], &format!("{path}:2"));
    }
    let host = "load(\"mesh.vert\");\nauto toon = R\"(layout (location=1) in float mist;)\";";
    assert_readers_keep(BY_LOCATION, HAZE, &[("a.cpp", host)], "a.cpp:2");
    for host in ["Shader shader; float haze = 1;", "out << shader.haze[0];"] {
        assert_packed_away(BY_NAME, HAZE, &[("a.cpp", host)]);
    }
}

#[test]
fn another_configuration_of_the_pair_itself_keeps_it() {
    let with_more = |more: &str| BY_LOCATION[1].1.to_owned() + more;
    for more in [
        "#ifdef MIST\nfloat mist() { return haze; }\n#endif",
        "#ifdef MIST\nlayout(location = 0, component = 2) in float mist;\n#endif",
        "#define JOIN(a, b) a##b\n#ifdef MIST\nfloat mist() { return JOIN(ha, ze); }\n#endif",
    ] {
        let reader = ("shaders/mesh.frag", &*with_more(more));
        assert_readers_keep(BY_LOCATION, HAZE, &[reader], "shaders/mesh.frag:");
    }
    let qualified = BY_NAME[1].1.replace("in float", "#ifdef FLAT\nflat\n#endif\nin float");
    assert_readers_keep(BY_NAME, HAZE, &[("shaders/mesh.frag", &qualified)], "under an `#if`");
    let fragment = with_more("float mist() { return SOURCE; }");
    let config = "[define]\nSOURCE = [\"1.0\", \"haze\"]";
    let readers = [("shaders/mesh.frag", &*fragment), ("swizzle.toml", config)];
    assert_readers_keep(BY_LOCATION, HAZE, &readers, "a setting");
}

#[test]
fn a_default_precision_that_differs_by_define_is_not_mixed_with_a_stated_one() {
    let text = |direction: &str| {
        format!(
            "#version 300 es\n#ifdef LOW\nprecision mediump float;\n#else\nprecision highp float;\n\
             #endif\n{direction} vec2 coord;\n{direction} highp float haze;\nvoid main() {{}}"
        )
    };
    let workspace = Workspace::new([("a.vert", text("out")), ("a.frag", text("in"))]);
    workspace.pack(&["."]);
    assert_eq!(workspace.text("a.frag"), text("in"));
}

#[test]
fn errors_and_strangers_keep_nothing() {
    for (path, text) in [
        ("shaders/draft.comp", "#version 450\nvoid main( {".to_owned()),
        ("shaders/draft.frag", shader("layout(location = 0) out vec4 colour;", "colour = oops;")),
        (
            "outside/draft.frag",
            shader("#include \"missing.glsl\"\nlayout(location = 1) in ivec4 id;", "id;"),
        ),
        ("outside/draft.js", "const = ;".to_owned()),
        ("shaders/sky.frag", shader("layout(location = 1) in vec4 direction;", "direction;")),
        (
            "shaders/blit.frag",
            shader(
                "#ifdef DEBUG\nlayout(location = 4) in vec4 id;\nlayout(location = 1) out vec4 debug;\n#endif",
                "",
            ),
        ),
    ] {
        assert_packed_away(BY_LOCATION, HAZE, &[(path, &text)]);
    }
}

#[test]
fn broken_settings_elsewhere_block_nothing_and_their_shaders_still_read() {
    let config = ("outside/swizzle.toml", "not = toml =");
    assert_packed_away(BY_LOCATION, HAZE, &[config, ("outside/a.comp", &shader("", ""))]);
    let reader = ("outside/toon.frag", &*shader(READS_LOCATION, "mist;"));
    assert_readers_keep(BY_LOCATION, HAZE, &[config, reader], "outside/toon.frag:2");
}
