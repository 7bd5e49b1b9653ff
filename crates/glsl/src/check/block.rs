//! Interface blocks and buffer references.

use swizzle_core::Span;

use super::Checker;
use super::qualifier::{Form, Written};
use super::scope::Meaning;
use super::types::BaseType;
use crate::ast::{self, Declarator, Name};
use crate::language::feature;
use crate::layout::{Layouts, Rules};
use crate::{
    ArraySize, Block, Extension, Flags, Gate, Holds, Layout, LayoutItem, LayoutKey, Member,
    Packing, Qualifiers, Site, Stages, Storage, StructId, Type, Variable, codes,
};

const SHARED_BLOCKS: Gate = Gate::with(&[Extension::EXT_shared_memory_block]);
const INPUT_BLOCKS: Gate = feature::IO_BLOCKS.only(Stages::VERTEX.complement());
const OUTPUT_BLOCKS: Gate = feature::IO_BLOCKS.only(Stages::FRAGMENT.complement());

impl<'a> Checker<'a> {
    pub(super) fn block(
        &mut self,
        written: Written<'a>,
        name: Name,
        body: &'a ast::Members,
        instance: Option<&Declarator>,
        span: Span,
    ) {
        let storage = self.global_storage(&written);
        self.check_block_storage(storage, name.span);
        self.check_qualifiers(&written, storage, Form::Block, Type::Void);
        if let Some(initializer) = instance.and_then(|it| it.initializer) {
            self.add(
                codes::INITIALIZER_NOT_ALLOWED.at(
                    self.ast.expressions[initializer].span,
                    "a block cannot have an initializer",
                ),
            );
        }
        if self.name(name.symbol).starts_with("gl_")
            && self.redeclare_block(&written, storage, name, body, instance)
        {
            return;
        }
        let mut qualifiers = written.qualifiers;
        let is_buffer_type = qualifiers.layout.has(LayoutKey::BufferType);
        let is_reference = is_buffer_type || qualifiers.layout.has(LayoutKey::BufferReference);
        if let Some(instance) = instance.filter(|_| is_buffer_type) {
            self.add(codes::BAD_BLOCK.at(instance.span, "a `buffer_type` has no instance name"));
        }
        let block = self.block_kind(storage, &mut qualifiers);
        let id = if is_reference {
            self.reference_block(name, block)
        } else {
            self.named_block(name, block)
        };
        self.define_block(id, body, &qualifiers);
        // A reference that has an instance name is a buffer too.
        if !is_reference || instance.is_some() {
            self.block_variable(
                id,
                qualifiers,
                instance,
                Site {
                    ty: name.span.to(body.span),
                    declarator: instance.map_or(Span::NONE, |it| it.span),
                    statement: span,
                },
            );
        }
    }

    pub(super) fn define_block(
        &mut self,
        id: StructId,
        body: &'a ast::Members,
        block: &Qualifiers,
    ) {
        let storage = self.module[id].block.map_or(Storage::Private, |it| it.storage);
        let mut members = self.members(id, body, |this, written, member| {
            this.block_member(written, member, storage, block)
        });
        // A heap's block ends where the heap does, as a buffer's does.
        let is_heap = block.layout.heap().is_some();
        self.size_open_members(&mut members, if is_heap { Storage::Buffer } else { storage });
        self.place_members(&mut members, &block.layout, self.module[id].span);
        self.module.types.define(id, members, body.span);
        self.check_offsets(id, &block.layout);
        self.check_reference_alignment(id, &block.layout);
    }

    fn check_block_storage(&mut self, storage: Storage, span: Span) {
        let gate = match storage {
            Storage::Uniform => &feature::UNIFORM_BLOCKS,
            Storage::Input => &INPUT_BLOCKS,
            Storage::Output => &OUTPUT_BLOCKS,
            Storage::Shared if self.allows(&SHARED_BLOCKS) || self.language.target.is_vulkan() => {
                &SHARED_BLOCKS
            }
            Storage::Private | Storage::Shared | Storage::TaskPayload => {
                return self.add(
                    codes::BAD_BLOCK.at(span, "a block is `uniform`, `buffer`, `in` or `out`"),
                );
            }
            _ => return,
        };
        self.require(gate, span, &format!("`{}` blocks", storage.keyword()));
    }

