//! Diagnostics, and their fixes as code actions.

use std::path::Path;

use lsp_types::{
    CodeAction, CodeActionKind, CodeActionParams, Diagnostic, DiagnosticRelatedInformation,
    DiagnosticSeverity, NumberOrString, PublishDiagnosticsParams, TextEdit, Uri, WorkspaceEdit,
};
use swizzle_compiler::{Error, Request};
use swizzle_core::{Severity, SourceMap};

use crate::staleness::Basis;
use crate::view::View;
use crate::workspace::Workspace;
use crate::{IsCancelled, Outcome, places};

/// No editor shows more, and each costs time on every key.
const MOST_DIAGNOSTICS: usize = 1000;

pub fn workspace_edit(edits: impl IntoIterator<Item = (Uri, TextEdit)>) -> WorkspaceEdit {
    let mut all = WorkspaceEdit::default();
    for (uri, edit) in edits {
        all.changes.get_or_insert_default().entry(uri).or_default().push(edit);
    }
    all
}

impl Workspace {
    fn diagnostic(&self, view: &View, found: &swizzle_core::Diagnostic) -> Option<Diagnostic> {
        let (sources, span) = (&view.analysis.sources, view.shown_at(found.span)?);
        let source = Some(places::original(sources, found.span))
            .filter(|&source| sources.file_of(source) != sources.file_of(span));
        let file = source.and_then(|source| places::path_of(sources, source));
        let mut message = file
            .and_then(|path| path.spelled.file_name())
            .map(|name| format!("in {}: ", name.display()))
            .unwrap_or_default();
        message += &found.message;
        message.extend(found.reached_with.iter().map(|defines| format!(" ({defines})")));
        found
            .notes
            .iter()
            .chain(found.fix.iter().map(|fix| &fix.title))
            .for_each(|note| message.extend(["\n", note]));
        let labels = found
            .labels
            .iter()
            .filter(|label| label.span != found.span)
            .map(|label| (label.span, &label.message));
        let related =
            source.map(|source| (source, &found.message)).into_iter().chain(labels).filter_map(
                |(span, message)| {
                    Some(DiagnosticRelatedInformation {
                        location: self.location(sources, span)?,
                        message: message.clone(),
                    })
                },
            );
        Some(Diagnostic {
            range: places::range(sources, span),
            severity: Some(match found.severity {
                Severity::Error => DiagnosticSeverity::ERROR,
                Severity::Warning => DiagnosticSeverity::WARNING,
                Severity::Info => DiagnosticSeverity::INFORMATION,
            }),
            code: Some(NumberOrString::String(found.code.id.into())),
            source: Some("swizzle".into()),
            message,
            related_information: Some(related.collect::<Vec<_>>())
                .filter(|related| !related.is_empty()),
            ..Diagnostic::default()
        })
    }

    /// Checks an open document. `None` if the check was cancelled.
    pub fn diagnose(
        &mut self,
        real_path: &Path,
        is_cancelled: IsCancelled,
    ) -> Option<PublishDiagnosticsParams> {
        let document = &self.documents[real_path];
        let path = &document.path.spelled;
        let includers = self.project_around(path).judged_in(path);
        let request = Request { is_cancelled: Some(is_cancelled), ..Request::default() };
        let (diagnostics, includer, basis) = match self
            .view_in_includers(document, &includers, &request)
        {
            Ok((view, includer)) => {
                let found = view.analysis.diagnostics.iter();
                let found = found.filter_map(|found| self.diagnostic(&view, found));
                let basis = Basis::new(&self.compiler, path, &view.analysis, includers);
                (found.take(MOST_DIAGNOSTICS).collect(), includer, basis)
            }
            Err(Error::Cancelled) => return None,
            // A broken `swizzle.toml` or catalog.
            Err(error) => {
                let (severity, source) = (Some(DiagnosticSeverity::ERROR), Some("swizzle".into()));
                let message = error.to_string();
                let diagnostic = Diagnostic { message, severity, source, ..Diagnostic::default() };
                (vec![diagnostic], None, Basis::default())
            }
        };
        let document = self.documents.get_mut(real_path)?;
        (document.includer, document.basis) = (includer, basis);
        Some(PublishDiagnosticsParams::new(
            document.uri.clone(),
            diagnostics,
            Some(document.version),
        ))
    }

    fn fix_edit(&self, sources: &SourceMap, fix: &swizzle_core::Fix) -> Option<WorkspaceEdit> {
        let edits = fix.edits.iter().map(|edit| {
            let location = self.location(sources, sources.editable_span(edit.span)?)?;
            Some((location.uri, TextEdit::new(location.range, edit.text.clone())))
        });
        edits.collect::<Option<Vec<_>>>().map(workspace_edit)
    }

    pub fn code_actions(&self, params: CodeActionParams) -> Outcome<Vec<CodeAction>> {
        let Some(view) = self.view(&params.text_document.uri) else { return Ok(Vec::new()) };
        let actions = view.analysis.diagnostics.iter().filter_map(|found| {
            let (fix, sources) = (found.fix.as_ref()?, &view.analysis.sources);
            // A fix is offered on what it changes too: a swizzle's error is at one letter.
            let spans = fix.edits.iter().map(|edit| edit.span).chain([found.span]);
            let mut ranges =
                spans.filter_map(|span| Some(places::range(sources, view.shown_at(span)?)));
            ranges
                .any(|range| range.start <= params.range.end && params.range.start <= range.end)
                .then_some(())?;
            Some(CodeAction {
                title: fix.title.clone(),
                kind: Some(CodeActionKind::QUICKFIX),
                edit: Some(self.fix_edit(sources, fix)?),
                diagnostics: Some(vec![self.diagnostic(&view, found)?]),
                is_preferred: Some(fix.keeps_meaning),
                ..CodeAction::default()
            })
        });
        Ok(actions.collect())
    }
}
