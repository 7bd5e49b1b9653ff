//! Typed expressions and statements.
//!
//! Nesting is at most [`limits::NESTING`](swizzle_core::limits::NESTING) deep, but for flat
//! chains, which have any length and must be walked by a loop: the left operands of `Binary`
//! and `Sequence`, the bases of `Member`, `Swizzle`, `Index` and `Dereference` (with any
//! `Convert` or `Specialized` between them), the second arms of `Conditional`,
//! and an `If` that is the `otherwise` of an `If`.

use swizzle_core::{Arithmetic, Id, List, Number, Selector, Span, Symbol};

use super::{ConstantId, FunctionId, OverloadId, Type, VariableId};

pub type ExprId = Id<Expr>;
pub type ExprList = List<Expr>;
pub type StmtId = Id<Stmt>;
pub type StmtList = List<Stmt>;

#[derive(Clone, Copy, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub ty: Type,
    /// Without the parentheses around it.
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExprKind {
    /// Stands for what was reported as wrong, or can't be known.
    Error,
    /// A literal, or the value that `source` folded to. `source` is never run.
    Constant {
        value: ConstantId,
        source: Option<ExprId>,
    },
    /// A value that is fixed when the pipeline is made. `source` is a `Variable` (with a
    /// `constant_id`, or with a `Specialized` initializer), or one operation that SPIR-V allows
    /// in a specialization constant, on operands that are `Constant` or `Specialized`.
    Specialized {
        default: ConstantId,
        source: ExprId,
    },
    Variable(VariableId),
    /// Also a member of a block without an instance name; `base` then has the member's span.
    Member {
        base: ExprId,
        index: u32,
    },
    /// `base` may be a scalar.
    Swizzle {
        base: ExprId,
        selector: Selector,
    },
    Index {
        base: ExprId,
        index: ExprId,
    },
    /// The block that a buffer reference points to.
    Dereference(ExprId),
    /// `.length()` of an array whose size is [`Runtime`](super::ArraySize::Runtime),
    /// or is [`Implicit`](super::ArraySize::Implicit) when the call is checked,
    /// or of a cooperative matrix. The type is `int64_t` for `.length64()`.
    Length(ExprId),
    Unary {
        op: UnaryOp,
        operand: ExprId,
    },
    /// `++` and `--`.
    Step {
        step: Step,
        target: ExprId,
    },
    /// The operands have one scalar kind, except in a shift and in arithmetic on a buffer
    /// reference. A scalar beside a vector or matrix is left a scalar.
    Binary {
        op: BinaryOp,
        left: ExprId,
        right: ExprId,
    },
    /// With `op`, `target` is evaluated once, and the operands are as in `Binary`.
    Assign {
        op: Option<Arithmetic>,
        target: ExprId,
        value: ExprId,
    },
    /// `condition ? arms[0] : arms[1]`.
    Conditional {
        condition: ExprId,
        arms: ExprList,
    },
    /// The comma operator.
    Sequence {
        left: ExprId,
        right: ExprId,
    },
    /// An implicit change of scalar kind; the shape stays.
    Convert(ExprId),
    /// A constructor or an initializer list. The arguments of a struct or an array have exactly
    /// the members' types; those of a scalar, vector or matrix have any scalar kind and shape.
    /// It also joins a texture with a sampler, and casts to and from buffer references.
    Construct(ExprList),
    /// An argument for an `in` parameter has the parameter's type. One for `out` keeps its own,
    /// and is converted when it is copied back.
    Call {
        function: FunctionId,
        arguments: ExprList,
    },
    /// Arguments are as in `Call`; optional ones may be missing.
    Builtin {
        overload: OverloadId,
        arguments: ExprList,
    },
    /// Never in a module checked for SPIR-V.
    SubroutineCall {
        uniform: ExprId,
        arguments: ExprList,
    },
    /// `nonuniformEXT(…)`.
    NonUniform(ExprId),
    /// The format of `debugPrintfEXT`, with its escapes resolved.
    String(Symbol),
    /// The initializer `{}`: all bits are zero.
    Null,
    /// A function that a built-in one is given to call.
    Function(FunctionId),
}

