//! `layout(…) in;` and its like: the stage's own layout, and the defaults of later declarations.

use spirv::{Capability, ExecutionMode as Mode};
use swizzle_core::{Number, ScalarKind, Span};

use super::Checker;
use super::construct::Arguments;
use super::qualifier::{Form, Written};
use crate::ast::{Name, QualifierKind};
use crate::{
    ExprId, Extension, Flags, Global, Layout, LayoutItem, LayoutKey, Primitive, Qualifiers, Site,
    Stage, Storage, Type, Variable, codes,
};

/// `GL_MAX_COMPUTE_WORK_GROUP_INVOCATIONS` and `GL_MAX_GEOMETRY_SHADER_INVOCATIONS` have no built-in constants.
const WORKGROUP_INVOCATIONS: u64 = 1024;
const GEOMETRY_INVOCATIONS: u32 = 32;

fn local_size(layout: &Layout) -> [u32; 3] {
    [0, 1, 2].map(|axis| layout.get(LayoutKey::LocalSize(axis)).unwrap_or(1))
}

pub(super) fn has_local_size(layout: &Layout) -> bool {
    layout
        .items()
        .iter()
        .any(|it| matches!(it.key, LayoutKey::LocalSize(_) | LayoutKey::LocalSizeId(_)))
}

