//! Shaders are found wherever a project keeps them, and put together as it does.

use crate::{NOTHING, described, found, found_in_script, found_with, report_with};

const BAD: &str = "void main() { gl_FragColor = vec4(vec2(1.0).z); }";

#[test]
fn pages_and_components_are_read_and_their_markup_is_not() {
    let page = format!(
        "<p>void main() {{ gl_Position }}</p>\r\n<script type='x-shader/x-fragment'>\r\n{BAD}</script>\n\
         <!-- <script>a = `{BAD}`</script> -->\n<script type=module>const a = `{BAD}`</script>"
    );
    let component = format!(
        "<template><p/></template>\n<script lang=\"ts\">\nlet a: string = `{BAD}`\n</script>"
    );
    let astro = format!("---\nconst a = `{BAD}`\n---\n<script>\nconst b = `{BAD}`</script>");
    let files =
        [("a.html", &*page), ("b.vue", &component), ("c.svelte", &component), ("d.astro", &astro)];
    let places = ["a.html:3", "a.html:5", "b.vue:3", "c.svelte:3", "d.astro:2", "d.astro:5"];
    assert_eq!(found(&files), places.map(|it| format!("{it} swizzle-out-of-range")));
}

#[test]
fn a_tag_is_judged_in_the_material_that_takes_it() {
    let page =
        "<script id=fs type=x-shader/x-fragment>\nvoid main() { gl_FragColor = TINT; }\n</script>";
    let script = |define: &str| {
        format!(
            "new THREE.ShaderMaterial({{ defines: {{ TINT: '{define}' }}, fragmentShader: document.getElementById('fs').textContent }})"
        )
    };
    assert_eq!(found(&[("index.html", page), ("main.js", &script("vec4(1)"))]), NOTHING);
    assert_eq!(
        found(&[("index.html", page), ("main.js", &script("1"))]),
        ["index.html:2 assignment-type"]
    );
}

#[test]
fn other_languages_are_not_taken_for_glsl_and_what_is_doubtful_is_counted() {
    let script = "const c = 'void main() { printf(\"hi\"); }';
        const sample = `function f() { return 'void main() { gl_Position = vec4(0); }' }`;
        const start = 'void main() { gl_Position = ';";
    let report = report_with(188, &[], &[("a.js", script)]);
    assert_eq!((described(&report), report.shaders.not_at_all), (vec![], 2));
    assert!(report.explanation.contains("a.js:3: not checked, because the rest"));
}

#[test]
fn minified_and_vendored_scripts_are_left_alone() {
    let script = format!("var a = `{BAD}`;");
    let packed = script.clone() + &"var b=function(){};".repeat(100);
    let report = report_with(
        188,
        &[],
        &[("a.min.js", &script), ("b.js", &packed), ("vendor/c.js", &script)],
    );
    assert_eq!((described(&report), report.shaders.not_at_all), (vec![], 2));
}

#[test]
fn a_variable_has_its_value_at_the_place_and_in_its_own_scope() {
    let script = "let source = 'uniform float gain;\\n';
        source += 'void main() { gl_PointSize = GAIN; }';
        source = source.replace(/GAIN/g, 'gian');
        new ShaderMaterial({ vertexShader: source });
        function count() { let source = 0; source++; }";
    assert_eq!(found_in_script(script), ["a.jsx:3 undeclared"]);
}

#[test]
fn functions_get_their_arguments_and_classes_their_fields() {
    let script = "const taps = ({ count = 2 }) => { const last = count + 1;
            return `uniform float a[${count}]; void main() { gl_PointSize = a[${last - 2}] + a[2]; }`; };
        class Blur { source = taps({}); make() { return new ShaderMaterial({ vertexShader: this.source }); } }
        new ShaderMaterial({ vertexShader: taps({ count: 3 }) });";
    let script = &script.replace("uniform float", "varying float");
    assert_eq!(found_in_script(script).len(), 1);
    assert_eq!(found_in_script(&script.replace("count = 2", "count = 4")), NOTHING);
}

