//! `swizzle.toml`, lint levels and silencing comments.

use super::*;

#[test]
fn the_command_line_beats_an_override_which_beats_the_top() {
    let config = "[lints]\nscalar-swizzle = 'deny'\n[[override]]\nfiles = ['old/*']\nlints = { warnings = 'allow' }\n";
    let project = Project::new(&[
        ("swizzle.toml", config),
        ("new/a.frag", DOUBTFUL),
        ("old/a.frag", DOUBTFUL),
    ]);
    assert_eq!(project.check(""), ["new/a.frag:4 error scalar-swizzle"]);
    assert_eq!(
        project.check("old --warn scalar-swizzle --allow warnings"),
        ["old/a.frag:4 warning scalar-swizzle"]
    );
}

#[test]
fn paths_start_at_the_folder_of_the_file() {
    let config = "std = 330\ninclude = ['inc']\nprelude = 'engine.glsl'\ndefine = { N = 2, HALF = 0.5, OFF = false }\n";
    let shader = "#include <lib.h>\n#ifdef OFF\n#error\n#endif\nvoid main() { gl_Position[N] = time * f() * HALF; }\n";
    let files = [
        ("p/swizzle.toml", config),
        ("p/inc/lib.h", "uint f();"),
        ("p/engine.glsl", "uniform float time;"),
        ("p/a/b.vert", shader),
    ];
    assert_eq!(Project::new(&files).check(""), NOTHING);
}

#[test]
fn a_fault_in_the_file_names_it() {
    for (config, complaint) in [
        ("targt-env = 'opengl'", "unknown field `targt-env`"),
        ("lints.scalar-swizle = 'deny'", "`scalar-swizzle`?"),
    ] {
        let run = Project::new(&[("swizzle.toml", config), ("a.frag", GOOD)]).run("check");
        assert!(
            run.status == 2
                && run.stderr.starts_with("error: swizzle.toml: ")
                && run.stderr.contains(complaint),
            "{}",
            run.stderr
        );
    }
}

#[test]
fn a_comment_silences_its_line_the_next_or_the_file() {
    let warnings = |old: &str, new: &str| {
        Project::new(&[("a.frag", &DOUBTFUL.replace(old, new))]).check("").len()
    };
    assert_eq!(warnings("xxxx;", "xxxx; // swizzle: allow(scalar-swizzle)"), 0);
    assert_eq!(warnings("{\n", "{\n// swizzle: allow(cost, warnings)\n"), 0);
    assert_eq!(warnings("}", "}\n/* swizzle: allow-file(scalar-swizzle) */"), 0);
    assert_eq!(warnings("{\n", "{ // swizzle: allow(scalar-swizzle)\n"), 1);
    assert_eq!(warnings("xxxx;", "xxxx; // swizzle: allow(scalar)"), 2);
}
