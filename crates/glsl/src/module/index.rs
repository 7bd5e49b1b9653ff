//! What editors and rewriting need to know about the source behind a module.

use swizzle_core::{FileId, Span, Symbol};

use super::{FunctionId, StructId, VariableId};
use crate::builtins::{BuiltinFunction, BuiltinVariable};

/// What the preprocessor did.
///
/// A token from a macro's body has the span of the whole outermost invocation;
/// a token from an argument keeps its own.
#[derive(Clone, Debug, Default)]
pub struct Preprocessing {
    /// The outermost invocations, sorted by span.
    pub macro_uses: Vec<MacroUse>,
    /// Every `#define`, in order.
    pub macros: Vec<MacroDefinition>,
    /// Each file's outermost conditionals, from `#if` to `#endif`.
    pub conditionals: Vec<Span>,
    /// The text that conditionals skipped.
    pub inactive: Vec<Span>,
    /// The path in each `#include` that was followed, and the file that it brought.
    pub includes: Vec<(Span, FileId)>,
    /// The name in each `#pragma shader_stage(…)`.
    pub stage_pragmas: Vec<Span>,
    /// The name in each `#extension` that only Vulkan has.
    pub(crate) vulkan_extensions: Vec<Span>,
    /// The name in each `#extension` that asks for one which the compiler does not know.
    pub unsupported_extensions: Vec<Span>,
    /// Whether `#pragma STDGL invariant(all)` was given. The outputs' flags already show it.
    pub invariant_all: bool,
    pub pragmas: Pragmas,
    /// The `debug` and `optimize` pragmas, which belong outside functions.
    pub(crate) global_pragmas: Vec<Span>,
    /// Where text is missing that could have declared anything: [`UNKNOWN`](crate::UNKNOWN) as a
    /// statement or in a condition, or an include that failed. After the first of these, no name
    /// is reported as undeclared.
    pub unknown: Vec<Span>,
}

bitflags::bitflags! {
    /// The pragmas that choose how SPIR-V is written, each named as in the source.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Pragmas: u8 {
        const USE_VULKAN_MEMORY_MODEL = 1;
        const USE_STORAGE_BUFFER = 1 << 1;
        const USE_VARIABLE_POINTERS = 1 << 2;
        const SHADER_64BIT_INDEXING = 1 << 3;
        const PROMOTE_UINT32_INDICES = 1 << 4;
    }
}

#[derive(Clone, Copy, Debug)]
pub struct MacroUse {
    /// From the name to the closing parenthesis.
    pub span: Span,
    pub name: Symbol,
    /// The name in the `#define`; [`Span::NONE`] for a predefined macro.
    pub definition: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct MacroDefinition {
    pub name: Symbol,
    /// The name.
    pub span: Span,
    /// From the name to the end of the body.
    pub extent: Span,
}

impl Preprocessing {
    /// The first invocation that `span` overlaps.
    pub fn macro_use_in(&self, span: Span) -> Option<&MacroUse> {
        let next = self.macro_uses.partition_point(|it| it.span.end <= span.start);
        self.macro_uses.get(next).filter(|it| it.span.start < span.end)
    }
}

/// Something that a name can stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Definition {
    Variable(VariableId),
    Function(FunctionId),
    /// A struct or a block.
    Struct(StructId),
    Member(StructId, u32),
    /// By the span of the name in its `#define`.
    Macro(Span),
    BuiltinFunction(&'static BuiltinFunction),
    BuiltinVariable(&'static BuiltinVariable),
}

#[derive(Clone, Copy, Debug)]
pub struct Reference {
    /// Of the name, if it is written here; else of the macro invocation that produced it.
    pub span: Span,
    pub definition: Definition,
    /// Whether this is a place that declares it.
    pub declares: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Visibility {
    pub name: Symbol,
    pub definition: Definition,
    /// From the declaration to the end of its scope; to `u32::MAX` for a global.
    pub span: Span,
}

#[derive(Clone, Debug, Default)]
pub struct SymbolIndex {
    /// Every name that was resolved, in no particular order.
    pub references: Vec<Reference>,
    /// Every name that the source declares, in order.
    pub scopes: Vec<Visibility>,
}
