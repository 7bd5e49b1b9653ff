//! What Three.js puts in front of a shader.

use std::fmt::Write;

use swizzle_glsl::{Precision, Stage};

use super::chunks::Chunk;
use super::features::{Feature, TONE_MAPPING, define_name};
use super::{MaterialKind, release};
use crate::Host;

/// Everything that decides a material's prefix, besides its own defines.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Setup {
    pub kind: MaterialKind,
    pub is_glsl3: bool,
    pub is_for_webgl_1: bool,
    pub precision: Option<Precision>,
    pub features: Vec<&'static Feature>,
}

impl Setup {
    /// The count that a feature sets, if one does.
    pub fn count(&self, name: &str) -> Option<u32> {
        self.features.iter().any(|feature| feature.counts.contains(&name)).then_some(1)
    }
}

const SAMPLERS: &str = "sampler2D samplerCube sampler3D sampler2DArray sampler2DShadow samplerCubeShadow sampler2DArrayShadow \
    isampler2D isampler3D isamplerCube isampler2DArray usampler2D usampler3D usamplerCube usampler2DArray";

/// A material may ask for these at any time, and chunks bring some about.
const WEBGL_1_EXTENSIONS: [&str; 4] =
    ["OES_standard_derivatives", "EXT_frag_depth", "EXT_draw_buffers", "EXT_shader_texture_lod"];

const CAMERA: &str = "uniform mat4 viewMatrix;
uniform vec3 cameraPosition;
uniform bool isOrthographic;
";

const VERTEX_MACROS: &str =
    "#define attribute in\n#define varying out\n#define texture2D texture\n";

/// As recent releases have it, for a project that has none installed.
const VERTEX_DECLARATIONS: &str = "uniform mat4 modelMatrix;
uniform mat4 modelViewMatrix;
uniform mat4 projectionMatrix;
uniform mat3 normalMatrix;
attribute vec3 position;
attribute vec3 normal;
attribute vec2 uv;
#ifdef USE_COLOR_ALPHA
attribute vec4 color;
#elif defined(USE_COLOR)
attribute vec3 color;
#endif
#ifdef USE_INSTANCING
attribute mat4 instanceMatrix;
#endif
#ifdef USE_INSTANCING_COLOR
attribute vec3 instanceColor;
#endif
#ifdef USE_UV1
attribute vec2 uv1;
#endif
#ifdef USE_UV2
attribute vec2 uv2;
#endif
#ifdef USE_UV3
attribute vec2 uv3;
#endif
#ifdef USE_TANGENT
attribute vec4 tangent;
#endif
#ifdef USE_SKINNING
attribute vec4 skinIndex, skinWeight;
#endif
";

const FRAGMENT_MACROS: &str = "#define texture2D texture
#define varying in
#define gl_FragDepthEXT gl_FragDepth
#define textureCube texture
#define texture2DProj textureProj
#define texture2DLodEXT textureLod
#define texture2DProjLodEXT textureProjLod
#define textureCubeLodEXT textureLod
#define texture2DGradEXT textureGrad
#define texture2DProjGradEXT textureProjGrad
#define textureCubeGradEXT textureGrad
";

const FRAGMENT_FUNCTIONS: [&str; 4] =
    ["linearToOutputTexel", "LinearTransferOETF", "sRGBTransferOETF", "sRGBTransferEOTF"];

/// Declares what Three.js's prefix declares. `is_defined` tells the material's own defines, which
/// come before it and are not repeated.
pub fn prefix(
    stage: Stage,
    setup: &Setup,
    host: &dyn Host,
    is_defined: impl Fn(&str) -> bool,
) -> String {
    let mut text = "#define SHADER_TYPE ShaderMaterial\n#define SHADER_NAME\n".to_owned();
    if setup.is_for_webgl_1 && stage != Stage::Vertex {
        text.extend(WEBGL_1_EXTENSIONS.map(|name| format!("#extension GL_{name} : enable\n")));
    }
    if setup.kind == MaterialKind::Raw {
        return text;
    }
    if stage == Stage::Vertex {
        for (extension, _) in setup.features.iter().filter_map(|feature| feature.extension) {
            let _ = writeln!(text, "#extension {extension} : enable");
        }
    }
    let (precision, mark) = match setup.precision {
        Some(Precision::Low) => ("lowp", "LOW"),
        Some(Precision::Medium) => ("mediump", "MEDIUM"),
        _ => ("highp", "HIGH"),
    };
    let samplers = if release::sets_precision_of_samplers(host) && !setup.is_for_webgl_1 {
        SAMPLERS
    } else {
        ""
    };
    for ty in ["float", "int"].into_iter().chain(samplers.split_whitespace()) {
        let _ = writeln!(text, "precision {precision} {ty};");
    }
    let _ = writeln!(text, "#define {mark}_PRECISION");
    for define in setup.features.iter().flat_map(|feature| feature.defines) {
        if !is_defined(define_name(define)) {
            let _ = writeln!(text, "#define {define}");
        }
    }
    if !setup.is_for_webgl_1 {
        text += if stage == Stage::Vertex { VERTEX_MACROS } else { FRAGMENT_MACROS };
    }
    if stage != Stage::Vertex && !setup.is_glsl3 && !setup.is_for_webgl_1 {
        text += "layout(location = 0) out highp vec4 pc_fragColor;\n#define gl_FragColor pc_fragColor\n";
    }
    if stage != Stage::Vertex && setup.features.contains(&TONE_MAPPING) {
        text += &tone_mapping(host);
    }
    text + &release::declarations(host, stage).unwrap_or_else(|| usual_declarations(stage))
}

fn usual_declarations(stage: Stage) -> String {
    if stage == Stage::Vertex {
        return [CAMERA, VERTEX_DECLARATIONS].concat();
    }
    let functions =
        FRAGMENT_FUNCTIONS.map(|name| format!("vec4 {name}(vec4 value) {{ return value; }}\n"));
    format!(
        "{CAMERA}{}float luminance(const in vec3 rgb) {{ return rgb.g; }}\n",
        functions.concat()
    )
}

/// What the fragment stage is given with tone mapping. Three.js puts it under no `#if`.
pub fn tone_mapping(host: &dyn Host) -> String {
    let chunk = Chunk::named(host, "tonemapping_pars_fragment");
    format!(
        "{}\nvec3 toneMapping(vec3 color) {{ return color; }}\n",
        chunk.as_ref().map_or("", Chunk::as_str)
    )
}
