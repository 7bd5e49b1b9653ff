use super::*;

const BUFFERS: &str = "layout(binding = 0) buffer A { int a[]; };
    layout(binding = 1) buffer B { int b[]; };
    layout(binding = 2) uniform U { int u; vec4 tint; };";

#[test]
fn a_load_is_repeated_only_if_the_memory_may_have_changed() {
    assert_counts(
        BUFFERS,
        &[
            ("i = a[0] + a[0];", "Load", 1),
            ("int x = a[0]; f = 1.0; i = x + a[0];", "Load", 1),
            ("int x = a[0]; b[1] = 1; i = x + a[0];", "Load", 2),
            ("int x = a[0]; if (x > 0) b[1] = 1; i = x + a[0];", "Load", 2),
            ("int x = a[0]; atomicAdd(b[1], 1); i = x + a[0];", "Load", 2),
            ("int x = a[0]; while (a[0] < x) b[0] = x; ", "Load", 2),
            ("int x = u; b[1] = 1; memoryBarrier(); i = x + u;", "Load", 1),
            // With robust access, a store past the end is lost.
            ("a[9] = 1; i = a[9];", "Load", 1),
            ("f = 1.0; o = vec4(f);", "Load", 0),
        ],
    );
}

#[test]
fn lanes_share_a_load_and_one_lane_is_loaded_alone() {
    assert_counts(BUFFERS, &[("f = tint.x + tint.y + tint.z;", "Load", 1)]);
    assert!(dump(BUFFERS, "f = tint.y;").contains("f32 = Load"));
}

#[test]
fn volatile_and_coherent_accesses_all_stay() {
    for qualifier in ["volatile", "coherent"] {
        assert_counts(
            &format!("layout(binding = 0) {qualifier} buffer A {{ int a; vec2 pair; }};"),
            &[
                ("i = a + a;", "Load", 2),
                ("a = 1; a = 2;", "Store", 2),
                ("pair.x = 1.0; pair.y = 2.0;", "Store", 2),
            ],
        );
    }
    let unused = ("int x = a;", "Load", 1);
    assert_counts("layout(binding = 0) volatile buffer A { int a; };", &[unused]);
}

#[test]
fn what_other_invocations_see_is_left_alone() {
    let compute = "#version 450
        layout(binding = 0) buffer A { int a; }; shared ivec2 s;
        void main() { s.x = 1; s.y = 2; barrier(); a = s.x + s.x; }";
    let dump = dump_with(compute, Stage::Compute, OPTIMIZED);
    assert_eq!([count_in(&dump, "Store"), count_in(&dump, "Load")], [3, 2], "{dump}");
    let control = "#version 450
        layout(vertices = 3) out; layout(location = 0) patch out vec2 p;
        void main() { p.x = 1.0; p.y = p.x; }";
    let dump = dump_with(control, Stage::TessControl, OPTIMIZED);
    assert_eq!([count_in(&dump, "Store"), count_in(&dump, "Load")], [2, 1], "{dump}");
}

#[test]
fn each_emitted_vertex_keeps_its_stores() {
    let geometry = "#version 450
        layout(points) in; layout(points, max_vertices = 2) out; layout(location = 0) out float f;
        void main() { f = 1.0; EmitVertex(); f = 1.0; EmitVertex(); }";
    assert_eq!(count_in(&dump_with(geometry, Stage::Geometry, OPTIMIZED), "Store"), 2);
}

#[test]
fn a_call_that_stays_may_change_globals_and_its_arguments() {
    let declarations = "int g; float a[2];
        void step(inout int x) { for (int k = 0; k < n; k++) if (k == g) { g += x; x = k; return; } }";
    let dump = dump(declarations, "int x = 1; g = 2; step(x); i = x + g;");
    assert_eq!(count_in(&dump, "FunctionCall"), 1);
    assert!(!dump.contains("Store @i 3"), "{dump}");
}
