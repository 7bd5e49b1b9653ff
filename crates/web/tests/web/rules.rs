//! Each configuration follows from evidence, and a mistake changes none.

use swizzle_core::{Origin, SourceMap};
use swizzle_glsl::Stage;

use crate::{check_script, checker, errors, errors_in};

/// A shader whose material is elsewhere.
fn vertex(shader: &str) -> String {
    format!("export const a = {{ vertexShader: `{shader}` }};")
}

fn fragment(shader: &str) -> String {
    format!("export const a = {{ fragmentShader: `{shader}` }};")
}

fn evidence(script: &str) -> Vec<String> {
    check_script("a.js", script).0.programs.remove(0).remove(0).evidence
}

/// The evidence after that for the kind of material, in a script without errors.
#[track_caller]
fn decisions(script: &str) -> Vec<String> {
    assert_eq!(errors(script), [""; 0]);
    evidence(script).split_off(1)
}

/// The evidence for a file, and its errors.
fn file(text: &str) -> (Vec<String>, Vec<String>) {
    let mut sources = SourceMap::default();
    let file = sources.add("a.frag", text, Origin::Root);
    let checked = checker(&mut sources, file).file(Some(Stage::Fragment), None);
    (checked.programs[0][0].evidence.clone(), errors_in(&(checked, sources)))
}

const DEFAULT_KIND: &str = "a ShaderMaterial, because it declares nothing that Three.js would";

#[test]
fn a_shader_that_declares_a_name_of_its_own_stage_s_prefix_is_raw() {
    let declaration = "\nuniform mat4 a, projectionMatrix;\nvoid main() {}";
    assert_eq!(
        evidence(&vertex(declaration)),
        ["a RawShaderMaterial, because it declares `projectionMatrix` at line 2"]
    );
    assert_eq!(evidence(&fragment(declaration)), [DEFAULT_KIND]);
    assert_eq!(
        evidence("\nnew RawShaderMaterial({ vertexShader: 'void main() {}' })"),
        ["a RawShaderMaterial, because the script makes one at line 2"]
    );
}

#[test]
fn comments_and_skipped_branches_are_no_evidence() {
    for inactive in [
        "/*\nattribute vec3 position;\n#version 300 es\ninstanceMatrix\n*/",
        "#ifdef RAW\nattribute vec3 position;\nmat4 m = instanceMatrix;\n#endif",
    ] {
        let script = vertex(&format!("{inactive}\nvoid main() {{ gl_PointSize = 1.0; }}"));
        assert_eq!((evidence(&script), errors(&script)), (vec![DEFAULT_KIND.into()], vec![]));
    }
}

#[test]
fn one_stray_declaration_does_not_make_a_shader_raw() {
    let script = vertex(
        "attribute vec2 uv;\nvoid main() { gl_Position = projectionMatrix * vec4(position, 1.0); }",
    );
    assert_eq!(errors(&script), ["1 redefinition"]);
}

#[test]
fn a_shader_with_its_own_precision_is_raw_if_only_version_1_has_its_names() {
    assert_eq!(evidence(&fragment("precision highp float;\nvoid main() {}")), [DEFAULT_KIND]);
    assert_eq!(errors(&fragment("void main() { float layout; }")).len(), 1);
    assert_eq!(errors(&fragment("precision highp float; void main() { float layout; }")), [""; 0]);
    let script = fragment("precision highp float;\nvoid main() { gl_FragData[0] = vec4(1.0); }");
    assert_eq!(evidence(&script), ["a RawShaderMaterial, because it uses `gl_FragData` at line 2"]);
    let script =
        fragment("precision highp float;\nfloat round(float x) { return x; }\nvoid main() {}");
    assert_eq!(decisions(&script), [""; 0]);
}

