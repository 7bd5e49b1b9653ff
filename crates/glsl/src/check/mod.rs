//! The checker: resolves names, gives types, folds constants and applies the language's rules,
//! one top-level item at a time. Each module holds the rules of one topic.
//!
//! What has been reported gets [`Type::Error`], which every rule accepts, so one mistake
//! makes one diagnostic.

mod access;
mod attribute;
mod block;
mod builtin_call;
mod builtin_variable;
mod call;
mod construct;
mod convert;
mod expression;
mod finish;
mod fold;
mod function;
mod heap;
mod intrinsic;
mod layout_names;
mod layout_rules;
mod memory_order;
mod opaque_member;
mod operator;
mod overload;
mod place;
mod precision;
mod qualifier;
mod redeclare;
mod relaxed;
mod resource;
mod scope;
mod shaped_call;
mod stage_layout;
mod statement;
mod subroutine;
mod swizzle;
mod template;
mod transform_feedback;
mod types;
mod variable;
mod varying;
mod webgl;

pub use layout_rules::layout_names;
use rustc_hash::{FxHashMap, FxHashSet};
use scope::Scopes;
use swizzle_core::{Diagnostic, Interner, Span, Symbol};

use crate::ast::{self, Ast, DeclarationKind};
use crate::builtins::{self, PerVertex};
use crate::parse::Parser;
use crate::report::Report;
use crate::{
    ConstantId, Expr, ExprId, ExprKind, FunctionId, Gate, Language, Layout, Module, Options,
    Purpose, StmtId, StructId, Type, VariableId, codes,
};

/// Checks all that `parser` reads. `source_bytes` only sizes the tables.
pub fn check(
    mut parser: Parser,
    options: &Options,
    source_bytes: usize,
) -> (Module, Vec<Diagnostic>) {
    let mut language = parser.preprocessor.initial_language;
    let mut module = Module::new(language, source_bytes);
    module.spirv_version = options.spirv_version.unwrap_or(module.spirv_version);
    let mut unit = Unit::default();
    loop {
        let item = parser.item();
        while let Some(extensions) = parser.extension_change() {
            language.extensions = extensions;
            module.language.extensions = module.language.extensions.union(extensions);
            unit.scopes.forget_builtin_functions();
            unit.long_overloads.clear();
        }
        unit.excused.extend(&parser.ast.skipped_names);
        let preprocessor = &mut parser.preprocessor;
        let mut checker = Checker {
            ast: &parser.ast,
            names: &mut preprocessor.names,
            report: &mut preprocessor.report,
            record: &preprocessor.record,
            module: &mut module,
            unit: &mut unit,
            options,
            language,
            body: Body::default(),
        };
        match &item {
            Some(declaration) => checker.item(declaration),
            None => break checker.finish(),
        }
    }
    module.undeclared.append(&mut parser.undefined_macros);
    let preprocessor = parser.preprocessor;
    module.names = preprocessor.names;
    module.preprocessing = preprocessor.record;
    module.preprocessing.macro_uses.sort_by_key(|it| it.span);
    module.index.references.extend(preprocessor.references);
    (module, preprocessor.report.into_diagnostics())
}

/// What the checker remembers from one item to the next.
#[derive(Default)]
struct Unit {
    scopes: Scopes,
    /// Names that broken text may have declared.
    excused: FxHashSet<Symbol>,
    /// Structs that have lost members to errors.
    partial_structs: FxHashSet<StructId>,
    member_positions: FxHashMap<(StructId, Symbol), u32>,
    /// The value of each literal's spelling, once it has been read without a diagnostic.
    literals: Vec<Option<(ConstantId, Type)>>,
    /// What each `float` literal says before it is rounded, where glslang is followed.
    exact_literals: FxHashMap<ConstantId, swizzle_core::Number>,
    /// One expression for all that are spelled alike, so that the types which they size are one.
    specialized_sizes: FxHashMap<Vec<fold::Step>, ExprId>,
    /// Counts the uses of what GLSL calls constant, and only the running shader can work out.
    late_constants: usize,
    /// The overloads of a built-in function on each shape of long vector.
    long_overloads: FxHashMap<(Symbol, crate::ShapeId), std::ops::Range<usize>>,
    /// For each function, the overload of its name that was declared before it.
    earlier_overloads: Vec<Option<FunctionId>>,
    /// Each function that is not the last of its name, by name and parameter types.
    overloaded: FxHashMap<(Symbol, smallvec::SmallVec<[Type; 8]>), FunctionId>,
    /// For each function, the last function that was seen to call it.
    last_callers: Vec<Option<FunctionId>>,
    /// The functions that the initializers of globals call.
    initializer_calls: Vec<(FunctionId, Span)>,
    /// The built-ins that have been declared again.
    redeclared: FxHashSet<Symbol>,
    /// The types whose lack of a default precision has been reported.
    lacking_precision: Vec<Type>,
    /// The layout values that only one variable may have, and where each was given.
    claimed: FxHashMap<(crate::Storage, &'static str, u32), Span>,
    /// The nameless blocks of built-ins that exist so far.
    builtin_blocks: Vec<(PerVertex, VariableId)>,
    /// Arrays with an element for each vertex, whose size the layout has yet to give.
    awaiting_size: Vec<VariableId>,
    uniform_defaults: Layout,
    buffer_defaults: Layout,
    shared_defaults: Layout,
    output_defaults: Layout,
    captures: Vec<transform_feedback::Capture>,
    /// The offset of the next atomic counter at each binding.
    counter_offsets: FxHashMap<u32, u32>,
    gathering_blocks: relaxed::GatheringBlocks,
    opaque_members: opaque_member::OpaqueMembers,
    /// Until there is `writeonly` memory, no read needs checking.
    has_writeonly: bool,
    first_item: Span,
    /// Scratch stacks, kept for their memory.
    spine: Vec<ast::ExprId>,
    statements: Vec<StmtId>,
}

struct Checker<'a> {
    ast: &'a Ast,
    names: &'a mut Interner,
    report: &'a mut Report,
    record: &'a crate::Preprocessing,
    module: &'a mut Module,
    unit: &'a mut Unit,
    options: &'a Options,
    language: Language,
    body: Body,
}

