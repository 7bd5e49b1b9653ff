//! What Three.js puts in front of a shader.

use std::fmt::Write;

use swizzle_glsl::Stage;

use super::{Installation, MaterialKind, find_chunk};
use crate::text::word_places;

/// Something that the object, the scene or the renderer turns on, and so that a material's source can't show.
#[derive(Debug, PartialEq, Eq)]
pub struct Feature {
    pub defines: &'static [&'static str],
    /// The counts that it makes more than 0.
    counts: &'static [&'static str],
    /// What the vertex stage is given with it.
    vertex: &'static str,
}

const fn feature(defines: &'static [&'static str], vertex: &'static str) -> Feature {
    Feature { defines, counts: &[], vertex }
}

/// The first two are vertex colours, of which a material has one kind at most.
pub static FEATURES: [Feature; 18] = [
    feature(&["USE_COLOR"], "attribute vec3 color;"),
    feature(&["USE_COLOR", "USE_COLOR_ALPHA"], "attribute vec4 color;"),
    feature(&["USE_INSTANCING"], "attribute mat4 instanceMatrix;"),
    feature(&["USE_INSTANCING_COLOR"], "attribute vec3 instanceColor;"),
    feature(&["USE_UV1"], "attribute vec2 uv1;"),
    feature(&["USE_UV2"], "attribute vec2 uv2;"),
    feature(&["USE_UV3"], "attribute vec2 uv3;"),
    feature(&["USE_TANGENT"], "attribute vec4 tangent;"),
    feature(&["USE_SKINNING"], "attribute vec4 skinIndex; attribute vec4 skinWeight;"),
    feature(&["USE_BATCHING"], ""),
    feature(&["USE_FOG"], ""),
    feature(&["TONE_MAPPING"], ""),
    feature(&["USE_MAP", "MAP_UV uv"], ""),
    feature(
        &["USE_ENVMAP", "ENVMAP_TYPE_CUBE", "ENVMAP_MODE_REFLECTION", "ENVMAP_BLENDING_NONE"],
        "",
    ),
    feature(
        &[
            "USE_MORPHTARGETS",
            "USE_MORPHNORMALS",
            "MORPHTARGETS_COUNT 8",
            "MORPHTARGETS_TEXTURE_STRIDE 2",
        ],
        "",
    ),
    feature(&["USE_CLIP_DISTANCE"], ""),
    Feature { defines: &[], counts: &["NUM_CLIPPING_PLANES", "UNION_CLIPPING_PLANES"], vertex: "" },
    Feature {
        defines: &["USE_SHADOWMAP", "SHADOWMAP_TYPE_PCF"],
        counts: &[
            "NUM_SUN_LIGHT_SHADOWS",
            "NUM_DIR_LIGHT_SHADOWS",
            "NUM_SPOT_LIGHT_SHADOWS",
            "NUM_SPOT_LIGHT_COORDS",
            "NUM_POINT_LIGHT_SHADOWS",
        ],
        vertex: "",
    },
];

/// Everything that decides a material's prefix, besides its own defines.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Setup {
    pub kind: MaterialKind,
    pub is_glsl3: bool,
    pub features: Vec<&'static Feature>,
}

impl Setup {
    /// The count that a feature sets, if one does.
    pub fn count(&self, name: &str) -> Option<u32> {
        self.features.iter().any(|feature| feature.counts.contains(&name)).then_some(1)
    }

    fn defines(&self, name: &str) -> bool {
        self.features.iter().any(|feature| feature.defines.contains(&name))
    }
}

const SAMPLERS: &str = "sampler2D samplerCube sampler3D sampler2DArray sampler2DShadow samplerCubeShadow sampler2DArrayShadow \
    isampler2D isampler3D isamplerCube isampler2DArray usampler2D usampler3D usamplerCube usampler2DArray";

const CAMERA: &str = "#define HIGH_PRECISION
#define texture2D texture
uniform mat4 viewMatrix;
uniform vec3 cameraPosition;
uniform bool isOrthographic;
";

const VERTEX: &str = "#define attribute in
#define varying out
uniform mat4 modelMatrix;
uniform mat4 modelViewMatrix;
uniform mat4 projectionMatrix;
uniform mat3 normalMatrix;
attribute vec3 position;
attribute vec3 normal;
attribute vec2 uv;
";

