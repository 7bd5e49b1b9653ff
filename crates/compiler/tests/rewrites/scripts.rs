//! Shaders in scripts, and scripts that import or patch them. No Three.js is installed.

use crate::{Files, Workspace, assert_packed_away, assert_readers_keep};

const MATERIAL: &Files = &[(
    "shaders/water.js",
    "import { ShaderMaterial } from 'three';
export const vertexShader = `varying vec2 vCoord;
varying float vDepth;
void main() { vCoord = uv; vDepth = position.z; gl_Position = vec4(position, 1.0); }`;
export const water = new ShaderMaterial({ vertexShader, fragmentShader: `varying vec2 vCoord;
varying float vDepth;
void main() { gl_FragColor = vec4(vCoord, vDepth, 1.0); /* end */ }` });
",
)];
const DEPTH: &str = "varying float vDepth;";
const PATCH: &str = "water.onBeforeCompile = (it) => { it.fragmentShader = \
                     it.fragmentShader.replace('/* end */', 'gl_FragColor.a = vDepth;'); };";

#[test]
fn a_patch_keeps_a_varying_in_the_same_script_or_another() {
    let patched = MATERIAL[0].1.to_owned() + PATCH;
    assert_readers_keep(MATERIAL, DEPTH, &[(MATERIAL[0].0, &patched)], "water.js:8");
    assert_readers_keep(MATERIAL, DEPTH, &[("src/main.js", PATCH)], "src/main.js:1");
}

#[test]
fn a_script_that_gives_the_shader_another_partner_keeps_its_varyings() {
    let foam = "import { ShaderMaterial } from 'three';
import { vertexShader } from '../shaders/water.js';
new ShaderMaterial({ vertexShader, fragmentShader: `varying float vDepth;
void main() { gl_FragColor = vec4(vDepth); }` });";
    let workspace = Workspace::new([MATERIAL[0], ("src/foam.js", foam)]);
    let left_alone = workspace.pack(&["shaders"]).left_alone;
    assert_eq!(workspace.text(MATERIAL[0].0), MATERIAL[0].1);
    assert!(!left_alone.is_empty());
}

#[test]
fn transform_feedback_in_a_script_keeps_a_varying() {
    let capture = "gl.transformFeedbackVaryings(program, ['vDepth'], gl.SEPARATE_ATTRIBS);";
    assert_readers_keep(MATERIAL, DEPTH, &[("src/main.js", capture)], "src/main.js:1");
}

#[test]
fn a_script_that_only_uses_the_material_keeps_nothing() {
    let user = "import { water } from '../shaders/water.js';\nscene.add(new Mesh(plane, water));";
    assert_packed_away(MATERIAL, DEPTH, &[("src/main.js", user)]);
}

/// A material with this vertex shader, after `--fix` on the script that has `rest` at its end.
fn fixed_material(declarations: &str, statement: &str, rest: &str) -> String {
    let script = format!(
        "import {{ ShaderMaterial }} from 'three';
export const material = new ShaderMaterial({{ vertexColors: true, vertexShader: `
{declarations}
void main() {{
  {statement}
  gl_Position = vec4(uv.st, 0.0, 1.0);
}}`, fragmentShader: `void main() {{ gl_FragColor = vec4(1.0); }}` }});
{rest}"
    );
    let workspace = Workspace::new([("a.js", script)]);
    workspace.fix(&["."]);
    let text = workspace.text("a.js");
    assert!(text.contains("vec4(uv, 0.0, 1.0)"), "{text}");
    text
}

#[test]
fn a_swizzle_stays_if_a_script_or_the_engine_can_change_its_type() {
    let by_define = "#ifdef CLEAR\nuniform vec4 ink;\n#else\nuniform vec3 ink;\n#endif";
    assert!(fixed_material(by_define, "vec3 c = ink.rgb;", "").contains("ink.rgb"));
    assert!(fixed_material("", "vec3 c = color.rgb;", "").contains("color.rgb"));
    let patch = "material.vertexShader = material.vertexShader.replace('vec3 ink', 'vec4 ink');";
    assert!(fixed_material("uniform vec3 ink;", "vec3 c = ink.rgb;", patch).contains("ink.rgb"));
}

#[test]
fn text_that_a_patch_looks_for_stays() {
    for search in ["'vec3 p = position.xyz;'", r"/p = position\.xyz/"] {
        let patch = format!("shader.vertexShader = shader.vertexShader.replace({search}, lifted);");
        let text = fixed_material("", "vec3 p = position.xyz;", &patch);
        assert!(text.contains("  vec3 p = position.xyz;"), "{text}");
    }
}

#[test]
fn a_piece_that_two_materials_share_keeps_a_swizzle_that_one_needs() {
    let piece = "export const glow = `float size() { return length(ink.xyz); }`;\n";
    let material = |ty: &str| {
        format!(
            "new THREE.ShaderMaterial({{ fragmentShader: `uniform {ty} ink;\n${{glow}}\n\
             void main() {{ gl_FragColor = vec4(size()); }}` }});\n"
        )
    };
    let own = format!("import * as THREE from 'three';\n{piece}{}", material("vec3"));
    let importer = "import * as THREE from 'three';\nimport { glow } from '../shaders/a.js';\n";
    for (files, is_kept) in [
        (vec![("shaders/a.js", own.clone())], false),
        (vec![("shaders/a.js", own.clone() + &material("vec4"))], true),
        (
            vec![
                ("shaders/a.js", own.clone()),
                ("src/b.js", importer.to_owned() + &material("vec4")),
            ],
            true,
        ),
    ] {
        let workspace = Workspace::new(files.clone());
        workspace.fix(&["shaders"]);
        assert_eq!(workspace.text("shaders/a.js").contains("ink.xyz"), is_kept, "{files:?}");
    }
}
