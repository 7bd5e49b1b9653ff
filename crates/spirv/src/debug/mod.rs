//! What a module tells a debugger: the source text, and where each instruction and variable is in it.
//!
//! The rest of the writer only says where it is, through the hooks here, which do nothing unless
//! [`Options::debug`](crate::Options::debug) asks. Nothing that is written here may change what a
//! shader computes, or make it need a capability.

mod files;
mod functions;
mod instruction;
mod lines;
mod types;
mod unit;

use swizzle_core::Span;
use swizzle_glsl::{ExprId, FunctionId, StmtId, VariableId};

use crate::DebugInformation;
use crate::writer::Writer;
use swizzle_ssa::{Id, Section};

#[derive(Default)]
pub struct DebugState {
    files: files::Files,
    track: lines::Track,
    types: types::Types,
    /// The instructions of the non-semantic set that stand outside functions.
    declarations: Section,
    /// The id of that set.
    instruction_set: Id,
    compilation_unit: Id,
    /// The `DebugFunction` of the entry point.
    main: Id,
}

impl Writer<'_> {
    #[inline]
    pub fn is_for_debugger(&self) -> bool {
        self.options.debug != DebugInformation::None
    }

    #[inline]
    fn is_non_semantic(&self) -> bool {
        self.options.debug >= DebugInformation::NonSemantic
    }

    /// Comes before anything else is written.
    pub fn begin_debug_information(&mut self) {
        if self.is_for_debugger() {
            self.list_files();
        }
        if self.is_non_semantic() {
            self.begin_compilation_unit();
        }
    }

    /// Comes after the code, and writes the `OpSource` that every module has.
    pub fn end_debug_information(&mut self) {
        if self.is_non_semantic() {
            self.end_compilation_unit();
        }
        self.write_sources();
        if self.is_for_debugger() {
            self.write_build_options();
        }
    }

    /// Comes when the first block of the function `id` is open.
    #[inline]
    pub fn begin_debug_function(&mut self, function: FunctionId, id: Id) {
        if self.is_for_debugger() {
            self.debug.track.clear();
            self.locate(self.module[function].span);
        }
        if self.is_non_semantic() {
            self.describe_function(function, id);
        }
    }

    /// Comes when the function's code is complete.
    #[inline]
    pub fn end_debug_function(&mut self) {
        if self.is_for_debugger() {
            self.write_lines();
        }
    }

    /// Notes that a statement at `span` begins.
    #[inline]
    pub fn locate(&mut self, span: Span) {
        self.span = span;
        if self.is_for_debugger() {
            self.debug.track.begin_statement(self.body.code.words.len(), span);
        }
    }

    /// Notes that the function's closing brace is reached.
    #[inline]
    pub fn locate_end_of(&mut self, body: StmtId) {
        if self.is_for_debugger() {
            let span = self.module[body].span;
            let brace = Span::at(span.end.saturating_sub(1).max(span.start));
            self.debug.track.begin_statement(self.body.code.words.len(), brace);
        }
    }

    /// Notes that what follows belongs to `expr`, which may be on a later line than its statement.
    #[inline]
    pub fn locate_expression(&mut self, expr: ExprId) {
        if self.is_for_debugger() {
            self.debug.track.move_to(self.body.code.words.len(), self.module[expr].span);
        }
    }

    /// Like [`Self::locate_expression`], until [`Self::leave_location`].
    #[inline]
    pub fn enter_expression(&mut self, expr: ExprId) {
        if self.is_for_debugger() {
            self.debug.track.enter(self.body.code.words.len(), self.module[expr].span);
        }
    }

    /// Opens the scope of `statements`, until [`Self::leave_location`].
    #[inline]
    pub fn enter_block(&mut self, statements: &[StmtId], span: Span) {
        if self.is_for_debugger() {
            self.debug.track.save();
        }
        if self.is_non_semantic() {
            self.describe_block(statements, span);
        }
    }

    /// Goes back to the line and the scope from before the last `enter_…`.
    #[inline]
    pub fn leave_location(&mut self) {
        if self.is_for_debugger() {
            self.debug.track.leave(self.body.code.words.len());
        }
    }

    /// Comes at the declaration of a local, before its initializer.
    #[inline]
    pub fn declare_for_debugger(&mut self, variable: VariableId) {
        if self.is_non_semantic() {
            self.describe_local_variable(variable, None);
        }
    }

    /// Comes when the parameters have their variables.
    #[inline]
    pub fn declare_parameters_for_debugger(&mut self, parameters: &[VariableId]) {
        if self.is_non_semantic() {
            for (number, &parameter) in (1..).zip(parameters) {
                self.describe_local_variable(parameter, Some(number));
            }
        }
    }
}
