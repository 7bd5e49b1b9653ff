//! Compiling in the way of glslc and glslang.

use std::path::Path;
use std::sync::Arc;

use swizzle_compiler::direct::{Compilation, Outcome, Output, Reader, Warnings};
use swizzle_compiler::{BindingShift, MemoryFileSystem, ResourceKind, Stage, Target, Tool};

/// Compiles the first of `files` as a fragment shader, once `adjust` has had its say.
fn run(tool: Tool, files: &[(&str, &str)], adjust: impl FnOnce(&mut Compilation)) -> Outcome {
    let mut compilation = Compilation::new(tool);
    compilation.fallback_stage = Some(Stage::Fragment);
    adjust(&mut compilation);
    let reader = Reader::new(Arc::new(MemoryFileSystem::new(files.iter().copied())));
    let source = reader.read(Path::new(files[0].0)).unwrap();
    compilation.run(source, &reader.includer(&compilation.settings))
}

fn text_of(outcome: Outcome) -> String {
    assert_eq!(outcome.messages, []);
    String::from_utf8(outcome.bytes.unwrap()).unwrap()
}

fn preprocessed(files: &[(&str, &str)]) -> String {
    text_of(run(Tool::Glslc, files, |it| it.output = Output::Preprocessed))
}

fn assembly(source: &str, adjust: impl FnOnce(&mut Compilation)) -> String {
    text_of(run(Tool::Glslang, &[("a.frag", source)], |compilation| {
        compilation.output = Output::Assembly;
        adjust(compilation);
    }))
}

/// `name=number` for each such decoration, in the order of the names.
fn numbers(assembly: &str, decoration: &str) -> String {
    let words = assembly.lines().map(|line| line.split_whitespace().collect::<Vec<_>>());
    let mut found: Vec<_> = words
        .filter(|words| words.len() == 4 && words[0] == "OpDecorate" && words[2] == decoration)
        .map(|words| format!("{}={}", &words[1][1..], words[3]))
        .collect();
    found.sort();
    found.join(" ")
}

#[test]
fn preprocessed_text_keeps_its_lines_and_its_tokens_apart() {
    let source = "// a\n#version 450\n#define N -1\n#define F(a, b) b/a\n#pragma  x( y ) // c\n\
                  \x20 int a = -N;\nF(*,\n+)+c\n#line 9000\nd";
    let expected = "\n#version 450\n\n\n#pragma x( y )\n  int a = - -1;\n\n+/ *+c\n#line 9000\nd\n";
    assert_eq!(preprocessed(&[("a.frag", source)]), expected);
}

#[test]
fn an_error_in_preprocessed_text_has_its_first_place() {
    let text = preprocessed(&[
        ("a.frag", "\n#version 310 es\n#include \"lib/b.h\"\nvoid main() { late; }\n"),
        ("lib/b.h", "#pragma once\n\nvoid f() { early; }"),
    ]);
    let outcome = run(Tool::Glslang, &[("text", &text)], |_| {});
    let places = outcome.messages.iter().map(|it| format!("{}:{}", it.place.file, it.place.line));
    assert_eq!(places.collect::<Vec<_>>(), ["lib/b.h:3", "a.frag:4"]);
}

