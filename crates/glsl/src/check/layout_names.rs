//! The names in `layout(…)`.

use spirv::{Capability as Cap, Decoration as Mark, ExecutionMode as Mode, ImageFormat as Format};
use swizzle_core::ScalarKind::{self, F32, I32, I64, U32, U64};

use crate::LayoutKey::{self, *};
use crate::language::Extension::*;
use crate::language::feature::*;
use crate::{Gate, MatrixOrder, Packing as P, Primitive as Shape, Stages};

#[rustfmt::skip]
static WITH_VALUE: &[(&str, LayoutKey)] = &[
    ("location", Location), ("component", Component), ("index", Index), ("binding", Binding), ("set", Set),
    ("offset", Offset), ("align", Align), ("constant_id", ConstantId), ("stream", Stream),
    ("xfb_buffer", XfbBuffer), ("xfb_offset", XfbOffset), ("xfb_stride", XfbStride),
    ("input_attachment_index", InputAttachmentIndex), ("buffer_reference_align", BufferReferenceAlign),
    ("local_size_x", LocalSize(0)), ("local_size_y", LocalSize(1)), ("local_size_z", LocalSize(2)),
    ("local_size_x_id", LocalSizeId(0)), ("local_size_y_id", LocalSizeId(1)), ("local_size_z_id", LocalSizeId(2)),
    ("vertices", Vertices), ("max_vertices", MaxVertices), ("max_primitives", MaxPrimitives),
    ("invocations", Invocations), ("num_views", NumViews),
    ("secondary_view_offset", Decoration(Mark::SecondaryViewportRelativeNV)),
    ("bank", Decoration(Mark::BankNV)), ("member_offset", Decoration(Mark::MemberOffsetNV)),
    ("shading_rate_xQCOM", TileShadingRate(0)), ("shading_rate_yQCOM", TileShadingRate(1)),
    ("shading_rate_zQCOM", TileShadingRate(2)),
    ("descriptor_stride", DescriptorStride), ("descriptor_size", DescriptorSize), ("heap_offset", HeapOffset),
];

#[rustfmt::skip]
static BARE: &[(&str, LayoutKey)] = &[
    ("std140", Packing(P::Std140)), ("std430", Packing(P::Std430)), ("scalar", Packing(P::Scalar)),
    ("shared", Packing(P::Shared)), ("packed", Packing(P::Packed)),
    ("row_major", Order(MatrixOrder::RowMajor)), ("column_major", Order(MatrixOrder::ColumnMajor)),
    ("push_constant", PushConstant), ("shaderRecordEXT", ShaderRecord), ("buffer_reference", BufferReference),
    ("origin_upper_left", OriginUpperLeft), ("pixel_center_integer", PixelCenterInteger),
    ("early_fragment_tests", EarlyFragmentTests), ("depth_any", Depth(None)),
    ("depth_greater", Depth(Some(Mode::DepthGreater))), ("depth_less", Depth(Some(Mode::DepthLess))),
    ("depth_unchanged", Depth(Some(Mode::DepthUnchanged))),
    ("points", Primitive(Shape::Points)), ("lines", Primitive(Shape::Lines)), ("triangles", Primitive(Shape::Triangles)),
    ("lines_adjacency", Primitive(Shape::LinesAdjacency)), ("triangles_adjacency", Primitive(Shape::TrianglesAdjacency)),
    ("line_strip", Primitive(Shape::LineStrip)), ("triangle_strip", Primitive(Shape::TriangleStrip)),
    ("quads", Primitive(Shape::Quads)), ("isolines", Primitive(Shape::Isolines)), ("point_mode", PointMode),
    ("equal_spacing", Spacing(Mode::SpacingEqual)), ("fractional_even_spacing", Spacing(Mode::SpacingFractionalEven)),
    ("fractional_odd_spacing", Spacing(Mode::SpacingFractionalOdd)),
    ("cw", Winding(Mode::VertexOrderCw)), ("ccw", Winding(Mode::VertexOrderCcw)),
    ("shaderRecordNV", ShaderRecord), ("descriptor_heap", DescriptorHeap), ("buffer_type", BufferType),
    ("primitive_culling", PrimitiveCulling), ("tile_attachmentQCOM", TileAttachment),
    ("passthrough", Decoration(Mark::PassthroughNV)), ("viewport_relative", Decoration(Mark::ViewportRelativeNV)),
    ("override_coverage", Decoration(Mark::OverrideCoverageNV)),
];

