//! What a swizzle may be, and the nodes that it becomes.

use swizzle_core::{LetterSet, Swizzle};
use swizzle_dream::Options;

use crate::{asset, census, compile, compile_with, complaints, material, shader};

#[test]
fn a_material_of_each_kind_of_swizzle_has_twelve_nodes() {
    let graph = "vec3 Kept = V.rgb; vec3 Turned = V.bgr; float Last = V.a; vec2 Twice = Last.rr;
                 Color = Kept + Turned * Last + vec3(Twice, 0.0);";
    assert_eq!(
        census(&asset(&shader(graph)).graph),
        "2 Add, 4 AppendVector, 3 ComponentMask, 1 Constant, 1 Multiply, 1 VectorParameter"
    );
}

#[test]
fn all_swizzles_of_four_lanes_cost_the_known_totals() {
    let totals = |head: &str, parameter: &str| {
        let costs = Swizzle::all(4).map(|swizzle| {
            let (width, letters) = (swizzle.width(), swizzle.spelled(LetterSet::Xyzw));
            let text =
                format!("{head} export float{width} F({parameter}) {{ return V.{letters}; }}");
            let options = Options { measures_swizzles: true, ..Options::default() };
            let mut output = compile_with(&text, &options, &[]).0;
            let graph = output.assets.remove(0).graph;
            let counts = [graph.shuffle_count(), graph.optimized().shuffle_count()];
            let cost = output.swizzles[0].cost;
            assert_eq!([cost.default as usize, cost.optimized as usize], counts, "{text}");
            counts
        });
        costs.fold([0, 0], |sum, cost| [sum[0] + cost[0], sum[1] + cost[1]])
    };
    assert_eq!(totals("", "float4 V"), [1757, 1323]);
    assert_eq!(totals("uniform float4 V;", ""), [1543, 851]);
}

#[test]
fn each_case_of_lowering_gives_its_nodes() {
    for (graph, nodes) in [
        ("Color = vec4(1, 2, 3, 4).yxw;", "1 Constant3Vector"),
        ("Color = V.rgb + V.r;", "1 Add, 1 VectorParameter"),
        ("Color = V.RGB + V.XyZ;", "1 Add, 1 VectorParameter"),
        ("Color = V.rga;", "1 ComponentMask, 1 VectorParameter"),
        ("Color = V.gba.gb.r;", "1 ComponentMask, 1 VectorParameter"),
        ("Color = V.ggg + V.yyy;", "1 Add, 2 AppendVector, 1 ComponentMask, 1 VectorParameter"),
        ("Color = S.xxx;", "2 AppendVector, 1 ScalarParameter"),
        ("Color = V;", "1 VectorParameter"),
        ("Color = V * S;", "1 ComponentMask, 1 Multiply, 1 ScalarParameter, 1 VectorParameter"),
        ("Color = UE.CameraVector().rgb;", "1 CameraVectorWS, 1 ComponentMask"),
        ("Color = UE.VertexColor().a;", "1 VertexColor"),
        ("Color = UE.TexCoord().x;", "1 ComponentMask, 1 TextureCoordinate"),
        (
            "Color = SampleTexture2D(T, 0.5).rgb;",
            "1 Constant, 1 TextureObjectParameter, 1 TextureSample",
        ),
    ] {
        assert_eq!(census(&asset(&shader(graph)).graph), nodes, "{graph}");
    }
    let identity = asset(&material("m.Normal = UE.CameraVector().rgb;"));
    assert_eq!(census(&identity.graph), "1 CameraVectorWS");
}

#[test]
fn a_chain_counts_lanes_from_the_swizzled_value() {
    let graph = asset(&shader("Color = V.ga.g;")).graph;
    assert_eq!(graph.nodes.as_slice()[1].kind, swizzle_graph::Kind::Mask(Swizzle::lane(3)));
}

#[test]
fn what_is_no_swizzle_is_refused() {
    for (value, code) in [
        ("V.st", "DSH4230"),
        ("V.uv", "DSH4230"),
        ("V.xg", "DSH4230"),
        ("V.xyzwx", "DSH4230"),
        ("V.xy.z", "DSH4230"),
        ("S.yz", "DSH4230"),
        ("V.ga.b", "DSH4230"),
        ("V.(x)", "DSH2161"),
        ("V[0]", "DSH2202"),
        ("T.rgb", "DSH4206"),
        ("Substrate.Unlit().r", "DSH4207"),
        ("UE.ScreenPosition().x", "DSH5201"),
    ] {
        assert_eq!(complaints(&shader(&format!("Color = {value};"))), code, "{value}");
    }
    assert_eq!(complaints(&material("float2 p = 0; p.xx = 1;")), "DSH4230");
}

#[test]
fn a_member_of_a_function_without_a_result_names_an_output() {
    let source = |output, member| {
        format!("Function F(float x, out vec3 {output}) {{ {output} = x; }}")
            + &shader(&format!("Color = F(S).{member};"))
    };
    assert_eq!(complaints(&source("all", "r")), "DSH5280");
    assert_eq!(census(&asset(&source("r", "r")).graph), "1 Custom, 1 ScalarParameter");
}

#[test]
fn the_message_points_at_the_letter_and_offers_the_edit() {
    let text = material("m.BaseColor = V.xgz;");
    let found = compile(&text).diagnostics.remove(0);
    assert_eq!((found.span.start as usize - 1, found.span.len()), (text.find("gz").unwrap(), 1));
    assert_eq!(found.fix.unwrap().edits[0].text, "xyz");
}

#[test]
fn optimizing_sees_through_constructors_and_chains() {
    for (body, nodes) in [
        ("m.BaseColor = float3(V.x, V.y, V.z);", "1 VectorParameter"),
        ("m.BaseColor = V.bgr.bgr;", "1 VectorParameter"),
        ("m.BaseColor = float3(S, 0, 1);", "1 AppendVector, 1 Constant2Vector, 1 ScalarParameter"),
        ("m.Opacity = float3(S, V.xy).x;", "1 ScalarParameter"),
    ] {
        assert_eq!(census(&asset(&material(body)).graph.optimized()), nodes, "{body}");
    }
}
