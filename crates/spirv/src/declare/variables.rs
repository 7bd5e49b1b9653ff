//! Variables that live outside functions.

use rustc_hash::FxHashMap;
use spirv::{BuiltIn, Capability, Decoration, Op, StorageClass};
use swizzle_core::ScalarKind;
use swizzle_glsl::{
    ArraySize, ExprId, ExprKind, Flags, Holds, IntrinsicKind, LayoutKey, Module, Pragmas, Storage,
    StructId, Type, Variable, VariableId,
};

use super::Form;
use crate::code::Place;
use crate::numbering;
use crate::writer::Writer;
use swizzle_ssa::Id;

/// What the entry point has to know about the variables that were declared.
#[derive(Default)]
pub struct Interface {
    /// Those that it lists.
    pub listed: Vec<Id>,
    /// Two names may share one, as `gl_HitTEXT` and `gl_RayTmaxEXT` do.
    pub builtins: Vec<(BuiltIn, Place)>,
    pub has_transform_feedback: bool,
    pub has_interlock: bool,
    /// The textures and samplers that have a decoration for what is done with them.
    pub marked: Vec<(Id, Decoration)>,
    /// The qualifiers of the variables that refer to each block, once a buffer reference is declared.
    pub reference_flags: Option<FxHashMap<StructId, Flags>>,
}

/// Whether a global can have this initializer from the start, with no code to store it.
pub fn is_static(module: &Module, initializer: ExprId) -> bool {
    matches!(module[initializer].kind, ExprKind::Constant { .. } | ExprKind::Null)
}

