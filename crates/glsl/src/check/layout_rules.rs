//! The names in `layout(…)`, and where each may stand, as tables.

use spirv::{ExecutionMode as Mode, ImageFormat as Format};
use swizzle_core::ScalarKind::{self, F32, I32, U32};
use swizzle_core::{Edit, nearest_name};

use super::Checker;
use super::qualifier::Form;
use crate::LayoutKey::{self, *};
use crate::ast::{self, ExprKind as Syntax, Name};
use crate::language::Extension::*;
use crate::language::feature::*;
use crate::{
    Gate, Layout, LayoutItem, MatrixOrder, Packing as P, Primitive as Shape, Refusal, Stages,
    Storage, Type, codes,
};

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
];

/// The image formats. The first [`ES_FORMATS`] are those that GLSL ES has too.
#[rustfmt::skip]
static FORMATS: &[(&str, Format)] = &[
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
    ("r16ui", Format::R16ui), ("r8ui", Format::R8ui),
];
const ES_FORMATS: usize = 13;

fn names() -> impl Iterator<Item = (&'static str, LayoutKey)> {
    WITH_VALUE
        .iter()
        .chain(BARE)
        .copied()
        .chain(FORMATS.iter().map(|&(name, format)| (name, LayoutKey::Format(format))))
}

impl LayoutKey {
    pub fn name(self) -> &'static str {
        names().find(|row| row.1 == self).map_or("", |row| row.0)
    }
}

/// The scalar kind that an image of `format` is read as.
pub(super) fn texel_kind(format: Format) -> ScalarKind {
    match LayoutKey::Format(format).name().as_bytes() {
        [.., b'u', b'i'] => U32,
        [.., b'i'] => I32,
        _ => F32,
    }
}

/// A key may stand on these forms of declaration with these storages, where the gate is open.
type Rule = (&'static [Storage], &'static [Form], Gate);

const IN: &[Storage] = &[Storage::Input];
const OUT: &[Storage] = &[Storage::Output];
const VARYING: &[Storage] = &[Storage::Input, Storage::Output];
const UNIFORM: &[Storage] = &[Storage::Uniform];
const BUFFER: &[Storage] = &[Storage::Buffer];
const MEMORY: &[Storage] = &[Storage::Uniform, Storage::Buffer];
const RAY: &[Storage] = &[
    Storage::RayPayload,
    Storage::IncomingRayPayload,
    Storage::CallableData,
    Storage::IncomingCallableData,
];

const VARIABLE: &[Form] = &[Form::Variable];
const BLOCK: &[Form] = &[Form::Block];
const MEMBER: &[Form] = &[Form::Member];
const DEFAULT: &[Form] = &[Form::Default];
const WHOLE: &[Form] = &[Form::Variable, Form::Block];
const BLOCKS: &[Form] = &[Form::Block, Form::Default];
const ANY: &[Form] = &[Form::Variable, Form::Block, Form::Member, Form::Default];

const fn stage(stages: Stages) -> Gate {
    Gate::ALWAYS.only(stages)
}

const FEEDBACK: Gate = ENHANCED_LAYOUTS.only(Stages::VERTEX_OUTPUT.union(Stages::TESS_CONTROL));
const BINDINGS: Gate =
    FREE_QUALIFIERS.or(&[ARB_shader_atomic_counters, ARB_shader_storage_buffer_object]);
const COORDINATE_CONVENTIONS: Gate =
    Gate::desktop(150).or(&[ARB_fragment_coord_conventions]).only(Stages::FRAGMENT);
const SCALAR: Gate = Gate::with(&[EXT_scalar_block_layout]);
const GEOMETRY_IN: Rule = (IN, DEFAULT, stage(Stages::GEOMETRY));
const EVALUATION_IN: Rule = (IN, DEFAULT, stage(Stages::TESS_EVALUATION));
const GEOMETRY_OR_MESH_OUT: Rule = (OUT, DEFAULT, stage(Stages::GEOMETRY.union(Stages::MESH)));
const MESH_OUT: Rule = (OUT, DEFAULT, stage(Stages::MESH));

macro_rules! rules {
    ($key:expr; $($pattern:pat $(if $guard:expr)? => [$($rule:expr),+],)*) => {
        match $key { $($pattern $(if $guard)? => const { &[$($rule),+] },)* }
    };
}