#[test]
fn the_version_follows_from_the_words_whatever_the_errors() {
    let output = "out vec4 result;\nvoid main() { result = vec4(1.0);";
    assert_eq!(
        decisions(&fragment(&format!("{output} }}"))),
        ["GLSL3, because it declares the output `result` at line 1"]
    );
    assert_eq!(
        errors(&fragment(&format!("{output}\ngl_FragColor = result; }}"))),
        ["3 removed-feature"]
    );
    let second = "layout(location = 1) out vec4 b; void main() { gl_FragColor = b = vec4(1.0); }";
    assert_eq!(decisions(&fragment(second)), [""; 0]);

    let raw = |first: &str| {
        vertex(&format!("{first} vec3 position;\nout float a;\nout float b;\nvoid main() {{}}"))
    };
    assert_eq!(decisions(&raw("in")), ["GLSL3, because it uses `in` at line 1"]);
    assert_eq!(errors(&raw("attribute")), ["2 needs-version", "3 needs-version"]);
}

#[test]
fn a_name_that_only_a_feature_declares_turns_it_on() {
    assert_eq!(
        decisions(&vertex(
            "void main() {\ngl_Position = instanceMatrix[gl_DrawID] * skinWeight; }"
        )),
        [
            "instancing is on, because it uses `instanceMatrix` at line 2",
            "batching is on, because it uses `gl_DrawID` at line 2",
            "skinning is on, because it uses `skinWeight` at line 2",
        ]
    );
    assert_eq!(
        decisions(&fragment("void main() { gl_FragColor.rgb = toneMapping(vec3(1.0)); }")),
        ["tone mapping is on, because it uses `toneMapping` at line 1"]
    );
    assert_eq!(
        decisions(&vertex("uniform vec4 planes[NUM_CLIPPING_PLANES]; void main() {}")),
        ["clipping is on, because it sizes an array by `NUM_CLIPPING_PLANES` at line 1"]
    );
}

#[test]
fn a_feature_stays_on_although_it_shows_more_mistakes() {
    let shader = "void main() {\ngl_Position = instanceMatrix;\ngl_PointSize = instanceMatrix; }";
    assert_eq!(errors(&vertex(shader)), ["2 assignment-type", "3 assignment-type"]);
}

#[test]
fn a_name_that_a_chunk_declares_under_features_turns_on_just_those() {
    let using = |value: &str| {
        fragment(&format!(
            "#include <mist>\n#include <shade>\nvoid main() {{ gl_FragColor.r = {value}; }}"
        ))
    };
    assert_eq!(decisions(&using("fogFar")), ["fog is on, because it uses `fogFar` at line 3"]);
    assert_eq!(
        decisions(&using("fogDensity")),
        ["fog", "exponential fog"]
            .map(|it| format!("{it} is on, because it uses `fogDensity` at line 3"))
    );
    assert_eq!(
        decisions(&using("shade()")),
        ["shadow mapping is on, because it uses `shade` at line 3"]
    );
    // It is a local of the chunk's function.
    assert_eq!(evidence(&using("depth")), [DEFAULT_KIND]);
    assert_eq!(errors(&using("depth")), ["3 undeclared"]);
}

#[test]
fn the_options_of_a_material_rule_features_out() {
    let script = |options: &str| {
        format!(
            "new ShaderMaterial({{ {options} vertexShader: 'void main() {{ gl_ClipDistance[0] = 1.0; }}' }})"
        )
    };
    assert_eq!(errors(&script("extensions: { clipCullDistance: true },")), [""; 0]);
    assert_eq!(errors(&script("")), ["1 needs-version"]);
}

#[test]
fn a_color_has_alpha_where_only_four_lanes_fit() {
    let has_alpha = |statement: &str| {
        let shader = format!(
            "varying vec4 tint; float grey(float k, vec4 c) {{ return c.r; }} void main() {{ {statement}; }}"
        );
        decisions(&vertex(&shader)).iter().any(|it| it.starts_with("vertex alpha is on"))
    };
    for statement in [
        "tint.a = color.a",
        "tint = 0.5 * color",
        "tint *= mix(tint, (color), 0.5)",
        "tint = vec4(color)",
        "tint.r = grey(1.0, color)",
    ] {
        assert!(has_alpha(statement), "{statement}");
    }
    for statement in [
        "tint = vec4(color, 1.0)",
        "tint.rgb = color",
        "tint = color.rgbr",
        "tint = tint * length(color)",
        "tint.rgb = color; vec4 color; tint = color",
    ] {
        assert!(!has_alpha(statement), "{statement}");
    }
}

