//! What WebGL forbids beyond GLSL ES.

use swizzle_core::{Arithmetic, Span, Symbol};

use super::Checker;
use crate::ast::Name;
use crate::{
    BinaryOp, ExprId, ExprKind, Holds, LoopKind, Stage, StmtKind, Storage, Target, Type,
    VariableId, Version, codes,
};

impl Checker<'_> {
    /// Whether the limits of appendix A of GLSL ES 1.00 apply, as they do in both WebGLs.
    #[inline]
    pub(super) fn has_webgl1_limits(&self) -> bool {
        self.language.target.is_webgl() && self.language.version == Version::ES_100
    }

    pub(super) fn check_webgl_name(&mut self, name: Name) {
        let text = self.name(name.symbol);
        let problem = if text.trim_start_matches('_').starts_with("webgl_") {
            "WebGL reserves names that start with `webgl_` or `_webgl_`"
        } else if text.contains("__") {
            // The specification of WebGL has come to allow them, and Chromium still refuses them.
            "WebGL reserves names with two underscores in a row"
        } else {
            return self.check_token_length(name.symbol, name.span);
        };
        self.add(codes::WEBGL_RESTRICTION.at(name.span, problem));
    }

    pub(super) fn check_token_length(&mut self, token: Symbol, span: Span) {
        if let Some(error) = self.language.target.refuse_long_token(self.name(token), span) {
            self.add(error);
        }
    }

    /// Checks that a loop counts from a constant to a constant, and notes its counter.
    /// What its first part declared is on the stack of statements from `first` on.
    pub(super) fn check_webgl_loop(
        &mut self,
        kind: LoopKind,
        first: usize,
        condition: Option<ExprId>,
        step: Option<ExprId>,
        span: Span,
    ) {
        let counter = match self.unit.statements[first..] {
            [only] => {
                if let StmtKind::Declare(variable) = self.module[only].kind {
                    Some(variable)
                } else {
                    None
                }
            }
            _ => None,
        };
        self.body.counters.extend(counter);
        let is_unknown = |expr: Option<ExprId>| expr.is_some_and(|it| self.ty(it).is_error());
        if is_unknown(condition) || is_unknown(step) {
            return;
        }
        let problem = match counter {
            _ if kind != LoopKind::For => Some((span, "only `for` loops")),
            None => Some((span, "only loops that declare one counter")),
            Some(counter) => self.loop_problem(counter, condition, step, span),
        };
        if let Some((span, allowed)) = problem {
            self.add(
                codes::WEBGL_RESTRICTION
                    .at(span, format!("in GLSL ES 1.00, WebGL allows {allowed}")),
            );
        }
    }

    fn loop_problem(
        &self,
        counter: VariableId,
        condition: Option<ExprId>,
        step: Option<ExprId>,
        span: Span,
    ) -> Option<(Span, &'static str)> {
        let is_counter = |expr: ExprId| self.module[expr].kind == ExprKind::Variable(counter);
        let is_constant = |expr: ExprId| self.known(expr).is_some() || self.ty(expr).is_error();
        let (kind, place) = (
            |expr: Option<ExprId>| expr.map(|it| self.module[it].kind),
            |expr: Option<ExprId>| expr.map_or(span, |it| self.span(it)),
        );
        let variable = &self.module[counter];
        if !matches!(variable.ty, Type::INT | Type::FLOAT)
            || !variable.initializer.is_some_and(is_constant)
        {
            return Some((
                variable.span,
                "only an `int` or `float` counter that starts at a constant",
            ));
        } else if !matches!(kind(condition), Some(ExprKind::Binary { op: BinaryOp::Compare(_), left, right }) if is_counter(left) && is_constant(right))
        {
            return Some((
                place(condition),
                "only a condition that compares the counter with a constant",
            ));
        }
        match kind(step) {
            Some(ExprKind::Step { target, .. }) if is_counter(target) => None,
            Some(ExprKind::Assign {
                op: Some(Arithmetic::Add | Arithmetic::Subtract),
                target,
                value,
            }) if is_counter(target) && is_constant(value) => None,
            _ => Some((
                place(step),
                "only a step that adds a constant to the counter, or takes one from it",
            )),
        }
    }

    pub(super) fn check_webgl_index(&mut self, base: ExprId, index: ExprId) {
        let is_free = self.language.stage != Some(Stage::Fragment)
            && self
                .module
                .root_variable(base)
                .is_some_and(|root| self.module[root].storage == Storage::Uniform)
            && !self.module.types.holds(self.ty(base)).contains(Holds::OPAQUE);
        if self.language.target == Target::WebGl2
            && self.builtin_of(base).is_some_and(|it| it.name == "gl_FragData")
        {
            self.add(
                codes::WEBGL_RESTRICTION.at(
                    self.span(index),
                    "WebGL 2 allows only a constant index into `gl_FragData`",
                ),
            );
        } else if !is_free && !self.is_made_of_counters(index) {
            self.add(codes::WEBGL_RESTRICTION.at(
                self.span(index),
                "in GLSL ES 1.00, WebGL allows only constants and loop counters in an index",
            ));
        }
    }

    /// Whether `expr` calls nothing and reads only uniforms and plain globals, which browsers
    /// tolerate in the initializer of a global.
    pub(super) fn reads_only_globals(&self, expr: ExprId) -> bool {
        self.module.parts(expr).all(|part| match self.module[part].kind {
            ExprKind::Variable(id) => {
                matches!(self.module[id].storage, Storage::Uniform | Storage::Private)
            }
            ExprKind::Builtin { arguments, .. } => {
                self.module[arguments].iter().all(|&it| self.ty(it).scalar().is_some())
            }
            kind => !matches!(
                kind,
                ExprKind::Call { .. } | ExprKind::Assign { .. } | ExprKind::Step { .. }
            ),
        })
    }

    fn is_made_of_counters(&self, index: ExprId) -> bool {
        self.module.parts(index).all(|part| !matches!(self.module[part].kind, ExprKind::Variable(id) if !self.body.counters.contains(&id)))
    }
}
