//! The options that ask for debug information.

use crate::Project;

const SHADER: &str = "#version 450\nlayout(binding = 1) uniform U { vec4 p; };
void main() { gl_Position = p * SCALE; } // the text\n";

/// Whether the module has `OpLine`, the non-semantic description and the text.
fn contents(project: &Project, arguments: &str) -> [bool; 3] {
    let run = project.run(&format!("{arguments} -DSCALE=2.0 a.vert"));
    assert_eq!(run.status, 0, "{}", run.stderr);
    ["OpLine", "DebugFunction", "// the text"].map(|part| run.text().contains(part))
}

#[test]
fn build_takes_a_level_from_its_options_or_the_settings() {
    let project = Project::new(&[("a.vert", SHADER)]);
    let build = |options| contents(&project, &format!("build --emit spvasm -o - {options}"));
    assert_eq!(build("-g"), [true, false, true]);
    assert_eq!(build("--debug-info symbols"), [false, true, false]);
    assert_eq!(build("-g --debug-info full"), [false, true, true]);
    assert_eq!(build("--debug-info full -g"), [true, false, true]);
    project.write("swizzle.toml", "debug = true");
    assert_eq!(build("-O"), [true, false, true]);
    project.write("swizzle.toml", "debug = \"full\"");
    assert_eq!(build("-O"), [false, true, true]);
    assert_eq!(build("--debug-info none"), [false; 3]);
    project.write("swizzle.toml", "debug = \"most\"");
    let run = project.run("build a.vert");
    assert!(run.status == 2 && run.stderr.contains("use none, source, symbols or full"));
}

#[test]
fn the_options_of_glslang_add_up_unless_names_are_stripped() {
    let project = Project::new(&[("a.vert", SHADER)]);
    let build = |options| contents(&project, &format!("glslang -V --spirv-dis {options}"));
    assert_eq!(build("-g -g"), [true, false, true]);
    assert_eq!(build("-gV"), [false, true, false]);
    assert_eq!(build("-gV -g"), [false, true, true]);
    assert_eq!(build("-gVS -gV"), [false, true, true]);
    assert_eq!(build("-gVS -g0"), [false; 3]);
}

#[test]
fn the_recorded_options_build_the_same_module() {
    let project = Project::new(&[("a.vert", SHADER)]);
    let options =
        "--target-env vulkan1.1 -DSCALE=2.0 --sub vert 4 --stb frag 9 --iy -e go --sep main";
    let run = project.run(&format!("glslang -gVS {options} --spirv-dis -o first.spv a.vert"));
    let recorded = run.text().split('"').find(|part| part.starts_with("--target-env")).unwrap();
    assert_eq!(
        recorded,
        "--target-env vulkan1.1 --target-env spirv1.3 --entry-point go --source-entrypoint main \
         --define-macro SCALE=2.0 --invert-y --shift-ubo-binding 4"
    );
    project.run(&format!("glslang -gVS {recorded} -o second.spv a.vert"));
    assert_eq!(project.read("first.spv"), project.read("second.spv"));
}
