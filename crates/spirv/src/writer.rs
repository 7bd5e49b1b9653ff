//! The state of one translation, and the order of its steps.

use rustc_hash::{FxHashMap, FxHashSet};
use swizzle_core::{Diagnostic, Number, SourceMap, Span};
use swizzle_glsl::layout::Layouts;
use swizzle_glsl::{ConstantId, ExprId, Module, Stage, Type};

use crate::code::{Body, Heaps, Instances, Scope};
use crate::debug::DebugState;
use crate::declare::{Interface, TypeCache};
use crate::marks::ModuleMarks;
use crate::{Options, codes};
use swizzle_ssa::{Assembler, Id};

pub struct Writer<'a> {
    pub module: &'a Module,
    pub sources: &'a SourceMap,
    pub options: Options<'a>,
    /// Whether the module is only counted and need not be valid, so that it may have the built-ins
    /// that SPIR-V lacks.
    pub only_counts: bool,
    pub stage: Stage,
    /// The minor version of SPIR-V 1.
    pub version: u8,
    pub out: Assembler,
    /// By number.
    pub capabilities: Vec<u32>,
    pub extensions: Vec<&'a str>,
    pub layouts: Layouts<'a>,
    pub types: TypeCache,
    pub numbers: FxHashMap<Number, Id>,
    pub aggregates: FxHashMap<(ConstantId, Type), Id>,
    pub interface: Interface,
    pub scope: Scope,
    pub marks: ModuleMarks,
    /// The id of each [`Specialized`](swizzle_glsl::ExprKind::Specialized) expression.
    pub specialized: FxHashMap<ExprId, Id>,
    /// Those that depend on the length of a cooperative matrix instead. Not every driver can
    /// specialize on that, so they are computed in the code unless a type needs them.
    pub computed_late: FxHashSet<ExprId>,
    pub instances: Instances,
    pub heaps: Heaps,
    /// The function in hand.
    pub body: Body,
    pub debug: DebugState,
    /// The declaration or statement in hand, for diagnostics.
    pub span: Span,
    pub diagnostics: Vec<Diagnostic>,
}

impl<'a> Writer<'a> {
    pub fn new(module: &'a Module, sources: &'a SourceMap, options: Options<'a>) -> Writer<'a> {
        let (version, words) = (module.spirv_version.minor, 256 + 6 * module.expressions.len());
        Writer {
            module,
            sources,
            options,
            only_counts: false,
            stage: module.language.stage.expect("a module for SPIR-V has a stage"),
            version,
            out: match options.optimize {
                Some(_) => Assembler::for_optimizer(version, words),
                None => Assembler::new(version, words),
            },
            capabilities: Vec::new(),
            extensions: Vec::new(),
            layouts: Layouts::new(&module.types),
            types: TypeCache::default(),
            numbers: FxHashMap::default(),
            aggregates: FxHashMap::default(),
            interface: Interface::default(),
            scope: Scope::new(module.variables.len()),
            marks: ModuleMarks::new(module),
            specialized: FxHashMap::default(),
            computed_late: FxHashSet::default(),
            instances: Instances::default(),
            heaps: Heaps::default(),
            body: Body::default(),
            debug: DebugState::default(),
            span: Span::NONE,
            diagnostics: Vec::new(),
        }
    }

    pub fn lower(mut self) -> Result<Assembler, Vec<Diagnostic>> {
        self.write_module();
        if self.diagnostics.is_empty() { Ok(self.out) } else { Err(self.diagnostics) }
    }

    pub fn write_module(&mut self) {
        let main = self.module.main.expect("a module for SPIR-V has a `main`");
        self.span = self.module[main].span;
        self.begin_debug_information();
        self.require_stage();
        self.require_declared();
        self.declare_specializations();
        self.declare_interface();
        let entry = self.write_functions(main);
        self.span = self.module[main].span;
        self.write_entry_point(entry);
        self.end_debug_information();
        self.require_narrow_arithmetic();
        self.write_requirements();
        if !self.out.is_within_limits() {
            self.diagnostics.push(too_large(self.module));
        }
    }

    /// Reports `what` at the statement in hand. The id that it returns only keeps the writer going.
    #[cold]
    pub fn not_supported(&mut self, what: &str) -> Id {
        self.diagnostics.push(
            codes::NOT_SUPPORTED_IN_SPIRV
                .at(self.span, format!("{what} is not supported in SPIR-V")),
        );
        0
    }

    /// Reports that `count` of `things` are too many, if they are more than `limit`.
    pub fn limit(&mut self, count: usize, limit: usize, things: &str) {
        if count > limit {
            self.diagnostics.push(
                codes::SPIRV_LIMIT
                    .at(self.span, format!("SPIR-V allows {limit} {things}, and here are {count}")),
            );
        }
    }
}

pub fn too_large(module: &Module) -> Diagnostic {
    let span = module.main.map_or(Span::NONE, |main| module[main].span);
    codes::SPIRV_LIMIT.at(span, "the shader is too large for SPIR-V")
}
