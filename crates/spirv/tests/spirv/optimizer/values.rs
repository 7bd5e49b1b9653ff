use super::*;

#[test]
fn constants_pass_through_variables_calls_and_branches() {
    let twice = "int twice(int x) { return x + x; }";
    let body = "int a = 3; a += twice(a); if (a > 5) a <<= 2; else a = n; i = a;";
    assert_code(twice, body, &["Store @i 36"]);
}

#[test]
fn constants_fold_in_their_own_width_and_by_the_sign_of_the_operation() {
    for (body, store) in [
        ("float a = 16777216.0; a += 1.0; f = a;", "Store @f 16777216.0"),
        ("int a = 2147483647; a++; i = a;", "Store @i -2147483648"),
        ("int a = -8; a >>= 1; i = a;", "Store @i -4"),
        ("int a = -8; a++; i = int(uint(a) >> 28);", "Store @i 15"),
        ("int a = -1; a--; i = int(uint(a) < 5u) + int(a < 5) * 2;", "Store @i 2"),
        ("vec2 a = vec2(-1.5, 4); a = max(floor(a), -1.75); f = a.x * a.y;", "Store @f -7.0"),
    ] {
        assert_code("", body, &[store]);
    }
}

#[test]
fn what_a_device_may_do_differently_is_not_folded() {
    assert_counts(
        "",
        &[
            ("int a = 1; a--; i = 5 / a;", "SDiv", 1),
            ("int a = 31; a++; i = 1 << a;", "ShiftLeftLogical", 1),
            ("int a = -6; a--; i = a % 3;", "SMod", 1),
            ("float a = 1e10; a *= 2.0; i = int(a);", "ConvertFToS", 1),
            ("float a = 1e-30; a *= 1e-10; f = a;", "FMul", 1),
            ("float a = 1.0; a++; f = sin(a);", "Sin", 1),
        ],
    );
}

#[test]
fn floats_are_not_regrouped_and_keep_their_zeros() {
    assert_counts(
        "",
        &[
            ("f = (v.x + 1.0) + 2.0;", "FAdd", 2),
            ("f = (v.x * 3.0) * 2.0;", "FMul", 2),
            ("f = v.x + 0.0;", "FAdd", 1),
            ("f = v.x * 0.0;", "FMul", 1),
            ("f = v.x - v.x;", "FSub", 1),
            ("f = v.x * 1.0;", "FMul", 0),
        ],
    );
}

#[test]
fn integer_identities_are_used() {
    let load = "%2: i32 = Load @n";
    assert_code("", "i = ((n + 0) * 1 | 0) >> 0;", &[load, "Store @i %2"]);
    assert_code("", "i = (n + 1) + 2;", &[load, "%3: i32 = IAdd %2 3", "Store @i %3"]);
    assert_code("", "i = (n & 0) + (n ^ n);", &["Store @i 0"]);
    assert_counts("", &[("i = int(uint(n) * 3u + uint(n));", "Bitcast", 0)]);
}

#[test]
fn a_value_is_computed_once_where_the_first_dominates() {
    assert_counts(
        "",
        &[
            ("f = sin(v.x * w.x); o = vec4(sin(w.x * v.x));", "Sin", 1),
            ("f = sin(v.x); if (n > 0) o = vec4(sin(v.x));", "Sin", 1),
            ("if (n > 0) f = sin(v.x); else o = vec4(sin(v.x));", "Sin", 2),
            ("if (n > 0) f = sin(v.x); o = vec4(sin(v.x));", "Sin", 2),
        ],
    );
}

#[test]
fn aggregates_and_globals_become_values() {
    let declarations = "struct S { float a; vec2 b[2]; }; S global;
        void fill(out S s, float x) { s.a = x; s.b[1].y = 2.0; }";
    let body = "fill(global, v.x); mat2 m; m[0][1] = global.b[1].y; f = m[0].y * global.a;";
    let expected = [
        "%2: f32x4 = Load @v",
        "%3: f32 = CompositeExtract %2 0",
        "%4: f32 = FMul %3 2.0",
        "Store @f %4",
    ];
    assert_code(declarations, body, &expected);
}

#[test]
fn an_array_that_is_indexed_at_run_time_stays_in_memory() {
    assert_counts(
        "struct S { float a; float b[3]; };",
        &[
            ("float a[3]; a[n] = v.x; f = a[1];", "Variable", 1),
            ("S s; s.a = v.y; s.b[n] = v.x; f = s.a + s.b[1];", "Store", 2),
            ("float a[3]; a[n] = v.x;", "Variable", 0),
            ("vec4 a = v; a[n] = 1.0; f = a[n + 1];", "Variable", 0),
        ],
    );
}

#[test]
fn an_index_out_of_bounds_does_not_become_a_constant() {
    let body = "float a[3]; a[n] = v.x; int k = 2; k++; if (n > 9) f = a[k];";
    assert!(dump("", body).contains("CopyObject 3"));
}

const LARGE: &str = "sin(cos(tan(exp(log(sqrt(x)))))) + asin(acos(atan(x)))";
const THREE_CALLS: &str = "f = large(v.x, 2, map) + large(v.y, 2, map) + large(v.z, 2, map);";

#[test]
fn an_argument_that_is_always_the_same_becomes_a_constant() {
    let declarations = format!(
        "layout(binding = 0) uniform sampler2D map;
        float large(float x, int mode, sampler2D from) {{
            return mode == 2 ? {LARGE} + texture(from, v.xy).x : tanh(x);
        }}"
    );
    let dump = dump(&declarations, THREE_CALLS);
    let calls = instructions(&dump).filter_map(|line| line.split_once("FunctionCall "));
    assert_eq!(calls.map(|(_, operands)| operands.split(' ').count()).collect::<Vec<_>>(), [2; 3]);
    assert_eq!(count_in(&dump, "Tanh"), 0);
    assert_counts(&declarations, &[(&THREE_CALLS.replace("z, 2", "z, 3"), "Tanh", 1)]);
}

#[test]
fn a_global_that_is_only_read_is_a_constant_and_one_that_is_only_written_goes() {
    let declarations = format!(
        "const int map = 0; vec2 scales[2] = vec2[](vec2(1, 2), vec2(3, 4)); float last;
        float large(float x, int, int) {{ last = x; return {LARGE} * scales[1].x; }}"
    );
    let changed = format!("scales[1].x = w.x; {THREE_CALLS} o.x = last;");
    assert_counts(
        &declarations,
        &[(THREE_CALLS, "Load", 1), (THREE_CALLS, "Store", 1), (&changed, "Load", 4)],
    );
    assert!(dump(&declarations, THREE_CALLS).contains(" 3.0\n"));
}

#[test]
fn a_variable_whose_phis_would_outweigh_it_stays_in_memory() {
    let body =
        |depth| format!("float a = v.x; {} a = sin(v.y); f = a;", "if (n > i++) ".repeat(depth));
    assert_counts("", &[(&body(2), "Variable", 0), (&body(20), "Variable", 1)]);
}
