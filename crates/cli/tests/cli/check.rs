//! `check`: inputs, exit statuses, `--fix`, `--link` and `--watch`.

use std::io::{BufRead, BufReader};

use super::*;

#[test]
fn the_exit_status_tells_fine_from_errors_from_unusable() {
    let project =
        Project::new(&[("good.frag", GOOD), ("bad.frag", BAD), ("doubtful.frag", DOUBTFUL)]);
    let statuses = ["good.frag", "doubtful.frag", "bad.frag", "missing.frag", "good.frag --std 7"]
        .map(|it| project.run(&format!("check {it}")).status);
    assert_eq!(statuses, [0, 0, 1, 2, 2]);
    let run = project.run("check missing.frag bad.frag");
    assert!(
        run.stderr.contains("cannot read missing.frag") && run.stderr.contains("bad.frag:3:33"),
        "{}",
        run.stderr
    );
}

#[test]
fn a_walk_leaves_out_what_is_ignored() {
    let ignored =
        ["built/a.frag", "node_modules/a.frag", ".hidden/a.frag", "vendor/x/a.frag", "a.txt"]
            .map(|name| (name, BAD));
    let project = Project::new(&ignored);
    project.write(".gitignore", "built/\n");
    project.write("swizzle.toml", "exclude = ['vendor']\n");
    ["z.frag", "a/b.frag.glsl"].iter().for_each(|name| project.write(name, BAD));
    assert_eq!(project.errors(""), ["a/b.frag.glsl:3", "z.frag:3"]);
    assert_eq!(project.errors("built/a.frag"), ["built/a.frag:3"]);
}

#[test]
fn an_included_library_is_judged_where_it_is_included_and_once() {
    let user = "#version 450\nfloat scale;\n#include \"lib.glsl\"\nvoid main() {}\n";
    let project = Project::new(&[
        ("a.vert", user),
        ("b.vert", user),
        ("lib.glsl", "uint f() { return uint(scale); }\n"),
    ]);
    assert_eq!(project.check(""), NOTHING);
    project.write("lib.glsl", "\nint i = vec2(0).z;\n");
    assert_eq!(project.errors(""), ["lib.glsl:2"]);
}

#[test]
fn vulkan_is_inferred_and_can_be_overruled() {
    let project = Project::new(&[(
        "a.vert",
        "#version 450\nlayout(push_constant) uniform P { float x; };\nvoid main() {}\n",
    )]);
    assert_eq!(project.check(""), NOTHING);
    assert_eq!(project.errors("--target-env opengl"), ["a.vert:2"]);
}

#[test]
fn standard_input_is_checked() {
    let project = Project::new(&[("in.txt", BAD)]);
    let run = Run::of(
        project
            .command("check - --format short")
            .stdin(std::fs::File::open(project.path("in.txt")).unwrap()),
    );
    assert!(run.stderr.starts_with("<stdin>:3:33: error: "), "{}", run.stderr);
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn files_as_people_save_them_read_alike_and_are_fixed_in_kind() {
    let project = Project::new(&[]);
    let saves: [fn(&str) -> Vec<u8>; 3] =
        [|text| format!("\u{feff}{text}").into(), |text| text.replace('\n', "\r\n").into(), utf16];
    for save in saves {
        project.write("a.frag", save(DOUBTFUL));
        assert_eq!(project.check(""), ["a.frag:4 warning scalar-swizzle"]);
        assert_eq!(project.run("check --fix").status, 0);
        assert_eq!(
            project.read("a.frag"),
            save(&DOUBTFUL.replace("color.x.xxxx", "vec4(color.x)"))
        );
    }
}

#[test]
fn a_file_whose_bytes_would_be_lost_is_checked_and_not_fixed() {
    let (project, latin1) = (Project::new(&[]), [DOUBTFUL.as_bytes(), b"// caf\xe9\n"].concat());
    project.write("a.frag", &latin1);
    assert_eq!(project.run("check").status, 0);
    let run = project.run("check --fix");
    assert!(run.status == 2 && run.stderr.contains("not UTF-8"), "{}", run.stderr);
    assert_eq!(project.read("a.frag"), latin1);
}

#[test]
fn a_file_past_the_limit_gets_one_diagnostic() {
    let project = Project::new(&[]);
    std::fs::File::create(project.path("a.frag")).unwrap().set_len(65 << 20).unwrap();
    assert_eq!(project.check(""), ["a.frag:1 error file-too-large"]);
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let (project, (reader, writer)) = (Project::new(&[]), std::io::pipe().unwrap());
    drop(reader);
    let run = Run::of(project.command("explain --all").stdout(writer));
    assert_eq!((run.status, &*run.stderr), (0, ""));
}

#[test]
fn watching_checks_again_when_an_include_changes() {
    let project =
        Project::new(&[("src/a.vert", "#include \"../lib.h\"\nvoid main() {}\n"), ("lib.h", "")]);
    let mut child = project.command("check src --watch").stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    let mut summary =
        || lines.by_ref().take_while(|line| !line.starts_with("Watching")).last().unwrap();
    let first = summary();
    project.write("lib.h", "int i = true;\n");
    let second = summary();
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!([first, second], ["Checked 1 file: no errors.", "Checked 1 file: 1 error."]);
}

#[test]
fn watching_is_not_held_up_by_a_file_that_is_written_all_the_time() {
    let project = Project::new(&[("a.frag", GOOD)]);
    let mut child = project.command("check --watch").stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    lines.find(|line| line.starts_with("Watching")).unwrap();
    let was_busy_throughout = std::thread::scope(|scope| {
        let reader = scope.spawn(|| lines.any(|line| line.ends_with("1 error.")));
        project.write("log.txt", "");
        project.write("a.frag", BAD);
        let is_seen = (0..30_000).any(|count| {
            project.write("log.txt", count.to_string());
            std::thread::sleep(std::time::Duration::from_millis(2));
            reader.is_finished()
        });
        child.kill().and_then(|()| child.wait()).unwrap();
        is_seen && reader.join().unwrap()
    });
    assert!(was_busy_throughout);
}
