//! The tree that both syntaxes are read into. A 1.x block becomes the function, and a 1.x
//! property the global, that a `.dss` would write.

use swizzle_core::{Arena, FileId, Id, Interner, Span, Symbol};
use swizzle_graph::{AssetKind, Comment, Vector};

use super::damage::Damage;
use crate::types::{Scalar, Type};

pub type ExprId = Id<Expr>;
pub type FunctionId = Id<Function>;
pub type GlobalId = Id<Global>;

#[derive(Default)]
pub struct Tree {
    /// How many tokens it was made from.
    pub tokens: usize,
    pub names: Interner,
    pub expressions: Arena<Expr>,
    pub functions: Arena<Function>,
    pub globals: Arena<Global>,
    pub structs: Arena<Struct>,
    pub regions: Arena<Region>,
    /// In the order of declaration.
    pub items: Vec<Item>,
    /// Of `#pragma material`.
    pub settings: Vec<Entry>,
    /// Of `#pragma layout`.
    pub placement: Placement,
    pub imports: Vec<(Span, FileId)>,
    /// The text that `#if` skipped.
    pub inactive: Vec<Span>,
    pub damage: Damage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    Function(FunctionId),
    Global(GlobalId),
    Struct(Id<Struct>),
}

/// Whose rules a declaration follows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    /// 1.x.
    Legacy,
    #[default]
    Modern,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Name {
    pub symbol: Symbol,
    pub span: Span,
}

/// A setting, a `///` directive or an entry of a metadata block.
#[derive(Clone, Debug)]
pub struct Entry {
    pub key: String,
    /// Without its quotes.
    pub value: String,
    pub span: Span,
}

#[derive(Clone, Debug, Default)]
pub struct Entries(pub Vec<Entry>);

impl Entries {
    /// The last entry whose key is `key` in any case.
    pub fn get(&self, key: &str) -> Option<&Entry> {
        self.0.iter().rfind(|entry| entry.key.eq_ignore_ascii_case(key))
    }

    pub fn value(&self, key: &str) -> Option<&str> {
        self.get(key).map(|entry| entry.value.as_str())
    }

    pub fn push(&mut self, key: &str, value: impl Into<String>, span: Span) {
        self.0.push(Entry { key: key.into(), value: value.into(), span });
    }
}

pub struct Region {
    pub name: String,
    pub span: Span,
    pub parent: Option<Id<Region>>,
}

/// What the source places by hand.
#[derive(Default)]
pub struct Placement {
    pub nodes: Vec<(Symbol, [i32; 2])>,
    pub comments: Vec<Comment>,
}

pub struct Variable {
    pub name: Name,
    pub ty: Name,
    /// An array's lengths; `None` for `[]`.
    pub dimensions: Vec<Option<ExprId>>,
    pub value: Option<ExprId>,
}

impl Variable {
    pub fn new(ty: Name, name: Name) -> Variable {
        Variable { name, ty, dimensions: Vec::new(), value: None }
    }
}

pub struct Struct {
    pub name: Name,
    pub fields: Vec<Variable>,
    pub span: Span,
}

pub struct Global {
    pub variable: Variable,
    pub storage: Storage,
    pub directives: Entries,
    pub dialect: Dialect,
    pub region: Option<Id<Region>>,
}

pub enum Storage {
    Uniform,
    Constant,
    Missing,
    /// A 1.x parameter node that is made anew at each use: the variable's type is its class,
    /// and these are its properties.
    Node(Vec<Argument>),
    /// A 1.x property that stands for the `UE.` call that is its value.
    Call(Type),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    In,
    Out,
    InOut,
}

pub struct Parameter {
    /// Its value is its default.
    pub variable: Variable,
    pub direction: Direction,
    pub is_optional: bool,
    /// Whether a `bool` is a static bool pin.
    pub is_static: bool,
    pub description: Option<String>,
}

impl Parameter {
    pub fn new(variable: Variable, direction: Direction) -> Parameter {
        let is_optional = variable.value.is_some();
        Parameter { variable, direction, is_optional, is_static: false, description: None }
    }
}

