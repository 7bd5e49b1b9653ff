//! `--fix` under other defines, in shared text, and beside what it can't fix.

use swizzle_compiler::CheckOptions;

use crate::{Workspace, shader};

#[track_caller]
fn fixed(declarations: &str, body: &str) -> String {
    let workspace = Workspace::new([("a.frag", shader(declarations, body))]);
    workspace.fix(&["a.frag"]);
    workspace.text("a.frag")
}

#[test]
fn a_swizzle_stays_if_a_define_can_change_the_type_of_its_operand() {
    let by_macro =
        "#ifdef RGB\n#define Shade vec3\n#else\n#define Shade float\n#endif\nShade shade;";
    for (declarations, kept) in [
        ("#ifdef ALPHA\nvec4 glow;\n#else\nvec3 glow;\n#endif", "glow.rgb"),
        ("#ifdef ALPHA\nvec4\n#else\nvec3\n#endif\nglow;", "glow.rgb"),
        ("#ifndef Glow\n#define Glow vec3\n#endif\nGlow other, glow;", "glow.rgb"),
        ("struct S {\n#ifdef ALPHA\nvec4 glow;\n#else\nvec3 glow;\n#endif\n} s;", "s.glow.rgb"),
        (by_macro, "shade.xxx"),
        ("vec3 a; vec4 b;", "\n#ifdef ALPHA\nb\n#else\na\n#endif\n.xyz"),
        ("vec3 a; vec4 b;", "(\n#ifdef ALPHA\nb\n#else\na\n#endif\n).xyz"),
        ("#ifdef FAST\n#define normalize(v) vec4(v, 1)\n#endif\nvec3 a;", "normalize(a).xyz"),
    ] {
        let text =
            fixed(&format!("{declarations}\nvec2 plain;"), &format!("length({kept}); plain.xy;"));
        assert!(text.contains(&format!("length({kept}); plain;")), "{text}");
    }
}

#[test]
fn branches_that_have_no_say_in_the_type_keep_nothing() {
    for (declarations, body) in [
        ("vec3 glow;\n#ifdef DEBUG\nvec4 show() { return vec4(glow, 1); }\n#endif", "glow.rgb;"),
        ("#ifdef DEBUG\nvec4 show(vec4 glow) { return glow; }\n#endif", "vec3 glow; glow.rgb;"),
        ("#ifdef DEBUG\nvec4 show(vec4 glow) { return glow; }\n#endif\nvec3 glow;", "glow.rgb;"),
        ("", "\n#ifndef DARK\nvec3 glow; glow.rgb;\n#endif\n"),
        ("#define Glow vec3\nGlow glow;", "glow.rgb;"),
    ] {
        let text = fixed(declarations, body);
        assert!(!text.contains(".rgb"), "{text}");
    }
}

#[test]
fn a_type_that_the_settings_list_values_for_is_not_relied_on() {
    let text = shader("Glow glow;", "length(glow.rgb);");
    let config = "[define]\nGlow = [\"vec3\", \"vec4\"]";
    let workspace = Workspace::new([("a.frag", &*text), ("swizzle.toml", config)]);
    assert!(workspace.fix(&["."]).rewrites.is_empty());
}

#[test]
fn a_fix_does_not_run_into_the_word_before_it() {
    let text = fixed("vec2 twice(float x) { return(x).xx; }", "float y; y.xxx;");
    assert!(text.contains("return vec2(") && text.contains("vec3(y);"), "{text}");
}

const HEADER: &str = "float brightness(vec2 own) { return length(glow.xyz) + length(own.xy); }\n";

fn includer(ty: &str) -> String {
    shader(&format!("{ty} glow;\n#include \"/shaders/glow.glsl\""), "")
}

