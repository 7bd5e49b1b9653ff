//! The requests that one analysis of one document answers.

use lsp_types::{
    CompletionItem, CompletionItemKind, CompletionList, CompletionParams, DocumentSymbol,
    DocumentSymbolParams, Documentation, GotoDefinitionParams, Hover, HoverContents, HoverParams,
    InlayHint, InlayHintLabel, InlayHintParams, Location, MarkupContent, MarkupKind,
    ParameterInformation, ParameterLabel, SignatureHelp, SignatureHelpParams, SignatureInformation,
    SymbolKind,
};
use rustc_hash::FxHashSet;
use swizzle_core::index::{self, Definition, NameKind, Signature};
use swizzle_core::word::is_word_letter;
use swizzle_core::{SourceMap, Span, raw};

use crate::indexed::IndexedDocument;
use crate::workspace::Workspace;
use crate::{Outcome, glsl, places};

fn markdown(value: String) -> MarkupContent {
    MarkupContent { kind: MarkupKind::Markdown, value }
}

fn kinds(kind: NameKind) -> (CompletionItemKind, SymbolKind) {
    match kind {
        NameKind::Variable | NameKind::Parameter => {
            (CompletionItemKind::VARIABLE, SymbolKind::VARIABLE)
        }
        NameKind::Constant | NameKind::Macro => {
            (CompletionItemKind::CONSTANT, SymbolKind::CONSTANT)
        }
        NameKind::Field | NameKind::Swizzle => (CompletionItemKind::FIELD, SymbolKind::FIELD),
        NameKind::Function => (CompletionItemKind::FUNCTION, SymbolKind::FUNCTION),
        NameKind::Type => (CompletionItemKind::STRUCT, SymbolKind::STRUCT),
        NameKind::Keyword => (CompletionItemKind::KEYWORD, SymbolKind::KEY),
        NameKind::Namespace => (CompletionItemKind::MODULE, SymbolKind::NAMESPACE),
    }
}

fn signature_information(signature: &Signature) -> SignatureInformation {
    let units = |text: &str| text.encode_utf16().count() as u32;
    let mut start = units(&signature.head) + 1;
    let parameters = signature.parameters.iter().map(|parameter| {
        let label = ParameterLabel::LabelOffsets([start, start + units(parameter)]);
        start += units(parameter) + 2;
        ParameterInformation { label, documentation: None }
    });
    SignatureInformation {
        label: signature.to_string(),
        documentation: Some(Documentation::MarkupContent(markdown(
            signature.documentation.clone(),
        ))),
        parameters: Some(parameters.collect()),
        active_parameter: None,
    }
}

#[expect(deprecated, reason = "the protocol's type can't be made without its old field")]
fn symbol(sources: &SourceMap, definition: &Definition) -> DocumentSymbol {
    DocumentSymbol {
        name: definition.name.clone(),
        detail: Some(definition.detail.clone()),
        kind: kinds(definition.kind).1,
        tags: None,
        deprecated: None,
        range: places::range(sources, definition.extent.to(definition.span)),
        selection_range: places::range(sources, definition.span),
        children: None,
    }
}

/// What can stand at the cursor.
fn completions(mut document: IndexedDocument) -> Vec<index::Completion> {
    let before = document.sources().text(Span::new(document.span.start, document.index.cursor));
    let line = before.rsplit(['\n', '\r']).next().unwrap_or(before);
    let (is_in_comment, follows_dot) = (
        raw::tokens(line).any(|token| token.text.starts_with("//")),
        line.trim_end_matches(is_word_letter).ends_with('.'),
    );
    match document.index.choices.take() {
        Some(choices) => choices,
        None if is_in_comment || follows_dot => Vec::new(),
        None => {
            let arguments = document.index.call.take().map(|call| call.argument_names);
            arguments.into_iter().flatten().chain(document.names_in_scope()).collect()
        }
    }
}

