use crate::client::{Editor, has};

const CHUNK: &str = "node_modules/three/src/renderers/shaders/ShaderChunk/common.glsl.js";

fn project() -> Editor {
    Editor::with(&[
        ("package.json", r#"{"dependencies": {"three": "*"}}"#),
        ("node_modules/three/package.json", r#"{"name": "three", "version": "0.188.0"}"#),
        (CHUNK, "export default /* glsl */`\nfloat pow2( const in float x ) { return x*x; }\n`;\n"),
    ])
}

fn script(body: &str) -> String {
    format!(
        "const 说明 = '😀', depth = 1;\nnew ShaderMaterial({{ vertexShader: `\n#include <common>\nuniform float time;\n\
         void main() {{ float size = ${{depth}}.0;\\t{body} }}` }});\n"
    )
}

fn editing(body: &str) -> Editor {
    let mut editor = project();
    editor.open("a.js", &script(body));
    editor
}

#[test]
fn errors_are_placed_through_escapes_and_interpolations() {
    assert_eq!(editing("gl_Position = projectionMatrix * position.xyzw;").errors("a.js"), ["w"]);
}

#[test]
fn a_shader_knows_the_names_of_three_and_the_script_knows_none() {
    editing("‸")
        .offers(&["size", "time", "pow2", "projectionMatrix", "gl_Position"], &["gl_FragCoord"]);
    editing("uv.‸").offers(&["y"], &["z"]);
    has(editing("modelView‸Matrix;").hover(), &["uniform mat4 modelViewMatrix"]);
    assert!(project().open("a.js", &format!("{}‸", script(""))).completions().is_empty());
}

#[test]
fn definitions_lead_into_chunks() {
    assert_eq!(editing("po‸w2(time);").definition(), format!("{CHUNK}:2:pow2"));
    let at_include = script("").replace("<common>", "<com‸mon>");
    assert_eq!(project().open("a.js", &at_include).definition(), format!("{CHUNK}:1:"));
    assert_eq!(editing("pow2(ti‸me);").definition(), "a.js:4:time");
}

#[test]
fn only_what_belongs_to_the_shader_alone_is_renamed() {
    assert_eq!(
        editing("si‸ze += 1.0;").rename("depth"),
        Ok(vec![script("size += 1.0;").replace("size", "depth")])
    );
    has(editing("ti‸me;").rename("t").unwrap_err(), &["the host finds it by this name"]);
    has(editing("po‸w2(1.0);").rename("square").unwrap_err(), &["not yours"]);
}

#[test]
fn a_shader_in_a_page_or_a_component_has_every_feature() {
    let wrappers = [
        ("a.html", "<p>é</p><script type=module>", "</script>"),
        ("a.vue", "<script setup lang=\"ts\">", "</script>"),
        ("a.svelte", "<script>", "</script>"),
        ("a.astro", "<script>", "</script>"),
    ];
    for (name, before, after) in wrappers {
        let editing = |body| {
            let mut editor = project();
            editor.open(name, &format!("{before}{}{after}", script(body)));
            editor
        };
        assert_eq!(editing("position.xyzw;").errors(name), ["w"]);
        has(editing("ti‸me;").hover(), &["uniform float time"]);
        assert_eq!(editing("ti‸me;").definition(), format!("{name}:4:time"));
        editing("uv.‸").offers(&["y"], &["z"]);
    }
    let tag = "<script id=fs type=x-shader/x-fragment>\nprecision highp float;\nuniform vec2 size;\n\
               void main() { si‸ze.z; }</script>";
    let mut editor = Editor::on("a.html", tag);
    assert_eq!(editor.errors("a.html"), ["z"]);
    assert_eq!(editor.definition(), "a.html:3:size");
}

const IMPORTER: &str = "import { noise } from './noise.js';
new ShaderMaterial({ vertexShader: `${noise}\nvoid main() { gra‸in(uv); }` });";

fn noise(body: &str) -> String {
    format!("export const noise = `\nfloat grain(vec2 p) {{ return {body}; }}`;")
}

#[test]
fn a_snippet_of_another_module_is_followed_and_its_errors_show_at_the_import() {
    let mut editor = project();
    editor.save("noise.js", &noise("p.x"));
    editor.open("a.js", IMPORTER);
    assert_eq!(editor.definition(), "noise.js:2:grain");
    has(editor.hover(), &["float grain(vec2 p)"]);
    assert_eq!(editor.rechecked_after_saving("noise.js", &noise("p.z")), ["a.js"]);
    let diagnostics = editor.diagnostics("a.js");
    assert_eq!(diagnostics[0]["range"]["start"]["line"], 0, "{diagnostics}");
    has(diagnostics.to_string(), &["in noise.js"]);
    has(editor.rename("speck").unwrap_err(), &["can't be renamed"]);
}

#[test]
fn an_imported_file_that_comes_to_be_is_noticed() {
    let mut editor = project();
    editor.open(
        "a.js",
        "import vertexShader from './a.vert';\nnew ShaderMaterial({ vertexShader });",
    );
    assert_eq!(editor.rechecked_after_saving("a.vert", "void main() { uv.z; }"), ["a.js"]);
    has(editor.diagnostics("a.js").to_string(), &["in a.vert"]);
}

#[test]
fn definitions_lead_into_a_bundlers_include() {
    let mut editor = project();
    editor.save("lib/grain.glsl", "float grain(vec2 p) { return p.x; }");
    let shader = "#include ./lib/grain.glsl;\nvoid main() { grain(uv); }";
    editor.open("a.vert", &shader.replace("grain(", "gra‸in("));
    assert_eq!(editor.definition(), "lib/grain.glsl:1:grain");
    editor.open("a.vert", &shader.replace("lib", "l‸ib"));
    assert_eq!(editor.definition(), "lib/grain.glsl:1:");
    editor.open("lib/grain.glsl", "float grain(vec2 p) { return p.‸; }").offers(&["y"], &["z"]);
}