impl Writer<'_> {
    /// Declares what the host or another stage can see, whether or not it is used.
    /// The other globals are declared on their first use.
    pub fn declare_interface(&mut self) {
        let module = self.module;
        for variable in numbering::interface_variables(module) {
            let id = self.variable(variable).base;
            let qualifiers = &module[variable].qualifiers;
            let is_placed = [Decoration::BuiltIn, Decoration::Location, Decoration::Binding]
                .into_iter()
                .any(|decoration| module.is_decorated(qualifiers, decoration));
            if is_placed || qualifiers.flags.contains(Flags::PER_TASK) {
                continue;
            }
            match numbering::decorations(module, self.options.numbering, variable) {
                Ok(numbers) => numbers
                    .into_iter()
                    .for_each(|(decoration, number)| self.out.decorate(id, decoration, &[number])),
                Err(diagnostic) => self.diagnostics.push(*diagnostic),
            }
        }
        // A built-in's layout has its effect even if the shader never names the variable.
        for global in &module.globals {
            let items = module[global.variable].qualifiers.layout.items();
            if items.iter().any(|item| matches!(item.key, LayoutKey::Decoration(_))) {
                self.variable(global.variable);
            }
        }
    }

    #[cold]
    pub fn declare_global(&mut self, id: VariableId) -> Place {
        let variable = &self.module[id];
        let outer_span = self.span;
        if variable.builtin.is_none() && !variable.span.is_none() {
            self.span = variable.span;
        }
        let class = self.storage_class(variable);
        let builtin = variable.builtin.and_then(|builtin| builtin.spirv);
        let shared = self
            .interface
            .builtins
            .iter()
            .find(|(known, place)| Some(*known) == builtin && place.class == Some(class));
        let place = match shared {
            Some(&(_, place)) => place,
            None => self.define_global(id, class, builtin),
        };
        self.span = outer_span;
        self.scope.add_global(id, place);
        place
    }

    fn define_global(
        &mut self,
        id: VariableId,
        class: StorageClass,
        builtin: Option<BuiltIn>,
    ) -> Place {
        let module = self.module;
        let variable = &module[id];
        let ty = match (builtin, variable.ty) {
            // `gl_ObjectToWorld3x4EXT` and its like are transposed where they are used.
            (Some(_), Type::Matrix { scalar, .. }) => Type::Matrix { scalar, columns: 4, rows: 3 },
            // A 64-bit mask of invocations is the first half of the usual one.
            (Some(_), Type::Scalar(ScalarKind::U64)) => Type::Vector(ScalarKind::U32, 4),
            (_, ty) => ty,
        };
        let form = match (module.types.block(ty), variable.qualifiers.layout.format()) {
            (Some(block), _) => self.form_of_block(block),
            (None, Some(format)) => Form::Image(format),
            (None, None) => Form::Plain,
        };
        let is_moved_only = self.require_narrow_storage(ty, class) || form != Form::Plain;
        let pointee = if is_moved_only { self.stored_type(ty, form) } else { self.type_id(ty) };
        let pointer_type = self.pointer_type(class, pointee);
        let initializer = variable
            .initializer
            .filter(|&value| is_static(module, value))
            .map(|value| self.value(value));
        let pointer = self.out.id();
        self.out.globals.push_parts(
            Op::Variable,
            [pointer_type, pointer, class as u32],
            initializer.as_slice(),
        );
        if self.is_for_debugger()
            || !matches!(class, StorageClass::Private | StorageClass::Workgroup)
        {
            self.out.name(pointer, variable.name.map_or("", |name| &module[name]));
        }
        if self.version >= 4 || matches!(class, StorageClass::Input | StorageClass::Output) {
            self.interface.listed.push(pointer);
        }
        if module.types.as_array(ty).is_some_and(|array| array.size == ArraySize::Runtime) {
            self.require(Capability::RuntimeDescriptorArray);
        }
        if variable.builtin.is_some() && builtin.is_none() && module.types.block(ty).is_none() {
            // `gl_FragColor` and `gl_FragData` are ordinary outputs.
            self.out.decorate(pointer, Decoration::Location, &[0]);
        }
        self.decorate_variable(pointer, variable);
        let mut place = Place::memory(pointer, class, ty, form);
        place.access = variable.qualifiers.flags & Flags::ACCESS;
        if module.uses_vulkan_memory_model {
            if class == StorageClass::Workgroup {
                place.access |= Flags::WORKGROUP_COHERENT;
            } else if builtin.is_some_and(|it| self.changes_while_running(it)) {
                place.access |= Flags::VOLATILE;
            }
        }
        self.interface.builtins.extend(builtin.map(|builtin| (builtin, place)));
        place
    }

    fn storage_class(&mut self, variable: &Variable) -> StorageClass {
        let layout = &variable.qualifiers.layout;
        match (variable.storage, self.module.types.block(variable.ty)) {
            (Storage::Input, _) => StorageClass::Input,
            (Storage::Output, _) => StorageClass::Output,
            (Storage::Uniform, _) if layout.has(LayoutKey::PushConstant) => {
                StorageClass::PushConstant
            }
            (Storage::Uniform, Some(_)) => StorageClass::Uniform,
            (Storage::Uniform, _) if layout.has(LayoutKey::TileAttachment) => {
                StorageClass::TileAttachmentQCOM
            }
            (Storage::Uniform, _)
                if self.module.types.innermost(variable.ty) == Type::AtomicCounter =>
            {
                StorageClass::AtomicCounter
            }
            (Storage::Uniform, None) => StorageClass::UniformConstant,
            (Storage::Buffer, _) if layout.has(LayoutKey::ShaderRecord) => {
                StorageClass::ShaderRecordBufferKHR
            }
            (Storage::Buffer, Some(block)) if self.is_old_style_buffer(block) => {
                StorageClass::Uniform
            }
            (Storage::Buffer, _) => {
                self.require_extension("SPV_KHR_storage_buffer_storage_class", 3);
                StorageClass::StorageBuffer
            }
            (Storage::Shared, Some(_)) => {
                self.require(Capability::WorkgroupMemoryExplicitLayoutKHR);
                StorageClass::Workgroup
            }
            (Storage::Shared, None) => StorageClass::Workgroup,
            (Storage::HitObjectAttribute, _) => {
                self.require(Capability::ShaderInvocationReorderEXT);
                StorageClass::HitObjectAttributeEXT
            }
            (Storage::HitObjectAttributeNv, _) => {
                self.require(Capability::ShaderInvocationReorderNV);
                StorageClass::HitObjectAttributeNV
            }
            (Storage::TileImage, _) => StorageClass::TileImageEXT,
            (Storage::Intrinsic, _) => {
                let mut intrinsics = layout.intrinsics().map(|id| &self.module[id]);
                let number = intrinsics
                    .find(|it| it.kind == IntrinsicKind::StorageClass)
                    .map(|it| it.number);
                number.and_then(StorageClass::from_u32).unwrap_or_else(|| {
                    self.not_supported("a storage class of this number");
                    StorageClass::Private
                })
            }
            (Storage::TaskPayload, _) => StorageClass::TaskPayloadWorkgroupEXT,
            (Storage::RayPayload, _) => StorageClass::RayPayloadKHR,
            (Storage::IncomingRayPayload, _) => StorageClass::IncomingRayPayloadKHR,
            (Storage::HitAttribute, _) => StorageClass::HitAttributeKHR,
            (Storage::CallableData, _) => StorageClass::CallableDataKHR,
            (Storage::IncomingCallableData, _) => StorageClass::IncomingCallableDataKHR,
            (Storage::Local | Storage::Private | Storage::Const | Storage::Parameter(_), _) => {
                StorageClass::Private
            }
        }
    }

    /// Before SPIR-V 1.3 a storage buffer is a `Uniform` with a `BufferBlock`, which can't hold 8-bit values.
    pub fn is_old_style_buffer(&self, id: StructId) -> bool {
        let is_buffer = self.module[id].block.is_some_and(|block| {
            block.storage == Storage::Buffer && block.reference_align.is_none() && !block.is_in_heap
        });
        is_buffer
            && self.version < 3
            && !self
                .module
                .preprocessing
                .pragmas
                .intersects(Pragmas::USE_STORAGE_BUFFER | Pragmas::USE_VARIABLE_POINTERS)
            && !self.module.uses_vulkan_memory_model
            && !self.module.types.holds(Type::Struct(id)).contains(Holds::BITS_8)
    }

    /// Asks for access to the 8-bit and 16-bit values in `ty`. Returns whether `class` has such access.
    pub fn require_narrow_storage(&mut self, ty: Type, class: StorageClass) -> bool {
        use Capability::*;
        let is_buffer =
            self.module.types.block(ty).is_some_and(|block| self.is_old_style_buffer(block));
        let (bits_16, bits_8) = match class {
            StorageClass::Input | StorageClass::Output => (StorageInputOutput16, Int8),
            StorageClass::Workgroup if self.module.types.block(ty).is_some() => (
                WorkgroupMemoryExplicitLayout16BitAccessKHR,
                WorkgroupMemoryExplicitLayout8BitAccessKHR,
            ),
            StorageClass::PushConstant => (StoragePushConstant16, StoragePushConstant8),
            StorageClass::Uniform if !is_buffer => {
                (UniformAndStorageBuffer16BitAccess, UniformAndStorageBuffer8BitAccess)
            }
            StorageClass::Uniform
            | StorageClass::StorageBuffer
            | StorageClass::PhysicalStorageBuffer
            | StorageClass::ShaderRecordBufferKHR => {
                (StorageBuffer16BitAccess, StorageBuffer8BitAccess)
            }
            _ => return false,
        };
        for (width, capability) in [(Holds::BITS_16, bits_16), (Holds::BITS_8, bits_8)] {
            if self.module.types.holds(ty).contains(width) {
                self.require(capability);
            }
        }
        true
    }
}
