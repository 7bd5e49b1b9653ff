//! The function in hand: its instructions, blocks and variables.

use rustc_hash::{FxHashMap, FxHashSet};
use spirv::{Op, StorageClass};
use swizzle_glsl::{ExprId, Flags, Type};

use super::Place;
use crate::declare::{Form, Holder};
use crate::marks::Marks;
use crate::writer::Writer;
use swizzle_ssa::{Id, Opcode, Section};

#[derive(Default)]
pub struct Body {
    /// The function's start, with the variables that have to stand in its first block.
    pub(super) head: Section,
    pub code: Section,
    /// The block that instructions go to; `None` after a jump.
    pub(super) block: Option<Id>,
    pub(super) is_main: bool,
    /// Where `break` and `continue` go.
    pub(super) exits: Exits,
    /// How many selections and loops enclose the block.
    pub(super) depth: usize,
    /// The variable that holds each constant which is indexed at run time.
    pub(super) tables: FxHashMap<Id, Place>,
    /// The operations of the flat chains in hand that wait for their first operand.
    pub(super) chain: Vec<ExprId>,
    /// Whether operations become specialization constants, not instructions.
    pub is_specializing: bool,
    /// Those of the expression in hand. They go on the instructions that are written for it, and
    /// never on a value that it merely passes on, which others may be using.
    pub(super) marks: Marks,
    /// The ids that are decorated with `NonUniform`.
    pub(super) non_uniform: FxHashSet<Id>,
    /// The id of `GLSL.std.450`, once it is imported.
    pub(super) standard_library: Id,
}

#[derive(Clone, Copy, Default)]
pub struct Exits {
    pub leave: Id,
    pub repeat: Id,
}

impl Writer<'_> {
    /// An instruction with a result of type `ty`.
    #[inline]
    pub fn op(&mut self, op: Op, ty: Type, operands: &[Id]) -> Id {
        let ty_id = self.type_id(ty);
        let id = self.typed_op(op, ty_id, operands);
        self.relax(id, ty);
        id
    }

    /// Gives a new instruction the precision of the expression in hand.
    #[inline]
    pub fn relax(&mut self, id: Id, ty: Type) {
        if self.body.marks.is_relaxed && !self.body.is_specializing {
            self.decorate_relaxed(id.into(), ty);
        }
    }

    /// Has the instructions that `write` adds decorated by `marks`.
    #[inline]
    pub fn with_marks<T>(&mut self, marks: Marks, write: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.body.marks, marks);
        let result = write(self);
        self.body.marks = outer;
        result
    }

    /// Whether there is a block for instructions to go to. Outside functions there are only constants.
    pub fn is_writing_code(&self) -> bool {
        self.body.block.is_some()
    }

    pub fn typed_op(&mut self, op: Op, ty: Id, operands: &[Id]) -> Id {
        if self.body.is_specializing {
            return self.specialized_op(op, ty, operands);
        }
        let id = self.out.id();
        self.body.code.push_parts(op, [ty, id], operands);
        id
    }

    /// An instruction that is known only by its number.
    pub fn numbered_op(&mut self, opcode: u16, ty: Type, operands: &[Id]) -> Id {
        let (ty, id) = (self.type_id(ty), self.out.id());
        self.body.code.push_parts(opcode, [ty, id], operands);
        id
    }

    #[cold]
    fn specialized_op(&mut self, op: Op, ty: Id, operands: &[Id]) -> Id {
        match op {
            Op::CompositeConstruct => {
                self.out.unique_value(Op::SpecConstantComposite, ty, operands)
            }
            _ => self.out.unique_value(Op::SpecConstantOp, ty, &[&[op as u32], operands].concat()),
        }
    }

    /// An instruction without a result.
    #[inline]
    pub fn effect(&mut self, op: Op, operands: &[Id]) {
        self.body.code.push(op, operands);
    }

    /// A new variable of this function, for the compiler's own use.
    pub fn temporary(&mut self, ty: Type, initializer: Option<Id>) -> Place {
        let place = self.function_variable(ty, initializer);
        self.decorate_holder(place.base, ty, Flags::empty(), Holder::Variable);
        place
    }

    /// A new variable of this function, without any decoration.
    pub fn function_variable(&mut self, ty: Type, initializer: Option<Id>) -> Place {
        let pointee = self.type_id(ty);
        let (pointer_type, id) =
            (self.pointer_type(StorageClass::Function, pointee), self.out.id());
        self.body.head.push_parts(
            Op::Variable,
            [pointer_type, id, StorageClass::Function as u32],
            initializer.as_slice(),
        );
        Place::memory(id, StorageClass::Function, ty, Form::Plain)
    }

    pub fn begin_block(&mut self, label: Id) {
        self.body.code.push(Op::Label, &[label]);
        self.body.block = Some(label);
    }

    /// Ends the block, unless a jump has ended it.
    pub fn end_block(&mut self, op: impl Opcode, operands: &[Id]) {
        if self.body.block.take().is_some() {
            self.body.code.push(op, operands);
        }
    }

    /// Ends the block in the middle of an expression, whose rest goes to a block that nothing reaches.
    pub fn end_invocation(&mut self, op: impl Opcode, operands: &[Id]) {
        self.end_block(op, operands);
        let unreachable = self.out.id();
        self.begin_block(unreachable);
    }

    /// Goes on to `label` and begins its block.
    pub fn fall_into(&mut self, label: Id) {
        self.end_block(Op::Branch, &[label]);
        self.begin_block(label);
    }
}