pub struct Function {
    pub name: Name,
    /// The return type; `None` for `void`.
    pub result: Option<Name>,
    pub parameters: Vec<Parameter>,
    pub body: Body,
    pub is_exported: bool,
    pub directives: Entries,
    pub dialect: Dialect,
    /// What only a 1.x block has.
    pub block: Option<Box<Block>>,
    pub region: Option<Id<Region>>,
    pub span: Span,
    /// Whether a syntax error may have lost a statement or a parameter of it.
    pub is_damaged: bool,
}

/// The rest of a `Shader`, `ShaderFunction`, `ShaderLayer`, `ShaderLayerBlend` or
/// `VirtualFunction`.
pub struct Block {
    pub kind: AssetKind,
    /// The `Name` and `Root` attributes.
    pub name: String,
    pub root: String,
    pub settings: Vec<Entry>,
    pub placement: Placement,
    /// A first output called `Result`, which is the return value.
    pub result: Option<Parameter>,
    /// A layer's input, if it is not named after the output.
    pub layer_input: Option<Name>,
}

pub enum Body {
    Statements(Vec<Stmt>),
    /// The function is an existing asset.
    Extern,
    Hlsl(Hlsl),
}

/// A body that goes into a `Custom` node as it is.
pub struct Hlsl {
    /// Between the braces.
    pub span: Span,
    /// The `UE.` calls in it, which become nodes.
    pub lifted: Vec<ExprId>,
}

pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
    /// Whether it has a syntax error, so that nothing more is said about it.
    pub is_damaged: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LocalKind {
    Plain,
    Constant,
    /// Of a `Shader`'s `Outputs`; its `Graph` may declare it again.
    Output,
}

pub enum StmtKind {
    Declare(Vec<Variable>, LocalKind),
    Expression(ExprId),
    Block(Vec<Stmt>),
    /// An `if` with all its `else if`s.
    If(Vec<(ExprId, Stmt)>, Option<Box<Stmt>>),
    Loop(Box<Loop>),
    Return(Option<ExprId>),
    Break,
    Continue,
    Discard,
    /// From here on, nodes go into this region.
    Region(Option<Id<Region>>),
    /// `Base.Attribute = value` in a `Shader`'s `Outputs`.
    Bind(Name, ExprId),
    Empty,
}

pub struct Loop {
    pub start: Option<Stmt>,
    pub condition: Option<ExprId>,
    pub step: Option<ExprId>,
    pub body: Stmt,
    /// `do … while`.
    pub tests_last: bool,
}

pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

pub enum ExprKind {
    Error,
    Number(f64, Scalar),
    /// A 1.x property's default.
    Vector(Vector),
    Text(Symbol),
    Name(Symbol),
    /// The name is empty where it is missing.
    Member(ExprId, Name),
    Index(ExprId, ExprId),
    Call(ExprId, Box<[Argument]>),
    /// A call of `UE.Expression` that a 1.x `Outputs` section stands for.
    OutputNode(Box<[Argument]>),
    Cast(Name, ExprId),
    Unary(UnaryOp, ExprId),
    /// `++` or `--`.
    Step {
        target: ExprId,
        op: BinaryOp,
        gives_old_value: bool,
    },
    Binary(BinaryOp, ExprId, ExprId),
    Assign(Option<BinaryOp>, ExprId, ExprId),
    Conditional(ExprId, ExprId, ExprId),
    List(Box<[Argument]>),
}

#[derive(Clone, Copy, Debug)]
pub struct Argument {
    pub label: Label,
    pub value: ExprId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Label {
    None,
    Named(Name),
    /// `Pin[0] = …`
    Pin(u32, Span),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOp {
    Plus,
    Minus,
    Not,
    Complement,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOp {
    Arithmetic(swizzle_core::Arithmetic),
    /// Whether it holds where the left side is greater, equal and less.
    Compare([bool; 3]),
    And,
    Or,
}
