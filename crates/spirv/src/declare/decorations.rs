//! Qualifiers as decorations, on variables and on members.

use rustc_hash::FxHashMap;
use spirv::{BuiltIn, Capability, Decoration};
use swizzle_core::ScalarKind;
use swizzle_glsl::builtins::{InstructionSet, Kind, PerVertex};
use swizzle_glsl::{
    Block, Extension, Flags, Holds, LayoutKey, Member, Precision, Qualifiers, Stage, Stages,
    Storage, StructId, Type, Usage, Variable,
};

use crate::extensions::NEVER;
use crate::marks::{is_reduced, variable_precision};
use crate::writer::Writer;
use swizzle_ssa::{Id, Target};

const FLAGS: [(Flags, Decoration, Option<Capability>); 16] = [
    (Flags::INVARIANT, Decoration::Invariant, None),
    (Flags::FLAT, Decoration::Flat, None),
    (Flags::NOPERSPECTIVE, Decoration::NoPerspective, None),
    (Flags::CENTROID, Decoration::Centroid, None),
    (Flags::SAMPLE, Decoration::Sample, Some(Capability::SampleRateShading)),
    (Flags::PATCH, Decoration::Patch, None),
    (Flags::ANY_COHERENT.union(Flags::VOLATILE), Decoration::Coherent, None),
    (Flags::VOLATILE, Decoration::Volatile, None),
    (Flags::RESTRICT, Decoration::Restrict, None),
    (Flags::READONLY, Decoration::NonWritable, None),
    (Flags::WRITEONLY, Decoration::NonReadable, None),
    (Flags::PER_PRIMITIVE, Decoration::PerPrimitiveEXT, None),
    (Flags::PER_VIEW, Decoration::PerViewNV, Some(Capability::MeshShadingNV)),
    (Flags::PER_TASK, Decoration::PerTaskNV, Some(Capability::MeshShadingNV)),
    (Flags::EXPLICIT_INTERPOLATION, Decoration::ExplicitInterpAMD, None),
    (Flags::PER_VERTEX, Decoration::PerVertexKHR, Some(Capability::FragmentBarycentricKHR)),
];

const NUMBERS: [(LayoutKey, Decoration); 3] = [
    (LayoutKey::Component, Decoration::Component),
    (LayoutKey::Index, Decoration::Index),
    (LayoutKey::InputAttachmentIndex, Decoration::InputAttachmentIndex),
];

/// For the variables that get no number unless the source gives one.
const PLACES: [(LayoutKey, Decoration); 3] = [
    (LayoutKey::Location, Decoration::Location),
    (LayoutKey::Binding, Decoration::Binding),
    (LayoutKey::Set, Decoration::DescriptorSet),
];

/// How an id holds a buffer reference.
#[derive(Clone, Copy)]
pub enum Holder {
    /// It is the reference.
    Value,
    /// It points to memory that has the reference.
    Variable,
}