#[test]
fn a_hash_makes_a_string_of_the_expanded_argument() {
    let source = "#version 450\n#define N 5\n#define S(x) #x\nS( a  <N \"b\" ) __FILE__";
    let text = preprocessed(&[("a.frag", source)]);
    assert_eq!(text.lines().last(), Some(r#""a <5 b" "a.frag""#));
}

#[test]
fn only_glslang_looks_beside_the_outer_includers() {
    let files = [
        ("top/a.frag", "#version 450\n#include \"lib/b.h\"\nvoid main() {}"),
        ("top/lib/b.h", "#include \"c.h\"\n#include \"/d.h\""),
        ("top/c.h", ""),
        ("root/d.h", ""),
    ];
    let with = |tool| run(tool, &files, |it| it.settings.include_folders = vec!["root".into()]);
    assert_eq!(with(Tool::Glslang).dependencies, files.map(|(name, _)| Path::new(name)));
    let errors: Vec<_> = with(Tool::Glslc).messages.iter().map(|it| it.as_glslc()).collect();
    assert_eq!(errors, ["top/lib/b.h:1: error: cannot find the include `c.h`\n"]);
}

#[test]
fn a_pragma_beats_the_fallback_stage_and_a_setting_beats_both() {
    let files = [("a.glsl", "#version 450\n#pragma shader_stage(compute)\nvoid main() {}")];
    assert_eq!(run(Tool::Glslc, &files, |_| {}).stage, Some(Stage::Compute));
    let forced = run(Tool::Glslc, &files, |it| it.settings.stage = Some(Stage::Vertex));
    assert_eq!(forced.stage, Some(Stage::Vertex));
}

#[test]
fn the_only_warning_is_for_an_unknown_extension() {
    let source =
        "#version 450\n#extension GL_NO_such : enable\nvoid main() { float a = 1.0.x; a.x; }";
    let with = |warnings| run(Tool::Glslc, &[("a", source)], |it| it.warnings = warnings);
    let [warning] = &with(Warnings::Shown).messages[..] else { panic!() };
    let text = "'#extension' : extension not supported: GL_NO_such\n";
    assert_eq!(warning.as_glslc(), format!("a:2: warning: {text}"));
    assert_eq!(warning.as_glslang(false), format!("WARNING: a:2: {text}"));
    assert!(with(Warnings::AsErrors).bytes.is_none());
    assert_eq!(with(Warnings::Suppressed).messages, []);
}

#[test]
fn used_resources_get_the_lowest_free_binding_from_their_base() {
    let source = "#version 450
        uniform sampler2D idle, used[3];
        layout(binding = 1) uniform texture2D written;
        uniform texture2D first, second;
        uniform sampler plain;
        in vec4 unread; in mat2 wide; layout(location = 3) in vec4 placed; in vec4 last;
        out vec4 color;
        vec4 f(texture2D it) { return texture(sampler2D(it, plain), vec2(0)); }
        void main() {
            if (false) color = texture(idle, vec2(0));
            color = texture(used[1], vec2(0)) + f(second) + (true ? f(first) : texture(idle, vec2(0)));
        }";
    let text = assembly(source, |compilation| {
        let numbering = &mut compilation.settings.tool_options.numbering;
        (numbering.maps_bindings, numbering.maps_locations) = (true, true);
        let shift = BindingShift { kind: ResourceKind::Texture, stage: None, set: None, base: 10 };
        numbering.shifts =
            vec![shift, BindingShift { stage: Some(Stage::Vertex), base: 5, ..shift }];
    });
    assert_eq!(numbers(&text, "Binding"), "first=10 idle=0 plain=1 second=12 used=0 written=11");
    assert_eq!(numbers(&text, "Location"), "color=0 last=4 placed=3 unread=0 wide=1");
}

#[test]
fn opengl_uniforms_are_counted_from_their_base() {
    let source = "#version 450\nuniform vec2 a[3]; uniform mat4 b; uniform float c, d;
        layout(binding = 0) uniform sampler2D image;\nvoid main() {}";
    let text = assembly(source, |compilation| {
        compilation.settings.target = Some(Target::OpenGl);
        let numbering = &mut compilation.settings.tool_options.numbering;
        (numbering.maps_locations, numbering.first_uniform_location) = (true, 10);
        numbering.uniform_locations = vec![("c".into(), 2)];
    });
    assert_eq!(numbers(&text, "Location"), "a=11 b=14 c=2 d=15 image=10");
}

#[test]
fn another_function_can_be_the_entry_point_under_any_name() {
    let source = "#version 450\nvoid main() { gl_FragDepth = 0.0; }\nvoid other() { LAST; }";
    let text = assembly(source, |compilation| {
        compilation.settings.entry_name = Some("start".into());
        let options = &mut compilation.settings.tool_options;
        options.source_entry = Some("other".into());
        options.preamble = "#define LAST discard".into();
        options.strips_names = true;
    });
    assert!(text.contains("\"start\"") && text.contains("OpKill"), "{text}");
    assert!(!text.contains("FragDepth") && !text.contains("OpName"), "{text}");
}

#[test]
fn a_check_alone_takes_the_extensions_that_glslang_takes() {
    let check = |source| {
        run(Tool::Glslang, &[("a.frag", source), ("b.h", "int b;")], |compilation| {
            compilation.output = Output::Verdict;
            compilation.settings.target = Some(Target::OpenGl);
        })
    };
    let include = "#version 330\n#extension GL_ARB_shading_language_include : require\n\
                   #include \"b.h\"\nint a = b + GL_FRAGMENT_SHADER;";
    assert_eq!(check(include).messages, []);
    let late = "#version 310 es\nint a;\n#extension GL_OES_sample_variables : enable";
    assert_eq!(check(late).messages, []);
}

#[test]
fn a_message_has_the_number_that_line_gives_the_source_and_names_a_missing_extension() {
    let source = "#version 450\n#line 40 3\nvoid main() { subgroupBarrier(); }";
    let message = run(Tool::Glslc, &[("a", source)], |_| {}).messages[0].as_glslc();
    assert!(message.starts_with("3:40: error: "), "{message}");
    assert!(message.contains("`#extension GL_KHR_shader_subgroup_basic : enable`"), "{message}");
}
