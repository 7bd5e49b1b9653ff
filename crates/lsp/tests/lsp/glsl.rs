use serde_json::json;

use crate::client::{Editor, has, strings};

const HEAD: &str = "#version 450
struct Light { vec3 color; float power; };
layout(std140) uniform Scene { float time; vec3 eye; Light sun; } scene;
layout(location = 0) in vec3 normal;
// Brightens a colour.
vec3 lift(vec3 color, float amount) { return color + amount; }
";
const COMMON: (&str, &str) =
    ("common.glsl", "#define HALF 0.5\nfloat twice(float x) { return 2.0 * x; }\n");
const USER: &str = "#version 450\n#include \"common.glsl\"\nvoid main() { twice(HALF); }\n";

fn in_main(body: &str) -> Editor {
    Editor::on("a.frag", &format!("{HEAD}void main() {{\n{body}\n}}\n"))
}

#[test]
fn every_error_of_unsaved_text_is_shown_until_it_is_mended() {
    let mut editor = in_main("/* 颜色 😀 */ vec2 a = normal.xw; nothing = 1;");
    assert_eq!(editor.errors("a.frag"), ["w", "nothing"]);
    editor.replace("a.frag", "xw", "xy");
    assert_eq!(editor.errors("a.frag"), ["nothing"]);
    editor.notify("textDocument/didClose", json!({"textDocument": {"uri": editor.uri("a.frag")}}));
    assert_eq!(editor.diagnostics("a.frag"), json!([]));
}

#[test]
fn an_edited_include_updates_its_users_until_it_is_closed() {
    let mut editor = Editor::with(&[COMMON]);
    editor.open("a.frag", USER).open(COMMON.0, COMMON.1);
    assert!(editor.errors("a.frag").is_empty() && editor.errors(COMMON.0).is_empty());
    editor.replace(COMMON.0, "twice", "doubled");
    assert_eq!(editor.errors("a.frag"), ["twice"]);
    editor.replace(COMMON.0, "* x", "* y");
    has(strings(&editor.diagnostics("a.frag"), "message").join("\n"), &["in common.glsl: "]);
    editor.notify("textDocument/didClose", json!({"textDocument": {"uri": editor.uri(COMMON.0)}}));
    assert!(editor.errors("a.frag").is_empty());
}

#[test]
fn the_settings_are_those_of_swizzle_toml_as_last_saved() {
    let mut editor = Editor::with(&[("lib/common.glsl", COMMON.1)]);
    assert!(!editor.open("a.frag", USER).errors("a.frag").is_empty());
    for (settings, errors) in [("include = [\"lib\"]", 0), ("include = ", 1)] {
        editor.save("swizzle.toml", settings);
        editor.notify("workspace/didChangeWatchedFiles", json!({"changes": []}));
        assert_eq!(editor.errors("a.frag").len(), errors);
    }
}

#[test]
fn hover_explains_names_built_ins_swizzles_and_members() {
    for (body, parts) in [
        ("nor‸mal;", &["in vec3 normal"][..]),
        ("li‸ft(normal, 1.0);", &["vec3 lift(vec3 color, float amount)", "Brightens a colour."]),
        ("cr‸oss(normal, normal);", &["vec3 cross(vec3 ", "dvec3 cross(", "right angles"]),
        ("gl_Frag‸Coord;", &["vec4 gl_FragCoord"]),
        ("/* 😀 */ normal.z‸x;", &["vec2 .zx", "2 (`z`), 0 (`x`)", "free"]),
        ("dvec3 d; d.zy‸x;", &["64 bits"]),
        ("scene.ti‸me;", &["float time", "offset 0", "12 bytes of padding"]),
    ] {
        has(in_main(body).hover(), parts);
    }
}

#[test]
fn only_legal_swizzle_letters_are_offered() {
    assert_eq!(in_main("normal.‸").completions()[..3], ["x", "y", "z"]);
    in_main("normal.‸").offers(&["r", "p"], &["w", "a", "q"]);
    in_main("float f = normal.b‸").offers(&["br", "bg", "bb"], &["ba", "bx"]);
    in_main("lift((normal + 1.0).xy.‸").offers(&["y"], &["z"]);
    in_main("vec4 v = vec4(1) * (normal.xy * 2.0).‸;").offers(&["y"], &["z"]);
    assert_eq!(in_main("normal.xyzx‸").completions(), ["xyzx"]);
    assert!(in_main("float f = 1.‸").completions().is_empty());
}

#[test]
fn fields_are_offered_in_unfinished_code() {
    for body in [
        "scene.sun.‸",
        "if (scene.sun.po‸",
        "vec3 c = lift(scene.sun.‸, 1.0);",
        "scene.sun.‸\nfloat next = 1.0;",
    ] {
        assert_eq!(in_main(body).completions(), ["color", "power"], "{body}");
    }
}

