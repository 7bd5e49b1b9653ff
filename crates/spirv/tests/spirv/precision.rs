//! `RelaxedPrecision` is on what the source lets have fewer bits, and on nothing else.

use spirv::Decoration::RelaxedPrecision;

use super::*;

fn relaxed(op: Op, declarations: &str, body: &str) -> Vec<bool> {
    fragment(&format!("mediump float m; {declarations}"), body).marked(op, RelaxedPrecision)
}

#[test]
fn arithmetic_is_relaxed_only_if_all_its_operands_are() {
    let body = "o.x = m * 2.0; o.x = m * v.x; o.x = m * BIG; m *= m; m *= v.x; o.x *= m;";
    assert_eq!(
        relaxed(Op::FMul, "const highp float BIG = 1e9;", body),
        [true, false, false, true, false, false]
    );
    let body = "mediump int a = int(m); int b = int(v.x); o.x = a * a + a * b;";
    assert_eq!(relaxed(Op::IMul, "", body), [true, false]);
}

#[test]
fn a_relaxed_copy_leaves_the_exact_value_alone() {
    let copies = ["float(rough)", "+rough", "rough.x", "(m, rough)", "(m = far)", "keep(far)"];
    for copy in copies {
        let body =
            format!("float far = v.x * v.y; mediump float rough = far; m = {copy}; o.x = far;");
        let keep = "mediump float keep(mediump float a) { return a; }";
        assert_eq!(relaxed(Op::FMul, keep, &body), [false], "{copy}");
    }
}

#[test]
fn what_a_relaxed_operation_does_with_exact_operands_stays_exact() {
    let shadow = "layout(binding = 0) uniform lowp sampler2DShadow map;";
    let body = "o.x = texture(map, normalize(v).xyz);";
    assert_eq!(relaxed(Op::ImageSampleDrefImplicitLod, shadow, body), [true]);
    assert_eq!(relaxed(Op::CompositeExtract, shadow, body), [false]);

    let call = "mediump float f(float a, inout float b) { return 0.0; }";
    assert_eq!(relaxed(Op::FunctionCall, call, "f(v.x, o.x);"), [true]);
    assert_eq!(relaxed(Op::Load, call, "f(v.x, o.x);"), [false; 3]);

    let arrays = "layout(binding = 0) buffer B { mediump float a[70000], b[70000]; };";
    assert_eq!(relaxed(Op::IAdd, arrays, "a = b;"), [false; 2]);
}

#[test]
fn functions_on_bits_and_sizes_are_never_relaxed() {
    let map = "layout(binding = 0) uniform lowp sampler2D map;";
    assert_eq!(relaxed(Op::Bitcast, "", "floatBitsToUint(m);"), [false]);
    assert_eq!(relaxed(Op::ExtInst, "", "packHalf2x16(vec2(m)); sin(m);"), [false, true]);
    assert_eq!(relaxed(Op::ImageQuerySizeLod, map, "textureSize(map, 0);"), [false]);
}

#[test]
fn a_precision_statement_counts_in_desktop_vulkan_within_its_scope() {
    let text = "#version 450
        layout(location = 0) out float o;
        void main() {
            { precision mediump float; float a = o; o = a * a; }
            float b = o; o = b * b;
        }";
    for (target, expected) in [(VULKAN, [true, false]), (Target::OpenGl, [false, false])] {
        let program = try_build(text, Stage::Fragment, target, Options::default()).unwrap();
        assert_eq!(program.marked(Op::FMul, RelaxedPrecision), expected);
    }
}
