//! The nodes that each part of the language becomes.

use swizzle_dream::{FileKind, Options};
use swizzle_graph::catalog::{Catalog, Namespace};
use swizzle_graph::{Asset, AssetKind, Kind, Property};

use crate::{asset, census, codes, compile, compile_with, material, shader};

fn property(asset: &Asset, class: &str, name: &str) -> Property {
    let node = asset.graph.nodes.as_slice().iter().find(|node| node.kind.class_name() == class);
    node.unwrap().kind.expression().get(name).unwrap().clone()
}

fn code(text: &str) -> String {
    let Property::Text(code) = property(&asset(text), "Custom", "Code") else { panic!() };
    code.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn statements_and_built_ins_give_their_nodes() {
    for (body, nodes) in [
        ("m.Opacity = S * 2 + S * 2;", "1 Add, 1 Constant, 1 Multiply, 1 ScalarParameter"),
        ("float unread = sin(S); m.Opacity = 1 << 2;", "1 Constant"),
        (
            "for (int i = 0; i < 9; i++) { if (i == 2) break; m.Opacity = S + i; }",
            "1 Add, 1 Constant, 1 ScalarParameter",
        ),
        (
            "float a = S; do { a = abs(a); } while (false); m.Opacity = a;",
            "1 Abs, 1 ScalarParameter",
        ),
        ("float w[] = {1, S}; m.Opacity = w[1];", "1 ScalarParameter"),
        ("m.Opacity = S > 1 ? S : 0;", "2 Constant, 1 If, 1 ScalarParameter"),
        ("m.Opacity = fwidth(S);", "2 Abs, 1 Add, 1 DDX, 1 DDY, 1 ScalarParameter"),
        ("m.Opacity = clamp(S, Max = 2, Min = S);", "1 Clamp, 1 Constant, 1 ScalarParameter"),
        (
            "m.Normal = reflect(V.xyz, V.xyz);",
            "1 DotProduct, 2 Multiply, 1 Subtract, 1 VectorParameter",
        ),
        (
            "m.Opacity = UE.Lerp(A = 0, B = S, Alpha = 0.5);",
            "1 LinearInterpolate, 1 ScalarParameter",
        ),
        (
            "m.Normal = T.SampleLevel(V.xy, S).rgb;",
            "1 ComponentMask, 1 ScalarParameter, 1 TextureObjectParameter, 1 TextureSample, 1 VectorParameter",
        ),
        ("float4 c = UE.VertexColor(); m.Normal = c.rgb * c.a;", "1 Multiply, 1 VertexColor"),
        (
            "m.FrontMaterial = S > 0 ? Substrate.Slab() : Substrate.Slab(Roughness = S);",
            "2 Constant, 1 If, 1 ScalarParameter, 1 SubstrateSelect, 2 SubstrateSlabBSDF",
        ),
    ] {
        assert_eq!(census(&asset(&material(body)).graph), nodes, "{body}");
    }
}

#[test]
fn sine_takes_cycles() {
    assert_eq!(
        property(&asset(&material("m.Opacity = sin(0.25);")), "Constant", "R"),
        Property::float(1.0)
    );
}

#[test]
fn structs_and_helpers_leave_no_nodes() {
    let text = "struct Pair { float a; float2 b; };\nPair Swap(Pair p, out float old) { old = p.a; p.a = p.b.y; return p; }\n".to_owned()
        + &material("Pair p = { S, float2(1, 2) }; float old; m.Opacity = Swap(p, old).a; m.Roughness = old;");
    assert_eq!(census(&asset(&text).graph), "1 Constant, 1 ScalarParameter");
}

#[test]
fn a_layer_reads_and_writes_attributes() {
    let layer = asset(
        "/// @layer\nexport void L(inout material m) { m.Roughness = m.Metallic + m.Specular; }",
    );
    assert_eq!(layer.kind, AssetKind::Layer);
    assert_eq!(
        census(&layer.graph),
        "1 Add, 1 BreakMaterialAttributes, 1 FunctionInput, 1 FunctionOutput, 1 SetMaterialAttributes"
    );
}

#[test]
fn directives_and_metadata_reach_the_parameter() {
    let modern = asset(
        "/// @name My Gain @group A|B @slider 0 2\nuniform float G = 1;\nexport float F() { return G; }",
    );
    let legacy = asset(
        "ShaderFunction(Name=\"F\") { Outputs { float Result; } Graph { Result = G; }
         Properties { Group(\"A\") { Group(\"B\") { float G = 1 [ParameterName=\"My Gain\"; Slider(0, 2)]; } } } }",
    );
    assert_eq!(modern.graph.nodes.as_slice()[0].kind, legacy.graph.nodes.as_slice()[0].kind);
    assert_eq!(property(&modern, "ScalarParameter", "SliderMax"), Property::float(2.0));
}

#[test]
fn each_spelling_of_a_reference_names_the_same_asset() {
    for reference in [
        "Path(Game, \"T/X\")",
        "Path(\"Game/T\", \"X\")",
        "\"/Game/T/X\"",
        "/Script/Engine.Texture2D'/Game/T/X.X'",
    ] {
        let text = shader("Color = SampleTexture2D(T, 0);")
            .replace("D T;", &format!("D T = {reference};"));
        assert_eq!(
            property(&asset(&text), "TextureObjectParameter", "Texture"),
            Property::Asset("/Game/T/X.X".into())
        );
    }
}

#[test]
fn hlsl_is_embedded_with_what_it_calls() {
    let functions = "Namespace(Name=\"N\") { Function Half(float x, out float y) { y = mix(0, x, 0.5); } }
                     Function float Twice(Texture2D t, float x) { float h; N::Half(x, h); return t.Sample(h).r; }";
    assert_eq!(
        code(&(functions.to_owned() + &shader("Color = Twice(T, S);"))),
        "struct generated_wrapper_Twice { float DreamShaderFn_N_Half(float x) { float y = (float)0; y = lerp(0, x, 0.5); return y; } }; \
         generated_wrapper_Twice __ds_wrapper; float h; h = __ds_wrapper.DreamShaderFn_N_Half(x); return Texture2DSample(t, tSampler, h).r;"
    );
}

#[test]
fn a_node_call_in_hlsl_becomes_an_input() {
    let text = "/// @custom\nfloat F(float k) { return UE.Sine(Input = k) + UE.TexCoord(0).x; }\n"
        .to_owned()
        + &material("m.Opacity = F(S);");
    assert_eq!(code(&text), "return _ds_F_UE0 + _ds_F_UE1.x;");
    assert_eq!(
        census(&asset(&text).graph),
        "1 Custom, 1 ScalarParameter, 1 Sine, 1 TextureCoordinate"
    );
}

#[test]
fn the_preprocessor_cuts_lines_but_not_hlsl() {
    let text = "#define N 3\n#if N * 2 > 5 && GIVEN == \"a\" || 1 / 0\n/// @custom\nfloat F() {\n#if X\nreturn 1;\n#endif\n}\n#else\n}} $\n#endif\n".to_owned()
        + &material("m.Opacity = F();");
    let defines = [("GIVEN".into(), "a".into())];
    let output = compile_with(&text, &Options { defines: &defines, ..Options::default() }, &[]).0;
    assert!(
        matches!(property(&output.assets[0], "Custom", "Code"), Property::Text(code) if code.contains("#if X"))
    );
}

#[test]
fn a_header_is_read_once_and_serves_both_syntaxes() {
    let headers = [
        ("a.dsh", "#include \"b.dsh\"\nfloat A(float x) { return B(x); }"),
        ("b.dsh", "Function float B(float x) { return x; }"),
    ];
    let legacy = Options { kind: FileKind::Legacy, ..Options::default() };
    let text = "import \"a\"; import 'b.dsh'\n".to_owned() + &shader("Color = A(S);");
    assert_eq!(
        census(&compile_with(&text, &legacy, &headers).0.assets[0].graph),
        "1 Custom, 1 ScalarParameter"
    );
    let cycle =
        compile_with("#include \"a.dsh\"", &Options::default(), &[("a.dsh", "#include \"a.dsh\"")])
            .0;
    assert_eq!(codes(&cycle), "DSH4211");
}

#[test]
fn a_catalog_adds_nodes_and_attributes() {
    let text = material("m.Ink = UE.Toon(Level = S, Style = Flat);");
    assert_eq!(codes(&compile(&text)), "DSH5200 DSH5210");
    let catalog = Catalog::from_json(
        r#"{"schema": "dreamshader-builtin-catalog", "version": 1, "materialAttributes": [{"name": "Ink", "type": "Float4"}],
            "expressions": [{"shortName": "Toon", "inputs": [{"name": "Level", "type": "Float1"}], "outputs": [{"type": "Float4"}],
                             "properties": [{"name": "Style", "type": "Enum", "enumValues": ["Flat"]}]}]}"#,
    );
    let output =
        compile_with(&text, &Options { catalog: &catalog.unwrap(), ..Options::default() }, &[]).0;
    assert_eq!(census(&output.assets[0].graph), "1 ScalarParameter, 1 Toon");
    assert!(Catalog::from_json("{}").is_err());
}

#[test]
fn every_stock_node_can_be_called_and_written_out() {
    let catalog = Catalog::default();
    for namespace in [Namespace::Ue, Namespace::Substrate] {
        for name in catalog.names(namespace) {
            let mut made = asset(&material(&format!("{}.{name}();", namespace.name())));
            let class = catalog.find(namespace, name).unwrap();
            let kind = Kind::Expression(swizzle_graph::Expression::new(class).into());
            made.graph.nodes.push(swizzle_graph::Node {
                kind,
                inputs: Default::default(),
                width: 0,
                region: None,
            });
            crate::formats::ALL
                .iter()
                .for_each(|&format| assert!(made.emit(format).0.contains(&*class.name)));
        }
    }
}
