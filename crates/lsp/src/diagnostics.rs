//! Diagnostics, and their fixes as code actions.

use std::path::Path;

use lsp_types::{
    CodeAction, CodeActionKind, CodeActionParams, Diagnostic, DiagnosticRelatedInformation,
    DiagnosticSeverity, NumberOrString, PublishDiagnosticsParams, TextEdit, Uri, WorkspaceEdit,
};
use swizzle_compiler::Analysis;
use swizzle_compiler::core::{self, Origin, Severity, SourceMap, Span};
use swizzle_compiler::inputs::absolute;

use crate::workspace::Workspace;
use crate::{Outcome, places};

/// No editor shows more, and each costs time on every key.
const MOST_DIAGNOSTICS: usize = 1000;

/// The span in the document itself that stands for `span`: it, or the include that leads to it.
fn in_document(analysis: &Analysis, span: Span) -> Span {
    let (sources, root) = (&analysis.sources, analysis.sources[analysis.roots[0]].span());
    let mut outward = std::iter::successors(Some(sources.user_span(span)), |&span| {
        match sources[sources.file_of(span)?].origin {
            Origin::Included(directive) => Some(sources.user_span(directive)),
            _ => None,
        }
    });
    outward.find(|&span| root.touches(span.start)).unwrap_or(Span::at(root.start))
}

pub fn workspace_edit(edits: impl IntoIterator<Item = (Uri, TextEdit)>) -> WorkspaceEdit {
    let mut all = WorkspaceEdit::default();
    for (uri, edit) in edits {
        all.changes.get_or_insert_default().entry(uri).or_default().push(edit);
    }
    all
}

impl Workspace {
    fn diagnostic(&self, analysis: &Analysis, found: &core::Diagnostic) -> Diagnostic {
        let (sources, span) = (&analysis.sources, in_document(analysis, found.span));
        let source = Some(places::original(sources, found.span))
            .filter(|&source| sources.file_of(source) != sources.file_of(span));
        let file = source.and_then(|source| places::path_of(sources, source));
        let mut message = file
            .as_deref()
            .and_then(Path::file_name)
            .map(|name| format!("in {}: ", name.display()))
            .unwrap_or_default();
        message += &found.message;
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
        Diagnostic {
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
        }
    }

    /// Checks an open document.
    pub fn diagnose(&mut self, path: &Path) -> PublishDiagnosticsParams {
        let (diagnostics, dependencies) = match self.compiler.analyze(&[path]) {
            Ok(analysis) => {
                let found = analysis
                    .diagnostics
                    .iter()
                    .take(MOST_DIAGNOSTICS)
                    .map(|found| self.diagnostic(&analysis, found));
                (found.collect(), analysis.dependencies().into_iter().map(absolute).collect())
            }
            // A broken `swizzle.toml` or catalog.
            Err(error) => {
                let (severity, source) = (Some(DiagnosticSeverity::ERROR), Some("swizzle".into()));
                (
                    vec![Diagnostic {
                        message: error.to_string(),
                        severity,
                        source,
                        ..Diagnostic::default()
                    }],
                    Vec::new(),
                )
            }
        };
        let document = self.documents.get_mut(path).expect("only an open document is stale");
        document.dependencies = dependencies;
        PublishDiagnosticsParams::new(document.uri.clone(), diagnostics, Some(document.version))
    }

    fn fix_edit(&self, sources: &SourceMap, fix: &core::Fix) -> Option<WorkspaceEdit> {
        let edits = fix.edits.iter().map(|edit| {
            let location = self.location(sources, sources.editable_span(edit.span)?)?;
            Some((location.uri, TextEdit::new(location.range, edit.text.clone())))
        });
        edits.collect::<Option<Vec<_>>>().map(workspace_edit)
    }

    pub fn code_actions(&mut self, params: CodeActionParams) -> Outcome<Vec<CodeAction>> {
        let analysis = self
            .path(&params.text_document.uri)
            .and_then(|path| self.compiler.analyze(&[path]).ok());
        let Some(analysis) = analysis else { return Ok(Vec::new()) };
        let actions = analysis.diagnostics.iter().filter_map(|found| {
            let (fix, sources) = (found.fix.as_ref()?, &analysis.sources);
            // A fix is offered on what it changes too: a swizzle's error is at one letter.
            let spans = fix.edits.iter().map(|edit| edit.span).chain([found.span]);
            let mut ranges = spans.map(|span| places::range(sources, in_document(&analysis, span)));
            ranges
                .any(|range| range.start <= params.range.end && params.range.start <= range.end)
                .then_some(())?;
            Some(CodeAction {
                title: fix.title.clone(),
                kind: Some(CodeActionKind::QUICKFIX),
                edit: Some(self.fix_edit(sources, fix)?),
                diagnostics: Some(vec![self.diagnostic(&analysis, found)]),
                is_preferred: Some(fix.keeps_meaning),
                ..CodeAction::default()
            })
        });
        Ok(actions.collect())
    }
}
