//! The stages of a program agree on what `--auto-map` numbers, however they are built.

use std::path::Path;

use swizzle_compiler::{CheckOptions, Settings, Stage};

use crate::{Folder, split};

const VERTEX: &str = "#version 450\nuniform Camera { mat4 view; };\nout vec3 normal;\nout vec4 tint;\n\
                      void main() { normal = view[0].xyz; tint = view[1]; }\n";
const FRAGMENT: &str = "#version 450\nuniform sampler2D albedo;\nin vec4 tint;\nin vec3 normal;\n\
                        out vec4 color;\nvoid main() { color = tint * texture(albedo, normal.xy); }\n";
const LOCATION: u32 = 30;
const BINDING: u32 = 33;

fn folder_of(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::new(files);
    folder.write("swizzle.toml", "auto-map = true");
    folder
}

/// The values of one kind of decoration, in the order of the declarations.
fn numbers(bytes: &[u8], decoration: u32) -> Vec<u32> {
    const OP_DECORATE_WITH_ONE_VALUE: u32 = 4 << 16 | 71;
    let words: Vec<_> = bytes.as_chunks().0.iter().map(|it| u32::from_le_bytes(*it)).collect();
    let is_wanted = |it: &&[u32]| it[0] == OP_DECORATE_WITH_ONE_VALUE && it[2] == decoration;
    let mut by_id: Vec<_> = words.windows(4).filter(is_wanted).map(|it| (it[1], it[3])).collect();
    by_id.sort();
    by_id.into_iter().map(|(_, value)| value).collect()
}

fn build_together(folder: &Folder, paths: &str) -> Vec<Vec<u8>> {
    let (report, built) = folder.compiler().project(&split(paths)).build(None, &Default::default());
    assert!(report.problems.is_empty(), "{:?}", report.problems);
    built.into_iter().flat_map(|it| it.products).map(|product| product.bytes).collect()
}

#[test]
fn stages_that_are_built_together_agree_by_name() {
    let folder = folder_of(&[("full.vert", VERTEX), ("x.frag", FRAGMENT), ("y.frag", FRAGMENT)]);
    for paths in ["full.vert x.frag", "full.vert x.frag y.frag", "."] {
        let products = build_together(&folder, paths);
        assert_eq!(numbers(&products[0], LOCATION), [0, 1]);
        assert_eq!(numbers(&products[0], BINDING), [0]);
        for fragment in &products[1..] {
            assert_eq!(numbers(fragment, LOCATION), [1, 0, 0]);
            assert_eq!(numbers(fragment, BINDING), [1]);
        }
    }
}

#[test]
fn a_stage_that_is_built_alone_gets_the_same_numbers_and_depends_on_its_partner() {
    let folder = folder_of(&[("a.vert", VERTEX), ("a.frag", FRAGMENT)]);
    let together = build_together(&folder, "a.vert a.frag");
    assert_eq!(
        [build_together(&folder, "a.vert"), build_together(&folder, "a.frag")].concat(),
        together
    );
    let settings = Settings { stage: Some(Stage::Fragment), ..Settings::default() };
    let build = folder.compiler_with(settings).build("a.frag", None).unwrap();
    assert_eq!(build.products[0].bytes, together[1]);
    assert_eq!(build.analysis.dependencies(), ["a.frag", "a.vert"].map(Path::new));
    let (_, built) =
        folder.compiler().project(&split("a.frag")).build(None, &CheckOptions::default());
    assert!(built[0].dependencies.iter().any(|path| path.spelled.ends_with("a.vert")));
}

#[test]
fn a_partner_that_does_not_compile_is_named() {
    let folder = folder_of(&[("a.vert", "#version 450\n#error\n"), ("a.frag", FRAGMENT)]);
    let build = folder.compiler().build("a.frag", None).unwrap();
    assert_eq!(build.analysis.findings().map(|it| it.code).collect::<Vec<_>>(), ["numbered-apart"]);
    assert_eq!(build.products.len(), 1);
}

#[test]
fn a_shader_that_needs_no_number_reads_no_partner() {
    let numbered = "#version 450\nlayout(location = 0) out vec4 color;\nvoid main() {}\n";
    let folder = folder_of(&[("a.vert", "#error\n"), ("a.frag", numbered)]);
    let analysis = folder.compiler().build("a.frag", None).unwrap().analysis;
    assert!(analysis.diagnostics.is_empty());
    assert_eq!(analysis.dependencies(), [Path::new("a.frag")]);
}
