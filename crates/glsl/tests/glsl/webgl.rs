//! What browsers take and refuse, where that is not what GLSL ES says.

use swizzle_glsl::Target::{OpenGl, WebGl1, WebGl2};

use super::*;

/// Checks that WebGL gives the marked diagnostics, and plain GLSL ES none.
#[track_caller]
fn check_only_webgl_refuses(text: &str) {
    check_for(WebGl1, Fragment, text);
    check_for(WebGl2, Fragment, text);
    assert_eq!(compile(Fragment, text).diagnostics, []);
}

#[test]
fn a_macro_may_not_expand_to_defined() {
    check_only_webgl_refuses(
        "precision mediump float;
        #define HAS_FOG defined(FOG)
        #define SAME(x) x
        #if HAS_FOG //~ webgl-restriction
        #elif SAME(HAS_FOG) //~ webgl-restriction
        #elif SAME(defined(FOG)) || SAME(0) || defined FOG
        #endif",
    );
}

#[test]
fn a_line_directive_takes_no_file_name() {
    check_only_webgl_refuses(
        "precision mediump float;
        #if 0
        #line 7 \"skipped.glsl\"
        #endif
        #line 6 \"main\" //~ webgl-restriction",
    );
}

#[test]
fn a_struct_may_be_defined_in_a_result_and_not_in_a_parameter() {
    check_only_webgl_refuses(
        "precision mediump float;
        struct Ray { float t; } cast_ray() { return Ray(1.0); }
        void shade(struct Hit { float t; } hit) {} //~ misplaced-declaration",
    );
    let text = "#version 300 es\nstruct Ray { float t; } cast_ray() { return Ray(1.0); }";
    check_for(WebGl2, Vertex, text);
    check_for(OpenGl, Vertex, &format!("{text} //~ misplaced-declaration"));
}

#[test]
fn only_webgl_1_lets_code_come_before_an_extension() {
    let text = "precision mediump float;\n#extension GL_ANGLE_multi_draw : enable";
    let refused = format!("{text} //~ late-extension");
    check_for(WebGl1, Vertex, text);
    check_for(WebGl1, Vertex, &refused.replace("enable", "disable"));
    check_for(WebGl2, Vertex, &refused);
    check_for(WebGl2, Vertex, &format!("#version 300 es\n{refused}"));
}

#[test]
fn only_webgl_1_lets_a_loop_counter_pick_a_draw_buffer() {
    let text = "void main() { for (int i = 0; i < 1; i++) gl_FragData[i] = vec4(1); }";
    check_for(WebGl1, Fragment, text);
    check_for(WebGl2, Fragment, &format!("{text} //~ webgl-restriction"));
    check_for(
        WebGl1,
        Fragment,
        "uniform int i; void main() { gl_FragData[i] = vec4(1); } //~ webgl-restriction",
    );
}

#[test]
fn conservative_depth_lacks_depth_unchanged() {
    let text = "#version 300 es
        #extension GL_EXT_conservative_depth : require
        layout(depth_greater) out highp float gl_FragDepth;";
    check_for(WebGl2, Fragment, text);
    let unchanged = text.replace("greater", "unchanged");
    check_for(OpenGl, Fragment, &unchanged);
    check_for(WebGl2, Fragment, &format!("{unchanged} //~ webgl-restriction"));
}

#[test]
fn noperspective_needs_its_extension() {
    let extension = "#extension GL_NV_shader_noperspective_interpolation : require";
    let output = "noperspective out vec2 uv;";
    check_for(WebGl2, Vertex, &format!("#version 300 es\n{extension}\n{output}"));
    check_for(WebGl2, Vertex, &format!("#version 300 es\n{output} //~ needs-version"));
    check_for(WebGl1, Vertex, &format!("{extension} //~ unsupported-extension"));
}

#[test]
fn a_second_colour_goes_with_its_own_kind_of_first() {
    let extension = "#extension GL_EXT_blend_func_extended : require";
    for body in [
        "gl_FragColor = gl_SecondaryFragColorEXT = vec4(gl_MaxDualSourceDrawBuffersEXT);",
        "gl_FragData[0] = gl_SecondaryFragDataEXT[0] = vec4(1);",
        "gl_FragColor = gl_SecondaryFragDataEXT[0] = vec4(1); //~ fragment-outputs",
    ] {
        check_for(WebGl1, Fragment, &format!("{extension}\nvoid main() {{ {body}\n}}"));
    }
    check_for(
        WebGl2,
        Fragment,
        &format!(
            "#version 300 es\n{extension}
            layout(location = 0) out lowp vec4 first;
            layout(location = 0, index = 1) out lowp vec4 second;
            void main() {{ gl_SecondaryFragColorEXT; }} //~ removed-feature"
        ),
    );
}

#[test]
fn a_shader_names_only_one_of_the_built_in_colours() {
    check_only_webgl_refuses(
        "precision mediump float;
        void main() { gl_FragData[0] = gl_FragColor; } //~ fragment-outputs",
    );
}

#[test]
fn names_and_numbers_have_a_longest_length() {
    for (target, longest) in [(WebGl1, 256), (WebGl2, 1024)] {
        for (length, mark) in [(longest, ""), (longest + 1, "//~ webgl-restriction")] {
            let (name, number) = ("n".repeat(length), format!("1.{}", "0".repeat(length - 2)));
            let text = format!(
                "float {name}; {mark}\nfloat f = {number}; {mark}\n#define UNUSED {name} {mark}"
            );
            check_for(target, Vertex, &text);
        }
    }
}

#[test]
fn an_engines_prefix_makes_an_extension_late_and_a_prelude_does_not() {
    for (origin, expected) in
        [(Origin::Foreign(None), &["late-extension"][..]), (Origin::Root, &[])]
    {
        let mut sources = SourceMap::default();
        let roots = [
            sources.add("before", "uniform mat4 view;", origin),
            sources.add("main", "#extension GL_ANGLE_multi_draw : enable", Origin::Root),
        ];
        let options = Options::new(Some(Vertex), WebGl2);
        let (module, diagnostics) =
            swizzle_glsl::compile(&mut sources, &roots, &options, &MemoryIncluder::default());
        assert_eq!(Compiled { sources, module, diagnostics }.codes(), expected);
    }
}

#[test]
fn an_includers_code_makes_an_extension_late() {
    let includes = [("draws.glsl", "#extension GL_ANGLE_multi_draw : enable")];
    let options = Options::new(Some(Vertex), WebGl2);
    let compiled = |text| compile_with(text, &options, &includes);
    assert_eq!(compiled("#include \"draws.glsl\"\nfloat a;").diagnostics, []);
    assert_eq!(compiled("float a;\n#include \"draws.glsl\"").codes(), ["late-extension"]);
}

#[test]
fn unknown_text_does_not_make_an_extension_late() {
    let options = Options { has_unknown_text: true, ..Options::new(Some(Vertex), WebGl2) };
    let text = format!("{}\n#extension GL_ANGLE_multi_draw : enable", swizzle_glsl::UNKNOWN);
    check_with(&text, &options);
}
