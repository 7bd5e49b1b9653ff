//! `abortEXT`, whose message is a struct: the bytes of the format, and then the values.

use spirv::{Decoration, Op};
use swizzle_core::ScalarKind;
use swizzle_glsl::layout::Rules;
use swizzle_glsl::{ExprId, ExprKind, Packing, Type, newer};

use crate::writer::Writer;
use swizzle_ssa::{Id, Target, string};

impl Writer<'_> {
    pub fn abort(&mut self, arguments: &[ExprId]) -> Id {
        let module = self.module;
        let text = string(match arguments.first().map(|&it| module[it].kind) {
            Some(ExprKind::String(format)) => &module[format],
            _ => "",
        });
        let mut end = 4 * text.len() as u32;
        let [text_type, stored_text_type] =
            [None, Some(1)].map(|stride| self.text_type(end, stride));
        let format = self.out.constant(newer::opcode::CONSTANT_DATA, text_type, &text);
        let (mut values, mut types, mut offsets) = (vec![format], vec![text_type], vec![0]);
        for &argument in arguments.iter().skip(1) {
            let (mut value, mut ty) = (self.value(argument), module[argument].ty);
            if ty.scalar() == Some(ScalarKind::Bool) {
                (value, ty) =
                    (self.convert(value, ty, ScalarKind::U32), ty.with_scalar(ScalarKind::U32));
            }
            let extent = self.layouts.extent(ty, Rules::new(Packing::Scalar));
            offsets.push(end.next_multiple_of(extent.align));
            end = end.next_multiple_of(extent.align) + extent.size;
            values.push(value);
            types.push(self.type_id(ty));
        }
        let message_type = self.out.unique_type(Op::TypeStruct, &types);
        types[0] = stored_text_type;
        let stored_type = self.out.id();
        self.out.globals.push_parts(Op::TypeStruct, [stored_type], &types);
        for (member, offset) in (0..).zip(offsets) {
            self.out.decorate(Target::Member(stored_type, member), Decoration::Offset, &[offset]);
        }
        let message = self.typed_op(Op::CompositeConstruct, message_type, &values);
        self.end_invocation(newer::opcode::ABORT, &[stored_type, message]);
        0
    }

    fn text_type(&mut self, bytes: u32, stride: Option<u32>) -> Id {
        let operands = [self.type_id(Type::Scalar(ScalarKind::I8)), self.uint(bytes)];
        let id = self.out.id();
        self.out.globals.push_parts(Op::TypeArray, [id], &operands);
        self.out.decorate_with(Op::Decorate, id.into(), newer::decoration::UTF_ENCODED, &[]);
        stride.inspect(|&stride| self.out.decorate(id, Decoration::ArrayStride, &[stride]));
        id
    }
}
