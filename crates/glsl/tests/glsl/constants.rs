use super::*;

fn fold(ty: &str, expression: &str) -> Vec<f64> {
    compile(
        Vertex,
        &format!("#version 460\nstruct S {{ int a; vec2 b[2]; }};\nconst {ty} x = {expression};"),
    )
    .value("x")
}

#[test]
fn floats_fold_in_their_own_width() {
    assert_eq!(fold("dvec2", "dvec2(vec2(16777217.0, 0.5)).yx"), [0.5, 16777216.0]);
    assert_eq!(fold("double", "16777216.0 + 1.0"), [16777216.0]);
    assert_eq!(fold("double", "16777216.0lf + 1.0"), [16777217.0]);
}

#[test]
fn operators_constructors_and_parts_fold() {
    for (ty, expression, value) in [
        ("ivec3", "ivec3(7 / 2, -7 >> 1, 0xFFFFFFFF)", &[3.0, -4.0, -1.0][..]),
        ("vec2", "mat3x2(1, 2, 3, 4, 5, 6) * vec3(1, 10, 100)", &[531.0, 642.0]),
        ("vec3", "vec2(1, 10) * mat3x2(1, 2, 3, 4, 5, 6)", &[21.0, 43.0, 65.0]),
        ("mat2", "mat2(1, 2, 3, 4) * mat2(0, 1, 1, 0)", &[3.0, 4.0, 1.0, 2.0]),
        ("vec3", "mat3(mat2(5))[2] + mat3(2)[0]", &[2.0, 0.0, 1.0]),
        ("float", "S(1, vec2[](vec2(2, 3), vec2(4, 5))).b[1].y", &[5.0]),
        ("bool", "int[](1, 2) == int[](1, 2) && vec2(0) != vec2(0, 1)", &[1.0]),
        ("uint", "false ? 1u : true ? 2 : 3", &[2.0]),
    ] {
        assert_eq!(fold(ty, expression), value, "{expression}");
    }
}

#[test]
fn built_in_functions_fold() {
    for (ty, expression, value) in [
        ("vec3", "clamp(vec3(-1, 0.5, 2), 0, 1)", &[0.0, 0.5, 1.0][..]),
        (
            "vec4",
            "vec4(mod(-1.0, 3.0), smoothstep(0.0, 2.0, 1.0), roundEven(2.5), ldexp(3.0, -1))",
            &[2.0, 0.5, 2.0, 1.5],
        ),
        ("vec3", "cross(vec3(1, 0, 0), vec3(0, 1, 0)) * length(vec2(3, 4))", &[0.0, 0.0, 5.0]),
        ("mat2", "inverse(mat2(1, 2, 3, 4))", &[-2.0, 1.0, 1.5, -0.5]),
        (
            "mat2x3",
            "transpose(outerProduct(vec2(1, 2), vec3(1, 10, 100)))",
            &[1.0, 10.0, 100.0, 2.0, 20.0, 200.0],
        ),
        (
            "ivec4",
            "ivec4(findMSB(-1), findLSB(8), bitCount(7u), bitfieldExtract(0xF0, 4, 4))",
            &[-1.0, 3.0, 3.0, -1.0],
        ),
        (
            "uvec3",
            "uvec3(floatBitsToUint(1.0), packUnorm4x8(vec4(1, 0, 0, 0)), packHalf2x16(vec2(1, 0)))",
            &[1065353216.0, 255.0, 15360.0],
        ),
        (
            "vec2",
            "mix(unpackSnorm2x16(0x80007FFFu), vec2(7), lessThan(ivec2(1, 2), ivec2(1, 2)))",
            &[1.0, -1.0],
        ),
    ] {
        assert_eq!(fold(ty, expression), value, "{expression}");
    }
}
