use super::*;

fn value_of(text: &str) -> Vec<f64> {
    compile(Vertex, &format!("#version 450\n{text}")).value("x")
}

#[test]
fn macros_expand_as_in_c() {
    for (text, value) in [
        ("#define A(a, b) ((a) * (b))\nconst int x = A(1 + 1, A(2, 3));", 12),
        ("#define J(a, b) a ## b\nconst int ab = 5, x = J(a, b) + J(1, 0) + J(, 2) + J(3, );", 20),
        (
            "#define J(a, b) a ## b\n#define K(a, b) J(a, b)\n#define N 4\nconst int N2 = 1, x = J(N, 2) + K(N, 2);",
            43,
        ),
        ("const int y = 2;\n#define y (y + 1)\nconst int x = y;", 3),
        ("const int F = 7;\n#define F(a) a\nconst int x = F + F\n(1);", 8),
        ("#define G F\n#define F(a) (a + 1)\nconst int x = G(G(1));", 3),
        ("#define E()\n#define P (2)\nconst int x = E() P;", 2),
        ("#define L 1 + \\\r\n 2\nconst int x = L + 1\\\n0; // \\\n not code", 13),
        ("#line 70\nconst int x = __LINE__ + __VERSION__;", 520),
        (
            "#if defined(A) || !defined B && (1 << 3) == 8\nconst int x = 1;\n#elif 1 / 0\n#else\n$\n#endif",
            1,
        ),
        (
            "#if 0\n#if 1\n#else\n#endif\n/*\n#endif\n*/\n#elif GL_ARB_gpu_shader5\nconst int x = 2;\n#endif",
            2,
        ),
    ] {
        assert_eq!(value_of(text), [f64::from(value)], "{text}");
    }
}

#[test]
fn wrong_directives_are_each_reported() {
    check(
        Vertex,
        "#version 300 es
        #defin A //~ unknown-directive
        #if NOPE //~ undefined-macro
        #endif
        #define //~ malformed-directive
        #define GL_MINE //~ reserved-name
        #define A 1
        #define A 1
        #define A 2 //~ macro-redefined
        #define P(a) a ## //~ bad-paste
        #define F(a, b) a
        #if 1.5 //~ bad-condition
        #endif
        #endif //~ unbalanced-conditional
        #error stop //~ error-directive
        #extension GL_NV_nothing : enable //~ ignored-extension
        int a = F(1); //~ macro-arguments
        #extension GL_OES_sample_variables : enable //~ late-extension
        #version 300 es //~ bad-version
        /* //~ unclosed-comment",
    );
    check(
        Vertex,
        "#version 450\n#extension GL_NV_nothing : require //~ unsupported-extension\nint a = itsFunction();",
    );
    check(Vertex, "#version 451 //~ bad-version\nlayout(location = 0) in vec4 a;");
    check(
        Vertex,
        "#version 450\n#include \"gone.glsl\" //~ include-not-found\nint a = whatItDeclares;",
    );
}

#[test]
fn includes_nest_and_are_blamed_for_their_own_errors() {
    let files = [
        ("a.glsl", "#pragma once\n#include <b.glsl>\nint a = b;"),
        ("b.glsl", "int b;\nint c = nope;"),
    ];
    let compiled = compile_with(
        "#version 450\n#include \"a.glsl\"\n#include \"a.glsl\"\nint d = a;",
        &options(Vertex),
        &files,
    );
    assert_eq!(compiled.codes(), ["undeclared"]);
    let place = compiled.sources.location(compiled.diagnostics[0].span).unwrap();
    assert_eq!((place.name, place.line, place.column), ("b.glsl", 2, 9));
}

#[test]
fn line_renumbers_diagnostics_by_the_version_s_rule() {
    for (version, line) in [("450", 40), ("150", 41), ("100", 40)] {
        let compiled =
            compile(Vertex, &format!("#version {version}\n#line 40 \"made.glsl\"\nint a = nope;"));
        let place = compiled.sources.location(compiled.diagnostics[0].span).unwrap();
        assert_eq!((place.name, place.line), ("made.glsl", line));
    }
}

#[test]
fn an_error_in_a_macro_shows_the_use_and_the_definition_and_offers_no_edit() {
    let compiled = compile(Vertex, "#version 450\n#define BAD(v) v.xg\nvec2 p; vec2 q = BAD(p);");
    let [error] = &compiled.diagnostics[..] else { panic!("{:?}", compiled.diagnostics) };
    assert_eq!(compiled.sources.text(error.span), "BAD(p)");
    assert_eq!(compiled.sources.location(error.labels.last().unwrap().span).unwrap().line, 2);
    assert_eq!(error.fix, None);
}

#[test]
fn options_define_macros_and_a_precision_implies_es() {
    let defines = vec![("N".into(), "3".into()), ("TWICE(a)".into(), "(2 * a)".into())];
    assert_eq!(
        compile_with("const int x = TWICE(N);", &Options { defines, ..options(Vertex) }, &[])
            .value("x"),
        [6.0]
    );
    assert_eq!(
        compile(Vertex, "const int x = __VERSION__; // precision highp").value("x"),
        [110.0]
    );
    assert_eq!(
        compile(Vertex, "#ifdef GL_ES\nprecision highp float;\n#endif\nconst int x = __VERSION__;")
            .value("x"),
        [100.0]
    );
}
