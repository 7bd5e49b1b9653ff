//! The `uniforms` object is held against the shaders.

use crate::{NOTHING, found_in_script, found_with};

/// The object is on line 2, and the shader's declarations on line 3.
fn material(before: &str, uniforms: &str) -> Vec<String> {
    found_in_script(&format!(
        "{before} new ShaderMaterial({{\nuniforms: {uniforms},
        vertexShader: `uniform float uTime; uniform vec3 uTint; void main() {{ uTint * uTime;
        #ifdef NEVER\nuRare;\n#endif\n}}` }});"
    ))
}

const TINT: &str = "uTint: new Uniform(new Color())";

#[test]
fn a_misspelt_key_gives_one_warning() {
    assert_eq!(material("", &format!("{{ {TINT}, uTime: {{ value: 0 }}, uRare: {{}} }}")), NOTHING);
    assert_eq!(
        material("", &format!("{{ {TINT}, uTiem: {{ value: 0 }} }}")),
        ["a.jsx:2 unknown-uniform"]
    );
    let kept = format!("const own = useRef({{ {TINT}, uTiem: {{}} }});");
    assert_eq!(material(&kept, "own.current"), ["a.jsx:1 unknown-uniform"]);
}

#[test]
fn a_key_that_nothing_reads_is_told_only_if_the_object_is_not_shared() {
    let all = format!("{TINT}, uTime: {{}}, speed: {{}}");
    assert_eq!(material("", &format!("{{ {all} }}")), ["a.jsx:2 unknown-uniform"]);
    assert_eq!(material(&format!("const shared = {{ {all} }}; use(shared);"), "shared"), NOTHING);
}

#[test]
fn a_uniform_that_nothing_sets_is_told_only_if_the_object_is_known() {
    let tint = format!("{{ {TINT} }}");
    assert_eq!(material("", &tint), ["a.jsx:3 unset-uniform"]);
    assert_eq!(material("", &format!("{{ ...others, {TINT} }}")), NOTHING);
    assert_eq!(material("later.uniforms.uTime = clock;", &tint), NOTHING);
    assert_eq!(material("later.uniforms[key] = clock;", &tint), NOTHING);
}

#[test]
fn a_value_of_the_wrong_kind_is_told() {
    for tint in ["{ value: 1 }", "{ value: new THREE.Vector2() }", "new Color()"] {
        assert_eq!(
            material("", &format!("{{ uTime: {{}}, uTint: {tint} }}")),
            ["a.jsx:2 uniform-value"],
            "{tint}"
        );
    }
    for tint in ["null", "[1, 0, 0]", "new Vector4()", "props.tint"] {
        assert_eq!(
            material("", &format!("{{ uTime: {{}}, uTint: {{ value: {tint} }} }}")),
            NOTHING
        );
    }
}

#[test]
fn the_resources_of_a_pixi_filter_are_its_uniforms() {
    let script = "import { Filter, GlProgram } from 'pixi.js';
        const glProgram = GlProgram.from({ vertex, fragment: 'uniform float uGain; void main() { uGain; }' });
        new Filter({ glProgram, resources: { group: { uGian: { value: 1 }, uForWebGpu: { value: 1 } } } });";
    assert_eq!(found_in_script(script), ["a.jsx:3 unknown-uniform"]);
}

#[test]
fn an_object_that_is_called_uniforms_is_held_against_the_shaders_of_its_script() {
    let with = |rest: &str| {
        let shader = "const fs = `precision highp float; uniform vec4 u_color; void main() { gl_FragColor = u_color; }`;";
        found_with(&[], &[("a.js", &format!("{shader}\n{rest}"))])
    };
    assert_eq!(with("twgl.setUniforms(info, { u_colro: red });"), ["a.js:2 unknown-uniform"]);
    assert_eq!(with("const ballUniforms = { u_colro: red };"), ["a.js:2 unknown-uniform"]);
    assert_eq!(with("const ballUniforms = { u_color: red, u_color2: blue, u_other: 1 };"), NOTHING);
    assert_eq!(with("const uniforms = { u_colour: red }; paint(uniforms.u_colour);"), NOTHING);
    assert_eq!(with("const uniforms = { ucolor: { name: 'u_color', value: red } };"), NOTHING);
    assert_eq!(with("const options = { u_colro: red };"), NOTHING);
}
