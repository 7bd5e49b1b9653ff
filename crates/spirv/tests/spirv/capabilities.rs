//! A module asks for all that it needs of the device, and for no more.

use spirv::Capability::*;

use super::*;

/// Which kinds of narrow arithmetic a shader with narrow buffers and inputs asks for.
fn narrow_arithmetic(extension: &str, body: &str) -> Vec<Capability> {
    let text = format!(
        "#version 450
        #extension GL_EXT_shader_16bit_storage : require
        #extension GL_EXT_shader_8bit_storage : require
        {extension}
        layout(binding = 0) buffer B {{
            f16vec4 h4; f16vec2 h2; float16_t h; int16_t s; uint16_t u; int8_t c; uint8_t b;
            vec4 v; int i; bool flag;
        }};
        layout(location = 0) in f16vec2 inputs[2];
        void main() {{ {body} }}"
    );
    let program = build(&text, Stage::Fragment);
    [Float16, Int16, Int8].into_iter().filter(|&it| program.has(it)).collect()
}

#[test]
fn storage_alone_needs_no_narrow_arithmetic() {
    let bodies = [
        "h = float16_t(0.5); b = uint8_t(200u); s = int16_t(-2); h2 = f16vec2(1, 2);",
        "u = uint16_t(i); s = int16_t(u); c = int8_t(u); u = uint16_t(c);",
        "v.x = float(s); i = int(h); b = uint8_t(v.x); h = float16_t(i);",
        "flag = bool(b); u = uint16_t(flag);",
        "h4 = f16vec4(v.x); h4 = f16vec4(v.xy, h2); v.xy = vec2(h4); h2 = h4.wx; h4.zx = h2;",
        "v.xy = vec2(inputs[i]); h = h4[i];",
    ];
    for body in bodies {
        assert_eq!(narrow_arithmetic("", body), [], "{body}");
    }
}

#[test]
fn a_narrow_constant_is_cut_from_a_wide_one_of_the_same_value() {
    let text = "#version 450\n#extension GL_EXT_shader_16bit_storage : require
        layout(binding = 0) buffer B { int16_t s; }; void main() { s = int16_t(-2); }";
    let program = build(text, Stage::Compute);
    let source = program.all(Op::SConvert).next().unwrap()[2];
    assert_eq!(program.all(Op::Constant).find(|it| it[1] == source).unwrap()[2] as i32, -2);
}

#[test]
fn narrow_arithmetic_is_asked_for_by_use_and_not_by_extension() {
    let uses: [(&str, &[Capability]); 9] = [
        ("v.x = float(h); s = int16_t(i);", &[]),
        ("h += h;", &[Float16]),
        ("flag = s < s;", &[Int16]),
        ("flag = isnan(h);", &[Float16]),
        ("i = int(packFloat2x16(h2));", &[Float16]),
        ("i = i << b;", &[Int8]),
        ("v.x = v[u];", &[Int16]),
        ("v.x = float(c);", &[Int8]),
        ("f16vec2 copy[2] = inputs;", &[Float16]),
    ];
    for (body, expected) in uses {
        let extension = "#extension GL_EXT_shader_explicit_arithmetic_types : require";
        assert_eq!(narrow_arithmetic(extension, body), expected, "{body}");
    }
}

#[test]
fn a_descriptor_that_is_chosen_at_run_time_needs_dynamic_indexing() {
    let kinds = [
        ("uniform U { vec4 x; } r[2]", "r[INDEX].x", UniformBufferArrayDynamicIndexing),
        ("buffer B { vec4 x; } r[2]", "r[INDEX].x", StorageBufferArrayDynamicIndexing),
        ("uniform sampler2D r[2]", "texture(r[INDEX], v.xy)", SampledImageArrayDynamicIndexing),
        (
            "layout(r32f) uniform image1D r[2]",
            "imageLoad(r[INDEX], 0)",
            StorageImageArrayDynamicIndexing,
        ),
        (
            "uniform samplerBuffer r[2]",
            "texelFetch(r[INDEX], 0)",
            UniformTexelBufferArrayDynamicIndexing,
        ),
        (
            "layout(r32f) uniform imageBuffer r[2]",
            "imageLoad(r[INDEX], 0)",
            StorageTexelBufferArrayDynamicIndexing,
        ),
        (
            "layout(input_attachment_index = 0) uniform subpassInput r[2]",
            "subpassLoad(r[INDEX])",
            InputAttachmentArrayDynamicIndexing,
        ),
    ];
    for (declaration, access, capability) in kinds {
        let declarations =
            format!("layout(constant_id = 0) const int N = 1; layout(binding = 0) {declaration};");
        let needs = |index| {
            fragment(&declarations, &format!("o = {};", access.replace("INDEX", index)))
                .has(capability)
        };
        assert_eq!(["int(v.x)", "1", "N"].map(needs), [true, false, false], "{declaration}");
    }
    let inside = fragment("layout(binding = 0) uniform U { vec4 x[2]; };", "o = x[int(v.x)];");
    assert!(!inside.has(UniformBufferArrayDynamicIndexing));
}

#[test]
fn a_stride_alone_turns_transform_feedback_on() {
    let text = "#version 450
        layout(location = 0, xfb_buffer = 1, xfb_stride = 32) out vec4 a; void main() {}";
    let program = build(text, Stage::Vertex);
    assert!(program.has(TransformFeedback));
    assert_eq!(program.decoration_of("a", Decoration::XfbStride), Some(32));
}