#[test]
fn the_names_offered_are_those_of_the_scope_the_stage_and_the_version() {
    let body = "float early; { float hidden; } ‸ float late;";
    in_main(body).offers(
        &["early", "lift", "Light", "gl_FragCoord", "dFdx", "dvec2"],
        &["hidden", "late", "amount", "gl_Position"],
    );
    Editor::on("a.vert", "#version 450\nvoid main() { ‸ }")
        .offers(&["gl_VertexID", "gl_VertexIndex"], &[]);
    Editor::on("a.vert", "#version 100\nvoid main() { float own; ‸")
        .offers(&["own", "gl_Position", "texture2D"], &["texture", "dFdx", "dvec2"]);
    Editor::with(&[COMMON])
        .open("a.frag", &USER.replace("twice", "‸"))
        .offers(&["twice", "HALF"], &["x"]);
}

#[test]
fn definitions_and_references_cross_includes() {
    let mut editor = Editor::with(&[COMMON, ("b.frag", USER)]);
    for (name, place) in [
        ("HALF", "common.glsl:1:HALF"),
        ("common", "common.glsl:1:"),
        ("twice", "common.glsl:2:twice"),
    ] {
        assert_eq!(
            editor.open("a.frag", &USER.replace(name, &format!("‸{name}"))).definition(),
            place
        );
    }
    assert_eq!(editor.references(), ["a.frag:3:twice", "b.frag:3:twice", "common.glsl:2:twice"]);
}

#[test]
fn symbols_are_nested() {
    let symbols = in_main("").ask("documentSymbol");
    assert_eq!(strings(&symbols, "name"), ["Light", "Scene", "scene", "normal", "lift", "main"]);
    assert_eq!(strings(&symbols[1]["children"], "name"), ["time", "eye", "sun"]);
}

#[test]
fn signature_help_follows_the_arguments() {
    let help = in_main("lift(vec3(1, 2, 3), ‸").ask("signatureHelp");
    assert_eq!(strings(&help["signatures"], "label"), ["vec3 lift(vec3 color, float amount)"]);
    assert_eq!(
        (&help["activeParameter"], &help["signatures"][0]["parameters"][1]["label"]),
        (&json!(1), &json!([22, 34]))
    );
    has(in_main("lift(clamp(‸").ask("signatureHelp").to_string(), &["float clamp(float "]);
}

#[test]
fn a_fix_is_a_code_action() {
    let mut editor = in_main("/* 颜 */ normal.x‸g;");
    let actions = editor.ask("codeAction");
    has(&editor.edited(&actions[0]["edit"])[0], &["/* 颜 */ normal.xy;"]);
}

#[test]
fn offsets_and_padding_are_inlay_hints() {
    let hints = strings(&in_main("‸").ask("inlayHint"), "label");
    assert_eq!(
        hints,
        ["offset 0, then 12 bytes of padding", "offset 16, then 4 bytes of padding", "offset 32"]
    );
}

#[test]
fn a_library_is_seen_as_the_file_that_includes_it_sees_it() {
    let library = "dvec2 flip(dvec2 v) { return v.yx * scale.x; }\n";
    let user =
        "#version 450\ndvec2 scale;\n#include \"flip.glsl\"\nvoid main() { wrong; flip(scale); }";
    let mut editor = Editor::with(&[("flip.glsl", library), ("a.frag", user)]);
    assert!(
        editor
            .open("flip.glsl", &library.replace("scale.", "scale.‸"))
            .errors("flip.glsl")
            .is_empty()
    );
    editor.offers(&["y"], &["z"]);
    assert_eq!(
        editor.open("flip.glsl", &library.replace("scale", "‸scale")).definition(),
        "a.frag:2:scale"
    );
    assert_eq!(
        editor.rename("size").unwrap(),
        [user, library].map(|text| text.replace("scale", "size"))
    );
    editor.replace("flip.glsl", "yx", "yz");
    assert_eq!(editor.errors("flip.glsl"), ["z"]);
    editor.open("a.frag", user).replace("a.frag", "#include", "// ");
    assert!(editor.errors("flip.glsl").len() > 1);
}

#[test]
fn hover_and_completion_know_what_extensions_bring() {
    let editing = |text: &str| {
        let head = "#version 460\n#extension GL_KHR_cooperative_matrix : require\n\
                    layout(push_constant) uniform Pushed { int unused; };\n\
                    coopmat<float, gl_ScopeSubgroup, 8, 8, gl_MatrixUseA> a;";
        Editor::on("a.comp", &format!("{head}\n{text}\n"))
    };
    has(
        editing("void main() { ‸a; }").hover(),
        &["coopmat<float, gl_ScopeSubgroup, 8, 8, gl_MatrixUseA> a"],
    );
    has(editing("int b = gl_MatrixU‸seB;").hover(), &["const int gl_MatrixUseB = 1"]);
    has(editing("void main() { coopMatMul‸Add(); }").hover(), &["coopmat coopMatMulAdd(coopmat a"]);
    editing("void main() { ‸ }").offers(&["coopMatLoad", "gl_ScopeSubgroup"], &["coopMatLoadNV"]);
    editing("void main() { a.‸ }").offers(&["length"], &["x"]);
    editing("#extension GL_‸").offers(&["GL_EXT_bfloat16"], &["main"]);
    editing("layout(set = 0, ‸").offers(&["binding", "local_size_x"], &["a", "buffer_reference"]);
}
