//! Checking shaders as the commands in `compile_commands.json` compile them.

use serde_json::json;

use super::{Folder, NOTHING, errors};

/// Needs a stage, a version, an include folder and a define, and is wrong where `MODE` is 2.
const KERNEL: &str = "#include <size.h>
layout(local_size_x = SIZE + MODE) in;
#if MODE == 2
mistake;
#endif
void main() { barrier(); }";

fn folder(items: serde_json::Value) -> Folder {
    Folder::new(&[
        (".git", ""),
        ("shaders/kernel.glsl", KERNEL),
        ("my lib/size.glsl", "const int SIZE = 1;"),
        ("my lib/size.h", "#include \"size.glsl\""),
        ("build/options", "-DMODE=2"),
        ("build/compile_commands.json", &items.to_string()),
    ])
}

fn glslc(options: &str) -> serde_json::Value {
    let call = format!("glslc -std=450 -fshader-stage=comp kernel.glsl '-I../my lib' {options}");
    json!({ "directory": ".", "command": format!("cd ../shaders && cmake -E env {call} > log && cp a b") })
}

#[test]
fn a_shell_line_gives_a_shader_its_settings() {
    let other = json!({ "directory": ".", "command": "c++ -c glsl.cpp" });
    let folder = folder(json!([other, glslc("-DMODE=1")]));
    assert_eq!(errors(&folder.check(".")), NOTHING);
    folder.write("swizzle.toml", "compile-commands = \"none\"");
    assert_ne!(errors(&folder.check("shaders/kernel.glsl")), NOTHING);
}

#[test]
fn every_command_is_checked_and_an_error_names_the_defines_that_differ() {
    let commands = ["-DMODE=1 -DALL", "-DMODE=2 -DALL", "-DMODE=3 -DALL", "-x hlsl"].map(glslc);
    let report = folder(json!(commands)).check(".");
    assert_eq!(errors(&report), ["shaders/kernel.glsl:4 with MODE=2"]);
}

#[test]
fn arguments_of_glslang_count_with_their_preamble_and_response_file() {
    let arguments = [
        "/bin/glslangValidator",
        "-V",
        "-S",
        "comp",
        "--glsl-version",
        "450",
        "-I../my lib",
        "@options",
        "-P#define mistake int fine",
        "../shaders/kernel.glsl",
    ];
    let folder = folder(json!([{ "directory": ".", "arguments": arguments }]));
    assert_eq!(errors(&folder.check(".")), NOTHING);
}

#[test]
fn an_include_is_judged_in_the_shader_that_the_build_finds_it_for() {
    let folder = folder(json!([glslc("-DMODE=1")]));
    folder.write("my lib/size.glsl", "const int SIZE = MODE;\nint a = missing;");
    let report = folder.compiler().project(&["my lib".into()]).check(&Default::default());
    assert_eq!(errors(&report), ["my lib/size.glsl:2"]);
}

#[test]
fn the_settings_beat_the_commands_and_a_build_ignores_them() {
    let folder = folder(json!([glslc("-DMODE=2")]));
    folder.write("swizzle.toml", "define = { MODE = 1 }");
    assert_eq!(errors(&folder.check(".")), NOTHING);
    assert!(folder.compiler().build("shaders/kernel.glsl", None).unwrap().analysis.has_errors());
}

#[test]
fn a_broken_database_is_an_error_only_if_it_was_named() {
    let folder = folder(json!("no list"));
    assert!(folder.check(".").failures.is_empty());
    folder.write("swizzle.toml", "compile-commands = \"build/compile_commands.json\"");
    assert!(folder.check(".").failures[0].to_string().contains("compile_commands.json: "));
}
