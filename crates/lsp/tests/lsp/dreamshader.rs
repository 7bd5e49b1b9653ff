use crate::client::{Editor, has, strings};

const HEADER: (&str, &str) =
    ("Util.dsh", "float3 Lift(float3 Color, float Amount) { return Color + Amount; }\n");

fn modern_text(body: &str) -> String {
    format!(
        "#include \"Util.dsh\"\n/// @desc 颜色 😀\nuniform float4 Tint = float4(1, 0, 0, 1);\n\
         export void M(inout material m) {{\n    float2 uv = UE.TexCoord(0);\n    {body}\n}}\n"
    )
}

fn modern(body: &str) -> Editor {
    let mut editor = Editor::with(&[HEADER]);
    editor.open("M.dss", &modern_text(body));
    editor
}

fn legacy(body: &str) -> Editor {
    let head = "Shader(Name=\"M\") {\nProperties = { vec3 Tint = vec3(1, 0, 0); }\nOutputs = { vec3 Color; Base.BaseColor = Color; }";
    Editor::on(
        "M.dsm",
        &format!("{head}\nGraph = {{\nvec2 uv = UE.TexCoord(Index=0);\n{body}\n}}\n}}\n"),
    )
}

#[test]
fn errors_have_upstream_codes_and_follow_an_edited_header() {
    let mut editor = modern("/* 😀 */ m.Roughness = uv.z; m.BaseColor = Lift(Tint.rgb, 1);");
    assert_eq!(editor.errors("M.dss"), ["z"]);
    has(&strings(&editor.diagnostics("M.dss"), "code")[0], &["DSH"]);
    editor.open(HEADER.0, HEADER.1).replace(HEADER.0, "Lift", "Raise");
    assert_eq!(editor.errors("M.dss"), ["z", "Lift"]);
    assert_eq!(legacy("Color = Tnit;").errors("M.dsm"), ["Tnit"]);
}

#[test]
fn hover_gives_types_and_what_a_swizzle_costs_in_nodes() {
    has(modern("m.BaseColor = Ti‸nt.rgb;").hover(), &["float4 Tint", "颜色 😀"]);
    has(modern("m.BaseColor = Tint.b‸gr;").hover(), &["float3 .bgr", "nodes", "-O"]);
    has(modern("m.Roughness = UE.Fre‸snel();").hover(), &["Fresnel(", "Normal"]);
    has(
        modern("m.Roughness = UE.Fresnel(Nor‸mal = Tint.rgb);").hover(),
        &["Normal", "A pin of `UE.Fresnel`"],
    );
    has(legacy("Color = u‸v.xyx;").hover(), &["uv"]);
}

#[test]
fn completion_offers_nodes_pins_attributes_names_and_letters() {
    for editing in [modern, legacy] {
        editing("float t = UE.‸").offers(&["Fresnel", "Time"], &["uv", "lerp"]);
        editing("float t = UE.Fresnel(‸").offers(&["Normal", "Exponent", "uv"], &[]);
        editing("float t = uv.‸").offers(&["x", "y", "r", "g"], &["z", "s"]);
        editing("float t = ‸").offers(&["uv", "Tint", "lerp", "UE"], &["Amount"]);
    }
    legacy("float t = UE.Expression(‸").offers(&["Class"], &[]);
    legacy("float t = UE.Expression(Class=\"Fresnel\", ‸").offers(&["Normal"], &[]);
    modern("m.‸\nm.Opacity = 1;").offers(&["BaseColor", "Roughness"], &["x"]);
}

#[test]
fn names_are_followed_into_headers() {
    let mut editor = modern("m.BaseColor = Li‸ft(Tint.rgb, 1);");
    assert_eq!(editor.definition(), "Util.dsh:1:Lift");
    assert_eq!(editor.references(), ["M.dss:6:Lift", "Util.dsh:1:Lift"]);
    assert_eq!(strings(&editor.ask("documentSymbol"), "name"), ["Tint", "M"]);
    assert_eq!(legacy("Color = Ti‸nt;").definition(), "M.dsm:2:Tint");
}

#[test]
fn signature_help_knows_helpers_and_nodes() {
    let help = modern("Lift(Tint.rgb, ‸").ask("signatureHelp");
    has(help.to_string(), &["float3 Lift(float3 Color, float Amount)", "\"activeParameter\":1"]);
    has(legacy("float t = UE.Panner(‸").ask("signatureHelp").to_string(), &["Panner(", "Speed"]);
}

#[test]
fn a_renamed_uniform_keeps_the_name_that_instances_use() {
    let renamed = modern("m.BaseColor = Ti‸nt.rgb;").rename("Paint").unwrap();
    has(&renamed[0], &["@name Tint", "uniform float4 Paint", "Paint.rgb"]);
    has(modern("m.Roughness = u‸v.x + Tint.r;").rename("Tint").unwrap_err(), &["already means"]);
    has(legacy("Color = Ti‸nt;").rename("Paint").unwrap_err(), &["can't be renamed"]);
    has(&legacy("Color = vec3(u‸v, 0);").rename("st").unwrap()[0], &["vec2 st =", "vec3(st, 0)"]);
}

#[test]
fn a_misspelt_name_has_a_code_action() {
    let mut editor = modern("m.BaseColor = Ti‸nd.rgb;");
    let actions = editor.ask("codeAction");
    assert_eq!(editor.edited(&actions[0]["edit"]), [modern_text("m.BaseColor = Tint.rgb;")]);
}
