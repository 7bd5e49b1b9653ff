//! `build`: where products go, and what is left alone.

use super::*;

const MAGIC: [u8; 4] = 0x0723_0203_u32.to_le_bytes();

#[test]
fn a_product_goes_beside_its_input_or_where_it_is_sent() {
    let project = Project::new(&[("src/a.frag", GOOD)]);
    for (options, file) in [
        ("", "src/a.frag.spv"),
        (" -c", "a.frag.spv"),
        (" -o new/b.bin", "new/b.bin"),
        (" -o out/", "out/a.frag.spv"),
    ] {
        assert_eq!(project.run(&format!("build src/a.frag{options}")).status, 0);
        assert_eq!(project.read(file)[..4], MAGIC);
    }
    assert_eq!(project.run("build src/a.frag -o -").stdout, project.read("a.frag.spv"));
}

#[test]
fn sub_folders_are_kept_and_libraries_are_passed_over() {
    let project = Project::new(&[
        ("src/x/a.frag", GOOD),
        ("src/y/a.frag", GOOD),
        ("src/lib.glsl", "uint f();"),
    ]);
    for (inputs, folder) in [("src", "walked"), ("src/x/a.frag src/y/a.frag", "named")] {
        assert_eq!(project.run(&format!("build {inputs} -o {folder}/")).stderr, "");
        assert_eq!(
            project.read(&format!("{folder}/x/a.frag.spv")),
            project.read(&format!("{folder}/y/a.frag.spv"))
        );
    }
}

#[test]
fn nothing_is_overwritten_by_mistake() {
    let project = Project::new(&[
        ("x/a.frag", GOOD),
        ("y/a.frag", GOOD),
        ("bad.frag", BAD),
        ("old.spv", "old"),
    ]);
    let statuses = ["x y -o old.spv", "x y -c", "x/a.frag -o x/a.frag", "bad.frag -o old.spv"]
        .map(|it| project.run(&format!("build {it}")).status);
    assert_eq!(statuses, [2, 2, 2, 1]);
    assert_eq!((project.read("old.spv"), project.read("x/a.frag")), (b"old".into(), GOOD.into()));
    assert_eq!(project.path("").read_dir().unwrap().count(), 4);
}

#[test]
fn the_mark_for_unknown_text_is_a_stray_character_in_a_file() {
    let run = Project::new(&[("a.frag", "#version 450\n\u{fffc}")]).run("build a.frag");
    assert!(run.status == 1 && run.stderr.contains("stray-character"), "{}", run.stderr);
}

#[test]
fn an_output_that_cannot_be_written_is_reported() {
    let run = Project::new(&[("a.frag", GOOD)]).run("build a.frag -o a.frag/b.spv");
    assert!(
        run.status == 2 && run.stderr.starts_with("error: cannot write a.frag/b.spv"),
        "{}",
        run.stderr
    );
}

#[test]
#[cfg(unix)]
fn a_dependency_file_lists_each_include_once() {
    let main = "#version 450\n#include \"my lib.h\"\n#include <deep.h>\nvoid main() {}\n";
    let project = Project::new(&[
        ("a.vert", main),
        ("my lib.h", "#include \"inc/deep.h\"\n"),
        ("inc/deep.h", ""),
    ]);
    project.run("build a.vert -I inc -MD -o a.spv");
    assert_eq!(project.read("a.spv.d"), b"a.spv: a.vert my\\ lib.h inc/deep.h\n");
    project.run("build a.vert -I inc -MD -MF deps -MT all");
    assert!(project.read("deps").starts_with(b"all: a.vert"));
}

#[test]
fn the_spellings_of_glslc_work() {
    let project = Project::new(&[(
        "a.txt",
        "#if N == 2\nvoid main() { gl_Position.x = gl_VertexIndex; }\n#endif\n",
    )]);
    let run = project.run("build -c -fshader-stage=vertex -std=450 --target-env=vulkan1.1 -DN=2 -O0 -Werror a.txt -o -");
    assert_eq!(run.stdout[4..8], [0, 3, 1, 0], "{}", run.stderr);
}