impl ExprKind {
    /// What this is a part of, if it is a member, an element or a swizzle.
    pub fn whole(self) -> Option<ExprId> {
        match self {
            ExprKind::Member { base, .. }
            | ExprKind::Swizzle { base, .. }
            | ExprKind::Index { base, .. } => Some(base),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOp {
    Plus,
    Negate,
    Not,
    Complement,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    /// `Add` or `Subtract`.
    pub op: Arithmetic,
    /// Whether the result is the old value.
    pub postfix: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BinaryOp {
    /// `Multiply` is the linear-algebra product where a matrix meets a vector or matrix.
    Arithmetic(Arithmetic),
    /// `Equal` and `NotEqual` compare whole values of any type and give one `bool`.
    Compare(Comparison),
    /// `&&`: the right operand runs only if needed.
    And,
    /// `||`: the right operand runs only if needed.
    Or,
    Xor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Comparison {
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    Equal,
    NotEqual,
}

impl Comparison {
    pub(crate) fn holds(self, left: Number, right: Number) -> bool {
        let Some(order) = left.compare(right) else { return self == Comparison::NotEqual };
        match self {
            Comparison::Less => order.is_lt(),
            Comparison::LessEqual => order.is_le(),
            Comparison::Greater => order.is_gt(),
            Comparison::GreaterEqual => order.is_ge(),
            Comparison::Equal => order.is_eq(),
            Comparison::NotEqual => order.is_ne(),
        }
    }
}

impl BinaryOp {
    pub fn text(self) -> &'static str {
        match self {
            BinaryOp::Arithmetic(op) => {
                ["+", "-", "*", "/", "%", "<<", ">>", "&", "|", "^"][op as usize]
            }
            BinaryOp::Compare(comparison) => {
                ["<", "<=", ">", ">=", "==", "!="][comparison as usize]
            }
            BinaryOp::And => "&&",
            BinaryOp::Or => "||",
            BinaryOp::Xor => "^^",
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StmtKind {
    Block(StmtList),
    /// Runs the variable's initializer, if it has one. Uses of a [`Const`](super::Storage::Const)
    /// variable are already replaced by its value, so there it does nothing.
    Declare(VariableId),
    Expr(ExprId),
    If {
        condition: ExprId,
        then: StmtId,
        otherwise: Option<StmtId>,
        hint: Hint,
    },
    /// The first part of a `for` stands before it, in an enclosing `Block`.
    Loop {
        kind: LoopKind,
        condition: Option<ExprId>,
        step: Option<ExprId>,
        body: StmtId,
        hint: Hint,
    },
    /// `body` is empty or starts with a label; labels stand only directly in it.
    Switch {
        selector: ExprId,
        body: StmtList,
        hint: Hint,
    },
    /// A `Constant` of the selector's type, or `None` for `default`.
    Label(Option<ExprId>),
    Return(Option<ExprId>),
    Jump(Jump),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoopKind {
    For,
    While,
    /// Tests after the body.
    DoWhile,
}

/// The statements that are one keyword.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Jump {
    Break,
    Continue,
    Discard,
    Demote,
    TerminateInvocation,
    IgnoreIntersection,
    TerminateRay,
}

/// An attribute of `GL_EXT_control_flow_attributes`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Hint {
    #[default]
    None,
    Unroll,
    DontUnroll,
    Flatten,
    DontFlatten,
}

/// A bit of SPIR-V's loop control, with its operand if it takes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LoopControl {
    pub bit: u32,
    pub operand: Option<u32>,
}

#[test]
fn nodes_stay_small() {
    assert_eq!((size_of::<Expr>(), size_of::<Stmt>()), (24, 24));
}
