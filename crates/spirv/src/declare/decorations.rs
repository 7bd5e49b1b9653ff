//! Qualifiers as decorations, on variables and on members.

use spirv::{BuiltIn, Capability, Decoration};
use swizzle_core::ScalarKind;
use swizzle_glsl::builtins::{Kind, PerVertex};
use swizzle_glsl::{
    Block, Flags, Holds, LayoutKey, Member, Precision, Qualifiers, Stage, Stages, Storage, Type,
    Usage, Variable,
};

use crate::assembler::{Id, Target};
use crate::code::is_reduced;
use crate::writer::Writer;

const FLAGS: [(Flags, Decoration, Option<Capability>); 13] = [
    (Flags::INVARIANT, Decoration::Invariant, None),
    (Flags::FLAT, Decoration::Flat, None),
    (Flags::NOPERSPECTIVE, Decoration::NoPerspective, None),
    (Flags::CENTROID, Decoration::Centroid, None),
    (Flags::SAMPLE, Decoration::Sample, Some(Capability::SampleRateShading)),
    (Flags::PATCH, Decoration::Patch, None),
    (Flags::COHERENT.union(Flags::VOLATILE), Decoration::Coherent, None),
    (Flags::VOLATILE, Decoration::Volatile, None),
    (Flags::RESTRICT, Decoration::Restrict, None),
    (Flags::READONLY, Decoration::NonWritable, None),
    (Flags::WRITEONLY, Decoration::NonReadable, None),
    (Flags::PER_PRIMITIVE, Decoration::PerPrimitiveEXT, Some(Capability::MeshShadingEXT)),
    (Flags::PER_VERTEX, Decoration::PerVertexKHR, Some(Capability::FragmentBarycentricKHR)),
];

const NUMBERS: [(LayoutKey, Decoration); 3] = [
    (LayoutKey::Component, Decoration::Component),
    (LayoutKey::Index, Decoration::Index),
    (LayoutKey::InputAttachmentIndex, Decoration::InputAttachmentIndex),
];

impl Writer<'_> {
    /// All but the location and the binding.
    pub fn decorate_variable(&mut self, id: Id, variable: &Variable) {
        let module = self.module;
        let block = module.types.block(variable.ty);
        let mut flags = variable.qualifiers.flags;
        if block.is_some() {
            // The members have inherited the others.
            flags &= Flags::PER_PRIMITIVE | Flags::PER_VERTEX | Flags::PATCH;
        } else if !module.types.holds(variable.ty).contains(Holds::STORAGE_IMAGE) {
            flags -= Flags::MEMORY;
        } else if module.types.dimensions(variable.ty).count() > 1 {
            // SPIR-V allows these on an image or on one array of them.
            flags -= Flags::READONLY | Flags::WRITEONLY;
        }
        if let Some(builtin) = variable.builtin.and_then(|builtin| builtin.spirv) {
            self.out.decorate(id, Decoration::BuiltIn, &[builtin as u32]);
            self.require_builtin(builtin);
            let is_integer = variable.ty.scalar().is_some_and(ScalarKind::is_integer);
            if is_integer && variable.storage == Storage::Input && self.stage == Stage::Fragment {
                flags |= Flags::FLAT;
            }
            if self.changes_while_running(builtin) {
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
        self.decorate_qualifiers(id.into(), variable.ty, &variable.qualifiers, flags);
        self.decorate_holder(id, variable.ty, Decoration::AliasedPointer);
        if module.types.innermost(variable.ty) == Type::AtomicCounter {
            self.out.decorate(
                id,
                Decoration::Offset,
                &[variable.qualifiers.layout.get(LayoutKey::Offset).unwrap_or(0)],
            );
        }
        if variable.storage == Storage::Output {
            self.decorate_capture(id, variable);
        }
    }

    pub fn decorate_member(&mut self, target: Target, member: &Member, block: Option<Block>) {
        let mut flags = if block.is_some() {
            member.qualifiers.flags - Flags::PER_VERTEX
        } else {
            Flags::empty()
        };
        if member
            .builtin
            .is_some_and(|builtin| matches!(builtin.kind, Kind::Member(PerVertex::MeshPrimitive)))
        {
            flags |= Flags::PER_PRIMITIVE;
        }
        self.decorate_qualifiers(target, member.ty, &member.qualifiers, flags);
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
        if let Some(builtin) = member.builtin.and_then(|builtin| builtin.spirv) {
            self.out.decorate(target, Decoration::BuiltIn, &[builtin as u32]);
            // These three may be declared by a shader for a device that lacks them.
            let is_optional = matches!(
                builtin,
                BuiltIn::PointSize | BuiltIn::ClipDistance | BuiltIn::CullDistance
            );
            if !is_optional || member.usage.contains(Usage::NAMED) {
                self.require_builtin(builtin);
            }
        }
    }

    fn decorate_qualifiers(
        &mut self,
        target: Target,
        ty: Type,
        qualifiers: &Qualifiers,
        flags: Flags,
    ) {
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
        self.decorate_precision(target, ty, qualifiers.precision);
    }

    pub fn decorate_precision(&mut self, target: Target, ty: Type, precision: Option<Precision>) {
        if !is_reduced(self.module, precision) {
            return;
        }
        let inner = self.module.types.innermost(ty);
        if matches!(inner, Type::Image(_))
            || matches!(inner.scalar(), Some(ScalarKind::F32 | ScalarKind::I32 | ScalarKind::U32))
        {
            self.out.decorate(target, Decoration::RelaxedPrecision, &[]);
        }
    }

    /// What holds a buffer reference has to say that others may refer to the same memory.
    pub fn decorate_holder(&mut self, id: Id, ty: Type, decoration: Decoration) {
        if matches!(self.module.types.innermost(ty), Type::Reference(_)) {
            self.out.decorate(id, decoration, &[]);
        }
    }

    fn changes_while_running(&self, builtin: BuiltIn) -> bool {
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
            | SubgroupLtMask => Stages::RAY.has(self.stage),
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
        let Some(captured) =
            members.chain([layout]).find(|layout| layout.has(LayoutKey::XfbOffset))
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
