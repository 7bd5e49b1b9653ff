use crate::{NOTHING, Project};

const CATALOG: &str = r#"{"schema": "dreamshader-builtin-catalog", "version": 1,
    "expressions": [{"shortName": "Ramp", "inputs": [], "outputs": [{"type": "Float3"}]}]}"#;

fn material(name: &str, color: &str) -> String {
    format!("export void {name}(inout material m) {{\n    m.BaseColor = {color};\n}}\n")
}

#[test]
fn the_catalog_of_an_unreal_project_is_found_by_itself() {
    let project =
        Project::new(&[("DShader/M.dss", &material("M", "UE.Ramp()")), ("mine.json", CATALOG)]);
    assert_eq!(project.errors(""), ["DShader/M.dss:2"]);
    assert!(project.run("check").stderr.contains("export-catalog"));
    assert_eq!(project.errors("--catalog mine.json"), NOTHING);
    let exported = "Saved/DreamShader/Bridge/dreamshader-builtin-catalog.json";
    project.write(exported, CATALOG);
    assert_eq!(project.errors(""), NOTHING);
    project.write(exported, "{");
    assert_eq!(project.run("check").status, 2);
}

#[test]
fn imports_and_asset_paths_follow_the_project_and_its_plug_ins() {
    let includes = "#include \"Near.dsh\"\n#include \"Lib/Far.dsh\"\n#include \"/Game/Top.dsh\"\n";
    let project = Project::new(&[
        ("Plugins/Toon/DShader/Skin/M.dss", &(includes.to_owned() + &material("M", "A + B + C"))),
        ("Plugins/Toon/DShader/Near.dsh", "static const float A = 1;"),
        ("Plugins/Toon/DShader/Packages/Lib/Far.dsh", "static const float B = 2;"),
        ("DShader/Top.dsh", "static const float C = 3;"),
    ]);
    let run = project.run("build Plugins/Toon/DShader/Skin/M.dss -o -");
    assert!(run.text().contains("\"/Toon/Skin/M"), "{}{}", run.text(), run.stderr);
}

#[test]
fn each_asset_is_a_file_and_an_error_writes_none() {
    let two = "export float Half(float x) { return x / 2; }\nexport float Twice(float x) { return x * 2; }";
    let project =
        Project::new(&[("two.dss", two), ("bad.dss", &material("Bad", "UE.TexCoord(0).xyz"))]);
    assert_eq!(project.run("build . --emit svg -o out/").status, 1);
    let written =
        ["Half", "Twice", "Bad"].map(|name| project.path(&format!("out/{name}.svg")).exists());
    assert_eq!(written, [true, true, false]);
}

#[test]
fn optimizing_takes_fewer_nodes() {
    let project = Project::new(&[("F.dss", "export float4 F(float4 v) { return v.zwxy; }")]);
    let nodes = |options| {
        project.run(&format!("build F.dss -o -{options}")).json()["nodes"].as_array().unwrap().len()
    };
    assert_eq!(nodes("") - nodes(" -O"), 4);
}

#[test]
fn a_shader_belongs_in_a_dsm() {
    let shader = "Shader(Name=\"M\") { Outputs { Base.Opacity = 1.0; } }";
    assert_eq!(Project::new(&[("a.dsm", shader), ("b.dsf", shader)]).errors(""), ["b.dsf:1"]);
}
