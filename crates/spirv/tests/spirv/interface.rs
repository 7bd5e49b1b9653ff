//! Locations, bindings, layouts and capabilities.

use super::*;

const UNPLACED: &str = "#version 450
in mat3 a; layout(location = 4) in dvec4 b; in vec2 c[2];
uniform Camera { mat4 view; }; layout(binding = 0) uniform sampler2D first; uniform sampler2D second;
void main() {}";

#[test]
fn what_has_no_number_is_refused() {
    let errors = try_build(UNPLACED, Stage::Vertex, VULKAN, Options::default()).unwrap_err();
    assert_eq!(
        errors,
        ["missing-location", "missing-location", "missing-binding", "missing-binding"]
    );
}

#[test]
fn auto_map_goes_round_the_numbers_that_are_written() {
    let (module, sources) = check(UNPLACED, Stage::Vertex, VULKAN);
    let numberings = swizzle_spirv::auto_map(&[&module]);
    let options = Options { numbering: numberings.first(), ..Options::default() };
    let program = write(&module, &sources, options).unwrap();
    assert_eq!(program.decorations(Decoration::Location), [0, 4, 6]);
    assert_eq!(program.decorations(Decoration::Binding), [1, 0, 2]);
}

#[test]
fn one_struct_has_the_offsets_of_each_layout_that_it_is_in() {
    let declarations = "struct S { vec2 pairs[3]; bool flag; };
        layout(std140, binding = 0) uniform A { S wide; };
        layout(std430, binding = 1) buffer B { S tight; };";
    let program = fragment(declarations, "tight = wide;");
    assert_eq!(program.decorations(Decoration::ArrayStride), [16, 8]);
    assert_eq!(program.decorations(Decoration::Offset), [0, 48, 0, 0, 24, 0]);
}

#[test]
fn moving_narrow_values_asks_for_no_narrow_arithmetic() {
    let program = build(include_str!("../shaders/storage16.comp"), Stage::Compute);
    assert!(
        program.has(Capability::StorageBuffer16BitAccess)
            && program.has(Capability::StorageBuffer8BitAccess)
    );
    assert!(
        ![Capability::Float16, Capability::Int16, Capability::Int8]
            .into_iter()
            .any(|it| program.has(it))
    );
}

#[test]
fn a_feature_past_the_target_names_the_target_to_choose() {
    let text = "#version 450\n#extension GL_KHR_shader_subgroup_basic : require\nvoid main() { subgroupBarrier(); }";
    assert_eq!(
        try_build(text, Stage::Compute, VULKAN, Options::default()),
        Err(vec!["needs-newer-target"])
    );
    assert!(
        try_build(text, Stage::Compute, Target::Vulkan { minor: 1 }, Options::default()).is_ok()
    );
}

#[test]
fn a_function_is_written_for_each_image_format_and_not_at_all_if_unused() {
    let declarations = "layout(binding = 0, rgba8) uniform writeonly image2D a;
        layout(binding = 1, r32f) uniform writeonly image2D b;
        void unused() {}
        void clear(writeonly image2D image) { imageStore(image, ivec2(0), v); }";
    assert_eq!(fragment(declarations, "clear(a); clear(b); clear(a);").count(Op::Function), 3);
}
