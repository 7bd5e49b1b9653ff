//! Listed values for defines, and `--all-branches`.

use std::sync::atomic::{AtomicUsize, Ordering};

use swizzle_compiler::{CheckOptions, Error, Request, Settings, Variants};

use crate::{Folder, NOTHING, errors, has};

/// `body` starts at line 2.
fn folder_of(settings: &str, body: &str) -> Folder {
    let text = format!("#version 450\n{body}\nvoid main() {{}}\n");
    Folder::new(&[("swizzle.toml", settings), ("a.frag", &text)])
}

fn errors_in_all_branches(settings: &str, body: &str) -> Vec<String> {
    errors(&folder_of(settings, body).check_variants(".", Variants::AllBranches))
}

#[test]
fn an_error_is_reported_once_with_the_defines_that_reach_it() {
    let folder = folder_of(
        "define = { LIGHTS = [1, 4, 8], SHADOWS = [false, true], UNUSED = [1, 2] }",
        "int always = true;\n#ifdef SHADOWS\nint shadow = true;\n#if LIGHTS == 4\nint both = true;\n\
         #endif\n#endif",
    );
    let report = folder.check(".");
    assert_eq!(
        errors(&report),
        ["a.frag:2", "a.frag:4 with SHADOWS=1", "a.frag:6 with LIGHTS=4, SHADOWS=1"]
    );
    has(&report.explanation, &["6 variants"]);
}

#[test]
fn a_define_that_only_a_conditional_include_mentions_is_varied_too() {
    let folder = folder_of(
        "define = { FOG = [false, true], STEPS = [4, 0] }",
        "#ifdef FOG\n#include \"fog.glsl\"\n#endif",
    );
    folder.write("fog.glsl", "float densities[STEPS];\n");
    assert_eq!(errors(&folder.check(".")), ["fog.glsl:1 with FOG=1, STEPS=0"]);
}

#[test]
fn too_many_variants_and_an_empty_list_are_refused() {
    let names: Vec<_> = (0..15).map(|number| format!("N{number}")).collect();
    let lists: String = names.iter().map(|name| format!("define.{name} = [0, 1]\n")).collect();
    let report = folder_of(&lists, &format!("int sum = {};", names.join(" + "))).check(".");
    has(&report.failures[0].to_string(), &["more than 16384 variants"]);
    let report = folder_of("define.N = []", "").check(".");
    has(&report.failures[0].to_string(), &["`N` has an empty list"]);
}

#[test]
fn a_build_does_not_pick_among_listed_values() {
    let folder = folder_of("define = { N = [1, 2], FOG = [true, false] }", "float a[N];");
    has(&folder.compiler().build("a.frag", None).unwrap_err().to_string(), &["-D N=VALUE"]);
    let chosen = Settings { defines: vec![("N".into(), "2".into())], ..Settings::default() };
    assert_eq!(folder.compiler_with(chosen).build("a.frag", None).unwrap().products.len(), 1);
}

#[test]
fn every_arm_of_a_chain_and_every_nested_branch_is_entered() {
    let body = "#if MODE == 2\nint a = true;\n#elif MODE > 5 && !defined(OFF)\nint b = true;\n\
                #ifndef INNER\n#else\nint c = true;\n#endif\n#else\nint d;\n#endif";
    assert_eq!(errors(&folder_of("", body).check(".")), NOTHING);
    assert_eq!(
        errors_in_all_branches("", body),
        ["a.frag:3 with MODE=2", "a.frag:5 with MODE=6", "a.frag:8 with INNER=1, MODE=6"]
    );
}

#[test]
fn a_condition_is_followed_through_macros_and_defaults() {
    let body = "#define HIGH 3\n#ifndef QUALITY\n#define QUALITY 1\n#endif\n\
                #define IS_HIGH (QUALITY >= HIGH)\n#if IS_HIGH\nint a = true;\n#endif";
    assert_eq!(errors_in_all_branches("", body), ["a.frag:8 with QUALITY=3"]);
}

#[test]
fn defines_that_the_shader_refuses_or_decides_are_not_picked() {
    let body = "#define MODE 1\n#if MODE == 2\nint a = true;\n#endif\n#if 0\nint b = true;\n#endif\n\
                #ifdef OLD\n#error OLD is gone\n#endif\n#if FIXED != 1\nint c = true;\n#endif";
    let report = folder_of("define.FIXED = 1", body).check_variants(".", Variants::AllBranches);
    assert_eq!(errors(&report), NOTHING);
    let untaken = ["`#if MODE == 2`", "`#if 0`", "`#if FIXED != 1`"];
    has(&report.explanation, &untaken);
}

#[test]
fn a_picked_define_that_code_uses_gives_no_false_error() {
    let body = "#ifdef TINT\nvec3 tint = TINT.rgb;\nint a = true;\n#endif";
    assert_eq!(errors_in_all_branches("", body), ["a.frag:4 with TINT"]);
}

#[test]
fn each_half_of_a_file_is_checked_without_being_asked() {
    let text = "#version 450\n#ifdef VERTEX\nvoid main() { gl_Position = vec3(0); }\n#endif\n\
                #ifdef FRAGMENT\nvoid main() { gl_FragDepth = vec2(0); }\n#endif\n";
    let report = Folder::new(&[("a.glsl", text)]).check(".");
    assert_eq!(errors(&report), ["a.glsl:3 with VERTEX=1", "a.glsl:6 with FRAGMENT=1"]);
}

