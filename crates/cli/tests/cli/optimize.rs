//! The options that ask for optimized SPIR-V.

use crate::Project;

const SHADER: &str = "#version 450
#extension GL_EXT_control_flow_attributes : require
layout(location = 0) out float total;
void main() {
    float x = total;
    [[unroll]] for (int i = 0; i < 8; i++) x = sin(cos(x) * x);
    total = x;
}";

#[derive(Debug, PartialEq)]
enum Level {
    Plain,
    Speed,
    Size,
}

fn assembly(project: &Project, arguments: &str) -> String {
    let run = project.run(&format!("{} -o - a.frag", arguments.trim_end()));
    assert_eq!(run.status, 0, "{}", run.stderr);
    run.text().to_owned()
}

fn level(project: &Project, arguments: &str) -> Level {
    match assembly(project, arguments) {
        text if text.contains("OpPhi") => Level::Size,
        text if text.contains("OpLoopMerge") => Level::Plain,
        _ => Level::Speed,
    }
}

#[test]
fn the_last_option_counts_and_then_the_settings() {
    let project = Project::new(&[("a.frag", SHADER)]);
    for command in ["build --emit spvasm", "glslc -S"] {
        for (options, expected) in [
            ("", Level::Plain),
            ("-O", Level::Speed),
            ("-Os", Level::Size),
            ("-Os -O", Level::Speed),
            ("-O -Os", Level::Size),
            ("-Os -O0", Level::Plain),
            ("-O0 -Os", Level::Size),
        ] {
            assert_eq!(level(&project, &format!("{command} {options}")), expected, "{options}");
        }
    }
    for (value, expected) in [
        ("false", Level::Plain),
        ("true", Level::Speed),
        ("'speed'", Level::Speed),
        ("'size'", Level::Size),
    ] {
        project.write("swizzle.toml", format!("optimize = {value}"));
        assert_eq!(level(&project, "build --emit spvasm"), expected, "{value}");
        assert_eq!(level(&project, "build --emit spvasm -O0"), Level::Plain);
    }
    project.write("swizzle.toml", "optimize = 'most'");
    let run = project.run("build a.frag");
    assert!(run.status == 2 && run.stderr.contains("no optimization `most`"), "{}", run.stderr);
}

#[test]
fn only_glslc_drops_the_names() {
    let project = Project::new(&[("a.frag", SHADER)]);
    let has_names = |arguments| assembly(&project, arguments).contains("\"total\"");
    assert!(has_names("build --emit spvasm -O") && has_names("glslc -S -O -g"));
    assert!(!has_names("glslc -S -O"));
    assert_eq!(project.run("glslang -V -Os a.frag -o a.spv").status, 0);
    assert!(project.read("a.spv").windows(5).any(|it| it == b"total"));
}
