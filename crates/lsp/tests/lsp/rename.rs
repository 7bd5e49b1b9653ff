use crate::client::{Editor, has};

fn rename(text: &str, new_name: &str) -> Result<Vec<String>, String> {
    Editor::on("a.frag", &format!("#version 450\n{text}")).rename(new_name)
}

#[test]
fn only_the_same_variable_is_renamed() {
    let renamed =
        rename("float x; // x\nvoid main() { vec2 v; { float x; x = v.x; } ‸x = v.x; }", "level");
    has(
        &renamed.unwrap()[0],
        &["float level; // x\nvoid main() { vec2 v; { float x; x = v.x; } level = v.x; }"],
    );
}

#[test]
fn a_function_is_renamed_with_its_prototype_in_every_file_that_includes_it() {
    let user = "#version 450\n#include \"f.glsl\"\nvoid main() { one(); }";
    let common = "int one();\nint one() { return 1; }";
    let mut editor = Editor::with(&[
        ("f.glsl", common),
        ("b.frag", user),
        ("other.frag", "void one() {} void main() { one(); }"),
    ]);
    let renamed = editor.open("a.frag", &user.replace("one", "‸one")).rename("unit");
    assert_eq!(renamed.unwrap(), [user, user, common].map(|text| text.replace("one", "unit")));
}

#[test]
fn fields_macros_and_the_arguments_of_macros_are_renamed() {
    for text in [
        "struct S { float ‸old; }; void main() { S s; s.old = 1.0; }",
        "#define ‸old 1\nvoid main() { int a = old; }",
        "#define TWICE(x) (x + x)\nvoid main() { int ‸old = 1; TWICE(old); }",
        "struct ‸old { float f; }; old make() { return old(1.0); } void main() { old s[2]; }",
    ] {
        has(&rename(text, "fresh").unwrap()[0], &[&text.replace('‸', "").replace("old", "fresh")]);
    }
}

#[test]
fn what_would_be_unsafe_is_refused_with_the_reason() {
    for (text, new_name, reason) in [
        ("void main() { float ‸a; }", "2a", "not a name"),
        ("void main() { float ‸a; }", "vec2", "already means"),
        ("void main() { float ‸a, b; }", "b", "already means"),
        ("float b; void main() { float ‸a; a = b; }", "b", "already means"),
        ("void main() { float ‸a = 1.0; a = sin(a); }", "sin", "already means"),
        ("#define A a\nvoid main() { float ‸a; A = 1.0; }", "b", "without spelling it"),
        ("float ‸a;\n#ifdef DEBUG\nfloat b = a;\n#endif\nvoid main() {}", "c", "a.frag:4"),
        ("in float ‸a; void main() {}", "b", "by this name"),
        ("void ‸main() {}", "start", "entry point"),
        ("void main() { ‸sin(1.0); }", "sine", "no name here"),
    ] {
        has(rename(text, new_name).expect_err(text), &[reason]);
    }
}
