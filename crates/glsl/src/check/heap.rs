//! Descriptor heaps: arrays that index one, and blocks that describe a part of one.

use swizzle_core::Span;

use super::Checker;
use super::qualifier::Written;
use crate::ast::{self, Declarator};
use crate::{
    ArraySize, ExprKind, Flags, Heap, Holds, ImageClass, Layout, LayoutItem, LayoutKey, Member,
    Storage, Type, VariableId, codes,
};

impl<'a> Checker<'a> {
    /// Checks the value of `heap_offset`, which need not be a constant. Returns the expression's number.
    pub(super) fn heap_offset(&mut self, syntax: ast::ExprId) -> Option<u32> {
        let value = self.value(syntax);
        let value = match self.ty(value) {
            Type::INT => self.converted(value, Type::UINT),
            _ => self.coerce(value, Type::UINT, &codes::LAYOUT_VALUE, |_| "`heap_offset`".into()),
        };
        let may_change = |part: crate::ExprId| match self.module[part].kind {
            ExprKind::Variable(id) => match self.module[id].storage {
                Storage::Const => false,
                Storage::Uniform => self.module[id].qualifiers.layout.heap().is_some(),
                Storage::Buffer => !self.flags_along(value).contains(Flags::READONLY),
                _ => true,
            },
            ExprKind::Call { .. } | ExprKind::Dereference(_) => true,
            _ => false,
        };
        if self.module.parts(value).any(may_change) {
            let message = "`heap_offset` is a constant, a uniform or a `readonly` buffer's member";
            self.add(codes::LAYOUT_VALUE.at(self.span(value), message));
            return None;
        }
        Some(value.index() as u32)
    }

    /// The rules for a global that is in a heap, or has a qualifier of one.
    pub(super) fn check_heap_variable(&mut self, id: VariableId) {
        let layout = self.module[id].qualifiers.layout.clone();
        let (ty, span) = (self.module[id].ty, self.module[id].span);
        let is_array = layout.has(LayoutKey::DescriptorHeap);
        self.check_power_of_two(&layout, LayoutKey::DescriptorStride);
        let misplaced = layout.items().iter().find(|item| match item.key {
            LayoutKey::DescriptorStride => !is_array,
            LayoutKey::HeapOffset => layout.heap().is_none(),
            LayoutKey::Binding | LayoutKey::Set | LayoutKey::PushConstant => layout.is_in_heap(),
            _ => false,
        });
        if let Some(&LayoutItem { key, span, .. }) = misplaced {
            let place = if layout.is_in_heap() { "in" } else { "outside" };
            let message = format!("`{}` does not apply to this, {place} a heap", key.name());
            self.add(codes::MISPLACED_LAYOUT.at(span, message));
        }
        let is_descriptor =
            |ty| self.module.types.block(ty).is_some() || self.heap_of(ty).is_some();
        let problem = match self.module.types.as_array(ty) {
            Some(array) if is_array && is_descriptor(array.element) => {
                if matches!(array.size, ArraySize::Implicit { .. }) {
                    let open = self.module.types.array(array.element, ArraySize::Runtime);
                    self.module.variables[id].ty = open;
                }
                return;
            }
            _ if is_array => {
                "`descriptor_heap` is for arrays of blocks, textures, images, samplers and acceleration structures"
            }
            Some(_) if layout.heap().is_some() => "a heap's block cannot be an array",
            _ => {
                let offset = layout.get(LayoutKey::HeapOffset);
                let offset = offset.map(|number| crate::ExprId::new(number as usize));
                self.module.variables[id].initializer = offset.or(self.module[id].initializer);
                return;
            }
        };
        self.add(codes::MISPLACED_LAYOUT.at(span, problem));
    }

    /// Whether `ty` is a `buffer_type`: a reference that is a descriptor, and no address.
    pub(super) fn is_buffer_type(&self, ty: Type) -> bool {
        matches!(ty, Type::Reference(id) if self.module[id].block.is_some_and(|it| it.is_in_heap))
    }

    /// The heap that descriptors of this type are in.
    fn heap_of(&self, ty: Type) -> Option<Heap> {
        match ty {
            Type::Sampler { .. } => Some(Heap::Samplers),
            Type::Image(image)
                if matches!(image.class, ImageClass::Sampler | ImageClass::Shadow) =>
            {
                None
            }
            Type::Struct(_) | Type::Array(_) | Type::AtomicCounter => None,
            _ if ty.is_ray_state() => None,
            _ => self.module.types.holds(ty).contains(Holds::OPAQUE).then_some(Heap::Resources),
        }
    }

    /// The rules for a member of a block in `heap`, which may be or hold descriptors.
    pub(super) fn check_heap_member(&mut self, member: &Member, heap: Heap) {
        let (mut open, mut seen) = (vec![member], rustc_hash::FxHashSet::default());
        let (mut images, mut stray) = (Vec::new(), None);
        while let Some(part) = open.pop() {
            match self.module.types.innermost(part.ty) {
                Type::Struct(id) if seen.insert(id) => open.extend(&self.module[id].members),
                Type::Struct(_) => {}
                ty if !self.module.types.holds(ty).contains(Holds::OPAQUE) => {}
                ty if self.heap_of(ty) != Some(heap) => stray = Some(ty),
                Type::Image(image) => images.push((image, part.qualifiers.clone(), part.span)),
                _ => {}
            }
        }
        if let Some(ty) = stray {
            let message = format!("a `{}` cannot hold a `{}`", heap.keyword(), self.type_name(ty));
            self.add(codes::OPAQUE_MISUSE.at(member.span, message));
        }
        for (image, qualifiers, span) in images {
            self.check_image(image, qualifiers.flags, &qualifiers.layout, span);
        }
    }

    /// Reports the qualifiers that only the members of a heap's block have.
    pub(super) fn refuse_heap_qualifiers(&mut self, layout: &Layout) {
        let is_for_heap = |item: &&LayoutItem| {
            matches!(item.key, LayoutKey::DescriptorSize | LayoutKey::Format(_))
        };
        for item in layout.items().iter().filter(is_for_heap) {
            if !self.report.has_error_at(item.span) {
                let message = format!("`{}` is only for the members of a heap", item.key.name());
                self.add(codes::MISPLACED_LAYOUT.at(item.span, message));
            }
        }
    }

    /// `layout(buffer_reference) buffer { … } name;` as a member. Returns the reference's type.
    pub(super) fn nameless_reference(
        &mut self,
        written: Written<'a>,
        body: &'a ast::Members,
        instance: &Declarator,
        span: Span,
    ) -> Type {
        if !written.qualifiers.layout.has(LayoutKey::BufferReference) {
            let message = "a block inside another has to be a `buffer_reference`";
            self.add(codes::BAD_MEMBER.at(span, message));
            return Type::Error;
        }
        let storage = self.global_storage(&written);
        self.check_qualifiers(&written, storage, super::qualifier::Form::Block, Type::Void);
        let mut qualifiers = written.qualifiers;
        let block = self.block_kind(storage, &mut qualifiers);
        let id = self.module.types.declare(None, instance.name.span, Some(block));
        self.define_block(id, body, &qualifiers);
        Type::Reference(id)
    }
}
