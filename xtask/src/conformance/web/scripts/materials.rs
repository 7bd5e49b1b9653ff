//! Generates scripts that make a `ShaderMaterial` or a `RawShaderMaterial`.

use fastrand::Rng;

use super::draft::{Draft, OPTIONS, pick};

/// Something that a material does, with what each place needs for it.
#[derive(Default)]
struct Feature {
    option: &'static str,
    vertex_head: &'static str,
    vertex_body: &'static str,
    fragment_head: &'static str,
    fragment_body: &'static str,
}

fn fragment(option: &'static str, head: &'static str, body: &'static str) -> Feature {
    Feature { option, fragment_head: head, fragment_body: body, ..Feature::default() }
}

/// Some of these need a version of GLSL that the material may not have. The browser decides.
fn features_of_any_material() -> Vec<Feature> {
    vec![
        fragment(
            "defines: { STEPS: 3, SOFT: '', GAIN: '0.5' }",
            "",
            "for (int i = 0; i < STEPS; i++) shade.r += float(i) * GAIN;\n\
             #ifdef SOFT\nshade = smoothstep(0.0, 1.0, shade);\n#endif",
        ),
        fragment(
            "",
            "float wave(vec2 at, float speed) {\nreturn sin(at.x * 4.0 + time * speed);\n}",
            "shade.gb *= wave(place, 2.0);",
        ),
        fragment("", "", "#ifdef NEVER_DEFINED\nshade = shade.bgr * 0.5;\n#endif"),
        fragment("", "uniform sampler2D picture;", "shade *= texture2D(picture, place).rgb;"),
        fragment("extensions: { derivatives: true }", "", "shade.b += fwidth(place.x);"),
        fragment("precision: 'mediump'", "", "#ifdef MEDIUM_PRECISION\nshade *= 0.5;\n#endif"),
    ]
}

/// These rest on the text that Three.js puts in front of a `ShaderMaterial`.
fn features_of_shader_materials() -> Vec<Feature> {
    vec![
        Feature {
            option: "fog: true",
            vertex_head: "#include <fog_pars_vertex>",
            vertex_body: "#include <fog_vertex>",
            fragment_head: "#include <fog_pars_fragment>",
            fragment_body: "#ifdef USE_FOG\nshade = mix(shade, fogColor, 0.5);\n#endif",
        },
        Feature {
            option: "vertexColors: true",
            vertex_head: "varying vec3 painted;",
            vertex_body: "painted = color.rgb;",
            fragment_head: "varying vec3 painted;",
            fragment_body: "shade *= painted;",
        },
        Feature {
            vertex_head: "varying vec3 facing;",
            vertex_body: "facing = normalMatrix * normal + cameraPosition;",
            fragment_head: "varying vec3 facing;",
            fragment_body: "shade += (viewMatrix * vec4(facing, 0.0)).xyz;",
            ..Feature::default()
        },
        fragment("", "#include <common>", "shade.r += rand(place) * PI + pow2(time);"),
        fragment("", "#include <packing>", "shade += packNormalToRGB(shade);"),
        fragment("side: THREE.DoubleSide", "", "#ifndef DOUBLE_SIDED\nshade = 1.0;\n#endif"),
        fragment("", "", "shade.g += float(int(time) % 3);"),
    ]
}

/// Each of these is in only some of the releases.
const RELEASE_BOUND_LINES: [&str; 5] = [
    "#include <encodings_fragment>",
    "#include <colorspace_fragment>",
    "#include <tonemapping_fragment>",
    "gl_FragColor = LinearToGamma(gl_FragColor, 2.2);",
    "gl_FragColor = sRGBTransferOETF(gl_FragColor);",
];

pub fn generate(random: &mut Rng) -> Draft {
    let (is_raw, is_glsl3) = (random.u32(..3) == 0, random.u32(..3) == 0);
    let mut features = features_of_any_material();
    if !is_raw {
        features.extend(features_of_shader_materials());
    }
    random.shuffle(&mut features);
    features.truncate(random.usize(1..=4));
    let lines = |place: fn(&Feature) -> &'static str| -> String {
        let texts = features.iter().map(place).filter(|text| !text.is_empty());
        texts.map(|text| format!("{text}\n")).collect()
    };

    let mut vertex = vec![
        format!("{}varying vec2 place;", lines(|feature| feature.vertex_head)),
        format!(
            "void main() {{\nplace = uv;\nvec4 mvPosition = modelViewMatrix * vec4(position, 1.0);\n\
             {}gl_Position = projectionMatrix * mvPosition;\n}}",
            lines(|feature| feature.vertex_body)
        ),
    ];
    let has_bound_line = !is_raw && !is_glsl3 && random.u32(..3) == 0;
    let last_line = if has_bound_line { pick(random, &RELEASE_BOUND_LINES) } else { "" };
    let mut fragment = vec![
        format!("uniform float time;\n{}varying vec2 place;", lines(|it| it.fragment_head)),
        format!(
            "void main() {{\nvec3 shade = vec3(place, time);\n{}gl_FragColor = vec4(shade, 1.0);\n{last_line}\n}}",
            lines(|feature| feature.fragment_body)
        ),
    ];
    if is_raw {
        let inputs = "attribute vec3 position;\nattribute vec2 uv;\nuniform mat4 modelViewMatrix, projectionMatrix;";
        vertex.insert(0, inputs.to_owned());
        fragment.insert(0, "precision highp float;".to_owned());
    }

    let mut draft = Draft::default();
    draft.options = lines(|feature| feature.option).lines().map(str::to_owned).collect();
    if is_glsl3 {
        draft.options.push("glslVersion: THREE.GLSL3".to_owned());
        fragment.insert(usize::from(is_raw), "out vec4 result;".to_owned());
        for part in &mut vertex {
            *part = part.replace("attribute ", "in ").replace("varying ", "out ");
        }
        for part in &mut fragment {
            *part = part.replace("varying ", "in ").replace("gl_FragColor", "result");
            *part = part.replace("texture2D", "texture");
        }
    }
    let class = if is_raw { "RawShaderMaterial" } else { "ShaderMaterial" };
    let (vertex, fragment) = (draft.joined(&vertex, random), draft.joined(&fragment, random));
    construct(&mut draft, class, &vertex, &fragment, random);
    draft
}

fn construct(draft: &mut Draft, class: &str, vertex: &str, fragment: &str, random: &mut Rng) {
    let rest = format!("uniforms: {{ time: {{ value: 0 }} }}, {OPTIONS}");
    let all = format!("{{\nvertexShader: {vertex},\nfragmentShader: {fragment},\n{rest}\n}}");
    draft.body = match random.u32(..4) {
        0 => format!("return new THREE.{class}({all});"),
        1 => format!("const parameters = {all};\nreturn new THREE.{class}(parameters);"),
        2 => {
            draft.declarations += &format!("import {{ {class} }} from 'three';\n");
            format!(
                "const vertexShader = {vertex};\nconst fragmentShader = {fragment};\n\
                 return new {class}({{ vertexShader, fragmentShader, {rest} }});"
            )
        }
        _ => {
            draft.declarations += &format!(
                "class Generated extends THREE.{class} {{\nconstructor() {{\nsuper({all});\n}}\n}}\n"
            );
            "return new Generated();".to_owned()
        }
    };
}