impl Workspace {
    pub fn hover(&self, params: HoverParams) -> Outcome<Option<Hover>> {
        let Some(mut document) = self.indexed_at(&params.text_document_position_params) else {
            return Ok(None);
        };
        let is_glsl = document.analysis.materials.is_empty();
        let hover = document.index.hover.take().or_else(|| {
            let (span, definition) = document.definition_at_cursor()?;
            let comment = is_glsl.then(|| glsl::comment_above(document.sources(), definition.span));
            let text = format!("{}\n\n{}", definition.documentation, comment.unwrap_or_default());
            Some(index::Hover { span, code: definition.detail.clone(), text: text.trim().into() })
        });
        let language = if is_glsl { "glsl" } else { "hlsl" };
        Ok(hover.map(|index::Hover { span, code, text }| Hover {
            contents: HoverContents::Markup(markdown(
                format!("```{language}\n{code}\n```\n{text}").trim_end().into(),
            )),
            range: Some(places::range(document.sources(), span)),
        }))
    }

    pub fn completion(&self, params: CompletionParams) -> Outcome<CompletionList> {
        let mut choices =
            self.indexed_at(&params.text_document_position).map(completions).unwrap_or_default();
        let mut seen = FxHashSet::default();
        choices.retain(|choice| seen.insert(choice.label.clone()));
        // Each letter of a swizzle decides which may follow it.
        let is_incomplete = choices.iter().any(|choice| choice.kind == NameKind::Swizzle);
        let items = choices.into_iter().enumerate().map(|(order, choice)| CompletionItem {
            label: choice.label,
            kind: Some(kinds(choice.kind).0),
            detail: Some(choice.detail).filter(|detail| !detail.is_empty()),
            sort_text: Some(format!("{order:05}")),
            ..CompletionItem::default()
        });
        Ok(CompletionList { is_incomplete, items: items.collect() })
    }

    pub fn signature_help(&self, params: SignatureHelpParams) -> Outcome<Option<SignatureHelp>> {
        let call = self
            .indexed_at(&params.text_document_position_params)
            .and_then(|known| known.index.call);
        Ok(call.map(|call| SignatureHelp {
            active_signature: call
                .signatures
                .iter()
                .position(|s| call.parameter < s.parameters.len())
                .map(|first| first as u32),
            signatures: call.signatures.iter().map(signature_information).collect(),
            active_parameter: Some(call.parameter as u32),
        }))
    }

    pub fn definition(&self, params: GotoDefinitionParams) -> Outcome<Option<Location>> {
        let document = self.indexed_at(&params.text_document_position_params);
        Ok(document.and_then(|known| self.location(known.sources(), known.name_at_cursor()?.1)))
    }

    pub fn symbols(&self, params: DocumentSymbolParams) -> Outcome<Vec<DocumentSymbol>> {
        let Some(document) = self.indexed(&params.text_document.uri) else {
            return Ok(Vec::new());
        };
        let (mut symbols, mut open) = (Vec::<DocumentSymbol>::new(), Span::NONE);
        for definition in
            document.index.definitions.iter().filter(|d| document.span.contains(d.span))
        {
            let own = symbol(document.sources(), definition);
            match symbols.last_mut().filter(|_| open.contains(definition.span)) {
                Some(parent) => parent.children.get_or_insert_default().push(own),
                None => {
                    open = definition.extent;
                    symbols.push(own);
                }
            }
        }
        Ok(symbols)
    }

    pub fn inlay_hints(&self, params: InlayHintParams) -> Outcome<Vec<InlayHint>> {
        let Some(view) = self.view(&params.text_document.uri) else { return Ok(Vec::new()) };
        let (sources, document) = (&view.analysis.sources, view.span());
        let members =
            view.analysis.shaders.iter().flat_map(|shader| glsl::placed_members(&shader.module));
        let mut seen = FxHashSet::default();
        let hints = members.filter_map(|member| {
            let span = sources
                .editable_span(member.end)
                .filter(|&span| document.contains(span) && seen.insert(span))?;
            let position = places::range(sources, span).end;
            (params.range.start..=params.range.end).contains(&position).then(|| InlayHint {
                position,
                label: InlayHintLabel::String(member.hint()),
                kind: None,
                text_edits: None,
                tooltip: None,
                padding_left: Some(true),
                padding_right: None,
                data: None,
            })
        });
        Ok(hints.collect())
    }
}
