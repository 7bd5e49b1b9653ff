//! `swizzle reflect`. `cargo xtask conformance` compares it with `spirv-cross`.

use serde_json::{Value, json};

use crate::{BAD, GOOD, Project};

fn reflect(name: &str, declarations: &str, options: &str) -> Value {
    let project =
        Project::new(&[(name, &format!("#version 450\n{declarations}\nvoid main() {{}}"))]);
    let run = project.run(format!("reflect --format json {name} {options}").trim());
    assert_eq!(run.status, 0, "{}", run.stderr);
    run.json()[0].take()
}

#[test]
fn a_buffer_has_its_numbers_access_sizes_and_members() {
    let text = "layout(set = 1, binding = 2) buffer B { readonly vec3 a; } b[2];";
    let expected = json!([{
        "name": "b", "kind": "storage_buffer", "type": "B", "array": [2], "set": 1, "binding": 2,
        "access": "read_only",
        "block": {
            "name": "B", "size": 16, "unpadded_size": 12,
            "members": [{ "name": "a", "type": "vec3", "offset": 0, "size": 12 }],
        },
    }]);
    assert_eq!(reflect("a.comp", text, "")["resources"], expected);
}

#[test]
fn images_have_the_kind_of_their_descriptor() {
    let text = "uniform sampler2DArrayShadow a; uniform texture2DMS b; uniform sampler c;
        uniform samplerBuffer d; layout(r32ui) writeonly uniform uimageCube e;
        layout(r32f) uniform imageBuffer f; layout(input_attachment_index = 3) uniform subpassInput g;";
    let resources = reflect("a.frag", text, "--auto-map")["resources"].take();
    let kinds: Vec<_> = resources.as_array().unwrap().iter().map(|it| &it["kind"]).collect();
    let expected = "combined_image_sampler sampled_image sampler uniform_texel_buffer \
                    storage_image storage_texel_buffer input_attachment";
    assert_eq!(kinds, expected.split(' ').collect::<Vec<_>>());
    let image = json!({
        "dimension": "cube", "arrayed": false, "multisampled": false, "shadow": false,
        "texel_type": "uint", "format": "r32ui",
    });
    assert_eq!((&resources[4]["image"], &resources[4]["access"]), (&image, &json!("write_only")));
    assert_eq!(resources[6]["input_attachment_index"], 3);
}

#[test]
fn specialization_shows_in_constants_arrays_and_the_workgroup() {
    let text = "layout(local_size_x = 8, local_size_y_id = 5) in;
        layout(constant_id = 1) const int N = 3; layout(constant_id = 2) const float F = 0.1;
        layout(binding = 0) uniform sampler2D a[N], b[N + 1];";
    let found = reflect("a.comp", text, "");
    let constants = json!([
        { "name": "N", "id": 1, "type": "int", "default": 3 },
        { "name": "F", "id": 2, "type": "float", "default": 0.1 },
        { "name": null, "id": 5, "type": "uint", "default": 1 },
    ]);
    assert_eq!(found["specialization_constants"], constants);
    let size =
        json!([{ "size": 8, "id": null }, { "size": 1, "id": 5 }, { "size": 1, "id": null }]);
    assert_eq!(found["workgroup_size"], size);
    assert_eq!(found["resources"][0]["array"], json!([{ "default": 3, "id": 1 }]));
    assert_eq!(found["resources"][1]["array"], json!([{ "default": 4, "id": null }]));
}

#[test]
fn opengl_has_loose_uniforms_and_counters_and_no_sets() {
    let text = "layout(location = 4) uniform mat4 m; layout(binding = 1, offset = 8) uniform atomic_uint n;";
    let expected = json!([
        { "name": "m", "kind": "uniform", "type": "mat4", "array": [], "set": null, "binding": null, "location": 4 },
        { "name": "n", "kind": "atomic_counter", "type": "atomic_uint", "array": [], "set": null, "binding": 1, "offset": 8 },
    ]);
    assert_eq!(reflect("a.frag", text, "--target-env opengl")["resources"], expected);
}

#[test]
fn auto_map_gives_the_numbers_of_the_whole_program() {
    let project = Project::new(&[
        ("a.vert", "#version 450\nuniform A { float a; };\nout vec2 p, q;\nvoid main() {}"),
        ("a.frag", "#version 450\nuniform sampler2D s;\nin vec2 q;\nvoid main() {}"),
    ]);
    for paths in ["a.frag", "."] {
        let found = project.run(&format!("reflect --format json --auto-map {paths}")).json();
        assert_eq!(found[0]["resources"][0]["binding"], 1);
        assert_eq!(found[0]["inputs"][0]["location"], 1);
    }
    let run = project.run("reflect a.frag");
    assert!(run.status == 1 && run.stderr.contains("has no binding"), "{}", run.stderr);
}

#[test]
fn the_human_format_lists_each_thing_with_its_place() {
    let text = "#version 450\nlayout(binding = 1) uniform sampler2D maps[2];
        layout(push_constant) uniform Push { layout(offset = 8) float time; };
        layout(location = 2) in Data { vec2 uv; } data;
        layout(location = 0, index = 1) out vec4 color;\nvoid main() {}";
    let project = Project::new(&[("a.frag", text)]);
    let expected = "\
a.frag: fragment shader
  Resources
    set 0, binding 1       sampler2D maps[2]: combined image sampler
  Push constants
                           Push: 12 bytes
      offset 8               float time
  Inputs
    location 2             Data data
                             vec2 uv
  Outputs
    location 0, index 1    vec4 color
";
    assert_eq!(project.run("reflect a.frag").text(), expected);
    assert_eq!(
        project.run("reflect --format short a.frag").text(),
        "a.frag: fragment shader, 1 resource, 12 bytes of push constants, 1 input, 1 output\n"
    );
}

#[test]
fn what_does_not_build_is_reported_and_left_out() {
    let project = Project::new(&[("a.frag", GOOD), ("b.frag", BAD), ("c.js", "")]);
    let run = project.run("reflect --format json .");
    assert_eq!((run.status, run.json().as_array().unwrap().len()), (1, 1));
    let run = project.run("reflect c.js");
    assert!(run.status == 2 && run.stderr.contains("only GLSL"), "{}", run.stderr);
}
