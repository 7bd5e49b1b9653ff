//! The binary as glslc and as glslang.

use super::{BAD, DOUBTFUL, GOOD, NOTHING, Project, Run};

const SIZED: &str =
    "#version 450\n#include \"size.h\"\nlayout(local_size_x = SIZE) in;\nvoid main() {}\n";
const MAGIC: [u8; 4] = [3, 2, 0x23, 7];

fn project() -> Project {
    Project::new(&[
        ("a.frag", GOOD),
        ("bad.frag", BAD),
        ("doubtful.frag", DOUBTFUL),
        ("sub/sized.comp", SIZED),
        ("lib/size.h", "#ifndef SIZE\n#define SIZE 2\n#endif\n"),
        ("plain.glsl", "#version 450\nvoid main() {}\n"),
        ("library.vert", "#version 450\nvoid f() {}\n"),
        ("probe.comp", "#version 450\n#extension GL_NO_such : require\nvoid main() {}\n"),
    ])
}

impl Project {
    /// Runs a command that has to succeed, and gives its standard output.
    fn output(&self, arguments: &str) -> String {
        let run = self.run(arguments);
        assert_eq!(run.status, 0, "{arguments}: {}", run.stderr);
        run.text().to_owned()
    }

    fn written(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap().replace('\\', "/")
    }
}

#[test]
fn a_copy_with_the_name_of_a_tool_is_that_tool() {
    let project = project();
    for (name, option, output) in
        [("glslc.exe", "-c", "a.frag.spv"), ("glslangValidator", "-V", "frag.spv")]
    {
        let name =
            if cfg!(windows) { name.replace("Validator", "Validator.exe") } else { name.into() };
        // A link, where it can be had: a copy may still be open for writing in another test's child.
        #[cfg(unix)]
        std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_swizzle"), project.path(&name)).unwrap();
        #[cfg(not(unix))]
        std::fs::copy(env!("CARGO_BIN_EXE_swizzle"), project.path(&name)).unwrap();
        let mut command = std::process::Command::new(project.path(&name));
        assert_eq!(Run::of(command.current_dir(&project.0).args([option, "a.frag"])).status, 0);
        assert_eq!(project.read(output)[..4], MAGIC);
    }
}

#[test]
fn glslc_names_its_outputs_by_the_kind_of_call() {
    let project = project();
    project.output("glslc a.frag");
    project.output("glslc -c sub/sized.comp -Ilib -fshader-stage=vertex plain.glsl");
    for name in ["a.spv", "sized.comp.spv", "plain.spv"] {
        assert_eq!(project.read(name)[..4], MAGIC, "{name}");
    }
    project.output("glslc -S a.frag --target-spv=spv1.3");
    assert!(project.written("a.frag.spvasm").contains("; Version: 1.3"));
}

#[test]
fn a_stand_in_has_no_lints_and_no_settings_file() {
    let project = project();
    project.write("swizzle.toml", "this is no TOML");
    let run = project.run("glslc -Werror doubtful.frag");
    assert_eq!((run.status, run.text(), &*run.stderr), (0, "", ""));
    project.write("unwritten.vert", "#version 450\nvoid main() { vec4 v; gl_Position = v; }\n");
    let run = project.run("glslc -Werror unwritten.vert");
    assert_eq!((run.status, run.text(), &*run.stderr), (0, "", ""));
    let run = project.run("glslang -V --quiet doubtful.frag");
    assert_eq!((run.status, run.text(), &*run.stderr), (0, "", ""));
}

#[test]
fn a_file_that_fails_keeps_its_old_output_and_does_not_stop_the_others() {
    let project = project();
    project.write("bad.frag.spv", "old");
    let run = project.run("glslc -c bad.frag absent.frag a.frag");
    assert_eq!(run.status, 1);
    assert!(run.stderr.starts_with("bad.frag:3: error: "), "{}", run.stderr);
    assert!(run.stderr.ends_with("\n1 error generated.\n"), "{}", run.stderr);
    assert_eq!(project.read("bad.frag.spv"), b"old");
    assert_eq!(project.read("a.frag.spv")[..4], MAGIC);
}

#[test]
fn glslang_tells_usage_from_compiling_and_linking_by_its_status() {
    let project = project();
    let status = |arguments: &str| project.run(&format!("glslang {arguments}")).status;
    let calls =
        ["library.vert", "-V --no-such", "-V bad.frag", "-V library.vert", "-l library.vert"];
    assert_eq!(calls.map(status), [0, 1, 2, 3, 3]);
    assert!(project.run("glslang bad.frag").text().starts_with("bad.frag\nERROR: 0:3: "));
    let run = project.run("glslang -V --error-column bad.frag");
    assert!(run.stderr.starts_with("bad.frag\nERROR: bad.frag:3:33: "), "{}", run.stderr);
}

#[test]
fn a_probe_finds_the_words_that_it_looks_for() {
    let run = project().run("glslc -o - --target-env=vulkan1.3 probe.comp");
    assert!(run.stderr.contains("extension not supported: GL_NO_such"), "{}", run.stderr);
    assert!(project().output("glslang --version").starts_with("Glslang Version: 11:16."));
}

#[test]
fn defines_follow_each_tool() {
    let project = project();
    let size = |call: &str| project.output(&format!("{call} -E -Ilib sub/sized.comp"));
    assert!(size("glslc -DSIZE=4 -DSIZE=8").contains("local_size_x = 8)"));
    assert!(size("glslc -DSIZE").contains("local_size_x =)"));
    assert!(size("glslang -DSIZE=4 -USIZE -DSIZE=16").contains("local_size_x = 16)"));
    assert_eq!(project.run("glslang -V -Ilib -DSIZE=4 -DSIZE=8 sub/sized.comp").status, 2);
}

