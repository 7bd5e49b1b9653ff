//! What each engine adds is known, and no more is excused.

use crate::{NOTHING, described, found, found_in_script, found_with, report_with};

fn vertex(options: &str, shader: &str) -> Vec<String> {
    found_in_script(&format!("new ShaderMaterial({{ {options} vertexShader: `{shader}` }});"))
}

#[test]
fn the_prefix_and_the_old_names_of_chunks_are_those_of_the_installed_release() {
    assert_eq!(vertex("", "uniform vec4 a[MAX_BONES]; void main() { position; }"), NOTHING);
    assert_eq!(vertex("", "void main() { normalMatrix; }"), ["a.jsx:1 undeclared"]);
    assert_eq!(found(&[("a.frag", "void main() {\n#include <old_tone>\n}")]), NOTHING);
    assert_eq!(
        found(&[("a.frag", "void main() {\n#include<tone>\n}")]),
        ["a.frag:2 chunk-spelling"]
    );
}

#[test]
fn options_switch_features_on_and_the_user_s_code_for_any_feature_is_checked() {
    let with_chunk = "void main() {\n#include <fog_vertex>\n}";
    assert_eq!(vertex("", with_chunk), NOTHING);
    assert_eq!(vertex("fog: true,", with_chunk), ["a.jsx:2 undeclared"]);
    let own = "void main() {\n#ifdef USE_INSTANCING\ngl_PointSize = position;\n#endif\n}";
    assert_eq!(vertex("", own), ["a.jsx:3 assignment-type"]);
}

#[test]
fn the_precision_option_decides_whether_uniforms_match() {
    let material = |options: &str| {
        found_in_script(&format!(
            "new ShaderMaterial({{ {options} uniforms, vertexShader: 'uniform mediump float t; void main() {{ t; }}',
            fragmentShader: 'uniform float t; void main() {{ t; }}' }});"
        ))
    };
    assert_eq!(material("precision: 'mediump',"), NOTHING);
    assert_eq!(material(""), ["a.jsx:2 uniform-mismatch"]);
}

#[test]
fn an_old_release_may_render_with_webgl_1() {
    let shader =
        ("a.frag", "uniform sampler2D texture;\nvoid main() { texture2D(texture, vec2(0)); }");
    let check = |revision, renderer| {
        described(&report_with(revision, &["three"], &[shader, ("a.js", renderer)]))
    };
    assert_eq!(check(128, "new THREE.WebGL1Renderer()"), NOTHING);
    assert!(!check(128, "new THREE.WebGLRenderer()").is_empty());
}

#[test]
fn drei_s_arguments_are_a_pair() {
    let script = "import { shaderMaterial as make } from '@react-three/drei';
        make({}, 'void main() {}',\n'varying float v; void main() { gl_FragColor = vec4(v); }');";
    let [only] = &found_in_script(script)[..] else { panic!() };
    assert!(only.starts_with("a.jsx:3"), "{only}");
}

#[test]
fn a_custom_shader_material_has_its_outputs_and_its_base_s_names() {
    let shader = "void main() {\ncsm_Emissive = glow;\ncsm_Roughness = vec2(0);\ncsm_AO = glwo; }";
    assert_eq!(found(&[("a.frag", shader)]), ["a.frag:3 assignment-type", "a.frag:4 undeclared"]);
}

#[test]
fn an_effect_gets_its_defines_and_may_reuse_names() {
    let script = "import { Effect } from 'postprocessing'; import source from './a.frag';
        class Tint extends Effect { constructor() { super('Tint', source, { defines: new Map([['MODE', '1']]), ...rest }); } }";
    let shader = "uniform bool active; uniform mat3 viewMatrix; float rand(vec2 p) { return time; }
        void mainImage(const in vec4 color, const in vec2 uv, out vec4 result) {
        #if MODE == 1
        result = readDepth(uv) * PI;
        #endif\n}";
    assert_eq!(found(&[("a.js", script), ("a.frag", shader)]), ["a.frag:4 assignment-type"]);
}

#[test]
fn pixi_and_shadertoy_need_neither_a_version_nor_a_precision() {
    let pixi = "in vec2 uv; out vec4 finalColor; uniform sampler2D map;\nvoid main() { finalColor = texture(map, uv).x; }";
    assert_eq!(found_with(&["pixi.js"], &[("a.frag", pixi)]), ["a.frag:2 assignment-type"]);
    let toy = "void mainImage(out vec4 c, vec2 p) { c = texture(iChannel0, p / iResolution.xy);\nc *= iTiem; }";
    assert_eq!(found_with(&[], &[("a.glsl", toy)]), ["a.glsl:2 undeclared"]);
}

#[test]
fn an_engine_that_adds_nothing_needs_a_precision() {
    let script =
        "import { Program } from 'ogl'; new Program(gl, { fragment: 'void main() { float a; }' });
        regl({ frag: 'void main() { float a; }' });
        createShader('void main() {}', 'void main() { float a; }');
        const unknown = 'void main() { float a = 1.0; gl_FragColor = vec4(a); }';";
    assert_eq!(
        found_with(&[], &[("a.js", script)]),
        [1, 2, 3].map(|it| format!("a.js:{it} missing-precision"))
    );
}

#[test]
fn the_version_for_an_unknown_engine_follows_from_the_words() {
    let files = [
        ("new.vert", "layout(location = 0) in uint id;\nvoid main() { gl_PointSize = id; }"),
        ("old.glsl", "float round(float sample) { return sample; }"),
        ("util.glsl", "int limit(int i) { return clamp(i, 0, 9); }"),
    ];
    assert_eq!(found_with(&[], &files), ["new.vert:2 assignment-type"]);
}

#[test]
fn a_define_that_the_documentation_asks_for_is_excused_and_one_that_is_commented_out_is_not() {
    let shader =
        "export const Blur = { fragmentShader: 'void main() { gl_FragColor = vec4(TAPS); }' };";
    assert_eq!(
        found_in_script(&format!("/**\n * Give it #define SIZE and TAPS.\n */\n{shader}")),
        NOTHING
    );
    let long_line = format!("/*{} #define SIZE */ {shader}", "*".repeat(500));
    assert_eq!(found_in_script(&long_line), ["a.jsx:1 undeclared"]);
    assert_eq!(found_in_script(&format!("// #define TAPS 3\n{shader}")), ["a.jsx:2 undeclared"]);
}

#[test]
fn a_script_that_makes_a_material_of_three_is_for_three() {
    let script = "let Library = window.Library;
        function make(vertexShader) {
            if (!vertexShader) vertexShader = 'void main() { gl_Position = vec4(position, 1.0); }';
            return new Library.ShaderMaterial({ vertexShader });
        }";
    assert_eq!(found_with(&[], &[("a.js", script)]), NOTHING);
    let other = script.replace("ShaderMaterial", "Thing");
    assert_eq!(found_with(&[], &[("a.js", &other)]), ["a.js:3 undeclared"]);
}
