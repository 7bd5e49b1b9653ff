//! What the object, the scene or the renderer turns on, and so what a material's source can't show.

#[derive(Debug, PartialEq, Eq)]
pub struct Feature {
    /// As the subject of "… is on".
    pub name: &'static str,
    /// Each with its value, if it has one.
    pub defines: &'static [&'static str],
    /// The counts that it makes more than 0.
    pub counts: &'static [&'static str],
    /// The extension that it enables in the vertex stage, and the variables which that brings.
    pub extension: Option<(&'static str, &'static [&'static str])>,
}

impl Feature {
    /// Whether `name` is one of its defines, its counts or its built-in variables.
    pub fn gives(&self, name: &str) -> bool {
        self.defines.iter().any(|define| define_name(define) == name)
            || self.counts.contains(&name)
            || self.extension.is_some_and(|(_, variables)| variables.contains(&name))
    }
}

pub fn define_name(define: &str) -> &str {
    define.split_once(' ').map_or(define, |(name, _)| name)
}

const fn feature(name: &'static str, defines: &'static [&'static str]) -> Feature {
    Feature { name, defines, counts: &[], extension: None }
}

pub const VERTEX_COLORS: &Feature = &feature("vertex colour", &["USE_COLOR"]);
pub const VERTEX_ALPHA: &Feature = &feature("vertex alpha", &["USE_COLOR", "USE_COLOR_ALPHA"]);
pub const TONE_MAPPING: &Feature = &feature("tone mapping", &["TONE_MAPPING"]);
pub const CLIP_DISTANCE: &Feature = &Feature {
    extension: Some(("GL_ANGLE_clip_cull_distance", &["gl_ClipDistance", "gl_CullDistance"])),
    ..feature("the extension `clipCullDistance`", &["USE_CLIP_DISTANCE"])
};

pub const DOUBLE_SIDE: &Feature = &feature("drawing both sides", &["DOUBLE_SIDED"]);
pub const BACK_SIDE: &Feature = &feature("drawing the back side", &["FLIP_SIDED"]);
const DITHERING: &Feature = &feature("dithering", &["DITHERING"]);
const PREMULTIPLIED_ALPHA: &Feature = &feature("premultiplied alpha", &["PREMULTIPLIED_ALPHA"]);
const FOG: &Feature = &feature("fog", &["USE_FOG"]);
const ALPHA_TEST: &Feature = &feature("the alpha test", &["USE_ALPHATEST", "ALPHATEST 0.5"]);
const MULTI_DRAW: &Feature = &Feature {
    extension: Some(("GL_ANGLE_multi_draw", &["gl_DrawID"])),
    ..feature("the extension `multiDraw`", &[])
};
const BATCHING: &Feature =
    &Feature { extension: MULTI_DRAW.extension, ..feature("batching", &["USE_BATCHING"]) };
const CLIPPING: &Feature = &Feature {
    counts: &["NUM_CLIPPING_PLANES", "UNION_CLIPPING_PLANES"],
    ..feature("clipping", &[])
};

/// What each option of a material switches on.
pub const OPTIONS: [(&str, &Feature); 6] = [
    ("vertexColors", VERTEX_COLORS),
    ("fog", FOG),
    ("alphaTest", ALPHA_TEST),
    ("clipping", CLIPPING),
    ("dithering", DITHERING),
    ("premultipliedAlpha", PREMULTIPLIED_ALPHA),
];
/// The same for the keys of its `extensions`.
pub const EXTENSION_OPTIONS: [(&str, &Feature); 2] =
    [("clipCullDistance", CLIP_DISTANCE), ("multiDraw", MULTI_DRAW)];

/// Where either of two would declare a name, the earlier is taken.
pub static FEATURES: [&Feature; 25] = [
    VERTEX_COLORS,
    VERTEX_ALPHA,
    &feature("instancing", &["USE_INSTANCING"]),
    &feature("instance colour", &["USE_INSTANCING_COLOR"]),
    &feature("the second set of UVs", &["USE_UV1"]),
    &feature("the third set of UVs", &["USE_UV2"]),
    &feature("the fourth set of UVs", &["USE_UV3"]),
    &feature("the tangent attribute", &["USE_TANGENT"]),
    &feature("skinning", &["USE_SKINNING"]),
    BATCHING,
    FOG,
    &feature("exponential fog", &["FOG_EXP2"]),
    TONE_MAPPING,
    &feature("a colour map", &["USE_MAP", "MAP_UV uv"]),
    &feature(
        "an environment map",
        &["USE_ENVMAP", "ENVMAP_TYPE_CUBE", "ENVMAP_MODE_REFLECTION", "ENVMAP_BLENDING_NONE"],
    ),
    &feature(
        "morphing",
        &[
            "USE_MORPHTARGETS",
            "USE_MORPHNORMALS",
            "MORPHTARGETS_COUNT 8",
            "MORPHTARGETS_TEXTURE_STRIDE 2",
        ],
    ),
    CLIP_DISTANCE,
    CLIPPING,
    ALPHA_TEST,
    DOUBLE_SIDE,
    BACK_SIDE,
    DITHERING,
    PREMULTIPLIED_ALPHA,
    &feature("the logarithmic depth buffer", &["USE_LOGDEPTHBUF", "USE_LOGARITHMIC_DEPTH_BUFFER"]),
    &Feature {
        counts: &[
            "NUM_SUN_LIGHT_SHADOWS",
            "NUM_DIR_LIGHT_SHADOWS",
            "NUM_SPOT_LIGHT_SHADOWS",
            "NUM_SPOT_LIGHT_COORDS",
            "NUM_POINT_LIGHT_SHADOWS",
        ],
        ..feature("shadow mapping", &["USE_SHADOWMAP", "SHADOWMAP_TYPE_PCF"])
    },
];
