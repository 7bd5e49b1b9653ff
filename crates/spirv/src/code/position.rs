//! [`Options::invert_y`](crate::Options::invert_y).

use spirv::BuiltIn;
use swizzle_core::Swizzle;
use swizzle_glsl::{Member, Storage, Type, UnaryOp, Usage};

use crate::writer::Writer;

impl Writer<'_> {
    /// Negates `gl_Position.y` as the vertex leaves the stage, so the shader reads what it wrote.
    pub fn invert_position(&mut self) {
        if !self.options.invert_y || !self.is_writing_code() {
            return;
        }
        let module = self.module;
        let is_position = |member: &Member| {
            member.usage.contains(Usage::WRITTEN)
                && member.builtin.is_some_and(|row| row.spirv == Some(BuiltIn::Position))
        };
        for global in &module.globals {
            let variable = &module[global.variable];
            if let (Storage::Output, Type::Struct(block)) = (variable.storage, variable.ty)
                && let Some(index) = module[block].members.iter().position(is_position)
            {
                let outputs = self.variable(global.variable);
                let y = self.member(outputs, index as u32).swizzled(Swizzle::lane(1));
                let value = self.load(y);
                let negated = self.unary(UnaryOp::Negate, Type::FLOAT, value);
                self.store(y, negated);
            }
        }
    }
}
