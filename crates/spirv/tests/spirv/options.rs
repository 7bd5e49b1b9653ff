//! The options that the stand-ins pass on.

use spirv::{Decoration, GlslStd450Op, Op};
use swizzle_glsl::{Purpose, RelaxedVulkanRules, Stage, Target};
use swizzle_spirv::{Options, ToolNumbering};

use super::{Program, VULKAN, check_with, try_build, write};

fn relaxed(text: &str, stage: Stage, rules: RelaxedVulkanRules, maps_bindings: bool) -> Program {
    let settings = swizzle_glsl::Options {
        purpose: Purpose::SpirV,
        relaxed_vulkan_rules: Some(rules),
        ..swizzle_glsl::Options::new(Some(stage), VULKAN)
    };
    let (module, sources) = check_with(text, &settings);
    let numbering = ToolNumbering { maps_bindings, ..ToolNumbering::default() }.number(&module);
    write(&module, &sources, Options { numbering: Some(&numbering), ..Options::default() }).unwrap()
}

#[test]
fn relaxed_rules_gather_uniforms_and_counters_into_blocks() {
    let text = "#version 460
        uniform float scale;
        layout(binding = 3, offset = 8) uniform atomic_uint drawn;
        uniform vec3 shift;
        void main() {
            gl_Position = vec4(shift * scale, gl_VertexID + gl_VertexIndex);
            atomicCounterAdd(drawn, 2u);
        }";
    let rules = RelaxedVulkanRules {
        uniform_block_set: Some(2),
        uniform_block_binding: Some(7),
        ..RelaxedVulkanRules::default()
    };
    let program = relaxed(text, Stage::Vertex, rules.clone(), false);
    assert_eq!(program.decorations(Decoration::Offset), [0, 16, 8]);
    assert_eq!(program.decorations(Decoration::Binding), [7, 3]);
    assert_eq!(program.decorations(Decoration::DescriptorSet), [2, 0]);
    assert_eq!(program.count(Op::Capability), 1);
    assert_eq!(relaxed(text, Stage::Vertex, rules, true).decorations(Decoration::Binding), [7, 0]);
}

#[test]
fn relaxed_rules_take_the_samplers_out_of_a_struct() {
    let text = "#version 460
        struct Material { sampler2D maps[2]; float gain; };
        uniform Material material;
        layout(location = 0) out vec4 colour;
        vec4 shade(Material own) { return texture(own.maps[1], vec2(own.gain)); }
        void main() { colour = shade(material) + texture(material.maps[0], vec2(0)); }";
    let program = relaxed(text, Stage::Fragment, RelaxedVulkanRules::default(), true);
    assert_eq!(program.decoration_of("material.maps[0]", Decoration::Binding), Some(1));
    assert_eq!(program.decoration_of("material.maps[1]", Decoration::Binding), Some(2));
    assert_eq!(program.decorations(Decoration::Offset), [0, 32, 0]);
    assert_eq!(program.count(Op::FunctionParameter), 3);
}

#[test]
fn the_position_is_inverted_on_each_way_out() {
    let text = "#version 450
        layout(location = 0) in vec4 p;
        void main() { gl_Position = p; if (p.x > 0.0) return; gl_Position.z = 1.0; }";
    let count = |invert_y| {
        let options = Options { invert_y, ..Options::default() };
        try_build(text, Stage::Vertex, VULKAN, options).unwrap().count(Op::FNegate)
    };
    assert_eq!([count(false), count(true)], [0, 2]);
}

#[test]
fn clamping_can_pass_over_what_is_not_a_number() {
    let text = "#version 450
        layout(location = 0) in float x; layout(location = 0) out float y;
        void main() { y = clamp(x, 0.0, 1.0); }";
    let options = Options { nan_clamp: true, ..Options::default() };
    let program = try_build(text, Stage::Fragment, VULKAN, options).unwrap();
    assert_eq!(program.all(Op::ExtInst).next().unwrap()[3], GlslStd450Op::NClamp as u32);
}

#[test]
fn discard_demotes_only_on_request_and_from_spirv_1_6() {
    let demotes = |minor, discard_demotes| {
        let options = Options { discard_demotes, ..Options::default() };
        let text = "#version 450\nvoid main() { discard; }";
        let program = try_build(text, Stage::Fragment, Target::Vulkan { minor }, options).unwrap();
        program.count(Op::DemoteToHelperInvocation)
    };
    assert_eq!([demotes(3, true), demotes(3, false), demotes(2, true)], [1, 0, 0]);
}
