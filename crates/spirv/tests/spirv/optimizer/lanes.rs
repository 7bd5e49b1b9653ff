use super::*;

const LOAD_V: &str = "%2: f32x4 = Load @v";

#[test]
fn lane_moves_fuse_into_the_shortest_instruction() {
    for (body, moved) in [
        ("vec4 a = v.wzyx; a = a.yxwz; o = a;", "VectorShuffle %2 %2 2 3 0 1"),
        ("o = vec4(v.y, v.x, v.ww);", "VectorShuffle %2 %2 1 0 3 3"),
        ("vec4 a; a.xy = v.zw; a.zw = v.xy; o = a;", "VectorShuffle %2 %2 2 3 0 1"),
        ("o = vec4(v.rgb, 1);", "CompositeInsert 1.0 %2 3"),
    ] {
        assert_code("", body, &[LOAD_V, &format!("%3: f32x4 = {moved}"), "Store @o %3"]);
    }
    assert_code("", "o = vec4(v.xy, v.z, v.w);", &[LOAD_V, "Store @o %2"]);
    let two = ["%3: f32x4 = Load @w", "%4: f32x4 = VectorShuffle %2 %3 0 7 2 4", "Store @o %4"];
    assert_code("", "vec4 a = v; a.wy = w.xw; o = a;", &[&[LOAD_V], &two[..]].concat());
}

#[test]
fn stores_to_every_lane_become_one() {
    assert_code("", "o.zw = v.zw; o.x = v.x; o.y = v.y;", &[LOAD_V, "Store @o %2"]);
    let inserted = [LOAD_V, "%3: f32x4 = CompositeInsert 0.5 %2 3", "Store @o %3"];
    assert_code("", "o = v; o.a = 0.5;", &inserted);
}

#[test]
fn stores_stay_apart_where_others_could_tell() {
    assert_counts(
        "layout(binding = 0) buffer A { vec4 a[]; }; layout(binding = 1) buffer B { vec4 b[]; };",
        &[
            ("a[n].xy = v.xy; a[n].zw = w.xy;", "Store", 1),
            ("a[n].xyz = v.xyz;", "Store", 3),
            ("a[n].xy = v.xy; f = b[0].x; a[n].zw = w.xy;", "Store", 5),
            ("a[n].xy = v.xy; b[0] = w; a[n].zw = w.xy;", "Store", 5),
            ("a[n].xy = v.xy; memoryBarrier(); a[n].zw = w.xy;", "Store", 4),
        ],
    );
}

#[test]
fn a_lane_that_nothing_reads_is_not_computed() {
    assert_counts(
        "",
        &[
            ("vec4 a = v; a.w = sin(w.x); f = length((a * w).xyz);", "Sin", 0),
            ("vec4 a = vec4(v.xy, sin(w.x), w.y) * w; f = a.x + a.y;", "Sin", 0),
            ("vec4 a = v; a.w = sin(w.x); f = length((a * w).yzw);", "Sin", 1),
        ],
    );
}

#[test]
fn arithmetic_is_narrowed_where_that_adds_no_shuffle() {
    let expected = [
        LOAD_V,
        "%3: f32 = CompositeExtract %2 1",
        "%4: f32 = FMul %3 2.0",
        "%5: f32 = Sin %4",
        "Store @f %5",
    ];
    assert_code("", "f = sin(v * vec4(1, 2, 3, 4)).y;", &expected);
    assert!(dump("", "f = length((v * w).xy);").contains("f32x4 = FMul"));
}

#[test]
fn doubles_are_always_narrowed() {
    let dump = dump("", "dvec4 a = dvec4(v) * dvec4(w) + dvec4(v); f = float(a.x / a.z);");
    assert!(dump.contains("f64x2 = FMul") && !dump.contains("f64x4"), "{dump}");
}
