use super::*;

const PRELUDE: &str = "#version 460
#extension GL_EXT_ray_query : require
#extension GL_EXT_spirv_intrinsics : require
#extension GL_EXT_buffer_reference : require
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
struct S { float a; vec3 b; float c[2]; };
layout(binding = 0) buffer Memory { vec4 colour; float f; int n; bool yes; S stored; float all[]; };
layout(binding = 1) uniform sampler2D map;
layout(buffer_reference) buffer Pointer { float value; };
layout(constant_id = 0) const int SIZE = 1;
spirv_instruction(id = 62) void store(spirv_by_reference float pointer, float value);
void take(vec4 v) {}
void give(out float x) { x = 1.0; }
void change(inout float x) {}
";

/// The parts that the warnings name.
#[track_caller]
fn named_in(declarations: &str) -> String {
    let options = Options::new(Some(Compute), VULKAN);
    let compiled = compile_with(&format!("{PRELUDE}{declarations}"), &options, &[]);
    let names = compiled.diagnostics.iter().map(|it| {
        assert_eq!(it.code.id, "uninitialized", "{}", it.message);
        it.message.split('`').nth(1).unwrap()
    });
    names.collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn check_bodies(cases: &[(&str, &str)]) {
    for (body, expected) in cases {
        assert_eq!(named_in(&format!("void main() {{\n{body}\n}}")), *expected, "{body}");
    }
}

#[test]
fn the_first_read_is_marked_with_its_declaration() {
    let text = "precision mediump float;
        void main() { vec4 c; c.rgb = vec3(1); gl_FragColor = c; gl_FragColor = c.aaaa; }";
    let Compiled { sources, diagnostics, .. } =
        compile_with(text, &Options::new(Some(Fragment), Target::WebGl1), &[]);
    let [warning] = &diagnostics[..] else { panic!("{diagnostics:?}") };
    assert_eq!(warning.message, "`c.a` is read, and nothing has written it");
    assert_eq!(warning.notes, ["WebGL starts it at zero; elsewhere its value is undefined"]);
    assert_eq!([warning.span, warning.labels[0].span].map(|it| sources.text(it)), ["c", "c"]);
}

#[test]
fn lanes_members_columns_and_elements_are_told_apart() {
    check_bodies(&[
        ("vec4 v; v.wzyx.xy = vec2(1); colour = v;", "v.xy"),
        ("vec4 v; v[1] = f; f = v.t + v.stp[2];", "v.p"),
        ("vec4 v; v.xy = vec2(1); v.zw = v.yx; colour = v;", ""),
        ("S s; s.a = f; s.b.x = f; stored = s;", "s.b.yz"),
        ("S s[2]; s[1].c[0] = f; f = s[1].c[0] + s[1].c[1];", "s[1].c[1]"),
        ("mat2 m; m[0] = vec2(1); f = determinant(m);", "m[1]"),
        ("float a[99]; a[70] = f; f = a[70] + a[3];", "a[3]"),
        ("float a[99]; a[0] = f; f = a[70];", "a"),
        ("vec4 v; v[n] = f; colour = v;", ""),
        ("vec4 v; v.x = f; f = v[n];", ""),
        ("S s; s.c[n] = f; f = s.a;", "s.a"),
        ("float a[2]; int i; all[i] = a[n];", "i a"),
    ]);
}

#[test]
fn a_write_on_any_path_silences_it() {
    check_bodies(&[
        ("float x; if (yes) x = f; f = x;", ""),
        ("float x; if (yes) x = f; else f = x;", "x"),
        ("float x; if (yes) { x = f; return; } f = x;", "x"),
        ("float x; f = x; x = f;", "x"),
        ("float x; while (yes) { f = x; x = f; }", ""),
        ("float x; while (yes) { if (n > 0) f = x; else x = f; }", ""),
        ("float x; for (; yes; x = f) while (yes) f = x;", ""),
        ("while (yes) { float x; while (yes) f = x; x = f; }", "x"),
        ("float x; while (yes) if (n > 0) { x = f; if (yes) break; return; } f = x;", ""),
        ("float x; switch (n) { case 0: x = f; case 1: f = x; }", ""),
        ("float x; switch (n) { case 0: x = f; break; case 1: f = x; }", "x"),
        ("float x; switch (n) { case 0: x = f; break; default: return; } f = x;", ""),
        ("float x; if (yes && (x = f) > 0.0 && x < 1.0) f = x;", ""),
        ("int i; all[i = 0] = i;", ""),
    ]);
}

#[test]
fn changing_a_value_reads_it() {
    check_bodies(&[
        ("float x; x = x + 1.0;", "x"),
        ("float sum; for (int i; i < n; i++) sum += f;", "i sum"),
        ("float sum; while (yes) if (n > 0) sum += f; else sum = f;", ""),
        ("Pointer p; p.value = f;", "p"),
    ]);
}

#[test]
fn a_partly_written_value_may_be_copied() {
    check_bodies(&[
        ("vec4 v; take(v);", "v"),
        ("vec4 v; vec4 w = v;", "v"),
        ("vec4 v; v.x = f; vec4 w = v; w = yes ? v : vec4(v); take(v);", ""),
        ("vec4 v; v.x = f; f = length(v);", "v.yzw"),
        ("vec4 v; v.x = f; colour = yes ? vec4(v.xy, 0, 1) : colour;", "v.y"),
        ("vec4 v; v.xyz = vec3(1); colour.rgb = vec3(v);", ""),
        ("vec4 v; v.xyw = vec3(1); colour = textureProjLod(map, v, 0.0);", ""),
    ]);
    assert_eq!(named_in("S make() { S s; s.a = f; return s; }"), "");
}

#[test]
fn what_calls_may_write_and_what_has_no_value_is_left_alone() {
    check_bodies(&[
        ("float x, y, z; give(x); change(y); store(z, f); f = x + y + z;", ""),
        ("float x; int e; f = modf(f, x) + frexp(x, e) + e;", ""),
        ("vec2 v; give(v.x); colour.xy = v;", "v.y"),
        ("float a[2]; vec2 v; n = a.length() + v.length(); v;", ""),
        ("float a[SIZE]; a[0] = f; f = a[1];", ""),
        ("rayQueryEXT query; yes = rayQueryProceedEXT(query);", ""),
        ("coopmat<float, gl_ScopeSubgroup, 8, 8, gl_MatrixUseA> m; m[0] = f; m = m + m;", ""),
    ]);
}

#[test]
fn code_that_never_runs_is_not_blamed() {
    check_bodies(&[
        ("float x; if (false) f = x; if (true) {} else f = x; while (false) f = x;", ""),
        ("float x; if (yes && !(true || yes)) f = x; yes = false && x > 0.0;", ""),
        ("float x; f = true ? f : x; switch (1) { case 0: f = x; } return; f = x;", ""),
        ("float x; for (;;) if (yes) { x = f; return; } f = x;", ""),
        ("float x; switch (n) { default: x = f; return; } f = x;", ""),
        ("float x; if (false) x = f; f = x;", ""),
        ("float x; if (false) return; f = x;", "x"),
        ("float x;\n#ifdef A\nx = f;\n#endif\nf = x;", ""),
        ("float x;\n#ifdef A\nf = 1.0;\n#endif\nf = x;", "x"),
    ]);
}

#[test]
fn parameters_and_globals_are_followed() {
    for (text, expected) in [
        ("void add(out float x, inout float y) { x += y; }", "x"),
        ("float g; void main() { f = g; }", "g"),
        ("vec2 g; void set() { g.x = f; } void main() { colour.xy = g; set(); }", "g.y"),
        ("float g; void unused() { g = f; } void main() { f = g; }", "g"),
        ("float g; void unused() { f = g; } void main() { if (false) unused(); }", ""),
        ("float g; void library() { f = g; }", ""),
        ("float g; void elsewhere(); void main() { elsewhere(); f = g; }", ""),
        ("float s(); float h = s(), g; float s() { return g = f; } void main() { f = g; }", ""),
        ("shared float g; void main() { f = g; }", ""),
    ] {
        assert_eq!(named_in(text), expected, "{text}");
    }
}

#[test]
fn unknown_or_wrong_text_may_write_anything() {
    let options = Options { has_unknown_text: true, ..options(Vertex) };
    for text in [
        "void main() { vec4 v; \u{fffc}\n gl_Position = v; }",
        "vec4 g; void main() { vec4 v; max(\u{fffc}, v); gl_Position = v + g; }",
        "\u{fffc};\nvec4 g; void main() { gl_Position = g; }",
        "\u{fffc};\nvoid main() { vec4 v; gl_Position = v; } //~ uninitialized",
        "void main() { vec4 v; fill(v); gl_Position = v; } //~ undeclared",
    ] {
        check_with(text, &options);
    }
}

#[test]
fn flat_chains_are_followed_to_their_end() {
    for (start, link, end) in [
        ("f = x", " + f", ";"),
        ("yes = x > f", " && yes", " || yes;"),
        ("vec2 v; colour.xy = v", ".yx", ";"),
        ("f = ", "yes ? f : ", "x;"),
        ("", "if (yes) x = f; else ", "f = x;"),
    ] {
        let text =
            format!("{PRELUDE}void main() {{ float x; {start}{}{end} }}", link.repeat(20_000));
        let compiled = compile_with(&text, &Options::new(Some(Compute), VULKAN), &[]);
        assert_eq!(compiled.codes(), ["uninitialized"], "{link}");
    }
}
