//! The lookups of extensions: sparse, clamped, and the vendors' own.
#![allow(non_upper_case_globals)]

use super::memory::image;
use super::notation::*;
use super::texture::*;

const SPARSE: Gate = Gate::with(&[ARB_sparse_texture2]).needs(Cap::SparseResidency);
const CLAMP: Gate = Gate::with(&[ARB_sparse_texture_clamp]).needs(Cap::MinLod);
const SPARSE_CLAMP: Gate = CLAMP.needs(Cap::SparseResidency);
const SPARSE_GATHER_LOD: Gate = GATHER_LOD.needs(Cap::SparseResidency);
const IMAGE_LOD: Gate =
    Gate::with(&[AMD_shader_image_load_store_lod]).needs(Cap::ImageReadWriteLodAMD);
const FRAGMENT_MASK: Gate = Gate::with(&[AMD_shader_fragment_mask]).needs(Cap::FragmentMaskAMD);
const FOOTPRINT: Gate = Gate::with(&[NV_shader_texture_footprint]).needs(Cap::ImageFootprintNV);
const CLAMPED_FOOTPRINT: Gate = FOOTPRINT.needs(Cap::MinLod);
const PROCESSING: Gate = Gate::with(&[QCOM_image_processing]);
const MATCHING: Gate = PROCESSING.needs(Cap::TextureBlockMatchQCOM);
const MATCHING_2: Gate = Gate::with(&[QCOM_image_processing2])
    .needs(Cap::TextureBlockMatchQCOM)
    .needs(Cap::TextureBlockMatch2QCOM);
const GATHER_LINE: Gate =
    Gate::with(&[QCOM_image_processing3]).needs_newer(newer::capability::IMAGE_GATHER_LINEAR);
const GATHER_PATTERN: Gate = Gate::with(&[QCOM_image_processing3])
    .needs_newer(newer::capability::IMAGE_GATHER_EXTENDED_MODES);

const LEVELLED: &[ImageShape] = &[D2, D3, Cube, D2Array, CubeArray];
const FLAT_LEVELS: &[ImageShape] = &[D2, D3, D2Array];
const SHIFTED: &[ImageShape] = &[D1, D2, D3, D1Array, D2Array];
const SPARSE_IMAGES: &[ImageShape] =
    &[D2, D3, Rect, Cube, D2Array, CubeArray, D2Multisample, D2MultisampleArray];

const found: Pattern = out(Tvec4);
const depth: Pattern = out(T);
const min_lod: Pattern = role(Role::MinLod, float);
const read: Pattern = role(Role::ImageRead, image);
const footprint: Pattern = out(form(Form::Footprint));
const matched: Pattern = role(Role::Decorated(Marking::BlockMatch), sampler);
const windowed: Pattern = role(Role::Decorated(Marking::BlockMatchWindow), sampler);

const fn weights(shape: ImageShape) -> Pattern {
    let weights = crate::ImageType { class: ImageClass::Sampler, shape, texel: F32 };
    role(Role::Decorated(Marking::Weights), exact(Type::Image(weights)))
}

