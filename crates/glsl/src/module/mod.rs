//! The typed module: a shader after checking.
//!
//! Every name is resolved, every conversion is explicit and every constant expression has its
//! value. A module that came with errors may hold [`Type::Error`] and [`ExprKind::Error`];
//! any other is valid throughout.

mod code;
mod image;
mod index;
mod intrinsic;
mod qualifiers;
mod shape;
mod type_table;
mod types;

use std::collections::BTreeMap;

pub use code::*;
pub use image::*;
pub use index::*;
pub use intrinsic::*;
pub use qualifiers::*;
pub use shape::*;
use swizzle_core::{Arena, Id, Interner, ListArena, Number, Span, Symbol};
pub use type_table::Types;
pub use types::*;

use crate::builtins::{BuiltinVariable, Overload};
use crate::{Language, SpirvVersion};

pub type VariableId = Id<Variable>;
pub type FunctionId = Id<Function>;
pub type OverloadId = Id<Overload>;
/// Where a constant's scalars start in [`Module::numbers`]. A part may start where its whole does.
pub type ConstantId = Id<Number>;

#[derive(Clone, Debug)]
pub struct Module {
    /// Holds every extension that was enabled anywhere in the source.
    pub language: Language,
    pub spirv_version: SpirvVersion,
    pub names: Interner,
    pub types: Types,
    /// Built-in variables are here once they are used or redeclared.
    pub variables: Arena<Variable>,
    /// The variables that are neither local nor parameters, in order of declaration.
    pub globals: Vec<Global>,
    pub functions: Arena<Function>,
    pub main: Option<FunctionId>,
    /// An operand comes before the expression that uses it.
    pub expressions: Arena<Expr>,
    pub expression_lists: ListArena<Expr>,
    pub statements: Arena<Stmt>,
    pub statement_lists: ListArena<Stmt>,
    /// The scalars of all constants: elements, members and matrix columns in order.
    pub numbers: Arena<Number>,
    /// The built-in overloads that calls were resolved against.
    pub overloads: Arena<Overload>,
    /// What `layout(…) in;` says, with the layouts of `gl_FragCoord`.
    pub input_layout: Layout,
    /// What `layout(…) out;` says of the stage, with the layout of `gl_FragDepth`.
    /// Transform feedback defaults are copied to the outputs instead.
    pub output_layout: Layout,
    /// The stride of each transform feedback buffer that is used, as given or worked out.
    pub xfb_strides: BTreeMap<u32, LayoutItem>,
    /// The constant or specialized `uvec3` size of a stage that has workgroups.
    pub workgroup_size: Option<ExprId>,
    /// The numbers of the SPIR-V capabilities that layouts and attributes take.
    pub capabilities: Vec<u32>,
    /// Whether the shader asks for Vulkan's memory model, or uses something that only that has.
    pub uses_vulkan_memory_model: bool,
    /// Each `spirv_execution_mode` and `spirv_execution_mode_id`.
    pub intrinsic_modes: Vec<IntrinsicId>,
    /// The value of `gl_EnableOpacityMicromapEXT`, where the shader has that extension.
    pub opacity_micromap_switch: Option<ExprId>,
    /// The attributes beyond [`Hint`], by the body of their loop.
    pub loop_controls: rustc_hash::FxHashMap<StmtId, Vec<LoopControl>>,
    pub preprocessing: Preprocessing,
    /// Each name that is reported as undeclared. The span is a macro's if that holds the name.
    pub undeclared: Vec<(Span, Symbol)>,
    /// Empty unless [`Options::index`](crate::Options::index) asked for it.
    pub index: SymbolIndex,
}

#[derive(Clone, Debug)]
pub struct Variable {
    /// `None` for a block without an instance name, and for an unnamed parameter.
    pub name: Option<Symbol>,
    pub ty: Type,
    pub storage: Storage,
    pub qualifiers: Qualifiers,
    pub usage: Usage,
    /// Already converted to `ty`. A global's need not be constant: those run, in order,
    /// before `main`. A specialization constant's is its default, and a heap block's its offset.
    pub initializer: Option<ExprId>,
    /// For a block of built-ins, such as `gl_in`, the members have theirs.
    pub builtin: Option<&'static BuiltinVariable>,
    /// The name where it is declared; a nameless block's is the block's name.
    pub span: Span,
}