#[test]
fn the_other_type_of_color_stands_in_a_skipped_branch() {
    for (statement, other) in
        [("color.rgbr", "attribute vec4 color;"), ("color", "attribute vec3 color;")]
    {
        let script = vertex(&format!("void main() {{ gl_Position = {statement}; }}"));
        let (checked, sources) = check_script("a.js", &script);
        let inactive = &checked.programs[0][0].module.preprocessing.inactive;
        let skipped = inactive.iter().map(|&span| sources.text(span).trim());
        assert_eq!(skipped.filter(|text| text.ends_with(" color;")).collect::<Vec<_>>(), [other]);
    }
}

#[test]
fn a_define_from_elsewhere_has_its_reason() {
    assert_eq!(
        decisions(&(vertex("uniform float a[COUNT]; void main() {}") + "use({ COUNT: 2 });")),
        ["`COUNT` is taken for a define that is set elsewhere, because a script sets it"]
    );
    let shader =
        "#ifndef point\n#else\nfloat reach;\n#endif\nvoid main() { gl_PointSize = reach; }";
    assert_eq!(
        decisions(&format!("{} a.defines.point = 1;", vertex(shader))),
        ["`point` is taken for a define that is set elsewhere, \
            because a script sets it and it uses `reach` at line 5, which is declared under it"]
    );
    let unreachable = shader.replace("#ifndef point\n#else", "#if defined(point) && 0\n");
    assert_eq!(errors(&format!("{} a.defines.point = 1;", vertex(&unreachable))), ["5 undeclared"]);
}

#[test]
fn a_mistake_costs_no_further_compile() {
    let compiles = |name: &str| {
        let (_, sources) =
            check_script("a.js", &vertex(&format!("void main() {{ gl_Position.xyz = {name}; }}")));
        sources.iter().filter(|(_, source)| &*source.name == "<Three.js prefix>").count()
    };
    assert_eq!(["position", "postion", "instanceColor"].map(compiles), [1, 1, 2]);
}

#[test]
fn a_snippet_is_statements_or_declarations_by_its_words() {
    let reason = |text: &str| file(text).0.remove(0);
    assert_eq!(
        [
            "// uniform\nx.y += 1.0;",
            "\nvec3 a = b;",
            "const float A = 1.0;",
            "\nfloat f() { return 1.0; }"
        ]
        .map(reason),
        [
            "a snippet of statements, because it has one at line 2",
            "a snippet of statements, because it gives a value to `a` at line 2",
            "a snippet of declarations, because it has no statement",
            "a snippet of declarations, because it declares the function `f` at line 2",
        ]
    );
    assert_eq!(file("if (a) {\nvec2(1.0).z; }").1, ["2 swizzle-out-of-range"]);
    // As statements these would be judged by their swizzles alone, and pass.
    let (_, errors) = file("uniform float a;\nreturn;\nif (true) {}\nint b = 1.0;");
    assert_eq!(errors.first().map(|it| &it[..1]), Some("2"));
    assert_eq!(errors.last().map(String::as_str), Some("4 assignment-type"));
}

#[test]
fn a_main_that_is_never_read_makes_no_shader() {
    for text in ["// void main() {}\nfloat f();", "#if 0\nvoid main() {}\n#endif\nfloat f();"] {
        let (evidence, errors) = file(text);
        assert!(evidence[0].starts_with("a snippet of declarations"), "{evidence:?}");
        assert_eq!(errors, [""; 0]);
    }
}

#[test]
fn unchecked_shaders_are_listed_by_their_places() {
    let script =
        "const make = (vs) => new ShaderMaterial({ vertexShader: vs, fragmentShader: load() });";
    let (checked, sources) = check_script("a.js", script);
    let places: Vec<_> = checked.unchecked.iter().map(|it| sources.text(it.span)).collect();
    assert_eq!(places, ["vs", "load()"]);
}
