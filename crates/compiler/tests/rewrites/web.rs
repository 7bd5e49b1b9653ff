//! Pages, modules, bundlers' includes, patches, and engines other than Three.js.

use crate::{Files, Workspace};

const MANIFEST: (&str, &str) = ("package.json", r#"{"dependencies": {"three": "*"}}"#);
const VARYINGS: &str = "varying vec2 vCoord;\nvarying float vDepth;\n";
const WRITE: &str = "void main() { vCoord = vec2(1.0); vDepth = 1.0; gl_Position = vec4(1.0); }";
const READ: &str = "void main() { gl_FragColor = vec4(vCoord.xy, vDepth, 1.0); }";

fn material(class: &str, fragment: &str) -> String {
    format!(
        "new {class}({{ vertexShader: `{VARYINGS}{WRITE}`, fragmentShader: `{VARYINGS}{fragment}` }});\n"
    )
}

fn workspace(files: &Files) -> Workspace {
    Workspace::new(files.iter().copied().chain([MANIFEST]))
}

/// Whether `pack` of the first of `files` joins its varyings.
fn is_packed(files: &Files) -> bool {
    let workspace = workspace(files);
    workspace.pack(&[files[0].0]);
    workspace.text(files[0].0).contains("vCoord_vDepth")
}

/// Whether `--fix` of the first of `files` changes it.
fn is_fixed(files: &Files) -> bool {
    let workspace = workspace(files);
    workspace.fix(&[files[0].0]);
    workspace.text(files[0].0) != files[0].1
}

#[test]
fn pages_and_components_are_rewritten() {
    let page = format!("<script>{}</script>", material("THREE.ShaderMaterial", READ));
    for name in ["a.html", "a.vue", "a.svelte", "a.astro"] {
        assert!(is_packed(&[(name, &page)]) && is_fixed(&[(name, &page)]), "{name}");
    }
}

#[test]
fn other_peoples_files_stay_even_if_they_are_named() {
    let script = material("THREE.ShaderMaterial", READ);
    for name in ["node_modules/sea/a.js", "src/vendor/a.js", "a.min.js"] {
        assert!(!is_packed(&[(name, &script)]) && !is_fixed(&[(name, &script)]), "{name}");
    }
    let shader = format!("{VARYINGS}{READ}");
    assert!(is_fixed(&[("src/a.frag", &shader)]));
    assert!(!is_fixed(&[("third_party/a.frag", &shader)]));
}

#[test]
fn named_files_that_a_script_pairs_are_packed() {
    let script = "import vertexShader from './a.vert';\nimport fragmentShader from './a.frag';
new THREE.ShaderMaterial({ vertexShader, fragmentShader });";
    let (vertex, fragment) = (format!("{VARYINGS}{WRITE}"), format!("{VARYINGS}{READ}"));
    for named in [&["a.vert", "a.frag"][..], &["."]] {
        let workspace = workspace(&[("a.vert", &vertex), ("a.frag", &fragment), ("a.js", script)]);
        let plan = workspace.pack(named);
        assert!(workspace.text("a.frag").contains("vCoord_vDepth"), "{named:?}: {plan:?}");
    }
}

#[test]
fn a_varying_stays_if_another_shader_has_a_use_of_it() {
    let piece = "const fade = `float fade() { return vDepth; }`;\n";
    let own = piece.to_owned() + &material("THREE.ShaderMaterial", &format!("${{fade}}{READ}"));
    let other =
        material("THREE.ShaderMaterial", &format!("#ifdef FADE\n${{fade}}\n#endif\n{READ}"));
    assert!(is_packed(&[("a.js", &own)]));
    assert!(!is_packed(&[("a.js", &(own + &other))]));
}

#[test]
fn a_re_export_keeps_varyings_only_if_it_leads_to_a_maker_of_materials() {
    let script = format!("export const sea = {}", material("THREE.ShaderMaterial", READ));
    let (own, index) = (("lib/sea.js", &*script), ("lib/index.js", "export * from './sea.js';"));
    let maker = "import { sea } from './lib';\nengine.add(sea.vertexShader, loaded);";
    assert!(is_packed(&[own, index]));
    assert!(!is_packed(&[own, index, ("main.js", maker)]));
}

#[test]
fn the_exports_of_a_module_are_packed_if_one_script_pairs_them() {
    let exports = format!(
        "export const vertexShader = `{VARYINGS}{WRITE}`;\nexport const fragmentShader = `{VARYINGS}{READ}`;"
    );
    let import = "import { vertexShader, fragmentShader } from './stages.js';\n";
    let maker = format!("{import}new THREE.ShaderMaterial({{ vertexShader, fragmentShader }});");
    let (own, maker) = (("stages.js", &*exports), ("sea.js", &*maker));
    assert!(is_packed(&[own, maker]));
    for other in
        ["engine.add(vertexShader, loaded);", "new THREE.ShaderMaterial({ fragmentShader });"]
    {
        assert!(!is_packed(&[own, maker, ("foam.js", &format!("{import}{other}"))]), "{other}");
        if other.starts_with("new") {
            assert!(!is_packed(&[own, (maker.0, &format!("{}{other}", maker.1))]));
        }
    }
}

#[test]
fn varyings_stay_where_an_engine_puts_the_shader_into_its_own() {
    let script = "import Custom from 'three-custom-shader-material';\n".to_owned()
        + &material("Custom", &READ.replace("gl_FragColor", "csm_FragColor"));
    assert!(!is_packed(&[("a.js", &script)]));
}

#[test]
fn a_fix_must_be_right_for_readers_by_any_path() {
    let piece = ("src/lib/size.glsl", "float size() { return length(ink.xyz); }\n");
    let shader = |ty: &str, directive: &str| {
        format!("uniform {ty} ink;\n{directive}\nvoid main() {{ gl_FragColor = vec4(size()); }}\n")
    };
    let own = shader("vec3", "#include ./lib/size.glsl;");
    assert!(is_fixed(&[piece, ("src/a.frag", &own)]));
    let in_script = format!(
        "import size from '@/lib/size.glsl';\nnew THREE.ShaderMaterial({{ fragmentShader: `{}` }});",
        shader("vec4", "${size}")
    );
    for (name, other) in [
        ("src/b.js", in_script),
        ("src/b.frag", shader("vec4", "#include @/lib/size.glsl;")),
        ("src/b.frag", shader("vec4", "#pragma glslify: import('./lib/size.glsl')")),
    ] {
        assert!(!is_fixed(&[piece, ("src/a.frag", &own), (name, &other)]), "{other}");
    }
}

#[test]
fn a_fix_stays_out_of_a_piece_that_another_material_has_in_an_inactive_branch() {
    let script = "const size = `float size() { return length(ink.xyz); }`;
new THREE.ShaderMaterial({ fragmentShader: `uniform vec3 ink;\n${size}\nvoid main() {}` });\n";
    let other = "new THREE.ShaderMaterial({ fragmentShader: `uniform vec4 ink;
#ifdef BIG\n${size}\n#endif\nvoid main() {}` });";
    assert!(is_fixed(&[("a.js", script)]));
    assert!(!is_fixed(&[("a.js", &format!("{script}{other}"))]));
}

#[test]
fn a_search_that_is_put_back_into_the_shader_stays() {
    let script = "const hook = 'p = position.xyz;';
const base = `void main() { vec3 p; p = position.xyz; }`;
new THREE.ShaderMaterial({ vertexShader: base.replace(hook, hook + 'p.y += 1.0;') });";
    assert!(!is_fixed(&[("a.js", script)]));
}

const MESH_BASIC: &str = "export const vertex = /* glsl */`
varying vec2 vOwn;\nvarying float vOwnDepth;
void main() { vec3 transformed = position.xyz; vOwn = uv; vOwnDepth = 1.0; /* hook */ }`;
export const fragment = /* glsl */`
varying vec2 vOwn;\nvarying float vOwnDepth;\nvoid main() { gl_FragColor = vec4(vOwn, vOwnDepth, 1.0); }`;";

#[test]
fn a_patch_is_fixed_and_the_material_that_it_patches_stays() {
    let script = format!(
        "import * as THREE from 'three';
new THREE.MeshBasicMaterial().onBeforeCompile = (shader) => {{
  shader.vertexShader = `{VARYINGS}` + shader.vertexShader.replace('/* hook */', 'vCoord = uv.xy; vDepth = 1.0;');
  shader.fragmentShader = `{VARYINGS}` + shader.fragmentShader;
}};"
    );
    let built_in = "node_modules/three/src/renderers/shaders/ShaderLib/meshbasic.glsl.js";
    let workspace = workspace(&[
        ("a.js", &script),
        ("node_modules/three/package.json", r#"{"name": "three", "version": "0.188.0"}"#),
        (built_in, MESH_BASIC),
    ]);
    workspace.pack(&["."]);
    assert_eq!(workspace.text("a.js"), script);
    let unfixed = workspace.fix(&["."]).unfixed;
    assert_eq!(workspace.text("a.js"), script.replace("uv.xy", "uv"), "{unfixed:?}");
    assert_eq!(workspace.text(built_in), MESH_BASIC);
}
