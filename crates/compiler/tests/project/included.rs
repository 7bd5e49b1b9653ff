//! A file that others include is judged where it is included.

use std::path::Path;

use swizzle_compiler::{Settings, Variants};

use crate::{Folder, NOTHING, errors, has};

fn shader(body: &str) -> String {
    format!("#version 450\n{body}\nvoid main() {{}}\n")
}

#[test]
fn an_included_main_is_not_also_judged_alone() {
    let wrapper =
        |size| format!("#version 450\nconst int SIZE = {size};\n#include \"body.frag\"\n");
    let folder = Folder::new(&[
        ("s/small.frag", &wrapper(1)),
        ("s/large.frag", &wrapper(8)),
        ("s/body.frag", "void main() {\n    float weights[SIZE];\n    weights[0] = 1.;\n}\n"),
    ]);
    let report = folder.check("s");
    assert_eq!((errors(&report), report.checked_files), (vec![], 3));
    folder
        .write("s/body.frag", "void main() {\n    float weights[SIZE];\n    weights[4] = 1.;\n}\n");
    assert_eq!(errors(&folder.check("s")), ["s/body.frag:3"]);
}

#[test]
fn naming_an_include_checks_it_in_its_includers_and_reports_only_on_it() {
    let folder = Folder::new(&[
        ("swizzle.toml", ""),
        ("app/a.frag", &shader("float scale;\n#include \"../lib/b.glsl\"\nint own = true;")),
        ("lib/b.glsl", "float f() { return scale; }\nfloat g() { return scael; }\n"),
    ]);
    for named in ["lib/b.glsl", "lib"] {
        let found = errors(&folder.check(named));
        assert!(matches!(&found[..], [only] if only.ends_with("lib/b.glsl:2")), "{found:?}");
    }
}

#[test]
fn headers_that_only_include_each_other_are_checked() {
    let header = |own: &str, other: &str, body: &str| {
        format!("#ifndef {own}\n#define {own}\n#include \"{other}\"\n{body}\n#endif\n")
    };
    let folder = Folder::new(&[
        ("a.glsl", &header("A", "b.glsl", "float a;")),
        ("b.glsl", &header("B", "a.glsl", "float b = true;")),
    ]);
    assert_eq!(errors(&folder.check(".")), ["b.glsl:4"]);
}

#[test]
fn pragma_once_holds_however_the_path_is_spelled() {
    let folder = Folder::new(&[
        ("src/a.frag", &shader("#include \"../lib/h.glsl\"\n#include <h.glsl>")),
        ("lib/h.glsl", "#pragma once\nfloat once;\n"),
    ]);
    let settings = Settings { include_folders: vec!["/lib".into()], ..Settings::default() };
    let analysis = folder.compiler_with(settings).analyze(&["src/a.frag"]).unwrap();
    assert!(!analysis.has_errors());
    assert_eq!(analysis.dependencies().len(), 2);
}

#[test]
fn a_file_that_no_variant_reaches_is_said_to_be_unchecked() {
    let folder = Folder::new(&[
        ("a.frag", &shader("#ifdef FOG\n#include \"fog.glsl\"\n#endif")),
        ("fog.glsl", "float fog = true;\n"),
    ]);
    let report = folder.check(".");
    assert_eq!(errors(&report), NOTHING);
    assert_eq!(report.unchecked_files, [Path::new("fog.glsl")]);
    has(&report.explanation, &["fog.glsl: not checked", "its include at a.frag:3"]);
    let report = folder.check_variants(".", Variants::AllBranches);
    assert_eq!(errors(&report), ["fog.glsl:1 with FOG=1"]);
    assert!(report.unchecked_files.is_empty());
}

#[test]
fn who_includes_a_file_is_known_again_after_a_change() {
    let folder = Folder::new(&[("a.frag", &shader("")), ("b.glsl", "float b;\n")]);
    let mut compiler = folder.compiler();
    let judges = |compiler: &swizzle_compiler::Compiler| {
        compiler.project(&[".".into()]).judged_in(Path::new("b.glsl"))
    };
    assert!(judges(&compiler).is_empty());
    folder.write("c.frag", shader("#include \"b.glsl\""));
    compiler.refresh_file("c.frag");
    assert_eq!(judges(&compiler), [Path::new("c.frag")]);
    folder.0.remove("c.frag");
    compiler.refresh_file("c.frag");
    assert!(judges(&compiler).is_empty());
}
