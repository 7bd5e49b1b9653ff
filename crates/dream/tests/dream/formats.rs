//! The output formats, and the placing of nodes.

use swizzle_graph::Format;

use crate::{asset, material, shader};

pub const ALL: [Format; 4] = [Format::Json, Format::T3d, Format::Python, Format::Svg];

#[test]
fn awkward_text_stays_text() {
    let text = shader("Color = S;")
        .replace("float S;", r#"float S = 1e-9 [ParameterName="a\"b\\c\n<d>"];"#);
    let [json, t3d, python, svg] = ALL.map(|format| asset(&text).emit(format).0);
    assert!([json, t3d.clone(), python].iter().all(|output| output.contains(r#""a\"b\\c\n<d>""#)));
    assert!(svg.contains("a&#34;b\\c\n&#60;d&#62;"));
    assert!(t3d.contains("DefaultValue=0.000000001\n"));
}

#[test]
fn line_ends_and_a_byte_order_mark_change_nothing() {
    let clean = "/// @custom\nfloat F(float x) {\n  return x;\n}\n".to_owned()
        + &material("#pragma region A\nm.Opacity = F(S);\n#pragma endregion");
    for saved in
        [clean.replace('\n', "\r\n"), clean.replace('\n', "\r"), format!("\u{feff}{clean}")]
    {
        assert_eq!(
            ALL.map(|format| asset(&saved).emit(format)),
            ALL.map(|format| asset(&clean).emit(format))
        );
    }
}

#[test]
fn a_format_says_what_it_leaves_to_the_user() {
    let made = asset(&material("m.ClearCoat = S;"));
    assert!(made.emit(Format::T3d).1[0].0.contains("MakeMaterialAttributes"));
    assert!(made.emit(Format::Python).1[0].0.contains("can't connect CustomData0"));
}

/// The left, top, right and bottom of each rectangle of a class.
fn rectangles(svg: &str, class: &str) -> Vec<[i32; 4]> {
    let opening = format!("<rect class=\"{class}\" ");
    let rectangles = svg.split(&opening).skip(1).map(|rest| {
        let numbers: Vec<i32> =
            rest.split('"').skip(1).step_by(2).take(4).map(|n| n.parse().unwrap()).collect();
        [numbers[0], numbers[1], numbers[0] + numbers[2], numbers[1] + numbers[3]]
    });
    rectangles.collect()
}

#[test]
fn nodes_never_overlap_and_a_region_holds_only_its_own() {
    let step = |i| {
        format!(
            "#pragma region R\nfloat4 v{i} = lerp(v{}.zwxy, v{}, S + {i});\n#pragma endregion\n",
            i - 1,
            i / 2
        )
    };
    let made = asset(&material(&format!(
        "float4 v0 = V;\n{}m.Normal = v30.xyz;",
        (1..=30).map(step).collect::<String>()
    )));
    let svg = made.emit(Format::Svg).0;
    let (nodes, regions) = (rectangles(&svg, "node"), rectangles(&svg, "region"));
    let overlap =
        |a: &[i32; 4], b: &[i32; 4]| a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];
    for (node, place) in made.graph.nodes.as_slice().iter().zip(&nodes) {
        assert_eq!(nodes.iter().filter(|other| overlap(place, other)).count(), 1);
        let holders: Vec<_> =
            (0..regions.len()).filter(|&region| overlap(place, &regions[region])).collect();
        assert_eq!(holders, Vec::from_iter(node.region.map(|region| region.index())));
        assert!(node.inputs.iter().all(|input| nodes[input.wire.node.index()][2] < place[0]));
    }
}

#[test]
fn a_layout_places_its_nodes() {
    let text = "#pragma layout(Node, Var = \"a\", X = 120, Y = -40)\n".to_owned()
        + &material("float a = abs(S); m.Opacity = a;");
    assert!(asset(&text).emit(Format::Python).0.contains("MaterialExpressionAbs, 120, -40"));
}