fn rules(key: LayoutKey) -> &'static [Rule] {
    rules! { key;
        Location => [
            (IN, VARIABLE, ATTRIBUTE_LOCATIONS.only(Stages::VERTEX)),
            (OUT, VARIABLE, ATTRIBUTE_LOCATIONS.only(Stages::FRAGMENT)),
            (IN, WHOLE, VARYING_LOCATIONS.only(Stages::VERTEX.complement())),
            (OUT, WHOLE, VARYING_LOCATIONS.only(Stages::FRAGMENT.complement())),
            (VARYING, MEMBER, Gate::since(440, 310).or(&[ARB_enhanced_layouts])),
            (UNIFORM, VARIABLE, UNIFORM_LOCATIONS),
            (RAY, WHOLE, Gate::ALWAYS)
        ],
        Component => [(VARYING, &[Form::Variable, Form::Member], ENHANCED_LAYOUTS)],
        Index => [
            (OUT, VARIABLE, Gate::desktop(330).or(&[ARB_explicit_attrib_location, EXT_blend_func_extended]).only(Stages::FRAGMENT)),
            (&[Storage::Local], &[Form::Result], UNIFORM_LOCATIONS)
        ],
        Binding => [(MEMORY, WHOLE, BINDINGS)],
        Set => [(MEMORY, WHOLE, Gate::VULKAN)],
        Offset => [(UNIFORM, VARIABLE, ATOMIC_COUNTERS), (MEMORY, MEMBER, ENHANCED_LAYOUTS), (MEMORY, MEMBER, Gate::VULKAN)],
        Align => [(MEMORY, &[Form::Block, Form::Member], ENHANCED_LAYOUTS), (MEMORY, &[Form::Block, Form::Member], Gate::VULKAN)],
        XfbBuffer | XfbStride => [(OUT, ANY, FEEDBACK)],
        XfbOffset => [(OUT, &[Form::Variable, Form::Block, Form::Member], FEEDBACK)],
        Stream => [(OUT, ANY, DESKTOP_GPU_SHADER5.only(Stages::GEOMETRY))],
        ConstantId => [(&[Storage::Const], VARIABLE, Gate::VULKAN)],
        InputAttachmentIndex => [(UNIFORM, VARIABLE, Gate::VULKAN)],
        PushConstant => [(UNIFORM, BLOCK, Gate::VULKAN)],
        ShaderRecord => [(BUFFER, BLOCK, RAY_TRACING.only(Stages::RAY))],
        BufferReference | BufferReferenceAlign => [(BUFFER, BLOCK, BUFFER_REFERENCE)],
        Packing(P::Shared | P::Packed) => [(MEMORY, BLOCKS, UNIFORM_BLOCKS.or(&[ARB_shader_storage_buffer_object]).opengl())],
        Packing(P::Std140) => [(MEMORY, BLOCKS, UNIFORM_BLOCKS.or(&[ARB_shader_storage_buffer_object]))],
        Packing(P::Std430) => [(MEMORY, BLOCKS, BUFFER_BLOCKS), (MEMORY, BLOCKS, Gate::VULKAN)],
        Packing(P::Scalar) => [(MEMORY, BLOCKS, SCALAR)],
        Order(_) => [(MEMORY, &[Form::Block, Form::Member, Form::Default], UNIFORM_BLOCKS.or(&[ARB_shader_storage_buffer_object]))],
        LayoutKey::Format(format) if FORMATS[..ES_FORMATS].iter().any(|row| row.1 == format) => [(UNIFORM, VARIABLE, IMAGES)],
        LayoutKey::Format(_) => [(UNIFORM, VARIABLE, Gate::desktop(420).or(&[ARB_shader_image_load_store]))],
        OriginUpperLeft => [(IN, VARIABLE, COORDINATE_CONVENTIONS)],
        PixelCenterInteger => [(IN, VARIABLE, COORDINATE_CONVENTIONS.opengl())],
        EarlyFragmentTests => [(IN, DEFAULT, IMAGES.only(Stages::FRAGMENT))],
        Depth(_) => [(OUT, VARIABLE, CONSERVATIVE_DEPTH.only(Stages::FRAGMENT))],
        LocalSize(_) => [(IN, DEFAULT, stage(Stages::WORKGROUP))],
        LocalSizeId(_) => [(IN, DEFAULT, stage(Stages::WORKGROUP).vulkan())],
        Primitive(Shape::Points) => [GEOMETRY_IN, GEOMETRY_OR_MESH_OUT],
        Primitive(Shape::Lines) => [GEOMETRY_IN, MESH_OUT],
        Primitive(Shape::Triangles) => [GEOMETRY_IN, EVALUATION_IN, MESH_OUT],
        Primitive(Shape::LinesAdjacency | Shape::TrianglesAdjacency) => [GEOMETRY_IN],
        Primitive(Shape::LineStrip | Shape::TriangleStrip) => [(OUT, DEFAULT, stage(Stages::GEOMETRY))],
        Primitive(Shape::Quads | Shape::Isolines) | Spacing(_) | Winding(_) | PointMode => [EVALUATION_IN],
        Vertices => [(OUT, DEFAULT, stage(Stages::TESS_CONTROL))],
        MaxVertices => [GEOMETRY_OR_MESH_OUT],
        MaxPrimitives => [MESH_OUT],
        Invocations => [(IN, DEFAULT, GPU_SHADER5.or(&[OES_geometry_shader, EXT_geometry_shader]).only(Stages::GEOMETRY))],
        NumViews => [(IN, DEFAULT, Gate::with(&[OVR_multiview]).only(Stages::VERTEX))],
    }
}