const PIXEL_INTERLOCK: Gate = INTERLOCK.needs(Cap::FragmentShaderPixelInterlockEXT);
const SAMPLE_INTERLOCK: Gate = INTERLOCK.needs(Cap::FragmentShaderSampleInterlockEXT);
const RATE_INTERLOCK: Gate =
    INTERLOCK.or(&[NV_shading_rate_image]).needs(Cap::FragmentShaderShadingRateInterlockEXT);
const QUAD_DERIVATIVES: Gate = WORKGROUP_DERIVATIVES.needs(Cap::ComputeDerivativeGroupQuadsKHR);
const LINEAR_DERIVATIVES: Gate = WORKGROUP_DERIVATIVES.needs(Cap::ComputeDerivativeGroupLinearKHR);
const QUADS: Gate = Gate::with(&[EXT_shader_quad_control]).needs(Cap::QuadControlKHR);
const LATE_TESTS: Gate =
    Gate::with(&[AMD_shader_early_and_late_fragment_tests]).only(Stages::FRAGMENT);
const STENCIL_TESTS: Gate = LATE_TESTS.needs(Cap::StencilExportEXT);

/// The names in `layout(…) in;` that are one execution mode each.
#[rustfmt::skip]
pub(super) static MODES: &[(&str, Mode, Gate)] = &[
    ("post_depth_coverage", Mode::PostDepthCoverage,
        Gate::with(&[ARB_post_depth_coverage, EXT_post_depth_coverage]).only(Stages::FRAGMENT).needs(Cap::SampleMaskPostDepthCoverage)),
    ("pixel_interlock_ordered", Mode::PixelInterlockOrderedEXT, PIXEL_INTERLOCK),
    ("pixel_interlock_unordered", Mode::PixelInterlockUnorderedEXT, PIXEL_INTERLOCK),
    ("sample_interlock_ordered", Mode::SampleInterlockOrderedEXT, SAMPLE_INTERLOCK),
    ("sample_interlock_unordered", Mode::SampleInterlockUnorderedEXT, SAMPLE_INTERLOCK),
    ("shading_rate_interlock_ordered", Mode::ShadingRateInterlockOrderedEXT, RATE_INTERLOCK),
    ("shading_rate_interlock_unordered", Mode::ShadingRateInterlockUnorderedEXT, RATE_INTERLOCK),
    ("derivative_group_quadsKHR", Mode::DerivativeGroupQuadsKHR, QUAD_DERIVATIVES),
    ("derivative_group_quadsNV", Mode::DerivativeGroupQuadsKHR, QUAD_DERIVATIVES),
    ("derivative_group_linearKHR", Mode::DerivativeGroupLinearKHR, LINEAR_DERIVATIVES),
    ("derivative_group_linearNV", Mode::DerivativeGroupLinearKHR, LINEAR_DERIVATIVES),
    ("quad_derivatives", Mode::QuadDerivativesKHR, QUADS),
    ("full_quads", Mode::RequireFullQuadsKHR, QUADS.only(Stages::FRAGMENT)),
    ("early_and_late_fragment_tests_amd", Mode::EarlyAndLateFragmentTestsAMD, LATE_TESTS),
    ("stencil_ref_unchanged_front_amd", Mode::StencilRefUnchangedFrontAMD, STENCIL_TESTS),
    ("stencil_ref_greater_front_amd", Mode::StencilRefGreaterFrontAMD, STENCIL_TESTS),
    ("stencil_ref_less_front_amd", Mode::StencilRefLessFrontAMD, STENCIL_TESTS),
    ("stencil_ref_unchanged_back_amd", Mode::StencilRefUnchangedBackAMD, STENCIL_TESTS),
    ("stencil_ref_greater_back_amd", Mode::StencilRefGreaterBackAMD, STENCIL_TESTS),
    ("stencil_ref_less_back_amd", Mode::StencilRefLessBackAMD, STENCIL_TESTS),
    ("non_coherent_color_attachment_readEXT", Mode::NonCoherentColorAttachmentReadEXT, TILE_IMAGES.needs(Cap::TileImageColorReadAccessEXT)),
    ("non_coherent_depth_attachment_readEXT", Mode::NonCoherentDepthAttachmentReadEXT, TILE_IMAGES.needs(Cap::TileImageDepthReadAccessEXT)),
    ("non_coherent_stencil_attachment_readEXT", Mode::NonCoherentStencilAttachmentReadEXT, TILE_IMAGES.needs(Cap::TileImageStencilReadAccessEXT)),
    ("non_coherent_attachment_readQCOM", Mode::NonCoherentTileAttachmentReadQCOM, TILE_SHADING.only(Stages::FRAGMENT)),
];

