//! `layout` and `cost`, and the lints.

use serde_json::json;

use super::*;

fn with_block(members: &str) -> Project {
    Project::new(&[(
        "a.vert",
        &format!(
            "#version 450\nlayout(std140, binding = 0) uniform B {{ {members} }};\nvoid main() {{}}\n"
        ),
    )])
}

#[test]
fn a_vec3_wastes_a_quarter_of_its_room() {
    for (members, size, padding) in
        [("vec3 a, b, c;", 48, 12), ("vec3 a[100];", 1600, 400), ("vec4 a, b, c;", 48, 0)]
    {
        let block = &with_block(members).run("layout --format json a.vert").json()[0];
        assert_eq!(
            (&block["size"], &block["padding"]),
            (&json!(size), &json!(padding)),
            "{members}"
        );
    }
}

#[test]
fn json_has_strides_and_nested_members() {
    let text = "#version 450\nstruct K { int tag; vec2 ends[3]; };\nlayout(std430) buffer B { layout(row_major) mat3x2 m; K k[]; };";
    let ends =
        json!({ "name": "ends", "type": "vec2[3]", "offset": 8, "size": 24, "array_stride": 8 });
    assert_eq!(
        Project::new(&[("a.comp", text)]).run("layout --format json a.comp").json()[0]["members"],
        json!([
            { "name": "m", "type": "mat3x2", "offset": 0, "size": 32, "matrix_stride": 16, "row_major": true },
            { "name": "k", "type": "K[]", "offset": 32, "size": 0, "array_stride": 32,
              "members": [{ "name": "tag", "type": "int", "offset": 0, "size": 4 }, ends] },
        ])
    );
}

#[test]
fn the_map_shows_the_holes_and_the_best_order() {
    let run = with_block("float a; vec3 b; vec2 c; vec4 d[1000]; vec2 e;").run("layout a.vert");
    for line in [
        "0  aaaa .... .... ....",
        "32  cccc cccc .... ....",
        "(995 more rows)",
        "saves 32 bytes, for 16032: d, b, a, c, e",
    ] {
        assert!(run.text().contains(line), "{line} in {}", run.text());
    }
}

#[test]
fn a_layout_that_the_driver_chooses_is_called_so() {
    let project = Project::new(&[("a.vert", "#version 330\nuniform B { vec3 a; };")]);
    assert!(project.run("layout a.vert").text().contains("the driver chooses"));
    assert_eq!(project.run("layout --format json a.vert").json()[0]["chosen_by_driver"], true);
}

#[test]
fn rust_types_compile_whatever_the_names() {
    let text = "#version 450\n#extension GL_EXT_scalar_block_layout : require\nstruct Self { double fn; float _padding; };
        layout(scalar) buffer Padded { Self self[2]; float type; Self u8; vec3 rest[]; };
        layout(std140) uniform core { Self match; float _padding[2]; mat3 type_; };";
    let project = Project::new(&[("a.comp", text)]);
    project.write("a.rs", project.run("layout --emit rust a.comp").stdout);
    let rustc = Run::of(Command::new("rustc").current_dir(&project.0).args([
        "--edition=2024",
        "--crate-type=lib",
        "--emit=metadata",
        "-Dwarnings",
        "a.rs",
    ]));
    assert_eq!((rustc.status, &*rustc.stderr), (0, ""));
}

fn emitted(project: &Project, arguments: &str) -> String {
    String::from_utf8(project.run(&format!("layout --emit {arguments}")).stdout).unwrap()
}

/// The names of the types that `layout --emit rust` gives, sorted.
fn type_names(project: &Project, paths: &str) -> Vec<String> {
    let types = emitted(project, &format!("rust {paths}"));
    let names =
        types.lines().filter_map(|line| line.strip_prefix("pub struct ")?.strip_suffix(" {"));
    let mut names: Vec<_> = names.map(str::to_owned).collect();
    names.sort();
    names
}

