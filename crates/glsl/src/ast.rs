//! The syntax tree of one top-level item. It is checked and then reused for the next.

use smallvec::SmallVec;
use swizzle_core::{Arena, Arithmetic, Id, List, ListArena, Span, Symbol};

use crate::keyword::{Keyword, Template};
use crate::{BinaryOp, IntrinsicKind, Jump, LoopKind, Precision, Step, Type, UnaryOp};

pub type ExprId = Id<Expr>;
pub type StmtId = Id<Stmt>;

#[derive(Default)]
pub struct Ast {
    pub expressions: Arena<Expr>,
    pub expression_lists: ListArena<Expr>,
    pub statements: Arena<Stmt>,
    pub statement_lists: ListArena<Stmt>,
    pub declarations: Arena<Declaration>,
    /// The types with arguments that are called as constructors.
    pub types: Arena<TypeSpec>,
    pub attributes: Vec<Attribute>,
    /// The names in text that was passed over after a syntax error, which may have declared them.
    pub skipped_names: Vec<Symbol>,
}

impl Ast {
    pub fn clear(&mut self) {
        let Ast {
            expressions,
            expression_lists,
            statements,
            statement_lists,
            declarations,
            types,
            attributes,
            skipped_names,
        } = self;
        expressions.clear();
        expression_lists.clear();
        statements.clear();
        statement_lists.clear();
        declarations.clear();
        types.clear();
        attributes.clear();
        skipped_names.clear();
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Name {
    pub symbol: Symbol,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum ExprKind {
    /// Missing, or unknown.
    Error,
    /// Has a syntax error in it, so nothing more is to be said about it.
    Broken(ExprId),
    Number(Symbol),
    Bool(bool),
    String(Symbol),
    Name(Symbol),
    /// Only valid as a callee, perhaps under array dimensions.
    Type(Type),
    /// The same, for a type with arguments.
    TypeWithArguments(Id<TypeSpec>),
    NonUniform(ExprId),
    Unary(UnaryOp, ExprId),
    Step(Step, ExprId),
    Binary(BinaryOp, ExprId, ExprId),
    Assign(Option<Arithmetic>, ExprId, ExprId),
    Conditional(ExprId, ExprId, ExprId),
    Sequence(ExprId, ExprId),
    /// Without an index, it is the type of an array constructor.
    Index(ExprId, Option<ExprId>),
    Field(ExprId, Name),
    Call(ExprId, List<Expr>),
    /// `{a, b}`
    List(List<Expr>),
}

#[derive(Clone, Copy, Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum StmtKind {
    Empty,
    Block(List<Stmt>),
    Declaration(Id<Declaration>),
    Expr(ExprId),
    If {
        condition: ExprId,
        then: StmtId,
        otherwise: Option<StmtId>,
        attributes: Attributes,
    },
    /// `condition` is an expression or a declaration.
    Loop {
        kind: LoopKind,
        start: Option<StmtId>,
        condition: Option<StmtId>,
        step: Option<ExprId>,
        body: StmtId,
        attributes: Attributes,
    },
    Switch {
        selector: ExprId,
        body: List<Stmt>,
        attributes: Attributes,
    },
    Label(Option<ExprId>),
    Return(Option<ExprId>),
    Jump(Jump),
}

#[derive(Debug)]
pub struct Declaration {
    pub qualifiers: Vec<Qualifier>,
    pub kind: DeclarationKind,
    pub span: Span,
    /// Has a syntax error in it. What it names is declared, and nothing more is said about it.
    pub is_broken: bool,
}

#[derive(Debug)]
pub enum DeclarationKind {
    /// With no declarators, a struct or a type alone.
    Variables {
        ty: TypeSpec,
        declarators: SmallVec<[Declarator; 1]>,
    },
    Function(Box<Function>),
    /// A buffer reference that is a member of a heap's block.
    NamelessBlock {
        body: Box<Members>,
        instance: Declarator,
    },
    Block {
        name: Name,
        body: Box<Members>,
        instance: Option<Declarator>,
    },
    /// `layout(…) in;`
    Defaults,
    /// `invariant a, b;`, or the `layout(buffer_reference) buffer Name;` that announces a block.
    Requalify(Vec<Name>),
    Precision(Precision, TypeSpec),
}

#[derive(Debug)]
pub struct Function {
    pub result: TypeSpec,
    pub name: Name,
    pub parameters: Vec<Parameter>,
    pub attributes: Attributes,
    pub body: Option<StmtId>,
}

#[derive(Debug)]
pub struct Parameter {
    pub qualifiers: Vec<Qualifier>,
    pub ty: TypeSpec,
    pub name: Option<Name>,
    pub dimensions: Vec<Dimension>,
}

#[derive(Debug)]
pub struct Declarator {
    pub name: Name,
    pub dimensions: Vec<Dimension>,
    pub initializer: Option<ExprId>,
    pub span: Span,
}

/// `[size]`
#[derive(Clone, Copy, Debug)]
pub struct Dimension {
    pub size: Option<ExprId>,
    pub span: Span,
}

#[derive(Debug)]
pub struct TypeSpec {
    pub name: TypeName,
    pub dimensions: Vec<Dimension>,
    pub span: Span,
}

#[derive(Debug)]
pub enum TypeName {
    /// [`Type::Error`] for one that is missing or unknown.
    Builtin(Type),
    Named(Name),
    Struct(Option<Name>, Box<Members>),
    /// A scalar type among the arguments is an [`ExprKind::Type`].
    Template(Template, Vec<ExprId>),
    Intrinsic(Box<Intrinsic>),
}

/// A word such as `spirv_decorate`, with what follows it in parentheses.
#[derive(Debug)]
pub struct Intrinsic {
    pub kind: IntrinsicKind,
    /// `id = 1`, `capabilities = [2, 3]`
    pub named: Vec<(Name, Vec<ExprId>)>,
    pub operands: Vec<IntrinsicOperand>,
    pub span: Span,
}

#[derive(Debug)]
pub struct IntrinsicOperand {
    /// Whether `spirv_id` stands before it.
    pub is_id: bool,
    pub value: ExprId,
}

/// One of those in `[[unroll, min_iterations(4)]]`.
#[derive(Clone, Copy, Debug)]
pub struct Attribute {
    pub name: Name,
    pub value: Option<ExprId>,
}

/// A range of [`Ast::attributes`].
#[derive(Clone, Copy, Debug)]
pub struct Attributes {
    pub first: u32,
    pub end: u32,
}

/// The braces of a struct or a block.
#[derive(Debug)]
pub struct Members {
    pub declarations: Vec<Declaration>,
    pub span: Span,
    /// Some members were lost to a syntax error, or are unknown.
    pub is_partial: bool,
}

#[derive(Debug)]
pub struct Qualifier {
    pub kind: QualifierKind,
    pub span: Span,
}

#[derive(Debug)]
pub enum QualifierKind {
    Word(Keyword),
    Layout(Vec<(Name, Option<ExprId>)>),
    /// With the subroutine types that a function is one of.
    Subroutine(Vec<Name>),
    Intrinsic(Box<Intrinsic>),
}
