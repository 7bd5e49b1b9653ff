//! Streams and transform feedback.

use swizzle_core::Span;

use super::Checker;
use crate::language::feature;
use crate::{Flags, Layout, LayoutItem, LayoutKey, Stage, Type, VariableId, codes};

/// The bytes of one buffer that one output is captured in.
pub(super) struct Capture {
    buffer: u32,
    bytes: std::ops::Range<u32>,
    align: u32,
    span: Span,
}

impl Checker<'_> {
    /// Gives an output what it inherits from `layout(…) out;`, and its members what they do from it.
    pub(super) fn apply_output_defaults(&mut self, id: VariableId) {
        let mut qualifiers = self.module[id].qualifiers.clone();
        if self.record.invariant_all && self.language.stage != Some(Stage::Fragment) {
            qualifiers.flags |= Flags::INVARIANT;
        }
        // A built-in that the shader does not declare again was declared before any default.
        let is_predeclared = self.module[id].span.is_none();
        for &item in self.unit.output_defaults.items() {
            if !(is_predeclared && item.key == LayoutKey::Stream) {
                qualifiers.layout.set_default(item);
            }
        }
        self.check_feedback_layout(&qualifiers.layout);
        let ty = self.module.varying_type(id);
        match self.module.types.block(ty) {
            Some(block) => {
                let mut next = qualifiers.layout.item(LayoutKey::XfbOffset);
                if let Some(offset) = next {
                    self.check_feedback_offset(offset, ty);
                }
                for index in 0..self.module[block].members.len() {
                    let mut member = self.module[block].members[index].clone();
                    member.qualifiers.flags |= qualifiers.flags & Flags::INVARIANT;
                    self.capture_member(
                        &qualifiers.layout,
                        &mut member.qualifiers.layout,
                        member.ty,
                        &mut next,
                    );
                    self.module.types[block].members[index] = member;
                }
            }
            None => _ = self.capture(&mut qualifiers.layout, ty),
        }
        self.module.variables[id].qualifiers = qualifiers;
    }

    /// `next` is where the block's own `xfb_offset` would put the member.
    fn capture_member(
        &mut self,
        block: &Layout,
        member: &mut Layout,
        ty: Type,
        next: &mut Option<LayoutItem>,
    ) {
        for key in [LayoutKey::Stream, LayoutKey::XfbBuffer] {
            if let Some(own) =
                member.item(key).filter(|own| own.value != block.get(key).unwrap_or(0))
            {
                self.add(codes::LAYOUT_CONFLICT.at(
                    own.span,
                    format!("a member's `{}` must be that of its block", key.name()),
                ));
            }
            block.item(key).into_iter().for_each(|item| member.set(item));
        }
        self.check_feedback_layout(member);
        if let Some(next) = *next {
            // The block's own offset is checked as written; later members are aligned.
            let value = if next.span.is_none() {
                next.value.next_multiple_of(self.feedback_align(ty))
            } else {
                next.value
            };
            member.set_default(LayoutItem { value, ..next });
        }
        let end = self.capture(member, ty);
        *next = next
            .and(end)
            .map(|end| LayoutItem::implied(LayoutKey::XfbOffset, end.min(i32::MAX as u32)));
    }

    fn feedback_align(&self, ty: Type) -> u32 {
        let rules = crate::layout::Rules::new(crate::Packing::Scalar);
        crate::layout::Layouts::new(&self.module.types).extent(ty, rules).align
    }

    fn has_narrow_types(&self) -> bool {
        [&feature::FLOAT16, &feature::INT16, &feature::EXPLICIT_TYPES]
            .into_iter()
            .any(|gate| self.allows(gate))
    }

    fn check_feedback_offset(&mut self, offset: LayoutItem, ty: Type) {
        let align = self.feedback_align(ty);
        if !offset.value.is_multiple_of(align) && !self.report.has_error_at(offset.span) {
            self.add(codes::LAYOUT_VALUE.at(
                offset.span,
                format!(
                    "the `xfb_offset` of `{}` must be a multiple of {align}",
                    self.type_name(ty)
                ),
            ));
        }
    }

    /// Notes what `layout` captures, and returns where that ends.
    fn capture(&mut self, layout: &mut Layout, ty: Type) -> Option<u32> {
        let offset = layout.item(LayoutKey::XfbOffset)?;
        layout.set_default(LayoutItem::implied(LayoutKey::XfbBuffer, 0));
        let (align, span) = (self.feedback_align(ty), offset.span.or(self.unit.first_item));
        if self.module.types.dimensions(ty).any(|it| it.size.count().is_none()) {
            self.add(codes::UNSIZED_ARRAY.at(span, "an array that is captured needs a size"));
        }
        self.check_feedback_offset(offset, ty);
        let size = crate::layout::Layouts::new(&self.module.types)
            .extent(ty, crate::layout::Rules::new(crate::Packing::Scalar))
            .size;
        let end = offset.value.saturating_add(size);
        self.unit.captures.push(Capture {
            buffer: layout.get(LayoutKey::XfbBuffer)?,
            bytes: offset.value..end,
            align,
            span,
        });
        Some(end)
    }

    /// Checks `stream`, `xfb_buffer` and `xfb_stride`, and notes the stride.
    pub(super) fn check_feedback_layout(&mut self, layout: &Layout) {
        for (key, limit) in [
            (LayoutKey::Stream, "gl_MaxVertexStreams"),
            (LayoutKey::XfbBuffer, "gl_MaxTransformFeedbackBuffers"),
        ] {
            if let Some(item) = layout.item(key) {
                self.check_below(item, 1, self.limit(limit));
            }
        }
        let Some(stride) = layout.item(LayoutKey::XfbStride) else { return };
        let first = *self
            .module
            .xfb_strides
            .entry(layout.get(LayoutKey::XfbBuffer).unwrap_or(0))
            .or_insert(stride);
        if first.value != stride.value {
            self.add(
                codes::LAYOUT_CONFLICT
                    .at(
                        stride.span,
                        format!("this buffer's `xfb_stride` is already {}", first.value),
                    )
                    .label(first.span, "given here"),
            );
        } else if !stride.value.is_multiple_of(4) && !self.has_narrow_types() {
            self.add(codes::LAYOUT_VALUE.at(stride.span, "`xfb_stride` must be a multiple of 4"));
        }
        self.check_below(
            stride,
            1,
            4 * self.limit("gl_MaxTransformFeedbackInterleavedComponents") + 1,
        );
    }

    /// Checks the captures against each other and their strides, and works out the strides left out.
    pub(super) fn finish_feedback(&mut self) {
        let mut captures = std::mem::take(&mut self.unit.captures);
        captures.sort_by_key(|it| (it.buffer, it.bytes.start));
        for buffer in captures.chunk_by(|a, b| a.buffer == b.buffer) {
            if let Some([first, second]) =
                buffer.array_windows().find(|[a, b]| a.bytes.end > b.bytes.start)
            {
                self.add(
                    codes::LAYOUT_CONFLICT
                        .at(second.span, "this is captured over another output")
                        .label(first.span, "the other one"),
                );
            }
            let (end, align) = buffer
                .iter()
                .fold((0, 1), |(end, align), it| (it.bytes.end.max(end), it.align.max(align)));
            let implied = LayoutItem::implied(
                LayoutKey::XfbStride,
                end.checked_next_multiple_of(align).unwrap_or(end),
            );
            let stride = *self.module.xfb_strides.entry(buffer[0].buffer).or_insert(implied);
            if !stride.span.is_none() && (stride.value < end || !stride.value.is_multiple_of(align))
            {
                self.add(codes::LAYOUT_VALUE.at(stride.span, format!("this buffer's `xfb_stride` must be a multiple of {align}, and at least {end}")));
            }
        }
    }
}
