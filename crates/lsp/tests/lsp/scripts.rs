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
