//! What may be missing or racing is read only in the arm that asks for it.

use super::*;

/// How many branches `?:`, `&&` and `||` take between them to read the `float` called `operand`.
fn branches(stage: Stage, declarations: &str, operand: &str) -> usize {
    let text = format!(
        "#version 450
        layout(push_constant) uniform Push {{ float pushed; bool c; }};
        {declarations}
        void main() {{ float a = c ? {operand} : 0.0; bool b = c && {operand} > a; b = b || {operand} > a; }}"
    );
    build(&text, stage).count(Op::BranchConditional)
}

#[test]
fn an_unsafe_read_gets_a_branch() {
    let patch = "layout(vertices = 3) out;";
    let reads = [
        (Stage::Fragment, "layout(binding = 0) uniform U { float x; } u[4];", "u[3].x"),
        (Stage::Fragment, "layout(binding = 0) uniform U { float x; };", "x"),
        (Stage::Fragment, "layout(binding = 0) buffer B { float x; };", "x"),
        (Stage::Fragment, "layout(constant_id = 0) const int N = 4; float x[N];", "x[3]"),
        (Stage::Compute, "shared float x;", "x"),
        (Stage::TessControl, patch, "gl_in[5].gl_PointSize"),
        (Stage::TessControl, patch, "gl_out[1].gl_PointSize"),
    ];
    for (stage, declarations, operand) in reads {
        assert_eq!(branches(stage, declarations, operand), 3, "{declarations} {operand}");
    }
}

#[test]
fn a_harmless_read_gets_none() {
    for operand in ["pushed", "gl_FragCoord.x", "own[1]"] {
        assert_eq!(branches(Stage::Fragment, "float own[2];", operand), 0, "{operand}");
    }
}