/// Only OpenGL has to be told of these, and SPIR-V has no word for them.
#[rustfmt::skip]
static BLEND_EQUATIONS: &[&str] = &[
    "blend_support_multiply", "blend_support_screen", "blend_support_overlay", "blend_support_darken",
    "blend_support_lighten", "blend_support_colordodge", "blend_support_colorburn", "blend_support_hardlight",
    "blend_support_softlight", "blend_support_difference", "blend_support_exclusion", "blend_support_hsl_hue",
    "blend_support_hsl_saturation", "blend_support_hsl_color", "blend_support_hsl_luminosity", "blend_support_all_equations",
];

/// The image formats. The first [`ES_FORMATS`] are those that GLSL ES has too.
#[rustfmt::skip]
pub(super) static FORMATS: &[(&str, Format)] = &[
    ("rgba32f", Format::Rgba32f), ("rgba16f", Format::Rgba16f), ("r32f", Format::R32f), ("rgba8", Format::Rgba8),
    ("rgba8_snorm", Format::Rgba8Snorm), ("rgba32i", Format::Rgba32i), ("rgba16i", Format::Rgba16i),
    ("rgba8i", Format::Rgba8i), ("r32i", Format::R32i), ("rgba32ui", Format::Rgba32ui),
    ("rgba16ui", Format::Rgba16ui), ("rgba8ui", Format::Rgba8ui), ("r32ui", Format::R32ui),

    ("rg32f", Format::Rg32f), ("rg16f", Format::Rg16f), ("r11f_g11f_b10f", Format::R11fG11fB10f), ("r16f", Format::R16f),
    ("rgba16", Format::Rgba16), ("rgb10_a2", Format::Rgb10A2), ("rg16", Format::Rg16), ("rg8", Format::Rg8),
    ("r16", Format::R16), ("r8", Format::R8), ("rgba16_snorm", Format::Rgba16Snorm), ("rg16_snorm", Format::Rg16Snorm),
    ("rg8_snorm", Format::Rg8Snorm), ("r16_snorm", Format::R16Snorm), ("r8_snorm", Format::R8Snorm),
    ("rg32i", Format::Rg32i), ("rg16i", Format::Rg16i), ("rg8i", Format::Rg8i), ("r16i", Format::R16i), ("r8i", Format::R8i),
    ("rgb10_a2ui", Format::Rgb10a2ui), ("rg32ui", Format::Rg32ui), ("rg16ui", Format::Rg16ui), ("rg8ui", Format::Rg8ui),
    ("r16ui", Format::R16ui), ("r8ui", Format::R8ui), ("r64i", Format::R64i), ("r64ui", Format::R64ui),
];
pub(super) const ES_FORMATS: usize = 13;

pub(super) fn names() -> impl Iterator<Item = (&'static str, LayoutKey)> {
    WITH_VALUE
        .iter()
        .chain(BARE)
        .copied()
        .chain(FORMATS.iter().map(|&(name, format)| (name, LayoutKey::Format(format))))
        .chain(MODES.iter().map(|&(name, mode, _)| (name, LayoutKey::Mode(mode))))
        .chain(
            BLEND_EQUATIONS.iter().zip(0..).map(|(&name, position)| (name, BlendSupport(position))),
        )
}

impl LayoutKey {
    pub fn takes_value(self) -> bool {
        WITH_VALUE.iter().any(|row| row.1 == self)
    }

    pub fn name(self) -> &'static str {
        names().find(|row| row.1 == self).map_or("", |row| row.0)
    }
}

/// The scalar kind that an image of `format` is read as.
pub(super) fn texel_kind(format: Format) -> ScalarKind {
    match LayoutKey::Format(format).name().as_bytes() {
        b"r64ui" => U64,
        b"r64i" => I64,
        [.., b'u', b'i'] => U32,
        [.., b'i'] => I32,
        _ => F32,
    }
}
