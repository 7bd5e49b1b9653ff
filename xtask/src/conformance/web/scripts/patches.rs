//! Generates scripts that patch a built-in material in `onBeforeCompile`.

use fastrand::Rng;

use super::draft::{Draft, OPTIONS, pick};

const MATERIALS: [&str; 6] = [
    "MeshBasicMaterial",
    "MeshLambertMaterial",
    "MeshPhongMaterial",
    "MeshStandardMaterial",
    "MeshPhysicalMaterial",
    "MeshToonMaterial",
];

/// A chunk, and the code that follows it. Some chunks and names are in only some materials or releases.
const VERTEX_PATCHES: [(&str, &str); 4] = [
    ("begin_vertex", "float lift = sin(time + position.x * PI);\ntransformed.y += lift;"),
    ("begin_vertex", "transformed += normal * time;\nplace = uv;"),
    ("project_vertex", "place = mvPosition.xy;\ngl_Position.z += 0.01 * time;"),
    ("beginnormal_vertex", "objectNormal = normalize(objectNormal + vec3(time));"),
];
const FRAGMENT_PATCHES: [(&str, &str); 8] = [
    ("color_fragment", "vec2 cell = fract(place * 8.0);\ndiffuseColor.rg *= cell;"),
    ("dithering_fragment", "gl_FragColor.rgb *= saturate(time + place.x);"),
    ("roughnessmap_fragment", "roughnessFactor *= place.y;"),
    ("emissivemap_fragment", "totalEmissiveRadiance += vec3(place, time);"),
    ("normal_fragment_maps", "normal = normalize(normal + vViewPosition * time);"),
    ("opaque_fragment", "gl_FragColor.rgb = outgoingLight * time;"),
    ("color_fragment", "diffuseColor.a *= roughness;"),
    ("fog_fragment", "#ifdef USE_FOG\ngl_FragColor.r += vFogDepth;\n#endif"),
];

pub fn generate(random: &mut Rng) -> Draft {
    let mut draft = Draft::default();
    let mut patch = "shader.uniforms.time = { value: 0 };\n".to_owned();
    for (stage, patches) in
        [("vertexShader", &VERTEX_PATCHES[..]), ("fragmentShader", &FRAGMENT_PATCHES[..])]
    {
        let (chunk, code) = pick(random, patches);
        let head = draft.piece("uniform float time;\nvarying vec2 place;", random);
        let code = draft.piece(code, random);
        let text = format!("shader.{stage}");
        let replace = format!(".replace('#include <{chunk}>', `#include <{chunk}>\n${{{code}}}`)");
        patch += &match random.u32(..3) {
            0 => format!("{text} = {head} + {text};\n{text} = {text}{replace};\n"),
            1 => format!("{text} = `${{{head}}}\n${{{text}}}`{replace};\n"),
            _ => format!(
                "{text} = {text}\n.replace('#include <common>', '#include <common>' + {head})\n{replace};\n"
            ),
        };
    }
    if random.bool() {
        draft.options.push(pick(random, &["vertexColors: true", "alphaTest: 0.5"]).to_owned());
    }
    let class = pick(random, &MATERIALS);
    let construction = format!("const material = new THREE.{class}({{ {OPTIONS} }});");
    draft.body = match random.u32(..3) {
        0 => format!(
            "{construction}\nmaterial.onBeforeCompile = (shader) => {{\n{patch}}};\nreturn material;"
        ),
        1 => {
            draft.declarations += &format!("function patch(shader) {{\n{patch}}}\n");
            format!("{construction}\nmaterial.onBeforeCompile = patch;\nreturn material;")
        }
        _ => {
            draft.declarations += &format!(
                "class Patched extends THREE.{class} {{\nonBeforeCompile(shader) {{\n{patch}}}\n}}\n"
            );
            format!("return new Patched({{ {OPTIONS} }});")
        }
    };
    draft
}
