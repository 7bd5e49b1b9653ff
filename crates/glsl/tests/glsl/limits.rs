use super::*;

fn in_main(body: String) -> String {
    format!(
        "#version 450\nfloat x = 0; vec4 v = vec4(0); int a[1] = int[](0);\nvoid main() {{ {body} }}"
    )
}

fn nested(depth: usize) -> [String; 7] {
    let wrap = |open: &str, core: &str, close: &str| {
        format!("{}{core}{}", open.repeat(depth), close.repeat(depth))
    };
    let macros: String =
        (1..=depth).map(|level| format!("#define M{level} M{}\n", level - 1)).collect();
    let structs: String =
        (1..depth).map(|level| format!("struct S{level} {{ S{} s; }};\n", level - 1)).collect();
    [
        in_main(wrap("(", "x", ")") + ";"),
        in_main(wrap("sin(", "x", ")") + ";"),
        in_main(wrap("a[", "0", "]") + ";"),
        in_main(wrap("{", "", "}")),
        in_main(wrap("if (true) ", ";", "")),
        format!("{macros}float M{depth};"),
        format!("struct S0 {{ int i; }};\n{structs}"),
    ]
}

#[test]
fn nesting_is_allowed_to_256_and_refused_with_one_diagnostic_past_it() {
    for text in nested(256) {
        assert_eq!(compile(Vertex, &text).diagnostics, [], "{}", &text[..80]);
    }
    for text in nested(257).into_iter().chain(nested(20_000)) {
        assert_eq!(compile(Vertex, &text).codes(), ["limit-exceeded"], "{}", &text[..80]);
    }
}

#[test]
fn flat_chains_are_not_nesting() {
    for (start, link, end) in [
        ("x = x", " + x", ";"),
        ("x", ", x", ";"),
        ("v", ".wzyx", " = v;"),
        ("if (x > 0.0) {}", " else if (x > 1.0) {}", ""),
        ("x = ", "x > 0.0 ? 1.0 : ", "x;"),
    ] {
        assert_eq!(
            compile(Vertex, &in_main(format!("{start}{}{end}", link.repeat(20_000)))).diagnostics,
            [],
            "{link}"
        );
    }
}

#[test]
fn what_doubles_at_each_level_is_stopped() {
    let levels = |line: fn(usize, usize) -> String| {
        (1..40).map(|level| line(level, level - 1)).collect::<String>()
    };
    let macros = levels(|this, last| format!("#define M{this} M{last} M{last}\n"));
    let pastes = levels(|this, last| format!("#define P{this}(a) P{last}(a ## a)\n"));
    let constants = levels(|this, last| {
        format!(
            "struct S{this} {{ S{last} a, b; }}; const S{this} c{this} = S{this}(c{last}, c{last});\n"
        )
    });
    for text in [
        format!("#define M0\n{macros}M39"),
        format!("#define P0(a) a\n{pastes}int P39(x);"),
        format!("struct S0 {{ mat4 m; }}; const S0 c0 = S0(mat4(1));\n{constants}"),
    ] {
        assert_eq!(compile(Vertex, &format!("#version 450\n{text}")).codes(), ["limit-exceeded"]);
    }
}

#[test]
fn a_file_that_includes_itself_is_stopped() {
    let text = "#include \"self\"\n#include \"self\"\n";
    assert_eq!(compile_with(text, &options(Vertex), &[("self", text)]).codes(), ["limit-exceeded"]);
}

#[test]
fn endless_errors_are_cut_off() {
    let compiled = compile(Vertex, &in_main("v.xg;\n".repeat(150_000)));
    assert_eq!(compiled.diagnostics.len(), 100_002);
    assert!(compiled.codes().contains(&"limit-exceeded"));
}
