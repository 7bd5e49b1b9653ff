use super::*;

#[test]
fn names_have_scopes() {
    check(
        Vertex,
        "#version 450
        struct S { int a; }; int g; uniform B { int m; };
        int g; //~ redefinition
        void f(int p) { int p; } //~ redefinition
        void main() {
            int g = g + m;
            for (int i = 0; i < 2; i++) { int i; } //~ redefinition
            i; //~ undeclared
            g = S; //~ not-a-value
            g x; //~ not-a-type
            float length; length(1.0); //~ not-callable
            S(1).b; //~ no-such-member
        }",
    );
}

#[test]
fn operators_and_conversions_follow_the_version() {
    let text = |version| {
        format!("#version {version}\nuniform int i; uniform vec3 v; vec3 f() {{ return v * i; }}")
    };
    assert_eq!(compile(Vertex, &text("110")).codes(), ["operand-types"]);
    assert_eq!(compile(Vertex, &text("320 es")).codes(), ["operand-types"]);
    assert_eq!(compile(Vertex, &text("120")).codes(), [""; 0]);
    check(Vertex, "#version 330\nuint u = 1; //~ assignment-type");
    check(
        Vertex,
        "#version 400
        uniform mat3x2 m; uniform sampler2D s, t; in vec3 v; const int K = 1;
        void main() {
            uint u = 1; double d = u; vec2 p = m * v; p = v * m; //~ operand-types
            p *= m; //~ assignment-type
            float f = d; //~ assignment-type
            f % 2.0; //~ operand-types
            if (f) {} //~ condition-type
            v.x = 1.0; //~ read-only
            K++; //~ read-only
            (f + f) = 1.0; //~ not-assignable
            true ? s : t; //~ opaque-misuse
            u = K / 0; //~ undefined-result
        }",
    );
}

#[test]
fn indices_are_checked() {
    check(
        Vertex,
        "#version 330
        uniform sampler2D maps[2]; uniform int i; float open[];
        void main() {
            vec3 v; v[3]; //~ index-out-of-range
            v[1.0]; //~ index-type
            v.x[0]; //~ not-indexable
            maps[i]; //~ index-restricted
            open[7]; open[i]; //~ unsized-array
        }
        float open[7]; //~ array-size",
    );
}

#[test]
fn constructors_take_what_fills_them() {
    check(
        Vertex,
        "#version 450
        struct S { vec2 a; int b[2]; };
        S s = S(vec2(1), int[](1, 2)), t = {{1, 2}, {3, 4}};
        mat3 m = mat3(mat2(1)); float grid[][] = {{1, 2}, {3, 4}, {5, 6}};
        vec4 a = vec4(1, 2); //~ constructor-count
        vec2 b = vec2(1, 2, 3); //~ constructor-count
        vec2 c = vec2(s); //~ constructor-argument
        S u = S(vec3(1), int[](1, 2)); //~ constructor-argument
        float d = sampler2D(1); //~ not-constructible",
    );
}

#[test]
fn the_best_overload_is_chosen() {
    check(
        Fragment,
        "#version 450
        int f(float a) { return 0; } bool f(double a) { return true; }
        void g(float a, int b) {} void g(int a, float b) {}
        uniform sampler2D map; uniform ivec2 offset;
        layout(std430) writeonly buffer Sink { int sink; };
        void main() {
            int i = f(1); bool b = f(1.0lf);
            g(1, 1); //~ ambiguous-call
            f(); //~ argument-count
            dot(vec2(1), vec3(1)); //~ no-matching-overload
            textureOffset(map, vec2(0), offset); //~ constant-required
            atomicAdd(i, 1); //~ builtin-argument
            sink = 1; i = sink; //~ memory-access
        }",
    );
    check(TessControl, "#version 400\nvoid main() { if (true) barrier(); } //~ misplaced-call");
}

#[test]
fn statements_stand_where_they_mean_something() {
    check(
        Vertex,
        "#version 450
        int a(); int b() { return a(); } //~ recursion
        int a() { return b(); }
        int c() { } //~ missing-return
        void main() {
            break; //~ misplaced-statement
            switch (1.0) { } //~ switch-type
            switch (1) { case 1: case 2 - 1: break; } //~ duplicate-case
            while (bool more = false) continue;
            return 1; //~ return-type
        }",
    );
}