#[test]
fn dependencies_are_written_as_each_tool_writes_them() {
    let project = project();
    let rule = |target: &str| format!("{target}: sub/sized.comp lib/size.h\n");
    let printed = project.output("glslc -M -I lib sub/sized.comp");
    assert_eq!(printed.replace('\\', "/"), rule("sized.comp.spv"));
    project.output("glslc -MD -I lib sub/sized.comp -o out.spv");
    assert_eq!(project.written("out.spv.d"), rule("out.spv"));
    project.output("glslc -MD -MF own.d -MT $(OUT) -I lib sub/sized.comp");
    assert_eq!(project.written("own.d"), rule("$(OUT)"));
    project.output("glslang -V -Ilib sub/sized.comp --depfile other.d");
    assert_eq!(project.written("other.d"), rule("comp.spv"));
}

#[test]
fn words_are_written_for_c() {
    let project = project();
    let initializer = project.output("glslc -mfmt=c a.frag -o -");
    assert!(initializer.starts_with("{0x07230203,0x00010000,"), "{initializer}");
    assert!(initializer.ends_with("0x00010038}\n"), "{initializer}");
    project.output("glslang -V --vn shader a.frag -o a.h");
    assert!(project.written("a.h").contains("const uint32_t shader[] = {\n\t0x07230203,"));
    assert_eq!(project.run("glslang -V --vn a;b a.frag").status, 1);
}

#[test]
fn limits_come_from_options_and_files() {
    let project = project();
    project.write("small.conf", "MaxComputeWorkGroupSizeX 1");
    assert_eq!(project.run("glslc -Ilib sub/sized.comp -flimit-file small.conf").status, 1);
    assert_eq!(project.run("glslang -V -Ilib sub/sized.comp small.conf").status, 2);
    project.write("all.conf", project.output("glslang -c"));
    assert_eq!(project.output("glslang -V -Ilib sub/sized.comp all.conf"), "");
}

#[test]
fn response_files_hold_arguments_and_may_not_hold_themselves() {
    let project = project();
    project.write("outer", "a.frag\r\n@inner");
    project.write("inner", "-o \"two words.spv\"");
    project.output("glslc @outer");
    assert_eq!(project.read("two words.spv")[..4], MAGIC);
    project.write("inner", "@outer");
    assert!(project.run("glslc @outer").stderr.contains("too many response files"));
}

#[test]
fn what_is_not_done_is_refused() {
    let project = project();
    for call in [
        "glslc a.hlsl",
        "glslc -x hlsl a.frag",
        "glslc a.spvasm",
        "glslc -fhlsl-offsets a.frag",
        "glslang -V -D a.frag",
        "glslang -V --no-link a.frag",
        "glslang -V a.frag doubtful.frag",
    ] {
        let run = project.run(call);
        assert!(run.status == 1 && run.stderr.contains("not supported"), "{call}: {}", run.stderr);
    }
    assert_eq!(project.run("glslc a.frag -o a.frag").status, 1);
    assert_eq!(project.written("a.frag"), GOOD);
    assert_eq!(project.run("-V a.frag -o a.spv").status, 2);
}

#[test]
fn parallel_calls_are_all_recorded_once_and_then_checked() {
    let project = project();
    let start = |size: u32, output: u32| {
        let call = format!("glslc -Ilib sub/sized.comp -DSIZE={size} -o {output}.spv");
        let mut command = project.command(&call);
        command.env("SWIZZLE_RECORD", project.path("compile_commands.json"));
        command.stderr(std::process::Stdio::null()).spawn().unwrap()
    };
    let children: Vec<_> = (0..40).map(|number| start(1 + number % 20, number % 20)).collect();
    children.into_iter().for_each(|mut child| assert!(child.wait().unwrap().success()));
    assert_eq!(project.errors("sub"), NOTHING);
    start(0, 7).wait().unwrap();
    let items: Vec<serde_json::Value> =
        serde_json::from_slice(&project.read("compile_commands.json")).unwrap();
    assert_eq!(items.len(), 20);
    assert_eq!(project.run("check sub --format json").json()[0]["reached_with"], "with SIZE=0");
}

#[test]
fn build_gives_text_a_header_and_other_names_and_versions() {
    let project = project();
    project.write("swizzle.toml", "target-spv = \"1.3\"\nentry-name = \"start\"");
    let text = project.output("build a.frag --emit spvasm -o -");
    assert!(text.contains("; Version: 1.3") && text.contains("\"start\""), "{text}");
    let text =
        project.output("build a.frag --emit spvasm --target-spv=spv1.4 --entry-name go -o -");
    assert!(text.contains("; Version: 1.4") && text.contains("\"go\""), "{text}");
    project.output("build sub/sized.comp --emit glsl -Ilib");
    assert!(project.written("sub/sized.comp.i").contains("local_size_x = 2"));
    project.write("odd/2 a'.frag", GOOD);
    project.output("build odd --emit c");
    assert!(project.written("odd/2 a'.frag.h").contains("uint32_t shader_2_a__frag_spv[] = {"));
}

#[cfg(unix)]
#[test]
fn dev_stdout_is_the_stream_even_where_that_is_a_file_without_a_name() {
    let (project, file) = (project(), tempfile::tempfile().unwrap());
    let mut command = project.command("glslang -V a.frag -o /dev/stdout");
    assert_eq!(Run::of(command.stdout(file.try_clone().unwrap())).status, 0);
    assert!(file.metadata().unwrap().len() > 20);
}
