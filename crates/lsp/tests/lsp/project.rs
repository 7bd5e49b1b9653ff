//! The server knows who includes whom, and under which settings.

use crate::client::{Editor, has};

const NOTHING: [&str; 0] = [];

fn including(header: &str) -> String {
    format!("#version 450\n#include \"{header}\"\nvoid main() {{ shared_value = 1.; }}\n")
}

#[test]
fn a_save_checks_again_only_what_depends_on_the_file() {
    let (a, b, header) = (including("a.glsl"), including("b.glsl"), "float shared_value;");
    let mut editor =
        Editor::with(&[("a.frag", &a), ("b.frag", &b), ("a.glsl", header), ("b.glsl", header)]);
    editor.open("a.frag", &a).open("b.frag", &b);
    assert_eq!(editor.rechecked_after_saving("a.glsl", "float other;"), ["a.frag"]);
    assert_eq!(editor.errors("a.frag"), ["shared_value"]);
    assert_eq!(editor.rechecked_after_saving("b.frag", &b), ["b.frag"]);
    assert_eq!(editor.rechecked_after_saving("c.frag", &a), NOTHING);
    assert_eq!(editor.rechecked_after_saving("swizzle.toml", "std = 460"), ["a.frag", "b.frag"]);
}

#[test]
fn an_include_that_comes_to_be_and_a_new_includer_are_noticed() {
    let mut editor = Editor::on("a.frag", &including("new.glsl"));
    assert_eq!(editor.errors("a.frag"), ["\"new.glsl\""]);
    editor.rechecked_after_saving("new.glsl", "float shared_value;");
    assert_eq!(editor.errors("a.frag"), NOTHING);
    editor.open("part.glsl", "float half_scale() { return scale / 2.; }");
    assert_eq!(editor.errors("part.glsl"), ["scale"]);
    editor.rechecked_after_saving("b.frag", "#version 450\nfloat scale;\n#include \"part.glsl\"\n");
    assert_eq!(editor.errors("part.glsl"), NOTHING);
}

#[test]
fn an_include_of_a_vulkan_shader_gets_diagnostics_and_hover() {
    let shader = "#version 450\nlayout(push_constant) uniform P { float gain; };\n\
                  #include \"lib.glsl\"\nvoid main() {}\n";
    let mut editor = Editor::with(&[("a.vert", shader), ("lib.glsl", "")]);
    editor.open("lib.glsl", "float f() { return g‸ain * gl_VertexIndex * absent; }");
    assert_eq!(editor.errors("lib.glsl"), ["absent"]);
    has(editor.hover(), &["float gain"]);
}

#[test]
fn an_error_of_one_listed_variant_is_shown_with_its_defines() {
    let mut editor = Editor::with(&[("swizzle.toml", "define.FOG = [false, true]")]);
    editor.open("a.frag", "#version 450\n#ifdef FOG\nfloat f = absent;\n#endif\nvoid main() {}\n");
    assert_eq!(editor.errors("a.frag"), ["absent"]);
    has(editor.diagnostics("a.frag").to_string(), &["with FOG=1"]);
}

#[test]
fn the_commands_of_the_build_are_followed_as_they_change() {
    let database = |call: &str| format!(r#"[{{"directory": ".", "command": "{call}"}}]"#);
    let mut editor = Editor::with(&[("compile_commands.json", &database("glslc -DGAIN=2 a.frag"))]);
    editor.open("a.frag", "#version 450\nfloat f = GAIN;\nvoid main() {}\n");
    assert_eq!(editor.errors("a.frag"), NOTHING);
    editor.rechecked_after_saving("compile_commands.json", &database("glslc a.frag"));
    assert_eq!(editor.errors("a.frag"), ["GAIN"]);
}

#[test]
fn a_name_that_another_reader_has_is_not_renamed() {
    let block = "#version 330\nuniform Light { vec4 ‸tint; };\nvoid main() { tint; }\n";
    let mut editor = Editor::with(&[("other/b.frag", &block.replace('‸', ""))]);
    has(editor.open("a.vert", block).rename("color").unwrap_err(), &["can't be renamed"]);

    let mut editor = Editor::with(&[("fog.glsl", "float fog() { return depth; }")]);
    let shader = "#version 450\nfloat ‸depth;\n#ifdef FOG\n#include \"fog.glsl\"\n#endif\n";
    has(editor.open("a.frag", shader).rename("z").unwrap_err(), &["fog.glsl:1"]);

    let caller = "#version 330\nfloat noise();\nvoid main() { noise(); }\n";
    let mut editor = Editor::with(&[("main.frag", caller)]);
    editor.open("noise.frag", "#version 330\nfloat ‸noise() { return 0.; }\n");
    has(editor.rename("grain").unwrap_err(), &["main.frag:2"]);

    let patch = "source = source.replace('float shade = 1.;', 'float shade = 2.;');";
    let mut editor = Editor::with(&[("patch.js", patch)]);
    editor.open("a.frag", "void main() { float ‸shade = 1.; }\n");
    has(editor.rename("light").unwrap_err(), &["patch.js:1"]);
}

#[test]
fn a_new_includer_that_the_editor_does_not_tell_of_is_found_at_the_next_save() {
    let part = "float half_scale() { return scale / 2.; }";
    let mut editor = Editor::with(&[("part.glsl", part)]);
    assert_eq!(editor.open("part.glsl", part).errors("part.glsl"), ["scale"]);
    editor.save("b.fs", "#version 450\nfloat scale;\n#include \"part.glsl\"\n");
    editor.rechecked_after_saving("part.glsl", part);
    assert_eq!(editor.errors("part.glsl"), NOTHING);
}
