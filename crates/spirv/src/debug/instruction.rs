//! How the instructions of `NonSemantic.Shader.DebugInfo.100` are encoded.
//!
//! Each is an `OpExtInst` without a value. Its operands are all ids, so a number is a constant.

pub use spirv::NonsemanticShaderDebuginfo100Op as DebugOp;
use spirv::Op;
use swizzle_glsl::Type;

use crate::writer::Writer;
use swizzle_ssa::Id;

pub const SET_NAME: &str = "NonSemantic.Shader.DebugInfo.100";

/// The bits of a `Flags` operand.
pub mod flag {
    pub const NONE: u32 = 0;
    pub const PUBLIC: u32 = 0b11;
    pub const LOCAL: u32 = 1 << 2;
    pub const DEFINITION: u32 = 1 << 3;
    pub const FORWARD_DECLARATION: u32 = 1 << 4;
    pub const UNKNOWN_PHYSICAL_LAYOUT: u32 = 1 << 17;
}

impl Writer<'_> {
    /// The words between the opcode and the operands.
    pub(super) fn debug_head(&mut self, op: DebugOp, id: Id) -> [u32; 4] {
        [self.type_id(Type::Void), id, self.debug.instruction_set, op as u32]
    }

    /// A new instruction outside functions.
    pub(super) fn debug_declaration(&mut self, op: DebugOp, operands: &[Id]) -> Id {
        let id = self.out.id();
        let head = self.debug_head(op, id);
        self.debug.declarations.push_parts(Op::ExtInst, head, operands);
        id
    }

    /// The one instruction outside functions that has these operands.
    pub(super) fn unique_debug_declaration(&mut self, op: DebugOp, operands: &[Id]) -> Id {
        let mut is_new = false;
        let id = self.out.unique(Op::ExtInst, op as u32, operands, |_, _| is_new = true);
        if is_new {
            let head = self.debug_head(op, id);
            self.debug.declarations.push_parts(Op::ExtInst, head, operands);
        }
        id
    }

    /// An instruction in the block in hand.
    pub(super) fn debug_statement(&mut self, op: DebugOp, operands: &[Id]) {
        let id = self.out.id();
        let head = self.debug_head(op, id);
        self.body.code.push_parts(Op::ExtInst, head, operands);
    }

    /// The operand for what is not known.
    pub(super) fn debug_none(&mut self) -> Id {
        self.unique_debug_declaration(DebugOp::DebugInfoNone, &[])
    }
}