bitflags::bitflags! {
    /// What the source does with a variable, whether or not that code ever runs.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Usage: u8 {
        const NAMED = 1;
        const WRITTEN = 2;
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Global {
    pub variable: VariableId,
    pub site: Site,
}

/// Where a global or a member is declared. In `flat out vec2 a, b[2];`, for `b`:
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Site {
    /// `vec2`
    pub ty: Span,
    /// `b[2]`
    pub declarator: Span,
    /// Everything from `flat` to `;`.
    pub statement: Span,
}

#[derive(Clone, Debug)]
pub struct Function {
    pub name: Symbol,
    pub parameters: Vec<VariableId>,
    pub result: Type,
    /// Of the result: as written, or in ES and Vulkan the default in force.
    pub precision: Option<Precision>,
    /// Of the result: `precise` and `nonuniformEXT`, from the definition or any prototype.
    pub flags: Flags,
    /// `[[inline]]` or `[[noinline]]`.
    pub control: spirv::FunctionControl,
    /// The `spirv_instruction` that a call of it is.
    pub instruction: Option<IntrinsicId>,
    /// A [`StmtKind::Block`]; `None` if there is only a prototype.
    pub body: Option<StmtId>,
    /// The functions that the body calls, each once, with the first call.
    pub callees: Vec<(FunctionId, Span)>,
    /// The name in the definition, or else in the first prototype.
    pub span: Span,
    /// That whole definition or prototype.
    pub extent: Span,
}

impl Module {
    /// Room that is reserved and never used costs nothing, and growing costs a copy.
    pub(crate) fn new(language: Language, source_bytes: usize) -> Module {
        let source_bytes = source_bytes.min(swizzle_core::limits::SOURCE_BYTES);
        Module {
            language,
            spirv_version: language.target.spirv_version(),
            names: Interner::default(),
            types: Types::default(),
            variables: Arena::default(),
            globals: Vec::new(),
            functions: Arena::default(),
            main: None,
            expressions: Arena::with_capacity(source_bytes / 3),
            expression_lists: ListArena::default(),
            statements: Arena::with_capacity(source_bytes / 20),
            statement_lists: ListArena::default(),
            numbers: Arena::default(),
            overloads: Arena::default(),
            input_layout: Layout::default(),
            output_layout: Layout::default(),
            xfb_strides: BTreeMap::new(),
            workgroup_size: None,
            capabilities: Vec::new(),
            uses_vulkan_memory_model: false,
            intrinsic_modes: Vec::new(),
            opacity_micromap_switch: None,
            loop_controls: Default::default(),
            preprocessing: Preprocessing::default(),
            undeclared: Vec::new(),
            index: SymbolIndex::default(),
        }
    }

    /// The scalars of the constant of type `ty` that starts at `value`.
    pub fn constant(&self, value: ConstantId, ty: Type) -> &[Number] {
        &self.numbers.as_slice()[value.index()..][..self.types.components(ty) as usize]
    }

    /// The scalars of `expr`, if it is constant and no specialization can change it.
    pub fn value_of(&self, expr: ExprId) -> Option<&[Number]> {
        match self[expr].kind {
            ExprKind::Constant { value, .. } => Some(self.constant(value, self[expr].ty)),
            _ => None,
        }
    }

    /// The type as GLSL spells it.
    pub fn type_name(&self, ty: Type) -> String {
        self.types.name(ty, &self.names)
    }

    /// The variable's name; for a block without an instance name, the block's.
    pub fn variable_name(&self, variable: VariableId) -> &str {
        self.variable_symbol(variable).map_or("", |name| &self.names[name])
    }

    pub(crate) fn variable_symbol(&self, variable: VariableId) -> Option<Symbol> {
        self[variable].name.or_else(|| self.types[self.types.block(self[variable].ty)?].name)
    }

    /// The type of an input or output without the dimension that counts vertices.
    pub fn varying_type(&self, variable: VariableId) -> Type {
        let ty = self[variable].ty;
        self.types
            .as_array(ty)
            .filter(|_| self.is_per_vertex(variable))
            .map_or(ty, |array| array.element)
    }

    /// The declarations that the stage needs in order to run, and lacks.
    pub(crate) fn missing_layouts(&self) -> Vec<swizzle_core::Diagnostic> {
        use crate::Stage::*;
        let (input, output) = (&self.input_layout, &self.output_layout);
        let needs = [
            (&[Geometry, TessEvaluation][..], input.primitive().is_some(), "layout(PRIMITIVE) in;"),
            (&[Geometry, Mesh], output.primitive().is_some(), "layout(PRIMITIVE) out;"),
            (
                &[Geometry, Mesh],
                output.has(LayoutKey::MaxVertices),
                "layout(max_vertices = N) out;",
            ),
            (&[Mesh], output.has(LayoutKey::MaxPrimitives), "layout(max_primitives = N) out;"),
            (&[TessControl], output.has(LayoutKey::Vertices), "layout(vertices = N) out;"),
        ];
        let missing = needs.into_iter().filter(|(stages, is_given, _)| {
            !is_given && self.language.stage.is_some_and(|it| stages.contains(&it))
        });
        let report = |(.., text): (_, _, &str)| {
            crate::codes::MISSING_LAYOUT.at(self.main_span(), format!("this shader needs `{text}`"))
        };
        missing.map(report).collect()
    }

    pub(crate) fn main_span(&self) -> Span {
        self.main.map_or(Span::NONE, |it| self[it].span)
    }

    /// The expressions that `expr` runs to get its value, in order.
    pub fn operands(&self, expr: ExprId) -> impl DoubleEndedIterator<Item = ExprId> {
        use ExprKind::*;
        let (first, second, list) = match self[expr].kind {
            Error | Constant { .. } | Variable(_) | String(_) | Null | Function(_) => {
                (None, None, None)
            }
            Specialized { source: only, .. }
            | Member { base: only, .. }
            | Swizzle { base: only, .. }
            | Unary { operand: only, .. }
            | Step { target: only, .. }
            | Dereference(only)
            | Length(only)
            | Convert(only)
            | NonUniform(only) => (Some(only), None, None),
            Index { base: left, index: right }
            | Binary { left, right, .. }
            | Sequence { left, right }
            | Assign { target: left, value: right, .. } => (Some(left), Some(right), None),
            Conditional { condition: first, arms: list }
            | SubroutineCall { uniform: first, arguments: list } => (Some(first), None, Some(list)),
            Construct(list) | Call { arguments: list, .. } | Builtin { arguments: list, .. } => {
                (None, None, Some(list))
            }
        };
        first
            .into_iter()
            .chain(second)
            .chain(list.map_or(&[][..], |list| &self[list]).iter().copied())
    }

    /// `expr` and its operands at every depth, each before its own.
    pub fn parts(&self, expr: ExprId) -> impl Iterator<Item = ExprId> {
        let mut open = vec![expr];
        std::iter::from_fn(move || {
            open.pop().inspect(|&part| open.extend(self.operands(part).rev()))
        })
    }

    /// Whether the variable's outermost array dimension counts vertices or primitives,
    /// and so takes no locations.
    pub fn is_per_vertex(&self, variable: VariableId) -> bool {
        let Variable { storage, ref qualifiers, ty, builtin, .. } = self[variable];
        let is_plain_builtin = builtin.is_some() && self.types.block(ty).is_none();
        !is_plain_builtin && storage.is_per_vertex(self.language.stage, qualifiers.flags)
    }

    /// Whether a `spirv_decorate` gives the variable or member this decoration.
    pub fn is_decorated(&self, qualifiers: &Qualifiers, decoration: spirv::Decoration) -> bool {
        let mut intrinsics = qualifiers.layout.intrinsics().map(|id| &self[id]);
        intrinsics.any(|it| it.kind == IntrinsicKind::Decorate && it.number == decoration as u32)
    }

    /// The variable that `expr` is a part of, if it is made only of members, indices and swizzles.
    pub fn root_variable(&self, mut expr: ExprId) -> Option<VariableId> {
        loop {
            expr = match self[expr].kind {
                ExprKind::Variable(variable) => return Some(variable),
                ExprKind::Constant { source, .. } => source?,
                ExprKind::Specialized { source, .. } => source,
                kind => kind.whole()?,
            };
        }
    }
}

macro_rules! index_by {
    ($($id:ty => $field:ident: $item:ty,)*) => {$(
        impl std::ops::Index<$id> for Module {
            type Output = $item;

            #[inline]
            fn index(&self, id: $id) -> &$item {
                &self.$field[id]
            }
        }
    )*};
}

index_by! {
    ExprId => expressions: Expr,
    ExprList => expression_lists: [ExprId],
    StmtId => statements: Stmt,
    StmtList => statement_lists: [StmtId],
    VariableId => variables: Variable,
    FunctionId => functions: Function,
    OverloadId => overloads: Overload,
    StructId => types: StructType,
    ArrayId => types: ArrayType,
    ShapeId => types: Shape,
    IntrinsicId => types: Intrinsic,
    Symbol => names: str,
}
