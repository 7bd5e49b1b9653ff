//! A syntax error in one declaration hides no error in another, and causes none.

use swizzle_dream::{FileKind, Options};

use crate::{codes, compile_with};

/// The line and the code of each diagnostic.
fn findings(kind: FileKind, text: &str) -> Vec<(u32, &'static str)> {
    let (output, sources) = compile_with(text, &Options { kind, ..Options::default() }, &[]);
    let found = output.diagnostics.iter();
    found.map(|it| (sources.location(it.span).unwrap().line, it.code.id)).collect()
}

/// Each of `broken` has one syntax error. `rest` has one undeclared name, on its last line.
#[track_caller]
fn check(kind: FileKind, broken: &[&str], rest: &str) {
    for broken in broken {
        let text = format!("{broken}\n{rest}");
        let found = findings(kind, &text);
        assert_eq!(found.len(), 2, "{found:?} in\n{text}");
        assert!(found[0].0 <= broken.lines().count() as u32 + 1, "{found:?} in\n{text}");
        assert_eq!(found[1], (text.lines().count() as u32, "DSH4200"), "{text}");
    }
}

#[test]
fn a_broken_global() {
    let broken = [
        "uniform float3 Gain = ;",
        "uniform float3 Gain = float3(1, 2,",
        "uniform Gain;",
        "uniform float3 Gain",
        "uniform float3 Other $, Gain;",
        "static const float3 Gain[ = 1;",
    ];
    check(FileKind::Source, &broken, "export float F(float x) { return x * Gain.z * missing; }");
}

#[test]
fn a_broken_function_may_have_had_any_parameters() {
    let broken = [
        "void Split(float x out float y) { y = x; }",
        "void Split(float x, out float y { y = x; }",
        "void Split(float x, out float y) {\n  if (x > 0) {\n  y = x;\n}",
        "void Split(float x, out float y) {\n  if (x > 0) y = 1; }\n  float z = x;\n}",
    ];
    check(
        FileKind::Source,
        &broken,
        "export float F() { float y; Split(1, y); return y * missing; }",
    );
}

#[test]
fn a_broken_struct_may_have_had_any_fields() {
    let broken = [
        "struct Ray { float a float b; };",
        "struct Ray { float a;\n  float b;",
        "struct Ray float b;",
    ];
    check(FileKind::Source, &broken, "export float F() { Ray r; r.b = 1; return r.b * missing; }");
}

#[test]
fn a_broken_property_or_block_of_1x() {
    let shader = |properties: &str| {
        format!(
            "Shader(Name=\"M\") {{ Properties {{ {properties} }}
            Outputs {{ float C; Base.Opacity = C; }}"
        )
    };
    let properties =
        ["float Gain = ;", "float Gain [Sort = ];", "Gain = 1;", "flot Gain;"].map(shader);
    let properties = properties.each_ref().map(String::as_str);
    check(FileKind::Legacy, &properties, "Graph { C = gain * missing; } }");

    let graph = |call: &str| format!("{}\nGraph {{ {call} C = y * missing; }} }}", shader(""));
    let functions = [
        "Function Split(in float x out float y) { y = x; }",
        "VirtualFunction(Name=\"Split\") { Options { Asset = Path(Game, \"S\"); } Outputs { float; } }",
        "ShaderFunction(Name=\"Split\" { Outputs { float y; } Graph { y = 1; } }",
        "ShaderFunction(Name=\"Split\") { Outputs { float y; } Graph { y = 1; }",
    ];
    check(FileKind::Legacy, &functions, &graph("Split(1, y);"));
    let namespace = "Namespace(Name=\"N\") { Function Split(x, out float y) { y = 1; } }";
    check(FileKind::Legacy, &[namespace], &graph("N::Split(1, y);"));
}

#[test]
fn text_that_is_never_closed_hides_nothing_before_it() {
    let first = "export float F() { return Later() * missing; }\n";
    let found = findings(FileKind::Source, &format!("{first}/* float Later() {{ return 1; }}"));
    assert_eq!(found, [(1, "DSH4200"), (2, "DSH2102")]);
    let found =
        findings(FileKind::Source, &format!("{first}/// @custom\nfloat Later() {{ return 1;"));
    assert_eq!(found, [(1, "DSH4200"), (3, "DSH2150")]);
}

#[test]
fn an_import_after_a_broken_declaration_is_followed() {
    for import in ["import \"a.dsh\";", "#include \"a.dsh\""] {
        let text =
            format!("uniform float Gain = 1 $\n{import}\nexport float F() {{ return One(); }}");
        let header = ("a.dsh", "float One() { return 1; }");
        assert_eq!(codes(&compile_with(&text, &Options::default(), &[header]).0), "DSH2101");
    }
}

#[test]
fn a_broken_import_may_have_brought_any_name() {
    for import in ["import Noise;", "imprt \"Noise.dsh\";", "#include <Noise.dsh>"] {
        let text = format!("{import}\nexport float F() {{ return Noise(); }}");
        let lines: Vec<_> = findings(FileKind::Source, &text).iter().map(|it| it.0).collect();
        assert_eq!(lines, [1], "{import}");
    }
}