#[test]
fn constants_are_followed_through_modules_and_aliases() {
    let files = |call: &str| {
        let main = format!(
            "import {{ ripple }} from '#gl/index'; import tail from '@shaders/tail.glsl?raw';
            new ShaderMaterial({{ vertexShader: `${{ripple}} ${{tail}} void main() {{ {call}; }}` }});"
        );
        found(&[
            (
                "tsconfig.json",
                r##"{ "compilerOptions": { "paths": { "#gl/*": ["./src/gl/*"] } } }"##,
            ),
            ("vite.config.js", "export default { resolve: { alias: { '@shaders': '/assets' } } }"),
            ("assets/tail.glsl", "float tail() { return ripple(1.0); }\n"),
            ("src/gl/index.ts", "export * from './waves.js';"),
            ("src/gl/waves.ts", "export const ripple = `float ripple(float x) { return x; }`;"),
            ("src/main.ts", &main),
        ])
    };
    assert_eq!(files("ripple(tail())"), NOTHING);
    assert_eq!(files("ripple(tail(), 1.0)"), ["src/main.ts:2 argument-count"]);
}

#[test]
fn an_exported_shader_is_judged_as_its_importer_completes_it() {
    let shader = ("body.js", "export default `void main() {\ngl_PointSize = size; }`;");
    let importer = "import body from './body.js';
        new ShaderMaterial({ defines: { size: '1.0' }, vertexShader: body });";
    assert_eq!(found(&[shader]), ["body.js:2 undeclared"]);
    assert_eq!(found(&[shader, ("main.js", importer)]), NOTHING);
}

#[test]
fn a_name_is_excused_only_on_evidence() {
    let shader = ("a.vert", "void main() {\ngl_PointSize = PI * float(TAPS) * noise(); }");
    let others = ("b.js", "const turn = Math.PI; const options = { TAPS: 4 };");
    let piece = ("c.js", "export const piece = 'float noise() { return 1.0; }';");
    assert_eq!(found(&[shader]).len(), 3);
    assert_eq!(found(&[shader, others, piece]), ["a.vert:2 undeclared"]);
}

#[test]
fn a_slip_is_found_after_unknown_text() {
    let script = "export const make = (head) => new ShaderMaterial({ vertexShader: `${head}
        uniform float brightness;
        void main() { gl_PointSize = snoise(other) * brightnes; }` });";
    assert_eq!(found_in_script(script), ["a.jsx:3 undeclared"]);
}

#[test]
fn includes_are_followed_as_a_bundler_does() {
    let files = |options: &'static str| {
        found(&[
            ("vite.config.js", options),
            (
                "src/a.frag",
                "#include parts/wave\n#include \"/lib/b.glsl\";\nvoid main() { wave(); }",
            ),
            ("src/parts/wave.glsl", "#include <common>\nfloat wave() { return PI; }"),
            ("lib/b.glsl", "#include ../src/parts/wave.glsl;"),
        ])
    };
    assert_eq!(files("glsl({ removeDuplicatedImports: true })"), NOTHING);
    assert!(files("glsl()").contains(&"src/parts/wave.glsl:2 redefinition".to_owned()));
}

#[test]
fn glslify_s_modules_keep_their_names_apart() {
    let module = "float helper() { return 1.0; }\nfloat inner() { return helper(); }\n#pragma glslify: export(inner)";
    let shader = "#pragma glslify: wave = require('./wave')\nvec2 helper() { return vec2(wave()); }\n\
                  void main() { gl_PointSize = wave(1.0); }";
    assert_eq!(
        found_with(&[], &[("a.vert", shader), ("wave.glsl", module)]),
        ["a.vert:3 argument-count"]
    );
}

#[test]
fn a_word_that_the_script_replaces_later_is_no_mistake() {
    let script =
        "const make = () => new ShaderMaterial({ vertexShader: 'void main() { TO_DEPTH(1.0); }' });
        made.vertexShader = made.vertexShader.replace( /TO_DEPTH/g, name );";
    assert_eq!(found_in_script(script), NOTHING);
}