    /// Completes the layout with the defaults, and says what kind of block it makes.
    pub(super) fn block_kind(&mut self, storage: Storage, qualifiers: &mut Qualifiers) -> Block {
        let Qualifiers { layout, flags, .. } = qualifiers;
        let is_pushed = layout.has(LayoutKey::PushConstant);
        if let Some(item) = [LayoutKey::Binding, LayoutKey::Set]
            .into_iter()
            .find_map(|key| layout.item(key))
            .filter(|_| is_pushed || layout.has(LayoutKey::ShaderRecord))
        {
            self.add(codes::MISPLACED_LAYOUT.at(
                item.span,
                format!("this block is not bound, so it has no `{}`", item.key.name()),
            ));
        }
        let (defaults, usual) = match storage {
            _ if layout.heap().is_some() => return Block::new(storage, None),
            Storage::Uniform if is_pushed => (&Layout::default(), Packing::Std430),
            Storage::Uniform => (&self.unit.uniform_defaults, Packing::Std140),
            Storage::Buffer => (&self.unit.buffer_defaults, Packing::Std430),
            Storage::Shared => (&self.unit.shared_defaults, Packing::Std430),
            _ if flags.contains(Flags::PER_TASK) => (&Layout::default(), Packing::Std430),
            _ => return Block::new(storage, None),
        };
        defaults.items().iter().for_each(|&item| layout.set_default(item));
        let is_fixed = self.language.target.is_vulkan() || self.is_for_spirv();
        let packing = match layout.packing() {
            Some(packing) if !(is_fixed && packing.is_chosen_by_driver()) => packing,
            _ if is_fixed => usual,
            // WebGL has no other layout.
            _ if self.language.target.is_webgl() => Packing::Std140,
            _ => Packing::Shared,
        };
        let span = layout.item(LayoutKey::Packing(packing)).map_or(Span::NONE, |it| it.span);
        if packing == Packing::Std430
            && usual != packing
            && !self.language.extensions.has(Extension::EXT_scalar_block_layout)
        {
            self.add(
                codes::MISPLACED_LAYOUT.at(span, "`std430` is only for buffers and push constants"),
            );
        } else if packing.is_chosen_by_driver() && self.language.target.is_webgl() {
            self.add(codes::WEBGL_RESTRICTION.at(span, "WebGL allows only `std140`"));
        }
        self.check_power_of_two(layout, LayoutKey::BufferReferenceAlign);
        let reference_align = layout
            .has(LayoutKey::BufferReference)
            .then(|| layout.get(LayoutKey::BufferReferenceAlign).unwrap_or(16));
        let is_in_heap = layout.has(LayoutKey::DescriptorHeap) || layout.has(LayoutKey::BufferType);
        Block { storage, packing: Some(packing), reference_align, is_in_heap }
    }

    pub(super) fn check_power_of_two(&mut self, layout: &Layout, key: LayoutKey) {
        if let Some(item) = layout.item(key).filter(|it| !it.value.is_power_of_two()) {
            self.add(
                codes::LAYOUT_VALUE
                    .at(item.span, format!("`{}` must be a power of two", key.name())),
            );
        }
    }

    /// A name may be used for one block of each storage.
    fn named_block(&mut self, name: Name, block: Block) -> StructId {
        let id = self.module.types.declare(Some(name.symbol), name.span, Some(block));
        let is_twin = |meaning| matches!(meaning, Meaning::Block(other) if self.module[other].block.is_some_and(|it| it.storage == block.storage));
        let twin = self.unit.scopes.bindings_of(name.symbol).find(|it| is_twin(it.meaning));
        match twin {
            Some(twin) => self.redefinition(name, twin.span),
            None => self.declare(name, Meaning::Block(id)),
        }
        id
    }

    /// Declares a buffer reference's type, unless it has been announced.
    fn reference_block(&mut self, name: Name, block: Block) -> StructId {
        if let Some(meaning @ Meaning::Type(Type::Reference(id))) =
            self.unit.scopes.lookup(name.symbol)
            && self.module[id].members.is_empty()
        {
            self.note_meaning(name.span, meaning);
            self.module.types[id].block = Some(block);
            return id;
        }
        let id = self.module.types.declare(Some(name.symbol), name.span, Some(block));
        self.declare(name, Meaning::Type(Type::Reference(id)));
        id
    }

