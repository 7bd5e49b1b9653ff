//! What a shader says in SPIR-V's own numbers, through `GL_EXT_spirv_intrinsics`.

use swizzle_core::{Number, Symbol};

use super::{ExprId, Type};

pub type IntrinsicId = super::SmallId<Intrinsic>;

/// What stands in the parentheses of one `spirv_…(…)`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Intrinsic {
    pub kind: IntrinsicKind,
    pub extensions: Vec<Symbol>,
    pub capabilities: Vec<u32>,
    /// The extended instruction set, if it is not the core one.
    pub set: Option<Symbol>,
    /// The opcode, execution mode, decoration or storage class.
    pub number: u32,
    pub operands: Vec<IntrinsicOperand>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum IntrinsicKind {
    Instruction,
    Type,
    StorageClass,
    ExecutionMode,
    ExecutionModeId,
    Decorate,
    DecorateId,
    DecorateString,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum IntrinsicOperand {
    Literal(Number),
    Text(Symbol),
    /// A scalar constant, passed by its id.
    Constant(Number),
    /// Any other constant, a specialized value or a variable, passed by its id.
    Expression(ExprId),
    Type(Type),
}
