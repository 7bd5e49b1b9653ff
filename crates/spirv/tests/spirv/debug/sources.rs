//! The embedded text, and the record of the build.

use swizzle_spirv::BuildOption;

use super::*;
use crate::try_build;

#[test]
fn the_shader_comes_first_and_each_include_once() {
    let shader =
        "#version 450\r\n#include \"a.h\"\r\n#include \"a.h\"\r\n// 颜色\r\nvoid main() {}";
    let includes = [("a.h", "#include \"b.h\"\n"), ("b.h", "#define B é\n"), ("c.h", "// unread")];
    for level in [SOURCE, FULL] {
        let files = with_includes(shader, &includes, level).embedded();
        let files: Vec<_> = files.iter().map(|(name, text)| (&**name, &**text)).collect();
        assert_eq!(files, [("test", shader), includes[0], includes[1]]);
    }
}

#[test]
fn symbols_alone_name_the_file_without_its_text() {
    let program = compute("void main() { int secret = 1; }", SYMBOLS);
    assert_eq!(program.embedded(), []);
    assert_eq!(program.count(Op::Line), 0);
    assert_eq!(program.lines_of(Op::Store), ["test:2"]);
}

#[test]
fn a_long_text_is_cut_between_characters() {
    for padding in ["", "a", "ab"] {
        let shader = format!("#version 450\nvoid main() {{}} //{padding}{}", "颜".repeat(200_000));
        let program = with_includes(&shader, &[], SOURCE);
        assert_eq!(program.count(Op::SourceContinued), 3);
        assert!(program.embedded()[0].1 == shader);
        let program = with_includes(&shader, &[], FULL);
        assert_eq!(program.all_debug(DebugOp::DebugSourceContinued).len(), 3);
        assert!(program.embedded()[0].1 == shader);
    }
}

#[test]
fn a_zero_and_a_lone_carriage_return_are_replaced() {
    for level in [SOURCE, FULL] {
        let program = with_includes("#version 450\r// a\0b\rvoid main() {}\r\n", &[], level);
        assert_eq!(program.embedded()[0].1, "#version 450\n// a b\nvoid main() {}\r\n");
        assert_eq!(program.lines_of(Op::Return), ["test:3"]);
    }
}

#[test]
fn the_text_has_every_line_that_a_directive_names() {
    let program = compute("void main() {\n#line 40\nint a = 1; }", FULL);
    let text = &program.embedded()[0].1;
    assert_eq!(text.trim_end(), "#version 450\nvoid main() {\n#line 40\nint a = 1; }");
    assert_eq!(text.lines().count(), 40);

    let program = compute("void main() {\n#line 2000000000\nint a = 1; }", FULL);
    assert_eq!(program.embedded()[0].1.lines().count(), 4);
    assert_eq!(program.lines_of(Op::Store), ["-"]);
}

#[test]
fn the_options_of_the_build_are_recorded() {
    let build_options = &[
        BuildOption { name: "define-macro", values: vec!["A=b + \"c\"".into()] },
        BuildOption { name: "u", values: vec!["tint:3".into()] },
        BuildOption { name: "invert-y", values: Vec::new() },
    ];
    let build = |debug, minor| {
        let options = Options { debug, build_options, ..Options::default() };
        try_build("#version 450\nvoid main() {}", Stage::Vertex, Target::Vulkan { minor }, options)
            .unwrap()
    };
    let processes: Vec<_> = build(SOURCE, 1).all(Op::ModuleProcessed).map(text).collect();
    assert_eq!(processes, ["define-macro A=b + \"c\"", "u tint:3", "invert-y"]);
    assert_eq!(build(SOURCE, 0).count(Op::ModuleProcessed), 0);
    assert_eq!(build(DebugInformation::None, 1).count(Op::ModuleProcessed), 0);

    let program = build(FULL, 0);
    let entry = program.all_debug(DebugOp::DebugEntryPoint)[0];
    assert_eq!(program.string(program.debug(entry[0]).1[0]), "main");
    assert_eq!(program.string(entry[3]), r#"--define-macro "A=b + \"c\"" -utint:3 --invert-y"#);
}