/// Where in a function the checker is.
#[derive(Default)]
struct Body {
    function: Option<FunctionId>,
    has_return: bool,
    loops: u32,
    switches: u32,
    /// How many `if`s, loops and `switch`es enclose this point.
    branches: u32,
    /// The counters of the enclosing loops, where WebGL 1 asks about them.
    counters: Vec<VariableId>,
    /// Names already reported as undeclared in this item.
    undeclared: FxHashSet<Symbol>,
}

impl<'a> Checker<'a> {
    fn item(&mut self, declaration: &'a ast::Declaration) {
        self.unit.first_item = self.unit.first_item.or(declaration.span);
        self.declaration(declaration);
    }

    /// Checks a declaration at any depth. Local variables leave their statements on the stack.
    fn declaration(&mut self, declaration: &'a ast::Declaration) {
        let span = declaration.span;
        self.muted_if(declaration.is_broken, |this| {
            let written = this.qualifiers(&declaration.qualifiers);
            match &declaration.kind {
                DeclarationKind::Variables { ty, declarators } => {
                    this.variables(written, ty, declarators, span)
                }
                DeclarationKind::Function(function) => this.function(written, function, span),
                DeclarationKind::Precision(precision, ty) => this.default_precision(*precision, ty),
                DeclarationKind::Requalify(names) => this.requalify(written, names),
                _ if !this.unit.scopes.is_global() => {
                    this.add(
                        codes::MISPLACED_DECLARATION
                            .at(span, "this can only be declared outside a function"),
                    );
                }
                DeclarationKind::Block { name, body, instance } => {
                    this.block(written, *name, body, instance.as_ref(), span)
                }
                DeclarationKind::Defaults | DeclarationKind::NamelessBlock { .. } => {
                    this.defaults(written, span)
                }
            }
        });
    }

    #[inline]
    fn muted_if<T>(&mut self, is_muted: bool, check: impl FnOnce(&mut Self) -> T) -> T {
        self.report.muted += u32::from(is_muted);
        let result = check(self);
        self.report.muted -= u32::from(is_muted);
        result
    }

    #[cold]
    fn add(&mut self, diagnostic: Diagnostic) {
        self.report.add(diagnostic);
    }

    /// Reports `diagnostic`, and gives the expression that stands for what it is about.
    #[cold]
    fn fail(&mut self, diagnostic: Diagnostic) -> ExprId {
        let span = diagnostic.span;
        self.add(diagnostic);
        self.error(span)
    }

    fn error(&mut self, span: Span) -> ExprId {
        self.push(ExprKind::Error, Type::Error, span)
    }

    #[inline]
    fn push(&mut self, kind: ExprKind, ty: Type, span: Span) -> ExprId {
        self.module.expressions.push(Expr { kind, ty, span })
    }

    #[inline]
    fn allows(&self, gate: &Gate) -> bool {
        self.language.allows(gate)
    }

    /// Whether `gate` is open. If not, reports that there is no `subject` here.
    #[inline]
    fn require(&mut self, gate: &Gate, span: Span, subject: &str) -> bool {
        let is_open = self.allows(gate);
        if !is_open {
            self.add(gate.refuse(&self.language, span, subject));
        }
        is_open
    }

    /// The value of the built-in constant `name`, whether or not the shader can name it.
    fn limit(&self, name: &str) -> u32 {
        self.limit_in_lane(name, 0)
    }

    fn limit_in_lane(&self, name: &str, lane: usize) -> u32 {
        match self.options.limits.of_constant(name, lane) {
            Some(value) => value as u32,
            None => builtins::limit(name, lane, &self.language),
        }
    }

    fn is_for_spirv(&self) -> bool {
        self.options.purpose == Purpose::SpirV
    }

    #[inline]
    fn ty(&self, expr: ExprId) -> Type {
        self.module[expr].ty
    }

    #[inline]
    fn span(&self, expr: ExprId) -> Span {
        self.module[expr].span
    }

    fn name(&self, symbol: Symbol) -> &str {
        &self.names[symbol]
    }

    fn type_name(&self, ty: Type) -> String {
        self.module.types.name(ty, self.names)
    }

    fn variable_name(&self, variable: VariableId) -> &str {
        self.module.variable_symbol(variable).map_or("", |name| self.name(name))
    }
}