    /// `layout(buffer_reference) buffer Name;`
    pub(super) fn announce_reference(&mut self, mut written: Written, name: Name) {
        let storage = self.global_storage(&written);
        self.check_qualifiers(&written, storage, Form::Block, Type::Void);
        let block = self.block_kind(storage, &mut written.qualifiers);
        self.reference_block(name, block);
    }

    fn block_member(
        &mut self,
        written: &Written,
        member: &mut Member,
        storage: Storage,
        block: &Qualifiers,
    ) {
        // A member of a heap may repeat the storage of its buffer type.
        let own_storage = match member.ty {
            _ if written.storage.is_none() || block.layout.heap().is_none() => None,
            ty if let Type::Reference(id) = self.module.types.innermost(ty) => {
                self.module[id].block
            }
            _ => None,
        };
        self.check_qualifiers(
            written,
            own_storage.map_or(storage, |it| it.storage),
            Form::Member,
            member.ty,
        );
        self.check_power_of_two(&member.qualifiers.layout, LayoutKey::DescriptorSize);
        if block.layout.heap().is_none() {
            self.refuse_heap_qualifiers(&member.qualifiers.layout);
        }
        self.check_power_of_two(&member.qualifiers.layout, LayoutKey::Align);
        let holds = self.module.types.holds(member.ty);
        if holds.contains(Holds::UNSTORABLE) {
            self.refuse_unstorable(member.ty, member.span);
        } else if let Some(heap) = block.layout.heap() {
            self.check_heap_member(member, heap);
        } else if (holds.contains(Holds::OPAQUE) && !self.module.types.is_intrinsic(member.ty))
            || self.has_opaque_members(member.ty)
        {
            self.add(codes::OPAQUE_MISUSE.at(
                member.span,
                format!("`{}` is opaque, and cannot be in a block", self.type_name(member.ty)),
            ));
        }
        member.qualifiers.flags |= block.flags
            & (Flags::MEMORY
                | Flags::PATCH
                | Flags::PER_PRIMITIVE
                | Flags::PER_VERTEX
                | Flags::PER_VIEW
                | Flags::PER_TASK
                | Flags::EXPLICIT_INTERPOLATION);
        member.ty = self.sized_for_views(member.ty, member.qualifiers.flags, 0);
        for &item in block
            .layout
            .items()
            .iter()
            .filter(|it| matches!(it.key, LayoutKey::Order(_) | LayoutKey::Align))
        {
            member.qualifiers.layout.set_default(item);
        }
    }

    fn size_open_members(&mut self, members: &mut [Member], storage: Storage) {
        let count = members.len();
        let is_buffer = storage == Storage::Buffer
            || (storage == Storage::Uniform
                && self.language.extensions.has(Extension::EXT_uniform_buffer_unsized_array));
        for (position, member) in members.iter_mut().enumerate() {
            let is_last_of_buffer = is_buffer && position + 1 == count;
            let may_be_implicit = !self.language.is_es()
                && (storage != Storage::Buffer || self.language.target.is_vulkan());
            let may_be_open = is_last_of_buffer || may_be_implicit;
            member.ty = self.require_sizes(
                member.ty,
                may_be_open.into(),
                member.span,
                "an array that is not the last member of a buffer",
            );
            if let Some(array) = self
                .module
                .types
                .as_array(member.ty)
                .filter(|it| is_last_of_buffer && it.size.count().is_none())
            {
                member.ty = self.module.types.array(array.element, ArraySize::Runtime);
            }
        }
    }

    /// If any member has a location, gives one to all.
    fn place_members(&mut self, members: &mut [Member], block: &Layout, span: Span) {
        let is_placed = |member: &Member| member.qualifiers.layout.has(LayoutKey::Location);
        let has_slot = |member: &Member| {
            is_placed(member) || member.qualifiers.layout.has(LayoutKey::Component)
        };
        let mut next = match block.get(LayoutKey::Location) {
            Some(first) if members.iter().any(has_slot) => first,
            None if members.iter().any(is_placed) && !members.iter().all(is_placed) => {
                return self.add(codes::MISSING_LAYOUT.at(
                    span,
                    "give a `location` to this block, or to all of its members, or to none",
                ));
            }
            _ => return,
        };
        for member in members {
            let layout = &mut member.qualifiers.layout;
            layout.set_default(LayoutItem::implied(LayoutKey::Location, next));
            next = layout.get(LayoutKey::Location).unwrap_or(next).saturating_add(
                self.module
                    .types
                    .locations(self.module.types.in_one_view(member.ty, member.qualifiers.flags)),
            );
        }
    }

