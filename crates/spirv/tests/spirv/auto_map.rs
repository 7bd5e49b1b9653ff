//! Numbering the stages of a program together.

use spirv::Decoration::{Binding, Component, DescriptorSet, Location};
use swizzle_glsl::Stage::{Fragment, Geometry, Vertex};

use super::*;

/// Builds shaders that have these declarations and an empty `main`.
fn try_together<const N: usize>(
    target: Target,
    shaders: [(Stage, &str); N],
) -> [Result<Program, Vec<&'static str>>; N] {
    let checked = shaders.map(|(stage, text)| {
        check(&format!("#version 450\n{text}\nvoid main() {{}}"), stage, target)
    });
    let numberings = swizzle_spirv::auto_map(&checked.each_ref().map(|it| &it.0));
    std::array::from_fn(|at| {
        let options = Options { numbering: Some(&numberings[at]), ..Options::default() };
        write(&checked[at].0, &checked[at].1, options)
    })
}

fn together<const N: usize>(shaders: [(Stage, &str); N]) -> [Program; N] {
    try_together(VULKAN, shaders).map(Result::unwrap)
}

fn numbers<const N: usize>(
    program: &Program,
    decoration: Decoration,
    names: [&str; N],
) -> [u32; N] {
    names.map(|name| program.decoration_of(name, decoration).expect(name))
}

#[test]
fn varyings_agree_by_name_and_the_ends_are_numbered_alone() {
    let [fragment, vertex] = together([
        (Fragment, "in vec3 b; in mat2 a; out vec4 color;"),
        (Vertex, "in vec3 b; out mat2 a; out float unread; out vec3 b2; out vec3 colour;"),
    ]);
    assert_eq!(numbers(&vertex, Location, ["b", "a", "unread", "b2", "colour"]), [0, 0, 2, 3, 4]);
    assert_eq!(numbers(&fragment, Location, ["a", "b", "color"]), [0, 5, 0]);
}

#[test]
fn each_pair_of_neighbours_has_its_own_locations() {
    let [vertex, geometry, fragment] = together([
        (Vertex, "out vec4 a; out Data { vec4 x, y; } sent; out vec4 b;"),
        (
            Geometry,
            "layout(points) in; layout(points, max_vertices = 1) out;
            in vec4 b[]; in Data { vec4 x, y; } got[]; out vec4 c; out vec4 a;",
        ),
        (Fragment, "in vec4 a; in vec4 c;"),
    ]);
    assert_eq!(numbers(&vertex, Location, ["a", "sent", "b"]), [0, 1, 3]);
    assert_eq!(numbers(&geometry, Location, ["got", "b", "c", "a"]), [1, 3, 0, 1]);
    assert_eq!(numbers(&fragment, Location, ["c", "a"]), [0, 1]);
}

#[test]
fn a_location_that_either_stage_writes_is_kept_and_shared() {
    let [vertex, fragment] = together([
        (
            Vertex,
            "out vec4 a; out vec2 b; layout(location = 5) out vec4 c; out Data { vec4 x, y; } sent;",
        ),
        (
            Fragment,
            "in vec4 c; layout(location = 0, component = 2) in vec2 b; in vec4 a;
            in Data { layout(location = 7) vec4 x; layout(location = 8) vec4 y; };",
        ),
    ]);
    assert_eq!(numbers(&vertex, Location, ["a", "b", "c", "sent"]), [1, 0, 5, 7]);
    assert_eq!(numbers(&vertex, Component, ["b"]), [2]);
    assert_eq!(numbers(&fragment, Location, ["a", "b", "c"]), [1, 0, 5]);
}

#[test]
fn a_resource_has_one_binding_in_every_stage_and_no_other_has_it() {
    let [vertex, fragment] = together([
        (Vertex, "uniform Camera { mat4 m; } camera; uniform sampler2D height; uniform sampler2D lut;"),
        (
            Fragment,
            "uniform sampler2D albedo; uniform Camera { mat4 m; } eye;
            layout(binding = 0) uniform sampler2D fixed_one; layout(set = 2, binding = 3) uniform sampler2D lut;",
        ),
    ]);
    assert_eq!(numbers(&vertex, Binding, ["camera", "height", "lut"]), [1, 2, 3]);
    assert_eq!(numbers(&vertex, DescriptorSet, ["camera", "height", "lut"]), [0, 0, 2]);
    assert_eq!(numbers(&fragment, Binding, ["albedo", "eye", "fixed_one", "lut"]), [3, 1, 0, 3]);
}

#[test]
fn several_fragment_shaders_fit_one_vertex_shader_in_any_order() {
    let vertex = (Vertex, "out vec4 a; out vec4 b;");
    let one = (Fragment, "in vec4 b; uniform sampler2D first; out vec4 color;");
    let two = (Fragment, "in vec4 a; in vec4 b; uniform sampler2D second; out vec4 glow;");
    let programs = together([vertex, one, two]);
    assert_eq!(numbers(&programs[1], Location, ["b", "color"]), [1, 0]);
    assert_eq!(numbers(&programs[2], Location, ["a", "b", "glow"]), [0, 1, 0]);
    assert_ne!(
        numbers(&programs[1], Binding, ["first"]),
        numbers(&programs[2], Binding, ["second"])
    );
    let mut reversed = together([two, one, vertex]);
    reversed.reverse();
    assert_eq!(programs, reversed);
}

#[test]
fn opengl_uniforms_share_their_locations() {
    let shaders = [
        (Vertex, "uniform mat4 view; uniform vec4 lights[3]; uniform float time;"),
        (
            Fragment,
            "uniform vec4 tint; uniform vec4 lights[3]; layout(location = 0) uniform float time;
            layout(location = 5) uniform sampler2D maps[2]; uniform sampler2D last;",
        ),
    ];
    let [vertex, fragment] = try_together(Target::OpenGl, shaders).map(Result::unwrap);
    assert_eq!(numbers(&vertex, Location, ["view", "lights", "time"]), [1, 2, 0]);
    assert_eq!(numbers(&fragment, Location, ["tint", "lights", "time"]), [7, 2, 0]);
    assert_eq!(numbers(&fragment, Binding, ["maps", "last"]), [0, 2]);
}

#[test]
fn written_numbers_that_leave_no_choice_are_reported() {
    let error_of_first = |shaders| {
        let [first, ..]: [_; 3] = try_together(VULKAN, shaders);
        first.unwrap_err()
    };
    let (a_at_0, a_at_1) = ("layout(location = 0) in vec4 a;", "layout(location = 1) in vec4 a;");
    let b_at_0 = "layout(location = 0) in vec4 b;";
    for other in [a_at_1, b_at_0] {
        let shaders = [(Vertex, "out vec4 a; out vec4 b;"), (Fragment, a_at_0), (Fragment, other)];
        assert_eq!(error_of_first(shaders), ["missing-location"]);
    }
    let shaders = [
        (Vertex, "layout(binding = 0) uniform sampler2D a; uniform sampler2D b;"),
        (Fragment, "layout(binding = 0) uniform sampler2D b;"),
        (Fragment, ""),
    ];
    assert_eq!(error_of_first(shaders), ["missing-binding"]);
}