impl Checker<'_> {
    pub(super) fn defaults(&mut self, written: Written, span: Span) {
        let storage = self.global_storage(&written);
        self.check_qualifiers(&written, storage, Form::Default, Type::Void);
        let layout = &written.qualifiers.layout;
        match storage {
            Storage::Uniform => {
                layout.items().iter().for_each(|&item| self.unit.uniform_defaults.set(item))
            }
            Storage::Buffer => {
                layout.items().iter().for_each(|&item| self.unit.buffer_defaults.set(item))
            }
            Storage::Shared => {
                layout.items().iter().for_each(|&item| self.unit.shared_defaults.set(item))
            }
            Storage::Input | Storage::Output => self.stage_layout(storage, layout, span),
            // The first has only its capability, and the other has been recorded.
            _ if layout.has(LayoutKey::PrimitiveCulling) => {}
            _ if written.list.iter().all(|it| matches!(it.kind, QualifierKind::Intrinsic(_))) => {}
            _ => self.add(
                codes::MISPLACED_QUALIFIER
                    .at(span, "only `in`, `out`, `uniform` and `buffer` can stand without a name"),
            ),
        }
    }

    fn stage_layout(&mut self, storage: Storage, layout: &Layout, span: Span) {
        let earlier = &self.module.input_layout;
        // For Vulkan it is usual to give each axis in a declaration of its own.
        if has_local_size(layout)
            && has_local_size(earlier)
            && local_size(layout) != local_size(earlier)
            && !self.language.target.is_vulkan()
        {
            return self
                .add(codes::LAYOUT_CONFLICT.at(span, "the workgroup already has another size"));
        }
        let mut feedback = self.unit.output_defaults.clone();
        for &item in layout.items() {
            match item.key {
                LayoutKey::Stream | LayoutKey::XfbBuffer => {
                    self.unit.output_defaults.set(item);
                    feedback.set(item);
                }
                LayoutKey::XfbStride => feedback.set(item),
                _ => self.set_stage_layout(storage, item),
            }
        }
        self.check_feedback_layout(&feedback);
        let invocations = local_size(&self.module.input_layout)
            .iter()
            .fold(1_u64, |all, &it| all.saturating_mul(it.into()));
        if has_local_size(layout)
            && invocations > WORKGROUP_INVOCATIONS
            && !self.report.has_error_in(span)
            && !self.language.target.is_vulkan()
        {
            self.add(codes::LAYOUT_VALUE.at(span, format!("a workgroup of {invocations} is larger than the {WORKGROUP_INVOCATIONS} that GPUs allow")));
        }
        for variable in std::mem::take(&mut self.unit.awaiting_size) {
            self.size_per_vertex(variable);
        }
    }

    pub(super) fn set_stage_layout(&mut self, storage: Storage, item: LayoutItem) {
        let limit = |name, lane| self.limit_in_lane(name, lane);
        let range = match item.key {
            _ if let Some(most) = self.mesh_limit(item.key) => 0..=most,
            LayoutKey::LocalSize(axis) => 1..=limit("gl_MaxComputeWorkGroupSize", axis.into()),
            LayoutKey::Vertices => 1..=limit("gl_MaxPatchVertices", 0),
            LayoutKey::MaxVertices if self.language.stage == Some(Stage::Geometry) => {
                0..=limit("gl_MaxGeometryOutputVertices", 0)
            }
            LayoutKey::Invocations => 1..=GEOMETRY_INVOCATIONS,
            LayoutKey::NumViews => 1..=u32::MAX,
            _ => 0..=u32::MAX,
        };
        if !range.contains(&item.value) {
            self.add(codes::LAYOUT_VALUE.at(
                item.span,
                format!("`{}` must be from {} to {}", item.key.name(), range.start(), range.end()),
            ));
        }
        let layout = if storage == Storage::Input {
            &mut self.module.input_layout
        } else {
            &mut self.module.output_layout
        };
        match layout.rival(item.key) {
            Some(earlier) if (earlier.key, earlier.value) != (item.key, item.value) => {
                self.add(
                    codes::LAYOUT_CONFLICT
                        .at(item.span, "this contradicts an earlier layout")
                        .label(earlier.span, "the earlier one"),
                );
            }
            _ => layout.set(item),
        }
    }

    /// The limit that the caller has set on `key` in a task or mesh shader. No constant shows it.
    fn mesh_limit(&self, key: LayoutKey) -> Option<u32> {
        let stage = match self.language.stage? {
            Stage::Task => "Task",
            Stage::Mesh => "Mesh",
            _ => return None,
        };
        let suffix = if self.language.has_nvidia_stage() { "NV" } else { "EXT" };
        let name = match key {
            LayoutKey::LocalSize(axis) => {
                format!("Max{stage}WorkGroupSize{}_{suffix}", ["X", "Y", "Z"][usize::from(axis)])
            }
            LayoutKey::MaxVertices => format!("MaxMeshOutputVertices{suffix}"),
            LayoutKey::MaxPrimitives => format!("MaxMeshOutputPrimitives{suffix}"),
            _ => return None,
        };
        self.options.limits.get(&name).map(|most| most as u32)
    }

    /// The invocations of a workgroup have to divide into the groups of four that derivatives need.
    fn check_derivative_groups(&mut self) {
        let layout = &self.module.input_layout;
        let [quads, linear] = [Mode::DerivativeGroupQuadsKHR, Mode::DerivativeGroupLinearKHR]
            .map(|mode| layout.item(LayoutKey::Mode(mode)));
        let is_specialized = (0..3).any(|axis| layout.has(LayoutKey::LocalSizeId(axis)));
        let [x, y, z] = local_size(layout);
        let error = match (quads, linear) {
            (Some(quads), Some(linear)) => codes::LAYOUT_CONFLICT
                .at(linear.span, "a shader has one arrangement of derivative groups")
                .label(quads.span, "the other one"),
            _ if is_specialized => return,
            (Some(quads), None) if x % 2 != 0 || y % 2 != 0 => codes::LAYOUT_VALUE
                .at(quads.span, "with quads, `local_size_x` and `local_size_y` must be even"),
            (None, Some(linear)) if x.wrapping_mul(y).wrapping_mul(z) % 4 != 0 => {
                codes::LAYOUT_VALUE.at(
                    linear.span,
                    "with linear groups, the size of a workgroup must be a multiple of 4",
                )
            }
            _ => return,
        };
        self.add(error);
    }

    /// Adds what follows from the layouts and extensions once all are known.
    pub(super) fn complete_stage_layout(&mut self) {
        self.check_derivative_groups();
        let has = |extension| self.module.language.extensions.has(extension);
        let has_switch = has(Extension::EXT_opacity_micromap_ray_query_mode);
        let implies_early_tests = has(Extension::ARB_post_depth_coverage);
        if has(Extension::EXT_opacity_micromap) {
            self.module.capabilities.push(Capability::RayTracingOpacityMicromapEXT as u32);
        }
        if self.module.language.extensions.has(Extension::EXT_ray_flags_primitive_culling) {
            self.module.capabilities.push(Capability::RayTraversalPrimitiveCullingKHR as u32);
        }
        let input = &mut self.module.input_layout;
        if implies_early_tests && input.has(LayoutKey::Mode(Mode::PostDepthCoverage)) {
            input.set_default(LayoutItem::implied(LayoutKey::EarlyFragmentTests, 0));
        }
        let types = &self.module.types;
        let is_passed_through = |variable: &Variable| {
            let members = types.block(variable.ty).into_iter().flat_map(|id| &types[id].members);
            let mut all = members.map(|it| &it.qualifiers).chain([&variable.qualifiers]);
            all.any(|it| it.flags.contains(Flags::PASSTHROUGH))
        };
        if let Some(primitive) = input.primitive()
            && self.module.globals.iter().any(|it| is_passed_through(&self.module[it.variable]))
        {
            let (shape, vertices) = match primitive {
                Primitive::Points => (Primitive::Points, 1),
                Primitive::Lines | Primitive::LinesAdjacency => (Primitive::LineStrip, 2),
                _ => (Primitive::TriangleStrip, 3),
            };
            let output = &mut self.module.output_layout;
            output.set_default(LayoutItem::implied(LayoutKey::Primitive(shape), 0));
            output.set_default(LayoutItem::implied(LayoutKey::MaxVertices, vertices));
        }
        let symbol = has_switch.then(|| self.names.intern("gl_EnableOpacityMicromapEXT"));
        if let Some(symbol) = symbol
            && let Some(super::scope::Meaning::Variable(switch)) =
                self.builtin_variable(Name { symbol, span: Span::NONE })
        {
            self.module.opacity_micromap_switch = Some(self.variable(switch, Span::NONE));
        }
    }

    /// The value of `gl_WorkGroupSize`, by the layout so far.
    pub(super) fn workgroup_size(&mut self, span: Span) -> ExprId {
        if let Some(size) = self.module.workgroup_size {
            return size;
        }
        let sizes = local_size(&self.module.input_layout);
        let axes: Arguments =
            (0..3).map(|axis| self.workgroup_axis(axis, sizes[usize::from(axis)], span)).collect();
        let size = self.construct(Type::Vector(ScalarKind::U32, 3), axes, span);
        *self.module.workgroup_size.insert(size)
    }

    fn workgroup_axis(&mut self, axis: u8, size: u32, span: Span) -> ExprId {
        let default =
            self.constant(&[Number::from_bits(ScalarKind::U32, size.into())], Type::UINT, span);
        let Some(id) = self.module.input_layout.get(LayoutKey::LocalSizeId(axis)) else {
            return default;
        };
        let mut qualifiers = Qualifiers::default();
        qualifiers.layout.set(LayoutItem::implied(LayoutKey::ConstantId, id));
        let variable = self.module.variables.push(Variable {
            initializer: Some(default),
            ..Variable::new(None, Type::UINT, Storage::Const, qualifiers)
        });
        self.module.globals.push(Global { variable, site: Site::default() });
        self.variable(variable, span)
    }
}
