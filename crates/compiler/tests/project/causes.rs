//! What many shaders lack gives one error, and its advice removes it.

use swizzle_compiler::FileSystem;

use crate::{Folder, NOTHING, error_findings, errors, has};

/// Six shaders in `src` with this text.
fn many(text: &str, others: &[(&str, &str)]) -> Folder {
    let folder = Folder::new(others);
    folder.write("CMakeLists.txt", "");
    (0..6).for_each(|number| folder.write(&format!("src/s{number}.comp"), text));
    folder
}

/// Does what each `missing-setting` error says, and gives its message and its lines.
fn follow_advice(folder: &Folder) -> Vec<String> {
    let report = folder.check("src");
    let causes = error_findings(&report).filter(|finding| finding.code == "missing-setting");
    let follow = |finding: &swizzle_compiler::Finding| {
        let (heading, lines) = finding.notes[0].split_once(":\n").unwrap();
        let path = heading.rsplit(' ').next().unwrap();
        let old = folder.0.read(path.as_ref()).unwrap_or_default();
        folder.write(path, [&old[..], b"\n", lines.as_bytes()].concat());
        format!("{}: {lines}", finding.message)
    };
    causes.map(follow).collect()
}

#[test]
fn a_missing_include_folder_is_found() {
    let folder = many(
        "#version 450\n#include \"gpu/common.h\"\nvoid main() { work(); }\n",
        &[("lib/gpu/common.h", "#include <deep.h>\n"), ("third/deep.h", "void work() {}\n")],
    );
    let [advice] = &follow_advice(&folder)[..] else { panic!() };
    has(advice, &["6 shaders", r#"include = ["../lib", "../third"]"#]);
    assert_eq!(errors(&folder.check("src")), NOTHING);
}

#[test]
fn a_missing_version_is_found() {
    let text =
        "layout(local_size_x = 1) in;\nbuffer B { uint b[]; };\nvoid main() { b[0] = 1u; }\n";
    let folder = many(text, &[]);
    let [advice] = &follow_advice(&folder)[..] else { panic!() };
    has(advice, &["6 shaders have no `#version`", "default-std"]);
    assert_eq!(errors(&folder.check("src")), NOTHING);
}

#[test]
fn a_define_that_all_need_is_found() {
    let folder = many(
        "#version 450\n#include \"types.h\"\nvoid main() { Index i = Index(0); }\n",
        &[("src/types.h", "#ifdef FOR_GPU\n#define Index uint\n#endif\n")],
    );
    let [advice] = &follow_advice(&folder)[..] else { panic!() };
    has(advice, &["define.FOR_GPU = 1"]);
    assert_eq!(errors(&folder.check("src")), NOTHING);
}

#[test]
fn supplied_names_are_trusted_and_a_typo_among_them_is_not() {
    let text =
        "#version 450\nvoid main() {\n    scalar_t sum = load_one(0);\n    float count = 1.;\n}\n";
    let folder = many(text, &[("src/swizzle.toml", "[lints]\ncost = \"allow\"\n")]);
    folder.write("src/typo.comp", text.replace("count = 1.", "count = 1.; cuont += 1."));
    let codes = |folder: &Folder| {
        error_findings(&folder.check("src")).map(|it| it.code).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(codes(&folder), "missing-setting undeclared");
    let [advice] = &follow_advice(&folder)[..] else { panic!() };
    has(advice, &["7 shaders", r#"supplied = ["load_one", "scalar_t"]"#]);
    let report = folder.check("src");
    assert_eq!(errors(&report), ["src/typo.comp:4"]);
    assert_eq!((report.shaders.whole, report.shaders.in_part), (0, 7));
    has(&report.explanation, &["not checked: what uses"]);
    assert!(folder.compiler().build("src/s0.comp", None).unwrap().products.is_empty());
}

#[test]
fn mistakes_that_only_look_alike_keep_their_own_errors() {
    let folder = many("#version 450\nvoid main() {\n    float count; cuont = 1.;\n}\n", &[]);
    assert_eq!(errors(&folder.check("src")).len(), 6);
}

#[test]
fn a_tool_that_names_each_file_gets_a_verdict_on_each() {
    let folder = many("#version 450\nvoid main() { load_one(0); }\n", &[]);
    let names: Vec<_> = (0..6).map(|number| format!("src/s{number}.comp")).collect();
    assert_eq!(errors(&folder.check(&names.join(" "))).len(), 6);
    assert_eq!(errors(&folder.check("src")).len(), 1);
}

#[test]
fn an_unsupported_extension_gives_one_error_and_no_verdict() {
    let text = "#version 450\n#extension GL_XYZ_unheard_of : require\nvoid main() { unheard(); }\n";
    let report = many(text, &[]).check("src");
    let [only] = error_findings(&report).collect::<Vec<_>>()[..] else { panic!() };
    has(&only.notes[0], &["`GL_XYZ_unheard_of`: 6 shaders"]);
    assert_eq!((only.related.len(), report.shaders.not_at_all), (5, 6));
}

#[test]
fn two_defines_that_are_needed_together_are_found_through_an_include() {
    let core = "#if defined(LIB_HLSL)\n#include \"hlsl.h\"\n#endif\n\
                #if defined(LIB_GLSL) && defined(LIB_GPU)\n#include \"glsl.h\"\n#endif\n";
    let folder = many(
        "#version 450\n#ifdef LIB_GPU\n#include \"core.h\"\n#endif\nvoid main() { Real r; }\n",
        &[
            ("src/core.h", core),
            ("src/glsl.h", "#define Real float"),
            ("src/hlsl.h", "#define Real half"),
        ],
    );
    let [advice] = &follow_advice(&folder)[..] else { panic!() };
    has(advice, &["define.LIB_GPU = 1\ndefine.LIB_GLSL = 1"]);
    assert_eq!(errors(&folder.check("src")), NOTHING);
}

#[test]
fn a_macro_that_glsl_es_wants_defined_is_found() {
    let folder = many("#version 310 es\n#if EXPOSURE\n#endif\nvoid main() {}\n", &[]);
    let [advice] = &follow_advice(&folder)[..] else { panic!() };
    has(advice, &["define.EXPOSURE = 1"]);
}

#[test]
fn what_one_shader_declares_in_the_wrong_branch_is_not_taken_for_supplied() {
    let fog = |before: &str, inside: &str| {
        format!("#version 450\n{before}\nvoid main() {{\n{inside}\nfog = 1.;\n}}\n")
    };
    let declaration = "#ifdef FOG\nfloat fog;\n#endif";
    for (text, place) in [
        (fog(declaration, ""), "src/fog.comp:7"),
        (fog("", &format!("load_one(0);\n{declaration}")), "src/fog.comp:8"),
    ] {
        let folder =
            many("#version 450\nvoid main() { load_one(0); }\n", &[("src/fog.comp", &text)]);
        follow_advice(&folder);
        assert_eq!(errors(&folder.check("src")), [place]);
    }
}