functions! {
    /// Whether all the texels that a sparse lookup read were in memory.
    sparseTexelsResidentARB { SPARSE, ONE => boolean (code: int) = Core(Op::ImageSparseTexelsResident); }
    /// `texture`, which stores the texel and returns a residency code.
    sparseTextureARB {
        SPARSE, any(LEVELLED) => int (sampler: sampler, P: coordinate, texel: found, bias: bias) = SAMPLE;
        SPARSE, any(&[Rect]) => int (sampler: sampler, P: coordinate, texel: found) = SAMPLE;
        SPARSE, of(&[D2, Cube]) => int (sampler: shadow, P: shadow_coordinate, texel: depth, bias: bias) = SAMPLE;
        SPARSE, of(&[D2Array, Rect]) => int (sampler: shadow, P: shadow_coordinate, texel: depth) = SAMPLE;
        SPARSE, of(&[CubeArray]) => int (sampler: shadow, P: vec4, compare: compare, texel: depth) = SAMPLE;
    }
    /// `textureLod`, which stores the texel and returns a residency code.
    sparseTextureLodARB {
        SPARSE, any(LEVELLED) => int (sampler: sampler, P: coordinate, lod: lod, texel: found) = SAMPLE;
        SPARSE, of(&[D2]) => int (sampler: shadow, P: shadow_coordinate, lod: lod, texel: depth) = SAMPLE;
    }
    /// `textureOffset`, which stores the texel and returns a residency code.
    sparseTextureOffsetARB {
        SPARSE, any(FLAT_LEVELS) => int (sampler: sampler, P: coordinate, offset: offset, texel: found, bias: bias) = SAMPLE;
        SPARSE, any(&[Rect]) => int (sampler: sampler, P: coordinate, offset: offset, texel: found) = SAMPLE;
        SPARSE, of(&[D2]) => int (sampler: shadow, P: shadow_coordinate, offset: offset, texel: depth, bias: bias) = SAMPLE;
        SPARSE, of(&[D2Array, Rect]) => int (sampler: shadow, P: shadow_coordinate, offset: offset, texel: depth) = SAMPLE;
    }
    /// `textureLodOffset`, which stores the texel and returns a residency code.
    sparseTextureLodOffsetARB {
        SPARSE, any(FLAT_LEVELS) => int (sampler: sampler, P: coordinate, lod: lod, offset: offset, texel: found) = SAMPLE;
        SPARSE, of(&[D2]) => int (sampler: shadow, P: shadow_coordinate, lod: lod, offset: offset, texel: depth) = SAMPLE;
    }
    /// `textureGrad`, which stores the texel and returns a residency code.
    sparseTextureGradARB {
        SPARSE, any(&[D2, D3, Cube, Rect, D2Array, CubeArray]) => int (sampler: sampler, P: coordinate, dPdx: gradient, dPdy: gradient, texel: found) = SAMPLE;
        SPARSE, of(&[D2, Cube, Rect, D2Array]) => int (sampler: shadow, P: shadow_coordinate, dPdx: gradient, dPdy: gradient, texel: depth) = SAMPLE;
    }
    /// `textureGradOffset`, which stores the texel and returns a residency code.
    sparseTextureGradOffsetARB {
        SPARSE, any(&[D2, D3, Rect, D2Array]) => int (sampler: sampler, P: coordinate, dPdx: gradient, dPdy: gradient, offset: offset, texel: found) = SAMPLE;
        SPARSE, of(PLANAR) => int (sampler: shadow, P: shadow_coordinate, dPdx: gradient, dPdy: gradient, offset: offset, texel: depth) = SAMPLE;
    }
    /// `texelFetch`, which stores the texel and returns a residency code.
    sparseTexelFetchARB {
        SPARSE, any(FLAT_LEVELS) => int (sampler: sampler, P: texel, lod: level, texel: found) = Fetch;
        SPARSE, any(&[Rect, D2Multisample, D2MultisampleArray]) => int (sampler: sampler, P: texel, sample: any_sample, texel: found) = Fetch;
        SPARSE, any(FLAT_LEVELS) => int (texture: separate, P: texel, lod: level, texel: found) = Fetch;
    }
    /// `texelFetchOffset`, which stores the texel and returns a residency code.
    sparseTexelFetchOffsetARB {
        SPARSE, any(FLAT_LEVELS) => int (sampler: sampler, P: texel, lod: level, offset: offset, texel: found) = Fetch;
        SPARSE, any(&[Rect]) => int (sampler: sampler, P: texel, offset: offset, texel: found) = Fetch;
    }
    /// `textureGather`, which stores the texels and returns a residency code.
    sparseTextureGatherARB {
        SPARSE, any(GATHERED) => int (sampler: sampler, P: coordinate, texels: found, channel: optional(component)) = Gather;
        SPARSE, of(GATHERED) => int (sampler: shadow, P: coordinate, reference: compare, texels: found) = Gather;
        SPARSE_GATHER_LOD, any(GATHERED_LEVELS) => int (sampler: sampler, P: coordinate, texels: found, channel: component, bias: given_bias) = Gather;
    }
    /// `textureGatherOffset`, which stores the texels and returns a residency code.
    sparseTextureGatherOffsetARB {
        SPARSE, any(PLANAR) => int (sampler: sampler, P: coordinate, offset: gather_offset, texels: found, channel: optional(component)) = Gather;
        SPARSE, of(PLANAR) => int (sampler: shadow, P: coordinate, reference: compare, offset: gather_offset, texels: found) = Gather;
        SPARSE_GATHER_LOD, any(&[D2, D2Array]) => int (sampler: sampler, P: coordinate, offset: gather_offset, texels: found, channel: component, bias: given_bias) = Gather;
    }
    /// `textureGatherOffsets`, which stores the texels and returns a residency code.
    sparseTextureGatherOffsetsARB {
        SPARSE, any(PLANAR) => int (sampler: sampler, P: coordinate, offsets: offsets, texels: found, channel: optional(component)) = Gather;
        SPARSE, of(PLANAR) => int (sampler: shadow, P: coordinate, reference: compare, offsets: offsets, texels: found) = Gather;
        SPARSE_GATHER_LOD, any(&[D2, D2Array]) => int (sampler: sampler, P: coordinate, offsets: offsets, texels: found, channel: component, bias: given_bias) = Gather;
    }
    /// `imageLoad`, which stores the texel and returns a residency code.
    sparseImageLoadARB { SPARSE, any(SPARSE_IMAGES) => int (image: read, P: texel, sample: any_sample, texel: found) = Core(Op::ImageRead); }

    /// `texture` at no finer level than `minLod`.
    textureClampARB {
        CLAMP, any(MIPMAPPED) => Tvec4 (sampler: sampler, P: coordinate, minLod: min_lod, bias: bias) = SAMPLE;
        CLAMP, of(&[D1, D2, Cube, D1Array, D2Array]) => T (sampler: shadow, P: shadow_coordinate, minLod: min_lod, bias: bias) = SAMPLE;
        CLAMP, of(&[CubeArray]) => T (sampler: shadow, P: vec4, compare: compare, minLod: min_lod) = SAMPLE;
    }
    /// `textureOffset` at no finer level than `minLod`.
    textureOffsetClampARB {
        CLAMP, any(SHIFTED) => Tvec4 (sampler: sampler, P: coordinate, offset: offset, minLod: min_lod, bias: bias) = SAMPLE;
        CLAMP, of(SHIFTED) => T (sampler: shadow, P: shadow_coordinate, offset: offset, minLod: min_lod, bias: bias) = SAMPLE;
    }
    /// `textureGrad` at no finer level than `minLod`.
    textureGradClampARB {
        CLAMP, any(MIPMAPPED) => Tvec4 (sampler: sampler, P: coordinate, dPdx: gradient, dPdy: gradient, minLod: min_lod) = SAMPLE;
        CLAMP, of(&[D1, D2, Cube, D1Array, D2Array]) => T (sampler: shadow, P: shadow_coordinate, dPdx: gradient, dPdy: gradient, minLod: min_lod) = SAMPLE;
    }
    /// `textureGradOffset` at no finer level than `minLod`.
    textureGradOffsetClampARB {
        CLAMP, any(SHIFTED) => Tvec4 (sampler: sampler, P: coordinate, dPdx: gradient, dPdy: gradient, offset: offset, minLod: min_lod) = SAMPLE;
        CLAMP, of(SHIFTED) => T (sampler: shadow, P: shadow_coordinate, dPdx: gradient, dPdy: gradient, offset: offset, minLod: min_lod) = SAMPLE;
    }
    /// `textureClampARB`, which stores the texel and returns a residency code.
    sparseTextureClampARB {
        SPARSE_CLAMP, any(LEVELLED) => int (sampler: sampler, P: coordinate, minLod: min_lod, texel: found, bias: bias) = SAMPLE;
        SPARSE_CLAMP, of(&[D2, Cube, D2Array]) => int (sampler: shadow, P: shadow_coordinate, minLod: min_lod, texel: depth, bias: bias) = SAMPLE;
        SPARSE_CLAMP, of(&[CubeArray]) => int (sampler: shadow, P: vec4, compare: compare, minLod: min_lod, texel: depth) = SAMPLE;
    }
    /// `textureOffsetClampARB`, which stores the texel and returns a residency code.
    sparseTextureOffsetClampARB {
        SPARSE_CLAMP, any(FLAT_LEVELS) => int (sampler: sampler, P: coordinate, offset: offset, minLod: min_lod, texel: found, bias: bias) = SAMPLE;
        SPARSE_CLAMP, of(FLAT_LEVELS) => int (sampler: shadow, P: shadow_coordinate, offset: offset, minLod: min_lod, texel: depth, bias: bias) = SAMPLE;
    }
    /// `textureGradClampARB`, which stores the texel and returns a residency code.
    sparseTextureGradClampARB {
        SPARSE_CLAMP, any(LEVELLED) => int (sampler: sampler, P: coordinate, dPdx: gradient, dPdy: gradient, minLod: min_lod, texel: found) = SAMPLE;
        SPARSE_CLAMP, of(&[D2, Cube, D2Array]) => int (sampler: shadow, P: shadow_coordinate, dPdx: gradient, dPdy: gradient, minLod: min_lod, texel: depth) = SAMPLE;
    }
    /// `textureGradOffsetClampARB`, which stores the texel and returns a residency code.
    sparseTextureGradOffsetClampARB {
        SPARSE_CLAMP, any(FLAT_LEVELS) => int (sampler: sampler, P: coordinate, dPdx: gradient, dPdy: gradient, offset: offset, minLod: min_lod, texel: found) = SAMPLE;
        SPARSE_CLAMP, of(FLAT_LEVELS) => int (sampler: shadow, P: shadow_coordinate, dPdx: gradient, dPdy: gradient, offset: offset, minLod: min_lod, texel: depth) = SAMPLE;
    }

    /// `textureGather` at a given level of detail.
    textureGatherLodAMD { GATHER_LOD, any(GATHERED_LEVELS) => Tvec4 (sampler: sampler, P: coordinate, lod: lod, channel: optional(component)) = Gather; }
    /// `textureGatherOffset` at a given level of detail.
    textureGatherLodOffsetAMD { GATHER_LOD, any(&[D2, D2Array]) => Tvec4 (sampler: sampler, P: coordinate, lod: lod, offset: gather_offset, channel: optional(component)) = Gather; }
    /// `textureGatherOffsets` at a given level of detail.
    textureGatherLodOffsetsAMD { GATHER_LOD, any(&[D2, D2Array]) => Tvec4 (sampler: sampler, P: coordinate, lod: lod, offsets: offsets, channel: optional(component)) = Gather; }
    /// `textureGatherLodAMD`, which stores the texels and returns a residency code.
    sparseTextureGatherLodAMD { SPARSE_GATHER_LOD, any(GATHERED_LEVELS) => int (sampler: sampler, P: coordinate, lod: lod, texels: found, channel: optional(component)) = Gather; }
    /// `textureGatherLodOffsetAMD`, which stores the texels and returns a residency code.
    sparseTextureGatherLodOffsetAMD {
        SPARSE_GATHER_LOD, any(&[D2, D2Array]) => int (sampler: sampler, P: coordinate, lod: lod, offset: gather_offset, texels: found, channel: optional(component)) = Gather;
    }
    /// `textureGatherLodOffsetsAMD`, which stores the texels and returns a residency code.
    sparseTextureGatherLodOffsetsAMD {
        SPARSE_GATHER_LOD, any(&[D2, D2Array]) => int (sampler: sampler, P: coordinate, lod: lod, offsets: offsets, texels: found, channel: optional(component)) = Gather;
    }
    /// Reads a texel of one level.
    imageLoadLodAMD { IMAGE_LOD, any(MIPMAPPED) => Tvec4 (image: read, P: texel, lod: level) = Core(Op::ImageRead); }
    /// Writes a texel of one level.
    imageStoreLodAMD { IMAGE_LOD, any(MIPMAPPED) => void (image: role(Role::ImageWrite, image), P: texel, lod: level, data: Tvec4) = Core(Op::ImageWrite); }
    /// `imageLoadLodAMD`, which stores the texel and returns a residency code.
    sparseImageLoadLodAMD { IMAGE_LOD.needs(Cap::SparseResidency), any(LEVELLED) => int (image: read, P: texel, lod: level, texel: found) = Core(Op::ImageRead); }
    /// Which stored colour each sample of a texel has, in four bits each.
    fragmentMaskFetchAMD {
        FRAGMENT_MASK, any(MULTISAMPLED) => uint (sampler: sampler, P: texel) = Core(Op::FragmentMaskFetchAMD);
        FRAGMENT_MASK, any(&[D2Multisample]) => uint (attachment: subpass) = Core(Op::FragmentMaskFetchAMD);
    }
    /// One of the stored colours of a texel.
    fragmentFetchAMD {
        FRAGMENT_MASK, any(MULTISAMPLED) => Tvec4 (sampler: sampler, P: texel, index: uint) = Core(Op::FragmentFetchAMD);
        FRAGMENT_MASK, any(&[D2Multisample]) => Tvec4 (attachment: subpass, index: uint) = Core(Op::FragmentFetchAMD);
    }

    /// Stores which texels `texture` would read, and returns whether they are of one level.
    textureFootprintNV { FOOTPRINT, of(&[D2, D3]) => boolean (sampler: sampler, P: coordinate, granularity: int, coarse: boolean, footprint: footprint, bias: bias) = Footprint; }
    /// `textureFootprintNV` at no finer level than `minLod`.
    textureFootprintClampNV {
        CLAMPED_FOOTPRINT, of(&[D2, D3]) => boolean (sampler: sampler, P: coordinate, minLod: min_lod, granularity: int, coarse: boolean, footprint: footprint, bias: bias) = Footprint;
    }
    /// `textureFootprintNV` at a given level of detail.
    textureFootprintLodNV { FOOTPRINT, of(&[D2, D3]) => boolean (sampler: sampler, P: coordinate, lod: lod, granularity: int, coarse: boolean, footprint: footprint) = Footprint; }
    /// `textureFootprintNV` with given derivatives.
    textureFootprintGradNV {
        FOOTPRINT, of(&[D2]) => boolean (sampler: sampler, P: coordinate, dPdx: gradient, dPdy: gradient, granularity: int, coarse: boolean, footprint: footprint) = Footprint;
    }
    /// `textureFootprintGradNV` at no finer level than `minLod`.
    textureFootprintGradClampNV {
        CLAMPED_FOOTPRINT, of(&[D2]) => boolean (sampler: sampler, P: coordinate, dPdx: gradient, dPdy: gradient, minLod: min_lod,
            granularity: int, coarse: boolean, footprint: footprint) = Footprint;
    }

    /// The sum of the texels around `P`, each times a weight from another texture.
    textureWeightedQCOM {
        PROCESSING.needs(Cap::TextureSampleWeightedQCOM), of(&[D2]) => vec4 (sampler: sampler, P: vec2, weights: weights(D2Array)) = OnSamplers(Op::ImageSampleWeightedQCOM);
        PROCESSING.needs(Cap::TextureSampleWeightedQCOM), of(&[D2]) => vec4 (sampler: sampler, P: vec2, weights: weights(D1Array)) = OnSamplers(Op::ImageSampleWeightedQCOM);
    }
    /// The mean of the texels in a box around `P`.
    textureBoxFilterQCOM { PROCESSING.needs(Cap::TextureBoxFilterQCOM), of(&[D2]) => vec4 (sampler: sampler, P: vec2, size: vec2) = OnSamplers(Op::ImageBoxFilterQCOM); }
    /// The sum of the absolute differences between two blocks of texels.
    textureBlockMatchSADQCOM {
        MATCHING, of(&[D2]) => vec4 (target: matched, targetP: uvec2, reference: matched, referenceP: uvec2, size: uvec2) = OnSamplers(Op::ImageBlockMatchSADQCOM);
    }
    /// The sum of the squared differences between two blocks of texels.
    textureBlockMatchSSDQCOM {
        MATCHING, of(&[D2]) => vec4 (target: matched, targetP: uvec2, reference: matched, referenceP: uvec2, size: uvec2) = OnSamplers(Op::ImageBlockMatchSSDQCOM);
    }
    /// The sum of the absolute differences between two blocks of texels, at its best place in a window.
    textureBlockMatchWindowSADQCOM {
        MATCHING_2, of(&[D2]) => vec4 (target: windowed, targetP: uvec2, reference: windowed, referenceP: uvec2, size: uvec2) = OnSamplers(Op::ImageBlockMatchWindowSADQCOM);
    }
    /// The sum of the squared differences between two blocks of texels, at its best place in a window.
    textureBlockMatchWindowSSDQCOM {
        MATCHING_2, of(&[D2]) => vec4 (target: windowed, targetP: uvec2, reference: windowed, referenceP: uvec2, size: uvec2) = OnSamplers(Op::ImageBlockMatchWindowSSDQCOM);
    }
    /// The sum of the absolute differences between two blocks of texels, at four places in a row.
    textureBlockMatchGatherSADQCOM {
        MATCHING_2, of(&[D2]) => vec4 (target: matched, targetP: uvec2, reference: matched, referenceP: uvec2, size: uvec2) = OnSamplers(Op::ImageBlockMatchGatherSADQCOM);
    }
    /// The sum of the squared differences between two blocks of texels, at four places in a row.
    textureBlockMatchGatherSSDQCOM {
        MATCHING_2, of(&[D2]) => vec4 (target: matched, targetP: uvec2, reference: matched, referenceP: uvec2, size: uvec2) = OnSamplers(Op::ImageBlockMatchGatherSSDQCOM);
    }
    /// One channel of four texels in a row.
    textureGather4x1QCOM { GATHER_LINE, any(&[D2, D2Array]) => Tvec4 (sampler: sampler, P: coordinate, channel: optional(component)) = GatherPattern(0); }
    /// `textureGather4x1QCOM` with a texel offset.
    textureGather4x1OffsetQCOM {
        GATHER_LINE, any(&[D2, D2Array]) => Tvec4 (sampler: sampler, P: coordinate, offset: gather_offset, channel: optional(component)) = GatherPattern(0);
    }
    /// One channel of four texels in a diamond.
    textureGatherDQCOM { GATHER_PATTERN, any(&[D2, D2Array]) => Tvec4 (sampler: sampler, P: coordinate, channel: optional(component)) = GatherPattern(1); }
    /// `textureGatherDQCOM` with a texel offset.
    textureGatherDOffsetQCOM {
        GATHER_PATTERN, any(&[D2, D2Array]) => Tvec4 (sampler: sampler, P: coordinate, offset: gather_offset, channel: optional(component)) = GatherPattern(1);
    }
    /// One channel of four texels in a wide pattern.
    textureGatherH2QCOM { GATHER_PATTERN, any(&[D2, D2Array]) => Tvec4 (sampler: sampler, P: coordinate, channel: optional(component)) = GatherPattern(2); }
    /// `textureGatherH2QCOM` with a texel offset.
    textureGatherH2OffsetQCOM {
        GATHER_PATTERN, any(&[D2, D2Array]) => Tvec4 (sampler: sampler, P: coordinate, offset: gather_offset, channel: optional(component)) = GatherPattern(2);
    }
    /// One channel of four texels in a tall pattern.
    textureGatherV2QCOM { GATHER_PATTERN, any(&[D2, D2Array]) => Tvec4 (sampler: sampler, P: coordinate, channel: optional(component)) = GatherPattern(3); }
    /// `textureGatherV2QCOM` with a texel offset.
    textureGatherV2OffsetQCOM {
        GATHER_PATTERN, any(&[D2, D2Array]) => Tvec4 (sampler: sampler, P: coordinate, offset: gather_offset, channel: optional(component)) = GatherPattern(3);
    }

    /// Reads a colour attachment at this fragment.
    colorAttachmentReadEXT {
        TILE_IMAGES.needs(Cap::TileImageColorReadAccessEXT), any(&[D2]) => Tvec4 (attachment: form(Form::Image(ImageClass::Tile)), sample: optional(int)) =
            OnSamplers(Op::ColorAttachmentReadEXT);
    }
    /// Reads the depth attachment at this fragment.
    depthAttachmentReadEXT { TILE_IMAGES.needs(Cap::TileImageDepthReadAccessEXT), ONE => float (sample: optional(int)) = Core(Op::DepthAttachmentReadEXT); }
    /// Reads the stencil attachment at this fragment.
    stencilAttachmentReadEXT { TILE_IMAGES.needs(Cap::TileImageStencilReadAccessEXT), ONE => uint (sample: optional(int)) = Core(Op::StencilAttachmentReadEXT); }
}
