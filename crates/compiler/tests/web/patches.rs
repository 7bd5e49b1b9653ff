//! An `onBeforeCompile` is checked inside the shader that it patches.

use crate::{NOTHING, found_in_script, report_with};

fn patching(material: &str, search: &str, replacement: &str) -> Vec<String> {
    found_in_script(&format!(
        "const material = {material};
        material.onBeforeCompile = (shader) => {{
            shader.fragmentShader = 'uniform float time;\\n' + shader.fragmentShader;
            shader.fragmentShader = shader.fragmentShader.replace(`{search}`,
                `{replacement}`);
        }};"
    ))
}

const STANDARD: &str = "new THREE.MeshStandardMaterial()";

#[test]
fn a_mistake_in_a_patch_is_shown_at_its_line() {
    assert_eq!(patching(STANDARD, "#include <tone>", "glow.r = time;"), NOTHING);
    assert_eq!(patching(STANDARD, "#include <tone>", "glow.r = tiem;"), ["a.jsx:5 undeclared"]);
    assert_eq!(patching(STANDARD, "vec3 glow;", "$& glow = time;"), ["a.jsx:5 assignment-type"]);
    assert_eq!(patching(STANDARD, "#include <tone>", "sprite *= time;"), ["a.jsx:5 undeclared"]);
}

#[test]
fn a_search_is_made_in_the_text_as_it_is_published() {
    assert_eq!(patching(STANDARD, "#endif\\nvec3 glow;", "#endif"), NOTHING);
    assert_eq!(patching(STANDARD, "// light", ""), ["a.jsx:4 patch-matches-nothing"]);
    assert_eq!(patching(STANDARD, "#include <old_tone>", ""), ["a.jsx:4 patch-matches-nothing"]);
}

#[test]
fn what_a_map_would_declare_is_no_error() {
    assert_eq!(patching(STANDARD, "#include <tone>", "glow = bump;"), NOTHING);
}

#[test]
fn the_searches_choose_a_material_whose_class_is_not_known() {
    assert_eq!(
        patching("mesh.material", "vec3 sprite;", "$& sprite = time;"),
        ["a.jsx:5 assignment-type"]
    );
    assert_eq!(patching("mesh.material", "nowhere", ""), ["a.jsx:4 patch-matches-nothing"]);
}

#[test]
fn methods_and_attributes_are_patches_too() {
    let body = "(s) => { s.vertexShader = s.vertexShader.replace('#include <begin_vertex>', '$&\\ntransformed.w;'); }";
    let script = format!(
        "class Wave extends PointsMaterial {{ onBeforeCompile = {body} }}\n<meshPhysicalMaterial onBeforeCompile={{{body}}} />"
    );
    assert_eq!(
        found_in_script(&script),
        [1, 2].map(|it| format!("a.jsx:{it} swizzle-out-of-range"))
    );
}

#[test]
fn the_uniforms_that_a_patch_adds_are_held_against_its_text() {
    let script = "material.onBeforeCompile = (shader) => {
        shader.uniforms.uTmie = { value: 0 };
        shader.vertexShader = 'uniform float uTime;' + shader.vertexShader; };";
    assert_eq!(found_in_script(script), ["a.jsx:2 unknown-uniform"]);
}

#[test]
fn a_search_may_depend_on_the_release() {
    let search =
        r"#include <${parseInt(THREE.REVISION.replace(/\D+/g, '')) >= 154 ? 'tone' : 'old'}>";
    assert_eq!(patching(STANDARD, search, "glow = time;"), ["a.jsx:5 assignment-type"]);
    assert_eq!(
        patching(STANDARD, &search.replace("154", "999"), ""),
        ["a.jsx:4 patch-matches-nothing"]
    );
}

#[test]
fn a_patch_of_a_material_s_own_shader_must_find_its_text() {
    let script = "import { ShaderMaterial } from 'three';
        const material = new ShaderMaterial({ vertexShader: '#include <common>\\nvoid main() { /* bend */ }', fragmentShader: 'void main() {}' });
        material.onBeforeCompile = (it) => { it.vertexShader = it.vertexShader.replace('/* bend */', bend); };";
    assert_eq!(found_in_script(script), NOTHING);
    assert_eq!(
        found_in_script(&script.replacen("bend", "twist", 1)),
        ["a.jsx:3 patch-matches-nothing"]
    );
}

#[test]
fn a_mismatch_in_a_varying_that_is_never_read_is_no_error() {
    let severities = |body: &str| {
        let script = format!("import {{ ShaderMaterial }} from 'three';
            new ShaderMaterial({{ vertexShader: 'varying vec2 place; void main() {{ place = position.xy; }}',
            fragmentShader: 'varying float place; void main() {{ {body} }}' }});");
        let report = report_with(188, &["three"], &[("a.js", &script)]);
        report.problems.iter().map(|it| it.finding.severity).collect::<Vec<_>>()
    };
    assert_eq!(severities(""), [swizzle_compiler::Severity::Warning]);
    assert_eq!(severities("gl_FragColor = vec4(place);"), [swizzle_compiler::Severity::Error]);
}
