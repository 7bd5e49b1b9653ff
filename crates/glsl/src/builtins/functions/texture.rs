//! Texture queries and lookups, from GLSL 1.30 and ES 3.00.
#![allow(non_upper_case_globals)]

use super::notation::*;

const EXTERNAL: Gate = Gate::with(&[OES_EGL_image_external_essl3]);
const SAMPLERLESS: Gate = Gate::with(&[EXT_samplerless_texture_functions]).vulkan();
const QUERY_LEVELS: Gate =
    Gate::desktop(430).or(&[ARB_texture_query_levels]).needs(Cap::ImageQuery);
const QUERY_LOD: Gate =
    Gate::desktop(400).or(&[ARB_texture_query_lod]).with_derivatives().needs(Cap::ImageQuery);
const QUERY_LOD_ARB: Gate =
    Gate::with(&[ARB_texture_query_lod]).with_derivatives().needs(Cap::ImageQuery);
pub const SAMPLE_COUNTS: Gate =
    Gate::desktop(450).or(&[ARB_shader_texture_image_samples]).needs(Cap::ImageQuery);
const SHADOW_LOD: Gate = Gate::with(&[EXT_texture_shadow_lod]);
pub const GATHER_LOD: Gate =
    Gate::with(&[AMD_texture_gather_bias_lod]).needs(Cap::ImageGatherBiasLodAMD);
const GATHER: Gate = BIT_FUNCTIONS.or(&[ARB_texture_gather]);
const SUBPASS: Gate = Gate::VULKAN.only(Stages::FRAGMENT);

pub const MIPMAPPED: &[ImageShape] = &[D1, D2, D3, Cube, D1Array, D2Array, CubeArray];
const SINGLE_LEVEL: &[ImageShape] = &[Rect, Buffer, D2Multisample, D2MultisampleArray];
pub const GATHERED: &[ImageShape] = &[D2, D2Array, Cube, CubeArray, Rect];
pub const GATHERED_LEVELS: &[ImageShape] = &[D2, D2Array, Cube, CubeArray];
pub const PLANAR: &[ImageShape] = &[D2, D2Array, Rect];

pub const separate: Pattern = form(Form::Image(ImageClass::Texture));
pub const subpass: Pattern = form(Form::Image(ImageClass::Subpass));
const place: Pattern = sized(F32, Size::Dimensions);
pub const level: Pattern = role(Role::Lod, int);
pub const given_bias: Pattern = role(Role::Bias, float);
pub const compare: Pattern = role(Role::Compare, float);
pub const offset: Pattern = role(Role::Offset, sized(I32, Size::Dimensions));
pub const gather_offset: Pattern = role(Role::GatherOffset, ivec2);
pub const offsets: Pattern = role(Role::Offsets, array(ivec2, 4));
pub const component: Pattern = role(Role::Component, int);

