//! Links, pipes and odd names, which only a real file system has.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::symlink;
use std::process::Command;

use crate::{GOOD, Project, Run};

const INCLUDING: &str = "#version 450\n#include \"lib.h\"\nvoid main() { kept = 1.; }\n";

#[test]
fn no_output_reaches_an_input_or_an_include_through_a_link() {
    let project = Project::new(&[("src/a.frag", INCLUDING), ("src/lib.h", "float kept;")]);
    symlink("src/a.frag", project.path("to-input")).unwrap();
    symlink("src", project.path("to-folder")).unwrap();
    for output in ["-o to-input", "-o to-folder/a.frag", "-o to-folder/lib.h", "-MF to-input"] {
        assert_eq!(project.run(&format!("build src/a.frag {output}")).status, 2, "{output}");
    }
    assert_eq!(project.read("src/a.frag"), INCLUDING.as_bytes());
    assert_eq!(project.read("src/lib.h"), b"float kept;");
    assert_eq!(project.path("src").read_dir().unwrap().count(), 2);
}

#[test]
fn a_link_to_an_output_stays_a_link() {
    let project = Project::new(&[("a.frag", GOOD), ("store/a.spv", "old")]);
    symlink("store/a.spv", project.path("a.spv")).unwrap();
    assert_eq!(project.run("build a.frag -o a.spv").status, 0);
    assert!(project.path("a.spv").is_symlink());
    assert_eq!(project.read("store/a.spv")[..4], [3, 2, 0x23, 7]);
}

#[test]
fn pragma_once_holds_through_a_link() {
    let text = INCLUDING.replace("void", "#include \"alias.h\"\nvoid");
    let project = Project::new(&[("a.frag", &text), ("lib.h", "#pragma once\nfloat kept;")]);
    symlink("lib.h", project.path("alias.h")).unwrap();
    assert_eq!(project.run("check").status, 0);
}

#[test]
fn an_include_that_is_a_pipe_is_an_error_and_is_not_waited_for() {
    let project = Project::new(&[("a.frag", INCLUDING)]);
    assert!(Command::new("mkfifo").arg(project.path("lib.h")).status().unwrap().success());
    assert_eq!(project.errors(""), ["a.frag:2"]);
}

// Apple's file systems take no such name.
#[cfg(target_os = "linux")]
#[test]
fn an_include_is_found_in_a_folder_whose_name_is_not_utf8() {
    let project = Project::new(&[("plain/a.frag", INCLUDING), ("plain/lib.h", "float kept;")]);
    let folder = project.path("").join(OsStr::from_bytes(b"caf\xe9"));
    std::fs::rename(project.path("plain"), &folder).unwrap();
    assert_eq!(project.run("check").status, 0);
    assert_eq!(Run::of(project.command("build").arg(folder.join("a.frag"))).status, 0);
    assert!(folder.join("a.frag.spv").is_file());
}

#[test]
fn a_colon_in_a_dependency_is_escaped() {
    let text = INCLUDING.replace("lib.h", "a:b.h");
    let project = Project::new(&[("a.frag", &text), ("a:b.h", "float kept;")]);
    assert_eq!(project.run("build a.frag -o a.spv -MD").status, 0);
    assert_eq!(project.read("a.spv.d"), b"a.spv: a.frag a\\:b.h\n");
}
