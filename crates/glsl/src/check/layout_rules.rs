//! Where each name in `layout(…)` may stand, as a table.

use spirv::{Capability as Cap, Decoration as Mark, ImageFormat as Format};
use swizzle_core::{Edit, nearest_name};

use super::Checker;
use super::layout_names::{ES_FORMATS, FORMATS, MODES, names};
use super::qualifier::Form;
use crate::LayoutKey::{self, *};
use crate::ast::{self, ExprKind as Syntax, Name};
use crate::language::Extension::*;
use crate::language::feature::*;
use crate::{
    Gate, Layout, LayoutItem, Packing as P, Primitive as Shape, Refusal, Stages, Storage, Type,
    codes,
};

/// A key may stand on these forms of declaration with these storages, where the gate is open.
type Rule = (&'static [Storage], &'static [Form], Gate);

const IN: &[Storage] = &[Storage::Input];
const OUT: &[Storage] = &[Storage::Output];
const VARYING: &[Storage] = &[Storage::Input, Storage::Output];
const UNIFORM: &[Storage] = &[Storage::Uniform];
const BUFFER: &[Storage] = &[Storage::Buffer];
const MEMORY: &[Storage] = &[Storage::Uniform, Storage::Buffer];
const LOCATED: &[Storage] = &[
    Storage::RayPayload,
    Storage::IncomingRayPayload,
    Storage::CallableData,
    Storage::IncomingCallableData,
    Storage::HitObjectAttribute,
    Storage::HitObjectAttributeNv,
    Storage::TileImage,
    Storage::Intrinsic,
];
const BOUND: &[Storage] = &[Storage::Uniform, Storage::Buffer, Storage::Intrinsic];
const LAID_OUT: &[Storage] = &[Storage::Uniform, Storage::Buffer, Storage::Shared];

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
const IN_HEAP: Rule = (
    &[Storage::Uniform, Storage::Buffer, Storage::Local],
    &[Form::Member, Form::Field],
    STRUCTURED_HEAPS,
);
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
            (LOCATED, WHOLE, Gate::ALWAYS)
        ],
        Component => [(VARYING, &[Form::Variable, Form::Member], ENHANCED_LAYOUTS)],
        Index => [
            (OUT, VARIABLE, Gate::desktop(330).or(&[ARB_explicit_attrib_location, EXT_blend_func_extended]).only(Stages::FRAGMENT)),
            (&[Storage::Local], &[Form::Result], UNIFORM_LOCATIONS)
        ],
        Binding => [(BOUND, WHOLE, BINDINGS)],
        Set => [(BOUND, WHOLE, Gate::VULKAN)],
        Offset => [(UNIFORM, VARIABLE, ATOMIC_COUNTERS), (MEMORY, MEMBER, ENHANCED_LAYOUTS), (LAID_OUT, MEMBER, Gate::VULKAN), (VARYING, MEMBER, MESH_NV)],
        Align => [(MEMORY, &[Form::Block, Form::Member], ENHANCED_LAYOUTS), (LAID_OUT, &[Form::Block, Form::Member], Gate::VULKAN)],
        XfbBuffer | XfbStride => [(OUT, ANY, FEEDBACK)],
        XfbOffset => [(OUT, &[Form::Variable, Form::Block, Form::Member], FEEDBACK)],
        Stream => [(OUT, ANY, DESKTOP_GPU_SHADER5.only(Stages::GEOMETRY)), (OUT, ANY, DESKTOP.only(Stages::GEOMETRY).vulkan())],
        ConstantId => [(&[Storage::Const], VARIABLE, Gate::VULKAN)],
        InputAttachmentIndex => [(UNIFORM, VARIABLE, Gate::VULKAN)],
        PushConstant => [(UNIFORM, BLOCK, Gate::VULKAN)],
        ShaderRecord => [(BUFFER, BLOCK, RAY_TRACING.or(&[NV_ray_tracing]).only(Stages::RAY))],
        BufferReference | BufferReferenceAlign => [(BUFFER, BLOCK, BUFFER_REFERENCE)],
        Packing(P::Shared | P::Packed) => [(MEMORY, BLOCKS, UNIFORM_BLOCKS.or(&[ARB_shader_storage_buffer_object]).opengl_or_relaxed())],
        Packing(P::Std140) => [(VARYING, BLOCK, MESH_NV), (LAID_OUT, BLOCKS, UNIFORM_BLOCKS.or(&[ARB_shader_storage_buffer_object]))],
        Packing(P::Std430) => [(LAID_OUT, BLOCKS, BUFFER_BLOCKS), (LAID_OUT, BLOCKS, Gate::VULKAN), (VARYING, BLOCK, MESH_NV)],
        Packing(P::Scalar) => [(LAID_OUT, BLOCKS, SCALAR)],
        Order(_) => [(LAID_OUT, &[Form::Block, Form::Member, Form::Default], UNIFORM_BLOCKS.or(&[ARB_shader_storage_buffer_object]))],
        LayoutKey::Format(format) if FORMATS[..ES_FORMATS].iter().any(|row| row.1 == format) => [(UNIFORM, VARIABLE, IMAGES), IN_HEAP],
        LayoutKey::Format(Format::R64i | Format::R64ui) => [(UNIFORM, VARIABLE, INT64_IMAGES), IN_HEAP],
        LayoutKey::Format(_) => [(UNIFORM, VARIABLE, Gate::desktop(420).or(&[ARB_shader_image_load_store])), IN_HEAP],
        DescriptorHeap | DescriptorStride => [(MEMORY, WHOLE, DESCRIPTOR_HEAPS)],
        DescriptorSize => [IN_HEAP],
        BufferType => [(MEMORY, BLOCK, STRUCTURED_HEAPS)],
        HeapOffset | LayoutKey::Heap(_) => [(UNIFORM, BLOCK, STRUCTURED_HEAPS)],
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
        Decoration(Mark::PassthroughNV) => [(IN, &[Form::Variable, Form::Block, Form::Member], Gate::with(&[NV_geometry_shader_passthrough]).only(Stages::GEOMETRY).needs(Cap::GeometryShaderPassthroughNV))],
        Decoration(Mark::ViewportRelativeNV) => [(OUT, VARIABLE, VIEWPORT_MASKS)],
        Decoration(Mark::SecondaryViewportRelativeNV) => [(OUT, VARIABLE, STEREO_VIEWS)],
        Decoration(Mark::OverrideCoverageNV) => [(OUT, VARIABLE, Gate::with(&[NV_sample_mask_override_coverage]).needs(Cap::SampleMaskOverrideCoverageNV))],
        Decoration(_) => [(UNIFORM, BLOCK, Gate::with(&[NV_push_constant_bank]).needs(Cap::PushConstantBanksNV))],
        PrimitiveCulling => [(&[Storage::Private], DEFAULT, Gate::with(&[EXT_ray_flags_primitive_culling]))],
        BlendSupport(_) => [(OUT, DEFAULT, Gate::since(NEVER, 320).or(&[KHR_blend_equation_advanced]).only(Stages::FRAGMENT))],
        TileAttachment => [(UNIFORM, VARIABLE, TILE_SHADING)],
        TileShadingRate(_) => [(IN, DEFAULT, TILE_SHADING.only(Stages::COMPUTE))],
        // `check_layout_place` takes the gate from the mode's own row.
        LayoutKey::Mode(_) | Intrinsic(_) => [(IN, DEFAULT, Gate::ALWAYS), (OUT, VARIABLE, Gate::ALWAYS)],
        NumViews => [(IN, DEFAULT, Gate::with(&[OVR_multiview]).only(Stages::VERTEX))],
    }
}