    fn check_reference_alignment(&mut self, id: StructId, block: &Layout) {
        let Some(item) = block.item(LayoutKey::BufferReferenceAlign) else { return };
        let largest =
            Layouts::new(&self.module.types).structure(id, Rules::new(Packing::Scalar)).align;
        if item.value < largest {
            let message = format!(
                "the block has a scalar of {largest} bytes, so its address must be a multiple of that"
            );
            self.add(codes::REFERENCE_ALIGNMENT.at(item.span, message));
        }
    }

    pub(super) fn check_offsets(&mut self, id: StructId, block: &Layout) {
        let Some(packing) = self.module[id].block.and_then(|it| it.packing) else { return };
        self.check_power_of_two(block, LayoutKey::Align);
        let members = &self.module[id].members;
        let layout = Layouts::new(&self.module.types).structure(id, Rules::new(packing));
        let placing = |member: &Member| {
            [LayoutKey::Offset, LayoutKey::Align]
                .into_iter()
                .find_map(|key| member.qualifiers.layout.item(key))
        };
        if layout.size > i32::MAX as u32 {
            return self
                .report
                .add(codes::BAD_BLOCK.at(self.module[id].span, "this block is larger than 2 GiB"));
        }
        let Some(first) = members.iter().find_map(placing) else { return };
        if packing.is_chosen_by_driver() {
            return self.report.add(codes::MISPLACED_LAYOUT.at(
                first.span,
                format!("`{}` needs a block of `std140` or `std430`", first.key.name()),
            ));
        }
        let mut placed: Vec<_> = members.iter().zip(&layout.members).collect();
        // Only Vulkan lets members be declared out of order.
        if self.language.target.is_vulkan() {
            placed.sort_by_key(|(_, placement)| placement.offset);
        }
        let mut end = 0;
        for (member, placement) in placed {
            let offset = member.qualifiers.layout.item(LayoutKey::Offset).unwrap_or(LayoutItem {
                key: LayoutKey::Offset,
                value: placement.offset,
                span: member.span,
            });
            if !offset.value.is_multiple_of(placement.extent.align) {
                let message = format!(
                    "`{}` aligns to {} bytes, and {} is no multiple of that",
                    self.type_name(member.ty),
                    placement.extent.align,
                    offset.value
                );
                self.report.add(codes::LAYOUT_VALUE.at(offset.span, message));
            } else if offset.value < end {
                self.report.add(codes::LAYOUT_CONFLICT.at(
                    offset.span,
                    format!(
                        "offset {} is before the end of the previous member, at {end}",
                        offset.value
                    ),
                ));
            }
            end = placement.offset + placement.extent.size;
        }
    }

    fn block_variable(
        &mut self,
        id: StructId,
        qualifiers: Qualifiers,
        instance: Option<&Declarator>,
        site: Site,
    ) {
        let (span, storage) =
            (self.module[id].span, self.module[id].block.map_or(Storage::Private, |it| it.storage));
        let base = BaseType { element: Type::Struct(id), sizes: Default::default(), span };
        let ty = self.declared_type(&base, instance.map_or(&[], |it| &it.dimensions));
        let mut variable = Variable::new(instance.map(|it| it.name), ty, storage, qualifiers);
        variable.span = variable.span.or(span);
        self.leave_uninitialized(&mut variable);
        if ty != base.element && variable.qualifiers.layout.has(LayoutKey::PushConstant) {
            self.add(
                codes::BAD_BLOCK.at(variable.span, "a push-constant block cannot be an array"),
            );
        }
        let variable = self.module.variables.push(variable);
        match instance {
            Some(instance) => self.declare(instance.name, Meaning::Variable(variable)),
            None => {
                for index in 0..self.module[id].members.len() {
                    let Member { name, span, .. } = self.module[id].members[index];
                    self.declare(
                        Name { symbol: name, span },
                        Meaning::Member(variable, index as u32),
                    );
                }
            }
        }
        self.add_global(variable, site);
    }
}
