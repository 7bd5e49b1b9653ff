//! The diagnostics of one compilation.

use swizzle_core::{Diagnostic, Span, limits};

use crate::{Module, codes};

#[derive(Default)]
pub struct Report {
    diagnostics: Vec<Diagnostic>,
    is_stopped: bool,
    /// Above zero while checking text that is already known to be wrong.
    pub muted: u32,
}

impl Report {
    #[cold]
    pub fn add(&mut self, diagnostic: Diagnostic) {
        // All the tokens of a macro's body have one span, and would repeat each other.
        let repeats = |last: &Diagnostic| {
            last.span == diagnostic.span
                && last.code == diagnostic.code
                && last.message == diagnostic.message
        };
        if !self.is_silent() && !self.diagnostics.iter().rev().take(8).any(repeats) {
            let is_last = self.len() >= limits::DIAGNOSTICS && diagnostic.is_error();
            let span = diagnostic.span;
            self.diagnostics.push(diagnostic);
            if is_last {
                self.stop(span, limits::TOO_MANY_DIAGNOSTICS);
            }
        }
    }

    /// Reports a limit and ends the compilation: nothing after it is read or reported.
    #[cold]
    pub fn stop(&mut self, span: Span, message: impl Into<String>) {
        if !self.is_stopped {
            self.diagnostics.push(codes::LIMIT_EXCEEDED.at(span, message));
            self.is_stopped = true;
        }
    }

    pub fn is_stopped(&self) -> bool {
        self.is_stopped
    }

    pub fn is_silent(&self) -> bool {
        self.is_stopped || self.muted > 0
    }

    pub fn len(&self) -> usize {
        self.diagnostics.len()
    }

    /// Whether a recent error starts where `span` does.
    pub fn has_error_at(&self, span: Span) -> bool {
        self.diagnostics
            .iter()
            .rev()
            .take(64)
            .any(|it| it.is_error() && it.span.start == span.start)
    }

    /// Whether the last diagnostic is an error inside `span`.
    pub fn has_error_in(&self, span: Span) -> bool {
        self.diagnostics.last().is_some_and(|it| it.is_error() && span.contains(it.span))
    }

    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    pub fn into_diagnostics(self) -> Vec<Diagnostic> {
        self.diagnostics
    }
}

/// Points from a diagnostic inside a macro's expansion at the macro, and drops a fix whose edits
/// would land on an invocation and not on the text that it stands for.
pub fn mention_macros(diagnostic: &mut Diagnostic, module: &Module) {
    let preprocessing = &module.preprocessing;
    let cuts_invocation = |span: Span| {
        let is_inside = |offset| {
            preprocessing
                .macro_use_in(Span::new(offset, offset + 1))
                .is_some_and(|it| it.span.start < offset)
        };
        preprocessing.macro_use_in(span).is_some() || is_inside(span.start)
    };
    diagnostic.fix.take_if(|fix| fix.edits.iter().any(|edit| cuts_invocation(edit.span)));
    if let Some(used) = preprocessing
        .macro_use_in(diagnostic.span)
        .filter(|it| it.span == diagnostic.span && !it.definition.is_none())
    {
        let message = format!("this comes from the macro `{}`", &module[used.name]);
        diagnostic.labels.push(swizzle_core::Label { span: used.definition, message });
    }
}