#[test]
fn an_include_gets_the_fixes_that_are_right_for_all_its_includers() {
    for links in [false, true] {
        for other in ["shaders/a.vert", "shaders/b.frag", "outside/b.frag"] {
            for (ty, is_kept) in [("vec3", false), ("vec4", true)] {
                let workspace = Workspace::new([
                    ("shaders/glow.glsl", HEADER),
                    ("shaders/a.frag", &includer("vec3")),
                    (other, &includer(ty)),
                ]);
                let options = CheckOptions { links, ..CheckOptions::default() };
                let unfixed = workspace.fix_with(&["shaders"], &options).unfixed;
                let text = workspace.text("shaders/glow.glsl");
                assert_eq!(text.contains("glow.xyz"), is_kept, "{other}, {links}: {text}");
                assert_eq!(
                    unfixed.iter().any(|it| it.reason.contains(other)),
                    is_kept,
                    "{unfixed:?}"
                );
                assert!(text.contains("length(own)"), "{text}");
            }
        }
    }
}

#[test]
fn an_includer_that_has_it_only_under_a_define_keeps_what_may_differ_there() {
    let inactive = shader("#ifdef GLOW\nvec4 glow;\n#include \"glow.glsl\"\n#endif", "");
    for other in ["shaders/a.vert", "shaders/b.frag"] {
        let workspace = Workspace::new([
            ("shaders/glow.glsl", HEADER),
            ("shaders/a.frag", &includer("vec3")),
            (other, &inactive),
        ]);
        let options = CheckOptions { links: true, ..CheckOptions::default() };
        let unfixed = workspace.fix_with(&["shaders"], &options).unfixed;
        assert!(workspace.text("shaders/glow.glsl").contains("glow.xyz"));
        assert!(unfixed[0].reason.contains(other), "{unfixed:?}");
    }
}

#[test]
fn a_header_that_one_shader_includes_for_two_types_keeps_its_swizzle() {
    let header = "float size(T v) { return length(v.xyz); }\n";
    let template = |ty| format!("#define T {ty}\n#include \"size.glsl\"\n#undef T\n");
    for types in [["vec3", "vec4"], ["vec4", "vec3"]] {
        let text = shader(&types.map(template).concat(), "");
        let workspace = Workspace::new([("size.glsl", header), ("a.frag", &text)]);
        workspace.fix(&["."]);
        assert_eq!(workspace.text("size.glsl"), header);
    }
}

#[test]
fn an_error_in_an_unrelated_file_blocks_nothing() {
    let sound = shader("vec3 glow;", "glow.rgb;");
    let workspace = Workspace::new([("a.frag", &*sound), ("b.frag", &shader("", "oops("))]);
    workspace.fix(&["."]);
    assert_eq!(workspace.text("a.frag"), shader("vec3 glow;", "glow;"));
}

#[test]
fn a_counter_in_a_string_of_the_host_keeps_nothing() {
    let host = "shader.replace(a, b); help(\"for (int i = 0; i < 3; i++)\");";
    let text = shader("vec3 glow[2];", "int i; glow[i].rgb;");
    let workspace = Workspace::new([("a.frag", &*text), ("main.cpp", host)]);
    workspace.fix(&["a.frag"]);
    assert!(workspace.text("a.frag").contains("glow[i];"));
}

#[test]
fn text_that_the_host_looks_for_stays() {
    let text = shader("vec3 glow; vec2 plain;", "vec3 lit = glow.rgb; plain.xy;");
    for (path, host) in [
        ("main.cs", "shader = shader.Replace(\"lit = glow.rgb;\", dark);"),
        ("main.py", "# It's dark.\nshader = shader.replace('lit = glow.rgb;', dark)"),
        ("index.html", "<script>shader = shader.replace(`\n  lit = glow.rgb;\n`, dark);</script>"),
    ] {
        let workspace = Workspace::new([("a.frag", &*text), (path, host)]);
        let unfixed = workspace.fix(&["a.frag"]).unfixed;
        assert!(workspace.text("a.frag").contains("lit = glow.rgb; plain;"), "{host}");
        assert!(unfixed[0].reason.contains(path), "{unfixed:?}");
    }
}
