//! `precise` reaches the arithmetic that feeds it, and no other.

use super::*;

/// Whether each product of scalars is marked, in the order of the module.
fn exact_products(declarations: &str, body: &str) -> Vec<bool> {
    fragment(declarations, body).marked(Op::FMul, Decoration::NoContraction)
}

#[test]
fn it_flows_back_through_variables_and_compound_assignments() {
    let body =
        "float a = v.x * v.y, b = v.y * v.z; a *= v.w; precise float c = a + 1.0; o.x = c * b;";
    assert_eq!(exact_products("", body), [true, false, true, false]);
    let body = "float a = 0.0; while (a < v.x) { o.x = a; a = v.y * v.z; }";
    assert_eq!(exact_products("precise o;", body), [true]);
}

#[test]
fn it_tells_members_apart() {
    let body = "S s; s.a = v.x * v.y; s.b = v.z * v.w;";
    assert_eq!(exact_products("struct S { precise float a; float b; };", body), [true, false]);
    let plain = "struct S { float a, b; };";
    assert_eq!(exact_products(plain, &format!("{body} precise float c = s.b;")), [false, true]);
    assert_eq!(exact_products(plain, &format!("{body} precise S t = s;")), [true, true]);
    let built = "S s = S(v.x * v.y, v.z * v.w);";
    assert_eq!(exact_products("struct S { float a; precise float b; };", built), [false, true]);
}

#[test]
fn it_starts_at_results_and_parameters() {
    let ways = [
        ("precise float f() { float a = v.x * v.y; return a; }", "o.x = f();"),
        ("precise float f(); float f() { return v.x * v.y; }", "o.x = f();"),
        ("void f(precise out float a) { a = v.x * v.y; }", "f(o.x);"),
        ("void f(precise out float a); void f(out float a) { a = v.x * v.y; }", "f(o.x);"),
        ("float f(precise float a) { return a; }", "o.x = f(v.x * v.y);"),
        ("void f(float a, out float b) { b = a; }", "precise float c; f(v.x * v.y, c);"),
        ("float g; void f() { g = v.x * v.y; }", "f(); precise float c = g;"),
    ];
    for (declarations, body) in ways {
        assert_eq!(exact_products(declarations, body), [true], "{declarations}");
    }
}

#[test]
fn it_reaches_no_condition_index_callee_or_unused_function() {
    let ways = [
        ("", "precise float c = v.x * v.y > 0.0 ? v.z : v.w;"),
        ("", "precise float c = v[int(v.x * v.y)];"),
        ("float f() { return v.x * v.y; }", "precise float c = f();"),
        ("float g; void unused() { precise float c = g; }", "g = v.x * v.y;"),
    ];
    for (declarations, body) in ways {
        assert_eq!(exact_products(declarations, body), [false], "{body}");
    }
}

#[test]
fn a_long_chain_of_variables_is_followed_to_its_start() {
    let steps: String = (1..20_000).map(|n| format!("float a{n} = a{} * v.y;", n - 1)).collect();
    let program = fragment("", &format!("float a0 = v.x; {steps} precise float c = a19999;"));
    assert_eq!(program.decorations(Decoration::NoContraction).len(), 19_999);
}
