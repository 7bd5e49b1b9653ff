use super::*;

#[test]
fn a_loop_has_phis_and_two_blocks() {
    let expected = "\
function @main()
%1:
  %2: i32 = Load @n
  Branch %3
%3:
  %4: i32 = Phi 1 %1 %5 %6
  %7: bool = SLessThan %4 %2
  LoopMerge %8 %6 0
  BranchConditional %7 %6 %8
%6:
  %5: i32 = IMul %4 3
  Branch %3
%8:
  Store @i %4
  Return
";
    assert_eq!(dump("", "int end = n, x = 1; while (x < end) x *= 3; i = x;"), expected);
}

#[test]
fn constructs_that_decide_nothing_go() {
    for body in [
        "int a = 1; a++; if (a == 2) i = 7; else discard;",
        "int a = 1; a++; switch (a) { case 1: i = 1; case 2: i = 6; case 3: i = 7; break; default: i = 9; }",
        "do { i = 7; } while (false);",
        "for (;;) { i = 7; break; }",
        "float a = 0.0; for (int k = 0; k < n; k++) if (v.x > a) a += sin(a); i = 7;",
    ] {
        assert_code("", body, &["Store @i 7"]);
    }
}

#[test]
fn a_loop_stays_if_it_has_an_effect_or_no_end() {
    assert_counts(
        "",
        &[
            ("for (int k = 0; k < n; k++) if (k == 5) discard;", "LoopMerge", 1),
            ("for (int k = 0; k < n; k++) if (k == 5) return; i = 1;", "LoopMerge", 1),
            ("for (;;) {}", "LoopMerge", 1),
        ],
    );
}

#[test]
fn a_short_if_becomes_a_select_unless_it_may_fault_or_says_not_to() {
    assert_counts(
        "layout(binding = 0) buffer A { int a[]; };",
        &[
            ("int x = 1; if (n > 0) x = n + 2; i = x;", "SelectionMerge", 0),
            ("int x = 1; if (n > 0) x = 9 / n; i = x;", "SelectionMerge", 1),
            ("int x = 1; if (n > 0) x = a[n]; i = x;", "SelectionMerge", 1),
            ("int x = 1; [[dont_flatten]] if (n > 0) x = 2; i = x;", "SelectionMerge", 1),
        ],
    );
}

#[test]
fn functions_are_inlined_where_that_pays() {
    let declarations = "float small(float x) { return x * 2.0; }
        float early(float x) { if (x < 0.0) return sin(x); return cos(x); }
        float large(float x) { return sin(cos(tan(exp(log(sqrt(x)))))) + asin(acos(atan(x))); }";
    assert_counts(
        declarations,
        &[
            ("f = small(v.x) + small(v.y) + small(v.z);", "FunctionCall", 0),
            ("f = early(v.x) + large(v.y);", "FunctionCall", 0),
            ("f = large(v.x) + large(v.y) + large(v.z);", "FunctionCall", 3),
            ("f = large(v.x) + large(v.y) + large(v.x); large(v.z);", "FunctionCall", 2),
            (
                "bool b = true; b = !b; f = b ? large(v.x) + large(v.y) : large(v.z);",
                "FunctionCall",
                0,
            ),
        ],
    );
}

#[test]
fn a_sampler_that_is_put_together_stays_in_the_block_that_uses_it() {
    let declarations =
        "layout(binding = 0) uniform texture2D t; layout(binding = 1) uniform sampler s;
        vec2 place() { if (n > 0) return sin(v.xy); return cos(v.zw); }";
    assert_counts(declarations, &[("o = texture(sampler2D(t, s), place());", "SampledImage", 1)]);
    // This function is inlined only once the second call is found to be dead.
    let late = "o = texture(sampler2D(t, s), v.xy); o += texture(sampler2D(t, s), wander(o.xy));
        bool b = true; b = !b; if (b) o.xy = wander(v.xy);";
    let wander =
        "vec2 wander(vec2 p) { while (p.x < v.y) p = sin(p) * cos(p) + tan(p); return p; }";
    assert_counts(
        &format!("{declarations} {wander}"),
        &[(late, "SampledImage", 2), (late, "FunctionCall", 0)],
    );
}

#[test]
fn loops_are_unrolled_where_that_is_asked_for_or_smaller() {
    assert_code("", "int x = 0; for (int k = 0; k < 10; k++) x += k; i = x;", &["Store @i 45"]);
    let long = "for (int k = 8; k > 0; k -= 2) f += sin(cos(v.x * f) + w.y * f);";
    let asked = format!("[[unroll]] {long}");
    assert_counts(
        "",
        &[
            (long, "Sin", 1),
            ("float a[9]; for (int k = 0; k < 9; k++) a[k] = v.x; f = a[4];", "LoopMerge", 0),
            ("float a[9]; for (int k = 0; k < 9; k++) a[k] = v.x; f = a[n];", "LoopMerge", 1),
            (&asked, "Sin", 4),
            ("[[unroll]] for (int k = 0; k < n; k++) f += sin(f);", "LoopMerge", 1),
            ("[[dont_unroll]] for (int k = 0; k < 1; k++) f += sin(f);", "LoopMerge", 1),
            (
                "[[unroll]] for (int k = 0; k < 2; k++) [[unroll]] for (int l = k; l < 3; l++) f += sin(f);",
                "Sin",
                5,
            ),
        ],
    );
    let for_size = Options { optimize: Some(Goal::Size), ..OPTIMIZED };
    assert_eq!(count_in(&dump_with(&source("", &asked), Stage::Fragment, for_size), "Sin"), 1);
}

#[test]
fn long_chains_and_deep_calls_are_optimized_whole() {
    let arms: String = (0..3000).map(|it| format!("if (n == {it}) x = sin(x); else ")).collect();
    assert_counts("", &[(&format!("float x = v.x; {arms} x = 0.0; f = x;"), "Sin", 3000)]);
    let calls = (1..300).map(|it| format!("void f{it}() {{ if (n > {it}) f{}(); }}", it - 1));
    let declarations = format!("void f0() {{ f = sin(v.x); }} {}", calls.collect::<String>());
    assert_counts(&declarations, &[("f299();", "Sin", 1)]);
}
