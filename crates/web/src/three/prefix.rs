//! What Three.js puts in front of a shader.

use std::fmt::Write;

use swizzle_glsl::Stage;

use super::features::{Feature, TONE_MAPPING, define_name};
use super::{Installation, MaterialKind, find_chunk};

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
}

const SAMPLERS: &str = "sampler2D samplerCube sampler3D sampler2DArray sampler2DShadow samplerCubeShadow sampler2DArrayShadow \
    isampler2D isampler3D isamplerCube isampler2DArray usampler2D usampler3D usamplerCube usampler2DArray";

const CAMERA: &str = "#define HIGH_PRECISION
#define texture2D texture
uniform mat4 viewMatrix;
uniform vec3 cameraPosition;
uniform bool isOrthographic;
";

/// What depends on the geometry stands under `#if`, so that a reader can see the other declarations.
const VERTEX: &str = "#define attribute in
#define varying out
uniform mat4 modelMatrix;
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
/// `is_defined` tells the material's own defines, which come before it and are not repeated.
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
    if stage == Stage::Vertex {
        for (extension, _) in setup.features.iter().filter_map(|feature| feature.extension) {
            let _ = writeln!(text, "#extension {extension} : enable");
        }
    }
    for ty in ["float", "int"].into_iter().chain(SAMPLERS.split(' ')) {
        let _ = writeln!(text, "precision highp {ty};");
    }
    for define in setup.features.iter().flat_map(|feature| feature.defines) {
        if !is_defined(define_name(define)) {
            let _ = writeln!(text, "#define {define}");
        }
    }
    text += CAMERA;
    if stage == Stage::Vertex {
        text += VERTEX;
    } else {
        fragment_prefix(&mut text, setup, three);
    }
    text
}

fn fragment_prefix(text: &mut String, setup: &Setup, three: &dyn Installation) {
    let chunk = |name| chunk_text(three, name);
    *text += FRAGMENT;
    if !setup.is_glsl3 {
        *text += "layout(location = 0) out highp vec4 pc_fragColor;\n#define gl_FragColor pc_fragColor\n";
    }
    if setup.features.contains(&TONE_MAPPING) {
        *text += &tone_mapping(three);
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

/// What the fragment stage is given with tone mapping. Three.js puts it under no `#if`.
pub fn tone_mapping(three: &dyn Installation) -> String {
    chunk_text(three, "tonemapping_pars_fragment").unwrap_or_default()
        + "vec3 toneMapping(vec3 color) { return color; }\n"
}

fn chunk_text(three: &dyn Installation, name: &str) -> Option<String> {
    find_chunk(three, name).map(|(file, range)| file.text[range].to_owned())
}
