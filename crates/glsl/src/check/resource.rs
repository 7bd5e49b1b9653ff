//! Uniforms, buffers, specialization constants and ray data: what the application binds.

use spirv::ImageFormat;
use swizzle_core::{Code, ScalarKind, Span};

use super::Checker;
use super::layout_names::texel_kind;
use crate::language::feature;
use crate::{
    Extension, Flags, Holds, ImageClass, ImageShape, ImageType, Layout, LayoutItem, LayoutKey,
    Storage, Type, Variable, VariableId, codes,
};

/// `GL_MAX_UNIFORM_LOCATIONS` and the limits on block bindings have no built-in constants.
const UNIFORM_LOCATIONS: u32 = 98304;
const BLOCK_BINDINGS: u32 = 96;

impl Checker<'_> {
    pub(super) fn check_resource(&mut self, id: VariableId) {
        if self.allows(&feature::DESCRIPTOR_HEAPS) {
            self.check_heap_variable(id);
        }
        let variable = self.module[id].clone();
        let (layout, span) = (&variable.qualifiers.layout, variable.span);
        let (element, holds) =
            (self.module.types.innermost(variable.ty), self.module.types.holds(variable.ty));
        let is_block = self.module.types.block(variable.ty).is_some();
        if holds.contains(Holds::ERROR) {
            return;
        }
        for &item in layout.items() {
            self.check_layout_suits_type(item, variable.ty, is_block);
        }
        let is_vulkan = self.language.target.is_vulkan();
        let is_descriptor = is_block || holds.contains(Holds::OPAQUE);
        match (variable.storage, element) {
            _ if is_vulkan
                && is_descriptor
                && self.module.types.dimensions(variable.ty).count() > 1 =>
            {
                self.add(
                    codes::NOT_IN_VULKAN
                        .at(span, "in Vulkan, an array of descriptors has one dimension"),
                )
            }
            (_, Type::Struct(_)) if is_vulkan && !is_block && is_descriptor => self.add(
                codes::NOT_IN_VULKAN
                    .at(span, "in Vulkan, a uniform cannot be a struct that holds opaque values"),
            ),
            (_, Type::Image(image)) if is_vulkan && image.shape == ImageShape::Rect => {
                self.add(codes::NOT_IN_VULKAN.at(span, "Vulkan does not have rectangle textures"))
            }
            (_, Type::Reference(_)) if !is_block && is_descriptor => self.add(
                codes::OPAQUE_MISUSE.at(span, "a `buffer_type` can only be in a `resourceheap`"),
            ),
            (Storage::Const, _) => {
                self.check_unique(id, LayoutKey::ConstantId, "specialization constant")
            }
            (Storage::Buffer, _) if !is_block => self
                .add(codes::BAD_BLOCK.at(span, "a `buffer` variable must be a member of a block")),
            (Storage::Uniform, Type::AtomicCounter) => self.check_counter(id),
            (Storage::Uniform, Type::Image(image)) => {
                self.check_image(image, variable.qualifiers.flags, layout, span)
            }
            (Storage::Uniform, _) if holds.contains(Holds::ATOMIC_COUNTER) => {
                self.add(codes::OPAQUE_MISUSE.at(span, "an atomic counter cannot be in a struct"))
            }
            (Storage::Uniform, _) if is_vulkan && !is_descriptor => {
                let diagnostic = codes::NOT_IN_VULKAN
                    .at(span, "in Vulkan, a uniform that is not opaque must be in a block");
                self.add(
                    diagnostic.note("put it in a `uniform` block, or give `--target-env opengl`"),
                );
            }
            (Storage::Uniform | Storage::Buffer, _) => {
                let bank = LayoutKey::Decoration(spirv::Decoration::BankNV);
                self.check_unique(
                    id,
                    if layout.has(bank) { bank } else { LayoutKey::PushConstant },
                    "block",
                );
                self.check_unique(id, LayoutKey::ShaderRecord, "block");
            }
            (
                Storage::RayPayload
                | Storage::CallableData
                | Storage::HitObjectAttribute
                | Storage::HitObjectAttributeNv
                | Storage::TileImage,
                _,
            ) => self.check_unique(id, LayoutKey::Location, "variable"),
            _ => self.check_only_one(id),
        }
    }

    /// A shader has one each of what it is handed by the shader that invokes it.
    fn check_only_one(&mut self, id: VariableId) {
        let storage = self.module[id].storage;
        if let Some(first) = self
            .module
            .globals
            .iter()
            .map(|it| it.variable)
            .find(|&it| it != id && self.module[it].storage == storage)
        {
            let diagnostic = codes::LAYOUT_CONFLICT.at(
                self.module[id].span,
                format!("a shader can have only one `{}`", storage.keyword()),
            );
            self.add(diagnostic.label(self.module[first].span, "the first one"));
        }
    }

    fn check_unique(&mut self, id: VariableId, key: LayoutKey, what: &str) {
        let Some(item) = self.module[id].qualifiers.layout.item(key) else { return };
        if let Some(first) =
            self.unit.claimed.insert((self.module[id].storage, key.name(), item.value), item.span)
        {
            self.add(
                codes::LAYOUT_CONFLICT
                    .at(item.span, format!("another {what} already has this `{}`", key.name()))
                    .label(first, "the first one"),
            );
        }
    }

    fn check_layout_suits_type(&mut self, item: LayoutItem, ty: Type, is_block: bool) {
        let element = self.module.types.innermost(ty);
        let class = if let Type::Image(image) = element { Some(image.class) } else { None };
        let is_opaque = self.module.types.holds(element).contains(Holds::OPAQUE)
            && !matches!(element, Type::Struct(_));
        let wanted = match item.key {
            LayoutKey::Binding | LayoutKey::Set if !is_block && !is_opaque => {
                "blocks and opaque types"
            }
            LayoutKey::Offset if element != Type::AtomicCounter => {
                "atomic counters and the members of blocks"
            }
            LayoutKey::Format(_) if class != Some(ImageClass::Storage) => "images",
            LayoutKey::InputAttachmentIndex if class != Some(ImageClass::Subpass) => {
                "subpass inputs"
            }
            LayoutKey::ConstantId if !matches!(ty, Type::Scalar(_)) => "scalars",
            _ => return self.check_layout_range(item, ty),
        };
        self.add(
            codes::MISPLACED_LAYOUT
                .at(item.span, format!("`{}` is only for {wanted}", item.key.name())),
        );
    }

    fn check_layout_range(&mut self, item: LayoutItem, ty: Type) {
        let limit = |name| self.limit(name);
        let count = self.module.types.element_count(ty);
        let (count, limit) = match (item.key, self.module.types.innermost(ty)) {
            _ if self.language.target.is_vulkan() => return,
            (LayoutKey::Location, _) => (count, UNIFORM_LOCATIONS),
            (LayoutKey::Binding, Type::AtomicCounter) => (1, limit("gl_MaxAtomicCounterBindings")),
            (LayoutKey::Binding, Type::Image(ImageType { class: ImageClass::Storage, .. })) => {
                (count, limit("gl_MaxImageUnits"))
            }
            (LayoutKey::Binding, Type::Image(_)) => {
                (count, limit("gl_MaxCombinedTextureImageUnits"))
            }
            (LayoutKey::Binding, _) => (count, BLOCK_BINDINGS),
            _ => return,
        };
        self.check_below(item, count, limit);
    }

    /// Reports if `count` slots from `item`'s value reach past `limit`.
    pub(super) fn check_below(&mut self, item: LayoutItem, count: u32, limit: u32) {
        let last = item.value.saturating_add(count.max(1) - 1);
        if last >= limit {
            self.add(codes::LAYOUT_VALUE.at(
                item.span,
                format!(
                    "this takes `{}` {last}, and the highest is {}",
                    item.key.name(),
                    i64::from(limit) - 1
                ),
            ));
        }
    }

    pub(super) fn check_image(
        &mut self,
        image: ImageType,
        flags: Flags,
        layout: &Layout,
        span: Span,
    ) {
        let is_es = self.language.is_es();
        let (code, problem): (&'static Code, String) = match (image.class, layout.format()) {
            (ImageClass::Subpass, _)
                if !layout.has(LayoutKey::InputAttachmentIndex)
                    && !self
                        .language
                        .extensions
                        .has(Extension::EXT_optional_input_attachment_index) =>
            {
                (&codes::MISSING_LAYOUT, "a subpass input needs an `input_attachment_index`".into())
            }
            (ImageClass::Storage, Some(format))
                if texel_kind(format) != image.texel
                    && !(image.texel == ScalarKind::F16 && texel_kind(format).is_float()) =>
            {
                (
                    &codes::IMAGE_FORMAT,
                    format!("`{}` is no format of `{image}`", LayoutKey::Format(format).name()),
                )
            }
            (
                ImageClass::Storage,
                Some(
                    ImageFormat::R32f
                    | ImageFormat::R32i
                    | ImageFormat::R32ui
                    | ImageFormat::R64i
                    | ImageFormat::R64ui,
                ),
            ) => return,
            (ImageClass::Storage, Some(_))
                if is_es && !flags.intersects(Flags::READONLY | Flags::WRITEONLY) =>
            {
                (
                    &codes::IMAGE_FORMAT,
                    "in GLSL ES, an image of this format must be `readonly` or `writeonly`".into(),
                )
            }
            (ImageClass::Storage, None) if is_es => (
                if flags.contains(Flags::WRITEONLY) {
                    self.language.strict(&codes::IMAGE_FORMAT)
                } else {
                    &codes::IMAGE_FORMAT
                },
                "in GLSL ES, an image needs a format, such as `layout(rgba8)`".into(),
            ),
            (ImageClass::Storage, None)
                if !flags.contains(Flags::WRITEONLY)
                    && !self
                        .language
                        .extensions
                        .has(Extension::EXT_shader_image_load_formatted) =>
            {
                (
                    &codes::IMAGE_FORMAT,
                    "an image that is not `writeonly` needs a format, such as `layout(rgba8)`"
                        .into(),
                )
            }
            _ => return,
        };
        self.add(code.at(span, problem));
    }

    /// `layout(binding = 0, offset = 8) uniform atomic_uint;`
    pub(super) fn default_counter_offset(&mut self, layout: &Layout) {
        if let Some(binding) = layout.item(LayoutKey::Binding) {
            self.check_layout_range(binding, Type::AtomicCounter);
            self.unit
                .counter_offsets
                .extend(layout.get(LayoutKey::Offset).map(|offset| (binding.value, offset)));
        }
    }

    /// Gives the counter its offset, if it has none.
    fn check_counter(&mut self, id: VariableId) {
        let Variable { ty, span, qualifiers, .. } = self.module[id].clone();
        let Some(binding) = qualifiers.layout.get(LayoutKey::Binding) else {
            return self.add(codes::MISSING_LAYOUT.at(span, "an atomic counter needs a `binding`"));
        };
        let offset = self.place_counter(binding, &qualifiers.layout, ty, span);
        let layout = &mut self.module.variables[id].qualifiers.layout;
        layout.set_default(LayoutItem::implied(LayoutKey::Offset, offset));
    }

    /// Takes the room for counters of type `ty` at `binding`, and returns their offset.
    pub(super) fn place_counter(
        &mut self,
        binding: u32,
        layout: &Layout,
        ty: Type,
        span: Span,
    ) -> u32 {
        let buffer_size = self.limit("gl_MaxAtomicCounterBufferSize");
        let next = self.unit.counter_offsets.entry(binding).or_default();
        let offset = layout.get(LayoutKey::Offset).unwrap_or(*next);
        *next = offset.saturating_add(self.module.types.element_count(ty).saturating_mul(4));
        if !offset.is_multiple_of(4) {
            self.add(
                codes::LAYOUT_VALUE
                    .at(span, "an atomic counter's `offset` must be a multiple of 4"),
            );
        } else if *next > buffer_size {
            self.add(
                codes::LAYOUT_VALUE
                    .at(span, "this counter lies past `gl_MaxAtomicCounterBufferSize`"),
            );
        } else {
            let claims = (offset..*next)
                .step_by(4)
                .map(|at| (Storage::Uniform, "offset", at | binding.wrapping_shl(16)));
            if let Some(first) =
                claims.filter_map(|claim| self.unit.claimed.insert(claim, span)).last()
            {
                self.add(
                    codes::LAYOUT_CONFLICT
                        .at(span, "another atomic counter already has this `offset`")
                        .label(first, "the first one"),
                );
            }
        }
        offset
    }
}