/// The names that `layout(…)` takes somewhere in `language`.
pub fn layout_names(language: &crate::Language) -> impl Iterator<Item = &'static str> {
    let is_open = |key| match key {
        LayoutKey::Mode(mode) => MODES.iter().any(|row| row.1 == mode && language.allows(&row.2)),
        _ => rules(key).iter().any(|rule| language.allows(&rule.2)),
    };
    names().filter(move |row| is_open(row.1)).map(|row| row.0)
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
            let value = match (value, key.takes_value()) {
                (Some(value), true) if key == HeapOffset => self.heap_offset(value),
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
                // The last value counts, but glslang takes a size of 1 for no size at all.
                let is_passed_over = self.language.follows_tool
                    && matches!((key, value), (LocalSize(_), 1))
                    && layout.get(key).is_some();
                if !is_passed_over {
                    layout.set(LayoutItem { key, value, span });
                }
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
        let own_gate = match item.key {
            Intrinsic(_) | LayoutKey::Heap(_) => return,
            LayoutKey::Mode(mode) => MODES.iter().find(|row| row.1 == mode).map(|row| &row.2),
            _ => None,
        };
        let gates = rules(item.key)
            .iter()
            .filter(|(storages, forms, _)| storages.contains(&storage) && forms.contains(&form))
            .map(|rule| own_gate.unwrap_or(&rule.2));
        // SPIR-V for OpenGL has specialization constants too, and one set.
        let is_in_all_spirv = self.is_for_spirv()
            && matches!((item.key, item.value), (ConstantId | LocalSizeId(_), _) | (Set, 0));
        let refusal = |gate: &&Gate| {
            gate.check(&self.language)
                .err()
                .filter(|&it| !(is_in_all_spirv && it == Refusal::NeedsVulkan))
        };
        if let Some(open) = gates.clone().find(|gate| refusal(gate).is_none()) {
            return self.module.capabilities.extend(open.capabilities());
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
                let is_overlooked = form == Form::Result
                    || matches!(
                        item.key,
                        Set | BufferReferenceAlign | Packing(P::Packed | P::Shared)
                    );
                let code = match is_overlooked {
                    true => self.language.overlooked(&codes::MISPLACED_LAYOUT),
                    false => &codes::MISPLACED_LAYOUT,
                };
                code.at(item.span, format!("`{name}` does not apply to {place}"))
            }
        });
    }
}