fn with_params(members: &str) -> String {
    format!(
        "#version 450\nstruct Tap {{ {members} }};\nlayout(push_constant) uniform Params {{ Tap tap; }};"
    )
}

#[test]
fn types_that_share_a_name_are_named_after_their_files_in_any_order() {
    let (one, two) = (with_params("float a;"), with_params("int b;"));
    let project = Project::new(&[
        ("blur.comp", &one),
        ("same.comp", &one),
        ("sharpen-2.comp", &two),
        ("blur.frag", &two),
        ("post/blur.comp", &two),
    ]);
    let expected = ["Params_blur", "Params_sharpen_2", "Tap_blur", "Tap_sharpen_2"];
    for paths in ["blur.comp same.comp sharpen-2.comp", "sharpen-2.comp same.comp ./blur.comp"] {
        assert_eq!(type_names(&project, paths), expected);
        let header = emitted(&project, &format!("c {paths}"));
        let tap = "For blur.comp:3, same.comp:3.\ntypedef struct Tap_blur {\n    float a;";
        assert!(header.contains(tap), "{header}");
    }
    assert_eq!(type_names(&project, "blur.comp same.comp"), ["Params", "Tap"]);
    assert_eq!(
        type_names(&project, "blur.comp blur.frag")[..2],
        ["Params_blur_comp", "Params_blur_frag"]
    );
    assert_eq!(
        type_names(&project, "post/blur.comp blur.comp")[..2],
        ["Params_blur_comp", "Params_post_blur_comp"]
    );
}

#[test]
fn a_file_name_cannot_end_a_comment() {
    let project = Project::new(&[
        ("a*/b.comp", &with_params("float a;")),
        ("c\nd.comp", &with_params("int b;")),
    ]);
    let types = emitted(&project, "ts .");
    assert!(types.contains("For a*\\/b.comp:3. */\nexport interface Params_b {"), "{types}");
    assert!(types.contains("For c\\nd.comp:3. */\nexport interface Params_c_d {"), "{types}");
}

const WASTEFUL: &str = "#version 450
layout(std140) uniform B { float a; vec4 b; float c; vec3 points[2]; };
out float first, second;
uniform dvec4 wide; uniform int i; uniform vec4 v, baseColor;
void main() {
    first = v.wzyx.wzyx[i] + float(wide.wzyx) + v.zyx.yx.x;
    gl_Position.xyz = vec3(v.z, v[1], (v).x) + baseColor.xyz; // kept
    gl_Position.xy = vec2(v.x, /* why */ v.y) + v.xyzw.xy; // swizzle: allow(redundant-swizzle)
}
";

#[test]
fn advice_on_cost_is_given_only_when_asked_for() {
    let project = Project::new(&[("a.vert", WASTEFUL)]);
    assert_eq!(project.check("a.vert"), NOTHING);
    let found = project.check("--warn cost,style a.vert");
    assert_eq!(
        found
            .iter()
            .map(|it| it.replace("a.vert:", "").replace(" warning", ""))
            .collect::<Vec<_>>(),
        [
            "2 block-padding",
            "2 vec3-array",
            "3 packable-varyings",
            "6 runtime-vector-index",
            "6 redundant-swizzle",
            "6 wide-shuffle",
            "6 redundant-swizzle",
            "7 constructor-swizzle",
            "7 swizzle-letters",
            "8 constructor-swizzle",
        ]
    );
}

#[test]
fn fixes_keep_comments_and_move_no_member() {
    let project = Project::new(&[("a.vert", WASTEFUL)]);
    project.run("check --fix --warn cost,style a.vert");
    let expected = WASTEFUL
        .replace("v.wzyx.wzyx[i] + float(wide.wzyx) + v.zyx.yx.x", "v[i] + float(wide.wzyx) + v.y")
        .replace("vec3(v.z, v[1], (v).x) + baseColor.xyz", "v.zyx + baseColor.rgb");
    assert_eq!(String::from_utf8(project.read("a.vert")).unwrap(), expected);
}

