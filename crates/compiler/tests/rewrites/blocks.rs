//! Which declarations are views of one buffer.

use crate::{Files, Workspace, assert_packed_away, assert_readers_keep, shader};

const MEMBERS: &str = "float clock; vec4 wind; float gust;";
const WEATHER: &Files = &[(
    "shaders/grass.vert",
    "#version 450\nlayout(std140, binding = 2) uniform Weather { float clock; vec4 wind; float gust; };\n\
     void main() { gl_Position = wind * clock * gust; }\n",
)];

fn view(name: &str, binding: u32, members: &str) -> String {
    format!("layout(std140, binding = {binding}) uniform {name} {{ {members} }};")
}

#[test]
fn a_shorter_or_renamed_view_keeps_the_order() {
    for declaration in [
        view("Weather", 2, "float clock; vec4 wind;"),
        view("Forecast", 5, "float clock; vec4 wind;"),
        view("Forecast", 2, "float clock;"),
        view("Forecast", 2, "float time; vec4 breeze;"),
        view("Weather", 5, "float time; vec4 breeze;"),
    ] {
        for path in ["shaders/sky/cloud.comp", "outside/cloud.comp"] {
            let reader = shader(&declaration, "");
            assert_readers_keep(WEATHER, MEMBERS, &[(path, &reader)], &format!("{path}:2"));
        }
        let inactive = shader(&format!("#ifdef WINDY\n{declaration}\n#endif"), "");
        assert_readers_keep(WEATHER, MEMBERS, &[("cloud.comp", &inactive)], "cloud.comp:3");
    }
}

#[test]
fn a_view_that_is_longer_under_a_define_keeps_the_order() {
    let members = "mat4 model; float clock; vec4 wind; float gust;";
    let whole = shader(&view("Weather", 2, members), "");
    let files = [("shaders/grass.vert", &*whole)];
    let short = shader(&view("Model", 2, "mat4 model;"), "");
    assert_packed_away(&files, members, &[("shaders/cloud.comp", &short)]);
    let longer = shader(&view("Model", 2, "mat4 model;\n#ifdef WINDY\nfloat time;\n#endif\n"), "");
    assert_readers_keep(&files, members, &[("shaders/cloud.comp", &longer)], "cloud.comp:2");
}

#[test]
fn a_declaration_that_cannot_change_keeps_the_order() {
    let declaration = view("Weather", 2, MEMBERS);
    let (sound, broken) = (shader(&declaration, ""), shader(&declaration, "oops;"));
    assert_readers_keep(WEATHER, MEMBERS, &[("outside/a.comp", &sound)], "outside/a.comp:2");
    assert_readers_keep(WEATHER, MEMBERS, &[("shaders/a.comp", &broken)], "shaders/a.comp:2");
    let host = format!("auto source = \"#version 450\\nuniform Weather {{ {MEMBERS} }};\";");
    assert_readers_keep(WEATHER, MEMBERS, &[("src/main.cpp", &host)], "src/main.cpp:1");
}

#[test]
fn other_buffers_keep_nothing() {
    for name in ["Material", "Weather"] {
        let other = view(name, 2, "vec4 albedo; float gloss;");
        for declaration in [format!("#ifdef LIT\n{other}\n#endif"), other] {
            let stranger = ("shaders/lit/a.frag", &*shader(&declaration, ""));
            assert_packed_away(WEATHER, MEMBERS, &[stranger]);
        }
    }
}

#[test]
fn whole_views_under_other_block_names_change_together() {
    let second = shader(&view("Forecast", 5, MEMBERS), "");
    let workspace = Workspace::new([WEATHER[0], ("shaders/sky/cloud.comp", &second)]);
    let plan = workspace.pack(&["shaders"]);
    assert_eq!(Vec::from_iter(plan.blocks.iter().map(|it| &*it.name)), ["Weather", "Forecast"]);
    for path in [WEATHER[0].0, "shaders/sky/cloud.comp"] {
        assert!(workspace.text(path).contains("vec4 wind; float clock; float gust;"), "{path}");
    }
}

#[test]
fn a_block_in_an_include_changes_if_all_its_includers_can() {
    let members = "vec3 wind; vec4 tint; float gust;";
    let header =
        format!("#ifndef WEATHER\n#define WEATHER\n{}\n#endif\n", view("Weather", 2, members));
    let user = shader("#include \"/shaders/weather.glsl\"", "wind * gust;");
    let files =
        [("shaders/weather.glsl", &*header), ("shaders/a.vert", &user), ("shaders/b.comp", &user)];
    let workspace = Workspace::new(files);
    workspace.pack(&["shaders"]);
    assert!(workspace.text("shaders/weather.glsl").contains("{ vec4 wind_gust; vec4 tint; }"));
    assert!(workspace.text("shaders/b.comp").contains("wind_gust.xyz * wind_gust.w;"));
    let inactive = shader("#ifdef WINDY\n#include \"weather.glsl\"\n#endif", "");
    let unresolved = shader("#include <weather.glsl>", "gust;");
    for (path, text, place) in [
        ("outside/c.comp", &*user, "outside/c.comp"),
        ("shaders/c.comp", &inactive, "shaders/c.comp"),
        ("shaders/c.comp", &unresolved, "shaders/c.comp"),
        ("src/main.rs", "const HEAD: &str = include_str!(\"weather.glsl\");", "src/main.rs:1"),
    ] {
        assert_readers_keep(&files, members, &[(path, text)], place);
    }
    let workspace = Workspace::new(files);
    let left_alone = workspace.pack(&["shaders/a.vert", "shaders/b.comp"]).left_alone;
    assert_eq!(workspace.text("shaders/weather.glsl"), header);
    assert!(
        left_alone.iter().any(|it| it.reason.contains("not among the files")),
        "{left_alone:?}"
    );
}

#[test]
fn a_member_keeps_its_name_for_whoever_may_use_it() {
    let block = view("Weather", 2, "vec3 wind; float gust;");
    let text = shader(&block, "");
    let files = [("shaders/grass.vert", &*text)];
    let host = "glGetUniformIndices(program, 1, {\"Weather.gust\"}, indices);";
    assert_readers_keep(&files, "float gust;", &[("main.cpp", host)], "main.cpp:1");
    // The host may put a file without a `main` in front of any other.
    let head = format!("#version 450\n{block}");
    assert_readers_keep(&files, "float gust;", &[("shaders/head.glsl", &head)], "head.glsl");
}

#[test]
fn a_member_that_invocations_write_is_not_fused() {
    let block = "layout(std430, binding = 0) buffer Grid { uvec3 size; uint count; };";
    let reading = shader(block, "size * count;");
    // A store to `size_count.xyz` may be a load and a store of all four lanes.
    let files = [("shaders/a.comp", &*reading)];
    for body in ["size = uvec3(1);", "size.x++;", "atomicAdd(count, 1u);"] {
        let writing = ("shaders/b.comp", &*shader(block, body));
        assert_readers_keep(&files, "uint count;", &[writing], "b.comp:2");
    }
}

#[test]
fn an_array_that_a_specialization_constant_sizes_stays_last() {
    let block = view("Lamps", 0, "float gain; vec4 sky; float bias; vec4 lamps[COUNT];");
    let text = shader(&format!("layout(constant_id = 0) const int COUNT = 1;\n{block}"), "");
    let workspace = Workspace::new([("a.comp", text)]);
    workspace.pack(&["a.comp"]);
    assert!(
        workspace.text("a.comp").contains("vec4 sky; float gain; float bias; vec4 lamps[COUNT];")
    );
}
