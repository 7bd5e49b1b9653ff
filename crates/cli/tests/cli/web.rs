//! Shaders in scripts, and the Three.js preset against a small stand-in for the package.

use super::*;

fn project(name: &str, text: &str) -> Project {
    let chunk =
        |name: &str| format!("node_modules/three/src/renderers/shaders/ShaderChunk/{name}.glsl.js");
    Project::new(&[
        ("package.json", r#"{ "dependencies": { "three": "0.188" } }"#),
        ("node_modules/three/package.json", r#"{ "name": "three", "version": "0.188.0" }"#),
        (&chunk("common"), "export default /* glsl */`\n#define PI 3.14\n`;"),
        (
            &chunk("project_vertex"),
            "export default `\ngl_Position = projectionMatrix * vec4(transformed, 1.0);\n`;",
        ),
        (name, text),
    ])
}

/// The lines of the errors in a script.
fn lines(script: &str) -> Vec<u32> {
    project("a.tsx", script)
        .errors("")
        .iter()
        .map(|place| place.strip_prefix("a.tsx:").unwrap().parse().unwrap())
        .collect()
}

fn vertex(options: &str, shader: &str) -> Vec<u32> {
    lines(&format!("new THREE.ShaderMaterial({{ {options} vertexShader: `{shader}` }});"))
}

#[test]
fn shaders_are_found_in_every_form_and_errors_on_their_lines() {
    let script = r#"const size: number = 2, helper = `float f() { return 1.0; }`;
        const vs = `${helper} uniform float a[${size + 1}];
            void main() { gl_Position = vec4(a[3]); }` as const;
        export const material = new ShaderMaterial({ vertexShader: vs, fragmentShader: ['void main() {',
            '\tgl_FragColor.xg;', '}'].join('\n') });
        const tagged = glsl`void main() {
            gl_FragColor = vec3(1.0); }`, marked = /* glsl */ 'void main() {\n\n' +
            'gl_Position = position; }';
        const element = <shaderMaterial fragmentShader={`void main() { int i = 1.0; }`} />;
        const plain = `void main() { this is no shader }`;"#;
    assert_eq!(lines(script), [3, 5, 7, 8, 9]);
}

#[test]
fn a_name_means_its_nearest_declaration() {
    let script = "const vertexShader = 'void main() { int i = 1.0; }';
        function make(vertexShader) { return new ShaderMaterial({ vertexShader }); }";
    assert_eq!(lines(script), [0; 0]);
    assert!(
        project("a.js", script)
            .run("check")
            .stderr
            .contains("0 checked whole, 0 in part, 1 not at all")
    );
}

#[test]
fn what_is_unknown_is_no_error_and_the_rest_is_checked() {
    let shader = "${header()}\nconst float K = ${k}.0;\nvoid main() { gl_Position = vec4(noise(position) * ${scale});\nuv.xyz; }";
    assert_eq!(vertex("", shader), [4]);
    let snippet = "shader.vertexShader = shader.vertexShader.replace('#include <x>', /* glsl */`transformed.x += time;\nvec2(0.0).z;`);";
    assert_eq!(lines(&format!("import 'three'; {snippet}")), [2]);
}

#[test]
fn defines_are_the_materials_own_or_from_elsewhere() {
    let shader = "uniform float a[COUNT];\nvoid main() { gl_Position.x = a[2]; }";
    assert_eq!(vertex("defines: { COUNT: 3 },", shader), [0; 0]);
    assert_eq!(vertex("defines: { COUNT: 2 },", shader), [2]);
    assert_eq!(vertex("defines: given, usual: { COUNT: 1 },", shader), [0; 0]);
    assert_eq!(vertex("defines: { COUNT: false },", shader), [1]);
}

#[test]
fn features_that_the_object_turns_on_are_assumed() {
    assert_eq!(vertex("", "void main() { gl_Position = instanceMatrix * vec4(uv1, uv); }"), [0; 0]);
    assert_eq!(vertex("vertexColors: true,", "void main() { gl_Position = color; }"), [0; 0]);
    assert_eq!(vertex("", "void main() { gl_Position = color; }"), [1]);
}

#[test]
fn an_error_in_a_chunk_is_shown_at_the_include() {
    assert_eq!(
        vertex(
            "",
            "#include <common>\nvoid main() { vec3 transformed = position * PI;\n#include <project_vertex>\n}"
        ),
        [0; 0]
    );
    assert_eq!(vertex("", "void main() {\n\n#include <project_vertex>\n}"), [3]);
}

#[test]
fn a_chunk_must_be_installed_or_added_by_the_project() {
    let project = project("a.vert", "#include <comon>\nvoid main() {}");
    assert!(project.run("check").stderr.contains("did you mean `common`?"));
    project.write("setup.js", "THREE.ShaderChunk.comon = source;");
    assert_eq!(project.check(""), NOTHING);
}

#[test]
fn loops_are_unrolled_over_the_light_counts() {
    let shader = "uniform sampler2D maps[NUM_DIR_LIGHTS];\nvoid main() {\n#pragma unroll_loop_start
        for (int i = 0; i < NUM_DIR_LIGHTS; i ++) { gl_Position += texture2D(maps[ i ], uv) * float(UNROLLED_LOOP_INDEX); }
        #pragma unroll_loop_end\n}";
    assert_eq!(vertex("", shader), [0; 0]);
    assert_eq!(vertex("", &shader.replace("loop_start", "off")), [4, 4]);
}

#[test]
fn a_file_that_declares_the_built_ins_is_raw() {
    let raw = "uniform mat4 projectionMatrix;\nattribute vec3 position;\nvoid main() { gl_Position = projectionMatrix * position.xyzz; }";
    assert_eq!(project("a.vert", raw).check(""), NOTHING);
    assert_eq!(vertex("", raw), [1, 2]);
    let bare = project("a.vert", "void main() { gl_Position = position.xyzz; }");
    assert_eq!((bare.errors("").len(), bare.errors("--preset none").len()), (0, 1));
}

#[test]
fn the_glsl_version_decides_about_gl_frag_color() {
    let fragment = |version: &str| {
        lines(&format!(
            "new ShaderMaterial({{ {version} fragmentShader: 'void main() {{ gl_FragColor = vec4(1); }}' }})"
        ))
    };
    assert_eq!((fragment(""), fragment("glslVersion: THREE.GLSL3,")), (vec![], vec![1]));
    assert_eq!(vertex("", "#version 300 es\nvoid main() {}"), [1]);
}

#[test]
fn constants_that_double_and_brackets_that_nest_are_survived() {
    assert_eq!(project("a.js", "let glsl;\n\x1b").check(""), ["a.js:2 warning script-not-parsed"]);
    let doubling: String = (1..80).map(|n| format!("const s{n} = s{0} + s{0};", n - 1)).collect();
    assert_eq!(
        lines(&format!("const s0 = ' ';{doubling} new ShaderMaterial({{ vertexShader: s79 }});")),
        [0; 0]
    );
    assert_eq!(
        project("a.js", &format!("glsl({}", "(".repeat(100_000))).check(""),
        ["a.js:1 warning script-not-parsed"]
    );
    assert_eq!(project("a.js", &format!("glsl({}x)", "!".repeat(100_000))).check(""), NOTHING);
    let arrows = project("a.js", &format!("glsl({}x)", "a=>\n".repeat(1_000_000)));
    arrows.write("b.vert", "void main() { oops; }");
    assert_eq!(arrows.check(""), ["a.js:1 warning script-not-parsed", "b.vert:1 error undeclared"]);
}

#[test]
fn names_that_other_scripts_add_are_no_errors() {
    let project = project(
        "step.frag",
        "void main() {\ngl_FragColor = texture2D(velocity, gl_FragCoord.xy / resolution.xy) * rate;\n}",
    );
    assert_eq!(project.errors("").len(), 3);
    project
        .write("main.js", "gpu.addVariable( 'velocity', step, first ).material.defines.rate = 2;");
    assert_eq!(project.check(""), NOTHING);
}

#[test]
fn pieces_and_placeholders_are_not_taken_for_whole_shaders() {
    assert_eq!(
        lines("import 'three'; text.replace(/main/, /* glsl */ `void main() { float k = time;`);"),
        [0; 0]
    );
    assert_eq!(
        lines(
            "import 'three'; new Effect({ fragmentShader: 'void mainImage() { blend(aspect); }' });"
        ),
        [0; 0]
    );
    let script = "import 'three'; const vertexShader = glsl`__HEAD__\nvoid main() { f();\nuv.z; }`; fill(vertexShader).replace(/__HEAD__/, head);";
    assert_eq!(lines(script), [3]);
}

#[test]
fn the_stages_of_a_material_are_linked_in_strings_and_in_imported_files() {
    let (vertex, fragment) = (
        "varying vec3 tint;\nvoid main() { tint = position; }",
        "\nvarying vec4 tint;\nvoid main() { gl_FragColor = tint; }",
    );
    let inline = project(
        "a.js",
        &format!(
            "new ShaderMaterial({{ vertexShader: `{vertex}`,\nfragmentShader: `{fragment}` }});"
        ),
    );
    let finding = &inline.run("check --format json").json()[0];
    assert_eq!([&finding["line"], &finding["related"][0]["line"]], [4, 1]);

    let script = "import vertexShader from './glsl/sea.vert'; import fragmentShader from './glsl/foam.glsl?raw';
        new THREE.ShaderMaterial({ vertexShader, fragmentShader });";
    let imported = project("a.js", script);
    imported.write("glsl/sea.vert", vertex);
    imported.write("glsl/foam.glsl", fragment);
    assert_eq!(imported.errors(""), ["glsl/foam.glsl:2"]);
    assert!(imported.run("check").stderr.contains("Of 2 shaders"));
}

#[test]
fn a_define_from_elsewhere_may_be_used_through_a_macro() {
    let script = "export const blur = { vertexShader: `#define TAPS (SAMPLES + EXTRA)
        uniform vec2 taps[TAPS];
        void main() { uv.z; }` }; use({ SAMPLES: 2, EXTRA: 1 });";
    assert_eq!(lines(script), [3]);
}

#[test]
fn a_script_that_includes_a_chunk_is_for_three() {
    let script = "lib.depth = { vertexShader: '#include <common>\\nvoid main() { uv.z; }' };";
    let run = Project::new(&[("vendor.js", script)]).run("check --format short");
    assert!(
        run.stderr.contains("vendor.js:1:") && run.stderr.contains("swizzle"),
        "{}",
        run.stderr
    );
    assert!(!run.stderr.contains("include"), "{}", run.stderr);
}

#[test]
fn a_script_that_takes_the_matrices_for_granted_is_for_three() {
    let script = "register({ vertexShader:
        'void main() { gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0); }' });";
    assert!(Project::new(&[("sky.js", script)]).errors("").is_empty());
}

#[test]
fn a_branch_that_the_script_chooses_may_declare_a_name() {
    let script = |setting| {
        format!(
            "const defines = {{}}; {setting}
            new ShaderMaterial({{ defines, vertexShader: `void main() {{
            #if defined(POINT)
            float reach = 1.0;
            #endif
            gl_PointSize = reach; }}` }});"
        )
    };
    assert_eq!(lines(&script("defines.POINT = '';")), [0; 0]);
    assert_eq!(lines(&script("")), [6]);
}

#[test]
fn a_library_may_install_chunks_under_its_own_folder() {
    let script = "for (const key in chunks) ShaderChunk['lib/' + key] = chunks[key];
        new ShaderMaterial({ vertexShader: `#include <lib/noise>
        #include <comon>
        void main() {}` });";
    assert_eq!(lines(script), [3]);
}