impl Writer<'_> {
    /// All but the location and the binding.
    pub fn decorate_variable(&mut self, id: Id, variable: &Variable) {
        let module = self.module;
        let block = module.types.block(variable.ty);
        let mut flags = variable.qualifiers.flags;
        if block.is_some() {
            // The members have inherited the others.
            flags &= Flags::PER_PRIMITIVE | Flags::PER_VERTEX | Flags::PATCH | Flags::MEMORY;
        }
        let layout = &variable.qualifiers.layout;
        if matches!(variable.storage, Storage::TileImage | Storage::Intrinsic) {
            for (key, decoration) in PLACES {
                layout.get(key).inspect(|&number| self.out.decorate(id, decoration, &[number]));
            }
        }
        // NVIDIA's instructions name a payload by its location.
        let is_payload = matches!(
            variable.storage,
            Storage::RayPayload
                | Storage::IncomingRayPayload
                | Storage::CallableData
                | Storage::IncomingCallableData
        );
        if is_payload && module.language.extensions.has(Extension::NV_ray_tracing) {
            self.out.decorate(
                id,
                Decoration::Location,
                &[layout.get(LayoutKey::Location).unwrap_or(0)],
            );
        }
        if variable.storage == Storage::Shared
            && block.is_some()
            && self.has_several_shared_blocks()
        {
            self.out.decorate(id, Decoration::Aliased, &[]);
        }
        let is_bound_block = block.is_some()
            && variable.storage != Storage::Shared
            && !layout.has(LayoutKey::PushConstant)
            && !layout.has(LayoutKey::ShaderRecord);
        if !is_bound_block && !module.types.holds(variable.ty).contains(Holds::STORAGE_IMAGE) {
            flags -= Flags::MEMORY;
        } else if module.types.dimensions(variable.ty).count() > 1 {
            // SPIR-V allows these on a resource or on one array of them.
            flags -= Flags::READONLY | Flags::WRITEONLY;
        }
        if let Some((row, builtin)) = variable.builtin.and_then(|row| Some((row, row.spirv?))) {
            self.out.decorate(id, Decoration::BuiltIn, &[builtin as u32]);
            self.require_builtin(row);
            let is_integer = module.types.holds(variable.ty).contains(Holds::INTEGER);
            if is_integer && variable.storage == Storage::Input && self.stage == Stage::Fragment {
                flags |= Flags::FLAT;
            }
            if self.changes_while_running(builtin) && !module.uses_vulkan_memory_model {
                self.out.decorate(id, Decoration::Volatile, &[]);
            }
            if matches!(
                builtin,
                BuiltIn::PrimitivePointIndicesEXT
                    | BuiltIn::PrimitiveLineIndicesEXT
                    | BuiltIn::PrimitiveTriangleIndicesEXT
            ) {
                flags -= Flags::PER_PRIMITIVE;
            }
        }
        self.decorate_qualifiers(id.into(), &variable.qualifiers, flags);
        self.decorate_precision(id.into(), variable.ty, variable_precision(module, variable));
        self.decorate_holder(id, variable.ty, variable.qualifiers.flags, Holder::Variable);
        if module.types.innermost(variable.ty) == Type::AtomicCounter {
            self.out.decorate(
                id,
                Decoration::Offset,
                &[layout.get(LayoutKey::Offset).unwrap_or(0)],
            );
        }
        if variable.storage == Storage::Output {
            self.decorate_capture(id, variable);
        }
    }

    fn has_several_shared_blocks(&self) -> bool {
        let globals = self.module.globals.iter();
        globals.filter(|it| self.module[it.variable].storage == Storage::Shared).count() > 1
    }

    /// A local or a parameter.
    #[inline]
    pub fn decorate_local(&mut self, id: Id, variable: &Variable, holder: Holder) {
        let Qualifiers { flags, precision, .. } = variable.qualifiers;
        self.decorate_precision(id.into(), variable.ty, precision);
        self.decorate_holder(id, variable.ty, flags, holder);
        if flags.intersects(Flags::MEMORY)
            && matches!(self.module.types.innermost(variable.ty), Type::Image(_))
        {
            self.decorate_qualifiers(id.into(), &variable.qualifiers, flags & Flags::MEMORY);
        } else {
            self.decorate_by_intrinsics(id.into(), &variable.qualifiers.layout);
        }
    }

    pub fn decorate_member(&mut self, target: Target, member: &Member, structure: StructId) {
        let own = member.qualifiers.flags - Flags::PER_VERTEX;
        let mut flags = match self.module[structure].block {
            Some(Block { reference_align: Some(_), .. }) => own | self.reference_flags(structure),
            Some(Block { storage: Storage::Uniform, .. }) => own - Flags::MEMORY,
            Some(_) => own,
            None => Flags::empty(),
        };
        if let Some(row) = member.builtin {
            if matches!(
                row.kind,
                Kind::Member(PerVertex::MeshPrimitive | PerVertex::MeshPrimitiveNv)
            ) {
                flags |= Flags::PER_PRIMITIVE;
            }
            flags.set(Flags::PER_VIEW, row.is_per_view());
        }
        self.decorate_qualifiers(target, &member.qualifiers, flags);
        self.decorate_precision(target, member.ty, member.qualifiers.precision);
        for (key, decoration) in [
            (LayoutKey::Location, Decoration::Location),
            (LayoutKey::XfbOffset, Decoration::Offset),
        ] {
            member
                .qualifiers
                .layout
                .get(key)
                .inspect(|&number| self.out.decorate(target, decoration, &[number]));
        }
        if let Some((row, builtin)) = member.builtin.and_then(|row| Some((row, row.spirv?))) {
            self.out.decorate(target, Decoration::BuiltIn, &[builtin as u32]);
            // These may be declared by a shader for a device that lacks them.
            let is_optional = row.is_per_view()
                || matches!(
                    builtin,
                    BuiltIn::PointSize
                        | BuiltIn::ClipDistance
                        | BuiltIn::CullDistance
                        | BuiltIn::ViewportMaskNV
                );
            if !is_optional || member.usage.contains(Usage::NAMED) {
                self.require_builtin(row);
            }
        }
    }

    /// `coherent` and `volatile` on a variable that refers to `block` speak of the memory behind it.
    /// SPIR-V can say that only of the block's members, and so for every reference to it.
    pub fn reference_flags(&mut self, block: StructId) -> Flags {
        let module = self.module;
        let by_block = self.interface.reference_flags.get_or_insert_with(|| {
            let mut by_block = FxHashMap::<StructId, Flags>::default();
            for variable in module.variables.as_slice() {
                if let Type::Reference(block) = module.types.innermost(variable.ty) {
                    *by_block.entry(block).or_default() |=
                        variable.qualifiers.flags & Flags::ACCESS;
                }
            }
            by_block
        });
        by_block.get(&block).copied().unwrap_or_default()
    }

    fn decorate_qualifiers(&mut self, target: Target, qualifiers: &Qualifiers, mut flags: Flags) {
        if self.module.uses_vulkan_memory_model {
            flags -= Flags::ACCESS;
        }
        if flags.contains(Flags::PER_PRIMITIVE) {
            let is_nvidia = self.module.language.extensions.has(Extension::NV_mesh_shader);
            self.require(if is_nvidia {
                Capability::MeshShadingNV
            } else {
                Capability::MeshShadingEXT
            });
        }
        if flags.contains(Flags::EXPLICIT_INTERPOLATION) {
            self.require_extension(InstructionSet::ExplicitVertexParameter.name(), NEVER);
        }
        for item in qualifiers.layout.items() {
            if let LayoutKey::Decoration(decoration) = item.key {
                let value = item.key.takes_value().then_some(item.value);
                self.out.decorate(target, decoration, value.as_slice());
            }
        }
        self.decorate_by_intrinsics(target, &qualifiers.layout);
        for (_, decoration, capability) in FLAGS.into_iter().filter(|row| flags.intersects(row.0)) {
            self.out.decorate(target, decoration, &[]);
            capability.inspect(|&capability| self.require(capability));
        }
        for (key, decoration) in NUMBERS {
            qualifiers
                .layout
                .get(key)
                .inspect(|&number| self.out.decorate(target, decoration, &[number]));
        }
    }

    #[inline]
    pub fn decorate_precision(&mut self, target: Target, ty: Type, precision: Option<Precision>) {
        if is_reduced(self.module, precision) {
            self.decorate_relaxed(target, ty);
        }
    }

    /// Says that the target may have fewer bits, if its type has a precision at all.
    #[cold]
    pub fn decorate_relaxed(&mut self, target: Target, ty: Type) {
        let inner = self.module.types.innermost(ty);
        if matches!(inner, Type::Image(_))
            || matches!(inner.scalar(), Some(ScalarKind::F32 | ScalarKind::I32 | ScalarKind::U32))
        {
            self.out.decorate(target, Decoration::RelaxedPrecision, &[]);
        }
    }

    /// What holds a buffer reference has to say whether others may refer to the same memory.
    pub fn decorate_holder(&mut self, id: Id, ty: Type, flags: Flags, holder: Holder) {
        if matches!(self.module.types.innermost(ty), Type::Reference(_)) {
            let decoration = match (holder, flags.contains(Flags::RESTRICT)) {
                (Holder::Value, false) => Decoration::Aliased,
                (Holder::Value, true) => Decoration::Restrict,
                (Holder::Variable, false) => Decoration::AliasedPointer,
                (Holder::Variable, true) => Decoration::RestrictPointer,
            };
            self.out.decorate(id, decoration, &[]);
        }
    }

    pub(super) fn changes_while_running(&self, builtin: BuiltIn) -> bool {
        use BuiltIn::*;
        match builtin {
            HelperInvocation => self.version >= 6,
            RayTmaxKHR => self.stage == Stage::Intersection,
            SubgroupSize
            | SubgroupLocalInvocationId
            | SubgroupEqMask
            | SubgroupGeMask
            | SubgroupGtMask
            | SubgroupLeMask
            | SubgroupLtMask
            | WarpIDNV
            | SMIDNV => Stages::RAY.has(self.stage),
            _ => false,
        }
    }

    /// The stream of an output, and its place in a transform feedback buffer.
    fn decorate_capture(&mut self, id: Id, variable: &Variable) {
        let layout = &variable.qualifiers.layout;
        if let Some(stream) = layout.get(LayoutKey::Stream).filter(|&stream| stream != 0) {
            self.require(Capability::GeometryStreams);
            self.out.decorate(id, Decoration::Stream, &[stream]);
        }
        let block = self.module.types.block(variable.ty);
        let members = block
            .into_iter()
            .flat_map(|block| &self.module[block].members)
            .map(|member| &member.qualifiers.layout);
        // A buffer with a stride moves on by it, even if nothing is captured there.
        let Some(captured) = members
            .chain([layout])
            .find(|layout| layout.has(LayoutKey::XfbOffset) || layout.has(LayoutKey::XfbStride))
        else {
            return;
        };
        let buffer = captured.get(LayoutKey::XfbBuffer).unwrap_or(0);
        self.require(Capability::TransformFeedback);
        self.interface.has_transform_feedback = true;
        self.out.decorate(id, Decoration::XfbBuffer, &[buffer]);
        self.module
            .xfb_strides
            .get(&buffer)
            .inspect(|stride| self.out.decorate(id, Decoration::XfbStride, &[stride.value]));
        if let (Some(offset), None) = (layout.get(LayoutKey::XfbOffset), block) {
            self.out.decorate(id, Decoration::Offset, &[offset]);
        }
    }
}