#[test]
fn cost_counts_free_swizzles_and_slots() {
    let project = Project::new(&[(
        "a.vert",
        "#version 330\nout float a, b, c, d;\nvoid main() { gl_Position.xy = gl_Position.zw; }",
    )]);
    let report = &project.run("cost --format json a.vert").json()[0];
    assert_eq!(
        (&report["free_swizzles"], &report["outputs"]),
        (&json!(2), &json!({ "locations": 4, "rows": 1, "needed": 1 }))
    );
}

#[test]
fn cost_counts_the_nodes_of_a_material_s_swizzles() {
    let text = "uniform float4 Tint = float4(1, 1, 1, 1);\nexport float4 Swap() { return (Tint * 2.0).zwxy; }";
    let swizzle = &Project::new(&[("MF_Swap.dss", text)])
        .run("cost --format json MF_Swap.dss")
        .json()[0]["swizzles"][0];
    assert_eq!(
        [&swizzle["selector"], &swizzle["nodes"], &swizzle["optimized"]],
        [&json!("zwxy"), &json!(7), &json!(3)]
    );
}

#[test]
fn a_layout_that_only_vulkan_allows_shows_the_target() {
    let project = Project::new(&[(
        "a.vert",
        "#version 450\nlayout(binding = 500) uniform B { layout(offset = 16) float a; };",
    )]);
    assert_eq!(project.check("a.vert"), NOTHING);
    assert_eq!(project.errors("--target-env opengl a.vert"), ["a.vert:2", "a.vert:2"]);
}

const WATER: &str = "import { ShaderMaterial } from 'three';
export const waterMaterial = new ShaderMaterial({ vertexShader: `uniform float time;
varying vec2 vCoord; varying float vDepth;
void main() { vCoord = uv; vDepth = time; gl_Position = modelMatrix[0]; }`,
fragmentShader: `uniform float time; uniform sampler2D map; uniform vec2 spots[2];
varying vec2 vCoord; varying float vDepth;
void main() { gl_FragColor = vec4(vCoord, vDepth, time); }` });
";

#[test]
fn typescript_gets_a_type_for_the_uniforms_of_a_material() {
    let run = Project::new(&[("a.js", WATER)]).run("layout --emit ts a.js");
    let code = run.text().lines().filter(|line| !line.is_empty() && !line.trim().starts_with('/'));
    assert_eq!(
        code.collect::<Vec<_>>(),
        [
            "import type * as THREE from \"three\";",
            "export type WaterUniforms = {",
            "  map: { value: THREE.Texture | null };",
            "  spots: { value: Array<THREE.Vector2> | Float32Array };",
            "  time: { value: number };",
            "};",
        ]
    );
}

#[test]
fn two_stages_that_no_script_pairs_get_one_type() {
    let project = Project::new(&[
        ("package.json", r#"{"dependencies": {"three": "*"}}"#),
        ("sea/vertex.glsl", "uniform float swell; void main() { gl_Position = vec4(swell); }"),
        ("sea/fragment.glsl", "uniform bool foam; void main() { gl_FragColor = vec4(foam); }"),
    ]);
    let run = project.run("layout --emit ts .");
    assert_eq!(run.text().matches("export type").count(), 1);
    assert!(["SeaUniforms", "swell:", "foam:"].iter().all(|it| run.text().contains(it)));
}

#[test]
fn cost_advises_only_what_pack_would_do() {
    let project = Project::new(&[("a.js", WATER)]);
    assert!(project.run("cost a.js").text().contains("save no rows on WebGL"));
    project.write("b.js", "source.replace('/* end */', 'gl_FragColor.a = vDepth;');");
    assert!(!project.run("cost a.js").text().contains("packable-varyings"));

    let project = Project::new(&[("a.vert", WASTEFUL)]);
    let advice = "`swizzle pack` joins";
    assert!(!project.run("cost a.vert").text().contains(advice));
    project.write("a.frag", "#version 450\nin float first, second;\nvoid main() {}\n");
    assert!(project.run("cost a.vert").text().contains(advice));
}