impl Checker<'_> {
    pub(super) fn add_layout(
        &mut self,
        layout: &mut Layout,
        items: &[(Name, Option<ast::ExprId>)],
    ) {
        for &(name, value) in items {
            let text = self.name(name.symbol);
            let ignores_case = !self.language.is_es() || self.language.target.is_vulkan();
            let is_named =
                |known: &str| known == text || (ignores_case && known.eq_ignore_ascii_case(text));
            let Some((known, key)) = names().find(|row| is_named(row.0)) else {
                let diagnostic = codes::UNKNOWN_LAYOUT
                    .at(name.span, format!("the layout qualifier `{text}` is not supported"));
                self.add(match nearest_name(text, names().map(|row| row.0)) {
                    Some(near) => diagnostic
                        .suggest(format!("did you mean `{near}`?"), [Edit::new(name.span, near)]),
                    None => diagnostic,
                });
                continue;
            };
            let span = value.map_or(name.span, |it| name.span.to(self.ast.expressions[it].span));
            let value = match (value, WITH_VALUE.iter().any(|row| row.1 == key)) {
                (Some(value), true) => self.layout_value(value, known),
                (None, false) => Some(0),
                (_, takes_value) => {
                    self.add(codes::LAYOUT_VALUE.at(
                        span,
                        format!("`{known}` takes {} value", if takes_value { "a" } else { "no" }),
                    ));
                    None
                }
            };
            if let Some(value) = value {
                self.check_repetition(layout, LayoutItem { key, value, span });
                layout.set(LayoutItem { key, value, span });
            }
        }
    }

    fn check_repetition(&mut self, layout: &Layout, item: LayoutItem) {
        let Some(earlier) = layout.rival(item.key) else { return };
        let may_override = match item.key {
            Packing(_) | Order(_) => true,
            Primitive(_) | Spacing(_) | Winding(_) if earlier.key != item.key => false,
            _ => self.allows(&FREE_QUALIFIERS) || self.allows(&ENHANCED_LAYOUTS),
        };
        if !may_override {
            let message = format!(
                "`{}` cannot follow `{}` in one declaration",
                item.key.name(),
                earlier.key.name()
            );
            self.add(codes::CONFLICTING_QUALIFIERS.at(item.span, message));
        }
    }

    fn layout_value(&mut self, id: ast::ExprId, name: &str) -> Option<u32> {
        let value = self.value(id);
        let span = self.span(value);
        match (self.ty(value), self.integer(value).map(i32::try_from)) {
            (Type::Error, _) => {}
            (_, Some(Ok(value @ 0..))) => {
                if !matches!(self.ast.expressions[id].kind, Syntax::Number(_))
                    && !self.language.target.is_vulkan()
                {
                    self.require(&ENHANCED_LAYOUTS, span, "layout values other than literals");
                }
                return Some(value as u32);
            }
            (_, Some(_)) => self.add(
                codes::LAYOUT_VALUE.at(span, format!("`{name}` must be from 0 to {}", i32::MAX)),
            ),
            _ => self.add(
                codes::CONSTANT_REQUIRED.at(span, format!("`{name}` must be a constant integer")),
            ),
        }
        None
    }

    pub(super) fn check_layout_place(&mut self, item: LayoutItem, storage: Storage, form: Form) {
        let gates = rules(item.key)
            .iter()
            .filter(|(storages, forms, _)| storages.contains(&storage) && forms.contains(&form))
            .map(|rule| &rule.2);
        // SPIR-V for OpenGL has specialization constants too.
        let is_specializing =
            matches!(item.key, ConstantId | LocalSizeId(_)) && self.is_for_spirv();
        let refusal = |gate: &&Gate| {
            gate.check(&self.language)
                .err()
                .filter(|&it| !(is_specializing && it == Refusal::NeedsVulkan))
        };
        if gates.clone().any(|gate| refusal(&gate).is_none()) {
            return;
        }
        let name = item.key.name();
        let place = match form {
            Form::Variable => format!("this `{}` variable", storage.keyword()).replace("`` ", ""),
            Form::Block => format!("this `{}` block", storage.keyword()),
            Form::Member => format!("a member of this `{}` block", storage.keyword()),
            Form::Field => "a member of a struct".into(),
            Form::Default => format!("`{}` alone", storage.keyword()),
            Form::Result => "a function".into(),
        };
        self.add(match gates.min_by_key(|gate| std::cmp::Reverse(refusal(gate))) {
            Some(gate) => gate.refuse(&self.language, item.span, &format!("`{name}` on {place}")),
            None => {
                codes::MISPLACED_LAYOUT.at(item.span, format!("`{name}` does not apply to {place}"))
            }
        });
    }
}
