use super::*;

#[test]
fn variables_and_functions_are_declared_whole() {
    check(
        Vertex,
        "#version 450
        float; //~ empty-declaration
        void v; //~ void-value
        int a[0]; //~ array-size
        const int k; //~ missing-initializer
        out int o = 1; //~ initializer-not-allowed
        struct E { }; //~ bad-member
        buffer int loose; //~ bad-block
        int f(int x); float f(int x); //~ signature-mismatch
        void g(int) {} //~ unnamed-parameter
        subroutine void T(); subroutine(T) int h() { return 1; } //~ bad-subroutine
        out vec4 gl_VertexID; //~ bad-redeclaration
        int main() { //~ bad-main
            uniform Inner { int i; }; //~ misplaced-declaration
            return 0;
        }",
    );
}

#[test]
fn qualifiers_stand_where_they_apply() {
    check(
        Vertex,
        "#version 330
        flat smooth out int a; //~ conflicting-qualifiers
        out flat int b; //~ qualifier-order
        flat in int c; //~ misplaced-qualifier
        highp bool d; //~ bad-precision
        out bool e; //~ varying-type
        layout(locaton = 1) in vec2 f; //~ unknown-layout",
    );
    check(
        Fragment,
        "#version 300 es
        in float a; //~ missing-precision
        in float b;
        in int c; //~ flat-required
        layout(location = 0) out highp vec4 d;
        out highp vec4 e; //~ missing-layout",
    );
    check(
        Fragment,
        "void main() { gl_FragColor = vec4(0); gl_FragData[1] = vec4(0); } //~ fragment-outputs",
    );
}

#[test]
fn layouts_are_placed_and_do_not_collide() {
    check(
        Vertex,
        "#version 450
        layout(location = 0) out mat2 a;
        layout(location = 1) out float b; //~ location-overlap
        layout(location = 2) out vec2 c; layout(location = 2, component = 2) out float d;
        layout(location = 2, component = 3) out int e; //~ location-overlap
        layout(location = 3) out dvec3 f; layout(location = 4, component = 2) out double g;
        layout(location = 5, component = 1) out double h; //~ layout-value
        layout(std140) out vec2 i; //~ misplaced-layout
        layout(std140) uniform U { vec4 j; layout(offset = 8) float k; }; //~ layout-conflict
        layout(binding = 0) uniform atomic_uint counters[2];
        layout(binding = 0, offset = 4) uniform atomic_uint second; //~ layout-conflict
        layout(rgba8) uniform iimage2D l; //~ image-format",
    );
}

#[test]
fn per_vertex_arrays_take_their_size_from_the_layout() {
    let compiled = compile(
        Geometry,
        "#version 450\nin vec2 uv[]; layout(lines_adjacency) in; const int x = uv.length() + gl_in.length();",
    );
    assert_eq!(compiled.value("x"), [8.0]);
    check(
        Geometry,
        "#version 450\nlayout(triangles) in;\nin vec2 a[2]; //~ array-size\nin vec2 b; //~ varying-type",
    );
    check(
        Vertex,
        "#version 450\nout gl_PerVertex { vec4 gl_Position; };\nvoid main() { gl_PointSize = 1.0; } //~ undeclared",
    );
}

#[test]
fn the_first_declarator_may_be_empty() {
    check(
        Vertex,
        "#version 300 es
        struct Light { float power; }, sun;
        uniform Light, lamp;
        const float, gain = 2.0;
        void main() {
            Light, moon;
            for (int, i = 0; i < 2; i++) moon.power = sun.power + lamp.power * gain;
            sun, moon;
        }
        float, ; //~ unexpected-token
        struct Pair { float, second; }; //~ unexpected-token",
    );
}