functions! {
    /// The size of a texture's level in texels, and its layers.
    textureSize {
        V130.needs(Cap::ImageQuery), any(MIPMAPPED) => extent (sampler: sampler, lod: level) = Lowering::Size;
        SAMPLERLESS.needs(Cap::ImageQuery), any(MIPMAPPED) => extent (texture: separate, lod: level) = Lowering::Size;
        V130.needs(Cap::ImageQuery), any(SINGLE_LEVEL) => extent (sampler: sampler) = Lowering::Size;
        SAMPLERLESS.needs(Cap::ImageQuery), any(SINGLE_LEVEL) => extent (texture: separate) = Lowering::Size;
        V130.needs(Cap::ImageQuery), of(MIPMAPPED) => extent (sampler: shadow, lod: level) = Lowering::Size;
        V130.needs(Cap::ImageQuery), of(&[Rect]) => extent (sampler: shadow) = Lowering::Size;
        EXTERNAL.needs(Cap::ImageQuery), of(&[External]) => extent (sampler: sampler, lod: level) = Lowering::Size;
        Gate::VULKAN.needs(Cap::ImageQuery), any(&[Buffer]) => extent (texture: separate) = Lowering::Size;
    }
    /// The level that a lookup would read, and the level of detail that it would compute.
    textureQueryLod {
        QUERY_LOD, any(MIPMAPPED) => vec2 (sampler: sampler, P: place) = Core(Op::ImageQueryLod);
        QUERY_LOD, of(MIPMAPPED) => vec2 (sampler: shadow, P: place) = Core(Op::ImageQueryLod);
    }
    /// The level that a lookup would read, and the level of detail that it would compute.
    textureQueryLOD {
        QUERY_LOD_ARB, any(MIPMAPPED) => vec2 (sampler: sampler, P: place) = Core(Op::ImageQueryLod);
        QUERY_LOD_ARB, of(MIPMAPPED) => vec2 (sampler: shadow, P: place) = Core(Op::ImageQueryLod);
    }
    /// How many mipmap levels a texture has.
    textureQueryLevels {
        QUERY_LEVELS, any(MIPMAPPED) => int (sampler: sampler) = Core(Op::ImageQueryLevels);
        SAMPLERLESS.needs(Cap::ImageQuery), any(MIPMAPPED) => int (texture: separate) = Core(Op::ImageQueryLevels);
        QUERY_LEVELS, of(MIPMAPPED) => int (sampler: shadow) = Core(Op::ImageQueryLevels);
    }
    /// How many samples each texel has.
    textureSamples {
        SAMPLE_COUNTS, any(MULTISAMPLED) => int (sampler: sampler) = Core(Op::ImageQuerySamples);
        SAMPLERLESS.needs(Cap::ImageQuery), any(MULTISAMPLED) => int (texture: separate) = Core(Op::ImageQuerySamples);
    }
    /// Samples a texture.
    texture {
        V130, any(&[D1, D2, D3, Cube, D1Array, D2Array, CubeArray]) => Tvec4 (sampler: sampler, P: coordinate, bias: bias) = SAMPLE;
        V130, of(&[D1, D2, Cube, D1Array]) => T (sampler: shadow, P: shadow_coordinate, bias: bias) = SAMPLE;
        V130, any(&[Rect]) => Tvec4 (sampler: sampler, P: coordinate) = SAMPLE;
        V130, of(&[Rect, D2Array]) => T (sampler: shadow, P: shadow_coordinate) = SAMPLE;
        V130, of(&[CubeArray]) => T (sampler: shadow, P: vec4, compare: compare) = SAMPLE;
        SHADOW_LOD, of(&[D2Array]) => T (sampler: shadow, P: vec4, bias: given_bias) = SAMPLE;
        SHADOW_LOD, of(&[CubeArray]) => T (sampler: shadow, P: vec4, compare: compare, bias: given_bias) = SAMPLE;
        EXTERNAL, of(&[External]) => vec4 (sampler: sampler, P: vec2, bias: bias) = SAMPLE;
    }
    /// Samples a texture at `P` divided by its last lane.
    textureProj {
        V130, any(&[D1, D2, D3]) => Tvec4 (sampler: sampler, P: projected, bias: bias) = PROJECT;
        V130, any(&[D1, D2]) => Tvec4 (sampler: sampler, P: vec4, bias: bias) = PROJECT;
        V130, of(&[D1, D2]) => T (sampler: shadow, P: vec4, bias: bias) = PROJECT;
        V130, any(&[Rect]) => Tvec4 (sampler: sampler, P: projected) = PROJECT;
        V130, any(&[Rect]) => Tvec4 (sampler: sampler, P: vec4) = PROJECT;
        V130, of(&[Rect]) => T (sampler: shadow, P: vec4) = PROJECT;
        EXTERNAL, of(&[External]) => vec4 (sampler: sampler, P: vec3, bias: bias) = PROJECT;
        EXTERNAL, of(&[External]) => vec4 (sampler: sampler, P: vec4, bias: bias) = PROJECT;
    }
    /// Samples a texture at a given level of detail.
    textureLod {
        V130, any(&[D1, D2, D3, Cube, D1Array, D2Array, CubeArray]) => Tvec4 (sampler: sampler, P: coordinate, lod: lod) = SAMPLE;
        V130, of(&[D1, D2, D1Array]) => T (sampler: shadow, P: shadow_coordinate, lod: lod) = SAMPLE;
        SHADOW_LOD, of(&[D2Array, Cube]) => T (sampler: shadow, P: vec4, lod: lod) = SAMPLE;
        SHADOW_LOD, of(&[CubeArray]) => T (sampler: shadow, P: vec4, compare: compare, lod: lod) = SAMPLE;
    }
    /// Samples a texture a constant number of texels away.
    textureOffset {
        V130, any(&[D1, D2, D3, D1Array, D2Array]) => Tvec4 (sampler: sampler, P: coordinate, offset: offset, bias: bias) = SAMPLE;
        V130, of(&[D1, D2, D1Array]) => T (sampler: shadow, P: shadow_coordinate, offset: offset, bias: bias) = SAMPLE;
        V130, any(&[Rect]) => Tvec4 (sampler: sampler, P: coordinate, offset: offset) = SAMPLE;
        V130, of(&[Rect]) => T (sampler: shadow, P: shadow_coordinate, offset: offset) = SAMPLE;
        Gate::desktop(130), of(&[D2Array]) => T (sampler: shadow, P: vec4, offset: offset) = SAMPLE;
        SHADOW_LOD, of(&[D2Array]) => T (sampler: shadow, P: vec4, offset: offset, bias: bias) = SAMPLE;
    }
    /// `textureProj` with a texel offset.
    textureProjOffset {
        V130, any(&[D1, D2, D3]) => Tvec4 (sampler: sampler, P: projected, offset: offset, bias: bias) = PROJECT;
        V130, any(&[D1, D2]) => Tvec4 (sampler: sampler, P: vec4, offset: offset, bias: bias) = PROJECT;
        V130, of(&[D1, D2]) => T (sampler: shadow, P: vec4, offset: offset, bias: bias) = PROJECT;
        V130, any(&[Rect]) => Tvec4 (sampler: sampler, P: projected, offset: offset) = PROJECT;
        V130, any(&[Rect]) => Tvec4 (sampler: sampler, P: vec4, offset: offset) = PROJECT;
        V130, of(&[Rect]) => T (sampler: shadow, P: vec4, offset: offset) = PROJECT;
    }
    /// `textureLod` with a texel offset.
    textureLodOffset {
        V130, any(&[D1, D2, D3, D1Array, D2Array]) => Tvec4 (sampler: sampler, P: coordinate, lod: lod, offset: offset) = SAMPLE;
        V130, of(&[D1, D2, D1Array]) => T (sampler: shadow, P: shadow_coordinate, lod: lod, offset: offset) = SAMPLE;
        SHADOW_LOD, of(&[D2Array]) => T (sampler: shadow, P: vec4, lod: lod, offset: offset) = SAMPLE;
    }
    /// `textureProj` at a given level of detail.
    textureProjLod {
        V130, any(&[D1, D2, D3]) => Tvec4 (sampler: sampler, P: projected, lod: lod) = PROJECT;
        V130, any(&[D1, D2]) => Tvec4 (sampler: sampler, P: vec4, lod: lod) = PROJECT;
        V130, of(&[D1, D2]) => T (sampler: shadow, P: vec4, lod: lod) = PROJECT;
    }
    /// `textureProjLod` with a texel offset.
    textureProjLodOffset {
        V130, any(&[D1, D2, D3]) => Tvec4 (sampler: sampler, P: projected, lod: lod, offset: offset) = PROJECT;
        V130, any(&[D1, D2]) => Tvec4 (sampler: sampler, P: vec4, lod: lod, offset: offset) = PROJECT;
        V130, of(&[D1, D2]) => T (sampler: shadow, P: vec4, lod: lod, offset: offset) = PROJECT;
    }
    /// Samples a texture with given derivatives.
    textureGrad {
        V130, any(&[D1, D2, D3, Cube, Rect, D1Array, D2Array, CubeArray]) => Tvec4 (sampler: sampler, P: coordinate, dPdx: gradient, dPdy: gradient) = SAMPLE;
        V130, of(&[D1, D2, Cube, Rect, D1Array, D2Array]) => T (sampler: shadow, P: shadow_coordinate, dPdx: gradient, dPdy: gradient) = SAMPLE;
    }
    /// `textureGrad` with a texel offset.
    textureGradOffset {
        V130, any(&[D1, D2, D3, Rect, D1Array, D2Array]) => Tvec4 (sampler: sampler, P: coordinate, dPdx: gradient, dPdy: gradient, offset: offset) = SAMPLE;
        V130, of(&[D1, D2, Rect, D1Array, D2Array]) => T (sampler: shadow, P: shadow_coordinate, dPdx: gradient, dPdy: gradient, offset: offset) = SAMPLE;
    }
    /// `textureProj` with given derivatives.
    textureProjGrad {
        V130, any(&[D1, D2, D3, Rect]) => Tvec4 (sampler: sampler, P: projected, dPdx: gradient, dPdy: gradient) = PROJECT;
        V130, any(&[D1, D2, Rect]) => Tvec4 (sampler: sampler, P: vec4, dPdx: gradient, dPdy: gradient) = PROJECT;
        V130, of(&[D1, D2, Rect]) => T (sampler: shadow, P: vec4, dPdx: gradient, dPdy: gradient) = PROJECT;
    }
    /// `textureProjGrad` with a texel offset.
    textureProjGradOffset {
        V130, any(&[D1, D2, D3, Rect]) => Tvec4 (sampler: sampler, P: projected, dPdx: gradient, dPdy: gradient, offset: offset) = PROJECT;
        V130, any(&[D1, D2, Rect]) => Tvec4 (sampler: sampler, P: vec4, dPdx: gradient, dPdy: gradient, offset: offset) = PROJECT;
        V130, of(&[D1, D2, Rect]) => T (sampler: shadow, P: vec4, dPdx: gradient, dPdy: gradient, offset: offset) = PROJECT;
    }
    /// Reads one texel, unfiltered, at whole coordinates.
    texelFetch {
        V130, any(&[D1, D2, D3, D1Array, D2Array]) => Tvec4 (sampler: sampler, P: texel, lod: level) = Fetch;
        SAMPLERLESS, any(&[D1, D2, D3, D1Array, D2Array]) => Tvec4 (texture: separate, P: texel, lod: level) = Fetch;
        V130, any(&[Rect, Buffer]) => Tvec4 (sampler: sampler, P: texel) = Fetch;
        SAMPLERLESS, any(&[Rect, Buffer]) => Tvec4 (texture: separate, P: texel) = Fetch;
        V130, any(MULTISAMPLED) => Tvec4 (sampler: sampler, P: texel, sample: sample) = Fetch;
        SAMPLERLESS, any(MULTISAMPLED) => Tvec4 (texture: separate, P: texel, sample: sample) = Fetch;
        EXTERNAL, of(&[External]) => vec4 (sampler: sampler, P: texel, lod: level) = Fetch;
        Gate::VULKAN, any(&[Buffer]) => Tvec4 (texture: separate, P: texel) = Fetch;
    }
    /// `texelFetch` with a constant offset.
    texelFetchOffset {
        V130, any(&[D1, D2, D3, D1Array, D2Array]) => Tvec4 (sampler: sampler, P: texel, lod: level, offset: offset) = Fetch;
        SAMPLERLESS, any(&[D1, D2, D3, D1Array, D2Array]) => Tvec4 (texture: separate, P: texel, lod: level, offset: offset) = Fetch;
        V130, any(&[Rect]) => Tvec4 (sampler: sampler, P: texel, offset: offset) = Fetch;
        SAMPLERLESS, any(&[Rect]) => Tvec4 (texture: separate, P: texel, offset: offset) = Fetch;
    }
    /// One channel of the four texels that filtering would blend.
    textureGather {
        GATHER, any(&[D2, D2Array, Cube, CubeArray]) => Tvec4 (sampler: sampler, P: coordinate) = Gather;
        BIT_FUNCTIONS, any(&[Rect]) => Tvec4 (sampler: sampler, P: coordinate) = Gather;
        BIT_FUNCTIONS, any(GATHERED) => Tvec4 (sampler: sampler, P: coordinate, channel: component) = Gather;
        BIT_FUNCTIONS, of(GATHERED) => Tvec4 (sampler: shadow, P: coordinate, reference: compare) = Gather;
        GATHER_LOD, any(GATHERED_LEVELS) => Tvec4 (sampler: sampler, P: coordinate, channel: component, bias: given_bias) = Gather;
    }
    /// `textureGather` with a texel offset.
    textureGatherOffset {
        GATHER, any(&[D2, D2Array]) => Tvec4 (sampler: sampler, P: coordinate, offset: gather_offset) = Gather;
        BIT_FUNCTIONS, any(&[Rect]) => Tvec4 (sampler: sampler, P: coordinate, offset: gather_offset) = Gather;
        BIT_FUNCTIONS, any(PLANAR) => Tvec4 (sampler: sampler, P: coordinate, offset: gather_offset, channel: component) = Gather;
        BIT_FUNCTIONS, of(PLANAR) => Tvec4 (sampler: shadow, P: coordinate, reference: compare, offset: gather_offset) = Gather;
        GATHER_LOD, any(&[D2, D2Array]) => Tvec4 (sampler: sampler, P: coordinate, offset: gather_offset, channel: component, bias: given_bias) = Gather;
    }
    /// `textureGather` with an offset for each of the four texels.
    textureGatherOffsets {
        GPU_SHADER5, any(PLANAR) => Tvec4 (sampler: sampler, P: coordinate, offsets: offsets, channel: optional(component)) = Gather;
        GPU_SHADER5, of(PLANAR) => Tvec4 (sampler: shadow, P: coordinate, reference: compare, offsets: offsets) = Gather;
        GATHER_LOD, any(&[D2, D2Array]) => Tvec4 (sampler: sampler, P: coordinate, offsets: offsets, channel: component, bias: given_bias) = Gather;
    }
    /// Reads an input attachment at this fragment.
    subpassLoad {
        SUBPASS, any(&[D2]) => Tvec4 (attachment: subpass) = Core(Op::ImageRead);
        SUBPASS, any(&[D2Multisample]) => Tvec4 (attachment: subpass, sample: sample) = Core(Op::ImageRead);
    }
}