const FRAGMENT: &str = "#define varying in
#define gl_FragDepthEXT gl_FragDepth
#define textureCube texture
#define texture2DProj textureProj
#define texture2DLodEXT textureLod
#define texture2DProjLodEXT textureProjLod
#define textureCubeLodEXT textureLod
#define texture2DGradEXT textureGrad
#define texture2DProjGradEXT textureProjGrad
#define textureCubeGradEXT textureGrad
vec4 linearToOutputTexel(vec4 value) { return value; }
";

/// From this revision on `luminance` is in the prefix, and no longer in the chunk `common`.
const LUMINANCE_REVISION: u32 = 167;

/// Declares what Three.js's prefix declares. The bodies of its functions don't matter to a check.
/// `is_defined` tells the material's own defines, which turn features on as well.
pub fn prefix(
    stage: Stage,
    setup: &Setup,
    three: &dyn Installation,
    is_defined: impl Fn(&str) -> bool,
) -> String {
    let mut text = "#define SHADER_TYPE ShaderMaterial\n#define SHADER_NAME\n".to_owned();
    if setup.kind == MaterialKind::Raw {
        return text;
    }
    if setup.defines("USE_CLIP_DISTANCE") && stage == Stage::Vertex {
        text += "#extension GL_ANGLE_clip_cull_distance : enable\n";
    }
    if setup.defines("USE_BATCHING") && stage == Stage::Vertex {
        text += "#extension GL_ANGLE_multi_draw : enable\n";
    }
    for ty in ["float", "int"].into_iter().chain(SAMPLERS.split(' ')) {
        let _ = writeln!(text, "precision highp {ty};");
    }
    for define in setup
        .features
        .iter()
        .flat_map(|feature| feature.defines)
        .filter(|define| !define.split(' ').next().is_some_and(&is_defined))
    {
        let _ = writeln!(text, "#define {define}");
    }
    text += CAMERA;
    if stage == Stage::Vertex {
        text += VERTEX;
        let is_on = |feature: &&Feature| {
            feature.defines.last().is_some_and(|name| setup.defines(name) || is_defined(name))
        };
        let colors = FEATURES[..2].iter().rfind(is_on);
        text.extend(
            colors
                .into_iter()
                .chain(FEATURES[2..].iter().filter(is_on))
                .flat_map(|feature| [feature.vertex, "\n"]),
        );
    } else {
        fragment_prefix(&mut text, setup, three);
    }
    text
}

fn fragment_prefix(text: &mut String, setup: &Setup, three: &dyn Installation) {
    let chunk = |name| find_chunk(three, name).map(|(file, range)| file.text[range].to_owned());
    *text += FRAGMENT;
    if !setup.is_glsl3 {
        *text += "layout(location = 0) out highp vec4 pc_fragColor;\n#define gl_FragColor pc_fragColor\n";
    }
    if setup.defines("TONE_MAPPING") {
        text.extend(chunk("tonemapping_pars_fragment"));
        *text += "vec3 toneMapping(vec3 color) { return color; }\n";
    }
    let transfer = |name| format!("vec4 {name}(vec4 value) {{ return value; }}\n");
    let stand_ins =
        || ["LinearTransferOETF", "sRGBTransferOETF", "sRGBTransferEOTF"].map(transfer).concat();
    *text += &chunk("colorspace_pars_fragment")
        .or_else(|| chunk("encodings_pars_fragment"))
        .unwrap_or_else(stand_ins);
    if three.revision().is_none_or(|revision| revision >= LUMINANCE_REVISION) {
        *text += "float luminance(const in vec3 rgb) { return rgb.g; }\n";
    }
}

/// Whether the shader declares one of the names in a `ShaderMaterial`'s prefix, as only a raw one may.
pub fn declares_builtins(text: &str) -> bool {
    let declarations = CAMERA
        .lines()
        .chain(VERTEX.lines())
        .filter_map(|line| line.strip_suffix(';')?.rsplit_once(' '));
    declarations.into_iter().any(|(start, name)| {
        let storages: &[&str] =
            if start.starts_with("uniform") { &["uniform"] } else { &["attribute", "in"] };
        word_places(text, name).any(|at| {
            let line = text[..at.start].rsplit(['\n', ';']).next().unwrap_or_default();
            text[at.end..].trim_start().starts_with(';')
                && line.split_whitespace().next().is_some_and(|first| storages.contains(&first))
        })
    })
}