#[test]
fn a_cancelled_check_stops_between_variants() {
    let folder = folder_of("define.N = [1, 2, 3, 4, 5, 6]", "float a[N];");
    let asked = AtomicUsize::new(0);
    let is_cancelled = || asked.fetch_add(1, Ordering::Relaxed) == 2;
    let request = Request { is_cancelled: Some(&is_cancelled), ..Request::default() };
    let result = folder.compiler().analyze_with(&["a.frag"], &request);
    assert!(matches!(result, Err(Error::Cancelled)));
    assert_eq!(asked.into_inner(), 3);
}

#[test]
fn a_macro_that_another_branch_defines_is_reached_through_that_branch() {
    let body = "#ifdef GLASS\n#define BLEND\n#endif\n#ifdef UV\n#ifdef BLEND\nint a = true;\n#endif\n#endif";
    assert_eq!(errors_in_all_branches("", body), ["a.frag:7 with GLASS=1, UV=1"]);
}

#[test]
fn an_error_directive_is_steered_around() {
    let body =
        "#if defined(A) && !defined(B)\n#error A needs B\n#endif\n#ifdef A\nint a = true;\n#endif";
    assert_eq!(errors_in_all_branches("", body), ["a.frag:6 with A=1, B=1"]);
    let body = "#ifdef A\n#define V 1\n#else\n#error pick\n#endif\nint v = V;\nint a = true;";
    assert_eq!(errors_in_all_branches("", body), ["a.frag:8"]);
    assert_eq!(errors_in_all_branches("", "#error always"), ["a.frag:2"]);
    assert_eq!(errors_in_all_branches("define.A = false", body).len(), 3);
}

#[test]
fn arithmetic_and_dead_defines_do_not_bar_the_way() {
    let body = "#if 0\n#define N 1\n#endif\n#if N * 2 == 10\nint a = true;\n#endif\n\
                #if (FLAGS >> 7) & 1\nint b = true;\n#endif";
    assert_eq!(errors_in_all_branches("", body), ["a.frag:6 with N=5", "a.frag:9 with FLAGS=128"]);
}

#[test]
fn a_default_that_the_shader_has_overridden_is_left_alone_and_the_gap_is_told() {
    let body = "#define FOG 0\n#ifndef FOG\n#define FOG 1\n#endif\n#if FOG\nfloat fog;\n#endif";
    let report = folder_of("", body).check_variants(".", Variants::AllBranches);
    assert_eq!(errors(&report), NOTHING);
    assert_eq!(report.files_with_untaken_branches.len(), 1);
}

#[test]
fn a_branch_in_another_language_gives_at_most_one_error() {
    let foreign: String = (0..30).map(|number| format!("typedef float F{number};\n")).collect();
    let under = |name: &str| format!("#ifdef {name}\n{foreign}#endif");
    assert_eq!(errors_in_all_branches("", &under("LIB_HLSL")), NOTHING);
    assert_eq!(errors_in_all_branches("", &under("HOST")), ["a.frag:3 with HOST=1"]);
    assert_eq!(errors_in_all_branches("define.HOST = false", &under("HOST")), NOTHING);
}

#[test]
fn a_listed_name_may_be_pasted_together() {
    let body = "#define USES(name) USE_##name\n#if USES(FOG)\nint a = true;\n#endif";
    let report = folder_of("define.USE_FOG = [0, 1]", body).check(".");
    assert_eq!(errors(&report), ["a.frag:4 with USE_FOG=1"]);
}

#[test]
fn a_half_has_the_stage_that_its_condition_names() {
    let text = "#version 450\n#ifdef VERTEX_SHADER\nvoid main() { discard; }\n#else\n\
                out vec4 color;\nvoid main() { color = vec4(1); }\n#endif\n";
    let report = Folder::new(&[("a.glsl", text)]).check(".");
    assert_eq!(errors(&report), ["a.glsl:3 with VERTEX_SHADER=1"]);
    has(&report.explanation, &["vertex shader, because a.glsl:2 has `#ifdef VERTEX_SHADER`"]);
}

#[test]
fn halves_are_linked_under_each_listed_value_and_a_chosen_half_stays_alone() {
    let text = "#version 450\n#ifdef VS\nout float v[2];\nvoid main() {}\n#endif\n\
                #ifdef FS\nin float v[N];\nvoid main() { gl_FragDepth = v[0]; }\n#endif\n";
    let folder = Folder::new(&[("a.glsl", text), ("swizzle.toml", "define.N = [2, 3]")]);
    let linked = || {
        let options = CheckOptions { links: true, ..CheckOptions::default() };
        errors(&folder.compiler().project(&[".".into()]).check(&options))
    };
    assert_eq!(errors(&folder.check(".")), NOTHING);
    assert_eq!(linked(), ["a.glsl:7 with N=3"]);
    folder.write("swizzle.toml", "define = { N = 3, FS = true }");
    assert_eq!(linked(), NOTHING);
}
